//! Packet sequences with and without each kind of order.

use std::ffi::{CStr, c_char, c_void};

use super::findings::{hip_graph_cts_findings, hip_graph_cts_is_ordered};
use super::*;
use crate::access::Access;
use crate::packet::{Packet, Past};
use crate::signal::*;
use crate::turns::Turn;
use crate::{agent, copy, executable, memory, signal};

const GPU: u64 = 2;
const BARRIER_BIT: u64 = 1 << 8;
const AGENT_RELEASE: u64 = 1 << 11;
const SYSTEM_RELEASE: u64 = 2 << 11;
const RACE: [bool; 1] = [false];
const UNRELEASED: [bool; 1] = [true];

type Completion = &'static Signal;

/// A queue whose packets run as soon as they are given, so that all order that is not asked for is there by luck.
#[derive(Default)]
struct Queue(Past);

impl Queue {
    fn run(&mut self, body: [u64; 7]) -> Completion {
        let (completion, host, turn) = (Signal::create(1), host(), Turn::submit());
        let (mut past, (sender, receiver)) = (std::mem::take(&mut self.0), std::sync::mpsc::channel());
        turns::spawn_device_thread(move || {
            let (start, clock) = Packet { body, completion: None }.run(&mut past, &host, turn, || false);
            signal::finish(turn, Some(completion), start, &clock);
            sender.send(past).unwrap();
        });
        // Unlike the functions that the library calls, this does not count as the host seeing anything.
        completion.wait(|value| value == 0);
        self.0 = receiver.recv().unwrap();
        completion
    }

    fn kernel(&mut self, header: u64, name: &str, arguments: &[usize]) -> Completion {
        let bytes: Vec<u8> = arguments.iter().flat_map(|argument| argument.to_le_bytes()).collect();
        let (kernel, block) = (executable::tests::kernel(name, bytes.len()), buffer(agent::CPU, false));
        memory::fill(block, &bytes, 1).unwrap();
        self.run([header | 2 | 1 << 16 | 0x1_0001 << 32, 1 | 4 << 32, 1 | 1 << 32, 0, kernel as u64, block as u64, 0])
    }

    /// It writes 16 bytes.
    fn write(&mut self, header: u64, to: usize) -> Completion {
        self.kernel(header, "cts_affine", &[to, 4, 0])
    }

    fn read(&mut self, header: u64, from: usize) -> Completion {
        self.kernel(header, "cts_fold", &[buffer(GPU, true), from, 4])
    }

    fn barrier(&mut self, header: u64, dependency: Option<Completion>) -> Completion {
        self.run([header | 3, 0, 0, dependency.map_or(0, address), 0, 0, 0])
    }
}

fn address(signal: Completion) -> u64 {
    &raw const *signal as u64
}

fn buffer(owner: u64, is_coarse: bool) -> usize {
    let start = memory::allocate_with_grain(owner, 64, is_coarse).unwrap();
    memory::change_access(start, |_| Access::EVERYONE);
    start
}

fn engine_reads(from: usize, dependencies: &[Completion]) {
    let (to, done) = (buffer(GPU, true), Signal::create(1));
    // SAFETY: the count is that of the list.
    unsafe {
        copy::submit(GPU, dependencies.len() as u32, dependencies.as_ptr(), Some(done), move || {
            memory::copy(to, from, 8)
        })
    };
    done.wait(|value| value == 0);
}

/// The findings of a sequence on two new queues and some device memory.
fn findings_of(sequence: impl FnOnce(&mut Queue, &mut Queue, usize)) -> Vec<(bool, String)> {
    extern "C" fn take(found: *mut c_void, is_unreleased: bool, text: *const c_char) {
        // SAFETY: it gets the list below, and a C string.
        unsafe { (*found.cast::<Vec<_>>()).push((is_unreleased, CStr::from_ptr(text).to_str().unwrap().to_owned())) };
    }
    // The findings are the process's, so the tests take turns.
    static ALONE: Mutex<()> = Mutex::new(());
    let _alone = ALONE.lock();
    let [mut earlier, mut found]: [Vec<(bool, String)>; 2] = Default::default();
    hip_graph_cts_findings(take, (&raw mut earlier).cast());
    sequence(&mut Queue::default(), &mut Queue::default(), buffer(GPU, true));
    hip_graph_cts_findings(take, (&raw mut found).cast());
    found
}

/// `sequence` learns whether it is to give the order.
#[track_caller]
fn assert_only_its_lack_is_found(kinds: [bool; 1], sequence: impl Fn(&mut Queue, &mut Queue, usize, bool)) {
    assert_eq!(findings_of(|a, b, data| sequence(a, b, data, true)), []);
    let found = findings_of(|a, b, data| sequence(a, b, data, false));
    assert_eq!(found.iter().map(|(kind, _)| *kind).collect::<Vec<_>>(), kinds, "{found:?}");
}

#[test]
fn the_barrier_bit_waits_for_all_earlier_packets_of_the_queue() {
    assert_only_its_lack_is_found(RACE, |queue, _, data, has_it| {
        queue.write(BARRIER_BIT, data);
        queue.write(0, data + 16);
        queue.read(if has_it { BARRIER_BIT } else { 0 }, data);
    });
}

