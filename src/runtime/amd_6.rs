//! Where HIP 6.x differs from the table: two functions take another struct under the same names.

#![allow(non_snake_case, reason = "fields keep HIP's spelling")]

use std::sync::OnceLock;

use crate::hip::layout::Field;
use crate::hip::purpose::Role;
use crate::hip::*;

c_structs! {
    /// A memset in the field order of HIP 6.x's driver-style functions, which is also CUDA's.
    DriverMemset = "HIP_MEMSET_NODE_PARAMS" {
        dst: Ptr,
        pitch: usize,
        value: u32,
        elementSize: u32,
        width: usize,
        height: usize,
    }
}

impl From<&MemsetParams> for DriverMemset {
    fn from(&MemsetParams { dst, elementSize, height, pitch, value, width }: &MemsetParams) -> Self {
        Self { dst, pitch, value, elementSize, width, height }
    }
}

impl From<&DriverMemset> for MemsetParams {
    fn from(&DriverMemset { dst, pitch, value, elementSize, width, height }: &DriverMemset) -> Self {
        Self { dst, elementSize, height, pitch, value, width }
    }
}

/// A parameter of `function`, with the struct that it takes in 6.x.
pub fn in_hip_6(function: Function, parameter: &Field) -> Field {
    let is_reordered = function.is(Role::Driver) && parameter.layout.is(<*const MemsetParams>::LAYOUT);
    if is_reordered { parameter.with_layout(<*const DriverMemset>::LAYOUT) } else { *parameter }
}

static UNADAPTED: OnceLock<Table> = OnceLock::new();

pub fn adapt(table: &mut Table) {
    UNADAPTED.get_or_init(|| table.clone());
    table.hipDrvGraphAddMemsetNode = table.hipDrvGraphAddMemsetNode.and(Some(add_memset));
    table.hipDrvGraphExecMemsetNodeSetParams = table.hipDrvGraphExecMemsetNodeSetParams.and(Some(set_memset));
}

/// # Safety
/// `params` is null or valid.
unsafe fn reordered(
    params: *const MemsetParams,
    call: impl FnOnce(&Table, *const MemsetParams) -> Option<Error>,
) -> Error {
    // SAFETY: the caller vouches for the pointer.
    let converted = unsafe { params.as_ref() }.map(DriverMemset::from);
    let pointer = converted.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    UNADAPTED.get().and_then(|table| call(table, pointer.cast())).expect("only functions that exist are wrapped")
}

unsafe extern "C" fn add_memset(
    node: *mut Node,
    graph: Graph,
    dependencies: *const Node,
    count: usize,
    params: *const MemsetParams,
    context: Context,
) -> Error {
    // SAFETY: the arguments are the caller's, with the struct in the layout that this library reads.
    unsafe {
        reordered(params, |table, params| {
            Some(table.hipDrvGraphAddMemsetNode?(node, graph, dependencies, count, params, context))
        })
    }
}

unsafe extern "C" fn set_memset(exec: Exec, node: Node, params: *const MemsetParams, context: Context) -> Error {
    // SAFETY: the arguments are the caller's, with the struct in the layout that this library reads.
    unsafe {
        reordered(params, |table, params| Some(table.hipDrvGraphExecMemsetNodeSetParams?(exec, node, params, context)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memset_reaches_the_library_in_the_old_field_order() {
        unsafe extern "C" fn old_library(_: Exec, _: Node, params: *const MemsetParams, _: Context) -> Error {
            // SAFETY: the adapter passes null or its 40-byte struct.
            match unsafe { params.cast::<[u64; 5]>().as_ref() } {
                Some(&words) if words == [0x1000, 64, 2 << 32 | 7, 5, 3] => Error::Success,
                Some(_) => Error::Unknown,
                None => Error::InvalidValue,
            }
        }
        let mut table = Table { hipDrvGraphExecMemsetNodeSetParams: Some(old_library), ..Table::default() };
        adapt(&mut table);
        // SAFETY: the entry is the function above.
        let set = |params| unsafe {
            table.hipDrvGraphExecMemsetNodeSetParams.unwrap()(Exec::NULL, Node::NULL, params, Context::NULL)
        };
        assert_eq!(
            set(&MemsetParams { dst: Ptr(0x1000), pitch: 64, value: 7, elementSize: 2, width: 5, height: 3 }),
            Error::Success
        );
        assert_eq!(set(std::ptr::null()), Error::InvalidValue);
        assert!(table.hipDrvGraphAddMemsetNode.is_none());
    }
}
