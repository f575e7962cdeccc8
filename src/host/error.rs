//! A command ends with a status, or with an error about the arguments, the files, git or the hooks.

use std::io;
use std::path::Path;

use strlint::config::Hint;
use strlint::error::Error;
use strlint::lang::sentences;
use strlint::lint::Refusal;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Pass = 0,
    Findings = 1,
    Error = 2,
}

/// A failure names the file that an error is about. The name is empty if it is about none.
#[derive(Clone, PartialEq)]
pub struct Failure {
    pub name: String,
    pub error: Error,
}

impl Failure {
    pub fn about<E: Into<Error>>(file: impl AsRef<Path>) -> impl FnOnce(E) -> Self {
        move |error| Self { name: file.as_ref().to_string_lossy().into(), error: error.into() }
    }

    pub fn parts(&self) -> (&str, &Error) {
        (&self.name, &self.error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { name: String::new(), error }
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal { file, error }: Refusal) -> Self {
        Self { name: file, error }
    }
}

impl From<Misuse> for Failure {
    fn from(misuse: Misuse) -> Self {
        Error::from(RunError::Usage(misuse, None)).into()
    }
}

pub fn cannot_read(error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => RunError::NotFound.into(),
        _ => RunError::CannotRead(error.to_string()).into(),
    }
}

pub fn cannot_write(error: io::Error) -> Error {
    RunError::CannotWrite(error.to_string()).into()
}

/// Such a refusal may end without any change to the file, as when another program lets go of it.
pub fn is_refused_by_system(error: &Error) -> bool {
    matches!(error.reason(), Some(RunError::CannotRead(_) | RunError::CannotWrite(_)))
}

/// Says what is in an output's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    AnyFile,
    /// The file is at a release's output, but strlint did not write it, and git does not hold it.
    UnknownRelease,
}

/// Says what is known of a hook that strlint leaves as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExistingHook {
    Unrelated,
    /// The hook mentions strlint, but may not stop a commit on its findings.
    Doubtful,
}

/// These commands are the two ways to compare with a revision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffCommands {
    pub one_map: String,
    pub every_map: String,
}

