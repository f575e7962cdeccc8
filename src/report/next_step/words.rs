//! The sentences that a next step is made of.

messages! {
    text_is_still_there(map):
        "{map} is damaged, but the right text is still in it. Do not save it from an editor, which would lose that.",
        "{map} 파일은 손상되었지만 원래 텍스트가 아직 안에 남아 있습니다. 에디터에서 저장하면 사라지니 저장하지 마세요.";
    mended_copy: "This command writes a mended copy:", "아래 명령으로 복구한 복사본을 만드세요.";
    go_on_with_copy:
        "Keep the damaged file under another name, and put the copy in its place.",
        "손상된 파일은 이름을 바꿔 보관하고, 복사본을 그 자리에 놓으세요.";
    keep_from_editor:
        "Do not save this map from an editor, which would lose the text that is still in the file.",
        "이 맵을 에디터에서 저장하지 마세요. 파일 안에 남아 있는 원래 텍스트까지 사라집니다.";
    new_source:
        "Or go on with the copy that this command writes:",
        "아래 명령으로 만든 복사본을 원본 대신 써도 됩니다.";
    is_output(source):
        "This is a release, which is made from {source}. Ask what to do there:",
        "이 파일은 배포본입니다. 할 일은 원본({source})을 검사해서 확인하세요.";

    needs_remastered(obstacles):
        "1.16.1 cannot open this map at any size, since it has {obstacles}.",
        "용량과 상관없이 1.16.1에서는 열 수 없는 맵입니다. 이유: {obstacles}.";
    eud_project(script):
        "{script} lies beside the map, and EUD projects are built for Remastered.",
        "맵 옆에 EUD 프로젝트 파일({script})이 있습니다. EUD 맵은 리마스터용으로 빌드됩니다.";
    too_long(percent):
        "For STR, {percent}% of the text would have to go, even after every step.",
        "STR에 넣으려면 자동으로 줄이는 방법을 모두 쓰고도 텍스트의 {percent}%를 지워야 합니다.";
    choose_remastered:
        "Choose Remastered, whose STRx has no such limit:",
        "아래 명령으로 리마스터용 맵으로 정하세요. STRx에는 이런 한도가 없습니다.";
    no_copy:
        "strlint cannot make a copy of this map for 1.16.1.",
        "이 맵은 strlint로 1.16.1용 복사본을 만들 수 없습니다.";
    give_up_classic:
        "Change the map in the editor, or make it for Remastered alone:",
        "에디터에서 고치거나, 아래 명령으로 리마스터용 맵으로 정하세요.";
    lift_first: "Give the source STRx before you add text.", "텍스트를 더 넣기 전에 원본을 STRx로 바꾸세요.";
    past_limit:
        "Past STR's limit, an editor refuses to save or, like Chkdraft, damages the map.",
        "STR의 한도를 넘으면 에디터가 저장을 거부하거나, Chkdraft처럼 경고 없이 맵을 손상시킵니다.";
    lifted_copy:
        "This command writes the same map with STRx:",
        "아래 명령으로 내용은 그대로 두고 STRx로만 바꾼 맵을 만들 수 있습니다.";
    or_lift:
        "Or lift the limit from the source. This command writes the same map with STRx:",
        "원본의 한도를 없애도 됩니다. 아래 명령으로 내용은 그대로 두고 STRx로만 바꾼 맵을 만드세요.";
    replace_source:
        "Close the map in the editor, keep the old file in another folder, and put the copy in its place, under the old name.",
        "에디터에서 맵을 닫고 원래 파일은 다른 폴더에 보관한 뒤, 복사본을 원래 이름으로 바꿔 그 자리에 놓으세요.";
    lifted_before:
        "Nothing: the map has STRx already. Go on editing it, and delete the copy.",
        "이미 STRx인 맵이라 할 일이 없습니다. 원본을 그대로 편집하고, 복사본은 지워도 됩니다.";
    then_lint: "strlint can then give it STRx.", "그다음에는 strlint가 STRx로 바꿔 줄 수 있습니다.";
    draft_for_damaged:
        "The map is damaged. Mend it before you add the draft.",
        "손상된 맵입니다. 원고를 넣기 전에 먼저 복구하세요.";
    draft_fills_source:
        "The map that you edit still has STR, which has no room for the draft until it gets STRx.",
        "편집하는 원본은 아직 STR이라, STRx로 바꾸기 전에는 이 원고가 들어갈 자리가 없습니다.";
    keep_backup: "Keep a backup.", "백업을 남겨 두세요.";
    switch_in_editor:
        "Switch to STRx in the editor. In Chkdraft, save as Remastered and then run Tools > Scripts > Repair Strings.",
        "에디터에서 STRx로 바꾸세요. Chkdraft에서는 리마스터용으로 저장한 다음 Tools > Scripts > Repair Strings를 실행합니다.";
    or_remastered:
        "Or, if the map is only for Remastered, nothing has to go:",
        "리마스터에서만 쓸 맵이라면 줄일 필요 없이 아래 명령을 실행하세요.";

    update(file):
        "Bring {file} up to date with the map. That marks each conflict for review, and keeps the other edits:",
        "아래 명령으로 {file} 파일을 지금 맵에 맞게 갱신하세요. 충돌한 곳에는 검토 표시가 붙고, 나머지는 그대로 옮겨집니다.";
    after_review: "Review them, and put the text in:", "검토한 다음 맵에 넣으세요.";
    or_skip:
        "To write the other edits at once, add `--skip-conflicts` to the command that you ran.",
        "나머지만 바로 넣으려면 방금 실행한 명령에 `--skip-conflicts`를 붙이세요.";
    give_anchors(file):
        "Give {file} anchors, with which it goes into any save. That marks each of its edits for review:",
        "아래 명령으로 {file} 파일에 앵커를 붙이면 어느 저장본에든 넣을 수 있습니다. 고친 내용에는 모두 검토 표시가 붙습니다.";
    release_needs_anchors(file):
        "`--by-id` holds only for this save, and a release is made from later ones too. Give {file} anchors:",
        "`--by-id`는 지금 저장본에만 통하는데, 배포본은 앞으로 저장할 맵으로도 만듭니다. 아래 명령으로 {file} 파일에 앵커를 붙이세요.";
    or_vouch:
        "If the file was made from this very save, give `export` the flag `--by-id` too, and nothing is left to review.",
        "바로 이 맵에서 뽑은 파일이 맞다면 `export` 명령에 `--by-id`를 붙이세요. 그러면 검토할 것이 남지 않습니다.";
    or_by_id:
        "If the file was made from this very save, add `--by-id` to the command that you ran instead.",
        "바로 이 맵에서 뽑은 파일이 맞다면, 그 대신 방금 실행한 명령에 `--by-id`를 붙이세요.";
    retype(place):
        "Reword those strings {place}, without the characters that keep them in UTF-8. 1.16.1 garbles them.",
        "UTF-8로 남는 스트링은 1.16.1에서 깨집니다. {place} 문제가 되는 글자를 빼거나 다른 말로 바꾸세요.";
    then_run: "Then run this command:", "그런 다음 아래 명령을 실행하세요.";
    in_editor: "in the map editor", "맵 에디터에서";
    in_file(file): "in {file}", "{file} 파일에서";
    in_both(file): "in {file} and in the map editor", "{file} 파일과 맵 에디터에서";
    in_edits: "where you edited them", "고친 텍스트에서";

    copy: "a copy", "복사본";
    classic_copy: "a copy for 1.16.1", "1.16.1용 복사본";
    command_writes: "This command writes", "아래 명령만 실행하면";
    button_gives: "The button gives you", "버튼만 누르면";
    copy_fits(subject, copy):
        "{subject} {copy} that fits.",
        "{subject} 한도 안에 들어가는 {copy}이 생깁니다.";
    copy_frees(subject, copy, bytes):
        "{subject} {copy} that is {bytes} smaller.",
        "{subject} {bytes} 줄어든 {copy}이 생깁니다.";
    same_words: "Players read the same words in it.", "게임에 나오는 말은 그대로입니다.";
    only_your_edits: "Only your edits change what players read.", "고친 텍스트 말고는 그대로입니다.";
    takes_steps(names): "It takes these steps: {names}.", "적용할 방법: {names}.";
    edit_the_source:
        "Go on editing the source, and not the copy.",
        "편집은 계속 원본에서 하고, 복사본은 배포에만 쓰세요.";
    build_again:
        "Go on editing the source. After each save, `strlint build` makes the release again.",
        "편집은 계속 원본에서 하세요. 저장한 뒤 `strlint build`를 실행하면 배포본이 다시 만들어집니다.";
    ignore(folder):
        "Add the line `{folder}/` to .gitignore, so that git keeps only the source.",
        "git에는 원본만 남도록 .gitignore에 `{folder}/` 줄을 추가하세요.";

    to_fit: "To fit the limit", "한도에 맞추려면";
    to_end_warning(threshold):
        "To get below the warning's threshold of {threshold}",
        "경고 기준인 {threshold} 아래로 내려가려면";
    to_keep_budget(budget): "To keep to the `budget` of {budget}", "`budget`인 {budget}에 맞추려면";
    shorten(goal, amount): "{goal}, shorten the text by {amount}.", "{goal} 텍스트를 {amount} 줄이세요.";
    counted_as(amount, encoding): "{amount}, counted as {encoding}", "{encoding} 기준으로 {amount}";
    fits_as_cp949: "As CP949, no text would have to go.", "CP949라면 줄이지 않아도 됩니다.";
    after_steps(names):
        "That much must go even after these steps: {names}.",
        "다음 방법을 모두 써도 이만큼은 더 줄여야 합니다: {names}.";
    shorten_in_file(file):
        "Shorten it in {file}, and then run this command:",
        "{file} 파일에서 줄인 다음 아래 명령을 실행하세요.";
    complete_file(file):
        "{file} lacks some of the map's strings. Add them with the first command, shorten the text there, and run the second:",
        "{file} 파일에 빠진 스트링이 있습니다. 첫 번째 명령으로 채워 넣고, 그 파일에서 줄인 다음 두 번째 명령을 실행하세요.";
    not_counted(edits):
        "That does not count {edits} that you have yet to review.",
        "검토 표시가 남아 있는 새 텍스트 {edits}는 계산에 넣지 않았습니다.";
    earlier_workbook(file):
        "If you have begun to cut in {file}, go on there, and give that name to `import` in place of the new one.",
        "{file} 파일에서 줄이던 중이라면 거기서 이어서 줄이고, `import` 명령에도 그 파일 이름을 쓰세요.";
    placeholders:
        "Shells would misread a name here. Type your own in place of each name in capitals, or rename the file.",
        "명령에 그대로 쓸 수 없는 파일 이름이 있습니다. 대문자로 된 이름 자리에 실제 이름을 넣거나, 파일 이름을 바꾸세요.";
    editor_or_export:
        "Cut in the editor, or take the text out, shorten it and put it back:",
        "에디터에서 줄이거나, 텍스트를 내보내서 줄인 다음 다시 넣으세요.";
    export: "Take the text out, shorten it, and put it back:", "텍스트를 내보내서 줄인 다음 다시 넣으세요.";
    steps_are_enough(names):
        "These steps in the editor would be enough: {names}.",
        "에디터에서 다음 방법만 써도 충분합니다: {names}.";
    steps_free(frees, names):
        "These steps in the editor free {frees} of that: {names}.",
        "그중 {frees}는 에디터에서 다음 방법으로 줄일 수 있습니다: {names}.";
    take_care:
        "Make sure that no EUD code shows what they drop.",
        "지우는 텍스트를 EUD 코드가 쓰지 않는지 먼저 확인하세요.";
    refused(why):
        "strlint cannot write a copy of this map. {why}",
        "strlint로는 고칠 수 없는 맵입니다. {why}";
}
