//! Takes a failing program to a finding: strips it, shrinks it, tries it afresh, and asks the expectations.

use super::symptom::{Symptom, is_fault, problem_of};
use super::{CONFIRMATIONS, Finding, OVERTIME, Search, Subject, Tester};
use crate::program::{Program, shrink, strip};
use crate::results::Attempt;
use crate::script::Problem;

impl Search<'_> {
    fn try_program(&self, tester: &mut dyn Tester, program: &Program, seed: u64) -> Attempt {
        self.triage.attempt(tester, &Subject::Graph(Box::new(program.clone())), seed)
    }

    /// Returns the index of the finding, if it is the first of its kind.
    pub(super) fn triage_program(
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
            let held =
                Some(program.holding(&first.node)).filter(|held| held != program && !self.triage.is_over(OVERTIME))?;
            let attempt = self.try_program(tester, &held, seed);
            matches!(problem_of(&attempt), Problem::MissingOrder { .. }).then_some((held, attempt))
        };
        let (original, failure) = steadied(tester, &original, &failure).unwrap_or((original, failure));
        let wanted = Symptom::of(&original, &failure);
        let retry = |tester: &mut dyn Tester, program: &Program| {
            let attempt = (!self.triage.is_over(OVERTIME)).then(|| self.try_program(tester, program, seed));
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
        tester.start_afresh();
        let mut again: Vec<Attempt> = (0..CONFIRMATIONS).filter_map(|_| retry(tester, &small)).collect();
        let repeats = self.triage.repeats(again.len(), is_fault(&failure));
        let outline = if again.is_empty() { String::new() } else { small.outline() };
        let (program, attempt) = again.pop().map_or((original, failure), |attempt| (small, attempt));
        let prediction =
            self.triage.expectations.predict_program(&program.features(), self.triage.runtime, tester.device());
        let known = prediction.known(attempt.seen());
        let seen_elsewhere = prediction.seen_elsewhere(attempt.seen());
        let name = Finding::name(&attempt, &format!("{} {outline}", wanted.label()), known.as_ref());
        let subject = Subject::Graph(Box::new(program));
        self.findings().add(
            signature,
            Finding { name, subject, obstacle: None, attempt, repeats, known, seen_elsewhere, first, count: 1 },
        )
    }
}
