//! `reports/defects.md`: each defect as a bug report.

use itertools::Itertools;

use super::{Entry, leaves_of};
use crate::manifest::{Defect, DeviceKind, OnCuda, Upstream, Versions, Workaround};
use crate::report::markdown::{fenced, inline};
use crate::results::Variables;
use crate::runtime::Kind;

const INTRODUCTION: &str = "\
`hip-graph-cts defects` writes this page from the [expectations](../docs/expectations.md), worst harm first. With a name it
prints one entry, and with `--format json` one object a line. Each entry stands alone, to be filed with its vendor.
A severity is the worst harm that was seen, however rare the calls. \"Fixed in\" is the earliest version that is known to
have the fix, from AMD's changelog or from a run.

The 7.2.4 that was tested is Debian's patched rebuild, and not AMD's own binary. Source files are those of ROCm/clr. The
source of 7.2.4 itself was not read: its causes come from releases before and after it, and from its behaviour.

Without an AMD GPU, add `--runtime target/rocm/7.2 --emulate=2`, or `6.4` or `6.3`, to a command; see
[the emulated device](../docs/runtimes.md#the-emulated-device). Workarounds were tried there, and not on hardware.";

const DIFFERENCES: &str = "\
These are not defects, and are not counted above. The vendor means to behave so, or has promised nothing else. They
matter when code is ported.";

pub fn page(entries: &[Entry]) -> String {
    let (defects, differences) = entries.split_at(entries.partition_point(|entry| !entry.is_difference()));
    let mut blocks = vec!["# Defects".into(), INTRODUCTION.into(), counts(defects), index(defects), reports(defects)];
    if !differences.is_empty() {
        blocks.extend(["# Differences".into(), DIFFERENCES.into(), reports(differences)]);
    }
    blocks.iter().map(|block| block.trim_end()).filter(|block| !block.is_empty()).join("\n\n")
}

pub fn reports(entries: &[Entry]) -> String {
    entries.iter().flat_map(report).join("\n\n")
}

fn counts(entries: &[Entry]) -> String {
    let on = |platform: Kind| entries.iter().map(|entry| entry.defect).filter(move |it| it.platform == platform);
    let confirmed = on(Kind::Amd).filter(|defect| defect.cuda == Some(OnCuda::Passes)).count();
    format!(
        "There are {} in AMD's libraries, of which CUDA gets {confirmed} right, and {} in CUDA.",
        on(Kind::Amd).count(),
        on(Kind::Nvidia).count()
    )
}

fn index(entries: &[Entry]) -> String {
    let row = |Entry { defect, frameworks, .. }: &Entry| {
        let cells = [
            format!("[{0}](#{0})", inline(&defect.name)),
            defect.severity.map_or("", |severity| severity.name()).into(),
            versions(defect, &defect.versions),
            versions(defect, &defect.fixed_in),
            frameworks.iter().join(", "),
            if defect.workaround.is_some() { "yes" } else { "" }.into(),
        ];
        format!("| {} |\n", cells.join(" | "))
    };
    let head = "| Defect | Severity | Seen in | Fixed in | Frameworks | Workaround |\n|---|---|---|---|---|---|\n";
    head.to_owned() + &entries.iter().map(row).join("")
}

fn report(entry: &Entry) -> Vec<String> {
    let defect = entry.defect;
    let text = |text: &Option<String>| text.as_deref().map(inline).unwrap_or_default();
    let (expected, authority) = match entry.is_difference() {
        true => ("For comparison", "Why it is no defect"),
        false => ("What should happen", "On whose word"),
    };
    let facts = [
        ("Severity", defect.severity.map_or("", |severity| severity.name()).into()),
        ("What happens", inline(&defect.reason)),
        (expected, text(&defect.expected)),
        (authority, text(&defect.authority)),
        ("Cause", text(&defect.evidence)),
        ("Frameworks whose leaves it fails", entry.frameworks.iter().join(", ")),
        ("Workaround", defect.workaround.as_ref().map(|it| inline(&it.advice)).unwrap_or_default()),
        ("Upstream", defect.upstream.iter().map(link).join(", ")),
        ("Versions", versions(defect, &defect.versions)),
        ("Fixed in", versions(defect, &defect.fixed_in)),
        ("CUDA", if entry.is_difference() { String::new() } else { on_cuda(defect) }),
        ("Seen on", seen_on(defect).into()),
    ];
    let facts = facts.iter().filter(|(_, text)| !text.is_empty());
    let mut blocks = vec![format!("## {}", inline(&defect.name))];
    blocks.extend((!defect.calls.is_empty()).then(|| fenced(&defect.calls.join("\n"))));
    blocks.push(facts.map(|(title, text)| format!("- **{title}:** {text}")).join("\n"));
    for group in entry
        .examples
        .chunk_by(|a, b| (a.leaf, a.intermittent, a.environment) == (b.leaf, b.intermittent, b.environment))
    {
        let names = group.iter().map(|example| inline(example.version.familiar_name())).join(" and ");
        let devices = if group[0].two_devices { ", on two devices" } else { "" };
        let often = if group[0].intermittent { ", though not in every run" } else { "" };
        blocks.push(format!("This shows it in {names}{devices}{often}:"));
        let variables = group[0].environment.map(before_a_command).unwrap_or_default();
        blocks.push(fenced(&format!("{variables}hip-graph-cts --no-expect {}", group[0].leaf)));
    }
    if let Some(Workaround { script: Some(script), environment, .. }) = &defect.workaround {
        let variables = before_a_command(environment);
        blocks.push("This shows the workaround:".into());
        blocks.push(fenced(&format!("{variables}hip-graph-cts replay {script}")));
    }
    blocks
}

fn before_a_command(variables: &Variables) -> String {
    variables.iter().map(|(name, value)| format!("{name}={} ", shlex::try_quote(value).unwrap_or_default())).join("")
}

/// Anything but a plain web address stays text.
fn link(Upstream { url, related }: &Upstream) -> String {
    let is_plain = url.starts_with("https://") && url.bytes().all(|it| it.is_ascii_graphic() && !b"<>|`".contains(&it));
    let link = if is_plain { format!("<{url}>") } else { inline(url) };
    if *related { format!("{link} (related)") } else { link }
}

pub fn versions<'a>(defect: &Defect, ranges: impl IntoIterator<Item = &'a Versions>) -> String {
    let mut names = ranges.into_iter().map(|range| match (defect.platform, range.familiar_name(), range.text()) {
        (Kind::Nvidia, _, version) => format!("CUDA {version}"),
        (_, release, version) if release != version => format!("ROCm {release} (HIP {version})"),
        (_, _, version) => format!("HIP {version}"),
    });
    inline(&names.join(", "))
}

fn on_cuda(defect: &Defect) -> String {
    match (defect.cuda, leaves_of(&defect.failures[0]).next()) {
        (Some(OnCuda::Passes), Some(leaf)) => format!("gets it right; `{}` passes on an H100.", leaf.id),
        (Some(OnCuda::Passes), None) => "gets it right.".into(),
        (Some(OnCuda::Fails), _) => "gets it wrong.".into(),
        (Some(OnCuda::NoSuchCall), _) => "has no such call.".into(),
        (Some(OnCuda::NotRun), _) => "has not been tried.".into(),
        (None, _) => String::new(),
    }
}

fn seen_on(defect: &Defect) -> &'static str {
    let only_emulated = defect.unconfirmed_on_hardware || defect.device == Some(DeviceKind::Emulated);
    match (only_emulated, defect.platform) {
        (true, _) => "an emulated device only, with the vendor's own runtime code. Not on hardware.",
        (false, Kind::Amd) if defect.device.is_none() => "any device; it does not depend on one.",
        (false, _) => "hardware.",
    }
}
