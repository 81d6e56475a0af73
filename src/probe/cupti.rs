//! Has CUPTI report the calls of this process. The probes' tracer and the tap use this file, so it needs only `std`.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::sync::OnceLock;

const RTLD_NOW: c_int = 2;
const RTLD_NOLOAD: c_int = 4;
const DRIVER_AND_RUNTIME: [u32; 2] = [1, 2];
const ENTER: u32 = 0;

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> usize;
    fn dlsym(library: usize, name: *const c_char) -> usize;
}

/// The start of `CUpti_CallbackData`.
#[repr(C)]
pub struct Call {
    site: u32,
    function: *const c_char,
    /// The address of a struct that has each argument.
    pub arguments: usize,
    code: *const u32,
}

/// It gets the call, and its name with the version of CUDA that gave it its parameters, such as `cudaFree_v3020`.
pub type Listener = fn(&Call, &[u8]);

type Callback = unsafe extern "C" fn(user_data: usize, domain: u32, id: u32, call: &Call);
type Subscribe = unsafe extern "C" fn(subscriber: &mut usize, callback: Callback, user_data: usize) -> u32;
type EnableDomain = unsafe extern "C" fn(enable: u32, subscriber: usize, domain: u32) -> u32;
type GetName = unsafe extern "C" fn(domain: u32, id: u32, name: &mut *const c_char) -> u32;

static LISTENER: OnceLock<(Listener, Option<GetName>)> = OnceLock::new();

thread_local! {
    /// How many calls this thread is inside. The runtime's own calls to the driver are not the program's.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

impl Call {
    pub fn has_returned(&self) -> bool {
        self.site != ENTER
    }

    pub fn code(&self) -> u32 {
        // SAFETY: CUPTI gives null, or the address of what the function has returned.
        unsafe { self.code.as_ref() }.copied().unwrap_or(0)
    }
}

/// The name without its version, and that, or zero.
pub fn split_version(name: &[u8]) -> (&[u8], u32) {
    let (rest, digits) = name.split_at(name.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1));
    match rest.strip_suffix(b"_v").filter(|_| (4..=6).contains(&digits.len())) {
        Some(plain) => (plain, digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0'))),
        None => (name, 0),
    }
}

unsafe extern "C" fn on_call(_user_data: usize, domain: u32, id: u32, call: &Call) {
    let depth = DEPTH.get();
    // The call that starts the driver is under way before we hear of any.
    DEPTH.set(if call.has_returned() { depth.saturating_sub(1) } else { depth + 1 });
    let Some((listener, get_name)) = LISTENER.get().filter(|_| depth == u32::from(call.has_returned())) else { return };
    let mut name = call.function;
    // SAFETY: both of CUPTI's names are C strings.
    unsafe {
        get_name.inspect(|get_name| _ = get_name(domain, id, &mut name));
        if !name.is_null() {
            listener(call, CStr::from_ptr(name).to_bytes());
        }
    }
}

pub fn subscribe(listener: Listener) -> Result<(), String> {
    let ours = std::env::var("HIP_GRAPH_CTS_CUPTI").ok().and_then(|path| CString::new(path).ok());
    let ours = ours.ok_or("HIP_GRAPH_CTS_CUPTI is not set")?;
    // A process can have only one CUPTI, and frameworks bring their own.
    let choices = [(c"libcupti.so.13", RTLD_NOLOAD), (c"libcupti.so.12", RTLD_NOLOAD), (&ours, 0)];
    // SAFETY: the names are C strings, the types are those of CUPTI's header, and a missing function is `None`.
    unsafe {
        let mut opened = choices.iter().map(|(name, flags)| dlopen(name.as_ptr(), RTLD_NOW | flags));
        let cupti = opened.find(|&library| library != 0).ok_or(format!("cannot load {ours:?}"))?;
        let subscribe: Option<Subscribe> = std::mem::transmute(dlsym(cupti, c"cuptiSubscribe".as_ptr()));
        let enable: Option<EnableDomain> = std::mem::transmute(dlsym(cupti, c"cuptiEnableDomain".as_ptr()));
        let get_name: Option<GetName> = std::mem::transmute(dlsym(cupti, c"cuptiGetCallbackName".as_ptr()));
        let (subscribe, enable) = subscribe.zip(enable).ok_or("CUPTI lacks its callback functions")?;
        LISTENER.get_or_init(|| (listener, get_name));
        let succeeded = |code: u32| if code == 0 { Ok(()) } else { Err(format!("CUPTI gave error {code}")) };
        let mut subscriber = 0;
        succeeded(subscribe(&mut subscriber, on_call, 0))?;
        DRIVER_AND_RUNTIME.into_iter().try_for_each(|domain| succeeded(enable(1, subscriber, domain)))
    }
}
