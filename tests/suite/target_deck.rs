//! A deck drawn to be measured, and the means to find its cards on a scanned page.
//!
//! A card is yellow bleed around a pale blue trim, around a panel that is red on the front and
//! blue on the back. A white bar at the panel's top left is longer for a higher card.

use crate::scan::{Colour, Scan, Spot, difference};
use crate::support::Folder;

pub const CARD: Spot = [52.0, 75.0];
pub const WHITE: Colour = [255, 255, 255];
pub const BLEED: Colour = [250, 225, 40];
pub const TRIM: Colour = [130, 200, 230];
const FRONT: Colour = [210, 40, 40];
const BACK: Colour = [40, 60, 140];
/// From the trim to the panel.
const BORDER: f64 = 2.0;

pub fn deck(cards: usize) -> Folder {
    let hex = |[r, g, b]: Colour| format!("#{r:02x}{g:02x}{b:02x}");
    let face = |panel: Colour| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="58mm" height="81mm" viewBox="0 0 58 81">
              <rect width="58" height="81" fill="{}"/>
              <rect x="3" y="3" width="52" height="75" fill="{}"/>
              <rect x="5" y="5" width="48" height="71" fill="{}"/>
              <rect x="9" y="9" width="8" data-set-width="{{{{ 8 + 2 * n }}}}" height="5" fill="white"/>
            </svg>"#,
            hex(BLEED),
            hex(TRIM),
            hex(panel)
        )
    };
    let deck = format!(
        r#"format = 1
        [deck]
        name = "Targets"
        [card]
        size = "52x75mm"
        front = "front.svg"
        back = "back.svg"
        [[cards]]
        id = "c{{{{ n }}}}"
        each = {{ n = "1..{cards}" }}
        "#
    );
    Folder::with(&[
        ("deck.toml", &deck),
        ("front.svg", &face(FRONT)),
        ("back.svg", &face(BACK)),
    ])
}

/// Whether a colour is this one, allowing for a trip through CMYK.
pub fn is(colour: Colour, expected: Colour) -> bool {
    difference(colour, expected) < 50
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    pub number: usize,
    pub is_front: bool,
    /// The least and the greatest corner of the trim.
    pub trim: [Spot; 2],
    /// The direction of the card's top edge from its middle.
    pub up: Spot,
}

impl Found {
    pub fn middle(&self) -> Spot {
        middle(self.trim)
    }
}

fn middle([least, most]: [Spot; 2]) -> Spot {
    [0, 1].map(|axis| (least[axis] + most[axis]) / 2.0)
}

/// The edges of the patch of one colour around a spot, found by walking out from it.
fn patch(scan: &Scan, from: Spot) -> [Spot; 2] {
    let colour = scan.at(from);
    [-0.25, 0.25].map(|step| {
        [0, 1].map(|axis| {
            let mut spot = from;
            while is(scan.at(spot), colour) {
                spot[axis] += step;
            }
            scan.edge(spot, axis, 0.7)
        })
    })
}

fn grid([least, most]: [Spot; 2]) -> impl Iterator<Item = Spot> {
    let steps = move |axis: usize| {
        let all = (0..).map(move |step| least[axis] + 1.5 * f64::from(step));
        all.take_while(move |&at| at < most[axis])
    };
    steps(1).flat_map(move |y| steps(0).map(move |x| [x, y]))
}

/// Every card on a page, by number.
pub fn cards(scan: &Scan) -> Vec<Found> {
    let is_amid = |[x, y]: Spot, colour| {
        let around = [[x, y], [x - 1.0, y - 1.0], [x + 1.0, y + 1.0]];
        around.into_iter().all(|spot| is(scan.at(spot), colour))
    };
    let mut found: Vec<Found> = Vec::new();
    for spot in grid([[0.0; 2], scan.size]) {
        let is_front = is_amid(spot, FRONT);
        let holds =
            |card: &Found| (0..2).all(|i| (card.trim[0][i]..card.trim[1][i]).contains(&spot[i]));
        if !(is_front || is_amid(spot, BACK)) || found.iter().any(holds) {
            continue;
        }
        // The first spot is by a corner of the panel, so the walk from it passes clear of the bar.
        let panel = patch(scan, spot);
        let in_bar = grid(panel)
            .find(|&spot| is_amid(spot, WHITE))
            .expect("no bar");
        let bar = patch(scan, in_bar);
        let length = (bar[1][0] - bar[0][0]).max(bar[1][1] - bar[0][1]);
        let is_near_start = [0, 1].map(|axis| middle(bar)[axis] < middle(panel)[axis]);
        let up = match is_near_start {
            [true, true] => [0.0, -1.0],
            [false, true] => [1.0, 0.0],
            [false, false] => [0.0, 1.0],
            [true, false] => [-1.0, 0.0],
        };
        let lies_across = bar[1][0] - bar[0][0] > bar[1][1] - bar[0][1];
        assert_eq!(
            lies_across,
            up[0] == 0.0,
            "the card at {spot:?} is mirrored"
        );
        found.push(Found {
            number: ((length - 8.0) / 2.0).round() as usize,
            is_front,
            trim: [
                panel[0].map(|at| at - BORDER),
                panel[1].map(|at| at + BORDER),
            ],
            up,
        });
    }
    found.sort_by_key(|card| card.number);
    found
}
