//! The copy engines.

use crate::signal::Signal;
use crate::turns::Turn;
use crate::*;

/// Rows of bytes in a pitched allocation.
#[derive(Clone, Copy)]
pub struct Rows {
    pub start: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

impl Rows {
    /// The same rows, starting `x` bytes, `y` rows and `z` slices further on.
    pub fn at(self, [x, y, z]: [usize; 3]) -> Self {
        Self { start: self.start + x + y * self.row_pitch + z * self.slice_pitch, ..self }
    }
}

/// Calls `copy(dst, src, bytes)` for each row of a box.
pub fn each_row(
    dst: Rows,
    src: Rows,
    [bytes, rows, slices]: [usize; 3],
    copy: impl Fn(usize, usize, usize) -> Result<(), String>,
) -> Result<(), String> {
    (0..slices)
        .try_for_each(|z| (0..rows).try_for_each(|y| copy(dst.at([0, y, z]).start, src.at([0, y, z]).start, bytes)))
}

/// Copies as the CPU does, which reaches any host memory.
///
/// # Safety
/// Each range is device memory, or host memory that the copy may use.
pub unsafe fn on_host(dst: usize, src: usize, bytes: usize) -> Result<(), String> {
    // SAFETY: a device range has just been resolved, and the caller vouches for a host range.
    unsafe { memory::resolve_or_host(dst, bytes)?.copy_from(memory::resolve_or_host(src, bytes)?, bytes) };
    Ok(())
}

/// Whose engine copies, as in ROCr's `Runtime::CopyMemory`. It goes by the agents named, not by the memory's owners.
pub fn engine_agent(dst_agent: u64, src_agent: u64) -> u64 {
    if src_agent == agent::CPU { dst_agent } else { src_agent }
}

/// Runs `work` for `agent` once its dependencies are done, on a thread of its own, so that nothing else orders it.
///
/// # Safety
/// `dependencies` points to `count` signals.
pub unsafe fn submit(
    agent: u64,
    count: u32,
    dependencies: *const &'static Signal,
    completion: Option<&'static Signal>,
    work: impl FnOnce() -> Result<(), String> + Send + 'static,
) -> Status {
    // SAFETY: the caller vouches for the array.
    let dependencies = unsafe { list(dependencies, count as usize) }.to_vec();
    let (mut clock, turn) = (order::host(), Turn::submit());
    turns::spawn_device_thread(move || {
        access::work_as(agent);
        for signal in dependencies {
            signal.wait(|value| value == 0);
            clock.join(&signal.clock());
        }
        turn.take();
        let start = system::timestamp();
        let clock = order::run(clock, || work().unwrap_or_else(|problem| fault(&problem)));
        signal::finish(turn, completion, start, &clock);
    });
    SUCCESS
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_memory_copy(dst: usize, src: usize, bytes: usize) -> Status {
    // SAFETY: HSA's caller vouches for both ranges.
    unsafe { on_host(dst, src, bytes) }.map_or(INVALID_ARGUMENT, |()| SUCCESS)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_memory_async_copy(
    dst: usize,
    dst_agent: u64,
    src: usize,
    src_agent: u64,
    bytes: usize,
    count: u32,
    dependencies: *const &'static Signal,
    completion: Option<&'static Signal>,
) -> Status {
    let agent = engine_agent(dst_agent, src_agent);
    // SAFETY: HSA's caller passes `count` signals.
    unsafe { submit(agent, count, dependencies, completion, move || memory::copy(dst, src, bytes)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_memory_async_copy_on_engine(
    dst: usize,
    dst_agent: u64,
    src: usize,
    src_agent: u64,
    bytes: usize,
    count: u32,
    dependencies: *const &'static Signal,
    completion: Option<&'static Signal>,
    _engine: u32,
    _force: bool,
) -> Status {
    // SAFETY: the contract is the same.
    unsafe { hsa_amd_memory_async_copy(dst, dst_agent, src, src_agent, bytes, count, dependencies, completion) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_memory_async_copy_rect(
    dst: &[usize; 3],
    dst_origin: &[u32; 3],
    src: &[usize; 3],
    src_origin: &[u32; 3],
    extent: &[u32; 3],
    agent: u64,
    _direction: u32,
    count: u32,
    dependencies: *const &'static Signal,
    completion: Option<&'static Signal>,
) -> Status {
    let widen = |values: &[u32; 3]| values.map(|value| value as usize);
    let rows = |&[start, row_pitch, slice_pitch]: &[usize; 3]| Rows { start, row_pitch, slice_pitch };
    let (dst, src, extent) = (rows(dst).at(widen(dst_origin)), rows(src).at(widen(src_origin)), widen(extent));
    // SAFETY: HSA's caller passes `count` signals.
    unsafe { submit(agent, count, dependencies, completion, move || each_row(dst, src, extent, memory::copy)) }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_copy_engine_status(_dst: u64, _src: u64, free_engines: Out<u32>) -> Status {
    give(free_engines, 0b11)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_memory_get_preferred_copy_engine(_dst: u64, _src: u64, preferred: Out<u32>) -> Status {
    give(preferred, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_made_by_the_source_agent_unless_that_is_the_cpu() {
        for (dst_agent, src_agent, expected) in [(2, 3, 3), (2, agent::CPU, 2), (agent::CPU, 3, 3)] {
            let (sender, receiver) = std::sync::mpsc::channel();
            let work = move || sender.send(access::working_agent()).map_err(|error| error.to_string());
            // SAFETY: there are no dependencies.
            unsafe { submit(engine_agent(dst_agent, src_agent), 0, std::ptr::null(), None, work) };
            assert_eq!(receiver.recv(), Ok(expected));
        }
    }
}
