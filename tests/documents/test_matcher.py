"""Finding a glossary's names in a line."""

from hypothesis import given
from hypothesis import strategies as st

from anchortrans.documents.checking.matcher import Matcher, key_of

LINES = st.text(st.sampled_from("a 'É") | st.characters(min_codepoint=32, max_codepoint=0x24F), max_size=12)


@given(st.lists(LINES, min_size=1, max_size=3))
def test_a_word_of_another_script_changes_nothing_before_it(pieces):
    matcher, line = Matcher(filter(None, map(key_of, pieces))), " ".join(pieces)
    assert list(matcher.find(line)) == list(matcher.find(f"{line} 東"))


def test_an_accented_letter_is_part_of_its_word():
    assert list(Matcher(["Zo", "Zoë"]).find("Zoë×Zoëy")) == [(0, 3, "Zoë")]
