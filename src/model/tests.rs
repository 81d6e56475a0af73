use super::*;

/// Calls an entry of the table directly, so that no runtime need be installed.
macro_rules! direct {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: these tests pass handles, numbers, and references to their own variables.
        unsafe { table().$function.unwrap()($($argument),*) }
    };
}

/// The device, the capture mode and the last error, which it clears.
fn thread_state() -> (i32, CaptureMode, Error) {
    let (mut device, mut mode) = (-1, CaptureMode::Global);
    assert_eq!(direct!(hipGetDevice(&mut device)), Error::Success);
    assert_eq!(direct!(hipThreadExchangeStreamCaptureMode(&mut mode)), Error::Success);
    (device, mode, direct!(hipGetLastError()))
}

const UNTOUCHED: (i32, CaptureMode, Error) = (0, CaptureMode::Global, Error::Success);

#[test]
fn two_models_have_their_own_objects_and_complaints() {
    let (first, second, mut graph) = (Model::new(1), Model::new(1), Graph::NULL);
    first.enter(|| {
        assert_eq!(direct!(hipGraphCreate(&mut graph, 0)), Error::Success);
        second.enter(|| assert_eq!(direct!(hipGraphDestroy(graph)), Error::InvalidValue));
        assert_eq!(first.complaints(true), ["the leaf leaks graphs; it left 1"]);
        assert!(second.complaints(true).is_empty());
        second.restart(2);
        assert_eq!(direct!(hipGraphDestroy(graph)), Error::Success);
    });
    assert!(first.complaints(true).is_empty());
}

#[test]
fn a_thread_has_its_own_state_in_each_model() {
    let (first, second) = (Model::new(1), Model::new(1));
    first.enter(|| {
        assert_eq!(direct!(hipSetDevice(1)), Error::Success);
        assert_eq!(direct!(hipThreadExchangeStreamCaptureMode(&mut { CaptureMode::Relaxed })), Error::Success);
        assert_eq!(direct!(hipSetDevice(9)), Error::InvalidDevice);
    });
    assert_eq!(second.enter(thread_state), UNTOUCHED);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| first.enter(thread_state)).join().unwrap()), UNTOUCHED);
    assert_eq!(first.enter(thread_state), (1, CaptureMode::Relaxed, Error::InvalidDevice));
}

#[test]
fn a_capture_in_one_model_forbids_nothing_in_another() {
    let (first, second) = (Model::new(1), Model::new(1));
    first.enter(|| assert_eq!(direct!(hipStreamBeginCapture(Stream::PER_THREAD, CaptureMode::Global)), Error::Success));
    assert_eq!(second.enter(|| direct!(hipDeviceSynchronize())), Error::Success);
    assert_eq!(first.enter(|| direct!(hipDeviceSynchronize())), Error::StreamCaptureUnsupported);
}

#[test]
fn two_writes_need_an_edge_or_a_wait_between_them() {
    let complaints = |between: fn([Stream; 2])| {
        let (model, mut streams, mut buffer) = (Model::new(1), [Stream::NULL; 2], Ptr::NULL);
        model.enter(|| {
            streams.iter_mut().for_each(|it| _ = direct!(hipStreamCreateWithFlags(it, StreamFlags::NonBlocking)));
            direct!(hipMalloc(&mut buffer, 64));
            direct!(hipMemsetAsync(buffer + 32, 3, 32, Stream::NULL));
            direct!(hipMemsetAsync(buffer, 1, 16, streams[0]));
            between(streams);
            direct!(hipMemsetAsync(buffer + 15, 2, 17, streams[1]));
            direct!(hipDeviceSynchronize());
        });
        model.complaints(false)
    };
    assert_eq!(complaints(|_| ()), ["two pieces of work touch the same bytes, and nothing orders them"]);
    assert!(complaints(|[first, _]| _ = direct!(hipStreamSynchronize(first))).is_empty());
    let edge = |[first, second]: [Stream; 2]| {
        let mut event = Event::NULL;
        direct!(hipEventCreateWithFlags(&mut event, EventFlags::default()));
        direct!(hipEventRecord(event, first));
        direct!(hipStreamWaitEvent(second, event, 0));
    };
    assert!(complaints(edge).is_empty());
}
