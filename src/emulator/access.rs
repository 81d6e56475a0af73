//! Which GPUs may touch a piece of memory, and which of them a thread works for.

use std::cell::Cell;

use crate::agent::CPU;

thread_local! {
    static WORKING_AGENT: Cell<u64> = const { Cell::new(CPU) };
}

/// From now on this thread reaches only what `agent` reaches.
pub fn work_as(agent: u64) {
    WORKING_AGENT.set(agent);
}

/// The GPU whose queue or copy engine this thread is. On any other thread it is the CPU.
pub fn working_agent() -> u64 {
    WORKING_AGENT.get()
}

pub const NONE: u32 = 0;
pub const READ: u32 = 1;
pub const WRITE: u32 = 2;
pub const READ_WRITE: u32 = READ | WRITE;

/// What each agent's page table allows: two bits for each handle, as in `hsa_access_permission_t`.
#[derive(Clone, Copy, Default)]
pub struct Access(u32);

impl Access {
    pub const EVERYONE: Self = Self(u32::MAX);

    pub fn full(agents: &[u64]) -> Self {
        agents.iter().fold(Self::default(), |access, &agent| access.with(agent, READ_WRITE))
    }

    pub fn with(self, agent: u64, permission: u32) -> Self {
        Self(self.0 & !(READ_WRITE << (2 * agent)) | (permission & READ_WRITE) << (2 * agent))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn of(self, agent: u64) -> u32 {
        self.0 >> (2 * agent) & READ_WRITE
    }

    /// Whether this thread's agent has any of `permissions`. The CPU's threads act for ROCr, which picks an agent
    /// that has.
    pub fn allows(self, permissions: u32) -> bool {
        working_agent() == CPU || self.of(working_agent()) & permissions != NONE
    }
}

/// Runs `work` on a thread that works for `agent`.
#[cfg(test)]
pub fn on<T: Send>(agent: u64, work: impl FnOnce() -> T + Send) -> T {
    let as_agent = || {
        work_as(agent);
        work()
    };
    std::thread::scope(|scope| scope.spawn(as_agent).join().unwrap())
}
