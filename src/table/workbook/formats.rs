//! Shows an XLSX cell as its number format says.

use std::sync::Arc;

use calamine::Style;
use rustc_hash::FxHashMap;

use super::number_format::{NumberFormat, Shown, serial};
use super::shown::shown_value;
use crate::expr::Value;
use crate::table::doubts::Doubt;

/// Each style's number format, parsed when it is first needed.
pub(super) struct Formats {
    by_style: FxHashMap<usize, Format>,
    counts_from_1904: bool,
}

pub(super) struct Format {
    /// Nothing for plain `General`.
    code: Option<Arc<str>>,
    parsed: Option<NumberFormat>,
    counts_from_1904: bool,
}

impl Formats {
    pub fn new(counts_from_1904: bool) -> Self {
        Self {
            by_style: FxHashMap::default(),
            counts_from_1904,
        }
    }

    pub fn of(&mut self, style: usize, styles: &[Style]) -> &Format {
        let entry = self.by_style.entry(style.min(styles.len()));
        entry.or_insert_with(|| {
            let code = styles.get(style).and_then(code_of);
            Format {
                code: code.map(Into::into),
                parsed: code.and_then(NumberFormat::parse),
                counts_from_1904: self.counts_from_1904,
            }
        })
    }
}

/// A file gives only the number of a built-in format. calamine knows the codes of most, and says
/// `General` for the rest.
fn code_of(style: &Style) -> Option<&str> {
    let format = style.number_format.as_ref()?;
    Some(match (format.format_id?, format.format_code.as_str()) {
        // Excel shows these in the reader's own order of day and month, which no file records.
        (14, "mm-dd-yy") | (27..=31 | 34..=36 | 50..=58 | 71..=74 | 81, "General") => "yyyy-mm-dd",
        (22, "m/d/yy h:mm") | (77, "General") => "yyyy-mm-dd h:mm",
        (47, "mmss.0") | (80, "General") => "mm:ss.0",
        (id, "General") => match id {
            5 | 6 | 63 | 64 => "$#,##0_);($#,##0)",
            7 | 8 | 65 | 66 => "$#,##0.00_);($#,##0.00)",
            32 | 75 => "h:mm",
            33 | 76 => "h:mm:ss",
            59 => "0",
            60 => "0.00",
            61 => "#,##0",
            62 => "#,##0.00",
            67 => "0%",
            68 => "0.00%",
            69 => "# ?/?",
            70 => "# ??/??",
            78 => "mm:ss",
            79 => "[h]:mm:ss",
            _ => return None,
        },
        (_, code) if code.eq_ignore_ascii_case("general") || matches!(code, "" | "@") => {
            return None;
        }
        (_, code) => code,
    })
}

impl Format {
    /// The value, which is the plain number if the format cannot be applied.
    pub fn number(&self, number: f64) -> (Option<Value>, Option<Doubt>) {
        if !number.is_finite() {
            return (shown_value(&number.to_string(), None), None);
        }
        let format = self.parsed.as_ref();
        match format.and_then(|format| format.number(number, self.counts_from_1904)) {
            Some(Shown::Amount(shown)) => (shown_value(&shown, Some(number)), None),
            Some(Shown::Moment(shown)) => (Some(shown.trim().into()), None),
            None => (
                Some(Value::from_number(number)),
                self.code.clone().map(Doubt::Format),
            ),
        }
    }

    /// A date that is stored as text, such as `2024-01-02T18:00:00`.
    pub fn date(&self, date: &str) -> (Option<Value>, Option<Doubt>) {
        match serial(date, self.counts_from_1904).filter(|_| self.code.is_some()) {
            Some(serial) => self.number(serial),
            None => (self.text(date.trim_end_matches("T00:00:00")), None),
        }
    }

    pub fn text(&self, text: &str) -> Option<Value> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A format of many `@` would multiply a long text.
        let format = (self.parsed.as_ref()).filter(|_| (1..=u16::MAX.into()).contains(&text.len()));
        let shown = format.and_then(|format| format.text(&text));
        shown_value(&shown.unwrap_or(text), None)
    }
}
