//! Shows an XLSX cell as its number format says.

use calamine::Style;
use rustc_hash::FxHashMap;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::shown::shown_value;
use crate::expr::Value;

/// Excel's own limit.
const LONGEST_FORMAT: usize = 255;

/// Each style's number format, parsed when it is first needed.
pub(super) struct Formats {
    by_style: FxHashMap<usize, Option<FormatCode>>,
    options: FormatOptions,
}

struct FormatCode {
    format: NumberFormat,
    /// Whether optional decimals stand in for `General`, which shows no point without them.
    was_general: bool,
}

pub(super) struct Format<'f> {
    /// Nothing for plain `General`.
    code: Option<&'f FormatCode>,
    options: &'f FormatOptions,
}

impl Formats {
    pub fn new(counts_from_1904: bool) -> Self {
        let date_system = if counts_from_1904 {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        };
        Self {
            by_style: FxHashMap::default(),
            options: FormatOptions {
                date_system,
                ..FormatOptions::default()
            },
        }
    }

    pub fn of(&mut self, style: usize, styles: &[Style]) -> Format<'_> {
        let code = self
            .by_style
            .entry(style.min(styles.len()))
            .or_insert_with(|| {
                let format = styles.get(style)?.number_format.as_ref()?;
                FormatCode::parse(match (format.format_id, format.format_code.as_str()) {
                    // Excel shows these in the reader's own order of day and month, which no file records.
                    (Some(14), "mm-dd-yy") | (Some(27..=31 | 34..=36 | 50..=58), "General") => {
                        "yyyy-mm-dd"
                    }
                    (Some(22), "m/d/yy h:mm") => "yyyy-mm-dd h:mm",
                    (_, code) if code.eq_ignore_ascii_case("general") || code == "@" => {
                        return None;
                    }
                    (_, code) if code.len() > LONGEST_FORMAT => return None,
                    (_, code) => code,
                })
            });
        Format {
            code: code.as_ref(),
            options: &self.options,
        }
    }
}

impl FormatCode {
    /// ssfmt loses the number in `+General`, and shows the one that an empty section such as the
    /// last of `0;;` should hide. So both are spelled out for it.
    fn parse(code: &str) -> Option<Self> {
        let mut parts: Vec<String> = code.split('"').map(str::to_owned).collect();
        let (mut was_general, last) = (false, parts.len() - 1);
        // Every other part is inside quotes.
        for (at, part) in parts.iter_mut().enumerate().step_by(2) {
            if part.contains(['/', 's', 'S']) {
                *part = with_short_digit_runs(part);
            }
            was_general |= part.contains("General");
            *part = (part
                .replace("General", "0.#########")
                .replace(";;", r#";" ";"#))
            .replace(";;", r#";" ";"#);
            if at == last && part.ends_with(';') {
                part.push_str(r#"" ""#);
            }
        }
        let format = NumberFormat::parse(&parts.join("\"")).ok()?;
        Some(Self {
            format,
            was_general,
        })
    }
}

/// ssfmt overflows on a denominator, or a fraction of a second, of ten digits.
fn with_short_digit_runs(code: &str) -> String {
    let mut run = 0;
    let is_kept = |c: &char| {
        run = if matches!(c, '0' | '#' | '?') {
            run + 1
        } else {
            0
        };
        run < 10
    };
    code.chars().filter(is_kept).collect()
}

impl Format<'_> {
    pub fn number(&self, number: f64) -> Option<Value> {
        let plain = || match number {
            _ if number.is_finite() => Some(Value::from_number(number)),
            _ => shown_value(&number.to_string(), None),
        };
        // Past this, a spreadsheet has no more digits to format.
        let Some(FormatCode {
            format,
            was_general,
        }) = self.code.filter(|_| number.abs() < 1e15)
        else {
            return plain();
        };
        // 1.005 is stored a hair below itself, and a spreadsheet still rounds it up.
        let hair = if number.fract() == 0.0 {
            0.0
        } else {
            number * 2.0 * f64::EPSILON
        };
        match format.try_format(number + hair, self.options) {
            Ok(shown) if format.is_date_format() && shown.is_empty() => plain(),
            Ok(shown) if format.is_date_format() => Some(shown.trim().into()),
            Ok(shown) if *was_general && hair == 0.0 => {
                let whole = number.abs().to_string();
                shown_value(
                    &shown.replacen(&format!("{whole}."), &whole, 1),
                    Some(number),
                )
            }
            Ok(shown) => shown_value(&shown, Some(number)),
            Err(_) => plain(),
        }
    }

    pub fn text(&self, text: &str) -> Option<Value> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let shows_text =
            |format: &&NumberFormat| format.sections().iter().any(|it| it.has_text_placeholder());
        // A format of many `@` would multiply a long text.
        let format = self
            .code
            .map(|code| &code.format)
            .filter(|_| text.len() <= u16::MAX.into());
        match format.filter(shows_text) {
            Some(format) => shown_value(&format.format_text(&text, self.options), None),
            None => shown_value(&text, None),
        }
    }
}
