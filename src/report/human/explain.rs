//! `strlint explain` shows the list of rules, or one rule's page.

use super::{BOLD, Page, paint};
use crate::lang::Lang;
use crate::lint::Rule;
use crate::report::words as say;

pub fn rule_list(lang: Lang) -> String {
    let mut page = Page::default();
    for rule in Rule::all() {
        page.line(title(rule, lang));
        page.paragraph(rule.summary(lang));
    }
    page.line("");
    page.line(say::one_rule(lang));
    page.finish()
}

pub fn rule_page(rule: Rule, lang: Lang) -> String {
    let mut page = Page::default();
    page.line(title(rule, lang));
    // The page's own first line is its title.
    for line in rule.page(lang).lines().skip(1) {
        match line.strip_prefix("## ") {
            Some(heading) => page.line(paint(BOLD, heading)),
            None => page.paragraph(line),
        }
    }
    page.finish()
}

fn title(rule: Rule, lang: Lang) -> String {
    let level = match rule.defaults().level.severity() {
        Some(severity) => severity.name(lang),
        None => "off",
    };
    format!("{} ({level})", paint(BOLD, rule.id()))
}
