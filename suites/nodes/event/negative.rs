use crate::case::prelude::*;

case!(
    /// Events without timing give no time, though a graph recorded them.
    #[tags(core, smoke)]
    fn untimed(t: &Test) -> Outcome {
        let (start, end) =
            (Event::with_flags(EventFlags::DisableTiming)?, Event::with_flags(EventFlags::DisableTiming)?);
        Graph::chain([&Record(start), &Record(end)])?.0.run()?;
        refused!(t, end.milliseconds_since(start), InvalidHandle);
        Ok(())
    }
);
