//! Each command that needs more than a few lines has its own file.

mod build;
mod diff;
mod export;
mod find;
mod fit;
mod fix;
mod install_hook;
mod lint;
pub mod log;
mod textconv;

use strlint::edits::ImportOptions;
use strlint::lint::Rule;
use strlint::report::human;

use super::args::{self, Args, Command};
use super::console;
use crate::host::error::{Failure, Status};
use crate::host::session::Session;

pub fn run(session: &Session, args: &Args) -> Result<Status, Failure> {
    match &args.command {
        None if args.lint.watch => lint::watch(session, &args.lint),
        None => lint::run(session, &args.lint),
        Some(Command::Diff { maps, base }) => diff::run(session, base.as_deref(), maps),
        Some(Command::Log { map }) => log::run(session, map),
        Some(Command::Fit { map, drafts }) => fit::run(session, map, drafts),
        Some(Command::Fix(fix)) => fix::run(session, fix, None),
        Some(Command::Export(export)) if export.for_diff => textconv::run(session, &export.map),
        Some(Command::Export(export)) => export::run(session, export),
        Some(Command::Build(build)) => build::run(session, build),
        Some(Command::Find { text, paths }) => find::run(session, text, paths),
        Some(Command::Import { fix, file, skip_conflicts, by_id }) => {
            let options = ImportOptions { skips_conflicts: *skip_conflicts, by_id: *by_id };
            fix::run(session, fix, Some(fix::ImportRequest { path: file, options }))
        }
        Some(Command::InstallHook { diff: false }) => install_hook::hooks(session),
        Some(Command::InstallHook { diff: true }) => install_hook::textconv(session),
        Some(Command::Lsp { .. }) => Ok(crate::lsp::run(&args.shared.flags())),
        Some(Command::Explain { rule }) => explain(session, rule.as_deref()),
        Some(Command::Completions { shell }) => completions(session, *shell),
    }
}

fn explain(session: &Session, rule_id: Option<&str>) -> Result<Status, Failure> {
    let text = match rule_id.and_then(Rule::named) {
        Some(rule) => human::rule_page(rule, session.lang()),
        None => human::rule_list(session.lang()),
    };
    console::print(session, &text, &[], Status::Pass)
}

fn completions(session: &Session, shell: clap_complete::Shell) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::command(), "strlint", &mut script);
    console::print(session, &String::from_utf8_lossy(&script), &[], Status::Pass)
}
