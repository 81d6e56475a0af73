//! What a script does, one step after another.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Address, Call, Data, Mention, Name, Resource, Visitor, Within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub action: Action,
    /// Without one it is the first thread's. One step runs at a time, whatever their threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<Name>,
    /// The line of the recording that it stands for.
    #[serde(skip)]
    pub origin: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Call(Call),
    /// Zeroed memory that the runtime knows nothing about.
    HostMemory {
        name: Name,
        size: usize,
    },
    /// The data of a host function that counts its calls.
    Counter {
        name: Name,
    },
    /// The data of `mix_on_host`.
    Mixer {
        name: Name,
        words: Address,
        count: usize,
        add: u32,
    },
    Write {
        to: Address,
        side: Side,
        data: Data,
    },
    /// Without `holds`, only the reading must succeed.
    Read {
        from: Address,
        side: Side,
        size: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        holds: Option<Data>,
        #[serde(skip_serializing_if = "Option::is_none")]
        within: Option<Within>,
    },
    ExpectCalls {
        counter: Name,
        times: u32,
    },
    ExpectRuns {
        stamp: Stamp,
        times: u32,
    },
    /// The first kernel ended before the other started.
    ExpectOrder {
        first: Stamp,
        then: Stamp,
    },
    StartThread {
        name: Name,
        stack: usize,
    },
    JoinThread {
        name: Name,
    },
    Repeat {
        times: usize,
        steps: Vec<Step>,
    },
    /// Repeats the steps for as long as it takes to tell a leak from a cache.
    ExpectNoLeak {
        of: Resource,
        steps: Vec<Step>,
    },
    /// Says what the steps from here on are for.
    Note {
        text: String,
    },
}

/// Where memory is: the host's is touched directly, and a device's through `hipMemcpy`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Host,
    Device,
}

/// Four words of device memory in which a kernel notes its start, its end and its runs, and finds how long to take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    pub at: Address,
    /// What a person calls the kernel's node.
    pub node: String,
}

impl Stamp {
    pub const STARTED: usize = 0;
    pub const ENDED: usize = 4;
    pub const RUNS: usize = 8;
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, thread: None, origin: None }
    }
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Action::Call(call).into()
    }
}

impl Step {
    pub fn call(&self) -> Option<&Call> {
        if let Action::Call(call) = &self.action { Some(call) } else { None }
    }

    /// The steps that it repeats.
    pub fn body(&mut self) -> Option<&mut Vec<Self>> {
        match &mut self.action {
            Action::Repeat { steps, .. } | Action::ExpectNoLeak { steps, .. } => Some(steps),
            _ => None,
        }
    }

    /// In the order in which they take effect.
    pub fn each_name(&mut self, visit: Visitor) {
        use Mention::{Gives, Uses};
        self.thread.iter_mut().for_each(|thread| visit(thread, Uses));
        match &mut self.action {
            Action::Call(Call { arguments, outputs, .. }) => {
                arguments.values_mut().chain(outputs.values_mut()).for_each(|value| value.each_name(visit));
            }
            Action::HostMemory { name, .. } | Action::Counter { name } | Action::StartThread { name, .. } => {
                visit(name, Gives);
            }
            Action::Mixer { name, words, .. } => {
                visit(&mut words.name, Uses);
                visit(name, Gives);
            }
            Action::Write { to: at, .. } | Action::Read { from: at, .. } => visit(&mut at.name, Uses),
            Action::ExpectCalls { counter: name, .. } | Action::JoinThread { name } => visit(name, Uses),
            Action::ExpectRuns { stamp, .. } => visit(&mut stamp.at.name, Uses),
            Action::ExpectOrder { first, then } => {
                [first, then].into_iter().for_each(|it| visit(&mut it.at.name, Uses))
            }
            Action::Repeat { steps, .. } | Action::ExpectNoLeak { steps, .. } => {
                steps.iter_mut().for_each(|step| step.each_name(visit));
            }
            Action::Note { .. } => {}
        }
    }

    pub fn names(&self, wanted: Mention) -> Vec<Name> {
        let mut names = Vec::new();
        self.clone().each_name(&mut |name, mention| names.extend((mention == wanted).then(|| name.clone())));
        names
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.thread.iter().try_for_each(|thread| write!(f, "[{thread}] "))?;
        match &self.action {
            Action::Call(call) => call.fmt(f),
            Action::HostMemory { name, size } => write!(f, "{name} is {size} bytes of host memory"),
            Action::Counter { name } => write!(f, "{name} counts a host function's calls"),
            Action::Mixer { name, words, count, add } => write!(f, "{name} mixes {add} into {count} words at {words}"),
            Action::Write { to, data, .. } => write!(f, "write to {to} {data}"),
            Action::Read { from, holds: Some(data), .. } => write!(f, "read from {from} {data}"),
            Action::Read { from, size, .. } => write!(f, "read from {from} {size} bytes"),
            Action::ExpectCalls { counter, times } => write!(f, "{counter} is {times}"),
            Action::ExpectRuns { stamp, times } => write!(f, "node {} has run {times} times", stamp.node),
            Action::ExpectOrder { first, then } => write!(f, "node {} ended before {} started", first.node, then.node),
            Action::StartThread { name, stack } => write!(f, "{name} starts, with a stack of {stack} bytes"),
            Action::JoinThread { name } => write!(f, "{name} ends"),
            Action::Repeat { times, steps } => write!(f, "repeat {} steps {times} times", steps.len()),
            Action::ExpectNoLeak { of, steps } => write!(f, "{} steps lose no {of}", steps.len()),
            Action::Note { text } => f.write_str(text),
        }
    }
}
