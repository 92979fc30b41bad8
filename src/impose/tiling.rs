//! A board larger than the paper, in pieces that overlap.
//!
//! Every piece shows a window of one size, in the middle of its page. The join between two pieces
//! runs down the middle of the strip that they share, so each has waste beyond it, for its marks.

use usvg::tiny_skia_path::LineJoin;

use super::block::{Axis, Block};
use super::form::{Form, Member};
use super::labels::Caption;
use super::sheet::{Placement, Sheet};
use super::{guides, marks};
use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::outline::Outline;
use crate::base::presets::{Marks, Side};
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Options;
use crate::scene::{Mark, Pen, Segment, Shade, Stroke, Turn};

const OVERLAP: Length = Length::mm(10.0);
const ARROW: Length = Length::mm(3.5);
const TEXT: Length = Length::pt(6.5);
/// The white band under the words, at the outer edge of the waste.
const BAND: Length = Length::mm(3.0);

pub(super) struct Tiling {
    form: Form,
    /// Pieces across the page and down it.
    counts: [usize; 2],
}

impl Tiling {
    /// The fewest pieces; upright, if that takes no more.
    pub fn new(board: Outline, options: &Options) -> Result<Self, Diagnostic> {
        let (paper, margin, bleed) = (options.paper, options.margin, options.bleed);
        let room = paper.grown(-margin);
        if !(OVERLAP.max(bleed * 2.0) * 3.0).fits(room.width) {
            let cause = format!("paper of {paper} is too small for the pieces of a board");
            return Err(Diagnostic::error(Code::CardTooLarge, cause)
                .note(format!("with {bleed} of bleed and a margin of {margin}"))
                .hint(format!("choose a larger {}", option("paper"))));
        }
        let whole = |turn: Turn, axis: Axis| axis.of(turn.size(board.size)) + bleed * 2.0;
        let counts = |turn| {
            Axis::BOTH.map(|axis| {
                let pieces = (whole(turn, axis) - OVERLAP) / (axis.of(room) - OVERLAP);
                (pieces - 1e-9).ceil().max(1.0) as usize
            })
        };
        let pieces = |turn| counts(turn).iter().product::<usize>();
        let turn = std::cmp::min_by_key(Turn::Upright, Turn::Right, |turn| pieces(*turn));
        let counts = counts(turn);
        let [width, height] = Axis::BOTH
            .map(|axis| (whole(turn, axis) - OVERLAP) / counts[axis as usize] as f64 + OVERLAP);
        let piece = Outline::rectangle(turn.size(Size::new(width, height).grown(-bleed)));
        let block = Block::of_one(piece, turn, paper, margin, bleed);
        // A board is joined by hand, so a machine's marks would be of no use.
        let marks = match options.marks {
            Marks::None => Marks::None,
            _ => Marks::Crop,
        };
        let options = Options {
            marks,
            ..options.clone()
        };
        let form = Form::new(block, &options)?;
        Ok(Self { form, counts })
    }

