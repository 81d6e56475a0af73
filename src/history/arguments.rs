//! Makes a call from values that are known by the names of parameters and fields, whichever of them it has.

use std::collections::HashMap;

use crate::hip::layout::{Constants, Field, Form, Layout, Meaning};
use crate::hip::{Function, PitchedPtr, Plain};
use crate::script::build::constant;
use crate::script::{Call, Given, Value};

/// One piece of work has a value for each name under which some function takes it.
#[derive(Default)]
pub struct Arguments(HashMap<&'static str, Value>);

pub fn named(constants: Constants, number: u32) -> Value {
    constants.iter().find(|(_, it)| *it == number).map_or(Value::Unsigned(number.into()), |(name, _)| constant(name))
}

impl Arguments {
    pub fn set(&mut self, name: &'static str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(name, value.into());
        self
    }

    pub fn set_each(&mut self, names: &[&'static str], value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        names.iter().fold(self, |all, name| all.set(name, value.clone()))
    }

    /// A list, with its length as `count`.
    pub fn set_list(&mut self, name: &'static str, values: Vec<Value>) -> &mut Self {
        self.set("count", values.len()).set(name, if values.is_empty() { Value::Null } else { Value::List(values) })
    }

    /// What has no value is zero, and each output gets room.
    pub fn call(&self, function: Function) -> Call {
        let value = |field: &Field| match field.is_output() && !field.is_in_out {
            true if self.0.get(field.name) == Some(&Value::Null) || field.name == "log" => Value::Null,
            true => Value::UNWRITTEN,
            false => self.value(field).unwrap_or(if field.layout.is_pointer() { Value::Null } else { 0.into() }),
        };
        Call::new(function, function.parameters().iter().map(value))
    }

    /// A struct, with those of its fields that have a value.
    pub fn of_type(&self, layout: Layout) -> Option<Value> {
        self.value(&Field::new("", 0, layout))
    }

    fn value(&self, field: &Field) -> Option<Value> {
        match (field.meaning, field.layout.target().form, self.0.get(field.name)) {
            (Meaning::Device, ..) => Some(self.device(field.name)),
            (.., Some(value)) => Some(value.clone()),
            // The other end's names would fill it, but an end with an array must have no buffer.
            _ if field.layout.is(PitchedPtr::LAYOUT) => None,
            (Meaning::Plain, Form::Struct(_, fields), None) => {
                let members = fields().iter().filter_map(|field| self.member(field));
                let members = members.filter_map(|it| Some((it.name.into(), self.value(&it)?)));
                Some(Value::Fields(members.collect())).filter(|value| *value != Value::Fields(Default::default()))
            }
            _ => None,
        }
    }

    /// The ends of a copy have devices of their own, under several names.
    fn device(&self, name: &str) -> Value {
        let key = ["src_device", "dst_device"].into_iter().find(|key| name.starts_with(&key[..3])).unwrap_or("device");
        self.0.get(key).cloned().unwrap_or_else(|| (&Given::Device.name()).into())
    }

    /// The field itself, or the member of its union that is in use.
    fn member(&self, field: &Field) -> Option<Field> {
        let Meaning::Union(_, members) = field.meaning else { return Some(*field) };
        let tag = self.0.get("tag")?.number()?;
        members.iter().find(|(number, _)| u64::from(*number) == tag).map(|(_, member)| *member)
    }
}
