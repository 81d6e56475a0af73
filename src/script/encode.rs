//! Turns values back into a call's C arguments, as the function table describes them.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};

use super::decode::LONGEST_LIST;
use super::{Address, Call, Value, Word};
use crate::hip::interception::Slot;
use crate::hip::layout::{Field, Form, Meaning, Number};
use crate::hip::{POISON, Ptr};
use crate::kernels::{EXTRA_BUFFER, EXTRA_END, EXTRA_SIZE};

pub struct Encoder<'a> {
    pub resolve: &'a dyn Fn(&Address) -> Result<usize>,
    /// Gives the address of a copy of what an argument points to.
    pub keep: &'a dyn Fn(&[u8]) -> usize,
}

/// Copies of what arguments point to, which a runtime may write to.
#[derive(Default)]
pub struct Copies(pub Vec<Vec<AtomicU64>>);

impl Copies {
    pub fn add(&mut self, bytes: &[u8]) -> usize {
        let word = |chunk: &[u8]| AtomicU64::new(chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        // The last word ends a text, and gives an empty list an address.
        Ptr::of(self.0.push_mut(bytes.chunks(8).chain([&[][..]]).map(word).collect()).as_ptr()).0
    }

    pub fn wipe(&self) {
        self.0.iter().flatten().for_each(|word| word.store(0, Ordering::Relaxed));
    }
}

fn bytes_of(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// That of a kernel argument of `size` bytes.
pub fn alignment_of(size: usize) -> usize {
    1 << size.trailing_zeros().min(3)
}

impl Encoder<'_> {
    pub fn arguments(&self, call: &Call) -> Result<Vec<Slot>> {
        let parameters = call.function.parameters();
        let mut named = call.arguments.keys().chain(call.outputs.keys());
        if let Some(stray) = named.find(|&name| parameters.iter().all(|field| field.name != name)) {
            bail!("{} has no parameter `{stray}`", call.function);
        }
        let slot = |field: &Field| {
            let value = call.arguments.get(field.name).context("it is missing")?;
            let mut slot = Slot::default();
            self.value(field, value, call.room_for(field), &mut slot.0[..field.layout.size]).map(|()| slot)
        };
        let described = |field: &Field| slot(field).with_context(|| format!("`{}` of {}", field.name, call.function));
        parameters.iter().map(described).collect()
    }

    /// `room` is the least number of elements that a list must have.
    fn value(&self, field: &Field, value: &Value, room: usize, bytes: &mut [u8]) -> Result<()> {
        let number = match (field.layout.form, value) {
            (_, Value::Null) => return Ok(()),
            (Form::Struct(_, fields), Value::Fields(values)) => {
                let members: Vec<Field> = fields().iter().flat_map(Field::variants).collect();
                return values.iter().try_for_each(|(name, value)| {
                    let member = members.iter().find(|it| it.name == name);
                    let member = member.with_context(|| format!("{} has no field `{name}`", field.layout.c_name))?;
                    self.value(member, value, 1, &mut bytes[member.offset..][..member.layout.size])
                });
            }
            (Form::Array(element), Value::List(values)) => {
                ensure!(values.len() * element().size <= bytes.len(), "the list is too long");
                return self.elements(&Field::new("", 0, element()), values, bytes);
            }
            (Form::Struct(..) | Form::Array(_), _) => bail!("`{value}` does not fit `{}`", field.name),
            (Form::Pointer { .. }, _) => (self.keep)(&self.target(field, value, room)?),
            _ if let Meaning::Argument(_) = field.meaning => (self.keep)(&self.kernel_argument(value)?),
            (Form::Number(Number::Float), Value::Float(number)) => (*number as f32).to_bits() as usize,
            (_, Value::Word(Word::Known(address))) => (self.resolve)(address)?,
            (_, Value::Word(Word::Constant(name))) => {
                let constant = field.constants().iter().find(|(known, _)| known == name);
                constant.with_context(|| format!("{name} is no value of `{}`", field.name))?.1 as usize
            }
            _ => value.number().with_context(|| format!("`{value}` does not fit `{}`", field.name))? as usize,
        };
        bytes.copy_from_slice(&number.to_le_bytes()[..bytes.len()]);
        Ok(())
    }

    fn elements(&self, element: &Field, values: &[Value], bytes: &mut [u8]) -> Result<()> {
        let mut places = values.iter().zip(bytes.chunks_mut(element.layout.size));
        places.try_for_each(|(value, place)| self.value(element, value, 1, place))
    }

    fn target(&self, field: &Field, value: &Value, room: usize) -> Result<Vec<u8>> {
        let target = field.with_layout(field.layout.target());
        let size = target.layout.size;
        Ok(match (field.meaning, value) {
            (_, Value::Word(Word::Unwritten)) => vec![POISON; room * size],
            (Meaning::Text, Value::Text { text }) => text.as_bytes().into(),
            (Meaning::List(_), Value::List(values)) => {
                let mut bytes = vec![0; values.len().max(room) * size];
                self.elements(&Field::new("", 0, target.layout), values, &mut bytes).map(|()| bytes)?
            }
            (Meaning::Arguments(_), Value::List(values)) => {
                let address = |value: &Value| self.kernel_argument(value).map(|bytes| (self.keep)(&bytes));
                bytes_of(&values.iter().map(address).collect::<Result<Vec<usize>>>()?)
            }
            (Meaning::Extra(_), Value::List(values)) => {
                let mut block = Vec::new();
                for value in values {
                    let argument = self.kernel_argument(value)?;
                    block.resize(block.len().next_multiple_of(alignment_of(argument.len())), 0);
                    block.extend(argument);
                }
                bytes_of(&[
                    EXTRA_BUFFER.0,
                    (self.keep)(&block),
                    EXTRA_SIZE.0,
                    (self.keep)(&bytes_of(&[block.len()])),
                    EXTRA_END.0,
                ])
            }
            (Meaning::Text | Meaning::List(_) | Meaning::Arguments(_) | Meaning::Extra(_), _) => {
                bail!("`{value}` does not fit `{}`", field.name)
            }
            _ => {
                let mut bytes = vec![0; size];
                self.value(&target, value, 1, &mut bytes).map(|()| bytes)?
            }
        })
    }

    fn kernel_argument(&self, value: &Value) -> Result<Vec<u8>> {
        let byte = |value: &Value| value.number().and_then(|it| u8::try_from(it).ok()).context("a list holds bytes");
        Ok(match value {
            Value::Null => bytes_of(&[0]),
            Value::Word(Word::Known(address)) => bytes_of(&[(self.resolve)(address)?]),
            Value::Float(number) => (*number as f32).to_le_bytes().into(),
            Value::List(values) => values.iter().map(byte).collect::<Result<_>>()?,
            _ => (value.number().with_context(|| format!("`{value}` is no kernel argument"))? as u32)
                .to_le_bytes()
                .into(),
        })
    }
}

impl Call {
    /// How many elements the parameter is said to point to.
    pub fn room_for(&self, parameter: &Field) -> usize {
        let Meaning::List(length) = parameter.meaning else { return 1 };
        let count = self.arguments.get(length).and_then(Value::number).map(|count| count as usize);
        count.filter(|count| (1..=LONGEST_LIST).contains(count)).unwrap_or(1)
    }
}
