//! What each function of the table is for, and which features a call of it belongs to.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::hip::Function::{self, *};
use crate::hip::purpose::{Family, Role};
use crate::hip::{Array, Copy3D, DrvCopy, DrvCopy2D, NodeType, PeerCopy3D};
use crate::manifest::{Feature, Features};
use crate::model::is_an_offence;
use crate::script::{Action, Call, Code, Given, Script, Value, Word, find};

/// Functions among which a move chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Create,
    Add,
    Set,
    Get,
    Query,
    Edit,
    Clone,
    Instantiate,
    SetInExec,
    Update,
    Enable,
    Launch,
    Destroy,
    Enqueue,
    BeginCapture,
    InCapture,
    Streams,
    Events,
    Attributes,
    UserObjects,
    Device,
    Contexts,
    ExecutionContexts,
}

impl Group {
    fn bears_on_streams(self) -> bool {
        use Group::*;
        matches!(self, Launch | Enqueue | BeginCapture | InCapture | Streams | Events | Device | ExecutionContexts)
    }

    /// Whether its calls bear on an executable that may be running.
    pub fn meets_launches(self) -> bool {
        matches!(self, Self::Launch | Self::SetInExec | Self::Update | Self::Enable)
    }
}

pub struct Use {
    pub function: Function,
    pub group: Group,
    /// The kind of work that it takes or gives, if that is always the same.
    pub kind: Option<NodeType>,
    pub needs: Features,
}

pub const KINDS: [(NodeType, Option<Feature>); 11] = [
    (NodeType::Kernel, None),
    (NodeType::Empty, Some(Feature::Empty)),
    (NodeType::Memcpy, Some(Feature::Copy)),
    (NodeType::Memset, Some(Feature::Memset)),
    (NodeType::Host, Some(Feature::Host)),
    (NodeType::Graph, Some(Feature::Child)),
    (NodeType::EventRecord, Some(Feature::Event)),
    (NodeType::WaitEvent, Some(Feature::Event)),
    (NodeType::MemAlloc, Some(Feature::Memory)),
    (NodeType::MemFree, Some(Feature::Memory)),
    (NodeType::BatchMemOp, Some(Feature::Batch)),
];

const COOPERATIVE: [Function; 3] =
    [hipLaunchCooperativeKernel, hipLaunchCooperativeKernel_spt, hipModuleLaunchCooperativeKernel];

/// The features without which this one would have nothing to act on.
pub fn companions(feature: Feature) -> &'static [Feature] {
    match feature {
        Feature::Offence => &[Feature::Capture, Feature::Stream],
        Feature::Thread | Feature::Cooperative | Feature::LaunchAttribute | Feature::StreamAttribute => {
            &[Feature::Capture]
        }
        Feature::External => &[Feature::Capture, Feature::Event],
        Feature::Array => &[Feature::Copy, Feature::Pitched],
        Feature::NestedChild => &[Feature::Child],
        Feature::Symbol | Feature::Pageable | Feature::Peer => &[Feature::Copy],
        Feature::Pitched | Feature::Driver | Feature::Memory => &[Feature::Copy, Feature::Memset],
        Feature::UserObject => &[Feature::Destroy],
        _ => &[],
    }
}

pub fn all() -> &'static [Use] {
    static ALL: LazyLock<Vec<Use>> = LazyLock::new(|| Function::ALL.iter().filter_map(|&it| Use::of(it)).collect());
    &ALL
}

pub fn use_of(function: Function) -> Option<&'static Use> {
    all().binary_search_by_key(&function, |it| it.function).ok().map(|index| &all()[index])
}

pub fn is_a_query(function: Function) -> bool {
    function.is(Role::CaptureQuery) || use_of(function).is_some_and(|it| it.group == Group::Query)
}

/// Whether it has a stream for its work, and so does not wait for that.
pub fn is_given_a_stream(function: Function) -> bool {
    function == hipLaunchByPtr || ["stream", "config", "launches"].iter().any(|name| function.has_parameter(name))
}

/// Which end of its copy is always an array: 0 for the source.
pub fn array_end(function: Function) -> Option<usize> {
    function.parameter_of::<Array>().and_then(|name| ["src", "dst"].iter().position(|&end| end == name))
}

/// How many dimensions its copy or memset can have.
pub fn dimensions(function: Function) -> usize {
    let has = |name: &str| function.has_parameter(name);
    match function.family() {
        Family::MemsetNodes => 2,
        _ if function.parameter_of::<*const DrvCopy2D>().is_some() || has("height") => 2,
        _ if has("params") || has("extent") => 3,
        _ => 1,
    }
}

