//! Gathers everything that is wrong with a deck, while its faces are drawn.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Progress;
use crate::base::cache::KeyBuilder;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Severity, counted, some_of};
use crate::base::parallel::in_order;
use crate::base::presets::Side;
use crate::deck::{Card, Deck};
use crate::output::record::Record;
use crate::rules;
use crate::scene::Look;
use crate::template::{Drawn, Faces};

const FACES_PER_BATCH: usize = 128;

/// How strictly to judge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Policy {
    /// Failed rules and overflowing text only warn.
    pub is_forced: bool,
    /// Warnings fail too.
    pub is_strict: bool,
}

pub(crate) struct Report {
    pub is_ok: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// What each rule that holds has shown.
    pub proved: Vec<String>,
}

impl Report {
    /// The warnings if the deck has passed, or else all that was found.
    pub fn into_warnings(self) -> Result<Vec<Diagnostic>, Diagnostics> {
        if self.is_ok {
            return Ok(self.diagnostics);
        }
        let mut all = Diagnostics::default();
        all.extend(self.diagnostics);
        Err(all)
    }
}

/// Proves the rules and draws every face, without keeping any.
pub(crate) fn check(deck: &Arc<Deck>, policy: Policy, progress: Progress) -> Report {
    let (faces, faults) = Faces::new(deck, deck.bleed);
    let mut survey = Survey::new(&faces, faults, policy);
    survey.add(super::parts::check(&faces));
    let cards: Vec<&Card> = deck.cards.iter().collect();
    survey.draw(&cards, None, progress);
    survey.finish(&cards)
}

/// What drawing one face showed.
pub(super) struct Sighting {
    card: usize,
    side: Side,
    look: Option<Look>,
    diagnostics: Vec<Diagnostic>,
}

impl Sighting {
    /// Takes the diagnostics out of `drawn`.
    pub fn new(deck: &Deck, card: &Card, side: Side, drawn: &mut Drawn) -> Self {
        let look = drawn.face.as_ref().map(|face| face.look());
        Self {
            card: deck.index_of(card),
            side,
            look,
            diagnostics: std::mem::take(&mut drawn.diagnostics),
        }
    }
}

pub(super) struct Survey<'a> {
    faces: &'a Faces,
    policy: Policy,
    found: Diagnostics,
    proved: Vec<String>,
    has_failed: bool,
    /// After a limit is passed, each further card could take as long to refuse.
    has_given_up: bool,
    /// For each card of the deck, each side that has been drawn, and its look.
    seen: Vec<[Option<Option<Look>>; 2]>,
}

impl<'a> Survey<'a> {
    /// Starts with the rules, which see the whole deck.
    pub fn new(faces: &'a Faces, font_faults: Vec<Diagnostic>, policy: Policy) -> Self {
        let deck = &faces.deck;
        let rules::Verdict {
            diagnostics,
            proved,
        } = rules::check(deck);
        let seen = vec![[None; 2]; deck.cards.len()];
        let mut survey = Self {
            faces,
            policy,
            found: Diagnostics::default(),
            proved,
            has_failed: false,
            has_given_up: false,
            seen,
        };
        survey.add(
            deck.warnings
                .iter()
                .cloned()
                .chain(diagnostics)
                .chain(font_faults),
        );
        survey
    }

