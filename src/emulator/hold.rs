//! Holds a kernel back until everything that could overtake it has done so, however busy the machine is.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A thread that has had this much of a processor since the wait began is polling, and will never come to rest. It is
/// several time slices, since a virtual machine may charge a thread for one that the host gave to another.
const POLLING: Duration = Duration::from_millis(15);
/// For a kernel that keeps no such times.
const PATIENCE: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS: Duration = Duration::from_micros(100);

pub fn hold(time: Duration) {
    if time.is_zero() {
        return;
    }
    std::thread::sleep(time);
    let (began, mut watch) = (Instant::now(), Watch::default());
    while !watch.is_at_rest() && began.elapsed() < PATIENCE {
        std::thread::sleep(BETWEEN_LOOKS);
    }
}

/// The processor time that each thread had when it was first seen busy.
#[derive(Default)]
struct Watch(BTreeMap<PathBuf, Duration>);

impl Watch {
    /// Takes a second look a little later, since a thread may sleep for a moment in the middle of a launch.
    fn is_at_rest(&mut self) -> bool {
        if self.busy_threads() > 1 {
            return false;
        }
        std::thread::sleep(BETWEEN_LOOKS);
        self.busy_threads() <= 1
    }

    /// Counts the threads that run or could run, the calling one included.
    fn busy_threads(&mut self) -> usize {
        let own = Path::new("/proc/thread-self").read_link().unwrap_or_default();
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten().map(|entry| entry.path());
        threads
            .filter(|thread| thread.file_name() == own.file_name() || is_runnable(thread) && !self.is_polling(thread))
            .count()
    }

    fn is_polling(&mut self, thread: &Path) -> bool {
        let times = std::fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
        let used = Duration::from_nanos(times.split(' ').next().and_then(|field| field.parse().ok()).unwrap_or(0));
        used.saturating_sub(*self.0.entry(thread.into()).or_insert(used)) > POLLING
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
    fn a_thread_that_spins_is_busy_and_does_not_hold_a_kernel_for_ever() {
        let done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(SeqCst) {
                    std::hint::spin_loop();
                }
            });
            hold(Duration::from_micros(1));
            let busy = Watch::default().busy_threads();
            done.store(true, SeqCst);
            assert!(busy > 1);
        });
    }
}
