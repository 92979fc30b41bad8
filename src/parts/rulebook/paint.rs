//! Puts strips on a page.

use super::galley::Galley;
use super::strip::{CallOut, Item, Strip, area, height};
use crate::base::units::{Length, Rect, Size};
use crate::parts::{colour, overlay, shapes};
use crate::scene::{Layer, Mark, Page, Pen, PlacedFace, Turn};

const CARD_EDGE: Pen = Pen::solid(Length::pt(0.35), 0.45);
/// The bar down the side of a call-out, in points.
const BAR: f32 = 2.2;
/// The spaces between blocks grow by up to this share, to bring a column down to the foot.
const MOST_STRETCH: f32 = 0.6;

/// The items of a column whose top left corner is the origin. It is stretched to `foot`, if given.
pub(super) fn column(galley: &Galley, strips: &[Strip], foot: Option<f32>) -> Vec<Item> {
    let gaps: f32 = strips.iter().skip(1).map(|strip| strip.gap).sum();
    let stretch = foot.map(|foot| (foot - height(strips)) / gaps);
    let stretch = stretch.filter(|it| (0.0..=MOST_STRETCH).contains(it));
    let head = strips.first().and_then(|first| first.head.as_deref());
    let (mut items, mut y) = (Vec::new(), 0.0);
    let mut call_outs: Vec<(CallOut, f32, f32)> = Vec::new();
    for (index, strip) in head.into_iter().chain(strips).enumerate() {
        if index > 0 {
            y += strip.gap * (1.0 + stretch.unwrap_or_default());
        }
        items.extend(strip.items.iter().map(|item| item.clone().moved(0.0, y)));
        for call_out in &strip.call_outs {
            match call_outs.iter_mut().find(|(open, ..)| open == call_out) {
                Some((.., bottom)) => *bottom = y + strip.height,
                None => call_outs.push((*call_out, y, y + strip.height)),
            }
        }
        y += strip.height;
    }
    let mut grounds = Vec::new();
    for (CallOut { left, width, .. }, top, bottom) in call_outs {
        let fill = |width, colour| Item::Fill(area(left, top, width, bottom - top), colour);
        if !galley.faces.deck.low_ink {
            grounds.push(fill(width, galley.tint(0.1)));
        }
        grounds.push(fill(BAR, galley.tint(1.0)));
    }
    grounds.extend(items);
    grounds
}

pub(super) fn page(items: Vec<Item>, paper: Size, printable: Rect) -> Page {
    let (mut fills, mut words) = (String::new(), Vec::new());
    let (mut pictures, mut edges) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::Text(layer) => words.push(layer),
            Item::Picture(face, at) => {
                pictures.push(Layer::Face(PlacedFace::new(face, at, at, Turn::Upright)))
            }
            Item::Edge(rect) => edges.push(rect),
            Item::Fill(rect, fill) => {
                let [x, y, width, height] =
                    [rect.left, rect.top, rect.width(), rect.height()].map(Length::to_f32);
                let fill = colour::hex(fill);
                fills += &format!(
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
                );
            }
        }
    }
    let mut page = Page::blank(paper);
    let layers = shapes(&fills, paper).into_iter().chain(words);
    page.layers.push(overlay(layers, paper, printable));
    page.layers.append(&mut pictures);
    if !edges.is_empty() {
        page.layers
            .push(Layer::marks([Mark::rects(CARD_EDGE, edges)]));
    }
    page
}
