//! The shortest safe way to bring a map down to a size, as a finding's help.

use super::context::Context;
use super::finding::Finding;
use crate::budget::Step;
use crate::chk::STR_LIMIT;
use crate::lang::tr;
use crate::text::Encoding;
use crate::words::terms;

impl Context<'_> {
    /// Adds the command that takes these steps. `fix` writes only a map that fits, so the command
    /// may take more, and then the help says so.
    pub fn with_command(&self, steps: &[Step], mut finding: Finding) -> Finding {
        finding.command = self.report.command(steps);
        if finding.command.is_some()
            && self.budget.planner().plan(&[&Step::LOSSLESS, steps].concat()).size > STR_LIMIT
        {
            finding.help += self.lang.pick(
                " This command also takes what else the map needs to fit.",
                " 아래 명령에는 한도를 맞추는 데 필요한 다른 옵션도 들어 있습니다.",
            );
        }
        finding
    }

    /// Adds the way out to the finding's help, and its command if `fix` can take it.
    pub fn with_way_out(&self, goal: usize, mut finding: Finding) -> Finding {
        let way_out = self.budget.planner().way_out(goal, &[]);
        let advice = match &way_out {
            Some(steps) => self.steps_that_reach_it(steps),
            None => self.what_must_still_go(goal),
        };
        let caveat = self.map.scenario.obstacle.map(|obstacle| terms::caveat(obstacle, self.lang));
        for sentence in advice.as_deref().into_iter().chain(caveat) {
            finding.help = format!("{} {sentence}", finding.help);
        }
        finding.command = way_out.and_then(|steps| self.report.command(&steps));
        finding
    }

    /// `None` if nothing needs to be saved.
    fn steps_that_reach_it(&self, steps: &[Step]) -> Option<String> {
        let (lang, plan) = (self.lang, self.budget.planner().plan(steps));
        let saved =
            lang.bytes(self.budget.used().checked_sub(plan.size).filter(|&saved| saved > 0)?);
        let taken = plan.savings.iter().filter(|saving| saving.bytes > 0);
        let names =
            taken.map(|saving| terms::step(saving.step, lang)).collect::<Vec<_>>().join(", ");
        let mut advice = tr!(
            lang,
            "These steps free {saved} and change nothing that players see: {names}.",
            "게임에 나오는 글은 그대로 두고 {saved}를 줄일 수 있습니다: {names}.",
        );
        if self.budget.encoding == Encoding::Utf8 && steps.contains(&Step::Cp949) {
            advice += lang.pick(
                " That leaves the text in CP949, so judge it as stored from then on.",
                " 이렇게 하면 CP949로 저장되니, 그 뒤로는 UTF-8 기준으로 검사하지 마세요.",
            );
        }
        Some(advice)
    }

    /// `None` if the plan saves nothing, so that the help has said it all.
    fn what_must_still_go(&self, goal: usize) -> Option<String> {
        let (lang, planner) = (self.lang, self.budget.planner());
        let steps = Some(planner.useful_steps()).filter(|steps| !steps.is_empty())?;
        let size = planner.plan(&steps).size;
        let (saved, rest) = (self.budget.used().saturating_sub(size), size.saturating_sub(goal));
        let syllables = self.budget.syllables_in(rest, self.budget.encoding_after(&steps));
        let (saved, rest, syllables) =
            (lang.bytes(saved), lang.bytes(rest), lang.syllables(syllables));
        Some(tr!(
            lang,
            "The whole plan under --budget frees {saved}; after it, {rest} (about {syllables}) must still go.",
            "--budget에 나오는 방법을 모두 쓰면 {saved}가 줄고, 그래도 {rest}(약 {syllables})를 더 지워야 합니다.",
        ))
    }
}
