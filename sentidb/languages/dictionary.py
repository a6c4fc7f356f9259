"""Simplemma's list of a language's word forms, each with one lemma. Letter case counts."""

import mmap
from array import array
from functools import cache
from pathlib import Path

from sentidb.compiled import compiled

# pyproject.toml holds Simplemma to this version, since its lists decide lemmas.
_VERSION = "2.0"
# Stands in the trie before a lemma that is not listed as a form.
_ONLY_LEMMA = "\t"


class WordForms:
    """Read from files that take no time to open and that workers share: a trie, and each entry's lemma in it."""

    def __init__(self, code: str) -> None:
        import marisa_trie

        listed = cache(_listed)

        def write_trie(path: Path) -> None:
            forms = listed(code)
            lemmas = (_ONLY_LEMMA + lemma for lemma in forms.values() if lemma not in forms)
            marisa_trie.Trie([_ONLY_LEMMA, *forms, *lemmas], num_tries=1).save(str(path))

        def write_lemmas(path: Path) -> None:
            lemmas = array("i", bytes(4 * len(trie)))
            for form, lemma in listed(code).items():
                lemmas[trie[form]] = trie[lemma if lemma in trie else _ONLY_LEMMA + lemma]
            path.write_bytes(lemmas)

        self._trie = trie = marisa_trie.Trie()
        trie.mmap(str(compiled(f"forms-{code}-{_VERSION}.trie", write_trie)))
        with compiled(f"forms-{code}-{_VERSION}.lemmas", write_lemmas).open("rb") as file:
            self._lemmas = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("i")

    def __contains__(self, form: str) -> bool:
        return form in self._trie

    def lemma(self, form: str) -> str:
        """Empty for an unknown form."""
        number = self._trie.get(form)
        if number is None:
            return ""
        lemma = self._lemmas[number]
        return form if lemma == number else self._trie.restore_key(lemma).removeprefix(_ONLY_LEMMA)

    def has_in_any_case(self, form: str) -> bool:
        return form.lower() in self._trie or form.capitalize() in self._trie


def _listed(code: str) -> dict[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        forms = dict(DefaultDictionaryFactory().get_dictionary(code).items())
    except ValueError:  # it does not have this language
        return {}
    # Some forms of words in lower case are listed only as they start a sentence.
    return {form.lower(): lemma for form, lemma in forms.items() if lemma.islower()} | forms


@cache
def word_forms(code: str) -> WordForms:
    return WordForms(code)
