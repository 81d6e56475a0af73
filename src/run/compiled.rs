//! Builds a script's C++ program and runs it, since a program may behave otherwise than a replay does.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::Session;
use super::poison::Heap;
use crate::probe::on_runtime;
use crate::runtime::{Installation, Target};
use crate::script::{Problem, Script, cpp};

const TRIES: usize = 10;

/// Fails if the program does not show the problem. Gives the reason, if it cannot be built here.
pub fn confirm(session: &Session, script: &Script, problem: &Problem, heap: Heap) -> Result<Option<String>> {
    let Target::Amd { installation, .. } = session.target() else { return Ok(Some("the runtime is not AMD's".into())) };
    let mut folders = installation.folder.ancestors().take(3).map(|folder| folder.join("include"));
    let Some(headers) = folders.find(|folder| folder.join("hip/hip_runtime_api.h").exists()) else {
        return Ok(Some("the runtime has no headers".into()));
    };
    let folder = tempfile::tempdir()?;
    let Some(program) = compile(&cpp::print(script), installation, &headers, folder.path())? else {
        return Ok(Some("there is no C++ compiler".into()));
    };
    let shows = |status: Option<ExitStatus>| match problem {
        Problem::Hang { .. } => status.is_none(),
        Problem::Crash { .. } => status.is_some_and(|status| status.code().is_none()),
        _ => status.is_some_and(|status| status.code() == Some(1)),
    };
    let ends_well = |program: &Path, wanted: &dyn Fn(Option<ExitStatus>) -> bool| {
        (0..TRIES)
            .map(|_| run(session, program, heap).map(wanted))
            .find(|it| !matches!(it, Ok(false)))
            .unwrap_or(Ok(false))
    };
    ensure!(ends_well(&program, &shows)?, "its script shows the problem, but as a C++ program it does not");
    // Exit code 1 must have come from the last step.
    if !matches!(problem, Problem::Hang { .. } | Problem::Crash { .. }) {
        let rest = script.with(script.steps[..script.steps.len() - 1].into());
        let text = cpp::print(&rest).replace("std::puts(\"passed\");", "std::_Exit(0);");
        let program = compile(&text, installation, &headers, folder.path())?.context("the compiler has gone")?;
        let passes = ends_well(&program, &|status| status.is_some_and(|status| status.success()))?;
        ensure!(passes, "its script shows the problem, but as a C++ program it fails earlier");
    }
    Ok(None)
}

fn compile(text: &str, installation: &Installation, headers: &Path, folder: &Path) -> Result<Option<PathBuf>> {
    let (source, program) = (folder.join("repro.cpp"), folder.join("repro"));
    std::fs::write(&source, text)?;
    let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
    // The installation may hold a C library's headers too, which must not win over the compiler's.
    compiler.args(["-std=c++17", "-w", "-D__HIP_PLATFORM_AMD__", "-idirafter"]).arg(headers).arg(&source);
    compiler.arg(&installation.library).arg("-L").arg(&installation.folder).args(["-lamdhip64", "-lhiprtc"]);
    let output = match compiler.args(["-Wl,--allow-shlib-undefined", "-o"]).arg(&program).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output.context("cannot start the C++ compiler")?,
    };
    ensure!(output.status.success(), "its C++ program does not build:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(Some(program))
}

/// Nothing if it does not end in time.
fn run(session: &Session, program: &Path, heap: Heap) -> Result<Option<ExitStatus>> {
    let mut command = on_runtime(session.target(), program, &program.with_extension("passed_over"), &[])?;
    command.envs(heap.variable());
    let (mut child, began) = (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, Instant::now());
    while began.elapsed() < session.settings().timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).map(|_| Ok(None))?
}
