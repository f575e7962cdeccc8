#!/usr/bin/env bash
# Runs the README's commands and the whole release loop in a Windows build under Wine: in a Korean
# folder with spaces, and then on a shared drive.
# It needs Debian's gcc-mingw-w64-x86-64-win32, wine and wine64.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/git/expect.sh
source "$project/tests/git/expect.sh"
work=$(mktemp -d)
trap 'wineserver -k; wineserver -w; rm -rf "$work"' EXIT
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8

(cd "$project" && CARGO_PROFILE_DEV_PANIC=abort .ci/cargo-for x86_64-pc-windows-gnu build --locked)
exe=$project/target/x86_64-pc-windows-gnu/debug/strlint.exe
wineboot --init
x86_64-w64-mingw32-gcc -shared -Wall -Wextra -Werror "$project/tests/windows/prng.c" -ladvapi32 \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
x86_64-w64-mingw32-gcc -municode -Wall -Wextra -Werror "$project/tests/windows/hold.c" -o "$work/hold.exe"
strlint() { wine "$exe" "$@"; }

# usage: run_readme FOLDER WINDOWS_PATH_OF_IT
run_readme() {
    local map="$2\\달빛 등대.scx" new="$2\\새 맵.scx"
    mkdir -p "$1"
    cp "$project/docs/sample.scx" "$1/달빛 등대.scx"
    printf '\xEF\xBB\xBF다음 장의 대사\r\n' >"$1/원고.txt"
    expect 0 "about 5,647 syllables" strlint "$map" --budget --top 1
    expect 0 "약 5,647자" strlint "$2\\*.scx" --budget --lang ko
    expect 0 "Checked" strlint fix "$map" -o "$2\\작은 맵.scx"
    for format in xlsx po txt; do
        expect 0 "730 strings" strlint export "$map" -o "$2\\대사 1.$format"
        expect 0 "changes no string" strlint import "$map" "$2\\대사 1.$format" --dry-run
    done
    sed -i 's/\t<03>달빛 등대/\t<03>별빛 등대/' "$1/대사 1.txt"
    expect 0 "별빛 등대" strlint import "$2\\작은 맵.scx" "$2\\대사 1.txt" -o "$new"
    expect 2 "the map itself" strlint fix "$new" -o "${new^^}" --force
    expect 0 "15 bytes" strlint fit "$map" "$2\\원고.txt"
    expect 0 "새 맵.scx: 1 string" strlint find "별빛 등대" "$2"
    expect 0 "별빛 등대" strlint diff "$map" "$new"

    wine "$exe" "$map" --watch >"$work/watch" 2>&1 &
    wait_for "5,647 syllables left" "$work/watch"
    cp "$1/새 맵.scx" "$1/달빛 등대.scx"
    wait_for "-1,129 bytes" "$work/watch"
    kill $!
    cp "$project/docs/sample.scx" "$1/달빛 등대.scx"
}

# usage: eventually COMMAND...
eventually() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.2
    done
    printf '%s\nThis never came true: %s\n' "$(cat "$work/watch")" "$*" >&2
    exit 1
}

wait_for() { eventually grep -qsF -- "$1" "$2"; }

# shellcheck source=tests/windows/releases.sh
source "$project/tests/windows/releases.sh"

send() { printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"; }

# usage: open_text MAP WORDS. The server opens a text on the shared drive, and must say the words.
open_text() {
    local text='"uri":"file://nas/maps/%EB%8C%80%EC%82%AC.txt","languageId":"text","version":1'
    : >"$work/said"
    # shellcheck disable=SC2094
    {
        send '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
        send '{"jsonrpc":"2.0","method":"initialized","params":{}}'
        send '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{'"$text"',"text":"# strlint text 2\n# map: '"$1"'"}}}'
        wait_for "strlint/budget" "$work/said"
    } | strlint lsp --stdio >"$work/said" || true
    expect 0 "$2" cat "$work/said"
}

run_readme "$WINEPREFIX/drive_c/내 문서/스타 맵" 'C:\내 문서\스타 맵'
run_releases "$WINEPREFIX/drive_c/내 문서/새 이야기"
# Wine takes these folders for \\nas\maps and \\stranger\maps, so no network is used.
shares=$WINEPREFIX/dosdevices/unc
run_readme "$shares/nas/maps/스타 맵" '\\nas\maps\스타 맵'
run_releases "$shares/nas/maps/새 이야기"
install -D "$project/docs/sample.scx" "$shares/stranger/maps/a.scx"
expect 0 "5,647 syllables left" strlint '\\stranger\maps\a.scx'
for name in "스타 맵/달빛 등대.scx" "//NAS/maps/스타 맵/달빛 등대.scx"; do
    open_text "$name" "syllables left"
done
for name in //stranger/maps/a.scx ../../stranger/maps/a.scx //?/UNC/stranger/maps/a.scx //./UNC/stranger/maps/a.scx; do
    open_text "$name" '"not-found"'
done
echo "The README's commands and the release loop run under Wine, on a drive and on a share."
