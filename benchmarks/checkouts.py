"""Running this checkout and an earlier one with the same interpreter and libraries."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from anchortrans.files import StrPath

OURS = Path(__file__).parent.parent
PYTHON = (sys.executable, "-P")


class Time(NamedTuple):
    seconds: float
    cpu_seconds: float  # of all the command's processes


def environment(checkout: Path, **variables: str) -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": str(checkout.resolve()), **variables}


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(checkout: Path, *arguments: StrPath, **variables: str) -> Time:
    """Run the checkout's `anchortrans` command."""
    command, start, cpu = [*PYTHON, "-m", "anchortrans", *arguments], time.perf_counter(), children_cpu()
    subprocess.run(command, env=environment(checkout, **variables), capture_output=True, check=True)
    return Time(time.perf_counter() - start, children_cpu() - cpu)
