use crate::prelude::*;

const SEEDS: usize = 24;
const STEPS: usize = 60;

case!(
    /// Any sequence of launches, records and waits over three to five streams captures the order that it describes.
    #[tags(core)]
    fn match_the_model(t: &Test) -> Outcome {
        generate!(t, waits = WAITS);
        let (mut starts_with_work, mut replaces_helpers, mut reuses) = (true, false, false);
        section!(t, plain, {});
        section!(t, records_before_any_work, {
            starts_with_work = false;
        });
        section!(t, helpers_destroyed, tags(parity), {
            replaces_helpers = true;
        });
        section!(t, streams_and_events_reused, {
            reuses = true;
        });
        // A script that fails may leave its streams capturing, so only one that passes hands them on.
        let mut handed_on = None;
        for seed in 0..SEEDS {
            subcase!(t, "script {seed}", {
                let mut cast = handed_on.take().map_or_else(|| Cast::new(if reuses { 5 } else { 3 + seed % 3 }), Ok)?;
                let mut script = cast.begin(seed, waits)?;
                starts_with_work.then(|| script.launch(0)).transpose()?;
                for step in 1..=STEPS {
                    if replaces_helpers && step % 15 == 0 { script.replace_a_helper()? } else { script.step()? }
                }
                script.end_and_check(t)?;
                cast.rotate();
                handed_on = reuses.then_some(cast);
            });
        }
        Ok(())
    }
);

case!(
    /// Two captures whose calls alternate each get their own graph.
    #[tags(core)]
    fn two_at_once(t: &Test) -> Outcome {
        for seed in 0..SEEDS / 2 {
            let other_seed = seed + 100;
            subcase!(t, "scripts {seed} and {other_seed}", {
                let (mut one, mut other) = (Cast::new(3)?, Cast::new(4)?);
                let mut scripts = [
                    one.begin(seed, |_, recorder| recorder == 0)?,
                    other.begin(other_seed, |_, recorder| recorder == 0)?,
                ];
                scripts.iter_mut().try_for_each(|script| script.launch(0))?;
                (0..2 * STEPS).try_for_each(|step| scripts[step % 2].step())?;
                scripts.into_iter().try_for_each(|script| script.end_and_check(t))?;
            });
        }
        Ok(())
    }
);

case!(
    /// An event that is recorded before any work of a capture brings nothing from the capture before.
    #[tags(core)]
    fn event_reused_before_any_work(t: &Test) -> Outcome {
        let (data, origin, fork, event) = (Words::new(t)?, Stream::new()?, Stream::new()?, Event::new()?);
        origin.capture(|origin| data.step(1).enqueue(origin).and_then(|()| event.record(origin)))?;
        origin.begin_capture(CaptureMode::Global)?;
        event.record(origin)?;
        fork.wait_for(event)?;
        require!(t, fork.capture_frontier()?.1.is_empty());
        data.step(2).enqueue(fork)?;
        origin.follow(fork)?;
        origin.end_capture()?.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// An event keeps its place in a capture when the fork that recorded it is destroyed.
    #[tags(parity)]
    fn event_outlives_its_fork(t: &Test) -> Outcome {
        let (data, origin, fork, event) = (Words::new(t)?, Stream::new()?, Stream::new()?, Event::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        data.step(1).enqueue(fork)?;
        event.record(fork)?;
        fork.destroy()?;
        origin.wait_for(event)?;
        data.step(2).enqueue(origin)?;
        let graph = origin.end_capture()?;
        require!(t, graph.edges()?.len() == 1);
        graph.run()?;
        data.check_steps(t, &[1, 2])
    }
);

case!(
    /// Destroying a fork leaves the streams that were forked from it in the capture.
    #[tags(parity)]
    fn fork_outlives_its_parent(t: &Test) -> Outcome {
        let (data, [origin, parent, fork]) = (Words::new(t)?, [Stream::new()?, Stream::new()?, Stream::new()?]);
        origin.begin_capture(CaptureMode::Global)?;
        parent.follow(origin)?;
        fork.follow(parent)?;
        parent.destroy()?;
        require!(t, fork.capture_status()? == CaptureStatus::Active);
        data.step(1).enqueue(fork)?;
        origin.follow(fork)?;
        origin.end_capture()?.run()?;
        data.check_steps(t, &[1])
    }
);

case!(
    /// The end of a capture leaves alone the streams that were made after one of its forks was destroyed.
    #[tags(parity)]
    fn fork_of_two_streams_destroyed(t: &Test) -> Outcome {
        let [origin, sibling, fork] = [Stream::new()?, Stream::new()?, Stream::new()?];
        origin.begin_capture(CaptureMode::Relaxed)?;
        sibling.follow(origin)?;
        fork.follow(origin)?;
        fork.follow(sibling)?;
        origin.follow(fork)?;
        fork.destroy()?;
        // One of these is likely to get the fork's memory.
        let later = (0..16).map(|_| Stream::new()).collect::<Result<Vec<Stream>>>()?;
        later.iter().try_for_each(|stream| stream.begin_capture(CaptureMode::Relaxed))?;
        origin.end_capture()?;
        for stream in later {
            require!(t, stream.capture_status()? == CaptureStatus::Active);
        }
        Ok(())
    }
);
