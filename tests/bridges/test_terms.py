"""The terms of entities, which are made in bulk and sought one by one."""

from hypothesis import given
from hypothesis import strategies as st

from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.corpus.bridges.rows import packed, unpacked
from anchortrans.index import build_index
from anchortrans.index.build import databases
from anchortrans.index.entities import postings as table
from anchortrans.index.entities import terms
from anchortrans.text import clean

TEXTS = st.lists(st.sampled_from(["a", "É", "東", " ", ", ", " (b)", "-", "ﬁ"]), min_size=1, max_size=6)
NAMES = st.tuples(
    st.sampled_from(["en", "de", "zh", "zh-Hant"]),
    st.sampled_from(["title", "label", "alias"]),
    TEXTS.map("".join).map(clean).filter(bool),
)
ENTITIES = st.tuples(st.lists(NAMES, min_size=1, max_size=3), st.sampled_from(["PER", "LOC", None]))


def one_by_one(names, type):
    for tag, kind, text in names:
        yield terms.term(terms.WHOLE, tag, text)
        shorter = terms.shortenings(text, type) if ", " in text or text.endswith(")") else []
        yield from (terms.term(terms.SHORTENED, tag, each) for each in shorter)
        words = terms.words_of([*shorter, text][0])
        if len(words) > 1 and kind != "alias" and (type == "PER" or tag != "de"):
            yield from (terms.term(terms.PERSON_WORD if type == "PER" else terms.OTHER_WORD, tag, w) for w in words)


@given(st.lists(ENTITIES, min_size=1, max_size=4))
def test_terms_in_bulk_are_those_that_are_sought(entities):
    found = terms.postings(*zip(*entities, strict=True), "zh-Hans", 7)
    expected = {(term, number) for number, entity in enumerate(entities, 7) for term in one_by_one(*entity)}
    assert list(zip(found["key"].tolist(), found["number"].tolist(), strict=True)) == sorted(expected)


@given(st.lists(NAMES, max_size=4))
def test_packed_names_come_back(names):
    assert unpacked(packed(names)) == names


def test_many_runs_and_partitions_keep_the_best_known_first(tmp_path, monkeypatch):
    monkeypatch.setattr(databases, "ENTITIES_IN_RUN", 3)
    monkeypatch.setattr(table, "_PARTITION_BYTES", 400)
    rows = [f"Mill ({fame})\tMølle {fame}\t{fame}\n" for fame in range(1, 21)]
    (path := tmp_path / "t.tsv").write_text("en\tno\tlanguages\n" + "".join(rows), encoding="utf-8")
    assert build_index([path], tmp_path / "index", "nb", workers=1).entities == 20
    [entities] = LocalBridges(tmp_path / "index").owners(["mill"], "en", "nb")
    assert [entity.fame for entity in entities] == list(range(20, 0, -1))
