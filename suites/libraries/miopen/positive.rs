use crate::prelude::*;

case!(
    /// A new MIOpen handle has the tuning policy None.
    #[tags(core, amd)]
    fn initial_policy(t: &Test) -> Outcome {
        check!(t, Miopen::open(t)?.policy()? == Policy::None);
        Ok(())
    }
);

case!(
    /// A tuning policy replaces the one before it, and is read back.
    #[tags(core, amd)]
    fn reads_back(t: &Test) -> Outcome {
        generate!(t, policy = POLICIES);
        let miopen = Miopen::open(t)?;
        miopen.set_policy(if policy == Policy::Search { Policy::DbUpdate } else { Policy::Search })?;
        miopen.set_policy(policy)?;
        check!(t, miopen.policy()? == policy);
        Ok(())
    }
);

case!(
    /// With logging on, the calls for the tuning policy are logged like any other. Only later releases do it.
    #[tags(hardening, amd)]
    #[needs(Exit)]
    fn logged(t: &Test) -> Outcome {
        let miopen = Miopen::open_with_logging(t)?;
        section!(t, set, {
            let log = miopen.log_of(|| miopen.set_policy(Policy::Search))?;
            check!(t, log.contains(" miopenSetTuningPolicy("));
        });
        section!(t, get, {
            let log = miopen.log_of(|| miopen.policy())?;
            check!(t, log.contains(" miopenGetTuningPolicy("));
        });
        Ok(())
    }
);