fn kind_of(function: Function) -> Option<NodeType> {
    let has = |name: &str| function.has_parameter(name);
    let boxes = [
        Function::parameter_of::<*const Copy3D>,
        Function::parameter_of::<*const DrvCopy>,
        Function::parameter_of::<*const DrvCopy2D>,
        Function::parameter_of::<*const PeerCopy3D>,
    ];
    Some(match function.family() {
        Family::EmptyNodes => NodeType::Empty,
        Family::KernelNodes | Family::KernelAttributes => NodeType::Kernel,
        Family::BoxCopyNodes | Family::LinearCopyNodes | Family::FromSymbolNodes | Family::ToSymbolNodes => {
            NodeType::Memcpy
        }
        Family::MemsetNodes => NodeType::Memset,
        Family::HostNodes => NodeType::Host,
        Family::RecordNodes => NodeType::EventRecord,
        Family::WaitNodes => NodeType::WaitEvent,
        Family::ChildNodes => NodeType::Graph,
        Family::AllocationNodes => NodeType::MemAlloc,
        Family::FreeNodes => NodeType::MemFree,
        Family::BatchNodes => NodeType::BatchMemOp,
        Family::Scene if has("arguments") => NodeType::Kernel,
        Family::Scene if has("src") || has("dst") && has("symbol") => NodeType::Memcpy,
        Family::Scene if boxes.iter().any(|takes| takes(function).is_some()) => NodeType::Memcpy,
        Family::Scene if has("dst") && has("value") => NodeType::Memset,
        Family::Scene if has("callback") => NodeType::Host,
        _ => match function {
            hipLaunchByPtr | hipExtLaunchMultiKernelMultiDevice => NodeType::Kernel,
            hipMallocAsync | hipMallocFromPoolAsync => NodeType::MemAlloc,
            hipFreeAsync => NodeType::MemFree,
            hipStreamWriteValue32 | hipStreamWriteValue64 | hipStreamBatchMemOp => NodeType::BatchMemOp,
            _ => return None,
        },
    })
}

