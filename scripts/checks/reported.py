"""Checks that each file that was once misread gives what its expected.csv wants.

Usage: check_reported.py KILLER_BATCH FOLDER, where FOLDER has expected.csv and files/.
"""

import csv
import io
import subprocess
import sys
from pathlib import Path

Row = dict[str, str]


def is_as_wanted(wanted: Row, rows: list[Row], exit_code: int, stderr: str) -> bool:
    count = int(wanted["rows"])
    statuses = [row["status"] for row in rows]
    is_told = wanted["mention"] in stderr + "".join(row["message"] for row in rows)
    is_read = exit_code == 0 and len(rows) == count and "invalid" not in statuses
    is_read = is_read and (rows[0]["solution"], rows[0]["message"]) == (wanted["solution"], "")
    is_refused = exit_code != 0 and set(statuses) <= {"invalid"}
    return {
        "read": is_read,
        "refused": is_refused and len(rows) <= count and is_told,
        "either": is_read or is_refused and len(rows) <= 1,
        "told": is_told,
        "not-plain": is_told or "unique" not in statuses,
        "one-bad": len(rows) == count and statuses.count("invalid") == 1,
    }[wanted["want"]]


def main() -> int:
    command, folder = sys.argv[1], Path(sys.argv[2])
    with (folder / "expected.csv").open(newline="") as file:
        expected = list(csv.DictReader(file))
    failed = 0
    for wanted in expected:
        solve = [command, str(folder / "files" / wanted["file"])]
        run = subprocess.run(solve, capture_output=True, text=True, check=False)
        rows = list(csv.DictReader(io.StringIO(run.stdout)))
        if not is_as_wanted(wanted, rows, run.returncode, run.stderr):
            failed += 1
            print(f"{wanted['file']}: not {wanted['want']}:\n{run.stdout}{run.stderr}")
    print(f"{len(expected) - failed} of {len(expected)} reported files give what is wanted")
    return 1 if failed or not expected else 0


if __name__ == "__main__":
    sys.exit(main())
