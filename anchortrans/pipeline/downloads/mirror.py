"""A server with Wikimedia's layout: which dumps it has of one wiki, how large they are, and their checksums."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

import httpx

from anchortrans import limits
from anchortrans.errors import InputError, SourceError
from anchortrans.net.remote import ForbiddenError, MissingError, RemoteFile, Version
from anchortrans.pipeline.downloads.exports import newest_export
from anchortrans.text.wikis import Edition, edition_named

log = logging.getLogger(__name__)

WIKIMEDIA = "https://dumps.wikimedia.org"
ARTICLES = "articles"

# The names that a dump may have, the preferred one first. Workers can share a multistream file.
_ENDINGS = {
    "page": ["page.sql.gz"],
    "langlinks": ["langlinks.sql.gz"],
    "redirect": ["redirect.sql.gz"],
    "page_props": ["page_props.sql.gz"],
    ARTICLES: ["pages-articles-multistream.xml.bz2", "pages-articles.xml.bz2"],
}
_OF_REDIRECTS = ("page", "redirect")
OPTIONAL = {
    "redirect": "the other names that redirects give",
    "page_props": "Wikidata's ids and the marks of disambiguation pages",
    ARTICLES: "anchors",
}
# The jobs of a run that write them, as `dumpstatus.json` calls them.
_JOBS = {
    "page.sql.gz": "pagetable",
    "langlinks.sql.gz": "langlinkstable",
    "redirect.sql.gz": "redirecttable",
    "page_props.sql.gz": "pagepropstable",
    "pages-articles-multistream.xml.bz2": "articlesmultistreamdump",
    "pages-articles.xml.bz2": "articlesdump",
}
_SUM = re.compile(r"^([0-9a-f]{32,40})\s+\*?\w+-(\d{8}|latest)-(\S+)\s*$", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dump:
    kind: str
    name: str  # of the file
    url: str
    version: Version
    algorithm: str = ""
    checksum: str = ""

    @property
    def identity(self) -> str:
        """The same for the same content. Empty where the server gives no way to tell."""
        if not (self.checksum or self.version.stamp):
            return ""
        facts = self.checksum, self.version.size, "" if self.checksum else (self.url.rpartition("@")[2], self.version)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def kind_of(path: str, wiki: Edition) -> str:
    """Which dump an index's source is, if `download` fetched it for this wiki. Another wiki's is such as `en page`."""
    if not (fetched := re.search(rf"dumps[/\\]{wiki.database}[/\\]\w+[/\\]([^/\\]+)$", path)):
        return ""
    database, _, ending = fetched[1].partition("-latest-")
    kind = next((kind for kind, endings in _ENDINGS.items() if ending in endings), "")
    if other := kind and database != wiki.database and edition_named(database):
        return f"{other.tag} {kind}"
    return kind or ARTICLES * fetched[1].endswith(".xml.bz2")


class Mirror:
    def __init__(self, client: httpx.Client, url: str, wiki: Edition) -> None:
        self._client, self._url, self._wiki, self._database = client, url.rstrip("/"), wiki, wiki.database
        self.name = re.sub(r"(?<=://)[^/]*@", "", self._url)  # without a password

    def dumps(self, articles: bool) -> list[Dump]:
        """The classic dumps. The newer export stands in for the articles, and for all if the wiki has none."""
        kinds = [kind for kind in _ENDINGS if articles or kind != ARTICLES]
        found = self._classic(kinds)
        missing = [kind for kind in kinds if all(dump.kind != kind for dump in found)]
        if (not found or ARTICLES in missing) and (shards := self._export()):
            if not found:
                log.warning(
                    "%s has only the articles of %s, so the index will lack language links.", self.name, self._database
                )
                return shards
            found, missing = found + shards, [kind for kind in missing if kind != ARTICLES]
        self._report(missing, OPTIONAL)
        return found

    def redirects(self) -> list[Dump]:
        """What another wiki's index needs to know the other names of this language."""
        found = self._classic(_OF_REDIRECTS)
        self._report([kind for kind in _OF_REDIRECTS if all(dump.kind != kind for dump in found)], {})
        return [replace(dump, kind=f"{self._wiki.tag} {dump.kind}") for dump in found]

    def _report(self, missing: Sequence[str], optional: Mapping[str, str]) -> None:
        for kind in missing:
            if kind not in optional:
                raise InputError(
                    f"{self.name} has no {self._path(_ENDINGS[kind][0])}. "
                    "Check that the language has a Wikipedia, and --mirror if given."
                )
            log.warning(
                "%s has no %s, so the index will lack %s.", self.name, self._path(_ENDINGS[kind][-1]), optional[kind]
            )

    def _classic(self, kinds: Sequence[str]) -> list[Dump]:
        algorithm, sums = self._checksums()
        found = [dump for kind in kinds if (dump := self._dump(kind, algorithm, sums))]
        if found and sums:
            self._refuse_unfinished(found, sums)
        elif found:
            log.warning("%s publishes no checksums. Only the packing of the files is checked.", self.name)
        return found

    def _export(self) -> list[Dump]:
        return [
            Dump(ARTICLES, path.rpartition("/")[2], f"{self._url}/{path}", self._at(path).version(), "sha256", checksum)
            for path, checksum in newest_export(self._database, self._text_at)
        ]

    def _refuse_unfinished(self, dumps: list[Dump], sums: dict[str, tuple[str, str]]) -> None:
        """The checksums of a run grow as it goes on, and until its end `latest` holds files of two runs."""
        endings = {dump.name: dump.name.partition("-latest-")[2] for dump in dumps}
        runs = {sums[ending][1] for ending in endings.values() if ending in sums}
        states = self._states(min(runs)) if len(runs) == 1 else {}
        unlisted = {ending for ending, job in _JOBS.items() if ending.endswith(".gz") and job in states} - sums.keys()
        for ending in (*endings.values(), *sorted(unlisted)):
            state = states.get(_JOBS[ending], "done")
            is_ready = state in ("done", "skipped") if ending in unlisted else state == "done" and ending in sums
            if len(runs) > 1 or not is_ready:
                raise SourceError(
                    f"The run on {self.name} is unfinished: its checksums do not vouch for {ending} yet. "
                    "Try again later, or use another --mirror."
                )

    def _states(self, run: str) -> dict[str, str]:
        """Of each job of a run. A mirror need not have them."""
        with suppress(AttributeError, LookupError, TypeError, ValueError):
            jobs = json.loads(self._text_at(f"{self._database}/{run}/dumpstatus.json"))["jobs"]
            return {name: job["status"] for name, job in jobs.items()}
        return {}

    def open(self, dump: Dump) -> RemoteFile:
        return RemoteFile(self._client, dump.url, dump.name)

    def _dump(self, kind: str, algorithm: str, sums: dict[str, tuple[str, str]]) -> Dump | None:
        for ending in sorted(_ENDINGS[kind], key=lambda ending: ending not in sums):
            checksum, date = sums.get(ending, ("", "latest"))
            # While a new run is under way, `latest` mixes two runs.
            for run in dict.fromkeys([date, "latest"]):
                try:
                    version = self._at(self._path(ending, run)).version()
                except MissingError:
                    continue
                name = self._path(ending).rpartition("/")[2]
                return Dump(kind, name, f"{self._url}/{self._path(ending, run)}", version, algorithm, checksum)
        return None

    def _checksums(self) -> tuple[str, dict[str, tuple[str, str]]]:
        """The algorithm, and for the ending of each file's name its checksum and its run."""
        for algorithm in ("sha1", "md5"):
            if lines := _SUM.findall(self._text_at(self._path(f"{algorithm}sums.txt"))):
                return algorithm, {ending: (checksum.lower(), run) for checksum, run, ending in lines}
        return "", {}

    def _text_at(self, path: str) -> str:
        """Empty for a file that the server lacks, and for a folder that it will not list."""
        absent = (MissingError, ForbiddenError) if path.endswith("/") else (MissingError,)
        with suppress(*absent), closing(self._at(path)) as file:
            return file.read(limits.MAX_CHECKSUMS_BYTES).decode("utf-8-sig", "replace")
        return ""

    def _at(self, path: str) -> RemoteFile:
        return RemoteFile(self._client, f"{self._url}/{path}", f"{self.name}/{path}")

    def _path(self, ending: str, run: str = "latest") -> str:
        return f"{self._database}/{run}/{self._database}-{run}-{ending}"
