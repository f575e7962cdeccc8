//! What the language server says beside a line of an exported text.

use strlint::budget::Slip;
use strlint::chk::StringId;
use strlint::lang::Lang;
use strlint::lint::Message;
use strlint::text::notation::NearMiss;
use strlint::words::terms;

messages! {
    new_map(share, before): "new map: {share} (original: {before})", "새 맵: {share} (원본 {before}바이트)";
    no_such_map:
        "The map of this text was not found. Put its path, as seen from this file, behind `# map:`.",
        "이 텍스트의 맵을 찾을 수 없습니다. `# map:` 뒤에 이 파일을 기준으로 한 맵의 경로를 적으세요.";
    crossed(over):
        "The text is {over} over the STR limit, which is crossed here.",
        "스트링 용량을 {over} 넘습니다. 여기부터가 한도 밖입니다.";
    edit_adds(id, bytes): "the edit to string {id} adds {bytes}", "스트링 {id}번을 고쳐서 {bytes} 늘었습니다";
    typed_jamo:
        "This Hangul is in separate jamo. The new map gets whole syllables, and is measured so.",
        "한글 자모가 분리되어 있습니다. 새 맵에는 합쳐서 넣고, 용량도 합친 크기로 계산했습니다.";

    // Hints and hover
    unused: "unused", "쓰이지 않음";
    shared: "stored once with another", "다른 스트링과 함께 저장";
    string_costs(id, cost): "String {id} costs {cost}, with its end mark", "스트링 {id}번: {cost}, 끝 표시 포함";
    sizes(utf8, cp949): "Its text: {utf8}, {cp949}", "텍스트 크기: {utf8}, {cp949}";
    more_uses(count): "and {count} more", "외 {count}곳";

    // Quick fixes
    compose: "Compose the Hangul", "자모 합치기";
    remove_nul: "Remove the <00>", "<00> 지우기";
    restore_name: "Put the file name back", "파일 이름 되돌리기";
    restore_tab: "Put the tab back", "공백을 탭으로 되돌리기";
    write_as(code): "Write it as {code}", "{code} 코드로 바꾸기";
}

/// Where the text file calls for other help than the map editor does.
#[rustfmt::skip]
pub fn help(message: &Message, id: StringId, lang: Lang) -> Option<String> {
    Some(match message {
        Message::BrokenText | Message::DecomposedHangul { .. } => tr!(lang,
            "Type it again here.",
            "여기서 다시 입력하세요."),
        Message::NotInCp949 => tr!(lang,
            "Replace it, or 1.16.1 will garble this string.",
            "다른 글자로 바꾸지 않으면 1.16.1에서 이 스트링이 깨집니다."),
        Message::Unused { .. } => tr!(lang,
            "The new map leaves this one out.",
            "새 맵에서는 빠집니다."),
        Message::Duplicates { .. } => tr!(lang,
            "The new map stores this text once. Players see no difference.",
            "새 맵에는 한 번만 저장됩니다. 게임에서는 똑같이 보입니다."),
        Message::Similar(groups) => {
            let group = groups.iter().find(|group| group.ids.contains(&id))?;
            let other = group.ids.iter().find(|&&other| other != id)?;
            let (count, saves) = (lang.strings(group.ids.len()), lang.bytes(group.saves));
            tr!(lang,
                "This one is like string {other}. One text for all {count} saves {saves}.",
                "스트링 {other}번과 비슷합니다. {count}를 똑같이 맞추면 {saves}가 줄어듭니다.")
        }
        _ => return None,
    })
}

#[rustfmt::skip]
pub fn near_miss(miss: NearMiss, typed: &str, lang: Lang) -> String {
    match miss {
        NearMiss::Script(_) => terms::slip(Slip::ScriptEscape(typed), lang) + ".",
        NearMiss::Backslash => tr!(lang,
            "This is no escape, so players see the backslash. A line break is \\r\\n, and a backslash that you mean is \\\\.",
            "역슬래시(₩)가 게임에 그대로 나옵니다. 줄바꿈은 \\r\\n, 역슬래시 자체는 \\\\로 적으세요."),
        NearMiss::Code => tr!(lang,
            "`{typed}` is no code, so players see it as it is. A code is like <04>, and a < that you mean is \\<.",
            "`{typed}` 부분은 코드가 아니어서 게임에 그대로 나옵니다. 코드는 <04>처럼, < 기호 자체는 \\<로 적으세요."),
    }
}

/// For the codes that a writer picks from.
pub fn code_name(code: char, lang: Lang) -> Option<&'static str> {
    let (english, korean) = match code {
        '\x01' => ("previous colour", "이전 색"),
        '\x02' => ("default colour", "기본 색"),
        '\x03' => ("yellow", "노란색"),
        '\x04' => ("white", "흰색"),
        '\x05' => ("grey, to the end of the line", "회색 (줄 끝까지)"),
        '\x06' => ("red", "빨간색"),
        '\x07' => ("green", "초록색"),
        '\x08' => ("bright red", "밝은 빨간색"),
        '\x0B' | '\x14' => ("hide the rest of the line", "줄 끝까지 숨기기"),
        '\x0E' => ("blue", "파란색"),
        '\x0F' => ("teal", "청록색"),
        '\x10' => ("purple", "보라색"),
        '\x11' => ("orange", "주황색"),
        '\x12' => ("align right", "오른쪽 정렬"),
        '\x13' => ("centre", "가운데 정렬"),
        '\x15' => ("brown", "갈색"),
        '\x16' => ("light grey", "밝은 회색"),
        '\x17' => ("bright yellow", "밝은 노란색"),
        '\x18' => ("dark green", "진한 초록색"),
        '\x19' => ("pale yellow", "연한 노란색"),
        '\x1B' => ("tan", "살구색"),
        '\x1C' => ("azure", "연한 파란색"),
        '\x1D' => ("grey green", "회녹색"),
        '\x1E' => ("grey blue", "회청색"),
        '\x1F' => ("cyan", "하늘색"),
        _ => return None,
    };
    Some(lang.pick(english, korean))
}
