use crate::prelude::*;

/// What the rounds below work with.
struct Kit {
    stream: Stream,
    built: Built,
    exec: Exec,
    step: KernelParams,
}

type Round = fn(&Kit) -> Result;

const ROUNDS: [Row<Round>; 8] = [
    row("launch", |it| it.exec.run_in(it.stream)),
    row("set_and_launch", |it| it.step.set_in(it.exec, it.built.nodes[1]).and_then(|()| it.exec.run_in(it.stream))),
    row("update", |it| it.exec.update(it.built.graph).map(drop)),
    row("set_in_the_graph", |it| it.step.set(it.built.nodes[1])),
    row("clone", |it| it.built.graph.duplicate()?.destroy()),
    row::<Round>("instantiate", |it| {
        let exec = it.built.graph.instantiate()?;
        exec.run_in(it.stream).and_then(|()| exec.destroy())
    })
    .tags(&[Tag::stress]),
    row("capture", |it| it.stream.capture(|stream| it.step.enqueue(stream))?.destroy()),
    row("failed_capture", |it| {
        let stream = Stream::new()?;
        stream.begin_capture(CaptureMode::Relaxed)?;
        it.step.enqueue(stream)?;
        _ = stream.synchronize();
        _ = stream.end_capture();
        stream.destroy()
    }),
];

fn kit(t: &Test, shape: Shape) -> Result<Kit> {
    let steps = (0..shape.nodes).map(|_| Ok(Words::new(t)?.step(1))).collect::<Result<Vec<KernelParams>>>()?;
    let built = shape.build(|index| steps[index])?;
    Ok(Kit { stream: Stream::new()?, exec: built.graph.instantiate()?, built, step: steps[1] })
}

case!(
    /// No operation loses heap, mapped memory, threads or descriptors each time that it is done.
    #[tags(parity, linux)]
    fn on_the_host(t: &Test) -> Outcome {
        generate!(t, round = ROUNDS, shape = rows!(SHAPES, line, diamond.tags(&[Tag::stress])));
        let kit = kit(t, shape)?;
        check_no_growth(t, HOST_RESOURCES, || Ok(round(&kit)?))
    }
);

case!(
    /// No operation loses device memory each time that it is done.
    #[tags(parity, stress)]
    #[needs(Solitude)]
    fn on_the_device(t: &Test) -> Outcome {
        generate!(t, round = ROUNDS);
        let kit = kit(t, LINE)?;
        check_no_growth(t, DEVICE_MEMORY, || Ok(round(&kit)?))
    }
);

case!(
    /// A launch of any kind of node loses nothing.
    #[tags(parity, linux, stress)]
    #[needs(Solitude)]
    fn by_kind(t: &Test) -> Outcome {
        generate!(t, kind = rows!(ORDERED_KINDS, empty, memset, copy_1d, to_symbol, record, wait, child));
        let (work, stream) = (kind.example(t)?, Stream::new()?);
        let exec = Graph::chain([&*work, &HostParams::calling(|_| ())])?.0.instantiate()?;
        check_no_growth(t, &[HOST_RESOURCES, DEVICE_MEMORY].concat(), || Ok(exec.run_in(stream)?))
    }
);

case!(
    /// A graph that allocates and frees loses no device memory, however often it is built and launched.
    #[tags(parity, stress)]
    #[needs(Solitude)]
    fn graph_memory(t: &Test) -> Outcome {
        let stream = Stream::new()?;
        check_no_growth(t, DEVICE_MEMORY, || {
            let graph = Graph::new()?;
            let (allocation, address) = graph.allocate(4096, &[])?;
            graph.add(&Free(address), &[allocation])?;
            let exec = graph.instantiate()?;
            exec.run_in(stream)?;
            exec.destroy()?;
            graph.destroy()?;
            Ok(hipDeviceGraphMemTrim(t.device())?)
        })
    }
);

/// Some work, a graph that has it as its one node, and an executable of that.
type Subject<'a> = (&'a dyn Work, Graph, Node, Exec);
type OnANode = fn(Subject) -> Result;

