//! Limits bound the work that one input may ask for. They lie far above what real maps bring, and
//! `docs/limits.md` lists them for users.

use crate::lang::{Lang, Words};

const MIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Limit {
    File,
    /// The file counts too, since one from a pipe or from git is in memory whole.
    Inflated,
    Sections,
    Triggers,
    Uses,
    Strings,
    Text,
    /// `fix` holds the whole scenario and packs it again, where a lint reads only parts.
    Rewritten,
    Draft,
    /// `import` takes a file of any format up to this size.
    Edited,
    /// Every line of a text or PO file takes memory, however short it is.
    Lines,
    Unpacked,
    Sheets,
    Rows,
    /// A string that cells share counts once for each of them.
    CellText,
    Config,
    /// The app lists each match of a replacement.
    Matches,
}

impl Limit {
    #[rustfmt::skip]
    const fn max_and_name(self) -> (usize, Words) {
        match self {
            Self::File => (256 * MIB, ["file size in bytes", "파일 크기(바이트)"]),
            Self::Inflated => (384 * MIB, ["bytes read and inflated", "읽고 압축을 푼 양(바이트)"]),
            Self::Sections => (2_000_000, ["sections walked", "섹션 수"]),
            Self::Triggers => (100_000, ["triggers", "트리거 수"]),
            Self::Uses => (400_000, ["references to strings", "스트링 참조 수"]),
            Self::Strings => (100_000, ["strings", "스트링 수"]),
            Self::Text => (10 * MIB, ["bytes of text decoded", "텍스트의 양(바이트)"]),
            Self::Rewritten => (128 * MIB, ["scenario size for fix in bytes", "고칠 시나리오의 크기(바이트)"]),
            Self::Draft => (8 * MIB, ["draft size in bytes", "원고 크기(바이트)"]),
            Self::Edited => (64 * MIB, ["size of an edited file in bytes", "고친 파일의 크기(바이트)"]),
            Self::Lines => (2_000_000, ["lines in an edited file", "고친 파일의 줄 수"]),
            Self::Unpacked => (128 * MIB, ["unpacked size of a workbook in bytes", "압축을 푼 .xlsx의 크기(바이트)"]),
            Self::Sheets => (10_000, ["sheets in a workbook", ".xlsx의 시트 수"]),
            Self::Rows => (500_000, ["rows of strings in an edited file", "고친 파일의 스트링 행 수"]),
            Self::CellText => (128 * MIB, ["bytes of text in a workbook's cells", ".xlsx의 셀에 든 텍스트의 양(바이트)"]),
            Self::Config => (2 * MIB, ["configuration size in bytes", "설정 파일 크기(바이트)"]),
            Self::Matches => (100_000, ["matches to replace at once", "한 번에 바꿀 곳의 수"]),
        }
    }

    pub const fn max(self) -> usize {
        let (max, _) = self.max_and_name();
        max
    }

    pub fn name(self, lang: Lang) -> &'static str {
        let (_, name) = self.max_and_name();
        lang.of(name)
    }

    pub fn check(self, amount: usize) -> Result<(), Self> {
        if amount <= self.max() { Ok(()) } else { Err(self) }
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::lang::Num;

    #[test]
    fn the_documented_limits_are_those_in_the_code() {
        for limit in Limit::iter() {
            let max = match limit.max() {
                bytes if bytes.is_multiple_of(1 << 20) => format!("{} MiB", bytes >> 20),
                count => Num(count).to_string(),
            };
            let row = format!("| {} | {max} |", limit.name(Lang::En));
            assert!(include_str!("../docs/limits.md").contains(&row), "no {row}");
        }
    }
}
