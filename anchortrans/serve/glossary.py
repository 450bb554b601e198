"""One glossary for requests in any languages. Its terms must never answer a request for another language."""

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.headings import LanguageMissingError, UntaggedError
from anchortrans.glossary.terms import Term, kind_of, read_terms
from anchortrans.text import language
from anchortrans.text.scripts import script_share

_OWN_SCRIPTS = ("zh", "ja", "ko", "th", "he", "el", "ka", "hy", "ta")  # letters that tell the language


class ServedGlossary:
    """The languages are those of a file that does not state them. Where its letters can tell `to`, that may be None."""

    def __init__(self, path: StrPath, source_language: str, to: str | None, encoding: str | None = None) -> None:
        self._path, self._encoding, self.is_results = path, encoding, kind_of(path) == "results"
        self._untagged: list[Term] | None = None
        try:
            self._read(source_language, to, tagged=True)
        except UntaggedError:
            self._untagged = self._read(source_language, to, tagged=False)
            self._source, self._to = language(source_language), language(to) if to else None
            self._code = self._to.code if self._to else self._told_by_letters(self._untagged)
        except LanguageMissingError:
            if to:
                raise

    def terms(self, source: str, target: str) -> list[Term]:
        if self._untagged is not None:
            is_in_script = self._to is None or self._to.script == language(target).script
            fits = (language(source).code, language(target).code) == (self._source.code, self._code) and is_in_script
            return self._untagged if fits else []
        try:
            return self._read(source, target, tagged=True)
        except LanguageMissingError:
            return []

    def _read(self, source: str, target: str | None, tagged: bool) -> list[Term]:
        return list(read_terms(self._path, source, target, self._encoding, "--glossary-encoding", tagged=tagged))

    def _told_by_letters(self, terms: list[Term]) -> str:
        letters = "".join(one for term in terms for text in term.translations for one in text if not one.isascii())
        fitting = (
            code
            for code in _OWN_SCRIPTS
            if any(map(str.isalpha, letters)) and script_share(letters, language(code)) == 1
        )
        if code := next(fitting, None):
            return code
        raise InputError(
            f"{self._path} does not say its language. Name it with --to, or head its columns with tags: en,de."
        )
