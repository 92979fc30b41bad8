//! Sets words as strips, a line to each.

use std::sync::Arc;

use usvg::Transform;

use super::document::{Inline, Stress, Words};
use super::galley::{Galley, Voice};
use super::strip::{Break, Strip, area, picture};
use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::fonts::FontRequest;
use crate::parts::colour::BLACK;
use crate::parts::{body_family, column, heading_family};
use crate::scene::{Face, Ink, Layer, Run, TextLayer};
use crate::template::font_remarks;
use crate::typeset::{Align, Frame, SetText, Story, Style};

const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// When a word is wider than its column, words of these lengths in turn may break anywhere.
const BREAKABLE_LENGTHS: [usize; 4] = [usize::MAX, 24, 10, 2];

/// A story, with what each of its styles and icons stands for.
#[derive(Default)]
struct Styled {
    story: Story,
    stresses: Vec<Stress>,
    icons: Vec<Arc<Face>>,
}

impl Galley<'_> {
    pub fn lines(&mut self, words: &Words, voice: Voice) -> Vec<Strip> {
        let frame = Frame {
            left: voice.left,
            ..column(voice.width, voice.align)
        };
        let (mut styled, mut block) = (Styled::default(), SetText::default());
        for breakable in BREAKABLE_LENGTHS {
            styled = self.styled(words, voice, breakable);
            block = self.faces.typesetter.set(&styled.story, &frame, 1.0);
            if block.overflow.is_none() {
                break;
            }
        }
        if block.overflow.is_some() {
            let paper = option("paper");
            let hint = format!("use fewer columns or levels here, or a larger {paper}");
            let fault = Diagnostic::error(Code::TextOverflow, "this text is wider than its column");
            self.report(fault.hint(hint), &words.place);
        }
        let block = self.evened(&styled.story, frame, block);
        for remark in font_remarks(&styled.story, &block) {
            self.report_once(remark, &words.place);
        }
        let mut strips = self.cut(&styled, block, voice);
        let count = strips.len();
        for (index, strip) in strips.iter_mut().enumerate().skip(1) {
            let leaves_one_line = index == 1 || index + 1 == count;
            strip.start = match leaves_one_line {
                true => Break::Never,
                false => Break::Fair,
            };
        }
        strips
    }

    /// Narrows a paragraph a little, if that fills out a short last line and adds no other.
    fn evened(&self, story: &Story, frame: Frame, block: SetText) -> SetText {
        let (width, lines) = (frame.width.unwrap_or_default(), block.line_ends.len());
        let (least, slide) = match frame.align {
            Align::Centre => (0.6, 0.5),
            Align::Right => (0.15, 1.0),
            _ => (0.15, 0.0),
        };
        let is_even = |block: &SetText| {
            let above = block.line_ends[lines - 2];
            let last = block.runs.iter().filter(|run| run.y > above);
            last.map(Run::width).sum::<f32>() >= block.width * least
        };
        if lines < 2 || is_even(&block) {
            return block;
        }
        let narrower = (1..=6u8).map(|step| {
            let less = width * 0.03 * f32::from(step);
            let frame = Frame {
                left: frame.left + less * slide,
                width: Some(width - less),
                ..frame.clone()
            };
            self.faces.typesetter.set(story, &frame, 1.0)
        });
        narrower
            .take_while(|tried| tried.overflow.is_none() && tried.line_ends.len() == lines)
            .find(is_even)
            .unwrap_or(block)
    }

    /// The width of the longest word, and of the longest line if none is wrapped.
    pub fn widths(&mut self, words: &Words, voice: Voice) -> [f32; 2] {
        let story = self.styled(words, voice, usize::MAX).story;
        [Some(0.0), None].map(|width| {
            let frame = Frame {
                width,
                ..Frame::default()
            };
            self.faces.typesetter.set(&story, &frame, 1.0).width
        })
    }

    fn styled(&mut self, words: &Words, voice: Voice, breakable: usize) -> Styled {
        let mut styled = Styled::default();
        let plain = self.style(&mut styled, voice, Stress::default());
        for piece in &words.pieces {
            match piece {
                Inline::Text(text, stress) => {
                    let style = self.style(&mut styled, voice, *stress);
                    styled.story.push(&loosened(text, breakable), style);
                }
                Inline::Icon(picture) => {
                    if let Some(face) = self.face(picture) {
                        let aspect = face.size.width / face.size.height;
                        styled.story.push_icon(aspect as f32, plain);
                        styled.icons.push(face);
                    }
                }
            }
        }
        styled
    }

    fn style(&self, styled: &mut Styled, voice: Voice, stress: Stress) -> usize {
        if let Some(known) = styled.stresses.iter().position(|it| *it == stress) {
            return known;
        }
        let family = if voice.is_heading {
            heading_family(&self.faces.deck)
        } else {
            body_family(&self.faces.deck)
        };
        let font = (self.faces.typesetter.fonts).choose(family, &request(voice, stress));
        styled.story.styles.push(Style {
            line_height: voice.size * voice.leading,
            ..Style::new(font, voice.size)
        });
        styled.stresses.push(stress);
        styled.stresses.len() - 1
    }

    fn ink(&self, run: &Run, voice: Voice, stress: Stress) -> Ink {
        let colour = match voice.colour {
            BLACK if stress.is_code => self.accent,
            colour => colour,
        };
        let mut ink = Ink::solid(colour).standing_in(run, &request(voice, stress));
        // A display font is heavy already, whatever weight it claims.
        ink.outline.take_if(|_| voice.is_heading);
        ink
    }

    fn cut(&self, styled: &Styled, block: SetText, voice: Voice) -> Vec<Strip> {
        let ends = &block.line_ends;
        let line_at = |y: f32| ends.partition_point(|end| *end < y).min(ends.len() - 1);
        let top_of = |line: usize| line.checked_sub(1).map_or(0.0, |above| ends[above]);
        let mut runs = vec![Vec::new(); ends.len()];
        for run in block.runs {
            let ink = self.ink(&run, voice, styled.stresses[run.style]);
            runs[line_at(run.y)].push((run, ink));
        }
        let strip = |(line, runs)| Strip {
            height: ends[line] - top_of(line),
            layers: Vec::from_iter(line_of(&styled.story.text, runs, top_of(line))),
            ..Strip::default()
        };
        let mut strips: Vec<Strip> = runs.into_iter().enumerate().map(strip).collect();
        for (at, face) in block.icons.iter().zip(&styled.icons) {
            let line = line_at(at.top() + at.height() / 2.0);
            let rect = area(at.left(), at.top() - top_of(line), at.width(), at.height());
            strips[line].layers.push(picture(face, rect));
        }
        strips
    }
}

