//! What the top of the page says of a run.

use itertools::Itertools;
use junit_report::OffsetDateTime;
use maud::{Markup, Render, html};

use crate::manifest::familiar_name;
use crate::report::harm;
use crate::report::text::{facts, first_line, printable, target_of, with_variables};
use crate::report::{Exit, Judgement, Outcome, Tally, Terms};
use crate::results::{Header, Incident, IncidentKind, Part, gaps};
use crate::runtime::Kind;

/// For each [`Outcome`]: its value in the address, the one name that it has on the page, and its colour.
pub const OUTCOMES: [[&str; 3]; Outcome::ALL.len()] = [
    ["pass", "pass", "good"],
    ["regression", "new failure", "bad"],
    ["fixed", "fixed", "good"],
    ["known", "known failure", "unsure"],
    ["difference", "intended difference", "idle"],
    ["advisory", "hardening failure", "unsure"],
    ["skip", "skip", "idle"],
    ["not_run", "not run", "bad"],
];

pub struct Banner<'a> {
    parts: &'a [Part<'a>],
    pub name: String,
    pub title: String,
    tone: &'static str,
    grounds: Vec<String>,
    facts: Vec<(&'static str, String)>,
    scores: Option<(&'static [&'static str], Vec<Vec<String>>)>,
    /// Its place, where there are several.
    number: Option<usize>,
}

impl<'a> Banner<'a> {
    pub fn of_each(sides: &'a [Vec<Part<'a>>], terms: Option<&Terms>) -> Vec<Self> {
        let mut banners = sides.iter().map(|parts| Self::of(parts, terms)).collect_vec();
        let are_distinct = banners.iter().map(|banner| &banner.name).all_unique();
        for (index, banner) in banners.iter_mut().enumerate().filter(|_| sides.len() > 1) {
            banner.number = Some(index);
            banner.name.extend((!are_distinct).then(|| format!(", run {}", index + 1)));
        }
        banners
    }

    fn of(parts: &'a [Part<'a>], terms: Option<&Terms>) -> Self {
        let (mut facts, mut scores) = (facts(parts), None);
        let is_qualification = parts.iter().any(|part| part.header.on_every_device());
        let (title, tone, mut grounds) = match terms.filter(|_| is_qualification) {
            Some(terms) => {
                let judgement = Judgement::of(parts, terms);
                scores = Some(judgement.score_table());
                facts.push(("Mustpass", judgement.list_name()));
                (judgement.title(), tone(judgement.exit()), judgement.grounds())
            }
            None => outcome(parts, terms.is_some()),
        };
        grounds.extend(worst_defect(parts));
        let name = match parts.iter().find_map(|part| part.header.runtime.as_ref()) {
            Some(runtime) if runtime.kind == Kind::Amd => match familiar_name(runtime.version) {
                release if release != runtime.version.to_string() => format!("ROCm {release}"),
                version => format!("HIP {version}"),
            },
            Some(runtime) if runtime.kind == Kind::Nvidia => format!("CUDA {}", runtime.version),
            Some(_) => "Reference".into(),
            None => "No runtime".into(),
        };
        let first = parts.iter().find_map(|part| part.records.first());
        let name = name + &first.map(|record| with_variables(&record.environment)).unwrap_or_default();
        facts.retain(|(name, _)| *name != "Target");
        Self { parts, name, title, tone, grounds, facts, scores, number: None }
    }

    /// The release, the date, the selection and the options.
    fn occasion(&self) -> String {
        let headers = || self.parts.iter().map(|part| part.header);
        let started = headers().map(|header| header.started).min().unwrap_or_default();
        let date = OffsetDateTime::from_unix_timestamp(started as i64)
            .map(|time| format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute()));
        let is_modelled = headers().flat_map(|header| &header.runtime).any(|runtime| runtime.emulated);
        let name = format!("{}{}", self.name, if is_modelled { ", emulated" } else { "" });
        let asked = [headers().map(selection).unique().join("; "), options(self.parts[0].header)];
        [name].into_iter().chain(date).chain(asked).filter(|it| !it.is_empty()).join(" · ")
    }

    /// How many leaves have each outcome. One whose devices or repeats disagree counts under each of its own.
    fn totals(&self) -> Vec<([&'static str; 3], usize)> {
        let records = self.parts.iter().flat_map(|part| part.records);
        let counts = records.map(|record| (Outcome::of(record) as usize, &record.id)).unique().counts_by(|it| it.0);
        counts.into_iter().sorted().map(|(outcome, leaves)| (OUTCOMES[outcome], leaves)).collect()
    }
}

