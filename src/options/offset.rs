//! The correction for a printer whose backs do not land behind their fronts.

use std::fmt;
use std::str::FromStr;

use crate::base::units::{Length, Point, Size, short_number};

/// A printer that turns the paper further than this has jammed.
const MOST_DEGREES: f64 = 10.0;

/// Turns a page clockwise about its centre, then moves it right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Offset {
    pub x: Length,
    pub y: Length,
    pub degrees: f64,
}

impl Offset {
    pub fn is_zero(self) -> bool {
        self == Self::default()
    }

    /// Where a point of a page of this size goes.
    pub fn apply(self, point: Point, page: Size) -> Point {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let centre = Point::new(page.width / 2.0, page.height / 2.0);
        let (x, y) = (point.x - centre.x, point.y - centre.y);
        Point::new(
            centre.x + x * cos - y * sin + self.x,
            centre.y + x * sin + y * cos + self.y,
        )
    }
}

impl fmt::Display for Offset {
    /// As it is typed after `--offset`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, degrees] = [self.x.to_mm(), self.y.to_mm(), self.degrees].map(short_number);
        write!(out, "{x}mm,{y}mm,{degrees}")
    }
}

impl FromStr for Offset {
    type Err = String;

    /// Reads `X,Y` or `X,Y,DEGREES`.
    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "write `X,Y` or `X,Y,DEGREES` with decimal points, \
                            as in `1mm,-0.5mm,0.2`";
        let (x, y, degrees) = match text.split(',').collect::<Vec<_>>()[..] {
            [x, y] => (x, y, "0"),
            [x, y, degrees] => (x, y, degrees.trim()),
            _ => return Err(FORM.into()),
        };
        let length = |text: &str| text.parse().map_err(|cause| format!("{cause}; {FORM}"));
        let (x, y) = (length(x)?, length(y)?);
        let number = degrees.trim_end_matches('°').trim_end_matches("deg");
        match number.trim().replace('−', "-").parse::<f64>() {
            Ok(degrees) if degrees.abs() <= MOST_DEGREES => Ok(Self { x, y, degrees }),
            _ => Err(format!(
                "`{degrees}` is not a number of degrees from -{MOST_DEGREES} to {MOST_DEGREES}; \
                 {FORM}"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_read_as_people_type_them() {
        for (text, expected) in [
            ("1mm,-0.5mm", [1.0, -0.5, 0.0]),
            ("-1mm, 0, -0.25", [-1.0, 0.0, -0.25]),
            ("0.1cm,+2mm,0.3°", [1.0, 2.0, 0.3]),
            ("0,0,−1deg", [0.0, 0.0, -1.0]),
        ] {
            let offset: Offset = text.parse().unwrap();
            let read = [offset.x.to_mm(), offset.y.to_mm(), offset.degrees];
            for (read, expected) in read.into_iter().zip(expected) {
                assert!((read - expected).abs() < 1e-9, "{text}");
            }
        }
    }

    #[test]
    fn a_bad_offset_says_why() {
        for (text, cause) in [
            ("1mm", "X,Y"),
            ("1,2", "needs a unit"),
            ("1,5mm,2mm", "decimal points"),
            ("0,5mm,2mm", "decimal points"),
            ("1mm,1mm,90", "from -10 to 10"),
            ("1mm,1mm,NaN", "from -10 to 10"),
        ] {
            let error = text.parse::<Offset>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn a_page_turns_clockwise_about_its_centre_and_then_moves() {
        let offset = Offset {
            x: Length::mm(1.0),
            y: Length::mm(2.0),
            degrees: 90.0,
        };
        // Twelve o'clock goes to three o'clock.
        let noon = Point::new(Length::mm(50.0), Length::mm(70.0));
        let moved = offset.apply(noon, Size::mm(100.0, 200.0));
        assert!(moved.x.is_close(Length::mm(81.0)) && moved.y.is_close(Length::mm(102.0)));
    }
}
