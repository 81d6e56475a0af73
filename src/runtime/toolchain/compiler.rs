//! Compiles kernels with hiprtc or NVRTC, whose interfaces differ only in their names.

use std::ffi::{CString, c_char, c_int};
use std::ptr::null;

use anyhow::{Result, bail, ensure};

use crate::hip::Ptr;
use crate::runtime::Library;

pub struct Compiler {
    pub library: Library,
    /// `hiprtc` or `nvrtc`.
    pub prefix: &'static str,
    /// What the functions that fetch the result call it: `Code` or `CUBIN`.
    pub product: &'static str,
}

impl Compiler {
    pub fn compile(&self, source: &str, options: &[String]) -> Result<Vec<u8>> {
        type Create = unsafe extern "C" fn(*mut Ptr, *const c_char, *const c_char, c_int, Ptr, Ptr) -> c_int;
        type Compile = unsafe extern "C" fn(Ptr, c_int, *const *const c_char) -> c_int;
        type Destroy = unsafe extern "C" fn(*mut Ptr) -> c_int;

        let source = CString::new(source)?;
        let options: Vec<CString> =
            options.iter().map(|option| CString::new(option.as_str())).collect::<Result<_, _>>()?;
        let pointers: Vec<*const c_char> = options.iter().map(|option| option.as_ptr()).chain([null()]).collect();
        let mut program = Ptr::NULL;
        // SAFETY: these are the documented signatures, and every pointer outlives its call.
        unsafe {
            let create: Create = self.function("CreateProgram")?;
            let status = create(&mut program, source.as_ptr(), c"kernels.cu".as_ptr(), 0, Ptr::NULL, Ptr::NULL);
            ensure!(status == 0, "{}CreateProgram gave {status}", self.prefix);
            let status =
                self.function::<Compile>("CompileProgram")?(program, options.len() as c_int, pointers.as_ptr());
            let fetched = self.fetch(program, if status == 0 { self.product } else { "ProgramLog" });
            self.function::<Destroy>("DestroyProgram")?(&mut program);
            if status != 0 {
                let log = String::from_utf8_lossy(&fetched.unwrap_or_default()).replace('\0', "");
                bail!("{}CompileProgram gave {status}\n{log}", self.prefix);
            }
            fetched
        }
    }

    fn fetch(&self, program: Ptr, what: &str) -> Result<Vec<u8>> {
        type GetSize = unsafe extern "C" fn(Ptr, *mut usize) -> c_int;
        type Get = unsafe extern "C" fn(Ptr, *mut u8) -> c_int;

        let mut size = 0;
        // SAFETY: these are the documented signatures, and the buffer has the size that the compiler asked for.
        unsafe {
            let status = self.function::<GetSize>(&format!("Get{what}Size"))?(program, &mut size);
            ensure!(status == 0 && size > 0, "{}Get{what}Size gave {status} and {size} bytes", self.prefix);
            let mut bytes = vec![0; size];
            let status = self.function::<Get>(&format!("Get{what}"))?(program, bytes.as_mut_ptr());
            ensure!(status == 0, "{}Get{what} gave {status}", self.prefix);
            Ok(bytes)
        }
    }

    /// # Safety
    /// `F` is the type of that function.
    unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller vouches for the type.
        unsafe { self.library.function(&format!("{}{name}", self.prefix)) }
    }
}
