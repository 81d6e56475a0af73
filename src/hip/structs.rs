//! HIP's structs, as 7.x lays them out. The one that 6.x lays out otherwise is converted by the loader.

use super::layout::Field;
use super::*;

c_structs! {
    Dim3 = "dim3" {
        x: u32 = factor(),
        y: u32 = factor(),
        z: u32 = factor(),
    }

    Pos = "hipPos" {
        x: usize,
        y: usize,
        z: usize,
    }

    Extent = "hipExtent" {
        width: usize,
        height: usize = factor(),
        depth: usize = factor(),
    }

    PitchedPtr = "hipPitchedPtr" {
        ptr: Ptr,
        pitch: usize,
        xsize: usize,
        ysize: usize,
    }

    KernelParams = "hipKernelNodeParams" {
        blockDim: Dim3,
        extra: *const Ptr = extra("func"),
        func: Ptr,
        gridDim: Dim3,
        kernelParams: *const Ptr = arguments("func"),
        sharedMemBytes: u32,
    }

    MemsetParams = "hipMemsetParams" {
        dst: Ptr,
        elementSize: u32,
        height: usize = factor(),
        pitch: usize,
        value: u32,
        width: usize,
    }

    HostParams = "hipHostNodeParams" {
        r#fn: HostFn,
        userData: Ptr,
    }

    /// A copy in the runtime API's form.
    Copy3D = "hipMemcpy3DParms" {
        srcArray: Array,
        srcPos: Pos,
        srcPtr: PitchedPtr,
        dstArray: Array,
        dstPos: Pos,
        dstPtr: PitchedPtr,
        extent: Extent,
        kind: MemcpyKind,
    }

    /// A copy in the driver API's form.
    DrvCopy = "HIP_MEMCPY3D" {
        srcXInBytes: usize,
        srcY: usize,
        srcZ: usize,
        srcLOD: usize,
        srcMemoryType: MemoryType,
        srcHost: Ptr,
        srcDevice: Ptr,
        srcArray: Array,
        srcPitch: usize,
        srcHeight: usize,
        dstXInBytes: usize,
        dstY: usize,
        dstZ: usize,
        dstLOD: usize,
        dstMemoryType: MemoryType,
        dstHost: Ptr,
        dstDevice: Ptr,
        dstArray: Array,
        dstPitch: usize,
        dstHeight: usize,
        WidthInBytes: usize,
        Height: usize = factor(),
        Depth: usize = factor(),
    }

    /// The driver API's form, without slices.
    DrvCopy2D = "hip_Memcpy2D" {
        srcXInBytes: usize,
        srcY: usize,
        srcMemoryType: MemoryType,
        srcHost: Ptr,
        srcDevice: Ptr,
        srcArray: Array,
        srcPitch: usize,
        dstXInBytes: usize,
        dstY: usize,
        dstMemoryType: MemoryType,
        dstHost: Ptr,
        dstDevice: Ptr,
        dstArray: Array,
        dstPitch: usize,
        WidthInBytes: usize,
        Height: usize = factor(),
    }
    PeerCopy3D = "hipMemcpy3DPeerParms" {
        srcArray: Array,
        srcPos: Pos,
        srcPtr: PitchedPtr,
        srcDevice: i32 = device(),
        dstArray: Array,
        dstPos: Pos,
        dstPtr: PitchedPtr,
        dstDevice: i32 = device(),
        extent: Extent,
    }
    CopyAttributes = "hipMemcpyAttributes" {
        srcAccessOrder: AccessOrder,
        srcLocHint: Location,
        dstLocHint: Location,
        flags: u32,
    }
    /// One end of a [`BatchCopy3D`].
    BatchOperand = "hipMemcpy3DOperand" {
        r#type: OperandType,
        op: [usize; 4] = union("type", OPERANDS),
    }
    OperandRows = "__typeof__(((hipMemcpy3DOperand*)0)->op.ptr)" {
        ptr: Ptr,
        rowLength: usize,
        layerHeight: usize,
        locHint: Location,
    }
    BatchCopy3D = "hipMemcpy3DBatchOp" {
        src: BatchOperand,
        dst: BatchOperand,
        extent: Extent,
        srcAccessOrder: AccessOrder,
        flags: u32,
    }
    LaunchParams = "hipLaunchParams" {
        func: Ptr,
        gridDim: Dim3,
        blockDim: Dim3,
        args: *const Ptr = arguments("func"),
        sharedMem: usize,
        stream: Stream,
    }
    LaunchConfig = "hipLaunchConfig_t" {
        gridDim: Dim3,
        blockDim: Dim3,
        dynamicSmemBytes: usize,
        stream: Stream,
        attrs: *const LaunchAttribute = list("numAttrs"),
        numAttrs: u32,
    }
    DrvLaunchConfig = "HIP_LAUNCH_CONFIG" {
        gridDimX: u32,
        gridDimY: u32,
        gridDimZ: u32,
        blockDimX: u32,
        blockDimY: u32,
        blockDimZ: u32,
        sharedMemBytes: u32,
        hStream: Stream,
        attrs: *const LaunchAttribute = list("numAttrs"),
        numAttrs: u32,
    }
    ChannelFormat = "hipChannelFormatDesc" {
        x: i32,
        y: i32,
        z: i32,
        w: i32,
        f: ChannelKind,
    }

    Location = "hipMemLocation" {
        r#type: LocationType,
        id: i32 = device(),
    }

    AccessDesc = "hipMemAccessDesc" {
        location: Location,
        flags: u32 = named(flags::ACCESS),
    }

    PoolProps = "hipMemPoolProps" {
        allocType: AllocationType,
        handleTypes: u32,
        location: Location,
        win32SecurityAttributes: Ptr,
        maxSize: usize,
        _reserved: [u64; 7] = reserved(),
    }

    AllocParams = "hipMemAllocNodeParams" {
        poolProps: PoolProps,
        accessDescs: *const AccessDesc = list("accessDescCount"),
        accessDescCount: usize,
        bytesize: usize,
        dptr: Ptr = result(),
    }

    AccessWindow = "hipAccessPolicyWindow" {
        base_ptr: Ptr,
        hitProp: AccessProperty,
        hitRatio: f32,
        missProp: AccessProperty,
        num_bytes: usize,
    }

    /// A union. 6.x uses only its first 32 bytes.
    AttributeValue = "hipLaunchAttributeValue" {
        pad: [u64; 8] = union("id", ATTRIBUTES),
    }

    LaunchAttribute = "hipLaunchAttribute" {
        id: AttributeId,
        _pad: u32 = reserved(),
        val: AttributeValue,
    }

    DomainMap = "hipLaunchMemSyncDomainMap" {
        default_: u8,
        remote: u8,
    }

    Cluster = "__typeof__(((hipLaunchAttributeValue*)0)->clusterDim)" {
        x: u32,
        y: u32,
        z: u32,
    }

    DevResource = "hipDevResource" {
        r#type: ResourceType,
        _internal: [u8; 92],
        sm: SmResource,
        _rest: [u64; 4],
    }

    SmResource = "hipDevSmResource" {
        smCount: u32,
        minSmPartitionSize: u32,
        smCoscheduledAlignment: u32,
        flags: u32,
    }

    SmGroup = "hipDevSmResourceGroupParams" {
        smCount: u32,
        coscheduledSmCount: u32,
        preferredCoscheduledSmCount: u32,
        flags: u32,
        _reserved: [u32; 12] = reserved(),
    }

    /// The generic adder's argument: a type, and a union of each type's parameters.
    NodeParams = "hipGraphNodeParams" {
        r#type: NodeType,
        reserved0: [i32; 3] = reserved(),
        reserved1: [u64; 29] = union("type", &NODE_KINDS),
        reserved2: u64 = reserved(),
    }

    /// The member of [`NodeParams`] for a copy.
    CopyMember = "hipMemcpyNodeParams" {
        flags: i32,
        reserved: [i32; 3] = reserved(),
        copyParams: Copy3D,
    }

    InstantiateParams = "hipGraphInstantiateParams" {
        errNode_out: Node = result(),
        flags: u64 = named(InstantiateFlag::CONSTANTS),
        result_out: InstantiateResult = result(),
        uploadStream: Stream,
    }

    EdgeData = "hipGraphEdgeData" {
        from_port: u8,
        reserved: [u8; 5] = reserved(),
        to_port: u8,
        r#type: u8,
    }

    SignalParams = "hipExternalSemaphoreSignalNodeParams" {
        extSemArray: Ptr,
        paramsArray: Ptr,
        numExtSems: u32,
    }

    WaitParams = "hipExternalSemaphoreWaitNodeParams" {
        extSemArray: Ptr,
        paramsArray: Ptr,
        numExtSems: u32,
    }

    SemaphoreDesc = "hipExternalSemaphoreHandleDesc" {
        r#type: SemaphoreType,
        handle: [u64; 2],
        flags: u32,
        reserved: [u32; 16] = reserved(),
    }

    /// `params` begins with the value.
    SignalValue = "hipExternalSemaphoreSignalParams" {
        params: [u64; 9],
        flags: u32,
        reserved: [u32; 16] = reserved(),
    }

    WaitValue = "hipExternalSemaphoreWaitParams" {
        params: [u64; 9],
        flags: u32,
        reserved: [u32; 16] = reserved(),
    }

    /// What the members of `hipStreamBatchMemOpParams` for waits and writes hold.
    BatchOp = "struct hipStreamMemOpWriteValueParams_t" {
        operation: BatchOperation,
        _flags_of_a_barrier: u32 = reserved(),
        address: Ptr,
        value64: u64,
        flags: u32,
        alias: Ptr,
    }

    /// One element of a batch, which the union pads.
    BatchSlot = "hipStreamBatchMemOpParams" {
        writeValue: BatchOp,
        _padding: u64 = reserved(),
    }

    BatchParams = "hipBatchMemOpNodeParams" {
        ctx: Context,
        count: u32,
        paramArray: *const BatchSlot = list("count"),
        flags: u32,
    }
}

