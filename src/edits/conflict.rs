//! A conflict is an edit that has no certain string in the map at hand. Its message names the
//! strings and triggers in question.

use strum::IntoStaticStr;

use super::{NewText, Row, RowId, Spot};
use crate::chk::{StringId, Use};
use crate::document::{Document, whereabouts};
use crate::lang::{Bilingual, Lang, Num, sentences};
use crate::text::clip;

/// A message clips a text to this width, and the list of a string's uses to the next.
const TEXT_COLUMNS: usize = 200;
const PLACE_COLUMNS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub row: RowId,
    pub spot: Spot,
    pub reason: ConflictReason,
    /// The message, which an error may show in either language.
    why: Bilingual,
    /// The text that the edit was made for, if the file tells.
    pub then: Option<String>,
    /// The likeliest string, and its text.
    pub now: Option<(StringId, String)>,
    pub new_text: String,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, serde::Deserialize, serde::Serialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum ConflictReason {
    Changed,
    Ambiguous,
    Gone,
}

impl ConflictReason {
    /// The reason in general, for a conflict that was stored without its message.
    #[rustfmt::skip]
    pub fn words(self, lang: Lang) -> &'static str {
        match self {
            Self::Changed => lang.pick(
                "The map has other text there now.",
                "맵에서 그 자리의 텍스트가 바뀌었습니다."),
            Self::Ambiguous => lang.pick(
                "strlint cannot tell which string you edited.",
                "어느 스트링을 고친 것인지 알 수 없습니다."),
            Self::Gone => lang.pick(
                "The map no longer has this text.",
                "이 텍스트는 이제 맵에 없습니다."),
        }
    }
}

/// Why a row has no certain string.
#[derive(Clone)]
pub enum Uncertainty {
    /// The row's use is now a use of this string, which has other text.
    Changed(StringId, Use),
    Gone,
    /// A string has the original, which is also the new text of the row at this spot.
    MayBeImported(StringId, Spot),
    /// Either of the two strings may be the row's.
    BothTexts {
        with_original: StringId,
        with_new_text: StringId,
    },
    /// `count` strings have the original, and the message names some of them.
    Twins {
        likeliest: Option<StringId>,
        named: Vec<StringId>,
        count: usize,
    },
    /// The string also serves a use that the edit was not made for.
    Merged(StringId),
    /// The edit was made for the editor's text, and players see this string.
    ReachesPlayers(StringId),
    /// The string names a file, and so can take no edit.
    FileName(StringId),
    /// The row has no anchor, and this string is the likeliest.
    Unproven(Option<StringId>),
}

impl Uncertainty {
    pub fn likeliest(&self) -> Option<StringId> {
        match *self {
            Self::Changed(id, _) | Self::MayBeImported(id, _) => Some(id),
            Self::BothTexts { with_original, .. } => Some(with_original),
            Self::Merged(id) | Self::ReachesPlayers(id) => Some(id),
            Self::Twins { likeliest, .. } | Self::Unproven(likeliest) => likeliest,
            Self::Gone | Self::FileName(_) => None,
        }
    }

    fn reason(&self) -> ConflictReason {
        match self {
            Self::Changed(..) => ConflictReason::Changed,
            Self::Gone => ConflictReason::Gone,
            _ => ConflictReason::Ambiguous,
        }
    }

    fn words(&self, row: &Row, document: &Document, lang: Lang) -> String {
        let name = |id| whereabouts::string_and_uses(document, id, lang);
        match self {
            Self::Changed(id, usage) => {
                changed(lang, id, whereabouts::of_use(document, usage, lang))
            }
            Self::Gone if row.used_in.is_empty() => ConflictReason::Gone.words(lang).to_owned(),
            Self::Gone => gone_from(lang, clip::head(&row.used_in, PLACE_COLUMNS)),
            Self::MayBeImported(id, other) => may_be_imported(lang, name(*id), other.name(lang)),
            &Self::BothTexts { with_original, with_new_text } => {
                both_texts(lang, name(with_original), name(with_new_text))
            }
            Self::Twins { named, count: 1, .. } => one_twin_left(lang, name(named[0])),
            Self::Twins { named, count, .. } => {
                let mut names = Vec::from_iter(named.iter().copied().map(name)).join(", ");
                if *count > named.len() {
                    names += ", …";
                }
                twins(lang, Num(count), names)
            }
            &Self::Merged(id) => merged(lang, name(id)),
            &Self::ReachesPlayers(id) => reaches_players(lang, name(id)),
            &Self::FileName(id) => is_file_name(lang, name(id)),
            Self::Unproven(_) => unproven(lang).to_owned(),
        }
    }
}

impl Conflict {
    /// `new` is the row's edit.
    pub(super) fn new(
        why: &Uncertainty,
        id: RowId,
        row: &Row,
        new: &NewText,
        document: &Document,
    ) -> Self {
        Self {
            row: id,
            spot: row.spot.clone(),
            reason: why.reason(),
            why: Bilingual::new(|lang| why.words(row, document, lang)),
            then: row.text_made_for().map(str::to_owned),
            now: why.likeliest().map(|id| (id, document.text(id).to_owned())),
            new_text: new.text.clone(),
        }
    }

