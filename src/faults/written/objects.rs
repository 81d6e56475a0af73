//! User objects, graph memory and contexts.

use super::*;

pub fn fill(it: &mut Catalogue) {
    let counting = [
        hipUserObjectCreate,
        hipUserObjectRetain,
        hipUserObjectRelease,
        hipGraphRetainUserObject,
        hipGraphReleaseUserObject,
    ];
    let fewer = |call: &mut Call| call.with("references", |references: u32| references - 1);
    for limit in [1, 255] {
        it.add(
            &counting,
            &format!("counts_one_fewer_past_{limit}"),
            move |call| (limit + 1..1 << 30).contains(&call.number("references")),
            fewer,
        );
    }
    it.add(&counting[1..], "does_nothing_the_third_time", |call| call.nth("object") == 3, nothing);
    it.add(&counting[1..], "does_nothing_on_another_thread", |call| call.is_on_another_thread(), nothing);
    it.add(&[hipGraphRetainUserObject], "holds_8_objects_at_most", |call| call.nth("graph") > 8, nothing);
    it.add(&[hipGraphDestroy], "does_nothing_to_a_clone", |call| call.earlier(hipGraphClone, "graph") > 0, nothing);
    it.add(
        &[hipGraphDestroy],
        "does_nothing_to_a_captured_graph",
        |call| call.earlier(hipStreamEndCapture, "graph") > 0,
        nothing,
    );
    it.add(&[hipGraphExecDestroy], "does_nothing_after_a_launch", |call| call.launches() > 0, nothing);

    let smaller = |call: &mut Call| {
        let params: *mut AllocParams = call.get("params");
        call!((*params).bytesize /= 2);
        let code = call.forward();
        call!((*params).bytesize *= 2);
        code
    };
    it.add(
        &[hipGraphAddMemAllocNode],
        "halves_a_size_past_4_mib",
        |call| call.params(|it: AllocParams| (4 << 20..1 << 30).contains(&it.bytesize)),
        smaller,
    );
    it.add(&[hipGraphAddMemAllocNode], "refuses_a_graphs_ninth", |call| call.nth("graph") == 9, refusal);
    it.add(
        &[hipGraphAddMemAllocNode],
        "refuses_an_odd_size",
        |call| call.params(|it: AllocParams| it.bytesize % 2 == 1),
        refusal,
    );
    it.add(&[hipDeviceGraphMemTrim], "does_nothing_on_another_thread", |call| call.is_on_another_thread(), nothing);

    for nth in [2, 9] {
        it.add(
            &[hipCtxPushCurrent],
            &format!("ignores_a_contexts_push_{nth}"),
            move |call| call.nth("context") == nth,
            nothing,
        );
    }
    it.add(
        &[hipCtxPushCurrent, hipCtxSetCurrent, hipCtxSynchronize],
        "does_nothing_on_another_thread",
        |call| call.is_on_another_thread(),
        nothing,
    );
    it.add(
        &[hipCtxGetDevice],
        "says_0_on_another_thread",
        |call| call.is_on_another_thread(),
        |call| call.then("device", |device| *device = 0i32),
    );
}
