use crate::prelude::*;

type DeviceCall = fn(i32) -> Result;

const CALLS: [Row<DeviceCall>; 5] = [
    row("retain", |device| Context::retain_primary(device).map(drop)),
    row("release", |device| call!(hipDevicePrimaryCtxRelease(device))),
    row::<DeviceCall>("reset", |device| call!(hipDevicePrimaryCtxReset(device))).tags(&[Tag::parity]),
    row("get_state", |device| call!(hipDevicePrimaryCtxGetState(device, &mut 0, &mut 0))),
    row("set_flags", |device| call!(hipDevicePrimaryCtxSetFlags(device, 0))),
];

case!(
    /// Only a device that exists has a primary context.
    #[tags(core)]
    fn missing_device(t: &Test) -> Outcome {
        generate!(t, call = CALLS);
        refused!(t, call(t.device_count()), InvalidDevice);
        refused!(t, call(-1), InvalidDevice);
        Ok(())
    }
);

case!(
    /// The runtime can be initialized again, and no flag for that exists.
    #[tags(core)]
    fn init_with_flags(t: &Test) -> Outcome {
        hipInit(0)?;
        refused!(t, hipInit(1), InvalidValue);
        Ok(())
    }
);
