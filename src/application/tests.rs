use proptest::prelude::*;

use super::detours::Detours;
use super::stage::{Staged, stage};
use super::*;
use crate::damage::damaged;
use crate::runtime::Target;
use crate::script::{Action, Step};

fn staged(recording: &Recording) -> Staged {
    stage(recording, &Target::Reference.load(Vec::new(), false).unwrap().info, false, &Detours::default())
}

fn built_in() -> Vec<&'static [u8]> {
    let files = super::built_in::BUILT_IN.dirs().flat_map(include_dir::Dir::files);
    files.filter(|file| file.path().extension().is_some_and(|it| it == "jsonl")).map(|file| file.contents()).collect()
}

#[test]
fn every_call_of_the_frameworks_is_judged_and_their_kernels_are_counted_and_ordered() {
    assert_eq!(built_in().len(), 7);
    for text in built_in() {
        let Staged { script, mistakes, gaps } = staged(&Recording::read(text).unwrap());
        assert_eq!(Vec::from_iter(mistakes.0.keys().chain(gaps.0.keys())), [""; 0]);
        let has = |is_it: fn(&Action) -> bool| script.steps.iter().any(|step| is_it(&step.action));
        assert!(has(|it| matches!(it, Action::ExpectRuns { times: 1.., .. })));
        assert!(has(|it| matches!(it, Action::ExpectOrder { .. })));
    }
}

#[test]
fn a_long_recording_keeps_its_start_and_whatever_is_new() {
    let text = std::str::from_utf8(built_in()[0]).unwrap();
    let call =
        |function: &str| format!("{{\"do\":\"call\",\"function\":\"{function}\",\"arguments\":{{\"stream\":null}}}}\n");
    let (header, waits) = (text.lines().next().unwrap(), call("hipStreamSynchronize").repeat(30_000));
    let recording = Recording::read(format!("{header}\n{waits}{}", call("hipStreamQuery")).as_bytes()).unwrap();
    assert_eq!((recording.steps.len(), recording.thinned), (20_001, 10_000));
    assert!(matches!(recording.steps.last(), Some(Step { origin: Some(30_002), .. })));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn whatever_opens_can_be_staged(bytes in damaged(built_in()[0])) {
        if let Ok(recording) = Recording::read(&bytes[..]) {
            prop_assert!(!staged(&recording).script.steps.is_empty());
        }
    }
}
