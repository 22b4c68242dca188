import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.events import Event
from streamer.ingest.fields import event
from streamer.text.body import name_hash, quotation
from streamer.text.markup import parse, readable

QUOTED = "cars ruin the old town"


def body(text, markup="markdown"):
    return parse(event({"thread_id": "t", "post_id": "1", "text": text, "markup": markup}))


def own(text, markup="markdown"):
    return [block.text for block in body(text, markup).blocks]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("markdown", "> {}\n\nNo."),
        ("markdown", ">{}\r\n\r\nNo."),
        ("markdown", "> cars ruin\nthe old town\n\nNo."),
        ("markdown", "> {}\n>\nNo."),
        ("markdown", ">> {}\n\nNo."),
        ("markdown", "> > buses are late\n>\n> {}\n\nNo."),
        ("markdown", "- > {}\n\nNo."),
        ("markdown", "<blockquote>{}</blockquote>No."),
        ("markdown", "[quote]{}\n\nNo."),
        ("markdown", "[quote]\n[quote]\nbuses are late\n[/quote]\n\n{}\n[/quote]\nNo."),
        ("html", "<blockquote><blockquote>buses are late</blockquote><p>{}</p></blockquote>No."),
        ("bbcode", "[QUOTE][quote]buses are late[/quote]{}[/QUOTE]No."),
        ("bbcode", "[b][quote]cars ruin[/b] the old town[/quote]No."),
    ],
)
def test_a_quotation_is_kept_only_as_hashes(markup, text):
    found = body(text.format(QUOTED), markup)
    assert [block.text for block in found.blocks] == ["No."]
    assert found.quotations == [quotation(QUOTED, 0)]
    assert b"cars" not in msgspec.json.encode(found)


@pytest.mark.parametrize(
    ("markup", "text", "name"),
    [
        ("markdown", '[quote="ada, post:3, topic:9"]\n{}\n[/quote]\nNo.', "ada"),
        ("markdown", '[quote="Ada L, post:3, topic:9, username:ada"]\n{}\n[/quote]\nNo.', "ada"),
        ("markdown", "On Tue, Mar 3, 2026 at 9:00 AM Ada <ada@example.org> wrote:\n\n> {}\n\nNo.", "ada"),
        ("bbcode", "[quote=O'Brien]{}[/quote]No.", "o'brien"),
        ("bbcode", "[QUOTE=Ada L;1234]{}[/QUOTE]No.", "ada l"),
        ("bbcode", '[quote="ada":1x2y3z4w]{}[/quote:1x2y3z4w]No.', "ada"),
        ("bbcode", "[quote author=ada link=topic=1.msg2#msg2 date=3]{}[/quote]No.", "ada"),
        ("html", "<blockquote><div><cite>ada wrote:</cite>{}</div></blockquote>No.", "ada"),
        (
            "html",
            '<aside class="quote" data-username="ada"><div class="title">ada:</div>'
            "<blockquote>{}</blockquote></aside>No.",
            "ada",
        ),
    ],
)
def test_the_named_author_of_a_quotation_is_a_mention(markup, text, name):
    found = body(text.format(QUOTED), markup)
    assert [block.text for block in found.blocks] == ["No."]
    assert (found.mentions, found.quotations) == ([name_hash(name)], [quotation(QUOTED, 0)])


def test_a_quotation_inside_a_line_parts_the_words_round_it():
    found = body(f"You say [quote]{QUOTED}[/quote] and I differ.")
    assert [block.text for block in found.blocks] == ["You say", "and I differ."]
    assert found.quotations == [quotation(QUOTED, 1)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("markdown", "Try it.\n\n```\n[quote]\n> x must be set.\n```"),
        ("markdown", "Try it.\n\n    x must be set."),
        ("markdown", "<!-- Describe the bug.\n\nBe brief. -->\nTry it."),
        ("markdown", "Try it.\n\n[1]: https://example.org"),
        ("markdown", "Try it.\n-- \nAda\n\nLife is short."),
        ("markdown", "Try it.\n\nSent from my phone"),
        ("plain", "Try it.\r\n\r\n--\r\nLife is short."),
        (
            "html",
            "Try it.<pre>x must be set.\n```\nSo must y.</pre><script>x</script><div class=signature>Be kind.</div>",
        ),
        ("bbcode", "Try it.[code]x[i] must be [/quote] set.[/code][img]a.png[/img][sig]Life is short.[/sig]"),
    ],
)
def test_code_comments_and_signatures_are_not_the_authors_words(markup, text):
    assert own(text, markup) == ["Try it."]


@pytest.mark.parametrize(
    "text", ["Use the [quote] tag.", "Use `[quote]` and `[/quote]`.", ">!It was the butler.!<", "See [quote](x) here."]
)
def test_what_only_looks_like_a_quotation_is_the_authors(text):
    assert own(text) == [text]


def test_a_rule_between_sections_is_no_signature():
    assert own("First part.\n\n--\n\nSecond part.")[-1] == "Second part."


def test_html_text_that_looks_like_markdown_stays_text():
    assert list(map(readable, own("<p>&gt; 50% agree.</p><p>Use &lt;pre&gt; or &lt;/pre&gt;.</p>", "html"))) == [
        "> 50% agree.",
        "Use <pre> or </pre>.",
    ]


def test_mentions_come_from_prose_alone():
    text = "@Ada.L and /u/ben, see `@override`, https://example.org/?by=@cy or me@example.org\n\n> @dee"
    assert body(text).mentions == [name_hash("discourse:ada.l"), name_hash("ben")]


def test_only_an_opening_post_has_a_title():
    assert parse(Event(title="Ban cars")).blocks[0].field == "title"
    assert parse(Event(title="Ban cars", parent_id="1")).blocks == parse(Event(title="Re: Ban cars")).blocks == []


def test_the_models_read_no_marks_or_targets():
    text = 'It is **so** _very_ [wrong](https://a.org/x_(y) "t")![pic](a.png), `f(x)` &amp; snake_case’s<br>'
    assert readable(text) == "It is so very wrong, code & snake_case's"


PIECES = (
    "> |[quote]|[/quote]|<blockquote>|</blockquote>|```|`|- |# |\n|\r\n|\r|\t| |a|é😀|\0|<!--|-->|[code]|[/code]|[*]"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split("|"))).map("".join), st.sampled_from(["markdown", "plain", "html", "bbcode"])
)
def test_blocks_are_exact_slices_in_order(text, markup):
    post = event({"thread_id": "t", "post_id": "1", "text": text, "markup": markup})
    end = 0
    for block in parse(post).blocks:
        assert block.start >= end
        end = block.start + len(block.text)
        assert post.text[block.start : end] == block.text != ""
