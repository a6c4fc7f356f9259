"""Files to `Review` records: formats, columns, ratings and dates."""