reasons! {
    /// Says why a run stopped.
    pub enum RunError, RunErrorCode in lang {
        /// The arguments cannot be read.
        Usage(misuse: Misuse, hint: Option<Hint>):
            {
                let hint = hint.as_ref().map(|hint| hint.words(lang)).unwrap_or_default();
                sentences([misuse.words(lang), hint])
            },
            ["See `strlint --help`.", "사용법은 `strlint --help`로 볼 수 있습니다."];
        /// There is no such file.
        NotFound:
            ["There is no such file.", "파일을 찾을 수 없습니다."],
            ["Check the name and the folder. Put quotes around a name with spaces.",
             "파일 이름과 폴더를 확인하세요. 이름에 공백이 있으면 큰따옴표로 감싸세요."];
        /// The path is a folder, a pipe or a device.
        NotAFile:
            ["This is a folder, a pipe or a device, where a file is needed.",
             "파일이 아니라 폴더, 파이프 또는 장치입니다."],
            ["Name an ordinary file. To read from a pipe, use `-`.",
             "일반 파일을 지정하세요. 파이프에서 읽으려면 `-`를 쓰세요."];
        /// The system refused to read a file.
        CannotRead(reason: String):
            ["It cannot be read: {reason}.", "읽을 수 없습니다: {reason}."],
            ["Check that you may read it, and that no other program holds it.",
             "읽기 권한이 있는지, 다른 프로그램이 쓰고 있지 않은지 확인하세요."];
        /// The system refused to write a file.
        CannotWrite(reason: String):
            ["It cannot be written: {reason}.", "저장할 수 없습니다: {reason}."],
            ["Close any program that holds the file. Check that the folder exists, that you may write there, and that the disk has room.",
             "파일을 열고 있는 프로그램이 있으면 닫으세요. 폴더가 있는지, 쓰기 권한이 있는지, 디스크에 여유가 있는지도 확인하세요."];
        /// The folder to watch is not there.
        CannotWatch(reason: String):
            ["It cannot be watched: {reason}.", "변경을 감시할 수 없습니다: {reason}."],
            ["Check that the folder exists.", "폴더가 있는지 확인하세요."];
        /// `-o` names the map itself.
        SameFile:
            ["This is the map itself, which strlint never writes.",
             "원본 맵과 같은 파일입니다. strlint는 원본을 덮어쓰지 않습니다."],
            other_name;
        /// The output exists and `--force` is not given. A release replaces only what strlint wrote or git holds.
        OutputExists(occupant: Occupant):
            {
                match occupant {
                    Occupant::AnyFile => file_exists(lang),
                    Occupant::UnknownRelease => not_our_release(lang),
                }.into()
            },
            {
                match occupant {
                    Occupant::AnyFile => other_name_or_force(lang),
                    Occupant::UnknownRelease => keep_or_force(lang),
                }.into()
            };
        /// `--output` names a map, an input, exported text or the configuration.
        OutputIsInput(what: Protected):
            { what.words(lang) },
            {
                match what {
                    Protected::ExportedText => export_afresh(lang),
                    Protected::ReleaseInput | Protected::OtherRelease | Protected::OtherProject(_) => other_output(lang),
                    _ => other_name(lang),
                }.into()
            };
        /// `--output` names a read-only file, which not even `--force` replaces.
        OutputIsReadOnly:
            ["This file is read-only, so it was not replaced.",
             "읽기 전용 파일이라서 덮어쓰지 않았습니다."],
            ["Make the file writable, or give the output another name.",
             "파일의 읽기 전용 설정을 해제하거나, 다른 이름으로 저장하세요."];
        /// The name given to `-o` promises another format than the command writes.
        WrongExtension:
            ["This name promises another format than the command writes.",
             "이 명령이 저장하는 형식과 확장자가 맞지 않습니다."],
            ["Give a map's copy the extension of its original, and exported text .txt, .xlsx or .po.",
             "맵의 복사본은 원본과 같은 확장자로, 내보낸 텍스트는 .txt, .xlsx, .po로 저장하세요."];
        /// `build` was run where `strlint.toml` has no release, or none for the map that was named.
        NoReleases(config: Option<String>):
            {
                match config {
                    Some(config) => none_in_config(lang, config),
                    None => no_config(lang).to_owned(),
                }
            },
            ["A lint of the map gives the command that adds one, if it needs one. `fix` and `import` add any copy that they make with `--remember`.",
             "배포본이 필요한 맵이면 검사 결과에 등록하는 명령이 나옵니다. `fix`나 `import`에 `--remember`를 붙여서 복사본을 만들어도 등록됩니다."];
        /// A release's map has a nearer `strlint.toml` than the one that lists the release.
        HiddenRelease(nearer: String):
            ["This map goes by {nearer}, so its release in a strlint.toml further up does not count.",
             "이 맵에는 더 가까운 설정 파일({nearer})이 적용되어서, 상위 폴더의 strlint.toml에 등록한 배포본은 쓰이지 않습니다."],
            ["Move that `[[release]]` into {nearer}, with paths that start at that file's folder.",
             "그 `[[release]]` 항목을 {nearer} 파일로 옮기고, 경로도 그 파일이 있는 폴더를 기준으로 고치세요."];
        /// A release's map or text lies outside the folder of its `strlint.toml`, or is a link that leads there.
        LeadsOut:
            ["A release's map and text must lie in the folder of strlint.toml, and this file does not.",
             "배포본의 원본 맵과 텍스트는 strlint.toml이 있는 폴더 안에 있어야 하는데, 이 파일은 밖에 있습니다."],
            ["Move the file into that folder.", "파일을 그 폴더 안으로 옮기세요."];
        /// An output's folder is named as a variable is, such as `%USERPROFILE%` or `$HOME`.
        VariableInPath(name: String):
            ["strlint does not fill in variables, so `{name}` would become a folder of that name.",
             "strlint는 환경 변수를 풀어 주지 않아서, 이대로라면 `{name}` 폴더가 새로 생깁니다."],
            start_at_home;
        /// An output is on a Windows drive such as `C:`, and the system is not Windows.
        DriveInPath(drive: String):
            ["Only Windows has drives, so here `{drive}` would become a folder of that name.",
             "드라이브는 Windows에만 있어서, 여기서는 `{drive}` 폴더가 새로 생깁니다."],
            start_at_home;
        /// A file has the name of a folder that the output needs.
        FileInPath(file: String):
            ["Its folder cannot be made, because {file} is a file.",
             "폴더가 있어야 할 자리에 파일({file})이 있어서 저장할 수 없습니다."],
            ["Rename that file, or give the output another folder.",
             "그 파일의 이름을 바꾸거나, 다른 폴더에 저장하세요."];
        /// `--remember` would give a release another map, or take something from it, and `--force` is not given.
        RenewalLoses(lost: Vec<String>):
            ["A release has this output already, and this run would take these lines from it:",
             "이 파일에 저장하는 배포본이 이미 있습니다. 이대로 등록하면 그 배포본에서 다음 설정이 사라집니다."],
            ["To keep that release, give `-o` another name, or give this run what it lacks. To replace it, add `--force`.",
             "그 배포본을 남기려면 `-o`에 다른 이름을 쓰거나, 빠진 것을 명령에 넣으세요. 그래도 바꾸려면 `--force`를 붙이세요."],
            lost.clone();
        /// `--remember` was given a path that `strlint.toml` cannot hold.
        UnwritableName:
            ["strlint.toml cannot hold this name. It has a backslash, a control character, or bytes that are not Unicode.",
             "strlint.toml에 적을 수 없는 이름입니다. 역슬래시나 제어 문자, 유니코드가 아닌 글자가 들어 있습니다."],
            ["Rename the file or its folder.", "파일이나 폴더의 이름을 바꾸세요."];
        /// In a hook, a release needs a file that the commit would not have.
        NotStaged:
            ["A release needs this file, and the commit would not have it.",
             "배포본에 필요한 파일인데, 이대로 커밋하면 빠집니다."],
            ["Stage it with `git add`. If it was renamed or deleted, change its release in strlint.toml, and stage that.",
             "`git add`로 파일을 추가하세요. 이름을 바꿨거나 지운 파일이라면 strlint.toml의 배포본 설정도 고쳐서 함께 추가하세요."];
        /// git could not be started.
        NoGit:
            ["git could not be started.", "git을 실행할 수 없습니다."],
            ["Install git, and make sure that it is on the PATH.",
             "git을 설치하고 PATH에 들어 있는지 확인하세요."];
        /// git reported a failure.
        Git(said: String):
            ["git failed: {said}", "git 명령이 실패했습니다: {said}"],
            ["Run this inside the map's git repository.", "맵이 든 git 저장소 안에서 실행하세요."];
        /// `REV:path` names nothing.
        NotInGit:
            ["There is no such file, and git has no such revision or no such path in it.",
             "그런 파일이 없고, git에도 그 리비전이 없거나 그 리비전에 해당 경로가 없습니다."],
            ["Check the file's name, or both parts of REV:path, as in HEAD:maps/story.scx.",
             "파일 이름을 확인하세요. git의 버전이라면 HEAD:maps/story.scx처럼 리비전과 경로를 맞게 썼는지 확인하세요."];
        /// git has no such revision.
        NoRevision(revision: String):
            ["git has no revision `{revision}`.", "git에 없는 리비전입니다: `{revision}`."],
            ["Name a commit or a branch, such as HEAD~1 or main. A clone in CI may need `fetch-depth: 0` to have it.",
             "HEAD~1이나 main처럼 커밋이나 브랜치를 지정하세요. CI에서는 `fetch-depth: 0` 설정이 필요할 수 있습니다."];
        /// `diff` was given a revision where it needs a map.
        RevisionWithoutPath(commands: DiffCommands):
            ["This is a git revision, not a map. Type one of these:",
             "맵이 아니라 git 리비전입니다. 다음 중 하나로 실행하세요."],
            ["The first compares one map. The second compares every map on the disk with that revision.",
             "첫 번째는 맵 하나를 비교하고, 두 번째는 지금 폴더의 모든 맵을 그 리비전과 비교합니다."],
            vec![commands.one_map.clone(), commands.every_map.clone()];
        /// No commit holds the map.
        NoHistory:
            ["No commit of this branch holds this map.",
             "지금 브랜치에는 이 맵이 들어 있는 커밋이 없습니다."],
            ["Commit it first. If you have, check the letter case of its name.",
             "먼저 맵을 커밋하세요. 이미 했다면 파일 이름의 대소문자를 확인하세요."];
        /// git lists a version, but cannot give its content.
        LostInGit:
            ["git lists this version, but cannot give its content.",
             "git에 기록은 있지만 이 버전의 내용을 꺼낼 수 없습니다."],
            ["Run `git fsck` to see what the repository lacks, or clone it again.",
             "`git fsck` 명령으로 저장소를 점검하거나, 저장소를 다시 받으세요."];
        /// `core.hooksPath` names one folder for all repositories.
        SharedHooks:
            ["All your repositories share these hooks (`core.hooksPath`), so nothing was installed. strlint would run in each, even in those that have no maps.",
             "모든 저장소가 함께 쓰는 훅 폴더(`core.hooksPath`)라서 설치하지 않았습니다. 여기에 설치하면 맵과 상관없는 저장소에서도 커밋할 때마다 strlint가 실행됩니다."],
            ["Give this repository its own hooks with `git config core.hooksPath .git/hooks`, and install again. The shared hooks then no longer run here. If strlint was installed among them before, delete that file.",
             "`git config core.hooksPath .git/hooks` 명령으로 이 저장소만의 훅 폴더를 정한 뒤 다시 설치하세요. 그러면 공용 훅은 이 저장소에서 실행되지 않습니다. 예전에 공용 폴더에 strlint 훅을 설치했다면 그 파일은 지우세요."];
        /// Another hook is installed, and strlint's findings may not stop it.
        HookExists(hook: ExistingHook):
            {
                match hook {
                    ExistingHook::Unrelated => other_hook(lang),
                    ExistingHook::Doubtful => doubtful_hook(lang),
                }.into()
            },
            ["Add the line `strlint --staged || exit 1` near its top. If the pre-commit tool made it, add the `strlint` hook to .pre-commit-config.yaml instead.",
             "그 파일의 앞부분에 `strlint --staged || exit 1` 줄을 추가하세요. pre-commit 도구가 만든 훅이라면 .pre-commit-config.yaml에 `strlint` 훅을 추가하세요."];
        /// A hook calls strlint, but git skips it.
        HookNotExecutable:
            ["This hook calls strlint, but git skips it, because it is not executable.",
             "strlint를 부르는 훅이 있지만 실행 권한이 없어서 git이 건너뜁니다."],
            ["Run `chmod +x` on it.", "그 파일에 `chmod +x`를 실행하세요."];
    }
}

