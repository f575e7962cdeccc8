//! What is wrong in a `strlint.toml`. serde carries a mistake only as an English message, so that
//! is what is sorted here.

use super::encoding_hint;
use crate::error;
use crate::error::Reason;
use crate::lang::Lang;

pub const BAD_CODEPAGE: &str = "not a code page";
pub const BAD_PATTERN: &str = "not a file pattern";
pub const NOT_PER_STRING: &str = "not a rule about single strings";
pub const NOT_UP_TO: &str = "not a number up to ";

pub fn sort(error: &toml::de::Error, text: &str) -> ConfigMistake {
    const MOST_CHARACTERS: usize = 60;
    let span = error.span().unwrap_or_default();
    let number = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    let is_key = text.get(span.end..).is_some_and(|rest| rest.trim_start().starts_with('='));
    let line = line.chars().take(MOST_CHARACTERS).collect();
    ConfigMistake::OnLine { number, line, fault: fault(error.message(), is_key) }
}

fn fault(message: &str, is_key: bool) -> ConfigFault {
    let (written, expected) = message.rsplit_once("`, expected").unwrap_or((message, ""));
    let written = written.split_once('`').map_or("", |(_, name)| name.trim_end_matches('`'));
    match message {
        _ if message.starts_with("unknown ") => {
            ConfigFault::UnknownName(hint(written, is_key, expected))
        }
        _ if message.starts_with("missing field") => ConfigFault::MissingKey(written.to_owned()),
        _ if message.starts_with("duplicate") => ConfigFault::RepeatedKey,
        _ if let Some(max) = message.strip_prefix(NOT_UP_TO) => {
            ConfigFault::NotUpTo(max.to_owned())
        }
        BAD_CODEPAGE => ConfigFault::BadCodepage,
        BAD_PATTERN => ConfigFault::BadPattern,
        NOT_PER_STRING => ConfigFault::NotPerString,
        _ => ConfigFault::Unreadable,
    }
}

