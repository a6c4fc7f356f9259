"""The supported languages and their models. This package imports neither spaCy nor NumPy."""

from pathlib import Path

from sentidb import downloads
from sentidb.errors import SentidbError
from sentidb.text.languages.english import ENGLISH
from sentidb.text.languages.german import GERMAN
from sentidb.text.languages.language import Language

__all__ = ["LANGUAGES", "Language", "analyser_version", "language_named", "model_path"]

LANGUAGES: dict[str, Language] = {"en": ENGLISH, "de": GERMAN}

RULES_VERSION = 1


def language_named(code: str) -> Language:
    if code not in LANGUAGES:
        raise SentidbError(
            f'"{code}" is not a supported language. Choose {" or ".join(LANGUAGES)} with --language.'
        )
    return LANGUAGES[code]


def model_path(language: str) -> Path:
    """The folder of a language's spaCy model, which is fetched if need be."""
    return downloads.spacy_model(language, language_named(language).model)


def analyser_version() -> str:
    """Changes when the same text could be analysed differently."""
    return str(RULES_VERSION)
