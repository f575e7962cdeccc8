//! The reports take their headings and sentences from here.

use std::fmt::Display;

use crate::budget::Fit;
use crate::lang::Lang;

messages! {
    help: "help:", "도움말:";
    what_to_do: "What to do", "할 일";
    more_rows(count): "and {count} more (--top 0 lists all)", "외 {count}개 (모두 보려면 --top 0)";
    one_rule: "For one rule's page: strlint explain RULE", "자세히 보려면: strlint explain 규칙이름";

    // A map's room and size
    new_map: "new", "새 맵";
    share_of_limit(used, limit, percent): "{used} / {limit} bytes, {percent}%", "{used} / {limit}바이트, {percent}%";
    compiled_text(bytes): "{bytes} of text, compiled", "텍스트 {bytes}, 컴파일된 맵";
    limit(bytes): "limit {bytes}", "한도 {bytes}";
    compiled: "compiled", "컴파일된 맵";
    gauge_left(bytes, syllables): "{bytes} left, about {syllables}", "{bytes} 남음, 약 {syllables}";

    // Releases
    cannot_be_made: "cannot be made", "만들 수 없음";
    conflicts(count): "{count}", "충돌 {count}";
    to_review(count): "{count} to review", "검토 필요 {count}개";
    written: "written", "저장함";
    up_to_date: "up to date", "바뀐 것 없음";
    would_be_written: "would be written", "저장 예정";
    absent: "not built yet", "아직 만들지 않음";
    out_of_date: "out of date", "다시 만들어야 함";
    has_errors(rules):
        "A release must have no error, and this one has: {rules}.",
        "오류가 있는 배포본은 저장하지 않습니다. 남은 오류: {rules}";
    not_written: "not written", "저장하지 않음";
    fullest_of_releases(output):
        "This is for the release with the least room, {output}.",
        "남은 용량이 가장 적은 배포본({output})을 기준으로 계산했습니다.";

    // A .tbl
    padded: "padded", "여백 포함";
    in_buffer(share): "Padded by eudplib, in the game's buffer: {share}", "eudplib의 여백을 더한 게임 버퍼 사용량: {share}";
    lift_before_editing:
        "That can damage the map, so give it STRx with `fix --strx` before you edit it.",
        "그러면 맵이 손상될 수 있으니, 편집하기 전에 `fix --strx`로 STRx로 바꾸세요.";
    nearer_limit(buffer):
        "eudplib pads each entry, so the game's buffer of {buffer} is the nearer limit.",
        "eudplib이 스트링마다 여백을 붙이기 때문에 게임의 버퍼({buffer})가 먼저 찹니다.";
    read_as_cp949:
        "By most accounts, the game tries CP949 first for each entry, and then UTF-8.",
        "게임은 스트링마다 CP949로 먼저 읽고, 안 되면 UTF-8로 읽는다고 알려져 있습니다.";

    // Findings
    mend_first(rule): "First mend `{rule}`.", "`{rule}`부터 해결하세요.";
    similar_group(saves, id, others):
        "{saves}: string {id} and {others} like it",
        "{saves}: 스트링 {id}번 외 {others}개";
    with_first_place(message, place): "{message} See {place}.", "{message} 위치: {place}.";

    checked_maps(maps, errors, warnings):
        "Checked {maps}: {errors}, {warnings}",
        "맵 {maps} 검사: 오류 {errors}, 경고 {warnings}";
    and_unreadable(count): ", {count} unreadable", ", 읽지 못한 파일 {count}개";
    fullest(name, room): "Fullest: {name}, {room}", "가장 많이 찬 맵: {name}, {room}";
    other_kinds(count): "{count} more kinds", "그 밖의 {count}가지";
    first_of(shown, all): "({shown} of {all}; --top 0 lists all)", "({all}개 중 {shown}개, 모두 보려면 --top 0)";
    bytes_left(bytes): "{bytes} left", "{bytes} 남음";

    // Columns
    bytes: "bytes", "바이트";
    strings: "strings", "스트링";
    id: "id", "번호";
    number: "number", "번호";
    owners: "owners", "플레이어";
    trigger_title: "Comment, or \"first text\"", "주석 또는 \"첫 대사\"";
    stored: "stored", "현재";
    used_by: "used by", "쓰이는 곳";
    text: "text", "텍스트";
    step: "step", "방법";
    saves: "saves", "절약";
    size: "size", "크기";
    gives_up: "gives up", "달라지는 점";

    // --budget
    breakdown: "Where the bytes go", "용량을 차지하는 것";
    costliest_triggers: "Costliest triggers", "용량이 큰 트리거";
    costliest_strings: "Costliest strings, in bytes", "용량이 큰 스트링 (바이트)";
    counted_in_release(output): "Bytes are counted as in {output}.", "바이트는 배포본({output}) 기준입니다.";
    counted_in_copy: "Bytes are counted as in the copy.", "바이트는 복사본 기준입니다.";
    unused_are_left_out(strings):
        "Left out, since nothing uses them and every copy drops them: {strings}.",
        "안 쓰는 {strings}는 복사본에서 항상 지워지므로 순위에서 뺐습니다.";
    nothing_has_to_go: "Nothing has to go.", "줄이지 않아도 됩니다.";
    roomy(bytes):
        "Nothing has to go. Every step together would free {bytes}.",
        "줄이지 않아도 됩니다. 모든 방법을 다 쓰면 {bytes}가 줄어듭니다.";
    plan: "What to cut, safest first", "줄이는 방법 (안전한 순서)";
    no_plan: "Nothing but the text itself.", "텍스트를 직접 줄이는 수밖에 없습니다.";
    after_every_step(room): "After every step: {room}.", "모두 적용하면 {room}.";
    fits_from_here: "← fits", "← 한도 안";

    // The HTML page
    after_steps: "after these steps", "적용한 뒤";
    protected: "protected", "프로텍트된 맵";
    read_only: "cannot be rewritten", "고칠 수 없는 맵";

    // diff
    no_difference: "No string was added, removed or changed.", "추가, 삭제, 변경된 스트링이 없습니다.";
    added: "Added", "추가";
    removed: "Removed", "삭제";
    changed: "Changed", "변경";
    merged(strings, bytes):
        "Merged into equal ones: {strings}, {bytes}. Their places show the same text.",
        "중복이던 {strings}가 합쳐졌습니다({bytes}). 쓰이던 곳의 텍스트는 그대로입니다.";
    split(strings, bytes):
        "Stored a second time: {strings}, {bytes}. Their places show the same text.",
        "같은 텍스트가 {strings}에 따로 저장되었습니다({bytes}). 쓰이는 곳의 텍스트는 그대로입니다.";

    // Markdown
    unreadable: "unreadable", "읽지 못함";
    deleted: "deleted", "삭제됨";
    map: "Map", "맵";
    room: "Room", "남은 용량";
    size_column: "Size", "크기";
    findings: "Findings", "검사 결과";
    change_column: "Change", "증감";
    text_changes: "Changes to the map's text", "바뀐 텍스트";
    cut_to_fit:
        "*Cut to fit a comment. Run strlint without `--format markdown` for the rest.*",
        "*댓글 길이 제한 때문에 일부만 실었습니다. 나머지는 `--format markdown` 없이 실행해서 보세요.*";

    // fit
    draft_adds(bytes, encoding, lines):
        "The draft adds {bytes} as {encoding}, in {lines}.",
        "원고 {lines}을 넣으면 {encoding} 기준으로 {bytes}가 늘어납니다.";
    free_lines(count):
        "Lines that cost nothing, because their text is already there: {count}.",
        "그중 {count}줄은 같은 텍스트가 이미 있어서 용량을 쓰지 않습니다.";
    check_lines: "Check these lines:", "다음 줄을 확인하세요.";
    draft_line(draft, number): "{draft}, line {number}", "{draft} {number}번째 줄";
    draft_fits(left): "It fits, with {left} left.", "들어갑니다. {left}가 남습니다.";
    draft_fits_compiled: "It fits: a compiled map has no limit.", "들어갑니다. 컴파일된 맵에는 용량 제한이 없습니다.";
    draft_fits_strx(over):
        "It fits only STRx, as the target allows: {over} over STR's limit.",
        "STRx에는 들어갑니다. STR 한도는 {over} 넘습니다.";
    draft_is_over(over): "It does not fit: {over} over.", "들어가지 않습니다. {over}가 넘칩니다.";
    against_budget(budget):
        "The limit here is the `budget` of {budget} in strlint.toml.",
        "strlint.toml에 정한 `budget`({budget})을 한도로 계산했습니다.";
    first_line_over: "The first line that does not fit:", "처음으로 넘치는 줄:";
    shorten_draft:
        "Shorten the draft, or make room first. This shows what to cut in the map:",
        "원고를 줄이거나 맵에서 먼저 자리를 만드세요. 줄일 곳은 아래 명령으로 볼 수 있습니다.";

    // fix and import
    your_edits: "your edits", "고친 텍스트";
    no_edits: "The file changes no string.", "파일에서 바뀐 스트링이 없습니다.";
    costliest_edits: "Changed, costliest first", "변경 (많이 늘어난 순서)";
    edits_checked(strings):
        "Checked: every use of the {strings} that you changed has the new text.",
        "고친 {strings}가 쓰이는 곳마다 새 텍스트가 들어간 것을 확인했습니다.";
    saves_nothing: "These steps save nothing.", "이 방법으로는 줄일 것이 없습니다.";
    skipped(edits): "Skipped, in conflict with the map: {edits}", "새 텍스트 {edits}는 맵과 충돌해서 넣지 않았습니다";
    not_converted: "Not converted", "변환하지 않은 스트링";
    wrote(output): "Wrote {output}", "저장했습니다: {output}";
    would_fit:
        "It would fit. Nothing was written (--dry-run).",
        "한도 안에 들어갑니다. --dry-run이라 저장하지는 않았습니다.";
    would_be_strx:
        "It would have STRx. Nothing was written (--dry-run).",
        "STRx로 저장할 수 있습니다. --dry-run이라 저장하지는 않았습니다.";
    still_over: "Nothing was written, since it does not fit.", "한도를 넘어서 저장하지 않았습니다.";
    held_back:
        "Nothing was written, since a release must have no error.",
        "오류가 있는 배포본은 저장하지 않습니다.";
    fails_lint:
        "With your settings the copy does not pass a lint, so the exit status is 1.",
        "지금 설정으로는 복사본이 검사를 통과하지 못해서 종료 코드는 1입니다.";
    mended(strings): "Mended the wrapped offsets of {strings}.", "위치가 어긋났던 {strings}를 복구했습니다.";
    is_bare:
        "Like the original, it is a bare scenario (.chk) and not an archive.",
        "복사본도 원본처럼 맵 파일(MPQ)이 아니라 시나리오(.chk)입니다.";
    now_str: "The table is now STR.", "테이블을 STRx에서 STR로 바꿨습니다.";
    still_remastered(version):
        "The map's version is still {version}, which only Remastered opens.",
        "맵 버전({version})이 그대로여서 아직 리마스터 전용입니다.";
    classic_mends:
        "A copy with the target `classic` is made for 1.16.1.",
        "1.16.1용 복사본은 target을 `classic`으로 해서 만듭니다.";
    opens_in_classic:
        "Nothing that strlint knows of keeps 1.16.1 from opening it.",
        "strlint가 아는 한, 1.16.1에서 열리지 않을 이유는 없습니다.";
    ogg_is_silent(place):
        "1.16.1 plays no Ogg sounds, so it is silent where a trigger plays one, as {place} does.",
        "1.16.1은 Ogg 사운드를 재생하지 못합니다. 그 소리는 들리지 않습니다. 예: {place}.";
    colours_differ:
        "1.16.1 does not read Remastered's custom player colours, and uses the map's ordinary ones.",
        "리마스터에서 따로 지정한 플레이어 색상은 1.16.1에 적용되지 않고, 맵의 기본 색상으로 나옵니다.";
    palette_differs(players):
        "1.16.1 lacks the colour that is chosen for {players}, and shows another. To keep it, choose one of the first twelve in the editor.",
        "1.16.1에 없는 색상을 쓰는 플레이어({players})는 다른 색으로 나옵니다. 같은 색으로 보이려면 에디터에서 앞쪽 12가지 색 중에서 고르세요.";
    stray_starts(players):
        "1.16.1 has room for the start locations of players 1 to 8, and writes that of {players} over other data. Remove it in the editor.",
        "1.16.1은 1~8번 플레이어의 시작 위치(Start Location)만 담을 수 있어서, 그 밖의 것({players})은 다른 데이터를 덮어씁니다. 에디터에서 지우세요.";
    edits_of_unused(strings):
        "The copy leaves out {strings} that you edited, since nothing in the map uses that text.",
        "고친 {strings}는 맵 어디에도 쓰이지 않아서 복사본에 들어가지 않습니다.";
    remembered(config):
        "{config} now has this release. After each save of the source, `strlint build` makes it again.",
        "{config}에 배포본으로 등록했습니다. 원본을 저장한 뒤 `strlint build`를 실행하면 다시 만들어집니다.";
    has_utf8:
        "Its UTF-8 text shows only in Remastered.",
        "UTF-8 텍스트는 리마스터에서만 보입니다.";
    needs_strx:
        "The text does not fit STR, so the copy has STRx. 1.16.1 cannot open it.",
        "STR에는 들어가지 않아서 STRx로 저장합니다. 1.16.1에서는 열리지 않습니다.";
    lifted: "STRx and version 206, no limit", "STRx, 버전 206, 용량 제한 없음";
    every_string_is_kept:
        "No string was removed or merged, and each has its number.",
        "지우거나 합친 스트링은 없고, 스트링 번호도 그대로입니다.";
    lifted_needs_remastered:
        "1.16.1 cannot open a map with STRx. Its players need a release with the target `classic`.",
        "STRx 맵은 1.16.1에서 열리지 않습니다. 1.16.1용은 target이 `classic`인 배포본으로 만드세요.";
    chkdraft_loses_version:
        "Chkdraft cannot keep this copy's version, 64. It saves the map as version 63 with STRx, in which the game may show no text. To edit the copy there, save it as a Remastered map.",
        "Chkdraft는 이 복사본의 버전(64)을 유지하지 못하고 STRx가 든 버전 63으로 저장합니다. 그러면 게임에서 텍스트가 나오지 않을 수 있으니, Chkdraft로 고칠 때는 리마스터용 맵으로 저장하세요.";
    colours_added:
        "The copy has the standard player colours (COLR), which the map lacks and 1.16.1 needs.",
        "원본에는 없지만 1.16.1에 꼭 필요한 플레이어 색상(COLR)을 기본값으로 넣었습니다.";
    loses_signature:
        "The original is signed, and no signature holds for the copy. The game will not take it for an official map.",
        "원본에는 서명이 있지만 복사본에서는 그 서명이 무효입니다. 게임이 공식 맵으로 인정하지 않습니다.";
    scripts_need_names(script):
        "{script} lies beside the map. EUD scripts find locations and switches by name, so keep building from the original.",
        "맵 옆에 EUD 프로젝트 파일({script})이 있습니다. 스크립트는 로케이션과 스위치를 이름으로 찾으니, 컴파일에는 계속 원본을 쓰세요.";
}

