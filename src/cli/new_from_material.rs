//! `deckpress new` with a spreadsheet or pictures: makes the deck, and says what it decided.

use std::path::{Path, PathBuf};

use super::console::{Console, Failure};
use super::sheet_args::Given;
use super::text_table;
use crate::api::wording::{brief, counted, listed, printable_name};
use crate::api::{self, Decisions, Material, Style};

/// More rows or pictures than this are only counted.
const MOST_LISTED: usize = 30;

#[derive(clap::Args)]
#[group(id = "material")]
#[command(next_help_heading = "From a spreadsheet or photographs")]
pub(super) struct Args {
    /// A folder of pictures, each named like its row; alone, it gives a row for each picture
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    pub pictures: Option<PathBuf>,
    /// The design [default: the one that suits the columns]
    #[arg(long, ignore_case = true)]
    style: Option<Style>,
    /// The first row is a card like the others
    #[arg(long, requires = "from")]
    no_header: bool,
    /// The first row names the columns
    #[arg(long, requires = "from", conflicts_with = "no_header")]
    header: bool,
    /// The workbook's sheet that holds the cards
    #[arg(long, value_name = "NAME", requires = "from")]
    sheet: Option<String>,
    /// What the cards call the deck [default: the folder's name]
    #[arg(long)]
    title: Option<String>,
}

impl Args {
    /// Refuses these options where there is no material for them.
    pub fn refuse(&self) -> Result<(), Failure> {
        let given = [
            ("--pictures", self.pictures.is_some()),
            ("--style", self.style.is_some()),
            ("--no-header", self.no_header),
            ("--header", self.header),
            ("--sheet", self.sheet.is_some()),
            ("--title", self.title.is_some()),
        ];
        given.iter().find(|it| it.1).map_or(Ok(()), |(flag, _)| {
            Err(Failure::usage(
                format!("`{flag}` is for a deck that is made from a spreadsheet or from pictures"),
                "give `--from cards.csv`, `--pictures FOLDER` or both, and no built-in deck",
            ))
        })
    }

    /// Gives what the deck is, and then what was decided, in lines.
    pub fn write(
        self,
        folder: &Path,
        table: Option<PathBuf>,
        console: &mut Console,
    ) -> Result<(String, String), Failure> {
        let inside = self
            .pictures
            .as_deref()
            .and_then(|it| path_inside(folder, it));
        let header = (self.header || self.no_header).then_some(self.header);
        let is_copied = table
            .as_deref()
            .is_some_and(|it| path_inside(folder, it).is_none_or(|it| it.contains('/')));
        let (has_table, has_pictures) = (table.is_some(), self.pictures.is_some());
        let material = (Material::default())
            .given(table, Material::table_file)
            .given(self.pictures, Material::pictures_in)
            .given(inside, Material::picture_folder)
            .given(self.style, Material::style)
            .given(header, Material::header)
            .given(self.sheet, Material::sheet)
            .given(self.title.or_else(|| title(folder)), Material::title);
        let made = material.make(api::UNWATCHED)?;
        api::save_new_deck(&made.files, folder)?;
        console.report(&made.warnings);
        let decided = &made.decisions;
        let kind = if self.style.is_some() {
            ""
        } else {
            " (`--style` chooses another)"
        };
        let what = format!(
            "{} from {}, in the style `{}`{kind}",
            counted(decided.cards, "card"),
            counted(decided.rows, "row"),
            decided.style
        );
        let own = |name: &str| printable_name(&folder.join(name).to_string_lossy());
        let advice = format!(
            "To change or add cards, edit {}{}. Pictures go in {}.\nColours, fonts and words are in {}.",
            own(&decided.table),
            if is_copied {
                ", which is a copy of yours"
            } else {
                ""
            },
            own(&decided.picture_folder),
            own("deck.toml"),
        );
        let parts = [
            match has_table {
                true => columns(decided, header.is_some()),
                false => "Each picture has a row, with a name that is made from its file's.".into(),
            },
            if has_table {
                pictures(decided, has_pictures)
            } else {
                String::new()
            },
            advice,
        ];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        Ok((what, parts.join("\n\n")))
    }
}

/// `Farm animals`, for the folder `farm-animals`.
fn title(folder: &Path) -> Option<String> {
    let whole = folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder))
        .ok()?;
    let name = whole
        .file_name()?
        .to_string_lossy()
        .replace(['-', '_'], " ");
    let mut letters = name.trim().chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

/// The path of a file or folder from the deck's, if it is in there already.
fn path_inside(folder: &Path, path: &Path) -> Option<String> {
    let (folder, path) = (folder.canonicalize().ok()?, path.canonicalize().ok()?);
    let parts = path
        .strip_prefix(folder)
        .ok()?
        .iter()
        .map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/")).filter(|path| !path.is_empty())
}

fn columns(decided: &Decisions, was_told: bool) -> String {
    let mut lines = Vec::new();
    if let Some(sheet) = &decided.sheet {
        let others = listed(
            decided
                .other_sheets
                .iter()
                .map(|name| format!("`{}`", brief(name))),
        );
        lines.push(format!(
            "The sheet `{}` is read, and not {others} (`--sheet` chooses).",
            brief(sheet)
        ));
    }
    lines.push(match (decided.header_row, was_told) {
        (Some(row), false) => {
            format!("Row {row} is taken as the header (`--no-header` makes it a card):")
        }
        (Some(row), true) => format!("Row {row} is the header:"),
        (None, false) => format!(
            "No header was found, so row {} is the first card (`--header` says otherwise):",
            decided.first_row
        ),
        (None, true) => format!("Row {} is the first card:", decided.first_row),
    });
    let row = |column: &api::ColumnUse| {
        let header = column.header.as_deref().map(brief);
        let cells = [format!("  {}", column.letter)].into_iter();
        let header = decided.header_row.map(|_| header.unwrap_or_default());
        Vec::from_iter(cells.chain(header).chain([column.role.to_string()]))
    };
    let rows = Vec::from_iter(decided.columns.iter().map(row));
    lines.push(text_table::render(&rows, |_| true));
    lines.join("\n")
}

fn pictures(decided: &Decisions, was_told: bool) -> String {
    if decided.pictures.is_empty() {
        return String::new();
    }
    let list = |heading: &str, mut items: Vec<String>| {
        if items.len() > MOST_LISTED {
            let more = items.split_off(MOST_LISTED).len();
            items.push(format!("and {more} more"));
        }
        (!items.is_empty()).then(|| format!("\n{heading}\n  {}", items.join("\n  ")))
    };
    let bare = decided.pictures.iter().filter(|row| row.picture.is_none());
    let bare = Vec::from_iter(bare.map(|it| format!("row {}: {}", it.row, brief(&it.name))));
    let mut text = match bare.len() {
        0 => "Every row has a picture.".into(),
        lacking => format!(
            "Pictures were found for {} of {}.",
            decided.rows - lacking,
            counted(decided.rows, "row")
        ),
    };
    if !was_told && !bare.is_empty() {
        text += " They were sought beside the table (`--pictures` names another folder).";
    }
    text.extend(list("No picture:", bare));
    let spare = Vec::from_iter(decided.spare_pictures.iter().map(|it| printable_name(it)));
    let heading = match decided.keeps_spare_pictures {
        true => "Left over, since no row is named like them:",
        false => "Left over and not copied, since no row is named like them:",
    };
    text.extend(list(heading, spare));
    text
}
