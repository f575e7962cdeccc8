//! Says what an editor's next save would do to a map that has STR. The rules, the advice and the
//! errors all ask here, so that none of them invites a save that another warns of.

use super::{Fullness, Report, Rule, Settings};
use crate::budget::{Draft, Fit, Size};
use crate::chk::STR_LIMIT;
use crate::document::Damage;
use crate::error::{Cause, Error, back_to_backup};
use crate::lang::{Lang, sentences};
use crate::text::Encoding;

impl Report {
    /// Whether strlint makes the map from a source, so that no editor saves it.
    pub(super) fn is_made_from_source(&self) -> bool {
        self.is_copy || self.settings.is_output
    }

    fn is_saved_as_str(&self) -> bool {
        !self.is_made_from_source() && self.document().origin.is_edited_as_str()
    }

    /// Whether the map is one that an editor saves as STR, and that limit is all that holds it.
    pub fn is_held_only_by_str(&self) -> bool {
        self.may_have_any_size() && self.is_saved_as_str()
    }

    /// Gives the encoding that an editor's STR is measured in. A setting may judge the text as
    /// smaller than it is stored, but no editor converts it for that.
    pub fn encoding_in_editor(&self) -> Encoding {
        if self.is_saved_as_str() && self.budget.projected(Encoding::Stored).size.used > self.used()
        {
            return Encoding::Stored;
        }
        self.budget.encoding
    }

    pub fn size_in_editor(&self) -> Size {
        self.budget.projected(self.encoding_in_editor()).size
    }

    /// Gives the size after a save from an editor, which lets no strings share bytes.
    pub fn size_when_saved(&self) -> Size {
        let layout = self.budget.projected(self.encoding_in_editor());
        Size { used: layout.unshared(self.document()), ..layout.size }
    }

    /// Whether an editor would write a STR that is past the limit.
    pub fn overflows_when_saved(&self) -> bool {
        self.is_saved_as_str() && !self.size_when_saved().fits()
    }

    /// Whether an editor can save the map once so many bytes of its text are gone.
    pub fn can_be_saved_after_cut(&self, bytes: usize) -> bool {
        !self.overflows_when_saved() || bytes >= self.size_when_saved().over()
    }

    /// Whether STR would still hold the text, if an editor saved the map with these drafts in it.
    pub fn can_be_saved_with(&self, drafts: &[Draft]) -> bool {
        let encoding = self.encoding_in_editor();
        let in_editor = self.under(&Settings { encoding, ..self.settings.clone() });
        let cost = Fit::new(&in_editor.budget, encoding, None, drafts).cost;
        cost as i64 <= self.size_when_saved().left()
    }

    /// Says what the table grows to in an editor, if it fits only because its strings share bytes.
    pub fn growth_when_saved(&self) -> Option<String> {
        let origin = &self.document().origin;
        if origin.is_compiled() || !origin.kind.is_editable() || !self.size_in_editor().fits() {
            return None;
        }
        let saved = self.size_when_saved();
        if saved.fits() {
            return None;
        }
        let lang = self.settings.lang;
        Some(grows_unshared(lang, lang.bytes(saved.used)))
    }

    /// Whether the editor's own table is nearly full, or more than that.
    pub fn has_full_str(&self) -> bool {
        self.rule_on_full_str().is_some()
    }

    /// Whether the editor's own table is that full, and the rule that says so has not been turned off.
    pub fn warns_of_full_str(&self) -> bool {
        self.rule_on_full_str().is_some_and(|rule| self.settings.severity(rule).is_some())
    }

    fn rule_on_full_str(&self) -> Option<Rule> {
        if !self.is_saved_as_str() {
            return None;
        }
        let fullness = self.settings.fullness(self.size_in_editor(), &self.document().origin);
        if matches!(fullness, Fullness::Over | Fullness::Strx) {
            return Some(Rule::StrOverflow);
        }
        if fullness == Fullness::Near || self.overflows_when_saved() {
            return Some(Rule::NearLimit);
        }
        None
    }

    /// Says what must be done before the map is saved from an editor. For most maps this is empty.
    pub fn before_saving(&self, lang: Lang) -> String {
        if !self.overflows_when_saved() {
            return String::new();
        }
        shorten_before_saving(lang, lang.amount(self.size_when_saved().above(STR_LIMIT)))
    }

    /// Says why no copy of the map can be written for any target.
    pub fn own_refusal(&self) -> Option<Error> {
        let error = self.document().origin.refusal.clone()?;
        Some(self.with_safe_advice(error))
    }

    /// Keeps an error's advice from sending the map to a save that would harm it.
    pub fn with_safe_advice(&self, error: Error) -> Error {
        if !error.reason().is_some_and(Cause::sends_to_editor) {
            return error;
        }
        let origin = &self.document().origin;
        if origin.damage() != Some(Damage::Wrapped) {
            return error
                .advising(|lang| sentences([self.before_saving(lang), error.advice(lang)]));
        }
        let advice = if origin.refusal.is_some() { back_to_backup } else { mend_first };
        error.advising(|lang| advice(lang).to_owned())
    }
}

messages! {
    grows_unshared(bytes):
        "The text fits STR only because strings share bytes. An editor that saves each on its own makes it {bytes}.",
        "여러 스트링이 같은 자리를 함께 쓴 덕분에 들어갑니다. 에디터가 따로따로 저장하면 {bytes}가 됩니다.";
    shorten_before_saving(amount):
        "A save would now pass the limit. Keep a backup, and shorten the text by {amount} before you save.",
        "이대로 에디터에서 저장하면 한도를 넘습니다. 백업을 남겨 두고, 저장하기 전에 텍스트를 {amount} 줄이세요.";
    mend_first:
        "The map is also damaged, so do not save it from an editor. Mend it first, as its lint says.",
        "게다가 손상된 맵이니 에디터에서 저장하지 마세요. 먼저 맵을 검사해서 안내대로 복구하세요.";
}
