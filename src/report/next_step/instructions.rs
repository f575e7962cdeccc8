//! A next step as paragraphs and commands, in the order in which the maker follows them.

use super::{explanations as explain, lang_of, origin_of, words as say};
use crate::advice::{Action, Cut, NextStep, Site, Why};
use crate::budget::Step;
use crate::lang::{Lang, printable, sentences};
use crate::lint::{Order, Standing, StuckText};
use crate::report::{Help, command};

/// Gives the step's words and commands.
pub fn help(step: &NextStep, site: &Site) -> Help {
    let mut instructions = Instructions::new(step, site);
    instructions.action();
    instructions.placeholders();
    instructions.help
}

/// Adds the other way out, which only a page with room for a second command shows.
pub fn help_with_choice(step: &NextStep, site: &Site) -> Help {
    let mut help = help(step, site);
    if let Some(order) = &step.or_remastered {
        let command = remastered_command(step, order, site);
        help.say_with_command(say::or_remastered(lang_of(step)), command);
    }
    help
}

/// Words [`Action::Lift`] as another way than the one that `first_way` gives.
pub fn offer_to_lift(first_way: &str, step: &NextStep, site: &Site) -> Help {
    let lang = lang_of(step);
    let mut instructions = Instructions::new(step, site);
    instructions.write_copy(sentences([first_way, say::or_lift(lang)]));
    instructions.help.say(say::replace_source(lang));
    instructions.help
}

/// Gives the step's command, unless the maker has to change text as well.
pub fn sole_command(step: &NextStep, site: &Site) -> Option<String> {
    if step.action.cut().is_some() || matches!(step.action, Action::Retype(_)) {
        return None;
    }
    help(step, site).commands().next().cloned()
}

/// For a map, a lint records the target. A copy that has a target of its own is ordered anew.
fn remastered_command(step: &NextStep, order: &Order, site: &Site) -> String {
    if step.is_about_map { command::choose_remastered(site) } else { command::copy(site, order) }
}

/// The help for one step, while it is being written. Each method adds paragraphs to it.
struct Instructions<'a> {
    step: &'a NextStep,
    site: &'a Site,
    lang: Lang,
    help: Help,
}

impl<'a> Instructions<'a> {
    fn new(step: &'a NextStep, site: &'a Site) -> Self {
        Self { step, site, lang: lang_of(step), help: Help::default() }
    }

    fn action(&mut self) {
        let Self { step, site, lang, .. } = *self;
        match &step.action {
            Action::Restore => self.help.say(explain::restore(step)),
            Action::Mend(cut) => self.mend(cut.as_ref()),
            Action::UseMended => self.help.say(say::go_on_with_copy(lang)),
            Action::LintSource(source) => {
                let words = say::is_output(lang, printable(source));
                self.help.say_with_command(words, command::lint(site, source, &[]));
            }
            Action::ChooseRemastered { why, lift } => self.choose_remastered(why, lift.as_ref()),
            Action::Lift => {
                let danger = explain::str_is_dangerous(lang);
                self.write_copy(sentences([&danger, say::lifted_copy(lang)]));
                self.help.say(say::replace_source(lang));
            }
            &Action::UseLifted { is_needless } => {
                self.help.say(if is_needless {
                    say::lifted_before(lang)
                } else {
                    say::replace_source(lang)
                });
            }
            Action::LiftByHand(error) => self.help.say(explain::lift_by_hand(step, error)),
            Action::Resave => self.help.say(explain::resave(step)),
            Action::UpdateText { lacks_anchors: true } => self.give_anchors(),
            Action::UpdateText { lacks_anchors: false } => self.update_text(),
            &Action::Retype(stuck) => self.retype(stuck),
            Action::Copy { new_steps, .. } => {
                self.write_copy(explain::promise_of_command(step, new_steps));
                self.help.say(explain::about_copy(step, site));
            }
            Action::Cut(cut) => {
                self.shorten("", cut);
                self.help.say(explain::about_copy(step, site));
            }
            Action::CutByHand { cut, without_steps } => {
                self.help.say(explain::cut_by_hand(step, cut, *without_steps));
                self.help.say(explain::why_by_hand(step));
            }
            Action::NewSource => self.write_copy(say::new_source(lang)),
        }
    }

    /// Explains the names in capitals, if a command has any.
    fn placeholders(&mut self) {
        if self.help.commands().next().is_none() {
            return;
        }
        let order = &self.step.order;
        if command::needs_placeholder(&self.site.map)
            || command::needs_placeholder(&order.output)
            || order.text.as_deref().is_some_and(command::needs_placeholder)
        {
            self.help.say(say::placeholders(self.lang));
        }
    }

    /// Adds a paragraph that ends in the command for the step's copy.
    fn write_copy(&mut self, words: impl Into<String>) {
        self.help.say_with_command(words, command::copy(self.site, &self.step.order));
    }

    /// Adds a paragraph that ends in the command which updates the copy's text file.
    fn run_update(&mut self, words: String) {
        self.help.say_with_command(words, command::update(self.site, &self.step.order));
    }

