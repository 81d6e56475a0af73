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
