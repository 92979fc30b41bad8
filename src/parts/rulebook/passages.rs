//! Sets passages one under another, as strips that are not yet parted into columns.

use super::document::{Passage, Words};
use super::galley::{Galley, Voice};
use super::strip::{Break, CallOut, Strip, area, bind, fill};
use crate::typeset::Align;

/// The sizes of the title and of the headings below it, as multiples of the text's.
const HEADINGS: [f32; 4] = [1.9, 1.45, 1.12, 1.0];
const BULLETS: [&str; 2] = ["•", "–"];

impl Galley<'_> {
    pub fn passages(&mut self, passages: &[Passage], voice: Voice) -> Vec<Strip> {
        let mut all: Vec<Strip> = Vec::new();
        let starts_section =
            |_: &Passage, next: &Passage| !matches!(next, Passage::Heading(..) | Passage::Rule);
        let mut before = None;
        for section in passages.chunk_by(starts_section) {
            // A section that ends in a picture explains first and shows after.
            let shows_after = matches!(section.last(), Some(Passage::Pictures(_)));
            for passage in section {
                let mut strips = self.passage(passage, voice);
                let Some(first) = strips.first_mut() else {
                    continue;
                };
                if let Some(before) = before.replace(passage) {
                    let (gap, start) = joint(before, passage, shows_after);
                    let is_nested = self.list_depth > 0 && matches!(passage, Passage::List(..));
                    first.gap = voice.size * if is_nested { 0.25 } else { gap };
                    first.start = start;
                }
                all.append(&mut strips);
            }
        }
        all
    }

    fn passage(&mut self, passage: &Passage, voice: Voice) -> Vec<Strip> {
        match passage {
            Passage::Paragraph(words) => self.lines(words, voice),
            Passage::Heading(level, words) => self.heading(*level, words, voice),
            Passage::Pictures(row) => self.pictures(row, voice),
            Passage::List(first, items) => self.list(*first, items, voice),
            Passage::CallOut(passages) => self.call_out(passages, voice),
            Passage::Table(table) => self.table(table, voice, Self::passages),
            Passage::Rule => vec![self.rule(voice, 0.5, 0.0)],
        }
    }

    fn rule(&self, voice: Voice, weight: f32, above: f32) -> Strip {
        let line = area(voice.left, above, voice.width, weight);
        Strip {
            layers: vec![fill(line, self.tint(0.55))],
            ..Strip::blank(above + weight, Break::Never)
        }
    }

    fn heading_voice(&self, size: f32, voice: Voice) -> Voice {
        Voice {
            size,
            leading: 1.18,
            colour: self.accent,
            is_heading: true,
            is_bold: true,
            ..voice
        }
    }

    fn heading(&mut self, level: usize, words: &Words, voice: Voice) -> Vec<Strip> {
        let size = voice.size * HEADINGS[level.min(HEADINGS.len()) - 1];
        let heading = Voice {
            is_heading: level < HEADINGS.len(),
            is_italic: level > HEADINGS.len(),
            ..self.heading_voice(size, voice)
        };
        let mut strips = self.lines(words, heading);
        if level <= 2 {
            strips.push(self.rule(voice, 0.7, voice.size * 0.2));
        }
        bind(&mut strips, Break::Never);
        strips
    }

    /// The title and what comes straight after it, centred across the page.
    pub fn opening(&mut self, title: &Words, rest: &[Passage], size: f32, width: f32) -> Strip {
        let centred = Voice {
            align: Align::Centre,
            ..Voice::body(size * 1.12, width)
        };
        let mut large = self.heading_voice((width / 14.0).clamp(size * 1.6, size * 3.6), centred);
        // A title that nearly fits on one line is made to.
        let [longest_word, one_line] = self.widths(title, large);
        let widest = if one_line < width * 1.5 {
            one_line
        } else {
            longest_word
        };
        large.size *= (0.99 * width / widest).clamp(0.5, 1.0);
        let mut strips = self.lines(title, large);
        let spare = (width - size * 42.0).max(0.0) / 2.0;
        for passage in rest {
            let is_row = matches!(passage, Passage::Pictures(_));
            let inset = if is_row { 0.0 } else { spare };
            let mut more = self.passage(passage, centred.inset(inset, inset));
            let gap = size * if is_row { 1.1 } else { 0.7 };
            more.iter_mut().take(1).for_each(|first| first.gap = gap);
            strips.append(&mut more);
            if is_row {
                strips.push(Strip::blank(size * 0.3, Break::Never));
            }
        }
        Strip::joined(strips)
    }

    fn list(&mut self, first: Option<u64>, items: &[Vec<Passage>], voice: Voice) -> Vec<Strip> {
        let (bullet, place) = (BULLETS[self.list_depth % 2], self.file());
        let label = |index: usize| {
            let number = first.map(|first| format!("{}.", first + index as u64));
            Words::plain(number.unwrap_or(bullet.into()), place.clone())
        };
        let marker = Voice {
            colour: self.accent,
            align: Align::Right,
            is_bold: true,
            ..voice
        };
        let widest = self.widths(&label(items.len().saturating_sub(1)), marker)[1];
        let hang = marker.within(voice.left, widest + voice.size * 0.15);
        let inner = voice.inset(hang.width + voice.size * 0.5, 0.0);
        self.list_depth += 1;
        let mut all = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let mut strips = self.passages(item, inner);
            if strips.is_empty() {
                strips.push(Strip::default());
            }
            let label = Strip::joined(self.lines(&label(index), hang));
            strips[0].lay(0.0, label);
            strips[0].gap = voice.size * 0.28;
            let is_lone_line = strips.len() == 1 && index + 1 == items.len();
            if is_lone_line || all.len() == 1 {
                strips[0].start = Break::Poor;
            }
            all.append(&mut strips);
        }
        self.list_depth -= 1;
        all
    }

    fn call_out(&mut self, passages: &[Passage], voice: Voice) -> Vec<Strip> {
        let padding = Strip::blank(voice.size * 0.55, Break::Never);
        let inner = voice.inset(voice.size * 1.05, voice.size * 0.7);
        let mut strips = vec![padding.clone()];
        strips.extend(self.passages(passages, inner));
        strips.push(padding);
        (strips[1].gap, strips[1].start) = (0.0, Break::Never);
        bind(&mut strips, Break::Poor);
        self.call_outs += 1;
        let call_out = CallOut {
            id: self.call_outs,
            left: voice.left,
            width: voice.width,
        };
        strips[0].start = Break::Good;
        for strip in &mut strips {
            strip.call_outs.insert(0, call_out);
        }
        strips
    }
}

