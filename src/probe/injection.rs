//! The library that CUDA's driver loads into a probed program. It has CUPTI report each call, and writes it down as
//! AMD's runtime would. `build.rs` builds this crate alone, so it uses nothing but `std`.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

const RTLD_NOW: c_int = 2;
const RTLD_NOLOAD: c_int = 4;
const DRIVER_AND_RUNTIME: [u32; 2] = [1, 2];
const ENTER: u32 = 0;

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

/// The start of `CUpti_CallbackData`.
#[repr(C)]
struct Call {
    site: u32,
    function: *const c_char,
}

type Callback = unsafe extern "C" fn(user_data: usize, domain: u32, id: u32, call: &Call);
type Subscribe = unsafe extern "C" fn(subscriber: &mut usize, callback: Callback, user_data: usize) -> u32;
type EnableDomain = unsafe extern "C" fn(enable: u32, subscriber: usize, domain: u32) -> u32;

static CALLS: OnceLock<File> = OnceLock::new();

thread_local! {
    /// How many calls this thread is inside. The runtime's own calls to the driver are not the program's.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

unsafe extern "C" fn on_call(_user_data: usize, _domain: u32, _id: u32, call: &Call) {
    let depth = DEPTH.get();
    // The call that starts the driver is under way before we hear of any.
    DEPTH.set(if call.site == ENTER { depth + 1 } else { depth.saturating_sub(1) });
    if let Some(mut file) = CALLS.get().filter(|_| call.site == ENTER && depth == 0 && !call.function.is_null()) {
        // SAFETY: CUPTI gives the function's name as a C string.
        let name = unsafe { CStr::from_ptr(call.function) }.to_bytes();
        // One write, so that the lines of threads do not mix, and none is lost in a crash.
        if let Err(error) = file.write_all(&[b":3:cupti:0: 0 us: ", name, b" (  )\n"].concat()) {
            give_up(&format!("cannot write the trace: {error}"));
        }
    }
}

/// A trace with calls missing could pass for a program that made none.
fn give_up(problem: &str) -> ! {
    eprintln!("hip-graph-cts: {problem}");
    std::process::abort()
}

fn subscribe() -> Result<(), String> {
    let variable = |name: &str| std::env::var(name).map_err(|error| format!("{name}: {error}"));
    let path = format!("{}_{}", variable("HIP_GRAPH_CTS_CALLS")?, std::process::id());
    let file = File::options().create(true).append(true).open(&path).map_err(|error| format!("{path}: {error}"))?;
    CALLS.get_or_init(|| file);

    let ours = CString::new(variable("HIP_GRAPH_CTS_CUPTI")?).map_err(|error| error.to_string())?;
    // A process can have only one CUPTI, and frameworks bring their own.
    let choices = [(c"libcupti.so.13", RTLD_NOLOAD), (c"libcupti.so.12", RTLD_NOLOAD), (&ours, 0)];
    // SAFETY: the names are C strings, the types are those of CUPTI's header, and a missing function is `None`.
    unsafe {
        let mut opened = choices.iter().map(|(name, flags)| dlopen(name.as_ptr(), RTLD_NOW | flags));
        let cupti = opened.find(|library| !library.is_null()).ok_or(format!("cannot load {ours:?}"))?;
        let subscribe: Option<Subscribe> = std::mem::transmute(dlsym(cupti, c"cuptiSubscribe".as_ptr()));
        let enable: Option<EnableDomain> = std::mem::transmute(dlsym(cupti, c"cuptiEnableDomain".as_ptr()));
        let (subscribe, enable) = subscribe.zip(enable).ok_or("CUPTI lacks its callback functions")?;
        let succeeded = |code: u32| if code == 0 { Ok(()) } else { Err(format!("CUPTI gave error {code}")) };
        let mut subscriber = 0;
        succeeded(subscribe(&mut subscriber, on_call, 0))?;
        DRIVER_AND_RUNTIME.into_iter().try_for_each(|domain| succeeded(enable(1, subscriber, domain)))
    }
}

#[unsafe(no_mangle)]
extern "C" fn InitializeInjection() -> c_int {
    subscribe().unwrap_or_else(|problem| give_up(&format!("cannot trace the program: {problem}")));
    1
}
