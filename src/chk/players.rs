//! The players' colours and start locations are read only for a copy for 1.16.1, which treats some
//! of them otherwise than Remastered.

use std::borrow::Cow;
use std::ops::Range;

use super::Version;
use super::loader::UNIT_BYTES;
use super::sections::Sections;
use crate::bytes::u16_at;
use crate::error::Result;

/// In `CRGB`, eight colours are followed by a byte for each player that says how it gets one.
const COLOUR_CHOICES: Range<usize> = 24..32;
const STANDARD_COLOUR: u8 = 3;
/// From this number on, the two games have different colours.
const FIRST_NEW_COLOUR: u8 = 12;
const PLAYERS_WITH_A_COLOUR: u32 = 8;

const UNIT_TYPE_AT: usize = 8;
const UNIT_OWNER_AT: usize = 16;
const START_LOCATION: u16 = 214;
/// 1.16.1 keeps start locations only for so many players.
const PLAYERS_WITH_A_START: u8 = 8;

/// The lists have players' numbers, from 1 and in order.
#[derive(Default)]
pub struct Players {
    /// A player's colour is set in a way that 1.16.1 does not read.
    pub has_custom_colours: bool,
    pub with_new_colours: Vec<u32>,
    pub with_stray_starts: Vec<u32>,
}

impl Players {
    pub fn read(scenario: &[u8], version: Option<Version>) -> Result<Self> {
        let sections = Sections::walk(&mut Cow::from(scenario))?;
        let bodies = |name| sections.named(name).iter().map(|copy| &scenario[copy.body.clone()]);
        let mut players = Self::default();

        if let Some(custom_colours) = bodies(b"CRGB").next_back()
            && let Some(choices) = custom_colours.get(COLOUR_CHOICES)
        {
            players.has_custom_colours = choices.iter().any(|&choice| choice != STANDARD_COLOUR);
        }

        // Older maps have such colours on purpose, for what 1.16.1 makes of them.
        if version.is_some_and(Version::is_remastered)
            && let Some(colours) = bodies(b"COLR").next_back()
        {
            for (player, &colour) in (1..=PLAYERS_WITH_A_COLOUR).zip(colours) {
                if colour >= FIRST_NEW_COLOUR {
                    players.with_new_colours.push(player);
                }
            }
        }

        for units in bodies(b"UNIT") {
            for unit in units.as_chunks::<UNIT_BYTES>().0 {
                let owner = unit[UNIT_OWNER_AT];
                let is_start = u16_at(unit, UNIT_TYPE_AT) == Some(START_LOCATION);
                if is_start && owner >= PLAYERS_WITH_A_START {
                    players.with_stray_starts.push(u32::from(owner) + 1);
                }
            }
        }
        players.with_stray_starts.sort_unstable();
        players.with_stray_starts.dedup();
        Ok(players)
    }
}
