// The read-only report: one map, or an overview that leads to each.

/** @type {Reported[]} */
const MAPS = [...document.querySelectorAll("script.map")].map((block) =>
  JSON.parse(block.textContent ?? ""),
);

/** @param {Reported} reported */
function mapPage({ name, has_placeholders, read }) {
  const header = make(
    "header",
    {},
    MAPS.length > 1 && make("a", { href: "#" }, WORDS.back),
    make("h1", { tabindex: "-1" }, name),
  );
  if ("Err" in read) return [header, failure(read.Err)];
  const map = lookUp(read.Ok[1]);
  header.append(make("p", { class: "hint" }, map.page.headline));
  const table = stringTable(map);
  // So that Back returns to where the reader was, and not to another page.
  const remember = () => history.pushState({}, "");
  /** @type {Finder} */
  const finder = {
    goTo(id) {
      remember();
      table.goTo(id);
    },
    showOnly(ids, label) {
      remember();
      table.showOnly(ids, label);
    },
  };
  return [
    header,
    gauges(map),
    has_placeholders && make("p", { class: "notice" }, WORDS.placeholders),
    make("div", { class: "columns" }, findings(map, finder), planWithCommands(map.page.plan)),
    ...costs(map, finder),
    section("strings", WORDS.strings, table.element),
  ];
}

function overviewPage() {
  const lines = MAPS.map(({ name, read }, index) => ({
    link: make("a", { href: `#${index + 1}` }, name),
    summary: "Err" in read ? read.Err : read.Ok[0],
  }));
  return [make("header", {}, make("h1", { tabindex: "-1" }, WORDS.overview)), overview(lines)];
}

/**
 * A page is kept once it is made, with its search and its height.
 * @type {Map<Reported | undefined, HTMLElement>}
 */
const PAGES = new Map();

function route() {
  const map = MAPS.length === 1 ? MAPS[0] : MAPS[Number(location.hash.slice(1)) - 1];
  const page = PAGES.get(map) ?? make("main", {}, ...(map ? mapPage(map) : overviewPage()));
  PAGES.set(map, page);
  document.title = map ? `${map.name} – ${WORDS.title}` : WORDS.title;
  if (!page.isConnected) document.querySelector("main")?.replaceWith(page);
  hideTip();
  const isFirstVisit = history.state === null;
  history.replaceState({}, "");
  return isFirstVisit;
}

addEventListener("popstate", () => {
  if (!route()) return;
  scrollTo(0, 0);
  document.querySelector("h1")?.focus();
});
route();
