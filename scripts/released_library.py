#!/usr/bin/env python3
"""Fail if a released Rust signature or Python name has changed.

`cargo semver-checks` finds the Rust items that are gone, but it compares no types, and misses the
loss of a trait that was implemented by hand. This script covers both, from rustdoc's JSON.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

# The parts of rustdoc's description that say which types an item takes and gives.
TYPED_PARTS = {
    "function": ["sig", "generics"],
    "constant": ["type"],
    "static": ["type"],
    "assoc_const": ["type"],
    "assoc_type": ["type"],
    "type_alias": ["type"],
}


class Crate:
    """Rustdoc's JSON of one version."""

    def __init__(self, path: Path) -> None:
        described = json.loads(path.read_bytes())
        self.index, self.paths = described["index"], described["paths"]
        self.signatures = set(self.walk(self.index[str(described["root"])], "killer_batch"))

    def items(self, ids: list[int | None], only_public: bool) -> Iterator[Any]:
        found = (self.index[str(i)] for i in ids if str(i) in self.index)
        return (item for item in found if not only_public or item["visibility"] == "public")

    def walk(self, item: Any, path: str) -> Iterator[str]:
        """A line for `item` and for all that is public within it."""
        ((kind, inner),) = item["inner"].items()
        if kind == "struct_field":
            yield f"{path}: {self.spell(inner)}"
        elif kind in TYPED_PARTS:
            yield f"{path}: {self.spell([inner[part] for part in TYPED_PARTS[kind]])}"
        elif kind == "use":
            for target in self.items([inner["id"]], only_public=False):
                yield from self.walk(target, path.rpartition("::")[0] if inner["is_glob"] else path)
        elif kind == "impl" and inner["trait"]:
            if not inner["is_synthetic"] and not inner["blanket_impl"] and self.is_shown(inner):
                path = f"{path}: impl {self.spell(inner['trait'])} for {self.spell(inner['for'])}"
                yield path
                for member in self.items(inner["items"], only_public=False):
                    if "assoc_type" in member["inner"]:
                        yield from self.walk(member, f"{path}::{member['name']}")
        elif isinstance(inner, dict):
            for member in self.items(members(inner), kind in ("module", "struct", "impl")):
                name = member["name"] or member["inner"]["use"]["name"]
                yield from self.walk(member, f"{path}::{name}")
            for block in self.items(inner.get("impls", []), only_public=False):
                yield from self.walk(block, path)

    def is_shown(self, part: Any) -> bool:
        """Whether `part` names no private type or trait."""
        if isinstance(part, dict):
            named = self.index.get(str(part.get("id")), {"visibility": "public"})
            return named["visibility"] == "public" and self.is_shown(list(part.values()))
        return not isinstance(part, list) or all(map(self.is_shown, part))

    def spell(self, part: Any) -> str:
        """`part` without what a caller cannot see: where a type lives, and the names of arguments."""
        if isinstance(part, list):
            return ", ".join(filter(None, map(self.spell, part)))
        if isinstance(part, str):
            return "" if part.startswith("'") and part != "'static" else part
        if not isinstance(part, dict):
            return str(part or "")
        if "path" in part and "id" in part:
            name = self.paths.get(str(part["id"]), {"path": part["path"].split("::")})["path"][-1]
            return f"{name}{self.spell(part['args'])}"
        if "is_c_variadic" in part:
            return f"fn({self.spell([kind for _, kind in part['inputs']])}) -> {self.spell(part['output'])}"
        spelt = ((key, self.spell(value)) for key, value in part.items())
        return " ".join(WRAPPERS.get(key, key + "({})").format(text) for key, text in spelt if text)


# How to spell the commonest of rustdoc's keys, so that a failure can be read.
WRAPPERS = {
    **dict.fromkeys(["resolved_path", "primitive", "generic", "type", "args", "trait"], "{}"),
    "angle_bracketed": "<{}>",
    "borrowed_ref": "&{}",
    "is_mutable": "mut",
    "slice": "[{}]",
}


def members(inner: Any) -> list[int | None]:
    """The items of a module, trait or impl, the variants of an enum, or the fields of a type."""
    if not isinstance(inner.get("kind"), dict):
        return list(inner.get("items") or inner.get("variants") or [])
    (fields,) = inner["kind"].values()
    return list(fields["fields"] if isinstance(fields, dict) else fields)


def rust_breaks(old: Path, new: Path) -> list[str]:
    released = Crate(old).signatures
    print(f"{len(released)} Rust signatures were released")
    return [f"gone or changed: {line}" for line in sorted(released - Crate(new).signatures)]


def python_breaks(old: Path, new: Path) -> list[str]:
    was, now = (
        griffe.load("killer_batch", search_paths=[folder], try_relative_path=False)
        for folder in (old, new)
    )
    return [found.explain() for found in griffe.find_breaking_changes(was, now)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rustdoc", type=Path, nargs=2, help="the release's JSON, and today's")
    parser.add_argument("python", type=Path, nargs=2, help="the folders that hold each package")
    args = parser.parse_args()
    breaks = rust_breaks(*args.rustdoc) + python_breaks(*args.python)
    sys.exit("\n".join(breaks) or 0)


if __name__ == "__main__":
    main()
