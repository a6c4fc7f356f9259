"""The opinions of newly given texts, as users get them."""

from collections.abc import Sequence

from sentidb.languages import LANGUAGES
from sentidb.models.inputs.given import Text
from sentidb.opinions.finding import find_opinions
from sentidb.rows import Row
from sentidb.text.analyser import analyser


def add_opinions(texts: Sequence[Text]) -> None:
    """Each row gets `opinions`, by its own words alone, with the place of each one's clause."""
    for text in texts:
        text.row["opinions"] = []
    for language in LANGUAGES:
        spans = [(text.row, span) for text in texts if text.row["language"] == language for span in text.spans]
        if not spans:
            continue
        analysis = analyser(language).analyse([span.passage for _, span in spans])
        found = find_opinions(language, analysis)
        for number in found.polarity.nonzero()[0].tolist():
            row, (passage, offset, field) = spans[analysis.sentences.passage[found.sentence[number]]]
            start, end = analysis.start[found.clause_first[number]], analysis.end[found.clause_last[number]]
            opinion: Row = {"aspect": None, "target": None}
            if found.aspect[number] >= 0:
                first, last = found.target_first[number], found.target_last[number]
                sentence = analysis.sentences.bounds.searchsorted(first, side="right") - 1
                written = spans[analysis.sentences.passage[sentence]][1].passage.text
                opinion["aspect"] = found.aspects[found.aspect[number]]
                opinion["target"] = written[analysis.start[first] : analysis.end[last]]
            row["opinions"].append(
                opinion
                | {
                    "expression": found.expressions[found.expression[number]],
                    "polarity": round(float(found.polarity[number]), 2),
                    "text": passage.text[start:end],
                    "field": field,
                    "start": offset + int(start),
                    "end": offset + int(end),
                }
            )
