//! Reads Markdown into passages. What paper cannot do is written out, or else reported.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd};

use super::document::{BookTable, Illustration, Inline, Passage, Stress, Words};
use super::script::Script;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::typeset::Align;

pub(super) fn read(
    script: &Script,
    is_icon: &dyn Fn(&str) -> bool,
) -> Result<(Vec<Passage>, Vec<Diagnostic>), Diagnostic> {
    if script.text.len() as u64 > limits::RULEBOOK_BYTES {
        let most = limits::RULEBOOK_BYTES >> 20;
        let cause = format!("this rulebook is over the limit of {most} MiB");
        return Err(Diagnostic::error(Code::Limit, cause)
            .hint("keep pictures in files of their own")
            .at(Place::file(script.source.name.clone())));
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let mut reader = MarkdownReader {
        script,
        events: Parser::new_ext(&script.text, options).into_offset_iter(),
        found: Vec::new(),
        depth: 0,
        is_icon,
        icon_end: 0,
    };
    let passages = reader.passages()?;
    Ok((passages, reader.found))
}

struct MarkdownReader<'a> {
    script: &'a Script,
    events: OffsetIter<'a>,
    found: Vec<Diagnostic>,
    depth: usize,
    is_icon: &'a dyn Fn(&str) -> bool,
    /// Where the last `:name:` ends, since the parser may part it at a `_`.
    icon_end: usize,
}

/// The words and pictures of a paragraph, as they come.
#[derive(Default)]
struct OpenParagraph {
    pieces: Vec<Inline>,
    span: Option<Range<usize>>,
    bold: usize,
    italic: usize,
    /// For each open link, what to print after its words.
    links: Vec<String>,
}

impl OpenParagraph {
    fn push(&mut self, text: &str, is_code: bool) {
        let stress = Stress {
            is_bold: self.bold > 0,
            is_italic: self.italic > 0,
            is_code,
        };
        (self.pieces).push(Inline::Text(text.replace('\t', "    "), stress));
    }
}