const fn member<T: Plain>(name: &'static str) -> Field {
    Field::new(name, 0, T::LAYOUT)
}

const OPERANDS: &[(u32, Field)] = &[(OperandType::Pointer.0, member::<OperandRows>("op.ptr"))];

const ATTRIBUTES: &[(u32, Field)] = &[
    (AttributeId::AccessPolicyWindow.0, member::<AccessWindow>("accessPolicyWindow")),
    (AttributeId::Cooperative.0, member::<i32>("cooperative")),
    (AttributeId::Priority.0, member::<i32>("priority")),
    (AttributeId::SynchronizationPolicy.0, member::<SyncPolicy>("syncPolicy")),
    (AttributeId::ClusterDimension.0, member::<Cluster>("clusterDim")),
    (AttributeId::MemSyncDomainMap.0, member::<DomainMap>("memSyncDomainMap")),
    (AttributeId::MemSyncDomain.0, member::<SyncDomain>("memSyncDomain")),
];

pub const NODE_KINDS: [(u32, Field); 9] = [
    (NodeType::Kernel.0, member::<KernelParams>("kernel")),
    (NodeType::Memcpy.0, member::<CopyMember>("memcpy")),
    (NodeType::Memset.0, member::<MemsetParams>("memset")),
    (NodeType::Host.0, member::<HostParams>("host")),
    (NodeType::Graph.0, member::<Graph>("graph.graph")),
    (NodeType::WaitEvent.0, member::<Event>("eventWait.event")),
    (NodeType::EventRecord.0, member::<Event>("eventRecord.event")),
    (NodeType::MemAlloc.0, member::<AllocParams>("alloc")),
    (NodeType::MemFree.0, member::<Ptr>("free.dptr")),
];

