use crate::prelude::*;

case!(
    /// The queries report the nodes, edges, roots and neighbours that the graph was built with.
    #[tags(core)]
    fn reflect_the_graph(t: &Test) -> Outcome {
        generate!(t, shape = SHAPES);
        let built = shape.of_empty_nodes()?;
        let wanted = built.with_edges(shape.edges);
        check!(t, built.graph.topology()? == wanted);
        check!(t, built.graph.roots()? == wanted.roots());
        for &node in &built.nodes {
            check!(t, node.dependencies()? == wanted.dependencies(node));
            check!(t, node.dependents()? == wanted.dependents(node));
        }
        Ok(())
    }
);

case!(
    /// A list query fills what fits, sets the rest of the array to null, and reports how many it gave.
    #[tags(core)]
    fn fill_what_fits(t: &Test) -> Outcome {
        generate!(t, query = LIST_QUERIES, room = [row("less", 2), row("exact", 3), row("more", 5)]);
        let (handle, answer) = (query.with_three_answers)()?;
        let (mut found, mut count) = ([Node::poisoned(); 6], room);
        (query.call)(handle, found.as_mut_ptr(), &raw mut count)?;
        require!(t, count == room.min(3));
        check!(t, answer.iter().filter(|node| found[..count].contains(node)).count() == count);
        check!(t, found[count..room] == vec![Node::NULL; room - count]);
        check!(t, found[room] == Node::poisoned());
        Ok(())
    }
);

case!(
    /// The edge query fills what fits, sets the rest of both arrays to null, and reports how many it gave.
    #[tags(core)]
    fn edges_fill_what_fits(t: &Test) -> Outcome {
        generate!(t, room = [row("less", 2), row("exact", 3), row("more", 5)]);
        let built = LINE.of_empty_nodes()?;
        let (mut from, mut to, mut count) = ([Node::poisoned(); 6], [Node::poisoned(); 6], room);
        hipGraphGetEdges(built.graph, &mut from, &mut to, &mut count)?;
        require!(t, count == room.min(3));
        let found: Vec<(Node, Node)> = from.into_iter().zip(to).collect();
        check!(t, built.edges(LINE.edges).iter().filter(|edge| found[..count].contains(edge)).count() == count);
        check!(t, found[count..room] == vec![(Node::NULL, Node::NULL); room - count]);
        check!(t, found[room] == (Node::poisoned(), Node::poisoned()));
        Ok(())
    }
);

case!(
    /// Each kind of node reports its type.
    #[tags(core)]
    fn node_type(t: &Test) -> Outcome {
        generate!(t, kind = TYPED_KINDS);
        check!(t, kind.node(t)?.kind()? == kind.node_type);
        Ok(())
    }
);

case!(
    /// A node has the same type for another thread, and in an embedded copy of its graph.
    #[tags(core, smoke)]
    fn node_type_elsewhere(t: &Test) -> Outcome {
        let (graph, [kernel, _]) = Graph::chain([&*KERNEL.example(t)?, &*MEMSET.example(t)?])?;
        check!(t, t.on_bare_thread(|| kernel.kind())? == NodeType::Kernel);
        check!(
            t,
            Graph::new()?.add(&Child(graph), &[])?.child()?.node_types()? == [NodeType::Kernel, NodeType::Memset]
        );
        Ok(())
    }
);

case!(
    /// The queries show an edge between nodes of any two kinds.
    #[tags(core)]
    fn show_each_kind_of_neighbour(t: &Test) -> Outcome {
        generate!(t, kind = KINDS);
        for other @ Kind { node_type, .. } in [EMPTY, KERNEL, MEMSET, COPY_1D, HOST, RECORD, WAIT, kind] {
            subcase!(t, "between {node_type:?} nodes", {
                let (graph, nodes @ [first, middle, last]) =
                    Graph::chain([&*other.example(t)?, &*kind.example(t)?, &*other.example(t)?])?;
                check!(t, graph.topology()? == Topology::new(&nodes, &[(first, middle), (middle, last)]));
                check!(t, [middle.dependencies()?, middle.dependents()?] == [[first], [last]]);
                check!(t, [first.dependents()?, last.dependencies()?] == [[middle]; 2]);
            });
        }
        Ok(())
    }
);

case!(
    /// A graph can be read while it has a cycle, so that its owner can find the cycle and break it.
    #[tags(parity)]
    fn with_a_cycle(t: &Test) -> Outcome {
        let built = LINE.of_empty_nodes()?;
        built.graph.add_edges(&built.edges(&[(3, 1)]))?;
        let (mut nodes, mut count) = ([Node::NULL; 4], 4);
        hipGraphGetNodes(built.graph, nodes.as_mut_ptr(), &mut count)?;
        check!(t, built.nodes.iter().all(|node| nodes.contains(node)));
        check!(t, built.graph.edges()?.len() == 4);
        Ok(())
    }
);
