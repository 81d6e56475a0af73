//! A terminal gets a progress bar and colour; a pipe gets a plain line for each leaf. Both end with a summary.

use std::io::IsTerminal;
use std::path::Path;

use console::{Style, style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use itertools::Itertools;

use super::digest::{self, DIFFERENCES, Exit, Finding, Outcome, SECTIONS, Tally};
use super::harm::{self, HARM_WIDTH, Rank};
use super::output::{emit, is_diverted};
use super::reporters::Verbosity;
use super::text::{
    SCREEN_COLUMNS, counted, details, first_line, label, name, on_one_line, printable, target, with_variables,
};
use crate::results::{Header, Record, SavedRun, Skip, Variables};

/// Beyond this many, the details are left to the reports.
const DETAILED_FAILURES: usize = 10;
/// How many known defects are named at the end.
const WORST_DEFECTS: usize = 6;

pub struct Console {
    bar: Option<ProgressBar>,
    on_every_device: bool,
    traces: bool,
    verbosity: Verbosity,
}

impl Console {
    /// `done` results are there from before the run was resumed. A plan has `added` those variables.
    pub fn begin(
        header: &Header,
        added: &Variables,
        leaves: usize,
        done: usize,
        traces: bool,
        verbosity: Verbosity,
    ) -> Self {
        emit(format!("{} {}", style("Testing").bold(), printable(&target(header))) + &with_variables(added));
        if let Some(library) = header.runtime.as_ref().and_then(|runtime| runtime.library.as_ref()) {
            emit(style(printable(&library.to_string_lossy())).dim());
        }
        let on_every_device = header.on_every_device();
        let size =
            if on_every_device { format!("{leaves} runs of leaves, on every device") } else { leaf_count(leaves) };
        let shard = header.shard().map(|shard| format!(", {shard}")).unwrap_or_default();
        let resumed = if header.resumptions.is_empty() { String::new() } else { format!("Resuming after {done}: ") };
        emit(style(format!("{resumed}{size}{shard}, seed {}", header.seed)).dim());
        let shows_each_leaf = traces || verbosity.passes || verbosity.least_duration.is_some();
        let bar = (std::io::stdout().is_terminal() && !is_diverted() && !shows_each_leaf).then(|| {
            let look = ProgressStyle::with_template("{bar:30.cyan/dim} {pos}/{len} {elapsed} {wide_msg:.dim}")
                .expect("it is valid");
            ProgressBar::with_draw_target(Some(leaves as u64), ProgressDrawTarget::stdout()).with_style(look)
        });
        Self { bar, on_every_device, traces, verbosity }
    }

    pub fn started(&self, id: &str) {
        if let Some(bar) = &self.bar {
            bar.set_message(id.to_owned());
        }
    }

    pub fn finished(&self, record: &Record) {
        let Some(bar) = &self.bar else {
            let cause = match first_line(&record.message) {
                "" if self.verbosity.passes => format!(": {}", counted(record.checks, "check", "checks")),
                "" => String::new(),
                message => format!(": {}", printable(message)),
            };
            let calls: String = record.calls.iter().filter(|_| self.traces).map(|it| format!("    {it}\n")).collect();
            emit(format!("{}{}{cause}", printable(&calls), headline(record, self.on_every_device)));
            return self.verbosity.duration_of(record).into_iter().for_each(emit);
        };
        if matches!(Outcome::of(record), Outcome::Failed | Outcome::Fixed) {
            bar.println(headline(record, self.on_every_device));
        }
        bar.inc(1);
    }

    pub fn end(&self, run: &SavedRun, folder: &Path, is_forgiven: bool) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        let mut details_left = DETAILED_FAILURES;
        for (outcome, title) in SECTIONS.into_iter().rev() {
            // Someone who runs one leaf wants to see it, even if its failure is known.
            let detailed = outcome == Outcome::Failed || run.records.len() == 1;
            if matches!(outcome, Outcome::Known | Outcome::Differs) && !detailed {
                continue;
            }
            let findings = digest::findings(run, outcome);
            if !findings.is_empty() {
                emit(format!("\n{}", style(title).bold().underlined()));
            }
            for finding in &findings {
                print_finding(finding, outcome, detailed, self.on_every_device, &mut details_left);
            }
        }
        for record in digest::passes_with_a_note(run).filter(|_| self.bar.is_some()) {
            emit(format!("{}: {}", headline(record, self.on_every_device), printable(&record.message)));
        }
        let tally = Tally::of(&run.records);
        print_suites(run, &tally);
        if run.records.len() > 1 {
            print_differences(run);
            print_known_defects(run);
        }
        if tally[Outcome::Skipped] == run.records.len() {
            digest::group(&run.records, |record| &record.message)
                .keys()
                .for_each(|reason| emit(format!("Skipped: {}", printable(reason))));
        }
        let spared = run.records.iter().filter(|record| record.skip == Some(Skip::MayFault));
        if let count @ 1.. = spared.unique_by(|&record| &record.id).count() {
            let leaves = counted(count, "leaf was", "leaves were");
            emit(format!("{leaves} skipped for fear of a GPU fault. Give --allow-faults if nobody else uses the GPU."));
        }
        for incident in &run.header.incidents {
            emit(format!("{} {}", style("error:").red().bold(), printable(&incident.message)));
        }
        emit(format!(
            "{} in {:.2} s. Reports are in {}",
            tally.sentence(),
            run.header.seconds.unwrap_or_default(),
            folder.display()
        ));
        if run.header.selection.as_ref().is_some_and(|selection| selection.plan.as_deref() == Some("qualification")) {
            emit("This is no verdict on conformance; `hip-graph-cts verify` gives that.");
        }
        match digest::reservation(run) {
            Some(reservation) => emit(style(format!("Exit 0: {reservation}.")).yellow().bold()),
            None if is_forgiven => emit(format!("Exit 0, by --allow-running-no-tests: {}.", Exit::of(run).meaning())),
            None => emit_exit(Exit::of(run)),
        }
    }
}

