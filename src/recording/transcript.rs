//! Turns one process's entries into a recording's lines, with the decoder and the names that a leaf's calls get.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::file::{End, Header, write_line};
use super::forms::{CallForm, Forms};
use super::walk::{Level, each_level};
use super::wire::{Entry, Kind as EntryKind};
use crate::hip::interception::Slot;
use crate::hip::layout::{Field, Form, Meaning};
use crate::hip::purpose::Role;
use crate::hip::{Error, MemoryType};
use crate::runtime::recorder::Names;
use crate::runtime::{Kind, hip_error};
use crate::script::build::constant;
use crate::script::decode::Decoder;
use crate::script::{Action, Call, Code, Fields, Name, Step, Value, Word};

/// Further addresses that no call has made share one name, so that the names take bounded memory.
const MOST_STRANGERS: usize = 100_000;
/// No object lies this low, so a program that passes such a number means the number.
const LEAST_ADDRESS: usize = 0x1000;

/// A call that has not returned.
struct Open<'a> {
    form: &'a CallForm,
    slots: Vec<Slot>,
    call: Call,
    /// What its structs held that are both input and output.
    before: Fields,
}

pub struct Transcript<'a, W> {
    forms: &'a Forms,
    header: &'a Header,
    /// Made at the first step, since a process that has none gets no file.
    file: Option<W>,
    names: Names,
    strangers: usize,
    /// By thread, innermost last, since a destructor may call HIP.
    open: HashMap<u32, Vec<Open<'a>>>,
    first_thread: Option<u32>,
    pub steps: u64,
    pub lost: Option<String>,
    pub not_modelled: BTreeMap<String, u64>,
}

/// Reads the memory that an entry has copies of.
fn decoded<T>(entry: &Entry, decode: impl FnOnce(Decoder) -> T) -> T {
    let peek = |address: usize, size: usize| {
        let part =
            |&(start, bytes): &(usize, &[u8])| Some(bytes.get(address.checked_sub(start)?..)?.get(..size)?.to_vec());
        entry.blocks.iter().skip(2).find_map(part)
    };
    decode(Decoder { kernel_at: &|_| None, peek: &peek })
}

impl<'a, W: Write> Transcript<'a, W> {
    pub fn new(forms: &'a Forms, header: &'a Header) -> Self {
        Self {
            forms,
            header,
            file: None,
            names: Names::of_another_process(),
            strangers: 0,
            open: HashMap::new(),
            first_thread: None,
            steps: 0,
            lost: None,
            not_modelled: BTreeMap::new(),
        }
    }

