import pytest

from streamer.ingest.fields import event
from streamer.text.markup import parse
from streamer.text.units import MAX_SPAN, MAX_UNITS, Splitter


def units(text, markup="markdown"):
    """Cut from the event's text by offset, as a subscriber would."""
    post = event({"thread_id": "t", "post_id": "1", "text": text, "markup": markup})
    body = parse(post)
    found = [(body.blocks[unit.block].start, unit) for unit in Splitter(["e.g", "dr"]).split(body)]
    return [post.text[start + unit.start : start + unit.end] for start, unit in found]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee is wrong, e.g. on tax. |Read it.",
        "We should wait |because the data is thin.",
        "He said “stop.” |Then he left.",
        "**This is bad.** |It must go.",
        "That plan is hopeless 😂😂 |Nobody will pay.",
        "I ❤️ trams a lot.",
        "Café 😀 is shut.\r\n|It lost money.",
        "See https://example.org/a.b?c=1. |It is clear.",
        "Run `a. B; c` first. |Then stop.",
        "cars are bad\n|buses are good",
        "i think the whole plan is a waste of money and the council knows it |but they keep pushing it "
        "every single year |and i am tired of paying for it",
    ],
)
def test_text_is_cut_at_the_bars(marked):
    assert units(marked.replace("|", "")) == [piece.strip() for piece in marked.split("|")]


def test_list_items_and_headings_lose_their_markers():
    assert units("# Why\n\n1. It is cheap\n   - It is fast\n* [x] It is done") == [
        "Why",
        "It is cheap",
        "It is fast",
        "It is done",
    ]


def test_a_line_of_only_code_or_links_has_no_unit():
    assert units("`rm -r x`\n\nhttps://example.org/it-is-wrong\n\n![It is wrong](a.png)\n\n👍") == []


def test_the_three_markups_give_the_same_units():
    markdown = "> Ban cars.\n\nThat is **wrong**. See [this](http://a.org/b).\n\n- Shops *need* them\n- Buses are rare"
    html = (
        "<blockquote>Ban cars.</blockquote>\n<p>That is <b>wrong</b>.\n See <a href='http://a.org/b'>this</a>.</p>"
        "<ul><li>Shops <em>need </em>them<li><p>Buses are rare</p></ul>"
    )
    bbcode = (
        "[quote]Ban cars.[/quote]That is [b]wrong[/b]. See [url=http://a.org/b]this[/url].\r\n"
        "[list]\r\n[*]Shops [i]need[/i] them\r\n[*]Buses are rare\r\n[/list]"
    )
    assert units(markdown) == units(html, "html") == units(bbcode, "bbcode")
    assert len(units(markdown)) == 4


@pytest.mark.parametrize("markup", ["markdown", "plain", "html", "bbcode"])
def test_endless_sentences_and_lines_are_capped(markup):
    endless = units("word " * 12_000, markup)
    assert max(map(len, endless)) <= MAX_SPAN
    assert " ".join(endless).split() == ["word"] * 12_000
    assert units(("word<br>" if markup == "html" else "word\n") * 10_000, markup) == ["word"] * MAX_UNITS


@pytest.mark.parametrize(
    ("markup", "opens", "closes"),
    [
        ("markdown", ">", ""),
        ("markdown", "[quote]", "[/quote]"),
        ("bbcode", "[quote]", "[/quote]"),
        ("html", "<blockquote>", "</blockquote>"),
    ],
)
def test_the_reply_below_five_thousand_nested_quotations_is_read(markup, opens, closes):
    assert units(opens * 5000 + "Ban cars." + closes * 5000 + "\n\nNo.", markup) == ["No."]
