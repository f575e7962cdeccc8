/**
 * @param {string} id
 * @param {string} label
 * @param {(files: File[]) => void} onChoose
 */
function mapChooser(id, label, onChoose) {
  return fileChooser(label, { id, multiple: "", accept: ".scx,.scm,.chk,.tbl" }, onChoose);
}

/** @param {(files: File[]) => void} onChoose */
function welcome(onChoose) {
  return make(
    "section",
    { id: "welcome" },
    make("h1", { tabindex: "-1" }, APP.welcome),
    make("p", {}, APP.whatItDoes),
    make(
      "div",
      { class: "drop" },
      make("p", {}, APP.dropHere),
      mapChooser("choose", APP.choose, onChoose),
      button(APP.sample, async () => onChoose([await sampleMap()]), {
        id: "sample",
        class: "link",
      }),
    ),
    hint(APP.privacy),
    hint(APP.workReturns),
  );
}

/** @param {(project: Project) => void} onPick */
function openMapsOverview(onPick) {
  const list = make("div");
  const line = async (/** @type {Project} */ project) => ({
    link: button(project.name, () => onPick(project), { class: "link" }),
    summary: (await ask(project, { ask: "overview" }))[0],
  });
  Promise.all(PROJECTS.map(line)).then((lines) => redraw(list, overview(lines)), tellFailure);
  return [make("h1", { tabindex: "-1" }, WORDS.overview), list];
}
