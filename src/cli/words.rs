//! The command line's remarks beside a report.

messages! {
    encoding_only_judges:
        "note: `--encoding` only says which size is judged here. A release is converted by the `encoding` of its recipe.",
        "참고: 여기서 `--encoding`은 검사 기준만 바꿉니다. 배포본의 인코딩은 그 배포본 설정의 `encoding`이 정합니다.";
    settings_remembered(config):
        "{config} now has this choice, so later runs need no flag.",
        "{config}에 기록했습니다. 다음부터는 옵션을 붙이지 않아도 됩니다.";
    no_maps:
        "No maps found: no .scx, .scm or .chk file that is not ignored or excluded.",
        "검사할 맵이 없습니다. .scx, .scm, .chk 파일이 없거나 모두 검사에서 제외되어 있습니다.";
    none_staged:
        "No map among these paths is staged, so none was checked. `git add` stages one.",
        "지정한 경로에 스테이징된 맵이 없어서 검사하지 않았습니다. 먼저 `git add`를 하세요.";
    kept_earlier(file):
        "note: The run failed, so {file} was left as it was.",
        "참고: 실행에 실패해서 기존 파일을 그대로 두었습니다: {file}";
    pipe_garbles:
        "note: PowerShell's `>` and `|` garble Korean text. Use `-o FILE.txt` to write a file.",
        "참고: PowerShell에서 `>`나 `|`를 쓰면 한글이 깨집니다. 파일로 저장하려면 `-o 파일.txt`를 쓰세요.";
    watching:
        "Watching for saves. Ctrl+C stops.",
        "저장할 때마다 다시 검사합니다. 끝내려면 Ctrl+C를 누르세요.";
    watching_to_build:
        "Building on every save. Ctrl+C stops.",
        "저장할 때마다 배포본을 다시 만듭니다. 끝내려면 Ctrl+C를 누르세요.";
    other_releases(config):
        "note: The releases in {config} are not part of this run. For those, run it in that folder too.",
        "참고: {config}에 등록된 배포본은 이번 실행에 들어가지 않습니다. 그 폴더에서도 따로 실행하세요.";
    run_without_check:
        "Run this command without `--check` to bring the releases up to date.",
        "`--check`를 빼고 실행하면 배포본이 다시 만들어집니다.";
    game_may_hold:
        "The game or an editor may hold the file, so leave the map there. If none does, check that you may write in its folder, and that the disk has room.",
        "게임이나 에디터가 이 파일을 열고 있을 수 있습니다. 거기서 맵을 닫으세요. 그래도 안 되면 폴더에 쓰기 권한이 있는지, 디스크에 여유가 있는지 확인하세요.";
    add_a_name:
        "Add the new file's name after the folder.",
        "폴더 뒤에 새 파일의 이름을 덧붙이세요.";
    release_has_lost(lines):
        "The release no longer has {lines}.",
        "배포본에서 다음 설정이 없어졌습니다: {lines}";
    config_not_in_commit(config):
        "The commit would not have {config}, so that file does not count here. To keep it, stage it with `git add`.",
        "{config} 파일은 이 커밋에 들어 있지 않아서 검사에 적용되지 않습니다. 적용하려면 `git add`로 추가하세요.";
    config_not_staged(config):
        "{config} has changes that are not staged, so they do not count here. To keep them, stage it with `git add`.",
        "{config}에서 고친 내용은 스테이징되지 않아서 검사에 적용되지 않습니다. 적용하려면 `git add`로 추가하세요.";
    not_recorded(reason):
        "note: strlint could not note that it wrote this release, so replacing it will take `--force`: {reason}.",
        "참고: 이 배포본을 만들었다는 기록을 남기지 못했습니다. 다음에 덮어쓸 때는 `--force`가 필요합니다: {reason}.";
    polling:
        "The system does not report saves here, so strlint looks every second.",
        "저장 알림을 받을 수 없어서 1초마다 직접 확인합니다.";
    wrote_report: "Wrote the report.", "보고서를 저장했습니다.";
    press_enter: "\nPress Enter to close this window.", "\n창을 닫으려면 Enter 키를 누르세요.";
    hook_runs_already(hook):
        "This hook already runs strlint: {hook}\n",
        "이미 strlint를 실행하는 훅이 있습니다: {hook}\n";
    hook_installed(hook): "Installed {hook}\n", "훅을 설치했습니다: {hook}\n";
    hooks_check:
        "`git commit` and merge commits now check their maps. No hook sees a\nfast-forward, a rebase or a cherry-pick, so check in CI too.\n",
        "이제 커밋할 때와 병합 커밋을 만들 때 맵을 검사합니다.\nfast-forward, rebase, cherry-pick은 훅을 거치지 않으니 CI에서도 검사하세요.\n";
    diff_installed:
        "In this clone, `git diff`, `git log -p` and `git log -S` now show maps' text.\n",
        "이제 이 저장소의 `git diff`, `git log -p`, `git log -S`에 맵의 텍스트가 보입니다.\n";
}
