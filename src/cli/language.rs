//! The language of the help, and that of the system.

use std::sync::OnceLock;

use strlint::lang::Lang;

/// clap builds its help before it parses, so the language has to be known earlier still.
static HELP_LANG: OnceLock<Lang> = OnceLock::new();

pub fn choose_for_help(asked: Option<Lang>) -> Lang {
    *HELP_LANG.get_or_init(|| asked.unwrap_or_else(system_lang))
}

pub fn say(words: fn(Lang) -> &'static str) -> &'static str {
    words(HELP_LANG.get().copied().unwrap_or_default())
}

pub fn system_lang() -> Lang {
    of_locale(&sys_locale::get_locale().unwrap_or_default())
}

pub fn of_locale(locale: &str) -> Lang {
    if locale.split(['-', '_']).next() == Some("ko") { Lang::Ko } else { Lang::En }
}
