use std::io::Write;

use fastrand::Rng;

use super::*;

/// What comes before a message: up to 6.2, in 6.3, from 6.4 at levels 3 and 4, from 7.13, and with no location.
const HEADS: [&str; 6] = [
    ":3:hip_graph.cpp            :1234: 1263160695 us: [pid:15201 tid:0x7fe49831d740] ",
    ":3:hip_graph.cpp            :87  : 1261707071d us:  ",
    ":3:hip_graph.cpp            :1234: 0000707071 us:  ",
    ":3:hip_graph.cpp            :1234: 91261707071 us: [pid:7 tid: 0x7fe49831d740] ",
    ":3:hip_graph.cpp            :1234: 1261707071 us: [pid:15201 tid: 0x3fa1c] ",
    ":3:                         :0   : 1261707071 us:  ",
];
const FUNCTIONS: [&str; 4] = ["hipGraphInstantiate", "hipGraphInstantiateWithFlags", "hipGraphLaunch_spt", "hipFree"];
const WARNING: &str = "Warning [IsEnoughWorkspace]";

fn watch(order: &[&str]) -> Watch {
    let strings = |items: &[&str]| items.iter().map(|item| item.to_string()).collect();
    let counted = strings(&["hipGraphInstantiate", "hipGraphInstantiate*", "hipGraphLaunch"]);
    Watch {
        counted,
        succeeding: strings(&["hipGraphLaunch*"]),
        order: strings(order),
        texts: strings(&[WARNING, "Returned"]),
    }
}

fn entry(head: &str, function: &str) -> String {
    format!("{head}\x1b[32m {function} ( 0x7ffd, stream:<null>, hipGraphLaunch ( 1 ) ) \x1b[0m\n")
}

fn in_pieces(mut bytes: &[u8], random: &mut Rng, mut take: impl FnMut(&[u8])) {
    let longest = 1 << random.usize(1..18);
    while !bytes.is_empty() {
        take(bytes.split_off(..random.usize(1..=longest).min(bytes.len())).unwrap());
    }
}

/// Calls in any format among returns, remarks and the program's own text, with how often each function is called.
fn random_stream(random: &mut Rng) -> (String, String, [u64; 4]) {
    let (mut stream, mut printed, mut calls) = (String::new(), String::new(), [0; 4]);
    for _ in 0..random.usize(..60) {
        let (head, index) = (HEADS[random.usize(..HEADS.len())], random.usize(..FUNCTIONS.len()));
        let function = FUNCTIONS[index];
        let own = match random.u8(..40) {
            0 => "x".repeat(random.usize(60_000..140_000)),
            1..4 => WARNING[..9].into(),
            4..7 => WARNING[9..].into(),
            7..10 => format!("took 12 us: {function} ( 1 )\n"),
            _ => String::new(),
        };
        printed += &own;
        stream += &own;
        stream += &match random.u8(..4) {
            0 => format!("{head}{function}: Returned hipSuccess : : duration: 12 us\n"),
            1 => format!("{head}[hipGraph] {function} ( captured )\n"),
            _ => {
                calls[index] += 1;
                entry(head, function)
            }
        };
    }
    (stream, printed, calls)
}

#[test]
fn each_call_counts_once_and_the_programs_text_is_whole_however_the_stream_is_cut() {
    let watch = watch(&[]);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (stream, printed, calls) = random_stream(&mut random);
        let (mut from_output, mut output) = (Tally::new(&watch), Output::new(&watch));
        in_pieces(stream.as_bytes(), &mut random, |piece| output.feed(piece, &mut from_output));
        let (mut from_file, mut file) = (Tally::new(&watch), Calls::default());
        in_pieces(stream.as_bytes(), &mut random, |piece| file.feed(piece, &mut from_file));

        for tally in [from_output, from_file] {
            assert_eq!(tally.counts, [calls[0], calls[0] + calls[1], calls[2]], "seed {seed}");
            assert_eq!(tally.total, calls.iter().sum::<u64>(), "seed {seed}");
        }
        let (found, tail) = output.finish();
        assert_eq!(found, [printed.contains(WARNING), false], "seed {seed}");
        assert!(printed.ends_with(&tail) && tail.len() == printed.len().min(1500), "seed {seed}");
    }
}

