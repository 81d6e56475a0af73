//! The entry of each cause of failures. The script moves them into its own lists.

use std::path::Path;

use itertools::Itertools;
use maud::{Markup, html};

use super::causes::{Cause, Causes};
use crate::manifest::{Defect, Source};
use crate::report::text::{counted, printable};
use crate::report::{borrowing, harm};
use crate::results::Severity;
use crate::select::sources_of;

const MOST_SOURCES: usize = 4;
const MOST_LEAVES: usize = 5;

/// `folder` is that of the results, if they are of one run.
pub fn all(causes: &Causes, folder: Option<&Path>) -> Markup {
    html! { @for cause in &causes.ranked { (entry(cause, folder)) } }
}

fn entry(cause: &Cause, folder: Option<&Path>) -> Markup {
    let (resembled, leaves) = (cause.resembled(), cause.leaves().collect_vec());
    let likeness =
        (!resembled.is_empty()).then(|| format!("Resembles {}", resembled.iter().map(|it| &it.name).join(", ")));
    let gist = cause.defect.map(|note| note.reason.clone()).or(likeness);
    html! {
        article.cause {
            header {
                span.severity { (cause.defect.map_or("unexplained", harm::severity_name)) } " "
                span.id.name { (printable(cause.name)) } " "
                span.reason { (printable(gist.as_deref().unwrap_or("It resembles no known defect."))) }
            }
            .entry {
                @if let Some(note) = cause.defect {
                    p { (printable(&note.reason)) }
                    dl {
                        dt { "Severity" } dd { (harm::severity_phrase(note)) }
                        dt { "Seen in" } dd { (printable(&note.seen_in.join(", "))) }
                        (about(harm::built_in(&note.name), &sources(&leaves)))
                    }
                }
                @for defect in &resembled {
                    p { "It resembles " strong { (defect.name) } ": " (defect.reason) }
                    dl { dt { "Severity" } dd { (defect.severity.map_or("", Severity::name)) } (about(Some(defect), &[])) }
                }
                (next_steps(cause, !resembled.is_empty(), folder))
            }
            p.hint {
                (counted(leaves.len(), "leaf", "leaves")) ": " (printable(&leaves.iter().take(MOST_LEAVES).join(", ")))
                @if leaves.len() > MOST_LEAVES { " and more" }
            }
        }
    }
}

fn sources(leaves: &[&str]) -> Vec<&'static Source> {
    leaves.iter().flat_map(|id| sources_of(id)).unique_by(|source| &source.id).take(MOST_SOURCES).collect()
}

/// The results name a user's own defect, and hold no more of it.
fn about(defect: Option<&Defect>, sources: &[&Source]) -> Markup {
    html! {
        @if let Some(expected) = defect.and_then(|it| it.expected.as_ref()) { dt { "Expected" } dd { (expected) } }
        @let authority = defect.and_then(|it| it.authority.as_ref());
        @if authority.is_some() || !sources.is_empty() {
            dt { "Source" }
            dd {
                @if let Some(authority) = authority { div { (authority) } }
                @for source in sources { div { (link(&source.url, &source.title())) } }
            }
        }
        @if let Some(defect) = defect {
            dt { "Workaround" } dd { (defect.workaround.as_ref().map_or("None is known.", |it| &it.advice)) }
            @if !defect.upstream.is_empty() {
                dt { "Upstream" }
                dd { @for it in &defect.upstream { div { (link(&it.url, &it.url)) @if it.related { " (related)" } } } }
            }
            @if let Some(version) = &defect.fixed_in { dt { "Fixed in" } dd { (version.familiar_name()) } }
        }
    }
}

fn link(url: &str, words: &str) -> Markup {
    html! { a href=(url) target="_blank" rel="noreferrer" { (words) } }
}

fn next_steps(cause: &Cause, resembles: bool, folder: Option<&Path>) -> Markup {
    let Some((header, record)) = cause.first_new() else { return html! {} };
    let program = header.command.first().map_or("hip-graph-cts", String::as_str);
    let folder = folder.map_or("DIR".into(), Path::to_string_lossy);
    let baseline = shlex::try_join([program, "baseline", &folder]).map(|line| line + " >known.yaml");
    let steps = [
        ("Shrink it to a C++ program", Some(record.repro.clone()).filter(|line| !line.is_empty())),
        (
            "Run again with the nearest known failures, so that only what is new is red",
            borrowing::command(header).filter(|_| resembles || cause.defect.is_some()),
        ),
        ("Record this run's failures, for --expect", baseline.ok()),
    ];
    html! {
        @for (title, command) in steps {
            @if let Some(command) = command { h3 { "Next: " (title) } .command { pre { (printable(&command)) } } }
        }
    }
}
