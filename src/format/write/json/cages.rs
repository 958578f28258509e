//! Changing an owner's list of cages. Cells and cages are spelt as those that are there.

use std::collections::{HashMap, HashSet};

use super::counts::{Tally, recount};
use super::value::Value;
use crate::format::{Json, Record, SUM_KEYS};
use crate::support::names::plain_name;
use crate::support::sort;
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
    value.parts().into_iter().map(|(key, part)| (plain_name(key), part)).collect()
}

fn list_in(value: &mut Value, list: Option<usize>) -> Option<&mut Vec<Value>> {
    let value = match list {
        Some(at) => parts(value).into_iter().nth(at)?.1,
        None => value,
    };
    if let Value::List(items) = value { Some(items) } else { None }
}

/// A spelling for `cell`, which no cage lists: that of another cell, with one figure changed.
fn spelt_alike(cell: Cell, spellings: &HashMap<Cell, Value>, record: &Record) -> Option<Value> {
    let models = Cell::all().filter_map(|other| spellings.get(&other));
    // A third figure would be data of that other cell, such as its digit.
    let texts = models.map(|model| model.json().to_string());
    texts.filter(|text| text.matches(char::is_numeric).count() <= 2).find_map(|text| {
        let places = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
        places.flat_map(|at| (0..=9).map(move |figure| (at, figure))).find_map(|(at, figure)| {
            let changed = format!("{}{figure}{}", &text[..at], &text[at + 1..]);
            let json = Json::parse(&changed)
                .ok()
                .filter(|_| changed == "0" || !changed.starts_with('0'))?;
            (record.cell_of(&json) == Some(cell)).then(|| Value::of(&json))
        })
    })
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
        for cell in Cell::all() {
            if !spellings.contains_key(&cell) {
                spellings.extend(spelt_alike(cell, &spellings, record).map(|it| (cell, it)));
            }
        }
        (!written.is_empty()).then_some(Self { written, spellings })
    }

    /// The list of `cages`. Each takes the place and the keys of the old one that is most like it.
    pub fn with(&self, cages: &[Cage]) -> Option<Value> {
        let likeness = |at: usize, cage: &Cage| (self.written[at].cage.cells & cage.cells).len();
        let model = |cage| (0..self.written.len()).max_by_key(|&at| likeness(at, cage));
        let mut placed: Vec<_> = cages.iter().map(|cage| (model(cage), cage)).collect();
        sort::by_key(&mut placed, |&(at, _)| at);
        let mut names = self.names();
        let mut items = Vec::new();
        for (place, &(at, cage)) in placed.iter().enumerate() {
            let mut value = self.changed(&self.written[at?], cage)?;
            let is_second = place > 0 && placed[place - 1].0 == at;
            for (key, part) in value.parts().into_iter().filter(|_| is_second) {
                if let Some(used) = names.get_mut(key) {
                    *part = unused(part, used);
                    used.push(part.clone());
                }
            }
            items.push(value);
        }
        Some(Value::List(items))
    }

    /// Each key that tells the cages apart, as an id does, with its values.
    fn names(&self) -> HashMap<String, Vec<Value>> {
        let mut names = HashMap::new();
        for (key, _) in self.written[0].value.json().members() {
            let values = self.values_of(key);
            let texts: HashSet<_> = values.iter().filter_map(Value::plain).collect();
            let is_all = |is: fn(&Value, &Cage) -> bool| {
                values.iter().zip(&self.written).all(|(value, old)| is(value, &old.cage))
            };
            if texts.len() == self.written.len()
                && !is_all(|value, cage| value.number() == cage.sum)
                && !is_all(|value, cage| value.number() == Some(cage.cells.len() as u32))
                && !self.is_anchor(key)
            {
                names.insert(key.to_string(), values);
            }
        }
        names
    }

    fn values_of(&self, key: &str) -> Vec<Value> {
        self.written.iter().map(|old| Value::of(old.value.json().get(&[key]))).collect()
    }

    /// Whether each cage has one of its own cells under `key`, such as the one that shows its sum.
    fn is_anchor(&self, key: &str) -> bool {
        self.values_of(key)
            .iter()
            .zip(&self.written)
            .all(|(value, old)| self.is_in(value, &old.cage))
    }

    fn is_in(&self, spelling: &Value, cage: &Cage) -> bool {
        cage.cells.iter().any(|cell| self.spellings.get(&cell) == Some(spelling))
    }

    fn changed(&self, old: &Written, cage: &Cage) -> Option<Value> {
        let mut value = old.value.clone();
        if old.cage.sum != cage.sum {
            let mut parts = parts(&mut value);
            parts.retain(|(_, part)| part.number() == old.cage.sum);
            let rank = |key: &str| (!SUM_KEYS.contains(&key), ["id", "size"].contains(&key));
            parts.into_iter().min_by_key(|(key, _)| rank(key))?.1.set_number(cage.sum?);
        }
        if old.cage.cells != cage.cells || old.cage.repeated.is_some() {
            let list = list_in(&mut value, old.list)?;
            list.truncate(old.skipped);
            for cell in cage.cells.iter() {
                list.push(self.spellings.get(&cell)?.clone());
            }
            let (old, new) = (old.cage.cells.len() as u64, cage.cells.len() as u64);
            recount(&mut value, &[Tally { nouns: "cell tile square".into(), old, new }]);
            for (key, part) in value.parts() {
                if ["size", "count", "length"].contains(&&*plain_name(key))
                    && part.number() == Some(old as u32)
                {
                    part.set_number(new);
                } else if self.is_anchor(key) && !self.is_in(part, cage) {
                    *part = self.spellings.get(&cage.cells.iter().next()?)?.clone();
                }
            }
        }
        Some(value)
    }
}

/// A name like `model` that is none of those `used`: the next number or letter, or another colour.
fn unused(model: &Value, used: &[Value]) -> Value {
    let text = model.plain().unwrap_or_default();
    let colour = text.strip_prefix('#').filter(|it| matches!(it.len(), 3 | 6));
    let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let highest = used.iter().filter_map(|it| it.plain()?.strip_prefix(stem)?.parse::<u32>().ok());
    let highest = u64::from(highest.max().unwrap_or(0));
    let name = |step: u64| match colour.and_then(|it| u64::from_str_radix(it, 16).ok()) {
        Some(old) => {
            let width = text.len() - 1;
            format!("#{:0width$x}", (old + step * 0x5b_3775) % (1 << (4 * width)))
        }
        None if stem.len() < text.len() => {
            format!("{stem}{:0width$}", highest + step, width = text.len() - stem.len())
        }
        None => {
            let letters = ('a'..='z').chain('A'..='Z').chain('a'..='z').filter(|_| text.len() == 1);
            let letter = letters.skip_while(|&it| !text.starts_with(it)).nth(step as usize);
            letter.map_or_else(|| format!("{text}-{}", step + 1), String::from)
        }
    };
    let is_free = |name: &String| used.iter().all(|old| old.plain() != Some(name));
    let mut value = model.clone();
    value.set_number((1..).map(name).find(is_free).unwrap_or_default());
    value
}
