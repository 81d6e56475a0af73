//! The functions that are recorded, by the names and in the forms in which a program calls them.

use std::collections::HashMap;

use crate::hip::Function::{self, *};
use crate::hip::Version;
use crate::hip::interception::Slot;
use crate::hip::layout::Field;
use crate::hip::purpose::{Family, Role};
use crate::runtime::{Kind, cuda_name, in_cuda, in_hip_6};
use crate::script::encode::alignment_of;

/// A name, the function that it is recorded as, and its parameters by that one's names. `_` is a pointer that is not
/// kept, `name=1` gives a parameter that it lacks, and those that are left out are zero.
type Variant = (&'static str, Function, &'static str);

const OF_AMD: [Variant; 12] = [
    ("hipExecutionCtxStreamCreate", hipStreamCreateWithPriority, "stream _ flags priority"),
    ("hipStreamCreate", hipStreamCreateWithFlags, "stream"),
    ("hipExtStreamCreateWithCUMask", hipStreamCreateWithFlags, "stream"),
    ("hipEventCreate", hipEventCreateWithFlags, "event"),
    ("hipIpcOpenEventHandle", hipEventCreateWithFlags, "event flags=2"),
    ("hipExtMallocWithFlags", hipMalloc, "address bytes"),
    ("hipMemAllocPitch", hipMallocPitch, "address pitch width height"),
    ("hipHostAlloc", hipHostMalloc, "address bytes flags"),
    ("hipMallocHost", hipHostMalloc, "address bytes"),
    ("hipMemAllocHost", hipHostMalloc, "address bytes"),
    ("hipFreeHost", hipHostFree, "address"),
    ("hipMemcpy_spt", hipMemcpyWithStream, "dst src bytes kind stream=2"),
];

/// The runtime's forms from CUDA 12.3 on, and the driver's later ones, have edge data.
const OF_CUDA: [Variant; 42] = [
    ("cudaStreamCreate", hipStreamCreateWithFlags, "stream"),
    ("cudaEventCreate", hipEventCreateWithFlags, "event"),
    ("cudaIpcOpenEventHandle", hipEventCreateWithFlags, "event flags=2"),
    ("cudaMallocHost", hipHostMalloc, "address bytes"),
    ("__cudaLaunchKernel", hipLaunchKernel, "kernel grid block arguments shared_bytes stream"),
    ("cudaGraphInstantiate_v12000", hipGraphInstantiateWithFlags, "exec graph flags"),
    ("cudaGraphExecUpdate", hipGraphExecUpdate, "exec graph result error_node=1"),
    ("cudaGraphKernelNodeCopyAttributes", hipGraphKernelNodeCopyAttributes, "to from"),
    ("cudaStreamGetCaptureInfo", hipStreamGetCaptureInfo, "stream status id"),
    ("cudaStreamGetCaptureInfo_v2", hipStreamGetCaptureInfo_v2, "stream status id graph dependencies count"),
    ("cudaStreamGetCaptureInfo_v12030", hipStreamGetCaptureInfo_v2, "stream status id graph dependencies _ count"),
    (
        "cudaStreamUpdateCaptureDependencies_v12030",
        hipStreamUpdateCaptureDependencies,
        "stream dependencies _ count update",
    ),
    ("cudaGraphAddDependencies_v12030", hipGraphAddDependencies, "graph from to _ count"),
    ("cudaGraphRemoveDependencies_v12030", hipGraphRemoveDependencies, "graph from to _ count"),
    ("cudaGraphGetEdges_v12030", hipGraphGetEdges, "graph from to _ count"),
    ("cudaGraphNodeGetDependencies_v12030", hipGraphNodeGetDependencies, "node nodes _ count"),
    ("cudaGraphNodeGetDependentNodes_v12030", hipGraphNodeGetDependentNodes, "node nodes _ count"),
    ("cudaGraphAddNode_v12030", hipGraphAddNode, "node graph dependencies _ count params"),
    ("cuStreamCreate", hipStreamCreateWithFlags, "stream flags"),
    ("cuGreenCtxStreamCreate", hipStreamCreateWithPriority, "stream _ flags priority"),
    ("cuEventCreate", hipEventCreateWithFlags, "event flags"),
    ("cuMemAlloc_v2", hipMalloc, "address bytes"),
    ("cuMemFree_v2", hipFree, "address"),
    ("cuMemAllocHost_v2", hipHostMalloc, "address bytes"),
    ("cuMemHostAlloc", hipHostMalloc, "address bytes flags"),
    ("cuMemFreeHost", hipHostFree, "address"),
    ("cuMemAllocAsync", hipMallocAsync, "address bytes stream"),
    ("cuMemAllocFromPoolAsync", hipMallocFromPoolAsync, "address bytes pool stream"),
    ("cuMemFreeAsync", hipFreeAsync, "address stream"),
    ("cuMemcpyAsync", hipMemcpyAsync, "dst src bytes stream kind=4"),
    ("cuCtxSynchronize", hipDeviceSynchronize, ""),
    ("cuStreamWaitValue32_v2", hipStreamWaitValue32, "stream address value flags mask=4294967295"),
    ("cuStreamWaitValue64_v2", hipStreamWaitValue64, "stream address value flags mask=18446744073709551615"),
    ("cuStreamGetCaptureInfo_v3", hipStreamGetCaptureInfo_v2, "stream status id graph dependencies _ count"),
    ("cuStreamUpdateCaptureDependencies_v2", hipStreamUpdateCaptureDependencies, "stream dependencies _ count update"),
    ("cuGraphExecUpdate_v2", hipGraphExecUpdate, "exec graph result error_node=1"),
    ("cuGraphKernelNodeCopyAttributes", hipGraphKernelNodeCopyAttributes, "to from"),
    ("cuGraphAddDependencies_v2", hipGraphAddDependencies, "graph from to _ count"),
    ("cuGraphRemoveDependencies_v2", hipGraphRemoveDependencies, "graph from to _ count"),
    ("cuGraphGetEdges_v2", hipGraphGetEdges, "graph from to _ count"),
    ("cuGraphNodeGetDependentNodes_v2", hipGraphNodeGetDependentNodes, "node nodes _ count"),
    ("cuGraphNodeGetDependencies_v2", hipGraphNodeGetDependencies, "node nodes _ count"),
];

