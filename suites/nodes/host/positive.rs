use crate::prelude::*;

case!(
    /// A host node runs once in each launch, with its own data, in the order of its edges.
    #[tags(core, smoke)]
    fn runs_in_order(t: &Test) -> Outcome {
        let log = HostLog::default();
        let exec = Graph::chain([&log.entry(1), &log.entry(2), &log.entry(3)])?.0.instantiate()?;
        check!(t, log.entries().is_empty());
        exec.run()?;
        exec.run()?;
        check!(t, log.entries() == [1, 2, 3, 1, 2, 3]);
        Ok(())
    }
);

case!(
    /// A host node sees the device's work before it, and the work after it waits for it.
    #[tags(core)]
    fn is_ordered_with_the_device(t: &Test) -> Outcome {
        let (timeline, data) = (Timeline::new(1)?, Words::new(t)?);
        let staging = Memory::new(Place::Pinned, Words::BYTES)?;
        let snapshot = HostSnapshot::of(staging);
        let download = Copy1D {
            dst: staging.start(),
            src: data.buffer.ptr(),
            bytes: Words::BYTES,
            kind: MemcpyKind::DeviceToHost,
        };
        let (slow, before, after) = (timeline.slow_stamp(0), data.step(1), data.step(2));
        Graph::chain([&slow, &before, &download, &snapshot.params, &after, &download])?.0.run()?;
        check!(t, snapshot.seen() == after_steps(data.buffer.initial(), &[1]));
        check!(t, staging.read()? == after_steps(data.buffer.initial(), &[1, 2]));
        Ok(())
    }
);

case!(
    /// The setter replaces both the function and its data, and the getter returns them.
    #[tags(core)]
    fn set_params(t: &Test) -> Outcome {
        let log = HostLog::default();
        let (old, new) = (log.entry(1), log.entry(2).alternate());
        let (graph, [node]) = Graph::chain([&old])?;
        check!(t, node.host_params()? == old);
        new.set(node)?;
        check!(t, node.host_params()? == new);
        graph.run()?;
        check!(t, log.entries() == [-2]);
        Ok(())
    }
);

case!(
    /// A host node sees what a kernel before it wrote straight into host-visible memory.
    #[tags(core)]
    fn sees_a_kernels_writes(t: &Test) -> Outcome {
        generate!(t, memory = [row("pinned", Place::Pinned), row("managed", Place::Managed).tags(&[Tag::hazard])]);
        let (timeline, words) = (Timeline::new(1)?, Memory::new(memory, Words::BYTES)?);
        words.write(&[1; Words::BYTES])?;
        let snapshot = HostSnapshot::of(words);
        Graph::chain([&timeline.slow_stamp(0), &step_at(words.start(), 1), &snapshot.params])?.0.run()?;
        check!(t, snapshot.seen() == after_steps(&[1; Words::BYTES], &[1]));
        Ok(())
    }
);

case!(
    /// An executable's setter replaces the function too.
    #[tags(core)]
    fn exec_set_function(t: &Test) -> Outcome {
        let log = HostLog::default();
        let (graph, [node]) = Graph::chain([&log.entry(1)])?;
        let exec = graph.instantiate()?;
        log.entry(2).alternate().set_in(exec, node)?;
        exec.run()?;
        check!(t, log.entries() == [-2]);
        Ok(())
    }
);

case!(
    /// A setter can take a host node's data away.
    #[tags(core)]
    fn set_null_data(t: &Test) -> Outcome {
        let old = HostLog::default().entry(1);
        let ((_, [node]), new) = (Graph::chain([&old])?, HostParams { userData: Ptr::NULL, ..old });
        new.set(node)?;
        check!(t, node.host_params()? == new);
        Ok(())
    }
);
