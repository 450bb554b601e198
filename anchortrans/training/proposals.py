"""Proposals for training names. Half are right, and most of the others are the nearest that a wrong one can come."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from anchortrans.backends import Backends
from anchortrans.text import name_key, strip_qualifier
from anchortrans.training.questions import Question

_RIGHT, _UNRELATED = 0.5, 0.1
_NEAREST = 3


def with_proposals(questions: Sequence[Question], backends: Backends, target: str) -> Iterator[Question]:
    random = Random(0)
    for question in questions:
        keys, draw = set(map(name_key, question.references)), random.random()
        near = (strip_qualifier(one.text) for one in backends.near(question.references[:1], target))
        misses = [text for text in dict.fromkeys(near) if name_key(text) not in keys][:_NEAREST]
        if draw < _RIGHT:
            proposal = question.references[0]
        elif draw < _RIGHT + _UNRELATED or not misses:
            proposal = random.choice(questions).references[0]
        else:
            proposal = random.choice(misses)
        yield question._replace(entry=replace(question.entry, proposal=proposal))
