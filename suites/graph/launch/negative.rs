use crate::case::prelude::*;

case!(
    /// Only a live executable can be launched.
    #[tags(core)]
    fn launch(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let exec = Graph::chain([&data.step(1)])?.0.instantiate()?;
        exec.run()?;
        section!(t, null_executable, {
            refused!(t, Exec::NULL.launch(stream), InvalidValue);
        });
        section!(t, destroyed_executable, {
            exec.destroy()?;
            refused!(t, exec.launch(stream), InvalidValue);
        });
        stream.synchronize()?;
        data.check_steps(t, &[1])
    }
);
