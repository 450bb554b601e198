"""The values that every step shares."""

import pytest

from anchortrans.errors import InputError
from anchortrans.records import parse_type


@pytest.mark.parametrize(
    ("written", "meant"), [(" Person ", "PER"), ("org.", "ORG"), ("ＬＯＣ", "LOC"), ("\xa0", None), (None, None)]
)
def test_a_type_is_read_as_people_write_it(written, meant):
    assert parse_type(written) == meant


def test_an_unknown_type_is_named():
    with pytest.raises(InputError, match="'film'"):
        parse_type("film")
