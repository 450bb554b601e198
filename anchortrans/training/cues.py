"""Works that share their name, each in a sentence that says what kind of work is meant."""

from collections.abc import Iterator, Sequence
from random import Random

from anchortrans.gather.document import kind_of_work
from anchortrans.records import Entity, Entry
from anchortrans.text.cues import ANY_KIND, Cue, cue_words
from anchortrans.training.mentions import title_of
from anchortrans.training.questions import Question, Veil

_HIDDEN, _TYPED, _MISLEADING = 0.2, 0.7, 0.05


def cued(entities: Sequence[Entity], target: str) -> Iterator[Question]:
    """One whose title needs no qualifier is of a kind that its namesakes are not. Now and then a cue is none."""
    random, namesakes = Random(0), dict[str, list[Entity]]()
    for entity in entities:
        namesakes.setdefault(title_of(entity, "en"), []).append(entity)
    for name, group in namesakes.items():
        kinds = set(filter(None, map(kind_of_work, group)))
        others = [word for word, kind in cue_words("en").items() if kind not in (*kinds, *ANY_KIND)]
        for entity in group[:3] if kinds else ():
            own = [word for word, kind in cue_words("en").items() if kind == kind_of_work(entity)]
            if own or not entity.type or random.random() < _MISLEADING:
                word = random.choice(own if own and random.random() > _MISLEADING else others)
                type = entity.type or Cue(cue_words("en")[word]).type
                entry = Entry(name, type if random.random() < _TYPED else None, context=f"the {word} {name}")
                veil = Veil(entity.id * (random.random() < _HIDDEN))
                yield Question(entry, [title_of(entity, target)], entity.id, veil)
