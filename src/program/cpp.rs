//! Prints a program's calls as a HIP program that needs nothing of ours, for a bug report.
//!
//! It covers what the generator makes. Kernels are compiled with hiprtc, so that any C++ compiler builds it.

use super::format::{Buffer, Build, Memory, Work};
use super::script::{Call, Launch, Script, Task};

/// Parts that a reproducer may need, each after a line `//@ WORD`. One is printed if `main` has that word.
const PARTS: &str = include_str!("repro.cpp.in");

pub fn export(script: &Script) -> String {
    let mut lines = vec!["setUp();".to_owned()];
    lines.extend(
        (!script.stamps.is_empty())
            .then(|| format!("enum {{ {} }};", list(script.stamps.iter().map(|name| format!("stamp_{name}"))))),
    );
    for Buffer { name, memory, .. } in &script.program.buffers {
        let allocator = if *memory == Memory::Pinned { "hipHostMalloc" } else { "hipMalloc" };
        lines.push(format!("unsigned* buffer_{name} = nullptr;"));
        lines.extend(
            (*memory != Memory::Graph)
                .then(|| format!("CHECK({allocator}((void**)&buffer_{name}, {}));", bytes(script, name))),
        );
    }
    lines.extend(script.events.iter().map(|name| format!("hipEvent_t event_{name} = recordIn(stream);")));
    lines.extend((!script.events.is_empty()).then(|| "CHECK(hipStreamSynchronize(stream));".into()));
    let mut step = usize::MAX;
    for (number, call) in &script.calls {
        lines.extend((std::mem::replace(&mut step, *number) != step).then(String::new));
        lines.extend(statements(script, call));
    }
    let body: String =
        lines.iter().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect();
    let parts = PARTS.split("//@ ").filter_map(|part| part.split_once('\n')).filter(|(word, _)| body.contains(word));
    let head =
        parts.map(|(_, text)| text).collect::<String>().replace("STAMPS", &script.stamps.len().max(1).to_string());
    let description = script.program.description.lines().map(|line| format!("// {}\n", line.trim_end_matches('\\')));
    format!("{}{head}int main() {{\n{body}\n  std::puts(\"passed\");\n}}\n", description.collect::<String>())
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn elements(script: &Script, buffer: &str) -> usize {
    script.program.buffer(buffer).map_or(0, Buffer::elements)
}

fn bytes(script: &Script, buffer: &str) -> usize {
    4 * elements(script, buffer)
}

fn statements(script: &Script, call: &Call) -> Vec<String> {
    let checked = |call: String| format!("CHECK({call});");
    let declaring = |kind: &str, name: &str, call: String| format!("{kind} {name}; CHECK({call});");
    vec![match call {
        Call::CreateGraph(graph) => declaring("hipGraph_t", graph, format!("hipGraphCreate(&{graph}, 0)")),
        Call::AddNode { node, graph, task, after } => {
            return add(script, node, &format!("{graph}, {}", dependencies(after)), task);
        }
        Call::AddEdge { graph, from, to } => checked(format!("hipGraphAddDependencies({graph}, &{from}, &{to}, 1)")),
        Call::CreateStream(stream) => {
            declaring("hipStream_t", stream, format!("hipStreamCreateWithFlags(&{stream}, hipStreamNonBlocking)"))
        }
        Call::BeginCapture(stream) => checked(format!("hipStreamBeginCapture({stream}, hipStreamCaptureModeGlobal)")),
        Call::Record { event, stream } => format!("hipEvent_t {event} = recordIn({stream});"),
        Call::Wait { stream, event } => checked(format!("hipStreamWaitEvent({stream}, {event}, 0)")),
        Call::Enqueue { stream, task } => checked(enqueue(script, stream, task)),
        Call::Insert { node, stream, task, after } => {
            let added = add(script, node, &format!("frontier({stream}).graph, {}", dependencies(after)), task);
            let moved = checked(format!(
                "hipStreamUpdateCaptureDependencies({stream}, &{node}, 1, hipStreamSetCaptureDependencies)"
            ));
            return [added, vec![moved]].concat();
        }
        Call::LastCaptured { node, stream } => format!("hipGraphNode_t {node} = frontier({stream}).nodes[0];"),
        Call::EndCapture { graph, stream } => {
            declaring("hipGraph_t", graph, format!("hipStreamEndCapture({stream}, &{graph})"))
        }
        Call::Clone { clone, graph } => declaring("hipGraph_t", clone, format!("hipGraphClone(&{clone}, {graph})")),
        Call::FindInClone { found, node, clone } => {
            declaring("hipGraphNode_t", found, format!("hipGraphNodeFindInClone(&{found}, {node}, {clone})"))
        }
        Call::Instantiate(graph) => checked(format!("hipGraphInstantiate(&exec, {graph}, nullptr, nullptr, 0)")),
        Call::Set { node, task } => {
            let Form { setter, arguments, .. } = form(script, task);
            checked(format!("{setter}(exec, {node}{arguments})"))
        }
        Call::Update(graph) => format!("updateFrom({graph});"),
        Call::Enable { node, enabled } => {
            checked(format!("hipGraphNodeSetEnabled(exec, {node}, {})", u8::from(*enabled)))
        }
        Call::DestroyGraph(graph) => checked(format!("hipGraphDestroy({graph})")),
        Call::DestroyExecutable => checked("hipGraphExecDestroy(exec)".into()),
        Call::Write { buffer, words } => format!("writeWords(buffer_{}, {{{}}});", buffer.name, list(words)),
        Call::Launch(launch) => return launch_and_check(script, launch),
        Call::Expect { buffer, words, .. } => format!("EXPECT(holds(buffer_{}, {{{}}}));", buffer.name, list(words)),
    }]
}

fn dependencies(after: &[String]) -> String {
    match after {
        [] => "nullptr, 0".into(),
        [only] => format!("&{only}, 1"),
        _ => format!("std::vector{{{}}}.data(), {}", list(after), after.len()),
    }
}

fn launch_and_check(script: &Script, Launch { times, held, idle, order }: &Launch) -> Vec<String> {
    let runs =
        |name: &&str| format!("EXPECT(seen[stamp_{name}].runs == {});", if idle.contains(name) { 0 } else { *times });
    let ordered = |(from, to): &(&str, &str)| format!("EXPECT(seen[stamp_{from}].ended < seen[stamp_{to}].started);");
    let launch =
        format!("launch(/*times=*/{times}, /*slow=*/{{{}}});", list(held.iter().map(|name| format!("stamp_{name}"))));
    std::iter::once(launch).chain(script.stamps.iter().map(runs)).chain(order.iter().map(ordered)).collect()
}

/// The functions for a kind of node, and the arguments that follow their common ones.
struct Form {
    adder: String,
    setter: String,
    arguments: String,
}

fn add(script: &Script, node: &str, place: &str, task: &Task) -> Vec<String> {
    let Form { adder, arguments, .. } = form(script, task);
    let mut lines = vec![format!("hipGraphNode_t {node}; CHECK({adder}(&{node}, {place}{arguments}));")];
    if let Work::Allocate { buffer } = task.work {
        lines.push(format!("buffer_{buffer} = addressOf({node});"));
    }
    lines
}

fn form(script: &Script, task: &Task) -> Form {
    // The stem of the functions' names, the end of the setter's, the arguments, and the type and member when generic.
    let (stem, ending, arguments, [kind, member]) = match task.work {
        Work::Memset { to, value } => (
            "Memset",
            "SetParams",
            format!("memsetOf(buffer_{to}, {}, {value})", elements(script, to)),
            ["Memset", "memset"],
        ),
        Work::Copy { .. } => ("Memcpy", "SetParams1D", copy(script, task.work), ["Memcpy", "memcpy.copyParams"]),
        Work::Host { to, add } => {
            ("Host", "SetParams", format!("onHost(buffer_{to}, {}, {add})", elements(script, to)), ["Host", "host"])
        }
        Work::Batch { to, value } => ("BatchMemOp", "SetParams", format!("writeValue(buffer_{to}, {value})"), ["", ""]),
        Work::Empty {} => ("Empty", "", String::new(), ["Empty", ""]),
        Work::Record { event } => {
            ("EventRecord", "SetEvent", format!("event_{event}"), ["EventRecord", "eventRecord.event"])
        }
        Work::Wait { event } => ("EventWait", "SetEvent", format!("event_{event}"), ["WaitEvent", "eventWait.event"]),
        Work::Allocate { buffer } => {
            ("MemAlloc", "", format!("allocationOf({})", bytes(script, buffer)), ["MemAlloc", "alloc"])
        }
        Work::Free { buffer } => ("MemFree", "", format!("(void*)buffer_{buffer}"), ["MemFree", "free.dptr"]),
        Work::Child { .. } => ("ChildGraph", "", task.child.clone(), ["Graph", "graph.graph"]),
        _ => ("Kernel", "SetParams", kernel(script, task), ["Kernel", "kernel"]),
    };
    if script.program.build == Build::Generic && !kind.is_empty() {
        let value = match stem {
            "Empty" => String::new(),
            "Memcpy" => format!("it.{member} = copyOf({arguments})"),
            "Kernel" | "Memset" | "Host" | "MemAlloc" => format!("it.{member} = *{arguments}"),
            _ => format!("it.{member} = {arguments}"),
        };
        return Form {
            adder: "hipGraphAddNode".into(),
            setter: "hipGraphExecNodeSetParams".into(),
            arguments: format!(", GENERIC({kind}, {value})"),
        };
    }
    Form {
        adder: format!("hipGraphAdd{stem}Node{}", if stem == "Memcpy" { "1D" } else { "" }),
        setter: format!("hipGraphExec{stem}Node{ending}"),
        arguments: if arguments.is_empty() { arguments } else { format!(", {arguments}") },
    }
}

fn copy(script: &Script, work: &Work) -> String {
    let Work::Copy { to, from, elements: count } = work else { return String::new() };
    let side = |name: &str| {
        if script.program.buffer(name).is_ok_and(|it| it.memory == Memory::Pinned) { "Host" } else { "Device" }
    };
    format!(
        "buffer_{to}, buffer_{from}, {}, hipMemcpy{}To{}",
        4 * count.unwrap_or(elements(script, to)),
        side(from),
        side(to)
    )
}

fn kernel(script: &Script, Task { name, work, .. }: &Task) -> String {
    let Work::Mix { to: Some(to), from, add } = work else { return format!("kernel(stamp_{name})") };
    let from = from.as_ref().map_or("nullptr".into(), |from| format!("buffer_{from}"));
    format!("kernel(stamp_{name}, buffer_{to}, {from}, {}, {add})", elements(script, to))
}

fn enqueue(script: &Script, stream: &str, task: &Task) -> String {
    match task.work {
        Work::Memset { to, value } => {
            format!("hipMemsetD32Async(buffer_{to}, {value}, {}, {stream})", elements(script, to))
        }
        Work::Copy { .. } => format!("hipMemcpyAsync({}, {stream})", copy(script, task.work)),
        Work::Host { to, add } => format!(
            "hipLaunchHostFunc({stream}, mixOnHost, onHost(buffer_{to}, {}, {add})->userData)",
            elements(script, to)
        ),
        Work::Allocate { buffer } => {
            format!("hipMallocAsync((void**)&buffer_{buffer}, {}, {stream})", bytes(script, buffer))
        }
        Work::Free { buffer } => format!("hipFreeAsync(buffer_{buffer}, {stream})"),
        _ => format!(
            "hipModuleLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, {stream}, {}->kernelParams, nullptr)",
            kernel(script, task)
        ),
    }
}

#[cfg(test)]
#[path = "../../tests/cli/reproducer.rs"]
mod reproducer;

#[cfg(test)]
mod tests {
    use crate::program::Feature::*;
    use crate::program::{Features, Recipe, generate, lower::lower};

    /// The sets keep clear of the defects that 7.2.4 is known to have.
    #[test]
    fn what_each_feature_is_printed_as_compiles_and_passes_on_a_real_library() {
        let sets: [Features; 6] = [
            [Child, Memset, Copy, Host, Batch, Empty, Event, Data, Clone, Destroy].into(),
            [Generic, Child, Memset, Copy, Host, Event, Data].into(),
            [Capture, Child, Memset, Copy, Host, Empty, Event, Data].into(),
            [Memset, Data, Setter, WholeGraph].into(),
            [Capture, Memory, Relaunch].into(),
            [Memory, Disable].into(),
        ];
        let (rocm, folder) = (crate::hip::abi::fetched("get-rocm", "7.2"), tempfile::tempdir().unwrap());
        for features in sets {
            let recipe =
                Recipe { nodes: Some(features.len().max(3) - 2), features, uses_all: true, avoided: Vec::new() };
            let mut programs = (0..).map(|seed| generate(seed, &recipe));
            let program = programs.find(|program| program.features().is_superset(&recipe.features)).unwrap();
            let (source, text) = (folder.path().join("repro.cpp"), super::export(&lower(&program).unwrap()));
            std::fs::write(&source, &text).unwrap();
            assert_eq!(super::reproducer::compile_and_run(&source, &rocm, &rocm), "passed\n", "{text}");
        }
    }
}
