"""`opinions`: a text's praise against its criticism. It needs neither labels nor a download."""

from sentidb.models.declaration import Method

METHOD = Method("opinions", ("binary",), ("opinions",), needs_labels=False, needs_training=False)
