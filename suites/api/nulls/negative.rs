use crate::prelude::*;

case!(
    /// A call that is otherwise valid is refused when a pointer or handle that it needs is null.
    #[tags(core)]
    fn refused(t: &Test) -> Outcome {
        generate!(t, argument = null_arguments());
        let (function, _) = argument.parameter;
        valid_call(t, function)?;
        let code = nulling::with_null(argument.parameter, || valid_call(t, function))?;
        argument.check(t, code);
        Ok(())
    }
);
