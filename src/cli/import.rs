//! `deckpress import`: cuts PDFs and pictures of sheets into a deck.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::{Console, Failure, Outcome};
use super::destination::{is_stdout, shown};
use super::new::as_typed;
use super::progress::with_bar;
use super::sheet_args::Given;
use crate::api::wording::{counted, listed, short_number};
use crate::api::{self, Backs, Code, Error, Import, ImportOptions, ImportPage, Imported, PageRole};

/// A little over the library's limit, so that it can say so.
const MOST_BYTES_READ: u64 = (512 << 20) + 1;

#[derive(clap::Args)]
#[command(
    after_help = "It finds the cards and their backs by itself. The options are for when it says that it cannot."
)]
pub(super) struct Args {
    /// PDFs, or PNG, JPEG or WebP pictures of sheets
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// The folder to write the deck in; no file in it is overwritten
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// The only pages to read, such as 2-9 or 1,3,6-, counted on through all the files
    #[arg(long)]
    pages: Option<String>,
    /// The columns and rows of a full page, such as 3x3
    #[arg(long, value_name = "CxR")]
    grid: Option<String>,
    /// The cards' size, such as poker or 63x88mm; cards of that shape are scaled to it
    #[arg(long)]
    size: Option<String>,
    /// The first card's top left corner, such as 10.5mm,16.5mm [default: the grid is centred]
    #[arg(long, value_name = "X,Y")]
    corner: Option<String>,
    /// From one card's cut to the next, such as 6mm, or 6mm,0mm across and down
    #[arg(long, value_name = "LENGTH")]
    gap: Option<String>,
    /// Where the backs are: none, last, duplex, duplex-short, next, fold, beside, or a file of them
    #[arg(long, value_name = "WHERE")]
    backs: Option<PathBuf>,
    /// The pages of backs, such as 4,8; each serves the fronts before it
    #[arg(long, value_name = "PAGES")]
    back_pages: Option<String>,
}

pub(super) fn run(mut args: Args, console: &mut Console) -> Outcome {
    let mut options = ImportOptions::default()
        .given(args.pages, ImportOptions::pages)
        .given(args.grid, ImportOptions::grid)
        .given(args.size, ImportOptions::size)
        .given(args.corner, ImportOptions::corner)
        .given(args.gap, ImportOptions::gap)
        .given(args.back_pages, ImportOptions::back_pages);
    if let Some(backs) = args.backs {
        options = match backs.to_string_lossy().parse() {
            Ok(backs) => options.backs(backs),
            Err(_) if backs.exists() => {
                args.files.retain(|file| *file != backs);
                args.files.push(backs.clone());
                options.backs_file(shown(&backs))
            }
            Err(_) => {
                let cause = format!("`--backs {}` is neither a place nor a file", shown(&backs));
                let places = <Backs as strum::VariantNames>::VARIANTS.join(", ");
                return Err(Failure::usage(
                    cause,
                    format!("give {places}, or a file's name"),
                ));
            }
        };
    }
    options.validate()?;
    if is_stdout(&args.output) {
        return Err(Failure::usage(
            "a deck cannot go to standard output",
            "give `-o` a folder",
        ));
    }
    let files: Result<Vec<_>, Error> = args
        .files
        .iter()
        .map(|path| Ok((shown(path), read(path)?)))
        .collect();
    let files = files?;
    let import = with_bar(console, |progress| {
        Import::survey(files, &options, progress)
    })?;
    console.say(findings(&import))?;
    let doubts = import.diagnostics();
    if doubts.iter().any(|it| it.is_error()) {
        console.report(&doubts);
        show_guesses(&import, &args.output, console);
        return Err(Failure::Reported);
    }
    let deck = with_bar(console, |progress| import.save(&args.output, progress))?;
    console.report(&deck.warnings);
    console.say(summary(&deck, &args.output))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| {
        let code = if path.exists() { Code::FileUnreadable } else { Code::FileMissing };
        let hint = match path.is_dir() {
            true => "name the files in it; a folder with a picture of each card needs only `deckpress build`",
            false => "check the name, and the file's permissions",
        };
        Error::new(code, format!("cannot read `{}`: {error}", shown(path)), hint)
    })
}

