//! The C interface of an engine plugin.

use std::ffi::{CStr, c_char};
use std::hash::Hasher;

use super::plugin::Plugin;
use crate::case::Outcome;
use crate::hip::{Ptr, Stream};

c_enums! {
    PluginStatus = "hipdnnPluginStatus_t", "HIPDNN_PLUGIN_STATUS_" {
        SUCCESS = 0,
        BAD_PARAM = 1,
        INVALID_VALUE = 2,
        INTERNAL_ERROR = 3,
        ALLOC_FAILED = 4,
        NOT_APPLICABLE = 5,
        NOT_INITIALIZED = 6,
    }

    PluginType = "hipdnnPluginType_t", "HIPDNN_PLUGIN_TYPE_" {
        UNSPECIFIED = 0,
        ENGINE = 1,
        HEURISTIC = 2,
    }
}

c_structs! {
    Data = "hipdnnPluginConstData_t" {
        ptr: Ptr,
        size: usize,
    }

    DeviceBuffer = "hipdnnPluginDeviceBuffer_t" {
        uid: i64,
        ptr: Ptr,
    }
}

pub type Text = *const c_char;

entry_points! {
    Plugin -> PluginStatus {
        fn hipdnnPluginGetName(name: *mut Text);
        fn hipdnnPluginGetVersion(version: *mut Text);
        fn hipdnnPluginGetApiVersion(version: *mut Text);
        fn hipdnnPluginGetType(kind: *mut PluginType);
        fn hipdnnPluginSetLoggingCallback(callback: Ptr);
        fn hipdnnEnginePluginGetAllEngineIds(ids: *mut i64, room: u32, count: *mut u32);
        fn hipdnnEnginePluginGetEngineName(id: i64, name: *mut Text);
        fn hipdnnEnginePluginCreate(handle: *mut Ptr);
        fn hipdnnEnginePluginDestroy(handle: Ptr);
        fn hipdnnEnginePluginSetStream(handle: Ptr, stream: Stream);
        fn hipdnnEnginePluginGetApplicableEngineIds(
            handle: Ptr, graph: *const Data, ids: *mut i64, room: u32, count: *mut u32
        );
        fn hipdnnEnginePluginGetEngineDetails(handle: Ptr, id: i64, graph: *const Data, details: *mut Data);
        fn hipdnnEnginePluginDestroyEngineDetails(handle: Ptr, details: *mut Data);
        fn hipdnnEnginePluginGetWorkspaceSize(handle: Ptr, config: *const Data, graph: *const Data, size: *mut usize);
        fn hipdnnEnginePluginCreateExecutionContext(
            handle: Ptr, config: *const Data, graph: *const Data, context: *mut Ptr
        );
        fn hipdnnEnginePluginDestroyExecutionContext(handle: Ptr, context: Ptr);
        fn hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext(handle: Ptr, context: Ptr, size: *mut usize);
        fn hipdnnEnginePluginExecuteOpGraph(
            handle: Ptr, context: Ptr, workspace: Ptr, buffers: *const DeviceBuffer, count: u32
        );
        fn hipdnnEnginePluginSerializeExecutionContext(handle: Ptr, context: Ptr, serialized: *mut Data);
        fn hipdnnEnginePluginDestroySerializedExecutionContext(handle: Ptr, serialized: *mut Data);
        fn hipdnnEnginePluginCreateExecutionContextFromSerialized(handle: Ptr, serialized: *const Data, context: *mut Ptr);
    }
}

pub const REQUIRED_EXPORTS: [&str; 17] = [
    "hipdnnPluginGetName",
    "hipdnnPluginGetVersion",
    "hipdnnPluginGetType",
    "hipdnnPluginGetLastErrorString",
    "hipdnnPluginSetLoggingCallback",
    "hipdnnEnginePluginGetAllEngineIds",
    "hipdnnEnginePluginCreate",
    "hipdnnEnginePluginDestroy",
    "hipdnnEnginePluginSetStream",
    "hipdnnEnginePluginGetApplicableEngineIds",
    "hipdnnEnginePluginGetEngineDetails",
    "hipdnnEnginePluginDestroyEngineDetails",
    "hipdnnEnginePluginGetWorkspaceSize",
    "hipdnnEnginePluginCreateExecutionContext",
    "hipdnnEnginePluginDestroyExecutionContext",
    "hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext",
    "hipdnnEnginePluginExecuteOpGraph",
];

/// The first is optional, and requires the others.
pub const SERIALIZING_EXPORTS: [&str; 3] = [
    "hipdnnEnginePluginSerializeExecutionContext",
    "hipdnnEnginePluginDestroySerializedExecutionContext",
    "hipdnnEnginePluginCreateExecutionContextFromSerialized",
];

impl Data {
    pub fn of(bytes: &[u8]) -> Self {
        Self { ptr: Ptr::of(bytes.as_ptr()), size: bytes.len() }
    }
}

/// The id that an engine of this name must have.
pub fn engine_id_of(name: &CStr) -> i64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.to_bytes());
    hasher.finish().cast_signed()
}

/// The first field of a flatbuffer's root table, which in an `EngineConfig` and in `EngineDetails` is the engine's id.
pub fn engine_id_in(bytes: &[u8]) -> Option<i64> {
    fn at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
        bytes.get(offset..)?.first_chunk().copied()
    }
    let table = u32::from_le_bytes(at(bytes, 0)?) as usize;
    let layout = table.checked_add_signed(-(i32::from_le_bytes(at(bytes, table)?) as isize))?;
    let has_fields = u16::from_le_bytes(at(bytes, layout)?) > 4;
    // A field with its default value is left out.
    match if has_fields { u16::from_le_bytes(at(bytes, layout + 4)?) } else { 0 } {
        0 => Some(0),
        offset => at(bytes, table + usize::from(offset)).map(i64::from_le_bytes),
    }
}

/// A flatbuffer whose root table has no fields.
pub const EMPTY_TABLE: &[u8] = &[8, 0, 0, 0, 4, 0, 4, 0, 4, 0, 0, 0];

#[cfg(test)]
mod tests {
    use super::*;

    /// From `flatc --binary`, with `table EngineConfig { engine_id: int64; }` and `{engine_id: -2}`.
    const CONFIG: [u8; 24] = [12, 0, 0, 0, 0, 0, 6, 0, 12, 0, 4, 0, 6, 0, 0, 0, 254, 255, 255, 255, 255, 255, 255, 255];

    #[test]
    fn an_engine_id_is_read_only_from_a_whole_table() {
        assert_eq!(engine_id_in(&CONFIG), Some(-2));
        assert_eq!(engine_id_in(EMPTY_TABLE), Some(0));
        assert!((0..CONFIG.len()).all(|length| engine_id_in(&CONFIG[..length]).is_none()));
        assert_eq!(engine_id_in(br#"{"engine_id": 1}"#), None);
    }
}
