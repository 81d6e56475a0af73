use crate::prelude::*;

case!(
    /// Whenever a batch may read its source, a graph that is launched after it finds what it has copied.
    #[tags(parity)]
    #[since(7, 1)]
    fn access_order(t: &Test) -> Outcome {
        generate!(t, order = [AccessOrder::Stream, AccessOrder::DuringApiCall, AccessOrder::Any]);
        let (src, dst) = (Buffer::new(t, Place::Pageable, Words::BYTES)?, Buffer::device(t, Words::BYTES)?);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let exec = Graph::chain([&data.fold(dst.ptr())])?.0.instantiate()?;
        delay()?.enqueue(stream)?;
        hipMemcpy3DBatchAsync(
            1,
            &BatchCopy3D { srcAccessOrder: order, ..dst.copy_from(&src).into() },
            &mut 0,
            0,
            stream,
        )?;
        if order == AccessOrder::DuringApiCall {
            src.contents().write(&[0; Words::BYTES])?;
        }
        exec.run_in(stream)?;
        data.check_folds(t, &[src.initial()])
    }
);
