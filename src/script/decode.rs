//! Reads a call's C arguments and outputs into values, as the function table describes them.

use std::ops::Range;

use super::peek::peek;
use super::{Fields, Value, Word};
use crate::hip::interception::Slot;
use crate::hip::layout::{Field, Form, Meaning, Number};
use crate::hip::{POISON, Plain};
use crate::kernels::{EXTRA_BUFFER, Kernel};

/// A count beyond this is a case's way to provoke a refusal, and no list is that long.
pub const LONGEST_LIST: usize = 1 << 22;
const LONGEST_TEXT: usize = 4096;

pub struct Decoder<'a> {
    /// Knows kernels that come from modules, too.
    pub kernel_at: &'a dyn Fn(usize) -> Option<Kernel>,
    /// A case may pass any pointer, and a runtime may return any, so this may fail but must not fault.
    pub peek: &'a dyn Fn(usize, usize) -> Option<Vec<u8>>,
}

/// The fields around the one being read, outermost first, with their bytes.
type Scope<'a> = [(&'a Field, &'a [u8])];

fn word(bytes: &[u8]) -> usize {
    bytes.iter().take(8).rev().fold(0, |word, &byte| word << 8 | usize::from(byte))
}

fn is_poison(bytes: &[u8]) -> bool {
    bytes.len() > 1 && bytes.iter().all(|&byte| byte == POISON)
}

fn scope_of<'a>(parameters: &'a [Field], slots: &'a [Slot]) -> Vec<(&'a Field, &'a [u8])> {
    parameters.iter().zip(slots).map(|(field, slot)| (field, &slot.0[..field.layout.size])).collect()
}

