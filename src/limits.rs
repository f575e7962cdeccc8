//! The most work that one input may ask for. The limits lie far above what real maps bring;
//! `docs/limits.md` lists them for users.

use crate::error::{Error, Result};
use crate::lang::{Num, tr};

const MIB: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limit {
    pub max: usize,
    english: &'static str,
    korean: &'static str,
}

pub const FILE: Limit = Limit::new(256 * MIB, "file size in bytes", "파일 크기(바이트)");
/// Counts the file too, since one from a pipe or from git is in memory whole.
pub const INFLATED: Limit =
    Limit::new(384 * MIB, "bytes read and inflated", "읽고 압축을 푼 양(바이트)");
pub const SECTIONS: Limit = Limit::new(2_000_000, "sections walked", "섹션 수");
pub const TRIGGERS: Limit = Limit::new(100_000, "triggers", "트리거 수");
pub const USES: Limit = Limit::new(400_000, "references to strings", "스트링 참조 수");
pub const STRINGS: Limit = Limit::new(100_000, "strings", "스트링 수");
pub const TEXT: Limit = Limit::new(10 * MIB, "bytes of text decoded", "텍스트의 양(바이트)");
/// `fix` holds the whole scenario and packs it again, where a lint reads only parts.
pub const REWRITTEN: Limit =
    Limit::new(128 * MIB, "scenario size for fix in bytes", "fix로 고칠 시나리오의 크기(바이트)");
pub const DRAFT: Limit = Limit::new(8 * MIB, "draft size in bytes", "원고 크기(바이트)");
pub const CONFIG: Limit =
    Limit::new(2 * MIB, "configuration size in bytes", "설정 파일 크기(바이트)");

impl Limit {
    const fn new(max: usize, english: &'static str, korean: &'static str) -> Self {
        Self { max, english, korean }
    }

    pub fn check(self, amount: usize) -> Result<()> {
        if amount <= self.max {
            return Ok(());
        }
        let Self { english, korean, .. } = self;
        let max = Num(self.max);
        Err(Error::new("limit", |lang| {
            let cause = tr!(
                lang,
                "This passes strlint's limit on {english}: {max}.",
                "strlint의 처리 한도를 넘습니다. {korean} 한도는 {max}입니다.",
            );
            let advice = tr!(
                lang,
                "Real maps stay far below it. Check that this is the right file, and use the unprotected source if there is one.",
                "보통의 맵은 이 한도에 한참 못 미칩니다. 맞는 파일인지 확인하고, 프로텍트하기 전의 원본이 있으면 그것을 쓰세요.",
            );
            (cause, advice)
        }))
    }
}
