//! The deck file that a folder of finished pictures implies.

mod measure;

use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Source, some_of};
use crate::base::presets;
use crate::base::units::{Length, Size, short_number};
use crate::files::FilePath;
use crate::table::Pictures;
use measure::Measure;

/// The bleeds that pictures are made with: none, metric, MakePlayingCards' and an eighth of an inch.
const BLEEDS: [&str; 4] = ["0mm", "3mm", "0.12in", "0.125in"];
/// The resolutions that pictures are made at, for those that do not record theirs.
const USUAL_DPI: [f64; 4] = [300.0, 600.0, 800.0, 1200.0];
/// The sizes common enough to be told by their shape alone, with their bleeds.
const USUAL_SHAPES: [(&str, &str); 5] = [
    ("poker", "0mm"),
    ("poker", "0.125in"),
    ("bridge", "0mm"),
    ("tarot", "0mm"),
    ("japanese", "0mm"),
];

/// What the deck file would say.
struct Guess {
    size: String,
    bleed: &'static str,
    /// Why it may be wrong, if it may.
    doubt: Option<String>,
}

fn deck_file(size: &str, bleed: &str) -> String {
    format!(
        "format = 1\n\n[card]\nsize = \"{size}\"\nbleed = \"{bleed}\"\n\n[[cards]]\nfrom = \".\""
    )
}

pub(super) fn source(loader: &mut Loader) -> Result<Source, Diagnostic> {
    let files = loader.files;
    let name = files.name(loader.file);
    let folder = files.resolve(loader.file, ".")?;
    let beside = files.list(&folder);
    let others: Vec<_> = (beside.iter().filter(|path| path.extension() == "toml"))
        .map(|path| files.name(path))
        .collect();
    let no_deck = |hint: String| {
        Diagnostic::error(Code::DeckMissing, format!("there is no `{name}`")).hint(hint)
    };
    if !others.is_empty() {
        return Err(no_deck(format!(
            "name the deck file itself: {}",
            some_of(&others, 5)
        )));
    }
    let pictures = Pictures::find(files, &folder, &mut loader.faults);
    let has_pictures = |inner: &&FilePath| {
        !Pictures::find(files, inner, &mut Diagnostics::default())
            .cards
            .is_empty()
    };
    for inner in pictures.other_folders.iter().filter(has_pictures) {
        let cause = format!("the pictures in `{}` are not printed", files.name(inner));
        loader.faults.push(Diagnostic::warning(Code::PictureSkipped, cause).hint(
            "move them up if they are cards, or give each folder a `[[cards]]` table with `from` in a deck.toml",
        ));
    }
    let Some((_, first, _)) = pictures.cards.first() else {
        return Err(no_deck(
            "start one with `deckpress new`, or put a picture of each card in the folder".into(),
        ));
    };
    let guess = guess(first, loader)?;
    let text = deck_file(&guess.size, guess.bleed);
    if let Some(doubt) = guess.doubt {
        let warning = Diagnostic::warning(Code::SizeGuessed, doubt).hint(format!(
            "if that is wrong, write `{name}` like this, and change it:\n\n{text}"
        ));
        loader
            .faults
            .push(warning.at(Place::file(files.name(first))));
    }
    Ok(Source {
        name: format!("{name} (implied by the pictures)").into(),
        text: text.into(),
    })
}

fn guess(first: &FilePath, loader: &Loader) -> Result<Guess, Diagnostic> {
    let place = Place::file(loader.files.name(first));
    let measure = Measure::of(first, loader.files).map_err(|fault| fault.at(place.clone()))?;
    let (width, height) = measure.pixels;
    let at = |dpi: f64| {
        (
            Size::new(Length::inches(width / dpi), Length::inches(height / dpi)),
            Length::inches(1.0 / dpi),
        )
    };
    let known = match measure.dpi {
        Some(dpi) => preset(at(dpi)).or_else(|| as_measured(at(dpi))),
        None => USUAL_DPI.into_iter().find_map(|dpi| preset(at(dpi))),
    };
    known.or_else(|| by_shape(width / height)).ok_or_else(|| {
        let (width, height) = (short_number(width), short_number(height));
        let cause = format!("cannot tell the cards' size: this picture has {width} × {height} pixels, and no usual shape");
        let example = format!("63x{}mm", short_number(63.0 * measure.pixels.1 / measure.pixels.0));
        let file = loader.files.name(loader.file);
        let hint = format!("write `{file}` like this, with the real size and bleed:\n\n{}", deck_file(&example, "0mm"));
        Diagnostic::error(Code::SizeUnknown, cause).hint(hint).at(place)
    })
}

/// Every preset, upright and on its side, with how to write it.
fn presets() -> impl Iterator<Item = (&'static str, String, Size)> {
    (presets::CARDS.iter()).flat_map(|(name, size)| {
        [
            (*name, name.to_string(), *size),
            (*name, written(size.turned()), size.turned()),
        ]
    })
}

fn written(size: Size) -> String {
    format!(
        "{}x{}mm",
        short_number(size.width.to_mm()),
        short_number(size.height.to_mm())
    )
}

fn length(bleed: &str) -> Length {
    bleed.parse().unwrap_or_default()
}

/// The preset and bleed that make a page of this size, to within a pixel or two.
fn preset((page, pixel): (Size, Length)) -> Option<Guess> {
    let tolerance = (pixel * 1.5).max(Length::mm(0.1)).min(Length::mm(0.3));
    let error = |size: Size| {
        (size.width - page.width)
            .abs()
            .max((size.height - page.height).abs())
    };
    presets()
        .flat_map(|(_, size, trim)| {
            BLEEDS.map(|bleed| (error(trim.grown(length(bleed))), size.clone(), bleed))
        })
        .filter(|(error, ..)| error.fits(tolerance))
        .min_by(|a, b| a.0.to_pt().total_cmp(&b.0.to_pt()))
        .map(|(_, size, bleed)| Guess {
            size,
            bleed,
            doubt: None,
        })
}

/// The size that the picture itself records, if a card could have it.
fn as_measured((page, pixel): (Size, Length)) -> Option<Guess> {
    // Whole pixels cannot hit a whole number of millimetres.
    let tidy = |side: Length| {
        Some(Length::mm(side.to_mm().round()))
            .filter(|whole| (*whole - side).abs().fits(pixel.min(Length::mm(0.1))))
    };
    let size = Size::new(
        tidy(page.width).unwrap_or(page.width),
        tidy(page.height).unwrap_or(page.height),
    );
    (Size::mm(20.0, 20.0).fits(size) && size.fits(Size::mm(200.0, 200.0))).then(|| Guess {
        size: written(size),
        bleed: "0mm",
        doubt: Some(format!(
            "the cards are taken to be {size}, as this picture measures, with no bleed"
        )),
    })
}

fn by_shape(ratio: f64) -> Option<Guess> {
    // The same half a percent that a template's shape may be out by.
    let fits = |page: Size| (page.width / page.height / ratio - 1.0).abs() <= 0.005;
    USUAL_SHAPES.iter().find_map(|(usual, bleed)| {
        let (name, size, trim) = presets().find(|(name, _, trim)| name == usual && fits(trim.grown(length(bleed))))?;
        let edge = if *bleed == "0mm" { "no" } else { bleed };
        let doubt = format!("by this picture's shape, the cards are taken to be {name} size, {trim}, with {edge} bleed");
        Some(Guess { size, bleed, doubt: Some(doubt) })
    })
}
