//! HIP's enums and flags. Their values are the same in 6.x and 7.x.

c_enums! {
    NodeType = "hipGraphNodeType", "hipGraphNodeType" {
        Kernel = 0,
        Memcpy = 1,
        Memset = 2,
        Host = 3,
        Graph = 4,
        Empty = 5,
        WaitEvent = 6,
        EventRecord = 7,
        ExtSemaphoreSignal = 8,
        ExtSemaphoreWait = 9,
        MemAlloc = 10,
        MemFree = 11,
        MemcpyFromSymbol = 12,
        MemcpyToSymbol = 13,
        BatchMemOp = 14,
    }

    UpdateResult = "hipGraphExecUpdateResult", "hipGraphExecUpdateError" {
        Success("hipGraphExecUpdateSuccess") = 0,
        Error("hipGraphExecUpdateError") = 1,
        TopologyChanged = 2,
        NodeTypeChanged = 3,
        FunctionChanged = 4,
        ParametersChanged = 5,
        NotSupported = 6,
        UnsupportedFunctionChange = 7,
    }

    InstantiateFlag = "hipGraphInstantiateFlags", "hipGraphInstantiateFlag" {
        AutoFreeOnLaunch = 1,
        Upload = 2,
        DeviceLaunch = 4,
        UseNodePriority = 8,
    }

    InstantiateResult = "hipGraphInstantiateResult", "hipGraphInstantiate" {
        Success = 0,
        Error = 1,
        InvalidStructure = 2,
        NodeOperationNotSupported = 3,
        MultipleDevicesNotSupported = 4,
    }

    CaptureMode = "hipStreamCaptureMode", "hipStreamCaptureMode" {
        Global = 0,
        ThreadLocal = 1,
        Relaxed = 2,
    }

    CaptureStatus = "hipStreamCaptureStatus", "hipStreamCaptureStatus" {
        None = 0,
        Active = 1,
        Invalidated = 2,
    }

    DependencyUpdate = "unsigned", "" {
        Add("hipStreamAddCaptureDependencies") = 0,
        Set("hipStreamSetCaptureDependencies") = 1,
    }

    StreamFlags = "unsigned", "hipStream" {
        Blocking("hipStreamDefault") = 0,
        NonBlocking = 1,
    }

    EventFlags = "unsigned", "hipEvent" {
        Default = 0,
        BlockingSync = 1,
        DisableTiming = 2,
    }

    MemcpyKind = "hipMemcpyKind", "hipMemcpy" {
        HostToHost = 0,
        HostToDevice = 1,
        DeviceToHost = 2,
        DeviceToDevice = 3,
        Default = 4,
        DeviceToDeviceNoCU = 1024,
    }

    AccessOrder = "hipMemcpySrcAccessOrder", "hipMemcpySrcAccessOrder" {
        Invalid = 0,
        Stream = 1,
        DuringApiCall = 2,
        Any = 3,
    }
    OperandType = "hipMemcpy3DOperandType", "hipMemcpyOperandType" {
        Pointer = 1,
    }
    MemoryType = "hipMemoryType", "hipMemoryType" {
        Unregistered = 0,
        Host = 1,
        Device = 2,
        Managed = 3,
        Array = 10,
        Unified = 11,
    }

    GraphMemAttribute = "hipGraphMemAttributeType", "hipGraphMemAttr" {
        UsedMemCurrent = 0,
        UsedMemHigh = 1,
        ReservedMemCurrent = 2,
        ReservedMemHigh = 3,
    }

    AttributeId = "hipLaunchAttributeID", "hipLaunchAttribute" {
        AccessPolicyWindow = 1,
        Cooperative = 2,
        SynchronizationPolicy = 3,
        ClusterDimension = 4,
        Priority = 8,
        MemSyncDomainMap = 9,
        MemSyncDomain = 10,
    }

    SyncPolicy = "hipSynchronizationPolicy", "hipSyncPolicy" {
        Auto = 1,
        Spin = 2,
        Yield = 3,
        BlockingSync = 4,
    }

    SyncDomain = "hipLaunchMemSyncDomain", "hipLaunchMemSyncDomain" {
        Default = 0,
        Remote = 1,
    }

    ResourceType = "hipDevResourceType", "hipDevResourceType" {
        Invalid = 0,
        Sm = 1,
    }

    Lookup = "hipDriverEntryPointQueryResult", "hipDriverEntryPoint" {
        Success = 0,
        SymbolNotFound = 1,
    }

    SemaphoreType = "hipExternalSemaphoreHandleType", "hipExternalSemaphoreHandleType" {
        TimelineSemaphoreFd = 9,
    }

    AccessProperty = "hipAccessProperty", "hipAccessProperty" {
        Normal = 0,
        Streaming = 1,
        Persisting = 2,
    }

    AllocationType = "hipMemAllocationType", "hipMemAllocationType" {
        Invalid = 0,
        Pinned = 1,
        Uncached = 0x4000_0000,
    }

    LocationType = "hipMemLocationType", "hipMemLocationType" {
        Invalid = 0,
        Device = 1,
        Host = 2,
    }

    BatchOperation = "hipStreamBatchMemOpType", "hipStreamMemOp" {
        WaitValue32 = 1,
        WriteValue32 = 2,
        FlushRemoteWrites = 3,
        WaitValue64 = 4,
        WriteValue64 = 5,
        Barrier = 6,
    }

    ChannelKind = "hipChannelFormatKind", "hipChannelFormatKind" {
        Unsigned = 1,
    }

    CacheConfig = "hipFuncCache_t", "hipFuncCachePrefer" {
        None = 0,
        Shared = 1,
        L1 = 2,
        Equal = 3,
    }

    BankSize = "hipSharedMemConfig", "hipSharedMemBankSize" {
        Default = 0,
        FourByte = 1,
        EightByte = 2,
    }
}
