//! A spreadsheet's number formats, such as `#,##0.00;(#,##0.00)` or `d mmmm yyyy`.

mod calendar;
mod code;
mod dates;
mod digits;
mod fraction;

pub(super) use calendar::serial;
use code::{Section, Threshold, Token};

/// Excel's own limit.
const LONGEST_CODE: usize = 255;

pub(super) struct NumberFormat {
    for_numbers: Vec<Section>,
    for_text: Option<Section>,
}

pub(super) enum Shown {
    Amount(String),
    /// A date or a time, which is no longer a number.
    Moment(String),
}

impl NumberFormat {
    /// Gives nothing for a code that is malformed, or that needs another calendar or other digits.
    pub fn parse(code: &str) -> Option<Self> {
        if code.chars().count() > LONGEST_CODE {
            return None;
        }
        let mut for_numbers = code::sections(code)?;
        let is_full = for_numbers.len() == 4;
        let for_text = for_numbers.pop_if(|last| is_full || last.tokens.contains(&Token::Text));
        (for_numbers.len() <= 3).then_some(Self {
            for_numbers,
            for_text,
        })
    }

    /// Gives nothing if this number cannot be shown so, as a date cannot be negative.
    pub fn number(&self, number: f64, counts_from_1904: bool) -> Option<Shown> {
        let Some((section, shows_sign)) = self.section(number) else {
            return Some(Shown::Amount(digits::general(number)));
        };
        let (tokens, size) = (&section.tokens[..], number.abs());
        if tokens.iter().any(Token::is_of_a_date) {
            let serial = if shows_sign { number } else { size };
            return dates::show(section, serial, counts_from_1904).map(Shown::Moment);
        }
        let (text, is_zero) = match fraction::slash(tokens) {
            Some(slash) => fraction::show(tokens, slash, size)?,
            None => digits::show(tokens, size),
        };
        let is_words = !tokens
            .iter()
            .any(|it| it.is_place() || *it == Token::General);
        let has_sign =
            shows_sign && !(is_words && self.for_numbers.len() > 1) && number < 0.0 && !is_zero;
        Some(Shown::Amount(if has_sign {
            format!("-{text}")
        } else {
            text
        }))
    }

    /// Gives nothing if the format leaves text as it is.
    pub fn text(&self, text: &str) -> Option<String> {
        let tokens = self.for_text.as_ref()?.tokens.iter();
        let parts = tokens.map(|token| match token {
            Token::Text | Token::General => text,
            other => other.literal(),
        });
        Some(parts.collect())
    }

    /// The section for this number, and whether it needs a minus sign. One that takes only negative
    /// numbers has its own way to show them.
    fn section(&self, number: f64) -> Option<(&Section, bool)> {
        let (first, rest) = self.for_numbers.split_first()?;
        let usual = match rest.len() {
            0 => Threshold::ANY,
            1 => Threshold::NOT_NEGATIVE,
            _ => Threshold::POSITIVE,
        };
        let condition = first.condition.unwrap_or(usual);
        if condition.holds(number) {
            return Some((first, !condition.is_only_negative()));
        }
        let usual = match (rest.len(), condition) {
            (1, Threshold::NOT_NEGATIVE | Threshold::POSITIVE) => {
                let second = &rest[0];
                let holds = second.condition.is_none_or(|it| it.holds(number));
                return holds.then_some((second, false));
            }
            (1, _) => Threshold::ANY,
            _ => Threshold::NEGATIVE,
        };
        let second = rest.first()?;
        let condition = second.condition.unwrap_or(usual);
        if condition.holds(number) {
            return Some((second, !condition.is_only_negative()));
        }
        Some((rest.get(1)?, true))
    }
}