worded! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Protected in lang {
        ReleaseInput:
            ["A release is made from this file, so none is written over it.",
             "배포본의 원본으로 쓰이는 파일이라서 덮어쓸 수 없습니다."];
        OtherRelease:
            ["Another release has this file as its output too.", "다른 배포본도 같은 파일에 저장하게 되어 있습니다."];
        OtherProject(folder: String):
            ["The project in {folder} has written its own release here.",
             "다른 프로젝트({folder})가 이 파일에 자기 배포본을 저장했습니다."];
        Input:
            ["The output would take the place of a map, an input, or a file that is not text.",
             "맵이나 입력 파일, 텍스트가 아닌 파일을 결과로 덮어쓸 수는 없습니다."];
        ExportedText:
            ["The output would take the place of exported text, which may hold edits.",
             "내보낸 텍스트가 든 파일입니다. 고친 내용이 사라질 수 있어서 덮어쓰지 않았습니다."];
        Config:
            ["The output would take the place of strlint's configuration.",
             "strlint 설정 파일 자리에는 결과를 저장할 수 없습니다."];
    }
}

worded! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Misuse in lang {
        Unexpected(flag: String):
            ["Unexpected argument `{flag}`.", "알 수 없는 인자입니다: `{flag}`."];
        Missing(flag: String): ["Missing: {flag}.", "빠진 인자가 있습니다: {flag}."];
        Conflict(flag: String, other: String):
            ["`{flag}` cannot be used with `{other}`.",
             "함께 쓸 수 없는 옵션입니다: `{flag}`, `{other}`."];
        BadValue(flag: String, value: String):
            ["`{value}` is not a value for `{flag}`.",
             "`{flag}`에 쓸 수 없는 값입니다: `{value}`."];
        NoValue(flag: String): ["`{flag}` needs a value.", "`{flag}`에 값이 필요합니다."];
        Unreadable: ["These arguments cannot be read.", "인자를 해석할 수 없습니다."];
        CommandAfterLint:
            ["A command cannot follow the paths or flags of a lint.",
             "검사용 경로나 옵션 뒤에는 명령을 쓸 수 없습니다."];
        NoSuchFormat:
            ["This command takes `--format human` or `json`.",
             "이 명령에는 `--format human`이나 `json`만 쓸 수 있습니다."];
        FormatOfDiff:
            ["This command takes `--format human`, `json` or `markdown`.",
             "이 명령에는 `--format human`, `json`, `markdown`만 쓸 수 있습니다."];
        SidesOfDiff:
            ["`diff` takes two maps, as in `strlint diff HEAD:map.scx map.scx`, or a revision for all of them, as in `strlint diff --base HEAD`.",
             "`strlint diff HEAD:맵.scx 맵.scx`처럼 맵 두 개를 지정하세요. 모든 맵을 비교하려면 `strlint diff --base HEAD`처럼 씁니다."];
        FormatOfExport:
            ["This command has no such format. The file's name chooses one: `-o FILE.xlsx`, `.po` or `.txt`.",
             "이 명령에는 없는 형식입니다. `-o 파일.xlsx`나 `-o 파일.txt`처럼 파일 이름으로 형식을 고르세요."];
        NoNewMap:
            ["The new map needs a file: `-o NEW.scx`.",
             "새 맵의 파일 이름을 `-o 새맵.scx`처럼 지정하세요."];
        NothingToRemember:
            ["`--remember` keeps this run's `--target` or `--codepage`, and it has neither.",
             "`--remember`는 `--target`이나 `--codepage`를 기록하는 옵션인데, 둘 다 없습니다."];
        OutputOfUpdate:
            ["`--update` writes into the file that it names, so it takes no `-o`.",
             "`--update`는 지정한 파일을 그 자리에서 갱신하므로 `-o`를 쓰지 않습니다."];
        RemembersNoFile:
            ["`--remember` needs the map and its text as files on the disk.",
             "`--remember`를 쓰려면 맵과 텍스트가 디스크에 있는 파일이어야 합니다."];
        OutputOfBuild:
            ["`build` takes no `-o`. Each release names its `output` in strlint.toml.",
             "`build`에는 `-o`를 쓰지 않습니다. 저장할 곳은 strlint.toml의 `output`에 적으세요."];
        WatchesStdin:
            ["Standard input cannot be watched.", "표준 입력에는 `--watch`를 쓸 수 없습니다."];
    }
}

