//! Finding each row's string in the map at hand, for every format and front end. An edit lands on
//! the uses that it was made for, or is a conflict; it is never guessed and never dropped.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::anchor::{
    Anchor, Anchors, EQUAL, Hash, Index, LEAST, Likeness, Occurrence, Surroundings,
};
use super::{Conflict, ConflictReason, EditFault, EditedFile, Edits, Key, Row, Spot};
use crate::chk::{StringId, UseKinds};
use crate::error::Result;
use crate::limits::Limit;
use crate::text::with_bare_breaks;

#[derive(Default)]
pub struct Placed {
    pub edits: Edits,
    /// For each row, its string if that is known, and else the likeliest if it is a conflict.
    pub strings: Vec<Option<StringId>>,
    /// These include the file's own.
    pub faults: Vec<(Spot, EditFault)>,
    pub conflicts: Vec<Conflict>,
}

/// What became of a row's string.
#[derive(Clone)]
enum Fate {
    /// The row stands for these strings, of which the first is its own.
    Found(Vec<StringId>),
    /// The map has the new text already, or the copy will not have the string.
    Done(Option<StringId>),
    Lost(ConflictReason, Option<StringId>),
}

/// `dropped` is the kinds of use that a copy will lose, and is `None` if no copy is being made.
pub fn place(file: &EditedFile, anchors: &Anchors, dropped: Option<UseKinds>) -> Result<Placed> {
    let document = anchors.document;
    let mut placed = Placed { faults: file.faults.clone(), ..Placed::default() };
    let mut first_rows = HashMap::<StringId, &Row>::default();
    for (number, (row, fate)) in
        file.rows.iter().zip(fates(&file.rows, anchors, dropped)).enumerate()
    {
        placed.strings.push(match fate {
            Fate::Found(ref ids) => ids.first().copied(),
            Fate::Done(id) | Fate::Lost(_, id) => id,
        });
        match (row.edit(), fate) {
            (Some(new), Fate::Found(ids)) => {
                let fault = ids.into_iter().find_map(|id| {
                    let Some(entry) = document.entry(id) else {
                        return Some(EditFault::UnknownId(id.0));
                    };
                    let new = new.clone().for_entry(entry).transpose()?;
                    let first = *first_rows.entry(id).or_insert(row);
                    match new {
                        Ok(new) if placed.edits.get(&id).is_some_and(|it| it.text != new.text) => {
                            Some(EditFault::Twice(first.spot.clone()))
                        }
                        Ok(new) => placed.edits.insert(id, new).and(None),
                        Err(fault) => Some(fault),
                    }
                });
                placed.faults.extend(fault.map(|fault| (row.spot.clone(), fault)));
            }
            (Some(new), Fate::Lost(reason, likeliest)) => placed.conflicts.push(Conflict {
                row: number,
                spot: row.spot.clone(),
                reason,
                then: row.then.clone(),
                now: likeliest.map(|id| (id, document.text(id).to_owned())),
                new_text: new.text.clone(),
            }),
            _ => {}
        }
    }
    Limit::Strings.check(placed.faults.len() + placed.conflicts.len())?;
    Limit::Text.check(placed.edits.values().map(|new| new.text.len()).sum())?;
    placed.faults.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(placed)
}

/// A row that has an anchor from another save.
#[derive(Clone, Copy)]
struct Moved<'a> {
    number: usize,
    anchor: &'a Anchor,
    /// The hash of its new text, if it is edited.
    new: Option<Hash>,
}

