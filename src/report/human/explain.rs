//! `strlint explain`: the list of rules, or one rule's page.

use super::page::{BOLD, Page, paint};
use crate::lang::{Lang, tr};
use crate::lint::{RULES, Rule};

pub fn rule_list(lang: Lang) -> String {
    let mut page = Page::default();
    for rule in &RULES {
        page.line(title(rule, lang));
        page.paragraph(rule.summary(lang));
    }
    page.line(tr!(
        lang,
        "\nFor one rule's page: strlint explain RULE",
        "\n자세히 보려면: strlint explain 규칙이름"
    ));
    page.finish()
}

pub fn rule_page(rule: &Rule, lang: Lang) -> String {
    let mut page = Page::default();
    page.line(title(rule, lang));
    for line in rule.page(lang).lines().skip(1) {
        match line.strip_prefix("## ") {
            Some(heading) => page.line(paint(BOLD, heading)),
            None => page.paragraph(line),
        }
    }
    page.finish()
}

fn title(rule: &Rule, lang: Lang) -> String {
    let level = rule.defaults().level.severity().map_or("off", |severity| severity.name(lang));
    format!("{} ({level})", paint(BOLD, rule.id))
}
