//! Cases that are wrong on purpose, to show that the harness and the reference runtime catch them.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use super::fixtures::*;
use super::registry::{expand, validate};
use super::{Case, Environment, Finish, Leaf, Outcome, Stop, Tag, TrackedTest as Test, leaves, row};
use crate::hip::calls::*;
use crate::hip::trace::SharedTrace;
use crate::hip::*;
use crate::runtime::Target;

const SUITES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/suites");

fn leaves_of(name: &'static str) -> Vec<Leaf> {
    expand(inventory::iter::<Case>().filter(|case| case.scope.module == module_path!() && case.scope.name == name))
}

/// Runs each leaf of a case on the reference, and returns its message, which is empty for a pass.
fn run(name: &'static str, seed: u64) -> Vec<String> {
    static ENVIRONMENT: LazyLock<Mutex<Environment>> = LazyLock::new(|| {
        let runtime = Target::Reference.load(Vec::new(), false).unwrap();
        install(runtime.table, SharedTrace::create().unwrap());
        let (program, target, code) = (Default::default(), Target::Reference, runtime.code);
        Mutex::new(Environment { program, target, runtime: runtime.info, code, toolchain: None, device: 0, peer: None })
    });
    let environment = ENVIRONMENT.lock().unwrap();
    let message = |leaf: &Leaf| {
        let finish = leaf.execute(&environment, seed);
        ledger::disown_all();
        match finish {
            Finish::Failed(message) | Finish::Skipped(_, message) | Finish::TimedOut(message) => message,
            Finish::Passed | Finish::PassedWithNote(_) => String::new(),
        }
    };
    leaves_of(name).iter().map(message).collect()
}

case!(
    /// Fails with the path that it took.
    #[tags(core)]
    #[since(6, 1)]
    fn tree(t: &Test) -> Outcome {
        generate!(t, x = [1, 2]);
        section!(t, outer, tags(smoke), since(7, 0), {
            generate!(t, y = [row("a", 10), row("b", 20).tags(&[Tag::parity])]);
            section!(t, inner, {
                check!(t, x + y == 0);
            });
        });
        section!(t, plain, {
            check!(t, x == 0);
        });
        Ok(())
    }
);

#[test]
fn sections_nest_and_generators_multiply() {
    let leaves = leaves_of("tree");
    let ids: Vec<&str> = leaves.iter().map(|leaf| leaf.id.split_once("/tree/").unwrap().1).collect();
    assert_eq!(ids[..4], ["x=1/outer/y=a/inner", "x=1/outer/y=b/inner", "x=1/plain", "x=2/outer/y=a/inner"]);
    assert_eq!(leaves[1].declared_tags, [Tag::parity, Tag::smoke]);
    assert_eq!([leaves[1].since, leaves[2].since], [Some(Version::new(7, 0)), Some(Version::new(6, 1))]);
    let values: Vec<String> =
        run("tree", 0).iter().map(|message| message.split(['s', ',']).nth(2).unwrap().trim().into()).collect();
    assert_eq!(values, ["11", "21", "1", "12", "22", "2"]);
}

#[test]
fn a_duplicate_id_and_a_second_basis_are_refused() {
    let leaf = leaves()[0].clone();
    assert!(validate(&[leaf.clone(), leaf.clone()]).unwrap_err().ends_with("is declared twice"));
    let mut two_bases = leaf;
    two_bases.declared_tags = vec![Tag::core, Tag::parity];
    assert!(validate(&[two_bases]).unwrap_err().contains("exactly one"));
}

case!(
    /// Each section is a way to get a case wrong.
    #[tags(core)]
    fn careless(t: &Test) -> Outcome {
        let (data, stream) = (Words::new(t)?, Stream::new()?);
        section!(t, checks_nothing, {});
        if stream.is_null() {
            section!(t, unreachable, {});
        }
        section!(t, goes_on_then_stops, {
            check!(t, 1 > 2);
            require!(t, stream.is_null());
            check!(t, 3 > 4);
        });
        section!(t, wrong_code, {
            refused!(t, hipGraphCreate(NULL, 0), NotSupported);
        });
        section!(t, failed_call, {
            Graph::NULL.destroy()?;
        });
        section!(t, does_not_wait, {
            data.step(1).enqueue(stream)?;
            data.check_steps(t, &[1])?;
        });
        section!(t, overruns, {
            step_at(Memory::new(Place::Device, Words::BYTES - 4)?.start(), 1).enqueue(stream)?;
            accepted!(t, stream.synchronize());
        });
        section!(t, trusts_new_memory, {
            check!(t, Memory::new(Place::Device, 2)?.read()? == [0, 0]);
        });
        section!(t, leaks, {
            accepted!(t, Graph::new());
            ledger::disown_all();
        });
        Ok(())
    }
);

