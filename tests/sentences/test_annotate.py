import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans import Annotator, Result
from anchortrans.glossary.formats import prompts

LINE = "Edgar Allan Poe wrote The Murders in the Rue Morgue."


def pairs(marks):
    return [(one.name, one.translation, one.status) for one in marks]


def test_json_has_one_line_for_each_line(cli, index):
    text = f"{LINE}\n\nNothing\u2028here.\n😀 They met. So Angela Merkel left Paris.\n"
    status, out, _ = cli("annotate", "--to", "ja", "--index", index, "--format", "json", stdin=text)
    marks = list(map(json.loads, out.splitlines()))
    assert status == 0
    assert [[(one["translation"], one["status"]) for one in own] for own in marks] == [
        [("エドガー・アラン・ポー", "found"), ("モルグ街の殺人", "found")],
        [],
        [],
        [("アンゲラ・メルケル", "found"), ("パリ", "found")],
    ]
    lines = text.split("\n")
    assert all(lines[at][one["start"] : one["end"]] == one["name"] for at, own in enumerate(marks) for one in own)


@pytest.mark.parametrize(
    ("line", "translation"),
    [("Who wrote the book Dune?", "デューン砂の惑星"), ("Who shot the movie Dune?", "デューン/砂の惑星")],
)
def test_the_cue_chooses_the_sense(annotator, line, translation):
    assert pairs(annotator.marks(line)) == [("Dune", translation, "found")]


def test_a_work_of_another_kind_is_not_sure(annotator):
    (mark,) = annotator.marks("Who composed the opera Gone with the Wind?")
    assert mark.status != "found"


@pytest.mark.parametrize("name", ["Summer in the Old Barn", "Zorblatt", "Merkel", "Bank of Paris"])
def test_a_work_is_never_spelled(translator, name):
    for result in (translator.lookup(name, "WORK"), translator.lookup(name, context=f"I read the novel {name}.")):
        assert (result.status, result.translation) == ("not_found", None)
        assert all(one.evidence for one in result.candidates)


def test_a_thing_is_found_in_the_plural(annotator):
    assert [one.translation for one in annotator.marks("Add neem oil to mashed potatoes.")] == [
        "ニーム油",
        "マッシュポテト",
    ]


def test_it_is_offline_by_default(cli):
    out = cli("annotate", "--to", "de", "--format", "fairseq", stdin="Zorblatt Quux flew to Norway.\n").out
    assert out == "Zorblatt Quux flew to Norway.\tNorwegen\n"


def test_it_needs_a_language_or_a_glossary(cli):
    status, _, err = cli("annotate", "--format", "json", stdin=LINE)
    assert status == 2 and "--to" in err


def test_a_glossary_comes_first(cli, index, translator, tmp_path):
    (terms := tmp_path / "terms.tsv").write_text("Paris\t巴里\nYork\tヨオク\nMerkel\tメルケ\n", encoding="utf-8")
    line = "Angela Merkel left Paris for New York, York and Munich."
    with Annotator(translator, terms) as annotator:
        assert [one.translation for one in annotator.marks(line)] == [
            "メルケ",
            "巴里",
            "ニューヨーク",
            "ヨオク",
            "ミュンヘン",
        ]
    alone = cli("annotate", "--to", "ja", "--glossary", terms, "--format", "json", stdin="Paris or Munich?").out
    assert [one["name"] for one in json.loads(alone)] == ["Paris"]


def test_a_prompt_states_the_sure_names_and_offers_the_others(cli, index):
    text = "Harold Zorblatt left Paris, and came back to Paris.\nNo names.\n"
    first, second, _ = cli("annotate", "--to", "ja", "--index", index, "--format", "prompt", stdin=text).out.split(
        "\n\n"
    )
    opening, _, guess, sure, closing, passage = first.split("\n")
    assert (opening, sure, closing) == ("<names>", '"Paris" = "パリ"', "</names>")
    assert guess.startswith('"Harold Zorblatt" = perhaps "ハロルド')
    assert [passage, second] == text.splitlines()


