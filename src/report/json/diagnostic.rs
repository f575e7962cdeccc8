//! A finding as JSON.

use serde::Serialize;

use crate::budget;
use crate::chk::StringId;
use crate::lint::{self, Severity};
use crate::report::{Help, next_step, prose};
use crate::verdict::Verdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnostic {
    rule: &'static str,
    severity: Severity,
    message: String,
    /// The help ends with `command`, if there is one.
    help: String,
    /// This command is all that it takes to mend the finding.
    command: Option<String>,
    string_ids: Vec<u32>,
    /// A finding about a release names that release's output. One about the map itself has no such field.
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<String>,
    /// `similar-strings` lists its groups, with the one that would save most first.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<SimilarGroup>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Group"))]
struct SimilarGroup {
    /// One text for all of the strings would save this many bytes.
    bytes: usize,
    string_ids: Vec<u32>,
}

impl SimilarGroup {
    fn new(group: &budget::SimilarGroup) -> Self {
        Self { bytes: group.saves, string_ids: StringId::numbers(&group.ids) }
    }
}

impl Diagnostic {
    pub fn all(verdict: &Verdict) -> Vec<Self> {
        verdict.report().diagnostics().iter().map(|it| Self::new(verdict, it)).collect()
    }

    pub fn new(verdict: &Verdict, diagnostic: &lint::Diagnostic) -> Self {
        let finding = &diagnostic.finding;
        let step = verdict.step_for(diagnostic);
        let groups: Vec<_> = finding.groups.iter().map(SimilarGroup::new).collect();
        Self {
            rule: diagnostic.rule.id(),
            severity: diagnostic.severity,
            message: prose::message(verdict.report(), finding),
            help: Help::with_step(verdict, diagnostic, step.as_ref()).in_one_line(),
            command: step.and_then(|step| next_step::sole_command(&step, &verdict.site)),
            string_ids: finding.string_ids(),
            release: diagnostic.release.as_ref().map(|order| order.output.clone()),
            groups: if groups.is_empty() { None } else { Some(groups) },
        }
    }
}
