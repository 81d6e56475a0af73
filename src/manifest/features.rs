//! The parts of the API by which expectations describe a program.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::hip::Function;

pub type Features = BTreeSet<Feature>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Generic,
    Capture,
    Memory,
    Child,
    Memset,
    Copy,
    Host,
    Batch,
    Empty,
    Event,
    /// Kernels that work on buffers.
    Data,
    Clone,
    Setter,
    WholeGraph,
    Disable,
    /// Launches with no wait between them, or in a script, changes to an executable with no wait before them.
    Relaunch,
    Destroy,
    /// From here to the shapes, they are only of scripts of calls. This one adds and removes edges, and destroys nodes.
    Edit,
    /// Work in streams that are not capturing, the null stream among them.
    Stream,
    Symbol,
    /// Copies and memsets of several rows.
    Pitched,
    Pageable,
    /// The driver's forms of calls, and AMD's extensions.
    Driver,
    Attribute,
    UserObject,
    Thread,
    Upload,
    /// Records and waits that a capture keeps as nodes.
    External,
    Cooperative,
    Array,
    /// Calls on the device as a whole, such as those that allocate.
    Device,
    Context,
    /// Green contexts, and streams in them.
    Green,
    /// Kernels from a library.
    Library,
    LaunchAttribute,
    /// Those of streams, and streams with a mask of compute units.
    StreamAttribute,
    /// A second device.
    Peer,
    /// Calls that must be refused.
    Refusal,
    /// Calls that a capture forbids.
    Offence,
    /// These three describe the shape, so a graph cannot be asked for them or have them taken out.
    NestedChild,
    /// A node with five or more dependents.
    WideFork,
    /// Sixteen nodes or more in one graph.
    Large,
    /// A call with more than one flag.
    SeveralFlags,
    /// A copy or a memset of size zero.
    NoBytes,
}

use Feature::*;

impl Feature {
    pub const OPTIONAL: [Self; 17] = [
        Generic, Capture, Memory, Child, Memset, Copy, Host, Batch, Empty, Event, Data, Clone, Setter, WholeGraph,
        Disable, Relaunch, Destroy,
    ];

    /// Those that a script of calls may draw.
    pub const OF_CALLS: [Self; 42] = [
        Generic,
        Capture,
        Memory,
        Child,
        Memset,
        Copy,
        Host,
        Batch,
        Empty,
        Event,
        Data,
        Clone,
        Setter,
        WholeGraph,
        Disable,
        Relaunch,
        Destroy,
        Edit,
        Stream,
        Symbol,
        Pitched,
        Pageable,
        Driver,
        Attribute,
        UserObject,
        Thread,
        Upload,
        External,
        Cooperative,
        Array,
        Device,
        Context,
        Peer,
        Refusal,
        Offence,
        NestedChild,
        WideFork,
        Large,
        Green,
        Library,
        LaunchAttribute,
        StreamAttribute,
    ];

    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
    }

    /// The functions that it needs and that some versions lack.
    pub fn functions(self) -> &'static [Function] {
        match self {
            Generic => &[Function::hipGraphAddNode, Function::hipGraphExecNodeSetParams],
            Batch => &[Function::hipGraphAddBatchMemOpNode],
            Green => &[Function::hipGreenCtxCreate],
            Library => &[Function::hipLibraryLoadData],
            _ => &[],
        }
    }
}
