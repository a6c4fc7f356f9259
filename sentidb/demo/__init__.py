"""A small sample to try sentidb on. Its reviews and hotels are model-written, so it says nothing of accuracy."""

from pathlib import Path

CORPUS = "demo"
REVIEWS = Path(__file__).with_name("model-written-reviews.csv")
