//! The one loop that draws faces, checks them and feeds a sink.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::open::Studio;
use super::twins;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Severity, counted, option};
use crate::base::parallel::in_order;
use crate::base::presets::Side;
use crate::deck::{Card, Deck};
use crate::options::Policy;
use crate::output::record::Record;
use crate::rules;
use crate::scene::{Face, Layer, Look};

const FACES_PER_THREAD: usize = 64;

/// Is told how many steps of a long piece of work are done, and how many there are. It may stop the
/// work, which then fails with the code `stopped`.
pub type Progress<'a> = &'a dyn Fn(usize, usize) -> ControlFlow<()>;

pub(crate) fn stopped() -> Diagnostic {
    Diagnostic::error(Code::Stopped, "the work was stopped before it was done")
}

/// All that a check found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Whether the deck is ready to print.
    pub is_ok: bool,
    /// Whether every face could be drawn, even if wrongly.
    pub is_drawn: bool,
    /// Faults and advice, in the order found.
    pub diagnostics: Vec<Diagnostic>,
    /// What each rule that holds has shown.
    pub proved: Vec<String>,
}

impl Report {
    /// The warnings if the deck has passed, or else all that was found.
    pub(crate) fn into_warnings(self) -> Result<Vec<Diagnostic>, Diagnostics> {
        if self.is_ok {
            return Ok(self.diagnostics);
        }
        let mut all = Diagnostics::default();
        all.extend(self.diagnostics);
        Err(all)
    }
}

/// Draws the faces of one step of the loop, on any thread, and notes what each showed.
pub(super) struct Easel<'a> {
    studio: &'a Studio,
    earlier: Option<&'a Record>,
    verifies_pictures: bool,
    sightings: Vec<(usize, Side, Option<Look>, Vec<Diagnostic>)>,
    has_given_up: bool,
}

impl Easel<'_> {
    /// There is no face if the card lacks this side, or if it cannot be drawn.
    pub fn face(&mut self, card: &Card, side: Side) -> Option<Arc<Face>> {
        if self.has_given_up {
            return None;
        }
        let mut drawn = self.studio.draw(card, side).unwrap_or_default();
        if let Some(face) = drawn.face.as_ref().filter(|_| self.verifies_pictures) {
            let faults = Layer::picture_faults(&face.layers).into_iter();
            (drawn.diagnostics).extend(faults.map(|fault| fault.on_card(card.id.clone())));
        }
        self.has_given_up = drawn.diagnostics.iter().any(ends_the_run);
        let look = drawn.face.as_ref().map(|face| match self.earlier {
            Some(earlier) => earlier.look(face),
            None => face.look(),
        });
        let index = self.studio.faces.deck.index_of(card);
        self.sightings.push((index, side, look, drawn.diagnostics));
        drawn.face
    }
}

/// After a limit is passed, each further card could take as long to refuse.
fn ends_the_run(found: &Diagnostic) -> bool {
    found.is_error() && matches!(found.kind(), Code::Limit | Code::Stopped)
}

/// One pass over a deck, and all that it has found wrong so far.
pub(super) struct Run<'a> {
    pub deck: &'a Deck,
    pub studio: &'a Studio,
    /// The list of cards in which faces are to be looked up, if this is a reprint.
    pub earlier: Option<&'a Record>,
    /// Whether to decode every picture. An output does that for itself.
    pub verifies_pictures: bool,
    policy: Policy,
    progress: Progress<'a>,
    found: Diagnostics,
    proved: Vec<String>,
    /// The cards that lack a picture. Whether they will look alike cannot be told yet.
    unfinished: FxHashSet<String>,
    /// The output will be thrown away, so there is no use in making more of it.
    has_failed: bool,
    has_given_up: bool,
    /// For each card of the deck, each side that has been tried, and how it looks.
    seen: Vec<[Option<Option<Look>>; 2]>,
}

impl<'a> Run<'a> {
    /// Starts with the rules, which see the whole deck.
    pub fn new(studio: &'a Studio, policy: Policy, progress: Progress<'a>) -> Self {
        let deck = &*studio.faces.deck;
        let verdict = rules::check(deck);
        let mut run = Self {
            deck,
            studio,
            earlier: None,
            verifies_pictures: false,
            policy,
            progress,
            found: Diagnostics::default(),
            proved: verdict.proved,
            unfinished: FxHashSet::default(),
            has_failed: false,
            has_given_up: false,
            seen: vec![[None; 2]; deck.cards.len()],
        };
        run.add(deck.warnings.iter().cloned().chain(verdict.diagnostics));
        run.add(studio.font_faults.clone());
        run
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn add(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in diagnostics
            .into_iter()
            .filter(|found| !self.deck.allows(found))
        {
            let code = diagnostic.kind();
            if diagnostic.has_grey_box() {
                self.unfinished.extend(diagnostic.cards().map(String::from));
            }
            let is_on_face = code == Code::TextOverflow || diagnostic.has_stand_in();
            if self.policy.is_forced && (code.is_failed_rule() || is_on_face) {
                diagnostic = diagnostic.with_severity(Severity::Warning);
                // `allow` names a rule's code for the rules that are marked as warnings, not for these.
                if is_on_face && self.deck.allows(&diagnostic) {
                    continue;
                }
            }
            self.has_failed |= diagnostic.is_error() || self.policy.is_strict;
            self.has_given_up |= ends_the_run(&diagnostic);
            self.found.push(diagnostic);
        }
    }

    /// Calls `make` for each item on all cores, and `sink` with each result in order, until a check
    /// or the sink fails.
    pub fn feed<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        per_thread: usize,
        make: impl Fn(&T, &mut Easel) -> R + Sync,
        sink: impl FnMut(&T, R) -> Result<(), Diagnostic>,
    ) {
        self.each(items, per_thread, make, sink, |run| run.has_failed);
    }

