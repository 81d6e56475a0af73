use crate::prelude::*;

case!(
    /// The library exports each function that its header declares.
    #[tags(core, amd)]
    fn exported(t: &Test) -> Outcome {
        generate!(t, function = Function::ALL);
        t.judge(t.exports(function)?, || format!("the library does not export {function}"));
        Ok(())
    }
);