/// `expected` lists the valid names in backticks.
fn hint(written: &str, is_key: bool, expected: &str) -> Hint {
    const TOP_LEVEL: [&str; 9] = [
        "target",
        "encoding",
        "codepage",
        "lang",
        "budget",
        "max-strings",
        "warn-at",
        "exclude",
        "include",
    ];
    if is_key && TOP_LEVEL.contains(&written) {
        return Hint::KeyBelongsOnTop(written.to_owned());
    }
    let valid: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    if let Some(hint) = encoding_hint::for_name(written).filter(|_| valid.contains(&"cp949")) {
        return hint;
    }
    let written: String = written.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(name, &written);
    let nearest = valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let nearest = nearest.copied().unwrap_or_default().to_owned();
    if likeness(&nearest) > 0.8 {
        Hint::Nearest(nearest)
    } else {
        Hint::NearestOf { nearest, all: valid.join(", ") }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigMistake {
    NotText,
    OnLine { number: usize, line: String, fault: ConfigFault },
}

impl Reason for ConfigMistake {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    #[rustfmt::skip]
    fn cause(&self, lang: Lang) -> String {
        match self {
            Self::NotText => tr!(lang,
                "The configuration is not UTF-8 text.",
                "설정 파일이 UTF-8 텍스트가 아닙니다."),
            Self::OnLine { number, line, fault } => {
                let fault = config_fault(fault, lang);
                tr!(lang, "{fault} on line {number}: {line}", "{number}번째 줄에 {fault} 있습니다: {line}")
            }

        }
    }

    fn advice(&self, lang: Lang) -> String {
        match self {
            Self::NotText => error::save_as_utf8(lang).to_owned(),
            Self::OnLine { fault, .. } => config_advice(fault, lang),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigFault {
    UnknownName(Hint),
    MissingKey(String),
    RepeatedKey,
    NotUpTo(String),
    BadCodepage,
    BadPattern,
    NotPerString,
    Unreadable,
}

/// With its subject particle in Korean.
fn config_fault(fault: &ConfigFault, lang: Lang) -> &'static str {
    match fault {
        ConfigFault::UnknownName(_) => lang.pick("Unknown name", "알 수 없는 이름이"),
        ConfigFault::MissingKey(_) => lang.pick("Incomplete table", "덜 쓴 항목이"),
        ConfigFault::RepeatedKey => lang.pick("Repeated key", "중복된 키가"),
        ConfigFault::Unreadable => lang.pick("Unreadable setting", "읽을 수 없는 설정이"),
        _ => lang.pick("Bad value", "잘못된 값이"),
    }
}

#[rustfmt::skip]
fn config_advice(fault: &ConfigFault, lang: Lang) -> String {
    match fault {
        ConfigFault::UnknownName(meant) => meant.words(lang),
        ConfigFault::MissingKey(key) => tr!(lang, "Add the key `{key}`.", "`{key}` 키를 추가하세요."),
        ConfigFault::RepeatedKey => tr!(lang, "Keep only one of them.", "하나만 남기세요."),
        ConfigFault::NotUpTo(max) => tr!(lang,
            "Write a whole number from 1 to {max}, without quotes or commas.",
            "1부터 {max}까지의 정수를 따옴표나 쉼표 없이 쓰세요."),
        ConfigFault::BadCodepage => tr!(lang,
            "Name a legacy code page, such as gbk, big5, shift_jis or windows-1251.",
            "gbk, big5, shift_jis, windows-1251 같은 코드 페이지 이름을 쓰세요."),
        ConfigFault::BadPattern => tr!(lang,
            "Write patterns as in .gitignore, with / between folders, such as \"backup/\" or \"*-test.scx\".",
            "\"backup/\", \"*-test.scx\"처럼 .gitignore와 같은 방식으로 쓰고, 폴더 사이에는 /를 쓰세요."),
        ConfigFault::NotPerString => tr!(lang,
            "This rule is about the whole map. Accept it without `string` and `text`.",
            "맵 전체에 대한 규칙입니다. `string`과 `text` 없이 등록하세요."),
        ConfigFault::Unreadable => tr!(lang,
            "Write a word in quotes, a number without quotes or commas, and a list in brackets with / in its paths: target = \"str\", budget = 60000, exclude = [\"maps/old/\"].",
            "단어는 큰따옴표로 감싸고, 숫자는 따옴표와 쉼표 없이, 목록은 대괄호 안에 쓰세요. 경로에는 /를 씁니다. 예: target = \"str\", budget = 60000, exclude = [\"maps/old/\"]"),
    }
}

/// What was probably meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    Nearest(String),
    OneOf(String),
    NearestOf { nearest: String, all: String },
    KeyBelongsOnTop(String),
    Cp949,
    CodepageOption,
    CodepageLabels,
}

impl Hint {
    #[rustfmt::skip]
    pub fn words(&self, lang: Lang) -> String {
        match self {
            Self::Nearest(name) => tr!(lang, "Did you mean `{name}`?", "가장 비슷한 이름: `{name}`."),
            Self::OneOf(all) => tr!(lang, "It takes: {all}.", "쓸 수 있는 값: {all}."),
            Self::NearestOf { nearest, all } => tr!(lang,
                "The nearest is `{nearest}`. Valid here: {all}.",
                "가장 비슷한 이름: `{nearest}`. 여기에 쓸 수 있는 이름: {all}"),
            Self::KeyBelongsOnTop(key) => tr!(lang,
                "`{key}` belongs at the top of the file, above the first [table].",
                "`{key}` 키는 파일 맨 위, 첫 [테이블]보다 앞에 써야 합니다."),
            Self::Cp949 => tr!(lang, "Did you mean `cp949`?", "한글 완성형 인코딩은 `cp949`라고 쓰세요."),
            Self::CodepageOption => tr!(lang,
                "Name this code page with `codepage`. `encoding` takes stored, utf-8 or cp949.",
                "이 코드 페이지는 `codepage`로 지정하세요. `encoding`에는 stored, utf-8, cp949만 쓸 수 있습니다."),
            Self::CodepageLabels => error::codepage_labels(lang).to_owned(),
        }
    }
}
