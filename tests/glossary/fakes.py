"""Results made to order, and a translator that gives them."""

import json

from anchortrans.glossary.results import ResultRow
from anchortrans.records import Candidate, Result


def result(name, translation=None, status=None, to="zh", **fields):
    fields.setdefault("candidates", (Candidate(translation, 1.0, 0.9),) if translation else ())
    fields.setdefault("confidence", 0.9 if translation else 0.0)
    return Result(name, "en", to, status or ("found" if translation else "not_found"), translation, **fields)


def write_results(path, results):
    rows = (each if isinstance(each, ResultRow) else ResultRow(each) for each in results)
    path.write_bytes(b"".join(row.to_line() for row in rows))
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


class FakeTranslator:
    """Translates a name by reversing it."""

    source_language, target_language = "en", "zh"

    def __init__(self, signature="one", failing=(), stop_at=None, stop=KeyboardInterrupt, price=0):
        self.signature, self.failing, self.stop_at, self.stop, self.price = signature, failing, stop_at, stop, price
        self.asked = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def paid_calls(self, names):
        return self.price * names

    def lookup_many(self, entries):
        for entry in entries:
            if entry.name == self.stop_at:
                raise self.stop
            self.asked.append(entry.name)
            given = {"type": entry.type, "hint": entry.hint}
            if entry.name in self.failing or not entry.name:
                yield result(entry.name, status="failed", error="The quota is spent.", **given)
            else:
                yield result(entry.name, entry.name[::-1], **given)
