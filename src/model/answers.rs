//! Where the API allows other answers than the model's own, and on whose word.

use super::*;
use crate::script::Code;

/// A reason for which right runtimes may differ from some call on. A generated script makes no such call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// HIP's header, under `hipStreamQuery` and `hipEventQuery`: the answer is that of the moment.
    WorkMayHaveEnded,
    /// HIP's guide has a synchronous call fail during any capture. CUDA's allows it beside a non-blocking stream.
    WaitBesideACapture,
    /// Neither vendor's header says what becomes of the capture.
    StreamEndsInACapture,
    /// CUDA's header, under `cudaEventDestroy`: any later use of the handle is undefined.
    NodeOutlivesItsEvent,
    /// CUDA's guide, on event nodes, does not say which of a launch's own records a wait in it takes.
    WhichRecord,
    /// CUDA's header, under `cudaGraphExecUpdate`, limits changes to work of several rows. HIP's does not.
    UpdateOfRows,
    /// The same entry lets no copy or memset change its sort of memory, nor a kernel its cooperative flag. CUDA
    /// refuses some such changes and takes others.
    UpdateOfSort,
    /// The same entry pairs nodes by their edges and the order of those. HIP pairs them otherwise.
    PairingOfNodes,
    /// CUDA's guide leaves open which calls are unsafe in a capture. CUDA counts making and destroying an executable,
    /// and freeing in another stream, and HIP does not.
    UnsafeInACapture,
    /// CUDA's header, under `cudaStreamGetCaptureInfo`, does not let a graph be used up before its capture has ended.
    GraphOfAnOpenCapture,
    /// Neither header says whether a capture goes on after another thread has tried to end it. On CUDA it does not.
    EndedByAnotherThread,
    /// Neither says how many nodes a memset of several slices becomes.
    SlicesInACapture,
    /// HIP's guide has every asynchronous copy captured. CUDA refuses those between peers.
    PeerCopyInACapture,
    /// CUDA refuses a free node in a graph that has been instantiated. Neither header says so.
    LateFreeNode,
    /// Neither says which calls on an executable take a node of a child graph, or whether they do after an update.
    EmbeddedNode,
    /// CUDA's runtime has retained and pushed the primary context before a program's first call. HIP's has not.
    RuntimesOwnContext,
    /// Both headers have `hipDeviceSynchronize` wait for the current device alone. The model waits for all.
    WorkOnAnotherDevice,
    /// Neither says what the time of an event is that was last recorded in a capture, nor whether asking is unsafe.
    TimeOfACapturedEvent,
    /// CUDA refuses to give a stream's flags or priority in a capture, and HIP those of the null stream.
    QueryOfAStream,
    /// Neither says whether an upload can be captured. CUDA refuses it.
    UploadInACapture,
    /// Neither says whether the edges before a wrong one are changed. On CUDA they are.
    PartlyWrongEdges,
    /// CUDA's header, under `cuGraphExecBatchMemOpNodeSetParams`, keeps the number and the types of the operations.
    UpdateOfOperations,
    /// Neither says what an external record or wait does with an event that was last recorded in a capture.
    ExternalCapturedEvent,
    /// hip-tests has HIP refuse it, and CUDA does not.
    CopyOntoItself,
    /// HIP refuses the null stream in a launch on several devices, and its header says nothing of the others.
    DefaultStreamAmongMany,
    /// CUDA gives back the function that it has made of a library's kernel. HIP's header does not say.
    KernelOfALibrary,
    /// Neither header says whether a stream's priority is among the attributes that are copied.
    CopiedPriority,
    /// Neither says whether a stream's attributes can be had or set during a capture. CUDA allows it, and AMD does not.
    AttributeInACapture,
    /// CUDA's header refuses an execution context's waits and records during some captures. HIP's is silent.
    ContextBesideACapture,
    /// hip-tests has HIP ignore a release of more references than exist. CUDA's header leaves it undefined.
    ExcessRelease,
}

impl State {
    pub(super) fn complaints_of_a_judge(&self) -> Vec<String> {
        let doubt = self.doubt.take().map(|doubt| format!("right runtimes may differ on a call; {doubt:?}"));
        let garbage =
            self.memory.has_given_garbage.take().then(|| "work may read bytes that nothing has written".into());
        doubt.into_iter().chain(garbage).filter(|_| self.is_a_judge).collect()
    }

    pub fn doubt_if_unsafe(&mut self) {
        let is_unsafe = !self.strict_captures().is_empty();
        self.doubt_if(is_unsafe, Doubt::UnsafeInACapture);
    }

    pub fn doubt_if_capturing(&self, graph: Graph) {
        self.doubt_if(self.captures.values().any(|capture| capture.graph == graph), Doubt::GraphOfAnOpenCapture);
    }

    pub fn doubt_if(&self, condition: bool, doubt: Doubt) {
        self.doubt.update(|earlier| earlier.or(condition.then_some(doubt)));
    }
}

impl Model {
    /// Until it restarts, it says what every right runtime must do, and complains of what they may differ on.
    pub fn act_as_a_judge(&self) {
        self.state().is_a_judge = true;
    }

    /// Its caller is that thread of a script from now on.
    pub fn play_thread(&self, number: usize) {
        self.state().played_thread = number;
    }

    pub fn set_doubt(&self, doubt: Option<Doubt>) {
        self.state().doubt.set(doubt);
    }

    pub fn take_doubt(&self) -> Option<Doubt> {
        self.state().doubt.take()
    }
}

/// Whether the code is for something that a capture forbids, or for one that has met such a thing.
pub fn is_an_offence(code: Error) -> bool {
    (Error::StreamCaptureUnsupported.0..=Error::StreamCaptureWrongThread.0).contains(&code.0)
}

/// What a right runtime may give where the model gives `code`.
///
/// HIP's header lists a function's codes without saying which is for which mistake, and a call may make several. Only
/// the codes whose own entries name one cause are demanded.
pub fn allowed_for(function: Function, code: Error, was_invalidated: bool) -> Code {
    let names_its_cause = match code {
        Error::Success | Error::GraphExecUpdateFailure => true,
        Error::StreamCaptureInvalidated => function == Function::hipStreamEndCapture,
        // A call in an invalid capture, or one that begins a capture where it must not, is a mistake already.
        _ => is_an_offence(code) && !was_invalidated && !function.is(purpose::Role::CaptureStart),
    };
    if names_its_cause { Code::Is(code) } else { Code::AnyError }
}

/// Whether a getter must give back that field of a struct as it was given. Most of these point into the runtime's own
/// memory, and no copy uses `xsize`, for which CUDA gives 0.
pub fn is_specified(field: &str) -> bool {
    !["kernelParams", "extra", "accessDescs", "paramArray", "xsize"].contains(&field)
}
