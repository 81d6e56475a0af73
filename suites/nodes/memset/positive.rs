use crate::prelude::*;

case!(
    /// A memset node writes `width` elements, each the low bytes of its value, and nothing else.
    #[tags(core)]
    fn fills(t: &Test) -> Outcome {
        generate!(t, element = [1u32, 2, 4], width = [1usize, 7, 1025]);
        let buffer = Buffer::device(t, (width + 1) * element as usize)?;
        // One element in, so that the start has no more alignment than it must.
        let dst = buffer.ptr() + element as usize;
        let memset = MemsetParams { dst, elementSize: element, width, height: 1, pitch: 0, value: value_of(element) };
        Graph::chain([&memset])?.0.run()?;
        buffer.check_filled(t, &memset)
    }
);

case!(
    /// A memset node of several rows leaves the padding between them alone.
    #[tags(core)]
    fn fills_rows(t: &Test) -> Outcome {
        generate!(t, element = [1u32, 2, 4], width = [7usize, 32]);
        let (memory, pitch) = Memory::pitched(40 * element as usize, 5)?;
        let buffer = Buffer::exactly(t, memory)?;
        let memset =
            MemsetParams { dst: buffer.ptr(), elementSize: element, width, height: 3, pitch, value: value_of(element) };
        Graph::chain([&memset])?.0.run()?;
        buffer.check_filled(t, &memset)
    }
);

case!(
    /// The getter returns every field that was last given.
    #[tags(core, smoke)]
    fn get_params(t: &Test) -> Outcome {
        let (memory, pitch) = Memory::pitched(40, 5)?;
        let given = MemsetParams { dst: memory.start(), elementSize: 2, width: 7, height: 3, pitch, value: 0x1234 };
        let (graph, [mut node]) = Graph::chain([&*MEMSET.example(t)?])?;
        section!(t, after_add, {
            node = graph.add(&given, &[])?;
        });
        section!(t, after_set, {
            given.set(node)?;
        });
        check!(t, node.memset_params()? == given);
        Ok(())
    }
);

/// A value whose bytes all differ.
fn value_of(element: u32) -> u32 {
    0xa1b2_c3d4 >> (32 - 8 * element)
}

const MEMORY: [Row<Place>; 3] =
    [row("device", Place::Device), row("pinned", Place::Pinned), row("managed", Place::Managed).tags(&[Tag::hazard])];

case!(
    /// Rows can be filled in memory that was not allocated with a pitch.
    #[tags(core)]
    fn fills_rows_of_plain_memory(t: &Test) -> Outcome {
        generate!(t, memory = MEMORY);
        let buffer = Buffer::new(t, memory, 1000)?;
        let memset = rows_in(&buffer, 1);
        Graph::chain([&memset])?.0.run()?;
        buffer.check_filled(t, &memset)
    }
);

case!(
    /// Such a fill can also be given by each kind of update.
    #[tags(core)]
    fn updates_rows_of_plain_memory(t: &Test) -> Outcome {
        let buffer = Buffer::device(t, 1000)?;
        let (old, new) = (rows_in(&buffer, 1), rows_in(&buffer, 2));
        let (graph, [node]) = Graph::chain([&old])?;
        let (mut exec, mut is_updated) = (graph.instantiate()?, false);
        section!(t, set, {
            is_updated = t.succeeds(new.set(node))?;
            exec = graph.instantiate()?;
        });
        section!(t, exec_set, {
            is_updated = t.succeeds(new.set_in(exec, node))?;
        });
        section!(t, whole_graph, {
            is_updated = t.succeeds(exec.update(Graph::chain([&new])?.0))?;
        });
        section!(t, in_a_child, {
            let (parent, [child]) = Graph::chain([&Child(graph)])?;
            exec = parent.instantiate()?;
            is_updated = t.succeeds(Child(Graph::chain([&new])?.0).set_in(exec, child))?;
        });
        exec.run()?;
        buffer.check_filled(t, if is_updated { &new } else { &old })
    }
);

case!(
    /// The driver-style adder takes every field as the other does.
    #[tags(core, smoke)]
    #[since(6, 1)]
    fn driver_form(t: &Test) -> Outcome {
        generate!(t, element = [1u32, 2, 4]);
        let (memory, pitch) = Memory::pitched(40 * element as usize, 5)?;
        let buffer = Buffer::exactly(t, memory)?;
        let memset = MemsetParams {
            dst: buffer.ptr(),
            elementSize: element,
            width: 32,
            height: 3,
            pitch,
            value: value_of(element),
        };
        let (graph, [node]) = Graph::chain([&InContext(memset, Context::current()?)])?;
        check!(t, node.memset_params()? == memset);
        graph.run()?;
        buffer.check_filled(t, &memset)
    }
);

fn rows_in(buffer: &Buffer, value: u8) -> MemsetParams {
    MemsetParams { width: 48, height: 9, pitch: 100, ..buffer.fill_with(value) }
}

case!(
    /// A 3D allocation can be filled as one line, or as rows that run through all its slices.
    #[tags(core)]
    fn fills_a_volume(t: &Test) -> Outcome {
        let (memory, pitch) = Memory::volume(Extent::new(40, 5, 3))?;
        let buffer = Buffer::exactly(t, memory)?;
        let mut memset = buffer.fill_with(7);
        section!(t, as_a_line, {});
        section!(t, as_rows, tags(parity), {
            memset = MemsetParams { width: 40, height: 5 * 3, pitch, ..memset };
        });
        Graph::chain([&memset])?.0.run()?;
        buffer.check_filled(t, &memset)
    }
);

case!(
    /// A memset of pinned memory is done by each launch, and by nothing before that.
    #[tags(core)]
    fn in_pinned_memory(t: &Test) -> Outcome {
        let buffer = Buffer::new(t, Place::Pinned, 100)?;
        let (graph, fill) = (Graph::new()?, buffer.fill_with(7));
        hipGraphAddMemsetNode(&mut Node::default(), graph, NULL, 0, &fill)?;
        let exec = graph.instantiate()?;
        buffer.check_untouched(t)?;
        buffer.restore()?;
        exec.run()?;
        buffer.check_filled(t, &fill)
    }
);