#[test]
fn careless_cases_fail_with_their_cause() {
    let causes = [
        "the leaf checked nothing",
        "careless/unreachable was never entered",
        "`1 > 2` does not hold; left is 1, right is 2 (src/case/tests.rs:",
        "hipGraphCreate gave InvalidValue, wanted NotSupported; in `hipGraphCreate(NULL, 0)`",
        "hipGraphDestroy gave InvalidValue, wanted Success (src/case/tests.rs:",
        "bytes were not written",
        "a kernel touches memory outside any allocation",
        "left is [205, 205]",
        "the leaf leaks graphs",
    ];
    let messages = run("careless", 0);
    assert_eq!(messages.len(), causes.len());
    for (message, cause) in messages.iter().zip(causes) {
        assert!(message.contains(cause), "{message:?} lacks {cause:?}");
    }
    assert_eq!(messages[2].lines().count(), 2, "check! goes on, and require! stops");
}

case!(
    /// Each section fails in some of its subcases.
    #[tags(core)]
    fn varied(t: &Test) -> Outcome {
        section!(t, each_ends_alone, {
            for n in 0..4 {
                subcase!(t, "variant {n}", {
                    t.stop_if_failed()?;
                    info!(t, "step {n}");
                    require!(t, n != 0);
                    (n == 1).then(|| Graph::NULL.destroy()).transpose()?;
                    check!(t, n != 2);
                    t.stop_if_failed()?;
                    check!(t, n < 0);
                });
            }
            check!(t, 1 > 2);
        });
        section!(t, nested, {
            subcase!(t, "outer", {
                subcase!(t, "inner", { check!(t, 1 > 2) });
                t.stop_if_failed()?;
                check!(t, 3 > 4);
            });
            t.stop_if_failed()?;
            check!(t, 5 > 6);
        });
        section!(t, after_a_failed_set_up, {
            check!(t, 1 > 2);
            subcase!(t, "guarded", {
                t.stop_if_failed()?;
                check!(t, 3 > 4);
            });
        });
        section!(t, many, {
            for n in 0..64 {
                subcase!(t, "variant {n}", { (0..30).for_each(|_| check!(t, n < 0)) });
            }
        });
        section!(t, skips, {
            subcase!(t, "first", { Err(Stop::Skip("needs more"))? });
            check!(t, 1 > 2);
        });
        section!(t, times_out, {
            subcase!(t, "first", { Err(t.time_out("too slow"))? });
            check!(t, 1 > 2);
        });
        Ok(())
    }
);

#[test]
fn every_subcase_runs_and_is_named_in_its_failures() {
    let messages = run("varied", 0);
    let lines = |section: usize| messages[section].lines().map(|line| line.split(" (src").next().unwrap()).collect();
    let [each_ends_alone, nested, guarded, many, skips, times_out]: [Vec<&str>; 6] = std::array::from_fn(lines);
    assert_eq!(
        each_ends_alone,
        [
            "`n != 0` does not hold; left is 0, right is 0; with variant 0, step 0",
            "hipGraphDestroy gave InvalidValue, wanted Success; with variant 1, step 1",
            "`n != 2` does not hold; left is 2, right is 2; with variant 2, step 2",
            "`n < 0` does not hold; left is 3, right is 0; with variant 3, step 3",
            "`1 > 2` does not hold; left is 1, right is 2",
        ]
    );
    assert_eq!(nested, ["`1 > 2` does not hold; left is 1, right is 2; with outer, inner"]);
    assert_eq!(guarded, ["`1 > 2` does not hold; left is 1, right is 2"]);
    assert_eq!(many.len(), 20 + 63, "past the limit, each subcase keeps its first failure");
    assert!(many[82].ends_with("with variant 63"));
    assert_eq!([skips, times_out], [["needs more"], ["too slow; with first"]]);
}

case!(
    /// Each section has a call that gives another code than is wanted.
    #[tags(core)]
    fn miscoded(t: &Test) -> Outcome {
        section!(t, refused_all_the_same, {
            refused!(t, Graph::NULL.destroy(), NotSupported);
        });
        section!(t, accepted, {
            refused!(t, Graph::new()?.destroy(), InvalidValue);
        });
        t.stop_if_failed()?;
        check!(t, 1 > 2);
        Ok(())
    }
);

