//! What another version's expectations say of a run on a build that has none.

use std::collections::BTreeSet;

use super::text::counted;
use crate::manifest::{Expectations, familiar_name};
use crate::results::{Header, Record, SavedRun, Status, Verdict};

/// Nothing unless `expectations` borrow from another version. `command` runs it again with them, if it had not.
pub fn summary(run: &SavedRun, expectations: &Expectations, command: Option<String>) -> Option<String> {
    let runtime = run.header.runtime.as_ref()?;
    let lenders = expectations.lenders(runtime).ok().filter(|lenders| !lenders.is_empty())?;
    let prediction = |record: &Record| expectations.predict(&record.id, runtime, record.device);
    let failures = run.records.iter().filter(|it| it.verdict.is_new_failure() || it.verdict == Verdict::Known);
    let (known, new): (Vec<&Record>, Vec<&Record>) = failures.partition(|it| prediction(it).known(it.seen()).is_some());
    let passes = run.records.iter().filter(|record| record.status == Status::Pass);
    let fixed: Vec<&Record> = passes.filter(|record| prediction(record).fixed_by_a_pass().is_some()).collect();
    let [known, new, fixed] = [known, new, fixed].map(|all| BTreeSet::from_iter(all.iter().map(|it| &it.id)).len());

    let names: Vec<String> = lenders.into_iter().map(familiar_name).collect();
    let counts = format!(
        "By the expectations of {}: {} as is known, {new} in a way not seen there, and {fixed} fixed.",
        names.join(" and "),
        counted(known, "leaf fails", "leaves fail")
    );
    match command {
        Some(command) => {
            (known + new + fixed > 0).then(|| format!("{counts}\nTo make only what is new red: {command}"))
        }
        None => Some(counts),
    }
}

/// The run's own command, made to take the nearest version's expectations.
pub fn command(header: &Header) -> Option<String> {
    // Resuming would keep the verdicts that this run has given.
    let words = header.command.iter().map(String::as_str).filter(|word| !["--resume", "--no-expect"].contains(word));
    shlex::try_join(words.chain(["--expect-as", "nearest"])).ok()
}
