//! Results out. Every report is made from a [`SavedRun`] and nothing else.

mod console;
mod defects;
mod digest;
mod junit;
mod summary;
mod text;

use std::path::Path;

use anyhow::Result;

pub use console::{Console, emit};
pub use defects::render as defects_page;
pub use digest::{Exit, Outcome};
pub use text::{details, printable};

use crate::run::{SavedRun, write_atomically};

pub fn write(run: &SavedRun, folder: &Path) -> Result<()> {
    write_atomically(&folder.join("junit.xml"), &junit::render(run)?)?;
    write_atomically(&folder.join("summary.md"), &summary::render(run))
}
