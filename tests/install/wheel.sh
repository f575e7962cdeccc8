#!/usr/bin/env bash
# Installs the wheel in a clean environment and through pre-commit, where no Rust is to be found.
#
# usage: wheel.sh WHEEL
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/git/expect.sh
source "$project/tests/git/expect.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/maps" "$work/bin"
cp "${1:?WHEEL}" "$work"
cp "$project/docs/sample.scx" "$work/maps/달빛 1.scm"
wheel=$work/${1##*/}
python3 -m venv "$work/venv"
ln -s "$(command -v pre-commit)" "$(command -v git)" "$work/bin"
export PATH=$work/bin:/usr/bin:/bin PRE_COMMIT_HOME=$work/cache LANGUAGE=en
cd "$work/maps"

"$work/venv/bin/pip" install --quiet --disable-pip-version-check --no-index "$wheel"
expect 0 "about 5,647 syllables" "$work/venv/bin/strlint" "달빛 1.scm" --budget
expect 0 "Checked" "$work/venv/bin/strlint" fix "달빛 1.scm" -o "$work/fixed.scm"

# The hook is the one in the docs.
sed -n '/^repos:/,/require_serial/p' "$project/docs/install.md" |
    sed "s|WHEEL|$wheel|" >.pre-commit-config.yaml
git init -q
git add -A
expect 0 "5,647 syllables left" pre-commit run
echo 'encoding = "utf-8"' >strlint.toml
git add strlint.toml
expect 1 "달빛 1.scm: 9,353 bytes over" pre-commit run
echo "Installed the wheel with pip and through pre-commit."