fn fates(rows: &[Row], anchors: &Anchors, dropped: Option<UseKinds>) -> Vec<Fate> {
    let (mut fates, mut moved) = (Vec::new(), Vec::new());
    for (number, row) in rows.iter().enumerate() {
        fates.push(match &row.key {
            &Key::Id(id) => Fate::Found(vec![id]),
            &Key::Unproven(likeliest) => Fate::Lost(ConflictReason::Ambiguous, likeliest),
            Key::Anchor(anchor) if anchor.table == anchors.table => Fate::Found(vec![anchor.id]),
            Key::Anchor(anchor) => {
                moved.push(Moved {
                    number,
                    anchor,
                    new: row.edit().map(|new| Hash::of(&new.text)),
                });
                Fate::Lost(ConflictReason::Gone, None)
            }
        });
    }
    if moved.is_empty() {
        return fates;
    }
    // A row for review may stand beside its string's own, and then shares its fate.
    moved.sort_by_key(|row| row.new.is_none());
    let mut firsts = HashMap::default();
    let mut seconds = Vec::new();
    moved.retain(|row| {
        let first = *firsts.entry((row.anchor.table, row.anchor.id)).or_insert(row.number);
        let is_second = first != row.number && row.new.is_none() && row.anchor.id != StringId::NONE;
        seconds.extend(is_second.then_some((row.number, first)));
        !is_second
    });
    moved.sort_by_key(|row| row.number);

    let (census, mut groups) = (Census::new(&moved, anchors), HashMap::<_, Vec<_>>::default());
    for row in &moved {
        let is_dropped = dropped.is_some_and(|dropped| row.anchor.is_dropped_with(dropped));
        let arrived = rows[row.number].edit().and_then(|new| census.arrived(row, &new.text));
        if arrived.is_some() || is_dropped && row.new.is_some() {
            fates[row.number] = Fate::Done(arrived);
        }
        groups.entry((row.anchor.text, row.anchor.is_unused())).or_default().push(*row);
    }
    for ((text, is_unused), group) in groups {
        let is_done = |row: &Moved| matches!(fates[row.number], Fate::Done(_));
        let found = if is_unused {
            among_unused(&group, text, anchors)
        } else {
            among_twins(&group, text, anchors, is_done)
        };
        for (row, fate) in group.iter().zip(found) {
            if !matches!(fates[row.number], Fate::Done(_)) {
                fates[row.number] = fate;
            }
        }
    }
    let lost = moved.iter().filter(|row| matches!(fates[row.number], Fate::Lost(..)));
    let lost: Vec<_> = lost.map(|row| (row, census.reworded(row))).collect();
    // A reworded line also resembles the deleted line beside it, so only its best match counts.
    let mut best = HashMap::<_, Likeness>::default();
    for &(id, likeness) in lost.iter().flat_map(|(_, reworded)| reworded) {
        best.entry(id).and_modify(|it| *it = likeness.max(*it)).or_insert(likeness);
    }
    for (row, reworded) in lost.into_iter().filter(|(row, _)| rows[row.number].new.is_some()) {
        if let Some((id, _)) = reworded.filter(|(id, likeness)| best[id] == *likeness) {
            let is_as_wanted = row.new == Some(Hash::of(anchors.document.text(id)));
            fates[row.number] = if is_as_wanted {
                Fate::Done(Some(id))
            } else {
                Fate::Lost(ConflictReason::Changed, Some(id))
            };
        } else if matches!(fates[row.number], Fate::Lost(ConflictReason::Gone, _))
            && row.new == Some(Hash::of(""))
        {
            // A string that was emptied leaves no trace.
            fates[row.number] = Fate::Done(None);
        }
    }
    seconds.into_iter().for_each(|(second, first)| fates[second] = fates[first].clone());
    fates
}

/// No player sees these, so any equal one will do.
fn among_unused(rows: &[Moved], text: Hash, anchors: &Anchors) -> Vec<Fate> {
    let mut unused = anchors.with_text(text).filter(|entry| anchors.document.is_unused(entry));
    let fate = |_| {
        unused.next().map_or(Fate::Lost(ConflictReason::Gone, None), |it| Fate::Found(vec![it.id]))
    };
    rows.iter().map(fate).collect()
}

