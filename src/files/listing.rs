//! The names in one folder, sorted so that looking for thousands of wrong ones stays quick.

use crate::base::diagnostic::nearest;
use crate::base::folding::caseless;

/// A slip leaves the start or the end of a name as it was. So a wrong name is compared only with this
/// many that start most like it, and as many that end so.
const NEIGHBOURS: usize = 32;

#[derive(Debug)]
pub(super) struct Listing {
    /// Each name folded, and as it is.
    forwards: Vec<(String, String)>,
    /// The same, with the folded names spelt backwards.
    backwards: Vec<(String, String)>,
}

impl Listing {
    pub fn new(names: &[String]) -> Self {
        let [forwards, backwards] = [caseless, reversed].map(|spell| {
            let mut pairs = Vec::from_iter(names.iter().map(|name| (spell(name), name.clone())));
            pairs.sort();
            pairs
        });
        Self {
            forwards,
            backwards,
        }
    }

    /// The only name that differs from this one in case or form.
    pub fn alike(&self, name: &str) -> Option<&str> {
        let (wanted, all) = (caseless(name), &self.forwards);
        let from = all.partition_point(|(own, _)| *own < wanted);
        let mut alike = all[from..].iter().take_while(|(own, _)| *own == wanted);
        let (_, first) = alike.next()?;
        alike.next().is_none().then_some(first)
    }

    /// The names that are `stem` and an extension, each with that extension in lower case.
    pub fn with_stem(&self, stem: &str) -> impl Iterator<Item = (&str, &str)> {
        let start = caseless(stem) + ".";
        let from = self.forwards.partition_point(|(own, _)| *own < start);
        (self.forwards[from..].iter())
            .map_while(move |(own, name)| Some((name.as_str(), own.strip_prefix(&start)?)))
    }

    pub fn nearest(&self, wrong: &str) -> Option<&str> {
        let by_start = around(&self.forwards, caseless(wrong));
        nearest(
            wrong,
            by_start.chain(around(&self.backwards, reversed(wrong))),
        )
    }
}

fn around(all: &[(String, String)], spelt: String) -> impl Iterator<Item = &str> {
    let middle = all.partition_point(|(own, _)| *own < spelt);
    let end = all.len().min(NEIGHBOURS.max(middle + NEIGHBOURS / 2));
    let near = &all[end.saturating_sub(NEIGHBOURS)..end];
    near.iter().map(|(_, name)| name.as_str())
}

fn reversed(name: &str) -> String {
    caseless(name).chars().rev().collect()
}