messages! {
    no_config:
        "There is no strlint.toml in or above this folder, so there is no release to build.",
        "이 폴더와 상위 폴더에 strlint.toml이 없어서 만들 배포본이 없습니다.";
    none_in_config(config): "{config} has no release to build here.", "{config}에 등록된 배포본이 없습니다.";
    start_at_home:
        "Start the path with `~` for your own folder, as in \"~/Documents/StarCraft/Maps/story.scx\".",
        "내 사용자 폴더는 \"~/Documents/StarCraft/Maps/story.scx\"처럼 `~`로 쓰세요.";
    file_exists: "This file already exists.", "같은 이름의 파일이 이미 있습니다.";
    other_name_or_force:
        "Give `-o` another name, or add `--force` to replace it.",
        "`-o`에 다른 이름을 쓰거나, 덮어쓰려면 `--force`를 붙이세요.";
    not_our_release:
        "strlint did not write this file, and git has no copy of it, so it may hold someone's work.",
        "strlint가 저장한 파일도, git에 커밋된 파일도 아닙니다. 누군가 직접 고쳤을 수 있어서 덮어쓰지 않았습니다.";
    keep_or_force:
        "Make any change in the source, not in the release. To replace the file anyway, add `--force`.",
        "고칠 것은 배포본이 아니라 원본에서 고치세요. 그래도 덮어쓰려면 `--force`를 붙이세요.";
    other_output:
        "Give the release another `output` in strlint.toml.",
        "strlint.toml에서 이 배포본의 `output`을 바꾸세요.";
    other_name:
        "Give the output another name.",
        "다른 이름으로 저장하세요.";
    export_afresh:
        "Give the output another name. Only the command `export` replaces such a file.",
        "다른 이름으로 저장하세요. 이런 파일은 `export` 명령으로만 덮어쓸 수 있습니다.";
    other_hook:
        "There is already another hook, which was left as it is.",
        "다른 훅이 이미 있어서 건드리지 않았습니다.";
    doubtful_hook:
        "This hook mentions strlint, but may not run it, or may not stop the commit when it fails. It was left as it is.",
        "strlint가 적힌 훅이 있지만, 실제로 실행해서 오류가 있을 때 커밋을 막는지 확실하지 않습니다. 훅은 건드리지 않았습니다.";
}

#[cfg(test)]
mod tests {
    use strlint::edits::FileErrorCode;
    use strlint::error::CauseCode;
    use strum::{EnumMessage, IntoEnumIterator};

    fn rows<Code: IntoEnumIterator + EnumMessage + Copy + Into<&'static str>>() -> String {
        let row =
            |code: Code| format!("| `{}` | {} |\n", code.into(), code.get_documentation().unwrap());
        Code::iter().map(row).collect()
    }

    #[test]
    fn the_page_lists_every_code() {
        let opening = "# Error codes\n\n\
            An unreadable input or a refused request ends in exit status 2. Its code is `error.code` in JSON, and\n\
            stands in a rule's place in `concise`, `github` and `sarif` output. The message says what to do.\n\
            The tests generate this table from the source.\n\n| Code | Meaning |\n|---|---|\n";
        let config = "| `bad-config` | `strlint.toml` has a mistake. |\n";
        let page = opening.to_owned()
            + &rows::<CauseCode>()
            + &rows::<FileErrorCode>()
            + config
            + &rows::<super::RunErrorCode>();
        snapbox::assert_data_eq!(page, snapbox::file!["../../docs/errors.md": Text].raw());
    }
}
