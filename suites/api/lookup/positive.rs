use crate::prelude::*;

const VERSION: i32 = 602;

case!(
    /// Each function that is exported can also be had by name.
    #[tags(core, amd)]
    #[since(6, 2)]
    fn finds_each_function(t: &Test) -> Outcome {
        for &function in Function::UNDER_TEST.iter().filter(|&&function| entry_point(function).is_some()) {
            subcase!(t, "{function}", {
                let name = std::ffi::CString::new(function.name()).expect("it has no NUL");
                let address: Ptr = output(|address| hipGetProcAddress(name.as_c_str(), address, VERSION, 0, NULL))?;
                t.judge(!address.is_null(), || format!("hipGetProcAddress does not find {function}"));
            });
        }
        Ok(())
    }
);

case!(
    /// Functions fetched by name work together with the linked ones.
    #[tags(core, amd, smoke)]
    #[since(6, 2)]
    fn fetched_functions_work(t: &Test) -> Outcome {
        let fetch = |name: &std::ffi::CStr| output::<Ptr>(|address| hipGetProcAddress(name, address, VERSION, 0, NULL));
        let begin: extern "C" fn(Stream, CaptureMode) -> Error = std::mem::transmute(fetch(c"hipStreamBeginCapture")?);
        let launch: extern "C" fn(Exec, Stream) -> Error = std::mem::transmute(fetch(c"hipGraphLaunch")?);
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        require!(t, begin(stream, CaptureMode::Global) == Error::Success);
        data.step(1).enqueue(stream)?;
        require!(t, launch(stream.end_capture()?.instantiate()?, stream) == Error::Success);
        stream.synchronize()?;
        data.check_steps(t, &[1])
    }
);
