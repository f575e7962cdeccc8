const ENGLISH = {
  title: "strlint report",
  overview: "All maps, fullest first",
  back: "← All maps",
  noMaps: "No maps were found.",
  unreadable: "unreadable",
  states: { fits: "✓ fits", near: "! nearly full", over: "✕ over", strx: "", unlimited: "" },
  bytes: (/** @type {string} */ count) => (count === "1" ? "1 byte" : `${count} bytes`),
  payload: (/** @type {string} */ bytes) =>
    `This compiled map also holds ${bytes} of EUD code. It is not text, and is left out here.`,
  picture: "What fills the table",
  pictureHint: "Area is bytes. Point at a string to read it; click to go to its row.",
  fileOrder: "File order",
  pastLimit: "past the limit",
  string: (/** @type {number} */ id) => `String ${id}`,
  findings: "Findings",
  noFindings: "No rule found anything.",
  showStrings: (/** @type {string} */ count) => `Show in the table (${count})`,
  plan: "What to cut",
  alwaysTaken: "Every copy takes the steps with a grey tick.",
  planHint: "Safest first. Each figure is what its tick changes now.",
  noPlan: "Nothing but the text itself.",
  givesUp: "gives up: ",
  stillOver: "Still over the limit, so strlint fix would write nothing.",
  copy: "Copy",
  copied: "Copied",
  strings: "All strings",
  search: "Search text, place or number",
  anyUse: "Any use",
  noUse: "no use",
  anyEncoding: "Any encoding",
  anyFinding: "Any finding or none",
  forcesStrx: "forces STRx",
  showCodes: "show codes as <04>",
  columns: { id: "No.", cost: "Cost", stored: "Stored", utf8: "UTF-8", cp949: "CP949" },
  text: "Text",
  usedBy: "Used by",
  morePlaces: (/** @type {string} */ count) => `and ${count} more`,
  invisible: "invisible in the game",
  stringCount: (/** @type {string} */ count) => (count === "1" ? "1 string" : `${count} strings`),
  noMatch: "No string matches.",
  showAll: "Show all strings",
  nulHint: "Cost counts the NUL byte that ends a string. The three sizes beside it do not.",
  placeholders:
    "This map's name cannot be written safely in a command. Put your own file names in place of MAP.scx, TEXT.xlsx and NEW.scx.",
  triggers: "triggers and briefings",
  costliestTriggers: "Costliest triggers",
  triggersHint: "With their Comments. Text that several use counts for the first.",
  similar: "Similar strings",
  similarHint: "They differ only in codes, spaces or digits. One text for a group frees this much.",
};

/** @type {typeof ENGLISH} */
const KOREAN = {
  title: "strlint 보고서",
  overview: "전체 맵 (용량이 많이 찬 순서)",
  back: "← 전체 맵",
  noMaps: "검사할 맵이 없습니다.",
  unreadable: "읽을 수 없음",
  states: { fits: "✓ 여유", near: "! 거의 찼음", over: "✕ 초과", strx: "", unlimited: "" },
  bytes: (count) => `${count}바이트`,
  payload: (bytes) =>
    `컴파일된 맵이라 EUD 코드 ${bytes}가 더 들어 있습니다. 텍스트가 아니므로 그림에서는 뺐습니다.`,
  picture: "용량을 차지하는 것",
  pictureHint: "넓이가 곧 바이트 수입니다. 가리키면 내용이 보이고, 누르면 표의 해당 줄로 갑니다.",
  fileOrder: "파일 순서",
  pastLimit: "한도 밖",
  string: (id) => `스트링 ${id}번`,
  findings: "검사 결과",
  noFindings: "검사 규칙에 걸린 것이 없습니다.",
  showStrings: (count) => `표에서 보기 (${count}개)`,
  plan: "줄이는 방법",
  alwaysTaken: "회색으로 체크된 항목은 복사본에 항상 적용됩니다.",
  planHint: "위에 있을수록 안전하고, 숫자는 지금 체크하면 달라지는 양입니다.",
  noPlan: "텍스트를 직접 줄이는 것 말고는 없습니다.",
  givesUp: "달라지는 점: ",
  stillOver: "아직 한도를 넘어서 strlint fix로 저장할 수 없습니다.",
  copy: "복사",
  copied: "복사됨",
  strings: "전체 스트링",
  search: "텍스트, 위치, 번호 검색",
  anyUse: "모든 용도",
  noUse: "쓰이는 곳 없음",
  anyEncoding: "모든 인코딩",
  anyFinding: "검사 결과 무관",
  forcesStrx: "한도 밖 (STRx 필요)",
  showCodes: "색상 코드를 <04>로 보기",
  columns: { id: "번호", cost: "용량", stored: "현재", utf8: "UTF-8", cp949: "CP949" },
  text: "텍스트",
  usedBy: "쓰이는 곳",
  morePlaces: (count) => `외 ${count}곳`,
  invisible: "게임에서는 보이지 않음",
  stringCount: (count) => `스트링 ${count}개`,
  noMatch: "조건에 맞는 스트링이 없습니다.",
  showAll: "전체 스트링 보기",
  nulHint: "용량에는 스트링 끝의 NUL 1바이트가 들어 있고, 그 옆의 세 크기에는 빠져 있습니다.",
  placeholders:
    "이 맵의 이름은 명령에 그대로 넣을 수 없습니다. MAP.scx, TEXT.xlsx, NEW.scx를 실제 파일 이름으로 바꿔서 쓰세요.",
  triggers: "트리거와 브리핑",
  costliestTriggers: "용량이 큰 트리거",
  triggersHint: "주석(Comment)도 포함합니다. 여럿이 함께 쓰는 텍스트는 첫 트리거에만 계산합니다.",
  similar: "비슷한 스트링",
  similarHint: "색상 코드, 공백, 숫자만 다릅니다. 묶음의 텍스트를 똑같이 맞추면 이만큼 줄어듭니다.",
};

/**
 * Words that follow the document's language, which the app can switch.
 * @template {object} Words
 * @param {Words} english
 * @param {Words} korean
 */
function inPageLanguage(english, korean) {
  const current = () => (document.documentElement.lang === "ko" ? korean : english);
  return new Proxy(english, { get: (_, name) => Reflect.get(current(), name) });
}

const WORDS = inPageLanguage(ENGLISH, KOREAN);
