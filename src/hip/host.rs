//! Host functions. A script can name each of them, and each counts its calls in the first word of its data.

use std::sync::atomic::{AtomicU32, Ordering};

use super::interception::{unwatched, watcher};
use super::*;

#[derive(Clone, Copy, PartialEq)]
pub enum HostFunction {
    Count,
    /// It adds a hundred for each call, so that the count tells which of the two has run.
    CountHundreds,
    /// As a [`StreamCallback`].
    CountInStream,
    Mix,
}

impl HostFunction {
    pub const ALL: [Self; 4] = [Self::Count, Self::CountHundreds, Self::CountInStream, Self::Mix];

    pub fn name(self) -> &'static str {
        ["count_call", "count_hundred", "count_in_stream", "mix_on_host"][self as usize]
    }

    pub fn address(self) -> usize {
        match self {
            Self::Count => count::<1> as *const () as usize,
            Self::CountHundreds => count::<100> as *const () as usize,
            Self::CountInStream => count_in_stream as *const () as usize,
            Self::Mix => mix as *const () as usize,
        }
    }
}

type Action = Box<dyn Fn(bool) + Send + Sync>;

#[repr(C)]
#[derive(Default)]
pub struct Counter {
    calls: AtomicU32,
    action: Option<Action>,
}

impl Counter {
    pub fn calls(&self) -> u32 {
        self.calls.load(Ordering::SeqCst)
    }
}

/// # Safety
/// The runtime hands back the data that it was given with this function: null, or a counter that is still alive.
unsafe extern "C" fn count<const WORTH: u32>(counter: Option<&Counter>) {
    let Some(Counter { calls, action }) = counter else { return };
    action.iter().for_each(|action| unwatched(|| action(WORTH != 1)));
    calls.fetch_add(WORTH, Ordering::SeqCst);
}

/// # Safety
/// As for [`count`].
unsafe extern "C" fn count_in_stream(_: Stream, _: Error, counter: Option<&Counter>) {
    // SAFETY: the caller vouches for the counter.
    unsafe { count::<1>(counter) };
}

/// The data of [`HostFunction::Mix`], which turns each word `x` of some host memory into `3x + add`.
pub struct Mixer {
    pub words: Memory,
    pub add: u32,
}

impl Mixer {
    /// What a call of `function` would change, if it is the one that mixes.
    ///
    /// # Safety
    /// `function` can take `data`.
    pub unsafe fn words_of(function: HostFn, data: Ptr) -> Option<Memory> {
        // SAFETY: the data of that function is a mixer.
        (function.0 == HostFunction::Mix.address()).then(|| unsafe { (*data.as_raw::<Self>()).words })
    }

    /// Gives the address of a copy that lives until the leaf ends.
    pub fn keep(self) -> Ptr {
        let mixer = ledger::keep(self);
        let data = Ptr::of(&raw const *mixer);
        watcher().inspect(|watcher| watcher.mixer(data, &mixer));
        data
    }
}

/// # Safety
/// The runtime hands back the data that it was given with this function: a mixer that is still alive, as are its words.
unsafe extern "C" fn mix(Mixer { words, add }: &Mixer) {
    let mixed = |word: &[u8; 4]| u32::from_le_bytes(*word).wrapping_mul(3).wrapping_add(*add).to_le_bytes();
    let write = |bytes: Vec<u8>| words.write(&bytes.as_chunks().0.iter().flat_map(mixed).collect::<Vec<u8>>());
    _ = unwatched(|| words.read().and_then(write));
}

impl HostParams {
    /// Runs `action`, which learns whether the runtime reached it through [`Self::alternate`]'s function.
    pub fn calling(action: impl Fn(bool) + Send + Sync + 'static) -> Self {
        let counter = ledger::keep(Counter { calls: AtomicU32::new(0), action: Some(Box::new(action)) });
        Self::counting(&counter)
    }

    fn counting(counter: &Counter) -> Self {
        let userData = Ptr::of(counter);
        watcher().inspect(|watcher| watcher.counter(userData));
        Self { r#fn: HostFn(HostFunction::Count.address()), userData }
    }

    /// The same data with another C function.
    pub fn alternate(self) -> Self {
        Self { r#fn: HostFn(HostFunction::CountHundreds.address()), ..self }
    }
}

/// Counts the calls of a user object's destructor. It is never freed, since a runtime may call it late.
#[derive(Clone, Copy)]
pub struct Destructor(&'static Counter);

impl Destructor {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    pub fn params(self) -> HostParams {
        HostParams::counting(self.0)
    }

    pub fn calls(self) -> u32 {
        self.0.calls()
    }
}

impl StreamCallback {
    /// Takes the data of [`HostParams::calling`], or null to do nothing.
    pub fn calling_its_data() -> Self {
        Self(HostFunction::CountInStream.address())
    }
}

impl UserObject {
    pub const NO_DESTRUCTOR_SYNC: u32 = 1;
    /// Gives the caller's references to a graph, which then takes no new ones.
    pub const MOVE: u32 = 1;

    pub fn new(destructor: Destructor, references: u32) -> Result<Self> {
        let HostParams { r#fn, userData } = destructor.params();
        // SAFETY: `object` is a live variable, and the destructor's counter is never freed.
        output(|object| unsafe {
            calls::hipUserObjectCreate(object, userData, r#fn, references, Self::NO_DESTRUCTOR_SYNC)
        })
    }
}