/// Later versions that have the parameters of the first, or else the only one whose parameters are HIP's.
const SAME_IN_CUDA: [(&str, &str); 10] = [
    ("cudaEventElapsedTime_v2", "cudaEventElapsedTime"),
    ("cuEventElapsedTime_v2", "cuEventElapsedTime"),
    ("cuEventDestroy_v2", "cuEventDestroy"),
    ("cuStreamDestroy_v2", "cuStreamDestroy"),
    ("cuStreamBeginCapture_v2", "cudaStreamBeginCapture"),
    ("cuGraphInstantiate_v2", "cuGraphInstantiate"),
    ("cuGraphAddKernelNode_v2", "cuGraphAddKernelNode"),
    ("cuGraphKernelNodeGetParams_v2", "cuGraphKernelNodeGetParams"),
    ("cuGraphKernelNodeSetParams_v2", "cuGraphKernelNodeSetParams"),
    ("cuGraphExecKernelNodeSetParams_v2", "cuGraphExecKernelNodeSetParams"),
];

/// They bear on no graph, or the model cannot take them from another program.
const ONLY_COUNTED: [Function; 61] = [
    hipGetDriverEntryPoint,
    hipLibraryLoadData,
    hipLibraryUnload,
    hipLibraryGetKernel,
    hipExtStreamCreateWithCUMask,
    hipExtStreamGetCUMask,
    hipStreamGetAttribute,
    hipStreamSetAttribute,
    hipStreamCopyAttributes,
    hipImportExternalSemaphore,
    hipDestroyExternalSemaphore,
    hipSignalExternalSemaphoresAsync,
    hipWaitExternalSemaphoresAsync,
    hipMemSetMemPool,
    hipMemGetMemPool,
    hipMemPrefetchBatchAsync,
    hipMemDiscardBatchAsync,
    hipDrvMemDiscardBatchAsync,
    hipMemDiscardAndPrefetchBatchAsync,
    hipDrvMemDiscardAndPrefetchBatchAsync,
    hipMalloc3DArray,
    hipFreeArray,
    hipGetLastError,
    hipInit,
    hipGetDevice,
    hipGetProcAddress,
    hipMemGetInfo,
    hipDeviceGetPCIBusId,
    hipDeviceCanAccessPeer,
    hipDeviceGetStreamPriorityRange,
    hipStreamGetFlags,
    hipStreamGetFlags_spt,
    hipStreamGetPriority,
    hipStreamGetPriority_spt,
    hipGraphDebugDotPrint,
    hipModuleLoadData,
    hipModuleUnload,
    hipModuleGetFunction,
    hipConfigureCall,
    hipSetupArgument,
    hipLaunchByPtr,
    hipDeviceSetCacheConfig,
    hipDeviceSetSharedMemConfig,
    hipDeviceGetDefaultMemPool,
    hipDeviceSetMemPool,
    hipMemPoolCreate,
    hipMemPoolDestroy,
    hipMemAdvise,
    hipMemPrefetchAsync,
    hipMemPrefetchAsync_v2,
    hipStreamAttachMemAsync,
    hipMemcpyBatchAsync,
    hipMemcpy3DBatchAsync,
    hipCtxGetApiVersion,
    hipCtxGetFlags,
    hipCtxGetCacheConfig,
    hipCtxSetCacheConfig,
    hipCtxGetSharedMemConfig,
    hipCtxSetSharedMemConfig,
    hipCtxDisablePeerAccess,
    hipDevicePrimaryCtxGetState,
];

