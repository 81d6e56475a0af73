//! Leads from the table's entries, which are plain C functions, to the model in use.

use std::cell::RefCell;
use std::sync::LazyLock;

use super::*;

thread_local! {
    /// Borrowed for as long as a call lasts.
    static ENTERED: RefCell<Option<Model>> = const { RefCell::new(None) };
}

impl Model {
    /// Runs `work` with this thread's calls going to this model.
    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Leave(Option<Model>);
        impl Drop for Leave {
            fn drop(&mut self) {
                ENTERED.set(self.0.take());
            }
        }
        let _leave = Leave(ENTERED.replace(Some(self.clone())));
        work()
    }

    /// The model of every thread that has entered none, such as those that a case starts.
    pub fn by_default() -> &'static Self {
        static DEFAULT: LazyLock<Model> = LazyLock::new(|| Model::new(0));
        &DEFAULT
    }
}

pub(super) fn in_use<T>(body: impl FnOnce(&mut State) -> T) -> T {
    ENTERED.with(|entered| {
        // Host functions run inside the call that waits for them.
        let entered = entered.try_borrow_mut().expect("a host function must not call HIP");
        body(&mut entered.as_ref().unwrap_or_else(|| Model::by_default()).state())
    })
}

/// The frame of every function.
pub(super) fn with(body: impl FnOnce(&mut State) -> Status) -> Status {
    in_use(|model| {
        body(model).inspect_err(|&error| {
            if error != Error::NotReady {
                model.thread().last_error = error;
            }
        })
    })
}

/// It holds no state, so it serves every model.
pub fn table() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(define);
    &TABLE
}

fn define() -> Table {
    let mut table = Table::default();
    for define in [
        array::define,
        attributes::define,
        batch::define,
        capture::define,
        context::define,
        copy::define,
        device::define,
        dot::define,
        event::define,
        exec::define,
        graph::define,
        graph_memory::define,
        green::define,
        kernel::define,
        launch::define,
        memory::define,
        memset::define,
        node::define,
        stream::define,
        update::define,
        user_object::define,
        stream_copy::define,
        per_thread::define,
    ] {
        define(&mut table);
    }
    table
}
