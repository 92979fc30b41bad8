//! Sets text in lines.
//!
//! Takes styled text and a frame. Gives glyph runs. It shapes with the library that usvg uses, so
//! that text looks the same whichever of the two draws it, and it shapes each word only once.

mod atoms;
mod breaks;
mod case;
mod frame;
mod hyphens;
mod lettering;
mod lines;
mod lists;
mod markup;
mod place;
mod rich;
mod shape;
mod story;

pub(crate) use case::{has_dotless_i, to_lower, to_title, to_upper};
pub(crate) use frame::{Align, Frame, Outline, Overflow, SetText, Top};
pub(crate) use hyphens::patterns_of;
pub(crate) use lettering::Lettering;
pub(crate) use markup::{Marked, read_markup};
pub(crate) use rich::{Effect, RichText};
pub(crate) use shape::{Typesetter, by_font, is_joined};
pub(crate) use story::{Features, Story, Style};

/// The steps in which text shrinks, as a share of its size.
const SHRINK_STEP: f32 = 0.01;

impl Typesetter {
    /// Sets a story, which needs at least one style. If it does not fit, it is made as large as
    /// fits, but no smaller than `least_scale` times its size.
    pub fn set(&self, story: &Story, frame: &Frame, least_scale: f32) -> SetText {
        let mut atoms = atoms::split(self, story, frame);
        let hangs = lists::hang(story, &mut atoms.atoms);
        let breaker = lines::Breaker {
            typesetter: self,
            story,
            atoms: &atoms.atoms,
            hangs: &hangs,
            frame,
        };
        let attempt = |scale: f32| breaker.fit(scale);
        let mut best = attempt(1.0);
        if best.overflow.is_some() && least_scale < 1.0 {
            let (mut fits, mut fails) = (least_scale, 1.0);
            best = attempt(least_scale);
            while best.overflow.is_none() && fails - fits > SHRINK_STEP {
                let middle = (fits + fails) / 2.0;
                match attempt(middle) {
                    lines if lines.overflow.is_none() => (best, fits) = (lines, middle),
                    _ => fails = middle,
                }
            }
        }
        place::block(story, &atoms, &best)
    }
}
