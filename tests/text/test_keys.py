import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans.errors import InputError
from anchortrans.text import clean, fold, language, loose_key, name_key, strip_qualifier


@pytest.mark.parametrize(
    "forms",
    [
        ["玛丽·居里", "玛丽•居里", "玛丽・居里", "瑪麗‧居里", "玛丽居里"],
        ["São Paulo", "SÃO  PAULO", unicodedata.normalize("NFD", "São Paulo"), "São\u00a0Paulo\u200e"],
        ["パリ", "ﾊﾟﾘ"],
        ["İzmir", "izmir"],
        ["محمد", "مُحَمَّد", "\u200fمحـمد"],
        ["דוד", "דָּוִד"],
        ["Côte d'Ivoire", "Côte d’Ivoire"],
    ],
)
def test_writings_of_one_name_share_a_key(forms):
    assert len({name_key(form) for form in forms}) == 1


@pytest.mark.parametrize(("one", "other"), [("India", "Índia"), ("C", "C++"), ("ハリ", "パリ"), ("কাল", "কল")])
def test_different_names_keep_different_keys(one, other):
    assert name_key(one) != name_key(other)


def test_the_loose_key_drops_accents_but_not_vowel_signs():
    assert [loose_key(name) for name in ("Índia", "パリ", "ঢাকা", "서울")] == ["india", "パリ", "ঢাকা", "서울"]


@given(st.text())
def test_keys_ignore_the_unicode_form(text):
    assert name_key(unicodedata.normalize("NFD", text)) == name_key(text)


@given(st.text(st.characters()))
def test_clean_text_is_stable_and_safe_to_print(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned
    assert not {unicodedata.category(character) for character in cleaned} & {"Cc", "Cs", "Zl", "Zp"}


def test_fold_keeps_word_boundaries():
    assert fold("Jean-Luc  O'Neil, Jr.") == "jean luc oneil jr"


def test_only_a_trailing_qualifier_is_stripped():
    titles = ["Georgia (country)", "乔治亚（美国）", "(500) Days", "(What)"]
    assert list(map(strip_qualifier, titles)) == ["Georgia", "乔治亚", "(500) Days", "(What)"]


@pytest.mark.parametrize(
    ("written", "tag", "code", "conversion"),
    [
        ("zh_tw", "zh-TW", "zh", "s2tw"),
        ("ZH-hans", "zh-Hans", "zh", "t2s"),
        ("zh", "zh", "zh", None),
        ("KA", "ka", "ka", None),
        ("tl", "tl", "tl", None),
    ],
)
def test_language_tags(written, tag, code, conversion):
    found = language(written)
    assert (found.tag, found.code, found.conversion) == (tag, code, conversion)


@pytest.mark.parametrize("written", ["", "Portuguese", "xx", "pt/../x", "jp"])
def test_a_bad_tag_is_named(written):
    with pytest.raises(InputError, match="not a language tag"):
        language(written)
