//! Packet queues. Each has a thread that runs its packets in order.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64};
use std::sync::{LazyLock, Mutex, RwLock};

use crate::order::Clock;
use crate::packet::{INVALID, Packet, Past};
use crate::pages::Pages;
use crate::signal::Signal;
use crate::suspension::Post;
use crate::turns::Turn;
use crate::*;

/// Starts like `amd_queue_t`, which the runtime reads directly.
#[repr(C, align(64))]
struct Queue {
    kind: u32,
    features: u32,
    base: usize,
    doorbell: &'static Signal,
    size: u32,
    id: u64,
    before_write_index: [u64; 2],
    write_index: AtomicU64,
    before_read_index: [u64; 8],
    read_index: AtomicU64,
    after_read_index: [AtomicU64; 15],

    ring: Pages,
    agent: u64,
    place: &'static Place,
    submitted: Mutex<Submitted>,
    stopping: AtomicBool,
    past: Mutex<Past>,
    thread: Post,
}

/// The packets that the doorbell has announced, from the next to run, each with what the host then knew.
#[derive(Default)]
struct Submitted {
    end: u64,
    packets: VecDeque<(Turn, Clock)>,
}

type Place = RwLock<Option<Queue>>;

/// The runtime goes by their addresses when it picks a queue for streams to share, and sharing hides a missing wait.
/// Each queue takes the first free place, so that the choice is the same in every run.
static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| (0..MOST_QUEUES).map(|_| Place::default()).collect());

const MOST_QUEUES: usize = 1024;

/// The library makes and destroys thousands of queues, and a new ring costs hundreds of page faults. A spare one is out
/// of reach, so that a use of it still crashes.
static SPARE_RINGS: Mutex<Vec<Pages>> = Mutex::new(Vec::new());

fn ring_of(bytes: usize) -> Option<Pages> {
    let spare = SPARE_RINGS.lock().unwrap().extract_if(.., |ring| ring.bytes == bytes).next();
    spare.map_or_else(|| Pages::new(bytes, true), |ring| ring.made_accessible(true))
}

impl Queue {
    fn slot(&self, index: u64) -> *mut Packet {
        (self.base + packet::BYTES * (index % u64::from(self.size)) as usize) as *mut Packet
    }

    fn header(&self, index: u64) -> &AtomicU16 {
        // SAFETY: the slot lies in the ring, and the runtime writes a header atomically.
        unsafe { AtomicU16::from_ptr(self.slot(index).cast()) }
    }

    /// Takes on the packets that are whole. One thread may ring for its own while another's, before it, is not.
    fn admit(&self) {
        let mut submitted = self.submitted.lock().unwrap();
        let end = self.write_index.load(SeqCst).min(self.read_index.load(SeqCst) + u64::from(self.size));
        while submitted.end < end && self.header(submitted.end).load(SeqCst) as u8 != INVALID {
            submitted.end += 1;
            submitted.packets.push_back((Turn::submit(), order::host()));
        }
    }

    fn start_serving(&self) {
        let place = self.place;
        self.thread.fill(|| turns::spawn_device_thread(|| place.read().unwrap().iter().for_each(Queue::serve)));
    }

    fn serve(&self) {
        access::work_as(self.agent);
        let (mut past, is_stopping) = (self.past.lock().unwrap(), || self.stopping.load(SeqCst));
        for index in self.read_index.load(SeqCst).. {
            let has_work = || !self.submitted.lock().unwrap().packets.is_empty();
            self.doorbell.wait(|_| has_work() || is_stopping() || suspension::is_wanted());
            let Some((turn, host)) = self.submitted.lock().unwrap().packets.pop_front() else { return };
            // SAFETY: a valid header means that the runtime has finished writing the packet.
            let packet = unsafe { self.slot(index).read() };
            let (start, clock) = packet.run(&mut past, &host, turn, is_stopping);
            self.header(index).store(INVALID.into(), SeqCst);
            self.read_index.store(index + 1, SeqCst);
            signal::finish(turn, packet.completion, start, &clock);
        }
    }
}

fn each_queue(visit: impl Fn(&Queue)) {
    PLACES.iter().for_each(|place| place.read().unwrap().iter().for_each(&visit));
}

pub fn suspend() {
    each_queue(|queue| {
        queue.doorbell.wake();
        queue.thread.vacate();
    });
}

pub fn resume() {
    each_queue(Queue::start_serving);
}

