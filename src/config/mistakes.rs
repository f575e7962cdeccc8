//! Each mistake in a `strlint.toml` says where it is and how to mend it.

use std::ops::Range;

use encoding_rs::{EUC_KR, Encoding};
use toml::Spanned;
use toml::de::DeValue;

use crate::error::{Reason, codepage_labels, save_as_utf8};
use crate::lang::Lang;
use crate::text::Codepage;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigMistake {
    NotText,
    OnLine { number: usize, line: String, fault: Fault },
}

worded! {
    /// The words of a fault say how to mend it.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Fault in lang {
        UnknownName(hint: Hint): { hint.words(lang) };
        MissingKey(key: &'static str): ["Add the key `{key}`.", "`{key}` 키를 추가하세요."];
        RepeatedKey: ["Keep only one of them.", "하나만 남기세요."];
        RepeatedInTable(heading: String):
            ["If another entry starts here, write `{heading}` above it. If not, keep only one of the two lines.",
             "여기서부터 다른 항목이라면 그 위에 `{heading}` 줄을 넣으세요. 아니라면 두 줄 중 하나만 남기세요."];
        Backslash:
            ["In double quotes, `\\` has a meaning of its own. Write / between folders, or put the path in single quotes.",
             "큰따옴표 안에는 역슬래시(`\\`)를 그대로 쓸 수 없습니다. 폴더 사이에 /를 쓰거나, 경로를 작은따옴표로 감싸세요."];
        NotAListOfTables(key: String):
            ["Write `[[{key}]]`, with two brackets on each side, since a file may have several.",
             "여러 개를 쓸 수 있는 항목이라서 `[[{key}]]`처럼 대괄호를 두 겹으로 써야 합니다."];
        NotAList(list: String):
            ["Write a list in brackets, even for one word: `{list}`.",
             "단어가 하나뿐이어도 대괄호 안에 쓰세요: `{list}`"];
        Invisible(code: String, name: &'static str, column: usize):
            ["Character {column} of the line is invisible: {code}, {name}. Delete it, or type the line again.",
             "이 줄의 {column}번째 글자가 눈에 보이지 않는 문자({code}, {name})입니다. 그 글자를 지우거나 줄을 새로 입력하세요."];
        NotUpTo(max: usize):
            ["Write a whole number from 1 to {max}, without quotes or commas.",
             "1부터 {max}까지의 정수를 따옴표나 쉼표 없이 쓰세요."];
        BadCodepage:
            ["Name a legacy code page, such as gbk, big5, shift_jis or windows-1251.",
             "gbk, big5, shift_jis, windows-1251 같은 코드 페이지 이름을 쓰세요."];
        BadPattern:
            ["Write a list of patterns as in .gitignore, with / between folders, such as [\"backup/\", \"*-test.scx\"].",
             "[\"backup/\", \"*-test.scx\"]처럼 .gitignore 방식의 패턴을 대괄호 안에 쓰고, 폴더 사이에는 /를 쓰세요."];
        NotPerString:
            ["This rule is about the whole map. Accept it without `string` and `text`.",
             "맵 전체에 대한 규칙입니다. `string`과 `text` 없이 등록하세요."];
        NotTrueOrFalse: ["Write true or false, without quotes.", "따옴표 없이 true나 false라고 쓰세요."];
        BadPath:
            ["Write a path in quotes, with / between folders, such as \"release/story.scx\".",
             "\"release/story.scx\"처럼 경로를 큰따옴표로 감싸고, 폴더 사이에는 /를 쓰세요."];
        OutsideFolder:
            ["A release's `map` and `text` must lie in this file's folder or below it, and their paths start there.",
             "`map`과 `text`는 이 설정 파일이 있는 폴더 안에 있어야 합니다. 경로도 그 폴더를 기준으로 쓰세요."];
        OutputIsNoMap:
            ["An output is a map, so end its name in .scx, .scm or .chk.",
             "`output`은 맵 파일이어야 합니다. 이름을 .scx, .scm, .chk로 끝내세요."];
        OutputIsSource:
            ["A release is made from this file, so it must not be written over. Give the output another name or folder.",
             "배포본의 원본으로 쓰이는 파일이라서 덮어쓸 수 없습니다. `output`의 이름이나 폴더를 바꾸세요."];
        SharedOutput:
            ["An earlier release has this output too. Give each its own.",
             "앞의 배포본과 `output`이 같습니다. 서로 다른 이름을 쓰세요."];
        ClassicAsUtf8:
            ["1.16.1 cannot show UTF-8. Remove this line, or choose another target than `classic`.",
             "1.16.1에서는 UTF-8이 깨집니다. 이 줄을 지우거나 target을 `classic`이 아닌 것으로 바꾸세요."];
        Unreadable:
            ["Write a word in quotes, a number without quotes or commas, and a list in brackets with / in its paths: target = \"str\", budget = 60000, exclude = [\"maps/old/\"].",
             "단어는 큰따옴표로 감싸고, 숫자는 따옴표와 쉼표 없이, 목록은 대괄호 안에 쓰세요. 경로에는 /를 씁니다. 예: target = \"str\", budget = 60000, exclude = [\"maps/old/\"]"];
    }
}

impl Fault {
    pub(super) fn at<T>(self, value: &Spanned<T>) -> Spanned<Self> {
        Spanned::new(value.span(), self)
    }

    pub(super) fn not_one_of(value: &Spanned<DeValue>, valid: &[&str]) -> Spanned<Self> {
        let hint = match value.get_ref().as_str() {
            Some(written) => Hint::for_value(written, valid),
            None => Hint::OneOf(valid.join(", ")),
        };
        Self::UnknownName(hint).at(value)
    }

    /// Says what is wrong with a value that should be a list.
    pub(super) fn not_a_list(key: &str, value: &Spanned<DeValue>) -> Spanned<Self> {
        let fault = match value.get_ref() {
            DeValue::Table(_) if LISTS_OF_TABLES.contains(&key) => {
                Self::NotAListOfTables(key.to_owned())
            }
            DeValue::String(words) if !LISTS_OF_TABLES.contains(&key) => {
                let words: Vec<_> = words.split(',').map(str::trim).collect();
                Self::NotAList(format!("{key} = {words:?}"))
            }
            _ => Self::Unreadable,
        };
        fault.at(value)
    }

    /// The parser says what is wrong only in English, so the fault is told from where it stopped.
    pub(super) fn of_syntax(error: &toml::de::Error, text: &str) -> Spanned<Self> {
        let span = error.span().unwrap_or_default();
        let fault = Self::of_syntax_at(span.clone(), text).unwrap_or(Self::Unreadable);
        Spanned::new(span, fault)
    }

    fn of_syntax_at(span: Range<usize>, text: &str) -> Option<Self> {
        let before = text.get(..span.start)?;
        let behind = text.get(span.end..)?;
        let word = text.get(span)?;

        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        if !is_toml(line) {
            if let Some(fault) = Self::of_invisible_character(line) {
                return Some(fault);
            }
            if is_toml(&line.replace('\\', "/")) {
                return Some(Self::Backslash);
            }
        }

        let is_heading = before[line_start..].trim_start().starts_with('[');
        if is_heading && LISTS_OF_TABLES.contains(&word) {
            return Some(Self::NotAListOfTables(word.to_owned()));
        }

        // The parser stops at a well-formed key only where that key was given before.
        let is_key = is_heading || behind.trim_start().starts_with('=');
        let is_well_formed = format!("{word} = 0").parse::<toml::Table>().is_ok();
        if !is_key || !is_well_formed {
            return None;
        }
        if !is_heading && let Some(name) = list_open_after(before) {
            return Some(Self::RepeatedInTable(format!("[[{name}]]")));
        }
        Some(Self::RepeatedKey)
    }

    /// Blames the first invisible character of a line that cannot be read. A comment or a string
    /// may hold any, so it is the fault only if the line can be read without such characters.
    fn of_invisible_character(line: &str) -> Option<Self> {
        let (before, rest) = line.split_at(line.find(is_invisible)?);
        let character = rest.chars().next()?;
        let name = name_of_invisible(character)?;

        // One line of a longer list is no TOML by itself, but no such line starts so.
        let starts_line = before.chars().all(char::is_whitespace);
        if !starts_line && !is_toml(&line.replace(is_invisible, "")) {
            return None;
        }

        let column = before.chars().count() + 1;
        Some(Self::Invisible(format!("U+{:04X}", character as u32), name, column))
    }
}

/// Gives the name in the text's last heading, if that is one such as `[[release]]`.
fn list_open_after(text: &str) -> Option<&str> {
    let heading = text.lines().map(str::trim).rfind(|line| line.starts_with('['))?;
    let (name, _) = heading.strip_prefix("[[")?.split_once("]]")?;
    Some(name)
}

fn is_invisible(character: char) -> bool {
    name_of_invisible(character).is_some()
}

fn name_of_invisible(character: char) -> Option<&'static str> {
    let (_, name) = INVISIBLE.iter().find(|(known, _)| *known == character)?;
    Some(name)
}

