"""Time `solve_many` and the local cluster beside the command, on all cores.

python -I python/benchmark.py COMMAND FILE

Without -I, Python would take the sources beside this file for the installed package.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import killer_batch as kb


def seconds(job: Callable[[], object]) -> float:
    """Time `job`, but not the freeing of what it returns."""
    start = time.perf_counter()
    _result = job()
    return time.perf_counter() - start


def main(command: str, file: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        alone = [command, file, "--quiet", "-o", str(Path(scratch, "report.csv"))]
        cluster = [sys.executable, "-m", "killer_batch.cluster", file, "--quiet"]
        cluster += ["-o", str(Path(scratch, "parts"))]
        times = {
            "command": seconds(lambda: subprocess.run(alone, check=True)),
            "solve_many": seconds(lambda: kb.solve_many(file)),
            "cluster": seconds(lambda: subprocess.run(cluster, check=True)),
        }
    for name, taken in times.items():
        print(f"{name:10} {taken:6.2f} s  {times['command'] / taken:4.0%} of the rate")


if __name__ == "__main__":
    main(*sys.argv[1:])
