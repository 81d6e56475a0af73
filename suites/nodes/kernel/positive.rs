use crate::prelude::*;

const GEOMETRIES: [Row<(Dim3, Dim3)>; 4] = [
    row("one_thread", (Dim3::linear(1), Dim3::linear(1))),
    row("1d", (Dim3::linear(7), Dim3::linear(96))),
    row("2d", (Dim3::new(3, 5, 1), Dim3::new(16, 2, 1))),
    row("3d", (Dim3::new(2, 3, 4), Dim3::new(5, 6, 7))),
];

case!(
    /// A kernel runs with the grid and the block that its node was given.
    #[tags(core)]
    fn geometry(t: &Test) -> Outcome {
        generate!(t, shape = GEOMETRIES);
        let ((grid, block), out) = (shape, Buffer::device(t, 28)?);
        Graph::chain([&KernelParams { gridDim: grid, blockDim: block, ..Kernel::Geometry.with(&[&out.ptr()]) }])?
            .0
            .run()?;
        let extents = [grid.to_array(), block.to_array()].concat();
        let counted = to_words(out.initial())[6].wrapping_add(extents.iter().product());
        out.check(t, &to_bytes(&[&extents[..], &[counted]].concat()))
    }
);

case!(
    /// Arguments of mixed sizes reach the kernel as they were when the node was given them.
    #[tags(parity)]
    fn arguments_are_copied(t: &Test) -> Outcome {
        let out = Buffer::device(t, ECHO_BYTES)?;
        let (echo, written) = echo(out.ptr());
        let graph = Graph::new()?;
        section!(t, by_add, tags(smoke), {
            graph.add(&echo, &[])?;
        });
        section!(t, by_set, {
            echo.set(graph.add(&Kernel::Nothing.with(&[]), &[])?)?;
        });
        echo.wipe_arguments();
        graph.run()?;
        out.check(t, &written)
    }
);

case!(
    /// A kernel without parameters needs no argument array.
    #[tags(core)]
    fn no_arguments(t: &Test) -> Outcome {
        let (graph, [node]) = accepted!(t, Graph::chain([&Kernel::Nothing.with(&[])]));
        check!(t, node.kernel_params()?.func == Kernel::Nothing.address());
        accepted!(t, graph.run());
        Ok(())
    }
);

case!(
    /// The getter returns the function, geometry and argument values that were last given.
    #[tags(core)]
    fn get_params(t: &Test) -> Outcome {
        let (grid, block) = (Dim3::new(2, 3, 4), Dim3::new(5, 6, 7));
        let given = KernelParams { gridDim: grid, blockDim: block, sharedMemBytes: 128, ..Words::new(t)?.step(5) };
        let (graph, [mut node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        section!(t, after_add, {
            node = graph.add(&given, &[])?;
        });
        section!(t, after_set, {
            given.set(node)?;
        });
        let found = node.kernel_params()?;
        check!(t, KernelParams { kernelParams: given.kernelParams, ..found } == given);
        check!(t, found.read_arguments(Kernel::Affine) == given.read_arguments(Kernel::Affine));
        Ok(())
    }
);

case!(
    /// A kernel from a module works wherever a compiled-in one does, with its arguments listed or packed.
    #[tags(core, amd)]
    fn from_a_module(t: &Test) -> Outcome {
        generate!(t, arguments = [row("listed", false), row("packed", true)]);
        let data = Words::new(t)?;
        let step = data.step(1).in_module(t.module()?)?;
        let step = if arguments { step.with_extra(Kernel::Affine) } else { step };
        let (mut graph, _) = Graph::chain([&step])?;
        section!(t, plain, {});
        section!(t, cloned, {
            graph = graph.duplicate()?;
        });
        section!(t, embedded, {
            graph = Graph::chain([&Child(graph)])?.0;
        });
        graph.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// An executable's node can change between a module's kernel and a compiled-in one.
    #[tags(core, amd)]
    fn swaps_with_a_module(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        let exec = graph.instantiate()?;
        for step in [data.step(1).in_module(t.module()?)?, data.step(2)] {
            step.set_in(exec, node)?;
            exec.run()?;
        }
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// An executable's setter can change the function.
    #[tags(core)]
    fn exec_set_function(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&Kernel::Nothing.with(&[])])?;
        let exec = graph.instantiate()?;
        data.step(1).set_in(exec, node)?;
        exec.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// What the getter returns can be given back with another grid, and keeps its arguments.
    #[tags(parity)]
    fn got_changed_and_set_back(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (graph, [node]) = Graph::chain([&KernelParams { gridDim: Dim3::linear(1), ..data.step(5) }])?;
        let mut exec = graph.instantiate()?;
        let changed = KernelParams { gridDim: data.step(5).gridDim, ..node.kernel_params()? };
        section!(t, to_the_node, {
            hipGraphKernelNodeSetParams(node, &changed)?;
            exec = graph.instantiate()?;
        });
        section!(t, to_the_executable, {
            hipGraphExecKernelNodeSetParams(exec, node, &changed)?;
        });
        section!(t, to_a_new_node, {
            graph.add(&changed, &[])?;
            node.destroy()?;
            exec = graph.instantiate()?;
        });
        exec.run()?;
        data.check_steps(t, &[5])
    }
);
