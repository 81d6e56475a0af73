//! What a command costs.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::BINARY;

/// Prints the command's wall time and peak memory, for the median of three runs.
pub fn measure(what: &str, arguments: &[&str], code: i32) {
    let once = |_| {
        let began = Instant::now();
        #[expect(clippy::zombie_processes, reason = "wait4 reaps it")]
        let child = Command::new(BINARY).args(arguments).stdout(Stdio::null()).spawn().unwrap();
        let mut status = 0;
        // SAFETY: zeros are a valid `rusage`, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            assert!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
            usage
        };
        assert!(libc::WIFEXITED(status) && libc::WEXITSTATUS(status) == code);
        let processor = [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6);
        (began.elapsed(), processor[0] + processor[1], usage.ru_maxrss * 1024 / 1_000_000)
    };
    let mut runs = [0; 3].map(once);
    runs.sort_by_key(|run| run.0);
    let (wall, processor, megabytes) = runs[1];
    println!("{:>7.2} s  {processor:>5.2} s of processor  {megabytes:>4} MB  {what}", wall.as_secs_f64());
}
