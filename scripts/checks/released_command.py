#!/usr/bin/env python3
"""Fail if the command has lost a flag, value, default, column, route or field that was released.

The folder holds what was recorded of the release, one fact a line. The command may have more.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

STORED = Path(__file__).resolve().parents[2] / "tests/stored"
OPTION = re.compile(
    r"^ {2,6}(?:(-\w), )?(--[\w-]+)( <| \[<)?(.*?)(?=^ {2,6}-|\Z)", re.MULTILINE | re.DOTALL
)
# A default that is a value, and not a description such as `detected` or `all cores`.
DEFAULT = re.compile(r"\[default:\s+(?!detected)(\S+)\]")
# Keys that are the names of techniques, which depend on the puzzle.
OPEN_KEYS = {"techniques"}

# Each run, and the files that it writes; with none, standard output.
RUNS = {
    "faulty.csv": [],
    "solve faulty.csv --rate --keep label": [],
    "solve faulty.csv --rate --to jsonl": [],
    "check faulty.csv --csv": [],
    "check faulty.csv -o failures.csv": ["failures.csv"],
    "repair faulty.csv --report changes.csv -o cured.csv": ["changes.csv", "cured.csv"],
    "filter faulty.csv --grade easy": [],
    "convert good.csv": [],
    "convert good.csv --to jsonl": [],
    "generate --seed 1": [],
    "hint good.csv --json": [],
    "hint good.csv --json --all": [],
    "render one.csv -o one.png": [],
    "scan one.png": [],
    "filter faulty.csv --rate --to jsonl": [],
    "convert good.csv --to json": [],
    "convert good.csv --to json-index": [],
    "check good.csv --answers solution": [],
    "hint good.csv --all --to jsonl": [],
    "hint good.csv --candidates --json": [],
    "generate --seed 1 --variant 6x6;diagonals": [],
    "compare good.csv --strategies bitset,dlx --runs 2 --warm-up 0 --timeout 0 --sweep 1 -o old": [
        "old/times.csv",
        "old/summary.json",
    ],
    "compare good.csv --strategies bitset,dlx --runs 2 --warm-up 0 --timeout 1m --json"
    " --baseline old --fail-if-slower bitset:baseline:1000000": [],
}


@dataclass
class Command:
    path: Path
    folder: Path

    def run(self, *args: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.path, *args], cwd=self.folder, capture_output=True, text=True, check=False
        )


def flags(command: Command) -> Iterator[str]:
    listing = command.run("--help").stdout.partition("Commands:")[2].partition("Options:")[0]
    for name in ["", *re.findall(r"^  (\w+)", listing, re.MULTILINE)]:
        text = command.run(*name.split(), "--help").stdout.partition("Options:")[2]
        for short, long, value, about in OPTION.findall(text):
            flag = f"{name or 'killer-batch'} {long}"
            yield flag + {"": "", " <": " VALUE", " [<": " [VALUE]"}[value]
            if short:
                yield f"{flag} is {short}"
            yield from (f"{flag} defaults to {default}" for default in DEFAULT.findall(about))


def refused_values(command: Command, listed: Path) -> Iterator[str]:
    """Each line has commands, a flag and its values. `--help` ends a run once they are parsed."""
    for names, flag, *values in map(str.split, listed.read_text().splitlines()):
        for name in names.split(","):
            for value in values:
                if command.run(name, flag, value, "--help").returncode != 0:
                    yield f"{name} {flag} {value}"


def fields(value: object, path: str = "") -> Iterator[str]:
    """The path and type of all within a JSON value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            is_open = path.rpartition(".")[2] in OPEN_KEYS
            yield from fields(inner, f"{path}.{'*' if is_open else key}")
    elif isinstance(value, list):
        yield f"{path}[]"
        for inner in value:
            yield from fields(inner, f"{path}[]")
    elif value is None:
        yield path
    else:
        yield path
        yield f"{path} is {({bool: 'boolean', str: 'text'}).get(type(value), 'number')}"


def shape(text: str) -> Iterator[str]:
    """The fields of JSON or JSON Lines, or the columns of CSV with their places."""
    if text.startswith(("{", "[")):
        for document in text.splitlines() if text.startswith('{"') else [text]:
            yield from fields(json.loads(document))
    elif text:
        for place, name in enumerate(text.splitlines()[0].split(","), 1):
            yield f"column {place} is {name}"


