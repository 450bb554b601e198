"""Who is who: which shapes of a name are one person."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from anchortrans.documents.recognition.given_names import full_forms, usual_gender
from anchortrans.text.address import Address, Gender

_CLEAR = 3  # times as many mentions, or pronouns, as the rival has
_TOGETHER = 0.2  # of the rarer shape's sentences. A narrator seldom calls one person two things in a sentence


@dataclass(eq=False)
class Shape:
    """A person's name with one form of address, or with none."""

    name: str
    words: Sequence[str]  # keys, the family name last
    address: Address | None = None
    dressed: str = ""
    sentences: set[int] = field(default_factory=set)
    pronouns: Counter[Gender] = field(default_factory=Counter)


@dataclass(eq=False)
class Person:
    shapes: list[Shape]

    @property
    def count(self) -> int:
        return sum(len(shape.sentences) for shape in self.shapes)

    @property
    def gender(self) -> Gender | None:
        """A pronoun or two may be someone else's, so they count only if the given name agrees."""
        named, shown = {usual_gender(one.words[0]) for one in self.shapes}, self.gender_by(1)
        return self.gender_by(_CLEAR) or (None if named - {None, shown} else shown)

    @property
    def likely_gender(self) -> Gender | None:
        """A given name says more than a pronoun or two. It helps to tell people apart, and is not reported."""
        named = (usual_gender(one.words[0]) for one in self.shapes if one.words[1:])
        return self.gender_by(_CLEAR) or next(filter(None, named), None) or self.gender_by(1)

    def gender_by(self, fewest: int) -> Gender | None:
        """By a form of address, or by so many pronouns, if they nearly all agree."""
        if told := next((one.address.gender for one in self.shapes if one.address and one.address.gender), None):
            return told
        votes = sum((shape.pronouns for shape in self.shapes), Counter[Gender]())
        leading = (one for one, count in votes.items() if count >= max(fewest, _CLEAR * (votes.total() - count)))
        return next(leading, None)

    @property
    def fullest(self) -> Shape:
        return max(self.shapes, key=lambda one: (len(one.words), len(one.name), not one.address, len(one.sentences)))

    def may_be(self, other: "Person") -> bool:
        both = [*self.shapes, *other.shapes]
        titles = {one.address.word for one in both if one.address and one.address.sets_apart and len(one.words) == 1}
        married = {one.address.word for one in both if one.address} >= {"mrs", "miss"}
        if (
            len(titles - {"sir"}) > 1
            or married
            or {self.gender_by(_CLEAR), other.gender_by(_CLEAR)} == {"male", "female"}
        ):
            return False
        ours, theirs = (set().union(*(shape.sentences for shape in one.shapes)) for one in (self, other))
        return len(ours & theirs) < max(2, _TOGETHER * min(len(ours), len(theirs)))


Test = Callable[[Shape, Person], bool]  # whether a shape stands for this one of this person


def who_is_who(shapes: Collection[Shape], is_same: Callable[[str, str], bool], is_story: bool) -> list[Person]:
    """The fullest names come first, and each other shape joins the one person whom it fits, if there is one."""
    people: list[Person] = []
    by_start: dict[str, list[Person]] = {}

    def fitting(own: Person, fits: Test, among: Iterable[Person]) -> list[Person]:
        return [one for one in among if any(fits(shape, one) for shape in one.shapes) and own.may_be(one)]

    given, families = ({one.words[at] for one in shapes if one.words[1:]} for at in (0, -1))
    ordered = sorted(shapes, key=lambda one: (-len(one.words), _turn(one, given), -len(one.sentences)))
    for shape in ordered:
        own, near = (
            Person([shape]),
            list(dict.fromkeys(one for word in shape.words for one in by_start.get(word[:3], ()))),
        )
        tests = _tests(shape, is_same, is_story, families)
        found = next(filter(None, (fitting(own, fits, near) for fits in tests)), [])
        if person := _likeliest(found, may_guess=is_story and not shape.address):
            person.shapes.append(shape)
        else:
            people.append(person := own)
        for start in {word[:3] for word in shape.words}:
            by_start.setdefault(start, []).append(person)
    return _with_nicknames(people) if is_story else people


