"""Names in Chinese, Japanese and Korean script, native and foreign, whole and in part, as a story has them."""

from collections.abc import Iterator, Sequence

from anchortrans.compare import cut, words
from anchortrans.records import Entity, Entry
from anchortrans.text import loose_key
from anchortrans.text.native import romanisations
from anchortrans.text.native.chinese import is_pinyin_name
from anchortrans.training.mentions import title_of
from anchortrans.training.questions import Question, Veil

_EVERY = 4  # so many people give one part of a name, and so many places are passed over for one


def natives(entities: Sequence[Entity], source: str, target: str) -> Iterator[Question]:
    """Each entity is hidden. Into Chinese, the names are those in pinyin."""
    for number, one in enumerate(one for one in entities if one.type in ("PER", "LOC")):
        name, title, veil = title_of(one, source), title_of(one, target), Veil(one.id)
        if source == "en":
            if one.type == "PER" and is_pinyin_name(name, is_person=True):
                yield Question(Entry(name, one.type), [title], veil=veil)
        elif readings := romanisations(name, source):
            # A Cantonese, Korean or stage name is none that we could think of, and would only teach doubt.
            is_read_so = any(loose_key(reading.text) == loose_key(title) for reading in readings)
            is_fair = source == "ja" or is_read_so or len(words(title)) == 1
            if is_fair if one.type == "PER" else number % _EVERY == 0:
                turned = " ".join(title.split()[::-1]) if source == "ja" else title
                plain = (reading.text for reading in readings if loose_key(reading.text) == loose_key(title))
                yield Question(Entry(name, one.type), [title, turned, *(plain if source == "ja" else ())], veil=veil)
            written, latin = readings[0].parts[-1]
            if number % _EVERY == 1 and one.type == "PER" and readings[0].text == title != latin and len(written) > 1:
                yield Question(Entry(written, one.type), [latin], veil=veil)
        elif number % _EVERY == 0 and one.type == "PER" and (part := cut(words(title)[-1], title, name)):
            yield from [Question(Entry(part, one.type), words(title)[-1:], veil=veil)] * bool(
                romanisations(part, source)
            )
