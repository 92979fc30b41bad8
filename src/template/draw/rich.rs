//! Turns text with `data-markup="rich"` into a story.

use std::ops::Range;

use super::chunks::{self, Chunk};
use super::fitting::Fitting;
use super::painter::Painter;
use super::setting::Setting;
use super::style::Inherited;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::deck::Styles;
use crate::template::node::Node;
use crate::template::preflight::unread_html;
use crate::typeset::{Effect, RichText};

/// Each unknown name is compared with all the known ones.
const MOST_UNKNOWN_STYLES: usize = 10;

impl<'a> Painter<'a> {
    /// `unit` is how many points one of the text's units prints as.
    pub(super) fn rich_story<'n>(
        &mut self,
        text: &Node,
        chunk: &Chunk<'n>,
        fitting: &Fitting,
        unit: f32,
    ) -> Setting<'n>
    where
        'a: 'n,
    {
        let (deck, typesetter) = (self.deck, self.typesetter);
        let styles = &deck.styles;
        let is_icon = |name: &str| deck.icons.contains_key(name);
        let rich = RichText::read(&chunk.text, &chunk.looks, styles, is_icon);
        let mut setting = Setting::default();
        // The list's marker that is being written.
        let mut marker = None;
        let span_ends = chunk.spans.iter().map(|(span, _)| span.end);
        let outcome = rich.each_stretch(span_ends, |words, effects, span| {
            let style = formatted(&chunk.spans[span].1, effects, styles, unit);
            let language = chunks::language(&style, &deck.lang);
            let index = setting.index_of(style, fitting, &typesetter.fonts, language);
            let start = setting.story.text.len();
            let special =
                |(_, effect): &&(_, Effect)| matches!(effect, Effect::Icon(_) | Effect::Marker);
            match effects.iter().find(special) {
                Some((_, Effect::Icon(name))) => self.add_icon(&mut setting, name, index, text),
                Some((whole, _)) => {
                    setting.story.push(&words.replace(['-', '*'], "•"), index);
                    let goes_on = marker.replace(whole.start) == Some(whole.start);
                    let begun = setting.story.items.pop_if(|_| goes_on);
                    let item = begun.map_or(start, |it| it.start)..setting.story.text.len();
                    setting.story.items.push(item);
                }
                None => {
                    let before = setting.story.text.chars().next_back().unwrap_or('\n');
                    let words = chunks::recased(words, before, &style, &deck.lang);
                    setting.push(&words, index, language);
                }
            }
        });
        let unknown = rich.unknown_styles().iter().take(MOST_UNKNOWN_STYLES);
        let faults = (unknown.map(|name| unknown_style(name, styles)))
            .chain(rich.unread_html().map(unread_html))
            .chain(outcome.err());
        (self.found).extend(faults.map(|fault| fault.at((*text.place).clone())));
        setting
    }
}

/// The properties of words that have these effects, amid text with the properties `around`.
fn formatted<'n>(
    around: &Inherited<'n>,
    effects: &[(Range<usize>, Effect)],
    styles: &'n Styles,
    unit: f32,
) -> Inherited<'n> {
    let mut style = *around;
    for (index, (_, effect)) in effects.iter().enumerate() {
        let format = match effect {
            Effect::Format(format) => format,
            // A keyword that is also marked with its own style does not grow twice.
            Effect::Style(_) if effects[..index].iter().any(|it| it.1 == *effect) => continue,
            Effect::Style(place) => {
                let own = &styles.named[*place];
                style.family = own.font.as_deref().unwrap_or(style.family);
                &own.format
            }
            Effect::Emphasis => {
                style.is_italic ^= true;
                continue;
            }
            Effect::NoKeywords | Effect::Icon(_) | Effect::Marker => continue,
        };
        style.weight = match format.bold {
            Some(true) => around.bolder(),
            Some(false) => around.weight.min(400),
            None => style.weight,
        };
        style.is_italic = format.italic.unwrap_or(style.is_italic);
        if let Some(is_on) = format.underline {
            style.rules[0] = is_on.then_some(style.paints[0]);
        }
        if format.is_struck {
            style.rules[2] = Some(style.paints[0]);
        }
        style.recoloured = format.fill.or(style.recoloured);
        style.rise.length += format.rise * style.size;
        if let Some(size) = format.size {
            style.size = size.to_units(style.size, unit).min(limits::COORDINATE);
        }
    }
    style
}

fn unknown_style(name: &str, styles: &Styles) -> Diagnostic {
    Diagnostic::error(Code::StyleUnknown, format!("there is no style `{name}`"))
        .about_words(name)
        .hint(format!(
            "add `[styles.{name}]` to the deck file, or write `\\{{` to print the brace"
        ))
        .suggest(name, styles.named.keys().map(String::as_str))
}
