"""Kernels run as plain Python for a few names, and compiled for many."""

import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans.names.counts import ANYTHING, NOTHING, counts_of, extended, pair_count

ANSWERS = """
from anchortrans.names import NameModel
model = NameModel.shipped("bn")
spellings = model.from_english.translate("Ludmila Zandor", top=5)
print(spellings, model.from_english.association("Ludmila Zandor", [text for text, _ in spellings]))
print(model.to_english.translate("জন স্মিথ", top=1), model.to_english.score("জন স্মিথ", ["John Smith", "Johnsmith"]))
import sys; print("numba" in sys.modules)
"""
COMPILE = "from anchortrans.names.kernels import expect_many_names; expect_many_names()\n"
SMALL_KERNEL = """
import logging; logging.basicConfig(level="INFO", format="%(message)s")
from anchortrans.names.parts.vocabulary import LetterModel
print(LetterModel.of(["ab"], 2, 10).log_probabilities(["ab"])[0] < 0)
"""


def run(script, **variables):
    command, environment = [sys.executable, "-X", "utf8", "-c", script], {**os.environ, **variables}
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True)


@pytest.mark.slow
def test_a_few_names_need_no_numba_and_get_the_same_bits():
    (*plain, plain_loaded), (*compiled, loaded) = (run(start + ANSWERS).stdout.splitlines() for start in ("", COMPILE))
    assert plain == compiled
    assert (plain_loaded, loaded) == ("False", "True")


@pytest.mark.slow
def test_work_that_is_worth_loading_kept_code_is_not_yet_worth_compiling(tmp_path):
    start = "from anchortrans.names.kernels import expect_some_names; expect_some_names()\n"
    done = run(start + SMALL_KERNEL, NUMBA_CACHE_DIR=str(tmp_path))
    assert (done.stdout, done.stderr, list(tmp_path.rglob("*.nbi"))) == ("True\n", "", [])


@pytest.mark.slow
def test_only_the_run_that_compiles_says_so(tmp_path):
    first, second = (run(COMPILE + SMALL_KERNEL, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first.stderr.startswith("Compiling the name model")
    assert (second.stdout, second.stderr) == ("True\n", "")


@pytest.mark.slow
def test_kernels_run_where_no_cache_can_be_written():
    # With only this locator and no folder named for it, numba has nowhere to write.
    done = run(COMPILE + SMALL_KERNEL, NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator", NUMBA_CACHE_DIR="")
    assert done.stdout == "True\n"


def hashed(text):
    value = NOTHING
    for letter in text:
        value = extended(value, ord(letter))
    return value


words = st.text("abя語😀", max_size=30)


@pytest.mark.slow
@given(st.dictionaries(st.tuples(words, words), st.integers(1, 9), max_size=40))
def test_a_table_filled_at_once_is_read_letter_by_letter(pairs):
    counts = counts_of([left for left, _ in pairs], [right for _, right in pairs], [*pairs.values()])
    for (left, right), count in pairs.items():
        assert pair_count(counts, hashed(left), hashed(right)) == count
        assert pair_count(counts, hashed(left), ANYTHING) == sum(n for pair, n in pairs.items() if pair[0] == left)
    assert pair_count(counts, hashed("c"), hashed("a")) == 0
