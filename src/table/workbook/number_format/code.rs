//! Reads a format's code into sections of tokens.

#[derive(Default)]
pub(super) struct Section {
    pub tokens: Vec<Token>,
    pub condition: Option<Threshold>,
    /// As in `[$-C0A]` or `[$-es-ES]`, without the brackets and `$-`.
    pub locale: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Literal(String),
    /// A digit's place. With no digit to show, `0` shows a zero, `?` a space and `#` nothing.
    Place(char),
    Point,
    Comma,
    Percent,
    Slash,
    /// Its letter, and whether it shows a plus sign.
    Exponent(char, bool),
    General,
    Text,
    /// One of `y`, `m`, `d`, `h` and `s`, and how many times it stands.
    Date(char, usize),
    /// The same in brackets, as `[h]`: all the hours, and not those of the last day.
    Elapsed(char, usize),
    /// What is shown before noon, and after.
    HalfDay(String, String),
}

impl Token {
    pub fn is_place(&self) -> bool {
        matches!(self, Self::Place(_))
    }

    pub fn is_of_a_date(&self) -> bool {
        matches!(self, Self::Date(..) | Self::Elapsed(..) | Self::HalfDay(..))
    }

    /// What it shows where it has no meaning.
    pub fn literal(&self) -> &str {
        match self {
            Self::Literal(text) => text,
            Self::Point => ".",
            Self::Comma => ",",
            Self::Percent => "%",
            Self::Slash => "/",
            _ => "",
        }
    }
}

/// Such as `[>=100]`: whether it holds below its limit, at it and above it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Threshold([bool; 3], f64);

impl Threshold {
    pub const ANY: Self = Self([true, true, true], 0.0);
    pub const NEGATIVE: Self = Self([true, false, false], 0.0);
    pub const NOT_NEGATIVE: Self = Self([false, true, true], 0.0);
    pub const POSITIVE: Self = Self([false, false, true], 0.0);

    fn parse(text: &str) -> Option<Self> {
        let limit = text.trim_start_matches(['<', '=', '>']);
        let sides = ['<', '=', '>'].map(|sign| text.contains(sign));
        Some(Self(sides, limit.trim().parse().ok()?))
    }

    pub fn holds(self, number: f64) -> bool {
        let Self([below, at, above], limit) = self;
        below && number < limit || at && number == limit || above && number > limit
    }

    pub fn is_only_negative(self) -> bool {
        let Self([_, _, above], limit) = self;
        !above && limit <= 0.0
    }
}

pub(super) fn sections(mut code: &str) -> Option<Vec<Section>> {
    let mut sections = Vec::new();
    let mut section = Section::default();
    while !code.is_empty() {
        if let Some(rest) = code.strip_prefix(';') {
            sections.push(std::mem::take(&mut section));
            code = rest;
        } else if let Some(rest) = code.strip_prefix('[') {
            let (inside, rest) = rest.split_once(']')?;
            bracket(inside, &mut section)?;
            code = rest;
        } else {
            let (token, length) = token(code)?;
            section.tokens.push(token);
            code = &code[length..];
        }
    }
    sections.push(section);
    Some(sections)
}

/// The token that `code` starts with, and its length in bytes.
fn token(code: &str) -> Option<(Token, usize)> {
    let starts =
        |word: &str| (code.get(..word.len())).is_some_and(|it| it.eq_ignore_ascii_case(word));
    if let Some(word) = ["AM/PM", "A/P", "上午/下午"]
        .into_iter()
        .find(|it| starts(it))
    {
        let written = if word == "A/P" { &code[..3] } else { word };
        let (before, after) = written.split_once('/')?;
        return Some((Token::HalfDay(before.into(), after.into()), word.len()));
    }
    let mut letters = code.chars();
    let (first, second) = (letters.next()?, letters.next());
    let pair = |text: String| Some((Token::Literal(text), 1 + second?.len_utf8()));
    let token = match first.to_ascii_lowercase() {
        '"' => {
            let (text, _) = code[1..].split_once('"')?;
            return Some((Token::Literal(text.into()), text.len() + 2));
        }
        '\\' => return pair(second?.into()),
        // A space as wide as the next letter.
        '_' => return pair(" ".into()),
        // The next letter, repeated to fill the cell's width.
        '*' => return pair(String::new()),
        'g' if starts("general") => return Some((Token::General, "general".len())),
        'e' if matches!(second, Some('+' | '-')) => {
            return Some((Token::Exponent(first, second == Some('+')), 2));
        }
        // Eras, the years of other calendars, and East Asian days of the week.
        'g' | 'e' | 'b' => return None,
        'a' if starts("aaa") => return None,
        unit @ ('y' | 'm' | 'd' | 'h' | 's') => {
            let rest = code.trim_start_matches([unit, unit.to_ascii_uppercase()]);
            let length = code.len() - rest.len();
            return Some((Token::Date(unit, length), length));
        }
        '0' | '#' | '?' => Token::Place(first),
        '.' => Token::Point,
        ',' => Token::Comma,
        '%' => Token::Percent,
        '/' => Token::Slash,
        '@' => Token::Text,
        _ => Token::Literal(first.into()),
    };
    Some((token, first.len_utf8()))
}

fn bracket(inside: &str, section: &mut Section) -> Option<()> {
    const COLOURS: [&str; 9] = [
        "black", "blue", "cyan", "green", "magenta", "red", "white", "yellow", "color",
    ];
    let lower = inside.to_ascii_lowercase();
    match lower.chars().next()? {
        '$' => {
            let (currency, locale) = inside[1..].split_once('-').unwrap_or((&inside[1..], ""));
            if !currency.is_empty() {
                section.tokens.push(Token::Literal(currency.into()));
            } else if !locale.is_empty() {
                // Above the language stand a byte for the calendar and one for the digits.
                let number = u32::from_str_radix(locale, 16).unwrap_or(0);
                if (number >> 16) & 0xfefe != 0 || locale.contains(',') {
                    return None;
                }
                section.locale = Some(locale.to_ascii_lowercase());
            }
        }
        '<' | '=' | '>' => section.condition = Some(Threshold::parse(inside)?),
        unit @ ('h' | 'm' | 's') if lower.chars().all(|letter| letter == unit) => {
            section.tokens.push(Token::Elapsed(unit, lower.len()));
        }
        _ if COLOURS.iter().any(|colour| lower.starts_with(colour)) => {}
        _ => return None,
    }
    Some(())
}
