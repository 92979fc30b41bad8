//! Shows a number as a fraction, as `# ?/?` or `# ?/8` asks.

use super::code::Token;
use super::digits::{fill_whole, places};

const MOST_DIGITS: usize = 9;

/// Where the fraction's stroke stands, if there is one.
pub(super) fn slash(tokens: &[Token]) -> Option<usize> {
    let is_stroke = |three: &[Token]| {
        three[0].is_place() && three[1] == Token::Slash && digit(&three[2]).is_some()
    };
    Some(tokens.windows(3).position(is_stroke)? + 1)
}

/// A denominator is made of places, or of the digits that it must have.
fn digit(token: &Token) -> Option<char> {
    match token {
        Token::Place(place) => Some(*place),
        other => other.literal().parse().ok().filter(char::is_ascii_digit),
    }
}

/// The text, and whether it shows zero.
pub(super) fn show(tokens: &[Token], slash: usize, size: f64) -> Option<(String, bool)> {
    let start = tokens[..slash].iter().rposition(|token| !token.is_place());
    let (before, above) = tokens[..slash].split_at(start.map_or(0, |at| at + 1));
    let below: String = tokens[slash + 1..].iter().map_while(digit).collect();
    let after = &tokens[slash + 1 + below.len()..];
    let after: String = after.iter().map(Token::literal).collect();
    if below.len() > MOST_DIGITS || size >= 1e15 {
        return None;
    }
    let percents = tokens.contains(&Token::Percent);
    let size = if percents { size * 100.0 } else { size };
    let (part, denominator) = match below.parse::<u32>() {
        Ok(fixed @ 1..) => ((size.fract() * f64::from(fixed)).round(), fixed.into()),
        _ => nearest(size.fract(), 10_f64.powi(below.len() as i32) - 1.0),
    };
    let denominator = denominator as u128;
    let all = size as u128 * denominator + part as u128;
    let (whole, numerator) = match places(before) {
        0 => (0, all),
        _ => (all / denominator, all % denominator),
    };
    let mut text = match whole {
        0 if numerator > 0 || places(before) == 0 => fill_whole(before, ""),
        _ => fill_whole(before, &whole.to_string()),
    };
    if numerator > 0 || places(before) == 0 || above.contains(&Token::Place('0')) {
        let width = below.len() - below.trim_start_matches('0').len();
        text += &fill_whole(above, &numerator.to_string());
        text += &format!("/{denominator:0width$}");
    }
    Some((text + &after, all == 0))
}

/// The fraction nearest to `share` whose denominator is at most `most`, by continued fractions.
fn nearest(share: f64, most: f64) -> (f64, f64) {
    let error = |(above, below): (f64, f64)| (above / below - share).abs();
    let (mut before, mut last, mut rest) = ((1.0, 0.0), (0.0, 1.0), share);
    while rest > 1e-12 {
        let term = rest.recip().floor();
        let fitting = term.min(((most - before.1) / last.1).floor());
        let next = (before.0 + fitting * last.0, before.1 + fitting * last.1);
        if fitting < term {
            return if error(next) < error(last) {
                next
            } else {
                last
            };
        }
        (before, last, rest) = (last, next, rest.recip() - term);
    }
    last
}
