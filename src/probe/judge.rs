//! Runs a probe as a leaf, and judges what was seen.

use std::time::Duration;

use super::keeper::{self, Job, Observation};
use super::launch::{Platform, find_program};
use super::manifest::{Probe, Requirement};
use super::trace::{Returns, Watch};
use crate::case::{Outcome, Stop, Test};
use crate::manifest::DeviceKind;
use crate::results::describe_exit;
use crate::runtime::{PassedOver, Target, cupti};

pub fn run_probe(t: &Test, probe: &Probe) -> Outcome {
    if let Target::Reference = t.environment().target {
        return Err(Stop::Skip("another program cannot run on the reference runtime"));
    }
    let on_hardware = t.environment().runtime.on_hardware();
    let probe = &probe.for_device(on_hardware);
    match (probe.device, on_hardware) {
        (Some(DeviceKind::Hardware), false) => return Err(Stop::Skip("needs a real GPU")),
        (Some(DeviceKind::Emulated), true) => return Err(Stop::Skip("needs an emulated device")),
        _ => {}
    }
    let watch = Watch {
        counted: probe.calls.keys().cloned().collect(),
        succeeding: probe.succeeds.clone(),
        order: probe.order.clone(),
        texts: [&probe.prints[..], &probe.never_prints].concat(),
    };
    let job = job(t, probe, &probe.command, watch)?;
    probe.requires.iter().try_for_each(|required| require(t, probe, required))?;

    let seen = observe(t, &job)?;
    let passed_over = PassedOver::describe(&seen.passed_over);
    passed_over.iter().for_each(|kernels| t.note(&format!("{kernels}, so the program's results mean nothing")));
    if seen.processes_left > 0 {
        t.note(&format!("it left processes running, which were ended: {}", seen.processes_left));
    }
    check_output(t, probe, &seen);
    check_calls(t, probe, &seen);
    t.stop_if_failed().inspect_err(|_| show_output(&seen))
}

fn job(t: &Test, probe: &Probe, command: &[String], watch: Watch) -> Outcome<Job> {
    let environment = t.environment();
    let Some(program) = find_program(&command[0], environment.target.installation(), probe.env.get("PATH")) else {
        let places = if command[0].contains('/') { "" } else { " beside the runtime or in PATH" };
        let problem = format!("there is no program {}{places}", command[0]);
        return Err(if probe.optional { Stop::skip(problem) } else { t.fail(&problem) });
    };
    let platform = match environment.target.clone() {
        Target::Amd { installation, emulation } => Platform::Amd { installation, emulation },
        _ => Platform::Nvidia {
            cupti: cupti(environment.runtime.version)
                .map_err(|error| Stop::skip(format!("tracing needs CUPTI; {error:#}")))?,
        },
    };
    let mut env = probe.env.clone();
    let name = if matches!(platform, Platform::Amd { .. }) { "amd" } else { "nvidia" };
    env.insert("HIP_GRAPH_CTS_PLATFORM".into(), name.into());
    env.insert("HIP_GRAPH_CTS_VERSION".into(), environment.runtime.version.to_string());
    let (arguments, limit) = (command[1..].into(), Duration::from_secs_f64(probe.timeout));
    Ok(Job { program, arguments, env, limit, platform, device: environment.device, watch })
}

/// A hang or a crash ends the leaf, even in a requirement: a broken runtime must not pass by skipping.
fn observe(t: &Test, job: &Job) -> Outcome<Observation> {
    let seen = keeper::observe(&t.environment().program, job).map_err(|error| t.fail(&format!("{error:#}")))?;
    let (name, calls) = (job.program.file_name().unwrap_or_default().display(), seen.total_calls);
    let stop = match seen.status() {
        Some(status) if status.code().is_some() => return Ok(seen),
        Some(status) => t.fail(&format!("{name} {}; it had made {calls} HIP calls", describe_exit(status))),
        None => {
            t.time_out(&format!("{name} timed out; the limit is {:?}, and it had made {calls} HIP calls", job.limit))
        }
    };
    show_output(&seen);
    Err(stop)
}

fn require(t: &Test, probe: &Probe, required: &Requirement) -> Outcome {
    let watch = Watch { texts: vec![required.prints.clone()], ..Watch::default() };
    let seen = observe(t, &job(t, probe, &required.command, watch)?)?;
    if seen.printed[0] {
        return Ok(());
    }
    let trouble = seen.status().filter(|status| !status.success()).map(|status| {
        let last_words = seen.tails[1].trim_end().lines().last().unwrap_or_default();
        format!("; the command that asks {}, after {last_words:?}", describe_exit(status))
    });
    Err(Stop::skip(required.reason.clone() + &trouble.unwrap_or_default()))
}

fn check_output(t: &Test, probe: &Probe, seen: &Observation) {
    let (code, wanted) = (seen.status().and_then(|status| status.code()).unwrap_or_default(), probe.exit_code);
    t.judge(code == i32::from(wanted), || format!("the program exited with code {code}, wanted {wanted}"));
    let (required, forbidden) = seen.printed.split_at(probe.prints.len());
    for (text, &printed) in probe.prints.iter().zip(required) {
        t.judge(printed, || format!("the program did not print {text:?}"));
    }
    for (text, &printed) in probe.never_prints.iter().zip(forbidden) {
        t.judge(!printed, || format!("the program printed {text:?}"));
    }
}

fn check_calls(t: &Test, probe: &Probe, seen: &Observation) {
    let empty = "the trace is empty, which proves nothing; the program made no HIP call, or none that could be traced";
    if !t.judge(seen.total_calls > 0, || empty.into()) {
        if t.environment().target.loader().is_some() {
            t.note("this runtime needs its own loader, so only the command itself runs on it, and not its children");
        }
        return;
    }
    for ((pattern, bounds), count) in probe.calls.iter().zip(&seen.counts) {
        t.judge(bounds.range().contains(count), || {
            format!("the calls of {pattern} are out of bounds; it made {count}, wanted {bounds}")
        });
    }
    probe.succeeds.iter().zip(&seen.returns).for_each(|(pattern, returns)| check_returns(t, pattern, returns));
    t.judge(seen.steps == probe.order.len(), || {
        let (taken, missing) = (probe.order[..seen.steps].join(", "), &probe.order[seen.steps]);
        let after = if taken.is_empty() { taken } else { format!(" after {taken}") };
        format!("the calls are out of order; no process called {missing}{after}")
    });
}

/// AMD's library leaves the return out of its log for some successes and for some failures, so silence proves neither.
fn check_returns(t: &Test, pattern: &str, Returns { calls, successes, failures, first_error }: &Returns) {
    t.judge(*failures == 0, || {
        let error = first_error.as_deref().unwrap_or_default();
        format!("calls of {pattern} failed; {failures} of {calls} did, the first with {error}")
    });
    let unanswered = calls - successes - failures;
    t.judge(unanswered == 0, || {
        format!(
            "calls of {pattern} are not known to have succeeded; the trace has no return for {unanswered} of {calls}"
        )
    });
}

/// What a worker prints is kept with a failure.
fn show_output(seen: &Observation) {
    seen.tails.iter().filter(|tail| !tail.trim().is_empty()).for_each(|tail| eprintln!("{}", tail.trim_end()));
}
