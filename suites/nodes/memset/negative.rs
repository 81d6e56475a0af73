use crate::case::prelude::*;

type Mistake = fn(&mut MemsetParams);

const MISTAKES: [Row<Mistake>; 9] = [
    row("null_dst", |it| it.dst = Ptr::NULL),
    row("element_of_0", |it| it.elementSize = 0),
    row("element_of_3", |it| it.elementSize = 3),
    row("element_of_8", |it| it.elementSize = 8),
    row("no_rows", |it| it.height = 0),
    row("row_past_allocation", |it| (it.width, it.height) = (it.pitch * it.height + 1, 1)),
    row::<Mistake>("no_columns", |it| it.width = 0).tags(&[Tag::parity]),
    row::<Mistake>("pitch_below_width", |it| it.pitch = it.width - 1).tags(&[Tag::parity]),
    row::<Mistake>("rows_past_allocation", |it| it.height += 1).tags(&[Tag::parity]),
];

case!(
    /// A memset that makes no sense, or leaves its allocation, is refused, and the graph runs as before.
    #[tags(core)]
    fn invalid_fill(t: &Test) -> Outcome {
        generate!(t, mistake = MISTAKES);
        let (memory, pitch) = Memory::pitched(100, 4)?;
        let buffer = Buffer::exactly(t, memory)?;
        let valid = MemsetParams { dst: buffer.ptr(), elementSize: 1, width: 16, height: 4, pitch, value: 1 };
        let (graph, [node]) = Graph::chain([&valid])?;
        let mut invalid = MemsetParams { value: 2, ..valid };
        mistake(&mut invalid);
        section!(t, add, {
            refused!(t, graph.add(&invalid, &[node]), InvalidValue);
        });
        section!(t, set, {
            refused!(t, invalid.set(node), InvalidValue);
        });
        t.stop_if_failed()?;
        graph.run()?;
        buffer.check_filled(t, &valid)
    }
);

case!(
    /// The adder, the getter and the setter each need their node and their parameters.
    #[tags(core)]
    fn nulls(t: &Test) -> Outcome {
        let params = Buffer::device(t, 64)?.fill_with(1);
        let (graph, [node]) = Graph::chain([&params])?;
        params.set(node)?;
        node.memset_params()?;
        section!(t, add_params, {
            refused!(t, hipGraphAddMemsetNode(&mut Node::default(), graph, NULL, 0, NULL), InvalidValue);
        });
        section!(t, get_node, {
            refused!(t, Node::NULL.memset_params(), InvalidValue);
        });
        section!(t, get_params, {
            refused!(t, hipGraphMemsetNodeGetParams(node, NULL), InvalidValue);
        });
        section!(t, set_node, {
            refused!(t, params.set(Node::NULL), InvalidValue);
        });
        section!(t, set_params, {
            refused!(t, hipGraphMemsetNodeSetParams(node, NULL), InvalidValue);
        });
        check!(t, graph.nodes()? == [node]);
        Ok(())
    }
);
