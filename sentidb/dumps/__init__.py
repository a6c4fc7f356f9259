"""Files to `Review` records: formats, columns, ratings and dates.

`opening.open_dumps` is the way in. For files that hold no reviews, `unpacking.sources.find_sources`
yields the files in folders and archives, and `formats.tables.table_rows` the cells of each.
"""
