"""PostgreSQL and the spaCy models, fetched once from conda-forge into a per-user cache."""

import os
from pathlib import Path


def spacy_model(language: str, name: str) -> Path:
    """The folder of a language's spaCy model."""
    return Path(os.environ[f"SENTIDB_MODEL_{language.upper()}"])
