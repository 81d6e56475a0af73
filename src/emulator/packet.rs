//! The packets of a queue, and the order that their headers ask for.

use crate::order::Clock;
use crate::signal::{Signal, satisfies};
use crate::turns::Turn;
use crate::*;

pub const BYTES: usize = 64;
const BARRIER_BIT: u64 = 1 << 8;
const RELEASE_SCOPE: u64 = 3 << 11;
const SYSTEM_RELEASE: u64 = 2 << 11;

const VENDOR: u8 = 0;
pub const INVALID: u8 = 1;
const DISPATCH: u8 = 2;
const BARRIER_AND: u8 = 3;
const BARRIER_VALUE_FORMAT: u8 = 2;
const CLUSTER_DISPATCH_FORMAT: u8 = 3;

type Dependency = Option<&'static Signal>;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Dispatch {
    header: u16,
    /// Its two lowest bits are the number of dimensions.
    pub setup: u16,
    pub block: [u16; 3],
    pub threads: [u32; 3],
    pub private_segment_bytes: u32,
    pub group_segment_bytes: u32,
    pub kernel: usize,
    pub arguments: usize,
}

/// `hsa_amd_ext_kernel_dispatch_packet_t`, whose grid counts clusters of blocks.
#[repr(C)]
struct ClusterDispatch {
    header: u16,
    format: u8,
    setup: u8,
    block: [u16; 3],
    clusters_x: u32,
    clusters_y_z: [u16; 2],
    cluster: [u8; 3],
    private_segment_bytes: u32,
    group_segment_bytes: u32,
    kernel: usize,
    arguments: usize,
    dependency: Dependency,
}

impl ClusterDispatch {
    fn plain(&self) -> Dispatch {
        let Self { header, block, private_segment_bytes, group_segment_bytes, kernel, arguments, .. } = *self;
        let clusters = [self.clusters_x, self.clusters_y_z[0].into(), self.clusters_y_z[1].into()];
        let threads = std::array::from_fn(|axis| {
            clusters[axis].saturating_mul(u32::from(self.cluster[axis]) * u32::from(block[axis]))
        });
        let setup = self.setup.into();
        Dispatch { header, setup, block, threads, private_segment_bytes, group_segment_bytes, kernel, arguments }
    }
}

#[repr(C)]
struct BarrierAnd {
    header: u64,
    dependencies: [Dependency; 5],
}

#[repr(C)]
struct BarrierValue {
    header: u64,
    signal: Dependency,
    value: i64,
    mask: i64,
    condition: u32,
}

#[repr(C)]
pub struct Packet {
    pub body: [u64; 7],
    pub completion: Dependency,
}

/// What a queue's packets so far give to the next.
#[derive(Default)]
pub struct Past {
    /// Packets start in order, and none starts before a barrier packet has ended.
    started: Clock,
    /// Only the barrier bit waits for this.
    ended: Clock,
}

impl Packet {
    /// Returns the time at which it started, and the clock of its end. `host` is from when it was submitted.
    ///
    /// It gives up waiting once its queue `is_stopping`, since a real queue can be destroyed with packets pending.
    pub fn run(&self, past: &mut Past, host: &Clock, turn: Turn, is_stopping: impl Fn() -> bool) -> (u64, Clock) {
        past.started.join(host);
        if self.body[0] & BARRIER_BIT != 0 {
            past.started.join(&past.ended);
        }
        let dispatch = self.wait(|dependency, is_met| {
            let Some(signal) = dependency else { return true };
            let was_met = is_met(signal.wait(|value| is_met(value) || is_stopping()));
            past.started.join(&signal.clock());
            was_met
        });
        turn.take();
        let start = system::timestamp();
        let mut end = order::run(past.started.clone(), || {
            dispatch.iter().try_for_each(executable::dispatch).unwrap_or_else(|problem| fault(&problem));
        });
        if self.body[0] & RELEASE_SCOPE == SYSTEM_RELEASE {
            end.release();
        }
        if dispatch.is_none() {
            past.started.join(&end);
        }
        past.ended.join(&end);
        (start, end)
    }

    /// Calls `wait` for each dependency, with its condition, and returns what is then to be dispatched.
    fn wait(&self, mut wait: impl FnMut(Dependency, &dyn Fn(i64) -> bool) -> bool) -> Option<Dispatch> {
        let [kind, _, format, ..] = self.body[0].to_le_bytes();
        let (body, is_zero) = (self.body.as_ptr(), |value| value == 0);
        // SAFETY: the header says which layout the body has, and each layout fits in it.
        unsafe {
            match (kind, format) {
                (DISPATCH, _) => return Some(*body.cast()),
                (BARRIER_AND, _) => _ = (*body.cast::<BarrierAnd>()).dependencies.map(|signal| wait(signal, &is_zero)),
                (VENDOR, BARRIER_VALUE_FORMAT) => {
                    let BarrierValue { signal, value: target, mask, condition, .. } = *body.cast();
                    wait(signal, &|value| satisfies(value & mask, condition, target));
                }
                (VENDOR, CLUSTER_DISPATCH_FORMAT) => {
                    let dispatch = &*body.cast::<ClusterDispatch>();
                    return wait(dispatch.dependency, &is_zero).then(|| dispatch.plain());
                }
                _ => fault(&format!("packets of type {kind} and format {format} are not emulated")),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_layouts_are_those_of_the_headers() {
        assert_eq!([offset_of!(Dispatch, threads), offset_of!(Dispatch, kernel)], [12, 32]);
        assert_eq!(size_of::<Packet>(), BYTES);
        assert_eq!(offset_of!(ClusterDispatch, dependency), 48);
    }

    #[test]
    fn the_grid_of_a_cluster_dispatch_counts_clusters_of_blocks() {
        let body: [u64; 7] = [0x0004_0020_0303_0000, 0x0000_0005_0000_0001, 0x0001_0302_0007_0006, 9 << 32, 10, 11, 0];
        // SAFETY: the body has the packet's size and alignment, and its dependency is null.
        let plain = unsafe { &*body.as_ptr().cast::<ClusterDispatch>() }.plain();
        assert_eq!((plain.setup, plain.block, plain.threads), (3, [32, 4, 1], [32 * 2 * 5, 4 * 3 * 6, 7]));
        assert_eq!((plain.group_segment_bytes, plain.kernel, plain.arguments), (9, 10, 11));
    }
}
