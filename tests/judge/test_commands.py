"""`lookup`, `train` and `evaluate`."""

import json
import sys

import pytest

from anchortrans.training.evaluation import Evaluation, Judgement, Rate
from tests.judge.web import index_of_links, links
from tests.support import ROOT

GOLD = ROOT / "fixtures" / "en-pt.gold.tsv"
SAMPLE = ("--to", "pt", "--sample")


def test_lookup_prints_the_translation_first(cli):
    status, out, _ = cli("lookup", "Ivory Coast", *SAMPLE)
    assert (status, out.splitlines()[0]) == (0, "Costa do Marfim")


def test_json_has_the_promised_fields(cli):
    result = json.loads(cli("lookup", " Barack Obama", "--to", "ZH_hans", "--sample", "--json").out)
    assert [result[key] for key in ("name", "from", "to", "status")] == [" Barack Obama", "en", "zh-Hans", "found"]
    assert {"text", "score", "features", "evidence"} <= result["candidates"][0].keys()
    assert {"kind", "text", "count", "target", "source"} <= result["candidates"][0]["evidence"][0].keys()


def test_explain_shows_shares_anchors_and_pages(cli):
    out = cli("lookup", "London", *SAMPLE, "--features", "paper", "--explain").out
    assert all(part in out for part in ("link_freq", "share", "anchor: Londres ×", "     on https://"))


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("Spock", *SAMPLE, "--features", "paper"), 1, ""),
        (("", *SAMPLE), 2, "empty"),
        (("London", *SAMPLE, "--type", "animal"), 2, "PER, LOC"),
        (("London", "--sample"), 2, "--to"),
        (("London", "--to", "Portuguese", "--sample"), 2, "language tag"),
        (("London", *SAMPLE, "--model", "missing.json"), 2, "missing.json"),
        (("Quito", "--to", "pt", "--replay", ROOT / "fixtures" / "en-pt.recording.json"), 3, "Quito"),
    ],
)
def test_exit_statuses(cli, arguments, status, message):
    outcome = cli("lookup", *arguments)
    assert outcome.status == status
    assert message in outcome.err


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--explain", "--json"])
def test_strangers_text_cannot_drive_the_terminal(cli, tmp_path, flag):
    page = "https://example.org/%1B[2J%0Ax"
    index = index_of_links(tmp_path, "pt", [*links("Lis\x1b]0;boa\u202e", page, 3), *links("Lisbon", page)])
    out = cli("lookup", "Lisbon\x9b", "--to", "pt", "--index", index, "--features", "paper", flag).out
    assert "example.org" in out
    assert not set(out) & {"\x1b", "\x9b", "\u202e"}


@pytest.mark.slow
@pytest.mark.parametrize("features", ["paper", "full"])
@pytest.mark.parametrize("scorer", ["classification", "jaccard"])
def test_a_trained_model_is_readable_and_works(cli, tmp_path, features, scorer):
    path = tmp_path / "model.json"
    assert cli("train", GOLD, *SAMPLE, "--features", features, "--scorer", scorer, "-o", path).status == 0
    model = json.loads(path.read_text(encoding="utf-8"))
    assert (model["format"], model["features"], model["scorer"]) == (3, features, scorer)
    assert ("pt" in model["global_counts"]) == (features == "paper")
    figures = json.loads(cli("evaluate", GOLD, *SAMPLE, "--model", path, "--json").out)
    assert figures["groups"]["linked"]["correct"]["percent"] >= {"paper": 50, "full": 85}[features]


def test_training_needs_something_to_learn_and_keeps_its_input(cli, tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text("Name;References\nLondon;Лондон\n", encoding="utf-8")
    assert "nothing to learn" in cli("train", gold, *SAMPLE, "-o", tmp_path / "model.json").err
    assert "also an input" in cli("train", gold, *SAMPLE, "-o", gold).err
    assert [path.name for path in tmp_path.iterdir()] == ["gold.csv"]


@pytest.mark.slow
def test_evaluate_counts_as_the_paper_does(cli, tmp_path):
    gold, plot = tmp_path / "gold.tsv", tmp_path / "curves.png"
    gold.write_text("name\treferences\nLondon\tLondra|Londres\nIvory Coast\tMarfim\nSpock\tSpock\n", encoding="utf-8")
    figures = json.loads(cli("evaluate", gold, *SAMPLE, "--features", "paper", "--json", "--plot", plot).out)
    rates = [figures[key] for key in ("correct", "exists", "accuracy_given_coverage")]
    assert [(rate["hits"], rate["total"]) for rate in rates] == [(1, 3), (2, 3), (1, 2)]
    assert [rate["hits"] for rate in figures["top_n"][::19]] == [1, 2]
    assert list(figures["baselines"]) == ["most frequent anchor", "equation 2 (Lu et al.)"]
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert "33.3% (6.1–79.2)" in cli("evaluate", gold, *SAMPLE, "--features", "paper").out


def test_wilsons_interval():
    assert (Rate(81, 263).interval, Rate(0, 20).interval) == ((25.5, 36.6), (0.0, 16.1))


def test_calibration_error_is_the_mean_gap_over_bins():
    outcomes = [(0.95, True), (0.95, False), (0.25, False), (0.25, False)]
    evaluation = Evaluation([Judgement("", "found", p, right, True, None, {}) for p, right in outcomes])
    assert evaluation.calibration_error == 0.35
    assert evaluation.precision_coverage() == [(0.95, 0.5, 0.5), (0.25, 1.0, 0.25)]


def test_a_plot_names_its_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("anchortrans.cli.commands.evaluate.find_spec", lambda name: None)
    refused = cli("evaluate", tmp_path / "gold.tsv", *SAMPLE, "--plot", tmp_path / "curves.png")
    assert (refused.status, "[plot]" in refused.err) == (2, True)


def test_fitting_names_its_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    (pairs := tmp_path / "pairs.tsv").write_text("foreign\tenglish\nნინო\tNino\n", encoding="utf-8")
    for command in (("train", GOLD, *SAMPLE), ("names", "train", pairs, "--lang", "ka", "--dev", pairs)):
        refused = cli(*command, "-o", tmp_path / "model")
        assert (refused.status, "[train]" in refused.err) == (2, True)
