//! Faults that show only in some conditions. Each kind is made for every function that it fits.

mod capture;
mod changes;
mod launches;
mod objects;
mod sizes;
mod structure;

use super::Fault;
use super::conditions::depth;
use super::effects::*;
use crate::hip::Function::*;
use crate::hip::interception::RawCall;
use crate::hip::purpose::{Family, Role};
use crate::hip::*;

#[derive(Default)]
struct Catalogue(Vec<Fault>);

impl Catalogue {
    fn add(
        &mut self,
        functions: &[Function],
        what: &str,
        when: impl Fn(&RawCall) -> bool + Copy + Send + Sync + 'static,
        then: impl Fn(&mut RawCall) -> Error + Copy + Send + Sync + 'static,
    ) {
        let act = move |call: &mut RawCall| {
            if !when(call) {
                return (call.forward(), false);
            }
            (then(call), true)
        };
        self.0.extend(functions.iter().map(|&function| Fault { is_written: true, ..Fault::new(function, what, act) }));
    }

    /// A fault that concerns only a `T`, for every function that reads one through a pointer.
    fn spoil<T: Plain + 'static>(&mut self, what: &str, when: fn(T) -> bool, change: fn(&mut T)) {
        // SAFETY: the table says that the parameter points to a `T`.
        let given = |call: &RawCall| unsafe { call.target::<T>(call.parameter_of::<*const T>()) };
        let spoiled = move |call: &mut RawCall| {
            let mut params = given(call).expect("the fault's condition has read it");
            change(&mut params);
            call.with(call.parameter_of::<*const T>(), |_| &raw mut params)
        };
        let readers = those(|function| function.parameter_of::<*const T>().is_some());
        self.add(&readers, what, move |call| given(call).is_some_and(when), spoiled);
    }
}

pub fn faults() -> Vec<Fault> {
    let mut catalogue = Catalogue::default();
    for fill in [structure::fill, launches::fill, changes::fill, sizes::fill, capture::fill, objects::fill] {
        fill(&mut catalogue);
    }
    catalogue.0
}

/// The functions under test that `fit`, and can take a valid call.
fn those(fit: impl Fn(Function) -> bool) -> Vec<Function> {
    Function::UNDER_TEST.iter().copied().filter(|&it| fit(it) && it.family() != Family::SemaphoreNodes).collect()
}

fn every(role: Role) -> Vec<Function> {
    those(|function| function.is(role))
}
