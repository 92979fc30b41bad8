//! The deck's `[styles]`: how keywords and marked words look in rich markup.

use std::str::FromStr;

use indexmap::IndexMap;

use super::file::{Entries, Recipe, Setting, StyleTable};
use super::keywords::Keywords;
use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Placed};
use crate::base::limits;
use crate::base::units::Length;
use crate::expr::{CellLook, Scope, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Styles {
    pub named: IndexMap<String, TextStyle>,
    /// Gives styles by their place in [`Self::named`].
    pub keywords: Keywords,
}

#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub format: TextFormat,
    pub font: Option<String>,
    pub between: Option<[String; 2]>,
}

/// Changes to the text around some words. What is `None` stays as it is there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextFormat {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub is_struck: bool,
    /// Red, green, blue and opacity.
    pub fill: Option<[u8; 4]>,
    pub size: Option<TextLength>,
    /// How far it is raised, in ems of the text around it.
    pub rise: f32,
}

impl TextFormat {
    /// A superscript above level 0, and a subscript below it.
    pub fn at_level(level: i8) -> Self {
        Self {
            size: (level != 0).then_some(TextLength::Ems(0.7)),
            rise: match level {
                0 => 0.0,
                1.. => 0.35,
                _ => -0.15,
            },
            ..Self::default()
        }
    }
}

impl From<CellLook> for TextFormat {
    fn from(look: CellLook) -> Self {
        Self {
            bold: look.is_bold.then_some(true),
            italic: look.is_italic.then_some(true),
            underline: look.is_underlined.then_some(true),
            fill: look.colour.map(|rgb| (rgb << 8 | 0xff).to_be_bytes()),
            ..Self::at_level(look.level)
        }
    }
}

/// A size or a space in text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextLength {
    Ems(f32),
    /// In the template's own units.
    Units(f32),
    Printed(Length),
}

impl TextLength {
    pub const WANTED: &str = "give a share of the font size, as `85%` or `0.85em`; a printed \
        length, as `7pt`; or a number in the template's units";

    pub fn parse(text: &str) -> Option<Self> {
        use svgtypes::LengthUnit::{Em, None, Percent, Px};
        let length = svgtypes::Length::from_str(text.trim()).ok();
        let length = length.map(|it| (it.number as f32, it.unit));
        match length.filter(|(number, _)| (0.0..=limits::COORDINATE).contains(number)) {
            Some((number, Em)) => Some(Self::Ems(number)),
            Some((number, Percent)) => Some(Self::Ems(number / 100.0)),
            Some((number, None | Px)) => Some(Self::Units(number)),
            _ => Length::parse_non_negative(text).ok().map(Self::Printed),
        }
    }

    /// `unit` is how many points one of the template's units prints as.
    pub fn to_units(self, em: f32, unit: f32) -> f32 {
        match self {
            Self::Ems(ems) => ems * em,
            Self::Units(units) => units,
            Self::Printed(length) => (length.to_f32() / unit).min(limits::COORDINATE),
        }
    }
}

/// A flat colour as CSS writes it.
pub(crate) fn text_colour(text: &str) -> Option<[u8; 4]> {
    let colour = color::parse_color(text.trim()).ok()?;
    let colour = colour.to_alpha_color::<color::Srgb>().to_rgba8();
    Some(colour.to_u8_array())
}

/// Whether a character can be in a style's name.
pub(crate) fn is_in_style_name(character: char) -> bool {
    character.is_alphanumeric()
        || unicode_normalization::char::is_combining_mark(character)
        || matches!(character, '-' | '_')
}

pub(super) fn read(
    tables: &Setting<Entries<StyleTable>>,
    scope: &Scope,
    loader: &mut Loader,
) -> Styles {
    let mut styles = Styles::default();
    let mut letters = 0;
    for (name, table) in tables.entries() {
        let Placed { value, place } = table;
        if styles.named.len() == limits::STYLES {
            let cause = format!(
                "the deck has more than the limit of {} styles",
                limits::STYLES
            );
            let fault = Diagnostic::error(Code::Limit, cause);
            loader.report(place, fault.hint("let one style list many `words`"));
            break;
        }
        if name.is_empty() || !name.chars().all(is_in_style_name) {
            let fault = wrong(format!("`{name}` cannot name a style"));
            loader.report(place, fault.hint("use letters, digits, `-` and `_`"));
        }
        let mut keys = Keys { scope, loader };
        let ignores_case = keys.read(&value.ignore_case, flag) == Some(true);
        let words = keys.read(&value.words, |list| {
            let mut words = Vec::new();
            phrases(list, &mut words, &mut letters).map(|()| words)
        });
        for phrase in words.unwrap_or_default() {
            (styles.keywords).add(&phrase, ignores_case, styles.named.len());
        }
        styles.named.insert(name.to_string(), keys.style(value));
    }
    styles
}

