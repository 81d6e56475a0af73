//! `junit.xml`, which is red exactly where the exit code is.

use anyhow::Result;
use junit_report::{Duration, OffsetDateTime, Report, TestCase, TestResult, TestSuite};

use super::digest::{Outcome, group};
use super::text::{details, first_line, label, printable, target};
use crate::run::{Incident, IncidentKind, Record, SavedRun, Status, Verdict};

pub fn render(run: &SavedRun) -> Result<String> {
    let started = OffsetDateTime::from_unix_timestamp(run.header.started as i64)?;
    let mut report = Report::new();
    let mut add_suite = |name: &str, cases: Vec<TestCase>| {
        let mut suite = TestSuite::new(name);
        suite.set_timestamp(started);
        suite.set_system_out(&clean(&format!("Tested {}", target(&run.header))));
        suite.add_testcases(cases);
        report.add_testsuite(suite);
    };
    for (suite, records) in group(&run.records, Record::suite) {
        add_suite(suite, records.into_iter().map(leaf_case).collect());
    }
    if !run.header.incidents.is_empty() {
        add_suite("run", run.header.incidents.iter().map(incident_case).collect());
    }
    let mut xml = Vec::new();
    report.write_xml(&mut xml)?;
    Ok(String::from_utf8(xml)?)
}

/// junit-report writes control characters and the end of a CDATA section as they are.
fn clean(text: &str) -> String {
    printable(text).replace("]]>", "]]\\u{3e}")
}

fn leaf_case(record: &Record) -> TestCase {
    let outcome = Outcome::of(record);
    let problem = first_line(&record.message);
    let message = clean(&match (&record.defect, outcome) {
        (Some(defect), Outcome::Known) => format!("known failure, {}: {}", defect.name, defect.reason),
        (Some(defect), Outcome::Fixed) => format!("passes, but is expected to fail of {}", defect.name),
        (Some(defect), _) => format!("{problem} (also seen in {}, as {})", defect.seen_in.join(", "), defect.name),
        (None, _) => problem.into(),
    });
    let (type_, cause) = (label(record).into(), (!record.command.is_empty()).then(|| clean(&details(record))));
    let is_error = record.verdict == Verdict::Regression && record.status != Status::Fail;

    let mut case = TestCase::success(&record.id, Duration::seconds_f64(record.seconds));
    case.set_classname(&record.suite().replace('/', "."));
    case.result = match outcome {
        Outcome::Passed => TestResult::Success,
        Outcome::Skipped | Outcome::Known | Outcome::Advisory => TestResult::SkippedWithCause { type_, message, cause },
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
