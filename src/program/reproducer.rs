//! A failing program's script, as a person should read it.

use std::collections::HashSet;

use anyhow::Result;

use super::execute::is_in_a_guard;
use super::format::Program;
use super::lower::{Style, lower_in};
use crate::script::{Action, Mention, Name, Problem, Script, Value};

/// It runs once, on a machine that may be slow to start a node.
const HOLD_MICROSECONDS: u32 = 20_000;

const WHAT: &str = "This builds the graph of program.yaml and takes its steps. It prints \"passed\", or what is wrong.";
const ADVICE: &str = "Streams that share a hardware queue hide a missing wait: if it passes, try GPU_MAX_HW_QUEUES=16.";

/// It has guards only if `problem` is in one, and if a check found `problem`, only checks of that kind.
pub fn reproducer(program: &Program, problem: &Problem) -> Result<Script> {
    let style =
        Style { has_guards: is_in_a_guard(program, problem), hold_microseconds: HOLD_MICROSECONDS, has_a_gate: false };
    let mut script = lower_in(style, program)?;
    forget_idle_nodes(&mut script);
    let mut about: Vec<&str> = program.description.lines().chain([WHAT]).collect();
    if matches!(problem, Problem::MissingOrder { .. } | Problem::WrongRuns { .. } | Problem::WrongBytes { .. }) {
        about.push(ADVICE);
        script.steps.retain(|step| match step.action {
            Action::ExpectOrder { .. } => matches!(problem, Problem::MissingOrder { .. }),
            Action::ExpectRuns { .. } => matches!(problem, Problem::WrongRuns { .. }),
            Action::Read { .. } => matches!(problem, Problem::WrongBytes { .. }),
            _ => true,
        });
    }
    Ok(Script { about: about.into_iter().map(String::from).collect(), faults: problem.may_be_a_gpu_fault(), ..script })
}

/// A captured node that no later step uses would be an unused variable, which a compiler warns of.
fn forget_idle_nodes(script: &mut Script) {
    let used: HashSet<Name> = script.steps.iter().flat_map(|step| step.names(Mention::Uses)).collect();
    let is_idle = |node: &Value| node.new_name().is_some_and(|name| !used.contains(name));
    for step in &mut script.steps {
        if let Action::Call(call) = &mut step.action {
            call.outputs.retain(|_, output| !matches!(output, Value::List(nodes) if nodes.iter().all(is_idle)));
        }
    }
}
