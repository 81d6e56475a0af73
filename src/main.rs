fn main() -> std::process::ExitCode {
    hip_graph_cts::main()
}
