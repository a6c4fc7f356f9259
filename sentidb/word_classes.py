"""The word classes: Universal POS tags."""

# Those that can carry an opinion. SQL has them as `is_content_word`.
CONTENT_CLASSES = ("ADJ", "ADV", "NOUN", "VERB")
WORD_CLASSES = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X",
)  # fmt: skip
