//! The `skycube` program.

fn main() -> std::process::ExitCode {
    skycube::cli::main()
}