/// Places all the rows that were exported with one text, on the strings that have it now.
fn among_twins(
    rows: &[Moved],
    text: Hash,
    anchors: &Anchors,
    is_done: impl Fn(&Moved) -> bool,
) -> Vec<Fate> {
    let strings: Vec<_> = anchors.twins(text).map(|entry| entry.id).collect();
    if strings.is_empty() {
        return vec![Fate::Lost(ConflictReason::Gone, None); rows.len()];
    } else if let [only] = rows
        && only.anchor.twins <= 1
    {
        return vec![Fate::Found(strings)];
    }

    // A row that comes twice is still one string. Without ids, each row is one.
    let (mut exported, mut agreeing) =
        (HashMap::<_, HashSet<_>>::default(), HashMap::<_, HashSet<_>>::default());
    for row @ Moved { anchor, .. } in rows {
        let string = if anchor.id == StringId::NONE { Err(row.number) } else { Ok(anchor.id) };
        exported.entry(anchor.table).or_default().insert(string);
        agreeing.entry((anchor.table, row.new)).or_default().insert(string);
    }
    let claims = Claims::new(rows, Index::new(anchors.occurrences(text)), &is_done);
    let mut given_to_all = HashSet::default();
    let fate = |(position, row @ Moved { anchor, .. }): (usize, &Moved)| {
        let own = &claims.rows[position].strings;
        let by_order = (rows.len() == strings.len()).then(|| strings[position]);
        let likeliest = own.first().copied().or(by_order);
        if agreeing[&(anchor.table, row.new)].len() >= anchor.twins && !is_done(row) {
            // One row is enough to bring the text to all of them.
            let all =
                if row.new.is_some() && given_to_all.insert(row.new) { &strings[..] } else { &[] };
            return Fate::Found(likeliest.iter().chain(all).copied().collect());
        }
        let has_every_twin = exported[&anchor.table].len() >= anchor.twins;
        match claims.verdict(position, row, has_every_twin) {
            Ok(()) => Fate::Found(own.clone()),
            Err(ConflictReason::Gone) => Fate::Lost(ConflictReason::Gone, None),
            Err(reason) => Fate::Lost(reason, likeliest.or(claims.first_free).or(Some(strings[0]))),
        }
    };
    rows.iter().enumerate().map(fate).collect()
}

/// Which of the occurrences of one text belong to which row.
struct Claims {
    rows: Vec<RowClaim>,
    strings: HashMap<StringId, StringClaim>,
    /// The occurrences that no row has claimed, and the string of the first.
    free: usize,
    first_free: Option<StringId>,
    /// The rows' uses that were not found, in all and by new text.
    missing: usize,
    missing_by_text: HashMap<Option<Hash>, usize>,
}

#[derive(Clone, Default)]
struct RowClaim {
    strings: Vec<StringId>,
    missing: usize,
    /// One of its uses fits several strings equally well.
    is_torn: bool,
}

#[derive(Default)]
struct StringClaim {
    free: usize,
    /// What the rows that claim it want it to say.
    new_texts: HashSet<Option<Hash>>,
}

