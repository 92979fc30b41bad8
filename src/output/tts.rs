//! Tabletop Simulator: how cards are packed into images, and the saved object that deals them.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::raster::View;
use crate::base::outline::Shape;
use crate::base::units::{Length, Rect, Size};
use crate::deck::Card;

const MOST_PIXELS: u32 = 4096;
const MOST_COLUMNS: u32 = 10;
const MOST_ROWS: u32 = 7;
const LEAST_SIDE: u32 = 2;
/// At scale 1 every card is as high as a poker card, which is about so many of the table's units.
const USUAL_HEIGHT: Length = Length::mm(88.9);
const USUAL_UNITS: f64 = 3.1;
const GAP_UNITS: f64 = 0.5;
const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// The cells of one image. Each is a whole number of pixels, so that there are no seams.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub cell: View,
    pub columns: u32,
    pub rows: u32,
}

impl Grid {
    /// The largest grid for cards of this size. Cards too large for two by two are scaled down.
    pub fn largest(card: Size, dpi: f64) -> Self {
        let dpi =
            dpi.min(f64::from(MOST_PIXELS / LEAST_SIDE) / card.width.max(card.height).to_inches());
        let [width, height] =
            [card.width, card.height].map(|side| (side.to_inches() * dpi).round().max(1.0) as u32);
        Self {
            cell: View::filling(Rect::at_origin(card), width, height),
            columns: (MOST_PIXELS / width).min(MOST_COLUMNS),
            rows: (MOST_PIXELS / height).min(MOST_ROWS),
        }
    }

    pub fn capacity(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// No more of this grid than `cards` need.
    pub fn cut_to(self, cards: usize) -> Self {
        let columns = self.columns.min(cards as u32).max(LEAST_SIDE);
        Self {
            columns,
            rows: (cards as u32).div_ceil(columns).max(LEAST_SIDE),
            ..self
        }
    }

    /// The top left pixel of a cell.
    pub fn corner(self, cell: usize) -> (u32, u32) {
        (
            cell as u32 % self.columns * self.cell.width,
            cell as u32 / self.columns * self.cell.height,
        )
    }
}

pub(crate) struct Image {
    pub grid: Grid,
    /// Of the fronts, and of the backs.
    pub urls: [String; 2],
    /// Whether the back's image is a grid too, and not one card.
    pub has_unique_backs: bool,
    pub card_type: u8,
    /// The name and the count of the card in each cell.
    pub cards: Vec<(String, u32)>,
    /// Of each of its cards.
    pub size: Size,
}

/// The game's number for the outline to which it cuts a card. Its usual card, 0, is rounded.
pub(crate) fn card_type(card: &Card) -> u8 {
    let is_rounded = card.corners.map(|radius| radius > Length::ZERO);
    match card.shape {
        Shape::Rectangle if is_rounded.unwrap_or(!card.is_tiled) => 0,
        Shape::Rectangle => 1,
        Shape::Hex if is_rounded == Some(true) => 2,
        Shape::Hex => 3,
        Shape::Circle => 4,
    }
}

/// One stack for each size and shape, from left to right. The images of one stack are neighbours.
pub(crate) fn saved_object(name: &str, images: &[Image]) -> Value {
    let (mut stacks, mut first, mut right_edge) = (Vec::new(), 1, None);
    let is_alike = |a: &Image, b: &Image| a.size.is_close(b.size) && a.card_type == b.card_type;
    let sizes = Vec::from_iter(images.chunk_by(is_alike));
    for images in &sizes {
        let size = images[0].size;
        let half_width = size.width / USUAL_HEIGHT * USUAL_UNITS / 2.0;
        let x = right_edge.map_or(0.0, |edge: f64| edge + GAP_UNITS + half_width);
        right_edge = Some(x + half_width);
        let [x, scale] = [x, size.height / USUAL_HEIGHT].map(|it| (it * 1e4).round() / 1e4);
        // Face down.
        let transform = json!({
            "posX": x, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180,
            "scaleX": scale, "scaleY": 1, "scaleZ": scale,
        });
        let nickname = match sizes.len() {
            1 => name.to_owned(),
            _ => format!("{name} ({size})"),
        };
        stacks.push(stack(&nickname, images, first, &transform));
        first += images.len();
    }
    json!({ "SaveName": name, "ObjectStates": stacks })
}

/// `first` is the number of the first image.
fn stack(name: &str, images: &[Image], first: usize, transform: &Value) -> Value {
    let (mut sheets, mut ids, mut cards) = (Map::new(), Vec::new(), Vec::new());
    for (number, image) in (first..).zip(images) {
        let mut sheet = json!({
            "FaceURL": image.urls[0],
            "BackURL": image.urls[1],
            "NumWidth": image.grid.columns,
            "NumHeight": image.grid.rows,
            // Otherwise the last cell would be taken for the face of a hidden card.
            "BackIsHidden": true,
            "UniqueBack": image.has_unique_backs,
        });
        if image.card_type != 0 {
            sheet["Type"] = image.card_type.into();
        }
        for (id, (name, count)) in (number * 100_usize..).zip(&image.cards) {
            let card =
                json!({ "Name": "Card", "Nickname": name, "CardID": id, "Transform": transform });
            ids.extend(std::iter::repeat_n(id, *count as usize));
            cards.extend(std::iter::repeat_n(card, *count as usize));
        }
        sheets.insert(number.to_string(), sheet);
    }
    // The game has no deck of one card.
    if let [card] = &mut cards[..] {
        card["CustomDeck"] = sheets.into();
        return card.take();
    }
    json!({
        "Name": "DeckCustom",
        "Transform": transform,
        "Nickname": name,
        "DeckIDs": ids,
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    })
}

/// Where the game will find an image: in a folder on the web, or else in one on this computer.
pub(crate) fn link(web: Option<&str>, folder: Option<&Path>, name: &str) -> String {
    match (web, folder.map(|folder| folder.join(name))) {
        (Some(web), _) => format!(
            "{}/{}",
            web.trim_end_matches('/'),
            utf8_percent_encode(name, ESCAPED_IN_URL)
        ),
        // The game takes whatever follows `file:///` as a path, with no escapes.
        (None, Some(path)) => {
            let path = std::path::absolute(&path).unwrap_or(path);
            format!(
                "file:///{}",
                path.to_string_lossy()
                    .replace('\\', "/")
                    .trim_start_matches('/')
            )
        }
        (None, None) => name.into(),
    }
}
