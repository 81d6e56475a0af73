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

const LEGACY_FORMS: u64 = 1;
const PER_THREAD_FORMS: u64 = 2;

case!(
    /// Each function can be had as an entry point, with any flag. One without a per-thread form comes in its plain one.
    #[tags(core, amd)]
    #[since(7, 1)]
    fn finds_each_entry_point(t: &Test) -> Outcome {
        generate!(t, flags = [row("default", 0), row("legacy", LEGACY_FORMS), row("per_thread", PER_THREAD_FORMS)]);
        let is_plain =
            |function: &&Function| entry_point(**function).is_some() && !function.is(purpose::Role::PerThread);
        for &function in Function::UNDER_TEST.iter().filter(is_plain) {
            subcase!(t, "{function}", {
                let (name, mut address) = (std::ffi::CString::new(function.name()).expect("it has no NUL"), Ptr::NULL);
                let status: Lookup =
                    output(|status| hipGetDriverEntryPoint(name.as_c_str(), &mut address, flags, status))?;
                check!(t, status == Lookup::Success);
                t.judge(!address.is_null(), || {
                    format!("hipGetDriverEntryPoint does not find a function; it is {function}")
                });
            });
        }
        Ok(())
    }
);

case!(
    /// With the per-thread flag an entry point takes the null stream for the thread's own, and otherwise it does not.
    #[tags(core, amd)]
    #[since(7, 1)]
    fn entry_point_follows_its_flag(t: &Test) -> Outcome {
        generate!(t, flags = [row("legacy", LEGACY_FORMS), row("per_thread", PER_THREAD_FORMS)]);
        let address: Ptr = output(|address| hipGetDriverEntryPoint(c"hipStreamBeginCapture", address, flags, NULL))?;
        require!(t, !address.is_null());
        let begin: extern "C" fn(Stream, CaptureMode) -> Error = std::mem::transmute(address);
        let has_begun = begin(Stream::NULL, CaptureMode::Relaxed) == Error::Success;
        check!(t, has_begun == (flags == PER_THREAD_FORMS));
        check!(t, Stream::PER_THREAD.end_capture().is_ok() == has_begun);
        Ok(())
    }
);
