use crate::prelude::*;

case!(
    /// A stream of any kind can be pulled into a capture.
    #[tags(core)]
    fn of_any_stream(t: &Test) -> Outcome {
        generate!(t, stream = rows!(ALL_STREAMS, blocking, per_thread, urgent));
        let (data, origin, fork) = (Words::new(t)?, Stream::new()?, stream()?);
        origin.begin_capture(CaptureMode::Global)?;
        data.step(1).enqueue(origin)?;
        fork.follow(origin)?;
        data.step(2).enqueue(fork)?;
        origin.follow(fork)?;
        data.step(3).enqueue(origin)?;
        origin.end_capture()?.run()?;
        data.check_steps(t, &[1, 2, 3])
    }
);

case!(
    /// However the waits run between an origin and two forks, the work is captured in their order.
    #[tags(core)]
    fn patterns(t: &Test) -> Outcome {
        let (data, [origin, a, b]) = (Words::new(t)?, [Stream::new()?, Stream::new()?, Stream::new()?]);
        let mut route = vec![origin, a, b, origin];
        section!(t, nested, tags(smoke), {});
        section!(t, back_through_a_fork, {
            route = vec![origin, a, b, a, origin];
        });
        section!(t, self_waits, {
            route = vec![origin, origin, a, a, origin];
        });
        section!(t, forked_twice, {
            route = vec![origin, a, origin, a, origin];
        });
        // One event serves for every wait.
        let event = Event::new()?;
        origin.begin_capture(CaptureMode::Global)?;
        for (n, hop) in route.windows(2).enumerate() {
            data.step(n as u32).enqueue(hop[0])?;
            event.record(hop[0])?;
            hop[1].wait_for(event)?;
        }
        origin.end_capture()?.run()?;
        data.check_steps(t, &(0..route.len() as u32 - 1).collect::<Vec<_>>())
    }
);

case!(
    /// A fork that has been joined can be destroyed before the capture ends.
    #[tags(parity)]
    fn destroyed_fork(t: &Test) -> Outcome {
        let (data, origin, fork) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        data.step(1).enqueue(fork)?;
        origin.follow(fork)?;
        fork.destroy()?;
        data.step(2).enqueue(origin)?;
        origin.end_capture()?.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// Destroying the origin ends the capture, and its forks are ordinary streams again.
    #[tags(parity)]
    fn destroyed_origin(t: &Test) -> Outcome {
        let (data, origin, fork) = (Words::new(t)?, Stream::new()?, Stream::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        data.step(1).enqueue(fork)?;
        origin.destroy()?;
        require!(t, fork.capture_status()? == CaptureStatus::None);
        data.step(2).enqueue(fork)?;
        fork.synchronize()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// Threads can fork from one capture at the same time.
    #[tags(core)]
    fn by_many_threads(t: &Test) -> Outcome {
        let (timeline, origin, forked) = (Timeline::new(5)?, Stream::new()?, Event::new()?);
        let forks = (0..4).map(|_| Stream::new()).collect::<Result<Vec<_>>>()?;
        origin.begin_capture(CaptureMode::Relaxed)?;
        timeline.slow_stamp(4).enqueue(origin)?;
        forked.record(origin)?;
        // The graph itself is not promised to be safe for threads, so they take turns at it.
        let turn = std::sync::Mutex::new(());
        t.in_parallel(4, |index| {
            let _turn = turn.lock();
            forks[index].wait_for(forked)?;
            Ok(timeline.stamp(index).enqueue(forks[index])?)
        })?;
        forks.iter().try_for_each(|&fork| origin.follow(fork))?;
        origin.end_capture()?.run()?;
        timeline.check(t, &[(4, 0), (4, 1), (4, 2), (4, 3)], 1)
    }
);

case!(
    /// Waits that threads make at the same moment all take effect in one capture.
    #[tags(hardening, stress)]
    fn by_waits_at_once(t: &Test) -> Outcome {
        const THREADS: usize = 8;
        for _ in 0..100 {
            let (origin, events) = (Stream::new()?, (0..THREADS).map(|_| Event::new()).collect::<Result<Vec<_>>>()?);
            let forks = (0..THREADS).map(|_| Stream::new()).collect::<Result<Vec<_>>>()?;
            origin.begin_capture(CaptureMode::Relaxed)?;
            events[0].record(origin)?;
            t.in_parallel(THREADS, |index| Ok(hipStreamWaitEvent(forks[index], events[0], 0)?))?;
            for (&fork, event) in forks.iter().zip(&events) {
                Kernel::Nothing.with(&[]).enqueue(fork)?;
                event.record(fork)?;
            }
            t.in_parallel(THREADS, |index| Ok(hipStreamWaitEvent(origin, events[index], 0)?))?;
            require!(t, origin.capture_frontier()?.1.len() == THREADS);
            origin.end_capture()?;
            for fork in forks {
                require!(t, fork.capture_status()? == CaptureStatus::None);
                fork.destroy()?;
            }
            origin.destroy()?;
        }
        Ok(())
    }
);
