//! Short ways to write a script's values and calls.

use super::{Call, Name, Value, Word};
use crate::hip::Function;

pub fn number(value: usize) -> Value {
    Value::Unsigned(value as u64)
}

pub fn word(value: u32) -> Value {
    Value::Unsigned(value.into())
}

pub fn float(value: f32) -> Value {
    Value::Float(value.into())
}

pub fn constant(name: &'static str) -> Value {
    Value::Word(Word::Constant(name.into()))
}

/// An output, which later steps know by `name`.
pub fn made(name: &Name) -> Value {
    Value::Word(Word::New(name.clone()))
}

pub fn fields(values: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    Value::Fields(values.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

pub fn list(names: &[Name]) -> Value {
    if names.is_empty() { Value::Null } else { Value::List(names.iter().map(Value::from).collect()) }
}

/// An output's place among `values` has what the call must write there.
pub fn call(function: Function, values: impl IntoIterator<Item = Value>) -> Call {
    let mut call = Call::new(function, values);
    for (field, value) in function.parameters().iter().zip(call.arguments.values_mut()) {
        if field.is_output() && !field.is_in_out && !matches!(value, Value::Null | Value::Word(Word::Unwritten)) {
            call.outputs.insert(field.name.into(), std::mem::replace(value, Value::UNWRITTEN));
        }
    }
    call
}