    pub fn pieces(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    /// The board's columns and rows, as it is read.
    fn grid(&self) -> [usize; 2] {
        let [across, down] = self.counts;
        match self.form.block.turn {
            Turn::Upright => [across, down],
            _ => [down, across],
        }
    }

    /// How many pieces lie to the left of a piece on the page, and above it.
    fn position(&self, piece: usize) -> [usize; 2] {
        let [columns, rows] = self.grid();
        let (column, row) = (piece % columns, piece / columns);
        match self.form.block.turn {
            Turn::Upright => [column, row],
            _ => [rows - 1 - row, column],
        }
    }

    /// As in a spreadsheet: `B1` is to the right of `A1`.
    fn name(&self, [across, down]: [usize; 2]) -> String {
        let (column, row) = match self.form.block.turn {
            Turn::Upright => (across, down),
            _ => (down, self.counts[0] - 1 - across),
        };
        let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        let letter =
            |name: String, rest: usize| format!("{}{name}", (b'A' + (rest % 26) as u8) as char);
        letters.fold((row + 1).to_string(), letter)
    }

    /// One side of the paper that holds a piece. Its front shows the `face` of the board, which is
    /// the back only if the printer cannot turn paper.
    pub fn sheet(
        &self,
        board: Member,
        face: Side,
        piece: usize,
        side: Side,
        options: &Options,
    ) -> Sheet {
        let (block, position) = (&self.form.block, self.position(piece));
        let (window, outline) = (block.bounds(), board.outline.turned(block.turn));
        let [x, y] = Axis::BOTH.map(|axis| {
            let step = axis.of(window.size()) - OVERLAP;
            axis.span(window)[0] + block.bleed - step * position[axis as usize] as f64
        });
        let trim = Rect::new(Point::new(x, y), outline.size);
        let [[left, right], [top, bottom]] = Axis::BOTH.map(|axis| {
            let (outer, joins) = (axis.span(trim), axis.span(window.grown(-OVERLAP / 2.0)));
            [0, 1].map(|end| {
                self.neighbour(position, axis, end)
                    .map_or(outer[end], |_| joins[end])
            })
        });
        let kept = Rect {
            left,
            top,
            right,
            bottom,
        };
        let front = Placement {
            item: board.item,
            side: face,
            trim,
            clip: window,
            turn: block.turn,
            outline,
        };
        let mut sheet = self.form.blanks[side as usize].clone();
        let last = self.name(self.position(self.pieces() - 1));
        sheet.piece = Some(format!("piece {} of A1–{last}", self.name(position)).into());
        let is_marked = options.marks != Marks::None;
        let kept = match side {
            Side::Front => {
                sheet.placements.push(front);
                kept
            }
            Side::Back => {
                sheet
                    .placements
                    .extend(board.has_back.then(|| self.form.behind(front)));
                self.form.mirrored(kept)
            }
        };
        sheet.trim_box = sheet.trim_box.and(Some(kept));
        if is_marked {
            // Waste that is glued under a neighbour still shows from behind.
            let has_lines = side == Side::Front;
            sheet.add_marks(marks::around(block, kept, self.form.reach, has_lines));
        }
        if is_marked && side == Side::Front {
            if !outline.is_plain() {
                sheet.add_marks(guides::part(block, trim, outline, window));
            }
            self.mark_joins(&mut sheet, position, kept);
        }
        sheet
    }

    /// The piece beyond the start of an axis, `end` 0, or beyond its end.
    fn neighbour(&self, mut position: [usize; 2], axis: Axis, end: usize) -> Option<[usize; 2]> {
        let own = &mut position[axis as usize];
        *own = (*own + end * 2).checked_sub(1)?;
        (*own < self.counts[axis as usize]).then_some(position)
    }

    /// In the waste beyond each join: two arrows that meet the neighbour's, and both pieces' names.
    fn mark_joins(&self, sheet: &mut Sheet, position: [usize; 2], kept: Rect) {
        let (mut arrows, mut bands, mut captions) = (Vec::new(), Vec::new(), Vec::new());
        for (axis, end) in Axis::BOTH
            .into_iter()
            .flat_map(|axis| [(axis, 0), (axis, 1)])
        {
            let Some(neighbour) = self.neighbour(position, axis, end) else {
                continue;
            };
            let (join, outwards) = (axis.span(kept)[end], [-1.0, 1.0][end]);
            let at = |out: Length, along: Length| axis.point(join + out * outwards, along);
            let [first, last] = axis.other().span(kept);
            for share in [0.15, 0.85] {
                let (along, tip) = (first + (last - first) * share, Length::mm(0.2));
                arrows.extend([
                    Segment::Move(at(tip, along)),
                    Segment::Line(at(ARROW, along - ARROW / 2.0)),
                    Segment::Line(at(ARROW, along + ARROW / 2.0)),
                    Segment::Close,
                ]);
            }
            let text = format!(
                "{} · this edge joins {}",
                self.name(position),
                self.name(neighbour)
            );
            let (middle, half) = (
                (first + last) / 2.0,
                TEXT * 0.27 * text.chars().count() as f64,
            );
            let (inner, outer) = (OVERLAP / 2.0 - BAND, OVERLAP / 2.0);
            let band =
                Rect::dot(at(inner, middle - half)).union(Rect::dot(at(outer, middle + half)));
            let baseline = axis.point(axis.span(band)[0] + BAND * 0.72, middle);
            captions.push(Caption {
                is_centred: true,
                turn: [Turn::Left, Turn::Upright][axis as usize],
                ..Caption::new(text, baseline, TEXT)
            });
            bands.push(band);
        }
        let halo = Pen::Stroke(Stroke {
            join: LineJoin::Round,
            ..Stroke::new(Length::mm(0.3), Shade::Grey(1.0))
        });
        let arrows = [halo, Pen::Fill(Shade::Grey(0.0))].map(|pen| Mark {
            path: arrows.clone(),
            pen,
        });
        sheet.add_marks(
            arrows
                .into_iter()
                .chain([Mark::rects(Pen::Fill(Shade::Grey(1.0)), bands)]),
        );
        sheet.captions = sheet.captions.iter().cloned().chain(captions).collect();
    }
}
