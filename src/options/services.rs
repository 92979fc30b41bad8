//! The one table of card-printing services, and of what each asks for.

use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::presets;
use crate::base::units::{Length, Size};

/// A card this near to a service's size is taken for it: 63 × 88 mm is poker.
const NEAR: f64 = 0.02;
const POKER: (&str, Size) = ("poker", Size::mm(63.5, 88.9));
const TAROT: (&str, Size) = ("tarot", Size::mm(69.85, 120.65));

/// A firm that prints cards to order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
#[non_exhaustive]
pub enum Service {
    /// MakePlayingCards, which takes images
    #[cfg_attr(feature = "cli", value(alias = "mpc"))]
    MakePlayingCards,
    /// The Game Crafter, which takes images
    #[cfg_attr(feature = "cli", value(aliases = ["tgc", "gamecrafter"]))]
    TheGameCrafter,
    /// DriveThruCards, which takes a PDF
    #[cfg_attr(feature = "cli", value(aliases = ["dtc", "drivethru"]))]
    DriveThruCards,
}

#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub name: &'static str,
    pub bleed: Length,
    /// A service with a limit takes a press PDF. The others take PNG files at 300 dpi.
    pub ink_limit: Option<u16>,
    /// As they are cut.
    sizes: &'static [(&'static str, Size)],
}

impl Service {
    pub(crate) fn terms(self) -> Terms {
        const GAME_CRAFTER: &[(&str, Size)] = &[
            POKER,
            ("bridge", Size::mm(57.15, 88.9)),
            ("mini", Size::mm(44.45, 63.5)),
            TAROT,
            ("jumbo", Size::mm(88.9, 139.7)),
        ];
        let (name, inches, ink_limit, sizes) = match self {
            Self::MakePlayingCards => ("MakePlayingCards", 0.12, None, &[POKER, TAROT][..]),
            Self::TheGameCrafter => ("The Game Crafter", 0.125, None, GAME_CRAFTER),
            Self::DriveThruCards => ("DriveThruCards", 0.125, Some(240), &[POKER][..]),
        };
        Terms {
            name,
            bleed: Length::inches(inches),
            ink_limit,
            sizes,
        }
    }

    /// The size to which a card is cut: the one `wanted`, or else the one that is nearly its own.
    /// It is on its side for a card that is.
    pub(crate) fn cut(self, card: Size, wanted: Option<&str>) -> Result<Size, Diagnostic> {
        let Terms {
            sizes, ink_limit, ..
        } = self.terms();
        let turned = |size: Size| size.lying_as(card);
        let Some(wanted) = wanted else {
            let is_near = |cut: &Size| {
                [card.width / cut.width, card.height / cut.height]
                    .iter()
                    .all(|ratio| (ratio - 1.0).abs() <= NEAR)
            };
            return sizes
                .iter()
                .map(|(_, size)| turned(*size))
                .find(is_near)
                .ok_or_else(|| {
                    let sold = sizes
                        .iter()
                        .map(|(name, size)| format!("{name} ({})", turned(*size)));
                    let cause = format!("this service has no preset for cards of {card}");
                    Diagnostic::error(Code::ServiceSize, cause)
                        .note(format!("it has {}", sold.collect::<Vec<_>>().join(", ")))
                        .hint(format!(
                            "add {}, or another size that it sells, to scale the cards to it",
                            option("service-size poker")
                        ))
                });
        };
        match sizes
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim()))
        {
            Some((_, size)) => Ok(turned(*size)),
            // A PDF states its own size, so it can be of any.
            None if ink_limit.is_some() => presets::card_size(wanted)
                .map(turned)
                .map_err(Diagnostic::usage),
            None => Err(
                Diagnostic::usage(format!("this service has no size `{wanted}`"))
                    .suggest(wanted, sizes.iter().map(|(name, _)| *name)),
            ),
        }
    }
}
