use crate::prelude::*;

use GraphMemAttribute as Counter;

case!(
    /// A counter must exist, on a device that exists, and only a peak can be written, with zero.
    #[tags(core)]
    fn arguments(t: &Test) -> Outcome {
        let (device, missing) = (t.device(), t.device_count());
        hipDeviceSetGraphMemAttribute(device, Counter::UsedMemHigh, &0)?;
        section!(t, get_on_a_missing_device, {
            refused!(t, graph_memory(missing, Counter::UsedMemHigh), InvalidDevice);
        });
        section!(t, set_on_a_missing_device, {
            refused!(t, hipDeviceSetGraphMemAttribute(missing, Counter::UsedMemHigh, &0), InvalidDevice);
        });
        section!(t, trim_a_missing_device, tags(smoke), {
            refused!(t, hipDeviceGraphMemTrim(missing), InvalidDevice);
        });
        section!(t, unknown_counter, {
            refused!(t, graph_memory(device, GraphMemAttribute(7)), InvalidValue);
            refused!(t, hipDeviceSetGraphMemAttribute(device, GraphMemAttribute(7), &0), InvalidValue);
        });
        section!(t, set_a_current_counter, {
            refused!(t, hipDeviceSetGraphMemAttribute(device, Counter::UsedMemCurrent, &0), InvalidValue);
            refused!(t, hipDeviceSetGraphMemAttribute(device, Counter::ReservedMemCurrent, &0), InvalidValue);
        });
        section!(t, set_a_peak_above_zero, {
            refused!(t, hipDeviceSetGraphMemAttribute(device, Counter::UsedMemHigh, &1), InvalidValue);
            refused!(t, hipDeviceSetGraphMemAttribute(device, Counter::ReservedMemHigh, &1), InvalidValue);
        });
        Ok(())
    }
);