    /// In a map that has some of the file's edits already, an original that is changed or gone may
    /// only mean that the maker has picked the edited copy.
    pub(super) fn point_to_source(&mut self) {
        if self.reason != ConflictReason::Ambiguous {
            self.why = Bilingual::new(|lang| sentences([self.why(lang), import_into_source(lang)]));
        }
    }

    /// Makes the conflict for an edit that could not be placed earlier, and that a front end kept.
    pub fn kept(reason: ConflictReason, new_text: &str) -> Self {
        Self {
            row: RowId::new(0),
            spot: Spot::Kept,
            reason,
            why: Bilingual::new(|lang| reason.words(lang).to_owned()),
            then: None,
            now: None,
            new_text: new_text.to_owned(),
        }
    }

    pub fn why(&self, lang: Lang) -> &str {
        self.why.get(lang)
    }

    /// Gives the text as it was then, as it is now, and as the maker wants it, each with its label.
    pub fn versions(&self, lang: Lang) -> Vec<String> {
        let [then_label, now_label, yours_label] =
            lang.pick(["then: ", "now:  ", "yours:"], ["이전 원문:", "지금 원문:", "새 텍스트:"]);
        let clipped = |label, text| format!("{label} {}", clip::head(text, TEXT_COLUMNS));

        let mut lines = Vec::new();
        match (&self.then, &self.now) {
            (Some(then), Some((_, now))) if then != now => {
                let texts = clip::difference(then, now, TEXT_COLUMNS);
                lines.push(format!("{then_label} {}", texts.old));
                lines.push(format!("{now_label} {}", texts.new));
            }
            (Some(then), _) => lines.push(clipped(then_label, then)),
            (None, Some((_, now))) => lines.push(clipped(now_label, now)),
            (None, None) => {}
        }
        lines.push(clipped(yours_label, &self.new_text));
        lines
    }

    /// The first line says where and why, and the others are indented.
    pub fn lines(&self, lang: Lang) -> Vec<String> {
        let mut lines = vec![format!("{}: {}", self.spot.name(lang), self.why(lang))];
        for version in self.versions(lang) {
            lines.push(format!("  {version}"));
        }
        lines
    }
}

messages! {
    changed(id, usage):
        "The map has other text there now: string {id}, {usage}.",
        "맵에서 그 자리의 텍스트가 바뀌었습니다: 스트링 {id}번, {usage}.";
    gone_from(usage):
        "The map no longer has this text, which was in {usage}.",
        "이 텍스트는 이제 맵에 없습니다. 원래 있던 곳: {usage}.";
    may_be_imported(string, other):
        "The original stands in {string}, but {other} puts the same text in, so it may come from an earlier import.",
        "{string}에 원문이 있지만, {other}의 새 텍스트와 똑같아서 전에 넣은 결과일 수도 있습니다.";
    both_texts(original, new):
        "The original stands in {original} and your text in {new}, and strlint cannot tell which line you edited.",
        "{original}에는 원문이, {new}에는 새 텍스트가 있어서 어느 쪽을 고친 것인지 알 수 없습니다.";
    one_twin_left(string):
        "Several strings had this text, and strlint cannot tell whether {string} is the one that you edited.",
        "같은 텍스트의 스트링이 여러 개였기 때문에, 고친 스트링이 이것인지 알 수 없습니다: {string}.";
    twins(count, strings):
        "{count} strings have this text, and strlint cannot tell which you edited: {strings}.",
        "같은 텍스트의 스트링이 {count}개라서 어느 것을 고쳤는지 알 수 없습니다: {strings}.";
    merged(string):
        "Equal texts now share {string}, so the edit would also reach one that you left or edited otherwise.",
        "같은 텍스트들이 {string} 하나로 합쳐졌습니다. 이대로 넣으면 그대로 두었거나 다르게 고친 곳까지 바뀝니다.";
    reaches_players(string):
        "Only the editor showed this text, but players now see {string} too.",
        "에디터에서만 보이던 텍스트인데, 지금은 게임에도 나옵니다: {string}.";
    is_file_name(string):
        "The game finds a sound or a map by this text, so it cannot be edited: {string}.",
        "사운드나 다음 맵의 파일 이름으로 쓰이는 텍스트라서 고칠 수 없습니다: {string}.";
    unproven:
        "The line has no anchor, so nothing proves which string it is for.",
        "앵커가 없는 줄이어서 어느 스트링인지 확인할 수 없습니다.";
    import_into_source:
        "This map has other edits of the file already. If it is the edited copy, import into the source instead.",
        "이 맵에는 파일의 다른 수정 내용이 이미 들어 있습니다. 전에 만든 복사본이라면 원본 맵에 넣으세요.";
}
