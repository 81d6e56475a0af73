//! Guesses whether the host's threads have come to rest, from what Linux says of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A thread that has had this much of a processor since the watch began is polling, and will never come to rest. It is
/// several time slices, since a virtual machine may charge a thread for one that the host gave to another.
const POLLING: Duration = Duration::from_millis(15);
/// On a busy machine a thread that yields as it polls gets many slices, and hardly any time in each.
const POLLING_SLICES: u32 = 20;
const POLLING_SLICE: Duration = Duration::from_micros(30);
/// For a kernel that keeps no such counts.
const PATIENCE: Duration = Duration::from_millis(500);
pub const BETWEEN_LOOKS: Duration = Duration::from_micros(200);

pub struct Watch {
    began: Instant,
    /// The time and the slices that each thread had had when it was first seen busy.
    used: BTreeMap<PathBuf, (Duration, u32)>,
}

impl Watch {
    pub fn new() -> Self {
        Self { began: Instant::now(), used: BTreeMap::new() }
    }

    /// Takes a second look a little later, since a thread may sleep for a moment in the middle of a launch.
    pub fn is_at_rest(&mut self) -> bool {
        if self.is_any_other_busy() {
            return self.began.elapsed() > PATIENCE;
        }
        std::thread::sleep(BETWEEN_LOOKS);
        !self.is_any_other_busy()
    }

    fn is_any_other_busy(&mut self) -> bool {
        let own = Path::new("/proc/thread-self").read_link().unwrap_or_default();
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten().map(|entry| entry.path());
        threads
            .filter(|thread| thread.file_name() != own.file_name() && is_runnable(thread) && !self.is_polling(thread))
            .count()
            > 0
    }

    fn is_polling(&mut self, thread: &Path) -> bool {
        let counts = std::fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
        let count = |index| counts.split_whitespace().nth(index).and_then(|field| field.parse().ok()).unwrap_or(0);
        let (time, slices) = (Duration::from_nanos(count(0)), count(2) as u32);
        let &mut (time_before, slices_before) = self.used.entry(thread.into()).or_insert((time, slices));
        let (time, slices) = (time.saturating_sub(time_before), slices.wrapping_sub(slices_before));
        time > POLLING || slices > POLLING_SLICES && time / slices < POLLING_SLICE
    }
}

fn is_runnable(thread: &Path) -> bool {
    let stat = std::fs::read_to_string(thread.join("stat")).unwrap_or_default();
    // The state follows the thread's name, which is in parentheses.
    stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with(['R', 'D']))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;

    #[test]
    fn a_thread_that_spins_is_busy_and_does_not_keep_the_device_waiting_for_ever() {
        let done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(SeqCst) {
                    std::hint::spin_loop();
                }
            });
            let mut watch = Watch::new();
            while !watch.is_at_rest() {}
            let is_busy = Watch::new().is_any_other_busy();
            done.store(true, SeqCst);
            assert!(is_busy);
        });
    }
}
