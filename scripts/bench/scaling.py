"""Time the whole `solve` command on one thread and on several, in interleaved runs.

Cores that share a cache, a physical core or a busy host slow each other down. So each round also
runs as many one-thread commands side by side: their throughput is the most that threads could give.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def seconds(command: list[str], threads: int, copies: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        runs = [
            subprocess.Popen([*command, f"--threads={threads}", f"--output={folder}/{copy}.csv"])
            for copy in range(copies)
        ]
        if any(run.wait() for run in runs):
            raise SystemExit(f"{' '.join(command)} failed")
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--command", default="target/release/killer-batch")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=15)
    args = parser.parse_args()

    n = args.threads
    for file in args.files:
        command = [args.command, "solve", "--quiet", str(file)]
        rounds = [
            (seconds(command, 1, 1), seconds(command, n, 1), seconds(command, 1, n))
            for _ in range(args.rounds)
        ]
        one, many, _ = (statistics.median(times) for times in zip(*rounds, strict=True))
        gain = statistics.median(one / many for one, many, _ in rounds)
        most = statistics.median(n * one / apart for one, _, apart in rounds)
        print(
            f"{file.name}: 1 thread {one * 1e3:.0f} ms, {n} threads {many * 1e3:.0f} ms: "
            f"{gain:.2f} times; {n} separate commands {most:.2f} times"
        )


if __name__ == "__main__":
    main()
