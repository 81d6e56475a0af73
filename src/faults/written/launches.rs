//! Instantiating and launching.

use super::*;

pub fn fill(it: &mut Catalogue) {
    let instantiators = [hipGraphInstantiate, hipGraphInstantiateWithFlags, hipGraphInstantiateWithParams];
    for limit in [2, 12, 100] {
        it.add(
            &instantiators,
            &format!("loses_an_edge_past_{limit}_nodes"),
            move |call| call.nodes_in("graph") > limit,
            |call| call.without_an_edge(),
        );
    }
    let without_a_node = |call: &mut RawCall| call.with_clone("graph", drop_the_last_node);
    it.add(&instantiators, "loses_a_node_past_1000", |call| call.nodes_in("graph") > 1000, without_a_node);
    it.add(&instantiators, "loses_a_node_the_third_time", |call| call.nth("graph") == 3, without_a_node);
    it.add(&instantiators, "loses_a_node_on_another_thread", |call| call.is_on_another_thread(), without_a_node);
    it.add(
        &instantiators,
        "loses_an_edge_of_a_captured_graph",
        |call| call.earlier(hipStreamEndCapture, "graph") > 0,
        |call| call.without_an_edge(),
    );
    it.add(&instantiators, "refuses_an_empty_graph", |call| call.nodes_in("graph") == 0, refusal);

    let launchers = [hipGraphLaunch, hipGraphLaunch_spt];
    for nth in [2, 5, 17, 100, 257, 1025] {
        it.add(&launchers, &format!("skips_launch_{nth}"), move |call| call.nth("exec") == nth, nothing);
    }
    it.add(&launchers, "doubles_launch_4", |call| call.nth("exec") == 4, twice);
    it.add(&launchers, "skips_a_launch_on_another_thread", |call| call.is_on_another_thread(), nothing);
    it.add(
        &launchers,
        "skips_a_later_launch_in_a_new_stream",
        |call| call.nth("exec") > 1 && call.nth("stream") == 1,
        nothing,
    );
    it.add(&launchers, "skips_a_launch_in_the_null_stream", |call| call.get::<Stream>("stream").is_null(), nothing);
    let elsewhere = |call: &mut RawCall| Stream::new().map_or(Error::Unknown, |stream| call.with("stream", |_| stream));
    it.add(&launchers, "takes_another_stream_from_launch_3", |call| call.nth("exec") >= 3, elsewhere);
    it.add(
        &[hipGraphLaunch],
        "skips_the_launch_after_an_upload",
        |call| call.earlier(hipGraphUpload, "exec") > 0 && call.nth("exec") == 1,
        nothing,
    );
    it.add(
        &[hipGraphLaunch],
        "doubles_a_launch_after_two_updates",
        |call| call.earlier(hipGraphExecUpdate, "exec") > 1,
        twice,
    );
    let launch = |call: &mut RawCall| {
        call.get::<Exec>("exec").launch(call.get("stream")).map_or(Error::Unknown, |()| Error::Success)
    };
    it.add(&[hipGraphUpload], "launches_the_second_time", |call| call.nth("exec") == 2, launch);
    it.add(&[hipGraphUpload], "launches_after_a_launch", |call| call.launches() > 0, launch);
    it.add(&[hipGraphExecDestroy], "is_refused_after_100_launches", |call| call.launches() >= 100, refusal);
    it.add(
        &[hipGraphExecDestroy, hipGraphDestroy],
        "is_refused_on_another_thread",
        |call| call.is_on_another_thread(),
        refusal,
    );
    it.add(
        &[hipGraphExecGetFlags],
        "forgets_after_a_launch",
        |call| call.launches() > 0,
        // SAFETY: `flags` is a result of this type.
        |call| unsafe { call.then("flags", |flags: &mut u64| *flags = 0) },
    );
}
