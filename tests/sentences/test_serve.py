import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx
import pytest
from mcp import Client, StdioServerParameters

from anchortrans import InputError, Source, Translator
from anchortrans.net.loopback import LoopbackServer
from anchortrans.serve.glossary import ServedGlossary
from anchortrans.serve.http import create_app
from anchortrans.serve.tools import Tools

LINE = "Who wrote The Murders in the Rue Morgue?"


@pytest.fixture(scope="module")
def opened():
    return []


@pytest.fixture(scope="module")
def client(index, opened, tmp_path_factory):
    def translator(source, to):
        opened.append((source, to))
        return Translator(to, Source(index=index), source_language=source)

    (terms := tmp_path_factory.mktemp("terms") / "terms.csv").write_text("en,ja\nYork,ヨオク\n", encoding="utf-8")
    with Tools(translator, ServedGlossary(terms, "en", None)) as tools:
        server = LoopbackServer(create_app(tools))
        (thread := threading.Thread(target=server.run)).start()
        with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:
            yield client
        server.stop()
        thread.join()


def test_lookup(client):
    names = ["Paris", {"name": "Bank of Japan", "proposal": "イングランド銀行", "hint": None}, "York"]
    paris, bank, york = client.post("/lookup", json={"names": names, "to": "JA"}).json()["results"]
    assert (paris["translation"], paris["status"], paris["evidence"][0]["text"]) == ("パリ", "found", "パリ")
    assert (bank["proposal"]["finding"], bank["proposal"]["entity"]) == ("other_entity", "Bank of England")
    assert york["translation"] == "ヨオク"


def test_each_request_names_its_languages(client):
    def translation(name, **languages):
        return client.post("/lookup", json={"names": [name], **languages}).json()["results"][0]["translation"]

    assert translation("York", to="de") == "York"
    assert translation("ミュンヘン", **{"from": "ja", "to": "de"}) == "München"


def test_annotate_and_check(client):
    reply = client.post("/annotate", json={"text": LINE, "to": "ja"}).json()
    assert [(one["start"], one["translation"], one["status"]) for one in reply["names"]] == [
        (10, "モルグ街の殺人", "found")
    ]
    assert '= "モルグ街の殺人"' in reply["prompt"]
    for translation, problems in (
        ("誰が『モルグ街の殺人』を書いた?", []),
        ("誰がそれを書いた?", ["missing"]),
        ("", ["missing"]),
    ):
        reply = client.post("/check", json={"text": LINE, "translation": translation, "to": "ja"}).json()
        assert ([one["problem"] for one in reply["problems"]], reply["checked"]) == (problems, 1)
    assert client.post("/check", json={"text": "", "translation": "", "to": "ja"}).json()["checked"] == 0


@pytest.mark.parametrize(
    ("path", "request_", "status", "cause"),
    [
        ("lookup", {"json": {"names": ["Paris"]}}, 400, "lacks the field 'to'"),
        ("lookup", {"json": {"names": "Paris", "to": "ja"}}, 400, "a list as its 'names'"),
        ("lookup", {"json": {"names": [7], "to": "ja"}}, 400, "Name 1 must be a JSON object"),
        ("lookup", {"json": {"names": ["a", " "], "to": "ja"}}, 400, "Name 2: The name is empty"),
        ("lookup", {"json": {"names": ["a"] * 201, "to": "ja"}}, 400, "from 1 to 200"),
        ("lookup", {"json": {"names": [{"name": "a", "type": "x"}], "to": "ja"}}, 400, "Unknown type"),
        ("lookup", {"json": {"names": ["a"], "to": "en"}}, 400, "in en already"),
        ("annotate", {"json": {"text": "a", "to": "no such"}}, 400, "not a language tag"),
        ("annotate", {"json": {"txet": "a", "to": "ja"}}, 400, "unknown field 'txet'"),
        ("annotate", {"json": {"text": "a" * 50_001, "to": "ja"}}, 400, "limit is 50,000"),
        ("annotate", {"json": {"text": "a" * 1_000_001, "to": "ja"}}, 413, "1,000,000 bytes"),
        ("annotate", {"json": []}, 400, "must be a JSON object"),
        ("annotate", {"content": b'{"text": "\xff', "headers": {"content-type": "application/json"}}, 400, "not JSON"),
        ("annotate", {"content": b"{}", "headers": {"content-type": "text/plain"}}, 415, "Send JSON"),
        ("annotate", {"json": {}, "headers": {"host": "other.example"}}, 403, "only as 127.0.0.1"),
        ("annotate", {"json": {}, "headers": {"origin": "https://other.example"}}, 403, "other sites"),
        ("translate", {"json": {}}, 404, "/annotate"),
    ],
)
def test_bad_input_gets_its_cause(client, path, request_, status, cause):
    reply = client.post(path, **request_)
    assert reply.status_code == status and cause in reply.json()["error"]