/// Writes pictures of what was guessed, in a folder of their own so that the next try is not in their way.
fn show_guesses(import: &Import, folder: &Path, console: &mut Console) {
    let mut names = (1..1000).map(|attempt| folder.join(format!("unsure-{attempt}")));
    let (Some(place), Ok(mut proofs)) = (names.find(|name| !name.exists()), import.proofs()) else {
        return;
    };
    for proof in &mut proofs {
        proof.name = proof.name.replace("cuts/", "");
    }
    if !proofs.is_empty() && api::save_new_deck(&proofs, &place).is_ok() {
        console.remark(format_args!(
            "No deck was written. The pictures in {} show the cuts so far.",
            shown(&place)
        ));
    }
}

fn millimetres(width: f64, height: f64) -> String {
    let [width, height] = [width, height].map(|side| short_number((side * 20.0).round() / 20.0));
    format!("{width} × {height} mm")
}

/// A line for each kind of page.
fn findings(import: &Import) -> String {
    let mut kinds: Vec<(String, Vec<usize>)> = Vec::new();
    for page in import
        .pages()
        .iter()
        .filter(|page| page.role != PageRole::LeftOut)
    {
        let words = describe(page, import.backs());
        match kinds.iter_mut().find(|(known, _)| *known == words) {
            Some((_, numbers)) => numbers.push(page.number),
            None => kinds.push((words, vec![page.number])),
        }
    }
    let line = |(words, numbers): (String, Vec<usize>)| {
        format!("{}: {words}", api::wording::pages(numbers))
    };
    Vec::from_iter(kinds.into_iter().map(line)).join("\n")
}

fn describe(page: &ImportPage, backs: Backs) -> String {
    let what = match (page.role, backs) {
        (PageRole::Fronts, Backs::Fold) => "fronts, and backs across a fold",
        (PageRole::Fronts, Backs::Beside) => "fronts, and backs beside them",
        (PageRole::Fronts, _) => "fronts",
        (PageRole::Backs, Backs::Duplex) => "backs, for the long edge",
        (PageRole::Backs, Backs::DuplexShort) => "backs, for the short edge",
        (PageRole::Backs, _) => "backs",
        (PageRole::Unsure, _) => "unsure",
        _ => return "no cards, passed over".into(),
    };
    let mut words = what.to_owned();
    if let Some((cut, from)) = page.cuts.first().zip(page.cuts_from) {
        let ((columns, rows), size) = (page.grid(), millimetres(cut.width, cut.height));
        words += &format!("; {columns} × {rows} of {size}, from {from}");
    }
    if page.empty_places() > 0 {
        words += &format!("; {}", counted(page.empty_places(), "empty place"));
    }
    if page.skew != 0.0 {
        words += &format!("; straightened by {}°", short_number(page.skew.abs()));
    }
    words
}

fn summary(deck: &Imported<String>, folder: &Path) -> String {
    let sizes = listed(
        deck.sizes
            .iter()
            .map(|(width, height)| millimetres(*width, *height)),
    );
    let mut words = format!(
        "\n{}: {} of {sizes}",
        shown(folder),
        counted(deck.copies, "card")
    );
    if deck.cards < deck.copies {
        words += &format!(", {} different", deck.cards);
    }
    words += &match deck.backs {
        0 => ", with no backs. If there are some, say where with --backs.".into(),
        backs => format!(", with {}.", counted(backs, "back")),
    };
    if deck.bleed > 0.0 {
        words += &format!(" {} mm of bleed is kept.", short_number(deck.bleed));
    }
    let proof = deck.files.iter().find(|name| name.starts_with("cuts/"));
    if let Some(proof) = proof {
        words += &format!(
            "\nLook at the cuts in {}, then:",
            shown(&folder.join(proof))
        );
    }
    words + &format!("\n\n  deckpress build {}", as_typed(folder))
}
