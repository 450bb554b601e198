"""`download`, against a loopback mirror."""

import bz2
import gzip
import hashlib
import json
import random
from datetime import date
from types import SimpleNamespace

import pytest

import anchortrans
from anchortrans.pipeline.downloads.receipts import dumps_folder, reserved
from anchortrans.text.wikis import edition
from tests.backends.loopback import CONTACT, Response, in_turn
from tests.backends.mirror import RUN, Mirror, sql_dump

LINKS = "langlinks.sql.gz"


def _dumps(title="Londres", database="ptwiki", padding=0, english="London"):
    noise = random.Random(0)
    links = [(1, "en", english), *((2 + n, "de", noise.randbytes(50).hex()) for n in range(padding))]
    page = ["page_id", "page_namespace", "page_title", "page_is_redirect"]
    return {
        "page.sql.gz": sql_dump(database, "page", page, [(1, 0, title, 0)]),
        LINKS: sql_dump(database, "langlinks", ["ll_from", "ll_lang", "ll_title"], links),
    }


@pytest.fixture(autouse=True)
def _own_data(monkeypatch, tmp_path):
    monkeypatch.setenv("ANCHORTRANS_DATA", str(tmp_path / "data"))


@pytest.fixture
def mirror(serve):
    mirror = Mirror("ptwiki", _dumps())
    mirror.server = serve(mirror)
    return mirror


@pytest.fixture
def download(cli, mirror):
    return lambda *flags, lang="pt": cli("download", "--lang", lang, "--mirror", mirror.server.url, *flags)


def _london(language="pt"):
    """What the downloaded index alone calls London."""
    (only,) = anchortrans.list_downloads()
    with anchortrans.Source(index=only.folder, builtin=False).open() as backends:
        ((entity,),) = backends.bridges(["London"], "en", language)
    return next(name.text for name in entity.names if name.language != "en")


def _found(cli, *arguments):
    result = json.loads(cli("lookup", *arguments, "--json").out)
    assert result["status"] == "found"
    return result["translation"]


def _transfers(mirror):
    return [one for one in mirror.server.requests if one.method == "GET" and one.path.endswith(LINKS)]


@pytest.mark.slow
def test_the_real_avar_dumps_answer_with_no_flag_but_offline(shared, cli, mirror, download):
    mirror.database = "avwiki"
    mirror.files = {
        "page.sql.gz": (shared / "bridges/samples/avwiki-page.sql.gz").read_bytes(),
        LINKS: (shared / "formats/langlinks/avwiki-langlinks.sql.gz").read_bytes(),
    }
    done = download("--contact", CONTACT, lang="av")
    assert done.status == 0 and "Downloading 3.2 MB" in done.err and "avwiki-latest-redirect.sql.gz" in done.err
    assert all(f"({CONTACT})" in request.headers["User-Agent"] for request in mirror.server.requests)
    assert _found(cli, "Rasul Gamzatov", "--to", "av", "--offline") == "ХӀамзатил Расул"
    assert _found(cli, "Хунзахъ", "--from", "av", "--to", "en", "--offline") == "Khunzakh"


@pytest.mark.slow
def test_with_no_source_named_a_download_spares_wikipedia(cli, mirror, download, serve):
    mirror.files, wikipedia = _dumps("Tamisa", english="River Thames"), serve(lambda request: {})
    assert download().status == 0
    assert _found(cli, "River Thames", "--to", "pt", "--wikipedia-api", wikipedia.url + "/{wiki}") == "Tamisa"
    assert wikipedia.requests == []


@pytest.mark.slow
def test_running_again_fetches_only_a_new_version(mirror, download):
    assert download().status == 0
    assert "up to date" in download().err and len(_transfers(mirror)) == 1
    mirror.files = _dumps("Lundres")
    assert download().status == 0 and _london() == "Lundres"
    assert not (dumps_folder() / "ptwiki").exists()


@pytest.mark.slow
def test_a_damaged_index_is_not_up_to_date(download):
    download()
    next(anchortrans.list_downloads()[0].folder.glob("tables/*/checksums.json")).write_text("?")
    assert "up to date" not in download().err and _london() == "Londres"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "spoil", "cause"),
    [
        ("sha1", lambda data: _dumps(padding=1)[LINKS], "published checksum"),
        ("md5", lambda data: data[::-1], "published checksum"),
        (None, lambda data: data[:-20], "damaged or cut off"),
        (None, lambda data: b"<html>Sign in</html>", "damaged or cut off"),
        (None, lambda data: gzip.compress(gzip.decompress(data)[:-25]), "cut off"),
    ],
)
def test_a_bad_file_leaves_the_old_index(mirror, download, algorithm, spoil, cause):
    download()
    mirror.files, mirror.algorithm = _dumps("Lundres"), algorithm
    mirror.sent = {LINKS: spoil(mirror.files[LINKS])}
    failed = download()
    assert failed.status == 3 and cause in failed.err and _london() == "Londres"
    mirror.sent = {}
    assert download().status == 0 and _london() == "Lundres"


