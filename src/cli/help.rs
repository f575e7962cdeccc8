//! The command line's help, in both languages.

use std::sync::OnceLock;

use strlint::lang::Lang;

/// clap builds its help before it parses, so the language has to be known earlier still.
static LANG: OnceLock<Lang> = OnceLock::new();

/// Only the first choice counts.
pub fn choose_lang(lang: Lang) {
    LANG.get_or_init(|| lang);
}

pub fn say(words: fn(Lang) -> &'static str) -> &'static str {
    words(LANG.get().copied().unwrap_or_default())
}

messages! {
    about:
        "Measures a StarCraft map's string table and says what to cut.",
        "스타크래프트 맵의 스트링 용량을 재고, 줄일 곳을 알려 줍니다.";
    start_here:
        "Start with: strlint map.scx --budget\nExit status: 0 passed, 1 findings, 2 bad usage, an unreadable input or a\nrefused copy.",
        "처음이라면: strlint 맵.scx --budget\n종료 코드: 0 통과, 1 문제 발견, 2 사용법 오류, 읽을 수 없는 파일 또는\n만들 수 없는 복사본";
    commands: "Commands", "명령";
    linting: "Linting", "검사";
    options: "Options", "옵션";
    paths:
        "Maps, folders, REV:path, or - for stdin [default: .]",
        "맵, 폴더, REV:경로, 표준 입력(-) [기본값: 현재 폴더]";
    budget: "Show where the bytes go and what to cut", "용량을 차지하는 것과 줄이는 방법 보기";
    deny_warnings: "Fail on warnings too", "경고가 있어도 실패로 처리";
    staged: "Judge the maps staged in git", "git에 스테이징된 맵 검사";
    watch: "Report again on every save", "맵을 저장할 때마다 다시 검사";
    remember_settings:
        "Keep --target and --codepage in strlint.toml",
        "--target과 --codepage를 strlint.toml에 기록";
    force_exclude:
        "Apply `exclude` to maps given by name too",
        "이름으로 지정한 맵에도 `exclude` 설정 적용";
    encoding:
        "Size to judge: stored (default), utf-8 or cp949",
        "기준 인코딩: stored(기본값), utf-8, cp949";
    encoding_of_copy:
        "Convert the text to utf-8 or cp949, or keep it as\nstored (default)",
        "복사본의 인코딩 변환: utf-8, cp949,\n그대로 두려면 stored(기본값)";
    codepage:
        "Legacy code page of the map: gbk, shift_jis, ...",
        "한국어·서유럽어가 아닌 맵의 코드 페이지: gbk 등";
    target:
        "str (default), classic for 1.16.1, or remastered\nif STRx is intended",
        "str(기본값), 1.16.1용이면 classic,\nSTRx를 쓸 맵이면 remastered";
    top: "Rows per ranking (default 10; 0 for all)", "순위표의 줄 수 (기본값 10, 0이면 전부)";
    format:
        "human (default), concise, json, github, html,\nsarif or markdown",
        "human(기본값), concise, json, github, html,\nsarif, markdown";
    output:
        "Write the report, the text or the new map here",
        "보고서, 텍스트 또는 새 맵을 저장할 파일";
    lang: "en or ko [default: the system's language]", "en 또는 ko [기본값: 시스템 언어]";
    color: "auto (default), always or never", "색 사용: auto(기본값), always, never";
    config:
        "Use this file, not the nearest strlint.toml",
        "가까운 strlint.toml 대신 쓸 설정 파일";
    quiet: "Print only errors and warnings", "오류와 경고만 출력";
    help: "Print help", "도움말 보기";
    version: "Print the version", "버전 보기";
    explain: "Show one rule's page, or list the rules", "규칙 설명 또는 규칙 목록 보기";
    rule: "A rule's id, such as str-overflow", "규칙 이름 (예: str-overflow)";
    diff: "Compare two versions of a map", "맵의 두 버전 비교";
    sides:
        "OLD and NEW, each a file or REV:path such as HEAD:map.scx",
        "이전 맵과 새 맵: 파일 또는 HEAD:맵.scx 같은 REV:경로";
    base:
        "Compare every map with this git revision, or only\nthe maps and folders given",
        "모든 맵을 git의 이 리비전과 비교.\n맵이나 폴더를 지정하면 그것만 비교";
    log: "Show a map's size at each git commit that changed it", "커밋마다 맵의 스트링 용량이 어떻게 변했는지 보기";
    fit: "Would these lines of text still fit?", "원고가 맵에 들어가는지 미리 확인";
    map: "The map", "맵 파일";
    drafts: "Text files with one string a line", "한 줄에 스트링을 하나씩 적은 텍스트 파일";
    fix: "Write a smaller copy of a map, named by -o", "용량을 줄인 복사본을 -o로 지정한 파일에 저장";
    export:
        "Take a map's text out, to edit in Notepad or Excel",
        "맵의 텍스트를 메모장이나 엑셀에서 고칠 수 있게 내보내기";
    export_details:
        "-o FILE.xlsx writes a workbook, -o FILE.po a gettext file, and any other\nname a text file. Without -o, the text goes to standard output.",
        "-o 파일.xlsx는 엑셀 파일로, -o 파일.po는 gettext 파일로, 그 밖의 이름은\n텍스트 파일로 저장합니다. -o가 없으면 화면에 출력합니다.";
    import:
        "Put edited text into a copy of the map, named by -o",
        "고친 텍스트를 넣은 복사본을 -o로 지정한 파일에 저장";
    import_details:
        "FILE comes from `export`, and MAP may be a later save. If an edit conflicts with\nthe map, nothing is written without --skip-conflicts. The copy is made smaller\nas by `fix`, and MAP is never changed.",
        "`export`로 내보낸 파일은 그 뒤에 다시 저장한 맵에도 넣을 수 있습니다. 맵과\n충돌하는 것이 있으면 --skip-conflicts 없이는 저장하지 않습니다. 복사본은 `fix`와\n같이 용량을 줄이며, 원본 맵은 절대 바뀌지 않습니다.";
    edited_file: "The edited .xlsx, .po or text file", "고친 .xlsx, .po 또는 텍스트 파일";
    from:
        "Start from the edits in an earlier export, or in an\nedited copy of the map",
        "예전에 내보낸 파일이나 에디터에서 고친 맵에서\n고친 내용을 가져오기";
    update:
        "Bring an earlier export up to date with the map,\nand keep its earlier version as FILE.bak",
        "예전에 내보낸 파일을 지금 맵에 맞게 갱신.\n갱신하기 전의 파일은 FILE.bak으로 보관";
    in_game: "Only the text that players see", "게임에 보이는 텍스트만 내보내기";
    skip_conflicts:
        "Write the edits that have a place, and list the rest",
        "맵과 충돌하는 것은 빼고 나머지만 넣기";
    by_id:
        "Trust the ids of a file that has only ids and text",
        "번호와 텍스트만 있는 파일의 번호를 그대로 믿기";
    build: "Write the releases that strlint.toml lists", "strlint.toml에 등록한 배포본 만들기";
    build_details:
        "`fix --remember` and `import --remember` add a release. An output that is up to\ndate is not touched.",
        "배포본은 `fix --remember`나 `import --remember`로 등록합니다.\n바뀐 것이 없는 배포본은 다시 저장하지 않습니다.";
    sources: "Only the releases of these maps [default: all]", "이 맵의 배포본만 만들기 [기본값: 전부]";
    force_build: "Replace an output that strlint did not write", "strlint가 만들지 않은 파일이어도 덮어쓰기";
    check_build:
        "Write nothing, and exit with 1 if an output is\nabsent or out of date",
        "저장하지 않고 확인만 하기. 없거나 낡은 배포본이\n있으면 종료 코드 1";
    watch_build: "Build again on every save", "저장할 때마다 다시 만들기";
    remember: "Keep this run in strlint.toml, for `build`", "`build`로 반복할 수 있게 strlint.toml에 등록";
    strx:
        "Lift the limit from a source: the same map with\nSTRx, and no string removed or merged",
        "원본의 용량 제한 없애기. 스트링은 그대로 두고\nSTRx로만 바꿈";
    find: "Show where a text is used, as players read it", "텍스트가 쓰인 곳 찾기";
    text_to_find:
        "The text. Colour codes and letter case do not count",
        "찾을 텍스트. 색상 코드와 대소문자는 따지지 않음";
    for_diff:
        "Print it by place and without numbers, to compare",
        "비교하기 좋게 번호 없이 쓰이는 곳별로 출력";
    hook_for_diff:
        "Install no hook, but make git diff show maps' text",
        "훅 대신, git diff에 맵의 텍스트가 보이게 설정";
    install_hook: "Check staged maps on every git commit", "git 커밋 때마다 맵을 검사하는 훅 설치";
    lsp: "Run the language server, for a code editor", "코드 편집기용 언어 서버 실행";
    completions: "Print a shell's completion script", "셸 자동 완성 스크립트 출력";
    fix_details:
        "It closes gaps, removes unused strings and merges duplicates.\n--encoding cp949 or utf-8 also converts the text. MAP is never changed.",
        "빈틈과 안 쓰는 스트링을 없애고 중복을 합칩니다. --encoding cp949나 utf-8을 쓰면\n인코딩도 바꿉니다. 원본 맵은 절대 바뀌지 않습니다.";
    drop:
        "Any of comments, locations, switches, spare-slots,\ncarriage-returns",
        "더 지울 것: comments, locations, switches, spare-slots,\ncarriage-returns";
    dry_run: "Report, but write nothing", "저장하지 않고 결과만 보기";
    force: "Replace the output file if it exists", "같은 이름의 파일이 있으면 덮어쓰기";
    arguments: "Arguments", "인자";
    template:
        "{about}\n\nUsage: {usage}\n\n{all-args}{after-help}",
        "{about}\n\n사용법: {usage}\n\n{all-args}{after-help}";
    formats_of_diff: "human (default), json or markdown", "human(기본값), json, markdown";
    two_formats: "human (default) or json", "human(기본값), json";
}
