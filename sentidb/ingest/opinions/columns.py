"""What it adds that a sentence has a label of its own, as those in a column of likes or dislikes have."""

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.opinions.said import OPINION, Said
from sentidb.labels import DISLIKED, LIKED
from sentidb.languages.language import Language
from sentidb.text.analysis import Analysis

POLARITY = 0.5
MOST_TOKENS = 15


def add_labels(said: Said, language: Language, analysis: Analysis, signs: NDArray[np.int8]) -> None:
    """`signs` has each sentence's own label, or 0. It decides candidates, and makes an opinion of a bare "Location"."""
    opinions = said.opinions
    undecided = opinions["polarity"] == 0
    opinions["polarity"][undecided] = POLARITY * signs[opinions["sentence"][undecided]]

    mentions = said.mentions[signs[said.mentions["sentence"]] != 0]
    names_something = [said.names[aspect] not in language.empty_nouns for aspect in mentions["aspect"].tolist()]
    mentions = mentions[np.array(names_something, dtype=np.bool_)]
    mentions = mentions[~np.isin(mentions["sentence"], opinions["sentence"])]
    mentions = mentions[_is_subject_or_listed(analysis, mentions)]

    bounds, sentence = analysis.sentences.bounds, mentions["sentence"]
    bare = np.zeros(len(mentions), dtype=OPINION)
    bare["sentence"], bare["aspect"], bare["polarity"] = sentence, mentions["aspect"], POLARITY * signs[sentence]
    bare["expression"] = np.where(signs[sentence] > 0, said.number(LIKED), said.number(DISLIKED))
    bare["word"] = bare["expression_first"] = bare["expression_last"] = -1
    bare["target_first"] = mentions["first"]
    bare["noun"] = bare["target_last"] = mentions["last"]
    bare["clause_first"], bare["clause_last"] = bounds[sentence], bounds[sentence + 1] - 1
    said.add(bare)


def _is_subject_or_listed(analysis: Analysis, mentions: NDArray[np.void]) -> NDArray[np.bool_]:
    """What follows a verb or a preposition only tells of what came before, and a long sentence may tell a story."""
    is_verb = np.array([term.pos in ("VERB", "AUX") for term in analysis.terms])[analysis.term]
    is_preposition = np.array([term.pos == "ADP" for term in analysis.terms])[analysis.term]
    verbs, leading_on = (np.concatenate([[0], np.cumsum(mask)]) for mask in (is_verb, is_verb | is_preposition))
    start, end = analysis.sentences.bounds[mentions["sentence"]], analysis.sentences.bounds[mentions["sentence"] + 1]
    is_plain = (verbs[end] == verbs[start]) | (end - start <= MOST_TOKENS)
    return np.asarray(is_plain & (leading_on[mentions["first"]] == leading_on[start]))
