//! Nodes, edges, clones and children.

use super::*;

pub fn fill(it: &mut Catalogue) {
    let adders = every(Role::Adder);
    for limit in [1, 4, 32] {
        it.add(
            &adders,
            &format!("drops_a_dependency_past_{limit}"),
            move |call| call.number("count") > limit,
            one_fewer,
        );
    }
    it.add(
        &adders,
        "drops_a_dependency_on_another_thread",
        |call| call.is_on_another_thread() && call.number("count") > 0,
        one_fewer,
    );
    it.add(
        &[hipGraphAddKernelNode, hipGraphAddEmptyNode],
        "drops_a_dependency_past_256",
        |call| call.number("count") > 256,
        one_fewer,
    );
    it.add(
        &[hipGraphAddKernelNode, hipGraphAddEmptyNode],
        "drops_a_dependency_of_the_300th_node",
        |call| call.nth("graph") == 300 && call.number("count") > 0,
        one_fewer,
    );

    let edge_calls = [hipGraphAddDependencies, hipGraphRemoveDependencies];
    for limit in [1, 8, 64, 256] {
        it.add(
            &edge_calls,
            &format!("leaves_out_an_edge_past_{limit}"),
            move |call| call.number("count") > limit,
            one_fewer,
        );
    }
    it.add(&edge_calls, "does_nothing_the_third_time", |call| call.nth("graph") == 3, nothing);
    it.add(&edge_calls, "does_nothing_in_a_clone", |call| call.earlier(hipGraphClone, "graph") > 0, nothing);
    it.add(
        &edge_calls,
        "does_nothing_once_instantiated",
        |call| call.earlier(hipGraphInstantiate, "graph") > 0,
        nothing,
    );
    it.add(&edge_calls, "does_nothing_on_another_thread", |call| call.is_on_another_thread(), nothing);
    it.add(&edge_calls, "accepts_a_bad_list_past_1", |call| call.number("count") > 1, acceptance);

    let lists = [
        hipGraphGetNodes,
        hipGraphGetRootNodes,
        hipGraphGetEdges,
        hipGraphNodeGetDependencies,
        hipGraphNodeGetDependentNodes,
    ];
    for limit in [8, 64, 1024] {
        it.add(
            &lists,
            &format!("counts_to_{limit}_at_most"),
            |_| true,
            // SAFETY: `count` is a result of this type.
            move |call| unsafe { call.then("count", |count: &mut usize| *count = limit.min(*count)) },
        );
    }
    it.add(
        &lists,
        "counts_one_fewer_on_another_thread",
        |call| call.is_on_another_thread(),
        // SAFETY: `count` is a result of this type.
        |call| unsafe { call.then("count", |count: &mut usize| *count = count.saturating_sub(1)) },
    );

    let dependents = |call: &RawCall| call.get::<Node>("node").dependents().map_or(0, |nodes| nodes.len());
    it.add(&[hipGraphDestroyNode], "spares_a_node_with_3_dependents", move |call| dependents(call) >= 3, nothing);
    it.add(
        &[hipGraphDestroyNode],
        "spares_a_node_of_a_clone",
        |call| call.earlier(hipGraphNodeFindInClone, "node") > 0,
        nothing,
    );
    it.add(&[hipGraphDestroyNode], "spares_a_node_on_another_thread", |call| call.is_on_another_thread(), nothing);
    for kind in [NodeType::Memcpy, NodeType::Host, NodeType::Graph, NodeType::EventRecord] {
        it.add(&[hipGraphDestroyNode], &format!("spares_a_{kind:?}_node"), move |call| call.node_is(kind), nothing);
    }

    let spoil_the_clone =
        // SAFETY: `clone` is a result of this type.
        |spoil: fn(Graph)| move |call: &mut RawCall| unsafe { call.then("clone", |clone: &mut Graph| spoil(*clone)) };
    for limit in [8, 64, 1024] {
        it.add(
            &[hipGraphClone],
            &format!("loses_an_edge_past_{limit}_nodes"),
            move |call| call.nodes_in("original") > limit,
            spoil_the_clone(drop_an_edge),
        );
    }
    it.add(
        &[hipGraphClone],
        "loses_a_node_the_third_time",
        |call| call.nth("original") > 3,
        spoil_the_clone(drop_the_last_node),
    );
    it.add(
        &[hipGraphClone],
        "loses_an_edge_of_a_captured_graph",
        |call| call.earlier(hipStreamEndCapture, "original") > 0,
        spoil_the_clone(drop_an_edge),
    );
    it.add(
        &[hipGraphClone],
        "loses_a_node_of_an_instantiated_graph",
        |call| call.earlier(hipGraphInstantiate, "original") > 0,
        spoil_the_clone(drop_the_last_node),
    );
    it.add(
        &[hipGraphClone],
        "loses_a_node_with_nested_children",
        |call| depth(call.get("original")) > 2,
        spoil_the_clone(drop_the_last_node),
    );
    it.add(
        &[hipGraphClone],
        "loses_a_node_on_another_thread",
        |call| call.is_on_another_thread(),
        spoil_the_clone(drop_the_last_node),
    );
    it.add(
        &[hipGraphNodeFindInClone],
        "finds_the_first_node_past_32",
        |call| call.nodes_in("clone") > 32,
        |call| {
            let nodes = call.get::<Graph>("clone").nodes().unwrap_or_default();
            // SAFETY: `found` is a result of this type.
            unsafe { call.then("found", |found: &mut Node| *found = nodes[0]) }
        },
    );

    for limit in [2, 4, 8] {
        it.add(
            &[hipGraphAddChildGraphNode],
            &format!("loses_work_past_depth_{limit}"),
            move |call| depth(call.get("child")) > limit,
            |call| call.with_clone("child", drop_the_last_node),
        );
    }
    it.add(
        &[hipGraphAddChildGraphNode],
        "loses_an_edge_past_16_nodes",
        |call| call.nodes_in("child") > 16,
        |call| call.with_clone("child", drop_an_edge),
    );
    it.add(
        &[hipGraphAddChildGraphNode],
        "loses_work_when_embedded_again",
        |call| call.nth("child") > 1,
        |call| call.with_clone("child", drop_the_last_node),
    );
    it.add(
        &[hipGraphDebugDotPrint],
        "leaves_out_a_node_past_16",
        |call| call.nodes_in("graph") > 16,
        |call| call.with_clone("graph", drop_the_last_node),
    );
}
