"""Simplemma's list of a language's word forms, each with one lemma. Letter case counts."""

from functools import cache
from pathlib import Path

from sentidb.compiled import compiled

# pyproject.toml holds Simplemma to this version, since its lists decide lemmas.
_VERSION = "2.0"


class WordForms:
    """Read from a trie on disk, which takes no time to open and which workers share."""

    def __init__(self, code: str) -> None:
        import marisa_trie

        def write(path: Path) -> None:
            from simplemma.strategies.dictionaries import DefaultDictionaryFactory

            try:
                forms = dict(DefaultDictionaryFactory().get_dictionary(code).items())
            except ValueError:  # it does not have this language
                forms = {}
            # Some forms of words in lower case are listed only as they start a sentence.
            forms = {form.lower(): lemma for form, lemma in forms.items() if lemma.islower()} | forms
            entries = ((form, lemma.encode()) for form, lemma in forms.items())
            marisa_trie.BytesTrie(entries, num_tries=1).save(str(path))

        self._trie = marisa_trie.BytesTrie()
        self._trie.mmap(str(compiled(f"forms-{code}-{_VERSION}.marisa", write)))

    def __contains__(self, form: str) -> bool:
        return form in self._trie

    def lemma(self, form: str) -> str:
        """Empty for an unknown form."""
        found = self._trie.get(form)
        return found[0].decode() if found else ""

    def has_in_any_case(self, form: str) -> bool:
        return form.lower() in self._trie or form.capitalize() in self._trie


@cache
def word_forms(code: str) -> WordForms:
    return WordForms(code)