@pytest.mark.slow
@pytest.mark.parametrize("ranges", [True, False])
def test_a_later_run_resumes(cli, mirror, download, ranges):
    mirror.files, mirror.break_at, mirror.ranges = _dumps(padding=4000), 150_000, ranges
    assert download().status == 3
    assert cli("download", "--list").out.startswith("pt\tunfinished\t")
    assert cli("lookup", "Germany", "--to", "pt", "--offline").status == 0
    mirror.break_at = None
    mirror.server.requests.clear()
    assert "are here already" in download().err and _london() == "Londres"
    assert [one.headers["Range"] for one in _transfers(mirror)] == ["bytes=131072-"]
    assert not any(one.method == "GET" and "-page." in one.path for one in mirror.server.requests)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["the mirror", "our part"])
def test_a_part_that_no_longer_fits_is_fetched_anew(mirror, download, change):
    mirror.files, mirror.break_at = _dumps(padding=4000), 150_000
    download()
    mirror.break_at = None
    if change == "the mirror":
        mirror.files = _dumps(padding=4001)
    else:
        next(dumps_folder().rglob("*.part")).write_bytes(b"x" * 1000)
    assert download().status == 0 and _london() == "Londres"


def test_the_run_that_the_checksums_name_is_preferred(mirror, download):
    mirror.runs = ["latest", RUN]
    assert download().status == 0
    assert [one.path for one in _transfers(mirror)] == [f"/ptwiki/{RUN}/ptwiki-{RUN}-{LINKS}"]


@pytest.mark.slow
def test_a_mirror_that_refuses_head_and_asks_for_a_pause(mirror, download):
    pause = in_turn(Response(status=429, headers={"Retry-After": "0.3"}), None)
    mirror.server.answer = lambda one: pause(one) or (Response(status=501) if one.method == "HEAD" else mirror(one))
    assert download().status == 0
    assert mirror.server.requests[1].time - mirror.server.requests[0].time >= 0.3


@pytest.mark.slow
@pytest.mark.parametrize(("tag", "database"), [("nb", "nowiki"), ("yue", "zh_yuewiki"), ("be-tarask", "be_x_oldwiki")])
def test_a_wiki_with_a_name_of_its_own(cli, mirror, download, tag, database):
    mirror.database, mirror.files = database, _dumps("Temza", database, english="River Thames")
    assert download(lang=tag).status == 0
    assert json.loads(cli("lookup", "River Thames", "--to", tag, "--offline", "--json").out)["translation"] == "Temza"


def test_missing_files_are_a_note_or_an_error(mirror, download):
    done = download("--articles")
    assert done.status == 0 and "pages-articles.xml.bz2, so the index will lack anchors" in done.err
    del mirror.files[LINKS]
    failed = download()
    assert failed.status == 2 and f"has no ptwiki/latest/ptwiki-latest-{LINKS}" in failed.err


def test_listing_and_removing(cli, download, tmp_path):
    assert cli("download", "--list").out == ""
    download()
    language, _, _, held, folder = cli("download", "--list").out.rstrip().split("\t")
    assert (language, held, folder) == ("pt", "page, langlinks", str(tmp_path / "data/indexes/pt"))
    assert cli("download", "--lang", "PT-br", "--remove").status == 0
    assert cli("download", "--list").out == ""
    assert cli("download", "--lang", "pt", "--remove").status == 2


def test_the_users_own_files_are_left_alone(cli, mirror, download, tmp_path):
    notes = tmp_path / "mine/notes.txt"
    notes.parent.mkdir()
    notes.touch()
    assert download("-o", notes.parent).status == download("-o", notes.parent, "--remove").status == 2
    assert mirror.server.requests == []
    notes.unlink()
    assert download("-o", notes.parent).status == 0
    notes.touch()
    assert download("-o", notes.parent, "--remove", lang="ja").status == 2
    assert download("-o", notes.parent, "--remove").status == 0
    assert list(notes.parent.iterdir()) == [notes]


