use crate::prelude::*;

case!(
    /// A setter changes what a later instantiation does, in a graph and in a clone, and the original keeps its work.
    #[tags(core)]
    fn set(t: &Test) -> Outcome {
        generate!(t, kind = SETTABLE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (original, [node]) = Graph::chain([&*old])?;
        section!(t, in_the_graph, {
            new.set(node)?;
            original.run()?;
            old.check(t, false)?;
        });
        section!(t, in_a_clone, {
            let clone = original.duplicate()?;
            new.set(clone.find_clone_of(node)?)?;
            clone.run()?;
            original.run()?;
            old.check(t, true)?;
        });
        new.check(t, true)
    }
);

case!(
    /// An executable's setter changes its next launch, and leaves the graph's node alone.
    #[tags(core)]
    fn exec_set(t: &Test) -> Outcome {
        generate!(t, kind = EFFECTIVE_KINDS);
        let (old, new) = (kind.example(t)?, kind.example(t)?);
        let (mut graph, [mut node]) = Graph::chain([&*old])?;
        section!(t, of_the_graph, {});
        section!(t, of_a_clone, {
            graph = graph.duplicate()?;
            node = graph.find_clone_of(node)?;
        });
        let exec = graph.instantiate()?;
        new.set_in(exec, node)?;
        exec.run()?;
        old.check(t, false)?;
        graph.run()?;
        old.check(t, true)?;
        new.check(t, true)
    }
);

/// A clone in which the node has a dependency, and that node.
fn in_a_clone(work: &dyn Work) -> Result<(Graph, Node)> {
    let (original, [_, node]) = Graph::chain([&Kernel::Nothing.with(&[]), work])?;
    let clone = original.duplicate()?;
    Ok((clone, clone.find_clone_of(node)?))
}

case!(
    /// A node can be set again and again, from any thread.
    #[tags(core)]
    fn set_often(t: &Test) -> Outcome {
        generate!(t, kind = [SETTABLE_KINDS, &rows!(CHANGEABLE_KINDS, generic)].concat(), thread = THREADS);
        let ((graph, node), stream) = (in_a_clone(&*kind.example(t)?)?, Stream::new()?);
        for round in 1..=thread.rounds() {
            info!(t, "change {round}");
            let work = kind.example(t)?;
            thread.call(t, || work.set(node))?;
            graph.instantiate()?.run_in(stream)?;
            work.check(t, true)?;
        }
        Ok(())
    }
);

case!(
    /// An executable's node can be set again and again, from any thread, and after an update.
    #[tags(core)]
    fn exec_set_often(t: &Test) -> Outcome {
        generate!(t, kind = CHANGEABLE_KINDS, thread = THREADS);
        let (graph, node) = in_a_clone(&*kind.example(t)?)?;
        let (exec, stream) = (graph.instantiate()?, Stream::new()?);
        section!(t, as_instantiated, {});
        section!(t, after_an_update, {
            exec.update(graph)?;
        });
        for round in 1..=thread.rounds() {
            info!(t, "change {round}");
            let work = kind.example(t)?;
            thread.call(t, || work.set_in(exec, node))?;
            exec.run_in(stream)?;
            work.check(t, true)?;
        }
        Ok(())
    }
);

case!(
    /// A wait node waits for the event that it was given last, by any of its setters.
    #[tags(core)]
    fn wait_set_often(t: &Test) -> Outcome {
        generate!(t, by = ENTRIES, form = [row("typed", false), row("generic", true).since(6, 3)], thread = THREADS);
        let (timeline, stream, beside) = (Timeline::new(2)?, Stream::new()?, Stream::new()?);
        let in_form =
            |event: Event| if form { Box::new(Wait(event).generic()) as Box<dyn Work> } else { Box::new(Wait(event)) };
        let build = |event: Event| -> Result<(Graph, Node)> {
            let (graph, node) = in_a_clone(&*in_form(event))?;
            graph.add(&timeline.stamp(1), &[node]).map(|_| (graph, node))
        };
        let (graph, node) = build(Event::completed()?)?;
        let mut exec = graph.instantiate()?;
        for round in 1..=7 {
            let event = Event::completed()?;
            match by {
                Entry::Add => exec = thread.call(t, || build(event))?.0.instantiate()?,
                Entry::Set => {
                    exec = thread.call(t, || in_form(event).set(node)).and_then(|()| Ok(graph.instantiate()?))?
                }
                Entry::ExecSet if round == 7 => exec.update(graph).and_then(|_| in_form(event).set_in(exec, node))?,
                Entry::ExecSet => thread.call(t, || in_form(event).set_in(exec, node))?,
            }
            timeline.slow_stamp(0).enqueue(beside)?;
            event.record(beside)?;
            exec.run_in(stream)?;
            beside.synchronize()?;
            timeline.check(t, &[(0, 1)], round)?;
        }
        Ok(())
    }
);
