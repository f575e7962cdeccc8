//! A file's edits are offered to the work. Only the maker knows whether the file is a new version
//! of an earlier one, so the import asks wherever the answer would change the result.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::incoming::Incoming;
use super::known_file::{Contents, Direction, KnownFile};
use super::merge::{Merge, Merger};
use super::proposal::{Offer, Picks, Proposal};
use super::work::{ConflictKey, Unsettled, Work};
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::error::Result;
use crate::lang::{Lang, Num, printable};
use crate::text::clip;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Importing {
    name: String,
    time: u64,
    /// The id of the [`Kinship`] that the maker has chosen.
    kinship: Option<String>,
    picks: Picks,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportView {
    #[serde(flatten)]
    proposal: Proposal,
    /// The answers that the maker has to choose from. There are none if all come to the same.
    kinships: Vec<Kinship>,
}

/// One answer to what the file is: a new version of a known file, or another file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kinship {
    id: String,
    label: String,
    /// The known file went out or came in at this time.
    time: Option<u64>,
    effect: String,
}

const ANOTHER_FILE: &str = "another";

/// The import as it would be under one answer.
struct Interpretation<'a> {
    earlier: Option<&'a KnownFile>,
    base: Contents,
    merge: Merge,
}

impl Interpretation<'_> {
    fn id(&self) -> &str {
        self.earlier.map_or(ANOTHER_FILE, |file| &file.id)
    }
}

pub fn import(now: &Workspace, bytes: &[u8], asked: &Importing) -> Result<ImportView> {
    now.check_editable()?;
    let incoming = Incoming::of_file(bytes, now.document())?;
    let merger = Merger::new(now, &incoming);
    let mut interpretations = interpretations(now, &merger);

    // The last is "another file". It stands for all of them if they come to the same.
    let mut chosen = interpretations.len() - 1;
    let mut kinships = Vec::new();
    if interpretations.iter().any(|it| it.merge != interpretations[chosen].merge) {
        kinships = interpretations.iter().map(|it| Kinship::new(it, now.lang)).collect();
        match interpretations.iter().position(|it| Some(it.id()) == asked.kinship.as_deref()) {
            Some(position) => chosen = position,
            None => {
                let proposal = Proposal::refused(answer_first(now.lang).to_owned());
                return Ok(ImportView { proposal, kinships });
            }
        }
    }

    let interpretation = interpretations.swap_remove(chosen);
    let contents = merger.contents(&interpretation.base);
    let file = KnownFile::new(&asked.name, asked.time, Direction::Imported, &contents);
    Ok(ImportView {
        proposal: propose(now, &incoming, interpretation, file, &asked.picks),
        kinships,
    })
}

/// The latest file comes first, and another file last. A file that held no edit is left out, since
/// a new version of it is the same as another file.
fn interpretations<'a>(now: &'a Workspace, merger: &Merger) -> Vec<Interpretation<'a>> {
    let mut interpretations = Vec::new();
    for file in now.work.files.iter().rev() {
        let base = file.contents(now.document(), &now.work.conflicts);
        if !base.is_empty() {
            interpretations.push(Interpretation {
                earlier: Some(file),
                merge: merger.against(&base),
                base,
            });
        }
    }
    let base = Contents::default();
    interpretations.push(Interpretation { earlier: None, merge: merger.against(&base), base });
    interpretations
}

fn propose(
    now: &Workspace,
    incoming: &Incoming,
    interpretation: Interpretation,
    file: KnownFile,
    picks: &Picks,
) -> Proposal {
    const COLUMNS: usize = 60;
    let lang = now.lang;
    let mut offers = Vec::new();
    for change in &interpretation.merge.changes {
        let doubt = change.is_on_both_sides.then(|| changed_on_both_sides(lang));
        offers.push(Offer::new(change.id, change.new.clone(), doubt, picks));
    }
    // What needs a decision comes first, and then what is taken back.
    offers.sort_by_key(|offer| (!offer.has_doubt(), offer.new.is_some()));
    let taken_back = offers.iter().filter(|it| it.is_ticked() && it.new.is_none()).count();

    let mut work = now.work.clone();
    work.conflicts = conflicts_after(now, &interpretation.merge, &offers);
    for anchor in &interpretation.merge.outdated_adopted {
        work.adopted.remove(anchor);
    }
    incoming.add_adopted_to(&mut work);
    remember(&mut work, file, interpretation.earlier);

    let mut proposal = Proposal::new(now, work, offers);
    let skipped = proposal.unticked();
    if taken_back + skipped > 0 {
        proposal.add_to_summary(counts(lang, Num(taken_back), Num(skipped)));
    }
    for text in ended_edits(now, &interpretation.merge) {
        proposal.remarks.push(no_longer_in_file(lang, clip::preview(text, COLUMNS)));
    }
    proposal.remarks.extend(incoming.file.remarks.iter().map(|remark| remark.words(lang)));
    proposal
}

/// Lists the texts of the edits without a string that the new version ends.
fn ended_edits<'a>(now: &'a Workspace, merge: &Merge) -> Vec<&'a str> {
    let mut texts = Vec::new();
    for &position in &merge.outdated_conflicts {
        texts.push(now.work.conflicts[position].yours.as_str());
    }
    for anchor in &merge.outdated_adopted {
        texts.push(now.work.adopted[anchor].yours.as_str());
    }
    texts
}

