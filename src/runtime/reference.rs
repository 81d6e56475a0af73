//! The model, as a runtime.

use super::{Code, Device, Kind, Runtime, RuntimeInfo};
use crate::model;

pub fn load() -> Runtime {
    let table = model::table().clone();
    let device = Device {
        name: "Reference device".into(),
        architecture: "reference".into(),
        memory_bytes: model::MEMORY_BYTES,
        max_pitch: model::MAX_PITCH,
        max_block_threads: model::MAX_BLOCK_THREADS,
        max_shared_bytes: model::MAX_SHARED_BYTES,
        max_access_window: model::MAX_ACCESS_WINDOW,
        arrays: true,
        cooperative_launch: true,
        clusters: true,
    };
    Runtime {
        toolchain: None,
        info: RuntimeInfo::new(Kind::Reference, model::VERSION, vec![device; model::DEVICES], &table),
        table,
        code: vec![Code { architecture: "reference".into(), bytes: model::IMAGE.to_vec() }],
    }
}
