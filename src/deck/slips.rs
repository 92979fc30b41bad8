//! Finds the keys that an extending deck adds where it most likely meant to change one of its base's.

use toml::de::DeTable;

use super::file::{Chain, Tier};
use crate::base::diagnostic::{Code, Diagnostic};

/// With one of these, a deck may bring a template that reads a key of its own.
const BRINGERS: [&str; 4] = ["card", "cards", "box", "rulebook"];

pub(super) fn warnings(chain: &Chain) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    if !chain.has_base() {
        return found;
    }
    let tiers = chain.tiers().iter().map(|(_, tier)| tier);
    let parsed = tiers.filter(|tier| tier.file.is_some()).filter_map(|tier| {
        let table = DeTable::parse(&tier.source.text).ok()?;
        Some((tier, table.into_inner()))
    });
    let parsed = Vec::from_iter(parsed);
    for (number, (tier, own)) in parsed.iter().enumerate().skip(1) {
        if BRINGERS.iter().any(|key| own.contains_key(*key)) {
            continue;
        }
        let bases = Vec::from_iter(parsed[..number].iter().map(|(_, table)| table));
        let mut search = Search {
            chain,
            tier,
            found: &mut found,
        };
        for top in ["data", "low_ink"] {
            search.under(top, own, &bases);
        }
        // A language's code is never a slip for another's.
        let texts = inner("text", &bases);
        for own in inner("text", &[own]) {
            (own.keys()).for_each(|code| search.under(code.get_ref(), own, &texts));
        }
    }
    found
}

fn inner<'a, 't>(key: &str, tables: &[&'a DeTable<'t>]) -> Vec<&'a DeTable<'t>> {
    let inside = |table: &&'a DeTable<'t>| table.get(key)?.get_ref().as_table();
    tables.iter().filter_map(inside).collect()
}

struct Search<'a> {
    chain: &'a Chain,
    tier: &'a Tier,
    found: &'a mut Vec<Diagnostic>,
}

impl Search<'_> {
    fn under(&mut self, table: &str, own: &DeTable, bases: &[&DeTable]) {
        /// Each is compared with every key of the base's table.
        const MOST_KEYS: usize = 200;
        let bases = inner(table, bases);
        let Some(own) = inner(table, &[own]).pop() else {
            return;
        };
        for key in own.keys().take(MOST_KEYS) {
            let name: &str = key.get_ref();
            if bases.iter().any(|base| base.contains_key(name)) {
                self.under(name, own, &bases);
            } else if let Some(meant) = self.meant(name, &bases) {
                let cause = format!("this adds the key `{name}`, and leaves `{meant}` as it was");
                let warning = Diagnostic::warning(Code::KeyAdded, cause)
                    .hint(format!("did you mean `{meant}`?"));
                self.found.push(warning.at(self.tier.source.at(key.span())));
            }
        }
    }

    fn meant<'b>(&self, name: &str, bases: &[&'b DeTable]) -> Option<&'b str> {
        // Short keys, numbered ones and paths differ by one letter on purpose.
        let is_word = (3..40).contains(&name.len())
            && name.chars().all(|c| c.is_alphabetic() || "_-".contains(c));
        let mut known = bases.iter().flat_map(|it| it.keys()).filter(|_| is_word);
        let is_near = |other: &str| strsim::osa_distance(&name.to_lowercase(), other) <= 1;
        let meant = known.find(|other| is_near(other.get_ref()))?;
        // One that is also a value, or is read by a formula, is meant.
        let is_used = |(_, tier): &(usize, Tier)| {
            let uses = [
                format!("\"{name}\""),
                format!("'{name}'"),
                format!(".{name} }}"),
            ];
            uses.iter().any(|it| tier.source.text.contains(it))
        };
        let is_slip =
            name.to_lowercase() == **meant.get_ref() || !self.chain.tiers().iter().any(is_used);
        is_slip.then_some(meant.get_ref())
    }
}
