use crate::prelude::*;

/// The buffers of one execution.
struct Buffers {
    input: Buffer,
    temporary: Words,
    zeroed: Words,
    result: Words,
}

/// A command buffer's nodes: a copy and a memset, a barrier, a fusion, a library call, and another fusion.
struct Commands {
    exec: Exec,
    nodes: Vec<Node>,
}

/// Where the barrier lies among the nodes.
const BARRIER: usize = 2;

impl Buffers {
    fn new(t: &Test) -> Result<Self> {
        Ok(Self {
            input: Buffer::device(t, Words::BYTES)?,
            temporary: Words::new(t)?,
            zeroed: Words::new(t)?,
            result: Words::new(t)?,
        })
    }

    fn commands(
        &self,
        stream: Stream,
        fusion: &dyn Fn(KernelParams) -> Result<KernelParams>,
    ) -> Result<[Box<dyn Work>; 6]> {
        stream.begin_capture(CaptureMode::ThreadLocal)?;
        self.temporary.step(2).enqueue(stream)?;
        let library_call = stream.end_capture()?;
        Ok([
            Box::new(self.temporary.buffer.copy_from(&self.input)),
            Box::new(MemsetParams { elementSize: 4, width: Words::COUNT as usize, ..self.zeroed.buffer.fill_with(1) }),
            Box::new(Empty),
            Box::new(fusion(KernelParams { sharedMemBytes: 512, ..self.temporary.fold(self.zeroed.buffer.ptr()) })?),
            Box::new(Child(library_call)),
            Box::new(fusion(self.result.fold(self.temporary.buffer.ptr()))?),
        ])
    }

    fn check(&self, t: &Test, steps: &[u32]) -> Outcome {
        self.result.check_folds(t, &[after_steps(self.input.initial(), steps)])
    }
}

impl Commands {
    fn record(commands: &[Box<dyn Work>]) -> Result<Self> {
        let (graph, mut nodes) = (Graph::new()?, Vec::new());
        for (index, work) in commands.iter().enumerate() {
            let after = if index <= BARRIER { &nodes[..index / BARRIER * BARRIER] } else { &nodes[index - 1..] };
            nodes.push(graph.add(&**work, after)?);
        }
        graph.instantiate().map(|exec| Self { exec, nodes })
    }

    fn update(&self, commands: &[Box<dyn Work>]) -> Result {
        (0..commands.len())
            .filter(|&index| index != BARRIER)
            .try_for_each(|index| commands[index].set_in(self.exec, self.nodes[index]))
    }
}

case!(
    /// A command buffer is recorded once, and each of its nodes is updated when the buffers move.
    #[tags(core)]
    fn command_buffer(t: &Test) -> Outcome {
        generate!(t, kernels = [row("compiled_in", false), row("from_a_module", true).tags(&[Tag::amd])]);
        let (module, stream, executions) =
            (t.module()?, Stream::new()?, [Buffers::new(t)?, Buffers::new(t)?, Buffers::new(t)?]);
        let fusion = |launch: KernelParams| if kernels { launch.in_module(module) } else { Ok(launch) };
        let commands = Commands::record(&executions[0].commands(stream, &fusion)?)?;
        commands.exec.run_in(stream)?;
        for buffers in &executions[1..] {
            commands.update(&buffers.commands(stream, &fusion)?)?;
            commands.exec.run_in(stream)?;
        }
        executions.iter().try_for_each(|buffers| buffers.check(t, &[1, 2]))
    }
);

case!(
    /// A command is switched off for one execution, and a library call may capture nothing.
    #[tags(core)]
    fn skipped_commands(t: &Test) -> Outcome {
        let (buffers, stream) = (Buffers::new(t)?, Stream::new()?);
        let mut work = buffers.commands(stream, &Ok)?;
        work[4] = Box::new(Child(stream.capture(|_| Ok(()))?));
        let commands = Commands::record(&work)?;
        commands.exec.enable(commands.nodes[3], false)?;
        commands.exec.run_in(stream)?;
        buffers.check(t, &[])
    }
);

case!(
    /// Several threads record and run command buffers at once.
    #[tags(core)]
    fn from_many_threads(t: &Test) -> Outcome {
        let own = (0..4).map(|_| Ok((Buffers::new(t)?, Stream::new()?))).collect::<Result<Vec<_>>>()?;
        t.in_parallel(own.len(), |thread| {
            let (buffers, stream) = &own[thread];
            Ok(Commands::record(&buffers.commands(*stream, &Ok)?)?.exec.launch(*stream)?)
        })?;
        synchronize_device()?;
        own.iter().try_for_each(|(buffers, _)| buffers.check(t, &[1, 2]))
    }
);
