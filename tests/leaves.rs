//! Every leaf as a test: on the reference runtime, unless `HIP_GRAPH_CTS_ARGS` names another.

fn main() -> std::process::ExitCode {
    hip_graph_cts::libtest_main(env!("CARGO_BIN_EXE_hip-graph-cts").into())
}
