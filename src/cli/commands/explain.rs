//! `strlint explain [RULE]`.

use strlint::lint::Rule;
use strlint::report::human;

use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;

pub fn run(session: &Session, rule: Option<&str>) -> Result<Status, Failure> {
    let text = match rule.and_then(Rule::named) {
        Some(rule) => human::rule_page(rule, session.lang()),
        None => human::rule_list(session.lang()),
    };
    session.print(&text, &[], Status::Pass)
}