const ON_A_NODE: [Row<OnANode>; 5] = [
    row("add", |(work, graph, ..)| graph.add(work, &[])?.destroy()),
    row("set", |(work, _, node, _)| work.set(node)),
    row("set_in_the_executable", |(work, _, node, exec)| work.set_in(exec, node)),
    row("clone", |(_, graph, ..)| graph.duplicate()?.destroy()),
    row("update", |(_, graph, _, exec)| exec.update(graph).map(drop)),
];

case!(
    /// No operation on any kind of node loses anything on the host.
    #[tags(parity, linux)]
    fn of_each_kind(t: &Test) -> Outcome {
        generate!(
            t,
            round = ON_A_NODE,
            kind = rows!(SETTERS, kernel, memset, host, copy_1d, copy_3d, from_symbol, record)
        );
        let work = kind.example(t)?;
        let (graph, [node]) = Graph::chain([&*work])?;
        let exec = graph.instantiate()?;
        check_no_growth(t, HOST_RESOURCES, || Ok(round((&*work, graph, node, exec))?))
    }
);

const CAPTURED: [Row<Function>; 6] = [
    row("copy", Function::hipMemcpyAsync),
    row("copy_2d", Function::hipMemcpy2DAsync),
    row("copy_3d", Function::hipMemcpy3DAsync),
    row("to_symbol", Function::hipMemcpyToSymbolAsync),
    row("memset", Function::hipMemsetAsync),
    row("host", Function::hipLaunchHostFunc),
];

case!(
    /// Capturing a call, and destroying its graph, loses nothing on the host.
    #[tags(parity, linux)]
    fn of_a_captured_call(t: &Test) -> Outcome {
        generate!(t, call = CAPTURED);
        let (job, stream) = (StreamCall::of(call).job(t, Scene::AWKWARD)?, Stream::new()?);
        check_no_growth(t, HOST_RESOURCES, || Ok(stream.capture(|stream| job.enqueue(stream))?.destroy()?))
    }
);

case!(
    /// No function loses anything that the process or the device holds, each time that it is called and undone.
    #[tags(parity, linux)]
    fn of_every_call(t: &Test) -> Outcome {
        generate!(t, call = repeated_calls());
        let round = call.round(t)?;
        section!(t, quickly, {
            let check = if call.changes_an_executable() { check_no_growth } else { glance_for_growth };
            check(t, own_resources(t), &round)?;
        });
        section!(t, at_length, tags(stress), needs(Solitude), {
            check_no_growth(t, ALL_RESOURCES, &round)?;
        });
        Ok(())
    }
);

fn recorded_calls() -> Vec<StreamCall> {
    stream_calls().into_iter().filter(|call| call.in_capture == InCapture::Recorded).collect()
}

case!(
    /// No call that a capture must record loses anything, once the graph is destroyed.
    #[tags(parity, linux)]
    fn of_every_captured_call(t: &Test) -> Outcome {
        generate!(t, call = recorded_calls());
        let (job, (stream, handle)) = (call.job(t, Scene::AWKWARD)?, call.stream()?);
        let work = |stream| Kernel::Nothing.with(&[]).enqueue(stream).and_then(|()| job.enqueue(handle));
        let round = || Ok(ledger::clearing_up(|| stream.capture(work)?.destroy())?);
        section!(t, quickly, {
            glance_for_growth(t, own_resources(t), round)?;
        });
        section!(t, at_length, tags(stress), needs(Solitude), {
            check_no_growth(t, ALL_RESOURCES, round)?;
        });
        Ok(())
    }
);

case!(
    /// A live executable of a small graph takes at most 2 MiB of device memory, which is hip-tests' bound.
    #[tags(hardening, stress)]
    #[needs(Solitude)]
    fn footprint_of_an_executable(t: &Test) -> Outcome {
        const EXECUTABLES: usize = 64;
        generate!(t, shape = rows!(SHAPES, line, diamond));
        let (graph, before) = (kit(t, shape)?.built.graph, free_device_memory()?);
        (0..EXECUTABLES).try_for_each(|_| graph.instantiate().map(drop))?;
        let each = before.saturating_sub(free_device_memory()?) / EXECUTABLES;
        check!(t, each <= 2 << 20);
        Ok(())
    }
);
