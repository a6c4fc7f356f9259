"""Finds a model on the Hugging Face hub or in a folder, and keeps an 8-bit copy of it in the cache."""

import hashlib
import json
import re
import shutil
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sentidb import folders
from sentidb.encoders import require_installed
from sentidb.errors import SentidbError

_NEEDED = ("model.safetensors", "config.json")
# Neither pickles nor code are among them.
_FILES = (
    *_NEEDED, "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json",
    "vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model",
)  # fmt: skip


class Pin(NamedTuple):
    """Exactly which weights."""

    source: str  # a name on the hub, or a folder
    revision: str  # the hub's commit; empty for a folder
    sha256: str  # of the model's files


class Pair(NamedTuple):
    """The two models that go over opinions."""

    classifier: Pin
    vectors: Pin


def pin(source: str) -> Pin:
    """The weights that a name or a folder has now, made ready to run."""
    require_installed()
    local = Path(source).expanduser()
    if local.is_dir():
        source = str(local.resolve())
    original = _original(source, None)
    found = Pin(source, "" if local.is_dir() else original.name, _digest(original))
    converted(found)
    return found


def converted(wanted: Pin) -> Path:
    """The folder of the 8-bit copy. Once that exists, neither the network nor the original is needed."""
    require_installed()
    if not re.fullmatch("[0-9a-f]{64}", wanted.sha256):
        raise SentidbError(f"The record of the encoder {wanted.source} is damaged.")
    target = folders.cache() / "encoders" / wanted.sha256
    if target.exists():
        return target

    from filelock import FileLock

    from sentidb.encoders.converting import convert

    original = _original(wanted.source, wanted.revision or None)
    if _digest(original) != wanted.sha256:
        raise SentidbError(
            f"{wanted.source} no longer has the weights that were used (SHA-256 {wanted.sha256}). "
            "Put them back, or run the command that chose this encoder again."
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            print(f"Converting {wanted.source} to 8 bits, once.", file=sys.stderr)
            staging = target.with_suffix(".partial")
            shutil.rmtree(staging, ignore_errors=True)
            convert(wanted.source, original, staging)
            staging.rename(target)
    return target


def about(weights: Pin) -> dict[str, Any]:
    """Its `classes`, which are none unless it is a classifier, and its `most_tokens`."""
    found: dict[str, Any] = json.loads((converted(weights) / "about.json").read_text(encoding="utf-8"))
    return found


def _original(source: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    folder = Path(source)
    if not folder.is_dir():
        try:
            here = all(isinstance(try_to_load_from_cache(source, name, revision=revision), str) for name in _NEEDED)
            files = list(_FILES)
            folder = Path(snapshot_download(source, revision=revision, allow_patterns=files, local_files_only=here))
        except Exception as error:  # those of the hub and of its HTTP client share no base class
            cause = str(error).partition("\n")[0]
            raise SentidbError(
                f'"{source}" is no folder, and could not be fetched from the Hugging Face hub ({cause}). '
                "To work offline, name a folder that holds the model with --encoder."
            ) from error
    if missing := [name for name in _NEEDED if not (folder / name).exists()]:
        raise SentidbError(f"{source} has no {missing[0]}. An encoder needs a config.json, and weights as safetensors.")
    return folder


def _digest(folder: Path) -> str:
    files = [folder / name for name in _FILES if (folder / name).exists()]
    digests = (file.name.encode() + _file_digest(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()


@lru_cache(maxsize=64)
def _file_digest(path: Path, size: int, changed_at: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
