//! The `info` command.

use super::Fatal;
use super::args::RuntimeArgs;
use super::connect::this_program;
use crate::hip::Function;
use crate::manifest::Expectations;
use crate::report::{Exit, emit, printable};
use crate::runtime::{Installation, candidates};

pub fn info(args: &RuntimeArgs) -> Result<Exit, Fatal> {
    let settings = args.settings(this_program()?)?;
    let session = args.connect(&settings, Expectations::default()).map_err(|error| {
        list_libraries(args, None);
        Fatal(Exit::Unusable, error)
    })?;
    let runtime = session.runtime();

    show("Target", &runtime.headline());
    show("Version", &runtime.version.to_string());
    if let Some((library, hash)) = runtime.library.as_ref().zip(runtime.sha256.as_ref()) {
        show("Library", &library.to_string_lossy());
        show("SHA-256", hash);
        runtime.beneath.iter().for_each(|it| show("Beneath", &format!("{}, SHA-256 {}", it.library, it.sha256)));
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
    runtime.untested_exports().iter().for_each(|name| show("Untested", name));
    list_libraries(args, session.target().installation());
    session.finish().iter().for_each(|incident| show("Problem", &incident.message));
    Ok(Exit::Expected)
}

fn show(name: &str, value: &str) {
    emit(format!("{name:<10} {}", printable(&value.replace('\n', "\\n"))));
}

/// Every library of AMD's that can be found, and why it is or is not the one that was `loaded`.
fn list_libraries(args: &RuntimeArgs, loaded: Option<&Installation>) {
    let named = match args.runtime.to_str() {
        Some("nvidia" | "reference") => return,
        Some("auto" | "amd") => None,
        _ => Some(args.runtime.as_path()),
    };
    let tried = named.map_or_else(|| Installation::discover().ok(), |path| Installation::at(path).ok());
    for found in candidates(named) {
        let fate = match (tried.as_ref().is_some_and(|it| it.library == found.library), loaded, named) {
            (true, Some(_), Some(_)) => "chosen, as the first that --runtime leads to",
            (true, Some(_), None) => "chosen, as the first that was found",
            (true, None, _) => "tried as the first, and could not be used",
            (false, ..) => "not tried; give its path to --runtime",
        };
        show("Found", &format!("{}, through {}: {fate}", found.library.display(), found.place));
    }
}
