//! What a cell's text means.

use std::borrow::Cow;
use std::sync::Arc;

use crate::expr::{Value, composed};

/// Which marks a number may have before its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub(crate) enum Decimals {
    #[strum(serialize = ".")]
    Point,
    /// A comma, or a point that cannot be a thousands mark.
    #[strum(serialize = ",")]
    Comma,
}

pub(crate) fn names_a_picture(name: &str) -> bool {
    const EXTENSIONS: [&str; 7] = ["svg", "svgz", "png", "jpg", "jpeg", "webp", "gif"];
    (name.rsplit_once('.')).is_some_and(|(_, extension)| {
        EXTENSIONS
            .iter()
            .any(|it| it.eq_ignore_ascii_case(extension))
    })
}

/// The cell without the spaces around it, seen or unseen.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// The value of a trimmed cell.
pub(super) fn value(text: &str, decimals: Decimals) -> Value {
    match meaning(text, decimals) {
        Some(meaning) => typed(text, meaning),
        None => Value::Text(composed(&with_line_breaks(text))),
    }
}

/// A value that means `meaning` and prints as `text`.
pub(super) fn typed(text: &str, meaning: Value) -> Value {
    let is_plain = match meaning {
        Value::Int(number) => {
            (text == "0" || text.starts_with(|c| matches!(c, '1'..='9')))
                && text.parse() == Ok(number)
        }
        _ => false,
    };
    if is_plain || meaning.printed().is_some_and(|printed| printed == text) {
        meaning
    } else {
        Value::Typed(Arc::new((text.into(), meaning)))
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-', '−']).unwrap_or(text)
}

/// For a number with one `mark` in it, whether that mark could stand for thousands.
pub(super) fn could_mark_thousands(text: &str, mark: char) -> Option<bool> {
    let (whole, rest) = unsigned(text).split_once(mark)?;
    (is_digits(whole) && is_digits(rest) && !rest.is_empty())
        .then(|| rest.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0'))
}

pub(super) fn meaning(text: &str, decimals: Decimals) -> Option<Value> {
    let digits = unsigned(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        let is_named =
            |flag: &bool| text.eq_ignore_ascii_case(if *flag { "true" } else { "false" });
        return [false, true].into_iter().find(is_named).map(Value::Bool);
    }
    let sign = if text.starts_with(['-', '−']) {
        -1
    } else {
        1
    };
    if is_digits(digits) {
        return digits
            .parse()
            .ok()
            .map(|number: i64| Value::Int(sign * number));
    }
    // Spreadsheets always sign an exponent. Without a sign, `1e3` is more likely a card's code.
    if let Some((mantissa, power)) = text.split_once(['E', 'e'])
        && power.starts_with(['+', '-'])
    {
        meaning(mantissa, decimals)?;
        let number: f64 = digits.replace(',', ".").parse().ok()?;
        let number = sign as f64 * number;
        return match number as i32 {
            whole if f64::from(whole) == number => Some(Value::Int(whole.into())),
            _ => number.is_finite().then_some(Value::Float(number)),
        };
    }
    let has_decimals = match (decimals, could_mark_thousands(text, '.')) {
        (Decimals::Point, point) => point.is_some(),
        (Decimals::Comma, Some(is_doubtful)) => !is_doubtful,
        (Decimals::Comma, None) => could_mark_thousands(text, ',').is_some(),
    };
    let number: f64 = has_decimals.then(|| digits.replace(',', ".").parse().ok())??;
    number
        .is_finite()
        .then_some(Value::Float(sign as f64 * number))
}

/// Turns a typed `\n` into a line break, and `\\n` into `\n`. A Windows path is left alone.
fn with_line_breaks(text: &str) -> Cow<'_, str> {
    if !text.contains("\\n") || names_a_picture(text) {
        return text.into();
    }
    let parts: Vec<String> = text
        .split("\\\\n")
        .map(|part| part.replace("\\n", "\n"))
        .collect();
    parts.join("\\n").into()
}
