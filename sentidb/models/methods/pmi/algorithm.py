"""Adds up each word's bits. A model is counts of sentences, so leaving a text out is a subtraction."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.models.algorithm import Algorithm, Decisions, Fit, Weights, learned_languages
from sentidb.models.arrays import Array, look_up, owners
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods.pmi.counts import Uses, bits, tally
from sentidb.models.phrases import by_words

AMBIGUOUS = {word for language in LANGUAGES.values() for word in language.ambiguous_adjectives}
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


class Keys(NamedTuple):
    """What some words are counted as. Each array has a value for each."""

    word: Array
    noun: Array  # 0 without one
    language: Array

    @property
    def pair(self) -> Array:
        """The word and its noun in one number, or 0."""
        pair: Array = (self.word << 32 | self.noun) * (self.noun != 0)
        return pair

    def asked(self) -> list[tuple[str, Array]]:
        """The counts that the formulas take, in their order."""
        return [("words", self.word), ("pairs", self.pair), ("words", self.noun), ("languages", self.language)]


class Pmi(Algorithm):
    with_nouns = False

    def fit(self, examples: Examples) -> Fit:
        weights: Weights = {}
        for name, uses in self._uses(examples.documents).items():
            weights[name], weights[f"{name}_counts"] = tally(uses, examples.documents.sign)
        return Fit(weights, learned_languages(examples))

    def ready(self, weights: Weights) -> Weights:
        words, pairs = weights["words"], weights["pairs"]
        word, noun = np.append(words, pairs >> 32), np.append(0 * words, pairs & 0xFFFFFFFF)
        query = "select word_id, language from sentidb_store.words where word_id = any(%b::integer[])"
        rows = self.connection.execute(query, [(words // 2).tolist()], prepare=False)
        languages: dict[int, str] = dict(rows.fetchall())
        language = _language_keys(np.array([languages.get(word_id, "") for word_id in (word // 2).tolist()]))
        asked = Keys(word, noun, language).asked()
        counts = np.hstack([look_up(weights[name], weights[f"{name}_counts"], keys) for name, keys in asked])
        pmi, cmi = bits(self.connection, counts)
        return weights | {"words_bits": pmi[: len(words)], "pairs_bits": cmi[len(words) :]}

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        tokens, keys = self._judged(documents)
        pmi = look_up(weights["words"], weights["words_bits"], keys.word)
        cmi, seen = (look_up(weights["pairs"], weights[name], keys.pair) for name in ("pairs_bits", "pairs_counts"))
        return self._algorithm_1(documents, tokens, pmi, cmi, seen.sum(axis=1), explain)

    def without_each(self, examples: Examples) -> Decisions:
        """Each example is decided by all counts less those of its own text, which equals training without it."""
        documents = examples.documents
        group = np.unique(examples.fingerprints, return_inverse=True)[1]
        group_of_sentence = group[owners(documents.bounds)]
        tokens, judged = self._judged(documents)
        asking = group[documents.owner[tokens]]
        all_uses = self._uses(documents)
        counts = []
        for name, keys in judged.asked():
            uses = all_uses[name]
            known, everyone = tally(uses, documents.sign)
            in_group = np.searchsorted(known, uses.keys) * len(group) + group_of_sentence[uses.sentences]
            own = look_up(
                *tally(Uses(in_group, uses.sentences), documents.sign),
                np.searchsorted(known, keys) * len(group) + asking,
            )
            counts.append((look_up(known, everyone, keys) - own) * (keys != 0)[:, None])
        pmi, cmi = bits(self.connection, np.hstack(counts))
        return self._algorithm_1(documents, tokens, pmi, cmi, counts[1].sum(axis=1), False)

    def word_ids(self, weights: Weights) -> Iterable[int]:
        return map(int, weights["words"] // 2)

    @property
    def _word_classes(self) -> list[str]:
        return list(self.settings.options.get("words", ["adjectives"]))

    @property
    def _swaps_negated(self) -> bool:
        """The paper's rule suits its adjectives. "No problem" is not the opposite of "problem"."""
        default = "swap" if self._word_classes == ["adjectives"] else "separate"
        return bool(self.settings.options.get("negation", default) == "swap")

    def _judged(self, documents: Documents) -> tuple[Array, Keys]:
        """The tokens that can bear an opinion."""
        vocabulary, wanted = documents.vocabulary, self._word_classes
        classes = [
            "smileys" if term.tag.startswith("SMILEY") else _WORD_CLASS_OF_POS.get(term.pos)
            for term in vocabulary.terms
        ]
        chosen = np.array([name in wanted for name in classes], dtype=np.bool_) & (vocabulary.word_ids > 0)
        tokens = np.flatnonzero(chosen[documents.term])
        keys = self._word_keys(documents)
        step = documents.to_noun[tokens] * self.with_nouns
        language = _language_keys(documents.language)[documents.owner[tokens]]
        return tokens, Keys(keys[tokens], keys[tokens + step] * (step != 0), language)

    def _word_keys(self, documents: Documents) -> Array:
        """What each token is counted as; 0 for a word that the database has never seen."""
        word_ids = documents.vocabulary.word_ids[documents.term]
        keys: Array = 2 * word_ids + (documents.negated & (word_ids > 0) & (not self._swaps_negated))
        return keys

    def _uses(self, documents: Documents) -> dict[str, Uses]:
        tokens, keys = self._judged(documents)
        sentence = owners(documents.starts)
        word = self._word_keys(documents)
        counted = np.isin(word, keys.noun)
        counted[tokens] = True
        paired = keys.noun != 0
        languages = _language_keys(documents.language)[owners(documents.bounds)]
        return {
            "words": Uses(word[counted], sentence[counted]),
            "pairs": Uses(keys.pair[paired], sentence[tokens[paired]]),
            "languages": Uses(languages, np.arange(len(documents.sign))),
        }

    def _algorithm_1(
        self, documents: Documents, tokens: Array, pmi: Array, cmi: Array, pair_sentences: Array, explain: bool
    ) -> Decisions:
        listed = np.array([term.lemma in AMBIGUOUS for term in documents.vocabulary.terms], dtype=np.bool_)
        ambiguous = listed[documents.term[tokens]] | (pair_sentences >= PAIR_SENTENCES) & (pmi * cmi < -_TIE)
        amounts = np.where(ambiguous & (pair_sentences > 0), cmi, pmi)
        swapped = documents.negated[tokens] & self._swaps_negated
        return by_words(documents, tokens, np.where(swapped, -amounts, amounts), documents.negated, explain)


def _language_keys(languages: Array) -> Array:
    """Each code's bytes as a number, which stays the same when a language is added."""
    codes, number = np.unique(languages, return_inverse=True)
    return np.array([int.from_bytes(code.encode()) for code in codes.tolist()], dtype=np.int64)[number]


ALGORITHM = Pmi