impl Claims {
    /// The best matches are made first, so that a use which is still as it was cannot be taken by
    /// a twin that merely resembles it. A match counts only if it is better than any was between
    /// the twins themselves.
    fn new(rows: &[Moved], index: Index, is_done: impl Fn(&Moved) -> bool) -> Self {
        /// This bounds the work that a forged anchor can ask for.
        const MOST_CANDIDATES: usize = 1000;
        let mut claims = vec![RowClaim::default(); rows.len()];
        let mut taken_at: Vec<Option<Likeness>> = vec![None; index.all.len()];
        let open = rows.iter().enumerate().filter(|(_, row)| !is_done(row));
        let mut open: Vec<_> = open
            .flat_map(|(at, row)| row.anchor.uses.iter().map(move |it| (at, it.0, it.1)))
            .collect();
        for likeness in (LEAST..=EQUAL).rev() {
            open.retain(|&(row, surroundings, margin)| {
                let alike = (likeness > margin)
                    .then(|| index.alike(surroundings, likeness))
                    .into_iter()
                    .flatten();
                let candidates = alike.flatten().take(MOST_CANDIDATES).copied();
                let candidates: Vec<_> =
                    candidates.filter(|&it| taken_at[it].is_none_or(|at| at == likeness)).collect();
                let Some(&first) = candidates.first() else { return true };
                claims[row].is_torn |=
                    candidates.iter().any(|&it| index.all[it].id != index.all[first].id);
                claims[row].strings.push(index.all[first].id);
                let untaken = candidates.into_iter().find(|&it| taken_at[it].is_none());
                taken_at[untaken.unwrap_or(first)] = Some(likeness);
                false
            });
        }
        // A use that a twin has too is still the row's own where it stays on the row's string,
        // unless one of them has gone, since nothing tells which.
        let mut wanted = HashMap::<_, usize>::default();
        open.iter().for_each(|&(_, surroundings, _)| *wanted.entry(surroundings).or_default() += 1);
        open.retain(|&(row, surroundings, _)| {
            let own = &claims[row].strings;
            let equal = index.alike(surroundings, EQUAL).next().unwrap_or_default();
            if own.is_empty() || equal.len() < wanted[&surroundings] {
                return true;
            }
            let is_kept = |&it: &usize| taken_at[it].is_none() && own.contains(&index.all[it].id);
            let kept = equal.iter().take(MOST_CANDIDATES).copied().find(is_kept);
            kept.inspect(|&it| taken_at[it] = Some(EQUAL)).is_none()
        });
        open.iter().for_each(|&(row, ..)| claims[row].missing += 1);

        let (mut strings, mut missing_by_text) =
            (HashMap::<_, StringClaim>::default(), HashMap::default());
        for (row, claim) in rows.iter().zip(&mut claims) {
            claim.missing += usize::from(row.anchor.lacks_uses() && !is_done(row));
            *missing_by_text.entry(row.new).or_default() += claim.missing;
            claim.strings.sort_unstable();
            claim.strings.dedup();
            for &id in &claim.strings {
                strings.entry(id).or_default().new_texts.insert(row.new);
            }
        }
        let free: Vec<_> = index
            .all
            .iter()
            .zip(taken_at)
            .filter(|(_, at)| at.is_none())
            .map(|(it, _)| it.id)
            .collect();
        free.iter().for_each(|&id| strings.entry(id).or_default().free += 1);
        let missing = missing_by_text.values().sum();
        Self {
            rows: claims,
            strings,
            free: free.len(),
            first_free: free.first().copied(),
            missing,
            missing_by_text,
        }
    }

    /// Says whether the row's strings are its alone, and are all that it stands for.
    fn verdict(
        &self,
        position: usize,
        row: &Moved,
        has_every_twin: bool,
    ) -> Result<(), ConflictReason> {
        let claim = &self.rows[position];
        let own = || claim.strings.iter().map(|id| &self.strings[id]);
        let strangers: usize = own().map(|string| string.free).sum();
        let others_missing = self.missing - self.missing_by_text[&row.new];
        // A use that nobody claims is new, unless it may be that of a twin which was not found.
        let may_be_merged = strangers > 0 && (!has_every_twin || others_missing > 0);
        let may_be_split = claim.missing > 0 && self.free - strangers > others_missing;
        let is_shared = own().any(|string| string.new_texts.len() > 1);
        let had_equal_twin = row.anchor.uses.iter().any(|&(_, margin)| margin == EQUAL);
        match claim.strings[..] {
            [] if self.free == 0 && !had_equal_twin => Err(ConflictReason::Gone),
            [_, ..] if !(claim.is_torn || is_shared || may_be_merged || may_be_split) => Ok(()),
            _ => Err(ConflictReason::Ambiguous),
        }
    }
}

/// A text in a trigger of a certain logic, or in a certain name.
type Standing = (Hash, [u32; 2]);

/// Counts where each text stood when the file was made, and where it stands now. That tells a text
/// which has come since from one that was always there.
struct Census<'a> {
    anchors: &'a Anchors<'a>,
    counts: HashMap<Standing, Count>,
    exact: HashMap<(Hash, Surroundings), StringId>,
    /// The uses of texts that no row accounts for.
    newcomers: OnceCell<Index>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    now: usize,
    first: StringId,
    then: usize,
    /// Of `then`, those that no row edits.
    kept: usize,
    /// The uses that rows give this text to.
    written: usize,
}