#[test]
fn a_damaged_byte_costs_two_calls_at_most_and_makes_up_none() {
    let watch = watch(&[]);
    for seed in 0..2000 {
        let mut random = Rng::with_seed(seed);
        let mut stream = HEADS.map(|head| entry(head, "hipFree")).concat().into_bytes();
        let damages = random.u64(1..4);
        for _ in 0..damages {
            let (place, byte) = (random.usize(..stream.len()), *random.choice(b"\n: d[](\x1b\xff\0").unwrap());
            if random.bool() { stream[place] = byte } else { stream.insert(place, byte) }
        }
        let (mut tally, mut output) = (Tally::new(&watch), Output::new(&watch));
        in_pieces(&stream, &mut random, |piece| output.feed(piece, &mut tally));
        assert!((6 - 2 * damages..=6).contains(&tally.total) && tally.counts == [0; 3], "seed {seed}");
    }
}

#[test]
fn a_return_answers_only_a_call_of_its_own_function() {
    for head in HEADS {
        let (launch, variant) = (entry(head, "hipGraphLaunch"), entry(head, "hipGraphLaunch_spt"));
        let returned = |function: &str, code: &str| format!("{head}{function}: Returned {code} : : duration: 3 us\n");
        let lines = [
            returned("hipGraphLaunch", "hipErrorUnknown"),
            launch.clone(),
            returned("hipGraphLaunch", "hipSuccess"),
            variant,
            returned("hipGraphLaunch_spt", "hipErrorInvalidValue"),
            launch,
            returned("hipGraphLaunch_common", "hipSuccess"),
            entry(head, "hipFree"),
            returned("hipFree", "hipSuccess"),
        ];
        let mut tally = Tally::new(&watch(&[]));
        Calls::default().feed(lines.concat().as_bytes(), &mut tally);
        let Returns { calls, successes, failures, first_error } = tally.returns.remove(0);
        assert_eq!((calls, successes, failures, first_error.as_deref()), (3, 1, 1, Some("hipErrorInvalidValue")));
    }
}

#[test]
fn an_endless_line_is_not_kept() {
    let (mut lines, mut passed_on) = (Lines::default(), 0);
    (0..1000).for_each(|_| lines.feed(&[b'x'; 5000], |part| passed_on += part.len()));
    assert!(lines.unfinished().len() <= 64 << 10);
    assert_eq!(passed_on + lines.unfinished().len(), 5_000_000);
}

#[test]
fn files_are_followed_as_they_grow_and_an_order_must_hold_within_one() {
    let folder = tempfile::tempdir().unwrap();
    let (mut files, mut tally) =
        (TraceFiles::new(folder.path()), Tally::new(&watch(&["hipGraphInstantiate*", "hipGraphLaunch"])));
    let mut append = |name: &str, text: &str| {
        let mut file = std::fs::File::options().create(true).append(true).open(folder.path().join(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        assert!(!files.read(&mut tally).unwrap());
        (tally.total, tally.steps)
    };
    let launch = entry(HEADS[0], "hipGraphLaunch");
    assert_eq!(append("calls_1", &launch), (1, 0));
    assert_eq!(append("calls_1", &entry(HEADS[0], "hipGraphInstantiateWithFlags")), (2, 1));
    assert_eq!(append("calls_2", &launch), (3, 1));
    assert_eq!(append("calls_1", &launch[..95]), (3, 1));
    assert_eq!(append("calls_1", &launch[95..]), (4, 2));
}

#[test]
fn any_damaged_stream_gives_the_same_tally_whole_and_in_pieces() {
    let watch = watch(&[]);
    let sample = HEADS.iter().zip(FUNCTIONS.repeat(2)).map(|(head, function)| entry(head, function) + WARNING);
    proptest::proptest!(|(stream in crate::damage::damaged(sample.collect::<String>()), seed in 0..u64::MAX)| {
        let [mut whole, mut cut] = [(); 2].map(|()| (Output::new(&watch), Tally::new(&watch)));
        whole.0.feed(&stream, &mut whole.1);
        in_pieces(&stream, &mut Rng::with_seed(seed), |piece| cut.0.feed(piece, &mut cut.1));
        let [whole, cut] = [whole, cut].map(|(output, tally)| (output.finish(), tally.total, tally.counts));
        assert_eq!(whole, cut, "{}", stream.escape_ascii());
    });
}