def outputs(command: Command) -> Iterator[str]:
    for line, files in RUNS.items():
        ran = command.run(*line.split())
        yield f"{line}\texits {ran.returncode}"
        yield from (f"{line}\t{fact}" for fact in ([] if files else shape(ran.stdout)))
        for name in files:
            text = (command.folder / name).read_text()
            yield from (f"{line}\t{name} {fact}" for fact in shape(text))


def routes(command: Command, address: str) -> Iterator[str]:
    opener = build_opener(ProxyHandler({}))

    def send(route: str, body: object) -> tuple[int, str, bytes]:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            reply = opener.open(f"{address}api/{route}", data)
        except HTTPError as refusal:
            reply = refusal
        return reply.status, reply.headers["Content-Type"], reply.read()

    one, picture = ((command.folder / name).read_bytes() for name in ("one.csv", "one.png"))
    puzzle = json.loads(send("read", one)[2])["puzzles"][0]["puzzle"]
    first, *others = puzzle["cages"]
    mistyped = {"cages": [{**first, "sum": first["sum"] + 1}, *others]}
    requests: dict[str, object] = {
        "check": {"puzzle": puzzle},
        "check #open": {"puzzle": {}},
        "check #malformed": {},
        "solve": {"puzzle": {}},
        "solve #variant": {"puzzle": {"variant": "6x6;diagonals"}},
        "hint": {"puzzle": puzzle, "position": "." * 81},
        "diagnose": {"puzzle": mistyped},
        "generate": {"grade": "easy", "classic": False, "seed": 1},
        "generate #variant": {"grade": "easy", "seed": 1, "variant": "6x6;diagonals"},
        "read": one,
        "read #empty": b"",
        "scan": picture,
        "scan?corners=0,0,1,0,1,1,0,1 #text": one,
        "combos": None,
        "check #get": None,
        "nothing": None,
    }
    for name in ["svg", "png", "pdf", "csv", "jsonl", "jsudoku", "iss", "solo", "sudokupad"]:
        requests[f"export #{name}"] = {"puzzle": puzzle, "format": name, "title": "Monday"}
    for name, body in requests.items():
        status, kind, reply = send(name.split()[0], body)
        yield f"{name}\t{status} {kind}"
        if kind == "application/json":
            yield from (f"{name}\t{fact}" for fact in fields(json.loads(reply)))
        if status != 200:
            yield f"{name}\tcode {json.loads(reply)['error']['code']}"


def served(command: Command) -> list[str]:
    serve: list[Path | str] = [command.path, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            return list(routes(command, server.stdout.readline().decode().split()[-1]))
        finally:
            server.kill()


def facts(command: Command) -> dict[str, list[str]]:
    good = (STORED / "puzzles-v1/killers.csv").read_text()
    (command.folder / "good.csv").write_text(good)
    (command.folder / "one.csv").write_text("".join(good.splitlines(keepends=True)[:2]))
    faulty = (STORED / "reports-v1/in.csv").read_text()
    (command.folder / "faulty.csv").write_text(faulty)
    return {
        "flags.txt": list(flags(command)),
        "outputs.txt": list(outputs(command)),
        "routes.txt": served(command),
    }


def grouped(lines: list[str]) -> str:
    """Facts of the form `subject<tab>fact`, with each subject said once as a heading."""
    text, heading = "", ""
    for line in dict.fromkeys(lines):
        subject, tab, fact = line.rpartition("\t")
        text += (f"{subject}\n" if subject != heading else "") + f"{tab}{fact}\n"
        heading = subject
    return text


def ungrouped(text: str) -> Iterator[str]:
    heading = ""
    for line in text.splitlines():
        heading = heading if line.startswith("\t") else line
        yield heading + line if line.startswith("\t") else line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--record", action="store_true", help="the command is a new release")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = Command(args.command.resolve(), Path(scratch))
        lost = list(refused_values(command, args.folder / "values.txt"))
        for name, found in facts(command).items():
            if args.record:
                (args.folder / name).write_text(grouped(found))
            present = set(ungrouped(grouped(found)))
            released = ungrouped((args.folder / name).read_text())
            lost += [fact for fact in released if fact not in present]
    sys.exit("\n".join(f"released, and now gone or changed: {fact}" for fact in lost) or 0)


if __name__ == "__main__":
    main()