fn group_of(function: Function) -> Option<(Group, Option<Feature>)> {
    Some(match function {
        _ if function.family() == Family::SemaphoreNodes => return None,
        _ if function.is(Role::Adder) => (Group::Add, None),
        _ if function.is(Role::Setter) => (Group::Set, None),
        _ if function.is(Role::Getter) => (Group::Get, None),
        _ if function.is(Role::ExecSetter) => (Group::SetInExec, Some(Feature::Setter)),
        _ if function.is(Role::CaptureStart) => (Group::BeginCapture, Some(Feature::Capture)),
        _ if function.is(Role::CaptureQuery) => (Group::InCapture, Some(Feature::Capture)),
        _ if function.family() == Family::KernelAttributes => (Group::Attributes, Some(Feature::Attribute)),
        _ if function.family() == Family::UserObjects => (Group::UserObjects, Some(Feature::UserObject)),
        _ if kind_of(function).is_some() => (Group::Enqueue, (!is_given_a_stream(function)).then_some(Feature::Stream)),
        hipGraphCreate => (Group::Create, None),
        hipGraphGetNodes | hipGraphGetRootNodes | hipGraphGetEdges | hipGraphNodeGetType => (Group::Query, None),
        hipGraphNodeGetDependencies | hipGraphNodeGetDependentNodes | hipGraphExecGetFlags => (Group::Query, None),
        hipGraphDebugDotPrint => (Group::Query, None),
        _ if function.family() == Family::Ids => (Group::Query, None),
        hipStreamGetAttribute | hipStreamSetAttribute | hipStreamCopyAttributes | hipExtStreamCreateWithCUMask => {
            (Group::Streams, Some(Feature::StreamAttribute))
        }
        hipExecutionCtxStreamCreate
        | hipExecutionCtxGetDevResource
        | hipExecutionCtxGetDevice
        | hipExecutionCtxGetId
        | hipStreamGetDevResource
        | hipExecutionCtxRecordEvent
        | hipExecutionCtxWaitEvent
        | hipExecutionCtxSynchronize => (Group::ExecutionContexts, Some(Feature::Green)),
        hipGraphAddDependencies | hipGraphRemoveDependencies | hipGraphDestroyNode => {
            (Group::Edit, Some(Feature::Edit))
        }
        hipGraphClone | hipGraphNodeFindInClone => (Group::Clone, Some(Feature::Clone)),
        hipGraphInstantiate | hipGraphInstantiateWithFlags | hipGraphInstantiateWithParams => {
            (Group::Instantiate, None)
        }
        hipGraphExecUpdate => (Group::Update, Some(Feature::WholeGraph)),
        hipGraphNodeSetEnabled | hipGraphNodeGetEnabled => (Group::Enable, Some(Feature::Disable)),
        hipGraphLaunch | hipGraphLaunch_spt => (Group::Launch, None),
        hipGraphUpload => (Group::Launch, Some(Feature::Upload)),
        hipGraphDestroy | hipGraphExecDestroy => (Group::Destroy, Some(Feature::Destroy)),
        hipStreamUpdateCaptureDependencies => (Group::InCapture, Some(Feature::Edit)),
        hipThreadExchangeStreamCaptureMode => (Group::InCapture, Some(Feature::Thread)),
        hipStreamEndCapture | hipStreamEndCapture_spt => (Group::InCapture, Some(Feature::Offence)),
        hipStreamCreateWithFlags
        | hipStreamCreateWithPriority
        | hipStreamDestroy
        | hipStreamSynchronize
        | hipStreamSynchronize_spt
        | hipStreamQuery
        | hipStreamQuery_spt
        | hipStreamGetFlags
        | hipStreamGetFlags_spt
        | hipStreamGetPriority
        | hipStreamGetPriority_spt => (Group::Streams, Some(Feature::Stream)),
        hipEventCreateWithFlags
        | hipEventDestroy
        | hipEventRecord
        | hipEventRecord_spt
        | hipEventRecordWithFlags
        | hipEventSynchronize
        | hipEventQuery
        | hipEventElapsedTime
        | hipStreamWaitEvent
        | hipStreamWaitEvent_spt => (Group::Events, Some(Feature::Event)),
        _ if function.family() == Family::GraphMemory => (Group::Device, Some(Feature::Device)),
        hipMalloc
        | hipFree
        | hipHostMalloc
        | hipHostFree
        | hipMemGetInfo
        | hipMemPoolCreate
        | hipMemPoolDestroy
        | hipDeviceSetMemPool
        | hipMemSetMemPool
        | hipMemGetMemPool
        | hipDeviceSynchronize
        | hipDeviceSetCacheConfig
        | hipDeviceSetSharedMemConfig
        | hipDeviceGetStreamPriorityRange
        | hipDeviceGetPCIBusId
        | hipInit
        | hipGetDevice => (Group::Device, Some(Feature::Device)),
        hipCtxPushCurrent
        | hipCtxPopCurrent
        | hipCtxSetCurrent
        | hipCtxGetCurrent
        | hipCtxGetDevice
        | hipDevicePrimaryCtxRetain => (Group::Contexts, Some(Feature::Context)),
        _ => return None,
    })
}

impl Use {
    fn of(function: Function) -> Option<Self> {
        let ((group, own), kind) = (group_of(function)?, kind_of(function));
        let of_its_kind = KINDS.iter().find(|(it, _)| Some(*it) == kind).and_then(|(_, feature)| *feature);
        let is_the_drivers =
            function.is(Role::Driver) && kind != Some(NodeType::BatchMemOp) && group != Group::Contexts;
        let is_an_extension = function.is(Role::AmdExtension) && group == Group::Enqueue;
        let of_its_form = [
            (function.family() == Family::AnyNodes, Feature::Generic),
            (is_the_drivers || is_an_extension || function == hipLaunchByPtr, Feature::Driver),
            (COOPERATIVE.contains(&function), Feature::Cooperative),
            (array_end(function).is_some(), Feature::Array),
            (function.is(Role::PerThread), Feature::Thread),
            (function.has_parameter("symbol"), Feature::Symbol),
            (group == Group::Enqueue && dimensions(function) > 1, Feature::Pitched),
        ];
        let of_its_form = of_its_form.into_iter().filter_map(|(applies, feature)| applies.then_some(feature));
        Some(Self { function, group, kind, needs: own.into_iter().chain(of_its_kind).chain(of_its_form).collect() })
    }
}

/// Nodes.
const LARGE: usize = 16;

