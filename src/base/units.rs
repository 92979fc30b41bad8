//! Typed lengths, and the points, sizes and rectangles made of them. The y axis points down.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::str::FromStr;

use crate::base::diagnostic::nearest;
use crate::base::limits;

const POINTS_PER_INCH: f64 = 72.0;
const MM_PER_INCH: f64 = 25.4;

/// A distance on paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Length(f64);

impl Length {
    pub const ZERO: Self = Self(0.0);
    /// Far below what a printer shows, and far above rounding error.
    const TOLERANCE: Self = Self::mm(0.001);

    pub const fn pt(points: f64) -> Self {
        Self(points)
    }

    pub const fn mm(millimetres: f64) -> Self {
        Self(millimetres * POINTS_PER_INCH / MM_PER_INCH)
    }

    pub const fn inches(inches: f64) -> Self {
        Self(inches * POINTS_PER_INCH)
    }

    pub const fn to_pt(self) -> f64 {
        self.0
    }

    /// Points, in the precision that the drawing libraries take.
    pub const fn to_f32(self) -> f32 {
        self.0 as f32
    }

    pub const fn to_mm(self) -> f64 {
        self.0 * MM_PER_INCH / POINTS_PER_INCH
    }

    pub const fn to_inches(self) -> f64 {
        self.0 / POINTS_PER_INCH
    }

    /// For telling lengths apart, whatever the rounding.
    pub fn microns(self) -> i64 {
        (self.to_mm() * 1000.0).round() as i64
    }

    /// Whether this length fits in `room`. An exact fit is a fit, whatever the rounding.
    pub fn fits(self, room: Self) -> bool {
        self <= room + Self::TOLERANCE
    }