pub(super) fn emit_exit(exit: Exit) {
    let ending = format!("Exit {}: {}.", exit as u8, exit.meaning());
    emit(if exit == Exit::Expected { style(ending).green().bold() } else { style(ending).red().bold() });
}

fn colour(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Passed => Style::new().green(),
        Outcome::Failed | Outcome::NotRun => Style::new().red().bold(),
        Outcome::Fixed => Style::new().magenta().bold(),
        Outcome::Known | Outcome::Advisory => Style::new().yellow(),
        Outcome::Differs => Style::new().cyan(),
        Outcome::Skipped => Style::new().dim(),
    }
}

fn leaf_count(count: usize) -> String {
    counted(count, "leaf", "leaves")
}

fn headline(record: &Record, on_every_device: bool) -> String {
    format!("{:<8} {}", colour(Outcome::of(record)).apply_to(label(record)), name(record, on_every_device))
}

fn print_finding(finding: &Finding, outcome: Outcome, detailed: bool, on_every_device: bool, details_left: &mut usize) {
    if let Some(defect) = finding.defect {
        let is_new = matches!(outcome, Outcome::Failed | Outcome::Advisory);
        let note = if is_new { format!(", {}", finding.also_seen()) } else { String::new() };
        let about =
            format!("({}{}): {}", leaf_count(finding.leaf_count()), printable(&note), harm::severity_phrase(defect));
        emit(format!("{} {}", colour(outcome).apply_to(printable(&defect.name)), style(about).dim()));
        if detailed {
            emit(printable(&defect.reason));
        }
    }
    for (index, record) in finding.records.iter().enumerate() {
        emit(headline(record, on_every_device));
        // One example is enough for a defect that is already understood.
        if detailed && *details_left > 0 && (index == 0 || finding.defect.is_none()) {
            *details_left -= 1;
            details(record).lines().for_each(|line| emit(format!("    {line}")));
        }
    }
}

fn print_differences(run: &SavedRun) {
    let findings = digest::findings(run, Outcome::Differs);
    if !findings.is_empty() {
        let names =
            findings.iter().filter_map(|it| Some(format!("{} ({})", it.defect?.name, leaf_count(it.leaf_count()))));
        emit(style(DIFFERENCES).bold().underlined());
        wrapped(&names.collect::<Vec<_>>().join(", "), 2).iter().for_each(emit);
        emit("");
    }
}

fn print_known_defects(run: &SavedRun) {
    let ranks = harm::ranking(harm::entries_of(digest::with_outcome(run, Outcome::Known)), WORST_DEFECTS);
    if ranks.is_empty() {
        return;
    }
    emit(style("Known defects that it met, worst first").bold().underlined());
    for Rank { harm, subject, reason } in &ranks {
        let width = if harm.is_empty() { 0 } else { HARM_WIDTH };
        emit(format!("  {:width$}{}", colour(Outcome::Known).apply_to(harm), on_one_line(subject)));
        wrapped(reason, 2 + HARM_WIDTH).iter().for_each(|line| emit(style(line).dim()));
    }
    emit("summary.md and report.html list each with its leaves, and `hip-graph-cts defects NAME` describes it.\n");
}

/// Indented lines that fit the screen.
fn wrapped(text: &str, indent: usize) -> Vec<String> {
    let (text, indent) = (on_one_line(text), " ".repeat(indent));
    let options = textwrap::Options::new(SCREEN_COLUMNS).initial_indent(&indent).subsequent_indent(&indent);
    let lines = textwrap::wrap(&text, options.word_splitter(textwrap::WordSplitter::NoHyphenation));
    lines.into_iter().filter(|line| !line.trim().is_empty()).map(|line| printable(&line)).collect()
}

fn print_suites(run: &SavedRun, total: &Tally) {
    let suites = digest::group(&run.records, Record::suite);
    let width = suites.keys().map(|suite| suite.len()).max().unwrap_or_default();
    let columns = total.shown();
    let titles: String = columns.iter().map(|outcome| format!("{:>9}", outcome.name())).collect();
    emit(style(format!("\n{:width$}{titles}", "")).bold());
    for (suite, records) in suites {
        let tally = Tally::of(records);
        let cell = |&outcome: &Outcome| match tally[outcome] {
            0 => format!("{:>9}", style("-").dim()),
            count => format!("{:>9}", colour(outcome).apply_to(count)),
        };
        emit(format!("{suite:width$}{}", columns.iter().map(cell).collect::<String>()));
    }
    emit("");
}
