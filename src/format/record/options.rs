//! What the user says about an input that cannot be told from the input itself.

use encoding_rs::Encoding;

use super::role::Role;
use crate::Variant;
use crate::format::syntax::json::Json;
use crate::format::syntax::numbering::Cells;
use crate::format::{Format, OptionError};
use crate::support::names::plain_name;
use crate::support::text::{excerpt, or};

/// How to read an input: the flags `--map`, `--cells`, `--ignore`, `--variant` and `--encoding`.
///
/// ```
/// use killer_batch::format::{Input, ReadOptions};
///
/// let options = ReadOptions::default().with_map("cages=areas,sum=n")?.with_cells("col-row:1")?;
/// let input = Input::text(r#"{"areas": [{"n": 3, "cells": [[1, 1], [2, 1]]}]}"#);
/// let record = input.with_options(options).records(None)?.next().unwrap()?;
/// assert_eq!(record.puzzle?.cages()[0].to_string(), "3:r1c1 r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) map: Vec<(Role, String)>,
    pub(crate) cells: Option<Cells>,
    ignored: Vec<String>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// The rules of the puzzles that state none.
    pub(crate) variant: Option<String>,
}

impl ReadOptions {
    /// Says which column or dotted path of keys holds each role, as `cages=areas,id=meta.slug`.
    ///
    /// # Errors
    /// Unless each role is `id`, `label`, `givens`, `cages`, `sum`, `cells` or `solution`.
    pub fn with_map(mut self, map: &str) -> Result<Self, OptionError> {
        for pair in map.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (role, name) = pair.split_once('=').unwrap_or_default();
            let role = Role::MAPPED.into_iter().find(|known| known.word() == plain_name(role));
            let role = role.filter(|_| !name.trim().is_empty()).ok_or_else(|| {
                let roles = or(Role::MAPPED.map(Role::word));
                OptionError(format!("{} is not ROLE=NAME, where ROLE is {roles}", excerpt(pair)))
            })?;
            self.map.retain(|&(mapped, _)| mapped != role);
            self.map.push((role, name.trim().to_owned()));
        }
        Ok(self)
    }

    /// Says how cells are written: `row-col`, `col-row` or `index`, and then perhaps `:0` or `:1`
    /// for where counting starts.
    ///
    /// # Errors
    /// If `cells` is none of those.
    pub fn with_cells(self, cells: &str) -> Result<Self, OptionError> {
        let unknown =
            || OptionError("give row-col, col-row or index, then perhaps :0 or :1".into());
        Ok(Self { cells: Some(Cells::parse(cells).ok_or_else(unknown)?), ..self })
    }

    /// Says that these columns or keys state no rule. `title` also stands for titles and comments.
    #[must_use]
    pub fn with_ignored(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.ignored.extend(names.into_iter().map(|name| name.as_ref().trim().to_owned()));
        self
    }

    /// Says how a file that has no byte-order mark is encoded, if not as UTF-8: `windows-1252`, say.
    ///
    /// # Errors
    /// If the [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels) has no such
    /// `name`.
    pub fn with_encoding(self, name: &str) -> Result<Self, OptionError> {
        let encoding = Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
            OptionError("give an encoding such as windows-1252, utf-16le or shift_jis".into())
        })?;
        Ok(Self { encoding: Some(encoding), ..self })
    }

    /// Gives `rules`, such as `6x6;diagonals`, to the puzzles that state none.
    ///
    /// # Errors
    /// If `rules` are no [`Variant`].
    pub fn with_variant(self, rules: &str) -> Result<Self, OptionError> {
        let variant = rules.parse::<Variant>().map_err(|fault| OptionError(fault.to_string()))?;
        let variant = (!variant.is_plain()).then(|| variant.to_string());
        Ok(Self { variant, ..self })
    }

    pub(crate) fn with_format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// Each flag with its value, if it is set.
    pub(crate) fn flags(&self) -> [(&'static str, Option<String>); 5] {
        let map = self.map.iter().map(|(role, name)| format!("{}={name}", role.word()));
        let list = |items: &[String]| Some(items.join(",")).filter(|list| !list.is_empty());
        [
            ("--map", list(&map.collect::<Vec<_>>())),
            ("--cells", self.cells.map(|cells| cells.to_string())),
            ("--ignore", list(&self.ignored)),
            ("--variant", self.variant.clone()),
            ("--encoding", self.encoding.map(|encoding| encoding.name().to_owned())),
        ]
    }

    /// Whether `--ignore` has the key at `path`.
    pub(crate) fn ignores(&self, path: &str) -> bool {
        self.ignored.iter().any(|name| is_same_path(name, path))
    }

    /// The name that `--map` gives `role`.
    pub(crate) fn mapped(&self, role: Role) -> Option<&str> {
        self.map.iter().find(|&&(mapped, _)| mapped == role).map(|(_, name)| name.as_str())
    }

    /// The member of `object` that `--map` gives `role`, or else the first with one of `keys`.
    pub(crate) fn find<'a, 'b>(
        &self,
        object: &'a Json<'b>,
        role: Role,
        keys: &[&str],
    ) -> &'a Json<'b> {
        self.mapped(role).map_or_else(|| object.get(keys), |path| object.at(path))
    }

    /// What the column or key at `path` holds, going by its name, and how likely: 0 is surest.
    pub(crate) fn role_of(&self, path: &str) -> (Role, usize) {
        let mapped = self.map.iter().find(|(_, name)| is_same_path(name, path));
        match (mapped, Role::ranked(path.rsplit('.').next().unwrap_or(path))) {
            (Some(&(role, _)), _) => (role, 0),
            _ if self.ignores(path) => (Role::Ignored, 0),
            (None, (role, _)) if self.mapped(role).is_some() => (Role::Extra, 0),
            (None, ranked) => ranked,
        }
    }
}

/// Whether two dotted paths end alike, but for case and punctuation. Either may leave out the keys
/// around it.
fn is_same_path(one: &str, other: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = char> {
        key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    one.rsplit('.').zip(other.rsplit('.')).all(|(a, b)| letters(a).eq(letters(b)))
}
