//! A PO file tells strings with equal text apart by a context, which `msgmerge` matches on. So a
//! context has as little of the string's surroundings as will do, and outlasts most saves.

use foldhash::{HashMap, HashMapExt};

use super::{Anchors, MapString, PartHash, Surroundings};
use crate::chk::StringId;

/// The two contexts that a string may get.
struct ContextChoices {
    /// Its kind of use, and a hash of its triggers' conditions and actions.
    short: String,
    /// The same, and a hash that covers the texts around it too.
    long: String,
}

impl Anchors<'_> {
    /// Gives a context to each string that shares its text with another.
    pub fn contexts(&self) -> HashMap<StringId, String> {
        let mut contexts = HashMap::new();
        for string in self.strings() {
            let mut equals = self.strings_with_text(string.text);
            let is_first = equals.next().is_some_and(|first| first.entry.id == string.entry.id);
            if is_first && equals.next().is_some() {
                let equals = Vec::from_iter(self.strings_with_text(string.text));
                contexts.extend(self.contexts_among(&equals));
            }
        }
        contexts
    }

    fn contexts_among(&self, equals: &[&MapString]) -> HashMap<StringId, String> {
        let choices = Vec::from_iter(equals.iter().map(|string| self.context_choices(string)));
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for ContextChoices { short, long } in &choices {
            *counts.entry(short).or_default() += 1;
            *counts.entry(long).or_default() += 1;
        }
        let in_use = equals.iter().filter(|string| !string.entry.uses.is_empty()).count();

        let mut contexts = HashMap::new();
        let mut ranks: HashMap<&str, usize> = HashMap::new();
        for (string, ContextChoices { short, long }) in equals.iter().zip(&choices) {
            // What an editor leaves behind must not give the one string in use a context.
            if in_use == 1 && !string.entry.uses.is_empty() {
                continue;
            }
            let context = if counts[short.as_str()] == 1 {
                short.clone()
            } else if counts[long.as_str()] == 1 {
                long.clone()
            } else {
                let rank = ranks.entry(long).or_default();
                *rank += 1;
                // With their count in it, the context changes when one of them comes or goes.
                format!("{long} {rank}/{}", counts[long.as_str()])
            };
            contexts.insert(string.entry.id, context);
        }
        contexts
    }

    fn context_choices(&self, string: &MapString) -> ContextChoices {
        let mut uses: Vec<Surroundings> =
            string.occurrences().map(|id| self.occurrences[id].surroundings).collect();
        uses.sort_unstable();
        let logic = hash_of(uses.iter().flat_map(|usage| [usage.conditions, usage.actions]));
        let whole = hash_of(uses.iter().flat_map(|usage| usage.to_array()));

        let kind = string.entry.uses.first().map_or("unused", |usage| usage.kind.into_str());
        ContextChoices {
            short: format!("{kind} {logic:06x}"),
            long: format!("{kind} {logic:06x} {whole:06x}"),
        }
    }
}

fn hash_of(parts: impl Iterator<Item = PartHash>) -> u32 {
    PartHash::of(parts.map(|part| part.0.into())).0
}
