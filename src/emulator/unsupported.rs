//! The rest of what the HIP library imports. No graph, copy or launch needs these.

use std::ffi::{CStr, c_char};

use crate::*;

/// Calls that configure hardware, or ask for something that always holds here.
macro_rules! without_effect {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> Status {
            SUCCESS
        }
    )*};
}

macro_rules! not_emulated {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> Status {
            gap(stringify!($name));
            ERROR
        }
    )*};
}

without_effect! {
    hsa_init hsa_shut_down hsa_executable_freeze hsa_memory_register hsa_memory_deregister
    hsa_amd_agent_set_async_scratch_limit hsa_amd_coherency_set_type hsa_amd_enable_logging
    hsa_amd_profiling_async_copy_enable hsa_amd_profiling_set_profiler_enabled hsa_amd_queue_cu_set_mask
    hsa_amd_queue_set_priority hsa_amd_register_system_event_handler
}

not_emulated! {
    hsa_agent_extension_supported hsa_system_extension_supported hsa_executable_agent_global_variable_define
    hsa_amd_ais_file_read hsa_amd_ais_file_write hsa_amd_image_create hsa_amd_interop_map_buffer
    hsa_amd_interop_unmap_buffer hsa_amd_ipc_memory_attach hsa_amd_ipc_memory_create hsa_amd_ipc_memory_detach
    hsa_amd_portable_export_dmabuf hsa_amd_svm_attributes_get hsa_amd_svm_attributes_set hsa_amd_svm_prefetch_async
    hsa_amd_vmem_export_shareable_handle hsa_amd_vmem_import_shareable_handle hsa_amd_vmem_retain_alloc_handle
    hsa_ext_sampler_create hsa_ext_sampler_create_v2 hsa_ext_sampler_destroy
    hsa_amd_image_create_v2 hsa_amd_interop_map_buffer_with_size hsa_amd_ipc_signal_attach hsa_amd_ipc_signal_create
    hsa_amd_portable_close_dmabuf hsa_amd_portable_export_dmabuf_v2 hsa_amd_svm_discard_batch_async
    hsa_amd_vmem_export_fabric_handle hsa_amd_vmem_import_fabric_handle hsa_amd_vmem_get_vmem_info
    hsa_executable_get_info hsa_ext_image_mipmap_array_get_level
}

/// Where the stub of an import that we do not know leads. What it would have to return is unknown too.
#[unsafe(no_mangle)]
unsafe extern "C" fn hip_graph_cts_unknown_import(name: *const c_char) -> ! {
    // SAFETY: a stub passes its name as a C string.
    fatal_gap(&unsafe { CStr::from_ptr(name) }.to_string_lossy())
}
