//! What a rename does to the Korean behind a word. Every expected form here is model-labelled.

use proptest::prelude::*;
use proptest::sample::select;
use strlint::text::korean;
use strlint::text::replace::{self, ReplaceOptions, Replacement};

use crate::sandbox::seeded;

/// Both were written by a model that had not seen the table of endings.
const DIALOGUES: [&str; 2] =
    [include_str!("../korean/dialogue-1.txt"), include_str!("../korean/dialogue-2.txt")];

fn studied(text: &str, old: &str, new: &str) -> Replacement {
    let mut replacement = Replacement::new(old, new, ReplaceOptions::default());
    replacement.study(text);
    replacement
}

/// Gives what each match becomes, with the forms of one that is not certain in braces.
fn outcomes(text: &str, old: &str, new: &str) -> String {
    let mut outcomes = Vec::new();
    for found in studied(text, old, new).matches(text) {
        let forms: Vec<_> = found.spellings.iter().map(|it| it.text.as_str()).collect();
        let forms = forms.join("|");
        outcomes.push(if found.doubt.is_some() { format!("{{{forms}}}") } else { forms });
    }
    outcomes.join(" ")
}

#[track_caller]
fn assert_renames(old: &str, new: &str, cases: &[[&str; 2]]) {
    for [text, expected] in cases {
        assert_eq!(outcomes(text, old, new), *expected, "{text}");
    }
}

#[test]
fn an_ending_is_judged_whole() {
    assert_renames(
        "검객",
        "기사",
        &[
            ["검객이고 검객이면 검객이니까 검객이어서", "기사고 기사면 기사니까 기사여서"],
            ["검객이죠 검객이네 검객이구나 검객이잖아", "기사죠 기사네 기사구나 기사잖아"],
            ["검객이에요 검객이었다 검객이세요 검객이오", "기사예요 기사였다 기사세요 기사요"],
            [
                "검객인가요 검객일까 검객입니까 검객인데요",
                "기사인가요 기사일까 기사입니까 기사인데요",
            ],
            ["검객에겐 검객한텐 검객같은 검객만큼", "기사에겐 기사한텐 기사같은 기사만큼"],
            [
                "검객으로부터 검객과의 검객들이 검객님께서는",
                "기사로부터 기사와의 기사들이 기사님께서는",
            ],
            ["검객아, 검객이야! 검객이랑", "기사야 기사야 기사랑"],
            ["검객이름 검객단 검객이데이", "{기사이름} {기사단} {기사이데이}"],
        ],
    );
    assert_renames(
        "기사",
        "검객",
        &[
            [
                "기사다 기사예요 기사였어 기사여서 기사라고",
                "검객이다 검객이에요 검객이었어 검객이어서 검객이라고",
            ],
            [
                "기사이다 기사죠 기사로 기사나 기사여",
                "검객이다 검객이죠 검객으로 검객이나 검객이여",
            ],
            ["기사가방 기사라인", "{검객가방} {검객라인}"],
        ],
    );
    assert_renames("기사", "은솔", &[["기사로는 기사가 기사를", "은솔로는 은솔이 은솔을"]]);
    assert_renames(
        "기사",
        "마녀",
        &[["기사이다 기사다 기사야 기사고", "마녀이다 마녀다 마녀야 마녀고"]],
    );
}

#[test]
fn of_two_readings_neither_is_chosen() {
    assert_renames(
        "소라",
        "해랑",
        &[
            ["소라야!", "{해랑아|해랑이야}"],
            ["범인은 소라야 틀림없어", "{해랑아|해랑이야}"],
            ["소라네 집", "{해랑네|해랑이네}"],
            ["소라요.", "{해랑이요|해랑이오}"],
            ["소라 가 온다", "{해랑 이|해랑 가}"],
            ["범인은 소라에요", "{해랑에요|해랑이에요}"],
            ["소라 다 왔어", "해랑"],
            ["소라\r\n가 보자", "해랑"],
        ],
    );
    assert_renames("무기", "식량", &[["무기고 열쇠", "{식량이고|식량고}"]]);
    assert_renames("기사", "Knight", &[["기사가 기사의", "{Knight가|Knight이} Knight의"]]);
    assert_renames("Marine", "마법사", &[["Marine이 온다. Marine부대", "마법사가 마법사부대"]]);
    assert_renames("Marine", "Space Marine", &[["Marine이 온다", "Space Marine이"]]);
}