    fn mend(&mut self, cut: Option<&Cut>) {
        let lang = self.lang;
        let opening = say::text_is_still_there(lang, printable(&self.site.map));
        match cut {
            Some(cut) => self.shorten(&opening, cut),
            None => self.write_copy(sentences([&opening, say::mended_copy(lang)])),
        }
        self.help.say(say::go_on_with_copy(lang));
    }

    /// `lift` is the copy with STRx that must take the source's place first.
    fn choose_remastered(&mut self, why: &Why, lift: Option<&Order>) {
        let Self { step, site, lang, .. } = *self;
        let gives_up_classic = *why == Why::NotClassic;
        let reason = if gives_up_classic {
            say::no_copy(lang).to_owned()
        } else {
            explain::reason_for_remastered(step, why)
        };

        let opening = if let Some(lift) = lift {
            let danger = explain::str_is_dangerous(lang);
            let words = sentences([&reason, &danger, say::lifted_copy(lang)]);
            self.help.say_with_command(words, command::copy(site, lift));
            say::replace_source(lang).to_owned()
        } else if gives_up_classic {
            sentences([reason, step.copy.original.before_saving(lang)])
        } else {
            reason
        };

        let choice = if gives_up_classic {
            say::give_up_classic(lang)
        } else {
            say::choose_remastered(lang)
        };
        let command = remastered_command(step, &step.order, site);
        self.help.say_with_command(sentences([&opening, choice]), command);
    }

    /// The text file has ids and no anchors.
    fn give_anchors(&mut self) {
        let Self { step, lang, .. } = *self;
        let order = &step.order;
        if order.recipe.import.by_id && !order.trusts_ids() {
            self.run_update(say::release_needs_anchors(lang, self.text_file()));
            self.write_copy(say::then_run(lang));
            return;
        }

        self.run_update(say::give_anchors(lang, self.text_file()));
        self.import_after_review();
        self.help.say(match order.standing {
            Standing::Once => say::or_by_id(lang),
            Standing::Remembered | Standing::Configured => say::or_vouch(lang),
        });
    }

    /// The text file has anchors, and some of its edits are in conflict with the map.
    fn update_text(&mut self) {
        let order = &self.step.order;
        self.run_update(say::update(self.lang, self.text_file()));
        self.import_after_review();
        if order.standing != Standing::Configured && !order.recipe.import.skips_conflicts {
            self.help.say(say::or_skip(self.lang));
        }
    }

    /// `export` leads on to a configured release by itself, but knows no other copy's recipe.
    fn import_after_review(&mut self) {
        if self.step.order.standing != Standing::Configured {
            self.write_copy(say::after_review(self.lang));
        }
    }

    fn text_file(&self) -> String {
        printable(self.step.order.text.as_deref().unwrap_or_default())
    }

    fn retype(&mut self, stuck: StuckText) {
        let step = self.step;
        self.help.say(explain::retype(step, step.order.text.as_deref(), stuck));
        if !step.is_about_map && step.order.standing != Standing::Configured {
            self.write_copy(say::then_run(self.lang));
        }
    }

    /// Adds one paragraph, which starts with `opening` and says how much to cut, and where.
    fn shorten(&mut self, opening: &str, cut: &Cut) {
        let Self { step, lang, .. } = *self;
        let mut words = vec![opening.to_owned(), explain::amount_to_cut(step, cut)];
        if !cut.new_steps.is_empty() {
            words.push(say::after_steps(lang, Step::names(&cut.new_steps, lang)));
        }
        words.push(explain::as_cp949(cut, lang).to_owned());

        if step.order.text.is_some() {
            self.shorten_in_text_file(words, cut);
        } else {
            self.shorten_in_new_workbook(words, cut);
        }
    }

    fn shorten_in_text_file(&mut self, mut words: Vec<String>, cut: &Cut) {
        let Self { step, site, lang, .. } = *self;
        if cut.for_review > 0 {
            words.push(say::not_counted(lang, lang.edits(cut.for_review)));
        }

        let mut commands = Vec::new();
        if cut.lacks_rows {
            words.push(say::complete_file(lang, self.text_file()));
            commands.push(command::update(site, &step.order));
        } else {
            words.push(say::shorten_in_file(lang, self.text_file()));
        }
        commands.push(command::copy(site, &step.order));
        self.help.say_with_commands(sentences(words), commands);
    }

    fn shorten_in_new_workbook(&mut self, mut words: Vec<String>, cut: &Cut) {
        let Self { step, site, lang, .. } = *self;
        if let Some(earlier) = site.earlier_workbook() {
            words.push(say::earlier_workbook(lang, printable(&earlier)));
        }
        let may_use_editor = origin_of(step).damage().is_none()
            && step.copy.original.can_be_saved_after_cut(cut.amount.bytes);
        let way = if may_use_editor { say::editor_or_export(lang) } else { say::export(lang) };
        words.push(way.to_owned());

        let workbook = site.workbook_name();
        let export = command::export(site, &step.order.recipe, &workbook);
        let import = command::copy(site, &Order { text: Some(workbook), ..step.order.clone() });
        self.help.say_with_commands(sentences(words), vec![export, import]);
    }
}