#[derive(Clone, Copy)]
pub enum Source {
    /// An offset among the arguments, as the tap copies them.
    At(usize),
    Fixed(u64),
}

/// How one exported function's calls become those of a function of the table.
#[derive(Clone)]
pub struct CallForm {
    pub function: Function,
    /// Those of that function, with the structs that this one takes.
    pub parameters: Vec<Field>,
    pub sources: Vec<Source>,
    pub frame_size: usize,
    /// A null stream is the calling thread's own.
    pub is_per_thread: bool,
}

pub struct Forms {
    pub platform: Kind,
    pub by_name: HashMap<String, CallForm>,
}

pub fn is_recorded(function: Function) -> bool {
    let is_its_family_counted =
        matches!(function.family(), Family::SemaphoreNodes | Family::Ids | Family::ExecutionContexts);
    !(ONLY_COUNTED.contains(&function) || function.is(Role::ProcessWide) || is_its_family_counted)
}

/// Gives each argument's offset in the registers and then on the stack, by its size, as the System V ABI places them.
fn in_registers() -> impl FnMut(usize) -> usize {
    let (mut in_registers, mut on_the_stack) = (0, 48);
    move |size| {
        let next = if size <= 16 && in_registers + size <= 48 { &mut in_registers } else { &mut on_the_stack };
        std::mem::replace(next, *next + size.next_multiple_of(8))
    }
}

/// The same in a struct, which is how CUPTI gives them.
fn in_a_struct() -> impl FnMut(usize) -> usize {
    let mut end: usize = 0;
    move |size| {
        end = end.next_multiple_of(alignment_of(size)) + size;
        end - size
    }
}

impl CallForm {
    /// With no `words`, it has the function's own parameters.
    fn new(
        function: Function,
        words: Option<&str>,
        convert: impl Fn(&Field) -> Field,
        mut place: impl FnMut(usize) -> usize,
    ) -> Self {
        let parameters: Vec<Field> = function.parameters().iter().map(convert).collect();
        let own = || parameters.iter().map(|field| field.name).collect();
        let (mut sources, mut frame_size) = (vec![Source::Fixed(0); parameters.len()], 0);
        for word in words.map_or_else::<Vec<&str>, _, _>(own, |words| words.split_whitespace().collect()) {
            let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, value.parse().ok()));
            let index = parameters.iter().position(|field| field.name == name);
            assert!(index.is_some() || name == "_", "{function} has no parameter {name}");
            let size = index.map_or(size_of::<usize>(), |index| parameters[index].layout.size);
            let source = value.map_or_else(|| Source::At(place(size)), Source::Fixed);
            if let Source::At(offset) = source {
                frame_size = frame_size.max(offset + size);
            }
            index.inspect(|&index| sources[index] = source);
        }
        Self { function, parameters, sources, frame_size, is_per_thread: false }
    }

    /// The arguments of the function that it is recorded as.
    pub fn slots(&self, frame: &[u8]) -> Vec<Slot> {
        let slot = |(field, source): (&Field, &Source)| match *source {
            Source::Fixed(value) => Slot::of(value),
            Source::At(offset) => {
                let (mut slot, size) = (Slot::default(), field.layout.size);
                frame.get(offset..offset + size).inspect(|bytes| slot.0[..size].copy_from_slice(bytes));
                slot
            }
        };
        self.parameters.iter().zip(&self.sources).map(slot).collect()
    }
}

