//! What someone meant who named an encoding that `encoding` does not take.

use crate::config::Hint;
use crate::text::Codepage;

/// Names for CP949 that the web's list of labels lacks.
const OTHER_KOREAN_NAMES: [&str; 7] = ["euckr", "euc_kr", "ms949", "uhc", "949", "cp-949", "ansi"];

/// By spelling alone, `euc-kr` is nearest to `utf-8`, which is the opposite of what it means.
pub fn for_name(written: &str) -> Option<Hint> {
    let is_korean = encoding_rs::Encoding::for_label(written.as_bytes())
        == Some(encoding_rs::EUC_KR)
        || OTHER_KOREAN_NAMES.iter().any(|name| name.eq_ignore_ascii_case(written));
    let is_other_codepage =
        !written.eq_ignore_ascii_case("cp949") && written.parse::<Codepage>().is_ok();
    is_korean.then_some(Hint::Cp949).or(is_other_codepage.then_some(Hint::CodepageOption))
}
