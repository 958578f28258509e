//! Changing an owner's list of cages. Cells and cages are spelt as those that are there.

use std::collections::HashMap;

use super::value::Value;
use crate::format::{Record, SUM_KEYS};
use crate::names::plain_name;
use crate::{Cage, Cell, CellSet};

/// One of the owner's cages.
struct Written {
    value: Value,
    cage: Cage,
    /// Which member or item of the value lists the cells; `None` if the value itself does.
    list: Option<usize>,
    /// How many items of that list come before the cells.
    skipped: usize,
}

fn parts(value: &mut Value) -> Vec<(String, &mut Value)> {
    match value {
        Value::List(items) => items.iter_mut().map(|item| (String::new(), item)).collect(),
        Value::Object(members) => members.iter_mut().map(|(k, it)| (plain_name(k), it)).collect(),
        _ => Vec::new(),
    }
}

fn list_in(value: &mut Value, list: Option<usize>) -> Option<&mut Vec<Value>> {
    let value = match list {
        Some(at) => parts(value).into_iter().nth(at)?.1,
        None => value,
    };
    if let Value::List(items) = value { Some(items) } else { None }
}

/// The owner's cages, and how each cell in them is written.
pub(super) struct CageList {
    written: Vec<Written>,
    spellings: HashMap<Cell, Value>,
}

impl CageList {
    /// `None` unless each of `items` is one of `cages`, with its sum and a list of its cells.
    pub fn new(items: &[Value], cages: &[Cage], record: &Record) -> Option<Self> {
        let mut spellings = HashMap::new();
        let mut read = |item: &Value| {
            let mut value = item.clone();
            let inner = (0..parts(&mut value).len()).map(|at| (Some(at), 0));
            inner.chain([(None, 1)]).find_map(|(list, skipped)| {
                let listed = list_in(&mut value, list)?.get(skipped..)?;
                let cell = |it: &Value| Some((record.cell_of(&it.json())?, it.clone()));
                let spelt: Vec<_> = listed.iter().map(cell).collect::<Option<_>>()?;
                let cells: CellSet = spelt.iter().map(|&(cell, _)| cell).collect();
                let cage = *cages.iter().find(|cage| cage.cells == cells)?;
                spellings.extend(spelt);
                Some(Written { value: item.clone(), cage, list, skipped })
            })
        };
        let written: Vec<_> = items.iter().map(&mut read).collect::<Option<_>>()?;
        (!written.is_empty()).then_some(Self { written, spellings })
    }

    /// The list of `cages`. Each takes the place and the keys of the old one that is most like it.
    pub fn with(&self, cages: &[Cage]) -> Option<Value> {
        let likeness = |at: usize, cage: &Cage| (self.written[at].cage.cells & cage.cells).len();
        let model = |cage| (0..self.written.len()).max_by_key(|&at| likeness(at, cage));
        let mut placed: Vec<_> = cages.iter().map(|cage| (model(cage), cage)).collect();
        placed.sort_by_key(|&(at, _)| at);
        let ids = self.written.iter().filter_map(|old| old.value.json().get(&["id"]).number());
        let mut last_id = u64::from(ids.max().unwrap_or(0));
        let mut items = Vec::new();
        for (place, &(at, cage)) in placed.iter().enumerate() {
            let mut value = self.changed(&self.written[at?], cage)?;
            let is_second = place > 0 && placed[place - 1].0 == at;
            for (_, id) in parts(&mut value).into_iter().filter(|it| is_second && it.0 == "id") {
                last_id += 1;
                match id.number() {
                    Some(_) => id.set_number(last_id),
                    None => *id = Value::text(format!("{}-{last_id}", id.json().to_plain())),
                }
            }
            items.push(value);
        }
        Some(Value::List(items))
    }

    fn changed(&self, old: &Written, cage: &Cage) -> Option<Value> {
        let mut value = old.value.clone();
        if old.cage.sum != cage.sum {
            let mut parts = parts(&mut value);
            parts.retain(|(_, part)| part.number() == old.cage.sum);
            let rank = |key: &str| (!SUM_KEYS.contains(&key), ["id", "size"].contains(&key));
            parts.into_iter().min_by_key(|(key, _)| rank(key))?.1.set_number(cage.sum?);
        }
        if old.cage.cells != cage.cells {
            let list = list_in(&mut value, old.list)?;
            list.truncate(old.skipped);
            for cell in cage.cells.iter() {
                list.push(self.spellings.get(&cell)?.clone());
            }
            for (key, part) in parts(&mut value) {
                if key == "size" && part.number() == Some(old.cage.cells.len() as u32) {
                    part.set_number(cage.cells.len());
                }
            }
        }
        Some(value)
    }
}
