use super::*;
use crate::hip::purpose::Family;

fn everything() -> Mixture {
    Mixture { features: Feature::OF_CALLS.into(), ..Mixture::default() }
}

#[test]
fn a_seed_gives_one_script_and_that_is_valid() {
    for seed in 0..50 {
        let script = history(seed, &everything());
        script.validate().unwrap();
        assert!(script == history(seed, &everything()), "seed {seed}");
    }
}

/// The functions that no script calls, apart from those of semaphore nodes.
const LEFT_OUT: [(&str, &[Function]); 8] = {
    use Function::*;
    [
        (
            "a context is an object of its own on NVIDIA, and the device on AMD, which need not have its settings",
            &[
                hipCtxCreate,
                hipCtxDestroy,
                hipCtxGetApiVersion,
                hipCtxGetFlags,
                hipCtxGetCacheConfig,
                hipCtxSetCacheConfig,
                hipCtxGetSharedMemConfig,
                hipCtxSetSharedMemConfig,
                hipCtxSynchronize,
                hipDevicePrimaryCtxGetState,
            ],
        ),
        (
            "it changes the process for the scripts that follow",
            &[
                hipCtxEnablePeerAccess,
                hipCtxDisablePeerAccess,
                hipDeviceEnablePeerAccess,
                hipDevicePrimaryCtxReset,
                hipDevicePrimaryCtxSetFlags,
            ],
        ),
        (
            "managed memory can hang a shared GPU",
            &[
                hipMallocManaged,
                hipMemAdvise,
                hipMemPrefetchAsync,
                hipMemPrefetchAsync_v2,
                hipStreamAttachMemAsync,
                hipMemPrefetchBatchAsync,
                hipMemDiscardBatchAsync,
                hipDrvMemDiscardBatchAsync,
                hipMemDiscardAndPrefetchBatchAsync,
                hipDrvMemDiscardAndPrefetchBatchAsync,
            ],
        ),
        (
            "the model can import no semaphore",
            &[
                hipImportExternalSemaphore,
                hipDestroyExternalSemaphore,
                hipSignalExternalSemaphoresAsync,
                hipWaitExternalSemaphoresAsync,
            ],
        ),
        ("a wait that a runtime takes too early holds a GPU for ever", &[hipStreamWaitValue32, hipStreamWaitValue64]),
        ("CUDA refuses it in a capture, so it meets no graph", &[hipMemcpyBatchAsync, hipMemcpy3DBatchAsync]),
        (
            "its answer is the runtime's choice",
            &[
                hipMallocPitch,
                hipMalloc3D,
                hipDeviceCanAccessPeer,
                hipGetProcAddress,
                hipGetDriverEntryPoint,
                hipGetLastError,
                hipDevSmResourceSplit,
                hipExtStreamGetCUMask,
            ],
        ),
        (
            "the leaf releases what work may still name",
            &[hipFreeArray, hipModuleUnload, hipLibraryUnload, hipExecutionCtxDestroy],
        ),
    ]
};

#[test]
fn each_function_succeeds_in_some_script_or_has_a_reason() {
    let is_left_out = |it: &Function| {
        it.family() == Family::SemaphoreNodes || LEFT_OUT.iter().any(|(_, functions)| functions.contains(it))
    };
    let mut unused: BTreeSet<Function> = Function::ALL.iter().copied().filter(|it| !is_left_out(it)).collect();
    // A library is loaded at the start of a script, and no move is about it.
    let start = history(0, &Mixture { features: [Feature::Library].into(), uses_all: true, ..Mixture::default() });
    start.steps.iter().filter_map(|it| it.call()).for_each(|it| _ = unused.remove(&it.function));
    for it in catalog::all() {
        let in_a_stream = (it.group == Group::Enqueue).then_some(Feature::Stream);
        let in_a_capture = (it.group == Group::InCapture).then_some(Feature::Capture);
        let features = it.needs.iter().copied().chain(in_a_stream).chain(in_a_capture).collect();
        let mixture = Mixture { features, uses_all: true, ..Mixture::default() };
        for seed in 0..200 {
            if !unused.contains(&it.function) {
                break;
            }
            let script = history(seed, &mixture);
            let successes = script.steps.iter().filter_map(|it| it.call()).filter(|it| it.code.is_success());
            successes.for_each(|it| assert!(unused.remove(&it.function) || !is_left_out(&it.function), "{it}"));
        }
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn what_is_kept_apart_or_missing_is_never_drawn() {
    let together: Features = [Feature::Memset, Feature::Disable].into();
    let missing = [Function::hipGraphInstantiate].into();
    let mixture = Mixture { features: together.clone(), uses_all: true, avoided: vec![together.clone()], missing };
    for script in (0..20).map(|seed| history(seed, &mixture)) {
        assert!(!together.is_subset(&features_of(&script)));
        assert!(script.steps.iter().filter_map(|it| it.call()).all(|it| !mixture.missing.contains(&it.function)));
    }
}

#[test]
fn taking_steps_back_leaves_no_context_retained() {
    use crate::script::{Call, Given, Value};
    let mut judge = Judge::new(Tolerance { refusals: false, offences: false });
    let arguments = [Value::UNWRITTEN, (&Given::Device.name()).into()];
    judge.take(Call::new(crate::hip::Function::hipDevicePrimaryCtxRetain, arguments).into()).unwrap();
    judge.keep_only(1);
    assert_eq!(judge.len(), 0);
}
