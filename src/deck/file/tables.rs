//! The deck file's tables. Their comments are the schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::containers::{Entries, Several, ShortOr};
use super::range::Domain;
use super::reading::Section;
use super::recipe::{Back, CardShape, CardSize, Corners, Count, Front, Id, Recipe, Rotate, Tile};
use super::rule::Rule;
use super::setting::Setting;
use super::sheet_names::SheetNames;
use super::style::StyleTable;
use super::values::{Named, Paper, PartList, TextEncoding, WarningCode};
use crate::base::diagnostic::Placed;
use crate::base::presets::{Flip, Layout};
use crate::base::units::Length;
use crate::expr::{Interpolation, Value};
use crate::options::PictureDpi;
use crate::table::Decimals;

/// A deck of cards for deckpress.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckFile {
    /// The version of this file's format: 1.
    pub format: Setting<u32>,
    /// The deck that this one changes: a built-in deck's name, or the path of a deck.
    pub extends: Setting<String>,
    /// What the deck is.
    pub deck: Setting<DeckTable>,
    /// What every card shares.
    pub card: Setting<CardTable>,
    /// Free tables, read as `deck.data`.
    pub data: Setting<Entries<Value>>,
    /// Values that replace those of `[data]` under `--low-ink`.
    pub low_ink: Setting<Entries<Value>>,
    /// Words by language, as `[text.en]`, read as `deck.text`. All have the same keys.
    pub text: Setting<Entries<Entries<Value>>>,
    /// Spreadsheets whose rows are not cards, read as `deck.tables.NAME`.
    pub tables: Setting<Entries<ShortOr<Interpolation, SideTable>>>,
    /// Pictures by name, for `:name:` in text with `data-markup`.
    pub icons: Setting<Entries<String>>,
    /// How keywords and `[words]{name}` look in text with `data-markup="rich"`.
    pub styles: Setting<Entries<StyleTable>>,
    /// Defaults for `build`. The command line wins.
    pub print: Setting<PrintTable>,
    /// Which advice `check` and `build` give.
    pub check: Setting<CheckTable>,
    /// The rulebook that `--parts rulebook` prints.
    pub rulebook: Setting<RulebookTable>,
    /// The tuck box that `--parts box` prints.
    pub r#box: Setting<BoxTable>,
    /// The cards, in order.
    pub cards: Setting<Vec<Placed<CardsTable>>>,
    /// What must be true of the cards.
    pub rules: Setting<Vec<Placed<Rule>>>,
}

/// The `[deck]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeckTable {
    /// The title, on sheets and in the PDF. Default: the file's name.
    pub name: Setting<Interpolation>,
    /// The language to use without `--lang`. Default: the first `[text.*]`.
    pub language: Setting<String>,
    /// The game whose referee `playtest` uses.
    pub game: Setting<String>,
    /// The names of the files that `import` cut the deck from. `build` names its PDF so as not to replace one.
    pub imported_from: Setting<Several<String>>,
    /// A folder whose pictures are icons, each under its file's stem. Default: "icons".
    pub icons: Setting<String>,
    /// Whether `{{ }}` is worked out in `[data]`, `[low_ink]`, `[text]`, rules' names and the rulebook.
    pub formulas: Setting<bool>,
}

/// The `[card]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CardTable {
    /// The cut size, such as "63x88mm", or a preset, such as "poker".
    pub size: Setting<CardSize>,
    /// "rectangle", "circle" or "hex". Default: "rectangle".
    pub shape: Setting<CardShape>,
    /// The radius of the corners, such as "3mm".
    pub corners: Setting<Corners>,
    /// Degrees clockwise by which the front's design is turned: 90 for a landscape one.
    pub rotate: Setting<Rotate>,
    /// Whether a card larger than the paper is printed in pieces. Default: false.
    pub tile: Setting<Tile>,
    /// How far art runs past the cut. Default: "3mm".
    pub bleed: Setting<Length>,
    /// How far inside the cut text stays. Default: "3mm".
    pub safe: Setting<Length>,
    /// The front's SVG template or finished picture.
    pub front: Setting<Front>,
    /// The back's SVG template or finished picture. Leave it out for one-sided cards.
    pub back: Setting<Back>,
    /// How much of a finished picture's edge to drop before its bleed is made, such as "0.5mm".
    pub inset: Setting<Length>,
    /// Whether a picture of another shape, such as a photograph, is cropped to fill the card.
    pub crop: Setting<bool>,
    /// Fields of every card that does not give them itself. Text may hold `{{ }}`.
    pub fields: Setting<Entries<Recipe>>,
}

