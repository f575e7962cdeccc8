//! The version in `VER ` says which games open a map, and which sections they load.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Version(pub u16);

impl Version {
    pub const ORIGINAL: Self = Self(59);
    pub const HYBRID: Self = Self(63);
    pub const REMASTERED_HYBRID: Self = Self(64);
    pub const BROOD_WAR: Self = Self(205);
    pub const REMASTERED: Self = Self(206);

    /// The game uses STRx only in a map of such a version.
    pub fn is_remastered(self) -> bool {
        matches!(self, Self::REMASTERED_HYBRID | Self::REMASTERED)
    }

    /// Gives the version that has the same sections and that 1.16.1 knows.
    pub fn for_classic(self) -> Self {
        match self {
            Self::REMASTERED_HYBRID => Self::HYBRID,
            Self::REMASTERED => Self::BROOD_WAR,
            _ => self,
        }
    }

    /// Gives the version that has the same sections and may use STRx.
    pub fn for_strx(self) -> Option<Self> {
        match self {
            Self::HYBRID | Self::REMASTERED_HYBRID => Some(Self::REMASTERED_HYBRID),
            Self::BROOD_WAR | Self::REMASTERED => Some(Self::REMASTERED),
            _ => None,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