def test_what_stops_a_run_before_any_transfer(mirror, download, monkeypatch):
    assert "example" in download("--contact", "you@example.org").err
    with reserved(edition("pt")):
        assert "Another run" in download().err
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=100))
    assert "only 0.1 kB free" in download().err
    assert _transfers(mirror) == []


def test_a_mirrors_password_is_never_shown(cli, mirror):
    mirror.server.answer = in_turn(Response(status=403))
    failed = cli("download", "--lang", "pt", "--mirror", mirror.server.url.replace("//", "//me:s3cret@"))
    assert failed.status == 3 and "--contact" in failed.err and "s3cret" not in failed.err


def test_documents_use_a_download_under_its_wikis_name_and_none_that_is_unfinished(cli, mirror, download, tmp_path):
    mirror.database, mirror.files = "nowiki", _dumps("Themsen", "nowiki", english="River Thames")
    assert download(lang="nb").status == 0
    (tmp_path / "data/indexes/en").mkdir()
    done = cli("glossary", "--to", "nb", "--offline", "-o", "-", stdin="We rowed on the River Thames.")
    assert json.loads(done.out)["translation"] == "Themsen"


def _links(*rows):
    return sql_dump("ptwiki", "langlinks", ["ll_from", "ll_lang", "ll_title"], rows)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda mirror: mirror.files.update({LINKS: _links()}), "is empty"),
        (lambda mirror: mirror.files.update({LINKS: _links((9, "en", "Elsewhere"))}), "no entity"),
        (lambda mirror: mirror.unlisted.add(LINKS), "unfinished"),
        (lambda mirror: setattr(mirror, "jobs", {"pagetable": "done", "langlinkstable": "in-progress"}), "unfinished"),
        (lambda mirror: setattr(mirror, "jobs", {"redirecttable": "waiting"}), "unfinished"),
    ],
)
def test_a_poor_run_leaves_the_good_index(mirror, download, change, cause):
    mirror.jobs = {"pagetable": "done", "redirecttable": "skipped", "metahistory7zdump": "waiting"}
    assert download().status == 0
    mirror.files = _dumps("Lundres")
    change(mirror)
    failed = download()
    assert failed.status == 3 and cause in failed.err and _london() == "Londres"


@pytest.mark.slow
def test_dumps_that_lose_most_entities_need_replace(mirror, download):
    page = ["page_id", "page_namespace", "page_title", "page_is_redirect"]
    mirror.files["page.sql.gz"] = sql_dump("ptwiki", "page", page, [(n, 0, f"Vila_{n}", 0) for n in range(9)])
    mirror.files[LINKS] = _links(*((n, "en", f"Town {n}") for n in range(9)))
    download()
    mirror.files = _dumps()
    assert "the index has 9" in download().err
    assert download("--replace").status == 0 and _london() == "Londres"


@pytest.mark.slow
@pytest.mark.parametrize("rows", [None, []], ids=["missing", "empty"])
def test_an_update_does_not_drop_a_dump(mirror, download, rows):
    columns = ["pp_page", "pp_propname", "pp_value"]
    mirror.files["page_props.sql.gz"] = sql_dump("ptwiki", "page_props", columns, [(1, "wikibase_item", "Q84")])
    download()
    mirror.files = _dumps("Lundres")
    if rows is not None:
        mirror.files["page_props.sql.gz"] = sql_dump("ptwiki", "page_props", columns, rows)
    refused = download()
    assert refused.status == 2 and "page_props.sql.gz, which this run would drop" in refused.err
    assert download("--add").status == 0 and _london() == "Lundres"


def test_no_more_is_read_than_the_stated_size(mirror, download):
    def generous(request):
        reply = mirror(request)
        is_transfer = request.method == "GET" and request.path.endswith(LINKS)
        return Response(reply.body + bytes(2_000_000)) if is_transfer else reply

    mirror.server.answer, sizes = generous, []
    with pytest.raises(anchortrans.SourceError, match="size that the server states"):
        anchortrans.download("pt", mirror=mirror.server.url, progress=lambda done, total: sizes.append(done))
    assert max(sizes) < 100_000


@pytest.mark.slow
def test_the_users_own_index_is_not_replaced_unasked(cli, mirror, download, tmp_path):
    terms, folder = tmp_path / "terms.tsv", tmp_path / "ix"
    terms.write_text("en\tpt\nBlue Dock\tCais Azul\n")
    cli("index", terms, "--lang", "pt", "-o", folder)
    refused = download("-o", folder)
    assert refused.status == 2 and all(word in refused.err for word in ("terms.tsv", "--add", "--replace"))
    assert mirror.server.requests == []
    for title in ("Tamisa", "Tâmisa"):
        mirror.files = _dumps(title, english="River Thames")
        assert download("-o", folder, "--add").status == 0
        assert _found(cli, "River Thames", "--to", "pt", "--index", folder) == title
    assert download("-o", folder, "--remove").status == 2
    assert _found(cli, "Blue Dock", "--to", "pt", "--index", folder) == "Cais Azul"
    assert download("-o", folder, "--replace").status == download("-o", folder, "--remove").status == 0


