//! JSON that can be changed, with its keys in order and its numbers as they were written.

use crate::format::Json;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Text(String),
    Bare(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

impl Value {
    pub fn of(json: &Json<'_>) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Text(text) => Self::text(text),
            Json::Bare("True") => Self::bare(true),
            Json::Bare("False") => Self::bare(false),
            Json::Bare(word) => Self::bare(word),
            Json::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Json::Object(members) => {
                Self::object(members.iter().map(|(key, value)| (key, Self::of(value))))
            }
        }
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn bare(word: impl ToString) -> Self {
        Self::Bare(word.to_string())
    }

    pub fn object(members: impl IntoIterator<Item = (impl ToString, Self)>) -> Self {
        Self::Object(members.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }

    pub fn json(&self) -> Json<'_> {
        match self {
            Self::Null => Json::Null,
            Self::Text(text) => Json::Text(text.into()),
            Self::Bare(word) => Json::Bare(word),
            Self::List(items) => Json::List(items.iter().map(Self::json).collect()),
            Self::Object(members) => {
                Json::Object(members.iter().map(|(key, it)| (key.into(), it.json())).collect())
            }
        }
    }

    /// The text of a string, a number or a boolean.
    pub fn plain(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Bare(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<u32> {
        self.json().number()
    }

    /// Becomes `number`, in quotes if it was.
    pub fn set_number(&mut self, number: impl ToString) {
        *self = if matches!(self, Self::Text(_)) { Self::text(number) } else { Self::bare(number) };
    }

    /// Replaces or adds a member, if this is an object.
    pub fn set(&mut self, key: &str, value: Self) {
        let Self::Object(members) = self else { return };
        match members.iter_mut().find(|member| member.0 == key) {
            Some(member) => member.1 = value,
            None => members.push((key.to_owned(), value)),
        }
    }

    /// The outermost member that has one of `keys`, or ends a dotted one, and is no object.
    pub fn find(&mut self, keys: &[&str]) -> Option<&mut Self> {
        let Self::Object(members) = self else { return None };
        let is_it = |(key, value): &(String, Self)| {
            let names = keys.iter().flat_map(|&path| [Some(path), path.rsplit('.').next()]);
            !matches!(value, Self::Object(_)) && names.flatten().any(|name| name == key)
        };
        match members.iter().position(is_it) {
            Some(at) => Some(&mut members[at].1),
            None => members.iter_mut().find_map(|(_, value)| value.find(keys)),
        }
    }

    /// The members of an object, or the items of a list, which have no keys.
    pub fn parts(&mut self) -> Vec<(&str, &mut Self)> {
        match self {
            Self::List(items) => items.iter_mut().map(|item| ("", item)).collect(),
            Self::Object(members) => members.iter_mut().map(|(key, it)| (&**key, it)).collect(),
            _ => Vec::new(),
        }
    }

    /// What is in it and is no list, however deep the lists go.
    pub fn leaves(&mut self) -> Vec<&mut Self> {
        match self {
            Self::List(items) => items.iter_mut().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }
}
