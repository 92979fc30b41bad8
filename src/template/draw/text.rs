//! Typesets a `<text>` element, and says what is wrong with the result.

use usvg::Transform;

use super::chunks::{self, Chunk};
use super::fitting::Fitting;
use super::painter::Painter;
use super::range::is_in_range;
use super::setting::{Draft, ICON_UNITS, Icon, Setting};
use super::style::{Inherited, Rise};
use super::viewport::{Viewport, measure};
use super::{handover, ignored, underline};
use crate::base::contain::out_of_range;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::units::short_number;
use crate::deck::TextLength;
use crate::scene::{Ink, Layer, Run, TextLayer};
use crate::template::node::{Child, Node, Parts};
use crate::template::preflight::{self, scale_of};
use crate::template::read::too_long;
use crate::typeset::{Marked, Overflow, read_markup};

impl<'a> Painter<'a> {
    /// `style` and `transform` are those inside the element, and `scale` is the share of its size that
    /// a stack has left it. Gives `None` to leave it to usvg.
    pub(super) fn typeset<'n>(
        &mut self,
        text: &'n Node,
        style: Inherited<'n>,
        transform: Transform,
        scale: f32,
    ) -> Option<Vec<Setting<'n>>>
    where
        'a: 'n,
    {
        for element in self.ancestors.iter().map(|group| &**group).chain([text]) {
            ignored::properties(element, &mut self.found);
        }
        let unit = scale_of(transform);
        let drafts: Vec<Draft<'n>> = match self.take_drafts(text, &style, unit) {
            Some(drafts) => drafts,
            None => self.drafts(text, style, unit)?,
        };
        let set = |draft| self.set(text, draft, transform, scale);
        Some(drafts.into_iter().filter_map(set).collect())
    }

    /// Reads and shapes a text, one of whose units prints as `unit` points.
    pub(super) fn drafts<'n>(
        &mut self,
        text: &'n Node,
        style: Inherited<'n>,
        unit: f32,
    ) -> Option<Vec<Draft<'n>>>
    where
        'a: 'n,
    {
        let checked = if text.text_bytes() > limits::TEXT_CHARACTERS
            && characters(text) > limits::TEXT_CHARACTERS
        {
            Err(too_long())
        } else {
            self.fitting(text, style.size)
        };
        let Some(fitting) = self.accept(checked, &text.place) else {
            return Some(Vec::new());
        };
        let is_plain = !fitting.is_wrapped() && text.get("data-markup").is_none();
        let view = self.viewport.view;
        let Some(reading) = chunks::read(text, style, view, fitting.is_wrapped(), &self.deck.lang)
        else {
            if !is_plain {
                let cause = "text that is on a path, upright or placed letter by letter cannot wrap, shrink or use markup";
                self.found.push(
                    Diagnostic::warning(Code::SvgUnsupported, cause)
                        .at((*text.place).clone())
                        .hint("make it ordinary text"),
                );
            }
            return None;
        };
        let spans = || {
            let chunks = reading.chunks.iter();
            chunks.flat_map(|chunk| {
                chunk
                    .spans
                    .iter()
                    .map(|(span, style)| (&chunk.text[span.clone()], style))
            })
        };
        // A value may be empty or end in a space, and its neighbours should stay where they are.
        let is_unusual = reading.is_unusual && text.reads == 0
            || spans().any(|(_, style)| handover::is_unusual(style));
        let fonts = &self.typesetter.fonts;
        if is_plain
            && is_unusual
            && !spans().any(|(words, style)| handover::is_better_typeset(words, style, fonts))
        {
            return None;
        }
        Some(
            reading
                .chunks
                .into_iter()
                .filter_map(|chunk| self.draft(text, &chunk, &fitting, unit))
                .collect(),
        )
    }

    fn draft<'n>(
        &mut self,
        text: &Node,
        chunk: &Chunk<'n>,
        fitting: &Fitting,
        unit: f32,
    ) -> Option<Draft<'n>>
    where
        'a: 'n,
    {
        let mut setting = match text.is_rich() {
            true => self.rich_story(text, chunk, fitting, unit),
            false => self.story(text, chunk, fitting),
        };
        let gap = paragraph_gap(text, chunk.spans.first()?.1.size, unit);
        setting.story.paragraph_gap = self.accept(gap, &text.place)?;
        let largest = setting
            .story
            .styles
            .iter()
            .map(|style| style.size)
            .reduce(f32::max)?;
        let least_scale = fitting.least_size.map_or(1.0, |least| {
            (least.to_f32() / (largest * unit)).clamp(0.01, 1.0)
        });
        let mut frame = fitting.frame(
            (chunk.x, chunk.y),
            &setting.styles[0],
            &setting.story.styles[0].font.first,
        );
        if !fitting.is_wrapped() && text.get("data-markup").is_none() {
            frame.kerns_throughout = true;
            // Words typed in the template run as the editor shows them; a value, as its letters do.
            frame.is_right_to_left = frame
                .is_right_to_left
                .or((text.reads == 0).then_some(false));
        }
        Some(Draft {
            words: self.typesetter.shape_story(&setting.story, &frame),
            fitting: fitting.clone(),
            setting,
            frame,
            least_scale,
        })
    }

    fn set<'n>(
        &mut self,
        text: &Node,
        draft: Draft<'n>,
        transform: Transform,
        scale: f32,
    ) -> Option<Setting<'n>> {
        let (mut setting, fitting) = (draft.setting, &draft.fitting);
        let scales = [draft.least_scale, scale];
        setting.block =
            (self.typesetter).set_shaped(&setting.story, &draft.frame, &draft.words, scales);
        let ink = |run: &Run| {
            setting.styles[run.style].ink(run, &setting.story.styles[run.style].font.request)
        };
        setting.inks = setting.block.runs.iter().map(ink).collect();
        let is_drawable = |(run, ink): (&Run, &Option<Ink>)| {
            let outline = ink
                .and_then(|ink| ink.outline)
                .map_or(0.0, |outline| outline.width);
            let reach = run.size + run.width().abs() + outline;
            usvg::Rect::from_ltrb(run.x - reach, run.y - reach, run.x + reach, run.y + reach)
                .is_some_and(|area| is_in_range(area, transform))
        };
        if !setting
            .block
            .runs
            .iter()
            .zip(&setting.inks)
            .all(is_drawable)
        {
            return self.accept(Err(out_of_range()), &text.place);
        }
        let mut found = preflight::fonts(&setting.story, &setting.block);
        found.extend(self.unhyphenated(&setting, fitting));
        found.extend(
            setting
                .block
                .overflow
                .map(|overflow| overflowing(overflow, fitting)),
        );
        self.found.extend(
            found
                .into_iter()
                .map(|fault| fault.at((*text.place).clone())),
        );
        Some(setting)
    }

    /// A warning if some text asks for hyphens that its language cannot have.
    fn unhyphenated(&self, setting: &Setting, fitting: &Fitting) -> Option<Diagnostic> {
        let mut styles = setting.styles.iter().zip(&setting.story.styles);
        let (style, _) =
            styles.find(|(style, set)| style.hyphenates && set.hyphenation.is_none())?;
        let language: String = chunks::language(style, &self.deck.lang)
            .chars()
            .take(40)
            .collect();
        let cause = format!("words in the language `{language}` cannot be hyphenated");
        fitting.is_wrapped().then(|| {
            Diagnostic::warning(Code::HyphenationMissing, cause).hint(
                "give the text's `lang` as a code such as `de`, or put a soft hyphen (U+00AD) \
                 wherever a word may break",
            )
        })
    }

    fn story<'n>(&mut self, text: &Node, chunk: &Chunk<'n>, fitting: &Fitting) -> Setting<'n> {
        let deck = self.deck;
        let icons = &deck.icons;
        let marked = match text.get("data-markup") {
            Some(value) if value != "false" => {
                read_markup(&chunk.text, |name| icons.contains_key(name))
            }
            _ => vec![Marked {
                range: 0..chunk.text.len(),
                is_bold: false,
                is_italic: false,
                is_icon: false,
            }],
        };
        let mut setting = Setting::default();
        for Marked {
            range,
            is_bold,
            is_italic,
            is_icon,
        } in marked
        {
            let first = chunk
                .spans
                .partition_point(|(span, _)| span.end <= range.start);
            let spans = chunk.spans[first..]
                .iter()
                .take_while(|(span, _)| span.start < range.end);
            for (span, mut style) in spans.take(if is_icon { 1 } else { usize::MAX }).cloned() {
                style.weight = if is_bold {
                    style.bolder()
                } else {
                    style.weight
                };
                style.is_italic ^= is_italic;
                let language = chunks::language(&style, &deck.lang);
                let index = setting.index_of(style, fitting, &self.typesetter.fonts, language);
                if !is_icon {
                    let words = &chunk.text[span.start.max(range.start)..span.end.min(range.end)];
                    setting.push(words, index, language);
                } else {
                    self.add_icon(&mut setting, &chunk.text[range.clone()], index, text);
                }
            }
        }
        setting
    }

    /// `style` is one of the setting's.
    pub(super) fn add_icon(
        &mut self,
        setting: &mut Setting,
        name: &str,
        style: usize,
        text: &Node,
    ) {
        if let Some(icon) = self.icon(name, &setting.styles[style], text) {
            setting.story.push_icon(icon.width / ICON_UNITS, style);
            setting.icons.push(icon);
        }
    }

    fn icon(&mut self, name: &str, style: &Inherited, text: &Node) -> Option<Icon> {
        let icons = &self.deck.icons;
        let path = icons.get(name).ok_or_else(|| {
            Diagnostic::error(Code::IconMissing, format!("there is no icon `:{name}:`"))
                .about_words(&format!(":{name}:"))
                .hint(format!(
                    "add `icons/{name}.svg` to the deck, or write `\\:{name}:` to print it as it is"
                ))
                .suggest(name, icons.keys().map(String::as_str))
        });
        let path = self.accept(path, &text.place)?;
        let root = self.filler.whole(path, self.scope, &text.place)?;
        let (size, _) = self.accept(measure(&root), &text.place)?;
        let width = ICON_UNITS * (size.width / size.height) as f32;
        let mut image = Parts::new("image", &text.place)
            .with("width", width)
            .with("height", ICON_UNITS);
        // An icon drawn in `currentColor` takes the colour of the words around it.
        let fill = style.recoloured.map(|_| style.shown(""));
        if let Some(colour) = [fill.as_deref().unwrap_or(style.paints[0]), style.paints[8]]
            .into_iter()
            .find(|paint| paint.parse::<svgtypes::Color>().is_ok())
        {
            image = image.with("color", colour);
        }
        Some(Icon {
            node: self.filler.picture(image, path, self.scope)?,
            width,
        })
    }

    /// Adds settings as live text, unless they need more than flat colours: then it gives them back.
    pub(super) fn add_text<'n>(
        &mut self,
        text: &Node,
        settings: Vec<Setting<'n>>,
        transform: Transform,
    ) -> Option<Vec<Setting<'n>>> {
        if !settings.iter().all(|setting| setting.is_plain(text)) {
            return Some(settings);
        }
        self.preflight.start_text(self.layers.len(), &text.place);
        for setting in settings {
            let (story, block, inks) = (setting.story, setting.block, setting.inks.into_iter());
            let mut runs: Vec<_> = block.runs.into_iter().zip(inks.flatten()).collect();
            runs.retain(|(_, ink)| ink.fill.is_some() || ink.outline.is_some());
            let mut marks = Vec::new();
            for (run, _) in &runs {
                let (style, properties) = (&story.styles[run.style], &setting.styles[run.style]);
                if properties.is_ruled() {
                    marks.extend(underline::marks(run, &style.font.first, properties));
                }
                let is_on_the_line = properties.rise == Rise::default();
                let size = is_on_the_line.then_some(run.size * (style.full_size / style.size));
                self.preflight.text(run.ink, size, transform, &text.place);
            }
            if !marks.is_empty() {
                let marks = marks.into();
                self.layers.push(Layer::Path { marks, transform });
            }
            if !runs.is_empty() {
                self.layers.push(Layer::Text(TextLayer {
                    transform,
                    text: story.text,
                    runs,
                }));
            }
            for (icon, area) in setting.icons.iter().zip(block.icons) {
                let drawing = self.drawing(
                    &Viewport::plain(icon.width, ICON_UNITS),
                    &[],
                    std::slice::from_ref(&icon.node),
                );
                if let Some(drawing) = self.accept(drawing, &text.place) {
                    self.preflight.text(
                        [area.left(), area.top(), area.right(), area.bottom()],
                        None,
                        transform,
                        &text.place,
                    );
                    self.add_art(drawing, transform.pre_concat(icon.placed_in(area)));
                }
            }
        }
        None
    }
}

