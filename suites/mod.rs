//! The cases. A leaf's id starts with its file's path here.

/// Makes a raw HIP call outside the body of a case, as in a table.
macro_rules! call {
    ($call:expr) => {{
        // SAFETY: the case chooses its arguments, and its worker may be lost.
        #[allow(unused_unsafe, reason = "cases also wrap safe methods")]
        unsafe {
            $call
        }
    }};
}

mod api {
    mod errors {
        mod negative;
    }
    mod exports {
        mod positive;
    }
    mod lookup {
        mod negative;
        mod positive;
    }
    mod nulls {
        mod negative;
    }
}

mod capture {
    mod aftermath {
        mod negative;
    }
    mod attributes {
        mod negative;
        mod positive;
    }
    mod bounds {
        mod negative;
        mod positive;
    }
    mod calls {
        mod negative;
        mod positive;
    }
    mod default_streams {
        mod negative;
        mod positive;
    }
    mod dependencies {
        mod negative;
        mod positive;
    }
    mod forks {
        mod negative;
        mod positive;
    }
    mod forms {
        mod negative;
        mod positive;
    }
    mod into_graph {
        mod negative;
        mod positive;
    }
    mod modes {
        mod negative;
        mod positive;
    }
    mod offences {
        mod negative;
        mod positive;
    }
    mod pools {
        mod negative;
        mod positive;
    }
    mod replay {
        mod negative;
        mod positive;
    }
    mod scripts {
        mod positive;
    }
    mod status {
        mod negative;
        mod positive;
    }
}

mod context {
    mod green {
        mod negative;
        mod positive;
    }
    mod histories {
        mod positive;
    }
    mod primary {
        mod negative;
        mod positive;
    }
    mod settings {
        mod negative;
        mod positive;
    }
    mod stack {
        mod negative;
        mod positive;
    }
}

mod golden {
    mod bundles {
        mod positive;
    }
}

mod graph {
    mod arguments {
        mod positive;
    }
    mod calls {
        mod positive;
    }
    mod changes {
        mod negative;
        mod positive;
    }
    mod clone {
        mod negative;
        mod positive;
    }
    mod copies {
        mod positive;
    }
    mod costs {
        mod positive;
    }
    mod destroyed {
        mod negative;
    }
    mod dot {
        mod negative;
        mod positive;
    }
    mod edges {
        mod negative;
        mod positive;
    }
    mod edits {
        mod negative;
        mod positive;
    }
    mod enable {
        mod negative;
        mod positive;
    }
    mod exhaustion {
        mod negative;
    }
    mod exit {
        mod positive;
    }
    mod histories {
        mod positive;
    }
    mod ids {
        mod positive;
    }
    mod instantiate {
        mod negative;
        mod positive;
    }
    mod launch {
        mod negative;
        mod positive;
    }
    mod leaks {
        mod positive;
    }
    mod lifetime {
        mod negative;
        mod positive;
    }
    mod order {
        mod positive;
    }
    mod programs {
        mod positive;
    }
    mod queries {
        mod positive;
    }
    mod repetition {
        mod positive;
    }
    mod replay {
        mod positive;
    }
    mod routes {
        mod positive;
    }
    mod scale {
        mod positive;
    }
    mod threads {
        mod positive;
    }
    mod update {
        mod negative;
        mod positive;
    }
    mod user_objects {
        mod negative;
        mod positive;
    }
}

mod libraries {
    mod hipdnn {
        mod negative;
        mod positive;
    }
    mod miopen {
        mod negative;
        mod positive;
    }
    mod probe {
        mod positive;
    }
}

mod memcpy {
    mod arrays {
        mod negative;
        mod positive;
    }
    mod batches {
        mod negative;
        mod positive;
    }
    mod drv {
        mod negative;
        mod positive;
    }
    mod linear {
        mod negative;
        mod positive;
    }
    mod pitched {
        mod negative;
        mod positive;
    }
    mod symbol {
        mod negative;
        mod positive;
    }
}

mod nodes {
    mod adders {
        mod negative;
        mod positive;
    }
    mod attributes {
        mod negative;
        mod positive;
    }
    mod batch {
        mod negative;
        mod positive;
    }
    mod child {
        mod negative;
        mod positive;
    }
    mod counters {
        mod negative;
        mod positive;
    }
    mod empty {
        mod positive;
    }
    mod event {
        mod negative;
        mod positive;
    }
    mod generic {
        mod negative;
        mod positive;
    }
    mod host {
        mod negative;
        mod positive;
    }
    mod kernel {
        mod negative;
        mod positive;
    }
    mod libraries {
        mod positive;
    }
    mod lifetimes {
        mod negative;
        mod positive;
    }
    mod memory {
        mod negative;
        mod positive;
    }
    mod memset {
        mod negative;
        mod positive;
    }
    mod origins {
        mod positive;
    }
    mod provisions {
        mod positive;
    }
    mod semaphores {
        mod negative;
        mod positive;
    }
    mod setters {
        mod negative;
        mod positive;
    }
    mod sorts {
        mod positive;
    }
    mod varieties {
        mod positive;
    }
}

mod workloads {
    mod gromacs {
        mod positive;
    }
    mod kokkos {
        mod positive;
    }
    mod llama_cpp {
        mod positive;
    }
    mod miopen {
        mod positive;
    }
    mod pytorch {
        mod positive;
    }
    mod rccl {
        mod positive;
    }
    mod xla {
        mod positive;
    }
}
