// What the app says of the followed map, and of the copy that it keeps up to date.

import { inPageLanguage } from "../../ui/language.ts";

const ENGLISH = {
  everySave: "Every save",
  followHint: "Your work moves to each save that the editor makes of this file.",
  folderHint:
    "Choose a folder, and the copy is written there after each save or edit. The browser refuses Documents, Downloads and the desktop themselves, so take a folder inside one.",

  following: (name: string, time: string) => `Following ${name}, saved at ${time}.`,
  notFollowing: "The map is not followed. Drop or open it to follow its saves.",
  gone: (name: string) => `${name} is no longer in its place. Drop it here again.`,
  cutShort: (name: string) => `${name} was saved only in part, so the last whole save is shown.`,
  unreadable: (name: string, cause: string) =>
    `${name} cannot be read, so the last whole save is shown. ${cause}`,
  isOwnCopy: (name: string) =>
    `Your own copy has replaced ${name} on the disk, so the last save of the source is shown.`,
  movedBack: (name: string) => `This is an earlier save of ${name}. The disk has a later one.`,
  catchUp: "Go to the file on the disk",
  stopFollowing: "Stop following",
  followsOther: (name: string) =>
    `This project follows another file with the same content, and not this ${name}.`,
  followThis: "Follow this one",

  paused: "Following is paused, until the browser allows it again.",
  bothPaused: (folder: string) =>
    `Nothing is written to ${folder}, until the browser allows it again.`,
  resume: "Resume",
  inOtherTab: "Another tab follows this map, and writes any copy.",
  takeOver: "Do it in this tab",

  keepUp: "Keep the copy up to date",
  otherFolder: "Choose another folder",
  stopWriting: "Stop writing the copy",
  offerFolder: (folder: string) => `Keep the copy up to date in ${folder}?`,
  keepThere: "Keep it there",
  writing: (folder: string) => `Writing the copy to ${folder}…`,
  written: (path: string, time: string) => `Wrote ${path} at ${time}.`,
  details: "Details",
  warnings: (count: number) => (count === 1 ? "1 warning" : `${count} warnings`),
  isKept: (folder: string) =>
    `The copy is kept up to date in ${folder}. Go on in the editor, and leave this tab open.`,
  lacksSkipped: (edits: string) => `It lacks ${edits} that you have yet to settle.`,
  notWritten: (folder: string) => `Not written to ${folder}:`,
  waitsForMap: (folder: string) => `Meanwhile nothing is written to ${folder}.`,
  lastStays: (time: string) => `The copy of ${time} stays.`,
  skipConflicts: "Write it without them",
  otherRelease: "The folder was chosen for another release.",
  thisRelease: "Write this one there",
  isSource: (name: string) => `${name} there is a source map, which is never replaced.`,
  isForeign: (name: string) =>
    `The ${name} in that folder comes from elsewhere, or has been changed.`,
  replace: "Replace that file",
  folderIsGone: "The folder is no longer there.",
  cannotWrite: (error: string) =>
    `The system refuses (${error}). If the game has the file open, leave the map, and it is written.`,
};

const KOREAN: typeof ENGLISH = {
  everySave: "저장할 때마다 자동으로",
  followHint: "에디터에서 이 파일을 저장할 때마다 하던 작업이 새 저장본으로 옮겨집니다.",
  folderHint:
    "폴더를 고르면 맵을 저장하거나 텍스트를 고칠 때마다 복사본을 그 폴더에 저장합니다. 문서, 다운로드, 바탕 화면은 브라우저가 막으니 그 안의 폴더를 고르세요.",

  following: (name, time) => `${name} 연결됨 (${time} 저장본).`,
  notFollowing: "맵 파일과 연결되어 있지 않습니다. 맵을 끌어다 놓거나 열면 연결됩니다.",
  gone: (name) => `${name} 파일이 원래 자리에 없습니다. 다시 끌어다 놓으세요.`,
  cutShort: (name) => `${name} 파일이 저장되다 말아서 마지막으로 온전했던 저장본을 보여 줍니다.`,
  unreadable: (name, cause) =>
    `${name} 파일을 읽지 못해서 마지막으로 온전했던 저장본을 보여 줍니다. ${cause}`,
  isOwnCopy: (name) =>
    `${name} 파일이 여기서 만든 복사본으로 바뀌어서 원본의 마지막 저장본을 보여 줍니다.`,
  movedBack: (name) => `지금 보는 것은 ${name} 파일의 예전 저장본입니다.`,
  catchUp: "지금 파일로 넘어가기",
  stopFollowing: "연결 끊기",
  followsOther: (name) =>
    `이 작업은 방금 연 ${name} 파일이 아니라, 내용이 같은 다른 파일에 연결되어 있습니다.`,
  followThis: "이 파일에 연결",

  paused: "브라우저가 다시 허락할 때까지 맵 연결이 멈춰 있습니다.",
  bothPaused: (folder) =>
    `브라우저가 다시 허락할 때까지 ${folder} 폴더의 자동 저장이 멈춰 있습니다.`,
  resume: "다시 연결",
  inOtherTab: "맵 연결과 복사본 저장은 다른 탭이 맡고 있습니다.",
  takeOver: "이 탭에서 하기",

  keepUp: "복사본 자동 저장",
  otherFolder: "다른 폴더 고르기",
  stopWriting: "자동 저장 끄기",
  offerFolder: (folder) => `${folder} 폴더에 복사본을 자동으로 저장할까요?`,
  keepThere: "여기에 저장",
  writing: (folder) => `${folder} 폴더에 복사본을 저장하는 중…`,
  written: (path, time) => `${path} 저장함 (${time}).`,
  details: "자세히",
  warnings: (count) => `경고 ${count}개`,
  isKept: (folder) =>
    `복사본은 ${folder} 폴더에 자동으로 저장됩니다. 이 탭을 열어 둔 채 에디터에서 계속 작업하세요.`,
  lacksSkipped: (edits) => `아직 정하지 않은 ${edits}는 빠져 있습니다.`,
  notWritten: (folder) => `${folder} 폴더에 저장하지 않음:`,
  waitsForMap: (folder) => `그동안 ${folder} 폴더에는 저장하지 않습니다.`,
  lastStays: (time) => `${time}에 저장한 복사본은 그대로 있습니다.`,
  skipConflicts: "충돌은 빼고 저장",
  otherRelease: "다른 배포본을 저장하려고 고른 폴더입니다.",
  thisRelease: "이 배포본을 저장",
  isSource: (name) => `그 폴더의 ${name} 파일은 원본이라서 덮어쓰지 않습니다.`,
  isForeign: (name) =>
    `그 폴더의 ${name} 파일은 이 작업에서 만든 것이 아니거나 그 뒤에 바뀌었습니다.`,
  replace: "그 파일 덮어쓰기",
  folderIsGone: "폴더가 없어졌습니다.",
  cannotWrite: (error) =>
    `파일에 쓸 수 없습니다(${error}). 게임이 그 맵을 열고 있다면 맵에서 나온 뒤에 저장됩니다.`,
};

export const DISK = inPageLanguage(ENGLISH, KOREAN);
