"""`encoder`: `ngram`, and a pretrained model for the texts that leave it in doubt. Without labels, that model alone."""

from sentidb.models.declaration import Method, any_text

METHOD = Method(
    "encoder",
    reads=("texts",),
    options={"encoder": any_text},
    needs_labels=False,
    needs_training=False,
    gives_probabilities=True,
)
