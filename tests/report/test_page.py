import os

import pytest
from playwright.sync_api import expect

from streamer.cli.main import main
from streamer.threads.influence import PARTS
from tests.report import browser, made
from tests.report.made import BAN, DANGER, HOSTILE, SHOPS, VILLAGES, YIELD, quarrel, signal, span, whole

WIDE, NARROW = {"width": 1280, "height": 900}, {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def context():
    if not browser.executable():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The page's tests need Chromium: apt install chromium")
    with browser.chromium() as running:
        yield running.new_context(offline=True)


@pytest.fixture
def show(context, tmp_path):
    """Opens the report of some signals. The test fails if the page has an error or asks for anything."""
    tab, troubles, path = context.new_page(), [], tmp_path / "page.html"
    tab.on("pageerror", lambda error: troubles.append(error))
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))

    def opened(signals, size=WIDE):
        assert main(["report", made.write(tmp_path / "signals.jsonl", signals), "-o", str(path)]) == 0
        tab.set_viewport_size(size)
        tab.goto(path.as_uri())
        return tab

    yield opened
    tab.close()
    assert troubles == []


def words_behind(tab, number):
    number.click()
    text = tab.locator("dialog[open]").inner_text()
    tab.keyboard.press("Escape")
    return text


def replies(thread, disagreeing, agreeing=0, score=0.5):
    opening = span(1, "op", f"Topic {thread}", field="title")
    labels = ["disagree"] * disagreeing + ["agree"] * agreeing
    return [signal("claim", 0.9, opening, thread=thread)] + [
        signal("stance", score, whole(span(number, f"user{number}", "")), whole(opening), thread, label=label)
        for number, label in enumerate(labels, 2)
    ]


def test_a_claim_stands_between_its_reasons_and_its_attacks(show):
    row = show(quarrel().values()).locator(".statement").first
    cards = [row.locator(name) for name in (".justification", ".claim", ".attack")]
    assert [card.locator("p").inner_text() for card in cards] == [DANGER, BAN, SHOPS]
    assert cards[0].bounding_box()["x"] < cards[1].bounding_box()["x"] < cards[2].bounding_box()["x"]
    expect(cards[2].get_by_role("link")).to_have_attribute("href", "https://forum.example/2")


def test_an_attacked_statement_is_shown_though_its_post_has_no_signal(show):
    tab = show([quarrel()["attack"]])
    expect(tab.locator(".centre")).to_have_text(f"Statement{BAN}")
    expect(tab.locator(".post .heading")).to_contain_text("ana #1")


def test_the_page_says_who_moved_whom_and_with_what(show):
    move = show(quarrel().values()).locator(".move")
    expect(move.locator(".who")).to_contain_text("ben moved ana")
    expect(move.locator("blockquote p")).to_have_text([f"{SHOPS} … {VILLAGES}", YIELD])


def test_every_number_opens_some_words(show):
    tab = show(quarrel().values())
    opened = tab.evaluate("""[...document.querySelectorAll("main .score")].map((number) => {
        document.querySelector("dialog").replaceChildren();
        number.click();
        return document.querySelector("dialog[open] blockquote p")?.textContent ?? "";
    })""")
    # Two counts for the thread, two influences with five parts between them, and nine other signals.
    assert len(opened) == 2 + 2 + 5 + 9
    assert all(any(text in words for text in (BAN, DANGER, SHOPS, VILLAGES, YIELD)) for words in opened)
    assert (
        tab.locator("main").evaluate("""(main) => {
        const rest = main.cloneNode(true);
        rest.querySelectorAll("button").forEach((button) => button.remove());
        return rest.textContent.match(/\\d\\.\\d\\d/);
    }""")
        is None
    )


