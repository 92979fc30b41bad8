//! Puts a number's digits into a format's places.

use super::code::Token;
use crate::expr::Value;

pub(super) fn general(number: f64) -> String {
    Value::from_number(number).to_string()
}

/// The 15 digits that a spreadsheet keeps of a number, and the power of ten of the first. Rounding
/// these takes 1.005 up, although it is stored a hair below itself.
fn significant(size: f64) -> (u64, i32) {
    let text = format!("{size:.14e}").replace('.', "");
    let (digits, power) = text.split_once('e').unwrap_or_default();
    (digits.parse().unwrap_or(0), power.parse().unwrap_or(0))
}

/// The digits of `size × 10^shift` before the point, with no leading zero, and `places` after it.
fn rounded(size: f64, shift: i32, places: usize) -> (String, String) {
    let (digits, power) = significant(size);
    let zeros = power + shift + places as i32 - 14;
    let all = match 10_u64.checked_pow(zeros.unsigned_abs()) {
        _ if zeros >= 0 => format!("{digits}{}", "0".repeat(zeros as usize)),
        Some(unit) => ((digits + unit / 2) / unit).to_string(),
        None => String::new(),
    };
    let all = format!("{:0>places$}", all.trim_start_matches('0'));
    let (whole, decimals) = all.split_at(all.len() - places);
    (whole.into(), decimals.into())
}

pub(super) fn places(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_place()).count()
}

/// The text, and whether all its digits are zeros.
pub(super) fn show(tokens: &[Token], size: f64) -> (String, bool) {
    if places(tokens) == 0 {
        let part = |token: &Token| match token {
            Token::General | Token::Text => general(size),
            other => other.literal().into(),
        };
        let text: String = tokens.iter().map(part).collect();
        let is_empty = text.is_empty();
        return (text, is_empty);
    }
    let is_exponent = |token: &Token| matches!(token, Token::Exponent(..));
    let (mantissa, exponent) = split_before(tokens, is_exponent);
    let (before, after) = split_before(mantissa, |token| *token == Token::Point);
    let percents = i32::from(tokens.contains(&Token::Percent));
    let shift = 2 * percents - 3 * (thousands(before) + thousands(after));
    let mut power = 0;
    if !exponent.is_empty() && size != 0.0 {
        // Several places before the point make the power a multiple of their number.
        let (room, first) = (places(before) as i32, significant(size).1 + shift);
        power = match room {
            0 => first + 1,
            _ => first - first.rem_euclid(room),
        };
        if rounded(size, shift - power, places(after)).0.len() > room as usize {
            power += room.max(1);
        }
    }
    let (whole, decimals) = rounded(size, shift - power, places(after));
    let mut text = fill_whole(before, &whole) + &fill_decimals(after, &decimals);
    if let [Token::Exponent(letter, shows_plus), rest @ ..] = exponent {
        text.push(*letter);
        if power < 0 || *shows_plus {
            text.push(if power < 0 { '-' } else { '+' });
        }
        text += &fill_whole(rest, &power.abs().to_string());
    }
    let is_zero = whole.is_empty() && decimals.bytes().all(|digit| digit == b'0');
    (text, is_zero)
}

fn split_before(tokens: &[Token], is_it: impl Fn(&Token) -> bool) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(is_it).unwrap_or(tokens.len()))
}

/// Each comma straight after the last place divides by a thousand.
fn thousands(tokens: &[Token]) -> i32 {
    let last = tokens.iter().rposition(Token::is_place);
    let after = last.map_or(&[][..], |last| &tokens[last + 1..]);
    after.iter().take_while(|it| **it == Token::Comma).count() as i32
}

/// What a token shows that is not a place. A comma after a place has done its work already.
fn between(tokens: &[Token], at: usize) -> &str {
    let before = tokens[..at].iter().rfind(|it| **it != Token::Comma);
    if tokens[at] == Token::Comma && before.is_some_and(Token::is_place) {
        return "";
    }
    tokens[at].literal()
}

/// Fills from the right. The first place takes all the digits that are left.
pub(super) fn fill_whole(tokens: &[Token], digits: &str) -> String {
    let first = tokens.iter().position(Token::is_place);
    let last = tokens.iter().rposition(Token::is_place);
    let is_grouped =
        (first.zip(last)).is_some_and(|(first, last)| tokens[first..last].contains(&Token::Comma));
    let (mut digits, mut shown) = (digits.chars().rev(), 0);
    let mut backwards: Vec<char> = Vec::new();
    let mut put = |digit: char, backwards: &mut Vec<char>| {
        if is_grouped && shown > 0 && shown % 3 == 0 {
            backwards.push(',');
        }
        backwards.push(digit);
        shown += 1;
    };
    if first.is_none() {
        backwards.extend(&mut digits);
    }
    for (at, token) in tokens.iter().enumerate().rev() {
        let Token::Place(place) = token else {
            backwards.extend(between(tokens, at).chars().rev());
            continue;
        };
        match digits.next().unwrap_or(*place) {
            '#' => {}
            '?' => backwards.push(' '),
            digit => put(digit, &mut backwards),
        }
        if Some(at) == first {
            (&mut digits).for_each(|digit| put(digit, &mut backwards));
        }
    }
    backwards.into_iter().rev().collect()
}

/// `tokens` start with the point. For `#.##` Excel leaves it with no digits after it, as in `5.`,
/// which nobody wants on a card.
fn fill_decimals(tokens: &[Token], digits: &str) -> String {
    let mut digits = digits.trim_end_matches('0').chars();
    let is_bare = digits.as_str().is_empty()
        && places(tokens) > 0
        && !tokens
            .iter()
            .any(|it| matches!(it, Token::Place('0' | '?')));
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate().skip(is_bare.into()) {
        match token {
            Token::Place(place) => match digits.next().unwrap_or(*place) {
                '#' => {}
                '?' => text.push(' '),
                digit => text.push(digit),
            },
            _ => text += between(tokens, at),
        }
    }
    text
}