/// Says that the text reads as before. `has_named_strings` says that some strings were meant to
/// change, and have just been named.
pub fn text_is_unchanged(lang: Lang, has_named_strings: bool, has_new_breaks: bool) -> String {
    let other = if has_named_strings { lang.pick(" other", "나머지 ") } else { "" };
    let breaks = if has_new_breaks {
        lang.pick(", apart from its line breaks", "줄바꿈 말고는 ")
    } else {
        ""
    };
    tr!(
        lang,
        "Checked: every{other} text in the game reads as before{breaks}.",
        "게임에 나오는 {other}텍스트가 {breaks}모두 원본과 같은 것을 확인했습니다."
    )
}

pub fn draft_cost(fit: &Fit, lang: Lang) -> String {
    let lines = lang.lines(fit.lines.len());
    draft_adds(lang, lang.bytes(fit.cost), fit.encoding.to_uppercase(), lines)
}

pub fn maps_differ(lang: Lang, count: usize, base: impl Display) -> String {
    if count == 0 {
        return tr!(lang, "No map differs from {base}", "{base} 이후로 바뀐 맵이 없습니다");
    }
    let maps = lang.count(count, "map", "개");
    let verb = if count == 1 { "differs" } else { "differ" };
    tr!(lang, "{maps} {verb} from {base}", "{base} 이후로 바뀐 맵 {maps}")
}
