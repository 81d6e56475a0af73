//! The calls that add a node's work to a graph, set it in an executable, or put it into a stream.

use super::*;
use crate::hip::HostFunction;
use crate::kernels::Kernel;
use crate::program::format::Argument;
use crate::script::Given;
use crate::script::build::{fields, float};

/// A node's work, and what that needs beyond the buffers.
pub struct Task<'a> {
    pub name: &'a str,
    pub work: &'a Work,
    /// The graph of a child.
    pub child: Option<Name>,
}

/// The functions that take a kind of work, and what follows their common arguments.
struct Form {
    adder: Function,
    setter: Option<Function>,
    arguments: Vec<Value>,
}

struct Launch {
    kernel: Name,
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
    arguments: Vec<Value>,
}

fn dim3([x, y, z]: [u32; 3]) -> Value {
    fields([("x", word(x)), ("y", word(y)), ("z", word(z))])
}

impl Launch {
    fn parts(self) -> [Value; 5] {
        let arguments = if self.arguments.is_empty() { Value::Null } else { Value::List(self.arguments) };
        [(&self.kernel).into(), dim3(self.grid), dim3(self.block), arguments, word(self.shared_bytes)]
    }
}

/// The arguments of a linear copy, as the one argument of a copy in three dimensions.
fn as_3d([to, from, bytes, kind]: [Value; 4]) -> Value {
    let row = |at: Value| fields([("ptr", at), ("pitch", bytes.clone()), ("xsize", bytes.clone()), ("ysize", word(1))]);
    let extent = fields([("width", bytes.clone()), ("height", word(1)), ("depth", word(1))]);
    fields([("srcPtr", row(from)), ("dstPtr", row(to)), ("extent", extent), ("kind", kind)])
}

