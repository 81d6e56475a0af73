use crate::case::prelude::*;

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
    #[tags(core)]
    fn arguments_are_copied(t: &Test) -> Outcome {
        let out = Buffer::device(t, 56)?;
        let wide: [u32; 9] = std::array::from_fn(|index| 100 + index as u32);
        let echo = Kernel::Echo.with(&[&0x11u8, &out.ptr(), &0x2233u16, &0x4455_6677_8899_aabbu64, &wide, &0xccu8]);
        let graph = Graph::new()?;
        section!(t, by_add, tags(smoke), {
            graph.add(&echo, &[])?;
        });
        section!(t, by_set, {
            echo.set(graph.add(&Kernel::Nothing.with(&[]), &[])?)?;
        });
        echo.wipe_arguments();
        graph.run()?;
        out.check(t, &to_bytes(&[&[0x11, 0x2233, 0x8899_aabb, 0x4455_6677][..], &wide, &[0xcc]].concat()))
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
    /// The setter changes what a later instantiation runs.
    #[tags(core)]
    fn set_params(t: &Test) -> Outcome {
        let (old, new) = (Words::new(t)?, Words::new(t)?);
        let (graph, [node]) = Graph::chain([&old.step(1)])?;
        new.step(2).set(node)?;
        graph.run()?;
        old.check_steps(t, &[])?;
        new.check_steps(t, &[2])
    }
);
