use crate::prelude::*;

case!(
    /// In each launch, a record node's event completes only after the work before the node.
    #[tags(core)]
    fn record_completes(t: &Test) -> Outcome {
        generate!(t, flags = [EventFlags::Default, EventFlags::BlockingSync, EventFlags::DisableTiming]);
        let (timeline, log, event, stream) =
            (Timeline::new(1)?, HostLog::default(), Event::with_flags(flags)?, Stream::new()?);
        let exec = Graph::chain([&timeline.slow_stamp(0), &log.entry(1), &Record(event)])?.0.instantiate()?;
        for launches in 1..=3 {
            exec.launch(stream)?;
            event.synchronize()?;
            check!(t, log.entries().len() == launches);
        }
        Ok(())
    }
);

case!(
    /// Two record nodes time the work between them.
    #[tags(core, smoke)]
    fn elapsed_time(t: &Test) -> Outcome {
        let (timeline, start, end) = (Timeline::new(3)?, Event::new()?, Event::new()?);
        Graph::chain([&Record(start), &timeline.slow_stamp(2), &Record(end)])?.0.run()?;
        // The kernel holds for 3 ms.
        let milliseconds = end.milliseconds_since(start)?;
        check!(t, milliseconds >= 1.0);
        check!(t, milliseconds < 30_000.0);
        Ok(())
    }
);

case!(
    /// A wait node holds back the work after it until its event's latest record completes.
    #[tags(core)]
    fn wait_holds_work(t: &Test) -> Outcome {
        let (timeline, event, producer, mut consumer) =
            (Timeline::new(2)?, Event::new()?, Stream::new()?, Stream::new()?);
        let (slow, after) = (timeline.slow_stamp(1), timeline.stamp(0));
        let mut recording = Some(Graph::chain([&slow, &Record(event)])?.0.instantiate()?);
        let waiting = Graph::chain([&Wait(event), &after])?.0.instantiate()?;
        section!(t, graph_in_another_stream, {});
        section!(t, graph_in_the_same_stream, {
            consumer = producer;
        });
        section!(t, plain_record, {
            recording = None;
        });
        for launches in 1..=3 {
            recording.map_or_else(
                || slow.enqueue(producer).and_then(|()| event.record(producer)),
                |exec| exec.launch(producer),
            )?;
            waiting.launch(consumer)?;
            consumer.synchronize()?;
            timeline.check(t, &[(1, 0)], launches)?;
            producer.synchronize()?;
        }
        Ok(())
    }
);

case!(
    /// One graph can record an event and wait for it.
    #[tags(core)]
    fn record_and_wait_in_one_graph(t: &Test) -> Outcome {
        let (data, event) = (Words::new(t)?, Event::new()?);
        let exec = Graph::chain([&data.step(1), &Record(event), &Wait(event), &data.step(2)])?.0.instantiate()?;
        exec.run()?;
        exec.run()?;
        data.check_steps(t, &[1, 2, 1, 2])
    }
);

case!(
    /// A wait node that is given another event waits for that one.
    #[tags(core)]
    fn wait_is_redirected(t: &Test) -> Outcome {
        let (timeline, old, new, producer) = (Timeline::new(2)?, Event::completed()?, Event::new()?, Stream::new()?);
        let (graph, [node, _]) = Graph::chain([&Wait(old), &timeline.stamp(0)])?;
        let (mut exec, consumer) = (graph.instantiate()?, Stream::new()?);
        section!(t, set, {
            Wait(new).set(node)?;
            check!(t, node.awaited_event()? == new);
            exec = graph.instantiate()?;
        });
        section!(t, exec_set, {
            Wait(new).set_in(exec, node)?;
            check!(t, node.awaited_event()? == old);
        });
        section!(t, whole_graph, {
            exec.update(Graph::chain([&Wait(new), &timeline.stamp(0)])?.0)?;
        });
        timeline.slow_stamp(1).enqueue(producer)?;
        new.record(producer)?;
        exec.launch(consumer)?;
        consumer.synchronize()?;
        timeline.check(t, &[(1, 0)], 1)
    }
);

case!(
    /// The getter returns a record node's event, as last set in the graph and not in an executable.
    #[tags(core)]
    fn get_recorded_event(t: &Test) -> Outcome {
        let (old, new) = (Event::new()?, Event::new()?);
        let (graph, [node]) = Graph::chain([&Record(old)])?;
        Record(new).set_in(graph.instantiate()?, node)?;
        check!(t, node.recorded_event()? == old);
        Record(new).set(node)?;
        check!(t, node.recorded_event()? == new);
        Ok(())
    }
);

case!(
    /// An executable's record node can be given an event of another device.
    #[tags(core, multigpu)]
    fn event_of_another_device(t: &Test) -> Outcome {
        let (log, foreign, stream) = (HostLog::default(), t.on_peer(Event::new)?, Stream::new()?);
        let (graph, [_, node]) = Graph::chain([&log.entry(1), &Record(Event::new()?)])?;
        let exec = graph.instantiate()?;
        Record(foreign).set_in(exec, node)?;
        exec.launch(stream)?;
        foreign.synchronize()?;
        check!(t, log.entries() == [1]);
        Ok(())
    }
);

/// Makes a graph of a first piece of work and a second, in that order.
type Pairing = fn(&dyn Both, &dyn Both) -> Result<Graph>;

trait Both: Work + Enqueue {}
impl<T: Work + Enqueue> Both for T {}

const PAIRINGS: [Row<Pairing>; 2] = [
    row("adders", |first, second| Graph::chain([first, second]).map(|(graph, _)| graph)),
    row::<Pairing>("external_flags", |first, second| {
        Stream::new()?.capture(|stream| first.enqueue(stream).and_then(|()| second.enqueue(stream)))
    })
    .since(6, 4),
];

