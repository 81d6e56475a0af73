use std::fmt::Write;

use proptest::prelude::*;

use super::forms::Source;
use super::*;
use crate::damage::damaged;
use crate::fetching::fetched;
use crate::hip::abi::errors_in;

const SAMPLE: &str = include_str!("../../manifests/recordings/pytorch/shared_pool.jsonl");

fn steps_in(bytes: &[u8]) -> anyhow::Result<usize> {
    let (mut reader, _) = Reader::open(bytes)?;
    std::iter::from_fn(|| reader.read().transpose()).try_fold(0, |count, line| line.map(|_| count + 1))
}

#[test]
fn a_file_that_is_cut_anywhere_keeps_its_whole_lines() {
    for end in (SAMPLE.find('\n').unwrap() + 1..SAMPLE.len()).step_by(97) {
        let lines = SAMPLE[..=end].matches('\n').count() - 1;
        assert_eq!(steps_in(&SAMPLE.as_bytes()[..end]).unwrap(), lines, "cut at {end}");
    }
}

proptest! {
    #[test]
    fn damage_gives_an_error_or_steps(bytes in damaged(&SAMPLE[..SAMPLE.len() / 16])) {
        _ = steps_in(&bytes).map_err(|error| assert!(!error.to_string().is_empty()));
    }
}

/// Each struct of parameters, by CUPTI's name for its function, with its members.
fn structs_in(header: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    header.split("typedef struct ").filter_map(|text| {
        let (name, rest) = text.split_once("_params_st {")?;
        let members = rest.split_once('}')?.0.split(';').filter_map(|it| it.trim().rsplit([' ', '*']).next());
        Some((name, members.filter(|it| !it.is_empty()).collect()))
    })
}

#[test]
#[ignore = "needs tools"]
fn every_argument_that_is_read_of_a_cuda_call_is_a_member_of_cuptis_struct() {
    let forms = Forms::of_cuda();
    for major in [12, 13] {
        let (mut source, mut checked) = ("#include <cuda.h>\n#include <cuda_runtime_api.h>\n".to_string(), 0);
        for file in ["generated_cuda_runtime_api_meta.h", "generated_cuda_meta.h"] {
            let header = fetched("get-cuda", &format!("cupti-{major}")).join("include").join(file);
            writeln!(source, "#include {header:?}").unwrap();
            for (name, members) in structs_in(&std::fs::read_to_string(header).unwrap()) {
                let unversioned = name.rsplit_once("_v").filter(|(_, version)| version.len() >= 4).map(|it| it.0);
                let Some(form) = forms.by_name.get(name).or_else(|| forms.by_name.get(unversioned?)) else { continue };
                checked += 1;
                for (field, place) in form.parameters.iter().zip(&form.sources) {
                    let (Source::At(at), size) = (place, field.layout.size) else { continue };
                    let is_it = |it| {
                        format!(
                            "offsetof({name}_params, {it}) == {at} && sizeof((({name}_params*)0)->{it}) >= {size} || "
                        )
                    };
                    let any: String = members.iter().map(is_it).collect();
                    writeln!(source, "_Static_assert({any} 0, \"{name} {}\");", field.name).unwrap();
                }
            }
        }
        assert!(checked > 250, "only {checked}");
        // CUPTI's headers also have the driver's first forms, whose types CUDA's no longer define.
        let mut errors = errors_in(&fetched("get-cuda", &major.to_string()).join("include"), &source);
        errors.retain(|error| !error.contains("unknown type name"));
        assert_eq!(errors, [""; 0], "CUDA {major}");
    }
}
