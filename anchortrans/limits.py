"""The limits on size, nesting, time and rate. `docs/limits.md` explains each."""

# Names and results
MAX_NAME_CHARS = 200
MAX_HINT_CHARS = 200
MAX_ANCHOR_CHARS = 200
MAX_CANDIDATES = 20
MAX_ANCHORS_PER_PAGE = 50
SEARCH_PAGES = 10
