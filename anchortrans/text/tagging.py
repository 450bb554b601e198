"""Which words are names, in a language whose script has no capitals to show it."""

from functools import cache
from typing import Any

from anchortrans.text.chinese import simplify_character
from anchortrans.text.languages import Language
from anchortrans.text.tokens import is_unspaced, jieba_tokenizer

NAME_TAGS = frozenset({"nr", "nrt", "nrfg", "ns", "nt"})


@cache
def jieba_tagger() -> Any:
    tokenizer = jieba_tokenizer()
    from jieba.posseg import POSTokenizer

    return POSTokenizer(tokenizer)


def is_common_word(word: str, language: Language) -> bool:
    """Whether the language's tagger knows the word, and not as a name."""
    return _listed_tag(word, language) not in NAME_TAGS | {"", "nz", "j"}  # other names, and abbreviations


def is_function_word(word: str, language: Language) -> bool:
    return _listed_tag(word, language).startswith(("u", "p", "c"))  # particles, prepositions and conjunctions


def may_be_function_word(word: str, language: Language) -> bool:
    """In a script with spaces, which has no tagger, any short word may."""
    is_small = len(word) <= 3 and word.isalpha() and not word[1:].isupper() and not is_unspaced(word)
    return is_small or is_function_word(word, language)


def _listed_tag(word: str, language: Language) -> str:
    if not (language.tagger and is_unspaced(word)):
        return ""
    return str(jieba_tagger().word_tag_tab.get("".join(map(simplify_character, word)), ""))
