//! Takes kernels from source to a runtime that can launch them: the test kernels, and a user's own.

pub mod cache;
pub mod compiler;
pub mod register;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol};
use register::Contents;
use serde::{Deserialize, Serialize};

use super::Device;
use crate::hip::Ptr;
use crate::kernels::SOURCE;

/// Kernels, compiled for one architecture.
#[derive(Clone, Serialize, Deserialize)]
pub struct Code {
    pub architecture: String,
    pub bytes: Vec<u8>,
}

/// A vendor's compiler, and the way into its runtime.
pub trait Toolchain: Send + Sync {
    fn compile(&self, source: &str, architecture: &str) -> Result<Vec<u8>>;
    fn register(&self, code: &[Code], contents: &Contents) -> Result<()>;
}

/// Compiles once for each architecture among `devices` that `code` lacks.
pub fn load_test_kernels(toolchain: &dyn Toolchain, devices: &[Device], mut code: Vec<Code>) -> Result<Vec<Code>> {
    for Device { architecture, .. } in devices {
        if !code.iter().any(|known| known.architecture == *architecture) {
            let bytes = toolchain.compile(SOURCE, architecture);
            let bytes = bytes.with_context(|| format!("the test kernels do not compile for {architecture}"))?;
            code.push(Code { architecture: architecture.clone(), bytes });
        }
    }
    toolchain.register(&code, &Contents::test_kernels()).map(|()| code)
}

/// Gives the address that launches each kernel in `names`.
pub fn load_user_kernels(
    toolchain: &dyn Toolchain,
    source: &str,
    names: &[&str],
    architecture: &str,
) -> Result<Vec<Ptr>> {
    let bytes = toolchain.compile(source, architecture)?;
    // AMD's runtime ends the process when it launches a kernel that the code lacks.
    let compiled = object::File::parse(&bytes[..]).context("the compiler's output is no ELF file")?;
    for name in names {
        ensure!(
            compiled.symbols().any(|symbol| symbol.name() == Ok(name)),
            "it has no `extern \"C\"` kernel named `{name}`"
        );
    }
    let contents = Contents::named(names)?;
    toolchain.register(&[Code { architecture: architecture.into(), bytes }], &contents)?;
    Ok(contents.kernels.iter().map(|&(address, _)| address).collect())
}