    /// Draws and checks whichever of these sides have not been seen, and keeps none.
    pub fn inspect(&mut self, cards: &[&Card], sides: &[Side]) {
        let mut unseen = Vec::new();
        for card in cards {
            let seen = self.seen[self.deck.index_of(card)];
            let sides = sides.iter().filter(|side| seen[**side as usize].is_none());
            unseen.extend(sides.map(|side| (*card, *side)));
        }
        let look = |&(card, side): &(&Card, Side), easel: &mut Easel| drop(easel.face(card, side));
        self.each(
            &unseen,
            FACES_PER_THREAD,
            look,
            |_, ()| Ok(()),
            |run| run.has_given_up,
        );
    }

    fn each<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        per_thread: usize,
        make: impl Fn(&T, &mut Easel) -> R + Sync,
        mut sink: impl FnMut(&T, R) -> Result<(), Diagnostic>,
        is_over: fn(&Self) -> bool,
    ) {
        let (studio, earlier, mut done) = (self.studio, self.earlier, 0);
        let verifies_pictures = self.verifies_pictures;
        // The loop ends at this item, so other threads need not go on to those after it.
        let last = AtomicUsize::new(usize::MAX);
        let make = |item: &T| {
            let index = items.element_offset(item).unwrap_or_default();
            if index > last.load(Ordering::Relaxed) {
                return None;
            }
            let mut easel = Easel {
                studio,
                earlier,
                verifies_pictures,
                sightings: Vec::new(),
                has_given_up: false,
            };
            let made = make(item, &mut easel);
            if easel.has_given_up {
                last.fetch_min(index, Ordering::Relaxed);
            }
            Some((made, easel.sightings))
        };
        let items = if is_over(self) { &[] } else { items };
        in_order(
            items,
            per_thread * rayon::current_num_threads(),
            make,
            |item, outcome| {
                let Some((made, sightings)) = outcome else {
                    return ControlFlow::Break(());
                };
                for (card, side, look, diagnostics) in sightings {
                    if self.seen[card][side as usize].replace(look).is_none() {
                        self.add(diagnostics);
                    }
                }
                if !is_over(self) {
                    self.add(sink(item, made).err());
                }
                done += 1;
                if (self.progress)(done, items.len()).is_break() {
                    self.add([stopped()]);
                }
                if is_over(self) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
    }

    /// How the sides of a card look, once they have been drawn.
    pub fn looks(&self, card: &Card) -> [Option<Look>; 2] {
        self.seen[self.deck.index_of(card)].map(Option::flatten)
    }

    /// Ends with the checks that compare faces. `cards` are those that were chosen.
    pub fn finish(&mut self, cards: &[&Card]) -> Report {
        self.inspect(cards, &Side::BOTH);
        if !self.has_given_up {
            // A rule is about the whole deck, so it may ask for a back that was not chosen.
            let back = |index: usize| {
                let draw = || {
                    Some(
                        self.studio
                            .draw(&self.deck.cards[index], Side::Back)?
                            .face?
                            .look(),
                    )
                };
                let look = self.seen[index][Side::Back as usize].unwrap_or_else(draw);
                look.map(|look| look.fingerprint.0)
            };
            let verdict = rules::same_backs(self.deck, &back);
            let finished = (cards.iter()).filter(|card| !self.unfinished.contains(&*card.id));
            let both_sides = finished.filter_map(|card| {
                let [front, back] = self.looks(card).map(|look| Some(look?.fingerprint));
                Some((*card, front?.and(back.unwrap_or_default())))
            });
            let twins = twins::identical(self.deck, both_sides);
            self.proved.extend(verdict.proved);
            self.add(verdict.diagnostics.into_iter().chain(twins));
        }
        self.add(self.deck.files.strays());
        let mut diagnostics = self
            .deck
            .by_cause(std::mem::take(&mut self.found).into_vec());
        if self.has_failed && !diagnostics.iter().any(Diagnostic::is_error) {
            let warnings = counted(diagnostics.len(), "warning");
            let cause = format!("{} does not allow {warnings}", option("strict"));
            let fault = Diagnostic::error(Code::Strict, cause);
            diagnostics.push(fault.hint("mend each, or switch it off with `allow` in [check]"));
        }
        let is_drawn = |card: &&Card| {
            let [front, back] = self.looks(card);
            front.is_some() && back.is_some() == card.back.is_some()
        };
        Report {
            is_ok: !self.has_failed,
            is_drawn: cards.iter().all(is_drawn),
            diagnostics,
            proved: std::mem::take(&mut self.proved),
        }
    }
}
