//! Every format sums a map up by the room that it has left, and by its size.

use super::words as say;
use crate::chk::STR_LIMIT;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Fullness, Measured, Order, Report};
use crate::text::Encoding;

pub struct RoomAndSize {
    /// The room reads like "2,110 syllables left".
    pub room: String,
    /// The size reads like "61,315 / 65,535 bytes, 93%".
    pub size: String,
}

impl RoomAndSize {
    /// A map that has releases is summed up by the fullest, or by its own STR if that is fuller.
    pub fn of(report: &Report) -> Self {
        Self::by_release(report, report.tightest_release())
    }

    /// Sums the map up by this release, or by itself if there is none. A release that cannot be
    /// made comes before both.
    pub fn by_release(report: &Report, release: Option<(&Order, Measured)>) -> Self {
        let lang = report.settings.lang;
        if let Some(refused) = report.releases.iter().find(|summary| summary.measured.is_err()) {
            return Self {
                room: say::cannot_be_made(lang).to_owned(),
                size: printable(&refused.order.output),
            };
        }
        let Some((order, measured)) = release else { return Self::of_map_itself(report) };
        let Self { room, size } = Self::of_measured(measured, lang);
        Self { room, size: format!("{}: {size}", printable(&order.output)) }
    }

    pub fn of_map_itself(report: &Report) -> Self {
        Self {
            room: report.room(report.tightest()),
            size: size_in_words(report.measured(), report.settings.lang),
        }
    }

    pub fn of_measured(measured: Measured, lang: Lang) -> Self {
        Self {
            room: measured.fullness.room(measured.size, lang),
            size: size_in_words(measured, lang),
        }
    }
}

fn size_in_words(measured: Measured, lang: Lang) -> String {
    let Measured { size, fullness, encoding, .. } = measured;
    let figures = match fullness {
        Fullness::Unlimited => say::compiled_text(lang, lang.bytes(size.used)),
        Fullness::Strx | Fullness::Source => lang.bytes(size.used),
        Fullness::Fits | Fullness::Near | Fullness::Over => {
            say::share_of_limit(lang, Num(size.used), Num(STR_LIMIT), size.percent())
        }
    };
    if encoding == Encoding::Stored {
        return figures;
    }
    format!("{figures} {}", encoding.judged_as(lang))
}

/// A gauge has a bar only where the limit matters.
pub fn has_bar(fullness: Fullness) -> bool {
    matches!(fullness, Fullness::Fits | Fullness::Near | Fullness::Over)
}