#[test]
fn a_packet_without_the_bit_still_starts_after_the_one_before_it() {
    assert_only_its_lack_is_found(RACE, |queue, _, data, has_it| {
        queue.write(BARRIER_BIT, data);
        queue.write(if has_it { BARRIER_BIT } else { 0 }, data + 16);
        queue.write(0, data);
    });
}

#[test]
fn a_barrier_packet_orders_what_follows_it_after_its_signals() {
    assert_only_its_lack_is_found(RACE, |a, b, data, has_it| {
        let written = a.write(BARRIER_BIT, data);
        b.barrier(0, has_it.then_some(written));
        b.read(0, data);
    });
    assert_only_its_lack_is_found(RACE, |a, b, data, has_it| {
        let read = a.read(BARRIER_BIT, data);
        b.run([2 << 16, if has_it { address(read) } else { 0 }, 0, u64::MAX, 0, 0, 0]);
        b.write(0, data);
    });
}

#[test]
fn a_barrier_packets_own_signal_covers_its_queue_only_with_the_bit() {
    assert_only_its_lack_is_found(RACE, |a, b, data, has_it| {
        a.write(BARRIER_BIT, data);
        b.barrier(BARRIER_BIT, Some(a.barrier(if has_it { BARRIER_BIT } else { 0 }, None)));
        b.write(BARRIER_BIT, data);
    });
}

#[test]
fn what_the_host_has_seen_end_comes_before_what_it_submits() {
    let ways: [fn(&Signal) -> i64; 2] =
        [|signal| hsa_signal_load_scacquire(signal), |signal| hsa_signal_wait_scacquire(signal, 2, 1, u64::MAX, 0)];
    for sees in ways {
        assert_only_its_lack_is_found(RACE, |a, b, data, has_it| {
            has_it.then_some(a.write(BARRIER_BIT, data)).map(sees);
            b.write(BARRIER_BIT, data);
        });
    }
}

#[test]
fn an_engine_copy_waits_only_for_its_dependencies_and_needs_a_release() {
    assert_only_its_lack_is_found(RACE, |queue, _, data, has_it| {
        engine_reads(data, has_it.then_some(queue.write(SYSTEM_RELEASE, data)).as_slice());
    });
    assert_only_its_lack_is_found(UNRELEASED, |queue, _, data, has_it| {
        engine_reads(data, &[queue.write(if has_it { SYSTEM_RELEASE } else { AGENT_RELEASE }, data)]);
    });
}

#[test]
fn the_host_reads_coarse_memory_only_after_a_release_that_it_has_seen() {
    let sequence = |queue: &mut Queue, is_coarse: bool, sees_the_release: bool| {
        let data = buffer(agent::CPU, is_coarse);
        hsa_signal_load_scacquire(queue.write(AGENT_RELEASE, data));
        sees_the_release
            .then_some(queue.barrier(BARRIER_BIT | SYSTEM_RELEASE, None))
            .map(|it| hsa_signal_load_scacquire(it));
        hip_graph_cts_host_access(data, 4, false);
    };
    assert_only_its_lack_is_found(UNRELEASED, |queue, _, _, has_it| sequence(queue, true, has_it));
    assert_eq!(findings_of(|queue, _, _| sequence(queue, false, false)), []);
}

#[test]
fn the_host_races_with_work_that_it_has_not_waited_for() {
    assert_only_its_lack_is_found(RACE, |queue, _, _, has_it| {
        let data = buffer(agent::CPU, false);
        has_it.then_some(queue.read(SYSTEM_RELEASE, data)).map(|it| hsa_signal_load_scacquire(it));
        hip_graph_cts_host_access(data, 4, true);
    });
}

#[test]
fn a_wait_for_a_word_comes_after_its_writer() {
    assert_only_its_lack_is_found(RACE, |a, b, data, has_it| {
        a.write(BARRIER_BIT, data);
        a.kernel(if has_it { BARRIER_BIT } else { 0 }, "__amd_rocclr_streamOpsWrite", &[data + 32, 0, 7]);
        b.kernel(BARRIER_BIT, "__amd_rocclr_streamOpsWait", &[data + 32, 0, 7, 1, usize::MAX]);
        b.read(BARRIER_BIT, data);
    });
}

#[test]
fn reads_and_neighbouring_bytes_need_no_order_and_a_finding_names_both_sides() {
    let mut start = 0;
    let found = findings_of(|a, b, data| {
        start = data;
        _ = [a.read(0, data + 32), b.read(0, data + 32), a.write(0, data), b.write(0, data + 16)];
        b.write(0, data + 12);
    });
    let (first, second) = (start + 16, start + 12);
    let text =
        format!("cts_affine on {first:#x} writes 12 bytes at {first:#x} and cts_affine on {second:#x} writes them");
    assert_eq!(found, [(false, text)]);
}

#[test]
fn two_stamps_do_not_race_but_their_order_can_be_asked_for() {
    for header in [BARRIER_BIT, 0] {
        let found = findings_of(|queue, _, data| {
            memory::fill(data, &[0], 64).unwrap();
            let stamps = [data + 4, data + 20];
            _ = stamps.map(|stamp| queue.kernel(header, "cts_stamp", &[data, stamp, 0, 0]));
            // SAFETY: the names are C strings.
            assert_eq!(unsafe { hip_graph_cts_is_ordered(&stamps, &[c"a".as_ptr(), c"b".as_ptr()]) }, header != 0);
        });
        assert_eq!(found, []);
    }
}
