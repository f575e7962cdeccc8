//! EUD triggers stop a rewrite only where they may reach a string.

use crate::builder::sections::put;
use crate::builder::{Line, Map, Trigger, Use};
use crate::sandbox::{Sandbox, report};

const MINERALS: u32 = 0x57_F0F0;

fn with(triggers: &[Trigger]) -> Vec<u8> {
    let mut sections = Map::of([Line::new(Use::None, "옛말"), Line::message("달빛")]).sections();
    sections.body(b"TRIG").extend(triggers.iter().flat_map(|trigger| &trigger.bytes));
    sections.bytes()
}

fn is_harmless(trigger: Trigger) -> bool {
    let file = with(&[Trigger::writing(MINERALS), trigger]);
    let fixed = crate::engine::fix(&file, &[]);
    fixed.inspect_err(|error| assert_eq!(error.code(), "eud-triggers")).is_ok()
}

#[test]
fn each_guarded_range_ends_where_it_should() {
    // An address, whether it may be read, and whether it may be written.
    for (address, read, written) in [
        (0x3F_FFFC, false, false),
        (0x50_BFFC, true, false),
        (0x50_C000, true, true),
        (0x51_A27C, true, true),
        (0x51_A2DC, false, false),
        (0x51_A2E0, true, true),
        (0x58_D6C4, false, false),
        (0x58_D714, false, false),
        (0x58_DC60 + 20 * 7 + 12, true, true),
        (0x58_DC60 + 20 * 7 + 16, false, true),
        (0x59_93D4, false, false),
        (0x59_94D8, false, false),
        (0x64_1670, false, true),
        (0x64_1674, true, true),
        (0x65_09AC, false, false),
        (0x65_09B0, true, false),
        (0x66_0424, false, false),
        (0x66_0428, true, true),
        (0x6D_1238, false, false),
        (0x6D_5A30, false, false),
        (0x6D_DFFC, true, true),
        (0x6D_E000, false, false),
        (0x1919_43C8, false, false),
    ] {
        let outcome = [Trigger::reading(address), Trigger::writing(address)].map(is_harmless);
        assert_eq!(outcome, [read, written], "{address:#X}");
    }
}

#[test]
fn disabled_actions_groups_of_players_and_markers_count() {
    let mut disabled = Trigger::eud();
    disabled.bytes[320 + 28] = 0x02;
    // For player 1 this unit's counter lies just before the table's pointer, and for player 5 on it.
    let for_player = |player: u8| {
        let mut trigger = Trigger::new();
        let action = trigger.push(45, 0);
        action[16] = player;
        put(action, 24, &1282_u16.to_le_bytes());
        trigger
    };
    let mut marked = Trigger::new();
    marked.push(250, 0);
    assert_eq!(
        [disabled, for_player(0), for_player(17), marked].map(is_harmless),
        [false, true, false, false]
    );
}

#[test]
fn harmless_triggers_get_the_whole_plan_and_a_refusal_names_its_cause() {
    let plan = report(&with(&[Trigger::writing(MINERALS)]))["budget"]["savings"].take();
    assert_eq!(plan[0]["kind"], "unused");
    let sandbox =
        Sandbox::with_map(with(&[Trigger::writing(MINERALS), Trigger::writing(0x66_0260)]));
    sandbox.run("fix map.scx --dry-run").exits(2).says("Trigger 3").says("0x660260");
}

#[test]
fn triggers_that_may_reach_a_string_are_counted_and_names_are_not_called_unseen() {
    let map = Map { fill_to: Some(60_000), ..Map::of([Line::new(Use::Location, "보스")]) };
    let mut sections = map.sections();
    sections.body(b"TRIG").extend(Trigger::writing(0x65_09B0).bytes.repeat(3));
    let run = Sandbox::with_map(sections.bytes()).run("map.scx --budget");
    let run = run
        .says("3 EUD triggers may reach any string")
        .says("0x6509B0, which is the current player");
    run.says("text that EUD may show").omits("only the editor shows");
}
