//! A run of `fix` or `import`: what it has proved, and what its maker must be warned of.

use super::versions::{StringDelta, TextChange};
use super::{prose, words as say};
use crate::advice::Site;
use crate::budget::{Size, Step};
use crate::chk::{TableKind, Version};
use crate::document::whereabouts;
use crate::edited::EditedMap;
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Subject};
use crate::release::Release;
use crate::text::Encoding;
use crate::write::{Differences, NewMap};

pub struct FixRun<'a> {
    pub release: &'a Release,
    pub site: &'a Site,
    /// `None` if the copy is too large.
    pub new: Option<&'a NewMap>,
    /// The file that the run was told to write.
    pub output: Option<&'a str>,
    pub is_dry: bool,
    /// The copy fits, but it is a release with an error, and must not replace the last good one.
    pub is_held_back: bool,
    /// The configuration that `--remember` has added the run to.
    pub remembered_in: Option<&'a str>,
}

/// The sizes of a map and of its copy, in the same encoding.
pub struct BeforeAndAfter {
    pub before: Size,
    pub after: Size,
}

/// A warning about a run, with the stable code that JSON has for it.
pub type RunWarning = (&'static str, String);

impl<'a> FixRun<'a> {
    pub fn new(release: &'a Release, site: &'a Site, new: Option<&'a NewMap>) -> Self {
        Self {
            release,
            site,
            new,
            output: None,
            is_dry: false,
            is_held_back: false,
            remembered_in: None,
        }
    }

    pub fn map(&self) -> &'a EditedMap {
        &self.release.map
    }

    fn lang(&self) -> Lang {
        self.map().original.settings.lang
    }

    pub fn is_written(&self) -> bool {
        self.new.is_some() && !self.is_dry && !self.is_held_back
    }

    /// Gives the encoding that the copy is judged in.
    pub fn encoding(&self) -> Encoding {
        self.map().copy().budget.encoding
    }

    pub fn sizes(&self) -> BeforeAndAfter {
        let map = self.map();
        BeforeAndAfter {
            before: map.original.budget.projected(self.encoding()).size,
            after: map.copy().budget.projected(self.encoding()).size,
        }
    }

    /// Gives the stored bytes that the edits save, before any step is taken.
    pub fn saved_by_edits(&self) -> i64 {
        let map = self.map();
        let before = map.original.budget.projected(Encoding::Stored).size;
        let after = map.edited.budget.projected(Encoding::Stored).size;
        after.left() - before.left()
    }

    /// Lists the strings that the steps have removed, with the one that frees most first.
    pub fn removed(&self) -> Vec<StringDelta<'a>> {
        let map = self.map();
        let layout = map.edited.budget.projected(Encoding::Stored);
        let mut removed = Vec::new();
        for (_, entry) in map.removed() {
            removed.push(StringDelta { entry, bytes: -(layout.cost(entry) as i64) });
        }
        removed.sort_by_key(|string| (string.bytes, string.entry.id));
        removed
    }

    /// Lists the edits, with the one that costs most first.
    pub fn edits(&self) -> Vec<TextChange<'a>> {
        let map = self.map();
        let mut edits = Vec::new();
        for (entry, bytes) in map.costliest_edits() {
            edits.push(TextChange { entry, old: entry.as_str(), new: map.text(entry.id), bytes });
        }
        edits
    }

    /// Says what the verifier has shown of the copy.
    pub fn proofs(&self) -> Vec<String> {
        let map = self.map();
        let lang = self.lang();
        let mut proofs = Vec::new();

        let mended = map.original.document().origin.wrapped.len();
        if mended > 0 {
            proofs.push(say::mended(lang, lang.strings(mended)));
        }
        let edits = map.edits.len() - map.left_out().len();
        if edits > 0 {
            proofs.push(say::edits_checked(lang, lang.strings(edits)));
        }
        let has_named_strings = !proofs.is_empty();
        let has_new_breaks = map.took(Step::CarriageReturns);
        proofs.push(say::text_is_unchanged(lang, has_named_strings, has_new_breaks));

        if map.recipe.lifts_limit {
            proofs.push(say::every_string_is_kept(lang).to_owned());
        }
        if map.adds_colours() {
            proofs.push(say::colours_added(lang).to_owned());
        }
        if map.is_classic() && map.readers().includes_classic() {
            proofs.push(say::opens_in_classic(lang).to_owned());
        }
        proofs
    }

    /// Lists the warnings that no rule gives.
    pub fn cautions(&self) -> Vec<RunWarning> {
        let map = self.map();
        let lang = self.lang();
        let mut cautions = Vec::new();
        for remark in self.release.remarks() {
            cautions.push((remark.code(), remark.words(lang)));
        }
        let Some(new) = self.new else { return cautions };

        let unused = map.left_out().into_values().filter(|&step| step == Step::Unused).count();
        if unused > 0 && self.release.text.is_some() {
            cautions.push(("unused-edits", say::edits_of_unused(lang, lang.strings(unused))));
        }
        cautions.extend(self.strx_cautions());
        if map.took(Step::CarriageReturns) {
            cautions.push(("carriage-returns", Step::shorter_display(lang).to_owned()));
        }
        if new.loses_signature {
            cautions.push(("signature", say::loses_signature(lang).to_owned()));
        }
        cautions.extend(self.classic_cautions(&new.differences));
        if map.changes_names()
            && let Some(script) = self.site.eud_script()
        {
            cautions.push(("scripts", say::scripts_need_names(lang, printable(&script))));
        }
        cautions
    }

    fn strx_cautions(&self) -> Vec<RunWarning> {
        let map = self.map();
        let lang = self.lang();
        let mut cautions = Vec::new();
        if map.recipe.lifts_limit {
            cautions.push(("strx", say::lifted_needs_remastered(lang).to_owned()));
        } else if map.table() == Some(TableKind::StrX) {
            cautions.push(("strx", say::needs_strx(lang).to_owned()));
            if map.copy().document().origin.version == Some(Version::REMASTERED_HYBRID) {
                cautions.push(("version-64", say::chkdraft_loses_version(lang).to_owned()));
            }
        }
        cautions
    }

    /// Warns of what 1.16.1 does otherwise with the copy than Remastered does.
    fn classic_cautions(&self, differences: &Differences) -> Vec<RunWarning> {
        let Differences { ogg_sound, players } = differences;
        let lang = self.lang();
        let mut cautions = Vec::new();
        if let Some(usage) = ogg_sound {
            let place = whereabouts::of_use(self.map().original.document(), usage, lang);
            cautions.push(("ogg-sounds", say::ogg_is_silent(lang, place)));
        }
        if players.has_custom_colours {
            cautions.push(("custom-colours", say::colours_differ(lang).to_owned()));
        }
        if !players.with_new_colours.is_empty() {
            let names = whereabouts::players(&players.with_new_colours);
            cautions.push(("palette-colours", say::palette_differs(lang, names)));
        }
        if !players.with_stray_starts.is_empty() {
            let names = whereabouts::players(&players.with_stray_starts);
            cautions.push(("start-locations", say::stray_starts(lang, names)));
        }
        cautions
    }

    /// Lists the findings that the run has brought about.
    pub fn findings(&self) -> Vec<&'a Diagnostic> {
        let mut findings = self.map().new_findings();
        // The report of a copy that is too large says so by itself.
        if self.new.is_none() {
            findings.retain(|diagnostic| diagnostic.rule.subject() != Subject::Size);
        }
        findings
    }

    /// Lists the cautions and the findings, in a line each.
    pub fn warnings(&self) -> Vec<RunWarning> {
        let mut warnings = self.cautions();
        for Diagnostic { rule, finding, .. } in self.findings() {
            warnings.push((rule.id(), prose::message(self.map().copy(), finding)));
        }
        warnings
    }
}
