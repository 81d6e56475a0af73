use crate::case::prelude::*;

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
    #[tags(core)]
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

case!(
    /// The setter changes what a later instantiation fills.
    #[tags(core, smoke)]
    fn set_params(t: &Test) -> Outcome {
        let (old, new) = (Buffer::device(t, 100)?, Buffer::device(t, 60)?);
        let (graph, [node]) = Graph::chain([&old.fill_with(1)])?;
        new.fill_with(2).set(node)?;
        graph.run()?;
        old.check_untouched(t)?;
        new.check_filled(t, &new.fill_with(2))
    }
);

/// A value whose bytes all differ.
fn value_of(element: u32) -> u32 {
    0xa1b2_c3d4 >> (32 - 8 * element)
}
