//! Draws a program's graph as SVG, top down, with a broken edge in red.

use anyhow::Result;

use super::flat::Flat;
use super::format::{Program, Step};

const BOX: [usize; 2] = [104, 40];
const CELL: [usize; 2] = [128, 88];
const MARGIN: usize = 24;
const RED: &str = "#c62828";
const GREY: &str = "#555";

/// `broken` is a pair of nodes that ran in the wrong order. The program's names are plain, so none needs escaping.
pub fn draw(program: &Program, broken: Option<(&str, &str)>) -> Result<String> {
    let flat = Flat::of(program)?;
    let broken = broken.map(|(from, to)| anyhow::Ok((flat.find(from)?, flat.find(to)?))).transpose()?;
    let mut rows = vec![0; flat.vertices.len()];
    for &vertex in &flat.order {
        rows[vertex] = flat.vertices[vertex].dependencies.iter().map(|&from| rows[from] + 1).max().unwrap_or(0);
    }
    let in_row = |row: usize, before: usize| rows[..before].iter().filter(|&&other| other == row).count();
    let widest = rows.iter().map(|&row| in_row(row, rows.len())).max().unwrap_or(0).max(3);
    // The middle of a vertex's top edge.
    let top = |vertex: usize| {
        let (row, column) = (rows[vertex], in_row(rows[vertex], vertex));
        (MARGIN + (widest - in_row(row, rows.len()) + 2 * column + 1) * CELL[0] / 2, MARGIN + row * CELL[1])
    };
    let arrow = |from: usize, to: usize| {
        let (((x1, y1), (x2, y2)), y) = ((top(from), top(to)), top(from).1 + BOX[1]);
        // An edge that skips a row bends round what lies between.
        let bend = if rows[to] > rows[from] + 1 && x1.abs_diff(x2) < CELL[0] { CELL[0] } else { 0 };
        let (colour, width) = if broken == Some((from, to)) { (RED, 3) } else { (GREY, 1) };
        let dashes = if flat.vertices[to].dependencies.contains(&from) { "" } else { r#" stroke-dasharray="6 4""# };
        let path = format!("M{x1},{y} Q{},{} {x2},{y2}", (x1 + x2) / 2 + bend, (y1 + BOX[1] + y2) / 2);
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes} marker-end="url(#tip{width})"/>"#
        )
    };
    let node = |vertex: usize| {
        let ((x, y), name, it) = (top(vertex), flat.name(vertex), &flat.vertices[vertex]);
        let is_held = program
            .steps
            .iter()
            .any(|step| matches!(step, Step::Launch { hold, .. } if hold.iter().any(|held| held == name)));
        let kind = match (it.node.work.kind(), it.is_end_of_child) {
            ("child", ends) => {
                if ends {
                    "child ends"
                } else {
                    "child starts"
                }
            }
            ("mix", _) => {
                if is_held {
                    "slow kernel"
                } else {
                    "kernel"
                }
            }
            (kind, _) => kind,
        };
        let (fill, [width, height]) = (if is_held { "#ffe9b3" } else { "#eef2f7" }, BOX);
        format!(
            r#"<rect x="{}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}" stroke="{GREY}"/><text x="{x}" y="{}" font-weight="bold">{name}</text><text x="{x}" y="{}" font-size="11">{kind}</text>"#,
            x - width / 2,
            y + 17,
            y + 32
        )
    };
    let tip = |(colour, width): (&str, usize)| {
        format!(
            r#"<marker id="tip{width}" viewBox="0 0 10 10" refX="9" refY="5" markerUnits="userSpaceOnUse" markerWidth="11" markerHeight="11" orient="auto"><path d="M0,0 L10,5 L0,10 z" fill="{colour}"/></marker>"#
        )
    };
    let (width, height) =
        (2 * MARGIN + widest * CELL[0] + CELL[0] / 2, MARGIN + (rows.iter().max().unwrap_or(&0) + 1) * CELL[1]);
    let edges = (0..rows.len()).flat_map(|to| flat.vertices[to].dependencies.iter().map(move |&from| (from, to)));
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="14" text-anchor="middle">"#
        ),
        format!(r#"<rect width="100%" height="100%" fill="white"/>{}"#, [(GREY, 1), (RED, 3)].map(tip).concat()),
    ];
    lines.extend(edges.filter(|&edge| Some(edge) != broken).chain(broken).map(|(from, to)| arrow(from, to)));
    lines.extend((0..rows.len()).map(node));
    lines.extend(broken.map(|(from, to)| {
        format!(
            r#"<text x="{}" y="{}" fill="{RED}">{} started before {} ended</text>"#,
            width / 2,
            height - 16,
            flat.name(to),
            flat.name(from)
        )
    }));
    Ok(lines.join("\n") + "\n</svg>\n")
}
