//! These are the reasons why a map cannot be read or rewritten, with their words.

use super::Error;
use crate::lang::{Lang, Num, Words};
use crate::limits::Limit;

reasons! {
    /// Says why a map cannot be read or rewritten.
    pub enum Cause, CauseCode in lang {
        /// The file has no bytes.
        Empty: ["The file is empty.", "파일이 비어 있습니다."], save_again;
        /// The file is a Git LFS pointer.
        LfsPointer:
            ["This is a Git LFS pointer, not the map itself.",
             "맵이 아니라 Git LFS 포인터 파일입니다."],
            ["Run `git lfs pull` to fetch the map, or `git lfs fetch --all` for its earlier versions.",
             "`git lfs pull` 명령으로 실제 맵을 받아 오세요. 예전 버전은 `git lfs fetch --all`로 받습니다."];
        /// The file is a replay.
        Replay:
            ["This is a replay, not a map.", "맵이 아니라 리플레이 파일입니다."],
            ["Give strlint the .scx or .scm that the game was played on.",
             "그 게임에 쓰인 .scx나 .scm 파일을 지정하세요."];
        /// The file is a zip, 7z, RAR, ALZ or EGG bundle.
        Zip(kind: &'static str):
            ["This is a {kind} file, not a map.", "맵이 아니라 {kind} 압축 파일입니다."],
            ["Unpack it, and give strlint the .scx or .scm inside.",
             "압축을 풀고 안에 든 .scx나 .scm 파일을 지정하세요."];
        /// The file is neither an archive nor a scenario.
        NotAMap:
            ["This is not a StarCraft map: it is neither an MPQ archive nor a scenario.",
             "스타크래프트 맵이 아닙니다. MPQ 파일도 시나리오(.chk)도 아닙니다."],
            give_a_map;
        /// A `.tbl` is not one of StarCraft's string tables.
        NotATable:
            ["This is not a StarCraft string table. Other programs name their files .tbl too.",
             "스타크래프트의 스트링 테이블이 아닙니다. 다른 프로그램의 .tbl 파일인 것 같습니다."],
            ["Give strlint the stat_txt.tbl or custom_txt.tbl of an EUD project.",
             "EUD 프로젝트의 stat_txt.tbl이나 custom_txt.tbl을 지정하세요."];
        /// The file ends too early.
        CutShort:
            ["The file ends too early: a save or a download was cut short.",
             "파일이 중간에 끊겨 있습니다. 저장이나 다운로드가 도중에 멈춘 것 같습니다."],
            save_again;
        /// Part of the archive does not unpack.
        Damaged:
            ["The archive is damaged: part of its data does not unpack.",
             "맵 파일이 손상되어 일부 데이터의 압축을 풀 수 없습니다."],
            ["Save or download the map again. If it is in git, check that no hook or line-ending setting rewrites it.",
             "맵을 다시 저장하거나 내려받으세요. git으로 관리 중이라면 훅이나 줄바꿈 설정이 맵을 고쳐 쓰지 않는지 확인하세요."];
        /// The archive holds no scenario, or holds it only under a locale that Remastered passes over.
        NoScenario(locale: Option<u16>):
            { absent_scenario(lang, *locale) },
            { if locale.is_some() { neutral_locale(lang) } else { give_a_map(lang) }.to_owned() };
        /// The scenario is packed by a method that strlint lacks.
        UnsupportedCompression(method: String, mask: u8):
            ["The scenario is compressed with {method} (method {mask:#04x}), which strlint cannot unpack.",
             "strlint가 풀 수 없는 {method} 방식({mask:#04x})으로 압축된 맵입니다."],
            ["Save the map again from an editor, or extract scenario.chk with an MPQ tool and lint that.",
             "에디터에서 맵을 다시 저장하거나, MPQ 도구로 scenario.chk를 꺼내 그 파일을 검사하세요."];
        /// The scenario has neither STR nor STRx.
        NoStringTable:
            ["The scenario has no string table (no STR or STRx section).",
             "시나리오에 스트링 테이블(STR 또는 STRx 섹션)이 없습니다."],
            save_again;
        /// An input passes one of the [limits](limits.md).
        Limit(limit: Limit):
            { past_limit(lang, limit.name(lang), Num(limit.max())) },
            ["Real maps stay far below it. Check that this is the right file, and use the unprotected source if there is one.",
             "보통의 맵은 이 한도에 한참 못 미칩니다. 맞는 파일인지 확인하고, 프로텍트하기 전의 원본이 있으면 그것을 쓰세요."];
        /// A `.tbl` is only measured: `fix`, `import`, `export` and `fit` need a map.
        IsTable:
            ["strlint measures and compares a .tbl, but edits only maps.",
             "strlint는 .tbl을 검사하고 비교할 수만 있고, 고치는 기능은 맵에만 씁니다."],
            ["Change the text in the tool that writes the table, such as EUD Editor.",
             "텍스트는 EUD Editor처럼 이 테이블을 만드는 도구에서 고치세요."];
        /// No copy is written of a map that was only partly saved.
        IncompleteScenario:
            ["The map was only partly saved, so strings that look unused may not be.",
             "저장이 덜 된 맵이라, 안 쓰는 것처럼 보이는 스트링도 실제로는 쓰이던 것일 수 있습니다."],
            save_it_whole;
        /// No copy is written of a compiled EUD map.
        Compiled:
            ["This is a compiled EUD map: its code depends on where each string lies.",
             "컴파일된 EUD 맵이라 스트링의 위치가 바뀌면 코드가 깨집니다."],
            ["Change the source map, and compile it again.",
             "원본 맵을 고친 다음 다시 컴파일하세요."];
        /// No copy is written where EUD triggers may reach a string.
        EudTriggers(trigger: u32, address: Option<(u32, Words)>, count: usize):
            { eud_triggers(lang, *trigger, *address, *count) },
            ["Make the changes in the editor, where you can check those triggers.",
             "EUD 트리거를 확인하면서 에디터에서 직접 고치세요."];
        /// No copy is written of a table that a protector has rearranged.
        IrregularTable:
            ["The string table is irregular, as a protector leaves it.",
             "스트링 테이블이 비정상적인 구조입니다. 프로텍터를 거친 맵으로 보입니다."],
            use_unprotected;
        /// No copy is written where a wrapped offset could mean two texts, or none.
        StrandedText:
            ["The table was saved past the limit, and it is not certain which text some strings should have.",
             "한도를 넘은 채 저장된 맵인데, 원래 텍스트가 무엇이었는지 확실하지 않은 스트링이 있습니다."],
            back_to_backup;
        /// No copy is written where a section that uses strings cannot be read whole.
        UnreadableSection(name: String):
            ["The {name} section cannot be read whole, so some uses of strings may be hidden.",
             "{name} 섹션을 온전히 읽을 수 없어서, 스트링이 쓰이는 곳을 다 알 수 없습니다."],
            save_once;
        /// No copy is written where sections are stacked or repeated.
        StackedSections:
            ["The map's sections are stacked or repeated, as a protector leaves them.",
             "섹션이 겹치거나 반복되어 있습니다. 프로텍터를 거친 맵으로 보입니다."],
            use_unprotected;
        /// No copy is written of a map with more than one string table.
        SeveralTables:
            ["The map has more than one string table, and readers disagree on which counts.",
             "스트링 테이블이 여러 개 있어서, 프로그램마다 읽는 테이블이 다를 수 있습니다."],
            save_once;
        /// No copy is written of an archive that a protector has rearranged.
        Protected(how: Protection): { protected(lang, how.words(lang)) }, use_unprotected;
        /// The text is plainly Korean, so it is not converted from the `--codepage` that was given.
        WrongCodepage(label: String):
            ["This map's text reads as Korean, not as {label}. Converting it would garble it for good.",
             "이 맵의 텍스트는 {label} 코드 페이지가 아니라 한국어로 읽힙니다. 이대로 변환하면 글자가 영영 깨집니다."],
            ["Name no code page for this map.", "이 맵에는 코드 페이지를 지정하지 마세요."];
        /// The copy of a bare scenario would open as another map that lies inside it.
        HoldsArchive:
            ["The scenario has another map inside it, and the fixed copy would open as that map.",
             "시나리오 안에 다른 맵이 들어 있어서, 고친 파일을 열면 그 맵이 대신 열리게 됩니다."],
            ["Use the .scx or .scm that this scenario came from.",
             "이 시나리오가 들어 있던 .scx나 .scm 파일을 쓰세요."];
        /// The target is `classic`, but the terrain or a trigger needs Remastered.
        NeedsRemastered(english: String, korean: String):
            ["No copy would open in 1.16.1, since the map has {english}.",
             "1.16.1용 복사본을 만들 수 없는 맵입니다. 이유: {korean}."],
            ["Change that in the editor, or give up 1.16.1.",
             "에디터에서 그 부분을 고치거나 1.16.1을 포기하세요."];
        /// The target is `classic`, but 1.16.1's loader would miss a section, or refuse its size.
        MissingSections(english: String, korean: String, map_type: MapType):
            ["1.16.1 would refuse a copy as Use Map Settings, since the map has {english}.",
             "복사본을 만들어도 1.16.1에서 유즈맵으로 열리지 않습니다. 이유: {korean}."],
            { save_all_sections(lang, map_type.words(lang)) };
        /// The target is `classic`, and the text is to be converted to UTF-8.
        ClassicAsUtf8:
            ["1.16.1 cannot show UTF-8, so a copy for the target `classic` cannot be converted to it.",
             "1.16.1에서는 UTF-8이 깨집니다. target이 `classic`인 복사본은 UTF-8로 바꿀 수 없습니다."],
            ["Leave the encoding out, or choose another target.",
             "인코딩을 지정하지 않거나, target을 다른 것으로 바꾸세요."];
        /// The copy needs STRx, which a map of its version cannot have, or could not keep in an editor.
        OldVersion(why: Words, map_type: MapType):
            { lang.of(*why).to_owned() }, { save_newer(lang, map_type.words(lang)) };
        /// The copy did not read back as the same map, and was not kept.
        VerificationFailed:
            ["The copy did not read back as it should, so it was not kept.",
             "새 맵을 다시 읽어 보니 내용이 달라서 저장하지 않았습니다."],
            ["Your map is untouched. Check the disk; if it happens again, it is a fault in strlint.",
             "원본은 그대로입니다. 디스크 상태를 확인하고, 같은 일이 반복되면 strlint의 버그이니 알려 주세요."];
        /// The label names no legacy code page.
        BadCodepage(label: String):
            ["`{label}` is not a legacy code page.", "쓸 수 없는 코드 페이지입니다: `{label}`."],
            codepage_labels;
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Cause::Limit(limit).into()
    }
}

impl Cause {
    /// Says whether its advice is to save the map from an editor, which a damaged map must be kept from.
    pub fn sends_to_editor(&self) -> bool {
        matches!(
            self,
            Self::NeedsRemastered(..)
                | Self::MissingSections(..)
                | Self::OldVersion(..)
                | Self::EudTriggers(..)
                | Self::UnreadableSection(_)
                | Self::SeveralTables
        )
    }
}

/// These are the two causes of [`Cause::OldVersion`].
pub const TOO_OLD_FOR_STRX: Words = [
    "The text needs STRx, which only a hybrid or Brood War map can be given.",
    "STRx가 필요한데, 하이브리드나 브루드 워 맵이 아니어서 STRx로 바꿀 수 없습니다.",
];
pub const TOO_OLD_TO_LIFT: Words = [
    "This is not a Brood War map, and Chkdraft cannot keep STRx working in an older one.",
    "브루드 워 맵이 아닙니다. 그보다 오래된 형식에서는 Chkdraft가 STRx를 제대로 저장하지 못합니다.",
];

/// The type to save a map as. Chkdraft keeps STRx in a map of any type, but the game reads it only
/// in a Remastered one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapType {
    BroodWar,
    Remastered,
}

