//! Refuses a program that is not well formed, that a device could fault on, or whose result is not defined.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::flat::Flat;
use super::format::{Buffer, Memory, Program, Type, Work};
use crate::manifest::check_identifier;

const MOST_NODES: usize = 10_000;

/// Everything but the steps, which are checked as they are lowered.
pub fn declarations(program: &Program) -> Result<()> {
    let nodes = program.all_nodes();
    ensure!(nodes.len() <= MOST_NODES, "it has {} nodes, and the limit is {MOST_NODES}", nodes.len());
    let tolerances = [program.tolerance.atol, program.tolerance.rtol];
    ensure!(tolerances.iter().all(|bound| bound.is_finite() && *bound >= 0.0), "a tolerance is a number from 0 up");
    let mut names = BTreeSet::new();
    for declared in &program.buffers {
        ensure!(names.insert(&declared.name), "two buffers are named `{}`", declared.name);
        declared.validate().with_context(|| format!("buffer `{}`", declared.name))?;
    }
    for node in nodes {
        check_identifier(&node.name)
            .and_then(|()| work(program, &node.work))
            .with_context(|| format!("node `{}`", node.name))?;
    }
    Ok(())
}

pub fn work(program: &Program, work: &Work) -> Result<()> {
    let used: Vec<&Buffer> = work.buffers().into_iter().map(|name| program.buffer(name)).collect::<Result<_>>()?;
    let shapes: Vec<&[usize]> = used.iter().map(|buffer| &buffer.shape[..]).collect();
    let shapes_fit =
        |fit: bool, rule: &str| if fit { Ok(()) } else { bail!("the shapes {shapes:?} do not fit: {rule}") };
    let all_of_type = |wanted: Type| match used.iter().find(|buffer| buffer.r#type != wanted) {
        Some(other) => bail!("`{}` has type {}, and this kind of node takes {wanted}", other.name, other.r#type),
        None => Ok(()),
    };
    let same_size = || {
        shapes_fit(
            used.windows(2).all(|pair| pair[0].elements() == pair[1].elements()),
            "`to` and `from` need as many elements",
        )
    };
    let is_in_place = work.accesses().0.is_some_and(|to| work.accesses().1.contains(&to));
    match work {
        Work::Mix { to: None, from: Some(_), .. } => bail!("`from` needs a `to`"),
        Work::Mix { .. } => all_of_type(Type::U32).and_then(|()| same_size()),
        Work::Host { .. } if used[0].memory != Memory::Pinned => bail!("a host node needs a buffer in pinned memory"),
        Work::Host { .. } => all_of_type(Type::U32),
        Work::Copy { .. } | Work::Matmul { .. } | Work::BatchNorm { .. } if is_in_place => {
            bail!("it reads its own `to`")
        }
        Work::Copy { elements: None, .. } => all_of_type(used[0].r#type).and_then(|()| same_size()),
        Work::Copy { elements: Some(count), .. } => {
            let fit = used.iter().all(|buffer| (1..=buffer.elements()).contains(count));
            all_of_type(used[0].r#type).and_then(|()| shapes_fit(fit, "`elements` is from 1 to the size of each"))
        }
        Work::Record { event } | Work::Wait { event } => check_identifier(event),
        Work::Allocate { .. } | Work::Free { .. } if used[0].memory != Memory::Graph => {
            bail!("it needs a buffer with `memory: graph`")
        }
        Work::Child { nodes, .. }
            if nodes.iter().any(|node| matches!(node.work, Work::Allocate { .. } | Work::Free { .. })) =>
        {
            bail!("a child cannot allocate or free")
        }
        Work::Axpby { .. } | Work::Relu { .. } => all_of_type(Type::F32).and_then(|()| same_size()),
        Work::Matmul { transpose_a, .. } => {
            let fit = matches!(shapes[..], [&[m, n], a, &[k, columns]] if columns == n && a == if *transpose_a { [k, m] } else { [m, k] });
            all_of_type(Type::F32).and_then(|()| shapes_fit(fit, "`to` is [m, n], `a` is [m, k] and `b` is [k, n]"))
        }
        Work::BatchNorm { .. } => {
            let fit =
                matches!(shapes[..], [to @ &[_, n], from, scale, bias] if to == from && scale == [n] && bias == [n]);
            all_of_type(Type::F32)
                .and_then(|()| shapes_fit(fit, "`to` and `from` are [rows, n], and `scale` and `bias` are [n]"))
        }
        Work::Kernel { function, grid, block, .. } => {
            let source = program.kernel_source.as_ref().context("it needs the program to have a `kernel_source`")?;
            let mut words = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
            ensure!(
                !function.is_empty() && words.any(|word| word == function),
                "the kernel source has no `{function}`"
            );
            ensure!(!grid.contains(&0) && !block.contains(&0), "a grid or a block cannot be empty");
            Ok(())
        }
        _ => Ok(()),
    }
}

/// `works` is what each vertex does, which an update may have changed.
pub fn no_races(flat: &Flat, works: &[&Work]) -> Result<()> {
    // For each buffer, its last writer and those that have read it since.
    let mut uses: BTreeMap<&str, (Option<usize>, Vec<usize>)> = BTreeMap::new();
    for &vertex in &flat.order {
        let (written, read) = works[vertex].accesses();
        for (buffer, writes) in
            read.into_iter().map(|buffer| (buffer, false)).chain(written.map(|buffer| (buffer, true)))
        {
            let (writer, readers) = uses.entry(buffer).or_default();
            let mut rivals = writer.iter().chain(readers.iter().filter(|_| writes));
            if let Some(&rival) = rivals.find(|&&rival| rival != vertex && !flat.precedes(rival, vertex)) {
                bail!(
                    "`{}` and `{}` race for `{buffer}`: one writes it, and no edge orders them",
                    flat.name(rival),
                    flat.name(vertex)
                );
            }
            if writes { (*writer, *readers) = (Some(vertex), Vec::new()) } else { readers.push(vertex) }
        }
    }
    Ok(())
}

/// Graph memory is allocated once, used, and freed once.
pub fn lifetimes(program: &Program, flat: &Flat, works: &[&Work]) -> Result<()> {
    for Buffer { name, .. } in program.buffers.iter().filter(|buffer| buffer.memory == Memory::Graph) {
        let users: Vec<usize> =
            (0..works.len()).filter(|&vertex| works[vertex].buffers().contains(&name.as_str())).collect();
        let of_kind =
            |kind: &str| users.iter().copied().filter(|&vertex| works[vertex].kind() == kind).collect::<Vec<_>>();
        let (&[allocation], &[free]) = (&of_kind("allocate")[..], &of_kind("free")[..]) else {
            bail!("`{name}` is graph memory, so it needs one allocate node and one free node");
        };
        ensure!(
            users[0] == allocation,
            "`{name}` has no address until its allocate node, so that must be listed first"
        );
        let is_within = |&user: &usize| {
            (user == allocation || flat.precedes(allocation, user)) && (user == free || flat.precedes(user, free))
        };
        ensure!(
            users.iter().all(is_within),
            "each use of `{name}` must follow its allocate node and precede its free node"
        );
    }
    Ok(())
}