impl Dim3 {
    pub const fn new(x: u32, y: u32, z: u32) -> Self {
        Self { x, y, z }
    }

    pub const fn linear(x: u32) -> Self {
        Self::new(x, 1, 1)
    }

    pub const fn to_array(self) -> [u32; 3] {
        [self.x, self.y, self.z]
    }
}

impl Pos {
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    pub const fn new(x: usize, y: usize, z: usize) -> Self {
        Self { x, y, z }
    }
}

impl Extent {
    pub const fn new(width: usize, height: usize, depth: usize) -> Self {
        Self { width, height, depth }
    }
}

/// Converts between the driver API's two forms of a copy, which must be of one slice.
macro_rules! same_slice {
    ($from:ident to $to:ident with $($rest:tt)*) => {
        same_slice!(@fields $from $to [$($rest)*] srcXInBytes srcY srcMemoryType srcHost srcDevice srcArray srcPitch
            dstXInBytes dstY dstMemoryType dstHost dstDevice dstArray dstPitch WidthInBytes Height);
    };
    (@fields $from:ident $to:ident [$($rest:tt)*] $($field:ident)*) => {
        impl From<$from> for $to {
            fn from(from: $from) -> Self {
                Self { $($field: from.$field,)* $($rest)* }
            }
        }
    };
}
same_slice!(DrvCopy to DrvCopy2D with);
same_slice!(DrvCopy2D to DrvCopy with Depth: 1, ..Self::default());

impl PoolProps {
    pub fn on(device: i32) -> Self {
        let location = Location { r#type: LocationType::Device, id: device };
        Self { allocType: AllocationType::Pinned, location, ..Self::default() }
    }
}

impl AllocParams {
    pub fn new(device: i32, bytesize: usize) -> Self {
        Self { poolProps: PoolProps::on(device), bytesize, ..Self::default() }
    }
}

impl AttributeValue {
    pub fn new(member: impl Plain) -> Self {
        let mut value = Self::default();
        value.set_member(member);
        value
    }
}

impl LaunchAttribute {
    pub fn new(id: AttributeId, member: impl Plain) -> Self {
        Self { id, _pad: 0, val: AttributeValue::new(member) }
    }
}

impl NodeParams {
    pub fn new(r#type: NodeType, member: impl Plain) -> Self {
        let mut params = Self { r#type, ..Self::default() };
        params.set_member(member);
        params
    }
}

/// Storage for a C union, whose members all start at its first byte.
pub trait Union {
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    fn member<T: Plain>(&self) -> T {
        assert!(size_of::<T>() <= size_of_val(self.words()));
        // SAFETY: the storage is large enough, and any bytes make a `Plain` value.
        unsafe { self.words().as_ptr().cast::<T>().read_unaligned() }
    }

    fn set_member<T: Plain>(&mut self, member: T) {
        assert!(size_of::<T>() <= size_of_val(self.words()));
        let storage = self.words_mut().as_mut_ptr();
        // SAFETY: the storage is large enough. The empty `asm!` may have written to it, for all that the compiler
        // knows, so the member's padding counts as initialised.
        unsafe {
            storage.cast::<T>().write_unaligned(member);
            std::arch::asm!("/* {} */", in(reg) storage, options(nostack, preserves_flags));
        }
    }
}

impl Union for AttributeValue {
    fn words(&self) -> &[u64] {
        &self.pad
    }

    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.pad
    }
}

impl Union for NodeParams {
    fn words(&self) -> &[u64] {
        &self.reserved1
    }

    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.reserved1
    }
}
