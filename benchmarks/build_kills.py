"""Kill `build` at random moments and resume it. Each time that it finishes, its output must equal an unbroken one's.

Usage: python -m benchmarks.build_kills
"""

import os
import random
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from anchortrans.files import write_text
from benchmarks.lists import english_names
from benchmarks.measure import ANCHORTRANS, measure, save

KILLS = 20
NAMES = 400
REPEATS = 20  # of the list, so that writing the output takes long enough to be hit too


def was_killed(command: list[str], seconds: float | None) -> bool:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            if process.wait(seconds):
                raise subprocess.CalledProcessError(process.returncode, command)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return True
    return False


def main() -> None:
    chance = random.Random(0)
    figures = dict.fromkeys(("kills", "kills_while_writing", "finished_builds", "identical"), 0)
    with TemporaryDirectory() as folder:
        listing, output = Path(folder, "names.txt"), Path(folder, "names.jsonl")
        write_text(listing, "\n".join(english_names(NAMES) * REPEATS))
        command = [*ANCHORTRANS, "build", str(listing), "--to", "zh", "--sample", "-o", str(output)]
        seconds = min(measure(*command).seconds for _ in ("cold", "warm"))
        expected = output.read_bytes()
        output.unlink()
        killed = False
        while killed or figures["kills"] < KILLS:
            if killed := was_killed(command, chance.uniform(0, seconds / 2) if figures["kills"] < KILLS else None):
                figures["kills"] += 1
                figures["kills_while_writing"] += Path(f"{output}.progress", "staging", output.name).exists()
            else:
                figures["finished_builds"] += 1
                figures["identical"] += output.read_bytes() == expected
                output.unlink()
    print(figures)
    save("build_kills", figures)
    sys.exit(figures["identical"] != figures["finished_builds"])


if __name__ == "__main__":
    main()
