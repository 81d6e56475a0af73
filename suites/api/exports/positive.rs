use crate::prelude::*;

/// Those of the headers that can be cited.
fn declared() -> Vec<Function> {
    Function::ALL.iter().copied().filter(|it| !it.is_newer()).collect()
}

case!(
    /// The library exports each function that its header declares.
    #[tags(core, amd)]
    fn exported(t: &Test) -> Outcome {
        generate!(t, function = declared());
        t.judge(t.exports(function)?, || format!("the library does not export {function}"));
        Ok(())
    }
);
