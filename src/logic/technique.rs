//! The names of the techniques, and a count of each.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $number:literal, $name:literal $title:literal,)*) => {
        /// A way of reasoning that people use. Easier ones compare as less.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* #[serde(rename = $name)] $variant = $number,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its place in [`Technique::ALL`]. Its own number is fixed, and says nothing of that.
            pub(crate) const fn rank(self) -> usize {
                enum Rank {
                    $($variant,)*
                }
                match self {
                    $(Self::$variant => Rank::$variant as usize,)*
                }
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

        impl crate::names::Named for Technique {
            const NOUN: &str = "technique";
            const NAMES: &[(Self, &[&str])] = &[$((Self::$variant, &[$name]),)*];
        }
    };
}

techniques! {
    /// A row, column or box has one empty cell.
    LastDigit = 0, "last_digit" "Last digit",
    /// A cage has one empty cell.
    CageRemainder = 1, "cage_remainder" "Cage remainder",
    /// A digit has one place in a house.
    HiddenSingle = 2, "hidden_single" "Hidden single",
    /// A cell has one candidate.
    NakedSingle = 3, "naked_single" "Naked single",
    /// A digit is in none of a cage's combinations.
    CageCombination = 4, "cage_combination" "Cage combinations",
    /// The rule of 45 leaves one cell over.
    InnieOutie = 5, "innie_outie" "Innie or outie",
    /// No filling of a cage from its cells' candidates puts a digit in a cell.
    CageFit = 6, "cage_fit" "Cage fit",
    /// A cage must hold a digit, which leaves the cells that see all its places.
    CageDigit = 7, "cage_digit" "Digit that a cage must hold",
    /// The rule of 45 gives the sum of part of a cage.
    SplitCage = 8, "split_cage" "Split cage",
    /// The rule of 45 gives the sum of cells that all see each other.
    HiddenCage = 9, "hidden_cage" "Hidden cage",
    /// The rule of 45 gives the sum of cells in which a digit may repeat.
    MultipleInniesOuties = 10, "multiple_innies_outies" "Innies or outies",
    /// A digit's places in a house all lie in another house or cage.
    LockedCandidates = 11, "locked_candidates" "Locked candidates",
    /// Two cells of a house hold two digits between them.
    NakedPair = 12, "naked_pair" "Naked pair",
    /// Two digits have the same two places in a house.
    HiddenPair = 13, "hidden_pair" "Hidden pair",
    /// Three cells of a house hold three digits between them.
    NakedTriple = 14, "naked_triple" "Naked triple",
    /// Three digits have three places in a house.
    HiddenTriple = 15, "hidden_triple" "Hidden triple",
    /// A house can place a digit only in one cage, which so must hold it.
    CageOverlap = 16, "cage_overlap" "Cage and house overlap",
    /// A combination would leave a neighbouring cage or cell nothing.
    CageConflict = 17, "cage_conflict" "Cage conflict",
    /// The rule of 45 gives innies minus outies.
    InnieOutieDifference = 18, "innie_outie_difference" "Innie-outie difference",
    /// Cages and cells of a house use up two digits between them.
    KillerPair = 19, "killer_pair" "Killer pair",
    /// Cages and cells of a house use up three digits between them.
    KillerTriple = 20, "killer_triple" "Killer triple",
    /// A sum of many cells is close to the least or the greatest that they can total.
    LeastGreatest = 32, "least_greatest" "Least and greatest total",
    /// The cages in a house must share out its digits.
    SharedHouse = 33, "shared_house" "House shared out",
    /// Two sets of houses hold the same digits, and so does what each has outside the other.
    SameDigits = 34, "same_digits" "Houses with the same digits",
    /// Two rows hold a digit in the same two columns, or the reverse.
    XWing = 21, "x_wing" "X-wing",
    /// An X-wing of three lines.
    Swordfish = 22, "swordfish" "Swordfish",
    /// A cell of two candidates forces a digit into one of two others.
    XyWing = 23, "xy_wing" "XY-wing",
    /// An XY-wing whose pivot may hold the digit too.
    XyzWing = 24, "xyz_wing" "XYZ-wing",
    /// Four cells of a house hold four digits between them.
    NakedQuad = 25, "naked_quad" "Naked quad",
    /// Four digits have four places in a house.
    HiddenQuad = 26, "hidden_quad" "Hidden quad",
    /// An X-wing of four lines.
    Jellyfish = 27, "jellyfish" "Jellyfish",
    /// A chain on one digit.
    XChain = 28, "x_chain" "X-chain",
    /// A single line of either-or links that leads from a candidate to its own denial.
    Chain = 29, "chain" "Chain",
    /// Each of a cage's few combinations leads, in a few steps, to the same result.
    CombinationSplit = 35, "combination_split" "Split on combinations",
    /// A candidate is tried, and its consequences break a rule.
    Trial = 30, "trial" "Trial",
    /// Trials within trials, or more trials than a rating makes.
    Search = 31, "search" "Trial by search",
}

impl Technique {
    /// The hardest that is no trial.
    pub(crate) const LAST_WITHOUT_GUESSING: Self = Self::CombinationSplit;
}

impl Ord for Technique {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Technique {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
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
        self.0[technique.rank()]
    }

    /// The techniques that were used, easiest first, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, u32)> {
        Technique::ALL.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub(super) fn add(&mut self, technique: Technique) {
        self.0[technique.rank()] += 1;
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