#[test]
fn a_given_name_loses_its_suffix_unless_the_new_word_may_have_one() {
    let line = "해랑이가 해랑이는 해랑이를 해랑이의 해랑이한테 해랑이였어";
    assert_renames("해랑", "소라", &[[line, "소라가 소라는 소라를 소라의 소라한테 소라였어"]]);
    assert_renames("해랑", "민준", &[["해랑이가 해랑이랑", "{민준이가|민준이} 민준이랑"]]);
    assert_renames(
        "해랑",
        "소라",
        &[
            ["해랑이 칼을 뽑았다", "소라가"],
            ["해랑이 덕분에 살았다. 해랑이는?", "{소라가|소라} 소라는"],
            ["해랑이 온다. 해랑이는?", "소라가 소라는"],
            ["해랑이 때문에", "{소라가|소라}"],
            ["해랑이 좀 불러. 해랑아!", "{소라가|소라} 소라야"],
            ["우리 해랑이!", "{소라가|소라}"],
        ],
    );
}

#[test]
fn marks_stand_between_a_word_and_its_particle_and_both_forms_stay() {
    assert_renames(
        "해랑",
        "소라",
        &[
            ["(해랑)을 [해랑]이 죽자 \"해랑\"과 「해랑」은", "소라)를 소라]가 소라\"와 소라」는"],
            ["해랑을(를) 해랑(이)가 해랑은/는 [해랑](으)로", "소라을 소라 소라은 소라"],
            ["검객(해랑)을", "{소라)를|소라)을}"],
            ["해랑(Lv.3)은 해랑(검객)의", "{소라(Lv.3)는|소라(Lv.3)은} 소라"],
        ],
    );
    assert_renames("해랑", "소라", &[["★해랑★이가", "{소라★이가}"]]);
    assert_renames("해랑", "[소라]", &[["해랑을", "[소라]를"]]);
    assert_renames("해랑", "소라(검객)", &[["해랑을", "{소라(검객)를|소라(검객)을}"]]);
}

#[test]
fn an_ending_behind_any_other_gap_is_a_choice() {
    let gaps = ["...", "…", "★", " ★", "♥", "-", "~", "!", " (전사)", "\r\n", "... ", "\"", "/"];
    for gap in gaps {
        let outcome = outcomes(&format!("소라{gap}는 떠났다"), "소라", "해랑");
        assert_eq!(outcome, format!("{{해랑{gap}은|해랑{gap}는}}"));
    }
    assert_renames(
        "소라",
        "해랑",
        &[
            ["[ 소라 ]가 왔다", "해랑 ]이"],
            ["[소라]나 배고파", "{해랑]이나|해랑]나}"],
            ["소라 랑 같이", "{해랑 이랑|해랑 랑}"],
            ["범인은 소라 다.", "{해랑 이다|해랑 다}"],
            ["소라! 이 바보야. 소라, 가! 소라: 나 간다. 소라 [가 봐]", "해랑 해랑 해랑 해랑"],
        ],
    );
}

/// Each of these was certain and wrong until Kiwi disagreed with it.
#[test]
fn what_the_analyser_found_is_in_doubt() {
    for [text, old] in [
        ["기술이 4가지 있습니다", "가"],
        ["UN기지", "기"],
        ["위로의 뜻으로", "위"],
        ["죽은 플레이어의 카운트다운", "카운트"],
        ["성큰 콜로니", "콜로"],
        ["돈 도는 곳", "도"],
        ["아는 사이", "아"],
        ["사기캐 아님?", "아"],
        ["우와, 정말?", "우"],
        ["아이고, 벌써", "아이"],
        ["세상에, 천장이", "세상"],
        ["말없이 닦았다", "말"],
    ] {
        assert!(outcomes(text, old, "검객").starts_with('{'), "{text}");
    }
}

#[test]
fn a_word_of_one_syllable_starts_many_others() {
    assert_renames("검", "창", &[["검을 검이다 검들이 검은 옷", "창을 창이다 창들이 {창은}"]]);
    assert_renames("사", "넷", &[["사가 사과 사다가", "넷이 {넷과} {넷이다가|넷다가}"]]);
}

/// Gives what `wrong-particle` advises for these edits.
fn advice(edits: &[[&str; 2]]) -> Vec<String> {
    let edits: Vec<_> = edits.iter().map(|&[old, new]| korean::OldAndNew { old, new }).collect();
    let mut advice = Vec::new();
    for found in korean::mismatches(&edits, edits.iter().copied()).into_iter().flatten() {
        let forms: Vec<_> = found.forms.iter().map(|it| found.word.stem.clone() + it).collect();
        advice.push(forms.join("|"));
    }
    advice
}

