#!/usr/bin/env bash
# usage: .github/release/build.sh TARGET, from the repository's root
# Builds the program as it is shipped, as target/TARGET/release/strlint and as a wheel in
# target/wheels. It needs maturin.
set -euo pipefail
target=${1:?TARGET}

flags=(--release --locked --bindings bin --target "$target" --out target/wheels)
case $target in
*-linux-gnu)
    # Most of a small map's time goes to loading. Linked statically and at a fixed address, the
    # program needs no library and no relocation, and runs on any distribution.
    export RUSTFLAGS="-C target-feature=+crt-static -C relocation-model=static"
    flags+=(--compatibility manylinux2014)
    ;;
*-windows-msvc)
    # A maker's PC need not have the Visual C++ runtime.
    export RUSTFLAGS="-C target-feature=+crt-static"
    ;;
esac
maturin build "${flags[@]}"
