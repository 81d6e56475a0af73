//! The plain calls that a program comes to, with what must hold after each launch.

use std::collections::BTreeSet;

use super::format::{Buffer, Program, Work};

/// The name of a graph, node, stream or event. Each is made once.
pub type Variable = String;

/// A node's work, and what that needs beyond the buffers.
pub struct Task<'a> {
    pub name: &'a str,
    pub work: &'a Work,
    /// The graph of a child.
    pub child: Variable,
}

pub enum Call<'a> {
    CreateGraph(Variable),
    AddNode {
        node: Variable,
        graph: Variable,
        task: Task<'a>,
        after: Vec<Variable>,
    },
    AddEdge {
        graph: Variable,
        from: Variable,
        to: Variable,
    },
    CreateStream(Variable),
    BeginCapture(Variable),
    /// Creates the event too.
    Record {
        event: Variable,
        stream: Variable,
    },
    Wait {
        stream: Variable,
        event: Variable,
    },
    Enqueue {
        stream: Variable,
        task: Task<'a>,
    },
    /// Adds a node to the graph of a capture, and has the stream go on from it.
    Insert {
        node: Variable,
        stream: Variable,
        task: Task<'a>,
        after: Vec<Variable>,
    },
    LastCaptured {
        node: Variable,
        stream: Variable,
    },
    EndCapture {
        graph: Variable,
        stream: Variable,
    },
    Clone {
        clone: Variable,
        graph: Variable,
    },
    FindInClone {
        found: Variable,
        node: Variable,
        clone: Variable,
    },
    Instantiate(Variable),
    Set {
        node: Variable,
        task: Task<'a>,
    },
    Update(Variable),
    Enable {
        node: Variable,
        enabled: bool,
    },
    DestroyGraph(Variable),
    DestroyExecutable,
    Write {
        buffer: &'a Buffer,
        words: Vec<u32>,
    },
    Launch(Launch<'a>),
    /// `exact` if the model gives the words, and not a bundle.
    Expect {
        buffer: &'a Buffer,
        words: Vec<u32>,
        exact: bool,
    },
}

pub struct Launch<'a> {
    pub times: u32,
    pub held: Vec<&'a str>,
    /// The mix nodes that should not run.
    pub idle: Vec<&'a str>,
    /// Pairs of mix nodes, of which the first must end before the second starts.
    pub order: Vec<(&'a str, &'a str)>,
}

pub struct Script<'a> {
    pub program: &'a Program,
    /// The mix nodes, each of which has a stamp.
    pub stamps: Vec<&'a str>,
    pub events: BTreeSet<&'a str>,
    /// With the number of their step, from 1. Those that build the graph have 0.
    pub calls: Vec<(usize, Call<'a>)>,
}

impl Script<'_> {
    /// They would only make a reproducer longer.
    pub(super) fn drop_unawaited_records(&mut self) {
        let waits = self
            .calls
            .iter()
            .filter_map(|(_, call)| if let Call::Wait { event, .. } = call { Some(event) } else { None });
        let awaited: BTreeSet<Variable> = waits.cloned().collect();
        self.calls.retain(|(_, call)| !matches!(call, Call::Record { event, .. } if !awaited.contains(event)));
    }
}
