"""Has strlint write copies of a map, and says what each must hold."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Texts = dict[str, str]
"""A place is "map-title", "map-description", or a trigger and its action, as in "3.0"."""

EDITABLE = {"map-title", "map-description", "trigger-text"}
PREFIX = "새 "
PAST_THE_LIMIT = "x" * 66_000


@dataclass(frozen=True)
class Recipe:
    encoding: str = "stored"
    dropped: str = ""
    prefix: str = ""
    forces_strx: bool = False
    target: str = "remastered"


RECIPES = [
    Recipe(),
    Recipe("cp949", "comments,spare-slots,carriage-returns"),
    Recipe("utf-8", "locations,switches"),
    Recipe(prefix=PREFIX),
    Recipe("utf-8", prefix=PREFIX, forces_strx=True),
    Recipe(target="classic"),
]


@dataclass(frozen=True)
class Copy:
    path: Path
    recipe: Recipe
    texts: Texts
    table: str
    encodings: Texts
    is_utf8: bool


def place_of(use: dict[str, Any]) -> str:
    is_in_trigger = "action" in use and not use["briefing"]
    return f"{use['index']}.{use['action']}" if is_in_trigger else str(use["kind"])


class Original:
    def __init__(self, strlint: Path, path: Path) -> None:
        self.strlint, self.path = strlint, path
        self.entries: list[Any] = self.entries_of(path)
        self.texts = self.expected(Recipe(), {})

    def names(self, kind: str) -> list[str]:
        return [it["text"] for it in self.entries if any(use["kind"] == kind for use in it["uses"])]

    def copies(self, folder: Path) -> Iterator[Copy]:
        for number, recipe in enumerate(RECIPES):
            path, prefixes = folder / f"{number}{self.path.suffix}", self.prefixes(recipe)
            command: list[str | Path] = ["fix", self.path]
            if prefixes:
                command = ["import", self.path, self.edited_file(prefixes, folder)]
            command += ["-o", path, "--encoding", recipe.encoding, "--target", recipe.target]
            command += ["--drop", recipe.dropped] if recipe.dropped else []
            result = json.loads(self.run(*command, "--format", "json"))
            if result["written"]:
                texts, entries = self.expected(recipe, prefixes), self.entries_of(path)
                # A string whose encoding is a guess keeps its bytes, and so its first reading.
                guessed = {it["id"] for it in result["not_converted"] if it["reason"] == "guessed"}
                stored = entries + [it for it in self.entries if it["id"] in guessed]
                encodings = {place_of(use): it["encoding"] for it in stored for use in it["uses"]}
                is_utf8 = {it["encoding"] for it in entries} <= {"ascii", "utf-8"}
                yield Copy(path, recipe, texts, result["table"], encodings, is_utf8)
            elif result["error"] and result["error"]["code"] == "verification-failed":
                raise AssertionError(result["error"])

    def prefixes(self, recipe: Recipe) -> dict[int, str]:
        kinds = {it["id"]: {use["kind"] for use in it["uses"]} for it in self.entries}
        ids = [id for id, own in kinds.items() if recipe.prefix and own and own <= EDITABLE]
        long = {id: PAST_THE_LIMIT for id in ids[:1] if recipe.forces_strx}
        return dict.fromkeys(ids, recipe.prefix) | long

    def edited_file(self, prefixes: dict[int, str], folder: Path) -> Path:
        def edit(start: re.Match[str]) -> str:
            return start[0] + prefixes.get(int(start[1]), "")

        path = folder / "edits.txt"
        path.write_text(re.sub(r"(?m)^(\d+)\t", edit, self.run("export", self.path)), "utf-8")
        return path

    def expected(self, recipe: Recipe, prefixes: dict[int, str]) -> Texts:
        texts = {}
        for entry in self.entries:
            text = prefixes.get(entry["id"], "") + entry["text"]
            if "carriage-returns" in recipe.dropped:
                text = re.sub(r"\r+\n", "\n", text)
            for use in entry["uses"]:
                if use["kind"] == "comment" and not use["briefing"]:
                    texts[place_of(use)] = "" if "comments" in recipe.dropped else text
                elif use["kind"] in EDITABLE:
                    texts[place_of(use)] = text
        return texts

    def entries_of(self, path: Path) -> list[Any]:
        report = json.loads(self.run(path, "--budget", "--format", "json"))["maps"][0]
        return report.get("entries") or []

    def run(self, *arguments: str | Path) -> str:
        run = subprocess.run([self.strlint, *arguments], capture_output=True, check=False)
        return run.stdout.decode()
