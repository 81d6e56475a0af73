//! What a program is. `docs/programs.md` describes each key.

use serde::{Deserialize, Serialize};

pub use crate::manifest::tensor::{Buffer, Memory, Tensor, Tolerance, Type};
use crate::manifest::yaml::is_default;

pub const FORMAT: u32 = 1;

fn one() -> u32 {
    1
}

fn is_one(value: &u32) -> bool {
    *value == 1
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    pub format: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub minimum_vram_mb: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gpu_architecture: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tolerance: Tolerance,
    /// A file's name, until the bundle is loaded, and then its text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kernel_source: Option<String>,
    #[serde(default)]
    pub build: Build,
    #[serde(default, skip_serializing_if = "is_default")]
    pub buffers: Vec<Buffer>,
    pub nodes: Vec<Node>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edges: Vec<Edge>,
    pub steps: Vec<Step>,
}

pub type Edge = (String, String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    #[default]
    Explicit,
    Generic,
    Capture,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    #[serde(flatten)]
    pub work: Work,
    /// The dependencies that it is added with. A graph's `edges` are added afterwards, one at a time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Work {
    /// A kernel that notes when it starts and ends, and turns each word `x` of `to` into `3x + from + add`.
    Mix {
        #[serde(default, skip_serializing_if = "is_default")]
        to: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        from: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        add: u32,
    },
    Memset {
        to: String,
        value: u32,
    },
    Copy {
        to: String,
        from: String,
        #[serde(default, skip_serializing_if = "is_default")]
        elements: Option<usize>,
    },
    Host {
        to: String,
        add: u32,
    },
    Batch {
        to: String,
        value: u32,
    },
    Empty {},
    Record {
        event: String,
    },
    Wait {
        event: String,
    },
    Allocate {
        buffer: String,
    },
    Free {
        buffer: String,
    },
    Child {
        nodes: Vec<Node>,
        #[serde(default, skip_serializing_if = "is_default")]
        edges: Vec<Edge>,
    },
    Matmul {
        to: String,
        a: String,
        b: String,
        #[serde(default, skip_serializing_if = "is_default")]
        transpose_a: bool,
    },
    Axpby {
        to: String,
        from: String,
        alpha: f32,
        beta: f32,
    },
    Relu {
        to: String,
        from: String,
    },
    BatchNorm {
        to: String,
        from: String,
        scale: String,
        bias: String,
        epsilon: f32,
    },
    /// One of the user's, from `kernel_source`.
    Kernel {
        function: String,
        grid: [u32; 3],
        block: [u32; 3],
        #[serde(default, skip_serializing_if = "is_default")]
        shared_bytes: u32,
        arguments: Vec<Argument>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "an argument is the name of a buffer, {u32: N}, {i32: N} or {f32: N}"
)]
pub enum Argument {
    Buffer(String),
    U32 { u32: u32 },
    I32 { i32: i32 },
    F32 { f32: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    Instantiate {},
    /// Later steps use the clone.
    Clone {},
    Update {
        node: String,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Route,
        with: Work,
    },
    Disable {
        node: String,
    },
    Enable {
        node: String,
    },
    Write {
        buffer: String,
        values: Tensor,
    },
    /// Launches, waits for the stream, and checks all that the model knows.
    Launch {
        #[serde(default = "one", skip_serializing_if = "is_one")]
        times: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        hold: Vec<String>,
    },
    Expect {
        buffer: String,
        values: Tensor,
    },
    DestroyGraph {},
    DestroyExecutable {},
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    #[default]
    Setter,
    WholeGraph,
}

impl Work {
    /// A kernel that does nothing but note when it ran.
    pub const STAMP: Self = Self::Mix { to: None, from: None, add: 0 };

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Mix { .. } => "mix",
            Self::Memset { .. } => "memset",
            Self::Copy { .. } => "copy",
            Self::Host { .. } => "host",
            Self::Batch { .. } => "batch",
            Self::Empty {} => "empty",
            Self::Record { .. } => "record",
            Self::Wait { .. } => "wait",
            Self::Allocate { .. } => "allocate",
            Self::Free { .. } => "free",
            Self::Child { .. } => "child",
            Self::Matmul { .. } => "matmul",
            Self::Axpby { .. } => "axpby",
            Self::Relu { .. } => "relu",
            Self::BatchNorm { .. } => "batch_norm",
            Self::Kernel { .. } => "kernel",
        }
    }

    /// The buffer that it writes, and those that it only reads. What a user's kernel does with its own is not known.
    pub fn accesses(&self) -> (Option<&str>, Vec<&str>) {
        match self {
            Self::Mix { to, from, .. } => (to.as_deref(), from.as_deref().into_iter().collect()),
            Self::Memset { to, .. } | Self::Host { to, .. } | Self::Batch { to, .. } => (Some(to), Vec::new()),
            Self::Allocate { buffer } | Self::Free { buffer } => (Some(buffer), Vec::new()),
            Self::Copy { to, from, .. } | Self::Axpby { to, from, .. } | Self::Relu { to, from } => {
                (Some(to), vec![from])
            }
            Self::Matmul { to, a, b, .. } => (Some(to), vec![a, b]),
            Self::BatchNorm { to, from, scale, bias, .. } => (Some(to), vec![from, scale, bias]),
            Self::Kernel { arguments, .. } => (None, arguments.iter().filter_map(Argument::buffer).collect()),
            Self::Empty {} | Self::Record { .. } | Self::Wait { .. } | Self::Child { .. } => (None, Vec::new()),
        }
    }

    pub fn buffers(&self) -> Vec<&str> {
        let (written, read) = self.accesses();
        written.into_iter().chain(read).collect()
    }

    /// Kernels, copies and memsets can be disabled.
    pub fn is_switchable(&self) -> bool {
        !matches!(self.kind(), "host" | "batch" | "empty" | "record" | "wait" | "allocate" | "free" | "child")
    }
}

