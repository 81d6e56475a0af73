use crate::case::prelude::*;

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
