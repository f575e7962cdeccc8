//! The last sound of a word, which decides the form of its ending.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Vowel,
    /// Any final consonant but ㄹ.
    Consonant,
    Rieul,
}

impl Sound {
    const ALL: &[Self] = &[Self::Vowel, Self::Consonant, Self::Rieul];

    /// Gives the sounds that a word may end in. Spelling settles it only for Hangul and numbers.
    pub fn at_end_of(word: &str) -> &'static [Self] {
        /// Unicode orders the syllables so that the remainder names the final consonant.
        const FINALS: u32 = 28;
        const NO_FINAL: u32 = 0;
        const RIEUL: u32 = 8;
        let Some(syllable) = last_spoken(word) else { return Self::ALL };
        match (u32::from(syllable) - u32::from('가')) % FINALS {
            NO_FINAL => &[Self::Vowel],
            RIEUL => &[Self::Rieul],
            _ => &[Self::Consonant],
        }
    }
}

fn last_spoken(word: &str) -> Option<char> {
    /// A last 0 is read as 영, 십, 백, 천, 만 or 억, which all take the same forms.
    const DIGITS: [char; 10] = ['영', '일', '이', '삼', '사', '오', '육', '칠', '팔', '구'];
    let last = word.chars().next_back()?;
    if is_syllable(last) {
        return Some(last);
    }
    let digit = last.to_digit(10)?;
    // The number in a name such as MP3 is as often read in English, and a fraction is read backwards.
    let name = word.trim_end_matches(|it: char| it.is_ascii_digit());
    if name.ends_with(|it: char| it.is_ascii_alphabetic() || it == '/') {
        return None;
    }
    Some(DIGITS[digit as usize])
}

pub fn is_syllable(character: char) -> bool {
    matches!(character, '가'..='힣')
}
