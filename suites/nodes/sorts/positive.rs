use crate::prelude::*;

case!(
    /// A setter can give a node any sort of work, whatever sort it was added with.
    #[tags(parity)]
    fn in_a_graph(t: &Test) -> Outcome {
        generate!(t, setter = SORTS);
        let stream = Stream::new()?;
        each_pair(t, setter, |old, new| {
            Entry::Set.executable(&**old, &**new)?.run_in(stream)?;
            old.check(t, false)?;
            new.check(t, true)
        })
    }
);

case!(
    /// An executable may refuse work of another sort, as CUDA's header warns. It then does the old, and else the new.
    #[tags(parity)]
    fn in_an_executable(t: &Test) -> Outcome {
        // CUDA lets a copy of the default kind move to pageable memory, and its GPU then faults.
        generate!(t, setter = with_tags(&SORTS, "linear_copy", &[Tag::amd]));
        let (stream, mut is_by_an_update) = (Stream::new()?, false);
        section!(t, by_the_setter, {});
        section!(t, by_an_update, {
            is_by_an_update = true;
        });
        each_pair(t, setter, |old, new| {
            let (graph, [node]) = Graph::chain([&**old])?;
            let exec = graph.instantiate()?;
            let outcome =
                if is_by_an_update { exec.update(Graph::chain([&**new])?.0).map(drop) } else { new.set_in(exec, node) };
            let has_changed = match outcome {
                Err(CallError::Refused(..)) => false,
                outcome => outcome.map(|()| true)?,
            };
            exec.run_in(stream)?;
            old.check(t, !has_changed)?;
            new.check(t, has_changed)
        })
    }
);

case!(
    /// With the default kind, an executable's copy can move between device and pageable memory, disabled or not.
    #[tags(hardening, amd)]
    fn copy_moves_between_memories(t: &Test) -> Outcome {
        generate!(t, from = [Place::Device, Place::Pageable], to = [Place::Device, Place::Pageable]);
        let (old, new, stream) = (Buffer::device(t, 61)?, Buffer::device(t, 61)?, Stream::new()?);
        let (before, after) = (Buffer::new(t, from, 61)?, Buffer::new(t, to, 61)?);
        let (graph, [node]) = Graph::chain([&Copy1D { kind: MemcpyKind::Default, ..old.copy_from(&before) }])?;
        let exec = graph.instantiate()?;
        let move_it = || hipGraphExecMemcpyNodeSetParams1D(exec, node, new.ptr(), after.ptr(), 61, MemcpyKind::Default);
        section!(t, enabled, {
            move_it()?;
        });
        section!(t, disabled, {
            exec.enable(node, false)?;
            move_it()?;
            exec.run_in(stream)?;
            new.check_untouched(t)?;
            exec.enable(node, true)?;
        });
        exec.run_in(stream)?;
        old.check_untouched(t)?;
        new.check(t, after.initial())
    }
);
