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

    /// A fault that concerns only the struct at `params`.
    ///
    /// # Safety
    /// In each function, `params` points to a `T`.
    unsafe fn spoil<T: Plain + 'static>(
        &mut self,
        functions: &[Function],
        what: &str,
        when: fn(T) -> bool,
        change: fn(&mut T),
    ) {
        let spoiled = move |call: &mut RawCall| {
            // SAFETY: the caller vouches for the type.
            let mut params: T = unsafe { call.target("params") }.expect("the fault's condition has read it");
            change(&mut params);
            call.with("params", |_| &raw mut params)
        };
        // SAFETY: the caller vouches for the type.
        self.add(functions, what, move |call| unsafe { call.target("params") }.is_some_and(when), spoiled);
    }
}

pub fn faults() -> Vec<Fault> {
    let mut catalogue = Catalogue::default();
    for fill in [structure::fill, launches::fill, changes::fill, sizes::fill, capture::fill, objects::fill] {
        fill(&mut catalogue);
    }
    catalogue.0
}

/// The functions under test whose names `fit`. Those for semaphores can take no valid call without Vulkan.
fn named(fit: impl Fn(&str) -> bool) -> Vec<Function> {
    Function::UNDER_TEST
        .iter()
        .copied()
        .filter(|function| fit(function.name()) && !function.name().contains("Semaphores"))
        .collect()
}
