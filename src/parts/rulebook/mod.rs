//! A rulebook: `markdown` is read into a `document`, set as a `galley` of strips, parted into
//! `columns`, and then `paint`ed. Plain numbers here are points, as the typesetter takes them.

mod columns;
mod document;
mod galley;
mod markdown;
mod paint;
mod passages;
mod pictures;
mod script;
mod strip;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;

use super::{Made, body_family, column};
use crate::base::diagnostic::{Code, Diagnostic, Place, option};
use crate::base::units::{Length, Rect, Size};
use crate::deck::Rulebook;
use crate::options::Options;
use crate::scene::{Ink, Layer, Mark, Page, Pen};
use crate::template::{Faces, font_remarks};
use crate::typeset::{Align, Frame, Lettering};
use document::Passage;
use galley::{Galley, Voice};
use script::Script;
use strip::{Strip, shifted};

const CARD_EDGE: Pen = Pen::solid(Length::pt(0.35), 0.45);
const GUTTER: f32 = Length::mm(8.0).to_f32();
/// About 45 characters. A page takes as many columns of this width as it can.
const LEAST_COLUMN: f32 = Length::mm(68.0).to_f32();
const LEAST_TEXT_AREA: Size = Size::mm(35.0, 50.0);
/// The text is made smaller by one of these, in points, if that saves a page.
const REDUCTIONS: [f32; 3] = [0.5, 1.0, 1.5];
/// The share of the first page that the title and its opening words may take.
const MOST_OPENING: f32 = 0.45;

/// Where text goes on the paper.
struct PageGrid {
    paper: Size,
    printable: Rect,
    left: f32,
    top: f32,
    width: f32,
    /// Down to the footer.
    height: f32,
    columns: usize,
    column: f32,
    text_size: f32,
}

impl PageGrid {
    fn new(options: &Options) -> Option<Self> {
        let (paper, whole) = (options.paper, Rect::at_origin(options.paper));
        // Clear of the margin, as letters and hairlines overhang a little.
        let edge = (paper.width * 0.075).max(options.margin + Length::mm(1.5));
        let text = whole.grown(-edge);
        let width = text.width().to_f32();
        let columns = (((width + GUTTER) / (LEAST_COLUMN + GUTTER)) as usize).max(1);
        let column = (width + GUTTER) / columns as f32 - GUTTER;
        let text_size = ((column / 11.0).round() / 2.0).clamp(8.0, 10.5);
        LEAST_TEXT_AREA.fits(text.size()).then(|| Self {
            paper,
            printable: whole.grown(-options.margin),
            left: text.left.to_f32(),
            top: text.top.to_f32(),
            width,
            height: text.height().to_f32() - 2.2 * text_size,
            columns,
            column,
            text_size,
        })
    }
}

/// The rulebook set at one size.
struct BookSetting<'a> {
    galley: Galley<'a>,
    opening: Strip,
    strips: Vec<Strip>,
    pages: Vec<Vec<Range<usize>>>,
}

pub(crate) fn pages(faces: &Faces, book: &Rulebook, options: &Options) -> Made {
    make(faces, book, options).unwrap_or_else(Made::from)
}

fn make(faces: &Faces, book: &Rulebook, options: &Options) -> Result<Made, Diagnostic> {
    let file = Place::file(faces.deck.files.name(book.text()?));
    let (deck, source) = (&faces.deck, faces.deck.files.source(book.text()?)?);
    let script = if deck.has_formulas {
        let size = (deck.size.to_string().replace(' ', "\u{a0}").as_str()).into();
        let scope = deck.panel_scope("rulebook");
        Script::filled(source, &scope.with_variables(["size"], [size]))?
    } else {
        Script::plain(source)
    };
    let (passages, mut diagnostics) =
        markdown::read(&script, &|name| deck.icons.contains_key(name))?;
    if passages.is_empty() {
        let fault = Diagnostic::error(Code::RulebookEmpty, "the rulebook has no text");
        let hint = "write the rules here, or take [rulebook] out of the deck file";
        return Err(fault.hint(hint).at(file));
    }
    let too_small = |what: &str| {
        let (paper, margin) = (options.paper, options.margin);
        let cause = format!("paper of {paper} with a margin of {margin} is too small for {what}");
        Diagnostic::error(Code::RulebookNoRoom, cause).at(file.clone())
    };
    let (paper, margin) = (option("paper"), option("margin"));
    let grid = PageGrid::new(options).ok_or_else(|| {
        too_small("a rulebook").hint(format!("give a larger {paper} or a smaller {margin}"))
    })?;
    let set = |size| BookSetting::new(faces, book, &passages, &grid, size);
    let mut best = set(grid.text_size).ok_or_else(|| {
        too_small("a caption or a table's head in this rulebook")
            .hint(format!("shorten it, or give a larger {paper}"))
    })?;
    // In a long book, a page saved is not worth smaller type.
    for reduction in REDUCTIONS {
        if (2..=5).contains(&best.pages.len()) && grid.text_size - reduction >= 9.0 {
            let smaller = set(grid.text_size - reduction);
            best = (smaller.filter(|it| it.pages.len() < best.pages.len())).unwrap_or(best);
        }
    }
    let pages = (0..best.pages.len()).map(|index| best.page(index, &grid));
    let pages = pages.collect();
    diagnostics.append(&mut best.galley.found);
    Ok(Made { pages, diagnostics })
}

