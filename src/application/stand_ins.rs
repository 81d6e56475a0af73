//! Puts a recorded call into the script's terms: its handles, and stand-ins for its kernels and host functions.

use super::memory::Sort;
use super::stage::Stager;
use crate::hip::Function::{self, *};
use crate::hip::layout::{Field, Form, Meaning};
use crate::hip::purpose::{Family, Role};
use crate::hip::{BatchOperation, EventFlags, HostFunction, NodeType};
use crate::history::{STAMP_BYTES, kind_in};
use crate::kernels::Kernel;
use crate::recording::walk::{Level, each_level};
use crate::runtime::Kind;
use crate::script::build::constant;
use crate::script::{Action, Address, Call, Given, Name, Value, Word};

const MOST_COUNTERS: usize = 64;
/// No work uses the program's own allocations, so their size matters little.
const LARGEST_ALLOCATION: u64 = 4096;
/// The least that any GPU has.
const MOST_SHARED_BYTES: u64 = 48 << 10;

/// Why a call is not replayed.
pub enum Obstacle {
    /// It uses an object that is gone.
    Stale(Name),
    Other(String),
}

impl From<&str> for Obstacle {
    fn from(cause: &str) -> Self {
        Self::Other(cause.into())
    }
}

fn limit(value: &mut Value, most: u64) {
    value.number().filter(|&number| number > most).inspect(|_| *value = Value::Unsigned(most));
}

fn waits_for_a_value(call: &Call) -> bool {
    let is_a_write = |name: &str| BatchOperation::CONSTANTS.iter().any(|it| it.0 == name && name.contains("Write"));
    let mut waits = matches!(call.function, hipStreamWaitValue32 | hipStreamWaitValue64);
    each_level(call.function.parameters(), &mut call.arguments.clone(), &mut |level| {
        let writes =
            matches!(level.values.get("operation"), Some(Value::Word(Word::Constant(name))) if is_a_write(name));
        waits |= level.holder == "writeValue" && !writes;
    });
    waits
}

/// A plain allocation in the place of one that is pitched, or of managed memory, which can hang a shared GPU.
fn plain_allocation(call: &Call) -> Option<Call> {
    let address = call.arguments.get("address").or(call.arguments.get("pitched"))?.clone();
    let made = call.outputs.get("address").or(crate::script::find(&call.outputs, "pitched.ptr"));
    let outputs = made.map(|made| ("address".into(), made.clone())).into_iter().collect();
    matches!(call.function, hipMallocManaged | hipMallocPitch | hipMalloc3D).then(|| Call {
        code: call.code,
        outputs,
        ..Call::new(hipMalloc, [address, Value::Unsigned(LARGEST_ALLOCATION)])
    })
}

