import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from anchortrans.index import tables
from anchortrans.index.folding import loose_words, roman_words, searchable, without_spaces
from anchortrans.index.grams import spelling_grams
from anchortrans.text import clean, loose_key
from anchortrans.text.sounds import romanise

LINE = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\n"), max_size=5)
ROWS = st.lists(st.tuples(st.integers(0, 2**64 - 1), LINE, st.lists(st.integers(0, 9), max_size=3)), max_size=12)
NAMES = st.lists(st.text("aZ9 -'’.&çÉßİıﬁ·・倫敦伦ガカｶﾞーЙё한국ঢাকা़्َאָ\u200d\u0301😀", max_size=12).map(clean), max_size=5)


@given(rows=ROWS, partitions=st.integers(1, 5))
def test_partitions_written_apart_join_to_the_same_table(tmp_path_factory, rows, partitions):
    folder, rows = tmp_path_factory.mktemp("tables"), sorted(rows)
    lists = tables.Lists(
        np.array([len(row[2]) for row in rows], int), np.array([n for row in rows for n in row[2]], int)
    )
    keys = np.array([row[0] for row in rows], np.uint64)
    tables.write(folder / "whole", {"key": keys, "text": tables.strings(row[1] for row in rows), "lists": lists})
    whole = tables.Table(folder / "whole")
    for number in range(partitions):
        tables.write(folder / str(number), whole.partition(number, partitions))
    tables.concatenate([folder / str(number) for number in range(partitions)], folder / "joined")

    assert (folder / "joined").read_bytes() == (folder / "whole").read_bytes()
    assert whole.texts("text", np.arange(len(rows))) == [row[1] for row in rows]
    assert whole.find(keys).tolist() == [keys.tolist().index(key) for key in keys.tolist()]


@given(NAMES)
def test_keys_made_in_bulk_are_the_usual_keys(names):
    assert without_spaces(loose_words(names)) == [loose_key(name) for name in names]


def test_romanising_in_bulk():
    names = ["лондон", "ঢাকা", "ロンドン", "", "서울 특별시"]
    assert roman_words(names) == [romanise(name) for name in names]


def test_search_words():
    assert searchable("在São Paulo的歐巴馬's\n#Straße").split() == [*"在", "sao", "paulo", *"的欧巴马", "s", "strasse"]


@given(NAMES)
def test_a_names_grams_do_not_depend_on_its_neighbours(names):
    together = spelling_grams(names).tolist()
    apart = [gram + number for number, name in enumerate(names) for gram in spelling_grams([name]).tolist()]
    assert sorted(together) == sorted(apart)