impl MapType {
    fn words(self, lang: Lang) -> &'static str {
        match self {
            Self::BroodWar => lang.pick("Brood War", "브루드 워"),
            Self::Remastered => lang.pick("Remastered", "리마스터용"),
        }
    }
}

worded! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Protection in lang {
        FalseTables: ["its file tables are false", "파일 테이블이 조작되어 있습니다"];
        SeveralScenarios: ["it lists more than one scenario", "시나리오가 여러 개 들어 있습니다"];
        FalseMember:
            ["its members overlap, or lie outside their stated place",
             "안에 든 파일이 서로 겹치거나 적힌 위치를 벗어납니다"];
        MalformedAttributes:
            ["its (attributes) are malformed", "(attributes) 파일의 형식이 올바르지 않습니다"];
    }
}

fn eud_triggers(lang: Lang, trigger: u32, address: Option<(u32, Words)>, count: usize) -> String {
    let first = match address {
        Some((at, name)) => uses_address(lang, trigger, format!("{at:#X}"), lang.of(name)),
        None => has_marker(lang, trigger),
    };
    may_reach_strings(lang, lang.count(count, "EUD trigger", "개"), first)
}

fn absent_scenario(lang: Lang, locale: Option<u16>) -> String {
    const KOREAN: u16 = 0x412;
    let Some(locale) = locale else { return no_scenario(lang).to_owned() };
    let name = if locale == KOREAN { lang.pick(" (Korean)", "(한국어)") } else { "" };
    other_locale(lang, format!("{locale:#X}{name}"))
}