fn request(voice: Voice, stress: Stress) -> FontRequest {
    let is_bold = voice.is_bold || stress.is_bold;
    FontRequest {
        weight: if is_bold { 700 } else { 400 },
        is_italic: voice.is_italic != stress.is_italic,
        ..FontRequest::default()
    }
}

/// One line's runs, with only their own part of the text.
fn line_of(text: &str, mut runs: Vec<(Run, Ink)>, top: f32) -> Option<Layer> {
    let glyphs = || runs.iter().flat_map(|(run, _)| &run.glyphs);
    let start = glyphs().map(|glyph| glyph.text.start).min()?;
    let end = glyphs().map(|glyph| glyph.text.end).max()?;
    for glyph in runs.iter_mut().flat_map(|(run, _)| &mut run.glyphs) {
        glyph.text = glyph.text.start - start..glyph.text.end - start;
    }
    Some(Layer::Text(TextLayer {
        transform: Transform::from_translate(0.0, -top),
        text: text[start as usize..end as usize].to_owned(),
        runs,
    }))
}

/// Lets words of at least this many characters break before any letter or digit.
fn loosened(text: &str, least: usize) -> String {
    let mut loose = String::with_capacity(text.len());
    for word in text.split_inclusive([' ', '\n']) {
        let is_long = word.chars().count() >= least;
        for (index, character) in word.char_indices() {
            if is_long && index > 0 && character.is_alphanumeric() {
                loose.push(ZERO_WIDTH_SPACE);
            }
            loose.push(character);
        }
    }
    loose
}