def _with_english(serve, mirror):
    page = ["page_id", "page_namespace", "page_title", "page_is_redirect"]
    pages = [(1, 0, "London", 0), (2, 0, "Big_Smoke", 1), (3, 0, "Unlinked", 0), (4, 0, "Elsewhere", 1)]
    columns = ["rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"]
    redirects = sql_dump("enwiki", "redirect", columns, [(2, 0, "London", "", ""), (4, 0, "Unlinked", "", "")])
    english = Mirror("enwiki", {"page.sql.gz": sql_dump("enwiki", "page", page, pages), "redirect.sql.gz": redirects})
    mirror.server = serve(lambda request: (english if request.path.startswith("/enwiki") else mirror)(request))


def test_from_adds_that_languages_redirects_and_an_update_keeps_them(cli, serve, mirror, download):
    _with_english(serve, mirror)
    assert "--from en" in download().err
    assert json.loads(cli("lookup", "Big Smoke", "--to", "pt", "--offline", "--json").out)["entity"] is None
    said = download("--from", "en").err
    assert said.index("enwiki-latest-redirect.sql.gz  0.") < said.index("Entities: 1;")
    assert "gives no entities" not in said
    mirror.files = _dumps("Londrina")
    assert download().status == 0
    result = json.loads(cli("lookup", "Big Smoke", "--to", "pt", "--offline", "--json").out)
    assert ("Londrina", "bridge") in [(one["text"], one["proposer"]) for one in result["candidates"]]


def test_from_a_language_that_the_mirror_lacks_fetches_nothing(mirror, download):
    refused = download("--from", "de")
    assert (refused.status, "dewiki-latest-page.sql.gz" in refused.err, _transfers(mirror)) == (2, True, [])


@pytest.mark.parametrize(
    ("english", "local", "type"),
    [
        ("Margaret Olsen", "Margaret Olsen", "PER"),
        ("Velm County, Ohio", "Condado de Velm", "LOC"),
        ("Velm Town F.C.", "Velm Town Football Club", "ORG"),
        ("History of glass", "História do vidro", None),
    ],
)
def test_entities_get_types_from_their_titles(mirror, download, english, local, type):
    mirror.files = _dumps(local.replace(" ", "_"), english=english)
    download()
    with anchortrans.Source(offline=True, builtin=False).open("pt", "en") as backends:
        assert [one.type for one in backends.bridges([english], "en", "pt")[0]] == [type]


def _export(month, lists):
    """A server with a complete export of that month, and a later one that is under way."""
    root, site = "/other/mediawiki_content_current/ptwiki/", "<base>https://pt.wikipedia.org/wiki/A</base>"
    page = "<page><title>P{0}</title><ns>0</ns><id>{0}</id><revision><text>[[Londres]]</text></revision></page>"
    shards = {
        f"ptwiki-{month}-p{n}p{n}.xml.bz2": bz2.compress(
            f"<mediawiki><siteinfo>{site}</siteinfo>{page.format(n)}</mediawiki>".encode()
        )
        for n in (1, 2)
    }
    sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in shards.items())
    files = {f"{root}{month}/xml/bzip2/{name}": data for name, data in (shards | {"SHA256SUMS": sums}).items()}
    return files | ({root: f'<a href="{month}/">a</a> <a href="2999-01-01/">b</a>'} if lists else {})


@pytest.mark.parametrize("has_tables", [True, False])
@pytest.mark.parametrize("lists", [True, False])
def test_the_content_export_stands_in_for_a_classic_dump(serve, mirror, download, has_tables, lists):
    files = _export("2024-03-01" if lists else f"{date.today():%Y-%m}-01", lists)
    mirror.files = mirror.files if has_tables else {}

    def answer(request):
        if (data := files.get(request.path)) is None:
            return mirror(request)
        return Response(data * (request.method == "GET"), 200, {"Content-Length": len(data)})

    mirror.server = serve(answer)
    done = download(*["--articles"] * has_tables)
    assert (done.status, "links: 2." in done.err, "lack language links" in done.err) == (0, True, not has_tables)
    assert "up to date" in download().err