/// A conflict is settled once its likeliest string has its text.
fn conflicts_after(now: &Workspace, merge: &Merge, offers: &[Offer]) -> Vec<Unsettled> {
    let mut changed = HashSet::new();
    let mut applied = HashSet::new();
    for offer in offers.iter().filter(|offer| offer.is_ticked()) {
        changed.insert(offer.id);
        if let Some(new) = &offer.new {
            applied.insert(ConflictKey { likeliest: Some(offer.id), yours: &new.text });
        }
    }
    let outdated: HashSet<usize> = merge.outdated_conflicts.iter().copied().collect();
    let mut conflicts = Vec::new();
    for (position, conflict) in now.work.conflicts.iter().enumerate() {
        if !outdated.contains(&position) {
            conflicts.push(conflict.clone());
        }
    }
    for conflict in &merge.new_conflicts {
        let likeliest = conflict.likeliest.map(StringId);
        let is_settled = likeliest
            .is_some_and(|id| !changed.contains(&id) && now.wanted_text(id) == conflict.yours);
        if !is_settled {
            conflicts.push(conflict.clone());
        }
    }
    conflicts.retain(|it| !applied.contains(&it.key()));
    conflicts
}

/// An export stays known after a version of it has come back, since several people may have it.
fn remember(work: &mut Work, mut file: KnownFile, earlier: Option<&KnownFile>) {
    if let Some(earlier) = earlier.filter(|it| it.direction == Direction::Imported) {
        file.earlier_names = earlier.names().filter(|&name| *name != file.name).cloned().collect();
        work.files.retain(|it| it.id != earlier.id);
    }
    work.files.retain(|it| !it.is_same_as(&file));
    work.files.push(file);
}

impl Kinship {
    fn new(interpretation: &Interpretation, lang: Lang) -> Self {
        let label = match interpretation.earlier {
            None => another_file(lang).to_owned(),
            Some(file) => new_version_of(file, &interpretation.base, lang),
        };
        Self {
            id: interpretation.id().to_owned(),
            label,
            time: interpretation.earlier.map(|file| file.time).filter(|&time| time > 0),
            effect: effect(&interpretation.merge, lang),
        }
    }
}

/// A file without a name is told by what it `held`.
fn new_version_of(file: &KnownFile, held: &Contents, lang: Lang) -> String {
    let name = printable(&file.name);
    match file.direction {
        Direction::Imported if name.is_empty() => {
            of_nameless_import(lang, lang.strings(held.edits.len()))
        }
        Direction::Exported if name.is_empty() => of_nameless_export(lang).to_owned(),
        Direction::Imported => of_import(lang, name),
        Direction::Exported => of_export(lang, name),
    }
}

fn effect(merge: &Merge, lang: Lang) -> String {
    let mut taken = 0;
    let mut taken_back = merge.outdated_adopted.len();
    let mut to_decide = merge.new_conflicts.len();
    for change in &merge.changes {
        if change.is_on_both_sides {
            to_decide += 1;
        } else if change.new.is_some() {
            taken += 1;
        } else {
            taken_back += 1;
        }
    }

    let mut parts = Vec::new();
    if taken > 0 {
        parts.push(brings(lang, lang.edits(taken)));
    }
    if taken_back > 0 {
        parts.push(takes_back(lang, lang.edits(taken_back)));
    }
    if to_decide > 0 {
        parts.push(leaves_to_you(lang, Num(to_decide)));
    }
    if !merge.outdated_conflicts.is_empty() {
        parts.push(ends(lang, lang.count(merge.outdated_conflicts.len(), "conflict", "개")));
    }
    if parts.is_empty() { changes_nothing(lang).to_owned() } else { parts.join(", ") }
}

messages! {
    answer_first: "Answer the question first.", "먼저 아래 질문에 답하세요.";
    another_file: "Another file, such as someone else’s. It only adds", "다른 파일 (다른 사람이 보낸 것 등, 추가만 합니다)";
    of_import(name): "A new version of the imported {name}", "전에 가져온 {name} 파일의 새 버전";
    of_export(name): "A new version of the exported {name}", "여기서 내보낸 {name} 파일의 새 버전";
    of_nameless_import(strings):
        "A new version of the imported file that brought {strings}",
        "전에 {strings}를 가져온 파일의 새 버전";
    of_nameless_export: "A new version of an earlier export", "예전에 내보낸 파일의 새 버전";
    brings(edits): "brings {edits}", "가져올 것 {edits}";
    takes_back(edits): "takes back {edits}", "되돌릴 것 {edits}";
    leaves_to_you(count): "leaves {count} for you to decide", "직접 정할 것 {count}개";
    ends(conflicts): "ends {conflicts}", "없어질 충돌 {conflicts}";
    changes_nothing: "changes nothing", "바뀌는 것 없음";
    no_longer_in_file(text):
        "The file no longer has this edit, which is waiting under “Changes”, so it goes: {text}",
        "‘바꾼 내용’ 탭에 남아 있던 이 텍스트는 새 버전에 없어서 지웁니다: {text}";
    changed_on_both_sides: "changed both here and in the file", "여기서도 파일에서도 바뀜";
    counts(taken_back, skipped):
        "Edits taken back: {taken_back}. Rows skipped: {skipped}.",
        "되돌리는 것 {taken_back}개, 건너뛰는 것 {skipped}개.";
}