    pub fn is_close(self, other: Self) -> bool {
        (self - other).abs() <= Self::TOLERANCE
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// Reads a length that may not be negative, such as a bleed or a margin.
    pub fn parse_non_negative(text: &str) -> Result<Self, String> {
        let length: Self = text.parse()?;
        if length < Self::ZERO {
            return Err(format!("`{text}` is negative; give 0mm or more"));
        }
        Ok(length)
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Length {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Length {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

impl Div for Length {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

/// A number to at most two decimals, with no trailing zeros.
pub fn short_number(number: f64) -> String {
    // Adding zero turns a negative zero into a plain one.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} mm", short_number(self.to_mm()))
    }
}

/// Splits `5,2 cm` into its number and whatever follows.
fn number_and_unit(text: &str) -> Result<(f64, &str), String> {
    let text = text.trim();
    let end = text
        .find(|c: char| !(c.is_ascii_digit() || matches!(c, '.' | ',' | '+' | '-' | '−')))
        .unwrap_or(text.len());
    let (digits, unit) = text.split_at(end);
    let in_thousands = |(whole, rest): (&str, &str)| {
        rest.len() == 3 && whole.parse::<i32>().is_ok_and(|whole| whole != 0)
    };
    if digits.split_once(',').is_some_and(in_thousands) {
        return Err(format!(
            "the comma in `{text}` may mark thousands or decimals; write `{}` or `{}`",
            text.replacen(',', "", 1),
            text.replacen(',', ".", 1)
        ));
    }
    match digits.replace(',', ".").replace('−', "-").parse() {
        Ok(number) => Ok((number, unit.trim())),
        Err(_) => Err(format!("`{text}` is not a length; write one as `3mm`")),
    }
}

fn with_unit(number: f64, unit: &str) -> Result<Length, String> {
    const UNITS: [&str; 4] = ["mm", "cm", "in", "pt"];
    let length = match unit.to_lowercase().as_str() {
        "mm" => Length::mm(number),
        "cm" => Length::mm(number * 10.0),
        "in" | "inch" | "inches" | "\"" | "″" => Length::inches(number),
        "pt" => Length::pt(number),
        "" => {
            let cause = format!("`{number}` needs a unit: mm, cm, in or pt, as in `{number}mm`");
            return Err(cause);
        }
        other => {
            let guess = nearest(other, UNITS).map(|unit| format!("did you mean `{unit}`? "));
            let help = guess.unwrap_or_default() + "the units are mm, cm, in and pt";
            return Err(format!("unknown unit `{unit}`; {help}"));
        }
    };
    let most = Length::mm(limits::LENGTH_MM);
    if !length.abs().fits(most) {
        return Err(format!("{length} is over the limit of {most}"));
    }
    Ok(length)
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match number_and_unit(text)? {
            // Nothing is the same in every unit.
            (0.0, "") => Ok(Self::ZERO),
            (number, unit) => with_unit(number, unit),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    pub fn is_close(self, other: Self) -> bool {
        self.x.is_close(other.x) && self.y.is_close(other.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size {
    pub width: Length,
    pub height: Length,
}

impl Size {
    pub const fn new(width: Length, height: Length) -> Self {
        Self { width, height }
    }

    pub const fn mm(width: f64, height: f64) -> Self {
        Self::new(Length::mm(width), Length::mm(height))
    }

    /// This size after a quarter turn.
    pub const fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    pub fn is_wide(self) -> bool {
        self.width > self.height
    }

    /// On its side if `other` is, and otherwise upright.
    pub fn lying_as(self, other: Self) -> Self {
        if self.is_wide() == other.is_wide() {
            self
        } else {
            self.turned()
        }
    }

    /// This size with `edge` added on all four sides.
    pub fn grown(self, edge: Length) -> Self {
        Self::new(self.width + edge * 2.0, self.height + edge * 2.0)
    }

    pub fn fits(self, room: Self) -> bool {
        self.width.fits(room.width) && self.height.fits(room.height)
    }

    /// The factor that makes this size as large as fits in `room`, unstretched.
    pub fn scale_to_fit(self, room: Self) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }

    pub fn is_close(self, other: Self) -> bool {
        self.width.is_close(other.width) && self.height.is_close(other.height)
    }
}

impl Mul<f64> for Size {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.width * factor, self.height * factor)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = short_number(self.width.to_mm());
        write!(out, "{width} × {}", self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    /// Reads `52x75mm`, `52 × 75 mm` or `2.5in x 3.5in`.
    fn from_str(text: &str) -> Result<Self, String> {
        let Some((width, height)) = text.split_once(['x', 'X', '×', '*']) else {
            return Err(format!("`{text}` is not a size; write one as `52x75mm`"));
        };
        let (height, unit) = number_and_unit(height)?;
        let width = match number_and_unit(width)? {
            (width, "") => with_unit(width, unit)?,
            (width, own_unit) => with_unit(width, own_unit)?,
        };
        let size = Self::new(width, with_unit(height, unit)?);
        if !Self::mm(1.0, 1.0).fits(size) {
            return Err(format!(
                "`{text}` is too small: each side needs 1 mm or more"
            ));
        }
        Ok(size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub left: Length,
    pub top: Length,
    pub right: Length,
    pub bottom: Length,
}

impl Rect {
    pub fn new(corner: Point, size: Size) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + size.width,
            bottom: corner.y + size.height,
        }
    }

    /// A rectangle of this size with its top left corner at the origin.
    pub fn at_origin(size: Size) -> Self {
        Self::new(Point::default(), size)
    }

    /// A rectangle with no area.
    pub fn dot(point: Point) -> Self {
        Self::new(point, Size::default())
    }

    pub fn centred(size: Size, centre: Point) -> Self {
        let corner = Point::new(centre.x - size.width / 2.0, centre.y - size.height / 2.0);
        Self::new(corner, size)
    }

    pub fn width(self) -> Length {
        self.right - self.left
    }

    pub fn height(self) -> Length {
        self.bottom - self.top
    }

    pub fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn centre(self) -> Point {
        Point::new(
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    /// This rectangle with `edge` added on all four sides; a negative `edge` shrinks it.
    pub fn grown(self, edge: Length) -> Self {
        Self {
            left: self.left - edge,
            top: self.top - edge,
            right: self.right + edge,
            bottom: self.bottom + edge,
        }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.left.fits(inner.left)
            && self.top.fits(inner.top)
            && inner.right.fits(self.right)
            && inner.bottom.fits(self.bottom)
    }

    /// Left, top, right and bottom, in points.
    pub fn to_f32(self) -> [f32; 4] {
        [self.left, self.top, self.right, self.bottom].map(Length::to_f32)
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    #[cfg(test)]
    pub fn overlaps(self, other: Self) -> bool {
        !(self.right.fits(other.left)
            || other.right.fits(self.left)
            || self.bottom.fits(other.top)
            || other.bottom.fits(self.top))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_as_people_type_them() {
        for (text, mm) in [
            ("3mm", 3.0),
            ("5,2 cm", 52.0),
            (" 0,125 IN ", 3.175),
            ("72pt", 25.4),
            ("−1.5\u{a0}mm", -1.5),
            ("0", 0.0),
        ] {
            let length: Length = text.parse().unwrap();
            assert!((length.to_mm() - mm).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn sizes_read_as_people_type_them() {
        for text in ["52x75mm", "52 × 75 mm", "5,2cm X 75mm", "5.2x7.5 CM"] {
            let size: Size = text.parse().unwrap();
            assert_eq!(size.to_string(), "52 × 75 mm", "{text}");
        }
    }

    #[test]
    fn a_size_scaled_to_fit_touches_the_nearer_pair_of_sides() {
        let (card, room) = (Size::mm(20.0, 30.0), Rect::at_origin(Size::mm(100.0, 60.0)));
        let fitted = Rect::centred(card * card.scale_to_fit(room.size()), room.centre());
        assert!(fitted.size().is_close(Size::mm(40.0, 60.0)));
        assert!(fitted.left.is_close(Length::mm(30.0)) && fitted.top.is_close(Length::ZERO));
        assert!((room.size().scale_to_fit(card) - 0.2).abs() < 1e-9);
    }

    #[test]
    fn a_bad_length_says_why() {
        for (text, cause) in [
            ("3", "needs a unit"),
            ("3mn", "did you mean `mm`"),
            ("mm", "not a length"),
            ("1,250mm", "thousands or decimals"),
            ("9000in", "over the limit"),
        ] {
            let error = text.parse::<Length>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
        assert!("0x5mm".parse::<Size>().unwrap_err().contains("too small"));
    }
}
