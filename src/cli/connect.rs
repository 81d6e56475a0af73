//! From options to a started session.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use wildmatch::WildMatch;

use super::args::{RunArgs, RuntimeArgs};
use crate::manifest::Expectations;
use crate::results::Variables;
use crate::run::{Session, Settings};
use crate::runtime::recorder::Watch;
use crate::runtime::{Absent, Emulation, Installation, Target};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

const WITHOUT_A_GPU: &str = "\
To run without a GPU, use the built-in model:
  hip-graph-cts --runtime reference
or AMD's library on an emulated device:
  scripts/get-rocm 7.2 && hip-graph-cts --runtime target/rocm/7.2 --emulate";

impl RuntimeArgs {
    /// Checks the options, and makes the settings that follow from them.
    pub fn settings(&self, program: PathBuf) -> Result<Settings> {
        let has_no_hsa = matches!(self.runtime.to_str(), Some("nvidia" | "reference"));
        ensure!(
            self.emulate.is_none() || !has_no_hsa,
            "--emulate is for AMD's library, not for --runtime {}",
            self.runtime.display()
        );
        let wrapper = match &self.wrap {
            Some(text) => shlex::split(text)
                .filter(|words| !words.is_empty())
                .context("--wrap needs a command with its quotes closed")?,
            None => Vec::new(),
        };

        let invoked_as =
            std::env::args_os().next().filter(|_| std::env::current_exe().is_ok_and(|running| running == program));
        let mut rerun = vec![invoked_as.as_deref().unwrap_or(program.as_os_str()).to_string_lossy().into_owned()];
        rerun.extend(["--runtime".into(), self.runtime.to_string_lossy().into()]);
        rerun.extend(self.emulate.map(|gpus| format!("--emulate={gpus}")));
        rerun.extend(self.emulate_arch.iter().map(|architecture| format!("--emulate-arch={architecture}")));
        rerun.extend(self.force.then(|| "--force".into()));
        rerun.extend(self.wrap.iter().map(|command| format!("--wrap={command}")));
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        rerun.extend((timeout != DEFAULT_TIMEOUT).then(|| format!("--timeout={}", timeout.as_secs_f64())));
        Ok(Settings {
            program,
            wrapper: wrapper.into_iter().map(Into::into).collect(),
            environment: Variables::new(),
            devices: Vec::new(),
            timeout,
            isolate: false,
            in_process: false,
            any_version: self.force,
            allow_faults: false,
            strict: false,
            in_order: Vec::new(),
            watch: Watch::default(),
            rerun,
            interrupted: Arc::default(),
        })
    }

    pub fn connect(&self, settings: &Settings, expectations: Expectations) -> Result<Session> {
        let expectations = Arc::new(expectations.under(&settings.environment));
        let start = |target: Target| {
            if settings.in_process {
                restart_through_loader(&target)?;
            }
            Session::start(settings.clone(), target, expectations.clone())
        };
        let architecture = self.emulate_arch.as_deref().unwrap_or(Emulation::DEFAULT_ARCHITECTURE);
        let emulation = self.emulate.map(|gpus| Emulation { gpus, architecture: architecture.into() });
        let amd = |installation: Installation| start(Target::Amd { installation, emulation: emulation.clone() });
        let discovered_amd = || amd(Installation::discover()?);

        let outcome = match self.runtime.to_str() {
            Some("reference") => start(Target::Reference),
            Some("nvidia") => start(Target::Nvidia),
            Some("auto") if emulation.is_none() => match discovered_amd() {
                // NVIDIA machines often hold a HIP library, even an old or broken one, that came with another package.
                Err(no_amd) if no_amd.is::<Absent>() || !has_amd_driver() => {
                    start(Target::Nvidia).map_err(|error| match error.downcast::<Absent>() {
                        Ok(no_nvidia) => {
                            let no_amd = no_amd.to_string().replace('\n', "\n       ");
                            anyhow!(Absent(format!("no GPU was found\n  AMD: {no_amd}\n  NVIDIA: {no_nvidia}")))
                        }
                        Err(broken) => broken,
                    })
                }
                outcome => outcome,
            },
            Some("auto" | "amd") => discovered_amd(),
            _ => amd(Installation::at(&self.runtime)?),
        };
        outcome.map_err(|error| if error.is::<Absent>() { anyhow!("{error}\n{WITHOUT_A_GPU}") } else { error })
    }
}

impl RunArgs {
    pub fn settings(&self, program: PathBuf) -> Result<Settings> {
        let mut settings = self.runtime.settings(program)?;
        for (index, device) in self.device.iter().enumerate() {
            ensure!(!self.device[..index].contains(device), "--device names {device} twice");
        }
        let spans_devices = self.every_device && self.device.len() != 1;
        ensure!(!(self.in_process && spans_devices), "--in-process cannot run on every device; name one with --device");
        settings.rerun.extend(self.known.options());
        settings
            .rerun
            .extend(self.selection.supplied.golden.iter().map(|folder| format!("--golden={}", folder.display())));
        settings.rerun.extend(self.selection.supplied.supplies.options());
        let order = self.order.and_then(|order| order.to_possible_value());
        Ok(Settings {
            devices: self.device.clone(),
            isolate: self.isolate,
            strict: self.strict,
            in_order: ["--jobs=1".into()]
                .into_iter()
                .chain(order.map(|it| format!("--order={}", it.get_name())))
                .collect(),
            in_process: self.in_process,
            watch: Watch { record: self.trace, break_before: None },
            ..settings.allowing_faults(self.allow_faults)
        })
    }
}

/// Workers of the model, with the usual settings.
pub fn model_session() -> Result<Session> {
    Session::of_the_model(&RuntimeArgs::default().settings(this_program()?)?)
}

fn has_amd_driver() -> bool {
    ["/dev/kfd", "/dev/dxg"].iter().any(|device| std::path::Path::new(device).exists())
}

pub fn this_program() -> Result<PathBuf> {
    let running = std::env::current_exe().context("cannot find this program's own file")?;
    // After a restart through a library's loader, that is what the kernel knows us as.
    let is_loader = running.file_name().is_some_and(|name| WildMatch::new("ld-*.so*").matches(&name.to_string_lossy()));
    Ok(std::env::args_os().next().filter(|_| is_loader).map_or(running, PathBuf::from))
}

/// Without workers, it is this process that needs the library's own loader. A debugger follows the `exec`.
pub fn restart_through_loader(target: &Target) -> Result<()> {
    let Some(loader) = target.loader().filter(|loader| !loader.started_this_process()) else { return Ok(()) };
    let words = loader.command();
    let error = std::process::Command::new(&words[0])
        .args(&words[1..])
        .arg(this_program()?)
        .args(std::env::args_os().skip(1))
        .exec();
    bail!("cannot start {}: {error}", words[0].display())
}