/// The line is read as a second line, since only a first one may start with a byte order mark.
fn is_toml(line: &str) -> bool {
    format!("\n{line}").parse::<toml::Table>().is_ok()
}

const LISTS_OF_TABLES: [&str; 3] = ["release", "overrides", "accept"];

/// These come with text that is pasted, with files that are joined, and from Korean keyboards.
const INVISIBLE: [(char, &str); 11] = [
    ('\u{A0}', "no-break space"),
    ('\u{AD}', "soft hyphen"),
    ('\u{200B}', "zero width space"),
    ('\u{200C}', "zero width non-joiner"),
    ('\u{200D}', "zero width joiner"),
    ('\u{200E}', "left-to-right mark"),
    ('\u{202A}', "left-to-right embedding"),
    ('\u{2060}', "word joiner"),
    ('\u{3000}', "ideographic space"),
    ('\u{3164}', "Hangul filler"),
    ('\u{FEFF}', "byte order mark (BOM)"),
];

impl ConfigMistake {
    pub(super) fn new(fault: Spanned<Fault>, text: &str) -> Self {
        const MOST_CHARACTERS: usize = 60;
        let index = text.bytes().take(fault.span().start).filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(index).unwrap_or_default().trim();
        let line = line.chars().take(MOST_CHARACTERS).collect();
        Self::OnLine { number: index + 1, line, fault: fault.into_inner() }
    }
}

