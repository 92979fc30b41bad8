//! Finds room for a box on the paper: whole if it can be, turned if it must be, or else in halves.

use super::legend::{HALO, KEY};
use super::net::{self, Net, Room};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::{PAPERS, paper_name};
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Options;
use crate::scene::Turn;

/// The legend takes this much, if the sheet has it to spare.
const LEGEND: Length = Length::mm(28.0);

/// A net on its sheet.
pub(super) struct Fitted {
    pub net: Net,
    /// The net's bounds on the page, without bleed.
    area: Rect,
    /// A quarter turn clockwise.
    is_turned: bool,
    pub legend: Rect,
}

impl Fitted {
    fn new(net: Net, paper: Size, options: &Options) -> Option<Self> {
        let printable = Rect::at_origin(paper).grown(-options.margin);
        let edge = options.bleed.max(HALO);
        let room = Size::new(printable.width(), printable.height() - KEY);
        let (is_turned, size) = [(false, net.size()), (true, net.size().turned())]
            .into_iter()
            .find(|(_, size)| size.grown(edge).fits(room))?;
        let spare = printable.height() - size.grown(edge).height;
        let top = printable.top + edge + (spare - LEGEND).max(Length::ZERO) / 2.0;
        let area = Rect::new(Point::new((paper.width - size.width) / 2.0, top), size);
        let legend = Rect {
            top: area.bottom + edge,
            ..printable
        };
        Some(Self {
            net,
            area,
            is_turned,
            legend,
        })
    }

    /// From the net to the page.
    pub fn point(&self, Point { x, y }: Point) -> Point {
        if self.is_turned {
            Point::new(self.area.right - y, self.area.top + x)
        } else {
            Point::new(self.area.left + x, self.area.top + y)
        }
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        let at = |corner| Rect::new(self.point(corner), Size::default());
        at(rect.corner()).union(at(Point::new(rect.right, rect.bottom)))
    }

    pub fn turn(&self, turn: Turn) -> Turn {
        match turn {
            _ if !self.is_turned => turn,
            Turn::Upright => Turn::Right,
            Turn::Right => Turn::Half,
            Turn::Half => Turn::Left,
            Turn::Left => Turn::Upright,
        }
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
                format!("`--paper {name}` ({}, {size}) would do", paper_name(*size))
            }
            None => "no named paper would do: check `stock` in [box], which is the thickness of \
                one card, or leave the box out with `--parts cards`"
                .into(),
        };
        let cause = format!(
            "a box of {}, {} deep, does not fit on paper of {}, even in two pieces",
            Size::new(room.width, room.height),
            room.depth,
            options.paper
        );
        let note = format!(
            "the larger piece is {}, before {} of bleed and a margin of {}",
            net::halves(room)[0].size(),
            options.bleed,
            options.margin
        );
        (Diagnostic::error(Code::BoxTooLarge, cause).note(note)).hint(way_out)
    })
}
