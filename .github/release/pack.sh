#!/usr/bin/env bash
# usage: .github/release/pack.sh BUILT DIST, from the repository's root
# Makes a release's downloads in DIST, each with its licence notices.
# BUILT holds program-TARGET/strlint[.exe] and wheel-TARGET/*.whl for each target, app/strlint.html, and
# what glibc.sh leaves in glibc/.
set -euo pipefail
here=$(dirname "$0")
built=${1:?BUILT}
mkdir -p "${2:?DIST}"
dist=$(realpath "$2")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for folder in "$built"/program-*; do
    target=${folder##*/program-}
    files=$stage/$target/strlint
    mkdir -p "$files"
    # An artifact loses its permissions.
    install -m 755 "$folder"/strlint* "$files"
    "$here/notices.sh" Cargo.toml "$target" >"$files/THIRD-PARTY-NOTICES.txt"
    cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$files/RUST-NOTICES.html"
    [[ $target != *-linux-gnu ]] || cp "$built/glibc/GLIBC-NOTICES.txt" "$files"
    wheel unpack --dest "$stage/$target/wheel" "$built/wheel-$target"/*.whl
    unpacked=("$stage/$target"/wheel/*/*.dist-info)
    install -D -m 644 -t "${unpacked[0]}/licenses" LICENSE "$files"/*-NOTICES.*
    wheel pack --dest-dir "$dist" "${unpacked[0]%/*}"
    npm --prefix editors/vscode run --silent pack -- "$target" "$dist" "$files"/strlint* "$files"/*-NOTICES.*

    cp README.md README.ko.md LICENSE "$files"
    if [[ $target == *-windows-* ]]; then
        (cd "$stage/$target" && zip -qr "$dist/strlint-$target.zip" strlint)
    else
        tar -czf "$dist/strlint-$target.tar.gz" -C "$stage/$target" strlint
    fi
done

cp "$built/glibc/strlint-glibc-source.tar" "$dist"

# The page is passed around alone, so its notices go inside, as a comment that they cannot end.
{
    cat "$built/app/strlint.html"
    echo '<!--'
    "$here/notices.sh" web/engine/Cargo.toml wasm32-unknown-unknown | sed -E 's/(--!?)>/\1 >/g'
    echo '-->'
} >"$dist/strlint.html"