impl Render for Banner<'_> {
    fn render(&self) -> Markup {
        let (totals, run) = (self.totals(), self.number.map(|number| format!("&run={number}")).unwrap_or_default());
        html! {
            article.run.(self.tone) {
                h2 { (printable(&self.title)) }
                p.occasion { (printable(&self.occasion())) }
                .bar aria-hidden="true" {
                    @for ([_, _, tone], leaves) in &totals { span.(tone) style={ "flex: " (leaves) } {} }
                }
                .pills {
                    @for ([value, name, tone], leaves) in &totals {
                        a.pill.(tone) href={ "#status=" (value) (run) "&view=results" } { (name) ": " (leaves) } " "
                    }
                }
                details open {
                    summary { "What was tested, and the grounds" }
                    .account {
                        div {
                            p.target { (printable(&target_of(self.parts))) }
                            ul { @for line in &self.grounds { li { (printable(line)) } } }
                        }
                        @if let Some((titles, rows)) = &self.scores {
                            .scores { table {
                                tr { @for title in *titles { th scope="col" { (title) } } }
                                @for row in rows {
                                    tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } }
                                }
                            } }
                        }
                        dl { @for (name, value) in &self.facts { dt { (name) } dd { (printable(value)) } } }
                    }
                }
            }
        }
    }
}

fn selection(header: &Header) -> String {
    let Some(selection) = &header.selection else { return String::new() };
    let plan = selection.plan.iter().map(|plan| format!("the plan {plan}"));
    match plan.chain(selection.specs.iter().cloned()).join(" ") {
        // Results that do not say which expectations they took do not give their specs either.
        words if words.is_empty() && header.expectations.is_some() => "the default leaves".into(),
        words => words,
    }
}

/// The words of the command, but for those that the banner gives in another way or that say where the results went.
fn options(header: &Header) -> String {
    const LEFT_OUT: [&str; 5] = ["--out", "--runtime", "--plan", "--shard-index", "--shard-count"];
    let specs = header.selection.as_ref().map_or(&[][..], |selection| &selection.specs);
    let kept = header.command.iter().tuple_windows().filter(|(before, word)| {
        let name = word.split('=').next().unwrap_or_default();
        !LEFT_OUT.contains(&name) && !LEFT_OUT.contains(&before.as_str()) && !specs.contains(word) && *word != "run"
    });
    kept.map(|(_, word)| word).join(" ")
}

fn worst_defect(parts: &[Part]) -> Option<String> {
    let failures = parts.iter().flat_map(|part| part.records).filter(|record| record.status.is_failure());
    let groups = harm::by_defect(harm::entries_of(failures));
    let worst = groups.iter().find_map(|&(note, _)| note.filter(|note| !harm::is_difference(note)))?;
    Some(format!("the worst defect that it met is {} ({})", worst.name, harm::severity_name(worst)))
}

fn tone(exit: Exit) -> &'static str {
    match exit {
        Exit::Expected => "good",
        Exit::NewFailure => "bad",
        _ => "unsure",
    }
}

/// What stands in for the verdict where there is none. Gaps matter only if the parts are `meant_whole`.
fn outcome(parts: &[Part], meant_whole: bool) -> (String, &'static str, Vec<String>) {
    let gaps = if meant_whole { gaps(parts) } else { Vec::new() };
    let gaps = gaps.into_iter().map(|message| Incident { kind: IncidentKind::CutShort, message });
    let incidents: Vec<Incident> = parts.iter().flat_map(|part| part.header.incidents.clone()).chain(gaps).collect();
    let tally = Tally::of(parts.iter().flat_map(|part| part.records));
    let exit = Exit::given(&tally, &incidents, parts.iter().any(|part| part.header.has_its_own_expectations()));
    let (title, tone) = match exit {
        Exit::Expected if tally[Outcome::Known] > 0 => ("Known failures, and no new ones", "unsure"),
        Exit::Expected if tally[Outcome::Advisory] > 0 => ("Hardening failures, and no others", "unsure"),
        Exit::Expected => ("Nothing unexpected", tone(exit)),
        Exit::NewFailure => ("New failures", tone(exit)),
        Exit::Fixed => ("Known failures now pass", tone(exit)),
        Exit::AllSkipped => ("Everything was skipped", tone(exit)),
        Exit::NothingSelected => ("Nothing was selected", tone(exit)),
        _ => ("The run is incomplete", tone(exit)),
    };
    let mut grounds: Vec<String> = incidents.iter().map(|incident| first_line(&incident.message).into()).collect();
    grounds.push(match parts {
        [only] if only.header.shard().is_some() => {
            "this is one shard: the report command merges it with the others".into()
        }
        _ => "this is no verdict on conformance, which needs a run with --plan qualification".into(),
    });
    (title.into(), tone, grounds)
}