impl Decoder<'_> {
    /// For this process's outputs, in which no kernel's arguments are read.
    pub const OUTPUTS: Self = Self { kernel_at: &|_| None, peek: &peek };

    /// Before the call.
    pub fn arguments(&self, parameters: &[Field], slots: &[Slot]) -> Fields {
        let scope = scope_of(parameters, slots);
        let argument = |&(field, bytes): &(&Field, &[u8])| {
            let is_only_room = field.is_output() && !field.is_in_out && word(bytes) != 0;
            let mut value = if is_only_room { Value::UNWRITTEN } else { self.value(field, bytes, &scope, true) };
            value.retain(&|part| !matches!(part, Value::Null | Value::Unsigned(0) | Value::Signed(0)));
            (field.name.into(), value)
        };
        scope.iter().map(argument).collect()
    }

    /// After the call. Text and a kernel's arguments are left out.
    pub fn outputs(&self, parameters: &[Field], slots: &[Slot], arguments: &Fields) -> Fields {
        let scope = scope_of(parameters, slots);
        let is_wanted = |(field, bytes): &&(&Field, &[u8])| {
            field.is_output() && word(bytes) != 0 && field.layout.target().c_name != i8::LAYOUT.c_name
        };
        let output = |&(field, bytes): &(&Field, &[u8])| {
            let mut value = self.target(field, word(bytes), &scope, false);
            if let (Value::List(values), Meaning::List(length)) = (&mut value, field.meaning) {
                values.truncate(arguments.get(length).and_then(Value::number).map_or(usize::MAX, |room| room as usize));
            }
            (field.name.into(), value)
        };
        scope.iter().filter(is_wanted).map(output).collect()
    }

    fn value(&self, field: &Field, bytes: &[u8], scope: &Scope, is_input: bool) -> Value {
        let number = word(bytes);
        if let Some(&(name, _)) = field.constants().iter().find(|&&(_, value)| value as usize == number) {
            return Value::Word(Word::Constant(name.into()));
        }
        match (field.layout.form, field.meaning) {
            _ if !is_input && is_poison(bytes) => Value::UNWRITTEN,
            (Form::Handle(_) | Form::Pointer { .. }, _) if number == 0 => Value::Null,
            (_, Meaning::Image) => Value::Raw("Image", number),
            (_, Meaning::Device) => Value::Raw("Device", number),
            (_, Meaning::Argument(size)) => self.kernel_argument(number, self.neighbour(scope, size).unwrap_or(0)),
            (Form::Handle(kind), _) => Value::Raw(kind, number),
            (Form::Pointer { .. }, meaning) if is_input || matches!(meaning, Meaning::List(_)) => {
                self.target(field, number, scope, is_input)
            }
            (Form::Pointer { .. }, _) => Value::Unsigned(number as u64),
            (Form::Number(Number::Float), _) => Value::Float(f32::from_bits(number as u32).into()),
            (Form::Number(Number::Signed), _) if bytes.last() >= Some(&0x80) => {
                Value::Signed((number as i64) | -1i64 << (8 * bytes.len() - 1))
            }
            (Form::Number(_) | Form::Enum(_), _) => Value::Unsigned(number as u64),
            (Form::Array(_), _) if bytes.iter().all(|&byte| byte == 0) => Value::Null,
            (Form::Array(element), _) => self.list(&Field::new("", 0, element()), bytes, scope, is_input),
            (Form::Struct(_, fields), _) => self.fields(fields(), bytes, scope, is_input),
        }
    }

    fn fields(&self, fields: &[Field], bytes: &[u8], outer: &Scope, is_input: bool) -> Value {
        let own = fields.iter().map(|field| (field, &bytes[field.offset..][..field.layout.size]));
        let scope: Vec<(&Field, &[u8])> = outer.iter().copied().chain(own.clone()).collect();
        let entry = |(field, bytes): (&Field, &[u8])| {
            let field = match field.meaning {
                Meaning::Union(tag, members) => {
                    let tag = self.neighbour(&scope, tag)?;
                    &members.iter().find(|(value, _)| *value as usize == tag)?.1
                }
                Meaning::Arguments(_) | Meaning::Extra(_) if !is_input => return None,
                _ if field.name.starts_with('_') => return None,
                _ => field,
            };
            Some((field.name.into(), self.value(field, &bytes[..field.layout.size], &scope, is_input)))
        };
        Value::Fields(own.filter_map(entry).collect())
    }

    fn list(&self, element: &Field, bytes: &[u8], scope: &Scope, is_input: bool) -> Value {
        Value::List(bytes.chunks(element.layout.size).map(|it| self.value(element, it, scope, is_input)).collect())
    }

    /// What the pointer `field` points to.
    fn target(&self, field: &Field, address: usize, scope: &Scope, is_input: bool) -> Value {
        let target = field.with_layout(field.layout.target());
        let read_word = |index: usize| (self.peek)(address + 8 * index, 8).map(|bytes| word(&bytes));
        let places = |kernel: &str| (self.kernel_at)(self.neighbour(scope, kernel)?).map(Kernel::layout);
        let found = match (field.meaning, target.layout.form) {
            (Meaning::List(_), Form::Pointer { .. }) => read_word(0).map(|list| match list {
                0 => Value::List(Vec::new()),
                _ => self.target(&target, list, scope, is_input),
            }),
            (Meaning::List(length), _) => {
                let count = self.neighbour(scope, length).filter(|&it| it <= LONGEST_LIST).or(is_input.then_some(1));
                let bytes = count.and_then(|count| (self.peek)(address, count * target.layout.size));
                bytes.map(|bytes| self.list(&Field::new("", 0, target.layout), &bytes, scope, is_input))
            }
            (Meaning::Text, _) => {
                let bytes =
                    (0..LONGEST_TEXT).map_while(|at| (self.peek)(address + at, 1)?.pop().filter(|&byte| byte != 0));
                Some(Value::Text { text: String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into() })
            }
            (Meaning::Arguments(kernel), _) => {
                let argument =
                    |(index, place): (usize, &Range<usize>)| Some(self.kernel_argument(read_word(index)?, place.len()));
                places(kernel)
                    .unwrap_or_default()
                    .iter()
                    .enumerate()
                    .map(argument)
                    .collect::<Option<_>>()
                    .map(Value::List)
            }
            (Meaning::Extra(kernel), _) => {
                let block = read_word(1).filter(|_| read_word(0) == Some(EXTRA_BUFFER.0));
                let arguments = |block: usize| {
                    let places = places(kernel).unwrap_or_default().iter();
                    Value::List(places.map(|place| self.kernel_argument(block + place.start, place.len())).collect())
                };
                block.map(arguments)
            }
            _ => (self.peek)(address, target.layout.size).map(|bytes| match is_poison(&bytes) {
                true => Value::UNWRITTEN,
                false => self.value(&target, &bytes, scope, is_input),
            }),
        };
        found.unwrap_or(Value::UNWRITTEN)
    }

    /// The innermost neighbour of that name, or what it points to.
    fn neighbour(&self, scope: &Scope, name: &str) -> Option<usize> {
        let &(field, bytes) = scope.iter().rfind(|(field, _)| field.name == name)?;
        let Form::Pointer { to, .. } = field.layout.form else { return Some(word(bytes)) };
        (self.peek)(word(bytes), to().size).map(|bytes| word(&bytes))
    }

    /// One of eight bytes is taken for an address, one of four is a number, and any other is a list of bytes.
    fn kernel_argument(&self, address: usize, size: usize) -> Value {
        match (self.peek)(address, size.min(LONGEST_LIST)) {
            Some(bytes) if size == 8 && word(&bytes) == 0 => Value::Null,
            Some(bytes) if size == 8 => Value::Raw("Argument", word(&bytes)),
            Some(bytes) if size == 4 => Value::Unsigned(word(&bytes) as u64),
            Some(bytes) => Value::List(bytes.into_iter().map(|byte| Value::Unsigned(byte.into())).collect()),
            None => Value::UNWRITTEN,
        }
    }
}
