"""The files whose format was new in the second release open whole too."""

import json
import shutil

import pytest

from anchortrans import Source, Translator
from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.errors import InputError
from anchortrans.index import build_index, converting
from anchortrans.index.entities import older
from anchortrans.index.entities.store import EntityStore
from anchortrans.pipeline.downloads.receipts import described
from anchortrans.text.wikis import edition
from tests.released.stored import FILES

SECOND = FILES / "second"
ANSWERS = json.loads((SECOND / "answers.json").read_bytes())
FOUND = {name: text for name, (text, status) in ANSWERS["names"].items() if status == "found"}


@pytest.fixture
def index(tmp_path):
    shutil.unpack_archive(SECOND / "index.zip", tmp_path / "index")
    return tmp_path / "index"


@pytest.mark.parametrize("kind", ["index", "replay"])
def test_a_source_still_gives_what_was_found(index, kind):
    with Translator("pt", Source(**{kind: index if kind == "index" else SECOND / "recording.json"})) as translator:
        results = {result.name: result for result in translator.lookup_many(ANSWERS["names"])}
    assert [result.error for result in results.values() if result.status == "failed"] == []
    assert {name: results[name].translation for name in FOUND} == FOUND
    assert results["Zentrix"].translation == "Zêntrica"


@pytest.mark.parametrize("features", ANSWERS["rankers"])
def test_ranking_models(index, features):
    answers = ANSWERS["rankers"][features]
    with Translator("pt", Source(index=index), model=SECOND / f"{features}.ranker.json") as translator:
        assert {name: translator.lookup(name).translation for name in answers} == answers


def test_name_model(cli):
    stored = ANSWERS["name_model"]
    done = cli(
        "names", "translate", "--from", "en", "--to", "zh", "--model", SECOND / "zh.names", stdin=stored["input"]
    )
    assert (done.status, done.out) == (0, stored["output"])


def test_download_receipt(index):
    assert list(described(edition("pt"), index).dumps) == ["page", "langlinks"]


def test_every_entity_is_found_by_terms_that_are_made_once(index, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(converting, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(older, "ENTITIES_IN_RUN", 3)
    before = sorted(index.rglob("*"))
    with caplog.at_level("INFO"):
        stores = [EntityStore(next(index.glob("tables/*")), "pt") for _ in range(2)]
    assert caplog.text.count("Converting") == 1
    assert sorted(index.rglob("*")) == before
    names = [(name, entity) for entity in stores[0].every("en", "pt") for name in entity.names]
    assert len(names) > 20
    assert [name for name, entity in names if entity not in stores[1].named(name.text, name.language, "pt")] == []


def test_its_staged_entities_outlast_a_renewal(index):
    assert build_index([index], index, "pt", workers=1).entities > 10
    assert LocalBridges(index).knows("Cais Azul", "pt")


def test_a_damaged_entity_is_named_while_its_terms_are_made(index, tmp_path, monkeypatch):
    monkeypatch.setattr(converting, "cache_folder", lambda: tmp_path / "cache")
    [path] = index.glob("tables/*/entities.sqlite")
    path.write_bytes(path.read_bytes().replace(b'"Cais Azul"]', b'"Cais Azul"}'))
    with pytest.raises(InputError, match="is damaged"):
        EntityStore(path.parent, "pt")
