//! The names of the techniques, and a count of each.

use std::fmt;

use serde::{Serialize, Serializer};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $title:literal,)*) => {
        /// A way of reasoning that people use. Easier ones compare as less.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// How many are easier, not counting the one that only a puzzle with signs has.
            pub(crate) fn rank(self) -> usize {
                self as usize - usize::from(self > Self::Sign)
            }

            /// The name that reports use, such as `hidden_single`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The name for a player, such as `Hidden single`.
            pub const fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }
        }

        impl crate::support::names::Named for Technique {
            const NOUN: &str = "technique";
            const NAMES: &[(Self, &[&str])] = &[$((Self::$variant, &[$name]),)*];
        }
    };
}

techniques! {
    /// A row, column or box has one empty cell.
    LastDigit "last_digit" "Last digit",
    /// A cage has one empty cell.
    CageRemainder "cage_remainder" "Cage remainder",
    /// A digit has one place in a house.
    HiddenSingle "hidden_single" "Hidden single",
    /// A cell has one candidate.
    NakedSingle "naked_single" "Naked single",
    /// A digit is in none of a cage's combinations.
    CageCombination "cage_combination" "Cage combinations",
    /// A greater-than sign bounds a digit, or the total of a cage.
    Sign "sign" "Greater-than sign",
    /// The rule of 45 leaves one cell over.
    InnieOutie "innie_outie" "Innie or outie",
    /// No filling of a cage from its cells' candidates puts a digit in a cell.
    CageFit "cage_fit" "Cage fit",
    /// A cage must hold a digit, which leaves the cells that see all its places.
    CageDigit "cage_digit" "Digit that a cage must hold",
    /// The rule of 45 gives the sum of part of a cage.
    SplitCage "split_cage" "Split cage",
    /// The rule of 45 gives the sum of cells that all see each other.
    HiddenCage "hidden_cage" "Hidden cage",
    /// The rule of 45 gives the sum of cells in which a digit may repeat.
    MultipleInniesOuties "multiple_innies_outies" "Innies or outies",
    /// A digit's places in a house all lie in another house or cage.
    LockedCandidates "locked_candidates" "Locked candidates",
    /// Two cells of a house hold two digits between them.
    NakedPair "naked_pair" "Naked pair",
    /// Two digits have the same two places in a house.
    HiddenPair "hidden_pair" "Hidden pair",
    /// Three cells of a house hold three digits between them.
    NakedTriple "naked_triple" "Naked triple",
    /// Three digits have three places in a house.
    HiddenTriple "hidden_triple" "Hidden triple",
    /// A house can place a digit only in one cage, which so must hold it.
    CageOverlap "cage_overlap" "Cage and house overlap",
    /// A combination would leave a neighbouring cage or cell nothing.
    CageConflict "cage_conflict" "Cage conflict",
    /// The rule of 45 gives innies minus outies.
    InnieOutieDifference "innie_outie_difference" "Innie-outie difference",
    /// Cages and cells of a house use up two digits between them.
    KillerPair "killer_pair" "Killer pair",
    /// Cages and cells of a house use up three digits between them.
    KillerTriple "killer_triple" "Killer triple",
    /// A sum of many cells is close to the least or the greatest that they can total.
    LeastGreatest "least_greatest" "Least and greatest total",
    /// The cages in a house must share out its digits.
    SharedHouse "shared_house" "House shared out",
    /// Two sets of houses hold the same digits, and so does what each has outside the other.
    SameDigits "same_digits" "Houses with the same digits",
    /// Two rows hold a digit in the same two columns, or the reverse.
    XWing "x_wing" "X-wing",
    /// An X-wing of three lines.
    Swordfish "swordfish" "Swordfish",
    /// A cell of two candidates forces a digit into one of two others.
    XyWing "xy_wing" "XY-wing",
    /// An XY-wing whose pivot may hold the digit too.
    XyzWing "xyz_wing" "XYZ-wing",
    /// Four cells of a house hold four digits between them.
    NakedQuad "naked_quad" "Naked quad",
    /// Four digits have four places in a house.
    HiddenQuad "hidden_quad" "Hidden quad",
    /// An X-wing of four lines.
    Jellyfish "jellyfish" "Jellyfish",
    /// A chain on one digit.
    XChain "x_chain" "X-chain",
    /// A single line of either-or links that leads from a candidate to its own denial.
    Chain "chain" "Chain",
    /// Each of a cage's few combinations leads, in a few steps, to the same result.
    CombinationSplit "combination_split" "Split on combinations",
    /// A candidate is tried, and its consequences break a rule.
    Trial "trial" "Trial",
    /// Trials within trials, or more trials than a rating makes.
    Search "search" "Trial by search",
}

impl Technique {
    /// The hardest that is no trial.
    pub(crate) const LAST_WITHOUT_GUESSING: Self = Self::CombinationSplit;
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How often each technique was used. It prints as `hidden_single:40 innie_outie:3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TechniqueCounts([u32; Technique::ALL.len()]);

impl TechniqueCounts {
    /// How often `technique` was used.
    pub fn get(&self, technique: Technique) -> u32 {
        self.0[technique as usize]
    }

    /// The techniques that were used, easiest first, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, u32)> {
        Technique::ALL.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub(super) fn add(&mut self, technique: Technique) {
        self.0[technique as usize] += 1;
    }
}

impl Default for TechniqueCounts {
    fn default() -> Self {
        Self([0; Technique::ALL.len()])
    }
}

impl fmt::Display for TechniqueCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, (technique, count)) in self.iter().enumerate() {
            write!(f, "{}{technique}:{count}", if i == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl Serialize for TechniqueCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
