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
pub(crate) const SHRINK_STEP: f32 = 0.01;

/// A story's words, ready to be broken into lines at any size.
pub(crate) struct ShapedStory {
    atoms: atoms::Atoms,
    hangs: Vec<(usize, [f32; 2])>,
}

impl Typesetter {
    /// Sets a story, which needs at least one style. If it does not fit, it is made as large as
    /// fits, but no smaller than `least_scale` times its size.
    pub fn set(&self, story: &Story, frame: &Frame, least_scale: f32) -> SetText {
        self.set_shaped(
            story,
            frame,
            &self.shape_story(story, frame),
            [least_scale, 1.0],
        )
    }

    pub fn shape_story(&self, story: &Story, frame: &Frame) -> ShapedStory {
        let mut atoms = atoms::split(self, story, frame);
        let hangs = lists::hang(story, &mut atoms.atoms);
        ShapedStory { atoms, hangs }
    }

    /// `scales` are the least share of its size that it shrinks to, and the one that it starts at.
    pub fn set_shaped(
        &self,
        story: &Story,
        frame: &Frame,
        words: &ShapedStory,
        scales: [f32; 2],
    ) -> SetText {
        place::block(
            story,
            &words.atoms,
            &self.lines(story, frame, words, scales),
        )
    }

    /// The left, top, right and bottom of the lines that [`Self::set_shaped`] would fill.
    pub fn measure(
        &self,
        story: &Story,
        frame: &Frame,
        words: &ShapedStory,
        scales: [f32; 2],
    ) -> (Option<[f32; 4]>, Option<Overflow>) {
        let lines = self.lines(story, frame, words, scales);
        (place::edges(&lines), lines.overflow)
    }

    fn lines<'a>(
        &'a self,
        story: &'a Story,
        frame: &'a Frame,
        words: &'a ShapedStory,
        [least, most]: [f32; 2],
    ) -> lines::Lines<'a> {
        let breaker = lines::Breaker {
            typesetter: self,
            story,
            atoms: &words.atoms.atoms,
            hangs: &words.hangs,
            frame,
        };
        let mut best = breaker.fit(most);
        if best.overflow.is_some() && least < most {
            let (mut fits, mut fails) = (least, most);
            best = breaker.fit(least);
            while best.overflow.is_none() && fails - fits > SHRINK_STEP {
                let middle = (fits + fails) / 2.0;
                match breaker.fit(middle) {
                    lines if lines.overflow.is_none() => (best, fits) = (lines, middle),
                    _ => fails = middle,
                }
            }
        }
        best
    }
}