impl Stager<'_> {
    pub(super) fn with_stand_ins(&mut self, recorded: &Call) -> Result<Call, Obstacle> {
        let mut call = plain_allocation(recorded).unwrap_or_else(|| recorded.clone());
        let function = call.function;
        if self.runtime.missing.iter().any(|name| name == function.name()) {
            return Err("this runtime lacks the function".into());
        }
        // On CUDA the stand-ins would be out of another context's reach.
        if function.family() == Family::Contexts && function != hipCtxGetCurrent && self.runtime.kind == Kind::Nvidia {
            return Err("a context is the device on AMD, and an object of its own on NVIDIA".into());
        }
        if !crate::recording::is_recorded(function) {
            return Err("`record` only counts that function".into());
        }
        if matches!(kind_in(&call), Some(NodeType::BatchMemOp) | None) && waits_for_a_value(&call) {
            return Err("no stand-in would write the value that it waits for".into());
        }
        if call.arguments.get("id") == Some(&constant("hipLaunchAttributeAccessPolicyWindow")) {
            return Err("a recording keeps no access window".into());
        }
        let mut outcome = Ok(());
        each_level(function.parameters(), &mut call.arguments, &mut |mut level| {
            level.values.retain(|name, _| {
                !["attrs", "numAttrs", "alias", "dptr", "win32SecurityAttributes"].contains(&&**name)
            });
            let stands_in = self.replace_code(function, &mut level);
            outcome = std::mem::replace(&mut outcome, Ok(())).and(self.fit_lists(function, &mut level));
            let holder = level.holder;
            level.each_value(&mut |field, value| {
                if outcome.is_ok() && !stands_in.contains(&field.name) {
                    outcome = self.translate(function, field, holder, value);
                }
            });
        });
        outcome.map(|()| call)
    }

    /// Returns the fields that now have stand-ins.
    fn replace_code(&mut self, function: Function, level: &mut Level) -> Vec<&'static str> {
        let is_set = |level: &Level, name: &str| level.values.get(name).is_some_and(|value| *value != Value::Null);
        let field_of = |level: &Level, name: &str| level.fields.iter().find(|field| field.name == name).copied();
        if let Some((kernel, arguments)) = level.kernel() {
            let is_a_modules =
                field_of(level, kernel).is_some_and(|it| matches!(it.layout.form, Form::Handle("ModuleKernel")));
            let code = if is_a_modules { self.module_kernel() } else { (&Given::Kernel(Kernel::Stamp).name()).into() };
            level.values.get_mut(kernel).into_iter().filter(|it| **it != Value::Null).for_each(|it| *it = code.clone());
            level.values.get_mut("extra").into_iter().for_each(|extra| *extra = Value::Null);
            level.values.insert(arguments.into(), self.stamp_arguments());
            return vec![kernel, arguments];
        }
        let is_code = |field: &&Field| matches!(field.layout.form, Form::Handle("HostFn" | "StreamCallback"));
        let Some(code) = level.fields.iter().find(is_code) else { return Vec::new() };
        let data =
            ["userData", "data", "payload"].into_iter().find(|name| field_of(level, name).is_some()).unwrap_or("");
        let is_a_callback = function.parameter_of::<crate::hip::StreamCallback>().is_some();
        let counts = if is_a_callback { HostFunction::CountInStream } else { HostFunction::Count };
        if is_set(level, code.name) {
            level.values.insert(code.name.into(), (&Given::HostFunction(counts).name()).into());
        }
        level.values.insert(data.into(), (&self.counter()).into());
        vec![code.name, data]
    }

    /// One kernel in four takes a while, so that what fails to wait for it can overtake it.
    fn stamp_arguments(&mut self) -> Value {
        self.stamps.push(self.line);
        let (clock, number) = (self.clock.clone(), self.stamps.len());
        let microseconds = if number <= self.slow_stamps { 2000 } else { 20 * usize::from(number % 4 == 0) };
        Value::List(vec![
            clock.clone().into(),
            clock.plus(STAMP_BYTES * number).into(),
            microseconds.into(),
            Value::Null,
        ])
    }

    fn counter(&mut self) -> Name {
        let count = self.judge.counters.len();
        if count >= MOST_COUNTERS {
            return self.judge.counters[self.line.unwrap_or(0) % count].0.clone();
        }
        let name = self.judge.next_name("calls");
        self.judge.take(Action::Counter { name: name.clone() }.into());
        name
    }

    /// The model takes the caller's word for the length of a list.
    fn fit_lists(&mut self, function: Function, level: &mut Level) -> Result<(), Obstacle> {
        for field in level.fields {
            let Meaning::List(count) = field.meaning else { continue };
            let said = level.values.get(count).and_then(Value::number).unwrap_or(0);
            match level.values.get_mut(field.name) {
                None | Some(Value::Null) => {}
                Some(_) if field.is_output() => {
                    level.values.get_mut(count).into_iter().for_each(|it| limit(it, 1 << 20))
                }
                Some(Value::List(list)) if list.len() as u64 == said => {
                    if function.is(Role::Adder) && field.name == "dependencies" {
                        // A node that no recorded call has made is not there to be followed.
                        list.retain(|node| !matches!(node, Value::Word(Word::Known(it)) if !self.handles.contains_key(&it.name)));
                        let kept = list.len();
                        level.values.insert(count.into(), kept.into());
                    }
                }
                Some(_) => return Err("its list could not be read".into()),
            }
        }
        Ok(())
    }

    fn translate(
        &mut self,
        function: Function,
        field: &Field,
        holder: &str,
        value: &mut Value,
    ) -> Result<(), Obstacle> {
        let is_a_grid = matches!(holder, "grid" | "gridDim") || field.name.starts_with("grid");
        match (field.layout.target().form, field.name, &*value) {
            (_, _, Value::Null | Value::Word(Word::Constant(_))) => {}
            (_, _, Value::Word(Word::Unwritten)) if field.is_output() => {}
            (_, _, Value::Word(Word::Unwritten)) => return Err("one of its arguments could not be read".into()),
            _ if function == hipGetSymbolAddress && matches!(field.meaning, Meaning::Symbol) => {
                *value = (&Sort::symbol(false).name()).into()
            }
            (Form::Handle(kind), _, Value::Word(Word::Known(address))) => {
                *value = self.handle(kind, &address.clone())?
            }
            (Form::Handle(_), ..) => return Err("it takes a number for a handle or an address".into()),
            _ if matches!(field.meaning, Meaning::Device) => *value = self.device(value.number()),
            // Only one thread of a stand-in works, and a cooperative grid must fit the device.
            _ if is_a_grid => limit(value, 2),
            (_, "threads_x" | "threads_y" | "threads_z", _) => limit(value, 2048),
            (_, "shared_bytes" | "sharedMemBytes" | "dynamicSmemBytes" | "sharedMem", _) => {
                limit(value, MOST_SHARED_BYTES)
            }
            (_, "bytes" | "bytesize", _) if !function.allocation_factors().is_empty() => {
                limit(value, LARGEST_ALLOCATION)
            }
            // These are the two that every runtime has.
            (_, "priority", it) => *value = Value::Signed((it.number().unwrap_or(0) as i64).clamp(-1, 0)),
            (_, "flags", _) if function == hipHostMalloc => *value = 0.into(),
            (_, "flags", it) if function == hipEventCreateWithFlags => {
                *value = Value::Unsigned(it.number().unwrap_or(0) & u64::from(EventFlags::DisableTiming.0));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn device(&mut self, number: Option<u64>) -> Value {
        let given = match self.devices.iter().position(|&it| Some(it) == number) {
            None => Given::DeviceCount,
            Some(place) if place > 0 && self.has_a_peer => Given::Peer,
            Some(_) => Given::Device,
        };
        (&given.name()).into()
    }

    fn handle(&mut self, kind: &str, Address { name, offset }: &Address) -> Result<Value, Obstacle> {
        if Given::all().any(|given| matches!(given, Given::Symbol(_)) && given.name() == *name) {
            return Ok(name.into());
        }
        let maker = match kind {
            _ if self.handles.contains_key(name) => None,
            "Stream" => Some((hipStreamCreateWithFlags, vec![Value::UNWRITTEN, constant("hipStreamNonBlocking")])),
            "Event" => Some((hipEventCreateWithFlags, vec![Value::UNWRITTEN, 0.into()])),
            "Context" => Some((hipCtxGetCurrent, vec![Value::UNWRITTEN])),
            "Pool" => Some((hipDeviceGetDefaultMemPool, vec![Value::UNWRITTEN, (&Given::Device.name()).into()])),
            _ => None,
        };
        if let Some(made) = maker.and_then(|(function, arguments)| self.make(Call::new(function, arguments))) {
            self.handles.insert(name.clone(), made);
        }
        let unknown = || Obstacle::Other("it uses an object that no replayed call has made".into());
        let raw = *self.handles.get(name).ok_or_else(unknown)?;
        if ["Graph", "Node", "Exec", "Stream", "Event", "UserObject"].contains(&kind) && !self.judge.model.has(raw) {
            return Err(Obstacle::Stale(name.clone()));
        }
        self.judge.name(raw.wrapping_add(*offset)).map(Value::from).ok_or_else(unknown)
    }
}
