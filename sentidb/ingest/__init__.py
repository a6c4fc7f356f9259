"""Batches: analyse, COPY, add to the counts, commit."""
