"""The manual is true: its `console` and `pycon` examples run, its links lead somewhere, and it misses nothing."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import anchortrans
from anchortrans.cli.app import COMMANDS
from anchortrans.features import FEATURES
from tests.support import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("features/*.md")])
ONLY_IF_SLOW = re.compile(r"(?m)^(Compiling .*|[A-Z][a-z ]+: \d+%(, about .* left)?)\n")


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [str(page.relative_to(ROOT)) for page in PAGES if blocks(page, language)]


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("console"))
def test_console_examples(page, tmp_path):
    """A page's commands run in one new folder. Where an output is shown it must match; `...` stands for anything."""
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE):
        if re.search(r"anchortrans (lookup|build|glossary|train|evaluate)", command):
            assert re.search("--(sample|index|replay|offline)", command), "an example that runs must stay offline"
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        output = ONLY_IF_SLOW.sub("", done.stdout.decode())
        assert done.returncode == 0 or shown, f"{command}\n{output}"
        assert not shown or doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), (
            f"{command}\n{output}"
        )


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def headings(page):
    titles = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, fragment in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
            target = page.parent / path if path else page
            if not target.exists() or (fragment and fragment not in headings(target)):
                broken.append(f"{page.name}: {path}#{fragment}")
    assert broken == []


def test_each_feature_is_on_the_features_page():
    assert [name for name in FEATURES if f"`{name}`" not in text_of("features/README.md")] == []


@pytest.mark.slow
@pytest.mark.parametrize("command", [*(name for name in COMMANDS if name != "names"), "names train", "names translate"])
def test_each_command_has_an_example_in_its_help_and_a_place_in_the_manual(cli, command):
    status, out, _ = cli(*command.split(), "--help")
    assert status == 0
    assert f"anchortrans {command}" in out.split("\n", 1)[1]
    assert f"anchortrans {command}" in text_of("docs/commands.md")


def test_each_public_name_is_in_the_manual():
    assert [
        name for name in anchortrans.__all__ if not getattr(anchortrans, name) or name not in text_of("docs/api.md")
    ] == []


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = text_of("README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
    (command,) = [line for line in readme.splitlines() if line.endswith("pytest")]
    assert command in text_of(".ci/run")


@pytest.mark.slow
def test_the_readme_shows_the_real_output_of_its_first_command(cli, tmp_path, monkeypatch):
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    monkeypatch.chdir(tmp_path)
    command, cut = blocks("README.md", "sh")[0].rsplit("anchortrans", 1)[1].split("&&")
    assert cli(*shlex.split(command), "--recogniser", "light").status == 0  # as in a plain install
    shown = subprocess.run(shlex.split(cut), capture_output=True, encoding="utf-8", check=True).stdout
    assert shown.startswith(blocks("README.md", "text")[0].removesuffix("...\n"))


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_the_list_of_commands_says_what_each_does(arguments):
    done = subprocess.run([sys.executable, "-m", "anchortrans", *arguments], capture_output=True, encoding="utf-8")
    assert [name for name in COMMANDS if not re.search(rf"{name} +[A-Z]\w+ ", done.stdout)] == []
