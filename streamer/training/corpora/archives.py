"""Reads the corpora's tar files in place."""

import tarfile
from fnmatch import fnmatch
from pathlib import Path


def members(archive: Path, pattern: str) -> dict[str, bytes]:
    """The content of each file whose path matches, in order of path."""
    found = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            if fnmatch(member.name, pattern) and (file := tar.extractfile(member)):
                found[member.name] = file.read()
    return dict(sorted(found.items()))
