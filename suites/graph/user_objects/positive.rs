use crate::prelude::*;

case!(
    /// The destructor runs once, when the last reference is released.
    #[tags(core)]
    fn last_release_destroys(t: &Test) -> Outcome {
        generate!(t, retained = [1u32, 1 << 20]);
        let destructor = Destructor::new();
        let object = UserObject::new(destructor, 2)?;
        hipUserObjectRetain(object, retained)?;
        hipUserObjectRelease(object, 1)?;
        hipUserObjectRelease(object, retained)?;
        check_destroyed(t, destructor, false)?;
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// The payload may be null.
    #[tags(core)]
    fn null_payload(t: &Test) -> Outcome {
        let function = Destructor::new().params().r#fn;
        let object: UserObject = accepted!(
            t,
            output(|object| hipUserObjectCreate(object, NULL, function, 1, UserObject::NO_DESTRUCTOR_SYNC))
        );
        accepted!(t, hipUserObjectRelease(object, 1));
        Ok(())
    }
);

case!(
    /// A graph can take references of its own or the caller's, and gives them up when asked or when it is destroyed.
    #[tags(core)]
    fn held_by_a_graph(t: &Test) -> Outcome {
        generate!(t, taking = [row("shared", 0), row("moved", UserObject::MOVE)]);
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 2)?;
        hipGraphRetainUserObject(graph, object, 2, taking)?;
        if taking != UserObject::MOVE {
            hipUserObjectRelease(object, 2)?;
        }
        hipGraphReleaseUserObject(graph, object, 1)?;
        check_destroyed(t, destructor, false)?;
        section!(t, released, tags(smoke), {
            hipGraphReleaseUserObject(graph, object, 1)?;
        });
        section!(t, graph_destroyed, {
            graph.destroy()?;
        });
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// What is made from a graph keeps its objects alive after the graph is gone.
    #[tags(core)]
    fn outlives_its_graph(t: &Test) -> Outcome {
        let (destructor, (graph, _)) = (Destructor::new(), Graph::chain([&Kernel::Nothing.with(&[])])?);
        hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        let (mut exec, mut copy) = (None, None);
        section!(t, executable, {
            exec = Some(graph.instantiate()?);
        });
        section!(t, clone, tags(parity), {
            copy = Some(graph.duplicate()?);
        });
        section!(t, parent, tags(parity), {
            copy = Some(Graph::chain([&Child(graph)])?.0);
        });
        graph.destroy()?;
        exec.map(Exec::run).transpose()?;
        check_destroyed(t, destructor, false)?;
        exec.map(Exec::destroy).or(copy.map(Graph::destroy)).transpose()?;
        check_destroyed(t, destructor, true)
    }
);

/// Each order of destroying four things.
fn orders() -> impl Iterator<Item = [usize; 4]> {
    let digits = |number: usize| [0, 2, 4, 6].map(|shift| number >> shift & 3);
    (0..256).map(digits).filter(|order| (0..4).all(|thing| order.contains(&thing)))
}

case!(
    /// In whatever order its holders go, the destructor runs once: after the last, after the launch, and unprompted.
    #[tags(parity)]
    fn in_every_order_of_destruction(t: &Test) -> Outcome {
        generate!(t, graph = LINE_OR_BRANCHES);
        let slow = delay()?;
        for order in orders() {
            let names = order.map(|thing| ["graph", "clone", "executable", "stream"][thing]);
            subcase!(t, "{names:?}", {
                let (destructor, stream, calls_seen) = (Destructor::new(), Stream::new()?, HostLog::default());
                let (source, [root, _]) = Graph::chain([&slow, &calls_seen.noting(move || destructor.calls() as i32)])?;
                graph.then(|| source.add(&Kernel::Nothing.with(&[]), &[root])).transpose()?;
                hipGraphRetainUserObject(source, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
                let (clone, exec) = (source.duplicate()?, source.instantiate()?);
                exec.launch(stream)?;
                for (index, thing) in order.into_iter().enumerate() {
                    if order[index..] != [3] {
                        check!(t, destructor.calls() == 0);
                    }
                    match thing {
                        0 | 1 => [source, clone][thing].destroy()?,
                        2 => exec.destroy()?,
                        _ => stream.destroy()?,
                    }
                }
                await_destructor(t, destructor, true);
                check!(t, calls_seen.entries() == [0]);
            });
        }
        Ok(())
    }
);

case!(
    /// The graph of a capture holds its objects, and gives them up even if the capture fails.
    #[tags(core)]
    fn held_by_a_capture(t: &Test) -> Outcome {
        let (destructor, stream) = (Destructor::new(), Stream::new()?);
        stream.begin_capture(CaptureMode::Relaxed)?;
        hipGraphRetainUserObject(stream.capture_frontier()?.0, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        await_destructor(t, destructor, false);
        section!(t, ended, {
            stream.end_capture()?.destroy()?;
        });
        section!(t, invalidated, tags(parity), {
            refused!(t, stream.synchronize(), StreamCaptureUnsupported);
            refused!(t, stream.end_capture(), StreamCaptureInvalidated);
        });
        section!(t, stream_destroyed, tags(parity), {
            stream.destroy()?;
        });
        await_destructor(t, destructor, true);
        Ok(())
    }
);

case!(
    /// An update gives an executable the objects of the new graph, in place of those of the old.
    #[tags(parity)]
    fn follow_an_update(t: &Test) -> Outcome {
        let (old, new) = (Destructor::new(), Destructor::new());
        let holding = |destructor| {
            let (graph, _) = Graph::chain([&Kernel::Nothing.with(&[])])?;
            hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE).map(|()| graph)
        };
        let (first, second) = (holding(old)?, holding(new)?);
        let exec = first.instantiate()?;
        exec.update(second)?;
        [first, second].into_iter().try_for_each(Graph::destroy)?;
        check_destroyed(t, new, false)?;
        t.stop_if_failed()?;
        exec.destroy()?;
        check_destroyed(t, old, true)?;
        check_destroyed(t, new, true)
    }
);

case!(
    /// Launches and failed instantiations keep no reference.
    #[tags(core)]
    fn nothing_else_holds_on(t: &Test) -> Outcome {
        let (destructor, built) = (Destructor::new(), DIAMOND.build(|_| Kernel::Nothing.with(&[]))?);
        hipGraphRetainUserObject(built.graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        section!(t, launches, {
            let exec = built.graph.instantiate()?;
            (0..20).try_for_each(|_| exec.run())?;
            exec.destroy()?;
        });
        section!(t, failed_instantiation, tags(parity), {
            built.graph.add_edges(&built.edges(&[(3, 1)]))?;
            refused!(t, built.graph.instantiate(), InvalidValue);
        });
        built.graph.destroy()?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// References are counted exactly: in any number, over many calls, and from any thread.
    #[tags(core)]
    fn counts_are_exact(t: &Test) -> Outcome {
        generate!(t, each = [1u32, 300], thread = THREADS);
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 1 + each)?;
        let five_times = |work: &dyn Fn() -> Result| (0..5).try_for_each(|_| thread.call(t, work));
        let mut release: Box<dyn Fn(u32) -> Result> = Box::new(|count| hipUserObjectRelease(object, count));
        section!(t, by_the_caller, {
            five_times(&|| hipUserObjectRetain(object, each))?;
        });
        section!(t, by_a_graph, {
            five_times(&|| hipGraphRetainUserObject(graph, object, each, 0))?;
            hipGraphRetainUserObject(graph, object, 1 + each, UserObject::MOVE)?;
            release = Box::new(|count| hipGraphReleaseUserObject(graph, object, count));
        });
        five_times(&|| release(each))?;
        release(each)?;
        check_destroyed(t, destructor, false)?;
        release(1)?;
        check_destroyed(t, destructor, true)
    }
);

/// Stops at the first that has not run, since each such one is waited for.
fn check_all_destroyed(t: &Test, destructors: &[Destructor]) -> Outcome {
    destructors
        .iter()
        .try_for_each(|&destructor| check_destroyed(t, destructor, true).and_then(|()| t.stop_if_failed()))
}

case!(
    /// A graph holds any number of objects, and gives up each when it is destroyed.
    #[tags(core)]
    fn many_in_one_graph(t: &Test) -> Outcome {
        let (graph, destructors) = (Graph::new()?, [(); 70].map(|()| Destructor::new()));
        for destructor in destructors {
            hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        }
        check!(t, destructors.map(Destructor::calls) == [0; 70]);
        graph.destroy()?;
        check_all_destroyed(t, &destructors)
    }
);

case!(
    /// What is made from a graph holds each of its many objects, and gives up each.
    #[tags(core)]
    fn many_outlive_their_graph(t: &Test) -> Outcome {
        let ((graph, _), destructors) = (Graph::chain([&Empty])?, [(); 20].map(|()| Destructor::new()));
        for destructor in destructors {
            hipGraphRetainUserObject(graph, UserObject::new(destructor, 2)?, 2, UserObject::MOVE)?;
        }
        let (mut exec, mut copy) = (None, None);
        section!(t, executable, {
            exec = Some(graph.instantiate()?);
        });
        section!(t, clone, tags(parity), {
            copy = Some(graph.duplicate()?);
        });
        section!(t, parent, tags(parity), {
            copy = Some(Graph::chain([&Child(graph)])?.0);
        });
        graph.destroy()?;
        check_destroyed(t, destructors[0], false)?;
        check!(t, destructors.map(Destructor::calls) == [0; 20]);
        exec.map(Exec::destroy).or(copy.map(Graph::destroy)).transpose()?;
        check_all_destroyed(t, &destructors)
    }
);

case!(
    /// A graph that has released its references passes none to what is made of it.
    #[tags(parity)]
    fn released_before_a_copy(t: &Test) -> Outcome {
        let (destructor, graph) = (Destructor::new(), Graph::new()?);
        let object = UserObject::new(destructor, 1)?;
        hipGraphRetainUserObject(graph, object, 1, 0)?;
        hipGraphReleaseUserObject(graph, object, 1)?;
        section!(t, executable, {
            graph.instantiate()?;
        });
        section!(t, clone, {
            graph.duplicate()?;
        });
        hipUserObjectRelease(object, 1)?;
        check_destroyed(t, destructor, true)
    }
);

case!(
    /// An executable that has been uploaded, and never launched, lets go of its objects when it is destroyed.
    #[tags(parity)]
    fn uploaded_and_never_launched(t: &Test) -> Outcome {
        let (destructor, stream, (graph, _)) =
            (Destructor::new(), Stream::new()?, Graph::chain([&Words::new(t)?.step(1)])?);
        hipGraphRetainUserObject(graph, UserObject::new(destructor, 1)?, 1, UserObject::MOVE)?;
        let exec = graph.instantiate()?;
        hipGraphUpload(exec, stream)?;
        stream.synchronize()?;
        graph.destroy()?;
        check_destroyed(t, destructor, false)?;
        hipGraphExecDestroy(exec)?;
        check_destroyed(t, destructor, true)
    }
);
