"""Files to `Review` records: formats, columns, ratings and dates.

`opening.open_dumps` is the way in. For files that hold no reviews, `formats.table_rows(path)` yields any
table's rows as lists of text cells, and `sources.find_sources` yields the files in folders and archives.
"""