    /// Whether the output will be thrown away, so that there is no use in making more of it.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn add(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in diagnostics {
            let code = diagnostic.kind();
            if self.faces.deck.allows(&diagnostic) {
                continue;
            }
            if self.policy.is_forced && (code.is_failed_rule() || code == Code::TextOverflow) {
                diagnostic = diagnostic.with_severity(Severity::Warning);
            }
            self.has_failed |= diagnostic.is_error() || self.policy.is_strict;
            self.has_given_up |= code == Code::Limit;
            self.found.push(diagnostic);
        }
    }

    pub fn see(&mut self, sightings: impl IntoIterator<Item = Sighting>) -> ControlFlow<()> {
        for Sighting {
            card,
            side,
            look,
            diagnostics,
        } in sightings
        {
            if !self.has_given_up && self.seen[card][side as usize].replace(look).is_none() {
                self.add(diagnostics);
            }
        }
        if self.has_given_up {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Draws whichever sides of these cards have not been seen, to be looked up in `earlier`.
    pub fn draw(&mut self, cards: &[&Card], earlier: Option<&Record>, progress: Progress) {
        let faces = self.faces;
        let sides = cards
            .iter()
            .flat_map(|card| Side::BOTH.map(|side| (*card, side)));
        let is_unseen = |(card, side): &(&Card, Side)| {
            self.seen[faces.deck.index_of(card)][*side as usize].is_none()
        };
        let unseen: Vec<_> = sides
            .filter(is_unseen)
            .filter(|_| !self.has_given_up)
            .collect();
        let look = |&(card, side): &(&Card, Side)| {
            let mut drawn = faces.card(card, side).unwrap_or_default();
            let mut sighting = Sighting::new(&faces.deck, card, side, &mut drawn);
            if let Some((earlier, face)) = earlier.zip(drawn.face) {
                sighting.look = Some(earlier.look(&face));
            }
            sighting
        };
        let mut done = 0;
        in_order(&unseen, FACES_PER_BATCH, look, |_, sighting| {
            done += 1;
            progress(done, unseen.len());
            self.see([sighting])
        });
    }

    /// How a card looks on both sides, once it has been drawn.
    pub fn looks(&self, card: &Card) -> [Option<Look>; 2] {
        self.seen[self.faces.deck.index_of(card)].map(Option::flatten)
    }

    /// Ends with the checks that compare faces. `cards` are those that were chosen.
    pub fn finish(&mut self, cards: &[&Card]) -> Report {
        self.draw(cards, None, &|_, _| {});
        if !self.has_given_up {
            let back = |index: usize| {
                let draw = || {
                    Some(
                        self.faces
                            .card(&self.faces.deck.cards[index], Side::Back)?
                            .face?
                            .look(),
                    )
                };
                self.seen[index][Side::Back as usize]
                    .unwrap_or_else(draw)
                    .map(|look| look.fingerprint.0)
            };
            let verdict = rules::same_backs(&self.faces.deck, &back);
            self.proved.extend(verdict.proved);
            self.add(verdict.diagnostics.into_iter().chain(self.identical(cards)));
        }
        let mut diagnostics = std::mem::take(&mut self.found).into_vec();
        if self.has_failed && !diagnostics.iter().any(Diagnostic::is_error) {
            let cause = format!(
                "`--strict` does not allow {}",
                counted(diagnostics.len(), "warning")
            );
            diagnostics.push(
                Diagnostic::error(Code::Strict, cause)
                    .hint("mend each, or switch it off with `allow` in [check]"),
            );
        }
        Report {
            is_ok: !self.has_failed,
            diagnostics,
            proved: std::mem::take(&mut self.proved),
        }
    }

    /// Cards that look alike although their fields differ. Rows with equal fields are just copies.
    fn identical(&self, cards: &[&Card]) -> Option<Diagnostic> {
        let deck = &self.faces.deck;
        let names: Vec<String> = deck.field_names().map(str::to_owned).collect();
        let fields = |card: &Card| {
            let mut key = KeyBuilder::new();
            deck.scope(card).hash_names(&names, &mut key);
            key.text(card.front.as_str());
            key.build()
        };
        let (mut first_with, mut twins) = (FxHashMap::default(), Vec::new());
        for (card, look) in cards.iter().filter_map(|card| {
            let [front, back] = self.looks(card).map(|look| Some(look?.fingerprint));
            Some((*card, (front?, back)))
        }) {
            let first = *first_with.entry(look).or_insert(card);
            if first.id != card.id && fields(first) != fields(card) {
                twins.push((first, card));
            }
        }
        let (first, second) = twins.first()?;
        let differing: Vec<&String> = names
            .iter()
            .filter(|name| first.field(name).brief() != second.field(name).brief())
            .collect();
        let advice =
            Diagnostic::warning(Code::CardsIdentical, "different cards come out identical")
                .at(second.place.clone());
        let advice = twins.iter().fold(advice, |advice, (first, second)| {
            advice.on_card(first.id.clone()).on_card(second.id.clone())
        });
        let difference = if differing.is_empty() {
            "their fronts' files".into()
        } else {
            some_of(&differing, 5)
        };
        Some(
            advice
                .note(format!(
                    "`{}` and `{}` differ only in {difference}",
                    first.id, second.id
                ))
                .hint("show the difference on the card, or make them one card with a `count`"),
        )
    }
}
