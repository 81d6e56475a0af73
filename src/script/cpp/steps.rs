//! Prints steps.

use itertools::Itertools;

use super::writer::{Variable, Writer, commented};
use crate::script::{Action, Address, Data, Name, Side, Stamp, Step, Within};

/// A loop is a thread's if all of its steps are.
fn thread_of(step: &Step) -> Option<&Name> {
    match &step.action {
        Action::Repeat { steps, .. } => steps.iter().map(thread_of).all_equal_value().ok().flatten(),
        _ => step.thread.as_ref(),
    }
}

fn bytes(data: &Data) -> String {
    match data {
        Data::Fill { fill, size } => format!("Bytes({size}, {fill:#04x})"),
        Data::Ramp { ramp, size } => format!("ramp({size}, {ramp})"),
        Data::Words { words } => format!("words({{{}}})", words.iter().map(|&word| word_literal(word)).join(", ")),
        Data::Bytes { bytes } => format!("Bytes{{{}}}", bytes.iter().map(|byte| format!("{byte:#04x}")).join(", ")),
    }
}

fn word_literal(word: u32) -> String {
    if word < 100_000 { word.to_string() } else { format!("{word:#010x}") }
}

/// A comment with the nodes' names. A recording only numbers them, and not as its variables are numbered.
fn nodes(stamps: &[&Stamp]) -> String {
    if stamps.iter().all(|stamp| stamp.node.parse::<usize>().is_ok()) {
        return String::new();
    }
    format!("  // {}", stamps.iter().map(|stamp| Name::new(&stamp.node)).join(" -> "))
}

fn side_name(side: Side) -> &'static str {
    if side == Side::Host { "host" } else { "device" }
}

impl Writer {
    /// `current` is the thread that the lines are on, and `ends` says that the script ends with these steps.
    pub fn steps(&mut self, steps: &[Step], current: Option<&Name>, ends: bool) {
        let last = steps.last().filter(|_| ends);
        for run in steps.chunk_by(|step, next| thread_of(step) == thread_of(next)) {
            let thread = thread_of(&run[0]);
            let print = |it: &mut Self| {
                run.iter().for_each(|step| {
                    it.action(&step.action, thread, last.is_some_and(|last| std::ptr::eq(last, step)))
                });
            };
            match thread.filter(|_| thread != current) {
                Some(thread) => self.block(&format!("{thread}.run([&] {{"), "});", print),
                None => print(self),
            }
        }
    }

    fn action(&mut self, action: &Action, thread: Option<&Name>, is_last: bool) {
        let addressed = |c_type: &str| Variable { c_type: c_type.into(), is_addressed: true };
        let at = |address: &Address| self.address(address, "char*");
        let stamp = |stamp: &Stamp| at(&stamp.at);
        let line = match action {
            Action::Call(call) => return self.call(call, is_last),
            Action::HostMemory { name, size } => {
                return self.declare(name, Variable::of("char*"), Some(&format!("new char[{size}]()")));
            }
            Action::Counter { name } => return self.declare(name, addressed("Counter"), None),
            Action::Mixer { name, words, count, add } => {
                let value = format!("{{{}, {count}, {add}u}}", at(words));
                return self.declare(name, addressed("Mixer"), Some(&value));
            }
            Action::Write { to, side, data } => format!("write_{}({}, {});", side_name(*side), at(to), bytes(data)),
            Action::Read { from, side, size, holds, within } => {
                let read = format!("read_{}({}, {size})", side_name(*side), at(from));
                match (holds, within) {
                    (None, _) => format!("{read};"),
                    (Some(data), Some(Within { atol, rtol })) => {
                        format!("EXPECT(floats_are_near({read}, {}, {atol:?}, {rtol:?}));", bytes(data))
                    }
                    (Some(Data::Words { words }), None) if let [word] = words[..] => {
                        format!("EXPECT_EQ({}_word({}), {}u);", side_name(*side), at(from), word_literal(word))
                    }
                    (Some(data), None) => format!("EXPECT({read} == {});", bytes(data)),
                }
            }
            Action::ExpectCalls { counter, times } => format!("EXPECT_EQ(await_calls({counter}, {times}), {times}u);"),
            Action::ExpectRuns { stamp: it, times } => {
                format!("EXPECT_EQ(runs({}), {times}u);{}", stamp(it), nodes(&[it]))
            }
            Action::ExpectOrder { first, then } => {
                let names = nodes(&[first, then]);
                format!("EXPECT(ended({0}) != 0 && ended({0}) < started({1}));{names}", stamp(first), stamp(then))
            }
            Action::StartThread { name, stack } => {
                self.declare(name, addressed("Thread"), None);
                format!("{name}.start({stack});")
            }
            Action::JoinThread { name } => format!("{name}.join();"),
            Action::Repeat { times, steps } => {
                let opening = format!("for (int round = 0; round < {times}; round++) {{");
                return self.block(&opening, "}", |it| it.steps(steps, thread, false));
            }
            Action::ExpectNoLeak { of, steps } => {
                let (growth, resource) =
                    (self.scratch("growth"), ["heap", "threads", "descriptors", "device_memory", "mapped_memory"]);
                let opening =
                    format!("long {growth} = growth_in_a_hundred_rounds({}_in_use, [&] {{", resource[*of as usize]);
                self.block(&opening, "});", |it| it.steps(steps, thread, false));
                format!(
                    "if ({growth} >= {}) FAIL(\"%ld {of} are lost in a hundred rounds\\n\", {growth});",
                    of.threshold()
                )
            }
            Action::Note { text } => format!("// {}", commented(text)),
        };
        self.line(&line);
    }
}
