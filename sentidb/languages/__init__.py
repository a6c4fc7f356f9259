"""The supported languages and their models. This package imports neither spaCy nor NumPy."""

import hashlib
import importlib
import os
import pkgutil
from functools import cache
from pathlib import Path

from sentidb import downloads
from sentidb.errors import SentidbError
from sentidb.languages.language import Language

__all__ = ["LANGUAGES", "Language", "analyser_version", "capitalises_nouns", "language_named", "model_path"]

# Each folder here is a language. English comes first, as the default.
_CODES = sorted((found.name for found in pkgutil.iter_modules(__path__) if found.ispkg), key=lambda c: (c != "en", c))
LANGUAGES: dict[str, Language] = {code: importlib.import_module(f"{__name__}.{code}").LANGUAGE for code in _CODES}

# Raise this with every change that can give a text other tokens, tags, lemmas, negation or pairs.
# Changes to the data files in the languages' folders are noticed without it.
RULES_VERSION = 5
_NOT_FOR_ANALYSIS = ("examples.toml", "topics.toml", "non_answers.toml")
# These files are small, and training any part of a model changes one of them.
_FINGERPRINTED = (
    "meta.json",
    "config.cfg",
    "tokenizer",
    "tagger/model",
    "morphologizer/model",
    "lemmatizer/model",
)


def language_named(code: str) -> Language:
    if code not in LANGUAGES:
        raise SentidbError(f'"{code}" is not a supported language. Choose {" or ".join(LANGUAGES)} with --language.')
    return LANGUAGES[code]


def capitalises_nouns(code: str | None) -> bool:
    return code in LANGUAGES and LANGUAGES[code].capitalises_nouns


def model_path(language: str) -> Path:
    """The folder of a language's spaCy model, which is fetched if need be."""
    return downloads.spacy_model(language, language_named(language).model)


def analyser_version() -> str:
    """Changes when the same text could be analysed differently."""
    parts = [f"{RULES_VERSION}.{_folders_fingerprint()}"]
    for code, language in LANGUAGES.items():
        if os.environ.get(f"SENTIDB_MODEL_{code.upper()}"):
            fingerprint = _fingerprint(model_path(code))
            if fingerprint != language.model_fingerprint:
                parts.append(f"{code}.{fingerprint}")
    return "+".join(parts)


@cache
def _folders_fingerprint() -> str:
    """Of the data that analyses read. Line ends are left out, since Git may change them."""
    files = [
        file
        for language in LANGUAGES.values()
        for file in sorted(language.folder.rglob("[!.]*"), key=Path.as_posix)
        if file.is_file() and file.suffix not in (".py", ".pyc") and file.name not in _NOT_FOR_ANALYSIS
    ]
    return hashlib.sha256(b"".join(file.read_bytes().replace(b"\r", b"") for file in files)).hexdigest()[:8]


def _fingerprint(model: Path) -> str:
    files = (model / name for name in _FINGERPRINTED)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:12]
