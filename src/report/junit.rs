//! `junit.xml`, which is red exactly where the exit code is.

use std::io::Write;

use anyhow::{Context, Result};
use junit_report::{Duration, OffsetDateTime, Report, TestCase, TestResult, TestSuite};

use super::digest::{Outcome, group};
use super::harm::severity_name;
use super::text::{details, first_line, label, name, printable, target, target_of};
use crate::results::{Incident, IncidentKind, Record, SavedRun, Status, Verdict};

pub fn write(run: &SavedRun, file: &mut impl Write) -> Result<()> {
    let started = OffsetDateTime::from_unix_timestamp(run.header.started as i64)?;
    let mut written = 0;
    write!(file, r#"<?xml version="1.0" encoding="utf-8"?><testsuites>"#)?;
    let mut add_suite = |name: &str, target: &str, cases: Vec<TestCase>| {
        let mut suite = TestSuite::new(&clean(name));
        suite.set_timestamp(started);
        suite.set_system_out(&clean(&format!("Tested {target}")));
        suite.testcases = cases;
        written += 1;
        write_suite(suite, written - 1, file)
    };
    let sides = run.sides();
    for (parts, number) in sides.iter().zip(1..) {
        // Readers tell cases apart by their class and name.
        let side = if sides.len() > 1 { format!("run{number}/") } else { String::new() };
        let (target, on_every_device) = (target_of(parts), parts.iter().any(|part| part.header.on_every_device()));
        let fixes_count = parts.iter().any(|part| part.header.has_its_own_expectations());
        for (suite, records) in group(parts.iter().flat_map(|part| part.records), Record::suite) {
            let suite = format!("{side}{suite}");
            let class = clean(&suite.replace('/', "."));
            let cases = records.into_iter().map(|record| leaf_case(record, &class, on_every_device, fixes_count));
            add_suite(&suite, &target, cases.collect())?;
        }
    }
    if !run.header.incidents.is_empty() {
        add_suite("run", &target(&run.header), run.header.incidents.iter().map(incident_case).collect())?;
    }
    Ok(write!(file, "</testsuites>")?)
}

/// junit-report holds a whole report in memory, so it is given one suite at a time. It also counts no skips, and gives
/// a suite's time more decimals than Jenkins's schema allows, so the opening tag is amended.
fn write_suite(suite: TestSuite, id: usize, file: &mut impl Write) -> Result<()> {
    let is_skipped = |case: &&TestCase| matches!(case.result, TestResult::SkippedWithCause { .. });
    let (skipped, seconds) = (suite.testcases.iter().filter(is_skipped).count(), suite.time().as_seconds_f64());
    let (mut report, mut xml) = (Report::new(), Vec::new());
    report.add_testsuite(suite);
    report.write_xml(&mut xml)?;
    let pieces = || {
        let (tag, body) = str::from_utf8(&xml).ok()?.split_once(r#"<testsuite id="0""#)?.1.split_once('>')?;
        Some((tag.rsplit_once(" time=")?.0, body.strip_suffix("</testsuites>")?))
    };
    let (attributes, body) = pieces().context("junit-report wrote an unexpected document")?;
    Ok(write!(file, r#"<testsuite id="{id}"{attributes} skipped="{skipped}" time="{seconds:.3}">{body}"#)?)
}

/// junit-report writes control characters and the end of a CDATA section as they are.
fn clean(text: &str) -> String {
    printable(text).replace("]]>", "]]\\u{3e}")
}

fn leaf_case(record: &Record, class: &str, on_every_device: bool, fixes_count: bool) -> TestCase {
    let outcome = Outcome::of(record);
    let problem = first_line(&record.message);
    let message = clean(&match (&record.defect, outcome) {
        (Some(defect), Outcome::Known) => {
            format!("known failure, {}: {} Severity: {}.", defect.name, defect.reason, severity_name(defect))
        }
        (Some(defect), Outcome::Differs) => {
            format!("a difference that the vendor intends, {}: {}", defect.name, defect.reason)
        }
        (Some(defect), Outcome::Fixed) => format!("passes, but is expected to fail of {}", defect.name),
        (Some(defect), _) => format!("{problem} (also seen in {}, as {})", defect.seen_in.join(", "), defect.name),
        (None, _) => problem.into(),
    });
    let (type_, cause) = (label(record).into(), (!record.command.is_empty()).then(|| clean(&details(record))));
    let is_error = record.verdict == Verdict::Regression && record.status != Status::Fail;

    let mut case = TestCase::success(&clean(&name(record, on_every_device)), Duration::seconds_f64(record.seconds));
    case.set_classname(class);
    if outcome == Outcome::Passed && !record.message.is_empty() {
        case.set_system_out(&clean(&record.message));
    }
    case.result = match outcome {
        Outcome::Passed => TestResult::Success,
        Outcome::Fixed if !fixes_count => TestResult::Success,
        Outcome::Skipped | Outcome::Known | Outcome::Differs | Outcome::Advisory => {
            TestResult::SkippedWithCause { type_, message, cause }
        }
        Outcome::NotRun => TestResult::Error { type_, message, cause },
        Outcome::Failed if is_error => TestResult::Error { type_, message, cause },
        Outcome::Failed | Outcome::Fixed => TestResult::Failure { type_, message, cause },
    };
    case
}

fn incident_case(incident: &Incident) -> TestCase {
    let name = match incident.kind {
        IncidentKind::Unusable => "unusable",
        IncidentKind::CutShort => "cut_short",
        IncidentKind::CrashAtExit => "crash_at_exit",
    };
    let mut case = TestCase::success(name, Duration::ZERO);
    case.set_classname("run");
    let (message, cause) = (clean(first_line(&incident.message)), Some(clean(&incident.message)));
    case.result = TestResult::Error { type_: name.into(), message, cause };
    case
}
