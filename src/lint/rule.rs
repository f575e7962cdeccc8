//! A rule has a definition, and sees a map through a context. The rules themselves are in `rules/`.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::rules::{ALL, IDS, RULES, Rule};
use super::{Finding, Level, Mark, Outcome, Remedy, Report, Settings, Target};
use crate::budget::{Budget, Layout, Step};
use crate::chk::StringId;
use crate::document::{Document, Entry, Origin};
use crate::edits::NewText;
use crate::input::InputKind;
use crate::lang::{Lang, Words};
use crate::text::{Encoding, Text, Unconverted};

/// A rule's file declares one of these as `RULE`.
pub struct Definition {
    subject: Subject,
    title: Title,
    check: Check,
    only_for: Option<InputKind>,
    judges_releases: bool,
    guards_the_source: bool,
    doubts_the_reading: bool,
}

/// A title is the few words that a tag has room for.
type Title = fn(Lang) -> &'static str;
type Check = fn(&Context) -> Option<Finding>;

impl Definition {
    pub const fn new(subject: Subject, title: Title, check: Check) -> Self {
        Self {
            subject,
            title,
            check,
            only_for: None,
            judges_releases: matches!(subject, Subject::Saving),
            guards_the_source: false,
            doubts_the_reading: false,
        }
    }

    /// Makes the rule speak of a map's releases, if it has any, and not of the map. The rules on
    /// savings always do.
    pub const fn of_releases(self) -> Self {
        Self { judges_releases: true, ..self }
    }

    /// Makes the rule speak of the releases, and of their source too while that has STR, since its
    /// editor must still save it.
    pub const fn of_releases_and_source(self) -> Self {
        Self { guards_the_source: true, ..self.of_releases() }
    }

    /// Says that the rule finds text which strlint may have misread. Whoever is about to edit or
    /// convert that text must hear of it.
    pub const fn doubting_the_reading(self) -> Self {
        Self { doubts_the_reading: true, ..self }
    }

    /// Without this, a rule runs on every kind of input.
    pub const fn only_for(self, kind: InputKind) -> Self {
        Self { only_for: Some(kind), ..self }
    }
}

/// The front ends place a finding by what its rule is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// An editor's next save would make this harm worse, so it comes before all other advice.
    Damage,
    /// Findings about the table's size share one way out, which a report gives once.
    Size,
    /// The finding concerns the whole map in some other way.
    Map,
    /// The finding concerns the text of single strings, and a code editor underlines each mark.
    Strings,
    /// A step of the savings plan takes care of these strings.
    Saving,
}

/// The list joins a rule's definition to its folder under `rules/`.
pub struct Registered {
    pub definition: Definition,
    pub defaults: LazyLock<Defaults>,
    pub pages: Words,
}

/// The content of a rule's `rule.toml`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Defaults {
    pub level: Level,
    /// Each string is a fault of its own, which can be accepted alone.
    #[serde(default)]
    pub per_string: bool,
    pub warn_at: Option<usize>,
}

impl Rule {
    pub const IDS: &[&str] = IDS;

    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|rule| rule.id() == id)
    }

    pub fn id(self) -> &'static str {
        IDS[self as usize]
    }

    pub fn defaults(self) -> &'static Defaults {
        &RULES[self as usize].defaults
    }

    pub fn subject(self) -> Subject {
        RULES[self as usize].definition.subject
    }

    pub fn judges_releases(self) -> bool {
        RULES[self as usize].definition.judges_releases
    }

    pub fn guards_the_source(self) -> bool {
        RULES[self as usize].definition.guards_the_source
    }

    pub fn doubts_the_reading(self) -> bool {
        RULES[self as usize].definition.doubts_the_reading
    }

    pub fn title(self, lang: Lang) -> &'static str {
        (RULES[self as usize].definition.title)(lang)
    }

    pub fn page(self, lang: Lang) -> &'static str {
        lang.of(RULES[self as usize].pages)
    }

    /// Gives the line under the page's title.
    pub fn summary(self, lang: Lang) -> &'static str {
        self.page(lang).lines().nth(2).unwrap_or_default()
    }

    pub(super) fn check(self, cx: &Context) -> Option<Finding> {
        let Definition { check, only_for, .. } = RULES[self as usize].definition;
        only_for.is_none_or(|kind| kind == cx.origin.kind).then(|| check(cx))?
    }
}

/// A change is a maker's edit as it went into a copy.
#[derive(Clone)]
pub struct AppliedEdit {
    /// The edited string's id in the copy, after duplicates are merged.
    pub id: StringId,
    pub old: Arc<Text>,
    pub new: NewText,
    /// Why the new text is not in the encoding that was due.
    pub unconverted: Option<Unconverted>,
}

/// A context holds what a rule sees, and answers the questions that several rules ask.
pub struct Context<'a> {
    pub budget: &'a Budget,
    pub document: &'a Document,
    pub origin: &'a Origin,
    pub settings: &'a Settings,
    pub lang: Lang,
    pub releases: &'a [Outcome],
    pub report: &'a Report,
    rule: Rule,
}

impl<'a> Context<'a> {
    pub(super) fn new(report: &'a Report, rule: Rule) -> Self {
        let Report { budget, settings, releases, .. } = report;
        let (document, lang) = (&budget.document, settings.lang);
        Self { budget, document, origin: &document.origin, settings, lang, releases, report, rule }
    }

    pub fn is_accepted(&self, id: StringId, text: &str) -> bool {
        self.settings.accepts(self.rule, Some((id, text)))
    }

