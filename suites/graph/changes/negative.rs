use crate::prelude::*;

/// Spoils the last node of a line of four, whose earlier nodes are fit to update with.
type Flaw = fn(&Built, &Words) -> Result;

const FLAWS: [Row<Flaw>; 4] = [
    row("another_type", |new, data| {
        new.nodes[3].destroy()?;
        new.graph.add(&data.buffer.fill_with(1), &new.nodes[2..3]).map(drop)
    }),
    row("one_edge_more", |new, _| new.graph.add_edges(&new.edges(&[(1, 3)]))),
    row("edge_moved", |new, _| {
        new.graph.remove_edges(&new.edges(&[(2, 3)]))?;
        new.graph.add_edges(&new.edges(&[(1, 3)]))
    }),
    row("one_node_more", |new, data| new.graph.add(&data.step(9), &new.nodes[3..]).map(drop)),
];

case!(
    /// An update that is refused for one node changes no other, and a good one can follow it.
    #[tags(parity)]
    fn refused_as_a_whole(t: &Test) -> Outcome {
        generate!(t, flaw = FLAWS);
        let data = Words::new(t)?;
        let line = |first: u32| LINE.build(|index| data.step(first + index as u32));
        let (old, flawed, good) = (line(0)?.graph, line(10)?, line(20)?.graph);
        flaw(&flawed, &data)?;
        let parent = |child: Graph| Graph::chain([&Child(child)]);
        let (mut exec, mut offer): (_, Box<dyn Fn(Exec, Graph) -> Result>) =
            (Exec::NULL, Box::new(|exec, new| exec.update(new).map(drop)));
        section!(t, whole_graph, {
            exec = old.instantiate()?;
        });
        section!(t, child_setter, {
            let (graph, [node]) = parent(old)?;
            (exec, offer) = (graph.instantiate()?, Box::new(move |exec, new| Child(new).set_in(exec, node)));
        });
        section!(t, whole_parent, {
            (exec, offer) =
                (parent(old)?.0.instantiate()?, Box::new(move |exec: Exec, new| exec.update(parent(new)?.0).map(drop)));
        });
        t.judge_any_refusal(|| offer(exec, flawed.graph))?;
        t.stop_if_failed()?;
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3])?;
        offer(exec, good)?;
        exec.run()?;
        data.check_steps(t, &[0, 1, 2, 3, 20, 21, 22, 23])
    }
);

case!(
    /// After a refused edit, a graph has the nodes and edges that it had, and runs as before.
    #[tags(parity)]
    fn refused_edit(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let (built, stranger) = (LINE.of_steps(&data)?, EMPTY.node(t)?);
        let [first, second, third, last] = built.nodes[..] else { unreachable!() };
        section!(t, one_bad_edge_among_those_added, {
            refused!(t, built.graph.add_edges(&[(first, third), (second, stranger)]), InvalidValue);
        });
        section!(t, cycle_that_is_then_opened, {
            built.graph.add_edges(&[(last, second)])?;
            refused!(t, built.graph.instantiate(), InvalidValue);
            built.graph.remove_edges(&[(last, second)])?;
        });
        require!(t, built.graph.topology()? == built.with_edges(LINE.edges));
        built.graph.run()?;
        data.check_steps(t, &[0, 1, 2, 3])
    }
);

case!(
    /// An update cannot change the shape of a memset of several rows.
    #[tags(parity)]
    fn rows_of_a_memset(t: &Test) -> Outcome {
        let (memory, pitch) = Memory::pitched(64, 8)?;
        let buffer = Buffer::exactly(t, memory)?;
        let fill = |height| MemsetParams { width: 64, height, pitch, ..buffer.fill_with(7) };
        let (exec, (taller, _)) = (Graph::chain([&fill(4)])?.0.instantiate()?, Graph::chain([&fill(8)])?);
        refused!(t, exec.update(taller), GraphExecUpdateFailure);
        exec.run()?;
        buffer.check_filled(t, &fill(4))
    }
);

case!(
    /// A refusal neither undoes the change before it nor applies the work that it was offered.
    #[tags(parity)]
    fn refusal_after_a_change(t: &Test) -> Outcome {
        generate!(t, kind = CHANGEABLE_KINDS);
        let [old, new, offered] = [kind.example(t)?, kind.example(t)?, kind.example(t)?];
        let (graph, [node]) = Graph::chain([&*old])?;
        let exec = graph.instantiate()?;
        new.set_in(exec, node)?;
        section!(t, of_an_update, {
            let (longer, _) = Graph::chain([&*offered, &Kernel::Nothing.with(&[])])?;
            refused!(t, exec.update(longer), GraphExecUpdateFailure);
        });
        section!(t, of_a_stranger, {
            let stranger = Graph::new()?.add(&*offered, &[])?;
            refused!(t, offered.set_in(exec, stranger), InvalidValue);
        });
        exec.run()?;
        [(old, false), (new, true), (offered, false)].iter().try_for_each(|(work, ran)| work.check(t, *ran))
    }
);