/// The space between two passages, in ems, and how bad it is to part them.
fn joint(before: &Passage, after: &Passage, shows_after: bool) -> (f32, Break) {
    use Passage::{Heading, List, Paragraph, Pictures, Rule};
    match (before, after) {
        (Heading(..), Heading(..)) => (0.7, Break::Never),
        (Heading(..=2, _), Paragraph(_) | List(..)) => (0.5, Break::Never),
        (Heading(..), Paragraph(_) | List(..)) => (0.25, Break::Never),
        (Heading(..) | Rule, _) => (0.7, Break::Never),
        (_, Heading(..=2, _)) => (1.5, Break::Best),
        (_, Heading(..)) => (1.0, Break::Best),
        (_, Rule) => (1.2, Break::Poor),
        (Paragraph(words), _) if words.text().trim_end().ends_with(':') => (0.5, Break::Never),
        (Paragraph(_), Pictures(_)) if shows_after => (0.6, Break::Poor),
        (Pictures(_), Paragraph(_)) if !shows_after => (0.5, Break::Poor),
        (Paragraph(_), List(..)) => (0.4, Break::Fair),
        (Paragraph(_) | List(..), Paragraph(_) | List(..)) => (0.55, Break::Good),
        _ => (0.95, Break::Good),
    }
}
