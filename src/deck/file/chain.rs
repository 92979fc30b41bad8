//! The texts that one deck is read from: its bases, its own file, and the keys set for this run.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::{Place, Source, bare_option};
use crate::files::FilePath;

/// One text, which changes those before it.
#[derive(Clone, Debug)]
pub(crate) struct Tier {
    pub source: Source,
    /// A key that is set for this run has no file, and its text is `KEY=VALUE`.
    pub file: Option<FilePath>,
}

impl Tier {
    pub fn of_key(key: &str, value: &str) -> Self {
        let source = Source {
            name: bare_option(&format!("set {key}")).into(),
            text: format!("{key}={value}").into(),
        };
        Self { source, file: None }
    }
}

/// The furthest base comes first. A span counts on from one text into the next, so that a value in
/// the merged tables still tells where it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chain(Arc<[(usize, Tier)]>);

impl Chain {
    pub fn new(tiers: impl IntoIterator<Item = Tier>) -> Self {
        let mut next = 0;
        let placed = |tier: Tier| {
            let start = next;
            next += tier.source.text.len() + 1;
            (start, tier)
        };
        Self(tiers.into_iter().map(placed).collect())
    }

    /// Each with the offset at which its spans start.
    pub fn tiers(&self) -> &[(usize, Tier)] {
        &self.0
    }

    /// The deck files, from the deck's own to its furthest base.
    pub fn files(&self) -> impl Iterator<Item = &FilePath> {
        (self.0.iter().rev()).filter_map(|(_, tier)| tier.file.as_ref())
    }

    pub fn has_base(&self) -> bool {
        self.files().nth(1).is_some()
    }

    /// The number of the tier that an offset lies in.
    pub fn number_at(&self, offset: usize) -> usize {
        self.0.partition_point(|(start, _)| *start <= offset) - 1
    }

    /// The number of the tier that a place lies in, if it lies in one.
    pub fn number_of(&self, place: &Place) -> Option<usize> {
        (self.0.iter()).rposition(|(_, tier)| tier.source.name == place.file)
    }

    /// The one step from the parser's offsets to a file.
    pub fn place(&self, span: Range<usize>) -> Place {
        let (start, tier) = &self.0[self.number_at(span.start)];
        tier.source.at(span.start - start..span.end - start)
    }

    /// The rest of the line on which a span ends.
    pub fn after(&self, span: Range<usize>) -> &str {
        let (start, tier) = &self.0[self.number_at(span.start)];
        let rest = tier.source.text.get(span.end - start..).unwrap_or_default();
        rest.lines().next().unwrap_or_default()
    }
}
