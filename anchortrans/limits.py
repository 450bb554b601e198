"""The limits on size, nesting, time and rate. `docs/limits.md` explains each."""

# Names and results
MAX_NAME_CHARS = 200
MAX_HINT_CHARS = 200
MAX_ANCHOR_CHARS = 200
MAX_CANDIDATES = 20
MAX_ANCHORS_PER_PAGE = 50
SEARCH_PAGES = 10

# Users' tables
MAX_LINE_CHARS = 1_000_000
MAX_LINES_ABOVE_HEADER = 50
MAX_LINES_IN_CELL = 100
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
