use crate::prelude::*;

type Launcher = fn(Exec, Stream) -> Result;

const LAUNCHERS: [Row<Launcher>; 2] =
    [row("plain", Exec::launch), row("per_thread", |exec, stream| call!(hipGraphLaunch_spt(exec, stream)))];

case!(
    /// Each way to instantiate keeps every edge of a long graph, however the graph was built.
    #[tags(core)]
    fn every_form_keeps_edges(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS, built = [row("by_hand", (120, false)), row("captured", (14, true))]);
        let (nodes, is_captured) = built;
        let (timeline, edges) = (Timeline::new(nodes)?, chain_of(nodes));
        let graph = if is_captured {
            Stream::new()?.capture(|stream| (0..nodes).try_for_each(|index| timeline.stamp(index).enqueue(stream)))?
        } else {
            Shape { nodes, edges: &edges }.on(&timeline)?.graph
        };
        timeline.check_launches(t, output(|exec| form(exec, graph))?, &edges)
    }
);

case!(
    /// Each way to instantiate works again and again, on any thread, for a graph of any size.
    #[tags(core)]
    fn instantiations(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS, nodes = [0usize, 1100], thread = THREADS);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let graph = Shape { nodes, edges: &chain_of(nodes) }.of_steps(&data)?.graph;
        for _ in 0..4 {
            thread.call(t, || output(|exec| form(exec, graph)))?.run_in(stream)?;
        }
        data.check_steps(t, &Vec::from_iter(0..nodes as u32).repeat(4))
    }
);

case!(
    /// Each of many launches runs once, in its place in the stream that it was given.
    #[tags(core)]
    fn launches(t: &Test) -> Outcome {
        generate!(t, by = LAUNCHERS);
        let (data, mut stream, mut steps) = (Words::new(t)?, Stream::new()?, Vec::new());
        let (exec, delay) = (Graph::chain([&data.step(1)])?.0.instantiate()?, delay()?);
        section!(t, in_one_stream, {
            (0..1100).try_for_each(|_| by(exec, stream))?;
            steps = vec![1; 1100];
        });
        section!(t, from_other_threads_in_new_streams, {
            for _ in 0..6 {
                stream.synchronize()?;
                stream = Stream::new()?;
                [delay, data.step(2)].iter().try_for_each(|work| work.enqueue(stream))?;
                Caller::Other.call(t, || by(exec, stream))?;
                steps.extend([2, 1]);
            }
        });
        stream.synchronize()?;
        data.check_steps(t, &steps)
    }
);

case!(
    /// Every one of many updates reaches every node of a graph of any size, from any thread.
    #[tags(core)]
    fn updates(t: &Test) -> Outcome {
        generate!(t, size = [row("often", (2, 40)), row("large", (600, 2))], thread = THREADS);
        let ((nodes, updates), data, stream) = (size, Words::new(t)?, Stream::new()?);
        let version = |number: usize| {
            Shape { nodes, edges: &chain_of(nodes) }.build(|index| data.step((number * nodes + index) as u32))
        };
        let exec = version(updates)?.graph.instantiate()?;
        for number in 0..updates {
            let graph = version(number)?.graph;
            thread.call(t, || exec.update(graph))?;
            exec.run_in(stream)?;
        }
        data.check_steps(t, &Vec::from_iter(0..(updates * nodes) as u32))
    }
);

case!(
    /// A node is switched off and on again and again, from any thread, and says which it is after each launch.
    #[tags(core)]
    fn switches(t: &Test) -> Outcome {
        generate!(t, thread = THREADS);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let (graph, [_, node]) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = graph.instantiate()?;
        for enabled in [false, true].repeat(10) {
            thread.call(t, || exec.enable(node, enabled))?;
            exec.run_in(stream)?;
            check!(t, thread.call(t, || exec.enabled(node))? == u32::from(enabled));
        }
        data.check_steps(t, &[1, 1, 2].repeat(10))
    }
);

case!(
    /// No upload runs the graph, and no launch or update changes the executable's flags.
    #[tags(core)]
    #[since(6, 3)]
    fn uploads(t: &Test) -> Outcome {
        let (data, stream, flags) = (Words::new(t)?, Stream::new()?, InstantiateFlag::AutoFreeOnLaunch.0.into());
        let exec = Graph::chain([&data.step(1)])?.0.instantiate_with_flags(flags)?;
        for _ in 0..3 {
            hipGraphUpload(exec, stream)?;
            hipGraphUpload(exec, stream)?;
            exec.run_in(stream)?;
        }
        exec.update(Graph::chain([&data.step(2)])?.0)?;
        check!(t, exec.flags()? == flags);
        data.check_steps(t, &[1; 3])
    }
);

case!(
    /// A captured graph can be cloned many times, and so can each clone in turn.
    #[tags(core)]
    fn clones(t: &Test) -> Outcome {
        generate!(t, of = [row("the_original", false), row("the_last_clone", true)]);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let mut source = stream.capture(|stream| (1..=3).try_for_each(|n| data.step(n).enqueue(stream)))?;
        for _ in 0..20 {
            let clone = source.duplicate()?;
            check!(t, clone.topology()?.degrees() == [(0, 1), (1, 0), (1, 1)]);
            clone.instantiate()?.run_in(stream)?;
            source = if of { clone } else { source };
        }
        data.check_steps(t, &[1, 2, 3].repeat(20))
    }
);

case!(
    /// A node stays disabled through a change of its work, and does the new work once it is enabled.
    #[tags(core)]
    fn changes_while_disabled(t: &Test) -> Outcome {
        generate!(t, kind = SWITCHABLE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (graph, [node]) = Graph::chain([&*old])?;
        let exec = graph.instantiate()?;
        exec.enable(node, false)?;
        new.set_in(exec, node)?;
        check!(t, exec.enabled(node)? == 0);
        exec.enable(node, true)?;
        exec.run()?;
        new.check(t, true)
    }
);

case!(
    /// After an update a disabled node still says that it is disabled.
    #[tags(parity)]
    fn updates_while_disabled(t: &Test) -> Outcome {
        let (graph, [node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        let exec = graph.instantiate()?;
        exec.enable(node, false)?;
        exec.update(graph.duplicate()?)?;
        check!(t, exec.enabled(node)? == 0);
        Ok(())
    }
);

case!(
    /// After a change of its work a disabled node still says that it is disabled.
    #[tags(core)]
    fn set_while_disabled(t: &Test) -> Outcome {
        generate!(t, kind = SWITCHABLE_KINDS);
        let (graph, [node]) = Graph::chain([&*kind.example(t)?])?;
        let exec = graph.instantiate()?;
        exec.enable(node, false)?;
        kind.example(t)?.set_in(exec, node)?;
        check!(t, exec.enabled(node)? == 0);
        Ok(())
    }
);
