//! The names under which calls are counted, and the patterns that a probe gives for them.

use anyhow::{Result, bail, ensure};

use crate::hip::Function;
use crate::runtime::cuda_name;

/// What the headers add to a function's name for per-thread streams, or for a later form of its parameters.
const VARIANTS: [&str; 8] = ["_spt", "_ptsz", "_ptds", "_v2", "_v3", "_v4", "R0600", "R0000"];

/// CUDA's names that are not HIP's with another prefix, and that the function table does not map.
const RENAMED: [(&str, &str); 5] = [
    ("cudaMallocHost", "hipHostMalloc"),
    ("cudaMemcpyAsync", "hipMemcpyAsync"),
    ("cuMemAlloc", "hipMalloc"),
    ("cuMemAllocAsync", "hipMallocAsync"),
    ("cuMemFree", "hipFree"),
];

fn without_variant(name: &str) -> &str {
    VARIANTS.iter().find_map(|suffix| name.strip_suffix(suffix)).map_or(name, without_variant)
}

/// The HIP function that a traced call counts as.
pub fn counted_as(traced: &str) -> String {
    let name = without_variant(traced);
    let Some(stem) = name.strip_prefix("cuda").or(name.strip_prefix("cu")) else { return name.into() };
    let renamed = RENAMED.iter().find(|(cuda, _)| *cuda == name).map(|(_, hip)| *hip);
    let is_behind = |function: &&Function| cuda_name(**function, 13).is_some_and(|cuda| without_variant(&cuda) == name);
    let mapped = renamed.or_else(|| Function::ALL.iter().find(is_behind).map(|function| function.name()));
    mapped.map_or_else(|| format!("hip{stem}"), |hip| without_variant(hip).into())
}

/// Whether `pattern`, in which `*` stands for any text, is the whole of `name`.
pub fn matches(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

/// Refuses a pattern that no call would match, since any upper bound on it would hold.
pub fn validate(pattern: &str) -> Result<()> {
    let is_plain = pattern.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_*".contains(&byte));
    ensure!(
        is_plain && pattern.trim_start_matches('_').starts_with("hip"),
        "`{pattern}` is no HIP function; give a name such as hipGraphLaunch, or a family such as hipGraphInstantiate*"
    );
    let plain = without_variant(pattern);
    ensure!(plain == pattern, "{pattern} is counted as {plain}; give that name");
    let known = || Function::ALL.iter().map(|function| without_variant(function.name()));
    if known().any(|name| matches(pattern, name)) {
        return Ok(());
    }
    // Only for graphs and captures is the table whole, so only there is a near miss surely a slip.
    let spelling = pattern.replace('*', "").to_lowercase();
    let in_scope = known().filter(|name| name.contains("Graph") || name.contains("Capture"));
    match in_scope.map(|name| (strsim::osa_distance(&spelling, &name.to_lowercase()), name)).min() {
        Some((..=2, nearest)) => bail!("{pattern} is no HIP function; the nearest is {nearest}"),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_are_counted_under_hips_plain_names() {
        for (traced, wanted) in [
            ("hipGraphLaunch_spt", "hipGraphLaunch"),
            ("hipGetDevicePropertiesR0600", "hipGetDeviceProperties"),
            ("hipGraphInstantiateWithFlags", "hipGraphInstantiateWithFlags"),
            ("cudaGraphInstantiateWithFlags", "hipGraphInstantiateWithFlags"),
            ("cuStreamBeginCapture_v2_ptsz", "hipStreamBeginCapture"),
            ("cuStreamGetCaptureInfo_v2", "hipStreamGetCaptureInfo"),
            ("cuGraphAddMemcpyNode", "hipDrvGraphAddMemcpyNode"),
            ("cuLaunchKernel", "hipModuleLaunchKernel"),
            ("cudaHostAlloc", "hipHostMalloc"),
            ("cudaMemcpyAsync", "hipMemcpyAsync"),
            ("cudaDeviceReset", "hipDeviceReset"),
        ] {
            assert_eq!(counted_as(traced), wanted);
        }
    }

    #[test]
    fn every_function_of_the_table_is_a_valid_pattern_and_a_slip_is_not() {
        Function::ALL.iter().for_each(|function| validate(without_variant(function.name())).unwrap());
        ["hipGraph*", "hipDeviceReset", "__hipPushCallConfiguration"].iter().for_each(|name| validate(name).unwrap());
        for slip in ["hipGraphLanch", "hipgraphlaunch", "hipGrpahLaunch*", "hipGraphLaunch_spt"] {
            assert!(validate(slip).unwrap_err().to_string().contains(" hipGraphLaunch"), "{slip}");
        }
        assert!(validate("cudaGraphLaunch").is_err());
    }
}
