use crate::prelude::*;

case!(
    /// A destroyed executable can be neither launched nor uploaded.
    #[tags(core)]
    fn destroyed_executable(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        let exec = Graph::chain([&data.step(1)])?.0.instantiate()?;
        exec.run()?;
        exec.destroy()?;
        section!(t, launch, tags(smoke), {
            refused!(t, exec.launch(stream), InvalidValue);
        });
        section!(t, upload, tags(parity), {
            refused!(t, hipGraphUpload(exec, stream), InvalidValue);
        });
        stream.synchronize()?;
        data.check_steps(t, &[1])
    }
);