impl Reason for ConfigMistake {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn cause(&self, lang: Lang) -> String {
        let Self::OnLine { number, line, fault } = self else { return not_text(lang).to_owned() };
        // The Korean words carry their subject particle.
        let fault = match fault {
            Fault::UnknownName(_) => lang.pick("Unknown name", "알 수 없는 이름이"),
            Fault::MissingKey(_) => lang.pick("Incomplete table", "덜 쓴 항목이"),
            Fault::RepeatedKey | Fault::RepeatedInTable(_) => {
                lang.pick("Repeated key", "중복된 키가")
            }
            Fault::Invisible(..) => lang.pick("Invisible character", "보이지 않는 문자가"),
            Fault::NotAListOfTables(_) => lang.pick("Missing brackets", "대괄호가 모자란 곳이"),
            Fault::Unreadable => lang.pick("Unreadable setting", "읽을 수 없는 설정이"),
            _ => lang.pick("Bad value", "잘못된 값이"),
        };
        tr!(lang, "{fault} on line {number}: {line}", "{number}번째 줄에 {fault} 있습니다: {line}")
    }

    fn advice(&self, lang: Lang) -> String {
        let Self::OnLine { fault, .. } = self else { return save_as_utf8(lang).to_owned() };
        fault.words(lang)
    }
}

worded! {
    /// A hint says what was probably meant.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Hint in lang {
        Nearest(name: String): ["Did you mean `{name}`?", "가장 비슷한 이름: `{name}`."];
        OneOf(all: String): ["It takes: {all}.", "쓸 수 있는 값: {all}."];
        NearestOf(nearest: String, all: String):
            ["The nearest is `{nearest}`. Valid here: {all}.",
             "가장 비슷한 이름: `{nearest}`. 여기에 쓸 수 있는 이름: {all}"];
        KeyBelongsOnTop(key: String):
            ["`{key}` belongs at the top of the file, above the first [table].",
             "`{key}` 키는 파일 맨 위, 첫 [테이블]보다 앞에 써야 합니다."];
        Cp949: ["Did you mean `cp949`?", "한글 완성형 인코딩은 `cp949`라고 쓰세요."];
        CodepageOption:
            ["Name this code page with `codepage`. `encoding` takes stored, utf-8 or cp949.",
             "이 코드 페이지는 `codepage`로 지정하세요. `encoding`에는 stored, utf-8, cp949만 쓸 수 있습니다."];
        CodepageLabels: codepage_labels;
    }
}

impl Hint {
    pub(super) fn nearest(written: &str, valid: &[&str]) -> Self {
        // Comparing takes quadratic time, and no name is this long.
        const MOST_CHARACTERS: usize = 64;
        // Above this Jaro-Winkler similarity, a word is taken for a typo of the name.
        const TYPO: f64 = 0.8;

        let written: String = written.to_lowercase().chars().take(MOST_CHARACTERS).collect();
        let likeness = |name: &str| strsim::jaro_winkler(name, &written);
        let nearest = valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let nearest = nearest.copied().unwrap_or_default().to_owned();
        if likeness(&nearest) > TYPO {
            Self::Nearest(nearest)
        } else {
            Self::NearestOf(nearest, valid.join(", "))
        }
    }

    fn for_value(written: &str, valid: &[&str]) -> Self {
        // `1.16.1` means `classic`, though by its letters it would get `remastered`.
        if written.starts_with("1.16") && valid.contains(&"classic") {
            return Self::Nearest("classic".to_owned());
        }
        if valid.contains(&"cp949")
            && let Some(hint) = Self::for_encoding(written)
        {
            return hint;
        }
        Self::nearest(written, valid)
    }

    /// By spelling alone, `euc-kr` is nearest to `utf-8`, which is the opposite of what it means.
    pub fn for_encoding(written: &str) -> Option<Self> {
        // The web's list of labels lacks these names for CP949.
        const KOREAN: [&str; 7] = ["euckr", "euc_kr", "ms949", "uhc", "949", "cp-949", "ansi"];
        let is = |name: &str| name.eq_ignore_ascii_case(written);
        if Encoding::for_label(written.as_bytes()) == Some(EUC_KR) || KOREAN.into_iter().any(is) {
            return Some(Self::Cp949);
        }
        if !is("cp949") && written.parse::<Codepage>().is_ok() {
            return Some(Self::CodepageOption);
        }
        None
    }
}

messages! {
    not_text: "The configuration is not UTF-8 text.", "설정 파일이 UTF-8 텍스트가 아닙니다.";
}
