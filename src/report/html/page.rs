//! A page is given all its figures and words, so that the script works none out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::advice::Ticks;
use crate::budget::{Category, Share, Size, Step, TriggerCost};
use crate::chk::StringId;
use crate::document::{Document, Entry, whereabouts};
use crate::edited::EditedMap;
use crate::error::Cause;
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Fullness, Mark, Measured, Order, Recipe, Report, Severity};
use crate::report::{Help, Ranking, Way, next_step, prose, words as say};
use crate::text::codes::{Colour, Look, Side};
use crate::text::{Encoding, clip, codes};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageData<'a> {
    headline: String,
    /// And not a `.tbl`.
    is_map: bool,
    readers: String,
    caveat: Option<String>,
    /// The releases first, and then the map in the judged encoding and in the others.
    gauges: Vec<Gauge>,
    /// The pictures show the map itself, which this measures.
    pictured: Gauge,
    costs: Costs,
    ranked: Ranked,
    rows: Vec<StringRow<'a>>,
    use_names: BTreeMap<&'static str, &'static str>,
    findings: Vec<Card>,
    plan: PlanData,
}

impl<'a> PageData<'a> {
    pub fn new(report: &'a Report, ranking: &Ranking, findings: Vec<Card>, plan: PlanData) -> Self {
        let (budget, document, lang) = (&report.budget, report.document(), report.settings.lang);
        let uses = document.entries().iter().flat_map(|entry| entry.uses.iter());
        let mut use_names = BTreeMap::new();
        use_names
            .extend(uses.map(|usage| Category::Use(usage.kind)).map(|it| (it.id(), it.name(lang))));
        Self {
            headline: prose::headline(document, lang),
            is_map: document.origin.kind.is_editable(),
            readers: prose::readers(report),
            caveat: prose::caveat(report),
            gauges: (report.releases.iter().filter_map(|it| {
                Some(Gauge::of_release(report, &it.order, *it.measured.as_ref().ok()?))
            }))
            .chain(budget.encodings().map(|it| Gauge::projected(report, it)))
            .chain(Gauge::padded(report))
            .collect(),
            pictured: Gauge::projected(report, budget.encoding),
            costs: Costs::new(report),
            ranked: Ranked::new(ranking),
            rows: document.entries().iter().map(|entry| StringRow::new(report, entry)).collect(),
            use_names,
            findings,
            plan,
        }
    }

    /// Makes the rows of an edited map say which strings are past the limit in its copy, and gives
    /// the strings that the edits have emptied their rows back. The headline stays the file's.
    pub fn follow(&mut self, map: &'a EditedMap) {
        self.headline = prose::headline(map.original.document(), map.original.settings.lang);
        let (copy, edited) = (map.copy(), map.edited.document());
        for row in &mut self.rows {
            let entry = copy.document().entry(StringId(row.id));
            row.forces_strx = entry.is_some_and(|entry| forces_strx(copy, entry));
        }
        let entries = map.original.document().entries().iter();
        let emptied = entries.filter(|entry| edited.entry(entry.id).is_none());
        self.rows.extend(emptied.map(|entry| StringRow {
            runs: Vec::new(),
            cost: 0,
            lengths: [Some(0); 3],
            forces_strx: false,
            ..StringRow::new(&map.original, entry)
        }));
    }
}