#[test]
fn only_the_endings_of_a_word_that_was_evidently_renamed_are_wrong() {
    let edits = [
        ["이건 기사야, 조심해", "이건 검객야, 조심해"],
        ["그는 기사여서 강하다", "그는 검객여서 강하다"],
        ["소라야!", "민준야!"],
        ["적이 온다", "가까이 온다"],
        ["많이 먹어라", "기꺼이 먹어라"],
        ["바다로 가는 길", "진입로 가는 길"],
        ["그가 떠나는 날", "그가 늙는 날"],
        ["기사가 필요하다", "건축가 필요하다"],
    ];
    assert_eq!(advice(&edits), ["검객아|검객이야", "검객이어서"]);
}

#[test]
fn a_rewording_that_is_made_twice_is_no_rename() {
    for edits in [
        [["싸우는 자", "살아남는 자"], ["싸우다", "살아남다"]],
        [["떠나는 날", "늙는 날"], ["떠나는 왕", "늙는 왕"]],
        [["적이 온다", "기어이 온다"], ["적이 왔다", "기어이 왔다"]],
        [["기사가 필요해", "건축가 필요해"], ["기사가 있다", "건축가 있다"]],
        [["검객이 온다", "사무라이 온다"], ["검객이 간다", "사무라이 간다"]],
        [["Purchase", "구입"], ["Purchase price: 100", "구입가: 100"]],
        [["Honour", "잠깐 들를 곳의 명예요"], ["Half", "1/2을 잃고 2/3를 얻다"]],
        [["소라", "해랑"], ["[소라]나 배고파", "[해랑]나 배고파"]],
        [["Supply", "보급"], ["Supply route", "보급로"]],
    ] {
        assert_eq!(advice(&edits), [""; 0], "{edits:?}");
    }
}

#[test]
fn a_rename_is_seen_from_english_to_a_number_and_behind_a_bracket() {
    for (edits, expected) in [
        ([["Knight", "검객"], ["Knight가 온다", "검객가 온다"]], "검객이"),
        ([["Knight", "검객"], ["The knight has come", "검객가 왔다"]], "검객이"),
        ([["기사", "분대3"], ["기사가 온다", "분대3가 온다"]], "분대3이"),
        ([["기사의 칼", "검객의 칼"], ["(기사)가 온다", "(검객)가 온다"]], "검객이"),
        ([["기사가 온다", "검객이 온다"], ["기사와 함께", "검객와 함께"]], "검객과"),
        ([["해랑", "소라"], ["해랑이가 온다", "소라이가 온다"]], "소라가"),
    ] {
        assert_eq!(advice(&edits), [expected], "{edits:?}");
    }
}

#[test]
fn a_form_that_is_wrong_in_any_word_needs_no_evidence() {
    let new = "검객를 기사으로 2을 검객(을)를 기사(검객)를 기사을(를)";
    assert_eq!(advice(&[["Hello", new]]), ["검객을", "기사로", "2를"]);
}

#[test]
fn right_lines_draw_nothing_whichever_lines_they_replace() {
    let [first, second] = DIALOGUES.map(|text| Vec::from_iter(text.lines()));
    for shift in 0..20 {
        let pairs = first[shift..].iter().zip(&second);
        let edits: Vec<_> = pairs.flat_map(|(&one, &other)| [[one, other], [other, one]]).collect();
        assert_eq!(advice(&edits), [""; 0]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..seeded() })]

    /// The pieces are those that make matches touch, overlap and end inside codes and brackets.
    #[test]
    fn any_choice_of_forms_keeps_every_code_and_no_match_goes_unlisted(
        [text, old, new] in [pieces(12), pieces(3), pieces(3)],
        form in 0_usize..3,
    ) {
        let typed = [&old, &new].map(|it| strlint::text::notation::escape(it));
        let replacement = studied(&text, &typed[0], &typed[1]);
        let matches = replacement.matches(&text);
        let chosen = matches.iter().map(|it| &it.spellings[form % it.spellings.len()]);
        let result = replace::rewritten(&text, chosen);
        if !old.contains('\x04') {
            prop_assert!(result.matches('\x04').count() >= text.matches('\x04').count());
        }
        if new.contains('왕') && !old.contains('왕') {
            prop_assert_eq!(matches.len(), replacement.count(&text));
        }
        advice(&[[&text, &result], [&old, &new]]);
    }
}

fn pieces(most: usize) -> impl Strategy<Value = String> {
    let pieces = [
        "해랑", "소라", "왕", "이", "가", "를", "야", "으로", "2", "a", "An", "İ", "(", ")", "]",
        "/", " ", " ", "\r\n", "\n", "\r", "\x04", "\u{1112}", "\u{1161}",
    ];
    prop::collection::vec(select(pieces.to_vec()), 0..=most).prop_map(|it| it.concat())
}
