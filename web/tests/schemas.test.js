// Holds real output, and the documented configuration, against the published schemas. The check
// is here because a validator in Rust takes longer to build than strlint does.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { parse } from "smol-toml";
import { folder, git, json, root, strlint, write } from "./sandbox.js";

const read = (/** @type {string} */ name) => fs.readFileSync(path.join(root, name), "utf8");

/**
 * @param {string} name
 * @param {unknown} value
 */
function faults(name, value) {
  const schema = JSON.parse(read(`docs/schemas/${name}.json`));
  const validate = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(schema);
  return validate(value) ? [] : validate.errors;
}

/**
 * @param {string} schema
 * @param {string} filled A field that must hold something, and whose type the schema must check.
 * @param {Record<string, unknown>} output
 */
function assertFollows(schema, filled, output) {
  assert.notDeepEqual(Object.keys(output[filled] ?? {}), [], `${schema} has no ${filled}`);
  assert.deepEqual(faults(schema, output), []);
  assert.notDeepEqual(faults(schema, { ...output, [filled]: [7] }), []);
}

test("the report follows its schema, for an unreadable map too", () => {
  fs.writeFileSync(path.join(folder, "empty.scx"), "");
  for (const flags of [[], ["--budget"], ["--budget", "--encoding", "utf-8", "--lang", "ko"]]) {
    const report = json(...flags);
    assert.equal("entries" in report.maps[1], flags.length > 0);
    assert.deepEqual(faults("report", report), []);
    report.maps[1].budget.used = "many";
    assert.notDeepEqual(faults("report", report), []);
  }
});

test("the documented configuration follows its schema", () => {
  const example = read("docs/configuration.md").split("```toml")[1].split("```")[0];
  assert.deepEqual(faults("config", parse(example)), []);
});

test("the configuration's schema and the program take the same settings", () => {
  const each = (/** @type {string} */ key, /** @type {unknown[]} */ values) =>
    values.map((value) => `${key} = ${JSON.stringify(value)}`);
  const shared = [
    ...each("encoding", ["stored", "utf-8", "utf8", "cp949", "UTF-8", "euc-kr"]),
    ...each("target", ["str", "classic", "remastered", "strx"]),
    ...each("codepage", ["gbk", "Shift_JIS", "cp1251", 936]),
    ...["budget", "max-strings", "warn-at"].flatMap((key) => each(key, [0, 1, 100, 65535, 65536])),
    ...each("rules.near-limit", ["error", "warning", "note", "off", "warn"]),
    ...each("rules.no-such-rule", ["off"]),
    ...each("lang", ["en", "ko", "kr"]),
    ...each("exclude", [[], ["old/"], "old/"]),
  ];
  const accepted = ["", "string = 0", "string = -1", 'text = "달"', 'files = ["a"]', "id = 1"];
  const verdicts = [
    ...shared,
    ...shared.map((setting) => `[[overrides]]\nfiles = ["*"]\n${setting}`),
    ...accepted.map((setting) => `[[accept]]\nrule = "broken-text"\n${setting}`),
  ].map((settings) => {
    const isTaken =
      json("map.scx", "--config", write("tried.toml", settings)).maps[0].error === null;
    assert.equal(faults("config", parse(settings))?.length === 0, isTaken, settings);
    return isTaken;
  });
  assert.ok(verdicts.includes(true) && verdicts.includes(false));
});

test("diff, fit, fix and import follow their schemas, whether they succeed or fail", () => {
  write("draft.txt", "등대\n\\x07😀\n");
  const exported = strlint("export", "map.scx");
  write("edited.txt", exported.replace(/^(\d+\t)/m, "$1새 \\x07"));
  strlint("import", "map.scx", "edited.txt", "-o", "new.scx", "--drop", "comments");
  for (const [schema, filled, command] of [
    ["diff", "changed", "diff map.scx new.scx"],
    ["diff", "split", "diff new.scx map.scx"],
    ["diff", "error", "diff map.scx gone.scx"],
    ["fit", "lines", "fit map.scx draft.txt"],
    ["fit", "error", "fit map.scx"],
    ["fix", "removed", "fix map.scx --dry-run --drop comments"],
    ["fix", "warnings", "import map.scx edited.txt --dry-run"],
    ["fix", "help", "fix map.scx --dry-run --encoding utf-8"],
    ["fix", "error", "fix map.scx -o map.scx"],
    ["fix", "edited", "import map.scx edited.txt --dry-run"],
    ["fix", "error", "import map.scx draft.txt --dry-run"],
  ]) {
    assertFollows(schema, filled, json(...command.split(" ")));
  }
});

test("build, and a report with releases, follow their schemas", () => {
  const release = "[[release]]\nmap = 'map.scx'\noutput = 'out/map.scx'\n";
  const config = ["--config", write("releases.toml", `${release}text = 'edited.txt'`)];
  assertFollows("build", "releases", json("build", "--dry-run", ...config));
  assertFollows("build", "error", json("build"));
  const report = json("map.scx", ...config);
  assert.equal(report.maps[0].releases.length, 1);
  assert.deepEqual(faults("report", report), []);
});

test("log and diff --base follow their schemas", () => {
  git("init");
  const sample = fs.readFileSync(path.join(folder, "map.scx"));
  for (const content of [sample, "cut", sample]) {
    git("add", write("story.scx", content));
    git("commit", "-m", "story");
  }
  fs.rmSync(path.join(folder, "story.scx"));
  for (const [schema, filled, command] of [
    ["log", "commits", "log story.scx"],
    ["log", "error", "log map.scx"],
    ["diff", "maps", "diff --base HEAD"],
    ["diff", "maps", "diff --base HEAD~1"],
    ["diff", "error", "diff --base nowhere"],
  ]) {
    assertFollows(schema, filled, json(...command.split(" ")));
  }
});

test("SARIF follows the schema of version 2.1.0", () => {
  const schema = read(
    "web/node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json",
  );
  const ajv = formats.default(new Ajv2020({ strict: false, unicodeRegExp: false }));
  const validate = ajv.compile(JSON.parse(schema));
  const odd = write("[달빛] 100%#1.scx", fs.readFileSync(path.join(folder, "map.scx")));
  for (const args of [
    [path.basename(odd), odd, "gone.scx"],
    ["map.scx", "--encoding", "utf-8", "--lang", "ko"],
    ["map.scx", "--config", write("bad.toml", "?")],
  ]) {
    const log = JSON.parse(strlint(...args, "--format", "sarif"));
    assert.ok(validate(log), JSON.stringify(validate.errors));
    const [result] = /** @type {any} */ (log).runs[0].results;
    result.locations[0].physicalLocation.artifactLocation.uri = "a b";
    assert.ok(!validate(log));
  }
});
