//! The printer test sheet, which is read from the front against the light.
//!
//! The front has a set of scales for each flip edge, and the back has one set of pointers, which
//! land behind the right set whichever way the paper was turned. X is read on the line across the
//! middle of the page and Y on the line down it, where turning the page does not disturb them. A
//! and B count in opposite directions, so that their sum holds the turn and none of the shift.

mod scale;
#[cfg(test)]
mod tests;

use super::block::Axis;
use super::labels::Caption;
use super::sheet::Sheet;
use crate::base::diagnostic::{Diagnostic, bare_option, option};
use crate::base::presets::Side;
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Offset;
use crate::scene::{Mark, Pen, Shade, Turn};
use scale::{Scale, centred, pointer};

/// The paper that the sheet is drawn for. On less, all but the scales and rulers shrinks.
const FULL: Size = Size::mm(210.0, 279.0);
const SMALLEST: Size = Size::mm(148.0, 210.0);
/// Where the X and Y scales and the flip box lie for a long-edge flip, in millimetres from the
/// centre. Those for a short-edge flip lie opposite.
const X_SCALE: [f64; 2] = [-48.0, 0.0];
const Y_SCALE: [f64; 2] = [0.0, -50.0];
const FLIP_BOX: [f64; 2] = [60.0, -52.0];
const RULER: Length = Length::mm(100.0);
const BANK_CARD: Length = Length::mm(85.6);
const LINE: Pen = Pen::solid(Length::pt(0.5), 0.0);

/// The front and the back. With an `offset`, the sheet tests that offset.
pub(crate) fn sheets(paper: Size, offset: Offset) -> Result<[Sheet; 2], Diagnostic> {
    if !SMALLEST.fits(paper) {
        let cause = format!("the test sheet does not fit on paper of {paper}");
        return Err(Diagnostic::usage(cause).hint(format!("give {} or larger", option("paper a5"))));
    }
    let (mut front, mut back) = (Drawing::new(paper), Drawing::new(paper));
    front.scales();
    front.flip_boxes();
    front.rulers();
    front.instructions(offset);
    back.pointers();
    let front = Sheet::new(paper, Side::Front, front.marks, front.captions);
    let back = Sheet::new(paper, Side::Back, back.marks, back.captions);
    Ok([front, Sheet { offset, ..back }])
}

struct Drawing {
    paper: Size,
    zoom: f64,
    marks: Vec<Mark>,
    captions: Vec<Caption>,
}

