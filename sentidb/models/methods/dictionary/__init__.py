"""`dictionary`: the positive against the negative words of a base lexicon."""

from sentidb.models.declaration import Method, any_text

METHOD = Method("dictionary", ("binary",), ("tags",), {"base": any_text}, needs_labels=False)
