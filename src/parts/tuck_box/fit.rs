//! Finds room for a box on the paper: whole if it can be, turned if it must be, or else in halves.

use usvg::Transform;

use super::instructions::{HALO, KEY};
use super::net::{self, Net, Room};
use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::presets::{PAPERS, paper_name};
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Options;
use crate::scene::Turn;

/// The legend takes this much, if the sheet has it to spare.
const LEGEND: Length = Length::mm(28.0);

/// A net on its sheet.
pub(super) struct Fitted {
    pub net: Net,
    /// From the net to the page.
    pub transform: Transform,
    pub legend: Rect,
}

impl Fitted {
    fn new(net: Net, paper: Size, options: &Options) -> Option<Self> {
        let printable = Rect::at_origin(paper).grown(-options.margin);
        let edge = options.bleed.max(HALO);
        let room = Size::new(printable.width(), printable.height() - KEY);
        let whole = net.size();
        let mut ways = [(Turn::Upright, whole), (Turn::Right, whole.turned())].into_iter();
        let (turn, size) = ways.find(|(_, size)| size.grown(edge).fits(room))?;
        let spare = printable.height() - size.grown(edge).height;
        let top = printable.top + edge + (spare - LEGEND).max(Length::ZERO) / 2.0;
        let area = Rect::new(Point::new((paper.width - size.width) / 2.0, top), size);
        let legend = Rect {
            top: area.bottom + edge,
            ..printable
        };
        let transform = match turn {
            Turn::Right => turn.at(Point::new(area.right, area.top)),
            _ => turn.at(area.corner()),
        };
        Some(Self {
            net,
            transform,
            legend,
        })
    }
}

fn on_paper(room: Room, paper: Size, options: &Options) -> Option<Vec<Fitted>> {
    [net::whole, net::halves].iter().find_map(|nets| {
        let nets = nets(room).into_iter();
        nets.map(|net| Fitted::new(net, paper, options)).collect()
    })
}

/// One sheet, or two.
pub(super) fn sheets(room: Room, options: &Options) -> Result<Vec<Fitted>, Diagnostic> {
    on_paper(room, options.paper, options).ok_or_else(|| {
        let would_do = (PAPERS.iter()).find(|(_, paper)| on_paper(room, *paper, options).is_some());
        let way_out = match would_do {
            Some((name, size)) => {
                let paper = option(&format!("paper {name}"));
                format!("{paper} ({}, {size}) would do", paper_name(*size))
            }
            None => format!(
                "no named paper would do: check `stock` in [box], which is the thickness of \
                one card, or leave the box out with {}",
                option("parts cards")
            ),
        };
        let (paper, bleed, margin) = (options.paper, options.bleed, options.margin);
        let (front, depth) = (Size::new(room.width, room.height), room.depth);
        let cause = format!(
            "a box of {front}, {depth} deep, does not fit on paper of {paper}, even in two pieces"
        );
        let piece = net::halves(room)[0].size();
        let note = format!(
            "the larger piece is {piece}, before {bleed} of bleed and a margin of {margin}"
        );
        (Diagnostic::error(Code::BoxTooLarge, cause).note(note)).hint(way_out)
    })
}
