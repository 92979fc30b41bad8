//! Tells numbers that the drawing libraries can take from those that overflow them, or keep them busy
//! for ever.

use usvg::{Rect, Transform};

use crate::base::limits;

/// Attributes of a filter's steps that hold names, which may have any digits in them.
const NAMES: [&str; 7] = [
    "id",
    "href",
    "in",
    "in2",
    "result",
    "flood-color",
    "lighting-color",
];

pub(super) fn is_in_range(area: Rect, transform: Transform) -> bool {
    area.transform(transform).is_some_and(|area| {
        let edges = [area.left(), area.top(), area.right(), area.bottom()];
        edges.iter().all(|edge| edge.abs() <= limits::COORDINATE)
    })
}

/// Whether an attribute must not even be handed to usvg.
pub(super) fn is_excessive(element: &str, name: &str, value: &str) -> bool {
    match name {
        "transform" => value
            .parse()
            .is_ok_and(|svgtypes::Transform { a, b, c, d, .. }| {
                [a, b, c, d]
                    .iter()
                    .any(|factor| factor.abs() > limits::COORDINATE.into())
            }),
        "d" | "points" => has_long_number(value),
        _ => element.starts_with("fe") && !NAMES.contains(&name) && has_long_number(value),
    }
}

/// Counts digits, which is quicker than reading a long path twice.
fn has_long_number(list: &str) -> bool {
    let (mut digits, mut is_fraction) = (0, false);
    list.bytes().enumerate().any(|(at, byte)| match byte {
        b'0'..=b'9' => {
            digits += usize::from(!is_fraction && (digits > 0 || byte != b'0'));
            digits > limits::WHOLE_DIGITS
        }
        b'.' => {
            is_fraction = true;
            false
        }
        b'e' | b'E' => {
            let power = list[at + 1..]
                .trim_start_matches('+')
                .bytes()
                .take_while(u8::is_ascii_digit);
            power.fold(0_usize, |power, digit| {
                (power * 10 + usize::from(digit - b'0')).min(99)
            }) + digits
                > limits::WHOLE_DIGITS
        }
        _ => {
            (digits, is_fraction) = (0, false);
            false
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_may_have_any_number_under_ten_million() {
        for path in [
            "M9999999 .123456789.987654321",
            "m1e-12-1.5E+6",
            "M000000001,2e06z",
        ] {
            assert!(!is_excessive("path", "d", path), "{path}");
        }
        for path in [
            "M0 10000000",
            "M0-3e38",
            "M1.5E+7 0",
            "M1e99999999999999999999999",
        ] {
            assert!(is_excessive("path", "d", path), "{path}");
        }
    }
}
