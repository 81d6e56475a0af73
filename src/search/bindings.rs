//! What a script's names stand for, in one replay.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};

use crate::hip::layout::Field;
use crate::script::{Address, Call, Devices, Fields, Given, Name, Value, Word};

#[derive(Default)]
pub struct Bindings(HashMap<Name, usize>);

impl Bindings {
    /// With all of the given names but the image's, which depends on the runtime.
    pub fn given(devices: Devices) -> Self {
        Self(Given::all().filter_map(|given| Some((given.name(), given.value(devices)?))).collect())
    }

    pub fn bind(&mut self, name: &Name, value: usize) {
        self.0.insert(name.clone(), value);
    }

    pub fn resolve(&self, Address { name, offset }: &Address) -> Result<usize> {
        self.0.get(name).map(|start| start.wrapping_add(*offset)).with_context(|| format!("no step has given {name}"))
    }

    /// For a message. Sizes are not kept, so it goes by the nearest start that is no more than a few pages before.
    pub fn address_of(&self, place: usize) -> Option<Address> {
        let offsets = self.0.iter().filter_map(|(name, &start)| Some((place.checked_sub(start)?, name)));
        offsets.min().filter(|&(offset, _)| offset < 1 << 14).map(|(offset, name)| name.at(offset))
    }

    /// Binds the new names in `wanted`, and gives those parts of `found` that it speaks of, in the script's names.
    pub fn observe(&mut self, wanted: &Fields, found: &Fields) -> Fields {
        let mut value = |name: &str, wanted: &Value| self.value(wanted, found.get(name).unwrap_or(&Value::UNWRITTEN));
        wanted.iter().map(|(name, wanted)| (name.clone(), value(name, wanted))).collect()
    }

    /// The handles that the call finds, and does not make, which the script takes for new ones though they have names.
    pub fn known_already(&self, call: &Call, found: &Fields) -> Fields {
        let known = |field: &Field| {
            call.outputs.get(field.name)?.new_name().filter(|_| !field.is_made)?;
            let value = self.named(found.get(field.name)?);
            matches!(value, Value::Word(Word::Known(_))).then(|| (field.name.into(), value))
        };
        call.function.parameters().iter().filter_map(known).collect()
    }

    fn value(&mut self, wanted: &Value, found: &Value) -> Value {
        match (wanted, found) {
            (Value::Fields(wanted), Value::Fields(found)) => Value::Fields(self.observe(wanted, found)),
            (Value::List(wanted), Value::List(found)) => Value::List(self.list(wanted, found)),
            (Value::Word(Word::New(name)), &Value::Raw(_, address)) => {
                self.bind(name, address);
                wanted.clone()
            }
            (_, &Value::Raw(_, address)) if self.raw(wanted) == Some(address) => wanted.clone(),
            _ => self.named(found),
        }
    }

    /// A list's order is the runtime's choice, so new names go to whatever the known ones leave.
    fn list(&mut self, wanted: &[Value], found: &[Value]) -> Vec<Value> {
        let known: HashSet<usize> = wanted.iter().filter_map(|value| self.raw(value)).collect();
        let is_known = |value: &&Value| matches!(value, Value::Raw(_, address) if known.contains(address));
        let (present, others): (Vec<&Value>, Vec<&Value>) = found.iter().partition(is_known);
        if found.len() != wanted.len() || present.len() != wanted.iter().filter(|it| self.raw(it).is_some()).count() {
            return found.iter().map(|value| self.named(value)).collect();
        }
        let mut others = others.into_iter();
        let value = |wanted: &Value| match self.raw(wanted) {
            Some(_) => wanted.clone(),
            None => self.value(wanted, others.next().unwrap_or(&Value::UNWRITTEN)),
        };
        wanted.iter().map(value).collect()
    }

    fn raw(&self, value: &Value) -> Option<usize> {
        if let Value::Word(Word::Known(address)) = value { self.resolve(address).ok() } else { None }
    }

    fn named(&self, value: &Value) -> Value {
        let mut value = value.clone();
        value.each_part(&mut |part| {
            let Value::Raw(kind, address) = *part else { return };
            let is_a_device = |name: &Name| Given::DEVICES.iter().any(|given| given.name() == *name);
            let names = self.0.iter().filter(|&(name, &it)| it == address && is_a_device(name) == (kind == "Device"));
            *part = names.map(|(name, _)| name).min().map_or(Value::Word(Word::New(Name::new("another"))), Value::from);
        });
        value
    }
}
