use crate::prelude::*;

case!(
    /// A type that does not exist is refused.
    #[tags(core)]
    #[since(6, 2)]
    fn unknown_type(t: &Test) -> Outcome {
        generate!(t, entry = rows!(ENTRIES, add, set.tags(&[Tag::parity]), exec_set.tags(&[Tag::parity])));
        let work = MEMSET.example(t)?;
        entry.refuses(
            t,
            &work.generic(),
            &NodeParams { r#type: NodeType(99), ..work.generic() },
            Error::InvalidValue,
        )?;
        work.check(t, true)
    }
);
