//! The columns of a CSV file, and the fields that a row has in them.

use std::borrow::Cow;

use super::role::Role;
use crate::format::syntax::csv::{self, BadRow, unguarded};

/// The columns of a CSV file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Table {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
}

impl Table {
    pub fn width(&self) -> usize {
        self.roles.len()
    }

    /// The first column that has `role`.
    pub fn place_of(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    pub fn has_puzzles(&self) -> bool {
        self.roles.iter().any(|role| role.is_puzzle())
    }

    /// Whether each row is one cage, and the rows that follow each other with one id a puzzle.
    pub fn is_by_cage(&self) -> bool {
        self.roles.contains(&Role::Cells)
    }

    /// The fields of `row`, with its cages in one even where the delimiter stands between them.
    pub fn split<'a>(&self, row: &'a str) -> Result<Vec<Cow<'a, str>>, BadRow> {
        let mut fields = csv::split(row, self.delimiter)?;
        if let Some(at) = self.place_of(Role::Cages) {
            csv::join_cages(&mut fields, at, self.delimiter);
        }
        Ok(fields)
    }

    /// Whether any column but the first has no name. A first one is a data frame's row numbers.
    pub fn has_unnamed_columns(&self) -> bool {
        self.names.iter().skip(1).any(String::is_empty)
    }

    /// The name, role and field in `row` of each column. A later one that has no name is there
    /// only if it has a value, and is called by its place, as `column_7`.
    pub fn columns<'a>(
        &'a self,
        row: &'a str,
    ) -> impl Iterator<Item = (Cow<'a, str>, Role, Cow<'a, str>)> {
        let fields = self.split(row).unwrap_or_default().into_iter().map(unguarded);
        let columns =
            self.names.iter().zip(&self.roles).zip(fields.chain(std::iter::repeat("".into())));
        (1..).zip(columns).filter_map(|(place, ((name, &role), field))| match name.as_str() {
            "" if place == 1 || field.trim().is_empty() => None,
            "" => Some((format!("column_{place}").into(), role, field)),
            name => Some((name.into(), role, field)),
        })
    }
}
