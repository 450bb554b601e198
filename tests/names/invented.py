"""An invented language, so that the right answers are known: Latin syllables in Georgian letters."""

import random

from anchortrans.names import NamePair

_LETTERS = str.maketrans("abdegiklmnoprstuv", "აბდეგიკლმნოპრსტუვ")
RIVER, TOWN = "ჭყცხ", "ჯჰშჩღ"


def spelled(english):
    return english.lower().translate(_LETTERS)


def words(count, seed):
    chooser = random.Random(seed)

    def syllable():
        return chooser.choice("bdgklmnprstv") + chooser.choice("aeiou")

    return ["".join(syllable() for _ in range(chooser.randint(2, 4))).title() for _ in range(count)]


def pairs(typed=True):
    """People turn round, rivers put a translated word first, and teams keep their order."""
    people = [NamePair(spelled(f"{b} {a}"), f"{a} {b}", "PER") for a, b in zip(words(90, 1), words(90, 2), strict=True)]
    teams = [NamePair(spelled(f"{a} {b}"), f"{a} {b}", "ORG") for a, b in zip(words(90, 3), words(90, 4), strict=True)]
    rivers = [NamePair(f"{RIVER} {spelled(word)}", f"{word} River", "LOC") for word in words(60, 5)]
    towns = [NamePair(f"{spelled(word)} {TOWN}", word, "LOC") for word in words(30, 6)]
    found = [*people, *teams, *rivers, *towns]
    return found if typed else [pair._replace(type=None) for pair in found]
