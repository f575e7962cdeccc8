//! Many Korean particles have two forms, and the last sound of the word before them decides which:
//! 검객이 but 기사가. So a word that is changed can leave a wrong particle behind it.

/// The two forms of a particle.
#[derive(Clone, Copy)]
struct Pair {
    after_consonant: &'static str,
    after_vowel: &'static str,
    usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Strict,
    /// A word that ends in ㄹ takes the form for a vowel: 칼로.
    VowelAfterRieul,
    /// The form with 이 is right after a vowel too: 기사이다.
    OptionalAfterVowel,
}

/// A form comes before any shorter one that it starts with.
const PAIRS: [Pair; 18] = {
    use Usage::{OptionalAfterVowel, Strict, VowelAfterRieul};
    const fn pair(after_consonant: &'static str, after_vowel: &'static str, usage: Usage) -> Pair {
        Pair { after_consonant, after_vowel, usage }
    }
    [
        pair("으로", "로", VowelAfterRieul),
        pair("이랑", "랑", Strict),
        pair("이에요", "예요", Strict),
        pair("이었", "였", OptionalAfterVowel),
        pair("이나", "나", Strict),
        pair("이란", "란", Strict),
        pair("이라", "라", OptionalAfterVowel),
        pair("이여", "여", OptionalAfterVowel),
        pair("이며", "며", OptionalAfterVowel),
        pair("이든", "든", OptionalAfterVowel),
        pair("이다", "다", OptionalAfterVowel),
        pair("이지", "지", OptionalAfterVowel),
        pair("이야", "야", Strict),
        pair("이", "가", Strict),
        pair("은", "는", Strict),
        pair("을", "를", Strict),
        pair("과", "와", Strict),
        pair("아", "야", Strict),
    ]
};

/// The particles that have one form behind any word.
const UNCHANGING: [&str; 27] = [
    "의",
    "에",
    "에게",
    "에서",
    "에게서",
    "께",
    "께서",
    "한테",
    "한테서",
    "도",
    "만",
    "들",
    "님",
    "씨",
    "까지",
    "부터",
    "처럼",
    "보다",
    "마저",
    "조차",
    "밖에",
    "뿐",
    "마다",
    "하고",
    "입니다",
    "인",
    "인가",
];
/// The endings that only ever follow a particle, as in 으로서, 이라고 and 이었어요.
const CONTINUING: [&str; 9] = ["서", "써", "고", "면", "니", "어", "요", "던", "습니다"];
const MOST_PARTICLES: usize = 4;

/// Whether the rest of a word is nothing but particles, as in 기사에게는 and unlike 기사단.
pub fn is_ending(rest: &str) -> bool {
    is_chain(rest, &[], MOST_PARTICLES)
}

fn is_chain(rest: &str, also: &[&'static str], most: usize) -> bool {
    let paired = PAIRS.iter().flat_map(|pair| [pair.after_consonant, pair.after_vowel]);
    let forms = paired.chain(UNCHANGING).chain(also.iter().copied());
    let mut behind = forms.filter_map(|form| rest.strip_prefix(form));
    rest.is_empty() || most > 0 && behind.any(|rest| is_chain(rest, &CONTINUING, most - 1))
}

/// A particle that has two forms, as it stands in a text.
#[derive(Clone, Copy)]
pub struct Particle {
    pub form: &'static str,
    pair: Pair,
}

impl Particle {
    /// Finds the one that the rest of a word starts with. 야 is taken for the 이야 of "it is", unless
    /// someone `is_called` by it.
    pub fn starting(rest: &str, is_called: bool) -> Option<Self> {
        let pairs = PAIRS
            .into_iter()
            .filter(|it| !(is_called && rest == "야" && it.after_consonant != "아"));
        let mut forms = pairs.flat_map(|pair| {
            [pair.after_consonant, pair.after_vowel].map(|form| Self { form, pair })
        });
        forms.find(|it| {
            rest.strip_prefix(it.form)
                .is_some_and(|rest| is_chain(rest, &CONTINUING, MOST_PARTICLES - 1))
        })
    }

    /// The form that belongs behind this character, or `None` if its sound is not known.
    pub fn form_behind(self, last: char) -> Option<&'static str> {
        let Pair { after_consonant, after_vowel, usage } = self.pair;
        Some(match (final_consonant(last)?, usage) {
            (NO_FINAL, Usage::OptionalAfterVowel) => self.form,
            (NO_FINAL, _) | (RIEUL, Usage::VowelAfterRieul) => after_vowel,
            _ => after_consonant,
        })
    }

    /// Whether a verb with this stem and ending would look the same, as 먹는 and 있다 do.
    pub fn may_end_verb(self, last: char) -> bool {
        /// Hardly any noun ends in ㄵ, ㄶ, ㄷ, ㅀ, ㅄ, ㅆ, ㅈ or ㅎ.
        const FINALS_OF_VERBS: [u32; 8] = [5, 6, 7, 15, 18, 20, 22, 27];
        const STEMS: &str = "먹죽남잡막읽웃입넘씻뽑갚쫓묶담숨참뺏뚫뜯겪꺾씹벗감삼솟";
        let is_stem = STEMS.contains(last)
            || final_consonant(last).is_some_and(|it| FINALS_OF_VERBS.contains(&it));
        ["다", "지"].contains(&self.form)
            || is_stem && ["는", "나", "라", "든", "여"].contains(&self.form)
    }
}

const NO_FINAL: u32 = 0;
const RIEUL: u32 = 8;

/// Unicode orders the syllables so that the remainder tells. A digit is read as its syllable.
fn final_consonant(last: char) -> Option<u32> {
    const DIGITS: &str = "영일이삼사오육칠팔구";
    let spoken =
        last.to_digit(10).and_then(|digit| DIGITS.chars().nth(digit as usize)).unwrap_or(last);
    is_syllable(spoken).then(|| (u32::from(spoken) - u32::from('가')) % 28)
}

pub fn is_syllable(character: char) -> bool {
    matches!(character, '가'..='힣')
}

/// A particle follows the word inside these marks: "기사"가.
pub fn is_closing_mark(character: char) -> bool {
    "\"'’”]>」』》〉".contains(character)
}

/// Whether what follows a word shows that someone is called by it: "소라야, 가자".
pub fn is_call(behind_word: Option<char>) -> bool {
    matches!(behind_word, Some(',' | '~' | ' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_particle_takes_the_form_of_the_sound_before_it() {
        for (last, rest, form) in [
            ('객', "가", "이"),
            ('사', "은", "는"),
            ('객', "와는", "과"),
            ('칼', "으로", "로"),
            ('객', "로부터", "으로"),
            ('객', "였다", "이었"),
            ('사', "이다", "이다"),
            ('사', "이랑", "랑"),
            ('객', "야", "이야"),
            ('2', "을", "를"),
            ('7', "으로", "로"),
        ] {
            assert_eq!(Particle::starting(rest, false).unwrap().form_behind(last), Some(form));
        }
        assert_eq!(Particle::starting("야", true).unwrap().form_behind('객'), Some("아"));
        assert_eq!(Particle::starting("가", false).unwrap().form_behind('x'), None);
    }

    #[test]
    fn more_of_the_word_is_no_ending() {
        assert!(["", "에게는", "들이", "님께서도", "이라고"].into_iter().all(is_ending));
        assert!(!["단", "가족", "이름", "고", "서"].into_iter().any(is_ending));
    }
}
