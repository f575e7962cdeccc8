"""What each outside tool makes of a file. None means that the tool cannot read it."""

import json
import multiprocessing
import os
import subprocess
import warnings
from pathlib import Path

import eudplib
from richchk.io.chk.chk_io import ChkIo
from richchk.io.richchk.query.chk_query_util import ChkQueryUtil
from richchk.io.richchk.rich_str_lookup_builder import RichStrLookupBuilder
from richchk.model.chk.sprp.decoded_sprp_section import DecodedSprpSection
from richchk.model.chk.trig.decoded_trig_section import DecodedTrigSection

from copies import Texts

Indices = dict[tuple[str, str], int]
"""From the kind of a name and the name to the index of its location or unit."""


def bw_chk(scenario: Path, encoding: str = "auto") -> Texts | None:
    script = Path(__file__).with_name("bw-chk.js")
    run = subprocess.run(["node", script, scenario, encoding], capture_output=True, check=False)
    return json.loads(run.stdout) if run.returncode == 0 else None


def richchk(scenario: Path) -> Texts | None:
    try:
        chk = ChkIo().decode_chk_file(str(scenario))
        strings = RichStrLookupBuilder().build_lookup(ChkQueryUtil.find_string_section_in_chk(chk))
        title = ChkQueryUtil.find_only_decoded_section_in_chk(DecodedSprpSection, chk)
        triggers = ChkQueryUtil.find_only_decoded_section_in_chk(DecodedTrigSection, chk).triggers
    except Exception:  # noqa: BLE001
        return None
    ids = {
        "map-title": title.scenario_name_string_id,
        "map-description": title.scenario_description_string_id,
    }
    for index, trigger in enumerate(triggers):
        ids |= {f"{index}.{slot}": it.text_string_id for slot, it in enumerate(trigger.actions)}
    return {place: strings.get_string_by_id(id).value if id else "" for place, id in ids.items()}


def compiled_by_eudplib(archive: Path, names: list[tuple[str, str]], out: Path) -> Indices | None:
    # eudplib keeps its map in global state, so each gets a process of its own.
    with multiprocessing.get_context("fork").Pool(1) as process:
        return process.apply_async(compile_map, (archive, names, out)).get(timeout=300)


def compile_map(archive: Path, names: list[tuple[str, str]], out: Path) -> Indices | None:
    def main() -> None:
        eudplib.DoActions(eudplib.DisplayText("compiled"))

    warnings.simplefilter("ignore")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    indices = {}
    try:
        eudplib.LoadMap(str(archive))
        for kind, name in names:
            find = eudplib.GetUnitIndex if kind == "unit-name" else eudplib.GetLocationIndex
            try:
                indices[kind, name] = find(name)
            except (KeyError, UnicodeError):
                continue
        eudplib.CompressPayload(True)
        eudplib.SaveMap(str(out), main)
    # A panic in its Rust part is no Exception.
    except BaseException:  # noqa: BLE001
        return None
    return indices
