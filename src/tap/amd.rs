//! Stands between a program and AMD's library. `record` preloads a stub for each of its functions and for `dlsym`, which
//! jumps here with its own name.

use std::arch::naked_asm;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_int};
use std::sync::{LazyLock, OnceLock};

use crate::wire::{self, FRAME_WORDS, Kind};
use crate::{PLANS, note, note_entry, note_return};

const RTLD_DEFAULT: usize = 0;
const RTLD_NEXT: usize = usize::MAX;
const RTLD_LAZY_IF_LOADED: c_int = 5;
const REGISTERS: usize = 6;

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> usize;
    fn dlvsym(library: usize, name: *const c_char, version: *const c_char) -> usize;
}

type Dlsym = unsafe extern "C" fn(usize, *const c_char) -> usize;
/// What does not fit a register goes on the stack as it is.
type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize, Stacked) -> u32;

#[repr(C)]
struct Stacked([usize; FRAME_WORDS - REGISTERS]);

/// The call's result, or else a function that is to get the call untouched.
#[repr(C)]
struct Outcome {
    value: usize,
    is_a_function: usize,
}

pub static STUBS: LazyLock<CString> =
    LazyLock::new(|| CString::new(std::env::var(wire::STUBS).unwrap_or_default()).unwrap_or_default());

/// The name is in `r11`. A function that has no plan may take anything, so this keeps every register that can hold an
/// argument of HIP's.
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn hip_graph_cts_tap() {
    naked_asm!(
        ".cfi_startproc",
        "sub rsp, 88",
        ".cfi_adjust_cfa_offset 88",
        "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
        "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
        "movups [rsp + 48], xmm0; movups [rsp + 64], xmm1",
        "mov rdi, r11; mov rsi, rsp; lea rdx, [rsp + 96]",
        "call {dispatch}",
        "mov r11, rdx",
        "mov rdi, [rsp]; mov rsi, [rsp + 8]; mov rdx, [rsp + 16]",
        "mov rcx, [rsp + 24]; mov r8, [rsp + 32]; mov r9, [rsp + 40]",
        "movups xmm0, [rsp + 48]; movups xmm1, [rsp + 64]",
        "add rsp, 88",
        ".cfi_adjust_cfa_offset -88",
        "test r11, r11; jz 2f; jmp rax",
        "2: ret",
        ".cfi_endproc",
        dispatch = sym dispatch,
    )
}

/// # Safety
/// `name` is a C string, and the rest are the arguments of a call of that function.
unsafe extern "C" fn dispatch(name: *const c_char, registers: &[usize; REGISTERS], stack: *const usize) -> Outcome {
    // SAFETY: a stub gives its own name.
    let name = unsafe { CStr::from_ptr(name) };
    if name == c"dlsym" {
        // SAFETY: its second argument is a C string.
        return unsafe { look_up(registers[0], std::ptr::with_exposed_provenance(registers[1])) };
    }
    let (real, name) = (real(name), name.to_bytes());
    let Some(plan) = PLANS.get(name) else {
        note(Kind::Counted, name);
        return Outcome { value: real, is_a_function: 1 };
    };
    let words: [usize; FRAME_WORDS] = std::array::from_fn(|index| match index.checked_sub(REGISTERS) {
        None => registers[index],
        // SAFETY: the plan says that the caller has put an argument there.
        Some(place) if 8 * index < plan.frame_size => unsafe { stack.add(place).read_volatile() },
        Some(_) => 0,
    });
    let (bytes, [a, b, c, d, e, f, stacked @ ..]) = (words.map(usize::to_le_bytes), words);
    let frame = &bytes.as_flattened()[..plan.frame_size];
    note_entry(name, frame, plan);
    // SAFETY: a function with a plan takes only integers and structs of them, and finds each where its caller put it.
    let code = unsafe { std::mem::transmute::<usize, Function>(real)(a, b, c, d, e, f, Stacked(stacked)) };
    note_return(code, frame, plan);
    Outcome { value: code as usize, is_a_function: 0 }
}

fn real_dlsym() -> Dlsym {
    static REAL: OnceLock<usize> = OnceLock::new();
    // SAFETY: every C library for x86-64 has that version of it, with this signature.
    unsafe {
        let address = *REAL.get_or_init(|| dlvsym(RTLD_NEXT, c"dlsym".as_ptr(), c"GLIBC_2.2.5".as_ptr()));
        std::mem::transmute::<usize, Dlsym>(address)
    }
}

/// In the libraries that are loaded after the tap.
fn real(name: &CStr) -> usize {
    // SAFETY: the name is a C string.
    let find = |name: &CStr| unsafe { real_dlsym()(RTLD_NEXT, name.as_ptr()) };
    static KNOWN: std::sync::RwLock<Option<HashMap<CString, usize>>> = std::sync::RwLock::new(None);
    if let Some(&address) = KNOWN.try_read().ok().as_ref().and_then(|known| known.as_ref()?.get(name)) {
        return address;
    }
    // It never waits for the lock, whose holder may have been left behind by a fork.
    let address = find(name);
    _ = KNOWN.try_write().map(|mut known| known.get_or_insert_default().insert(name.into(), address));
    address
}

/// Gives a stub to a program that asks the library itself for a function, as `hipGetProcAddress` does too.
///
/// # Safety
/// The arguments are valid for `dlsym`.
unsafe fn look_up(library: usize, name: *const c_char) -> Outcome {
    // SAFETY: the caller vouches for both. The stubs are loaded already, and stay so.
    unsafe {
        // What those two find depends on who calls.
        if [RTLD_DEFAULT, RTLD_NEXT].contains(&library) || !CStr::from_ptr(name).to_bytes().starts_with(b"hip") {
            return Outcome { value: real_dlsym() as usize, is_a_function: 1 };
        }
        let stub = real_dlsym()(dlopen(STUBS.as_ptr(), RTLD_LAZY_IF_LOADED), name);
        let ours = if stub == 0 { 0 } else { real(CStr::from_ptr(name)) };
        // It comes last, so that `dlerror` speaks of it.
        let found = real_dlsym()(library, name);
        if ours != 0 && ![0, ours, stub].contains(&found) {
            note(Kind::Counted, &[b"dlsym of another library's ", CStr::from_ptr(name).to_bytes()].concat());
        }
        Outcome { value: if found == ours { stub } else { found }, is_a_function: 0 }
    }
}