/// In the text's units, each of which prints as `unit` points.
fn paragraph_gap(text: &Node, em: f32, unit: f32) -> Result<f32, Diagnostic> {
    let Some(gap) = text.get("data-paragraph-gap") else {
        return Ok(0.0);
    };
    let read = TextLength::parse(gap).map(|gap| gap.to_units(em, unit));
    read.ok_or_else(|| {
        let cause = format!("`{gap}` cannot be a `data-paragraph-gap`");
        Diagnostic::error(Code::SvgValue, cause).hint(TextLength::WANTED)
    })
}

fn characters(node: &Node) -> usize {
    let count = |child: &Child| match child {
        Child::Text(text) => text.chars().count(),
        Child::Element(inner) => characters(inner),
    };
    node.children.iter().map(count).sum()
}

fn overflowing(overflow: Overflow, fitting: &Fitting) -> Diagnostic {
    let cause = match overflow {
        Overflow::TooWide => "this text is too wide for its box",
        Overflow::TooTall => "this text is too long for its box",
    };
    match fitting.least_size {
        None => Diagnostic::error(Code::TextOverflow, cause)
            .hint("shorten it, enlarge the box, or add `data-fit=\"shrink\"`"),
        Some(least) => Diagnostic::error(
            Code::TextOverflow,
            format!("{cause}, even at {} pt", short_number(least.to_pt())),
        )
        .hint("shorten it, enlarge the box, or lower `data-min-size`"),
    }
}
