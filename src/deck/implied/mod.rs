//! The deck file that a folder of finished pictures implies.

mod measure;

use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Source, option, some_of};
use crate::base::presets::{self, USUAL_DPI};
use crate::base::units::{Length, Size, short_number};
use crate::files::FilePath;
use crate::table::Pictures;
use measure::Measure;

/// The bleeds that pictures are made with: none, metric, MakePlayingCards' and an eighth of an inch.
const BLEEDS: [&str; 4] = ["0mm", "3mm", "0.12in", "0.125in"];
/// The sizes common enough to be told by their shape alone, with their bleeds.
const USUAL_SHAPES: [(&str, &str); 6] = [
    ("poker", "0mm"),
    ("poker", "0.125in"),
    ("bridge", "0mm"),
    ("tarot", "0mm"),
    ("japanese", "0mm"),
    ("trading", "0mm"),
];
/// The half a percent that a template's shape may be out by, then what pictures from the web are.
const MISFITS: [f64; 2] = [0.005, 0.012];
/// So many pictures say which way up the cards are.
const SAMPLED_PICTURES: usize = 9;
/// A picture that records a larger size than this is a photograph, if it is asked to be a card.
const LARGEST_CARD: Size = Size::mm(100.0, 150.0);
const IF_A_SHEET: &str = "if it is a sheet of several cards, `deckpress import` cuts them out";

/// What the deck file would say.
struct Guess {
    size: String,
    bleed: &'static str,
    /// Why it may be wrong, if it may.
    doubt: Option<String>,
}

fn deck_file(size: &str, bleed: &str, crops: bool) -> String {
    let crop = if crops { "crop = true\n" } else { "" };
    format!(
        "format = 1\n\n[card]\nsize = \"{size}\"\nbleed = \"{bleed}\"\n{crop}\n[[cards]]\nfrom = \".\""
    )
}

/// With a size `asked` for, pictures that are not cards are cropped to it.
pub(super) fn source(loader: &mut Loader, asked: Option<Size>) -> Result<Source, Diagnostic> {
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
    if pictures.cards.is_empty() {
        return Err(no_deck(
            "start one with `deckpress new`, or put a picture of each card in the folder".into(),
        ));
    }
    let (first, measure) = typical(&pictures, loader)?;
    let guess = match (guess(&measure), asked) {
        (guess, Some(size)) => for_asked(guess, size),
        (Some(guess), None) => guess,
        (None, None) => return Err(unknown(&measure, &name).at(Place::file(files.name(first)))),
    };
    let text = deck_file(&guess.size, guess.bleed, asked.is_some());
    if let Some(doubt) = guess.doubt {
        let mut warning = Diagnostic::warning(Code::SizeGuessed, doubt).hint(format!(
            "if that is wrong, write `{name}` like this, and change it:\n\n{text}"
        ));
        if presets::card_size(&guess.size).is_ok_and(|size| !is_card(size)) {
            warning = warning.note(IF_A_SHEET);
        }
        if asked.is_none() {
            let option = option("size poker");
            warning = warning.note(format!("{option} crops photographs into cards"));
        }
        loader
            .faults
            .push(warning.at(Place::file(files.name(first))));
    }
    Ok(Source {
        name: format!("{name} (implied by the pictures)").into(),
        text: text.into(),
    })
}

/// The first front that lies the way most of them do, since a card on its side is turned.
fn typical<'p>(
    pictures: &'p Pictures,
    loader: &Loader,
) -> Result<(&'p FilePath, Measure), Diagnostic> {
    let measured = |path: &'p FilePath| match Measure::of(path, loader.files) {
        Ok(measure) => Ok((path, measure)),
        Err(fault) => Err(fault.at(Place::file(loader.files.name(path)))),
    };
    let mut fronts = pictures.cards.iter().map(|(_, front, _)| front);
    let first = measured(fronts.next().expect("there is a card"))?;
    let others = pictures
        .back
        .iter()
        .chain(fronts)
        .take(SAMPLED_PICTURES - 1);
    let is_wide = |(_, measure): &(_, Measure)| measure.pixels.0 > measure.pixels.1;
    // The others' faults are reported when they are drawn.
    let (alike, turned): (Vec<_>, Vec<_>) = (others.filter_map(|path| measured(path).ok()))
        .partition(|other| is_wide(other) == is_wide(&first));
    let is_outvoted = turned.len() + usize::from(is_wide(&first)) > alike.len() + 1;
    Ok((turned.into_iter().next().filter(|_| is_outvoted)).unwrap_or(first))
}

fn is_card(size: Size) -> bool {
    size.fits(LARGEST_CARD) || size.turned().fits(LARGEST_CARD)
}

/// Finished cards keep their own size, to be scaled. Anything else becomes cards of this one.
fn for_asked(guess: Option<Guess>, asked: Size) -> Guess {
    let own = |guess: &Guess| presets::card_size(&guess.size).unwrap_or_default();
    let asked_with = |bleed| Guess {
        size: written(asked),
        bleed,
        doubt: None,
    };
    match guess {
        Some(guess) if guess.doubt.is_none() => guess,
        Some(guess) if misfit(own(&guess), asked.width / asked.height) <= MISFITS[1] => {
            asked_with(guess.bleed)
        }
        Some(guess) if is_card(own(&guess)) => guess,
        _ => asked_with("3mm"),
    }
}

fn guess(measure: &Measure) -> Option<Guess> {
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
    known.or_else(|| {
        MISFITS
            .iter()
            .find_map(|most| by_shape(width / height, *most))
    })
}

fn unknown(measure: &Measure, deck_name: &str) -> Diagnostic {
    let (width, height) = measure.pixels;
    let example = format!("63x{}mm", short_number(63.0 * height / width));
    let (width, height) = (short_number(width), short_number(height));
    let cause = format!(
        "cannot tell the cards' size: this picture has {width} × {height} pixels, and no usual shape"
    );
    Diagnostic::error(Code::SizeUnknown, cause)
        .note(IF_A_SHEET)
        .hint(format!(
            "to crop photographs into cards, build them with {}. For finished cards, write \
         `{deck_name}` like this, with their real size and bleed:\n\n{}",
            option("size poker"),
            deck_file(&example, "0mm", true)
        ))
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

fn misfit(page: Size, ratio: f64) -> f64 {
    (page.width / page.height / ratio - 1.0).abs()
}

fn by_shape(ratio: f64, most_misfit: f64) -> Option<Guess> {
    let fits = |page: Size| misfit(page, ratio) <= most_misfit;
    USUAL_SHAPES.iter().find_map(|(usual, bleed)| {
        let (name, size, trim) = presets().find(|(name, _, trim)| name == usual && fits(trim.grown(length(bleed))))?;
        let edge = if *bleed == "0mm" { "no" } else { bleed };
        let doubt = format!("by this picture's shape, the cards are taken to be {name} size, {trim}, with {edge} bleed");
        Some(Guess { size, bleed, doubt: Some(doubt) })
    })
}
