//! What `explore` prints: its progress, each new finding as it comes, and a summary.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

use console::style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::console::emit_exit;
use super::text::counted;
use super::{Exit, emit, printable};
use crate::explore::{Finding, Findings, Repeats, Subject};
use crate::history::features_of;
use crate::program::{Feature, Features};
use crate::runtime::RuntimeInfo;

/// How often a pipe is told of the progress.
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub struct ExplorationConsole {
    bar: Option<ProgressBar>,
    began: Instant,
    last_line: std::sync::Mutex<Instant>,
}

impl ExplorationConsole {
    pub fn begin(
        runtime: &RuntimeInfo,
        seed: u64,
        programs: Option<u64>,
        left_out: &[Feature],
        avoided: &[Features],
    ) -> Self {
        emit(format!("{} {}", style("Exploring").bold(), printable(&runtime.headline())));
        emit(style(format!("Seed {seed}")).dim());
        if !left_out.is_empty() {
            emit(style(format!("Left out, as this runtime lacks their functions: {}", names(left_out))).dim());
        }
        for together in avoided {
            let together = names(&Vec::from_iter(together.iter().copied()));
            emit(style(format!("Kept apart, as together they can make the GPU fault: {together}")).dim());
        }
        let bar = std::io::stdout().is_terminal().then(|| {
            let front = if programs.is_some() { "{bar:30.cyan/dim}" } else { "{spinner}" };
            let look =
                ProgressStyle::with_template(&format!("{front} {{elapsed}} {{wide_msg:.dim}}")).expect("it is valid");
            let bar = ProgressBar::with_draw_target(programs, ProgressDrawTarget::stdout()).with_style(look);
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        });
        Self { bar, began: Instant::now(), last_line: Instant::now().into() }
    }

    pub fn progress(&self, findings: &Findings) {
        if let Some(bar) = &self.bar {
            bar.set_position(findings.programs);
            bar.set_message(totals(findings));
        } else if let Ok(mut last) = self.last_line.lock()
            && last.elapsed() > LINE_INTERVAL
        {
            *last = Instant::now();
            emit(totals(findings));
        }
    }

    /// `saved` says where its files are, or why there are none.
    pub fn found(&self, finding: &Finding, saved: &str) {
        let mut lines = vec![finding.headline().to_owned(), describe(finding)];
        let also_seen = |defect: &crate::results::DefectNote| {
            format!("It looks like {}, seen in {}.", defect.name, defect.seen_in.join(", "))
        };
        lines.extend(finding.seen_elsewhere.as_ref().map(also_seen));
        lines.extend(saved.lines().map(String::from));
        let body: String = lines.iter().map(|line| format!("\n    {}", printable(line))).collect();
        let text = format!("{} {}, from program {}{body}", style("found").red().bold(), finding.name, finding.first);
        self.bar.as_ref().map_or_else(|| emit(&text), |bar| bar.println(&text));
    }

    pub fn end(&self, findings: &Findings, problems: &[String], exit: Exit) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        let mut known: BTreeMap<&str, u64> = BTreeMap::new();
        for finding in &findings.all {
            finding.known.iter().for_each(|defect| *known.entry(&defect.name).or_default() += finding.count);
        }
        let new = findings.new_ones().map(|it| (it.count, format!("{}: {}", it.name, it.headline())));
        print_counts("Known defects", known.into_iter().map(|(name, count)| (count, name.into())).collect());
        print_counts("New findings", new.collect());
        problems.iter().for_each(|problem| emit(format!("{} {}", style("error:").red().bold(), printable(problem))));
        emit(format!("\n{} in {:.2} s.", totals(findings), self.began.elapsed().as_secs_f64()));
        emit_exit(exit);
    }
}

/// What a shrunk program is like, in a sentence or two.
pub fn describe(finding: &Finding) -> String {
    let (size, features) = match &finding.subject {
        Subject::Graph(program) => {
            let nodes = counted(program.all_nodes().len(), "node", "nodes");
            (format!("{nodes} and {}", counted(program.steps.len(), "step", "steps")), program.features())
        }
        Subject::Calls(script) => (counted(script.steps.len(), "step", "steps"), features_of(script)),
    };
    let features = Vec::from_iter(features);
    let with = if features.is_empty() { String::new() } else { format!(", with {}", names(&features)) };
    match finding.repeats {
        Repeats::Always | Repeats::Sometimes if let Some(obstacle) = &finding.obstacle => {
            format!("Not shrunk, since {obstacle}. It has {size}{with}.")
        }
        Repeats::Always => format!("Shrunk to {size}{with}."),
        Repeats::Sometimes => format!("Shrunk to {size}{with}. It fails only sometimes, so a smaller one may too."),
        Repeats::Never => format!("It has {size}{with}. It did not fail again in a new process."),
        Repeats::Spared => {
            format!("The GPU faulted, so the search ends here; --allow-faults shrinks it. It has {size}{with}.")
        }
        Repeats::Untried => format!("Not shrunk, since the search ended. It has {size}{with}."),
    }
}

fn names(features: &[Feature]) -> String {
    features.iter().map(|feature| feature.name()).collect::<Vec<_>>().join(", ")
}

fn totals(findings: &Findings) -> String {
    let skipped = if findings.skipped > 0 { format!(", {} skipped", findings.skipped) } else { String::new() };
    let new = counted(findings.new_ones().count(), "new finding", "new findings");
    let calls = if findings.calls > 0 { format!(" with {} calls in scripts", findings.calls) } else { String::new() };
    format!(
        "{}{calls}, {} failed{skipped}, {new}",
        counted(findings.programs as usize, "program", "programs"),
        findings.failures()
    )
}

fn print_counts(title: &str, mut rows: Vec<(u64, String)>) {
    if !rows.is_empty() {
        emit(format!("\n{}", style(title).bold().underlined()));
    }
    rows.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    rows.iter().for_each(|(count, text)| emit(format!("{count:>7}  {}", printable(text))));
}
