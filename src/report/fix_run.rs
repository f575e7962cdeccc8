//! A run of `fix` or `import`: what it has proved, and what its maker must be warned of.

use super::command::Paths;
use super::prose::Help;
use super::{prose, words as say};
use crate::budget::{Size, Step, classic};
use crate::chk::TableKind;
use crate::edited::EditedMap;
use crate::edits::{Conflict, Remark};
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Severity, Subject};
use crate::release::Release;
use crate::text::Encoding;
use crate::write::NewMap;

pub struct FixRun<'a> {
    pub map: &'a EditedMap,
    /// `None` if the copy is too large.
    pub new: Option<&'a NewMap>,
    pub paths: Paths<'a>,
    pub is_dry: bool,
    /// A file of an EUD project that lies beside the map.
    pub script: Option<String>,
    /// The configuration that `--remember` has added the run to.
    pub remembered_in: Option<&'a str>,
    /// What the edited file holds that was not imported.
    pub remarks: &'a [Remark],
    /// The edits that were skipped.
    pub conflicts: &'a [Conflict],
}

impl<'a> FixRun<'a> {
    pub fn of(map: &'a EditedMap, new: Option<&'a NewMap>) -> Self {
        Self {
            map,
            new,
            paths: Paths::of(&map.original),
            is_dry: false,
            script: None,
            remembered_in: None,
            remarks: &[],
            conflicts: &[],
        }
    }

    pub fn of_release(release: &'a Release, new: Option<&'a NewMap>) -> Self {
        Self {
            remarks: &release.remarks,
            conflicts: &release.conflicts,
            ..Self::of(&release.map, new)
        }
    }

    fn lang(&self) -> Lang {
        self.map.original.settings.lang
    }

    /// Whether there is a copy, and a lint of it would pass.
    pub fn passes(&self) -> bool {
        self.new.is_some() && self.map.copy().count(Severity::Error) == 0
    }

    /// The sizes before and after, and the encoding that they are in. A copy that cannot be written
    /// is too large as stored, whatever encoding is judged.
    pub fn sizes(&self) -> ([Size; 2], Encoding) {
        let judged =
            if self.new.is_some() { self.map.copy().budget.encoding } else { Encoding::Stored };
        ([&*self.map.original, self.map.copy()].map(|it| it.budget.projected(judged).size), judged)
    }

    /// What the verifier has shown of the copy.
    pub fn proofs(&self) -> Vec<String> {
        let (mended, edits, lang) =
            (self.map.original.document().origin.wrapped.len(), self.map.edits.len(), self.lang());
        let proofs = [
            (mended > 0).then(|| say::mended(lang, lang.strings(mended))),
            (edits > 0).then(|| say::edits_checked(lang, lang.strings(edits))),
            Some(say::checked(lang, mended + edits > 0, self.map.took(Step::CarriageReturns))),
            (self.map.is_classic() && self.map.readers().remastered_only.is_empty())
                .then(|| say::opens_in_classic(lang).to_owned()),
        ];
        proofs.into_iter().flatten().collect()
    }

    /// What is so of the run and no rule's finding, each with its code.
    pub fn cautions(&self) -> Vec<(&'static str, String)> {
        let (map, lang) = (self.map, self.lang());
        let script = self.script.as_deref().filter(|_| map.changes_names()).map(printable);
        let scenery = map.original.document().origin.scenery.get();
        let of_copy = self.new.into_iter().flat_map(|new| {
            [
                (map.table() == Some(TableKind::StrX))
                    .then(|| ("strx", say::needs_strx(lang).to_owned())),
                map.took(Step::CarriageReturns)
                    .then(|| ("carriage-returns", Step::shorter_display(lang).to_owned())),
                new.loses_signature.then(|| ("signature", say::loses_signature(lang).to_owned())),
                (map.is_classic() && classic::has_ogg_sounds(map.copy().document()))
                    .then(|| ("ogg-sounds", say::ogg_is_silent(lang).to_owned())),
                (map.is_classic() && scenery.is_some_and(|it| it.has_custom_colours))
                    .then(|| ("custom-colours", say::colours_differ(lang).to_owned())),
                (self.remembered_in.is_some()
                    && self.paths.recipe.is_some_and(|it| it.import.by_id))
                .then(|| ("by-id", say::ids_will_change(lang).to_owned())),
                script.as_ref().map(|script| ("scripts", say::scripts_need_names(lang, script))),
            ]
        });
        let of_file = self.remarks.iter().map(|remark| (remark.code(), remark.words(lang)));
        of_file.chain(of_copy.flatten()).collect()
    }

    /// The findings that the run has brought about. Without a copy, its size is said apart.
    pub fn findings(&self) -> Vec<&'a Diagnostic> {
        let mut findings = self.map.new_findings();
        findings.retain(|it| self.new.is_some() || it.rule.subject() != Subject::Size);
        findings
    }

    /// The cautions and the findings, in a line each.
    pub fn warnings(&self) -> Vec<(&'static str, String)> {
        let findings = self.findings().into_iter().map(|Diagnostic { rule, finding, .. }| {
            (rule.id(), prose::message(self.map.copy(), finding))
        });
        self.cautions().into_iter().chain(findings).collect()
    }

    /// What to do if the copy is too large.
    pub fn remedy(&self) -> (Help, Option<String>) {
        let (document, remedy) = (self.map.original.document(), self.map.situation().to_fit());
        let help = Help::of_remedy(String::new(), &remedy, document, &self.paths, self.lang());
        (help, prose::fix_command(&remedy, document, &self.paths))
    }
}
