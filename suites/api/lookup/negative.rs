use crate::prelude::*;

case!(
    /// An entry point is not given for a flag that does not exist, nor for a name that does not.
    #[tags(parity, amd)]
    #[since(7, 1)]
    fn entry_point_is_unknown(t: &Test) -> Outcome {
        let (mut address, mut status) = (Ptr::NULL, Lookup::Success);
        section!(t, flag, {
            refused!(t, hipGetDriverEntryPoint(c"hipGraphLaunch", &mut address, 64, &mut status), InvalidValue);
        });
        section!(t, name, {
            // The header gives the status for this, and does not say which code goes with it.
            _ = hipGetDriverEntryPoint(c"hipGraphNoSuchCall", &mut address, 0, &mut status);
            check!(t, status == Lookup::SymbolNotFound);
        });
        check!(t, address.is_null());
        Ok(())
    }
);
