fn main() -> std::process::ExitCode {
    retort::main_with(&[])
}
