//! The `strlint` command and its language server hold all that touches files, git or the terminal.

#[macro_use]
extern crate strlint;

mod cli;
mod host;
mod lsp;

fn main() -> std::process::ExitCode {
    cli::main()
}
