use crate::prelude::*;

/// How many threads there are, and how many graphs each makes.
const CROWDS: [Row<(usize, u32)>; 2] = [row("few", (4, 8)), row("many", (16, 200)).tags(&[Tag::stress])];

case!(
    /// Threads that each build or capture, instantiate, update, launch and destroy their own graphs lose no node.
    #[tags(core)]
    fn each_with_its_own_graphs(t: &Test) -> Outcome {
        generate!(t, crowd = CROWDS, made_by = [row("adders", false), row("capture", true)]);
        let (threads, rounds) = crowd;
        let own = (0..threads).map(|_| Ok((Words::new(t)?, Stream::new()?))).collect::<Result<Vec<_>>>()?;
        let ids = t.in_parallel(threads, |thread| {
            let ((data, stream), mut ids) = (&own[thread], Vec::new());
            for round in 0..rounds {
                let graph = if made_by {
                    stream.begin_capture(CaptureMode::ThreadLocal)?;
                    ids.push(stream.capture_info()?.1);
                    (0..4).try_for_each(|n| data.step(4 * round + n).enqueue(*stream))?;
                    stream.end_capture()?
                } else {
                    LINE.build(|n| data.step(4 * round + n as u32))?.graph
                };
                let exec = graph.instantiate()?;
                exec.update(graph)?;
                exec.launch(*stream)?;
                graph.destroy()?;
                exec.destroy()?;
            }
            Ok(ids)
        })?;
        synchronize_device()?;
        let ids = ids.concat();
        check!(t, ids.iter().collect::<std::collections::BTreeSet<_>>().len() == ids.len());
        own.iter().try_for_each(|(data, _)| data.check_steps(t, &(0..4 * rounds).collect::<Vec<_>>()))
    }
);

case!(
    /// Threads can launch their own branching graphs at the same time, and each node runs once a launch.
    #[tags(core)]
    fn launching_at_once(t: &Test) -> Outcome {
        generate!(t, crowd = CROWDS);
        let timelines = (0..crowd.0).map(|_| Timeline::new(DIAMOND.nodes)).collect::<Result<Vec<_>>>()?;
        t.in_parallel(crowd.0, |thread| {
            let (exec, stream) = (DIAMOND.on(&timelines[thread])?.graph.instantiate()?, Stream::new()?);
            Ok((0..crowd.1).try_for_each(|_| exec.run_in(stream))?)
        })?;
        timelines.iter().try_for_each(|timeline| timeline.check(t, DIAMOND.edges, crowd.1))
    }
);

case!(
    /// A graph can pass from thread to thread, each of which has ended before the next takes it.
    #[tags(core)]
    fn handed_on(t: &Test) -> Outcome {
        let (data, timeline) = (Words::new(t)?, Timeline::new(DIAMOND.nodes)?);
        let child = t.on_another_thread(|| Ok(Stream::PER_THREAD.capture(|stream| data.step(1).enqueue(stream))?))?;
        let graph = t.on_another_thread(|| Ok(DIAMOND.on(&timeline)?.graph))?;
        let exec = t.on_another_thread(|| Ok(graph.add(&Child(child), &[]).and_then(|_| graph.instantiate())?))?;
        t.on_another_thread(|| Ok(exec.run_in(Stream::PER_THREAD)?))?;
        t.on_another_thread(|| Ok(exec.destroy()?))?;
        synchronize_device()?;
        timeline.check(t, DIAMOND.edges, 1)?;
        data.check_steps(t, &[1])
    }
);
