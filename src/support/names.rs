//! Choices that users make by name, such as a strategy or a grade.

use super::text::or;

/// An enum whose values have names. [`names!`] implements it.
pub(crate) trait Named: Copy + 'static {
    /// What one of them is called in a message.
    const NOUN: &str;
    /// Each value with its names, the usual one first.
    const NAMES: &[(Self, &[&str])];

    /// The value that `text` names, in any letter case and with any punctuation.
    fn named(text: &str) -> Option<Self> {
        let text = plain_name(text);
        let is_called = |names: &[&str]| names.iter().any(|name| plain_name(name) == text);
        Self::NAMES.iter().find(|(_, names)| is_called(names)).map(|&(value, _)| value)
    }

    /// The message for `text` that names none.
    fn unknown(text: &str) -> String {
        let choices = or(Self::NAMES.iter().map(|(_, names)| names[0]));
        format!("there is no {} `{text}`; choose {choices}", Self::NOUN)
    }
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr` from one list of its names.
macro_rules! names {
    (
        $type:ident, $noun:literal, $error:ty = $refuse:expr;
        $($variant:ident = $name:literal $(| $alias:literal)*,)*
    ) => {
        impl $type {
            #[doc = concat!("Every ", $noun, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The word that flags and reports use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        impl $crate::support::names::Named for $type {
            const NOUN: &str = $noun;
            const NAMES: &[(Self, &[&str])] = &[$((Self::$variant, &[$name $(, $alias)*])),*];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                <Self as $crate::support::names::Named>::named(text).ok_or_else(|| $refuse(text.to_owned()))
            }
        }
    };
}
pub(crate) use names;

/// A name without its case, spaces and punctuation: `Puzzle ID` and `puzzle_id` are `puzzleid`.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use crate::format::Format;
    use crate::jobs::check::Rule;

    #[test]
    fn a_name_is_found_however_it_is_spelt_and_a_wrong_one_lists_the_rest() {
        assert_eq!(" No_Givens".parse(), Ok(Rule::NoGivens));
        assert_eq!("NDJSON".parse(), Ok(Format::JsonLines));
        assert_eq!(
            "tidy".parse::<Rule>().unwrap_err().to_string(),
            "there is no rule `tidy`; choose connected, covered, no-givens or minimal"
        );
    }
}
