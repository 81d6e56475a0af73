use crate::prelude::*;

case!(
    /// A host node needs a function.
    #[tags(core, smoke)]
    fn null_function(t: &Test) -> Outcome {
        generate!(t, entry = ENTRIES);
        let log = HostLog::default();
        entry.refuses(t, &log.entry(1), &HostParams { r#fn: HostFn::NULL, ..log.entry(2) }, Error::InvalidValue)?;
        check!(t, log.entries() == [1]);
        Ok(())
    }
);
