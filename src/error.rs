//! Why an input was refused, and what to do about it.

use std::fmt;

use crate::lang::{Lang, tr};

/// An input that could not be read, or a request that could not be carried out safely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: &'static str,
    english: Box<Explanation>,
    korean: Box<Explanation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub cause: String,
    pub advice: String,
}

impl Error {
    /// `explain` gives the cause and the advice in the language that it is asked for.
    pub(crate) fn new(code: &'static str, explain: impl Fn(Lang) -> (String, String)) -> Self {
        let [english, korean] = [Lang::En, Lang::Ko].map(|lang| {
            let (cause, advice) = explain(lang);
            Box::new(Explanation { cause, advice })
        });
        Self { code, english, korean }
    }

    /// A stable name for the cause, such as `cut-short`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The cause, followed by what to do.
    pub fn message(&self, lang: Lang) -> String {
        let Explanation { cause, advice } = self.explanation(lang);
        format!("{cause} {advice}")
    }

    pub(crate) fn explanation(&self, lang: Lang) -> &Explanation {
        lang.pick(&self.english, &self.korean)
    }

    pub(crate) fn cut_short() -> Self {
        error!(
            "cut-short",
            "The file ends too early: a save or a download was cut short.",
            "파일이 중간에 끊겨 있습니다. 저장이나 다운로드가 도중에 멈춘 것 같습니다.";
            "Save or download the map again, or go back to the editor's backup.",
            "맵을 다시 저장하거나 내려받으세요. 에디터의 백업 파일이 있으면 그것을 쓰세요."
        )
    }

    pub(crate) fn damaged() -> Self {
        error!(
            "damaged",
            "The archive is damaged: part of its data does not unpack.",
            "맵 파일이 손상되어 일부 데이터의 압축을 풀 수 없습니다.";
            "Save or download the map again. If it is in git, check that no hook or line-ending setting rewrites it.",
            "맵을 다시 저장하거나 내려받으세요. git으로 관리 중이라면 훅이나 줄바꿈 설정이 맵을 고쳐 쓰지 않는지 확인하세요."
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The advice for whatever a protector has done to a map.
pub fn fix_the_source(lang: Lang) -> String {
    tr!(
        lang,
        "Fix the unprotected source map, and protect the result.",
        "프로텍트하기 전의 원본 맵에 `strlint fix`를 실행한 다음, 새로 만들어진 맵을 프로텍트하세요."
    )
}

pub fn save_as_utf8(lang: Lang) -> String {
    tr!(
        lang,
        "In Notepad choose File > Save As, and set Encoding to UTF-8.",
        "메모장에서 [파일 > 다른 이름으로 저장]을 고르고 인코딩을 UTF-8로 바꿔 저장하세요."
    )
}

/// Builds an [`Error`] from its code, its cause in both languages, and its advice: in both, or as
/// a function that several errors share.
macro_rules! error {
    ($code:literal, $cause_en:literal, $cause_ko:literal; $advice_en:literal, $advice_ko:literal) => {
        $crate::error::error!($code, $cause_en, $cause_ko; |lang| $crate::lang::tr!(lang, $advice_en, $advice_ko))
    };
    ($code:literal, $cause_en:literal, $cause_ko:literal; $advice:expr) => {
        $crate::error::Error::new($code, |lang| {
            ($crate::lang::tr!(lang, $cause_en, $cause_ko), $advice(lang))
        })
    };
}
pub(crate) use error;
