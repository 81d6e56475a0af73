//! HIP's status codes, and what a call that did not succeed returns.

use super::Function;

c_enums! {
    Error = "hipError_t", "hipError" {
        Success("hipSuccess") = 0,
        InvalidValue = 1,
        OutOfMemory = 2,
        NotInitialized = 3,
        Deinitialized = 4,
        ProfilerDisabled = 5,
        ProfilerNotInitialized = 6,
        ProfilerAlreadyStarted = 7,
        ProfilerAlreadyStopped = 8,
        InvalidConfiguration = 9,
        InvalidPitchValue = 12,
        InvalidSymbol = 13,
        InvalidDevicePointer = 17,
        InvalidMemcpyDirection = 21,
        InsufficientDriver = 35,
        MissingConfiguration = 52,
        PriorLaunchFailure = 53,
        InvalidDeviceFunction = 98,
        NoDevice = 100,
        InvalidDevice = 101,
        InvalidImage = 200,
        InvalidContext = 201,
        ContextAlreadyCurrent = 202,
        MapFailed = 205,
        UnmapFailed = 206,
        ArrayIsMapped = 207,
        AlreadyMapped = 208,
        NoBinaryForGpu = 209,
        AlreadyAcquired = 210,
        NotMapped = 211,
        NotMappedAsArray = 212,
        NotMappedAsPointer = 213,
        ECCNotCorrectable = 214,
        UnsupportedLimit = 215,
        ContextAlreadyInUse = 216,
        PeerAccessUnsupported = 217,
        InvalidKernelFile = 218,
        InvalidGraphicsContext = 219,
        InvalidSource = 300,
        FileNotFound = 301,
        SharedObjectSymbolNotFound = 302,
        SharedObjectInitFailed = 303,
        OperatingSystem = 304,
        InvalidHandle = 400,
        IllegalState = 401,
        NotFound = 500,
        NotReady = 600,
        IllegalAddress = 700,
        LaunchOutOfResources = 701,
        LaunchTimeOut = 702,
        PeerAccessAlreadyEnabled = 704,
        PeerAccessNotEnabled = 705,
        SetOnActiveProcess = 708,
        ContextIsDestroyed = 709,
        Assert = 710,
        HostMemoryAlreadyRegistered = 712,
        HostMemoryNotRegistered = 713,
        LaunchFailure = 719,
        CooperativeLaunchTooLarge = 720,
        NotSupported = 801,
        StreamCaptureUnsupported = 900,
        StreamCaptureInvalidated = 901,
        StreamCaptureMerge = 902,
        StreamCaptureUnmatched = 903,
        StreamCaptureUnjoined = 904,
        StreamCaptureIsolation = 905,
        StreamCaptureImplicit = 906,
        CapturedEvent = 907,
        StreamCaptureWrongThread = 908,
        GraphExecUpdateFailure = 910,
        InvalidChannelDescriptor = 911,
        InvalidTexture = 912,
        InvalidResourceType = 914,
        InvalidResourceConfiguration = 915,
        StreamDetached = 916,
        Unknown = 999,
        InvalidClusterSize = 1054,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    #[error("{0} gave {1:?}, wanted Success")]
    Refused(Function, Error),
    #[error("the runtime lacks {0}")]
    Missing(Function),
    /// The call whose argument [`nulling`](super::nulling) replaced, with whatever it gave.
    #[error("a call with a nulled argument gave {0:?}")]
    Nulled(Error),
}

pub type Result<T = ()> = std::result::Result<T, CallError>;

/// What a function that we implement returns.
pub type Status = std::result::Result<(), Error>;

impl CallError {
    /// Whether it is one of the codes with which a call refuses to take part in a capture.
    pub fn concerns_capture(self) -> bool {
        let codes = Error::StreamCaptureUnsupported..=Error::StreamCaptureWrongThread;
        matches!(self, Self::Refused(_, code) if codes.contains(&code))
    }
}

impl Error {
    pub fn status(self) -> Status {
        if self == Self::Success { Ok(()) } else { Err(self) }
    }
}
