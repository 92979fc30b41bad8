//! Finds text that runs into other text, or lies under art. Bounds clear nearly every face, so
//! glyphs are looked at only where bounds meet.

use resvg::tiny_skia::{FillRule, Mask};
use usvg::tiny_skia_path::{Path, PathSegment};
use usvg::{Rect, Transform};

use super::cover::{Covers, could_hide, meets};
use super::inscription::Inscription;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::scene::Layer;

/// The closer looks at one face, in letters. It is enough for a card that is full of small print.
const MOST_WORK: usize = 60_000;
/// What a look takes apart from its letters.
const LOOK: usize = 200;
/// The ink that two texts must share, in square ems. A descender that grazes the line below has less.
const LEAST_SHARED_INK: f32 = 0.01;
/// Text this many times as large as what is written over it is a backdrop.
const BACKDROP: f32 = 3.0;
/// The least height or width of a letter, in ems. Dots and accents are smaller.
const LETTER: f32 = 0.4;
/// How much of a letter's bounds must be covered for it to be lost.
const LOST: f32 = 0.75;
const PIXELS_PER_EM: f32 = 48.0;
const MOST_PIXELS_A_SIDE: f32 = 1500.0;

struct Budget(usize);

impl Budget {
    fn allows(&mut self, letters: usize) -> bool {
        self.0 = self.0.saturating_sub(LOOK + letters);
        self.0 > 0
    }
}

pub(super) fn check(texts: &[Inscription], layers: &[Layer], covers: &Covers) -> Vec<Diagnostic> {
    let (mut found, mut budget) = (Vec::new(), Budget(MOST_WORK));
    for (index, under) in texts.iter().enumerate() {
        let is_hidden = is_hidden(under, layers, covers, &mut budget);
        let mut near = (texts[index + 1..].iter())
            .filter(|over| meets(under.ink, over.ink, 0.05 * under.size.min(over.size)))
            .take_while(|over| budget.allows(under.length() + over.length()));
        let is_copy = |over: &Inscription| is_copy(under, over, texts);
        if !is_hidden {
            let runs_into = |over: &&Inscription| {
                under.size < BACKDROP * over.size && !is_copy(over) && collide(under, over)
            };
            found.extend(near.filter(runs_into).map(|over| overlap(under, over)));
        } else if !near.any(is_copy) {
            found.push(hidden(under));
        }
    }
    found
}

/// Whether one is the other's shadow or outline.
fn is_copy(a: &Inscription, b: &Inscription, all: &[Inscription]) -> bool {
    let whole = |line: &Inscription| {
        let lines = all.iter().filter(|other| other.element == line.element);
        lines.map(Inscription::words).collect::<String>()
    };
    a.words() == b.words() || a.element != b.element && whole(a) == whole(b)
}

fn collide(a: &Inscription, b: &Inscription) -> bool {
    // A number may be meant to stand on a heart or a star.
    if a.words().is_empty() || b.words().is_empty() {
        return false;
    }
    let size = a.size.min(b.size);
    shared_ink(a, b, size).is_some_and(|shared| shared >= LEAST_SHARED_INK * size * size)
}

fn shared_ink(a: &Inscription, b: &Inscription, size: f32) -> Option<f32> {
    let area = a.ink.intersect(&b.ink)?;
    let density = (PIXELS_PER_EM / size).min(MOST_PIXELS_A_SIDE / area.width().max(area.height()));
    let to_pixels =
        Transform::from_scale(density, density).pre_translate(-area.left(), -area.top());
    let paint = |text: &Inscription| {
        let pixels = |side: f32| (side * density).ceil() as u32;
        let mut mask = Mask::new(pixels(area.width()), pixels(area.height()))?;
        for shape in text.shapes() {
            mask.fill_path(&shape, FillRule::Winding, false, to_pixels);
        }
        Some(mask)
    };
    let (a, b) = (paint(a)?, paint(b)?);
    let both = (a.data().iter().zip(b.data())).filter(|(a, b)| **a > 0 && **b > 0);
    Some(both.count() as f32 / (density * density))
}

/// Whether a later layer hides at least one letter.
fn is_hidden(text: &Inscription, layers: &[Layer], covers: &Covers, budget: &mut Budget) -> bool {
    let least = LETTER * text.size;
    let hides = |layer: &Layer| {
        let Layer::Art { drawing, transform } = layer else {
            return false;
        };
        if !could_hide(drawing, *transform, text.ink, text.size) || !budget.allows(text.length()) {
            return false;
        }
        let Some(cover) = covers.of(drawing, *transform) else {
            return false;
        };
        let is_lost = |letter: Rect| {
            letter.width().min(letter.height()) > least / 8.0
                && letter.width().max(letter.height()) > least
                && cover.hidden(letter) >= LOST * letter.width() * letter.height()
        };
        cover.hidden(text.ink) > least * least / 2.0
            && !text.words().is_empty()
            && text.shapes().iter().flat_map(contours).any(is_lost)
    };
    layers[text.layer + 1..].iter().any(hides)
}

/// The bounds of each closed line in a path.
fn contours(path: &Path) -> Vec<Rect> {
    let mut contours: Vec<Vec<_>> = Vec::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => contours.push(vec![to]),
            PathSegment::LineTo(to) | PathSegment::QuadTo(_, to) | PathSegment::CubicTo(.., to) => {
                contours.last_mut().into_iter().for_each(|it| it.push(to))
            }
            PathSegment::Close => {}
        }
    }
    (contours.iter().filter_map(|it| Rect::from_points(it))).collect()
}

fn hidden(text: &Inscription) -> Diagnostic {
    Diagnostic::warning(
        Code::TextHidden,
        "art is painted over this text, and hides letters",
    )
    .at(text.place.clone())
    .hint("move the text clear, or after the art, so that it is painted on top")
}

fn overlap(under: &Inscription, over: &Inscription) -> Diagnostic {
    let cause = match under.place == over.place {
        true => "this text runs into itself".into(),
        false => format!(
            "this text and the one at {} run into each other",
            over.place
        ),
    };
    Diagnostic::warning(Code::TextOverlap, cause)
        .at(under.place.clone())
        .hint("move them apart, or give the longer one an `inline-size` and `data-fit=\"shrink\"`")
}
