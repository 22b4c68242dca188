"""A pack on disk: a manifest with checksums, and files that run no code when they are loaded."""

import io
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np

from streamer.errors import PackError
from streamer.scoring.examples import Floats
from streamer.scoring.features import GROUPS
from streamer.scoring.head import Head
from streamer.scoring.pack import Pack

FORMAT = 1
MANIFEST = "manifest.json"
_WEIGHTS = "heads.npz"
_PACKAGE = Path(__file__).parent.parent


class _Versioned(msgspec.Struct):
    format: int


class Manifest(_Versioned):
    name: str
    version: str
    heads: dict[str, list[str]]
    thresholds: dict[str, float]
    influence: dict[str, float]
    sha256: dict[str, str]


def locate(name_or_folder: str) -> Path:
    """A shipped pack by name, else a folder. The wheel holds models/ inside the package, and a checkout beside it."""
    shipped = {
        manifest.parent.name: manifest.parent
        for root in (_PACKAGE.parent, _PACKAGE)
        for manifest in root.glob(f"models/*/{MANIFEST}")
    }
    folder = shipped.get(name_or_folder, Path(name_or_folder))
    if not (folder / MANIFEST).is_file():
        raise PackError(
            f"{name_or_folder} is not a pack. Name a folder that holds a {MANIFEST}, "
            f"or one of: {', '.join(sorted(shipped))}."
        )
    return folder


def load(name_or_folder: str) -> Pack:
    folder = locate(name_or_folder)
    manifest = _manifest(folder / MANIFEST)
    resources = {name: _checked(folder / name, checksum) for name, checksum in manifest.sha256.items()}
    unknown = {group for groups in manifest.heads.values() for group in groups if group.partition(":")[0] not in GROUPS}
    if unknown:
        raise PackError(f"{folder} needs the feature group {min(unknown)}, which this release lacks. Upgrade streamer.")
    try:
        with np.load(io.BytesIO(resources.pop(_WEIGHTS))) as arrays:
            heads = {
                name: Head(
                    {group: arrays[f"{name}/{group}"] for group in groups},
                    arrays[f"{name}/bias"],
                    arrays.get(f"{name}/output"),
                )
                for name, groups in manifest.heads.items()
            }
    except KeyError as error:
        raise PackError(f"{folder}: {MANIFEST} and {_WEIGHTS} do not belong together: {error}.") from error
    return Pack(manifest.name, manifest.version, heads, manifest.thresholds, manifest.influence, resources)


def save(pack: Pack, folder: Path) -> None:
    """The version becomes a hash of the content, so two packs that score differently never share one."""
    arrays: dict[str, Floats] = {}
    for name, head in pack.heads.items():
        parts = head.weights | {"bias": head.bias} | ({} if head.output is None else {"output": head.output})
        arrays |= {f"{name}/{part}": array for part, array in parts.items()}
    weights = io.BytesIO()
    np.savez_compressed(weights, allow_pickle=False, **arrays)
    files = pack.resources | {_WEIGHTS: weights.getvalue()}
    checksums = {name: sha256(content).hexdigest() for name, content in sorted(files.items())}
    version = sha256(msgspec.json.encode([checksums, pack.thresholds, pack.influence])).hexdigest()[:10]
    groups = {name: list(head.weights) for name, head in pack.heads.items()}
    manifest = Manifest(FORMAT, pack.name, version, groups, pack.thresholds, pack.influence, checksums)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (files | {MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"}).items():
        (folder / name).write_bytes(content)


def _manifest(path: Path) -> Manifest:
    try:
        content = path.read_bytes()
        if (found := msgspec.json.decode(content, type=_Versioned).format) != FORMAT:
            raise PackError(f"{path} has format {found}, and this release reads format {FORMAT}. Upgrade streamer.")
        return msgspec.json.decode(content, type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise PackError(f"{path} cannot be read: {error}. Copy or train the pack again.") from error


def _checked(path: Path, checksum: str) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise PackError(f"{path} cannot be read: {error.strerror}. Copy or train the pack again.") from error
    if sha256(content).hexdigest() != checksum:
        raise PackError(f"{path} does not match its checksum in {MANIFEST}. Copy or train the pack again.")
    return content
