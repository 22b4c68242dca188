"""The lines of a ConvoKit corpus's utterances.jsonl, under their present and their older keys."""

import json
from pathlib import Path

from streamer.config.input import Input
from streamer.errors import StreamerError
from streamer.ingest.payload import WrongFormat
from streamer.ingest.readers import Fields, Headers, Record, reddit


def read(record: Record, headers: Headers, settings: Input) -> Fields:
    if not record.keys() & {"conversation_id", "root"} or not record.keys() & {"speaker", "user"}:
        raise WrongFormat("this is no ConvoKit utterance.")
    meta, text = record.get("meta") or {}, record["text"] or ""
    speaker, parent = record.get("speaker", record.get("user")), record.get("reply-to", record.get("reply_to"))
    from_reddit = "subreddit" in meta
    yield {
        "action": "delete" if text.strip() in reddit.GONE else "post",
        "thread_id": record.get("conversation_id", record.get("root")),
        "post_id": record["id"],
        "parent_id": parent,
        "author": None if speaker in reddit.GONE else speaker,
        "created_at": record.get("timestamp"),
        "title": meta.get("title") if parent is None else None,
        "text": reddit.unescaped(text) if from_reddit else text,
        "markup": settings.markup,
        "community": meta.get("subreddit"),
        "url": reddit.address(meta.get("permalink")) if from_reddit else None,
    }


def corpus(folder: Path) -> tuple[Path, dict[str, str]]:
    """A corpus folder's utterances, and the title of each conversation that has one."""
    older, conversations = folder / "utterances.json", folder / "conversations.json"
    try:
        listed = json.loads(conversations.read_bytes()) if conversations.is_file() else {}
        titles = {key: each.get("meta", each).get("title") for key, each in listed.items()}
    except (ValueError, AttributeError, RecursionError):
        raise StreamerError(f"{conversations}: this is not ConvoKit's JSON object of conversations.") from None
    utterances = older if older.is_file() else folder / "utterances.jsonl"
    return utterances, {key: reddit.unescaped(title) for key, title in titles.items() if isinstance(title, str)}
