"""Taking reviews out, and keeping erased ones out."""
