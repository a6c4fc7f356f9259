"""A lexicon version as the text of a file that other programs load."""

import io
from collections import defaultdict
from statistics import fmean

from sentidb.errors import SentidbError
from sentidb.languages import capitalises_nouns
from sentidb.lexicons.formats import VADER_RANGE
from sentidb.rows import Row, Rows, to_json, write_csv
from sentidb.store.database import Connection

EXPORT_FORMATS = ("csv", "json", "vader", "sentiws")
_SENTIWS_TAGS = {"ADJ": "ADJX", "ADV": "ADV", "NOUN": "NN", "VERB": "VVINF"}
_VADER_RULE_WORDS = ("no", "but", "least", "this")

Forms = dict[tuple[str, str], list[str]]  # by lemma and word class

_FORMS = """
    select w.lemma, w.pos, t.form
    from sentidb_store.terms as t
    join sentidb_store.words as w using (word_id)
    join sentidb_store.version_words as n using (word_id)
    where n.version_id = %(version_id)s and w.language = %(language)s
    union
    select inflection_of, pos, lemma from sentidb_store.version_entries
    where version_id = %(version_id)s and language = %(language)s and inflection_of is not null
"""


def export_text(connection: Connection, version_id: int, entries: Rows, format: str) -> str:
    if format == "json":
        return to_json(entries).decode() + "\n"
    if format == "csv":
        text = io.StringIO()
        write_csv(entries.columns, entries, text)
        return text.getvalue()
    languages = sorted({entry["language"] for entry in entries})
    if len(languages) > 1:
        raise SentidbError(f"A {format} file holds one language. Choose {' or '.join(languages)} with --language.")
    # Their readers split at spaces, and look up words as they are written.
    single = [entry for entry in entries if " " not in entry["lemma"]]
    forms = _forms(connection, version_id, languages[0]) if languages else {}
    return _vader(single, forms) if format == "vader" else _sentiws(single, forms)


def sentiws_files(text: str) -> dict[str, str]:
    """A SentiWS export as the two files that its readers look for in a folder."""
    lines = text.splitlines(keepends=True)
    return {
        f"SentiWS_v2.0_{name}.txt": "".join(line for line in lines if ("\t-" in line[: line.rindex("\t")]) == minus)
        for name, minus in (("Positive", False), ("Negative", True))
    }


def _forms(connection: Connection, version_id: int, language: str) -> Forms:
    forms = defaultdict(set)
    for lemma, pos, form in connection.execute(_FORMS, {"version_id": version_id, "language": language}):
        if form.isalpha() and form.lower() != lemma:
            forms[lemma, pos].add(form.lower())
    return {word: sorted(its_forms) for word, its_forms in forms.items()}


def _vader(entries: list[Row], forms: Forms) -> str:
    """VADER knows no word classes. A person's value decides, or else each class counts by its frequency."""
    from vaderSentiment.vaderSentiment import BOOSTER_DICT, NEGATE

    # VADER applies its rules only to words that its lexicon lacks.
    ruled = {*NEGATE, *BOOSTER_DICT, *_VADER_RULE_WORDS}
    by_form = defaultdict(list)
    for entry in entries:
        for form in (entry["lemma"], *forms.get((entry["lemma"], entry["pos"]), ())):
            if form not in ruled and "n't" not in form:
                by_form[form].append(entry)
    lines = []
    for form, group in sorted(by_form.items()):
        group = [entry for entry in group if entry["origin"] == "override"] or group
        mean = fmean([entry["polarity"] for entry in group], [entry["df"] or 1 for entry in group])
        if valence := round(mean * VADER_RANGE, 4):
            lines.append(f"{form}\t{valence}\t0.0\t[]")
    return "\n".join(lines)  # NLTK's reader takes a last line end for an empty entry


def _sentiws(entries: list[Row], forms: Forms) -> str:
    lines = []
    for entry in entries:
        lemma, pos = entry["lemma"], entry["pos"]
        if pos in _SENTIWS_TAGS and "|" not in lemma and round(entry["polarity"], 4):
            spell = str.capitalize if pos == "NOUN" and capitalises_nouns(entry["language"]) else str
            inflections = ",".join(map(spell, forms.get((lemma, pos), ())))
            lines.append(f"{spell(lemma)}|{_SENTIWS_TAGS[pos]}\t{entry['polarity']:.4f}\t{inflections}\n")
    return "".join(lines)