impl Forms {
    /// `exports` are the library's functions.
    pub fn of_amd(version: Version, exports: &[String]) -> Self {
        let form = |name: &String| {
            // Two of AMD's extensions have a C++ name too.
            let is_meant = |it: &&Function| {
                it.name() == name || name.starts_with("_Z") && name.contains(&format!("{}{it}P", it.name().len()))
            };
            let own = Function::ALL.iter().find(is_meant).filter(|&&it| is_recorded(it)).map(|&it| (it, None));
            let (function, words) = own.or(OF_AMD.iter().find(|it| it.0 == name).map(|it| (it.1, Some(it.2))))?;
            let convert = |field: &Field| if version.major < 7 { in_hip_6(function, field) } else { *field };
            Some((name.clone(), CallForm::new(function, words, convert, in_registers())))
        };
        Self { platform: Kind::Amd, by_name: exports.iter().filter_map(form).collect() }
    }

    /// By CUPTI's names. One without a version stands for each of its versions that is not listed.
    pub fn of_cuda() -> Self {
        let form = |function: Function, words: Option<&str>| CallForm::new(function, words, in_cuda, in_a_struct());
        let mut forms: HashMap<String, CallForm> = HashMap::new();
        // A context is the device on AMD, and an object of its own there.
        let is_shared = |it: &&Function| is_recorded(**it) && it.family() != Family::Contexts;
        for &function in Function::ALL.iter().filter(is_shared).filter(|&&it| it != hipMemcpyWithStream) {
            let names = cuda_name(function, 12).into_iter().chain(in_the_driver(function));
            forms.extend(names.map(|name| (name, form(function, None))));
        }
        for (name, function, words) in OF_CUDA {
            // CUDA 12 numbers the forms that CUDA 13 has made the only ones.
            let numbered = ["_v2_v12030", "_v3_v12030"].map(|suffix| name.replace("_v12030", suffix));
            forms.extend(numbered.into_iter().chain([name.into()]).map(|name| (name, form(function, Some(words)))));
        }
        forms.extend(SAME_IN_CUDA.map(|(name, first)| (name.into(), forms[first].clone())));
        let per_thread = forms.iter().flat_map(|(name, form)| {
            let (plain, version) = name.split_at(name.find("_v12").unwrap_or(name.len()));
            let form = CallForm { is_per_thread: true, ..form.clone() };
            ["_ptsz", "_ptds"].map(|suffix| (format!("{plain}{suffix}{version}"), form.clone()))
        });
        forms.extend(per_thread.collect::<Vec<_>>());
        Self { platform: Kind::Nvidia, by_name: forms }
    }
}

/// The driver's function that takes what one of the runtime's does.
fn in_the_driver(function: Function) -> Option<String> {
    let stem = function.name().strip_prefix("hip")?;
    let has_a_twin = ["Graph", "Stream", "Event", "UserObject", "Thread", "LaunchHostFunc"];
    // These have other structs or parameters there, and some are the functions that HIP gives as `hipDrv`.
    let differs = matches!(function.family(), Family::AnyNodes | Family::BoxCopyNodes)
        || matches!(function, hipStreamBeginCapture | hipGraphAddMemsetNode | hipGraphExecMemsetNodeSetParams)
        || function.has_parameter("mask");
    (has_a_twin.iter().any(|start| stem.starts_with(start)) && !differs && !function.is(Role::PerThread))
        .then(|| format!("cu{stem}"))
}
