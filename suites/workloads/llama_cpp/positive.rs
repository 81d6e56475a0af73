use crate::prelude::*;

/// The graph and the executable that a backend context keeps.
#[derive(Default)]
struct Backend {
    graph: Option<Graph>,
    exec: Option<Exec>,
    instantiations: usize,
}

impl Backend {
    /// Captures, and updates the executable or makes a new one. Any error but a failed update would abort the program.
    fn evaluate(&mut self, stream: Stream, work: impl FnOnce() -> Result) -> Result {
        stream.begin_capture(CaptureMode::Relaxed)?;
        work()?;
        self.graph.take().map(Graph::destroy).transpose()?;
        let graph = *self.graph.insert(stream.end_capture()?);
        // Even a new executable is updated, with the graph that it is made of.
        let exec = self.exec.map_or_else(|| self.instantiate(graph), Ok)?;
        match exec.update(graph) {
            Err(CallError::Refused(_, Error::GraphExecUpdateFailure)) => {
                _ = call!(hipGetLastError());
                exec.destroy()?;
                self.instantiate(graph)?.launch(stream)
            }
            outcome => outcome.and_then(|_| exec.launch(stream)),
        }
    }

    fn instantiate(&mut self, graph: Graph) -> Result<Exec> {
        self.instantiations += 1;
        Ok(*self.exec.insert(graph.instantiate()?))
    }
}

case!(
    /// A token whose arguments have changed is captured anew. The executable is replaced only when the shape changes.
    #[tags(parity)]
    fn decode(t: &Test) -> Outcome {
        generate!(t, tokens = [row("30", 30), row("3000", 3000).tags(&[Tag::stress])]);
        let (data, cache, stream, mut backend) = (Words::new(t)?, Words::new(t)?, Stream::new()?, Backend::default());
        let mut steps = Vec::new();
        for token in 0..tokens {
            let layers: Vec<u32> = (0..6 + token / 10 % 2).map(|layer| 10 * token + layer).collect();
            backend.evaluate(stream, || {
                layers.iter().try_for_each(|&n| data.step(n).enqueue(stream))?;
                cache.buffer.copy_from(&data.buffer).enqueue(stream)
            })?;
            steps.extend(layers);
        }
        stream.synchronize()?;
        check!(t, backend.instantiations == tokens as usize / 10);
        cache.buffer.check(t, &after_steps(data.buffer.initial(), &steps))
    }
);

case!(
    /// A graph whose nodes have changed type fails to update with the one error that the backend survives.
    #[tags(core)]
    fn another_operation(t: &Test) -> Outcome {
        let (data, stream, mut backend) = (Words::new(t)?, Stream::new()?, Backend::default());
        backend.evaluate(stream, || data.step(1).enqueue(stream).and_then(|()| data.step(2).enqueue(stream)))?;
        backend.evaluate(stream, || {
            data.buffer.fill_with(7).enqueue(stream).and_then(|()| data.step(3).enqueue(stream))
        })?;
        stream.synchronize()?;
        check!(t, backend.instantiations == 2);
        accepted!(t, hipGetLastError());
        data.buffer.check(t, &after_steps(&[7; Words::BYTES], &[3]))
    }
);

case!(
    /// Versions of early 2025 keep the graph, point its copy kernels at each token's place in the cache, and update.
    #[tags(parity)]
    fn patched_arguments(t: &Test) -> Outcome {
        let (slots, stream) = ([Words::new(t)?, Words::new(t)?, Words::new(t)?], Stream::new()?);
        let graph = stream.capture(|stream| slots[0].step(1).enqueue(stream))?;
        let (exec, node) = (graph.instantiate()?, graph.nodes()?[0]);
        for slot in &slots {
            KernelParams { kernelParams: slot.step(1).kernelParams, ..node.kernel_params()? }.set(node)?;
            exec.update(graph)?;
            exec.launch(stream)?;
        }
        stream.synchronize()?;
        slots.iter().try_for_each(|slot| slot.check_steps(t, &[1]))
    }
);

case!(
    /// The calls that llama.cpp itself has made give what the model says, and their stand-in work runs as often and in order.
    #[tags(parity)]
    fn recorded(t: &Test) -> Outcome {
        generate!(t, recording = recordings("llama_cpp"));
        play_recording(t, recording, &[])
    }
);
