use crate::prelude::*;

case!(
    /// A value that is no tuning policy is refused, and the policy stays as it was.
    #[tags(core, amd)]
    fn unknown_policy(t: &Test) -> Outcome {
        generate!(t, value = [-1i32, 0, 6, 1000]);
        let miopen = Miopen::open(t)?;
        miopen.set_policy(Policy::Search)?;
        miopen.miopenSetTuningPolicy(miopen.handle, Policy(value.cast_unsigned()))?.gives(MiopenStatus::BadParm);
        check!(t, miopen.policy()? == Policy::Search);
        Ok(())
    }
);

case!(
    /// The calls for the tuning policy refuse a null handle and a null output.
    #[tags(core, amd)]
    fn null_argument(t: &Test) -> Outcome {
        let miopen = Miopen::open(t)?;
        miopen.set_policy(Policy::Search)?;
        section!(t, set_handle, {
            miopen.miopenSetTuningPolicy(NULL, Policy::DbClean)?.gives(MiopenStatus::BadParm);
        });
        section!(t, get_handle, {
            miopen.miopenGetTuningPolicy(NULL, &mut Policy::poisoned())?.gives(MiopenStatus::BadParm);
        });
        section!(t, get_output, {
            miopen.miopenGetTuningPolicy(miopen.handle, NULL)?.gives(MiopenStatus::BadParm);
        });
        check!(t, miopen.policy()? == Policy::Search);
        Ok(())
    }
);
