use crate::prelude::*;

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

case!(
    /// The external flags have a meaning only in a capture.
    #[tags(parity)]
    #[since(6, 4)]
    fn external_outside_a_capture(t: &Test) -> Outcome {
        let (event, stream) = (Event::completed()?, Stream::new()?);
        section!(t, record, {
            refused!(t, Record(event).enqueue(stream), IllegalState);
        });
        section!(t, wait, {
            refused!(t, Wait(event).enqueue(stream), IllegalState);
        });
        Ok(())
    }
);

case!(
    /// The setter of a wait refuses a record, and that of a record a wait.
    #[tags(parity)]
    fn set_on_the_other_kind(t: &Test) -> Outcome {
        let (old, new) = (Event::completed()?, Event::completed()?);
        let (_, [record, wait]) = Graph::chain([&Record(old), &Wait(old)])?;
        refused!(t, hipGraphEventWaitNodeSetEvent(record, new), InvalidValue);
        refused!(t, hipGraphEventRecordNodeSetEvent(wait, new), InvalidValue);
        check!(t, [record.recorded_event()?, wait.awaited_event()?] == [old, old]);
        Ok(())
    }
);
