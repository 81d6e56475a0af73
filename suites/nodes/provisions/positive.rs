use crate::prelude::*;

/// Gives an executable that runs the kernel once.
type Way = fn(KernelParams) -> Result<Exec>;

fn nothing() -> KernelParams {
    Kernel::Nothing.with(&[])
}

fn on_a_branch(kernel: KernelParams) -> Result<Exec> {
    DIAMOND.build(|index| if index == 2 { kernel } else { nothing() })?.graph.instantiate()
}

const WAYS: [Row<Way>; 7] = [
    row("alone", |kernel| Graph::chain([&kernel])?.0.instantiate()),
    row("on_a_branch", on_a_branch),
    row("in_a_child", |kernel| Graph::chain([&nothing(), &kernel])?.0.nested(1)?.instantiate()),
    row("captured", |kernel| Stream::new()?.capture(|stream| kernel.enqueue(stream))?.instantiate()),
    row("by_a_setter", |kernel| Entry::ExecSet.executable(&nothing(), &kernel)),
    row("by_an_update", |kernel| {
        let exec = Graph::chain([&nothing()])?.0.instantiate()?;
        exec.update(Graph::chain([&kernel])?.0).map(|_| exec)
    }),
    row("instantiated_twice", |kernel| {
        let (graph, _) = Graph::chain([&kernel])?;
        graph.instantiate().and_then(|_| graph.instantiate())
    }),
];

/// Launches it twice, each time in a stream that has had no work.
#[track_caller]
fn check_runs(t: &Test, kernel: Kernel, way: impl FnOnce(KernelParams) -> Result<Exec>) -> Outcome {
    const VALUE: u32 = 0x1234_5678;
    let out = Buffer::new(t, Place::Pinned, 4)?;
    let exec = way(kernel.with(&[&out.ptr(), &VALUE]))?;
    for _launch in 0..2 {
        let stream = Stream::new()?;
        call!(hipGraphLaunch(exec, stream))?;
        stream.synchronize()?;
        out.check(t, &to_bytes(&[VALUE]))?;
        out.restore()?;
    }
    Ok(())
}

case!(
    /// A process's first kernel that calls malloc can be in a graph, however it has come there.
    #[tags(parity)]
    #[needs(Exit)]
    fn first_to_allocate(t: &Test) -> Outcome {
        generate!(t, way = WAYS);
        check_runs(t, Kernel::Allocate, way)
    }
);

case!(
    /// So can a second device's, when the first device already has its heap.
    #[tags(parity, multigpu)]
    #[needs(Exit)]
    fn first_to_allocate_on_a_second_device(t: &Test) -> Outcome {
        for device in [t.device(), t.peer()] {
            hipSetDevice(device)?;
            check_runs(t, Kernel::Allocate, |kernel| Graph::chain([&kernel])?.0.instantiate())?;
        }
        Ok(())
    }
);

case!(
    /// A process's first kernel that calls printf can be in a graph, however it has come there.
    #[tags(parity)]
    #[needs(Exit)]
    fn first_to_print(t: &Test) -> Outcome {
        generate!(t, way = rows!(WAYS, alone, on_a_branch, by_a_setter));
        check_runs(t, Kernel::Print, way)
    }
);

case!(
    /// Once a plain launch has called malloc or printf, so can a kernel in any graph, even if that stream has gone.
    #[tags(parity)]
    #[needs(Exit)]
    fn after_a_plain_launch(t: &Test) -> Outcome {
        let (out, stream) = (Buffer::device(t, 4)?, Stream::new()?);
        let kernels = [Kernel::Allocate, Kernel::Print];
        kernels.iter().try_for_each(|kernel| kernel.with(&[&out.ptr(), &0u32]).enqueue(stream))?;
        stream.synchronize()?;
        stream.destroy()?;
        for (kernel, (name, way)) in kernels.into_iter().flat_map(|it| named(&WAYS).map(move |way| (it, way))) {
            subcase!(t, "{kernel:?} {name}", {
                check_runs(t, kernel, way)?;
            });
        }
        Ok(())
    }
);

case!(
    /// A kernel gets the private and the shared memory that its code asks for, however it has come into a graph.
    #[tags(parity)]
    fn memory_of_its_own(t: &Test) -> Outcome {
        generate!(t, way = WAYS);
        check_runs(t, Kernel::Spill, way)
    }
);

fn launch_cooperatively(it: KernelParams, stream: Stream) -> Result {
    call!(hipLaunchCooperativeKernel(it.func, it.gridDim, it.blockDim, it.kernelParams, 0, stream))
}

type CooperativeWay = fn(KernelParams) -> Result<Graph>;

const COOPERATIVE_WAYS: [Row<CooperativeWay>; 2] = [
    row("captured", |kernel| {
        let graph = Stream::new()?.capture(|stream| launch_cooperatively(kernel, stream))?;
        // If the launch has escaped the capture, it must not race with the check.
        synchronize_device().map(|()| graph)
    }),
    row("by_its_attribute", |kernel| {
        let (graph, [node]) = Graph::chain([&kernel])?;
        node.set_attribute(AttributeId::Cooperative, 1).map(|()| graph)
    }),
];

case!(
    /// A cooperative kernel in a graph is launched so that its blocks can wait for each other, as it is outside one.
    #[tags(core, amd)]
    #[needs(CooperativeLaunch)]
    fn cooperative(t: &Test) -> Outcome {
        generate!(t, way = COOPERATIVE_WAYS);
        let (out, stream) = (Buffer::device(t, 4)?, Stream::new()?);
        launch_cooperatively(Kernel::Cooperate.with(&[&out.ptr(), &7u32]), stream)?;
        stream.synchronize()?;
        out.check(t, &to_bytes(&[7]))?;
        section!(t, itself, {
            check_runs(t, Kernel::Cooperate, |kernel| way(kernel)?.instantiate())?;
        });
        section!(t, cloned, {
            check_runs(t, Kernel::Cooperate, |kernel| way(kernel)?.duplicate()?.instantiate())?;
        });
        Ok(())
    }
);
