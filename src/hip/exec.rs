//! Methods for executable graphs.

use super::calls::*;
use super::*;

impl Exec {
    pub fn destroy(self) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipGraphExecDestroy(self) }
    }

    pub fn launch(self, stream: Stream) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipGraphLaunch(self, stream) }
    }

    /// Launches on a new stream and waits for that stream alone, since a wider wait would hide stray work.
    pub fn run(self) -> Result {
        self.run_in(Stream::new()?)
    }

    pub fn run_in(self, stream: Stream) -> Result {
        self.launch(stream)?;
        stream.synchronize()
    }

    pub fn update(self, graph: Graph) -> Result<UpdateResult> {
        // SAFETY: it writes two live variables.
        output(|result| unsafe { hipGraphExecUpdate(self, graph, &mut Node::default(), result) })
    }

    pub fn flags(self) -> Result<u64> {
        // SAFETY: it writes one live variable.
        output(|flags| unsafe { hipGraphExecGetFlags(self, flags) })
    }

    pub fn enable(self, node: Node, enabled: bool) -> Result {
        // SAFETY: it takes no pointer.
        unsafe { hipGraphNodeSetEnabled(self, node, u32::from(enabled)) }
    }

    pub fn enabled(self, node: Node) -> Result<u32> {
        // SAFETY: it writes one live variable.
        output(|enabled| unsafe { hipGraphNodeGetEnabled(self, node, enabled) })
    }
}
