"""Fitting the light recogniser's spelling models, on the train buckets of the titles and on some running text."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
import regex
import zstandard
from scipy.sparse import csr_matrix
from sklearn.linear_model import SGDClassifier

from anchortrans.documents.recognition import spelling
from anchortrans.documents.recognition.words import lexicon
from anchortrans.text import fold, strip_qualifier
from anchortrans.text.tokens import jieba_tokenizer
from anchortrans.training.recogniser.labels import Document
from anchortrans.training.reference import Reference, read_rows

CASED = ("en", "pt", "ru", "fr", "es", "de", "it", "nl", "sv", "tr")
TITLES_A_TYPE = {"en": 40_000, "pt": 15_000, "ru": 15_000, "zh": 15_000}
OTHER_TITLES_A_TYPE = 4_000
WORD = regex.compile(r"\p{L}{2,}")
HAN = regex.compile(r"\p{Han}{2,}")
OUTPUT = Path(spelling.__file__).parent / "data/spelling.npz"

Counts = dict[tuple[str, str, bool], float]  # by language, word and whether it stood in a name


def count_title(counts: Counts, title: str, kind: str, code: str) -> None:
    words = WORD.findall(title)
    for word in words:
        if word.islower():
            counts[code, word, False] += 1
        elif kind in ("PER", "LOC") or (kind == "ORG" and len(words) == 1):
            counts[code, word.lower(), True] += 1
    if not kind and len(words) > 1 and words[1].islower() and words[0].istitle() and code != "en":
        counts[code, words[0].lower(), False] += 0.3  # capitalised only as the first word, more often than not
    if not kind and lexicon(code).capital_nouns:
        for word in WORD.findall(title.partition("(")[2]) or (words if len(words) == 1 else []):
            counts[code, word.lower(), False] += 1


def count_text(counts: Counts, text: str, code: str) -> None:
    for word in WORD.findall(text):
        if word.islower():
            counts[code, word, False] += 1


def count_chinese(counts: Counts) -> None:
    """Common words, and pairs of them, which is what a stretch of text that is no name looks like."""
    rows = [line.decode().split() for line in jieba_tokenizer().get_dict_file()]
    common = [(word, int(count)) for word, count, tag in rows if tag[:2] not in ("nr", "ns", "nt", "nz")]
    words, weights = [word for word, _ in common], [count for _, count in common]
    for word, count in common:
        if count > 10 and len(word) > 1:
            counts["zh", word, False] += count / 20
    chance = random.Random(0)
    names = [word for code, word, is_name in counts if code == "zh" and is_name]
    drawn = iter(chance.choices(words, weights, k=200_000))
    for _ in range(40_000):
        name = chance.choice(names)
        for text in (next(drawn) + next(drawn), chance.choice([name + next(drawn), next(drawn) + name])):
            counts["zh", text, False] += 1


def portuguese_text(data: Path) -> str:
    with (data / "corpora/ptwiki-1.warc.zst").open("rb") as file:
        html = zstandard.ZstdDecompressor(max_window_size=2**28).stream_reader(file).read(12_000_000)
    return str(regex.sub(r"<[^>]*>", " ", html.decode(errors="ignore")))


def matrix(rows: Iterable[list[int]], buckets: int) -> csr_matrix:
    arrays = [np.array(row, dtype=np.int32) for row in rows]
    starts = np.cumsum([0, *map(len, arrays)], dtype=np.int32)
    return csr_matrix((np.ones(starts[-1], dtype=np.float32), np.concatenate(arrays), starts), (len(arrays), buckets))


def packed(weights: np.ndarray) -> np.ndarray:
    """Bytes, in steps of two and without the smallest, which halves the file."""
    return np.asarray(np.clip(2 * np.round(weights * spelling.SCALE / 2) * (abs(weights) > 0.06), -126, 126), np.int8)


def classifier(alpha: float, examples: int) -> SGDClassifier:
    """The weights are the mean over the later passes. Those of the last step swing with the order of the examples."""
    return SGDClassifier(
        "log_loss", alpha=alpha, fit_intercept=False, max_iter=12, tol=None, random_state=0, average=6 * examples
    )


def write_models(reference: Reference, documents: Iterable[Document]) -> None:
    rows = [row for row in read_rows(reference.tables(train_only=True)[0]) if ":" not in strip_qualifier(row["en"])]
    counts: Counts = defaultdict(float)
    titles: dict[tuple[str, str], list[tuple[str, ...]]] = defaultdict(list)
    for row in rows:
        for code in (code for code in CASED if row[code]):
            count_title(counts, row[code], row["type"], code)
            bare = strip_qualifier(row[code])
            bare = " ".join(reversed(bare.split(", "))) if row["type"] == "PER" else bare.partition(",")[0]
            titles[code, row["type"] or "OTHER"].append(tuple(bare.lower().split()))
        if row["zh"] and (parts := HAN.findall(fold(strip_qualifier(row["zh"])))):
            titles["zh", row["type"] or "OTHER"].append(tuple(parts))
            for part in parts if row["type"] in ("PER", "LOC") else ():
                counts["zh", part, True] += 1
    for document in documents:
        count_text(counts, " ".join(sorted(set(document.sentences) - set(document.labelled))), "en")
    count_text(counts, portuguese_text(reference.data), "pt")
    count_chinese(counts)
    models = {"words": fit_words(counts), "types": fit_types(titles), "characters": fit_characters(rows)}
    np.savez_compressed(OUTPUT, allow_pickle=False, format=spelling.FORMAT, **models)


def fit_characters(rows: Iterable[dict[str, str]]) -> np.ndarray:
    """Foreign names are those of people that have a dot, and those of places less the word for their kind."""
    foreign: Counter[str] = Counter()
    for row in rows:
        parts = HAN.findall(fold(strip_qualifier(row["zh"]))) if row["type"] in ("PER", "LOC") else []
        if row["type"] == "PER" and len(parts) > 1:
            foreign.update("".join(parts))
        elif row["type"] == "LOC" and len(parts) == 1 and len(parts[0]) > 3 and " " not in row["en"]:
            foreign.update(parts[0][:-1])
    common: Counter[str] = Counter()
    for word, count, tag in (line.decode().split() for line in jieba_tokenizer().get_dict_file()):
        if tag[:2] not in ("nr", "ns", "nt", "nz"):
            common.update(dict.fromkeys(word, int(count)))
    shares = [np.array([each[chr(code)] for code in spelling.HAN]) / each.total() + 1e-5 for each in (foreign, common)]
    return packed(np.log(shares[0] / shares[1]) / 2)


def fit_words(counts: Counts) -> np.ndarray:
    chance = random.Random(0)
    kept = [key for key, count in counts.items() if key[0] in TITLES_A_TYPE or count > 1 or chance.random() < 0.3]
    weights = np.array([min(math.log2(1 + counts[key]), 8) for key in kept])
    totals: Counter[tuple[str, bool]] = Counter()
    for (code, _, is_name), weight in zip(kept, weights, strict=True):
        totals[code, is_name] += weight
    weights *= [math.sqrt(totals[code, not is_name] / totals[code, is_name]) for code, _, is_name in kept]
    features = matrix((spelling.word_features(word, code) for code, word, _ in kept), spelling.WORD_BUCKETS)
    return packed(classifier(3e-6, len(kept)).fit(features, [key[2] for key in kept], sample_weight=weights).coef_[0])


def fit_types(titles: dict[tuple[str, str], list[tuple[str, ...]]]) -> np.ndarray:
    chance, examples = random.Random(0), []
    for (code, kind), names in titles.items():
        chance.shuffle(names)
        for words in islice(filter(None, names), TITLES_A_TYPE.get(code, OTHER_TITLES_A_TYPE)):
            examples.append((words, spelling.TYPES.index(kind)))
            if kind == "PER" and len(words) > 1 and chance.random() < 0.4:
                examples.append((words[-1:], 0))  # text calls people by their surnames
    features = matrix((spelling.type_features(words) for words, _ in examples), spelling.TYPE_BUCKETS)
    return packed(classifier(4e-6, len(examples)).fit(features, [kind for _, kind in examples]).coef_.T)