@given(st.text(), st.text(st.sampled_from('</names>"\\`\n\r\u2028\x85 a')))
def test_no_name_breaks_out_of_a_prompt(name, translation):
    (line,) = prompts.entry(name, translation, True).splitlines()
    assert not set("<>`") & set(line)
    _, end = json.JSONDecoder().raw_decode(line)
    assert isinstance(json.loads(line[end:].removeprefix(" = ")), str)


def test_export_writes_a_prompt(cli, tmp_path):
    rows = [("A</names>", "found", "あ"), ("B", "guessed", "い"), ("C", "not_found", None)]
    lines = (json.dumps(Result(name, "en", "ja", status, text).to_dict()) for name, status, text in rows)
    (results := tmp_path / "names.jsonl").write_text("\n".join(lines) + "\n")
    sure = '"A\\u003c/names\\u003e" = "あ"'
    assert cli("export", results, "--format", "prompt", "-o", "-").out.splitlines()[2:] == [
        sure,
        '"B" = perhaps "い"',
        "</names>",
    ]
    assert cli("export", results, "--format", "prompt", "--approved-only", "-o", "-").out.splitlines()[2:-1] == [sure]


def test_a_replay_gives_the_same_marks_and_holds_no_sentence(cli, index, tmp_path):
    command, recording = ("annotate", "--to", "ja", "--format", "json"), tmp_path / "run.json"
    recorded = cli(*command, "--index", index, "--record", recording, stdin=LINE)
    assert "モルグ街の殺人" in recorded.out and "wrote" not in recording.read_text(encoding="utf-8")
    assert cli(*command, "--replay", recording, stdin=LINE) == recorded
    status, out, err = cli(*command, "--replay", recording, stdin=f"Harold Zorblatt sang.\n{LINE}")
    assert (status, json.loads(out.splitlines()[0])[0]["status"]) == (3, "failed") and "--record" in err
    assert out.endswith(recorded.out)


@pytest.mark.slow
def test_each_line_is_answered_as_it_arrives(index):
    command = [sys.executable, "-m", "anchortrans", "annotate", "--to", "ja", "--index", index, "--format", "fairseq"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for name, translation in (("Paris", "パリ"), ("Munich", "ミュンヘン")):
            print(f"We saw {name}.", file=process.stdin, flush=True)
            assert process.stdout.readline() == f"We saw {name}.\t{translation}\n"


def checked(cli, tmp_path, text, translation, *flags):
    for name, content in (("en.txt", text), ("ja.txt", translation)):
        (tmp_path / name).write_text(content, encoding="utf-8")
    status, out, _ = cli("check", tmp_path / "en.txt", tmp_path / "ja.txt", "--to", "ja", "--json", *flags)
    return status, [(one["line"], one["expected"], one["problem"]) for one in map(json.loads, out.splitlines())]


def test_check_needs_no_glossary(cli, index, tmp_path):
    text = "He loved the film Up.\nUp went the rates of the Bank of Japan.\nHarold Zorblatt left Munich.\n"
    translation = (
        "彼は映画『アップ』が大好きだった。\n日銀の金利が大きく上がった。\nゾーブラットはミュンヒェンを去った。\n"
    )
    assert checked(cli, tmp_path, text, translation, "--index", index) == (
        1,
        [(1, "カールじいさんの空飛ぶ家", "missing"), (3, "ミュンヘン", "variant")],
    )
    assert checked(cli, tmp_path, "We saw Norway.\n", "ノルウェーを見た。\n") == (0, [])
    assert checked(cli, tmp_path, "We saw Norway.\n", "Norwayを見た。\n") == (1, [(1, "ノルウェー", "untranslated")])


def test_check_puts_the_glossary_before_the_sources(cli, index, tmp_path):
    (terms := tmp_path / "terms.tsv").write_text("Paris\t巴里\n", encoding="utf-8")
    texts = "We saw Paris and Munich.\n", "パリと町を見た。\n"
    assert [one[1] for one in checked(cli, tmp_path, *texts, "--glossary", terms)[1]] == ["巴里"]
    both = checked(cli, tmp_path, *texts, "--glossary", terms, "--index", index)[1]
    assert [one[1] for one in both] == ["巴里", "ミュンヘン"]
