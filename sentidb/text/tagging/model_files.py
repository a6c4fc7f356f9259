"""Reads a spaCy model's files once, and keeps what the analyser needs in a form that opens without spaCy.

Importing spaCy takes longer than analysing a hundred thousand tokens, and every worker would do it.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from sentidb.compiled import compiled

# Raise this with every change to what is kept.
_FORMAT = 1


def kept(model: Path, name: str, write: Callable[[Path], None]) -> Path:
    """A file made from a model. It is made again when any of the model's files changes."""
    return compiled(f"model-{_FORMAT}-{_state(model)}-{name}", write)


@cache
def _state(model: Path) -> str:
    files = sorted(filter(Path.is_file, model.rglob("*")))
    states = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(states).encode()).hexdigest()[:16]


def kept_json(model: Path, name: str, read: Callable[[], Any]) -> Any:
    def write(path: Path) -> None:
        path.write_bytes(orjson.dumps(read()))

    return orjson.loads(kept(model, f"{name}.json", write).read_bytes())


def special_cases(model: Path) -> dict[str, list[list[str]]]:
    """The tokenizer's exceptions: for each text, its tokens as form and normal form."""

    def read() -> Any:
        from spacy.attrs import NORM, ORTH
        from spacy.tokenizer import Tokenizer
        from spacy.vocab import Vocab

        rules = Tokenizer(Vocab()).from_disk(model / "tokenizer").rules
        return {text: [(token[ORTH], token.get(NORM, "")) for token in tokens] for text, tokens in rules.items()}

    found: dict[str, list[list[str]]] = kept_json(model, "tokens", read)
    return found


def lemma_tables(model: Path) -> list[dict[str, Any]]:
    """The known lemmas, the exceptions and the suffix rules of a rule-based lemmatizer, each by word class."""

    def read() -> Any:
        from spacy.lookups import Lookups

        lookups = Lookups().from_disk(model / "lemmatizer" / "lookups")
        tables = [lookups.get_table(f"lemma_{name}", {}) for name in ("index", "exc", "rules")]
        return [{pos: table[pos] for pos in ("noun", "verb", "adj", "adv") if pos in table} for table in tables]

    found: list[dict[str, Any]] = kept_json(model, "lemmas", read)
    return found
