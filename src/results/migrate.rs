//! Brings older results up to date as they are read. Nothing else may look at the words of a skip.

use super::{Header, Record, Skip, Status};
use crate::hip::Function;
use crate::runtime::{Kind, RuntimeInfo};

/// `records` are all those of the folder that `header` describes.
pub fn migrate(header: &Header, mut records: &mut [Record]) {
    for merged in &header.merged {
        migrate(&merged.run, records.split_off_mut(..merged.results).unwrap_or_default());
    }
    let Some(runtime) = &header.runtime else { return };
    for record in records.iter_mut().filter(|record| record.status == Status::Skip && record.skip.is_none()) {
        record.skip = skip_in(&record.message, runtime);
    }
}

/// The reasons that a verdict depends on, in the words of results that have no `skip`. These words never change.
fn skip_in(message: &str, runtime: &RuntimeInfo) -> Option<Skip> {
    if message == "needs devices with peer access" {
        return Some(Skip::NoPeerAccess);
    }
    let words = |function: Function| match runtime.kind {
        Kind::Amd if runtime.version < function.since() => format!("{function} needs HIP {}", function.since()),
        Kind::Amd => format!("the library does not export {function}"),
        Kind::Nvidia => format!("HIP's NVIDIA platform lacks {function} with CUDA {}", runtime.version),
        Kind::Reference => format!("the reference runtime does not model {function}"),
    };
    let name = message.split(' ').find(|word| word.starts_with("hip"))?;
    let function = *Function::ALL.iter().find(|function| function.name() == name)?;
    (message == words(function)).then(|| Skip::MissingFunction(name.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hip::Version;

    #[test]
    fn only_the_exact_words_for_that_runtime_name_a_missing_function() {
        let reference = crate::runtime::Target::Reference.load(Vec::new(), false).unwrap().info;
        for (kind, message, is_named) in [
            (Kind::Amd, "the library does not export hipGraphLaunch", true),
            (Kind::Nvidia, "HIP's NVIDIA platform lacks hipGraphLaunch with CUDA 13.0", true),
            (Kind::Reference, "the reference runtime does not model hipGraphLaunch", true),
            (Kind::Nvidia, "HIP's NVIDIA platform lacks hipGraphLaunch with CUDA 12.0", false),
            (Kind::Amd, "the reference runtime does not model hipGraphLaunch", false),
            (Kind::Amd, "hipGraphLaunch needs HIP 6.0", false),
        ] {
            let runtime = RuntimeInfo { kind, version: Version::new(13, 0), ..reference.clone() };
            let wanted = is_named.then(|| Skip::MissingFunction("hipGraphLaunch".into()));
            assert_eq!(skip_in(message, &runtime), wanted, "{message}");
        }
    }
}