def _turn(shape: Shape, given: set[str]) -> int:
    """Given names bring their pronouns, which the titles need. A family name alone says least, and comes last."""
    return 1 if shape.address else 0 if shape.words[1:] or shape.words[0] in given else 2


def _tests(shape: Shape, is_same: Callable[[str, str], bool], is_story: bool, families: set[str]) -> list[Test]:
    """Ways for the shape to stand for another, the surest first."""
    words, address = shape.words, shape.address
    is_elder = is_story and address is not None and address.is_elder

    def is_held(other: Shape, person: Person) -> bool:
        """A story's families repeat their names, so there the given name must be the same. A wife may bear his."""
        rest, (first, last) = iter(other.words), (is_same(words[at], other.words[at]) for at in (0, -1))
        is_whole = (first and last) or (not is_story and last) or (first and other.words[-1] not in ("jr", "sr"))
        is_his = is_elder and person.likely_gender != "female"
        return is_whole and not is_his and all(any(is_same(word, one) for one in rest) for word in words)

    def is_given(other: Shape, person: Person) -> bool:
        if len(other.words) > 1:
            return any(is_same(words[0], word) for word in other.words[: 1 if is_story else -1])
        return (
            is_same(words[0], other.words[0])
            and words[0] not in families
            and (not other.address or other.address.goes_with_given or not address)
            and not (other.address and other.address.word == "mr")
        )

    def is_family(other: Shape, person: Person) -> bool:
        """In an English story, a family name alone is seldom a woman's, and the Mrs is mostly the heroine's mother."""
        if not is_same(words[0], other.words[-1]):
            return False
        if not address:
            return not (is_story and person.likely_gender == "female" and other.name.isascii())
        if other.address and other.address.word == address.word:
            return True
        is_other_gender = is_story and {person.likely_gender, address.gender} == {"male", "female"}
        return len(other.words) > 1 and not is_elder and not is_other_gender

    def is_bare(other: Shape, person: Person) -> bool:
        return (
            len(other.words) == 1
            and is_same(words[0], other.words[0])
            and (words[0] not in families or person.gender != "female")
        )

    if len(words) > 1:
        return [is_held]
    if not address:
        return [is_given, is_family, is_bare] if is_story else [is_family, is_given]
    return [is_given, is_family] if address.goes_with_given else [is_family, *[is_given] * (address.word != "mr")]


def _likeliest(people: Sequence[Person], may_guess: bool) -> Person | None:
    ranked = sorted(people, key=lambda one: -one.count)
    is_clear = len(ranked) == 1 or (may_guess and len(ranked) > 1 and ranked[0].count >= _CLEAR * ranked[1].count)
    return ranked[0] if is_clear else None


def _with_nicknames(people: Sequence[Person]) -> list[Person]:
    """Lizzy joins Elizabeth, unless each has a family name and these differ."""
    given = {one: _given_names(one) for one in people}
    bearers: dict[str, list[Person]] = {}
    for person, names in given.items():
        for name in names:
            bearers.setdefault(name, []).append(person)
    joined: set[Person] = set()
    for person in sorted(people, key=lambda one: len(one.fullest.words[0])):
        longer = (one for name in given[person] for full in full_forms(name) for one in bearers.get(full, ()))
        fitting = [
            one
            for one in dict.fromkeys(longer)
            if one is not person
            and one not in joined
            and len(_families(one) | _families(person)) < 2
            and one.may_be(person)
        ]
        if other := _likeliest(fitting, may_guess=True):
            other.shapes += person.shapes
            joined.add(person)
    return [one for one in people if one not in joined]


def _given_names(person: Person) -> set[str]:
    is_given = (one for one in person.shapes if one.words[1:] or not one.address or one.address.goes_with_given)
    titled = {one.words[-1] for one in person.shapes if one.address and one.address.word in ("mr", "mrs")}
    return {one.words[0] for one in is_given} - _families(person) - titled


def _families(person: Person) -> set[str]:
    return {one.words[-1] for one in person.shapes if one.words[1:]}