messages! {
    no_scenario:
        "This MPQ archive has no staredit\\scenario.chk, so it is not a StarCraft map.",
        "MPQ 파일이지만 안에 staredit\\scenario.chk가 없어서 스타크래프트 맵이 아닙니다.";
    other_locale(locale):
        "The scenario is stored under the locale {locale}. Remastered in Korean or English looks only under the neutral locale and US English, and so does strlint.",
        "시나리오가 {locale} 로케일로 들어 있습니다. 한국어판과 영어판 리마스터는 중립(Neutral)이나 미국 영어 로케일만 찾고, strlint도 그렇습니다.";
    neutral_locale:
        "With an MPQ tool, set the locale of staredit\\scenario.chk to neutral (0), or extract that file and lint it.",
        "MPQ 도구로 staredit\\scenario.chk의 로케일을 중립(Neutral, 0)으로 바꾸거나, 그 파일을 꺼내서 검사하세요.";
    save_again:
        "Save or download the map again, or go back to the editor's backup.",
        "맵을 다시 저장하거나 내려받으세요. 에디터의 백업 파일이 있으면 그것을 쓰세요.";
    back_to_backup:
        "Go back to a backup from before the limit was passed, and keep this file.",
        "한도를 넘기 전의 백업 파일로 돌아가세요. 이 파일도 지우지 말고 보관하세요.";
    give_a_map:
        "Give strlint the .scx, .scm or .chk that the editor saved.",
        "에디터에서 저장한 .scx, .scm, .chk 파일을 지정하세요.";
    use_unprotected:
        "Work on the unprotected source map, and protect the result.",
        "프로텍트하기 전의 원본 맵을 고친 다음, 그 맵을 다시 프로텍트하세요.";
    save_once:
        "Save the map once from an editor, or use the unprotected source.",
        "맵을 에디터에서 한 번 다시 저장하거나, 프로텍트하기 전의 원본을 쓰세요.";
    save_all_sections(kind):
        "Open the map in an editor and save it as a {kind} map, or go back to a backup.",
        "에디터에서 맵을 열어 {kind} 맵으로 다시 저장하거나, 백업 파일로 돌아가세요.";
    save_newer(kind):
        "Save it from the editor as a {kind} map before you add any text.",
        "텍스트를 더 넣기 전에 에디터에서 {kind} 맵으로 저장하세요.";
    past_limit(name, max):
        "This passes strlint's limit on {name}: {max}.",
        "strlint의 처리 한도를 넘습니다. {name} 한도는 {max}입니다.";
    protected(how):
        "This archive is protected and cannot be rewritten whole: {how}.",
        "프로텍트된 맵이라 온전한 복사본을 만들 수 없습니다. {how}.";
    may_reach_strings(count, first):
        "{count} may reach any string. {first}",
        "어느 스트링이든 건드릴 수 있는 EUD 트리거가 {count} 있습니다. {first}";
    uses_address(trigger, address, name):
        "Trigger {trigger} uses {address}, which is {name}.",
        "{trigger}번 트리거는 {name}({address})에 접근합니다.";
    has_marker(trigger):
        "Trigger {trigger} has a condition or an action that only EUD code knows.",
        "{trigger}번 트리거에는 EUD 코드 전용 조건이나 액션이 있습니다.";
    save_it_whole:
        "Save the map again from the editor that still has it open, or go back to a backup.",
        "맵이 아직 에디터에 열려 있으면 다시 저장하고, 아니면 백업 파일로 돌아가세요.";
    codepage_labels:
        "Try gbk, big5, shift_jis or windows-1251.",
        "gbk, big5, shift_jis, windows-1251 같은 이름을 쓰세요.";
    save_as_utf8:
        "In Notepad choose File > Save As, and set Encoding to UTF-8.",
        "메모장에서 [파일 > 다른 이름으로 저장]을 고르고 인코딩을 UTF-8로 바꿔 저장하세요.";
}
