//! Arguments and outputs, in a form that is the same on every machine.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

use fnv::FnvBuildHasher;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// By the name of a parameter, or of a struct's field.
pub type Fields = IndexMap<Cow<'static, str>, Value, FnvBuildHasher>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a value must be null, a number, a name, a list or a map")]
pub enum Value {
    Null,
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Word(Word),
    Text {
        text: String,
    },
    List(Vec<Value>),
    /// Among the arguments, a field that is left out is zero. Among the outputs it may be anything.
    Fields(Fields),
    /// A handle or an address that has not been named yet, with the name of its type.
    #[serde(skip)]
    Raw(TypeName, usize),
}

type TypeName = &'static str;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Word {
    /// Room for an output, which nothing has written to.
    Unwritten,
    Constant(Cow<'static, str>),
    /// An output that is not null, and that later steps know by this name.
    New(Name),
    Known(Address),
}

/// Letters, digits and underscores, so that it is a name in C++ too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(Arc<str>);

/// A handle, or a place in an allocation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    pub name: Name,
    pub offset: usize,
}

/// Whether a step gives a name its meaning, or relies on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Mention {
    Gives,
    Uses,
}

pub type Visitor<'a> = &'a mut dyn FnMut(&mut Name, Mention);

impl Name {
    /// Any other character becomes an underscore.
    pub fn new(text: &str) -> Self {
        Self(text.replace(|it: char| !it.is_ascii_alphanumeric(), "_").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn at(&self, offset: usize) -> Address {
        Address { name: self.clone(), offset }
    }
}

impl Address {
    pub fn plus(&self, bytes: usize) -> Self {
        self.name.at(self.offset + bytes)
    }
}

impl Value {
    pub const UNWRITTEN: Self = Self::Word(Word::Unwritten);

    pub fn number(&self) -> Option<u64> {
        match *self {
            Self::Unsigned(number) => Some(number),
            Self::Signed(number) => Some(number as u64),
            _ => None,
        }
    }

    pub fn new_name(&self) -> Option<&Name> {
        if let Self::Word(Word::New(name)) = self { Some(name) } else { None }
    }

    /// Visits whatever is no list and no struct.
    pub fn each_part(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::List(values) => values.iter_mut().for_each(|value| value.each_part(visit)),
            Self::Fields(fields) => fields.values_mut().for_each(|value| value.each_part(visit)),
            _ => visit(self),
        }
    }

    pub fn each_name(&mut self, visit: Visitor) {
        self.each_part(&mut |part| match part {
            Self::Word(Word::New(name)) => visit(name, Mention::Gives),
            Self::Word(Word::Known(address)) => visit(&mut address.name, Mention::Uses),
            _ => {}
        });
    }

    /// Keeps the fields, at any depth, of which `keep` holds. Returns whether anything is left.
    pub fn retain(&mut self, keep: &impl Fn(&Self) -> bool) -> bool {
        let Self::Fields(fields) = self else { return keep(self) };
        fields.retain(|_, value| value.retain(keep));
        !fields.is_empty()
    }

    /// Keeps the fields, at any depth, that differ from those of `before`. Returns whether anything is left.
    pub fn retain_changed(&mut self, before: &Self) -> bool {
        let (Self::Fields(fields), Self::Fields(earlier)) = (&mut *self, before) else { return self != before };
        fields.retain(|name, value| earlier.get(name).is_none_or(|before| value.retain_changed(before)));
        !fields.is_empty()
    }
}

/// The value at a path such as `params.alloc.bytesize`.
pub fn find<'a>(fields: &'a Fields, path: &str) -> Option<&'a Value> {
    let Some((first, rest)) = path.split_once('.') else { return fields.get(path) };
    if let Value::Fields(inner) = fields.get(first)? { find(inner, rest) } else { None }
}

impl From<Address> for Value {
    fn from(address: Address) -> Self {
        Self::Word(Word::Known(address))
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Unsigned(number as u64)
    }
}

impl From<&Name> for Value {
    fn from(name: &Name) -> Self {
        name.at(0).into()
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let fits = text.starts_with(|it: char| it.is_ascii_alphabetic()) && Self::new(&text).as_str() == text;
        if fits {
            Ok(Self(text.into()))
        } else {
            Err(format!("`{text}` is no name: use letters, digits and underscores"))
        }
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (name, offset) = text.split_once('+').unwrap_or((&text, "0"));
        let offset = offset.parse().map_err(|_| format!("`{text}` has no number after its +"))?;
        Ok(Self { name: name.to_owned().try_into()?, offset })
    }
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Ok(match text.strip_prefix('&') {
            Some(name) => Self::New(name.to_owned().try_into()?),
            None if text == "unwritten" => Self::Unwritten,
            None if text.starts_with("hip") => Self::Constant(String::from(Name::try_from(text)?).into()),
            None => Self::Known(text.try_into()?),
        })
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().into()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        if let Word::New(name) = word { format!("&{name}") } else { Value::Word(word).to_string() }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.offset == 0 { self.name.fmt(f) } else { write!(f, "{}+{}", self.name, self.offset) }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 16;
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Unsigned(number) => number.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{:?}", *number as f32),
            Self::Word(Word::Unwritten) => f.write_str("unwritten"),
            Self::Word(Word::Constant(name)) => f.write_str(name),
            Self::Word(Word::New(name)) => name.fmt(f),
            Self::Word(Word::Known(address)) => address.fmt(f),
            Self::Text { text } => write!(f, "{text:?}"),
            Self::List(values) => {
                let rest = if values.len() > SHOWN { ", ..." } else { "" };
                write!(f, "[{}{rest}]", values.iter().take(SHOWN).format(", "))
            }
            Self::Fields(fields) => {
                write!(f, "{{{}}}", fields.iter().format_with(", ", |(name, it), f| f(&format_args!("{name}: {it}"))))
            }
            Self::Raw(_, address) => write!(f, "{address:#x}"),
        }
    }
}
