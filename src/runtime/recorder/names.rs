//! Gives handles and addresses the names that a script knows them by.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::hip::HostFunction;
use crate::hip::ledger::Ownership;
use crate::kernels::{Kernel, Symbol};
use crate::script::{Action, Address, Call, Devices, Given, Name, Value, Word};

/// No object lies this low, so a case that passes such a number means the number.
const LEAST_ADDRESS: usize = 0x1000;
/// The size given to memory that a call names without anything having made it, such as a local variable.
const STRANGE_MEMORY: usize = 4096;

#[derive(Clone)]
struct Object {
    name: Name,
    size: usize,
    /// What it is destroyed with, after which its address may be given to another.
    graph: Option<Name>,
    kernel: Option<Kernel>,
}

#[derive(Clone)]
pub struct Names {
    objects: BTreeMap<usize, Object>,
    /// Those of the objects that no call has destroyed.
    live: HashSet<Name>,
    counts: HashMap<&'static str, usize>,
    devices: Devices,
    /// Beyond this many objects an address stays a number, so that a leaf that looks for leaks does not find ours.
    room: usize,
}

impl Names {
    pub fn new(devices: Devices, room: usize) -> Self {
        let object = |given: Given| {
            let (size, kernel) = match given {
                Given::Kernel(kernel) => (1, Some(kernel)),
                Given::Symbol(_) => (Symbol::BYTES, None),
                _ => (1, None),
            };
            Some((given.value(devices)?, Object { name: given.name(), size, graph: None, kernel }))
        };
        let objects: BTreeMap<usize, Object> =
            Given::all().filter(|given| !Given::DEVICES.contains(given)).filter_map(object).collect();
        let live = objects.values().map(|object| object.name.clone()).collect();
        Self { objects, live, counts: HashMap::new(), devices, room }
    }

    /// It has none of the given names, and its devices keep their numbers.
    pub fn of_another_process() -> Self {
        let devices = Devices { own: usize::MAX, peer: None, count: usize::MAX };
        Self { objects: BTreeMap::new(), live: HashSet::new(), counts: HashMap::new(), devices, room: usize::MAX }
    }

    pub fn next(&mut self, stem: &'static str) -> Name {
        let name = self.upcoming(stem);
        *self.counts.entry(stem).or_default() += 1;
        name
    }

    /// What [`Self::next`] will give.
    pub fn upcoming(&self, stem: &'static str) -> Name {
        Name::new(&format!("{stem}{}", self.counts.get(stem).unwrap_or(&0) + 1))
    }

    pub fn add(&mut self, stem: &'static str, start: usize, size: usize) -> Option<Name> {
        if self.objects.len() >= self.room {
            self.objects.remove(&start).inspect(|old| _ = self.live.remove(&old.name));
            return None;
        }
        let (name, size) = (self.next(stem), size.max(1));
        self.objects
            .extract_if(start..start.saturating_add(size), |_, _| true)
            .for_each(|(_, old)| _ = self.live.remove(&old.name));
        self.live.insert(name.clone());
        self.objects.insert(start, Object { name: name.clone(), size, graph: None, kernel: None });
        Some(name)
    }

    fn containing(&self, address: usize) -> Option<(&Object, usize)> {
        let (start, object) = self.objects.range(..=address).next_back()?;
        Some((object, address - start)).filter(|(_, offset)| *offset < object.size)
    }

    fn is_live(&self, object: &Object) -> bool {
        object.graph.iter().chain([&object.name]).all(|name| self.live.contains(name))
    }

    pub fn address(&self, address: usize) -> Option<Address> {
        self.containing(address).map(|(object, offset)| object.name.at(offset))
    }

    pub fn kernel_at(&self, address: usize) -> Option<Kernel> {
        self.objects.get(&address)?.kernel
    }

    fn device(&self, number: usize) -> Value {
        let given = Given::DEVICES.into_iter().find(|given| given.value(self.devices) == Some(number));
        given.map_or(Value::Signed((number as i32).into()), |given| (&given.name()).into())
    }

    /// Returns the steps that must come before the call, to make the memory that only it has named.
    pub fn name_arguments(&mut self, call: &mut Call) -> Vec<Action> {
        let mut before = Vec::new();
        let mut name = |part: &mut Value| {
            let Value::Raw(kind, address) = *part else { return };
            *part = match (kind, self.address(address)) {
                ("Device", _) => self.device(address),
                ("Image", _) => (&Given::Image.name()).into(),
                (_, Some(known)) => known.into(),
                ("Argument", None) => Value::List(address.to_le_bytes().map(|it| Value::Unsigned(it.into())).into()),
                _ if address < LEAST_ADDRESS => Value::Unsigned(address as u64),
                // One of a case's own, which a script cannot know.
                ("HostFn", None) => (&Given::HostFunction(HostFunction::Count).name()).into(),
                _ => {
                    let Some(name) = self.add("host", address, 1) else { return };
                    before.push(Action::HostMemory { name: name.clone(), size: STRANGE_MEMORY });
                    (&name).into()
                }
            };
        };
        call.arguments.values_mut().for_each(|value| value.each_part(&mut name));
        before
    }

    pub fn name_outputs(&mut self, call: &mut Call) {
        let size = call.allocated_bytes();
        let mut graph = None;
        call.arguments
            .get_mut("graph")
            .into_iter()
            .for_each(|it| it.each_name(&mut |name, _| graph = Some(name.clone())));
        let text = if let Some(Value::Text { text }) = call.arguments.get("name") { text.as_bytes() } else { &[] };
        let kernel = Kernel::ALL.into_iter().find(|kernel| !text.is_empty() && kernel.name().to_bytes() == text);

        for field in call.function.parameters() {
            let Some(output) = call.outputs.get_mut(field.name) else { continue };
            output.each_part(&mut |part| {
                let Value::Raw(kind, address) = *part else { return };
                let size = size.filter(|_| kind == "Ptr");
                let known =
                    self.containing(address).filter(|(it, _)| self.is_live(it) && !field.is_made && size.is_none());
                *part = match known {
                    _ if kind == "Device" => self.device(address),
                    Some((object, offset)) => object.name.at(offset).into(),
                    None => {
                        let size = size.unwrap_or(if kind == "Ptr" { Symbol::BYTES } else { 1 });
                        let Some(name) = self.add(stem(kind), address, size) else { return };
                        let graph = graph.clone().filter(|_| kind == "Node");
                        self.objects
                            .entry(address)
                            .and_modify(|object| (object.graph, object.kernel) = (graph, kernel));
                        Value::Word(Word::New(name))
                    }
                };
            });
        }
        if let Some((Ownership::Destroys(_), parameter)) = call.function.ownership()
            && let Some(Value::Word(Word::Known(Address { name, .. }))) = call.arguments.get(parameter)
            && call.code.is_success()
        {
            self.live.remove(name);
        }
    }
}

/// The start of the names of a type's objects.
fn stem(kind: &str) -> &'static str {
    match kind {
        "Graph" => "graph",
        "Node" => "node",
        "Exec" => "exec",
        "Stream" => "stream",
        "Event" => "event",
        "Context" => "context",
        "Array" => "array",
        "Module" => "module",
        "ModuleKernel" => "function",
        "Pool" => "pool",
        "KernelLibrary" => "library",
        "LibraryKernel" => "entry",
        "ExecutionContext" => "execution",
        "ResourceDesc" => "descriptor",
        "Semaphore" => "semaphore",
        "Ptr" => "buffer",
        _ => "object",
    }
}
