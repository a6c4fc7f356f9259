"""`ngram`: linear models on the grams that a text contains, and a small one that turns them into probabilities."""

from sentidb.models.declaration import Method

METHOD = Method("ngram", gives_probabilities=True)
