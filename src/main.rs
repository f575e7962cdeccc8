//! The `strlint` command.

fn main() -> std::process::ExitCode {
    strlint::cli_main()
}
