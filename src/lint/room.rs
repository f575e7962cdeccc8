//! Says how a map's size, and those of its releases, stand to the limits that hold for them.

use serde::Serialize;

use super::{Goal, Measured, Order, Report, Target};
use crate::budget::Size;
use crate::lang::Lang;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Fullness {
    Fits,
    Near,
    Over,
    /// The table is over the limit, and the target allows STRx.
    Strx,
    /// The map has releases, and its own size does not matter.
    Source,
    Unlimited,
}

impl Fullness {
    pub fn room(self, size: Size, lang: Lang) -> String {
        let over = lang.bytes(size.over());
        let syllables = lang.syllables(size.syllables_left());
        match self {
            Self::Fits | Self::Near => tr!(lang, "{syllables} left", "{syllables} 남음"),
            Self::Over => tr!(lang, "{over} over", "{over} 초과"),
            Self::Strx => tr!(lang, "takes STRx, as intended", "의도한 대로 STRx 사용"),
            Self::Source => tr!(lang, "the source", "원본"),
            Self::Unlimited => tr!(lang, "no limit", "용량 제한 없음"),
        }
    }
}

impl Report {
    /// Whether players get the map's releases, or are meant to have Remastered.
    pub fn may_have_any_size(&self) -> bool {
        !self.releases.is_empty() || self.settings.target == Target::Remastered
    }

    /// Whether the map has STRx, or is a copy that gets it once STR is too small.
    pub fn gets_strx(&self) -> bool {
        let origin = &self.document().origin;
        origin.has_strx() || self.is_made_from_source() && origin.can_have_strx()
    }

    /// Judges a size of this map. A source is held only to what its editor can save.
    pub fn fullness(&self, size: Size) -> Fullness {
        let fullness = self.settings.fullness(size, &self.document().origin);
        if self.is_held_only_by_str() {
            // No editor switches to STRx because the target allows it.
            return if fullness == Fullness::Strx { Fullness::Over } else { fullness };
        }
        if self.releases.is_empty() { fullness } else { Fullness::Source }
    }

    /// Whether the map is over the limit, near it, or past the configuration's `budget`.
    pub fn is_tight(&self) -> bool {
        let fullness = self.settings.fullness(self.budget.tightest(), &self.document().origin);
        !matches!(fullness, Fullness::Fits | Fullness::Unlimited)
            || self.is_over_budget(self.budget.size())
    }

    pub fn is_over_budget(&self, size: Size) -> bool {
        self.settings.budget.is_some_and(|budget| size.used > budget)
    }

    /// Gives the largest size of which `near-limit` would not warn.
    pub fn goal_of_warning(&self) -> Goal {
        let nearest = self.budget.tightest();
        // The limit of a `stat_txt` counts its padding too, and a goal does not.
        let padding = nearest.used.saturating_sub(self.used());
        let threshold = self.settings.threshold(nearest.limit).saturating_sub(padding + 1);

        let warns_of_limit =
            self.settings.target != Target::Remastered && !self.document().origin.is_compiled();
        match self.settings.budget {
            Some(budget) if budget <= threshold || !warns_of_limit => Goal::Budget(budget),
            _ => Goal::Threshold(threshold),
        }
    }

    /// The source of releases is limited only by its editor, and is measured as that has it.
    pub fn measured(&self) -> Measured {
        let encoding =
            if self.releases.is_empty() { self.budget.encoding } else { self.encoding_in_editor() };
        let size = self.budget.projected(encoding).size;
        Measured {
            size,
            fullness: self.fullness(size),
            is_limited: self.limit().is_some(),
            encoding,
        }
    }

    /// Gives the map's own size against the limit that it would meet first.
    pub fn tightest(&self) -> Size {
        let judged = self.budget.tightest();
        let measured = self.measured().size;
        if measured.left() < judged.left() { measured } else { judged }
    }

    /// Gives the release that has the least room, among those that could be measured. One that has
    /// a limit comes before one that has none.
    pub fn fullest_release(&self) -> Option<(&Order, Measured)> {
        let mut releases = Vec::new();
        for release in &self.releases {
            if let Ok(measured) = release.measured {
                releases.push((&*release.order, measured));
            }
        }
        releases
            .into_iter()
            .min_by_key(|(_, measured)| (!measured.is_limited, measured.size.left()))
    }

    /// Gives the release that sums the map up, unless the source's own STR is fuller still.
    pub fn tightest_release(&self) -> Option<(&Order, Measured)> {
        let (order, measured) = self.fullest_release()?;
        let has_more_room =
            !measured.is_limited || measured.size.left() > self.size_in_editor().left();
        if self.warns_of_full_str() && has_more_room {
            return None;
        }
        Some((order, measured))
    }

    /// Sums the map up for a status bar, where any limit that is near counts.
    pub fn state(&self) -> Fullness {
        if self.releases.iter().any(|release| release.measured.is_err()) {
            return Fullness::Over;
        }

        let (size, fullness) = match self.tightest_release() {
            Some((_, measured)) => (measured.size, measured.fullness),
            None => {
                let size = self.tightest();
                (size, self.settings.fullness(size, &self.document().origin))
            }
        };
        if matches!(fullness, Fullness::Over | Fullness::Near) {
            return fullness;
        }

        let must_be_lifted = self.is_held_only_by_str() && self.warns_of_full_str();
        if self.is_over_budget(size) || must_be_lifted { Fullness::Near } else { Fullness::Fits }
    }

    /// Says what is left of this size: "2,110 syllables left", or "4,671 bytes over".
    pub fn room(&self, size: Size) -> String {
        self.fullness(size).room(size, self.settings.lang)
    }

    /// Gives the most bytes that the map may have, if anything limits it.
    pub fn limit(&self) -> Option<usize> {
        self.settings.limit(&self.document().origin)
    }
}
