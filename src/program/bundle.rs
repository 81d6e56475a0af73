//! A bundle is a folder with a program and the files that it names.

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use super::format::{Buffer, FORMAT, Program, Step, Tensor};
use super::lower::lower;
use super::reproducer::reproducer;
use super::{picture, text};
use crate::manifest::tensor::npy;
use crate::manifest::{read_file, yaml};
use crate::results::write_atomically;
use crate::script::{Problem, cpp};

pub const PROGRAM: &str = "program.yaml";

/// Reads a program, and puts into it all that its files hold. `read` gives a file of the bundle by its name.
pub fn load(read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Program> {
    let mut program: Program = yaml::parse(&yaml::prepare(&read(PROGRAM)?)?, FORMAT)?;
    let within = |name: &str| {
        let stays_inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(stays_inside, "that path leaves the bundle's folder");
        read(name)
    };
    if let Some(name) = &mut program.kernel_source {
        *name =
            within(name).and_then(|bytes| yaml::decode(&bytes)).with_context(|| format!("the kernel source {name}"))?;
    }
    let fill = |tensor: &mut Tensor, buffer: &Buffer| {
        buffer.validate().with_context(|| format!("buffer `{}`", buffer.name))?;
        if let Tensor::File(name) = tensor {
            *tensor = Tensor::Values(within(name).and_then(|bytes| npy::read(&bytes, buffer)).context(name.clone())?);
        }
        anyhow::Ok(())
    };
    let declared = Program { buffers: program.buffers.clone(), ..Program::default() };
    for (buffer, declared) in program.buffers.iter_mut().zip(&declared.buffers) {
        buffer.input.iter_mut().try_for_each(|input| fill(input, declared))?;
    }
    for (index, step) in program.steps.iter_mut().enumerate() {
        if let Step::Write { buffer, values } | Step::Expect { buffer, values } = step {
            declared
                .buffer(buffer)
                .and_then(|buffer| fill(values, buffer))
                .with_context(|| format!("step {}", index + 1))?;
        }
    }
    lower(&program)?;
    Ok(program)
}

pub fn load_folder(folder: &Path) -> Result<Program> {
    load(|name| read_file(folder, name)).with_context(|| folder.join(PROGRAM).display().to_string())
}

/// Writes a program that has failed with `problem`: as a bundle, as a picture, as a script and as C++.
pub fn save(program: &Program, problem: &Problem, folder: &Path) -> Result<()> {
    let broken =
        if let Problem::MissingOrder { first, then } = problem { Some((&*first.node, &*then.node)) } else { None };
    let script = reproducer(program, problem)?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    write_atomically(&folder.join("graph.svg"), &picture::draw(program, broken)?)?;
    write_atomically(&folder.join("script.yaml"), &serde_yaml::to_string(&script)?)?;
    write_atomically(&folder.join("repro.cpp"), &cpp::print(&script))?;
    write_atomically(&folder.join(PROGRAM), &text::write(program))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_program_is_refused_or_can_be_printed() {
        let sample = include_bytes!("../../manifests/golden/round_trip/program.yaml");
        proptest::proptest!(|(bytes in crate::damage::damaged(sample))| {
            if let Ok(program) = load(|_| Ok(bytes.clone())) {
                assert_eq!(load(|_| Ok(text::write(&program).into())).unwrap().nodes, program.nodes);
            }
        });
    }
}
