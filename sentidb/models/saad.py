"""`pmi` and `rmi`: Algorithm 1 of Saad and Mathiak (2013). A model is nothing but counts of sentences."""

from typing import NamedTuple

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.languages.language import words
from sentidb.models.arrays import Array, as_sql, changes, look_up, owners
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents, mix
from sentidb.models.examples import Examples
from sentidb.models.settings import Settings
from sentidb.store.database import Connection

# The paper's fourteen, and their German counterparts.
AMBIGUOUS = words(
    "large many high thick deep heavy huge great small few low thin shallow light "
    "groß viel hoch dick tief schwer riesig klein wenig niedrig gering dünn flach leicht"
)
# With this many sentences, a noun that turns any other adjective's sign makes it ambiguous too.
PAIR_SENTENCES = 5
_TIE = 1e-9
_WORD_CLASS_OF_POS = {
    "ADJ": "adjectives",
    "ADV": "adverbs",
    "PART": "adverbs",
    "INTJ": "adverbs",
    "VERB": "verbs",
    "AUX": "verbs",
    "NOUN": "nouns",
}
_BITS = """
    select
        coalesce(sentidb.pmi(word_p, word_n, all_p, all_n) - sentidb.pmi(word_n, word_p, all_n, all_p), 0),
        coalesce(
            sentidb.cmi(pair_p, pair_n, noun_p, noun_n, all_p, all_n)
            - sentidb.cmi(pair_n, pair_p, noun_n, noun_p, all_n, all_p),
            0
        )
    from unnest({}) with ordinality as counts (word_p, word_n, pair_p, pair_n, noun_p, noun_n, all_p, all_n, place)
    order by place
""".format(", ".join(["%s::float8[]"] * 8))


class Opinions(NamedTuple):
    """The tokens that can bear an opinion. Each array has a value for each."""

    token: Array
    word: Array
    pair: Array  # the word and its noun in one number; 0 without a noun
    noun: Array
    language: Array


class Uses(NamedTuple):
    """What is counted, and the sentence in which each use stands."""

    keys: Array
    sentences: Array


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    weights: Weights = {}
    for name, uses in _uses(settings, examples.documents).items():
        weights[name], weights[f"{name}_counts"] = _tally(uses, examples.documents.sign)
    return Fit(weights)


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    opinions = _opinions(settings, documents)
    counts = [look_up(weights[name], weights[f"{name}_counts"], keys) for name, keys in _asked(opinions)]
    return _algorithm_1(connection, settings, documents, opinions, np.hstack(counts))


def leave_one_out(connection: Connection, settings: Settings, examples: Examples) -> Decisions:
    """Each example is decided by all counts less those of its own text, which equals training without it."""
    documents = examples.documents
    group = np.unique(examples.fingerprints, return_inverse=True)[1]
    group_of_sentence = group[owners(documents.bounds)]
    opinions = _opinions(settings, documents)
    asking = group[documents.owner[opinions.token]]
    all_uses = _uses(settings, documents)
    counts = []
    for name, keys in _asked(opinions):
        uses = all_uses[name]
        known, everyone = _tally(uses, documents.sign)
        in_group = np.searchsorted(known, uses.keys) * len(group) + group_of_sentence[uses.sentences]
        own = look_up(
            *_tally(Uses(in_group, uses.sentences), documents.sign),
            np.searchsorted(known, keys) * len(group) + asking,
        )
        counts.append((look_up(known, everyone, keys) - own) * (keys != 0)[:, None])
    return _algorithm_1(connection, settings, documents, opinions, np.hstack(counts))


def by_margin(documents: Documents, tokens: Array, amounts: Array) -> Decisions:
    """Positive where the tokens' amounts sum to more than 0, and otherwise negative, as in the paper."""
    margin = np.bincount(documents.owner[tokens], amounts, len(documents))
    credit = np.zeros(len(documents.term))
    credit[tokens] = amounts
    # With the margin as log2 of the odds, this is the one class's share less the other's.
    score = np.tanh(margin * np.log(2) / 2)
    return Decisions(np.where(margin > _TIE, 1, -1), score, np.abs(margin) > _TIE, np.zeros((len(margin), 0)), credit)


