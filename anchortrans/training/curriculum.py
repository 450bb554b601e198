"""What the judge is fitted to: names of the train buckets, on each kind of source."""

from collections.abc import Iterator
from typing import NamedTuple

from anchortrans.records import FormChoice
from anchortrans.training import articles

OF_ENTITIES = ("mentions", "articles", "bodies", "cues", "terms")  # the kinds that teach which entity is meant


class Lesson(NamedTuple):
    """`kind` says where the names and the source come from:

    - `gold`: the train list of a corpus
    - `mentions`: well-known entities as documents mention them, on all the bridges; only the first round is asked
    - `doubts`: the same, but only those that the first round leaves in doubt, and on to the last
    - `unlisted`: entities by their full names, hidden among their neighbours
    - `han`: the same for names that are all Han characters
    - `natives`: the same for names that may be romanised, and for pinyin
    - `described`: the same for organisations whose names are ordinary words
    - `regions`: entities whose aliases show what a region writes
    - `articles`, `bodies`, `cues`: real links, generic names, and works that share a name, which teach only
      which entity is meant
    - `technology`, `linked`, `glossed`: names of the real web corpus
    - `titles`, `web`, `acronyms`, `hints`, `text`, `memory`, `labels`, `terms`: a planted source, with
      `corpus` beside it if one is named
    """

    kind: str
    pair: str  # such as en>zh
    names: int
    corpus: str = ""  # the name of an index
    weight: float = 1.0
    name_model: str = "trained"  # or mined, or none
    first: int = 0  # of the names
    formal: bool = False  # whether titles are asked for, as they always are of `gold` and `titles`
    proposals: bool = False  # whether each name comes with one

    @property
    def languages(self) -> tuple[str, str]:
        source, target = self.pair.split(">")
        return source, target

    @property
    def tables(self) -> str:
        """The index that has the entities of the two languages."""
        return f"{next(tag for tag in self.languages[::-1] if tag != 'en')[:2]}-bridged"

    @property
    def form(self) -> FormChoice:
        return "title" if self.formal or self.kind in ("gold", "titles", "hints") else "usage"


def _bridged(kind: str, names: int, *pairs: str) -> Iterator[Lesson]:
    return (lesson._replace(corpus=lesson.tables) for lesson in (Lesson(kind, pair, names) for pair in pairs))


LESSONS = [
    *(Lesson("gold", f"en>{code}", 900, f"{code}-crowded", first=at) for code in ("zh", "ja") for at in (0, 900)),
    *(Lesson("gold", f"en>{code}", 700, code, 1.5, first=500) for code in ("zh", "ja", "bn")),
    *(Lesson("gold", "en>pt", 1000, "pt", first=at) for at in (0, 1000)),
    *_bridged("mentions", 2500, "en>zh", "en>ja", "en>pt", "zh>en", "pt>en", "ru>en", "en>he"),
    *_bridged("doubts", 1200, "en>zh", "en>ja", "en>pt", "en>ko", "en>ar", "zh>en", "pt>en", "ru>en"),
    *(Lesson("unlisted", f"en>{code}", 750, f"{code}-unlisted") for code in ("zh", "ja", "ru")),
    *_bridged("unlisted", 240, "en>pt", "en>ko", "en>ar", "zh>en", "pt>en", "ru>en", "ja>zh", "zh>ja"),
    *(Lesson("described", f"en>{code}", 400, f"{code}-unlisted") for code in ("zh", "ja", "ru")),
    *_bridged("described", 120, "en>pt", "en>ko", "en>he", "pt>en"),
    *(Lesson("natives", pair, 700, "zh-unlisted", 2.0) for pair in ("zh>en", "en>zh")),
    *_bridged("natives", 300, "ja>en", "ko>en"),
    *_bridged("natives", 150, "ja>ru", "zh>pt"),
    *_bridged("regions", 700, "en>zh", "en>zh-Hant"),
    Lesson("articles", f"{articles.SOURCE}>{articles.TARGET}", 6000, articles.INDEX, 0.4),  # links name concepts too
    *_bridged("bodies", 400, "en>zh", "en>pt"),
    *_bridged("cues", 1500, "en>pt"),
    *_bridged("terms", 300, "en>zh", "en>pt"),
    *(Lesson("labels", f"en>{code}", 200, f"{code}-bridged", 2.0) for code in ("zh", "pt")),
    *(Lesson("acronyms", "en>pt", 100, formal=formal) for formal in (False, True)),
    *(Lesson("hints", f"en>{code}", 100) for code in ("zh", "ru")),
    *_bridged("han", 300, "ja>zh", "zh>ja"),
    Lesson("doubts", "en>ru", 600, "ru-bridged", formal=True),
    # The web has few names, and stands for most sources.
    *(Lesson(kind, "en>zh", 400, "zh-web", 2.0) for kind in ("technology", "linked", "glossed")),
    *(Lesson("web", f"en>{code}", 150, name_model=model) for code in ("zh", "pt") for model in ("trained", "none")),
    Lesson("text", "en>zh", 600),
    Lesson("text", "en>pt", 150),
    *(Lesson("memory", pair, 500) for pair in ("en>zh", "en>pt", "zh>en")),
    Lesson("memory", "en>ja", 300, "ja-unlisted"),
    Lesson("memory", "en>pt", 200, "pt-bridged"),
    Lesson("memory", "en>ja", 200, name_model="none"),
    *(Lesson("titles", f"en>{code}", 250, weight=0.5) for code in ("zh", "ja", "pt")),
    *(Lesson("gold", f"en>{code}", 250, f"{code}-crowded", first=600, proposals=True) for code in ("zh", "ja")),
    *(Lesson("titles", f"en>{code}", 200, proposals=True) for code in ("zh", "ja", "pt")),
    # Bengali is kept out of these, so that it can test a language without a name model.
    *(
        Lesson("titles", f"en>{code}", 150, name_model=model)
        for code in ("ar", "he", "ru")
        for model in ("mined", "none")
    ),
    *(
        Lesson("gold", f"en>{code}", 200, code, name_model=model, first=at)
        for code in ("ja", "pt")
        for at, model in ((0, "mined"), (200, "none"))
    ),
]
