//! Putting the new table, and the ids that change, into the scenario. No other byte is touched.

use crate::budget::{Plan, Step};
use crate::bytes::Source;
use crate::chk::{HEADER_BYTES, TableKind, Use};
use crate::error::Result;
use crate::text::Map;

pub fn apply(
    source: &mut dyn Source,
    map: &Map,
    steps: &[Step],
    plan: &Plan,
    table: &[u8],
) -> Result<Vec<u8>> {
    let mut scenario = Vec::with_capacity(source.len() + table.len());
    source.append(0..source.len(), &mut scenario)?;
    for found in map.scenario.uses.iter().filter(|found| found.id <= map.table().slots) {
        let id = match map.entry(found.id) {
            _ if is_dropped(found, steps) => 0,
            Some(entry) => plan.id_of(entry.index),
            None => continue,
        };
        let field = found.field();
        scenario[field.clone()].copy_from_slice(&id.to_le_bytes()[..field.len()]);
    }
    let old = &map.table().section;
    let section =
        [TableKind::Str.section().as_slice(), &(table.len() as u32).to_le_bytes(), table].concat();
    scenario.splice(old.start - HEADER_BYTES..old.end, section);
    Ok(scenario)
}

pub fn is_dropped(found: &Use, steps: &[Step]) -> bool {
    steps.iter().any(|step| step.dropped_kind() == Some(found.kind))
}
