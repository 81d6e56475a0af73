use crate::prelude::*;

type Launcher = fn(KernelParams, Module, Stream) -> Result;

const LAUNCHERS: [Row<Launcher>; 3] = [
    row::<Launcher>("whole_groups", |launch, module, stream| in_work_items(launch, module, 192, stream))
        .tags(&[Tag::amd]),
    row::<Launcher>("partial_group", |launch, module, stream| in_work_items(launch, module, Words::COUNT, stream))
        .tags(&[Tag::amd]),
    row("in_blocks", |launch, _, stream| launch.enqueue(stream)),
];

fn in_work_items(launch: KernelParams, module: Module, items: u32, stream: Stream) -> Result {
    let kernel = Kernel::at(launch.func).expect("it is one of ours");
    call!({
        let KernelParams { func, extra, .. } = launch.in_module(module)?.with_extra(kernel);
        hipExtModuleLaunchKernel(ModuleKernel(func.0), items, 1, 1, 64, 1, 1, 0, stream, NULL, extra, NULL, NULL, 0)
    })
}

case!(
    /// The driver captures one library call, destroys the graph, and times each launch between two events.
    #[tags(core)]
    fn driver(t: &Test) -> Outcome {
        generate!(t, sized = LAUNCHERS);
        let (workspace, tensor, module) = (Words::new(t)?, Words::new(t)?, t.module()?);
        let (stream, start, stop, slow) = (Stream::new()?, Event::new()?, Event::new()?, delay()?);
        let graph = stream.capture(|stream| {
            workspace.buffer.fill_with(0).enqueue(stream)?;
            sized(workspace.step(5), module, stream)?;
            slow.enqueue(stream)?;
            sized(tensor.fold(workspace.buffer.ptr()), module, stream)
        })?;
        let exec = graph.instantiate()?;
        graph.destroy()?;
        for _iteration in 0..3 {
            start.record(stream)?;
            exec.launch(stream)?;
            stop.record(stream)?;
            stop.synchronize()?;
            // One of the kernels holds for 1 ms.
            check!(t, stop.milliseconds_since(start)? >= 0.5);
        }
        tensor.check_folds(t, &vec![to_bytes(&[5; Words::COUNT as usize]); 3])
    }
);