/// The host has rung the doorbell of the queue in this place.
pub fn ring(place: usize) {
    PLACES[place].read().unwrap().iter().for_each(Queue::admit);
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_create(
    agent: u64,
    size: u32,
    kind: u32,
    _on_error: usize,
    _data: usize,
    _private_bytes: u32,
    _group_bytes: u32,
    out: Out<*const Queue>,
) -> Status {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    let Some(ring) = ring_of(size as usize * packet::BYTES) else { return OUT_OF_RESOURCES };
    let claim = |place: &'static Place| Some((place, place.try_write().ok().filter(|queue| queue.is_none())?));
    let Some((place, mut vacancy)) = PLACES.iter().find_map(claim) else { return OUT_OF_RESOURCES };
    let queue = vacancy.insert(Queue {
        kind,
        features: 1,
        base: ring.start,
        doorbell: Signal::create(0),
        size,
        id: NEXT_ID.fetch_add(1, SeqCst),
        before_write_index: [0; 2],
        write_index: AtomicU64::new(0),
        before_read_index: [0; 8],
        read_index: AtomicU64::new(0),
        after_read_index: Default::default(),
        ring,
        agent,
        place,
        submitted: Mutex::default(),
        stopping: AtomicBool::new(false),
        past: Mutex::default(),
        thread: Post::new(),
    });
    (0..size.into()).for_each(|index| queue.header(index).store(INVALID.into(), SeqCst));
    queue.doorbell.doorbell_of.store(1 + PLACES.element_offset(place).unwrap_or_default(), SeqCst);
    queue.start_serving();
    give(out, &raw const *queue)
}

/// `hsa_amd_queue_create_desc_t`.
#[repr(C)]
struct Request {
    version: u16,
    placement: u16,
    engine: u8,
    ring_bytes: u32,
    priority: u32,
    on_error: [usize; 2],
    queue: std::mem::MaybeUninit<*const Queue>,
    compute_unit_mask: usize,
    kind: u32,
    rest: [u32; 11],
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_amd_queue_create(agent: u64, requests: *mut Request, count: u32) -> Status {
    const COMPUTE: u8 = 0;
    // SAFETY: HSA's caller passes `count` requests.
    iterate(unsafe { std::slice::from_raw_parts_mut(requests, count as usize) }, |request| {
        let Request { version, engine, ring_bytes, kind, .. } = *request;
        request.queue.write(std::ptr::null());
        if (version, engine) != (1, COMPUTE) {
            gap(&format!("hsa_amd_queue_create of version {version} for engine {engine}"));
            return ERROR;
        }
        hsa_queue_create(agent, ring_bytes / packet::BYTES as u32, kind, 0, 0, 0, 0, &mut request.queue)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hsa_amd_queue_get_info(queue: &Queue, attribute: u32, answer: Answer) -> Status {
    match attribute {
        0 => answer.give(queue.agent),
        1 => answer.give(0u64),     // no doorbell to write to directly
        2 => answer.give(u32::MAX), // its users are not counted
        3 => answer.give(queue.id as u32),
        4..=7 => answer.give(u8::MAX), // no version of prefetched metadata
        8 | 9 => answer.give(0u64),    // no ring for that metadata, no properties
        10 => answer.give(false),      // has faulted
        13 => answer.give(0u32),       // a compute engine
        _ => {
            gap(&format!("queue attribute {attribute}"));
            INVALID_ARGUMENT
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_queue_destroy(queue: *const Queue) -> Status {
    // SAFETY: `hsa_queue_create` gave this out, and it is not used once its place has been cleared.
    let queue = unsafe { &*queue };
    queue.stopping.store(true, SeqCst);
    queue.doorbell.wake();
    let joined = queue.thread.vacate();
    queue.doorbell.release();
    let destroyed = queue.place.write().unwrap().take();
    SPARE_RINGS.lock().unwrap().extend(destroyed.and_then(|queue| queue.ring.made_accessible(false)));
    if joined { SUCCESS } else { ERROR }
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_add_write_index_screlease(queue: &Queue, packets: u64) -> u64 {
    queue.write_index.fetch_add(packets, SeqCst)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_load_write_index_relaxed(queue: &Queue) -> u64 {
    queue.write_index.load(SeqCst)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_load_write_index_scacquire(queue: &Queue) -> u64 {
    queue.write_index.load(SeqCst)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_load_read_index_relaxed(queue: &Queue) -> u64 {
    queue.read_index.load(SeqCst)
}

#[unsafe(no_mangle)]
extern "C" fn hsa_queue_load_read_index_scacquire(queue: &Queue) -> u64 {
    queue.read_index.load(SeqCst)
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_layouts_are_those_of_the_headers() {
        let queue = [
            offset_of!(Queue, id),
            offset_of!(Queue, write_index),
            offset_of!(Queue, read_index),
            offset_of!(Queue, ring),
        ];
        assert_eq!(queue, [32, 56, 128, 256]);
        assert_eq!([offset_of!(Request, queue), offset_of!(Request, kind), size_of::<Request>()], [32, 48, 96]);
    }

    /// The places are shared, and one test counts on their order.
    static MAKING_QUEUES: Mutex<()> = Mutex::new(());

    #[test]
    fn a_request_gives_a_compute_queue_of_its_agent_and_no_other_kind() {
        let _alone = MAKING_QUEUES.lock();
        // SAFETY: a request is all integers, and the queue is used only once it has been made.
        unsafe {
            let mut requests =
                [0, 1].map(|engine| Request { version: 1, engine, ring_bytes: 4096, ..std::mem::zeroed() });
            assert_eq!(hsa_amd_queue_create(3, requests.as_mut_ptr(), 2), ERROR);
            let [compute, other] = requests.map(|request| request.queue.assume_init());
            let mut agent = 0u64;
            hsa_amd_queue_get_info(&*compute, 0, Answer((&raw mut agent).cast()));
            assert_eq!(((*compute).size, agent, other), (64, 3, std::ptr::null()));
        }
    }

    #[test]
    fn queues_lie_in_the_order_of_their_making_and_a_freed_place_is_taken_again() {
        let _alone = MAKING_QUEUES.lock();
        let create = || {
            let mut queue = std::mem::MaybeUninit::uninit();
            assert_eq!(hsa_queue_create(0, 64, 0, 0, 0, 0, 0, &mut queue), SUCCESS);
            // SAFETY: the call has succeeded, so it has written its output.
            unsafe { queue.assume_init() }
        };
        let queues: Vec<_> = (0..8).map(|_| create()).collect();
        assert!(queues.is_sorted());
        // SAFETY: this queue was made above, and is not used again.
        assert_eq!(unsafe { hsa_queue_destroy(queues[2]) }, SUCCESS);
        assert_eq!(create(), queues[2]);
    }
}
