#!/usr/bin/env bash
# Installs strlint in each documented way from a copy of this project: through pre-commit, from a
# git URL and from the `cargo package` output. The binaries must run with that copy gone.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/git/expect.sh
source "$project/tests/git/expect.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PRE_COMMIT_HOME=$work/cache CARGO_TARGET_DIR=$project/target/install LANGUAGE=en
# What is tested is which files reach the build, so it need not be optimised.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16

commit_all() {
    git init -q
    git add -A
    git -c user.name=strlint -c user.email=strlint@example.invalid commit -qm "Everything"
}

mkdir "$work/source" "$work/maps"
tar -C "$project" --exclude=.git --exclude=target --exclude=node_modules --exclude=corpus -c . |
    tar -C "$work/source" -x --no-same-owner
(cd "$work/source" && commit_all)

cd "$work/maps"
cp "$project/docs/sample.scx" "달빛 1.scm"
cp "$project/docs/sample.scx" ./-LOUD.SCX
commit_all
expect 0 "Checked 2 maps: 0 errors, 2 warnings" pre-commit try-repo "$work/source" strlint --all-files
printf '[[overrides]]\nfiles = ["*.scm"]\nencoding = "utf-8"\n' >strlint.toml
git add strlint.toml
expect 1 "달빛 1.scm: 9,353 bytes over" pre-commit try-repo "$work/source" strlint --all-files

# A user's `args` take the place of the hook's own `--`.
cat >.pre-commit-config.yaml <<END
repos:
  - repo: $work/source
    rev: $(git -C "$work/source" rev-parse HEAD)
    hooks: [{id: strlint, args: [--deny-warnings]}]
END
expect 1 "-LOUD.SCX: 5,647 syllables left" pre-commit run --files ./-LOUD.SCX
printf 'budgte = 1\n' >strlint.toml
expect 1 "budgte" pre-commit run --files strlint.toml
rm strlint.toml

cargo install --quiet --locked --root "$work/from-git" --git "file://$work/source" strlint
(cd "$work/source" && cargo package --quiet --locked --no-verify)
tar -C "$work" -xf "$CARGO_TARGET_DIR"/package/strlint-*.crate
cargo install --quiet --locked --root "$work/from-package" --path "$work"/strlint-*/
rm -rf "$work/source" "$work"/strlint-*/ "$CARGO_TARGET_DIR/package"

for root in from-git from-package; do
    expect 0 "어떻게 고치나요" "$work/$root/bin/strlint" explain str-overflow --lang ko
    expect 0 'class:"treemap"' "$work/$root/bin/strlint" ./-LOUD.SCX --format html
done
echo "Installed through pre-commit, from git and from the package."