    /// A call takes its place when it returns, so it follows every call that it can have waited for.
    pub fn take(&mut self, entry: &Entry, create: &mut dyn FnMut() -> io::Result<W>) -> io::Result<()> {
        let name = String::from_utf8_lossy(entry.blocks[0].1);
        match entry.kind {
            EntryKind::Lost => self.lost = Some(name.into()),
            EntryKind::Entered if let Some(form) = self.forms.by_name.get(&*name) => {
                let open = self.entered(form, entry);
                self.open.entry(entry.thread).or_default().push(open);
            }
            EntryKind::Entered | EntryKind::Counted => *self.not_modelled.entry(name.into()).or_default() += 1,
            EntryKind::Returned => {
                let Some(open) = self.open.get_mut(&entry.thread).and_then(Vec::pop) else { return Ok(()) };
                self.open.retain(|_, calls| !calls.is_empty());
                let call = self.returned(open, entry);
                self.write(call, entry.thread, create)?;
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.file.iter_mut().try_for_each(Write::flush)
    }

    /// `end` says how the program has ended.
    pub fn finish(&mut self, end: &str, create: &mut dyn FnMut() -> io::Result<W>) -> io::Result<()> {
        for (thread, calls) in BTreeMap::from_iter(std::mem::take(&mut self.open)) {
            calls.into_iter().try_for_each(|open| self.write(open.call, thread, create))?;
        }
        let end = End { end: end.into(), lost: self.lost.clone(), not_modelled: self.not_modelled.clone() };
        self.file.iter_mut().try_for_each(|file| write_line(file, &end))?;
        self.flush()
    }

    fn write(&mut self, call: Call, thread: u32, create: &mut dyn FnMut() -> io::Result<W>) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = self.file.insert(create()?);
                write_line(file, self.header).map(|()| file)?
            }
        };
        let is_first = *self.first_thread.get_or_insert(thread) == thread;
        let thread = (!is_first).then(|| Name::new(&format!("thread{thread}")));
        self.steps += 1;
        write_line(file, &Step { thread, ..Action::Call(call).into() })
    }

    fn entered(&mut self, form: &'a CallForm, entry: &Entry) -> Open<'a> {
        let (slots, parameters) = (form.slots(entry.blocks.get(1).map_or(&[], |it| it.1)), &form.parameters);
        let (mut arguments, before) = decoded(entry, |decoder| {
            let is_in_out = parameters.iter().any(|field| field.is_in_out);
            let before =
                if is_in_out { decoder.outputs(parameters, &slots, &Fields::default()) } else { Fields::default() };
            (decoder.arguments(parameters, &slots), before)
        });
        each_level(form.function.parameters(), &mut arguments, &mut |mut level| {
            tidy(&mut level);
            let kernel = level.kernel().map(|(kernel, _)| kernel);
            level.each_value(&mut |field, value| match *value {
                Value::Null if form.is_per_thread && matches!(field.layout.form, Form::Handle("Stream")) => {
                    *value = constant("hipStreamPerThread");
                }
                Value::Raw(kind, address) => *value = self.named(kind, address, stem(field, kind, kernel)),
                _ => {}
            });
        });
        Open { form, slots, before, call: Call { arguments, code: Code::NoReturn, ..Call::new(form.function, []) } }
    }

    fn named(&mut self, kind: &str, address: usize, stem: &'static str) -> Value {
        match self.names.address(address) {
            _ if kind == "Device" => Value::Signed((address as i32).into()),
            Some(known) => known.into(),
            None if address < LEAST_ADDRESS => address.into(),
            None if self.strangers >= MOST_STRANGERS && kind == "Ptr" => (&Name::new(stem)).into(),
            None => {
                self.strangers += 1;
                self.names.add(stem, address, 1).as_ref().map_or(Value::Null, Value::from)
            }
        }
    }

    fn returned(&mut self, Open { form, slots, mut call, before }: Open, entry: &Entry) -> Call {
        let code = if self.forms.platform == Kind::Nvidia { hip_error(Error(entry.code)) } else { Error(entry.code) };
        call.code = Code::Is(code);
        if code != Error::Success {
            return call;
        }
        call.outputs = decoded(entry, |decoder| decoder.outputs(&form.parameters, &slots, &call.arguments));
        let has_a_capture = call.outputs.get("status") == Some(&constant("hipStreamCaptureStatusActive"));
        // An output that the runtime need not write may hold whatever the program had there.
        call.outputs.retain(|name, value| match call.function.parameters().iter().find(|field| field.name == name) {
            _ if call.function.is(Role::CaptureQuery) && !has_a_capture => name == "status",
            _ if name == "error_node" => false,
            Some(field) if matches!(field.meaning, Meaning::Unspecified) => name == "pitch",
            _ => !matches!(value, Value::Fields(_)) || before.get(name).is_none_or(|it| value.retain_changed(it)),
        });
        each_level(form.function.parameters(), &mut call.outputs, &mut |mut level| tidy(&mut level));
        self.names.name_outputs(&mut call);
        call
    }
}

/// Leaves what the table's own form of a struct has, and what the call reads of it.
fn tidy(level: &mut Level) {
    let is_kept = |it: &Field| !matches!(it.meaning, Meaning::Reserved) && it.name != "accessPolicyWindow";
    level.values.retain(|name, _| level.fields.iter().any(|field| field.name == name && is_kept(field)));
    for field in level.fields {
        let Some(value) = level.values.get_mut(field.name) else { continue };
        match (field.meaning, &*value) {
            (Meaning::Arguments(_) | Meaning::Extra(_), Value::Word(Word::Unwritten)) => {
                *value = Value::List(Vec::new())
            }
            (_, Value::Word(Word::Constant(name))) if let Some(kind) = name.strip_prefix("CU_MEMORYTYPE_") => {
                let mut names = MemoryType::CONSTANTS.iter().map(|(name, _)| *name);
                *value = names.find(|name| name.to_uppercase().ends_with(kind)).map_or(Value::Null, constant);
            }
            // A query without a list reads no count.
            (Meaning::List(count), Value::Null)
                if field.is_output() && level.fields.iter().any(|it| it.name == count && it.is_in_out) =>
            {
                level.values.get_mut(count).into_iter().filter(|it| **it != Value::Null).for_each(|it| *it = 0.into());
            }
            _ => {}
        }
    }
}

/// The start of the names of what no recorded call has made.
fn stem(field: &Field, kind: &str, kernel: Option<&str>) -> &'static str {
    match kind {
        _ if kernel == Some(field.name) => "kernel",
        _ if matches!(field.meaning, Meaning::Symbol) => "symbol",
        "HostFn" | "StreamCallback" => "callback",
        "Ptr" => "memory",
        _ => "foreign",
    }
}
