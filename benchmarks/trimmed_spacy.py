"""The peer of ingest: spaCy with only its tagger, sentence splitter and lemmatizer."""

import time

import loky

from sentidb.languages import model_path
from sentidb.workers import core_count

# Its speed hardly depends on this, up to a few hundred.
BATCH_SIZE = 16


def seconds_to_analyse(language, texts):
    """One independent process a core, each with an equal share. Loading the model is not counted."""
    cores = core_count()
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with loky.ProcessPoolExecutor(cores, env=threads) as pool:
        shares = [pool.submit(_analyse, model_path(language), texts[core::cores]) for core in range(cores)]
        return max(share.result() for share in shares)


def _analyse(model, texts):
    import spacy

    nlp = spacy.load(model, exclude=["parser", "ner", "morphologizer"])
    nlp.enable_pipe("senter")
    began = time.perf_counter()
    for _ in nlp.pipe(texts, batch_size=BATCH_SIZE):
        pass
    return time.perf_counter() - began
