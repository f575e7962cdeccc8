/** @param {string} message */
function failure(message) {
  return make("p", { class: "failure" }, tag(WORDS.unreadable, "error"), " ", message);
}

/**
 * Several maps, fullest first.
 * @param {{ link: Child, summary: Overview | string }[]} maps A string says why one is unreadable.
 */
function overview(maps) {
  const gaugeOf = (/** @type {Overview | string} */ it) =>
    typeof it === "string" ? [] : [it.gauge];
  const used = (/** @type {Overview | string} */ it) => gaugeOf(it)[0]?.used ?? -1;
  const scale = gaugeScale(maps.flatMap(({ summary }) => gaugeOf(summary)));
  const lines = [...maps]
    .sort((a, b) => used(b.summary) - used(a.summary))
    .map(({ link, summary }) => {
      if (typeof summary === "string")
        return make("div", { class: "unreadable" }, link, failure(summary));
      const tags = summary.tags.map(([severity, label]) => tag(label, severity));
      return gauge(summary.gauge, scale, make("span", {}, link, make("div", {}, ...tags)));
    });
  const element = make("section", { id: "overview", class: "gauges" });
  for (const line of lines.length > 0 ? lines : [WORDS.noMaps]) element.append(line);
  return element;
}
