//! Turns sRGB pixels into amounts of cyan, magenta, yellow and black ink.

use std::io;
use std::sync::Arc;

use moxcms::{CmsError, ColorProfile, Layout, Transform8BitExecutor, TransformOptions};

use super::plates::Row;
use super::profile::{Profile, unusable};
use crate::base::diagnostic::Diagnostic;

const SOLID: u32 = u8::MAX as u32;

pub(super) struct Separation {
    to_ink: Arc<Transform8BitExecutor>,
    /// For each grey, the amount of black ink that alone is as dark.
    black_for: [u8; 256],
    /// The most that the four inks may add up to.
    limit: u32,
}

impl Separation {
    /// `ink_limit` is a percentage, from 100 to 400.
    pub fn new(profile: &Profile, ink_limit: u16) -> Result<Self, Diagnostic> {
        Self::build(&profile.colours, ink_limit).map_err(|error| {
            let cause = format!("colours cannot be converted with this profile: {error}");
            unusable(cause, profile.place.clone())
        })
    }

    fn build(press: &ColorProfile, ink_limit: u16) -> Result<Self, CmsError> {
        // The default intent is perceptual, and moxcms calls any four channels RGBA.
        let (screen, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let to_ink = screen.create_transform_8bit(Layout::Rgb, press, Layout::Rgba, options)?;
        let to_screen = press.create_transform_8bit(Layout::Rgba, &screen, Layout::Rgb, options)?;

        let black_ramp: [[u8; 4]; 256] = std::array::from_fn(|black| [0, 0, 0, black as u8]);
        let mut looks = [[0; 3]; 256];
        to_screen.transform(black_ramp.as_flattened(), looks.as_flattened_mut())?;
        let lightness =
            looks.map(|[r, g, b]| (2 * usize::from(r) + 7 * usize::from(g) + usize::from(b)) / 10);
        let mut black_for = std::array::from_fn(|grey| {
            let dark_enough = lightness.iter().position(|&look| look <= grey);
            dark_enough.map_or(u8::MAX, |black| black as u8)
        });
        (black_for[0], black_for[255]) = (u8::MAX, 0);
        Ok(Self {
            to_ink,
            black_for,
            limit: u32::from(ink_limit) * SOLID / 100,
        })
    }

    /// Separates one row of pixels. Each run of one colour is worked out once.
    pub fn row(&self, row: &Row, inks: &mut Vec<[u8; 4]>) -> io::Result<()> {
        let runs = row.colours.chunk_by(|a, b| a == b);
        let colours = Vec::from_iter(runs.clone().map(|run| run[0].0));
        let mut mixes = vec![[0; 4]; colours.len()];
        self.to_ink
            .transform(colours.as_flattened(), mixes.as_flattened_mut())
            .map_err(io::Error::other)?;
        inks.clear();
        for (run, mix) in runs.zip(mixes) {
            // Black ink alone is not dark enough for a picture's shadows.
            let (colour, pictured) = run[0];
            let mix = between(self.keep_black(colour, mix), mix, pictured.into(), SOLID);
            inks.resize(inks.len() + run.len(), self.limited(mix));
        }
        for &(x, given, cover) in &row.given {
            let under = inks[x].map(|ink| u32::from(ink) * u32::from(255 - cover) / SOLID);
            inks[x] = self.limited(std::array::from_fn(|ink| under[ink] as u8 + given[ink]));
        }
        Ok(())
    }

    /// Prints greys in black ink alone, so that small text stays sharp when the plates do not
    /// quite meet. The profile's mix takes over gradually, or a gradient would show the seam.
    /// A dark colour may stray further from grey than a light one before the eye sees a tint.
    fn keep_black(&self, colour: [u8; 3], mix: [u8; 4]) -> [u8; 4] {
        let [r, g, b] = colour.map(u32::from);
        let lightest = r.max(g).max(b);
        let (tint, darkness) = ((lightest - r.min(g).min(b)) * SOLID, SOLID - lightest);
        let (all_black, all_mix) = (8 * darkness, 2 * SOLID + 24 * darkness);
        if tint >= all_mix {
            return mix;
        }
        let black = [0, 0, 0, self.black_for[((2 * r + 7 * g + b) / 10) as usize]];
        let (part, whole) = (tint.saturating_sub(all_black), all_mix - all_black);
        between(black, mix, part, whole)
    }

    /// Takes the excess out of the three colours, and makes up their darkness with black.
    fn limited(&self, mix: [u8; 4]) -> [u8; 4] {
        let [c, m, y, k] = mix.map(u32::from);
        let excess = (c + m + y + k).saturating_sub(self.limit);
        if excess == 0 {
            return mix;
        }
        let grey = (excess / 3).min(c).min(m).min(y);
        let black = k + grey * (SOLID - k) / SOLID;
        let [c, m, y] = [c, m, y].map(|ink| ink - grey);
        let total = c + m + y;
        let room = (self.limit - black).min(total);
        let [c, m, y] = [c, m, y].map(|ink| ink * room / total.max(1));
        [c, m, y, black].map(|ink| ink as u8)
    }
}

/// The inks that are `part` of the `whole` way from one mix to another.
fn between(from: [u8; 4], to: [u8; 4], part: u32, whole: u32) -> [u8; 4] {
    std::array::from_fn(|ink| {
        let sum = u32::from(to[ink]) * part + u32::from(from[ink]) * (whole - part);
        ((sum + whole / 2) / whole) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn separate(colours: &[[u8; 3]], ink_limit: u16) -> Vec<[u8; 4]> {
        let separation = Separation::new(&Profile::fogra39().unwrap(), ink_limit).unwrap();
        let mut inks = Vec::new();
        separation.row(&Row::of(colours), &mut inks).unwrap();
        inks
    }

    #[test]
    fn colours_get_the_inks_that_little_cms_gives_them() {
        // From Little CMS 2.19, perceptual, from its sRGB to the same profile.
        for (colour, expected) in [
            ([0xff, 0x00, 0x00], [0, 244, 239, 0]),
            ([0x2a, 0x6f, 0xb0], [216, 139, 30, 2]),
            ([0x00, 0xa0, 0x3c], [208, 30, 250, 3]),
            ([0xfa, 0xf0, 0xd8], [7, 18, 50, 0]),
            ([0x2a, 0x16, 0x47], [245, 255, 94, 109]),
        ] {
            let inks = separate(&[colour], 400)[0];
            let is_close = inks
                .iter()
                .zip(expected)
                .all(|(ink, other)| ink.abs_diff(other) <= 2);
            assert!(is_close, "{colour:?}: {inks:?}");
        }
    }

    #[test]
    fn black_and_greys_are_black_ink_alone_and_white_is_paper() {
        let greys: Vec<[u8; 3]> = (0..=255).map(|grey| [grey; 3]).collect();
        let inks = separate(&greys, 300);
        assert!(inks.iter().all(|ink| ink[..3] == [0, 0, 0]));
        assert!(inks.is_sorted_by(|darker, lighter| darker[3] >= lighter[3]));
        assert_eq!((inks[0][3], inks[255][3]), (255, 0));
        // What Illustrator saves for 100% black, under American and European settings.
        for ink in separate(&[[0x23, 0x1f, 0x20], [0x1d, 0x1d, 0x1b]], 300) {
            assert!(ink[..3] == [0, 0, 0] && ink[3] > 245, "{ink:?}");
        }
    }

    #[test]
    fn no_colour_passes_the_ink_limit() {
        let steps = || (0..=255).step_by(15);
        let cube: Vec<[u8; 3]> = steps()
            .flat_map(|r| steps().flat_map(move |g| steps().map(move |b| [r, g, b])))
            .collect();
        let most = |limit| {
            let percent = |ink: [u8; 4]| ink.map(f64::from).iter().sum::<f64>() / 2.55;
            separate(&cube, limit)
                .into_iter()
                .map(percent)
                .fold(0.0, f64::max)
        };
        assert!(most(400) > 280.0);
        for limit in [100, 240, 280] {
            let over = most(limit) - f64::from(limit);
            assert!((-1.0..1e-9).contains(&over), "{limit}: {over}");
        }
    }
}
