//! "달빛 등대", a story of our own that is as long as a test needs, and the sample map made of it.

use super::map::{Charset, Line, Map, Use};

const SPEAKERS: [&str; 5] = ["등대지기", "해랑", "선장", "소라", "우편배달부"];

/// The lengths of these lists share no factor, so thousands of lines come out different.
const WHEN: [&str; 11] = [
    "보름달이 뜨던 밤에",
    "안개가 걷히기 전에",
    "지난겨울 폭풍이 오던 날",
    "썰물이 가장 멀리 나갔을 때",
    "새벽 종이 세 번 울리고 나서",
    "마지막 배가 떠난 뒤에",
    "별똥별이 쏟아지던 날",
    "등불이 처음 꺼진 밤에",
    "장마가 끝나 갈 무렵",
    "모두가 잠든 사이에",
    "첫눈이 내리던 아침에",
];
const WHAT: [&str; 13] = [
    "누군가 등대의 렌즈를 떼어 갔어.",
    "절벽 아래에서 푸른 빛을 보았지.",
    "바다가 낯선 노래를 불렀어.",
    "유리병에 든 편지가 밀려왔어.",
    "갈매기들이 한꺼번에 섬을 떠났지.",
    "나침반이 남쪽만 가리키기 시작했어.",
    "부두에 젖은 발자국이 찍혀 있었어.",
    "가라앉은 배의 돛대가 떠올랐지.",
    "항해 일지의 마지막 장이 사라졌어.",
    "동굴 안에서 종소리가 들려왔어.",
    "그물에 은빛 열쇠가 걸려 나왔지.",
    "섬의 시계가 모두 멈춰 버렸어.",
    "수평선에 없던 섬이 나타났어.",
];
const SO: [&str; 7] = [
    "날이 밝으면 같이 가 보자.",
    "이 이야기는 아무에게도 하지 마.",
    "그래서 소라를 기다린 거란다.",
    "이제는 소라가 불을 밝혀 줘.",
    "그 뒤로 나는 배를 타지 않아.",
    "믿기 어렵겠지만 정말이야.",
    "서두르지 않으면 길이 닫힐 거야.",
];

pub fn line(number: usize) -> String {
    let pick = |list: &[&'static str]| list[number % list.len()];
    format!("\x07{}\x04: {} {} {}", pick(&SPEAKERS), pick(&WHEN), pick(&WHAT), pick(&SO))
}

/// Fits as CP949 and overflows as UTF-8, with something for every step of the plan to save.
pub fn sample() -> Map {
    const PLACES: [&str; 6] = ["등대", "부두", "절벽", "동굴", "난파선", "우체국"];
    let mut strings = vec![
        Line::new(Use::Title, "\x03달빛 등대"),
        Line::new(Use::Description, "불이 꺼진 등대섬에서 사라진 렌즈를 찾는 이야기입니다."),
        Line::new(Use::Force, "등대섬 사람들"),
        Line::new(Use::Unit, "\x1F해랑"),
        Line::new(Use::Briefing, "\x04보름달이 지기 전에 \x03등대\x04의 불을 다시 밝히세요."),
    ];
    for scene in 0..90 {
        let (chapter, place) = (scene / 6 + 1, PLACES[scene % 6]);
        strings.push(Line::new(Use::Comment, format!("{chapter}장 {place}에서 나누는 대화")));
        let lines = 4 + scene * 7 % 4 + usize::from(scene % 17 == 5) * 3;
        for _ in 0..lines {
            strings.push(Line::message(line(strings.len())));
        }
        strings.push(Line::new(Use::Location, format!("{chapter}장 {place} 입구")));
        if scene % 6 == 5 {
            strings.push(Line::message("\x13\x03항해 일지\x04에 새 이야기가 기록되었습니다."));
            strings.push(Line::new(Use::Switch, format!("{chapter}장 완료")));
        }
        if scene % 20 == 9 {
            strings.push(Line::new(Use::None, format!("(옛 대사) {}", line(2000 + scene))));
        }
    }
    Map { encoding: Charset::Cp949, actions_per_trigger: Some(64), ..Map::of(strings) }
}
