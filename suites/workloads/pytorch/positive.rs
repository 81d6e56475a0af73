use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crate::prelude::*;

/// A model step, and the static tensors that it reads and writes.
struct Model {
    input: Buffer,
    /// The random generator's seed and offset, which each replay fills.
    generator: Buffer,
    hidden: Words,
    output: Words,
}

impl Model {
    fn new(t: &Test) -> Result<Self> {
        let tensor = || Buffer::device(t, Words::BYTES);
        Ok(Self { input: tensor()?, generator: tensor()?, hidden: Words::new(t)?, output: Words::new(t)? })
    }

    fn forward(&self, stream: Stream) -> Result {
        self.hidden.buffer.copy_from(&self.input).enqueue(stream)?;
        self.hidden.fold(self.generator.ptr()).enqueue(stream)?;
        self.output.fold(self.hidden.buffer.ptr()).enqueue(stream)
    }

    /// As `CUDAGraph::capture_end` does in the build for ROCm, which destroys the graph before the first replay.
    fn finish_capture(t: &Test, stream: Stream) -> Outcome<Exec> {
        let graph = stream.end_capture()?;
        check!(t, output::<usize>(|count| call!(hipGraphGetNodes(graph, NULL, count)))? >= 3);
        let exec = graph.instantiate_with_flags(InstantiateFlag::AutoFreeOnLaunch.0.into())?;
        graph.destroy()?;
        Ok(exec)
    }

    /// Replays with no wait in between, and checks what all the replays did.
    fn replay(&self, t: &Test, exec: Exec, stream: Stream) -> Outcome {
        let mut history = Vec::new();
        for replay in 1..=10 {
            let halves = [0, Words::BYTES / 2].map(|offset| self.generator.ptr() + offset);
            for dst in halves {
                MemsetParams { dst, width: Words::BYTES / 2, ..self.generator.fill_with(replay) }.enqueue(stream)?;
            }
            exec.launch(stream)?;
            history.push(after_steps(self.input.initial(), &[u32::from_le_bytes([replay; 4])]));
        }
        exec.destroy()?;
        synchronize_device()?;
        self.output.check_folds(t, &history)
    }
}

case!(
    /// `torch.cuda.graph`: a capture on a side stream, replayed on the current stream with a new seed each time.
    #[tags(core)]
    fn capture_and_replay(t: &Test) -> Outcome {
        generate!(t, mode = MODES, current_stream = rows!(LAUNCH_STREAMS, null.tags(&[Tag::smoke]), non_blocking));
        let (model, side) = (Model::new(t)?, Stream::new()?);
        side.begin_capture(mode)?;
        check!(
            t,
            output::<CaptureStatus>(|status| hipStreamGetCaptureInfo(side, status, NULL))? == CaptureStatus::Active
        );
        model.forward(side)?;
        model.replay(t, Model::finish_capture(t, side)?, current_stream()?)
    }
);

case!(
    /// When the graph's pool must grow, the allocator relaxes its thread's mode for that one call.
    #[tags(parity)]
    fn with_a_growing_pool(t: &Test) -> Outcome {
        let (model, side) = (Model::new(t)?, Stream::new()?);
        side.begin_capture(CaptureMode::Global)?;
        let before = exchange_capture_mode(CaptureMode::Relaxed)?;
        Memory::new(Place::Device, 2 << 20)?;
        exchange_capture_mode(before)?;
        model.forward(side)?;
        model.replay(t, Model::finish_capture(t, side)?, Stream::NULL)
    }
);

case!(
    /// The process group's watchdog thread polls the events of earlier work during a thread-local capture.
    #[tags(core)]
    fn with_a_watchdog(t: &Test) -> Outcome {
        let (model, side, event, done) = (Model::new(t)?, Stream::new()?, Event::new()?, AtomicBool::new(false));
        section!(t, work_of_another_stream, {
            event.record(Stream::new()?)?;
        });
        section!(t, work_of_the_capturing_stream, tags(parity), {
            event.record(side)?;
        });
        event.synchronize()?;
        side.begin_capture(CaptureMode::ThreadLocal)?;
        t.in_parallel(2, |thread| {
            if thread == 0 {
                let captured = model.forward(side);
                done.store(true, SeqCst);
                return Ok(captured?);
            }
            while event.is_complete()? && !done.load(SeqCst) {
                std::thread::yield_now();
            }
            Ok(())
        })?;
        model.replay(t, Model::finish_capture(t, side)?, Stream::NULL)
    }
);

case!(
    /// The autograd engine's thread adds a backward pass to the capture, forks and joins it, and later launches it.
    #[tags(core)]
    fn with_a_backward_thread(t: &Test) -> Outcome {
        let (model, side, autograd) = (Model::new(t)?, Stream::new()?, Stream::new()?);
        side.begin_capture(CaptureMode::Global)?;
        t.on_another_thread(|| {
            model.forward(side)?;
            autograd.follow(side)?;
            Ok(side.follow(autograd)?)
        })?;
        let exec = Model::finish_capture(t, side)?;
        t.on_another_thread(|| model.replay(t, exec, Stream::NULL))
    }
);

case!(
    /// Events with `external=True` time a region inside the graph.
    #[tags(core)]
    #[since(6, 4)]
    fn timed_by_external_events(t: &Test) -> Outcome {
        let (model, side, start, end, slow) = (Model::new(t)?, Stream::new()?, Event::new()?, Event::new()?, delay()?);
        side.begin_capture(CaptureMode::Global)?;
        [&Record(start) as &dyn Enqueue, &slow, &slow, &Record(end)].iter().try_for_each(|work| work.enqueue(side))?;
        model.forward(side)?;
        model.replay(t, Model::finish_capture(t, side)?, Stream::NULL)?;
        // Each of the two kernels holds for 1 ms.
        check!(t, end.milliseconds_since(start)? >= 1.0);
        Ok(())
    }
);

case!(
    /// After a capture that an exception has cut short, the side stream serves for the next.
    #[tags(parity)]
    fn after_a_failed_capture(t: &Test) -> Outcome {
        let (model, side) = (Model::new(t)?, Stream::new()?);
        side.begin_capture(CaptureMode::Global)?;
        refused!(t, side.synchronize(), StreamCaptureUnsupported);
        refused!(t, side.end_capture(), StreamCaptureInvalidated);
        require!(t, side.capture_status()? == CaptureStatus::None);
        side.begin_capture(CaptureMode::Global)?;
        model.forward(side)?;
        model.replay(t, Model::finish_capture(t, side)?, Stream::NULL)
    }
);

/// The build for ROCm leaves out the second of the two flags that the one for CUDA instantiates with.
const BUILDS: [Row<&[Function]>; 2] = [row("of_cuda", &[]), row("of_rocm", &[Function::hipGraphInstantiateWithFlags])];

case!(
    /// The calls that PyTorch itself has made give what the model says, and their stand-in work runs as often and in order.
    #[tags(parity)]
    fn recorded(t: &Test) -> Outcome {
        generate!(t, recording = recordings("pytorch"), flags = BUILDS);
        play_recording(t, recording, flags)
    }
);
