#!/usr/bin/env bash
# Maps in real Git LFS: the hook, log, diff and git's own diff, in a clone that has every version
# and in one that has only the newest. The remote is a folder.
# usage: lfs.sh STRLINT
set -euo pipefail

strlint=$(realpath "$1")
tests=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tests/git/expect.sh
source "$tests/git/expect.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=$work/gitconfig GIT_CONFIG_NOSYSTEM=1 LANGUAGE=en
cd "$work"
git config --global user.name strlint
git config --global user.email strlint@example.invalid
git config --global init.defaultBranch main
git lfs install --skip-repo >/dev/null

map=maps/달빛.scx

# Puts these words in front of the map's first string.
say() {
    "$strlint" export "$map" | sed -E "0,/^[0-9]+\t/ s//&$1/" >"$work/text.txt"
    "$strlint" import "$map" "$work/text.txt" -o "$work/new.scx" --force >/dev/null
    cp "$work/new.scx" "$map"
}

# The arguments are what `log` must give as `used`, newest first.
expect_sizes() {
    local sizes
    sizes=$("$strlint" log "$map" --format json | grep -o '"used":[^,]*' | cut -d: -f2 | xargs)
    expect 0 "[$*]" echo "[$sizes]"
}

git init -q --bare remote.git
git init -q full
cd full
git remote add origin "file://$work/remote.git"
git lfs track 'maps/*.scx' >/dev/null
mkdir maps
cp "$tests/../docs/sample.scx" "$map"
say 1
first=$("$strlint" "$map" --format json | grep -o '"used":[0-9]*' | cut -d: -f2)
git add .
git commit -qm first
expect 0 "git-lfs" git cat-file blob "HEAD:$map"
expect 0 "pre-merge-commit" "$strlint" install-hook
expect 0 "git diff" "$strlint" install-hook --diff

say 밀물
expect 0 "+4 bytes" "$strlint" diff --base HEAD
expect 0 "+map title: 밀물1" git diff
expect 0 "+4 bytes" git commit -am second
say 썰물
echo 'encoding = "utf-8"' >strlint.toml
git add strlint.toml
expect 1 "str-overflow" git commit -am over
git rm -qf strlint.toml
expect 0 "+4 bytes" git commit -am third
expect_sizes $((first + 8)) $((first + 4)) "$first"
expect 0 "[second]" git log --format='[%s]' -S밀물
expect 0 "syllables left" "$strlint" "HEAD~2:$map"
git push -q origin main

git clone -q "file://$work/remote.git" "$work/newest"
cd "$work/newest"
expect 0 "git diff" "$strlint" install-hook --diff
expect_sizes $((first + 8)) null null
expect 0 "fetch --all" "$strlint" log "$map"
expect 0 "+# strlint cannot read this version: lfs-pointer" env GIT_LFS_SKIP_SMUDGE=1 git log -p
expect 0 "+map title: 썰물밀물1" env GIT_LFS_SKIP_SMUDGE=1 git log -p
mkdir other
(cd other && expect 0 "+4 bytes" "$strlint" diff --base HEAD~1)
expect_sizes $((first + 8)) $((first + 4)) null
git lfs fetch --all >/dev/null 2>&1
expect_sizes $((first + 8)) $((first + 4)) "$first"

mv .git/lfs "$work/moved"
git config lfs.storage "$work/moved"
expect_sizes $((first + 8)) $((first + 4)) "$first"
echo "Maps in Git LFS work in the hook, log, diff and git diff."
