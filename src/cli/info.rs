//! The `info` command.

use super::Fatal;
use super::args::RuntimeArgs;
use super::connect::this_program;
use crate::hip::Function;
use crate::manifest::Expectations;
use crate::report::{Exit, emit, printable};

pub fn info(args: &RuntimeArgs) -> Result<Exit, Fatal> {
    let settings = args.settings(this_program()?)?;
    let session =
        args.connect(&settings, Expectations::load(&[], false, &[])?).map_err(|error| Fatal(Exit::Unusable, error))?;
    let runtime = session.runtime();
    let show = |name: &str, value: &str| emit(format!("{name:<10} {}", printable(value)));

    show("Target", &runtime.headline());
    show("Version", &runtime.version.to_string());
    if let Some((library, hash)) = runtime.library.as_ref().zip(runtime.sha256.as_ref()) {
        show("Library", &library.to_string_lossy());
        show("SHA-256", hash);
        show("Kernels", "compiled for each architecture below");
    }
    for (index, device) in runtime.devices.iter().enumerate() {
        let arrays = if device.arrays { "arrays" } else { "no arrays" };
        show(
            &format!("Device {index}"),
            &format!("{}, {}, {} MiB, {arrays}", device.name, device.architecture, device.memory_bytes >> 20),
        );
    }
    let wanted = Function::ALL.len();
    show("Functions", &format!("{} of the {wanted} that cases call", wanted - runtime.missing.len()));
    runtime.missing.iter().for_each(|name| show("Missing", name));
    session.finish().iter().for_each(|incident| show("Problem", &incident.message));
    Ok(Exit::Expected)
}
