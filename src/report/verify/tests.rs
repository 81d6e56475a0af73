//! The rules of the verdict, on made-up leaves and results.

use super::*;
use crate::case::leaves;
use crate::hip::{Function, Version};
use crate::report::Format;
use crate::results::{Skip, Verdict};
use crate::runtime::{Kind, Target};

fn leaf(polarity: &str, tags: &[Tag]) -> Leaf {
    let mut leaf = leaves().iter().find(|leaf| leaf.tags().any(|tag| tag == polarity)).unwrap().clone();
    (leaf.id, leaf.declared_tags, leaf.since, leaf.until, leaf.needs) = ("a/b".into(), tags.into(), None, None, vec![]);
    leaf
}

/// Two devices on hardware.
fn machine() -> RuntimeInfo {
    let reference = Target::Reference.load(Vec::new(), false).unwrap().info;
    RuntimeInfo { kind: Kind::Amd, version: Version::new(7, 2), ..reference }
}

fn result(status: Status, message: &str) -> Record {
    Record { status, verdict: Verdict::Known, device: 1, ..Record::not_run(&leaf("positive", &[]).id, 0, message) }
}

/// The verdict on a leaf that passed on device 0, and had this result on device 1.
fn judge(leaf: Leaf, runtime: RuntimeInfo, record: Record) -> (Exit, String) {
    let ids = if leaf.has(Tag::hazard) { vec![] } else { vec![leaf.id.clone()] };
    let terms =
        Terms { mustpass: Mustpass { version: 1, ids }, waivers: Vec::new(), allow_emulated: false, scope: None };
    let header = Header { runtime: Some(runtime), seconds: Some(1.0), host: Some("n1".into()), ..Header::new(0) };
    let records = [Record { id: leaf.id.clone(), device: 0, ..result(Status::Pass, "") }, record];
    let parts = [Part { header: &header, records: &records }];
    let judgement = Judgement::with_registry(&parts, &terms, &[leaf]);
    (judgement.exit(), judgement.document().render(Format::Text))
}

#[test]
fn core_must_pass_and_nothing_may_crash_or_hang_on_valid_input() {
    for (polarity, tags, status, exit) in [
        ("positive", &[Tag::core][..], Status::Pass, 0),
        ("negative", &[Tag::core], Status::Fail, 42),
        ("positive", &[Tag::core, Tag::stress], Status::Fail, 42),
        ("positive", &[Tag::core, Tag::stress], Status::NotRun, 6),
        ("positive", &[Tag::parity], Status::Fail, 0),
        ("positive", &[Tag::parity], Status::Crash, 42),
        ("positive", &[Tag::parity], Status::Timeout, 42),
        ("positive", &[Tag::parity], Status::NotRun, 6),
        ("negative", &[Tag::parity], Status::Crash, 0),
        ("positive", &[Tag::hardening], Status::Crash, 0),
        ("positive", &[Tag::core, Tag::hazard], Status::Fail, 0),
        ("positive", &[Tag::core, Tag::hazard], Status::Crash, 42),
    ] {
        let (found, text) = judge(leaf(polarity, tags), machine(), result(status, "why"));
        assert_eq!(found as u8, exit, "{polarity} {tags:?} {status:?}\n{text}");
    }
}

#[test]
fn a_crash_after_another_failure_is_a_crash() {
    let problems = vec![crate::script::Sign::Crash { call: None }.into()];
    let record = Record { problems, ..result(Status::Fail, "why") };
    assert_eq!(judge(leaf("positive", &[Tag::parity]), machine(), record).0, Exit::NewFailure);
}

#[test]
fn one_bad_device_is_named() {
    let (_, text) = judge(leaf("positive", &[Tag::core]), machine(), result(Status::Fail, "why"));
    assert!(text.contains("a/b: fail on device 1 of n1: why"), "{text}");
}

#[test]
fn a_skip_needs_a_cause_in_the_record_of_the_machine() {
    let exit = |leaf: Leaf, runtime: RuntimeInfo, skip: Skip| {
        judge(leaf, runtime, Record { skip: Some(skip), ..result(Status::Skip, "in any words") }).0 as u8
    };
    let since = |minor| {
        let mut leaf = leaf("positive", &[Tag::core]);
        leaf.since = Some(Version::new(7, minor));
        leaf
    };
    assert_eq!(exit(since(3), machine(), Skip::Declared), 0);
    assert_eq!(exit(since(2), machine(), Skip::Declared), 42);
    assert_eq!(exit(leaf("positive", &[Tag::core, Tag::nvidia]), machine(), Skip::Declared), 0);
    assert_eq!(exit(leaf("positive", &[Tag::core, Tag::multigpu]), machine(), Skip::Declared), 42);
    assert_eq!(exit(leaf("positive", &[Tag::core, Tag::multigpu]), machine(), Skip::NoPeerAccess), 42);

    let later = *Function::ALL.iter().find(|function| function.since() > Version::new(6, 3)).unwrap();
    for (kind, version, is_recorded, wanted) in [
        (Kind::Amd, Version::new(6, 3), true, 0),
        (Kind::Amd, Version::new(6, 3), false, 42),
        (Kind::Amd, later.since(), true, 42),
        (Kind::Nvidia, Version::new(13, 0), true, 0),
    ] {
        let missing = is_recorded.then(|| later.name().into()).into_iter().collect();
        let runtime = RuntimeInfo { kind, version, missing, ..machine() };
        let skip = Skip::MissingFunction(later.name().into());
        assert_eq!(exit(leaf("positive", &[Tag::core]), runtime, skip), wanted, "{kind:?} {version}");
    }
}

#[test]
fn only_a_built_in_mark_excuses_a_skip_for_fear_of_a_fault() {
    const MARKED: &str = "graph/clone/positive/on_another_device";
    for (id, kind, packed, wanted) in [
        (MARKED, Kind::Amd, 70253211, 0),
        (MARKED, Kind::Amd, 70300000, 0),
        (MARKED, Kind::Amd, 60342134, 42),
        (MARKED, Kind::Nvidia, 130000000, 42),
        ("a/b", Kind::Amd, 70300000, 42),
    ] {
        let mut leaf = leaf("positive", &[Tag::core]);
        leaf.id = id.into();
        let runtime = RuntimeInfo { kind, version: Version::from_hip(packed), ..machine() };
        let record = Record { id: id.into(), skip: Some(Skip::MayFault), ..result(Status::Skip, "") };
        let (exit, text) = judge(leaf, runtime, record);
        assert_eq!(exit as u8, wanted, "{text}");
        assert_eq!(text.contains("Conforms, but the evidence is lacking 1 leaf"), wanted == 0, "{text}");
    }
}

#[test]
fn a_result_on_a_device_that_is_not_there_is_no_evidence() {
    let (exit, text) =
        judge(leaf("positive", &[Tag::core]), machine(), Record { device: 2, ..result(Status::Skip, "") });
    assert!(exit == Exit::Unusable && text.contains("has no device 2"), "{text}");
}
