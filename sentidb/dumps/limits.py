"""How much sentidb reads. docs/formats.md states each of these."""

REVIEW_CHARACTERS = 1_000_000
ROW_CHARACTERS = 16_000_000  # a line, a quoted row, a block or one JSON value
NESTING = 100
SHEET_CELLS = 30_000_000  # a sheet is held in memory whole
SHEET_BYTES = 3 * 2**30
ARCHIVE_NESTING = 4
ARCHIVE_MEMBERS = 200_000
# Reviews compress about fourfold. Below this size, no ratio is suspect.
UNPACKED_BYTES = 256 * 2**20
UNPACKED_RATIO = 200
SET_ASIDE_CHARACTERS = 100_000