/// Those by which expectations know a script that has been shrunk.
pub fn features_of(script: &Script) -> Features {
    let (mut features, mut is_busy, mut nodes, mut captures) = (Features::new(), false, 0, 0);
    let steps = script.unrolled(LARGE);
    let mut dependents: HashMap<String, usize> = HashMap::new();
    for step in &steps {
        features.extend(step.thread.as_ref().map(|_| Feature::Thread));
        features.extend(matches!(step.action, Action::HostMemory { .. }).then_some(Feature::Pageable));
        let Some(call) = step.call() else { continue };
        is_busy &= !matches!(call.function, hipDeviceSynchronize | hipStreamSynchronize | hipStreamSynchronize_spt);
        captures += i32::from(call.function.is(Role::CaptureStart));
        captures -= i32::from(matches!(call.function, hipStreamEndCapture | hipStreamEndCapture_spt));
        features.extend(match call.function {
            hipMalloc3DArray => Some(Feature::Array),
            hipLibraryGetKernel => Some(Feature::Library),
            hipGreenCtxCreate => Some(Feature::Green),
            hipExtStreamCreateWithCUMask => Some(Feature::StreamAttribute),
            _ => find(&call.arguments, "config.numAttrs").map(|_| Feature::LaunchAttribute),
        });
        let Some(Use { group, needs, .. }) = use_of(call.function) else { continue };
        // Every script makes streams, events and buffers, and waits, and a capture needs its end.
        let is_scenery = matches!(call.function, hipDeviceSynchronize | hipCtxGetCurrent)
            || call.function.ownership().is_some()
                && matches!(group, Group::Streams | Group::Events | Group::InCapture | Group::Device);
        features.extend(needs.iter().copied().filter(|_| !is_scenery).chain(features_in(call)));
        features.extend((*group == Group::Enqueue && !features.contains(&Feature::Capture)).then_some(Feature::Stream));
        let has_flags = call.arguments.get("flags").is_some_and(|flags| flags.number() != Some(0));
        features.extend((*group == Group::Events && !is_scenery && has_flags).then_some(Feature::External));
        // Shrinking can leave an offence whose code is open, because its capture was invalid already.
        let is_in_a_capture = features.contains(&Feature::Capture) && group.bears_on_streams();
        features.extend((call.code == Code::AnyError && is_in_a_capture).then_some(Feature::Offence));
        features.extend((group.meets_launches() && is_busy).then_some(Feature::Relaunch));
        is_busy |= *group == Group::Launch || *group == Group::Enqueue && captures <= 0;
        nodes += usize::from(matches!(group, Group::Add | Group::Enqueue));
        // In a capture, a fork is a wait for an event.
        let sources = ["dependencies", "from", "event"].into_iter().filter_map(|name| call.arguments.get(name));
        sources
            .for_each(|it| it.clone().each_name(&mut |name, _| *dependents.entry(name.to_string()).or_default() += 1));
    }
    features.extend(script.uses(Given::Peer).then_some(Feature::Peer));
    features.extend((nodes >= LARGE).then_some(Feature::Large));
    features.extend(dependents.values().any(|&count| count >= 5).then_some(Feature::WideFork));
    let children = steps.iter().filter_map(|it| it.call()).filter(|it| kind_in(it) == Some(NodeType::Graph));
    features.extend((children.count() > 1).then_some(Feature::NestedChild));
    features
}

/// The kind of work that it takes or gives.
pub fn kind_in(call: &Call) -> Option<NodeType> {
    let Some(Value::Word(Word::Constant(name))) = find(&call.arguments, "params.type") else {
        return kind_of(call.function);
    };
    NodeType::CONSTANTS.iter().find(|(known, _)| known == name).map(|&(_, number)| NodeType(number))
}

/// Those that follow from its arguments and its code.
fn features_in(call: &Call) -> impl Iterator<Item = Feature> {
    let of_its_kind = KINDS.iter().find(|(kind, _)| Some(*kind) == kind_in(call)).and_then(|(_, feature)| *feature);
    let of_its_code = match call.code {
        Code::Is(code) if is_an_offence(code) => Some(Feature::Offence),
        code => (!code.is_success()).then_some(Feature::Refusal),
    };
    let rows = ["params.height", "params.Height", "params.extent.height", "params.memset.height"];
    let has_rows = rows.iter().any(|path| find(&call.arguments, path).and_then(Value::number) > Some(1));
    let flags = ["flags", "params.flags"].iter().find_map(|path| find(&call.arguments, path)?.number());
    let of_its_flags = flags.filter(|flags| flags.count_ones() > 1).map(|_| Feature::SeveralFlags);
    let sizes = ["bytes", "count", "width", "height", "extent.width"].iter().filter_map(|it| find(&call.arguments, it));
    let is_empty = call.arguments.contains_key("stream") && sizes.filter_map(Value::number).any(|size| size == 0);
    let of_its_size = (is_empty && call.arguments.contains_key("dst")).then_some(Feature::NoBytes);
    [of_its_kind, of_its_code, has_rows.then_some(Feature::Pitched), of_its_flags, of_its_size].into_iter().flatten()
}