impl MarkdownReader<'_> {
    fn deeper(&mut self, span: &Range<usize>) -> Result<(), Diagnostic> {
        self.depth += 1;
        if self.depth <= limits::RULEBOOK_DEPTH {
            return Ok(());
        }
        let most = limits::RULEBOOK_DEPTH;
        let cause = format!("this is nested past the limit of {most} levels");
        Err(Diagnostic::error(Code::Limit, cause)
            .hint("put fewer lists and call-outs inside one another")
            .at(self.script.at(span.clone())))
    }

    /// Reads to the end of the element that is open.
    fn passages(&mut self) -> Result<Vec<Passage>, Diagnostic> {
        let (mut passages, mut line) = (Vec::new(), OpenParagraph::default());
        while let Some((event, span)) = self.events.next() {
            let Some(event) = self.inline(event, &span, &mut line)? else {
                continue;
            };
            passages.extend(self.paragraphs(std::mem::take(&mut line)));
            match event {
                Event::Start(tag) => {
                    self.deeper(&span)?;
                    passages.extend(self.passage(tag, span)?);
                    self.depth -= 1;
                }
                Event::Rule => passages.push(Passage::Rule),
                _ => break,
            }
        }
        Ok(passages)
    }

    fn passage(&mut self, tag: Tag, span: Range<usize>) -> Result<Vec<Passage>, Diagnostic> {
        Ok(match tag {
            Tag::Heading { level, .. } => {
                let promoted = |passage| match passage {
                    Passage::Paragraph(words) => Passage::Heading(level as usize, words),
                    other => other,
                };
                self.passages()?.into_iter().map(promoted).collect()
            }
            Tag::BlockQuote(_) => vec![Passage::CallOut(self.passages()?)],
            Tag::List(first) => {
                let mut items = Vec::new();
                while let Some((Event::Start(_), _)) = self.events.next() {
                    items.push(self.passages()?);
                }
                vec![Passage::List(first, items)]
            }
            Tag::Table(aligns) => vec![Passage::Table(self.table(&aligns)?)],
            Tag::CodeBlock(_) => {
                let text = self.verbatim().trim_end().replace('\t', "    ");
                let words = Words::plain(text, self.script.at(span));
                vec![Passage::CallOut(vec![Passage::Paragraph(words)])]
            }
            Tag::HtmlBlock => {
                let (html, mut line) = (self.verbatim(), OpenParagraph::default());
                self.html(html.trim(), &span, &mut line);
                line.span = Some(span);
                self.paragraphs(line)
            }
            _ => self.passages()?,
        })
    }

    fn verbatim(&mut self) -> String {
        let mut all = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            all += &text;
        }
        all
    }

    fn table(&mut self, aligns: &[Alignment]) -> Result<BookTable, Diagnostic> {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), row)) = self.events.next() {
            let (mut cells, mut end) = (Vec::new(), row.start);
            while let Some((Event::Start(_), cell)) = self.events.next() {
                cells.push(self.passages()?);
                end = end.max(cell.end);
            }
            // The parser drops cells past the last column without a word.
            let rest = self.script.text.get(end..row.end).unwrap_or_default();
            if rest.contains(|c: char| c != '|' && !c.is_whitespace()) {
                let cause = "this row has more cells than the table has columns";
                let fault = Diagnostic::error(Code::MarkdownTable, cause)
                    .hint("add a column to the table's head, or write `\\|` for a bar");
                self.found.push(fault.at(self.script.at(end..row.end)));
            }
            rows.push(cells);
        }
        let align = |alignment: &Alignment| match alignment {
            Alignment::None => Align::Start,
            Alignment::Left => Align::Left,
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
        };
        let aligns = aligns.iter().map(align).collect();
        Ok(BookTable { aligns, rows })
    }

    /// Adds an event to the line, or gives it back if it is no part of one.
    fn inline<'e>(
        &mut self,
        event: Event<'e>,
        span: &Range<usize>,
        line: &mut OpenParagraph,
    ) -> Result<Option<Event<'e>>, Diagnostic> {
        match event {
            Event::Text(text) => self.words(&text, span, line),
            Event::Code(text) => line.push(&text, true),
            Event::SoftBreak => line.push(" ", false),
            Event::HardBreak => line.push("\n", false),
            Event::InlineHtml(html) => self.html(&html, span, line),
            Event::Start(Tag::Strong) => line.bold += 1,
            Event::End(TagEnd::Strong) => line.bold -= 1,
            Event::Start(Tag::Emphasis) => line.italic += 1,
            Event::End(TagEnd::Emphasis) => line.italic -= 1,
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            }) => {
                let is_shown = matches!(link_type, LinkType::Autolink | LinkType::Email)
                    || dest_url.starts_with('#');
                let mut unseen = vec![&*title, if is_shown { "" } else { &dest_url }];
                unseen.retain(|text| !text.is_empty());
                line.links.push(unseen.join(", "));
            }
            Event::End(TagEnd::Link) => {
                if let Some(unseen) = line.links.pop().filter(|text| !text.is_empty()) {
                    line.push(&format!(" ({unseen})"), false);
                }
            }
            Event::Start(Tag::Image {
                dest_url, title, ..
            }) => {
                self.deeper(span)?;
                let mut caption = OpenParagraph::default();
                while let Some((event, span)) = self.events.next() {
                    if self.inline(event, &span, &mut caption)?.is_some() {
                        break;
                    }
                }
                self.depth -= 1;
                line.pieces.push(Inline::Icon(Illustration {
                    target: dest_url.to_string(),
                    width: title.trim().to_owned(),
                    caption: Words {
                        pieces: caption.pieces,
                        place: self.script.at(span.clone()),
                    },
                }));
            }
            other => return Ok(Some(other)),
        }
        let start = line.span.as_ref().map_or(span.start, |so_far| so_far.start);
        line.span = Some(start..span.end);
        Ok(None)
    }

    /// Adds words, with the deck's icons in place of their `:name:`.
    fn words(&mut self, words: &str, span: &Range<usize>, line: &mut OpenParagraph) {
        let text = &*self.script.text;
        if self.icon_end <= span.start && text.get(span.clone()) != Some(words) {
            return line.push(words, false);
        }
        let mut from = span.start.max(self.icon_end);
        for (at, _) in text[span.clone()].match_indices(':') {
            let at = span.start + at;
            let name = text[at + 1..].split_once(':').map_or("", |(name, _)| name);
            if at < from || text[..at].ends_with('\\') || !(self.is_icon)(name) {
                continue;
            }
            if from < at {
                line.push(&text[from..at], false);
            }
            from = at + name.len() + 2;
            self.icon_end = from;
            let place = self.script.at(at..from);
            line.pieces.push(Inline::Icon(Illustration {
                target: text[at..from].into(),
                width: String::new(),
                caption: Words {
                    pieces: Vec::new(),
                    place,
                },
            }));
        }
        if from < span.end {
            line.push(&text[from..span.end], false);
        }
    }

    /// Comments are left out and `<br>` ends a line. Any other HTML prints as it was typed.
    fn html(&mut self, mut html: &str, span: &Range<usize>, line: &mut OpenParagraph) {
        while let Some((_, rest)) = html.strip_prefix("<!--").unwrap_or("").split_once("-->") {
            html = rest.trim_start();
        }
        match html.replace([' ', '/'], "").to_lowercase().as_str() {
            "" => {}
            "<br>" => line.push("\n", false),
            _ => {
                line.push(html, false);
                let advice = Diagnostic::warning(Code::MarkdownHtml, "HTML prints as it is typed")
                    .hint("write this in Markdown, or put `\\` before a `<` that is meant");
                self.found.push(advice.at(self.script.at(span.clone())));
            }
        }
    }

    /// Parts a line into paragraphs and rows of pictures. Among words, a file with no caption and
    /// no width stays where it is, as an icon.
    fn paragraphs(&self, line: OpenParagraph) -> Vec<Passage> {
        let place = self.script.at(line.span.unwrap_or_default());
        let is_word = |piece: &Inline| matches!(piece, Inline::Text(..)) && !piece.is_blank();
        let has_words = line.pieces.iter().any(is_word);
        let is_icon = |picture: &Illustration| {
            (has_words || picture.icon().is_some())
                && picture.width.is_empty()
                && picture.caption.is_blank()
                && picture.card().is_none()
        };
        let mut passages = Vec::new();
        for piece in line.pieces {
            match (piece, passages.last_mut()) {
                (Inline::Icon(picture), last) if !is_icon(&picture) => match last {
                    Some(Passage::Pictures(row)) => row.push(picture),
                    _ => passages.push(Passage::Pictures(vec![picture])),
                },
                (piece, Some(Passage::Paragraph(words))) => words.pieces.push(piece),
                (piece, _) if piece.is_blank() => {}
                (mut piece, _) => {
                    if let Inline::Text(text, _) = &mut piece {
                        *text = text.trim_ascii_start().to_owned();
                    }
                    let (pieces, place) = (vec![piece], place.clone());
                    passages.push(Passage::Paragraph(Words { pieces, place }));
                }
            }
        }
        passages
    }
}
