use crate::prelude::*;

case!(
    /// A library's kernel can be a node's function, in place of one that is compiled in.
    #[tags(parity)]
    #[since(7, 2)]
    fn as_a_function(t: &Test) -> Outcome {
        generate!(t, entry = ENTRIES);
        let data = Words::new(t)?;
        entry.executable(&data.step(1), &data.step(2).in_library(t.library()?)?)?.run()?;
        data.check_steps(t, &[2])
    }
);

case!(
    /// A launch of a library's kernel is captured, and what it makes can be cloned, embedded and used to update.
    #[tags(parity)]
    #[since(7, 2)]
    fn is_captured(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        let KernelParams { func, gridDim, blockDim, kernelParams, .. } = data.step(2).in_library(t.library()?)?;
        let graph =
            Stream::new()?.capture(|stream| hipLaunchKernel(func, gridDim, blockDim, kernelParams, 0, stream))?;
        data.check_steps(t, &[])?;
        section!(t, launched, {
            graph.run()?;
        });
        section!(t, cloned_and_embedded, {
            graph.duplicate()?.nested(1)?.run()?;
        });
        section!(t, as_an_update, {
            let exec = Graph::chain([&data.step(1)])?.0.instantiate()?;
            exec.update(graph)?;
            exec.run()?;
        });
        data.check_steps(t, &[2])
    }
);
