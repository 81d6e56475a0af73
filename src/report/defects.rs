//! `docs/defects.md`: each defect of the expectations, as a bug report.

use super::markdown::{fenced, inline};
use crate::case::{Leaf, Tag, leaves};
use crate::manifest::name_matches;
use crate::manifest::{Defect, DeviceKind, OnCuda};
use crate::runtime::Kind;

const INTRODUCTION: &str = "\
`hip-graph-cts defects` writes this page from the [expectations](expectations.md). Each entry stands alone, to be filed
with its vendor. Source files are those of ROCm/clr. The source of 7.2.4 itself was not read: its causes come from
releases before and after it, and from its behaviour.

Without an AMD GPU, add `--runtime target/rocm/7.2 --emulate=2`, or `6.3`, to a command; see
[the emulated device](emulation.md).";

pub fn render(defects: &[Defect]) -> String {
    let on = |platform: Kind| defects.iter().filter(move |defect| defect.platform == platform);
    let confirmed = on(Kind::Amd).filter(|defect| defect.cuda == Some(OnCuda::Passes)).count();
    let counts = format!(
        "There are {} in AMD's libraries, of which CUDA gets {confirmed} right, and {} in CUDA.",
        on(Kind::Amd).count(),
        on(Kind::Nvidia).count()
    );
    let row = |defect: &Defect| format!("| [{0}](#{0}) | {1} |\n", inline(&defect.name), inline(&versions(defect)));
    let index = format!("| Defect | Seen in |\n|---|---|\n{}", defects.iter().map(row).collect::<String>());
    let head = ["# Defects".into(), INTRODUCTION.into(), counts, index.trim_end().into()];
    head.into_iter().chain(defects.iter().flat_map(entry)).collect::<Vec<String>>().join("\n\n") + "\n"
}

fn entry(defect: &Defect) -> Vec<String> {
    let leaves = leaves_of(defect);
    let facts = [
        ("What happens", Some(defect.reason.clone())),
        ("What should happen", defect.expected.clone()),
        ("On whose word", defect.authority.clone()),
        ("Cause", defect.evidence.clone()),
        ("Versions", Some(versions(defect))),
        ("CUDA", defect.cuda.map(|cuda| on_cuda(cuda).into())),
        ("Seen on", Some(seen_on(defect).into())),
    ];
    let fact = |(title, text): (&str, Option<String>)| text.map(|text| format!("- **{title}:** {}", inline(&text)));
    let mut blocks = vec![format!("## {}", inline(&defect.name))];
    blocks.extend((!defect.calls.is_empty()).then(|| fenced(&defect.calls.join("\n"))));
    blocks.push(facts.into_iter().filter_map(fact).collect::<Vec<_>>().join("\n"));
    if let Some(leaf) = leaves.first() {
        let devices = if leaf.has(Tag::multigpu) { ", on two devices" } else { "" };
        let version =
            defect.failures[0].versions.as_ref().map(|only| format!(" in {}", inline(only[0].familiar_name())));
        blocks.push(format!("This shows it{}{devices}:", version.unwrap_or_default()));
        blocks.push(fenced(&format!("hip-graph-cts --no-expect {}", leaf.id)));
    }
    blocks
}

/// Those of its first failure, in the order of that failure's names.
fn leaves_of(defect: &Defect) -> Vec<&'static Leaf> {
    let names = defect.failures[0].leaves.iter();
    names.flat_map(|name| leaves().iter().filter(|leaf| name_matches(name, &leaf.id))).collect()
}

fn versions(defect: &Defect) -> String {
    let names = defect.versions.iter().map(|range| match (defect.platform, range.familiar_name(), range.text()) {
        (Kind::Nvidia, _, version) => format!("CUDA {version}"),
        (_, release, version) if release != version => format!("ROCm {release} (HIP {version})"),
        (_, _, version) => format!("HIP {version}"),
    });
    names.collect::<Vec<_>>().join(", ")
}

fn on_cuda(cuda: OnCuda) -> &'static str {
    match cuda {
        OnCuda::Passes => "gets it right; the leaf below passes on an H100.",
        OnCuda::Fails => "gets it wrong.",
        OnCuda::NoSuchCall => "has no such call.",
        OnCuda::NotRun => "has not been tried.",
    }
}

fn seen_on(defect: &Defect) -> &'static str {
    let only_emulated = defect.unconfirmed_on_hardware || defect.device == Some(DeviceKind::Emulated);
    match (only_emulated, defect.platform) {
        (true, _) => "an emulated device only, with the vendor's unmodified library. Not on hardware.",
        (false, Kind::Amd) if defect.device.is_none() => "any device; it does not depend on one.",
        (false, _) => "hardware.",
    }
}