    /// Gathers what `fault` marks in each string, unless the maker has accepted it.
    pub fn marks<M: IntoIterator<Item = Mark>>(&self, fault: impl Fn(&'a Entry) -> M) -> Vec<Mark> {
        self.unaccepted(self.document.entries().iter().flat_map(fault))
    }

    /// Does the same for each string that the maker has edited. A plain lint has none.
    pub fn marks_in_edits<M: IntoIterator<Item = Mark>>(
        &self,
        fault: impl Fn(&'a Entry, &'a AppliedEdit) -> M,
    ) -> Vec<Mark> {
        self.unaccepted(self.edits().flat_map(|(entry, change)| fault(entry, change)))
    }

    pub fn edits(&self) -> impl Iterator<Item = (&'a Entry, &'a AppliedEdit)> {
        self.report.changes.iter().filter_map(|it| Some((self.document.entry(it.id)?, it)))
    }

    /// Leaves out the marks in strings that the maker has accepted.
    pub fn unaccepted(&self, marks: impl Iterator<Item = Mark>) -> Vec<Mark> {
        marks.filter(|mark| !self.is_accepted(mark.id, self.document.text(mark.id))).collect()
    }

    /// Says whether the map is full enough for savings to matter.
    pub fn is_tight(&self) -> bool {
        self.report.is_tight()
    }

    /// Gives the encoding in which the table must fit STR. A source must do so in its editor.
    pub fn encoding_to_fit(&self) -> Encoding {
        if self.report.is_held_only_by_str() {
            return self.report.encoding_in_editor();
        }
        self.budget.encoding
    }

    /// Makes a finding about STR's limit a note where STRx is intended.
    pub fn about_str_limit(&self, finding: Finding) -> Finding {
        if self.settings.target != Target::Remastered {
            return finding;
        }
        let note = Finding { is_only_a_note: true, ..finding };
        if self.report.is_held_only_by_str() {
            return note;
        }
        let gets_strx = self.report.gets_strx();
        let help = if gets_strx { nothing_has_to_go } else { cannot_get_strx };
        Finding {
            help: help(self.lang).to_owned(),
            help_in_app: None,
            remedy: Remedy::None,
            is_minor: gets_strx,
            ..note
        }
    }

    /// Whether a saving would serve nothing, since the map is for Remastered and within its budget.
    pub fn needs_no_saving(&self) -> bool {
        self.settings.target == Target::Remastered
            && !self.report.is_over_budget(self.budget.size())
    }

    /// Reports what these steps of the plan save, with the strings that they touch, costliest first.
    pub fn saving(
        &self,
        steps: &[Step],
        message: impl FnOnce(Lang, String, String) -> String,
        help: &str,
    ) -> Option<Finding> {
        let all = self.is_tight().then(|| self.budget.savings())?;
        let savings: Vec<_> = all.iter().filter(|saving| steps.contains(&saving.step)).collect();
        let saves = self.lang.bytes(savings.iter().map(|saving| saving.bytes as usize).sum());
        let ids = savings.iter().flat_map(|saving| &saving.string_ids);
        let entries = self.budget.by_cost(ids.filter_map(|&id| self.document.entry(StringId(id))));
        let marks = entries.into_iter().map(Mark::whole).collect();
        let finding = Finding::about(marks, self.lang, |lang, it| message(lang, it, saves), help)?;
        let steps: Vec<_> = savings.iter().map(|saving| saving.step).collect();
        let is_automatic = self.origin.refusal.is_none() && steps.iter().all(|it| it.is_lossless());
        Some(Finding {
            remedy: Remedy::Steps(steps),
            is_minor: self.needs_no_saving(),
            help_in_text: is_automatic.then(|| every_copy_does_it(self.lang).to_owned()),
            ..finding
        })
    }

    /// Marks the text past the limit, in file order.
    pub fn past_limit(&self, layout: &Layout) -> Vec<Mark> {
        let mark = |entry: &Entry| {
            let end = entry.as_str().len();
            let (at, label) = match layout.limit_in_text(self.document, entry) {
                _ if layout.starts_past_limit(entry) => (0, starts_past_limit(self.lang)),
                at if at == end => (at, only_nul_is_over(self.lang)),
                at => (at, limit_falls_here(self.lang)),
            };
            Mark::at(entry.id, at..end).label(label)
        };
        layout.past_limit(self.document).into_iter().map(mark).collect()
    }
}

messages! {
    nothing_has_to_go:
        "Nothing has to go, since the target is Remastered and STRx has no such limit.",
        "리마스터용 맵이고 STRx에는 이런 한도가 없으니 줄이지 않아도 됩니다.";
    cannot_get_strx:
        "The map still has STR, which cannot grow past the limit. Only a source that is a Brood War map can be given STRx.",
        "아직 STR로 저장된 맵이라 한도를 넘길 수 없습니다. STRx로 바꾸려면 원본이 브루드 워 맵이어야 합니다.";
    every_copy_does_it:
        "Every copy takes this step. Players see no difference.",
        "복사본에는 항상 적용됩니다. 게임에서는 똑같이 보입니다.";
    limit_falls_here: "the 65,535 bytes end here", "여기가 65,535바이트 한도입니다";
    starts_past_limit: "starts past byte 65,535", "시작부터 한도 밖입니다";
    only_nul_is_over: "only its end mark is over", "끝 표시(NUL)만 한도를 넘습니다";
}
