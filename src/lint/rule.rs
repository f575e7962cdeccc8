//! Says what a rule consists of. The rules themselves are in `rules/`.
//!
//! Code that treats some rules apart asks for a property of their [`Definition`]. Only the two
//! rules on the limit itself, `str-overflow` and `near-limit`, are named elsewhere.

use std::sync::LazyLock;

use serde::Deserialize;

use super::context::Context;
use super::rules::{ALL, IDS, RULES, Rule};
use super::{Finding, Level};
use crate::input::InputKind;
use crate::lang::{Lang, Words};

/// A rule's file declares one of these as `RULE`.
pub struct Definition {
    subject: Subject,
    title: Title,
    check: Check,
    only_for: Option<InputKind>,
    speaks_of: SpeaksOf,
    doubts_the_reading: bool,
    suggests_savings: bool,
}

/// A title is the few words that a tag has room for.
type Title = fn(Lang) -> &'static str;
/// A check gives `None` if it finds nothing.
type Check = fn(&Context) -> Option<Finding>;

impl Definition {
    pub const fn new(subject: Subject, title: Title, check: Check) -> Self {
        let suggests_savings = matches!(subject, Subject::Saving);
        Self {
            subject,
            title,
            check,
            only_for: None,
            speaks_of: if suggests_savings { SpeaksOf::Releases } else { SpeaksOf::Map },
            doubts_the_reading: false,
            suggests_savings,
        }
    }

    /// Says that the rule points out bytes to save, though no step of the plan saves them.
    pub const fn suggesting_savings(self) -> Self {
        Self { suggests_savings: true, ..self }
    }

    /// Without this, a rule on savings speaks of the releases, and any other of the map.
    pub const fn speaking_of(self, speaks_of: SpeaksOf) -> Self {
        Self { speaks_of, ..self }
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

/// Says what a rule is run on, if the map has releases. If it has none, that is always the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpeaksOf {
    /// The rule speaks of the map, once.
    Map,
    /// The rule speaks of each release, and not of the map.
    Releases,
    /// The rule speaks of each release, and of their source too while that has STR, since its
    /// editor must still save it.
    ReleasesAndSource,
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

/// The `rules!` macro makes one for each rule, from its definition and its folder under `rules/`.
pub struct Registered {
    pub definition: Definition,
    pub defaults: LazyLock<Defaults>,
    pub pages: Words,
}

/// The content of a rule's `rule.toml`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Defaults {
    /// The rule has this level, unless the configuration gives it another.
    pub level: Level,
    /// Each string is a fault of its own, which can be accepted alone.
    #[serde(default)]
    pub per_string: bool,
    /// Only `near-limit` has this: the percentage of the limit from which it fires.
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

    fn registered(self) -> &'static Registered {
        &RULES[self as usize]
    }

    pub fn defaults(self) -> &'static Defaults {
        &self.registered().defaults
    }

    pub fn subject(self) -> Subject {
        self.registered().definition.subject
    }

    pub(super) fn speaks_of(self) -> SpeaksOf {
        self.registered().definition.speaks_of
    }

    pub fn judges_releases(self) -> bool {
        self.speaks_of() != SpeaksOf::Map
    }

    /// Whether the rule points out bytes to save.
    pub fn suggests_savings(self) -> bool {
        self.registered().definition.suggests_savings
    }

    pub fn doubts_the_reading(self) -> bool {
        self.registered().definition.doubts_the_reading
    }

    pub fn title(self, lang: Lang) -> &'static str {
        (self.registered().definition.title)(lang)
    }

    pub fn page(self, lang: Lang) -> &'static str {
        lang.of(self.registered().pages)
    }

    /// Gives the page's third line, which follows its title and a blank line.
    pub fn summary(self, lang: Lang) -> &'static str {
        self.page(lang).lines().nth(2).unwrap_or_default()
    }

    pub(super) fn check(self, cx: &Context) -> Option<Finding> {
        let Definition { check, only_for, .. } = self.registered().definition;
        if only_for.is_some_and(|kind| kind != cx.origin.kind) {
            return None;
        }
        check(cx)
    }
}
