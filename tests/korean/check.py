"""Holds each certain change of Replace against Kiwi, a morphological analyser of Korean.

    check.py RENAME STRLINT [MAP...]

RENAME is the built example `rename`. The nouns of the dialogue in this folder, and of the maps, are
each given new names with every kind of last sound. Kiwi reads the original word, and spells its
endings behind the new name. A disagreement fails the check, unless `disputed.txt` has it.
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from kiwipiepy import Kiwi, Token

HERE = Path(__file__).parent
NEW_NAMES = ["마녀", "검객", "은솔", "분대 2", "분대 3", "분대 7"]
SPOKEN = {"분대 2": "분대이", "분대 3": "분대삼", "분대 7": "분대칠"}
NOUNS = ("NNG", "NNP")
CLOSING_MARKS = "\"'’”)]}>」』》〉】"
LEAST_CERTAIN = 0.8


@dataclass
class Corpus:
    title: str
    lines: list[str]
    names: list[str]


@dataclass
class Change:
    """One match, replaced in its line."""

    old: str
    new: str
    start: int
    before: str
    after: str

    def rest(self) -> str:
        return rest_at(self.before, self.start + len(self.old))

    def new_rest(self) -> str:
        return rest_at(self.after, self.start + len(self.new))


def rest_at(line: str, at: int) -> str:
    return re.split("[^가-힣]", line[at:].lstrip(CLOSING_MARKS), maxsplit=1)[0]


def dialogues() -> list[Corpus]:
    corpora = []
    for path in sorted(HERE.glob("dialogue-*.txt")):
        names = path.with_name(path.name.replace("dialogue", "names"))
        corpora.append(Corpus(path.stem, lines_of(path), lines_of(names)))
    return corpora


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def korean_of(strlint: str, maps: list[str]) -> Corpus:
    lines = set()
    for path in maps:
        command = [strlint, path, "--budget", "--format", "json"]
        report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        for entry in report["maps"][0].get("entries") or []:
            for line in entry["text"].splitlines():
                plain = " ".join(re.sub("[\x00-\x1f]", "", line).split())
                if re.search("[가-힣]", plain):
                    lines.add(plain)
    return Corpus("real maps", sorted(lines), [])


def kiwi_rests(kiwi: Kiwi, tokens: list[Token], change: Change) -> set[str]:
    """Gives what may follow the new name, or nothing if Kiwi sees no such word here."""
    end = change.start + len(change.old)
    if not any(token.start + token.len == end for token in tokens):
        return set()
    last = end + len(change.before[end:]) - len(change.before[end:].lstrip(CLOSING_MARKS))
    last += len(change.rest())
    behind = [it for it in tokens if end <= it.start < last and not it.tag.startswith("S")]
    name = SPOKEN.get(change.new, change.new)
    morphs = [(name, "NNP")] + [(it.form, it.tag) for it in behind]
    rest = kiwi.join(morphs).replace(" ", "").removeprefix(name)
    rests = {rest}
    # Behind a vowel the copula may keep its 이 or lose it, and Kiwi spells only one of the two.
    if behind and behind[0].tag == "VCP" and not has_final(name):
        rests |= {"이" + rest, rest.removeprefix("이"), re.sub("^이어", "여", rest)}
        rests |= {re.sub("^이었", "였", rest), re.sub("^이에", "예", rest)}
    return rests


def is_word_of_its_own(tokens: list[Token], change: Change) -> bool:
    is_noun = any(it.start == change.start and it.form == change.old for it in tokens)
    return is_noun and not change.before[: change.start][-1:].isalpha()


def has_final(word: str) -> bool:
    return (ord(word[-1]) - ord("가")) % 28 != 0


def check(rename: str, corpus: Corpus) -> tuple[dict[str, Counter[str]], dict[str, str]]:
    """Gives the verdicts for names and for other nouns, and each disagreement with its line."""
    kiwi = Kiwi()
    for name in corpus.names:
        kiwi.add_user_word(name)
    tokens = cast(list[list[Token]], list(kiwi.tokenize(corpus.lines)))
    nouns = {it.form for line in tokens for it in line if it.tag in NOUNS} | set(corpus.names)
    renames = [[old, new] for old in sorted(nouns) for new in NEW_NAMES if old != new]
    task = json.dumps({"lines": corpus.lines, "renames": renames})
    run = subprocess.run([rename], input=task, capture_output=True, text=True, check=True)

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    disagreements = {}
    for (old, new), outcome in zip(renames, json.loads(run.stdout), strict=True):
        for alarm in outcome["alarms"]:
            disagreements[alarm] = f"wrong-particle objects to it after {old} became {new}"
        for found in outcome["matches"]:
            line, analysis = corpus.lines[found["line"]], tokens[found["line"]]
            change = Change(old, new, found["start"], line, found["rewritten"])
            if old in corpus.names:
                counts["names"][found["verdict"]] += 1
            elif is_word_of_its_own(analysis, change):
                counts["other nouns"][found["verdict"]] += 1
            else:
                counts["parts of words"][found["verdict"]] += 1
            if found["verdict"] != "certain" or not change.rest():
                continue
            rests = kiwi_rests(kiwi, analysis, change)
            if change.new_rest() not in rests:
                key = f"{old}|{change.rest()}>{change.new_rest()}"
                disagreements[key] = f"Kiwi has {sorted(rests)} behind {new} in: {line}"
    return counts, disagreements


def main() -> None:
    rename, strlint, *maps = sys.argv[1:]
    disputed = {word for line in lines_of(HERE / "disputed.txt") for word in line.split()}
    faults = []
    for corpus in dialogues() + ([korean_of(strlint, maps)] if maps else []):
        counts, disagreements = check(rename, corpus)
        for kind, count in counts.items():
            if count:
                shares = [f"{it} {count[it] / count.total():.1%}" for it in sorted(count)]
                print(f"{corpus.title}, {kind}: {count.total()} matches, {', '.join(shares)}")
        if counts["names"]["certain"] < LEAST_CERTAIN * counts["names"].total():
            faults.append(f"{corpus.title}: too few matches of names are certain")
        faults += [f"{it}: {said}" for it, said in disagreements.items() if it not in disputed]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
