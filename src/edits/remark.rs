//! What a maker should hear of an edited file, though it stops nothing.

use strum::IntoStaticStr;

use super::Spot;
use crate::lang::{Lang, printable};

/// A variant's name is its code, which never changes.
#[derive(Clone, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Remark {
    HiddenSheet(String),
    OtherSheet(String),
    /// The spot is the column's first filled cell.
    HiddenColumn(Spot),
    HiddenRows {
        first: Spot,
        count: usize,
    },
    UnderMergedCell(Spot),
    /// So many edits are marked for review.
    ForReview(usize),
    /// So many triggers have no sure counterpart in an edited copy of the map.
    UnpairedTriggers(usize),
    /// A bare text file's edits are all marked for review, since nobody has vouched for its ids.
    BareText,
    /// A bare text file goes by its ids, for which the maker vouches by accepting a preview.
    ByPreview,
}

impl Remark {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// The words are safe to print, whatever a sheet is called.
    #[rustfmt::skip]
    pub fn words(&self, lang: Lang) -> String {
        printable(&match self {
            Self::HiddenSheet(name) => tr!(lang,
                "The sheet \"{name}\" is hidden, so its new text was not imported.",
                "\"{name}\" 시트는 숨겨져 있어서 새 텍스트를 넣지 않았습니다."),
            Self::OtherSheet(name) => tr!(lang,
                "The sheet \"{name}\" has no columns `text` and `new text`, so it was not imported.",
                "\"{name}\" 시트는 `텍스트`와 `새 텍스트` 열이 없어서 건너뛰었습니다."),
            Self::HiddenColumn(first) => {
                let first = first.name(lang);
                tr!(lang,
                    "The column of {first} is hidden, so its new text was not imported.",
                    "{first}이 있는 열은 숨겨져 있어서 새 텍스트를 넣지 않았습니다.")
            }
            Self::HiddenRows { first, count } => {
                let first = first.name(lang);
                let rows = lang.count(*count, "row", "개 행");
                tr!(lang,
                    "New text in hidden or filtered rows counts too: {rows}, from {first} on.",
                    "숨기거나 필터로 가린 행의 새 텍스트도 함께 넣습니다. {first}부터 {rows}입니다.")
            }
            &Self::ForReview(count) => {
                let edits = lang.edits(count);
                tr!(lang,
                    "Marked for review, and so not imported: {edits}.",
                    "새 텍스트 {edits}는 검토 표시가 남아 있어서 넣지 않았습니다.")
            }
            &Self::UnpairedTriggers(count) => {
                let triggers = lang.count(count, "trigger", "개");
                tr!(lang,
                    "Left without their edited text: {triggers}. Only triggers that are equal but for their text are paired.",
                    "트리거 {triggers}는 짝을 찾지 못해 텍스트를 가져오지 않았습니다. 텍스트만 다르고 조건과 액션은 같은 트리거끼리만 짝을 짓습니다.")
            }
            Self::BareText => tr!(lang,
                "The earlier file has only ids and text, so its edits are marked for review. If it was made from this very save, give the earlier file to `export --from`, with `--by-id`. After `--update`, the earlier file is the .bak file that its output names.",
                "번호와 텍스트만 있는 파일이라서 고친 내용에 모두 검토 표시를 붙였습니다. 바로 이 맵에서 뽑은 파일이 맞다면 이전 파일을 `export --from`에 주고 `--by-id`를 붙여 다시 내보내세요. `--update`를 했다면 그때 알려 준 .bak 파일이 이전 파일입니다."),
            Self::ByPreview => tr!(lang,
                "This file has only ids and text, so nothing proves that its ids mean the strings of this save. Check below what each line replaces: by applying them, you vouch for that.",
                "번호와 텍스트만 있는 파일이라서, 번호가 지금 맵의 스트링과 맞는지 확인할 수 없습니다. 아래에서 줄마다 무엇이 바뀌는지 직접 보고 맞을 때만 적용하세요."),
            Self::UnderMergedCell(spot) => {
                let spot = spot.name(lang);
                tr!(lang,
                    "A merged cell hides the new text in {spot}, so it was not imported.",
                    "{spot}의 새 텍스트는 병합된 셀에 가려져 있어서 넣지 않았습니다.")
            }
        })
    }
}