struct Keys<'k, 'l> {
    scope: &'k Scope<'k>,
    loader: &'k mut Loader<'l>,
}

impl Keys<'_, '_> {
    /// A key that comes to an empty text is not set, so that `[low_ink]` can take a colour away.
    fn read<T>(
        &mut self,
        key: &Setting<Recipe>,
        meaning: impl FnOnce(&Value) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let Placed { value, place } = key.placed()?;
        let value = value.value(self.scope, &mut self.loader.work);
        let value = self.loader.accept(place, value)?;
        (!value.is_blank()).then(|| self.loader.accept(place, meaning(&value)))?
    }

    fn style(&mut self, table: &StyleTable) -> TextStyle {
        let [fill, font] =
            [&table.fill, &table.font].map(|key| key.map(|text| Recipe::Text(text.clone())));
        TextStyle {
            format: TextFormat {
                bold: self.read(&table.bold, flag),
                italic: self.read(&table.italic, flag),
                underline: self.read(&table.underline, flag),
                fill: self.read(&fill, colour),
                size: self.read(&table.size, size),
                ..TextFormat::default()
            },
            font: self.read(&font, |family| Ok(family.to_string())),
            between: self.read(&table.between, marks),
        }
    }
}

fn wrong(cause: String) -> Diagnostic {
    Diagnostic::error(Code::WrongValue, cause)
}

fn flag(value: &Value) -> Result<bool, Diagnostic> {
    match value.meaning() {
        Value::Bool(flag) => Ok(*flag),
        _ => Err(wrong(format!("this key cannot be {}", value.described()))
            .hint("write `true` or `false`, without quotes")),
    }
}

fn colour(value: &Value) -> Result<[u8; 4], Diagnostic> {
    text_colour(&value.to_string()).ok_or_else(|| {
        wrong(format!("`{}` is not a colour", value.brief()))
            .about(value)
            .hint("write one as \"#2266bb\"")
    })
}

fn size(value: &Value) -> Result<TextLength, Diagnostic> {
    let size = TextLength::parse(&value.to_string()).filter(|it| it.to_units(1.0, 1.0) > 0.0);
    size.ok_or_else(|| wrong(format!("`{}` is not a size", value.brief())).hint(TextLength::WANTED))
}

fn marks(value: &Value) -> Result<[String; 2], Diagnostic> {
    let mark = |mark: &Value| {
        let fits = |text: &&str| text.chars().count() <= limits::KEYWORD_CHARACTERS;
        let text = mark.as_str().filter(|_| !mark.is_blank());
        text.filter(fits).map(str::to_owned)
    };
    let both = match value.as_list() {
        Some([open, close]) => mark(open).zip(mark(close)),
        _ => None,
    };
    both.map(Into::into).ok_or_else(|| {
        wrong("`between` needs two marks".into()).hint("write it as `between = [\"(\", \")\"]`")
    })
}

/// Adds the texts in `value`, from lists at any depth. `letters` counts those of all styles.
fn phrases(value: &Value, all: &mut Vec<String>, letters: &mut usize) -> Result<(), Diagnostic> {
    if let Some(items) = value.as_list() {
        return items.iter().try_for_each(|it| phrases(it, all, letters));
    }
    let phrase = value.printed().ok_or_else(|| {
        wrong(format!("`words` cannot hold {}", value.described()))
            .hint("give a list of texts; from rows, take one column with `|map(attribute='name')`")
    })?;
    let length = phrase.chars().count();
    *letters += length;
    let cause = if length > limits::KEYWORD_CHARACTERS {
        let most = limits::KEYWORD_CHARACTERS;
        format!(
            "`{}` is longer than the limit of {most} characters",
            value.brief()
        )
    } else if *letters > limits::ALL_KEYWORD_CHARACTERS {
        let most = limits::ALL_KEYWORD_CHARACTERS;
        format!("the styles' words are over the limit of {most} characters")
    } else {
        all.push(phrase.into_owned());
        return Ok(());
    };
    Err(Diagnostic::error(Code::Limit, cause)
        .hint("list keywords one by one, and mark longer text as `[words]{style}`"))
}
