//! The names of constants that belong to no enum.

use super::layout::Constants;

pub const STREAMS: Constants = &[("hipStreamLegacy", 1), ("hipStreamPerThread", 2)];
pub const USER_OBJECT: Constants = &[("hipUserObjectNoDestructorSync", 1)];
pub const RETAIN: Constants = &[("hipGraphUserObjectMove", 1)];
pub const EVENT_WAIT: Constants = &[("hipEventWaitExternal", 1)];
pub const EVENT_RECORD: Constants = &[("hipEventRecordDefault", 0), ("hipEventRecordExternal", 1)];
pub const HOST_MALLOC: Constants = &[("hipHostMallocDefault", 0)];
pub const ATTACH: Constants = &[("hipMemAttachGlobal", 1), ("hipMemAttachHost", 2), ("hipMemAttachSingle", 4)];
pub const WAIT_VALUE: Constants = &[("hipStreamWaitValueGte", 0), ("hipStreamWaitValueEq", 1)];
pub const DOT: Constants = &[("hipGraphDebugDotFlagsVerbose", 1)];
pub const ACCESS: Constants = &[("hipMemAccessFlagsProtRead", 1), ("hipMemAccessFlagsProtReadWrite", 3)];
pub const ENTRY_POINT: Constants =
    &[("hipEnableDefault", 0), ("hipEnableLegacyStream", 1), ("hipEnablePerThreadDefaultStream", 2)];
