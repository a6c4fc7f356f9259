"""Pretrained encoders. Their libraries come with the extra `encoder`, and are imported only when one is used."""

from importlib.util import find_spec

from sentidb.errors import SentidbError

STARS_MODEL = "nlptown/bert-base-multilingual-uncased-sentiment"
STARS_MODEL_LANGUAGES = ("en", "de", "fr", "es", "it", "nl")
VECTORS_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def installed() -> bool:
    return all(find_spec(library) for library in ("ctranslate2", "transformers", "torch"))


def require_installed() -> None:
    if not installed():
        raise SentidbError(
            'A pretrained encoder needs the extra `encoder`. Install it with `pip install "sentidb[encoder]"`, '
            'or in a checkout with `pip install ".[encoder]"`.'
        )
