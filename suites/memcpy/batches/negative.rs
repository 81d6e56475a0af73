use crate::prelude::*;

case!(
    /// A copy in a batch must say when its source may be read.
    #[tags(parity)]
    #[since(7, 1)]
    fn access_order(t: &Test) -> Outcome {
        generate!(t, order = [row("invalid", AccessOrder::Invalid), row("unknown", AccessOrder(9))]);
        let (src, dst, stream) = (Buffer::device(t, 64)?, Buffer::device(t, 64)?, Stream::new()?);
        let copy = BatchCopy3D { srcAccessOrder: order, ..dst.copy_from(&src).into() };
        refused!(t, hipMemcpy3DBatchAsync(1, &copy, &mut 0, 0, stream), InvalidValue);
        stream.synchronize()?;
        dst.check_untouched(t)
    }
);

case!(
    /// Only managed memory can be discarded or prefetched, so a batch with any other is refused, in a capture too.
    #[tags(parity)]
    fn hints_for_device_memory(t: &Test) -> Outcome {
        generate!(t, function = BATCHED_HINTS);
        let (buffer, stream) = (Buffer::device(t, 3072)?, Stream::new()?);
        section!(t, plain, {
            refused!(t, hint_in_a_batch(function, buffer.allocation(), stream), InvalidValue);
        });
        section!(t, captured, {
            stream.begin_capture(CaptureMode::Relaxed)?;
            t.judge_any_refusal(|| hint_in_a_batch(function, buffer.allocation(), stream))?;
            _ = stream.end_capture();
        });
        stream.synchronize()?;
        buffer.check_untouched(t)
    }
);
