//! A guess at a page's cuts, and how to hold one against the page's ink.

use super::sizes::{Sizes, lying_as};
use crate::base::limits;
use crate::import::area::{AXES, Area, Pair, in_reading_order, is_same_size};
use crate::import::clues::Clues;
use crate::import::ink::{Ink, Seam};
use crate::import::page::CutsFrom;

/// Ink this near to a card is its bleed or its marks.
pub(super) const HALO: f64 = 4.5;
/// How far out the measures of a drawing may be, and those of pixels.
pub(super) const DRAWN: f64 = 0.3;
pub(super) const SCANNED: f64 = 0.5;

#[derive(Clone)]
pub(in crate::import) struct Guess {
    pub places: Vec<Area>,
    pub from: CutsFrom,
    pub trust: Trust,
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) enum Trust {
    /// Of no known size.
    Low,
    /// Of a known size, once it is divided, or its bleed or margin is allowed for.
    Fair,
    High,
}

pub(in crate::import) struct Finder<'a> {
    pub page: Pair,
    pub clues: &'a mut Clues,
    pub ink: &'a Ink,
    pub sizes: &'a Sizes,
}

impl Guess {
    pub fn new(mut places: Vec<Area>, from: CutsFrom, trust: Trust) -> Self {
        places.truncate(limits::IMPORTED_CUTS);
        in_reading_order(&mut places);
        Self {
            places,
            from,
            trust,
            doubt: None,
        }
    }

    pub fn surface(&self) -> f64 {
        self.places.iter().map(Area::surface).sum()
    }
}

pub(super) fn resized(family: &[Area], size: Pair) -> Vec<Area> {
    let resize = |area: &Area| Area::centred(area.centre(), lying_as(size, area.size()));
    family.iter().map(resize).collect()
}

impl Finder<'_> {
    pub fn left_over(&self, places: &[Area]) -> f64 {
        self.ink.amount_outside(places, HALO, &self.ink.page())
    }

    /// Another page's places, as they are or mirrored, if this page's ink fits them.
    pub fn borrow(&self, places: &[Area], own: Option<&Guess>) -> Option<Guess> {
        let whole = Area::page(self.page);
        let mirrored =
            |axis| Vec::from_iter(places.iter().map(|place| place.mirrored(axis, &whole)));
        let fit = |places: Vec<Area>| {
            let used = Vec::from_iter(places.iter().filter(|place| !self.ink.is_empty(place)));
            let sketches = Vec::from_iter(used.iter().map(|place| self.ink.sketch(place)));
            let sides = Vec::from_iter(used.iter().flat_map(|place| self.ink.sides(place)));
            let share =
                |kind| sides.iter().filter(|it| **it == kind).count() as f64 / sides.len() as f64;
            let first = sketches.first()?;
            let is_repeated = used.len() == places.len()
                && used.len() > 1
                && sketches.iter().all(|it| it.is_like(first));
            let is_kept = |own: &Guess| {
                let is_known = |it: &Area| places.iter().any(|place| place.is_near(it, 0.6));
                is_same_size(own.places[0].size(), places[0].size())
                    && own.places.iter().all(is_known)
            };
            let is_edged = share(Seam::Sharp) > 0.3 || own.is_some_and(is_kept);
            let is_framed = share(Seam::Calm) + share(Seam::Sharp) > 0.9
                && !sketches.iter().any(|it| it.is_plain());
            let is_whole = share(Seam::Crossed) < 0.1 && (is_edged || is_framed);
            let is_most = self.left_over(&places) < 0.4 * self.ink.amount();
            let fault = first.lopsidedness() / 100.0 - share(Seam::Sharp);
            (is_repeated || (is_whole && is_most)).then_some((fault, places))
        };
        let fitting = [mirrored(0), places.to_vec(), mirrored(1)]
            .into_iter()
            .filter_map(fit);
        let (_, places) = fitting.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Guess::new(places, CutsFrom::OtherPages, Trust::High))
    }

    /// How far art runs past all of these cuts before it meets another card, a mark or the page's edge.
    pub fn bleed(&self, places: &[Area]) -> f64 {
        let mut room: f64 = 3.4;
        for (index, place) in places.iter().enumerate() {
            for axis in AXES {
                room = room
                    .min(place.low[axis])
                    .min(self.page[axis] - place.high[axis]);
            }
            for other in &places[..index] {
                let [across, down] = place.within(other).size();
                room = room.min(-across.min(down) / 2.0);
            }
        }
        for place in places.iter().take(40) {
            for stroke in &self.clues.strokes {
                let (axis, other) = (stroke.axis, 1 - stroke.axis);
                let is_on_a_cut = [place.low, place.high]
                    .iter()
                    .any(|end| (end[axis] - stroke.at).abs() < 0.3);
                let away =
                    (place.low[other] - stroke.span[1]).max(stroke.span[0] - place.high[other]);
                room = if is_on_a_cut { room.min(away) } else { room };
            }
        }
        if room < 0.9 {
            0.0
        } else {
            self.ink.overrun(places, room)
        }
    }
}
