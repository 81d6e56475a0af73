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
    let fewer = |call: &mut RawCall| call.with("references", |references: u32| references - 1);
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

    // SAFETY: that is the type of the allocation's `params`.
    let size = |call: &RawCall| unsafe { call.target::<AllocParams>("params") }.map(|it| it.bytesize);
    let smaller = |call: &mut RawCall| {
        let params: *mut AllocParams = call.get("params");
        // SAFETY: the fault's condition has read it, and the function may write to it.
        unsafe {
            (*params).bytesize /= 2;
            let code = call.forward();
            (*params).bytesize *= 2;
            code
        }
    };
    it.add(
        &[hipGraphAddMemAllocNode],
        "halves_a_size_past_4_mib",
        move |call| size(call).is_some_and(|bytes| (4 << 20..1 << 30).contains(&bytes)),
        smaller,
    );
    it.add(&[hipGraphAddMemAllocNode], "refuses_a_graphs_ninth", |call| call.nth("graph") == 9, refusal);
    it.add(
        &[hipGraphAddMemAllocNode],
        "refuses_an_odd_size",
        move |call| size(call).is_some_and(|bytes| bytes % 2 == 1),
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
        // SAFETY: `device` is a result of this type.
        |call| unsafe { call.then("device", |device| *device = 0i32) },
    );
}
