//! Shows a count of days as a date, a time or a length of time.

use super::calendar::{Day, Names};
use super::code::{Section, Token};

const SECONDS_OF_A_DAY: u64 = 86_400;
/// The first day of the year 10000.
const END_OF_TIME: f64 = 2_958_466.0;
const MOST_DECIMALS: usize = 9;

pub(super) fn show(section: &Section, serial: f64, counts_from_1904: bool) -> Option<String> {
    let tokens = &section.tokens[..];
    let is_length = tokens.iter().any(|it| matches!(it, Token::Elapsed(..)));
    if serial.abs() >= END_OF_TIME || serial < 0.0 && !is_length {
        return None;
    }
    // Places can only be the decimals of a second.
    let first = tokens.iter().position(Token::is_place);
    if first.is_some_and(|first| tokens[..first].last() != Some(&Token::Point)) {
        return None;
    }
    let places = (tokens.iter().filter(|it| it.is_place()).count()).min(MOST_DECIMALS);
    let unit = 10_u64.pow(places as u32);
    let ticks = (serial.abs().fract() * (SECONDS_OF_A_DAY * unit) as f64).round() as u64;
    let seconds = serial.abs() as u64 * SECONDS_OF_A_DAY + ticks / unit;
    let decimals = format!("{:0places$}", ticks % unit);
    let mut decimals = decimals.chars();

    let day = Day::of(seconds / SECONDS_OF_A_DAY, counts_from_1904);
    let names = Names::of(section.locale.as_deref());
    let hour = seconds / 3600 % 24;
    let has_halves = tokens.iter().any(|it| matches!(it, Token::HalfDay(..)));
    let has_day = tokens.iter().any(|it| matches!(it, Token::Date('d', ..=2)));
    let mut text = String::from(if serial < 0.0 { "-" } else { "" });
    for (at, token) in tokens.iter().enumerate() {
        let padded = |number: u64, width: usize| format!("{number:0width$}", width = width.min(2));
        text += &match *token {
            Token::Date('y', ..=2) => padded(day.year % 100, 2),
            Token::Date('y', _) => day.year.to_string(),
            Token::Date('m', width @ ..=2) if is_minute(tokens, at) => {
                padded(seconds / 60 % 60, width)
            }
            Token::Date('m', width @ ..=2) => padded(day.month, width),
            Token::Date('m', 3) => names?.short_month(&day).into(),
            Token::Date('m', 5) => names?.month(&day, false).chars().take(1).collect(),
            Token::Date('m', _) => names?.month(&day, has_day).into(),
            Token::Date('d', width @ ..=2) => padded(day.of_month, width),
            Token::Date('d', width) => names?.weekday(&day, width == 3),
            Token::Date('h', width) if has_halves => padded((hour + 11) % 12 + 1, width),
            Token::Date('h', width) => padded(hour, width),
            Token::Date(_, width) => padded(seconds % 60, width),
            Token::Elapsed('h', width) => padded(seconds / 3600, width),
            Token::Elapsed('m', width) => padded(seconds / 60, width),
            Token::Elapsed(_, width) => padded(seconds, width),
            Token::HalfDay(ref before, ref after) => {
                let own = names.filter(|_| before == "AM").and_then(Names::half_days);
                own.unwrap_or([before.as_str(), after.as_str()])[usize::from(hour >= 12)].into()
            }
            Token::Place(_) => decimals.next().into_iter().collect(),
            Token::General | Token::Exponent(..) => return None,
            _ => token.literal().into(),
        };
    }
    Some(text)
}

/// `m` is the month, unless it comes after hours or before seconds.
fn is_minute(tokens: &[Token], at: usize) -> bool {
    let unit = |token: &Token| match token {
        Token::Date(unit, _) | Token::Elapsed(unit, _) => Some(*unit),
        _ => None,
    };
    tokens[..at].iter().rev().find_map(unit) == Some('h')
        || tokens[at + 1..].iter().find_map(unit) == Some('s')
}
