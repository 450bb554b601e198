"""Names translated a second on one core: the shipped models beside Phonetisaurus, in one run.

    python -m benchmarks.name_speed --work DIR [LANGUAGE...]

DIR is the folder that `benchmarks.name_peers` filled. Both give the best spelling of the same test names. Neither is
charged for loading its model: each first translates a few dev names, and Phonetisaurus's time for those alone is taken
off. Times are CPU seconds.
"""

import argparse
import json
import time
from pathlib import Path

from anchortrans.names import Direction
from benchmarks import phonetisaurus_peer
from benchmarks.measure import RESULTS, save
from benchmarks.name_data import LANGUAGES, shipped_model
from benchmarks.name_peers import DIRECTIONS, Task

WARM_UP, TIMED = 10, 500


def our_seconds(direction: Direction, warm_up: list[str], names: list[str]) -> float:
    for name in warm_up:
        direction.translate(name, top=1)
    start = time.process_time()
    for name in names:
        direction.translate(name, top=1)
    return time.process_time() - start


def peer_seconds(model: Path, names: list[str]) -> float:
    start = phonetisaurus_peer.child_cpu_seconds()
    phonetisaurus_peer.translate(names, model)
    return phonetisaurus_peer.child_cpu_seconds() - start


def compare(task: Task, peer_model: Path) -> dict[str, float]:
    warm_up, names = task.names("dev")[:WARM_UP], task.names("test")[:TIMED]
    ours = our_seconds(getattr(shipped_model(task.language), task.direction), warm_up, names)
    peer = peer_seconds(peer_model, warm_up + names) - peer_seconds(peer_model, warm_up)
    return {"ours": round(len(names) / ours), "phonetisaurus": round(len(names) / peer), "ratio": round(peer / ours, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("languages", nargs="*")
    parser.add_argument("--work", type=Path, required=True)
    arguments = parser.parse_args()
    peers = json.loads((RESULTS / "name_peers.json").read_text())
    results: dict[str, dict[str, object]] = {}
    for language in arguments.languages or LANGUAGES:
        for direction in DIRECTIONS:
            peer_model = arguments.work / peers[language][direction]["phonetisaurus"]["model"]
            figures = compare(Task(language, direction, arguments.work), peer_model)
            results.setdefault(language, {})[direction] = figures
            print(language, direction, figures, flush=True)
    save("name_speed", results)


if __name__ == "__main__":
    main()