/// Waits for the event in one way, and then stamps.
type Observer = fn(Event, KernelParams, Stream) -> Result;

const OBSERVERS: [Row<Observer>; 4] = [
    row("synchronize", |event, stamp, stream| event.synchronize().and_then(|()| stamp.enqueue(stream))),
    row("query", |event, stamp, stream| {
        // An event that is pending is right to say so. One that says it is complete must be.
        if !event.is_complete()? {
            event.synchronize()?;
        }
        stamp.enqueue(stream)
    }),
    row("another_stream", |event, stamp, stream| stream.wait_for(event).and_then(|()| stamp.enqueue(stream))),
    row("another_graph", |event, stamp, stream| Graph::chain([&Wait(event), &stamp])?.0.instantiate()?.launch(stream)),
];

case!(
    /// To any observer, a record node's event is pending until the work before it is done, in each launch.
    #[tags(core)]
    fn seen_from_outside(t: &Test) -> Outcome {
        generate!(t, made_by = PAIRINGS, seen_by = OBSERVERS);
        let (timeline, mut event, [producer, consumer]) =
            (Timeline::new(2)?, Event::completed()?, [Stream::new()?, Stream::new()?]);
        let exec = made_by(&timeline.stamp(0), &Record(event))?.instantiate()?;
        section!(t, own_event, {});
        section!(t, replaced_event, {
            event = Event::completed()?;
            exec.update(made_by(&timeline.stamp(0), &Record(event))?)?;
        });
        (0..3).try_for_each(|_| {
            timeline.check_each_edge(t, &[(0, 1)], || {
                exec.launch(producer).and_then(|()| seen_by(event, timeline.stamp(1), consumer))
            })
        })
    }
);

case!(
    /// A wait node waits for its event's latest record in each launch, whether or not work comes before the node.
    #[tags(core)]
    fn waits_for_the_outside(t: &Test) -> Outcome {
        generate!(t, made_by = PAIRINGS);
        let (timeline, event, [producer, consumer]) =
            (Timeline::new(2)?, Event::completed()?, [Stream::new()?, Stream::new()?]);
        let mut graph = Graph::NULL;
        section!(t, as_a_root, {
            graph = made_by(&Wait(event), &timeline.stamp(1))?;
        });
        section!(t, after_a_kernel, {
            graph = made_by(&Kernel::Nothing.with(&[]), &Wait(event))?;
            require!(t, graph.edges()?.len() == 1);
            graph.add(&timeline.stamp(1), &[graph.edges()?[0].1])?;
        });
        let exec = graph.instantiate()?;
        (0..3).try_for_each(|_| {
            timeline.check_each_edge(t, &[(0, 1)], || {
                timeline.stamp(0).enqueue(producer)?;
                event.record(producer).and_then(|()| exec.launch(consumer))
            })
        })
    }
);

case!(
    /// Record nodes give the times of the latest launch.
    #[tags(core)]
    fn time_each_launch(t: &Test) -> Outcome {
        let (before, start, end, stream) = (Event::new()?, Event::new()?, Event::new()?, Stream::new()?);
        let exec = Graph::chain([&Record(start), &Timeline::new(3)?.slow_stamp(2), &Record(end)])?.0.instantiate()?;
        for _launch in 0..3 {
            before.record(stream)?;
            exec.run_in(stream)?;
            check!(t, start.milliseconds_since(before)? >= 0.0);
            // The kernel holds for 3 ms.
            check!(t, end.milliseconds_since(start)? >= 1.0);
        }
        Ok(())
    }
);

case!(
    /// Each of several branches that wait for one event waits for it.
    #[tags(core)]
    fn awaited_on_each_branch(t: &Test) -> Outcome {
        let (timeline, graph, event) = (Timeline::new(4)?, Graph::new()?, Event::completed()?);
        for branch in 1..4 {
            graph.add(&timeline.stamp(branch), &[graph.add(&Wait(event), &[])?])?;
        }
        let (exec, beside, stream) = (graph.instantiate()?, Stream::new()?, Stream::new()?);
        timeline.check_each_edge(t, &[(0, 1), (0, 2), (0, 3)], || {
            timeline.slow_stamp(0).enqueue(beside)?;
            event.record(beside)?;
            exec.launch(stream)
        })
    }
);

case!(
    /// An external record becomes a node in a fork, as it does in the origin.
    #[tags(parity)]
    #[since(6, 4)]
    fn external_record_in_a_fork(t: &Test) -> Outcome {
        let (origin, fork, event) = (Stream::new()?, Stream::new()?, Event::new()?);
        origin.begin_capture(CaptureMode::Global)?;
        fork.follow(origin)?;
        hipEventRecordWithFlags(event, fork, Event::EXTERNAL)?;
        origin.follow(fork)?;
        check!(t, origin.end_capture()?.node_types()? == [NodeType::EventRecord]);
        Ok(())
    }
);

case!(
    /// A wait node takes an event whose stream has been destroyed since the record, as `hipStreamWaitEvent` does.
    #[tags(parity)]
    fn wait_outlives_the_recording_stream(t: &Test) -> Outcome {
        let (data, event, producer) = (Words::new(t)?, Event::new()?, Stream::new()?);
        let waiting = Graph::chain([&Wait(event), &data.step(1)])?.0.instantiate()?;
        let consumer = Stream::new()?;
        section!(t, record_node, {
            Graph::chain([&Record(event)])?.0.instantiate()?.launch(producer)?;
        });
        section!(t, plain_record, {
            event.record(producer)?;
        });
        hipStreamDestroy(producer)?;
        accepted!(t, hipGraphLaunch(waiting, consumer));
        consumer.synchronize()?;
        data.check_steps(t, &[1])
    }
);