def _opinions(settings: Settings, documents: Documents) -> Opinions:
    vocabulary = documents.vocabulary
    wanted = settings.words or ("adjectives",)
    classes = [
        "smileys" if term.tag.startswith("SMILEY") else _WORD_CLASS_OF_POS.get(term.pos) for term in vocabulary.terms
    ]
    chosen = np.array([name in wanted for name in classes], dtype=np.bool_) & (vocabulary.word_ids > 0)
    token = np.flatnonzero(chosen[documents.term])
    keys = _word_keys(settings, documents)
    word = keys[token]
    step = documents.to_noun[token] * (settings.method == "rmi")
    noun = keys[token + step] * (step != 0)
    return Opinions(token, word, (word << 32 | noun) * (noun != 0), noun, _languages(documents)[documents.owner[token]])


def _word_keys(settings: Settings, documents: Documents) -> Array:
    """What each token is counted as; 0 for a word that the database has never seen."""
    word_ids = documents.vocabulary.word_ids[documents.term]
    keys: Array = 2 * word_ids + (documents.negated & (word_ids > 0) & (not settings.swaps_negated))
    return keys


def _languages(documents: Documents) -> Array:
    """A number for each document's language, from 1."""
    numbers = np.zeros(len(documents), dtype=np.int64)
    for number, code in enumerate(LANGUAGES, 1):
        numbers[documents.language == code] = number
    return numbers


def _asked(opinions: Opinions) -> list[tuple[str, Array]]:
    """The counts that the formulas take for each token, in their order."""
    return [
        ("words", opinions.word),
        ("pairs", opinions.pair),
        ("words", opinions.noun),
        ("languages", opinions.language),
    ]


def _uses(settings: Settings, documents: Documents) -> dict[str, Uses]:
    opinions = _opinions(settings, documents)
    sentence = owners(documents.starts)
    word = _word_keys(settings, documents)
    counted = np.isin(word, opinions.noun)
    counted[opinions.token] = True
    paired = opinions.pair != 0
    return {
        "words": Uses(word[counted], sentence[counted]),
        "pairs": Uses(opinions.pair[paired], sentence[opinions.token[paired]]),
        "languages": Uses(_languages(documents)[owners(documents.bounds)], np.arange(len(documents.sign))),
    }


def _tally(uses: Uses, sign: Array) -> tuple[Array, Array]:
    """The distinct keys, and in how many positive and negative sentences each stands."""
    order = np.argsort(uses.keys, kind="stable")
    keys, sentences = uses.keys[order], uses.sentences[order]
    new = changes(keys)
    once = new | changes(sentences)
    number, signs = (np.cumsum(new) - 1)[once], sign[sentences[once]]
    return keys[new], np.column_stack([np.bincount(number[signs == side], minlength=new.sum()) for side in (1, -1)])


def _algorithm_1(
    connection: Connection, settings: Settings, documents: Documents, opinions: Opinions, counts: Array
) -> Decisions:
    pmi, cmi = _bits(connection, counts)
    listed = np.array([term.lemma in AMBIGUOUS for term in documents.vocabulary.terms], dtype=np.bool_)
    pair_sentences = counts[:, 2] + counts[:, 3]
    ambiguous = listed[documents.term[opinions.token]] | (pair_sentences >= PAIR_SENTENCES) & (pmi * cmi < -_TIE)
    bits = np.where(ambiguous & (pair_sentences > 0), cmi, pmi)
    swapped = documents.negated[opinions.token] & settings.swaps_negated
    return by_margin(documents, opinions.token, np.where(swapped, -bits, bits))


def _bits(connection: Connection, counts: Array) -> Array:
    """PMI and CMI with the positive class less that with the negative, by the database's own formulas."""
    hashes = np.zeros(len(counts), dtype=np.uint64)
    for column in counts.T:
        hashes = mix(hashes + column.astype(np.uint64))
    _, distinct, row = np.unique(hashes, return_index=True, return_inverse=True)
    found = connection.execute(_BITS, [as_sql(column) for column in counts[distinct].T], binary=True).fetchall()
    return np.array(found).reshape(-1, 2)[row].T
