//! Methods for executable graphs.

use super::calls::*;
use super::*;

impl Exec {
    pub fn destroy(self) -> Result {
        call!(hipGraphExecDestroy(self))
    }

    pub fn launch(self, stream: Stream) -> Result {
        call!(hipGraphLaunch(self, stream))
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
        output(|result| call!(hipGraphExecUpdate(self, graph, &mut Node::default(), result)))
    }

    pub fn flags(self) -> Result<u64> {
        output(|flags| call!(hipGraphExecGetFlags(self, flags)))
    }

    pub fn enable(self, node: Node, enabled: bool) -> Result {
        call!(hipGraphNodeSetEnabled(self, node, u32::from(enabled)))
    }

    pub fn enabled(self, node: Node) -> Result<u32> {
        output(|enabled| call!(hipGraphNodeGetEnabled(self, node, enabled)))
    }
}
