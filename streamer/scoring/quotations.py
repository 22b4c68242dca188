"""Matches a post's quotations, which are only hashes, to the units of another post."""

from streamer.scoring.examples import Passage

_LEAST_SHARE = 0.5


def quoted_units(source: Passage, target: Passage) -> dict[int, list[int]]:
    """For each block of the source that follows a quotation of the target, the units quoted."""
    found: dict[int, list[int]] = {}
    for quotation in source.body.quotations:
        quoted = frozenset(quotation.shingles)
        units = [
            number
            for number, unit in enumerate(target.shingles)
            if unit and len(unit & quoted) >= max(_LEAST_SHARE * min(len(unit), len(quoted)), 1)
        ]
        if units:
            found.setdefault(quotation.before, []).extend(units)
    return found
