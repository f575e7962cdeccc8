"""Has eudplib, bw-chk and richchk read the copies that strlint writes.

usage: check.py STRLINT MAP...
"""

import logging
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import readers
from copies import Copy, Original, Texts

READERS = ["eudplib", "bw-chk", "richchk"]


@dataclass(frozen=True)
class Verdict:
    reader: str
    map: Path
    copy: Copy
    faults: list[str]


def scenario_of(path: Path, extract: Path, folder: Path) -> Path | None:
    if path.suffix == ".chk":
        return path
    members = Path(tempfile.mkdtemp(dir=folder))
    is_read = subprocess.run([extract, path, members], check=False).returncode == 0
    return members / "scenario" if is_read else None


def by_eudplib(original: Original, copies: list[Copy], folder: Path) -> list[Verdict]:
    names = [(kind, it) for kind in ("location-name", "unit-name") for it in original.names(kind)]
    indices_in = partial(readers.compiled_by_eudplib, names=names, out=folder / "compiled.scx")
    before = indices_in(original.path)
    if before is None:
        return []
    verdicts = []
    for copy in copies:
        after, has_locations = indices_in(copy.path), "locations" not in copy.recipe.dropped
        kept = [name for name in before if has_locations or name[0] != "location-name"]
        faults = ["it does not compile"]
        if after is not None:
            faults = [f"{name} is lost" for name in kept if after.get(name) != before[name]]
        verdicts.append(Verdict("eudplib", original.path, copy, faults))
    return verdicts


def with_encodings_given(guessed: Texts, copy: Copy, scenario: Path) -> Texts:
    """bw-chk guesses one encoding for a whole map, where Remastered decides for each string."""
    wrong = {it: own for it, own in copy.encodings.items() if guessed.get(it) != copy.texts.get(it)}
    readings = {it: readers.bw_chk(scenario, it) or {} for it in set(wrong.values()) - {"ascii"}}
    return {it: readings[own].get(it, "") for it, own in wrong.items() if own in readings}


def by_parser(
    reader: str, original: Original, copies: list[Copy], scenarios: dict[Path, Path | None]
) -> list[Verdict]:
    parse = readers.bw_chk if reader == "bw-chk" else readers.richchk
    read = {path: parse(scenario) if scenario else None for path, scenario in scenarios.items()}
    before = read[original.path]
    if before is None:
        return []
    # Where a tool reads the original otherwise, it has guessed another encoding.
    places = [place for place, text in original.texts.items() if before.get(place) == text]
    verdicts = []
    # richchk decodes every string as UTF-8, and fails on any other.
    for copy in (it for it in copies if it.is_utf8 or reader != "richchk"):
        after, faults = read[copy.path], ["it does not parse"]
        if after is not None:
            if reader == "bw-chk" and (scenario := scenarios[copy.path]):
                after |= with_encodings_given(after, copy, scenario)
            wrong = [place for place in places if after.get(place) != copy.texts[place]]
            faults = [f"{it} is {after.get(it)!r:.60}, not {copy.texts[it]!r:.60}" for it in wrong]
        verdicts.append(Verdict(reader, original.path, copy, faults))
    return verdicts


def check(strlint: Path, extract: Path, path: Path) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        original = Original(strlint, Path(shutil.copy(path, folder)))
        copies = list(original.copies(folder))
        if not copies:
            return []
        paths = [original.path, *(copy.path for copy in copies)]
        scenarios = {it: scenario_of(it, extract, folder) for it in paths}
        parsed = [by_parser(reader, original, copies, scenarios) for reader in READERS[1:]]
        return sum(parsed, by_eudplib(original, copies, folder))


def main(strlint: Path, *maps: Path) -> int:
    logging.disable()
    verdicts = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        extract, source = Path(folder, "extract"), Path(__file__).parents[1] / "stormlib/extract.c"
        subprocess.run(["cc", "-O2", "-o", extract, source, "-lstorm"], check=True)
        for of_map in pool.map(partial(check, strlint, extract), maps):
            for verdict in of_map:
                verdicts[verdict.reader].append(verdict)

    has_failed = False
    for reader in READERS:
        own = verdicts[reader]
        for it in (it for it in own if it.faults):
            print(f"{reader}, {it.map.name}, {it.copy.recipe}: {'; '.join(it.faults[:3])}")
        tables = Counter(it.copy.table for it in own)
        print(
            f"{reader} checked {len({it.map for it in own})} maps:",
            f"{tables['STR']} copies with STR and {tables['STRx']} with STRx.",
        )
        has_failed |= not own or any(it.faults for it in own)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
