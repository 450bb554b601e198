import csv
import json

import pytest

from anchortrans import InputError, Result


@pytest.mark.parametrize(
    ("name", "proposal", "finding", "owner"),
    [
        ("Bank of Japan", "日本銀行", "confirmed", "Bank of Japan"),
        ("Bank of Japan", "「日銀」", "confirmed", "Bank of Japan"),
        ("Bank of Japan", "イングランド銀行", "other_entity", "Bank of England"),
        ("Bank of Japan", "東京都立大学", "attested", None),
        ("Bank of Japan", "ジャパン銀行", "unseen", None),
    ],
)
def test_a_proposal_is_tested_and_leaves_a_sure_answer_alone(translator, name, proposal, finding, owner):
    result = translator.lookup(name, proposal=proposal)
    assert (result.translation, result.status) == ("日本銀行", "found")
    assert (result.proposal.finding, result.proposal.entity and result.proposal.entity.label) == (finding, owner)
    assert bool(result.proposal.evidence) == (finding != "unseen")
    assert Result.from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_a_described_name_is_attested(translator):
    result = translator.lookup("International Peace Bureau", "ORG", proposal="国際平和ビューロー")
    assert (result.translation, result.status, result.proposal.finding) == ("国際平和ビューロー", "found", "confirmed")


@pytest.mark.parametrize(
    ("proposal", "finding"), [("日本銀行", "other_entity"), ("東京都立大学", "attested"), ("印度国立の銀行", "unseen")]
)
def test_a_proposal_alone_makes_no_answer(translator, proposal, finding):
    result = translator.lookup("State Bank of India", "ORG", proposal=proposal)
    assert result.proposal.finding == finding
    assert result.translation != proposal and result.status in ("guessed", "not_found")


def test_another_sense_is_another_entity(translator):
    result = translator.lookup("Dune", context="the novel Dune", proposal="砂丘")
    assert (result.translation, result.proposal.finding) == ("デューン砂の惑星", "other_entity")


def test_the_command_says_whose_name_it_is(cli, index):
    out = cli("lookup", "Bank of Japan", "--to", "ja", "--index", index, "--proposal", "イングランド銀行").out
    assert "Proposal イングランド銀行: other_entity. The sources know it as the name of Bank of England." in out


def test_a_list_has_a_column_of_them(cli, index, tmp_path):
    rows = "Name;Proposal\nParis;パリ\nParis;ヨーク\nParis;\nMunich;民顕\nMunich;パリ\n"
    (names := tmp_path / "names.csv").write_text(rows, encoding="utf-8")
    (terms := tmp_path / "terms.tsv").write_text("Munich\t民顕\n", encoding="utf-8")
    out = cli("build", names, "--to", "ja", "--index", index, "--overrides", terms, "-o", "-", "--format", "tsv").out
    assert [(row["translation"], row["finding"]) for row in csv.DictReader(out.splitlines(), delimiter="\t")] == [
        ("パリ", "confirmed"),
        ("パリ", "other_entity"),
        ("パリ", ""),
        ("民顕", "confirmed"),
        ("民顕", "other_entity"),
    ]


def test_an_overlong_proposal_is_refused(translator):
    with pytest.raises(InputError, match="The proposal has 201 characters"):
        translator.lookup("Paris", proposal="x" * 201)
