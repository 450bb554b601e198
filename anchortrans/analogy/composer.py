"""The likeliest ways to put a name together from the renderings of its phrases."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from anchortrans.analogy.habits import EDGE, Habits, units
from anchortrans.analogy.linking import linked
from anchortrans.analogy.phrases import Rendering, renderings
from anchortrans.analogy.wording import wording_of
from anchortrans.records import Passage

Speller = Callable[[str], Mapping[str, float]]
_Choices = Mapping[range, Sequence[Rendering]]

_RENDERINGS, _BEAM = 4, 12


class Composition(NamedTuple):
    text: str
    chance: float
    parts: tuple[tuple[range, Rendering], ...]  # in the order of the text, each with the words that it renders

    @property
    def covered(self) -> set[int]:
        return {at for span, _ in self.parts for at in span}

    @property
    def titles(self) -> list[Passage]:
        """Those that it was built from."""
        return list(dict.fromkeys(rendering.title for _, rendering in self.parts if rendering.title))


def compose(name: str, titles: Sequence[Passage], spell: Speller) -> list[Composition]:
    """Best first, by a beam search. `spell` gives the spellings of a word, for the names inside the name."""
    wording, examples = wording_of(name), linked(titles)
    habits, choices, size = Habits(wording, examples), renderings(wording, examples), len(wording.keys)
    for at, word in enumerate(wording.written):
        own = choices[range(at, at + 1)]
        unseen = 1 - sum(one.chance for one in own)
        own += [Rendering(text, unseen * chance / 2) for text, chance in spell(word).items()]
    choices = {span: nlargest(_RENDERINGS, own, key=lambda one: one.chance) for span, own in choices.items() if own}
    best = [max((own[0].chance for span, own in choices.items() if at in span), default=1) for at in range(size)]

    def outlook(one: Composition) -> float:
        return one.chance / math.prod(best[at] for span, _ in one.parts for at in span)

    stacks: list[dict[tuple[str, frozenset[int]], Composition]] = [{} for _ in range(size + 1)]
    stacks[0]["", frozenset()] = Composition("", 1.0, ())
    for stack in stacks[:-1]:
        for begun in nlargest(_BEAM, stack.values(), key=outlook):
            for one, covered in _extended(begun, choices, habits, size):
                if twin := stacks[len(covered)].get((one.text, covered)):  # one text by two ways
                    one = max(one, twin, key=lambda way: way.chance)._replace(chance=one.chance + twin.chance)
                stacks[len(covered)][one.text, covered] = one
    ended = (
        Composition(text[0].upper() + text[1:], chance * habits.fit(units(text)[-1], EDGE), parts)
        for text, chance, parts in nlargest(2 * _BEAM, stacks[-1].values(), key=lambda one: one.chance)
    )
    return sorted(ended, key=lambda one: (-one.chance, one.text))


def _extended(
    begun: Composition, choices: _Choices, habits: Habits, size: int
) -> Iterator[tuple[Composition, frozenset[int]]]:
    left, done = units(begun.text)[-1], frozenset(begun.covered)
    for span in filter(done.isdisjoint, choices):
        covered = done.union(span)
        later = [at for at in range(size) if at not in covered]
        order = math.pow(math.prod(habits.before(at, other) for at in span for other in later), 1 / len(span))
        for one in choices[span]:
            glue = habits.glue(begun.parts[-1][0][-1], span.start, begun.text[-1], one.text[0]) if done else ""
            chance = begun.chance * order * one.chance * habits.fit(left, units(one.text)[0])
            yield Composition(begun.text + glue + one.text, chance, (*begun.parts, (span, one))), covered
