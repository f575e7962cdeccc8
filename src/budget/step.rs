//! Each way to save bytes is a step.

use crate::chk::{Obstacle, StringId, UseKind, UseKinds};
use crate::document::Origin;
use crate::lang::Lang;
use crate::text::Encoding;

/// A plan takes its steps in this order, safest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    /// Close the stray bytes between strings.
    Gaps,
    /// Remove strings that nothing refers to.
    Unused,
    /// Point the uses of equal strings at one id.
    Duplicates,
    /// Remove the text of Comment actions.
    Comments,
    /// Remove location names.
    Locations,
    /// Remove switch names.
    Switches,
    /// Remove the slots above the highest id in use.
    SpareSlots,
    /// Convert text to CP949.
    Cp949,
    /// Convert text to UTF-8. Korean grows by it, so no savings plan offers it.
    #[strum(serialize = "utf-8")]
    Utf8,
    /// Remove the CR of each CR LF. A long message then stays 50 ms less for each line.
    CarriageReturns,
}

impl Step {
    /// A savings plan offers these. The first three are [`Self::LOSSLESS`], and part of every fix.
    pub const SAVINGS: [Self; 9] = [
        Self::Gaps,
        Self::Unused,
        Self::Duplicates,
        Self::Comments,
        Self::Locations,
        Self::Switches,
        Self::SpareSlots,
        Self::Cp949,
        Self::CarriageReturns,
    ];
    pub const LOSSLESS: [Self; 3] = [Self::Gaps, Self::Unused, Self::Duplicates];
    /// `--drop` takes these.
    pub const DROPS: [Self; 5] =
        [Self::Comments, Self::Locations, Self::Switches, Self::SpareSlots, Self::CarriageReturns];

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::SAVINGS.into_iter().find(|step| step.id() == id)
    }

    /// Gives all that a copy takes, when these are chosen and that encoding is asked for.
    pub fn for_copy(chosen: &[Self], encoding: Encoding) -> Vec<Self> {
        let mut steps = [chosen, &Self::LOSSLESS].concat();
        if let Some(conversion) = Self::converting_to(encoding) {
            steps.push(conversion);
        }
        Self::in_order(&steps)
    }

    /// Gives the encoding that these steps leave the text in.
    pub fn encoding_after(steps: &[Self]) -> Encoding {
        Self::conversion_among(steps).and_then(Self::encoding).unwrap_or(Encoding::Stored)
    }

    /// Sorts the steps as they are taken, each once. Of two conversions the first counts.
    pub fn in_order(steps: &[Self]) -> Vec<Self> {
        let conversion = Self::conversion_among(steps);
        let mut ordered = steps.to_vec();
        ordered.retain(|&step| step.encoding().is_none() || Some(step) == conversion);
        ordered.sort_unstable();
        ordered.dedup();
        ordered
    }

    pub fn is_lossless(self) -> bool {
        Self::LOSSLESS.contains(&self)
    }

    pub fn drops_names(self) -> bool {
        matches!(self, Self::Locations | Self::Switches)
    }

    pub fn removes_text(self) -> bool {
        self == Self::Unused || self.dropped_kind().is_some()
    }

    pub fn dropped_by(steps: &[Self]) -> UseKinds {
        let kinds = steps.iter().filter_map(|step| step.dropped_kind()).map(UseKinds::of);
        kinds.fold(UseKinds::default(), UseKinds::with)
    }

    pub fn dropped_kind(self) -> Option<UseKind> {
        match self {
            Self::Comments => Some(UseKind::Comment),
            Self::Locations => Some(UseKind::LocationName),
            Self::Switches => Some(UseKind::SwitchName),
            _ => None,
        }
    }

    pub fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Cp949 => Some(Encoding::Cp949),
            Self::Utf8 => Some(Encoding::Utf8),
            _ => None,
        }
    }

    pub fn converting_to(encoding: Encoding) -> Option<Self> {
        match encoding {
            Encoding::Stored => None,
            Encoding::Cp949 => Some(Self::Cp949),
            Encoding::Utf8 => Some(Self::Utf8),
        }
    }

    pub fn conversion_among(steps: &[Self]) -> Option<Self> {
        steps.iter().copied().find(|step| step.encoding().is_some())
    }

    /// Where not every use is known, only what the maker can do and judge in the editor remains.
    /// A compiled, protected or damaged map is not the one that its maker edits.
    pub fn is_offered(self, obstacle: Option<Obstacle>) -> bool {
        match obstacle {
            None => true,
            Some(
                Obstacle::Incomplete(_)
                | Obstacle::Payload
                | Obstacle::Irregular
                | Obstacle::StrandedText,
            ) => false,
            Some(_) => self.dropped_kind().is_some() || self.encoding().is_some(),
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::Gaps => lang.pick("close gaps", "빈틈 없애기"),
            Self::Unused => lang.pick("remove unused strings", "안 쓰는 스트링 지우기"),
            Self::Duplicates => lang.pick("merge duplicates", "중복 스트링 합치기"),
            Self::Comments => lang.pick("drop comments", "주석(Comment) 지우기"),
            Self::Locations => lang.pick("drop location names", "로케이션 이름 지우기"),
            Self::Switches => lang.pick("drop switch names", "스위치 이름 지우기"),
            Self::SpareSlots => lang.pick("drop spare slots", "빈 스트링 번호 없애기"),
            Self::Cp949 => lang.pick("convert to CP949", "CP949로 바꾸기"),
            Self::Utf8 => lang.pick("convert to UTF-8", "UTF-8로 바꾸기"),
            Self::CarriageReturns => lang.pick("drop carriage returns", "줄바꿈의 CR 지우기"),
        }
    }

    pub fn names(steps: &[Self], lang: Lang) -> String {
        steps.iter().map(|step| step.name(lang)).collect::<Vec<_>>().join(", ")
    }

    pub fn gives_up(self, origin: &Origin, lang: Lang) -> &'static str {
        match self {
            Self::Gaps | Self::Duplicates => lang.pick("nothing", "없음"),
            Self::Unused => lang.pick("text that nothing uses", "안 쓰던 텍스트 삭제"),
            Self::Comments | Self::Locations | Self::Switches if origin.may_hide_uses() => {
                lang.pick("text that EUD may show", "EUD가 쓸 수도 있음")
            }
            Self::Comments => lang.pick("trigger titles", "트리거 제목 사라짐"),
            Self::Locations => lang.pick("location names", "로케이션 이름 사라짐"),
            Self::Switches => lang.pick("switch names", "스위치 이름 사라짐"),
            Self::SpareSlots => {
                lang.pick("ready slots for new text", "새 스트링마다 2바이트가 더 듦")
            }
            Self::Cp949 => lang.pick("editing it as UTF-8", "에디터에서 UTF-8로 열면 깨짐"),
            Self::CarriageReturns => lang.pick("some display time", "표시 시간이 짧아짐"),
            Self::Utf8 => lang.pick("play on 1.16.1", "1.16.1에서 한글이 깨짐"),
        }
    }

    /// Lists what a maker must know before taking these steps, beyond [`Self::gives_up`].
    #[rustfmt::skip]
    pub fn cautions(steps: &[Self], lang: Lang) -> Vec<&'static str> {
        let mut cautions = Vec::new();
        if steps.iter().any(|step| step.drops_names()) {
            cautions.push(lang.pick(
                "EUD scripts find locations and switches by name, so a map without the names no longer builds with them.",
                "EUD 스크립트는 로케이션과 스위치를 이름으로 찾습니다. 이름을 지운 맵으로는 컴파일할 수 없습니다."));
        }
        if steps.contains(&Self::CarriageReturns) {
            cautions.push(Self::shorter_display(lang));
        }
        cautions
    }

    #[rustfmt::skip]
    pub fn shorter_display(lang: Lang) -> &'static str {
        lang.pick(
            "Without its carriage returns a long message stays 50 ms less for each line, and an editor may show it as one line.",
            "줄바꿈의 CR을 지우면 긴 메시지가 한 줄에 0.05초씩 일찍 사라집니다. 에디터에서는 줄이 붙어 보일 수 있습니다.")
    }
}

/// A step counts only what the steps before it left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saving {
    pub step: Step,
    /// The bytes saved, which are negative if the table grows.
    pub bytes: i64,
    /// The step removes, merges or converts these strings.
    pub string_ids: Vec<StringId>,
}
