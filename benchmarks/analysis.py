"""How right the lemmas and the adjective-noun pairs are, beside spaCy's full pipeline.

The rules were written with the even lines of each treebank file in view, so the odd ones are reported.
"""

import gzip
import json
from collections import Counter, defaultdict
from functools import cache
from itertools import chain
from statistics import fmean

from benchmarks.harness import Figure
from sentidb.languages import LANGUAGES, model_path
from sentidb.languages.dictionary import word_forms
from sentidb.text.analyser import analyser
from sentidb.text.analysis import Passage

PEER = "spaCy with its parser"
TARGETS = {"en": (0.86, 0.975), "de": (0.86, 0.95)}
_TOKENS = "from tokens where corpus = %s and pos in ('NOUN', 'VERB', 'ADJ')"
_COMMONEST = f"select lemma {_TOKENS} group by lemma order by count(*) desc, lemma limit %s"
_FORMS = f"select form, lemma {_TOKENS} group by form, lemma having count(*) >= 3"


def run(bench):
    for code, (pair_target, lemma_target) in TARGETS.items():
        rows = treebank(bench.data, code)[1::2]
        texts, name = [row["text"] for row in rows], LANGUAGES[code].name
        ours, theirs = list(by_sentidb(code, texts)), list(by_spacy(code, texts))
        f1, peer = pair_f1(rows, ours), pair_f1(rows, theirs)
        yield Figure(f"{name} pairs, F1", f"{f1:.3f}", f"{PEER}: {peer:.3f}", "", f"{pair_target}", f1 >= pair_target)
        share, peer = right_lemmas(rows, ours), right_lemmas(rows, theirs)
        met = share >= lemma_target
        yield Figure(f"{name} lemmas", f"{share:.1%}", f"{PEER}: {peer:.1%}", "", f"{lemma_target:.1%}", met)
        if particles := LANGUAGES[code].verb_particles:
            yield Figure(
                "The same, if a verb may be joined to its particle", f"{right_lemmas(rows, ours, particles):.1%}"
            )
    words, forms = agreeing_forms(bench, "de-restaurant")
    ours = f"{forms:.1%} of forms; all forms of {words:.1%} of words"
    yield Figure("Forms of 300 common German words that find their word", ours, "", "", "97%", forms >= 0.97)


def agreeing_forms(bench, corpus, count=300):
    """Of the commonest nouns, verbs and adjectives: the shares of words and of forms that find what the lemma finds.

    A word's forms are those that Simplemma's dictionary or the analyser gives it, and that occur three times or more.
    """
    commonest = [row["lemma"] for row in bench.warehouse.sql(_COMMONEST, [bench.corpus(corpus), count])]
    forms = defaultdict(set)
    for row in bench.warehouse.sql(_FORMS, [corpus]):
        listed = word_forms("de").lemma(row["form"]).lower()
        lacks_particle = listed and row["lemma"].endswith(listed)
        for lemma in [listed] if lacks_particle else [listed, row["lemma"]]:
            forms[lemma].add(row["form"].lower())

    @cache
    def found(word):
        """The word of `word`, `trend` and SQL, and how many sentences `search` finds."""
        (row,) = bench.warehouse.sql("select find_lemma(%s, %s, language => 'de') as lemma", [corpus, word])
        return row["lemma"], bench.warehouse.search(corpus, f'"{word}"', language="de")["sentences"]

    agreeing = [[found(form) == found(lemma) for form in forms[lemma]] for lemma in commonest]
    return fmean(map(all, agreeing)), fmean(chain.from_iterable(agreeing))


def treebank(data, code):
    with gzip.open(data / "treebanks" / f"{code}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def by_sentidb(code, texts):
    """For each text its forms with their lemmas, and its pairs of forms."""
    for text in texts:
        analysis = analyser(code).analyse([Passage(text)])
        terms = [analysis.terms[number] for number in analysis.term]
        nouns = zip(terms, analysis.noun, strict=True)
        pairs = [(term.form.lower(), terms[noun].form.lower()) for term, noun in nouns if noun >= 0]
        yield [(term.form.lower(), term.lemma) for term in terms], pairs


def by_spacy(code, texts):
    import spacy

    for doc in spacy.load(model_path(code)).pipe(texts):
        adjectives = [token for token in doc if token.pos_ == "ADJ" or token.tag_ == "ADJD"]
        pairs = [(token.lower_, noun.lower_) for token in adjectives if (noun := _parsed_noun(token)) is not None]
        yield [(token.lower_, token.lemma_.lower()) for token in doc], pairs


def _parsed_noun(token):
    while token.dep_ in ("conj", "cj", "cd"):
        token = token.head
    nouns = [token.head] if token.dep_ in ("amod", "nk") else []
    if token.dep_ in ("acomp", "pd"):
        nouns = [child for child in token.head.children if child.dep_ in ("nsubj", "sb")]
    return next((noun for noun in nouns if noun.pos_ == "NOUN"), None)


def pair_f1(rows, results):
    right = found = wanted = 0
    for row, (_, pairs) in zip(rows, results, strict=True):
        gold = Counter(map(tuple, row["pairs"]))
        right += (gold & Counter(pairs)).total()
        found, wanted = found + len(pairs), wanted + gold.total()
    return 2 * right / (found + wanted)


def right_lemmas(rows, results, particles=()):
    """Of the labelled words that are tokens here too.

    The treebank does not join a verb to its particle, so that counts as wrong unless the particle is one of these.
    """
    right = total = 0
    for row, (lemmas, _) in zip(rows, results, strict=True):
        forms = {form for form, _ in lemmas}
        gold = Counter((form, lemma) for form, lemma in row["lemmas"] if form in forms)
        apart = forms.intersection(particles)
        unjoined = [
            (form, lemma.removeprefix(each)) for form, lemma in lemmas for each in apart if lemma.startswith(each)
        ]
        right, total = right + (gold & Counter(lemmas + unjoined)).total(), total + gold.total()
    return right / total
