"""The index's files: planning, writing and reading them."""
