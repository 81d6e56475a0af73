//! Takes a failing program to a finding: strips it, shrinks it, tries it afresh, and asks the expectations.

use super::symptom::{Symptom, is_fault, problem_of};
use super::{Finding, OVERTIME, Repeats, Search, Tester};
use crate::program::{Program, shrink, strip};
use crate::results::Attempt;
use crate::runtime::sha256_hex;
use crate::script::Problem;

const CONFIRMATIONS: usize = 3;

impl Search<'_> {
    /// Returns the index of the finding, if it is the first of its kind.
    pub(super) fn triage(
        &self,
        tester: &mut dyn Tester,
        original: Program,
        seed: u64,
        first: u64,
        failure: Attempt,
    ) -> Option<usize> {
        // An edge that nothing keeps, or that broke by luck, breaks every time once its producer is held back.
        let steadied = |tester: &mut dyn Tester, program: &Program, attempt: &Attempt| {
            let (Problem::MissingOrder { first, .. } | Problem::Unawaited { first, .. }) = problem_of(attempt) else {
                return None;
            };
            let held = Some(program.holding(&first.node)).filter(|held| held != program && !self.is_over(OVERTIME))?;
            let attempt = self.try_program(tester, &held, seed);
            matches!(problem_of(&attempt), Problem::MissingOrder { .. }).then_some((held, attempt))
        };
        let (original, failure) = steadied(tester, &original, &failure).unwrap_or((original, failure));
        let wanted = Symptom::of(&original, &failure);
        let retry = |tester: &mut dyn Tester, program: &Program| {
            let attempt = (!self.is_over(OVERTIME)).then(|| self.try_program(tester, program, seed));
            attempt.filter(|attempt| Symptom::of(program, attempt).is_like(&wanted))
        };
        let stripped = strip(&original, |program| retry(tester, program).is_some());
        let signature = (wanted.label(), stripped.features());
        if self.findings().absorb(&signature) {
            return None;
        }
        let mut small = shrink(&stripped, |program| retry(tester, program).is_some());
        // Shrinking may have moved the failure to another edge.
        if let Some((held, _)) = retry(tester, &small).and_then(|attempt| steadied(tester, &small, &attempt)) {
            small = shrink(&held, |program| retry(tester, program).is_some());
        }
        let last_seen = retry(tester, &small);
        tester.start_afresh();
        let mut again: Vec<Attempt> = (0..CONFIRMATIONS).filter_map(|_| retry(tester, &small)).collect();
        let repeats = match again.len() {
            CONFIRMATIONS => Repeats::Always,
            0 if self.spares_the_device && is_fault(&failure) => Repeats::Spared,
            0 if self.is_over(OVERTIME) => Repeats::Untried,
            0 => Repeats::Never,
            _ => Repeats::Sometimes,
        };
        let outline = if again.is_empty() { String::new() } else { small.outline() };
        let (program, attempt) = again.pop().or(last_seen).map_or((original, failure), |attempt| (small, attempt));
        let prediction = self.expectations.predict_program(&program.features(), self.runtime, tester.device());
        let known = prediction.known(attempt.seen());
        let seen_elsewhere = prediction.seen_elsewhere(attempt.seen());
        let identity = format!("{} {outline} {:?}", wanted.label(), known.as_ref().map(|defect| &defect.name));
        let name = format!("{}-{}", attempt.status.name(), &sha256_hex(identity.as_bytes())[..8]);
        self.findings()
            .add(signature, Finding { name, program, attempt, repeats, known, seen_elsewhere, first, count: 1 })
    }
}
