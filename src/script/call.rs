//! A call: a function with its arguments, its code and its outputs.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Fields, Problem, Value, Word, find};
use crate::hip::{Error, Function};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub function: Function,
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub arguments: Fields,
    #[serde(default, skip_serializing_if = "Code::is_success")]
    pub code: Code,
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub outputs: Fields,
    /// Afterwards the caller zeroes what the arguments point to, as one that reuses its variables would.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wipes: bool,
}

/// What a call gave, or must give.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Code {
    Is(Error),
    AnyError,
    Any,
    /// In a recording: the process ended before the call did.
    NoReturn,
}

impl Call {
    /// One that must succeed. `arguments` are in the order of the parameters.
    pub fn new(function: Function, arguments: impl IntoIterator<Item = Value>) -> Self {
        let arguments = function.parameters().iter().map(|field| field.name.into()).zip(arguments).collect();
        Self { function, arguments, code: Code::default(), outputs: Fields::default(), wipes: false }
    }

    /// The size of the memory that it has given.
    pub fn allocated_bytes(&self) -> Option<usize> {
        let factor = |path: &&str| find(&self.outputs, path).or(find(&self.arguments, path))?.number();
        let factors: Vec<u64> = self.function.allocation_factors().iter().map(factor).collect::<Option<_>>()?;
        factors.into_iter().reduce(u64::saturating_mul).map(|size| size as usize)
    }

    /// The first of its outputs that `found` has another value for. A count says more than its list, so it comes first.
    pub fn wrong_output(&self, found: &Fields) -> Option<Problem> {
        let (path, wanted, found) = difference(&self.outputs, found)?;
        Some(Problem::WrongOutput { function: self.function, path, found: found.clone(), wanted: wanted.clone() })
    }
}

fn difference<'a>(wanted: &'a Fields, found: &'a Fields) -> Option<(Vec<String>, &'a Value, &'a Value)> {
    let mut lists_last = wanted.iter().sorted_by_key(|(_, value)| matches!(value, Value::List(_)));
    lists_last.find_map(|(name, wanted)| {
        let (within, wanted, found) = match (wanted, found.get(name)?) {
            (Value::Fields(wanted), Value::Fields(found)) => difference(wanted, found)?,
            (wanted, found) => (wanted != found).then_some((Vec::new(), wanted, found))?,
        };
        Some(([vec![name.to_string()], within].concat(), wanted, found))
    })
}

impl Code {
    pub fn is_success(&self) -> bool {
        *self == Self::default()
    }

    pub fn admits(self, found: Error) -> bool {
        match self {
            Self::Is(wanted) => found == wanted,
            Self::AnyError => found != Error::Success,
            Self::Any => true,
            Self::NoReturn => false,
        }
    }
}

impl Default for Code {
    fn default() -> Self {
        Self::Is(Error::Success)
    }
}

const WORDS: [(&str, Code); 3] = [("an error", Code::AnyError), ("anything", Code::Any), ("no return", Code::NoReturn)];

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let named = Error::CONSTANTS.iter().map(|&(name, number)| (name, Self::Is(Error(number))));
        // A message's short name will do too.
        let found =
            named.chain(WORDS).find(|(name, code)| *name == text || code.to_string() == text).map(|(_, code)| code);
        found.or(text.parse().ok().map(|number| Self::Is(Error(number)))).ok_or(format!("`{text}` is no code of HIP's"))
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        let Code::Is(Error(number)) = code else { return code.to_string() };
        Error::CONSTANTS.iter().find(|it| it.1 == number).map_or(number.to_string(), |it| it.0.into())
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Is(code) => write!(f, "{code:?}"),
            _ => WORDS.iter().filter(|(_, code)| code == self).try_for_each(|(word, _)| f.write_str(word)),
        }
    }
}

impl Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arguments = self.arguments.iter().format_with(", ", |(name, value), f| match value {
            Value::Word(Word::Unwritten) => f(&format_args!("&{name}")),
            _ => f(value),
        });
        write!(f, "{}({arguments})", self.function)?;
        if self.code == Code::NoReturn {
            return f.write_str(" did not return");
        }
        write!(f, " = {}", self.code)?;
        let mut written = self.outputs.iter().filter(|(_, value)| **value != Value::UNWRITTEN);
        written.try_for_each(|(name, value)| write!(f, ", {name} = {value}"))
    }
}

impl Serialize for Function {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Function {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let found = Self::ALL.iter().find(|function| function.name() == name);
        found.copied().ok_or_else(|| de::Error::custom(format!("`{name}` is not a function that the suite knows")))
    }
}