impl<'a> Census<'a> {
    fn new(rows: &[Moved], anchors: &'a Anchors<'a>) -> Self {
        let (mut counts, mut exact) = (HashMap::<Standing, Count>::default(), HashMap::default());
        for (text, occurrence) in anchors.all_occurrences() {
            let first = Count { first: occurrence.id, ..Count::default() };
            counts.entry((text, occurrence.surroundings.logic())).or_insert(first).now += 1;
            exact.insert((text, occurrence.surroundings), occurrence.id);
        }
        for row in rows {
            for logic in row.anchor.uses.iter().map(|(surroundings, _)| surroundings.logic()) {
                let count = counts.entry((row.anchor.text, logic)).or_default();
                count.then += 1;
                count.kept += usize::from(row.new.is_none());
                row.new.inspect(|&new| counts.entry((new, logic)).or_default().written += 1);
            }
        }
        Self { anchors, counts, exact, newcomers: OnceCell::new() }
    }

    /// Finds the string in which the row's new text already stands in place of the old, as it does
    /// in the result of an earlier import.
    fn arrived(&self, row: &Moved, text: &str) -> Option<StringId> {
        let (old, mut home) = (row.anchor.text, None);
        // That import may have dropped the carriage returns.
        let bare =
            text.contains('\r').then(|| Hash::of(with_bare_breaks(text))).filter(|&it| it != old);
        for &(surroundings, margin) in &row.anchor.uses {
            let count =
                |text| self.counts.get(&(text, surroundings.logic())).copied().unwrap_or_default();
            let exactly = |text| self.exact.get(&(text, surroundings)).copied();
            let new = bare.filter(|&it| count(it).now > count(it).kept).or(row.new)?;
            let (before, after) = (count(old), count(new));
            let has_left = match exactly(old) {
                Some(_) if margin < EQUAL && before.written == 0 => false,
                None if before.now == 0 || exactly(new).is_some() => true,
                _ => {
                    after.now > after.then
                        && (after.now >= after.kept + after.written || before.now <= before.kept)
                }
            };
            if after.now > after.kept && has_left {
                home = home.or(exactly(new)).or(Some(after.first));
            } else if before.now > 0 && (exactly(old).is_some() || before.now > before.kept) {
                return None;
            }
        }
        home
    }

    /// Finds the string whose other text now stands in the row's surroundings.
    fn reworded(&self, row: &Moved) -> Option<(StringId, Likeness)> {
        let index = self.newcomers.get_or_init(|| {
            let is_new = |&(text, occurrence): &(Hash, Occurrence)| {
                let count = self.counts[&(text, occurrence.surroundings.logic())];
                count.then == 0 && count.written == 0
            };
            Index::new(
                self.anchors.all_occurrences().filter(is_new).map(|(_, occurrence)| occurrence),
            )
        });
        let uses = &row.anchor.uses;
        if uses
            .iter()
            .any(|&(surroundings, _)| self.exact.contains_key(&(row.anchor.text, surroundings)))
        {
            return None;
        }
        let best = (LEAST..=EQUAL).rev().find_map(|likeness| {
            uses.iter().find_map(|&(surroundings, _)| {
                Some((likeness, index.alike(surroundings, likeness).next()?))
            })
        });
        let (likeness, alike) = best?;
        let [first, last] = [alike[0], alike[alike.len() - 1]].map(|it| index.all[it].id);
        // Nothing is applied here, so the id may choose which of several is shown.
        let has_own_id = alike.binary_search_by_key(&row.anchor.id, |&it| index.all[it].id).is_ok();
        let id = if has_own_id {
            Some(row.anchor.id)
        } else {
            (first == last || likeness == EQUAL).then_some(first)
        };
        id.filter(|&id| Hash::of(self.anchors.document.text(id)) != row.anchor.text)
            .zip(Some(likeness))
    }
}
