//! A run of `fix` or `import`: what it has proved, and what its maker must be warned of.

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

    /// The sizes before and after, and the encoding that they are in.
    pub fn sizes(&self) -> ([Size; 2], Encoding) {
        let (map, judged) = (self.map(), self.map().copy().budget.encoding);
        ([&*map.original, map.copy()].map(|it| it.budget.projected(judged).size), judged)
    }

    /// What the verifier has shown of the copy.
    pub fn proofs(&self) -> Vec<String> {
        let (map, lang) = (self.map(), self.lang());
        let mended = map.original.document().origin.wrapped.len();
        let edits = map.edits.len() - map.left_out().len();
        let proofs = [
            (mended > 0).then(|| say::mended(lang, lang.strings(mended))),
            (edits > 0).then(|| say::edits_checked(lang, lang.strings(edits))),
            Some(say::checked(lang, mended + edits > 0, map.took(Step::CarriageReturns))),
            map.recipe.lifts_limit.then(|| say::every_string_is_kept(lang).to_owned()),
            map.adds_colours().then(|| say::colours_added(lang).to_owned()),
            (map.is_classic() && map.readers().includes_classic())
                .then(|| say::opens_in_classic(lang).to_owned()),
        ];
        proofs.into_iter().flatten().collect()
    }

    /// What is so of the run and no rule's finding, each with its code.
    pub fn cautions(&self) -> Vec<(&'static str, String)> {
        let (map, lang) = (self.map(), self.lang());
        let remarks = self.release.remarks();
        let mut cautions: Vec<_> = remarks.iter().map(|it| (it.code(), it.words(lang))).collect();
        let Some(new) = self.new else { return cautions };
        let mut warn = |code, words: &str| cautions.push((code, words.to_owned()));

        let unused = map.left_out().into_values().filter(|&step| step == Step::Unused).count();
        if unused > 0 && self.release.text.is_some() {
            warn("unused-edits", &say::edits_of_unused(lang, lang.strings(unused)));
        }
        if map.recipe.lifts_limit {
            warn("strx", say::lifted_needs_remastered(lang));
        } else if map.table() == Some(TableKind::StrX) {
            warn("strx", say::needs_strx(lang));
            if map.copy().document().origin.version == Some(Version::REMASTERED_HYBRID) {
                warn("version-64", say::chkdraft_loses_version(lang));
            }
        }
        if map.took(Step::CarriageReturns) {
            warn("carriage-returns", Step::shorter_display(lang));
        }
        if new.loses_signature {
            warn("signature", say::loses_signature(lang));
        }
        let Differences { ogg_sound, players } = &new.differences;
        if let Some(usage) = ogg_sound {
            let place = whereabouts::of_use(map.original.document(), usage, lang);
            warn("ogg-sounds", &say::ogg_is_silent(lang, place));
        }
        if players.has_custom_colours {
            warn("custom-colours", say::colours_differ(lang));
        }
        if !players.with_new_colours.is_empty() {
            let names = whereabouts::players(&players.with_new_colours);
            warn("palette-colours", &say::palette_differs(lang, names));
        }
        if !players.with_stray_starts.is_empty() {
            let names = whereabouts::players(&players.with_stray_starts);
            warn("start-locations", &say::stray_starts(lang, names));
        }
        if map.changes_names()
            && let Some(script) = self.site.eud_script()
        {
            warn("scripts", &say::scripts_need_names(lang, printable(&script)));
        }
        cautions
    }

    /// The findings that the run has brought about. Without a copy, its size is said apart.
    pub fn findings(&self) -> Vec<&'a Diagnostic> {
        let mut findings = self.map().new_findings();
        findings.retain(|it| self.new.is_some() || it.rule.subject() != Subject::Size);
        findings
    }

    /// The cautions and the findings, in a line each.
    pub fn warnings(&self) -> Vec<(&'static str, String)> {
        let findings = self.findings().into_iter().map(|Diagnostic { rule, finding, .. }| {
            (rule.id(), prose::message(self.map().copy(), finding))
        });
        self.cautions().into_iter().chain(findings).collect()
    }
}
