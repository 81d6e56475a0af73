//! What a written fault can do in place of a call.

use crate::hip::interception::RawCall;
use crate::hip::*;

pub fn nothing(_: &mut RawCall) -> Error {
    Error::Success
}

pub fn refusal(_: &mut RawCall) -> Error {
    Error::InvalidValue
}

pub fn twice(call: &mut RawCall) -> Error {
    call.forward();
    call.forward()
}

/// Makes the call, and reports success whatever came of it.
pub fn acceptance(call: &mut RawCall) -> Error {
    call.forward();
    Error::Success
}

pub fn one_fewer(call: &mut RawCall) -> Error {
    call.with("count", |count: usize| count - 1)
}

fn middle_edge(graph: Graph) -> Option<(Node, Node)> {
    let edges = graph.edges().ok()?;
    edges.get(edges.len() / 2).copied()
}

pub fn drop_an_edge(graph: Graph) {
    _ = middle_edge(graph).map(|edge| graph.remove_edges(&[edge]));
}

pub fn drop_the_last_node(graph: Graph) {
    _ = graph.nodes().unwrap_or_default().last().map(|node| node.destroy());
}

impl RawCall<'_> {
    pub fn with<T: Plain>(&mut self, parameter: &str, change: impl FnOnce(T) -> T) -> Error {
        let original: T = self.get(parameter);
        self.set(parameter, change(original));
        let code = self.forward();
        self.set(parameter, original);
        code
    }

    /// Makes the call with a spoiled clone of one of its graphs.
    pub fn with_clone(&mut self, parameter: &str, spoil: fn(Graph)) -> Error {
        let Ok(clone) = self.get::<Graph>(parameter).duplicate() else { return self.forward() };
        spoil(clone);
        self.with(parameter, |_| clone)
    }

    /// Makes the call without one edge of its graph, which is put back so that only the executable is wrong.
    pub fn without_an_edge(&mut self) -> Error {
        let graph: Graph = self.get("graph");
        let Some(edge) = middle_edge(graph) else { return self.forward() };
        let (_, code, _) = (graph.remove_edges(&[edge]), self.forward(), graph.add_edges(&[edge]));
        code
    }

    /// Makes the call, and then changes one of its results.
    ///
    /// # Safety
    /// The parameter points to a `T` that the call may write.
    pub unsafe fn then<T: Plain>(&mut self, parameter: &str, change: impl FnOnce(&mut T)) -> Error {
        let code = self.forward();
        // SAFETY: the caller vouches for the type, and whoever made the call for the pointer.
        unsafe { self.get::<*mut T>(parameter).as_mut() }.filter(|_| code == Error::Success).map(change);
        code
    }
}
