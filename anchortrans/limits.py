"""The limits on size, nesting, time and rate. `docs/limits.md` explains each."""

# Names and results
MAX_NAME_CHARS = 200
MAX_NAME_WORDS = 24  # of a name that is spotted in a text, with its punctuation
MAX_HINT_CHARS = 200
MAX_CONTEXT_CHARS = 2_000  # of a sentence; the rest is not read
BRIDGE_BATCH = 50  # names in one question to the bridges, which is what MediaWiki takes
LIVE_BATCH = 500  # names that are begun together on a live source, so that its questions are full
MAX_COMPANIONS = 12
MAX_ANCHOR_CHARS = 200
MAX_CANDIDATES = 20
MOST_CONFIDENCE = 0.999
MAX_ANCHORS_PER_PAGE = 50
SEARCH_PAGES = 10

# Users' tables
MAX_LINE_CHARS = 1_000_000
MAX_LINES_ABOVE_HEADER = 50
MAX_LINES_IN_CELL = 100
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_SHEET_AREA = 5_000_000  # rows times columns, of a sheet that is nearly empty
MAX_EMPTY_LINES = 1_100_000  # of a file that has little else; Excel may save a million
MAX_LIST_CHARS = 500_000_000
MAX_LIST_ROWS = 1_000_000
MAX_RESULT_BYTES = 10_000_000  # one line of a results file
MAX_REVIEW_REQUEST_BYTES = 16_384

# Documents
MAX_DOCUMENT_BYTES = 200_000_000  # unpacked

# One request to `serve`
MAX_SERVED_BYTES = 1_000_000
MAX_SERVED_CHARS = 50_000  # of a text
MAX_SERVED_NAMES = 200
MAX_SERVED_PAIRS = 200  # of languages, in the life of a server

# Live services
PAID_CALLS = 500
MAX_CONCURRENCY = 64
MAX_REPLY_BYTES = 32 * 2**20
REPLY_SECONDS = 60.0
REQUEST_ATTEMPTS = 4
MAX_RETRY_WAIT_SECONDS = 120.0
MAX_FAILURES_IN_A_ROW = 10
MAX_WEB_PAGE_BYTES = 4 * 2**20
WEB_PAGE_SECONDS = 15.0
MAX_WEB_PAGE_REDIRECTS = 5
MAX_CRAWL_DELAY_SECONDS = 30
CACHE_BYTES = 2**30
CACHE_DAYS = 30
MAX_CHECKSUMS_BYTES = 4 * 2**20  # of a list of dumps; the rest is not read

# Title lists and language links
MAX_TITLES = 25_000_000
MAX_TITLE_MATCHES = 1000
MAX_CACHED_TITLE_LISTS = 8
MAX_SQL_LINE_BYTES = 64_000_000

# Corpora
MAX_RECORD_BYTES = 32_000_000  # unpacked
MAX_HTML_TAGS = 1_000_000
MAX_HTML_DEPTH = 5_000
MAX_HTML_ATTRIBUTES = 1_000  # of one tag
MAX_WIKITEXT_CHARS = 4_000_000
MAX_TEMPLATE_DEPTH = 100
MAX_URL_CHARS = 2_000
MAX_BRACKETS_PER_PAGE = 20_000  # searched for glosses
MAX_UNPACK_RATIO = 200  # unpacked bytes to stored ones, beyond the allowance
UNPACK_ALLOWANCE_BYTES = 300_000_000
MAX_ZSTD_WINDOW_BYTES = 2**29
MAX_LISTED_PATHS = 1_000_000
MAX_UNREADABLE_ROWS = 100_000  # of one table
MAX_STRIPES = 4
DOWNLOAD_SILENCE_SECONDS = 60

# Mining
MAX_MINED_LEADS = 200  # texts of one name
MAX_MINED_WORDS = 300_000  # whose letter case is counted

# Name models
MAX_NAME_MODEL_BYTES = 1 << 30  # unpacked
MAX_SPELLINGS = 1000

# The local index
MAX_ENTITIES = 30  # for one name
MAX_NAMESAKES = 40
MAX_ALIGNED_TITLES = 72  # that one word is learned from
MAX_REDIRECTS_KEPT = 200  # as names of one entity
MAX_SEGMENTS = 200  # read for one name
MAX_SEGMENT_CHARS = 5_000
MAX_REDIRECT_STEPS = 20
MAX_SPELLINGS_PER_GRAM = 10_000
MAX_PROBLEMS_LISTED = 3  # for each part of a file; the rest are counted
MAX_SEARCHED_CHARS = 2_000_000  # of one page
MAX_QUOTE_CHARS = 400
MAX_ANCHORS_IN_ALL_LANGUAGES = 400  # of one page
MAX_GLOSSES = 100
MAX_GLOSS_PAIRS = 200_000
MAX_WORKERS = 1024

# New objects between two garbage collections, in our own processes. Links and anchors are many, and have no cycles.
# A short command ends before the first.
GC_THRESHOLD = 400_000
LOOKUP_GC_THRESHOLD = 10_000  # a lookup leaves cycles, which are quicker to free while the processor's cache holds them
