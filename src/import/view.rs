//! One page while it is looked at: its clues and its pixels, and what is kept of them.

use super::area::{Area, Cut};
use super::clues::Clues;
use super::grid::{Finder, Guess, Sizes, Trust};
use super::ink::Ink;
use super::page::{ImportPage, Look, Notes, PageRole};
use super::scan;
use super::source::Source;
use super::window::Window;
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::Side;

/// Pixels to the millimetre, and at most this many to a page.
const PER_MM: f64 = 6.0;
const MOST_PIXELS: f64 = 4.5e6;

pub(super) struct View {
    clues: Clues,
    ink: Ink,
}

impl View {
    /// Notes whether the page is flat, and how far it is askew.
    pub fn of(source: &Source, page: &mut ImportPage) -> Result<Self, Diagnostic> {
        let inner = page.notes.origin.1;
        let mut clues = source.trace(inner)?;
        let per_mm = PER_MM.min((MOST_PIXELS / (page.width * page.height)).sqrt());
        let whole = Area::page(
            page.size()
                .map(|side| (side * per_mm).round().max(1.0) / per_mm),
        );
        let ink = |skew| {
            let pixels = source.paint(inner, &Window::new(whole, per_mm, skew), true);
            pixels.map(|pixels| Ink::new(pixels, per_mm))
        };
        let (mut seen, is_new) = (ink(page.skew)?, !page.notes.is_flat);
        page.notes.is_flat = clues.is_flat(page.size());
        // A page of one card has too few lines to go by, and is seldom a scan.
        let is_sheet = page.width.max(page.height) > 180.0;
        if is_new
            && page.notes.is_flat
            && is_sheet
            && clues.strokes.is_empty()
            && clues.drawn.len() < 20
        {
            page.skew = scan::skew(&seen);
            seen = if page.skew == 0.0 {
                seen
            } else {
                ink(page.skew)?
            };
        }
        if page.skew != 0.0 {
            clues.boxes.clear();
        }
        Ok(Self { clues, ink: seen })
    }

    pub fn finder<'a>(&'a mut self, page: &ImportPage, sizes: &'a Sizes) -> Finder<'a> {
        Finder {
            page: page.size(),
            clues: &mut self.clues,
            ink: &self.ink,
            sizes,
        }
    }

    /// Writes down what a guess means for the page.
    pub fn settle(&mut self, page: &mut ImportPage, guess: Option<Guess>, sizes: &Sizes) {
        let places = guess
            .as_ref()
            .map(|guess| guess.places.clone())
            .unwrap_or_default();
        let finder = self.finder(page, sizes);
        let (bleed, left_over) = (finder.bleed(&places), finder.left_over(&places));
        let used = Vec::from_iter(
            places
                .iter()
                .copied()
                .filter(|place| !self.ink.is_empty(place)),
        );
        let doubt = guess.as_ref().and_then(|guess| guess.doubt);
        page.role = match doubt {
            _ if used.is_empty() => PageRole::Other,
            Some(_) => PageRole::Unsure,
            None => PageRole::Fronts,
        };
        page.doubt = doubt.filter(|_| !used.is_empty()).map(String::from);
        page.cuts = used.iter().map(|area| Cut::from(*area)).collect();
        page.cuts_from = guess.as_ref().map(|guess| guess.from);
        page.bleed = bleed;
        let around = self
            .clues
            .words
            .iter()
            .filter(|words| !places.iter().any(|it| it.holds(words.at)));
        let around = Vec::from_iter(around.map(|words| words.text.to_lowercase())).join(" ");
        let says = |any: &[&str]| {
            around
                .split(|c: char| !c.is_alphabetic())
                .any(|word| any.contains(&word))
        };
        page.notes = Notes {
            cards: used.iter().map(|area| self.look(area)).collect(),
            caption: match (says(&["front", "fronts"]), says(&["back", "backs"])) {
                (true, false) => Some(Side::Front),
                (false, true) if around.len() < 160 => Some(Side::Back),
                _ => None,
            },
            says_short_edge: says(&["short"]) && says(&["edge"]) && !says(&["long"]),
            is_firm: guess.is_some_and(|guess| guess.trust > Trust::Low),
            is_flooded: !self.ink.is_on_paper(),
            left_over,
            places,
            ..page.notes.clone()
        };
    }

    fn look(&self, area: &Area) -> Look {
        let (mut letters, mut text) = ([0; 4], String::new());
        for words in self.clues.words.iter().filter(|words| area.holds(words.at)) {
            letters[words.turn] += words.letters;
            // What a scanner has read differs from copy to copy.
            text += if words.is_shown { &words.text } else { "" };
        }
        // A tiny icon's fine pixels are not worth four times the pixels for all of the card.
        let shows =
            |(picture, _): &&(Area, f64)| picture.within(area).surface() > area.surface() / 50.0;
        let dpi = self
            .clues
            .pictures
            .iter()
            .filter(shows)
            .map(|(_, dpi)| *dpi)
            .fold(0.0, f64::max);
        let inside = area.grown(-1.0);
        Look {
            has_vector_art: self.clues.drawn.iter().any(|at| inside.holds(*at))
                || self.clues.boxes.iter().any(|it| inside.contains(it)),
            sketch: self.ink.sketch(area).with_words(&text),
            area: *area,
            letters,
            dpi,
        }
    }
}