def test_many_clients_get_the_answers_of_one(client, opened):
    lines = [LINE, "Angela Merkel left Paris.", "Merkel met Harold Zorblatt.", "Read the novel Dune in Munich."]
    requests = [{"text": text, "to": to} for text in lines for to in ("ja", "de", "ko")] * 4

    def ask(request):
        return client.post("/annotate", json=request).raise_for_status().json()

    with ThreadPoolExecutor(12) as clients:
        assert list(clients.map(ask, requests)) == list(map(ask, requests))
    assert opened.count(("en", "ko")) == 1


@pytest.mark.parametrize(
    ("content", "to", "answered"),
    [
        ("Paris\tパリス\n", None, ["ja"]),
        ("name,translation\nParis,巴里\n", None, ["zh"]),
        ("Paris\tParigi\n", "de", ["de"]),
        ("en,de,ja\nParis,Parigi,パリス\n", None, ["ja", "de"]),
    ],
)
def test_a_glossary_answers_only_for_its_language(tmp_path, content, to, answered):
    (path := tmp_path / "terms.txt").write_text(content, encoding="utf-8")
    glossary = ServedGlossary(path, "en", to)
    assert [tag for tag in ("ja", "zh", "de", "fr") if glossary.terms("en", tag)] == answered


def test_a_glossary_of_no_clear_language_is_refused(tmp_path):
    (path := tmp_path / "terms.tsv").write_text("Paris\tParigi\n")
    with pytest.raises(InputError, match="Name it with --to"):
        ServedGlossary(path, "en", None)


def test_a_missing_index_or_extra_is_named_at_the_start(cli, tmp_path, monkeypatch):
    status, _, err = cli("serve", "--port", "0", "--index", tmp_path / "none")
    assert status == 2 and "none" in err
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "the extra [serve]" in cli("serve", "--offline").err


@pytest.mark.slow
def test_the_command_serves_http():
    command = [sys.executable, "-m", "anchortrans", "serve", "--port", "0", "--offline"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
            reply = httpx.post(f"{url}lookup", json={"names": ["Norway"], "to": "de"}, trust_env=False, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
    assert (reply.json()["results"][0]["translation"], process.returncode) == ("Norwegen", 0)


@pytest.mark.slow
def test_the_sdks_client_uses_every_tool(index):
    arguments = ["-m", "anchortrans", "serve", "--index", str(index)]

    async def talk():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["lookup", "annotate", "check"]
            assert all(tool.description and tool.output_schema and tool.annotations.read_only_hint for tool in tools)
            refused = await client.call_tool("lookup", {"names": ["Paris"], "to": "no such"})
            assert refused.is_error and "not a language tag" in refused.content[0].text
            calls = {
                "lookup": {"names": ["Paris", {"name": "Munich", "proposal": "パリ"}]},
                "annotate": {"text": LINE},
                "check": {"text": LINE, "translation": "誰がそれを書いた?"},
            }
            return [
                (await client.call_tool(name, own | {"to": "ja"})).structured_content for name, own in calls.items()
            ]

    looked_up, annotated, checked = anyio.run(talk)
    assert [one["translation"] for one in looked_up["results"]] == ["パリ", "ミュンヘン"]
    assert looked_up["results"][1]["proposal"]["finding"] == "other_entity"
    assert annotated["names"][0]["evidence"][0]["text"] == checked["problems"][0]["expected"] == "モルグ街の殺人"
