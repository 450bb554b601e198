"""A step that takes over two seconds shows how far it is, and the time left."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Event
from types import SimpleNamespace

import pytest

from anchortrans import Source, Translator, check, extract
from anchortrans.cli import console
from anchortrans.glossary import build_glossary, export_glossary
from anchortrans.index import Index, build_index
from anchortrans.index.build import workers
from anchortrans.pipeline.batches import in_processes
from anchortrans.progress import watched, watched_by


@pytest.fixture
def report(monkeypatch, capsys):
    """Gives what is printed for some reports, each of a time, the units done and the total."""

    def printed(*reports):
        with console.ProgressBar("Reading") as bar:
            for now, done, total in reports:
                monkeypatch.setattr(console, "time", SimpleNamespace(monotonic=lambda now=now: now))
                bar(done, total)
        return capsys.readouterr().err

    return printed


def test_a_short_step_is_silent(report):
    assert report((0, 0, 100), (1.9, 90, 100), (2.1, 100, 100)) == ""


def test_a_long_one_says_the_time_left_now_and_then(report):
    lines = report((0, 0, 100), (2, 1, 100), (3, 2, 100), (20, 50, 100)).splitlines()
    assert lines == ["Reading: 1%, about 3 min left", "Reading: 50%, about 20 s left"]


def test_start_up_does_not_count_as_speed(report):
    assert report((0, 0, 1001), (5, 1, 1001), (5.1, 32, 1001), (7, 201, 1001)) == "Reading: 20%, about 8 s left\n"


def test_what_an_earlier_run_did_does_not_count_as_speed(report):
    assert report((0, 80, 100), (5, 90, 100)) == "Reading: 90%, about 5 s left\n"


def test_a_terminal_gets_a_bar(report, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    shown = report((0, 0, 100), (5, 50, 100))
    assert "━" in shown and "50%, about 5 s left" in shown


@pytest.fixture
def steps():
    """By name, the last report of each step."""
    seen = {}
    with watched_by(lambda step: nullcontext(lambda done, total: seen.update({step: (done, total)}))):
        yield seen


def test_the_long_steps_of_each_job_report_to_their_end(steps, tmp_path):
    (table := tmp_path / "t.tsv").write_text("en\tpt\nLisbon\tLisboa\n")
    (text := tmp_path / "a.txt").write_text("We flew to Lisbon.\n")
    (translation := tmp_path / "b.txt").write_text("Voámos para Lisboa.\n")
    (names := tmp_path / "names.txt").write_text("Lisbon\n")
    results, index = tmp_path / "names.jsonl", tmp_path / "index"
    build_index([table], index, "pt", workers=1)
    assert steps["Writing entities"] == (1, 1)
    with Translator("pt", Source(index=index)) as translator:
        jobs = {
            "Checking the sources": Index(index).check,
            "Finding names": lambda: extract(text, recogniser="light"),
            "Writing": lambda: build_glossary(names, translator, results),
            "Reading": lambda: export_glossary(results, tmp_path / "names.csv"),
            "Checking": lambda: check(text, translation, to="pt", translator=translator),
        }
        for step, job in jobs.items():
            steps.clear()
            job()
            assert steps[step][0] == steps[step][1] > 0, step


def test_a_workers_steps_are_shown_by_its_parent(tmp_path):
    seen, is_seen = [], Event()

    def task():
        for _ in watched("Writing entities", [1], 2):
            assert is_seen.wait(30)
        return "done"

    def watcher(step):
        seen.append(step)
        is_seen.set()
        return nullcontext(lambda done, total: None)

    with ThreadPoolExecutor(1) as executor, watched_by(watcher):
        assert workers.Workers(2, tmp_path, executor).start(task)() == "done"
    assert seen == ["Writing entities"]


def start_talking():
    logging.getLogger("anchortrans.names").info("Opened.")
    return talk


def talk(entries):
    logging.getLogger("anchortrans.names").info("Compiling 100% of it.")
    return entries


def test_what_workers_say_of_their_work_is_said_once(caplog):
    before = set(threading.enumerate())
    with caplog.at_level("INFO", "anchortrans"):
        assert list(in_processes(start_talking, iter(range(200)), 2)) == list(range(200))
        for thread in set(threading.enumerate()) - before:
            thread.join(10)
    assert caplog.messages == ["Compiling 100% of it."]
    assert set(threading.enumerate()) <= before
