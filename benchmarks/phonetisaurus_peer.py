"""Phonetisaurus as a name translator: its own three training programs and its decoder, on characters."""

import resource
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import phonetisaurus

Pair = tuple[str, str]

_DEFAULT_ITERATIONS = 11

# Phonetisaurus reserves these characters, so each travels as a stand-in. Spaces are thereby kept.
_HIDE = str.maketrans(" \xa0_|}", "▁▁▂▃▄")
_SHOW = str.maketrans("▁▂▃▄", " _|}")


@dataclass(frozen=True)
class Settings:
    """The longest chunk on each side of an alignment, and whether a target character may come from nothing."""

    source_max: int = 2
    target_max: int = 2
    insertions: bool = False
    iterations: int = _DEFAULT_ITERATIONS

    def __str__(self) -> str:
        cut_short = f"-{self.iterations}" if self.iterations != _DEFAULT_ITERATIONS else ""
        return f"{self.source_max}x{self.target_max}{'i' if self.insertions else ''}{cut_short}"


def _run(*command: object) -> str:
    environment = phonetisaurus.guess_environment()
    return subprocess.run([*map(str, command)], env=environment, capture_output=True, check=True).stdout.decode()


def _hide(name: str) -> str:
    return name.lower().translate(_HIDE)


def child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _write_lexicon(pairs: Iterable[Pair], path: Path) -> None:
    path.write_text("".join(f"{_hide(source)}\t{' '.join(_hide(target))}\n" for source, target in pairs), "utf-8")


def train(pairs: Sequence[Pair], em_pairs: Sequence[Pair], settings: Settings, model: Path) -> None:
    """The steps of `phonetisaurus-train`. The aligner learns from `em_pairs`, the 8-gram model from all `pairs`."""
    with tempfile.TemporaryDirectory(dir=model.parent) as folder:
        lexicon, aligner, corpus, arpa, fst = (Path(folder, name) for name in ("lex", "align", "corpus", "arpa", "fst"))
        align = (
            "phonetisaurus-align",
            f"--input={lexicon}",
            f"--ofile={corpus}",
            f"--seq1_del={str(settings.insertions).lower()}",
            "--seq2_del=true",
            f"--seq1_max={settings.source_max}",
            f"--seq2_max={settings.target_max}",
        )
        _write_lexicon(em_pairs, lexicon)
        _run(*align, f"--iter={settings.iterations}", f"--write_model={aligner}")
        if len(em_pairs) < len(pairs):
            _write_lexicon(pairs, lexicon)
            _run(*align, "--load_model", f"--model_file={aligner}", "--iter=0")
        _run("estimate-ngram", "-o", 8, "-t", corpus, "-wl", arpa)
        _run("phonetisaurus-arpa2wfst", f"--lm={arpa}", f"--ofile={fst}")
        fst.replace(model)


def translate(names: Sequence[str], model: Path) -> list[str]:
    """The best spelling of each name, or an empty string where the decoder has none."""
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "words")
        words.write_text("".join(f"{_hide(name)}\n" for name in names), encoding="utf-8")
        output = _run("phonetisaurus-g2pfst", f"--model={model}", f"--wordlist={words}", "--nbest=1")
    rows = (line.split("\t") for line in output.split("\n") if line)
    best = {word: spelling.replace(" ", "").translate(_SHOW) for word, _cost, spelling in rows}
    return [best.get(_hide(name), "") for name in names]
