# shellcheck shell=bash disable=SC2154
# The release loop, with Windows' own sharing locks. wine.sh brings the helpers and the variables.

# usage: hold none|read|write FILE [CONTENT]. See hold.c.
hold() {
    rm -f "$work/held" "$work/letting-go"
    mkfifo "$work/letting-go"
    wine "$work/hold.exe" "$@" <"$work/letting-go" >"$work/held" &
    holder=$!
    exec 3>"$work/letting-go"
    wait_for held "$work/held"
}

let_go() {
    exec 3>&-
    wait "$holder"
}

has_words() { grep -qaF -- "$2" <(strlint export "$1" 2>/dev/null); }

# usage: translated WORDS. Prints the text with the title in these words.
translated() { sed "s/\t<03>달빛 등대/\t<03>$1/" "$work/exported.txt"; }

# Only what the watcher says from now on counts.
clear_screen() { : >"$work/watch"; }

# usage: run_releases FOLDER
run_releases() {
    local map="달빛 등대.scx" text="영어 대사.txt" english="배포 폴더/영어 판.scx"
    local maps
    maps=$WINEPREFIX/drive_c/users/$(whoami)/스타크래프트
    rm -rf "$maps" "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/strlint
    mkdir -p "$1"
    cd "$1" || exit
    cp "$project/docs/sample.scx" "$map"
    expect 0 "730 strings" strlint export "$map" -o "$text"
    cp "$text" "$work/exported.txt"

    remember_releases
    build_with_locks
    watch_with_locks
    cd "$work" || exit
}

remember_releases() {
    translated "Light 1" >"$text"
    expect 0 "strlint.toml" strlint import "$map" "$text" -o '배포 폴더\영어 판.scx' --remember
    expect 0 "output = \"$english\"" cat strlint.toml
    expect 2 "text = " strlint fix "${map^^}" -o "${english^^}" --remember
    # shellcheck disable=SC2088
    expect 0 "strlint.toml" strlint fix "$map" -o '~\스타크래프트\등대.scx' --target classic --remember
    expect 0 'output = "~/스타크래프트/등대.scx"' cat strlint.toml
    expect 0 "등대.scx" ls "$maps"
    expect 2 "%USERPROFILE%" strlint fix "$map" -o '%USERPROFILE%\등대.scx' --remember

    cp strlint.toml "$work/two-releases.toml"
    local runs=()
    for number in {1..6}; do
        expect 0 "strlint.toml" strlint fix "$map" -o "함께/$number.scx" --remember &
        runs+=($!)
    done
    for run in "${runs[@]}"; do wait "$run"; done
    expect 0 8 grep -c '^\[\[release' strlint.toml
    cp "$work/two-releases.toml" strlint.toml
    expect 0 "up to date" strlint build --check
}

build_with_locks() {
    translated "Light 2" >"$text"
    expect 1 "out of date" strlint build --check
    for sharing in none read write; do
        hold "$sharing" "$english"
        expect 2 "The game or an editor may hold" strlint build
        let_go
    done
    for input in "$map" "$text"; do
        hold none "$input"
        expect 2 "holds it" strlint build
        let_go
    done
    # Excel and the editors let others read.
    cp "$text" "$work/next.txt"
    hold read "$text" "Z:$work/next.txt"
    expect 0 "written" strlint build
    let_go
    has_words "$english" "Light 2"
    expect 0 "영어 판.scx" ls -A "배포 폴더"
    [[ $(ls -A "배포 폴더") != *.tmp* ]]

    cp "$project/docs/sample.scx" "$english"
    expect 2 "--force" strlint build
    expect 0 "written" strlint build --force
}

watch_with_locks() {
    clear_screen
    wine "$exe" build --watch >>"$work/watch" 2>&1 &
    local watcher=$!
    wait_for "Ctrl+C" "$work/watch"
    cp "$english" "$work/old.scx"

    # A file that is still held after its save is read once it is free, though nothing says when.
    translated "Light 3" >"$work/next.txt"
    hold none "$text" "Z:$work/next.txt"
    wait_for "cannot be read" "$work/watch"
    let_go
    eventually has_words "$english" "Light 3"

    clear_screen
    sed '0,/\t[^\t]*등대지기/s/\(\t[^\t]*\)등대지기/\1등대 주인/' "$work/exported.txt" >"$work/next.txt"
    expect 0 "Checked" strlint import "$map" "Z:$work/next.txt" -o "Z:$work/next.scx" --force
    hold none "$map" "Z:$work/next.scx"
    wait_for "cannot be read" "$work/watch"
    let_go
    eventually has_words "$maps/등대.scx" "등대 주인"
    eventually has_words "$english" "등대 주인"

    for sharing in none read write; do
        hold "$sharing" "$english"
        clear_screen
        translated "Light $sharing" >"$text"
        wait_for "may hold" "$work/watch"
        let_go
        eventually has_words "$english" "Light $sharing"
    done

    # Windows has no time that tells of this save.
    touch -r "$text" "$work/time"
    translated "Light WRITE" >"$text"
    touch -r "$work/time" "$text"
    eventually has_words "$english" "Light WRITE"

    rm -r "배포 폴더"
    eventually has_words "$english" "Light WRITE"
    cp "$work/old.scx" "$english"
    eventually has_words "$english" "Light WRITE"

    cp "$project/docs/sample.scx" "$english"
    wait_for "--force" "$work/watch"
    cmp "$project/docs/sample.scx" "$english"
    kill "$watcher"
}