fn forces_strx(report: &Report, entry: &Entry) -> bool {
    report.budget.judged().forces_strx(entry) && report.document().origin.kind.allows_strx()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gauge {
    label: Cow<'static, str>,
    used: usize,
    limit: usize,
    percent: u64,
    room: String,
    state: Fullness,
    /// The copy is of no use, however much room it has.
    is_failing: bool,
}

impl Gauge {
    pub fn new(report: &Report, size: Size, label: &'static str) -> Self {
        Self::of(report, size, report.fullness(size), label.into())
    }

    pub fn of_release(report: &Report, order: &Order, measured: Measured) -> Self {
        Self::of(report, measured.size, measured.fullness, printable(&order.output).into())
    }

    fn of(report: &Report, size: Size, state: Fullness, label: Cow<'static, str>) -> Self {
        let room = state.room(size, report.settings.lang);
        // The page draws a table that has no limit without a bar.
        let state = if matches!(state, Fullness::Strx | Fullness::Source) {
            Fullness::Unlimited
        } else {
            state
        };
        Self {
            label,
            used: size.used,
            limit: size.limit,
            percent: size.percent(),
            room,
            state,
            is_failing: false,
        }
    }

    pub fn failing(self, is_failing: bool) -> Self {
        Self { is_failing, ..self }
    }

    /// Only a `stat_txt` has this gauge.
    pub fn padded(report: &Report) -> Option<Self> {
        Some(Self::new(report, report.budget.in_buffer()?, say::padded(report.settings.lang)))
    }

    /// The one that a list of maps shows.
    pub fn foremost(report: &Report) -> Self {
        let release =
            report.fullest_release().map(|(order, it)| Self::of_release(report, order, it));
        release
            .or_else(|| Self::padded(report))
            .unwrap_or_else(|| Self::projected(report, report.budget.encoding))
    }

    pub fn projected(report: &Report, encoding: Encoding) -> Self {
        let label = encoding.judged_as(report.settings.lang);
        Self::new(report, report.budget.projected(encoding).size, label)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    pub gauge: Gauge,
    pub tags: Vec<(Severity, &'static str)>,
}

impl Overview {
    pub fn new(report: &Report) -> Self {
        let (origin, lang) = (&report.document().origin, report.settings.lang);
        let kind = origin.refusal.as_ref().map(|refusal| match refusal.reason() {
            Some(Cause::Compiled) => say::compiled(lang),
            _ if origin.is_protected() => say::protected(lang),
            _ if !origin.kind.is_editable() => origin.table_name(),
            _ => say::read_only(lang),
        });
        let grave = report.diagnostics().iter().filter(|it| it.severity != Severity::Note);
        let tags = grave.map(|it| (it.severity, it.rule.title(lang)));
        Self {
            gauge: Gauge::foremost(report),
            tags: tags.chain(kind.map(|kind| (Severity::Note, kind))).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    severity: Severity,
    label: &'static str,
    rule: &'static str,
    title: &'static str,
    message: String,
    help: Vec<Way>,
    ids: Vec<u32>,
    /// The first few strings, and their places.
    items: Vec<(u32, String)>,
}

impl Card {
    pub fn new(report: &Report, diagnostic: &Diagnostic, help: Help) -> Self {
        const MOST_ITEMS: usize = 3;
        let (Diagnostic { rule, severity, finding, .. }, lang) = (diagnostic, report.settings.lang);
        let item = |mark: &Mark| (mark.id.0, prose::place_and_note(report, mark));
        Self {
            severity: *severity,
            label: severity.name(lang),
            rule: rule.id(),
            title: rule.title(lang),
            message: finding.whole_message(),
            help: help.0,
            ids: finding.string_ids(),
            items: finding.marks.iter().take(MOST_ITEMS).map(item).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanData {
    /// The plan starts from the recipe of the release that has this output.
    pub release: Option<String>,
    /// What every copy takes, and the bytes that each frees.
    always: Vec<(StepName, i64)>,
    boxes: Vec<StepName>,
    /// By the ticked boxes, a bit each.
    outcomes: BTreeMap<usize, Outcome>,
    cautions: Vec<&'static str>,
    refusal: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StepName {
    id: &'static str,
    label: &'static str,
    gives_up: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Outcome {
    gauge: Gauge,
    /// For each box, what its tick frees beside the others, and a mark if that makes the map fit.
    worth: Vec<(i64, Option<&'static str>)>,
    command: Option<String>,
}

impl PlanData {
    /// Works out the outcomes of these sets of ticks. `command` is asked for those that can be
    /// written.
    pub fn new(
        ticks: &Ticks,
        sets: impl Iterator<Item = usize>,
        command: impl Fn(Recipe) -> Option<String>,
    ) -> Self {
        let report = &*ticks.base.original;
        let (lang, refusal) = (report.settings.lang, ticks.base.check_writable().err());
        let name = |step: Step| StepName {
            id: step.id(),
            label: step.name(lang),
            gives_up: step.gives_up(&report.document().origin, lang),
        };
        let worth = |[without, with]: [Size; 2]| {
            let mark = (with.fits() && !without.fits()).then(|| say::fits_from_here(lang));
            (with.left() - without.left(), mark)
        };
        let outcome = |set| {
            let size = ticks.size(set);
            // This is a copy's size, so no editor holds it to STR.
            let state = report.settings.fullness(size, &report.document().origin);
            let outcome = Outcome {
                gauge: Gauge::of(report, size, state, say::after_steps(lang).into()),
                worth: ticks.either_way(set).map(worth).collect(),
                command: if ticks.is_writable(set) { command(ticks.recipe(set)) } else { None },
            };
            (set, outcome)
        };
        Self {
            release: None,
            always: ticks.always().iter().map(|it| (name(it.step), it.bytes)).collect(),
            boxes: ticks.optional.iter().copied().map(name).collect(),
            outcomes: sets.map(outcome).collect(),
            cautions: Step::cautions(&ticks.optional, lang),
            refusal: refusal.as_ref().map(|refusal| next_step::refusal(refusal, lang)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringRow<'a> {
    id: u32,
    runs: Vec<Run<'a>>,
    encoding: &'a str,
    /// With the NUL.
    cost: usize,
    /// As stored, as UTF-8 and as CP949, without the NUL.
    lengths: [Option<usize>; 3],
    offset: usize,
    forces_strx: bool,
    /// Players see it.
    is_shown: bool,
    kinds: Vec<&'static str>,
    places: Vec<String>,
}

impl<'a> StringRow<'a> {
    pub fn new(report: &'a Report, entry: &'a Entry) -> Self {
        let (document, layout, lang) =
            (report.document(), report.budget.judged(), report.settings.lang);
        let mut kinds: Vec<_> = entry.uses.iter().map(|usage| usage.kind.into_str()).collect();
        kinds.dedup();
        Self {
            id: entry.id.0,
            runs: Run::all(entry.as_str()),
            encoding: document.charset_label(entry.text.charset),
            cost: layout.cost(entry),
            lengths: Encoding::ALL.map(|encoding| entry.len_in(encoding).ok()),
            offset: layout.span(entry).start,
            forces_strx: forces_strx(report, entry),
            is_shown: entry.is_shown(),
            kinds,
            places: match &*entry.uses {
                [] => vec![whereabouts::uses_of_string(document, entry.id, lang)],
                uses => {
                    uses.iter().map(|usage| whereabouts::of_use(document, usage, lang)).collect()
                }
            },
        }
    }
}

/// A run has its codes in the notation, its text and its look. A map has tens of thousands, so each
/// is sent as a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run<'a>(String, Cow<'a, str>, Drawn);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Drawn {
    /// A CSS colour, `hidden`, `right`, `center` or `code`.
    As(String),
    LineBreaks(usize),
}

impl<'a> Run<'a> {
    pub fn all(text: &'a str) -> Vec<Self> {
        codes::runs(text).into_iter().map(Self::new).collect()
    }

    pub fn new(run: codes::Run<'a>) -> Self {
        let drawn = match run.look {
            Look::Coloured(Colour(rgb)) => Drawn::As(format!("#{rgb:06x}")),
            Look::Hidden => Drawn::As("hidden".to_owned()),
            Look::Aligned(Side::Right) => Drawn::As("right".to_owned()),
            Look::Aligned(Side::Centre) => Drawn::As("center".to_owned()),
            Look::Code => Drawn::As("code".to_owned()),
            Look::LineBreaks(count) => Drawn::LineBreaks(count),
        };
        Self(run.codes, run.text.into(), drawn)
    }

    pub fn into_owned(self) -> Run<'static> {
        Run(self.0, self.1.into_owned().into(), self.2)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Costs {
    categories: Vec<CategoryCost>,
    triggers: Vec<TriggerRow>,
    in_triggers: usize,
    /// What each group would save, and its strings.
    similar: Vec<(usize, Vec<u32>)>,
    payload: usize,
}

/// The rankings, as the terminal has them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ranked {
    /// Each string's id and bytes.
    strings: Vec<(u32, usize)>,
    triggers: Vec<TriggerRow>,
    remark: String,
}

impl Ranked {
    fn new(ranking: &Ranking) -> Self {
        let (budget, lang) = (&ranking.counted.budget, ranking.counted.settings.lang);
        let strings = ranking.strings().into_iter();
        Self {
            strings: strings.map(|entry| (entry.id.0, budget.judged().span(entry).len())).collect(),
            triggers: ranking
                .triggers()
                .iter()
                .map(|it| TriggerRow::new(ranking.source, it, lang))
                .collect(),
            remark: ranking.remark(lang),
        }
    }
}

/// A row of the breakdown.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CategoryCost {
    id: &'static str,
    label: &'static str,
    bytes: usize,
    outside_triggers: usize,
    loose_ids: Vec<u32>,
    trigger_ids: Vec<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TriggerRow {
    name: String,
    title: Option<String>,
    owners: String,
    bytes: usize,
    ids: Vec<u32>,
}

impl TriggerRow {
    fn new(document: &Document, cost: &TriggerCost, lang: Lang) -> Self {
        const TITLE_COLUMNS: usize = 40;
        let title = whereabouts::title(document, cost.trigger);
        Self {
            name: whereabouts::trigger_number(cost.trigger, lang),
            title: title.map(|it| clip::preview(it, TITLE_COLUMNS)),
            owners: whereabouts::owners(document, cost.trigger, lang),
            bytes: cost.bytes,
            ids: StringId::numbers(&cost.ids),
        }
    }
}

impl Costs {
    pub fn new(report: &Report) -> Self {
        let (budget, document, lang) = (&report.budget, report.document(), report.settings.lang);
        let sum = |costs: &[TriggerCost]| costs.iter().map(|cost| cost.bytes).sum::<usize>();
        let category = |row: &Share| CategoryCost {
            id: row.category.id(),
            label: row.category.name(lang),
            bytes: row.bytes,
            outside_triggers: row.bytes - sum(&row.triggers),
            loose_ids: StringId::numbers(&row.ids),
            trigger_ids: row
                .triggers
                .iter()
                .flat_map(|cost| StringId::numbers(&cost.ids))
                .collect(),
        };
        let (triggers, similar) = (budget.trigger_costs(), budget.similar_groups());
        Self {
            categories: budget.breakdown().iter().map(category).collect(),
            triggers: triggers.iter().map(|cost| TriggerRow::new(document, cost, lang)).collect(),
            in_triggers: sum(&triggers),
            similar: similar.iter().map(|it| (it.saves, StringId::numbers(&it.ids))).collect(),
            payload: document.origin.payload_len,
        }
    }
}
