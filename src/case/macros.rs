//! The macros that cases are written in.
//!
//! Three of them make raw HIP calls, for one reason: a conformance suite passes the runtime whatever the case chooses,
//! valid or not, and leaves run in a worker process that exists to be lost.

/// Declares a case. Its doc comment is the rule under test.
///
/// `SCOPE` names the innermost case or section, so that sections and generators can register themselves under it and
/// every leaf is known without running anything.
macro_rules! case {
    (
        $(#[doc = $rule:literal])+
        #[tags($($tag:ident),+)]
        $(#[since($($since:literal),+)])?
        $(#[until($($until:literal),+)])?
        $(#[needs($($need:expr),+)])?
        fn $name:ident($t:ident: &$test:ty) -> $outcome:ty $body:block
    ) => {
        const _: () = {
            const SCOPE: $crate::case::Scope = $crate::case::Scope {
                parent: None,
                module: module_path!(),
                name: stringify!($name),
                line: line!(),
                traits: traits!(tags($($tag),+) $(, since($($since),+))? $(, until($($until),+))? $(, needs($($need),+))?),
            };
            #[allow(unsafe_op_in_unsafe_fn)]
            unsafe fn $name($t: &$test) -> $outcome $body
            inventory::submit!($crate::case::Case {
                scope: SCOPE,
                file: Some(file!()),
                rule: concat!($($rule),+),
                // SAFETY: the case chooses its arguments, and its worker may be lost.
                body: |t| unsafe { $name(&$crate::case::TrackedTest(t)) },
            });
        };
    };
}

/// Declares a branch of a case. The body of the case runs afresh for each, and sections nest.
macro_rules! section {
    ($t:ident, $name:ident, $($trait:ident($($detail:tt)*),)* $body:block) => {{
        const PARENT: $crate::case::Scope = SCOPE;
        {
            const SCOPE: $crate::case::Scope = $crate::case::Scope {
                parent: Some(&PARENT),
                module: module_path!(),
                name: stringify!($name),
                line: line!(),
                traits: traits!($($trait($($detail)*)),*),
            };
            inventory::submit!(SCOPE);
            if $t.enters(&SCOPE) $body
        }
    }};
}

/// Runs one variant of a loop under a name, which is a format string. A failure inside ends only this subcase.
macro_rules! subcase {
    ($t:ident, $name:literal, $body:block) => {
        $t.subcase(format!($name), || {
            $body;
            Ok(())
        })?
    };
}

/// Binds each name to one row of its table, and makes a leaf for every combination.
macro_rules! generate {
    ($t:ident, $($name:ident = $table:expr),+ $(,)?) => {
        inventory::submit!($crate::case::Generator {
            scope: SCOPE,
            line: line!(),
            tables: || vec![$((stringify!($name), $crate::case::describe_rows(&$table[..]))),+],
        });
        $(let $name = $t.pick(stringify!($name), &$table[..]);)+
    };
}

/// The rows of these names, from one table or from several with `;` between. A row may add traits, as in
/// `rows!(SHAPES, line, diamond.tags(&[Tag::stress]))`. A name that the table lacks does not compile.
macro_rules! rows {
    ($($table:ident, $($name:ident $(.$trait:ident($($detail:tt)*))*),+);+) => {
        const { [$($($crate::case::row_named(&$table, stringify!($name))$(.$trait($($detail)*))*),+),+] }
    };
}

macro_rules! traits {
    ($($trait:ident($($detail:tt)*)),*) => {{
        let traits = $crate::case::Traits::NONE;
        $(let traits = traits!(@add traits $trait $($detail)*);)*
        traits
    }};
    (@add $traits:ident tags $($tag:ident),+) => {
        $traits.tags(&[$($crate::case::Tag::$tag),+])
    };
    (@add $traits:ident needs $($need:expr),+) => {{
        use $crate::case::Need::*;
        $traits.needs(&[$($need),+])
    }};
    (@add $traits:ident $bound:ident $major:literal, $minor:literal) => {
        $traits.$bound($major, $minor)
    };
}

/// Records a failure unless the condition holds, and goes on. A comparison shows both of its sides.
macro_rules! check {
    ($t:ident, $($condition:tt)+) => {{
        compare!($t, stringify!($($condition)+), [], $($condition)+);
    }};
}

/// Says which step of a sequence the leaf or subcase has reached. Any failure from then on repeats it.
macro_rules! info {
    ($t:ident, $($text:tt)+) => {
        $t.info(format!($($text)+))
    };
}

/// Like `check!`, but a failure ends the leaf or subcase.
macro_rules! require {
    ($t:ident, $($condition:tt)+) => {
        if !compare!($t, stringify!($($condition)+), [], $($condition)+) {
            return Err($crate::case::Stop::Recorded);
        }
    };
}

/// Splits a condition at its comparison, a token at a time.
macro_rules! compare {
    ($t:ident, $source:expr, [$($left:tt)+], ::<$type:ty> $($rest:tt)*) => {
        compare!($t, $source, [$($left)+::<$type>], $($rest)*)
    };
    ($t:ident, $source:expr, [$($left:tt)+], == $right:expr) => {
        compare!(@judge $t, $source, $($left)+, ==, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)+], != $right:expr) => {
        compare!(@judge $t, $source, $($left)+, !=, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)+], <= $right:expr) => {
        compare!(@judge $t, $source, $($left)+, <=, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)+], >= $right:expr) => {
        compare!(@judge $t, $source, $($left)+, >=, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)+], < $right:expr) => {
        compare!(@judge $t, $source, $($left)+, <, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)+], > $right:expr) => {
        compare!(@judge $t, $source, $($left)+, >, $right)
    };
    ($t:ident, $source:expr, [$($left:tt)*], $next:tt $($rest:tt)*) => {
        compare!($t, $source, [$($left)* $next], $($rest)*)
    };
    ($t:ident, $source:expr, [$condition:expr],) => {
        $t.judge($condition, || format!("`{}` does not hold", $source))
    };
    (@judge $t:ident, $source:expr, $left:expr, $operator:tt, $right:expr) => {
        match (&$left, &$right) {
            (left, right) => {
                $t.judge_as(*left $operator *right, || $crate::case::Complaint::comparison($source, &left, &right))
            }
        }
    };
}

/// Checks that one HIP call fails with the code named, and goes on.
macro_rules! refused {
    ($t:ident, $call:expr, $code:ident) => {
        refused!($t, $call, code = $crate::hip::Error::$code)
    };
    ($t:ident, $call:expr, code = $code:expr) => {
        $t.judge_refusal(stringify!($call), $code, || {
            // SAFETY: the case chooses its arguments, and its worker may be lost.
            #[allow(unused_unsafe, reason = "cases also wrap safe methods")]
            let outcome = unsafe { $call };
            outcome.map(drop)
        })?
    };
}

/// Checks that one HIP call succeeds, where that is the rule under test. A failure ends the leaf or subcase.
macro_rules! accepted {
    ($t:ident, $call:expr) => {{
        $t.count_check();
        // SAFETY: the case chooses its arguments, and its worker may be lost.
        #[allow(unused_unsafe, reason = "cases also wrap safe methods")]
        let outcome = unsafe { $call };
        outcome?
    }};
}
