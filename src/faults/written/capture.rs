//! Stream capture.

use super::*;

pub fn fill(it: &mut Catalogue) {
    for nth in [3, 33, 257] {
        it.add(
            &[hipLaunchKernel],
            &format!("is_not_captured_as_kernel_{nth}"),
            move |call| call.nth("stream") == nth && call.is_captured(),
            nothing,
        );
    }
    let recorded = [hipLaunchKernel, hipMemcpyAsync, hipMemsetAsync, hipLaunchHostFunc, hipStreamWaitEvent];
    it.add(
        &recorded,
        "is_not_captured_on_another_thread",
        |call| call.is_on_another_thread() && call.is_captured(),
        nothing,
    );
    it.add(
        &recorded,
        "is_not_captured_in_a_fork",
        |call| call.earlier(hipStreamBeginCapture, "stream") == 0 && call.is_captured(),
        nothing,
    );
    it.add(
        &recorded,
        "is_not_captured_in_a_streams_third_capture",
        |call| call.earlier(hipStreamBeginCapture, "stream") == 3 && call.is_captured(),
        nothing,
    );
    let shorter = |call: &mut RawCall| call.with("bytes", |bytes: usize| bytes - 1);
    let (is_odd, is_large) =
        (|call: &RawCall| call.number("bytes") % 2 == 1, |call: &RawCall| call.number("bytes") > 1 << 20);
    it.add(
        &[hipMemcpyAsync, hipMemsetAsync],
        "is_captured_without_an_odd_last_byte",
        move |call| is_odd(call) && call.is_captured(),
        shorter,
    );
    it.add(
        &[hipMemcpyAsync, hipMemsetAsync],
        "is_captured_a_byte_short_past_1_mib",
        move |call| is_large(call) && call.is_captured(),
        shorter,
    );
    it.add(
        &[hipLaunchKernel],
        "is_captured_without_shared_memory",
        |call| call.number("shared_bytes") > 0 && call.is_captured(),
        |call| call.with("shared_bytes", |_| 0usize),
    );
    it.add(
        &[hipLaunchKernel],
        "is_captured_with_a_flat_grid",
        |call| call.get::<Dim3>("grid").z > 1 && call.is_captured(),
        |call| call.with("grid", |grid| Dim3 { z: 1, ..grid }),
    );
    it.add(
        &[hipEventRecord],
        "is_not_captured_the_third_time",
        |call| call.nth("event") == 3 && call.is_captured(),
        nothing,
    );
    for limit in [4, 16] {
        let has_waited = move |call: &RawCall| {
            call.get::<Stream>("stream").capture_frontier().is_ok_and(|(_, nodes)| nodes.len() >= limit)
        };
        it.add(&[hipStreamWaitEvent], &format!("is_not_captured_past_{limit}_dependencies"), has_waited, nothing);
    }

    let beginners = every(Role::CaptureStart);
    let relaxed = |call: &mut RawCall| call.with("mode", |_| CaptureMode::Relaxed);
    let in_mode = |mode: CaptureMode| move |call: &RawCall| call.get::<CaptureMode>("mode") == mode;
    it.add(&beginners, "relaxes_a_thread_local_capture", in_mode(CaptureMode::ThreadLocal), relaxed);
    it.add(&beginners, "makes_a_global_capture_local", in_mode(CaptureMode::Global), |call| {
        call.with("mode", |_| CaptureMode::ThreadLocal)
    });
    it.add(&beginners, "makes_a_local_capture_global", in_mode(CaptureMode::ThreadLocal), |call| {
        call.with("mode", |_| CaptureMode::Global)
    });
    it.add(&beginners, "relaxes_a_streams_second_capture", |call| call.nth("stream") > 1, relaxed);
    it.add(&beginners, "refuses_a_streams_20th_capture", |call| call.nth("stream") == 20, refusal);
    it.add(
        &[hipStreamBeginCaptureToGraph, hipStreamUpdateCaptureDependencies],
        "drops_a_dependency_past_1",
        |call| call.number("count") > 1,
        one_fewer,
    );
    it.add(
        &[hipStreamBeginCaptureToGraph, hipStreamUpdateCaptureDependencies],
        "drops_a_dependency_past_16",
        |call| call.number("count") > 16,
        one_fewer,
    );
    it.add(&[hipStreamUpdateCaptureDependencies], "cannot_clear", |call| call.number("count") == 0, nothing);
    it.add(
        &[hipStreamUpdateCaptureDependencies],
        "does_nothing_the_second_time",
        |call| call.nth("stream") == 2,
        nothing,
    );
    it.add(
        &[hipStreamUpdateCaptureDependencies],
        "does_nothing_in_a_fork",
        |call| call.earlier(hipStreamWaitEvent, "stream") > 0,
        nothing,
    );

    let enders = [hipStreamEndCapture, hipStreamEndCapture_spt];
    for limit in [2, 16, 128] {
        it.add(
            &enders,
            &format!("loses_an_edge_past_{limit}_nodes"),
            |_| true,
            move |call| {
                // SAFETY: `graph` is a result of this type.
                unsafe {
                    call.then("graph", |graph: &mut Graph| {
                        _ = graph.nodes().is_ok_and(|nodes| nodes.len() > limit).then(|| drop_an_edge(*graph))
                    })
                }
            },
        );
    }
    it.add(&enders, "accepts_any_end_on_another_thread", |call| call.is_on_another_thread(), acceptance);

    let asking = every(Role::CaptureQuery);
    let giving = |result: &str| those(|function| function.is(Role::CaptureQuery) && function.has_parameter(result));
    // SAFETY: `status` is a result of this type.
    let denial = |call: &mut RawCall| unsafe { call.then("status", |status| *status = CaptureStatus::None) };
    it.add(
        &asking,
        "denies_a_forks_capture",
        |call| call.earlier(hipStreamWaitEvent, "stream") > 0 && call.earlier(hipStreamBeginCapture, "stream") == 0,
        denial,
    );
    it.add(&asking, "denies_a_capture_on_another_thread", |call| call.is_on_another_thread(), denial);
    it.add(
        &asking,
        "calls_an_invalidated_capture_active",
        |call| call.get::<Stream>("stream").capture_status() == Ok(CaptureStatus::Invalidated),
        // SAFETY: `status` is a result of this type.
        |call| unsafe { call.then("status", |status| *status = CaptureStatus::Active) },
    );
    it.add(
        &giving("id"),
        "gives_a_stream_one_id_for_ever",
        |_| true,
        |call| {
            let stream: u64 = call.get("stream");
            // SAFETY: `id` is a result of this type.
            unsafe { call.then("id", |id| *id = stream) }
        },
    );
    // SAFETY: `id` is a result of this type.
    it.add(&giving("id"), "gives_every_capture_one_id", |_| true, |call| unsafe { call.then("id", |id| *id = 7u64) });
    it.add(
        &giving("count"),
        "counts_to_4_at_most",
        |_| true,
        // SAFETY: `count` is a result of this type.
        |call| unsafe { call.then("count", |count: &mut usize| *count = 4.min(*count)) },
    );
    it.add(
        &[hipThreadExchangeStreamCaptureMode],
        "does_nothing_on_another_thread",
        |call| call.is_on_another_thread(),
        nothing,
    );
}
