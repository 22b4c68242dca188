import pytest

from streamer.errors import BadRecord
from tests.building import at, delete, post
from tests.ingest.reading import brief, decode, read

CLEAN = (
    "thread_id,post_id,parent_id,author,created_at,title,text\n"
    "7,1,,Zoë,2026-03-01T09:01:00Z,Cars,Ban them\n"
    '7,2,1,ben,2026-03-01T09:02:00Z,Cars,"No.\nSay ""why""."\n'
)
EVENTS = [post(1, "Zoë", "Ban them", thread="7", title="Cars"), post(2, "ben", 'No.\nSay "why".', to=1, thread="7")]
AS_SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "title and empty rows": "Forum export,,\n\n" + CLEAN.replace("them\n", "them\n,,,,,,\n\n"),
    "header repeated": CLEAN + CLEAN.splitlines()[0],
    "usual names": "Topic ID,ID,Reply-To,USERNAME,Timestamp,Subject,Body\n" + CLEAN.partition("\n")[2],
    "ids as floats": CLEAN.replace("7,2,1", "7.0,2.0,1.0").replace("7,1,,", "7.0,1.0,NaN,"),
    "no parent as 0": CLEAN.replace("7,1,,", "7,1,0,"),
    "other times": CLEAN.replace("2026-03-01T09:01:00Z", "1772355660000").replace("T09:02:00Z", " 09:02"),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(saved, way):
    assert read(saved(AS_SAVED[way]), format="table") == (EVENTS, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7,3,1,cy,03/04/2026,,Hi", "could be March or April"),
        ("7,3,1,cy,46082.5,,Hi", "count of days"),
        ("7,1.23457E+17,1,cy,,,Hi", "rounded by a spreadsheet"),
        ("7,3,1,cy,,,Hi, there", "8 cells and the header has 7"),
        ('7,3,1,cy,,,"Hi', "quoted cell does not end"),
    ],
)
def test_a_doubtful_row_is_named_and_the_next_is_read(saved, row, cause):
    events, [complaint] = read(saved(f"{CLEAN}{row}\n7,4,1,dee,,,Bye\n"), format="table")
    assert complaint.startswith("posts:5: ")
    assert cause in complaint
    assert [event.post_id for event in events] == ["1", "2", "4"]


def test_a_tsv_post_may_begin_with_a_quotation_mark(saved):
    events, _ = read(saved('thread\tid\ttext\nt\t1\t"Free" is a lie\n'), format="table")
    assert events[0].text == '"Free" is a lie'


def test_a_missing_column_names_the_setting_that_maps_it(saved):
    path = saved("thread,id,Beitrag\nt,1,Hallo\n")
    assert "input.columns.text" in read(path, format="table")[1][0]
    assert read(path, format="table", columns={"text": "beitrag"})[0][0].text == "Hallo"


def test_nested_paths_and_rows_under_one_key_are_read():
    rows = [{"id": 1, "topic": {"id": 7}, "parts": [{"html": "<p>Hi</p>"}], "user": {"login": "ana"}, "re": None}]
    columns = {"thread_id": "topic.id", "text": "parts.0.html", "parent_id": "re.id"}
    events = decode({"posts": rows}, format="table", columns=columns, markup="html")
    assert (brief(events), events[0].text) == ([("post", "7", "1", None, "ana")], "Hi")


def test_comments_on_a_blog_post_are_its_thread():
    assert brief(decode({"id": 5, "postId": 2, "body": ""}, format="table")) == [("post", "2", "5", None, None)]


ROW = {"id": 1, "topic_id": "t", "username": "ana", "msg": "Hi", "created_at": int(at(1).timestamp()) * 10**6}


@pytest.mark.parametrize(
    ("record", "events"),
    [
        ({"op": "c", "before": None, "after": ROW}, [post(1, "ana", "Hi")]),
        ({"schema": {}, "payload": {"op": "r", "after": ROW}}, [post(1, "ana", "Hi")]),
        ({"op": "u", "before": ROW, "after": {**ROW, "msg": "__debezium_unavailable_value"}}, [post(1, "ana", "Hi")]),
        ({"op": "u", "after": {**ROW, "msg": "__debezium_unavailable_value"}}, []),
        ({"op": "u", "after": {**ROW, "deleted_at": "2026-03-02"}}, [delete(1, created_at=at(1))]),
        ({"op": "d", "before": ROW, "after": None}, [delete(1, created_at=at(1))]),
        ({**ROW, "__deleted": "true"}, [delete(1, created_at=at(1))]),
        ({**ROW, "__deleted": "false"}, [post(1, "ana", "Hi")]),
        ({"op": "t", "source": {}}, []),
        ({"ts_ms": 1}, []),
        (b"", []),
    ],
)
def test_debezium_changes_go_through_the_same_mapping(record, events):
    assert decode(record, format="table", columns={"text": "msg"}) == events


def test_a_debezium_delete_with_only_the_key_says_what_to_set():
    with pytest.raises(BadRecord, match="REPLICA IDENTITY FULL"):
        decode({"op": "d", "before": {"id": 1, "topic_id": 0}}, format="table")