def test_a_part_of_influence_opens_only_what_earned_it(show):
    rows = quarrel()
    last_word = signal("relation", 0.5, span(4, "ben", "Trams are dear."), rows["danger"].span, label="attack")
    rows["ben"].parts["unanswered"] = 0.5
    tab = show([*rows.values(), last_word])
    expect(tab.locator(".rows .influencer > .person")).to_have_text(["ben", "ana"])
    reasons, _, ground, unanswered = (words_behind(tab, part) for part in tab.locator(".part .score").all()[:4])
    assert VILLAGES in reasons and DANGER not in reasons and YIELD not in reasons
    assert YIELD in ground
    assert "Trams are dear." in unanswered and SHOPS not in unanswered


def test_each_part_that_the_engine_publishes_is_explained(show):
    tab = show([made.influence("ana", 0.5, **dict.fromkeys(PARTS, 1.0))])
    assert tab.locator('.heads .part:not([title=""])').count() == len(PARTS)


def test_the_slider_hides_what_scores_less_and_keeps_what_equals_it(show):
    tab = show(quarrel().values())
    tab.get_by_label("Least score shown").fill("0.7")
    expect(tab.locator(".card p")).to_have_text([BAN, SHOPS, VILLAGES])
    expect(tab.locator(".facts")).to_contain_text("0 of 2 replies disagree")
    expect(tab.locator(".rows .influencer")).to_have_count(2)
    tab.get_by_label("Least score shown").fill("0")
    expect(tab.locator(".card")).to_have_count(5)


def test_threads_are_ranked_by_how_contested_they_are_at_the_least_score(show):
    tab = show([*replies("calm", 7, 40), *replies("retort", 1, score=0.9), *replies("feud", 6, 2)])
    expect(tab.locator(".thread .title")).to_have_text(["Topic feud", "Topic retort", "Topic calm"])
    expect(tab.locator("main h2")).to_have_text("Topic feud")
    tab.get_by_label("Least score shown").fill("0.8")
    expect(tab.locator(".thread .title").first).to_have_text("Topic retort")
    tab.get_by_label("Order of threads").select_option("replies")
    expect(tab.locator(".thread .title").first).to_have_text("Topic calm")


def test_a_thousand_threads_and_a_long_one_are_drawn_a_few_at_a_time(show):
    many = [row for number in range(1000) for row in quarrel(f"thread-{number}").values()]
    tab = show([*many, *replies("long", 2000)])
    expect(tab.locator("main h2")).to_have_text("Topic long")
    assert tab.locator("nav *, main *").count() < 1500
    tab.locator(".map .more").click()
    expect(tab.locator(".post")).to_have_count(60)
    tab.get_by_label("Find a thread").fill("THREAD-999")
    tab.locator(".thread").click()
    expect(tab.locator(".facts")).to_contain_text("thread-999")


def test_a_phone_shows_the_list_or_one_thread_and_never_scrolls_sideways(show):
    long = signal("claim", 0.9, span(9, "n" * 300, "w" * 900))
    tab = show([*quarrel().values(), long, made.influence("n" * 300, 0.5), *replies("other", 0)], NARROW)
    expect(tab.locator("main")).to_be_hidden()
    tab.locator(".thread").first.click()
    expect(tab.locator("nav")).to_be_hidden()
    expect(tab.locator(".move")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= NARROW["width"]
    tab.go_back()
    expect(tab.locator("nav")).to_be_visible()


def test_markup_in_posts_and_names_stays_text(show):
    tab = show([*made.hostile(), *replies("other", 0)])
    tab.locator(".thread").first.click()
    expect(tab.locator("body")).to_have_class("reading")
    assert tab.locator("main h2").text_content() == tab.locator(".claim p").text_content() == HOSTILE
    tab.evaluate("document.querySelectorAll('main .score').forEach((number) => number.click())")
    expect(tab.locator("dialog")).to_contain_text("<img src=x")
    assert tab.locator("img, a[href^=javascript]").count() == 0
    assert tab.evaluate("window.hacked") is None


def test_no_signals_make_a_page_that_says_so(show):
    expect(show([]).locator("main")).to_have_text("There are no signals to show.")
