"""What it adds that a sentence has a label of its own, as those in a column of likes or dislikes have."""

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.opinions.said import OPINION, Said
from sentidb.languages.language import Language
from sentidb.text.analysis import Analysis

POLARITY = 0.5


def add_labels(said: Said, language: Language, analysis: Analysis, signs: NDArray[np.int8]) -> None:
    """`signs` has each sentence's own label, or 0. It decides candidates, and makes an opinion of a bare "Location"."""
    opinions = said.opinions
    undecided = opinions["polarity"] == 0
    opinions["polarity"][undecided] = POLARITY * signs[opinions["sentence"][undecided]]

    mentions = said.mentions[signs[said.mentions["sentence"]] != 0]
    names_something = [said.names[aspect] not in language.empty_nouns for aspect in mentions["aspect"].tolist()]
    mentions = mentions[np.array(names_something, dtype=np.bool_)]
    mentions = mentions[~np.isin(mentions["sentence"], opinions["sentence"])]
    # A list names only things that are meant. With a verb, the later nouns mostly tell of the first.
    bounds = analysis.sentences.bounds
    is_verb = np.array([term.pos in ("VERB", "AUX") for term in analysis.terms])[analysis.term]
    has_verb = np.logical_or.reduceat(is_verb, bounds[:-1])
    mentions = mentions[~has_verb[mentions["sentence"]] | (np.diff(mentions["sentence"], prepend=-1) != 0)]

    sentence = mentions["sentence"]
    bare = np.zeros(len(mentions), dtype=OPINION)
    bare["sentence"], bare["aspect"], bare["polarity"] = sentence, mentions["aspect"], POLARITY * signs[sentence]
    bare["expression"] = np.where(signs[sentence] > 0, said.number("liked"), said.number("disliked"))
    bare["word"] = bare["expression_first"] = bare["expression_last"] = -1
    bare["target_first"] = mentions["first"]
    bare["noun"] = bare["target_last"] = mentions["last"]
    bare["clause_first"], bare["clause_last"] = bounds[sentence], bounds[sentence + 1] - 1
    said.add(bare)
