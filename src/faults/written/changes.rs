//! Setters, updates and disabling.

use super::*;

pub fn fill(it: &mut Catalogue) {
    let (in_graphs, in_executables) = (every(Role::Setter), every(Role::ExecSetter));
    let setters = [&in_graphs[..], &in_executables].concat();
    for nth in [2, 5] {
        it.add(&setters, &format!("ignores_change_{nth}"), move |call| call.nth("node") == nth, nothing);
    }
    it.add(&setters, "does_nothing_on_another_thread", |call| call.is_on_another_thread(), nothing);
    it.add(&setters, "does_nothing_in_a_clone", |call| call.earlier(hipGraphNodeFindInClone, "node") > 0, nothing);
    it.add(
        &setters,
        "does_nothing_to_a_node_with_a_dependency",
        |call| call.get::<Node>("node").dependencies().is_ok_and(|nodes| !nodes.is_empty()),
        nothing,
    );
    it.add(&in_executables, "does_nothing_before_a_launch", |call| call.launches() == 0, nothing);
    it.add(&in_executables, "does_nothing_after_3_launches", |call| call.launches() >= 3, nothing);
    it.add(
        &in_executables,
        "does_nothing_after_an_update",
        |call| call.earlier(hipGraphExecUpdate, "exec") > 0,
        nothing,
    );
    it.add(&[hipGraphExecKernelNodeSetParams], "ignores_change_100", |call| call.nth("exec") == 100, nothing);
    it.add(
        &[hipGraphExecKernelNodeSetParams],
        "does_nothing_while_disabled",
        |call| call.get::<Exec>("exec").enabled(call.get("node")) == Ok(0),
        nothing,
    );
    macro_rules! also {
        ($($in_executable:ident: $in_graph:ident($params:ty),)*) => {$(
            it.add(&[$in_executable], "changes_the_graph_too", |_| true, |call| {
                let (code, node) = (call.forward(), call.get::<Node>("node"));
                // SAFETY: both setters take the same `params`, and the first has accepted it.
                _ = (code == Error::Success).then(|| unsafe { calls::$in_graph(node, call.get::<*const $params>("params")) });
                code
            });
        )*};
    }
    also! {
        hipGraphExecKernelNodeSetParams: hipGraphKernelNodeSetParams(KernelParams),
        hipGraphExecMemsetNodeSetParams: hipGraphMemsetNodeSetParams(MemsetParams),
        hipGraphExecHostNodeSetParams: hipGraphHostNodeSetParams(HostParams),
        hipGraphExecMemcpyNodeSetParams: hipGraphMemcpyNodeSetParams(Copy3D),
    }

    let pretence = |call: &mut RawCall| {
        // SAFETY: `result` is null, or a result of this type.
        unsafe { call.get::<*mut UpdateResult>("result").as_mut() }
            .into_iter()
            .for_each(|result| *result = UpdateResult::Success);
        Error::Success
    };
    for nth in [2, 5, 33] {
        it.add(&[hipGraphExecUpdate], &format!("ignores_update_{nth}"), move |call| call.nth("exec") == nth, pretence);
    }
    for limit in [8, 64, 512] {
        it.add(
            &[hipGraphExecUpdate],
            &format!("does_nothing_past_{limit}_nodes"),
            move |call| call.nodes_in("graph") > limit,
            pretence,
        );
    }
    it.add(&[hipGraphExecUpdate], "does_nothing_after_3_launches", |call| call.launches() >= 3, pretence);
    it.add(&[hipGraphExecUpdate], "does_nothing_on_another_thread", |call| call.is_on_another_thread(), pretence);
    it.add(
        &[hipGraphExecUpdate],
        "does_nothing_with_a_clone",
        |call| call.earlier(hipGraphClone, "graph") > 0,
        pretence,
    );
    it.add(
        &[hipGraphExecUpdate],
        "does_nothing_with_a_captured_graph",
        |call| call.earlier(hipStreamEndCapture, "graph") > 0,
        pretence,
    );
    it.add(&[hipGraphExecUpdate], "accepts_another_shape_past_8_nodes", |call| call.nodes_in("graph") > 8, acceptance);

    let switch = [hipGraphNodeSetEnabled];
    for nth in [2, 3, 7] {
        it.add(&switch, &format!("ignores_switch_{nth}"), move |call| call.nth("node") == nth, nothing);
    }
    for kind in [NodeType::Memcpy, NodeType::Memset] {
        it.add(
            &switch,
            &format!("does_nothing_to_a_{kind:?}_node_after_a_launch"),
            move |call| call.node_is(kind) && call.launches() > 0,
            nothing,
        );
    }
    it.add(&switch, "does_nothing_past_16_switches", |call| call.nth("exec") > 16, nothing);
    it.add(&switch, "does_nothing_on_another_thread", |call| call.is_on_another_thread(), nothing);
    it.add(&switch, "does_nothing_after_an_update", |call| call.earlier(hipGraphExecUpdate, "exec") > 0, nothing);
    it.add(
        &[hipGraphNodeGetEnabled],
        "says_enabled_after_a_launch",
        |call| call.launches() > 0,
        // SAFETY: `enabled` is a result of this type.
        |call| unsafe { call.then("enabled", |enabled: &mut u32| *enabled = 1) },
    );
    it.add(&[hipGraphKernelNodeSetAttribute], "ignores_change_2", |call| call.nth("node") == 2, nothing);
}
