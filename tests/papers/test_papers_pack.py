import pytest

from streamer.pipeline import Engine
from streamer.scoring import folder
from streamer.scoring.encoder import MODEL
from streamer.scoring.pack import Pack
from streamer.scoring.scorer import ABBREVIATIONS, Scorer
from streamer.signals import Span
from streamer.training.labels import Label, LabelledThread
from streamer.training.papers import subtasks
from streamer.training.papers.recipe import PLANS
from streamer.training.preparation import prepare
from tests.building import debate, of_type, post, table


@pytest.fixture(scope="module")
def pack():
    return folder.load("papers")


@pytest.fixture
def posts():
    view, reason = Span("1", "ana", "text", 0, 12), Span("1", "ana", "text", 13, 27)
    objection, backing = Span("2", "ben", "text", 0, 16), Span("2", "ben", "text", 17, 29)
    rebuttal = Span("3", "ana", "text", 0, 15)
    events = [
        post(1, "ana", "Ban the car. It kills many."),
        post(2, "ben", "Shops need cars. Buses crawl.", to=1),
        post(3, "ana", "Trams will run.", to=2),
    ]
    labels = [
        Label("justification", reason, view),
        Label("attack", objection, view),
        Label("justification", backing, objection),
        Label("attack", rebuttal, objection),
    ]
    return prepare([LabelledThread("t", events, labels)], Scorer(Pack("test", "", resources={ABBREVIATIONS: b"[]"})))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (subtasks.justifying, [0, 1, 0, 1, 0]),
        (subtasks.function, [0, 2, 1, 2, 1]),
        (subtasks.role, [0, 0, 1, 1, 0]),
        (subtasks.attacked, [1, 0, 1, 0, 0]),
        (subtasks.supported, [1, 0, 1, 0, 0]),
        (subtasks.attachment, [1, 0, 0, 0, 1, 0]),
    ],
)
def test_the_subtasks_are_read_off_a_threads_links(posts, rows, expected):
    assert [answer for each in posts for _, right in rows(each) for answer in right] == expected


def test_attack_is_fitted_on_the_pairs_that_hold_attachments_out_of_fold_logits(posts):
    assert next(subtasks.relation("attack", posts[1]))[0] is next(subtasks.attachment(posts[1]))[0]


def test_the_shipped_pack_is_the_recipes_and_has_no_encoder(pack):
    assert {plan.name: tuple(pack.heads[plan.name].weights) for plan in PLANS} == {p.name: p.groups for p in PLANS}
    assert MODEL not in pack.resources


def test_the_shipped_pack_finds_a_claim_its_reason_and_an_attack_on_it(pack):
    rows = table(debate(), Engine(Scorer(pack)))
    view = "I think the city should ban cars from the old town."
    assert view in [signal.span.text for signal in of_type(rows, "claim", post_id="1")]
    assert view in [signal.target.text for signal in of_type(rows, "justification", post_id="1")]
    assert view in [signal.target.text for signal in of_type(rows, "relation", post_id="2", label="attack")]
