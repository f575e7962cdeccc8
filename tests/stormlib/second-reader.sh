#!/usr/bin/env bash
# Fixes every archive that strlint accepts among the given maps, and has StormLib read both files.
# Its scenario must be the fix of the one that it finds in the original, and every other member
# must be unchanged. It reads an import of edited text into each map too.
#
# usage: second-reader.sh STRLINT MAP...
set -euo pipefail

strlint=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -O2 -o "$work/extract" "$(dirname "$0")/extract.c" -lstorm

# Only an archive shows which sounds are missing, so its report would differ from its scenario's.
echo 'rules.missing-sound = "off"' >"$work/strlint.toml"
entries() { "$strlint" - --budget --format json --config "$work/strlint.toml"; }
fail() { echo "$1: $map $options" >&2 && exit 1; }
# A copy keeps what stands in front of its archive, so a decoy header there stops StormLib in both.
keeps_decoy() {
    cmp -sn 512 -- "$map" "$work/new.scx" && ! "$work/extract" "$map" &&
        echo "Not compared, since a decoy header stops StormLib: $map $options"
}

fixed=0
members=0
for map in "$@"; do
    for options in "" "--strx" "--encoding=cp949" "--target=classic" "--encoding=utf-8 --drop=comments,locations,switches,spare-slots"; do
        read -ra flags <<<"$options"
        rm -rf "$work/old" "$work/new"
        mkdir "$work/old" "$work/new"
        report=$("$strlint" fix "${flags[@]}" --force --format json -o "$work/new.scx" -- "$map") || {
            [[ $report != *'"code":"verification-failed"'* ]] || fail "$report"
            continue
        }
        "$work/extract" "$work/new.scx" "$work/new" || { keeps_decoy && continue; } ||
            fail "StormLib cannot open the fix"
        if "$work/extract" "$map" "$work/old"; then
            "$strlint" fix "${flags[@]}" -o "$work/expected" "$work/old/scenario" >/dev/null
            mv "$work/expected" "$work/old/scenario"
            diff -rq "$work/old" "$work/new" || fail "StormLib finds other members"
        else
            # A protector keeps StormLib out of the original, so only the result can be compared.
            [[ $(entries <"$work/new/scenario") == "$(entries <"$work/new.scx")" ]] ||
                fail "StormLib finds another scenario"
        fi
        fixed=$((fixed + 1))
        members=$((members + $(find "$work/new" -type f | wc -l)))
    done
done
# An import is a fix with edits, so one for each map will do, and as STRx where STR is too small.
imported=0
for map in "$@"; do
    options=import
    "$strlint" export -- "$map" 2>/dev/null | sed -E '/^[0-9]+\t.*\.(wav|ogg)$/I! s/^[0-9]+\t/&새 /' >"$work/edits" || continue
    "$strlint" import --target remastered --force -o "$work/new.scx" -- "$map" "$work/edits" >/dev/null 2>&1 || continue
    rm -rf "$work/new"
    mkdir "$work/new"
    "$work/extract" "$work/new.scx" "$work/new" || { keeps_decoy && continue; } ||
        fail "StormLib cannot open the import"
    [[ $(entries <"$work/new/scenario") == "$(entries <"$work/new.scx")" ]] ||
        fail "StormLib finds another scenario"
    [[ $(entries <"$work/new/scenario") == *'"text":"새 '* ]] || fail "StormLib finds no edit"
    imported=$((imported + 1))
done
echo "StormLib agrees on $imported imported and $fixed fixed archives, with $members members."
((fixed > 0 && imported > 0))
