//! The images that card-printing services ask for.

use clap::ValueEnum;

use super::raster::View;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::{Length, Rect, Size};

pub(crate) const DPI: f64 = 300.0;
/// A card this near to a service's size is taken for it: 63 × 88 mm is poker.
const NEAR: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Service {
    /// MakePlayingCards
    #[value(name = "makeplayingcards", alias = "mpc")]
    MakePlayingCards,
    /// The Game Crafter
    #[value(name = "thegamecrafter", aliases = ["tgc", "gamecrafter"])]
    TheGameCrafter,
}

impl Service {
    /// The bleed, and each product's name, width and height with that bleed, in pixels.
    fn products(self) -> (f64, &'static [(&'static str, u32, u32)]) {
        match self {
            Self::MakePlayingCards => (36.0, &[("poker", 822, 1122), ("tarot", 897, 1497)]),
            Self::TheGameCrafter => (
                37.5,
                &[
                    ("poker", 825, 1125),
                    ("bridge", 750, 1125),
                    ("mini", 600, 825),
                    ("tarot", 900, 1500),
                    ("jumbo", 1125, 1725),
                ],
            ),
        }
    }

    /// How a card is drawn for `product`, or else for the product of its size, and the bleed that
    /// this takes. The card is as large as fits the product's cut, and is never stretched.
    pub fn view(self, card: Size, product: Option<&str>) -> Result<(View, Length), Diagnostic> {
        let (bleed, products) = self.products();
        let names = || products.iter().map(|(name, ..)| *name);
        let length = |pixels: f64| Length::inches(pixels / DPI);
        let turned = |&(_, width, height): &(&str, u32, u32)| {
            if card.width > card.height {
                (height, width)
            } else {
                (width, height)
            }
        };
        let cut = |(width, height): (u32, u32)| {
            Size::new(
                length(f64::from(width) - 2.0 * bleed),
                length(f64::from(height) - 2.0 * bleed),
            )
        };
        let is_near = |cut: Size| {
            (card.width / cut.width - 1.0)
                .abs()
                .max((card.height / cut.height - 1.0).abs())
                <= NEAR
        };
        let (width, height) = match product {
            Some(wanted) => products
                .iter()
                .find(|(name, ..)| name.eq_ignore_ascii_case(wanted.trim()))
                .map(turned)
                .ok_or_else(|| {
                    Diagnostic::usage(format!("this service has no size `{wanted}`"))
                        .suggest(wanted, names())
                })?,
            None => products
                .iter()
                .map(turned)
                .find(|pixels| is_near(cut(*pixels)))
                .ok_or_else(|| {
                    let sizes: Vec<String> = products
                        .iter()
                        .map(|product| format!("{} ({})", product.0, cut(turned(product))))
                        .collect();
                    Diagnostic::error(
                        Code::ServiceSize,
                        format!("this service has no preset for cards of {card}"),
                    )
                    .note(format!("it has {}", sizes.join(", ")))
                    .hint(
                        "add `--service-size poker`, or another of these, to scale the cards to it",
                    )
                })?,
        };
        let room = cut((width, height));
        let scale = (room.width / card.width).min(room.height / card.height);
        let across = (length(width.into()) / scale - card.width) / 2.0;
        let down = (length(height.into()) / scale - card.height) / 2.0;
        let area = Rect {
            left: -across,
            top: -down,
            right: card.width + across,
            bottom: card.height + down,
        };
        Ok((View::filling(area, width, height), across.max(down)))
    }
}
