//! What a written fault can ask about a call, and about the calls before it in the same leaf.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::hip::interception::RawCall;
use crate::hip::layout::Form;
use crate::hip::ledger::Ownership;
use crate::hip::*;

/// How often each function has succeeded with each handle among its arguments and results.
static USES: LazyLock<Mutex<HashMap<usize, HashMap<Function, usize>>>> = LazyLock::new(Mutex::default);

fn uses() -> MutexGuard<'static, HashMap<usize, HashMap<Function, usize>>> {
    USES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn forget_all() {
    uses().clear();
}

pub fn remember(call: &RawCall, code: Error) {
    for field in call.function.parameters().iter().filter(|_| code == Error::Success) {
        let (parameter, layout) = (field.name, field.layout);
        // The end of a capture gives a graph that may be known, and so does the search of a clone.
        let is_made =
            field.is_made || matches!(call.function.ownership(), Some((Ownership::Creates(_), it)) if it == parameter);
        let is_given = is_made || call.function == Function::hipGraphNodeFindInClone && field.is_output();
        let handle = match layout.form {
            Form::Handle(kind) if kind != "Ptr" => Some(call.get(parameter)),
            // SAFETY: it points to a handle, which is a word.
            _ if is_given && matches!(layout.target().form, Form::Handle("Node" | "Exec" | "Graph")) => unsafe {
                call.target(parameter)
            },
            _ => None,
        };
        let Some(handle) = handle else { continue };
        // An address is used again once its object is gone.
        if is_made {
            uses().remove(&handle);
        }
        *uses().entry(handle).or_default().entry(call.function).or_default() += 1;
    }
}

impl RawCall<'_> {
    /// What a pointer among its arguments points to, unless it is null.
    ///
    /// # Safety
    /// The parameter points to a `T`.
    pub unsafe fn target<T: Plain>(&self, parameter: &str) -> Option<T> {
        // SAFETY: the caller vouches for the type, and whoever made the call for the pointer.
        unsafe { self.get::<*const T>(parameter).as_ref().copied() }
    }

    /// The name of its parameter of that type.
    pub fn parameter_of<T: Plain>(&self) -> &'static str {
        let found = self.function.parameter_of::<T>();
        found.unwrap_or_else(|| panic!("{} takes no {}", self.function, std::any::type_name::<T>()))
    }

    /// Its argument of that type.
    fn the<T: Plain>(&self) -> T {
        self.get(self.parameter_of::<T>())
    }

    pub fn number(&self, parameter: &str) -> usize {
        self.get(parameter)
    }

    /// How often `function` has been called with the handle that is now `parameter`.
    pub fn earlier(&self, function: Function, parameter: &str) -> usize {
        uses().get(&self.get(parameter)).and_then(|counts| counts.get(&function).copied()).unwrap_or(0)
    }

    /// Which call of its own function this is for that handle, from 1.
    pub fn nth(&self, parameter: &str) -> usize {
        1 + self.earlier(self.function, parameter)
    }

    pub fn launches(&self) -> usize {
        self.earlier(Function::hipGraphLaunch, self.parameter_of::<Exec>())
    }

    pub fn is_on_another_thread(&self) -> bool {
        std::thread::current().name() != Some("leaf")
    }

    pub fn is_captured(&self) -> bool {
        self.the::<Stream>().capture_status() == Ok(CaptureStatus::Active)
    }

    pub fn nodes_in(&self, parameter: &str) -> usize {
        self.get::<Graph>(parameter).nodes().map_or(0, |nodes| nodes.len())
    }

    pub fn node_is(&self, kind: NodeType) -> bool {
        self.the::<Node>().kind() == Ok(kind)
    }
}

/// How many graphs lie within each other, this one included.
pub fn depth(graph: Graph) -> usize {
    let children = graph.nodes().unwrap_or_default().into_iter().filter(|node| node.kind() == Ok(NodeType::Graph));
    1 + children.filter_map(|node| node.child().ok()).map(depth).max().unwrap_or(0)
}
