// Does a maker's work in the packed extension, and checks what comes out with the command line.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { installExtension } from "./code-server";
import { Folder, SAMPLE, sampleWithRoomFor } from "./sandbox";
import { openWindow } from "./workbench";

const MAP = "달빛 등대.scx";
const TEXT = "달빛 등대.txt";
const COPY = "달빛 등대-fixed.scx";
const ENGLISH = {
  language: "en",
  picture: "editors.png",
  edit: "Edit This Map's Text",
  write: "Write a Map from the Edited Text",
  lens: "Write a map from this text",
  refused: /No map was written.*41 bytes over/,
  showProblems: "Show Problems",
  written: /Wrote 달빛 등대-fixed.scx.*Strings changed: 1\./,
  left: (syllables: number) => `${syllables} syllables left`,
  over: "41 bytes over",
};
const KOREAN = {
  language: "ko",
  picture: "editors.ko.png",
  edit: "이 맵의 텍스트 고치기",
  write: "고친 텍스트로 새 맵 저장",
  lens: "이 텍스트로 새 맵 저장",
  refused: /맵을 저장하지 않았습니다.*41바이트 넘었습니다/,
  showProblems: "문제 보기",
  written: /달빛 등대-fixed.scx 파일로 저장했습니다.*고친 스트링은 1개/,
  left: (syllables: number) => `${syllables}자 남음`,
  over: "41바이트 초과",
};

/** The number, from 1, of the last line that matches. */
const lastLineOf = (text: Buffer, pattern: RegExp) =>
  1 +
  text
    .toString()
    .split("\n")
    .findLastIndex((line) => pattern.test(line));
const lastDialogueIn = (text: Buffer) => lastLineOf(text, /\t<07>/);
const titleIn = (text: Buffer) => lastLineOf(text, /^1\t/);

before(installExtension);

for (const words of [ENGLISH, KOREAN]) {
  test(`a line goes past the limit, is mended, and becomes a map (${words.language})`, async (context) => {
    const original = sampleWithRoomFor(20);
    const folder = new Folder({ [MAP]: original });
    const code = await openWindow(context, folder, words);
    await code.chooseFromMenu(MAP, words.edit);
    await code.budget(words.left(10)).waitFor();

    // 16 and 45 bytes in CP949, the map's encoding.
    const [kept, cut] = [" 이제 집에 가자.", " 마을 사람들이 모두 부두에 나와 우리를 기다려"];
    const line = lastDialogueIn(folder.read(TEXT));
    await code.goToEndOf(line);
    await code.type(kept + cut);
    await code.budget(words.over).waitFor();
    await code.squiggle().waitFor();
    await code.swatch().waitFor();

    await code.titleButton(words.write).click();
    await code.dialog(words.refused).waitFor();
    assert.deepEqual(folder.names(), [MAP, TEXT]);
    await code.answer(words.showProblems);
    await code.problem(/str-overflow/).click();
    await code.line(/기다려/).waitFor();
    await code.swatch().waitFor();
    await code.screenshot(words.picture);

    await code.goToEndOf(line);
    await code.press(...Array<string>(cut.length).fill("Backspace"));
    await code.budget(words.left(2)).waitFor();
    await code.problem(/str-overflow/).waitFor({ state: "detached" });
    await code.press("Control+Home", "Control+ArrowUp");
    await code.lens(words.lens).click();
    await code.notification(words.written).waitFor();
    assert.ok(folder.textOf(COPY).includes(`${kept}\n`));
    assert.ok(folder.read(MAP).equals(original));
  });
}

test("no edit and no file is lost, whatever the map is called", async (context) => {
  const name = "-o $(zap) [눌러](command:workbench.action.openSettings) & #1";
  const others = { [`${name}.txt`]: "my notes", [`${name}-fixed.scx`]: fs.readFileSync(SAMPLE) };
  const [map, text, copy] = [`${name}.scx`, `${name}-2.txt`, `${name}-fixed-2.scx`];
  const folder = new Folder({ [map]: sampleWithRoomFor(1000), ...others });
  const code = await openWindow(context, folder);

  await context.test("the text and the copy take free names, and unsaved edits count", async () => {
    await code.chooseFromMenu(map, ENGLISH.edit);
    await code.budget(ENGLISH.left(500)).waitFor();
    await code.goToEndOf(titleIn(folder.read(text)));
    await code.type(" 끝.");
    await code.chooseFromMenu(map, ENGLISH.write);
    await code.notification(/Wrote -o \$\(zap\)/).waitFor();
    assert.equal(await code.notification().locator(".notification-list-item-message a").count(), 0);
    assert.ok(folder.textOf(copy).includes("달빛 등대 끝.\n"));
    for (const [file, content] of Object.entries(others))
      assert.ok(folder.read(file).equals(Buffer.from(content)));
  });

  await context.test("the report follows a save in the map editor", async () => {
    await code.chooseFromMenu(map, "Show the Map's Report");
    await code.report().getByText("64,535").first().waitFor();
    folder.write(map, sampleWithRoomFor(2000));
    await code.report().getByText("63,535").first().waitFor();
    await code.budget("1,000 syllables left").waitFor();
  });

  await context.test("the edits outlive that save, and the earlier text is kept", async () => {
    await code.chooseFromMenu(map, ENGLISH.edit);
    await code.notification(/with your edits from/).waitFor();
    await code.tab(/-3\.txt/).waitFor();
    for (const file of [text, `${name}-3.txt`])
      assert.ok(folder.read(file).toString().includes("달빛 등대 끝.\n"));
  });

  await context.test("a text that is still good is opened again", async () => {
    const names = folder.names();
    await code.press("Control+w");
    await code.tab(/-3\.txt/).waitFor({ state: "detached" });
    await code.chooseFromMenu(map, ENGLISH.edit);
    await code.tab(/-3\.txt/).waitFor();
    assert.deepEqual(folder.names(), names);
  });

  await context.test("< offers the colours", async () => {
    await code.goToEndOf(titleIn(folder.read(text)));
    await code.page.keyboard.type("<");
    await code.suggestion(/red/i).waitFor();
  });

  await context.test("one command builds the releases", async () => {
    await code.chooseFromMenu(map, "Build This Map's Releases");
    await code.dialog(/Not every release is ready.*--remember/s).waitFor();
    await code.press("Escape");
    folder.write("strlint.toml", `[[release]]\nmap = '${map}'\noutput = 'release.scx'\n`);
    await code.chooseFromMenu(map, "Build This Map's Releases");
    await code.notification(/release\.scx/).waitFor();
    assert.ok(folder.textOf("release.scx").includes("달빛 등대\n"));
  });
});

test("a folder chooses the program only once it is trusted", async (context) => {
  const folder = new Folder({ [MAP]: fs.readFileSync(SAMPLE) });
  const missing = path.join(folder.path, "no-such-program");
  folder.write(".vscode/settings.json", JSON.stringify({ "strlint.path": missing }));
  const code = await openWindow(context, folder, { trusted: false });
  await code.chooseFromMenu(MAP, ENGLISH.edit);
  await code.budget(/syllables left/).waitFor();

  await code.page.locator('[id="status.workspaceTrust"]').click();
  await code.page
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await code.notification(/cannot be started.*no-such-program.*full path/).waitFor();
});