impl Lowering<'_> {
    pub(super) fn add(&mut self, node: &Name, graph: &Name, after: &[Name], task: &Task) {
        let Form { adder, arguments, .. } = self.form(task);
        self.call(adder, [made(node), graph.into(), list(after), number(after.len())].into_iter().chain(arguments));
        if let Work::Allocate { buffer } = task.work {
            let params = fields([("dptr", made(&self.address(buffer).name))]);
            self.call(hipGraphMemAllocNodeGetParams, [node.into(), params]);
        }
    }

    pub(super) fn set(&mut self, node: &Name, task: &Task) {
        let Form { setter, arguments, .. } = self.form(task);
        let common = [self.exec(), node.into()];
        self.call(setter.expect("its kind can be updated"), common.into_iter().chain(arguments));
    }

    pub(super) fn enqueue(&mut self, stream: &Name, task: &Task) {
        let stream = Value::from(stream);
        match task.work {
            Work::Allocate { buffer } => {
                self.call(hipMallocAsync, [made(&self.address(buffer).name), number(4 * self.count(buffer)), stream])
            }
            Work::Free { buffer } => self.call(hipFreeAsync, [self.at(buffer), stream]),
            Work::Memset { to, value } => {
                self.call(hipMemsetD32Async, [self.at(to), word(*value), number(self.count(to)), stream])
            }
            Work::Copy { to, from, elements } => {
                self.call(hipMemcpyAsync, self.copy(to, from, *elements).into_iter().chain([stream]))
            }
            Work::Host { to, add } => {
                let [function, data] = self.mixer(to, *add);
                self.call(hipLaunchHostFunc, [stream, function, data]);
            }
            _ => self.call(hipLaunchKernel, self.kernel(task).parts().into_iter().chain([stream])),
        }
    }

    fn at(&self, buffer: &str) -> Value {
        self.address(buffer).into()
    }

    fn count(&self, buffer: &str) -> usize {
        self.declared(buffer).elements()
    }

    /// In the form that the program is built with.
    fn form(&mut self, task: &Task) -> Form {
        let is_generic = self.program.build == Build::Generic;
        let own = |adder: Function, setter: Option<Function>, arguments: Vec<Value>| Form { adder, setter, arguments };
        let generic = |r#type: &'static str, member: Option<(&'static str, Value)>| {
            let params = fields([("type", constant(r#type))].into_iter().chain(member));
            own(hipGraphAddNode, Some(hipGraphExecNodeSetParams), vec![params])
        };
        let either = |adder: Function, setter: Option<Function>, (r#type, member), value: Value| match is_generic {
            true => generic(r#type, Some((member, value))),
            false => own(adder, setter, vec![value]),
        };
        match task.work {
            Work::Empty {} if is_generic => generic("hipGraphNodeTypeEmpty", None),
            Work::Empty {} => own(hipGraphAddEmptyNode, None, Vec::new()),
            Work::Copy { to, from, elements } if is_generic => {
                let member = fields([("copyParams", as_3d(self.copy(to, from, *elements)))]);
                generic("hipGraphNodeTypeMemcpy", Some(("memcpy", member)))
            }
            Work::Copy { to, from, elements } => {
                let arguments = self.copy(to, from, *elements).into();
                own(hipGraphAddMemcpyNode1D, Some(hipGraphExecMemcpyNodeSetParams1D), arguments)
            }
            // It has no generic form.
            Work::Batch { to, value } => {
                own(hipGraphAddBatchMemOpNode, Some(hipGraphExecBatchMemOpNodeSetParams), vec![self.batch(to, *value)])
            }
            Work::Record { event } => {
                let (setter, kind) = (hipGraphExecEventRecordNodeSetEvent, "hipGraphNodeTypeEventRecord");
                either(
                    hipGraphAddEventRecordNode,
                    Some(setter),
                    (kind, "eventRecord.event"),
                    (&self.event(event)).into(),
                )
            }
            Work::Wait { event } => {
                let (setter, kind) = (hipGraphExecEventWaitNodeSetEvent, "hipGraphNodeTypeWaitEvent");
                either(hipGraphAddEventWaitNode, Some(setter), (kind, "eventWait.event"), (&self.event(event)).into())
            }
            Work::Child { .. } => {
                let child = task.child.as_ref().expect("its graph has been built");
                either(hipGraphAddChildGraphNode, None, ("hipGraphNodeTypeGraph", "graph.graph"), child.into())
            }
            Work::Allocate { buffer } => {
                either(hipGraphAddMemAllocNode, None, ("hipGraphNodeTypeMemAlloc", "alloc"), self.allocation(buffer))
            }
            Work::Free { buffer } => {
                either(hipGraphAddMemFreeNode, None, ("hipGraphNodeTypeMemFree", "free.dptr"), self.at(buffer))
            }
            Work::Memset { to, value } => {
                let values = [self.at(to), word(4), word(1), word(*value), number(self.count(to))];
                let params = fields(["dst", "elementSize", "height", "value", "width"].into_iter().zip(values));
                let setter = Some(hipGraphExecMemsetNodeSetParams);
                either(hipGraphAddMemsetNode, setter, ("hipGraphNodeTypeMemset", "memset"), params)
            }
            Work::Host { to, add } => {
                let params = fields(["fn", "userData"].into_iter().zip(self.mixer(to, *add)));
                either(
                    hipGraphAddHostNode,
                    Some(hipGraphExecHostNodeSetParams),
                    ("hipGraphNodeTypeHost", "host"),
                    params,
                )
            }
            _ => {
                let names = ["func", "gridDim", "blockDim", "kernelParams", "sharedMemBytes"];
                let params = fields(names.into_iter().zip(self.kernel(task).parts()).filter(|it| it.1 != word(0)));
                let setter = Some(hipGraphExecKernelNodeSetParams);
                either(hipGraphAddKernelNode, setter, ("hipGraphNodeTypeKernel", "kernel"), params)
            }
        }
    }

    fn copy(&self, to: &str, from: &str, elements: Option<usize>) -> [Value; 4] {
        let kind = match [from, to].map(|buffer| self.declared(buffer).memory == Memory::Pinned) {
            [true, true] => "hipMemcpyHostToHost",
            [true, false] => "hipMemcpyHostToDevice",
            [false, true] => "hipMemcpyDeviceToHost",
            [false, false] => "hipMemcpyDeviceToDevice",
        };
        [self.at(to), self.at(from), number(4 * elements.unwrap_or(self.count(to))), constant(kind)]
    }

    /// The host function, and its data.
    fn mixer(&mut self, to: &str, add: u32) -> [Value; 2] {
        self.mixers_made += 1;
        let name = self.name(&format!("mixer{}", self.mixers_made));
        self.push(Action::Mixer { name: name.clone(), words: self.address(to), count: self.count(to), add });
        [(&Given::HostFunction(HostFunction::Mix).name()).into(), (&name).into()]
    }

    fn batch(&mut self, to: &str, value: u32) -> Value {
        let context = self.name("context");
        self.call(hipCtxGetCurrent, [made(&context)]);
        let write =
            [("operation", constant("hipStreamMemOpWriteValue32")), ("address", self.at(to)), ("value64", word(value))];
        let operations = Value::List(vec![fields([("writeValue", fields(write))])]);
        fields([("ctx", (&context).into()), ("count", word(1)), ("paramArray", operations)])
    }

    fn allocation(&self, buffer: &str) -> Value {
        let location = fields([("type", constant("hipMemLocationTypeDevice")), ("id", (&Given::Device.name()).into())]);
        let pool = fields([("allocType", constant("hipMemAllocationTypePinned")), ("location", location)]);
        fields([("poolProps", pool), ("bytesize", number(4 * self.count(buffer)))])
    }

    fn kernel(&self, task: &Task) -> Launch {
        let count = task.work.accesses().0.map_or(0, |to| self.count(to));
        let (at, extent) = (|name: &String| self.at(name), |name: &str, axis: usize| self.declared(name).shape[axis]);
        let alone = |kernel: Kernel, arguments: Vec<Value>| Launch {
            kernel: Given::Kernel(kernel).name(),
            grid: [1; 3],
            block: [1; 3],
            shared_bytes: 0,
            arguments,
        };
        let spread = |kernel: Kernel, threads: usize, arguments: Vec<Value>| Launch {
            grid: [threads.div_ceil(64) as u32, 1, 1],
            block: [64, 1, 1],
            ..alone(kernel, arguments)
        };
        match task.work {
            Work::Mix { to, from, add } => {
                let [to, from] = [to, from].map(|name| name.as_ref().map_or(Value::Null, at));
                let stamp = self.stamp(task.name).at;
                let gate = self.gate().map_or(Value::Null, Value::from);
                alone(Kernel::Mix, vec![self.clock().into(), stamp.into(), to, from, number(count), word(*add), gate])
            }
            Work::Matmul { to, a, b, transpose_a } => {
                let [m, n, k] = [extent(to, 0), extent(to, 1), extent(b, 0)].map(number);
                spread(Kernel::Matmul, count, vec![at(to), at(a), at(b), m, n, k, word((*transpose_a).into())])
            }
            Work::Axpby { to, from, alpha, beta } => {
                spread(Kernel::Axpby, count, vec![at(to), at(from), number(count), float(*alpha), float(*beta)])
            }
            Work::Relu { to, from } => spread(Kernel::Relu, count, vec![at(to), at(from), number(count)]),
            Work::BatchNorm { to, from, scale, bias, epsilon } => {
                let [rows, columns] = [extent(to, 0), extent(to, 1)].map(number);
                let arguments = vec![at(to), at(from), at(scale), at(bias), rows, columns, float(*epsilon)];
                spread(Kernel::BatchNorm, extent(to, 1), arguments)
            }
            &Work::Kernel { ref function, grid, block, shared_bytes, ref arguments } => {
                let value = |argument: &Argument| match *argument {
                    Argument::Buffer(ref name) => at(name),
                    Argument::U32 { u32 } => word(u32),
                    Argument::I32 { i32 } => Value::Signed(i32.into()),
                    Argument::F32 { f32 } => float(f32),
                };
                let arguments = arguments.iter().map(value).collect();
                Launch { kernel: Name::new(function), grid, block, shared_bytes, arguments }
            }
            _ => unreachable!("every other kind has been dealt with"),
        }
    }
}
