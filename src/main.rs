fn main() -> std::process::ExitCode {
    showreel::run(std::env::args_os())
}
