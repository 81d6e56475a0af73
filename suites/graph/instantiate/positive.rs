use crate::prelude::*;

case!(
    /// Each way to instantiate runs nothing, and gives an executable that does the graph's work.
    #[tags(core)]
    fn gives_a_working_executable(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS);
        let data = Words::new(t)?;
        let (graph, _) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = output(|exec| form(exec, graph))?;
        synchronize_device()?;
        data.check_steps(t, &[])?;
        exec.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// A graph without nodes can be instantiated and launched.
    #[tags(core)]
    fn empty_graph(t: &Test) -> Outcome {
        let exec = accepted!(t, Graph::new()?.instantiate());
        accepted!(t, exec.run());
        accepted!(t, exec.destroy());
        Ok(())
    }
);

case!(
    /// An executable keeps what the graph held when it was made.
    #[tags(core)]
    fn is_a_snapshot(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [first, second]) = Graph::chain([&data.step(1), &data.step(2)])?;
        let exec = graph.instantiate()?;
        section!(t, graph_destroyed, tags(smoke), {
            graph.destroy()?;
        });
        section!(t, node_added, {
            graph.add(&data.step(9), &[second])?;
        });
        section!(t, node_destroyed, {
            first.destroy()?;
        });
        section!(t, params_set, {
            data.step(9).set(first)?;
        });
        section!(t, sibling_destroyed, {
            graph.instantiate()?.destroy()?;
        });
        exec.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// Each way to instantiate takes a captured graph too.
    #[tags(core)]
    fn captured_graph(t: &Test) -> Outcome {
        generate!(t, form = INSTANTIATE_FORMS);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        stream.begin_capture(CaptureMode::Global)?;
        data.step(1).enqueue(stream)?;
        let graph = stream.end_capture()?;
        output(|exec| form(exec, graph))?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The form with parameters reports success and no error node, also when it uploads.
    #[tags(core)]
    #[since(6, 2)]
    fn reports_success(t: &Test) -> Outcome {
        generate!(t, flags = [row("none", 0), row("upload", InstantiateFlag::Upload.0)]);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let graph = LINE.of_steps(&data)?.graph;
        let mut params =
            InstantiateParams { flags: flags.into(), uploadStream: stream, ..InstantiateParams::poisoned() };
        let exec: Exec = output(|exec| hipGraphInstantiateWithParams(exec, graph, &mut params))?;
        check!(t, (params.result_out, params.errNode_out) == (InstantiateResult::Success, Node::NULL));
        exec.launch(stream)?;
        stream.synchronize()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

const FLAGS: [Row<u32>; 3] = [
    row("none", 0),
    row("auto_free", InstantiateFlag::AutoFreeOnLaunch.0),
    row("node_priority", InstantiateFlag::UseNodePriority.0),
];

case!(
    /// An executable reports the flags that it was made with, and works with them.
    #[tags(core)]
    #[since(6, 3)]
    fn flags_read_back(t: &Test) -> Outcome {
        generate!(t, flags = FLAGS);
        let data = Words::new(t)?;
        let exec = LINE.of_steps(&data)?.graph.instantiate_with_flags(flags.into())?;
        check!(t, exec.flags()? == u64::from(flags));
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// The flags are bits, and PyTorch gives these two together.
    #[tags(parity)]
    #[since(6, 3)]
    fn flags_combine(t: &Test) -> Outcome {
        let (data, flags) = (Words::new(t)?, InstantiateFlag::AutoFreeOnLaunch.0 | InstantiateFlag::UseNodePriority.0);
        let graph = LINE.of_steps(&data)?.graph;
        section!(t, with_flags, {
            graph.instantiate_with_flags(flags.into())?.run()?;
        });
        section!(t, with_params, {
            graph.instantiate_with_params(flags.into())?.run()?;
        });
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// The form with parameters gives the executable the flags that are among them.
    #[tags(core)]
    #[since(6, 3)]
    fn flags_of_the_params_read_back(t: &Test) -> Outcome {
        generate!(t, flags = FLAGS);
        let exec = LINE.of_steps(&Words::new(t)?)?.graph.instantiate_with_params(flags.into())?;
        check!(t, exec.flags()? == u64::from(flags));
        Ok(())
    }
);
