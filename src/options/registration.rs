//! The settings of a cutting machine's marks.

use super::Asked;
use crate::base::limits;
use crate::base::units::Length;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Registration {
    /// Whether every corner has an L. If not, one has a square and one has nothing.
    pub has_four: bool,
    /// From the edges of the paper to the middle of the lines.
    pub inset: Length,
    pub arm: Length,
    pub line: Length,
}

impl Registration {
    pub(super) fn new(asked: &Asked) -> Self {
        Self {
            has_four: asked.registration_count == Some(4),
            inset: asked.registration_inset.unwrap_or(Length::mm(10.0)),
            arm: asked.registration_arm.unwrap_or(Length::mm(20.0)),
            line: asked.registration_line.unwrap_or(Length::mm(0.5)),
        }
    }

    /// Whether each setting was asked for, and its option.
    pub(super) fn wishes(asked: &Asked) -> [(bool, &'static str); 4] {
        [
            (asked.registration_count.is_some(), "registration"),
            (asked.registration_inset.is_some(), "registration-inset"),
            (asked.registration_arm.is_some(), "registration-arm"),
            (asked.registration_line.is_some(), "registration-line"),
        ]
    }

    pub fn read_inset(text: &str) -> Result<Length, String> {
        within(text, 10.0, limits::LENGTH_MM, "10 mm or more")
    }

    pub fn read_arm(text: &str) -> Result<Length, String> {
        within(text, 5.0, 20.0, "5 to 20 mm")
    }

    pub fn read_line(text: &str) -> Result<Length, String> {
        within(text, 0.3, 1.0, "0.3 to 1 mm")
    }
}

fn within(text: &str, least: f64, most: f64, range: &str) -> Result<Length, String> {
    // A machine's software shows inches to three places: 0.787 for 20 mm, and 0.012 for 0.3.
    const ROUNDING: f64 = 0.013;
    let length: Length = text.parse()?;
    let is_within = (least - ROUNDING..=most + ROUNDING).contains(&length.to_mm());
    (is_within.then_some(length)).ok_or(format!("cutting machines take {range}, not {length}"))
}
