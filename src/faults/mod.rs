//! Faults to inject between the cases and any runtime, which show what the suite notices.

mod conditions;
mod effects;
mod plain;
mod written;

use std::sync::LazyLock;

use crate::hip::interception::{self, RawCall};
use crate::hip::{Error, Function, trace};

/// Makes the call in place of the runtime, and says whether it has done anything otherwise.
type Act = Box<dyn Fn(&mut RawCall) -> (Error, bool) + Send + Sync>;

pub struct Fault {
    /// The function, a slash, and what goes wrong.
    pub name: String,
    pub function: Function,
    /// It shows only in some conditions.
    pub is_written: bool,
    act: Act,
}

impl Fault {
    fn new(
        function: Function,
        what: &str,
        act: impl Fn(&mut RawCall) -> (Error, bool) + Send + Sync + 'static,
    ) -> Self {
        Self { name: format!("{function}/{what}"), function, is_written: false, act: Box::new(act) }
    }

    fn intercept(&self, call: &mut RawCall) -> Error {
        let (code, has_acted) = if call.function == self.function { (self.act)(call) } else { (call.forward(), false) };
        if has_acted {
            trace::current().count_fault();
        }
        conditions::remember(call, code);
        code
    }
}

pub fn all() -> &'static [Fault] {
    static FAULTS: LazyLock<Vec<Fault>> = LazyLock::new(|| {
        Function::UNDER_TEST.iter().flat_map(|&function| plain::faults(function)).chain(written::faults()).collect()
    });
    &FAULTS
}

/// It changes no call. The injector's own records take heap, which a leaf that looks for leaks would notice.
pub static CONTROL: LazyLock<Fault> =
    LazyLock::new(|| Fault::new(Function::hipGraphCreate, "is_unchanged", |call| (call.forward(), false)));

/// Runs `work` with the fault of that name in place, if one is named.
pub fn during<T>(name: Option<&str>, work: impl FnOnce() -> T) -> T {
    let Some(name) = name else { return work() };
    let fault =
        all().iter().chain([&*CONTROL]).find(|fault| fault.name == name).expect("the supervisor is this same program");
    conditions::forget_all();
    interception::set(Some(Box::leak(Box::new(|call: &mut RawCall| fault.intercept(call)))));
    let result = work();
    interception::set(None);
    result
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_fault_has_a_name_of_its_own_and_enough_kinds_are_written() {
        assert_eq!(all().iter().map(|fault| &fault.name).collect::<BTreeSet<_>>().len(), all().len());
        let kinds: BTreeSet<_> =
            all().iter().filter(|fault| fault.is_written).map(|fault| fault.name.split_once('/').unwrap().1).collect();
        assert!(kinds.len() >= 60, "{}", kinds.len());
    }
}