impl Drawing {
    fn new(paper: Size) -> Self {
        Self {
            paper,
            zoom: FULL.scale_to_fit(paper).min(1.0),
            marks: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// A point in millimetres from the centre of a full-sized sheet.
    fn at(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(
            self.paper.width / 2.0 + Length::mm(x * self.zoom),
            self.paper.height / 2.0 + Length::mm(y * self.zoom),
        )
    }

    /// From the centre to scales A and B. The further out they are, the finer they read.
    fn lever(&self) -> Length {
        (self.paper.height / 2.0 - Length::mm(19.0)).min(Length::mm(190.0))
    }

    fn lever_end(&self, side: f64) -> Point {
        let centre = self.at([0.0, 0.0]);
        Point::new(centre.x, centre.y + self.lever() * side)
    }

    fn scales(&mut self) {
        const DEGREES: f64 = 0.1;
        let half_mm = Length::mm(0.5);
        let turn_tick = self.lever() * 2.0 * DEGREES.to_radians();
        for (way, turn_name) in [(1.0, "A"), (-1.0, "B")] {
            let place = |at: [f64; 2]| self.at(at.map(|mm| mm * way));
            let end = self.lever_end(-way);
            let scales = [
                ("X", place(X_SCALE), Axis::X, half_mm, 0.5, -way),
                ("Y", place(Y_SCALE), Axis::Y, -half_mm, 0.5, way),
                (turn_name, end, Axis::X, turn_tick, DEGREES, way),
            ];
            for (name, zero, along, tick, step, side) in scales {
                let scale = Scale {
                    name,
                    zero,
                    along,
                    tick: tick * way,
                    step,
                    side,
                };
                let (mark, captions) = scale.draw(self.zoom);
                self.marks.push(mark);
                self.captions.extend(captions);
            }
        }
    }

    fn square(&self, at: [f64; 2], half: f64) -> Rect {
        Rect::dot(self.at(at)).grown(Length::mm(half * self.zoom))
    }

    fn flip_boxes(&mut self) {
        for (way, words) in [
            (1.0, &bare_option("flip long")),
            (-1.0, &bare_option("flip short")),
        ] {
            let [x, y] = FLIP_BOX.map(|mm| mm * way);
            let square = self.square([x, y], 12.0);
            self.marks.push(Mark::rects(LINE, [square]));
            let caption = centred(words, self.at([x, y + 16.0]), Length::pt(11.0) * self.zoom);
            self.captions.push(Caption {
                bold: true,
                ..caption
            });
        }
    }

    fn pointers(&mut self) {
        let mirrored = |[x, y]: [f64; 2]| [-x, y];
        let pointers = [
            pointer(self.at(mirrored(X_SCALE)), Axis::X),
            pointer(self.at(mirrored(Y_SCALE)), Axis::Y),
            pointer(self.lever_end(-1.0), Axis::X),
            pointer(self.lever_end(1.0), Axis::X),
        ];
        self.marks
            .push(Mark::lines(Pen::solid(Length::pt(0.8), 0.0), pointers));
        let spot = self.square(mirrored(FLIP_BOX), 5.0);
        self.marks
            .push(Mark::rects(Pen::Fill(Shade::Grey(0.0)), [spot]));
        let (at, size) = (self.at([-62.0, -112.0]), Length::pt(9.0) * self.zoom);
        let words = centred("Read the other side.", at, size);
        self.captions.push(words);
    }

    /// One ruler across the page and one up it, because some printers stretch only one way.
    fn rulers(&mut self) {
        let size = Length::pt(7.0) * self.zoom;
        let across = self.at([0.0, 94.0]);
        let up = Point::new(self.at([-93.0, 0.0]).x, self.lever_end(1.0).y);
        let starts = [
            (Point::new(across.x - RULER / 2.0, across.y), Turn::Upright),
            (up, Turn::Left),
        ];
        for (start, turn) in starts {
            let point = |right: Length, down: f64| match turn {
                Turn::Left => Point::new(start.x + Length::mm(down), start.y - right),
                _ => Point::new(start.x + right, start.y + Length::mm(down)),
            };
            let tick = |at: Length, down: f64| [point(at, 0.0), point(at, down)];
            let inches = Length::inches(4.0);
            let mut lines = vec![[start, point(inches, 0.0)]];
            lines.extend([BANK_CARD, inches].map(|at| tick(at, 1.5)));
            lines.extend((0..=10).map(|cm| tick(RULER * f64::from(cm) / 10.0, -2.0)));
            self.marks.push(Mark::lines(LINE, lines));
            for (words, at, down) in [
                ("0", Length::ZERO, -2.8),
                ("100 mm", RULER, -2.8),
                ("bank card", BANK_CARD, 4.0),
                ("4 in", inches, 4.0),
            ] {
                let mut caption = Caption::new(words, point(at, down), size);
                (caption.is_centred, caption.turn) = (true, turn);
                self.captions.push(caption);
            }
        }
    }

    fn instructions(&mut self, offset: Offset) {
        let [flip, name] = ["flip", "offset"].map(bare_option);
        let last_step = if offset.is_zero() && !cfg!(feature = "cli") {
            format!("Type these into deckpress, with the {flip} from step 3.")
        } else if offset.is_zero() {
            format!(
                "Give these to deckpress build, with the {flip} from step 3. To test them first, give \
                 the same {name} to deckpress calibrate."
            )
        } else {
            format!(
                "This sheet was made with {name} {offset}. If all three come to about 0, that \
                 is right. If not, add them to it."
            )
        };
        let steps = [
            (
                [-90.0, -80.0],
                "1  Print",
                "Print both sides at 100%, or “actual size”, with the tray and settings that you will use for cards.",
            ),
            (
                [-90.0, -61.0],
                "2  Measure the two rulers",
                "Each should be 100 mm. If one is 96 mm, the printer scales to 96%: turn off “fit to page” and print again.",
            ),
            (
                [-90.0, -42.0],
                "3  Hold this side against the light",
                "A black square shows through one of the two boxes. The words below that box are your flip edge.",
            ),
            (
                [14.0, 27.0],
                "4  Read four scales",
                "A line shows through A, B, one X and one Y. Read where it crosses the tips of the ticks, between ticks if need be. Mind the minus signs.",
            ),
            ([14.0, 50.0], "5  Write down the offset", &last_step),
        ];
        let mut write = |at, words: &str, points: f64, bold| {
            let mut caption = Caption::new(words, self.at(at), Length::pt(points) * self.zoom);
            (caption.bold, caption.wrap) = (bold, Some(Length::mm(78.0 * self.zoom)));
            self.captions.push(caption);
        };
        write([-90.0, -91.0], "deckpress printer test", 18.0, true);
        for ([x, y], heading, words) in steps {
            write([x, y], heading, 10.5, true);
            write([x, y + 5.0], words, 9.0, false);
        }
        write([14.0, 74.0], &name, 10.5, true);
        let mut blanks = Vec::new();
        for (x, name, after) in [(29.0, "X", "mm,"), (52.0, "Y", "mm,"), (75.0, "A + B", "")] {
            write([x, 78.5], name, 7.0, false);
            if !after.is_empty() {
                write([x + 14.0, 74.0], after, 10.5, true);
            }
            blanks.push([[x, 75.0], [x + 13.5, 75.0]]);
        }
        let blanks = blanks.iter().map(|ends| ends.map(|end| self.at(end)));
        self.marks.push(Mark::lines(LINE, blanks));
    }
}