impl Argument {
    fn buffer(&self) -> Option<&str> {
        if let Self::Buffer(name) = self { Some(name) } else { None }
    }
}

impl Step {
    /// The node that it changes.
    pub fn node(&self) -> Option<&str> {
        match self {
            Self::Update { node, .. } | Self::Disable { node } | Self::Enable { node } => Some(node),
            _ => None,
        }
    }
}

/// Visits the nodes and edges of a graph and of each child in it, outermost first.
pub fn each_graph(
    nodes: &mut Vec<Node>,
    edges: &mut Vec<Edge>,
    visit: &mut impl FnMut(&mut Vec<Node>, &mut Vec<Edge>),
) {
    visit(nodes, edges);
    for node in nodes {
        if let Work::Child { nodes, edges } = &mut node.work {
            each_graph(nodes, edges, visit);
        }
    }
}

/// The edges of one graph, however they are added.
pub fn all_edges<'a>(nodes: &'a [Node], edges: &'a [Edge]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let with_nodes = nodes.iter().flat_map(|node| node.after.iter().map(|from| (from.as_str(), node.name.as_str())));
    with_nodes.chain(edges.iter().map(|(from, to)| (from.as_str(), to.as_str())))
}

impl Program {
    /// Every node, children's included, each child before its contents.
    pub fn all_nodes(&self) -> Vec<&Node> {
        fn gather<'a>(nodes: &'a [Node], found: &mut Vec<&'a Node>) {
            for node in nodes {
                found.push(node);
                if let Work::Child { nodes, .. } = &node.work {
                    gather(nodes, found);
                }
            }
        }
        let mut found = Vec::new();
        gather(&self.nodes, &mut found);
        found
    }

    pub fn change_graphs(&mut self, mut change: impl FnMut(&mut Vec<Node>, &mut Vec<Edge>)) {
        each_graph(&mut self.nodes, &mut self.edges, &mut change);
    }

    pub fn change_nodes(&mut self, mut change: impl FnMut(&mut Node)) {
        self.change_graphs(|nodes, _| nodes.iter_mut().for_each(&mut change));
    }

    pub fn buffer(&self, name: &str) -> anyhow::Result<&Buffer> {
        let found = self.buffers.iter().find(|buffer| buffer.name == name);
        found.ok_or_else(|| anyhow::anyhow!("there is no buffer `{name}`"))
    }
}
