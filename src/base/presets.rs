//! The printer's words, which deck files and the command line share: named sizes and layouts.

use crate::base::diagnostic::nearest;
use crate::base::units::Size;

pub(crate) const PAPERS: &[(&str, Size)] = &[
    ("a5", Size::mm(148.0, 210.0)),
    ("a4", Size::mm(210.0, 297.0)),
    ("letter", Size::mm(215.9, 279.4)),
    ("legal", Size::mm(215.9, 355.6)),
    ("sra4", Size::mm(225.0, 320.0)),
    ("tabloid", Size::mm(279.4, 431.8)),
    ("a3", Size::mm(297.0, 420.0)),
    ("sra3", Size::mm(320.0, 450.0)),
    ("super-b", Size::mm(330.2, 482.6)),
    ("a2", Size::mm(420.0, 594.0)),
    ("a1", Size::mm(594.0, 841.0)),
    ("a0", Size::mm(841.0, 1189.0)),
];

pub(crate) const CARDS: &[(&str, Size)] = &[
    ("poker", Size::mm(63.5, 88.9)),
    ("trading", Size::mm(63.0, 88.0)),
    ("bridge", Size::mm(57.15, 88.9)),
    ("japanese", Size::mm(59.0, 86.0)),
    ("euro", Size::mm(59.0, 92.0)),
    ("us-standard", Size::mm(56.0, 87.0)),
    ("mini", Size::mm(44.45, 63.5)),
    ("mini-american", Size::mm(41.0, 63.0)),
    ("mini-euro", Size::mm(44.0, 68.0)),
    ("tarot", Size::mm(70.0, 120.0)),
    ("jumbo", Size::mm(88.9, 139.7)),
];

/// The resolutions that cards' pictures are made at.
pub(crate) const USUAL_DPI: [f64; 4] = [300.0, 600.0, 800.0, 1200.0];

/// Reads a paper's name or size.
pub(crate) fn paper(text: &str) -> Result<Size, String> {
    named_size(text, PAPERS, "paper")
}

/// Reads a card's size, or the name of one.
pub(crate) fn card_size(text: &str) -> Result<Size, String> {
    named_size(text, CARDS, "card size")
}

/// A paper's name if it has one, or else its size.
pub(crate) fn paper_name(size: Size) -> String {
    match PAPERS.iter().find(|(_, paper)| paper.is_close(size)) {
        Some((name, _)) if name.ends_with(|c: char| c.is_ascii_digit()) => name.to_uppercase(),
        Some((name, _)) => name[..1].to_uppercase() + &name[1..],
        None => size.to_string(),
    }
}

fn named_size(text: &str, presets: &[(&str, Size)], what: &str) -> Result<Size, String> {
    let name = text.trim().to_lowercase().replace([' ', '_'], "-");
    if !name.starts_with(char::is_alphabetic) {
        return text.parse();
    }
    let found = presets.iter().find(|(preset, _)| *preset == name);
    found.map(|(_, size)| *size).ok_or_else(|| {
        let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
        match nearest(&name, names.iter().copied()) {
            Some(near) => format!("unknown {what} `{text}`; did you mean `{near}`?"),
            None => format!(
                "unknown {what} `{text}`; give a size such as `100x150mm`, or one of {}",
                names.join(", ")
            ),
        }
    })
}

/// How cards are arranged on the paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    /// Each card has its own bleed
    #[default]
    Grid,
    /// Cards share their cuts, with bleed around the block
    Tight,
    /// Front and back on one side of the paper, to fold and glue
    Fold,
    /// One side of one card on each page
    Single,
}

/// The edge about which the printer turns the paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Flip {
    /// Like a page of a book
    #[default]
    Long,
    /// Like a page of a notepad
    Short,
}

/// One of the things that make up a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Part {
    /// The sheets of cards
    Cards,
    /// The rules, as pages
    Rulebook,
    /// A tuck box, to cut and fold
    Box,
    /// The cards, the box, and the rulebook if the deck has one
    All,
}

/// One side of a card or of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The side that a card is played by.
    Front,
    /// The other.
    Back,
}

impl Side {
    /// The front, then the back.
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Back => "back",
        }
    }
}

/// Which sides of the cards to put out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sides {
    /// Fronts and backs
    #[default]
    Both,
    /// Only the fronts
    Front,
    /// Only the backs
    Back,
}

impl Sides {
    pub(crate) fn includes(self, side: Side) -> bool {
        !matches!(
            (self, side),
            (Self::Front, Side::Back) | (Self::Back, Side::Front)
        )
    }
}

/// What shows where to cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Marks {
    /// Crop marks and bleed marks around the block of cards
    #[default]
    Crop,
    /// A small cross at each corner of each card
    Crosses,
    /// A line along the whole of each cut, for scissors
    Lines,
    /// Registration marks for a cutting machine
    Registration,
    /// Only the cards: no marks, label or ruler
    None,
}

/// The order of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Order {
    /// Each front, then its back, for a printer that turns the paper itself
    #[default]
    Duplex,
    /// All the fronts, then all the backs, for turning the stack by hand
    Stack,
    /// All the fronts, then the backs from last to first
    StackReversed,
    /// Each back, then its front
    BackFirst,
}

/// A kind of image file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// ID.front.png and ID.back.png
    #[default]
    Png,
    /// ID.front.svg and ID.back.svg, with text as outlines
    Svg,
    /// Images and a saved object for Tabletop Simulator
    Tts,
}