#[test]
fn a_leaf_goes_on_after_a_refusal_with_the_wrong_code() {
    assert_eq!(Vec::from_iter(run("miscoded", 0).iter().map(|message| message.lines().count())), [2, 1]);
}

case!(
    /// Each section fails inside a fixture, on the line that is marked.
    #[tags(core)]
    fn far_from_home(t: &Test) -> Outcome {
        let (work, change) = (KERNEL.example(t)?, Change::kernel_value(t)?);
        section!(t, in_a_boxed_closure, {
            work.check(t, true)?; // here
        });
        section!(t, by_a_check_in_a_fixture, {
            HOST.example(t)?.check(t, true)?; // here
        });
        section!(t, by_a_refused_call, {
            Timeline::new(1)?.check_launches(t, Exec::NULL, &[])?; // here
        });
        section!(t, through_the_standard_library, {
            t.on_a_small_stack(|| Graph::NULL.destroy().map_err(Stop::from))?; // here
        });
        section!(t, on_another_thread, {
            t.on_another_thread(|| {
                let work = HOST.example(t)?;
                work.check(t, true) // here
            })?;
        });
        section!(t, in_a_subcase, {
            subcase!(t, "first", {
                change.check(t, &[OLD])?; // here
            });
        });
        Ok(())
    }
);

#[test]
fn a_failure_in_a_fixture_points_at_the_line_of_the_case() {
    let marked = (1..).zip(include_str!("tests.rs").lines()).filter(|(_, line)| line.ends_with("// here"));
    let wanted: Vec<String> = marked.map(|(number, _)| format!("(src/case/tests.rs:{number})")).collect();
    let messages = run("far_from_home", 0);
    assert_eq!(Vec::from_iter(messages.iter().map(|message| message.rsplit(' ').next().unwrap())), wanted);
}

case!(
    /// Assumes an order that no edge gives.
    #[tags(core)]
    fn racy(t: &Test) -> Outcome {
        let data = Words::new(t)?;
        Shape { nodes: 2, edges: &[] }.build(|index| data.step(index as u32))?.graph.run()?;
        data.check_steps(t, &[0, 1])
    }
);

#[test]
fn the_seed_decides_the_order_of_independent_nodes() {
    let messages = || (0..20).map(|seed| run("racy", seed).concat()).collect::<Vec<String>>();
    let has_wrong_bytes: Vec<bool> = messages().iter().map(|it| it.contains("bytes are wrong")).collect();
    assert!(has_wrong_bytes.contains(&true) && has_wrong_bytes.contains(&false));
    assert!(messages().iter().all(|it| it.contains("nothing orders them")));
    assert_eq!(messages(), messages());
}

fn suite_files() -> Vec<PathBuf> {
    let children = |path: PathBuf| path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    children(SUITES.into()).flat_map(children).flat_map(children).collect()
}

/// Whether it has the likes of `SHAPES[1]`, `SHAPES[1..]` or `SHAPES[..2]`.
fn indexes_a_table(line: &str) -> bool {
    line.match_indices('[').any(|(at, _)| {
        let name = line[..at].rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
        let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
        is_constant && line[at + 1..].trim_start_matches(['.', '=']).starts_with(char::is_numeric)
    })
}

/// An index says nothing to a reader, and means another row once the table grows.
#[test]
fn no_case_picks_a_row_by_index() {
    assert!(indexes_a_table("a = SHAPES[1]") && indexes_a_table("ROUTES[..2]") && !indexes_a_table("&ROUTES[..]"));
    for file in suite_files() {
        let source = std::fs::read_to_string(&file).unwrap();
        assert_eq!(source.lines().find(|line| indexes_a_table(line)), None, "use `rows!` in {}", file.display());
    }
}

/// A file without a `mod` line would register nothing and say nothing.
#[test]
fn every_file_in_suites_has_leaves() {
    let files = suite_files().into_iter();
    let mut on_disk: Vec<String> =
        files.map(|file| file.strip_prefix(SUITES).unwrap().with_extension("").display().to_string()).collect();
    let mut registered: Vec<String> = leaves().iter().map(|leaf| leaf.case.scope.suite_path()).collect();
    on_disk.sort();
    registered.sort();
    registered.dedup();
    assert_eq!(on_disk, registered);
    assert!(on_disk.iter().all(|path| path.ends_with("/positive") || path.ends_with("/negative")));
}
