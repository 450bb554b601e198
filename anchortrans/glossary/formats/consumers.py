"""The tools that take a glossary, with the rules that their makers document."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from anchortrans.glossary.formats import layouts
from anchortrans.glossary.formats.layouts import Layout
from anchortrans.glossary.formats.selection import Glossary, LeftOut, Rules, select
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Status

_TEN_MIB = 10 * 2**20


@dataclass(frozen=True, slots=True)
class Consumer:
    layouts: Mapping[str, Layout]  # by extension; the first is the default
    rules: Rules
    code: Callable[[str], str] = str  # the consumer's name for a language

    @property
    def suffix(self) -> str:
        return next(iter(self.layouts))

    def write(
        self, rows: Iterable[ResultRow], path: Path, include: Collection[Status], approved_only: bool = False
    ) -> tuple[int, list[LeftOut]]:
        layout = self.layouts.get(path.suffix.lower(), self.layouts[self.suffix])
        doubtful: Collection[Status] = (
            ("ambiguous", "guessed") if self.rules.doubtful and not approved_only else include
        )
        chosen, left_out = select(rows, self.rules, doubtful)
        glossary = Glossary(self.code(chosen.source_language), self.code(chosen.target_language), chosen.pairs)
        room = self.rules.file_bytes - len((layout.head(glossary) + layout.foot).encode())
        written = 0
        with path.open("wb") as file:
            file.write(layout.head(glossary).encode())
            for pair in glossary.pairs:
                entry = layout.entry(pair, glossary).encode()
                if (room := room - len(entry)) >= 0:
                    written += 1
                    file.write(entry)
                else:
                    left_out.append(
                        LeftOut(pair.row, pair.source, f"the file is full at {self.rules.file_bytes:,} bytes")
                    )
            file.write(layout.foot.encode())
        return written, sorted(left_out)


CONSUMERS = {
    "tbx": Consumer({".tbx": layouts.TBX}, Rules()),
    "tmx": Consumer({".tmx": layouts.TMX}, Rules()),
    "deepl": Consumer({".tsv": layouts.BARE_TSV, ".csv": layouts.CSV}, Rules(str, 1024, _TEN_MIB)),
    "google": Consumer({".tsv": layouts.TSV, ".csv": layouts.CSV, ".tmx": layouts.TMX}, Rules(str, 1023, _TEN_MIB)),
    "azure": Consumer({".tsv": layouts.TSV, ".csv": layouts.CSV}, Rules(str, file_bytes=10**7)),
    "amazon": Consumer(
        {".csv": layouts.CSV_WITH_CODES, ".tsv": layouts.TSV_WITH_CODES, ".tmx": layouts.TMX},
        Rules(str.casefold, 200, _TEN_MIB),
        layouts.amazon_code,
    ),
    "omegat": Consumer({".txt": layouts.OMEGAT, ".utf8": layouts.OMEGAT_UTF8}, Rules()),
    "news": Consumer({".xml": layouts.NEWS}, Rules(str.upper, doubtful=True, ranked=True)),
    "prompt": Consumer({".txt": layouts.PROMPT, ".md": layouts.PROMPT}, Rules(str, doubtful=True)),
}