impl<'a> BookSetting<'a> {
    fn new(
        faces: &'a Faces,
        book: &'a Rulebook,
        passages: &[Passage],
        grid: &PageGrid,
        size: f32,
    ) -> Option<Self> {
        let mut galley = Galley::new(faces, book, grid.height * 0.6);
        let (mut opening, mut body) = (Strip::default(), passages);
        if let [Passage::Heading(1, title), rest @ ..] = passages {
            let is_opening =
                |it: &&Passage| matches!(it, Passage::Paragraph(_) | Passage::Pictures(_));
            let count = rest.iter().take_while(is_opening).count();
            // Words that lead into a list or a table stay with it.
            let is_whole = matches!(rest.get(count), Some(Passage::Heading(..) | Passage::Rule));
            for count in [if is_whole { count } else { 0 }, 0] {
                let tried = galley.opening(title, &rest[..count], size, grid.width);
                if tried.height <= grid.height * MOST_OPENING {
                    (opening, body) = (tried, &rest[count..]);
                    opening.height += size * 1.8;
                    break;
                }
            }
        }
        let strips = galley.passages(body, Voice::body(size, grid.column));
        let first_room = grid.height - opening.height;
        Some(Self {
            pages: columns::pages(&strips, grid.columns, first_room, grid.height)?,
            galley,
            opening,
            strips,
        })
    }

    fn page(&self, index: usize, grid: &PageGrid) -> Page {
        let (mut layers, mut top) = (Vec::new(), 0.0);
        if index == 0 {
            (layers, top) = (self.opening.layers.clone(), self.opening.height);
        }
        let columns = self.pages[index].iter().map(|it| &self.strips[it.clone()]);
        let heights = columns.clone().map(strip::height);
        let foot = if index + 1 < self.pages.len() {
            grid.height - top
        } else {
            heights.fold(0.0, f32::max)
        };
        for (number, strips) in columns.enumerate() {
            let left = number as f32 * (grid.column + GUTTER);
            let painted = paint::column(&self.galley, strips, foot);
            layers.extend(shifted(painted, left, top));
        }
        layers.extend(self.footer(index, grid));
        // Rules and tints go under everything else.
        let is_fill = |layer: &Layer| matches!(layer, Layer::Path { .. });
        let (fills, mut layers): (Vec<_>, _) =
            shifted(layers, grid.left, grid.top).partition(is_fill);
        if !fills.is_empty() {
            layers.insert(0, Layer::clipped(fills, grid.paper, grid.printable));
        }
        let cards = Vec::from_iter(layers.iter().filter_map(|it| self.galley.card_area(it)));
        let edges = (!cards.is_empty()).then(|| Layer::marks([Mark::rects(CARD_EDGE, cards)]));
        // A press makes each face opaque, so pictures share one with the tints that show through them.
        let content = Layer::clipped(layers, grid.paper, grid.printable);
        Page::new(grid.paper, [content].into_iter().chain(edges).collect())
    }

    /// The deck's name and the page's number.
    fn footer(&self, index: usize, grid: &PageGrid) -> Vec<Layer> {
        let faces = self.galley.faces;
        let lettering = Lettering {
            typesetter: &faces.typesetter,
            family: body_family(&faces.deck),
            is_bold: false,
            size: grid.text_size * 0.8,
            ink: Ink::solid(self.galley.accent),
        };
        let frame = |width: f32, align: Align| Frame {
            most_lines: Some(1),
            ..column(width, align)
        };
        let number = format!("{} / {}", index + 1, self.pages.len());
        let number = lettering.fit(&number, &frame(grid.width, Align::Right));
        let room = grid.width - number.block.width - GUTTER;
        let name = lettering.fit(&faces.deck.name, &frame(room, Align::Left));
        // A name that needs a font which the rules do not use is left off.
        let name = Some(name).filter(|it| font_remarks(&it.story, &it.block).is_empty());
        let top = grid.height + 1.2 * grid.text_size;
        let words = name.into_iter().chain([number]);
        words.map(|it| it.at(0.0, top)).collect()
    }
}
