use crate::prelude::*;

case!(
    /// A process can exit with graphs, executables and user objects alive, whatever it was doing with them.
    #[tags(parity)]
    #[needs(Exit)]
    fn with_everything_alive(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let built = DIAMOND.build(|_| Kernel::Nothing.with(&[]))?;
        built.graph.add(&Child(LINE.of_steps(&data)?.graph), &built.nodes[3..])?;
        hipGraphRetainUserObject(built.graph, UserObject::new(Destructor::new(), 1)?, 1, UserObject::MOVE)?;
        let exec = built.graph.instantiate()?;
        exec.run_in(stream)?;
        data.check_steps(t, &[0, 1, 2, 3])?;
        section!(t, idle, {});
        section!(t, just_destroyed, tags(stress), {
            exec.launch(stream)?;
            exec.destroy()?;
        });
        section!(t, launch_in_flight, tags(stress), {
            delay()?.enqueue(stream)?;
            exec.launch(stream)?;
        });
        section!(t, capture_open, tags(stress), {
            stream.begin_capture(CaptureMode::Relaxed)?;
            Stream::new()?.follow(stream)?;
        });
        Ok(())
    }
);