/// One card, or many from `each` or `from`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CardsTable {
    /// The card's name in messages and exported files. Default: `card-N`.
    pub id: Setting<Id>,
    /// How many copies to print. Default: 1.
    pub count: Setting<Count>,
    /// One card for each combination of these fields' values. The first varies slowest.
    pub each: Setting<Entries<Domain>>,
    /// Fields for templates and rules. Text may hold `{{ }}`.
    pub fields: Setting<Entries<Recipe>>,
    /// Replaces `[card].front`.
    pub front: Setting<Front>,
    /// Replaces `[card].back`. `false` means no back.
    pub back: Setting<Back>,
    /// Replaces `[card].size`.
    pub size: Setting<CardSize>,
    /// Replaces `[card].shape`.
    pub shape: Setting<CardShape>,
    /// Replaces `[card].corners`.
    pub corners: Setting<Corners>,
    /// Replaces `[card].rotate`.
    pub rotate: Setting<Rotate>,
    /// Replaces `[card].tile`.
    pub tile: Setting<Tile>,
    /// Replaces `[card].inset`.
    pub inset: Setting<Length>,
    /// Replaces `[card].crop`.
    pub crop: Setting<bool>,
    /// A CSV, TSV, XLSX or ODS file with a card in each row, or a folder of finished pictures.
    pub from: Setting<Interpolation>,
    /// The workbook's sheet to read, or a list of them. Default: the first visible one.
    pub sheet: Setting<SheetNames>,
    /// The column that holds the number of copies. Default: "count".
    pub count_column: Setting<String>,
    /// The row that holds the columns' names, counted from 1, or 0 if none does. Default: found by looking.
    pub header_row: Setting<u32>,
    /// Fields that take a column's cells, as `question = "Front"` or `answer = "column B"`. "" is an empty field.
    pub columns: Setting<Entries<String>>,
    /// Fields that take the path of the picture named like these columns' cells, as `picture = "name"`.
    pub pictures: Setting<Entries<Several<String>>>,
    /// The folder in which `pictures` looks. Default: "pictures".
    pub picture_folder: Setting<String>,
    /// The character between a CSV file's cells. Default: found by looking.
    pub separator: Setting<String>,
    /// The decimal mark in a CSV file, "." or ",". Default: found by looking.
    pub decimal: Setting<Named<Decimals>>,
    /// The encoding of a CSV file that is not Unicode, such as "macintosh". Default: a guess.
    pub encoding: Setting<TextEncoding>,
}

/// A spreadsheet under `[tables]`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideTable {
    /// A CSV, TSV, XLSX or ODS file.
    pub from: Setting<Interpolation>,
    /// A column by whose cells the rows are looked up. Default: the rows are a list.
    pub key: Setting<String>,
    /// The workbook's sheet to read, or a list of them. Default: the first visible one.
    pub sheet: Setting<SheetNames>,
    /// The row that holds the columns' names, counted from 1, or 0 if none does. Default: found by looking.
    pub header_row: Setting<u32>,
    /// Fields that take a column's cells, as `word = "Keyword"` or `word = "column B"`.
    pub columns: Setting<Entries<String>>,
    /// The character between a CSV file's cells. Default: found by looking.
    pub separator: Setting<String>,
    /// The decimal mark in a CSV file, "." or ",". Default: found by looking.
    pub decimal: Setting<Named<Decimals>>,
    /// The encoding of a CSV file that is not Unicode, such as "macintosh". Default: a guess.
    pub encoding: Setting<TextEncoding>,
}

/// The `[print]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PrintTable {
    /// A paper's name, such as "letter", or its size.
    pub paper: Setting<Paper>,
    /// The edge that the printer cannot reach.
    pub margin: Setting<Length>,
    /// How cards are arranged on the paper.
    pub layout: Setting<Named<Layout>>,
    /// The edge about which the printer turns the paper.
    pub flip: Setting<Named<Flip>>,
    /// What to print.
    pub parts: Setting<PartList>,
    /// The resolution to which much finer pictures are resampled, or "full". Default: 600.
    pub picture_dpi: Setting<PictureDpi>,
}

/// The `[check]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CheckTable {
    /// The codes of warnings to switch off.
    pub allow: Setting<Several<WarningCode>>,
}

/// The `[rulebook]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RulebookTable {
    /// A Markdown file, or a table with one for each language.
    pub text: Setting<ShortOr<Interpolation, Entries<Interpolation>>>,
    /// The font family of the text.
    pub font: Setting<Interpolation>,
    /// The font family of the headings.
    pub heading_font: Setting<Interpolation>,
    /// The colour of the headings, such as "#c8452d".
    pub colour: Setting<Interpolation>,
}

/// The `[box]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BoxTable {
    /// How thick one card is. Default: "0.32mm".
    pub stock: Setting<Length>,
    /// The colour of the flaps, and of whatever the panels leave bare.
    pub colour: Setting<Interpolation>,
    /// The front panel's template.
    pub front: Setting<Interpolation>,
    /// The back panel's template.
    pub back: Setting<Interpolation>,
    /// The template of both long sides.
    pub side: Setting<Interpolation>,
    /// The template of the top and the bottom.
    pub top: Setting<Interpolation>,
}

impl Section for DeckFile {}
impl Section for DeckTable {}
impl Section for CardTable {}
impl Section for CardsTable {}
impl Section for SideTable {}
impl Section for PrintTable {}
impl Section for CheckTable {}
impl Section for RulebookTable {}
impl Section for BoxTable {}
