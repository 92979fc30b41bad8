//! The deck file as it is written: its tables and keys, each with its place.

mod range;
mod read;
mod recipe;
mod rule;
mod values;

use toml::de::{DeTable, DeValue};

pub(crate) use range::{Bounds, Domain, combination, product};
pub(crate) use read::{Entries, Placed, Setting, Several, ShortOr};
pub(crate) use recipe::Recipe;
pub(crate) use rule::{Deal, Reach, Rule, RuleSeverity, Tournament};

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Source};
use crate::base::limits;
use crate::base::presets::{Flip, Layout, Part};
use crate::base::units::Length;
use crate::expr::{Interpolation, Value};
use read::{FromToml, Node, Reader, Schema, table};
use recipe::{Back, CardSize, Count, Front, Id};
use values::{Named, NamedList, Paper};

/// The newest format that this program reads.
const FORMAT: u32 = 1;

table! {
    /// A deck of cards for deckpress.
    DeckFile {
        /// The version of this file's format: 1.
        format: u32,
        /// What the deck is.
        deck: DeckTable,
        /// What every card shares.
        card: CardTable,
        /// Free tables, read as `deck.data`.
        data: Entries<Value>,
        /// Values that replace those of `[data]` under `--low-ink`.
        low_ink: Entries<Value>,
        /// Words by language, as `[text.en]`, read as `deck.text`. All have the same keys.
        text: Entries<Entries<Value>>,
        /// Pictures by name, for `:name:` in text with `data-markup`.
        icons: Entries<String>,
        /// Defaults for `build`. The command line wins.
        print: PrintTable,
        /// Which advice `check` and `build` give.
        check: CheckTable,
        /// The rulebook that `--parts rulebook` prints.
        rulebook: RulebookTable,
        /// The tuck box that `--parts box` prints.
        r#box: BoxTable,
        /// The cards, in order.
        cards: Vec<Placed<CardsTable>>,
        /// What must be true of the cards.
        rules: Vec<Placed<Rule>>,
    }
}

table! {
    /// The `[deck]` table.
    DeckTable {
        /// The title, on sheets and in the PDF. Default: the file's name.
        name: Interpolation,
        /// The language to use without `--lang`. Default: the first `[text.*]`.
        language: String,
        /// The game whose referee `playtest` uses.
        game: String,
        /// A folder whose pictures are icons, each under its file's stem. Default: "icons".
        icons: String,
    }
}

table! {
    /// The `[card]` table.
    CardTable {
        /// The cut size, such as "63x88mm", or a preset, such as "poker".
        size: CardSize,
        /// How far art runs past the cut. Default: "3mm".
        bleed: Length,
        /// How far inside the cut text stays. Default: "3mm".
        safe: Length,
        /// The front's SVG template or finished picture.
        front: Front,
        /// The back's SVG template or finished picture. Leave it out for one-sided cards.
        back: Back,
    }
}

table! {
    /// One card, or many from `each` or `from`.
    CardsTable {
        /// The card's name in messages and exported files. Default: `card-N`.
        id: Id,
        /// How many copies to print. Default: 1.
        count: Count,
        /// One card for each combination of these fields' values. The first varies slowest.
        each: Entries<Domain>,
        /// Fields for templates and rules. Text may hold `{{ }}`.
        fields: Entries<Recipe>,
        /// Replaces `[card].front`.
        front: Front,
        /// Replaces `[card].back`. `false` means no back.
        back: Back,
        /// Replaces `[card].size`.
        size: CardSize,
        /// A CSV, TSV, XLSX or ODS file with a card in each row, or a folder of finished pictures.
        from: Interpolation,
        /// The workbook's sheet to read. Default: the first visible one.
        sheet: Interpolation,
        /// The column that holds the number of copies. Default: "count".
        count_column: String,
        /// The row that holds the columns' names, counted from 1. Default: found by looking.
        header_row: u32,
        /// The character between a CSV file's cells. Default: found by looking.
        separator: String,
        /// The decimal mark in a CSV file, "." or ",". Default: found by looking.
        decimal: Named<DecimalMark>,
    }
}

table! {
    /// The `[print]` table.
    PrintTable {
        /// A paper's name, such as "letter", or its size.
        paper: Paper,
        /// The edge that the printer cannot reach.
        margin: Length,
        /// How cards are arranged on the paper.
        layout: Named<Layout>,
        /// The edge about which the printer turns the paper.
        flip: Named<Flip>,
        /// What to print.
        parts: NamedList<Part>,
    }
}

table! {
    /// The `[check]` table.
    CheckTable {
        /// The codes of warnings to switch off.
        allow: Several<Named<Advice>>,
    }
}

table! {
    /// The `[rulebook]` table.
    RulebookTable {
        /// A Markdown file, or a table with one for each language.
        text: ShortOr<Interpolation, Entries<Interpolation>>,
        /// The font family of the text.
        font: Interpolation,
        /// The font family of the headings.
        heading_font: Interpolation,
        /// The colour of the headings, such as "#c8452d".
        colour: Interpolation,
    }
}

table! {
    /// The `[box]` table.
    BoxTable {
        /// How thick one card is. Default: "0.32mm".
        stock: Length,
        /// The colour of the flaps, and of whatever the panels leave bare.
        colour: Interpolation,
        /// The front panel's template.
        front: Interpolation,
        /// The back panel's template.
        back: Interpolation,
        /// The template of both long sides.
        side: Interpolation,
        /// The template of the top and the bottom.
        top: Interpolation,
    }
}

impl CardsTable {
    /// Whether a key that says how to read `from` was written wrongly.
    pub fn has_faulty_reading_key(&self) -> bool {
        [
            self.sheet.is_faulty(),
            self.header_row.is_faulty(),
            self.separator.is_faulty(),
            self.decimal.is_faulty(),
        ]
        .contains(&true)
    }
}

/// The warnings that a deck may switch off.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Advice {
    TextOutsideSafe,
    TextSmall,
    BleedShort,
    ImageLowDpi,
    LineThin,
    CardsIdentical,
    FontSystem,
    FontMissing,
    ColumnUnnamed,
    RowTotal,
    CellError,
    SheetGuessed,
    SvgUnsupported,
    SvgReference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DecimalMark {
    #[value(name = ".")]
    Point,
    #[value(name = ",")]
    Comma,
}

/// The JSON Schema of a deck file.
pub(crate) fn schema() -> serde_json::Value {
    let mut schema = DeckFile::schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "deckpress deck file".into();
    schema["required"] = serde_json::json!(["format", "cards"]);
    schema["properties"]["format"]["const"] = FORMAT.into();
    schema
}

/// Reads a deck file. Gives nothing if its faults leave nothing more to check.
pub(super) fn read(source: &Source, faults: &mut Diagnostics) -> Option<DeckFile> {
    let whole = || Place::file(source.name.clone());
    if source.text.len() as u64 > limits::DECK_FILE_BYTES {
        let most = limits::DECK_FILE_BYTES >> 20;
        let cause = format!("this deck file is over the limit of {most} MiB");
        let fault = Diagnostic::error(Code::Limit, cause).hint("move the cards into a spreadsheet");
        faults.push(fault.at(whole()));
        return None;
    }
    let table = DeTable::parse(&source.text);
    let table = table
        .map_err(|first| faults.extend(syntax_faults(source, first)))
        .ok()?;
    let node = Node::new(table.span(), DeValue::Table(table.into_inner()));
    let mut reader = Reader {
        source,
        faults,
        reported: 0,
    };
    // A newer format's keys are not slips, so they are not read at all.
    if let Some(format) = node.get_ref().get("format") {
        let number = u32::read(format, &mut reader)?;
        reader.accept(format, check_format(number))?;
    }
    let file = DeckFile::read(&node, &mut reader)?;
    if file.format.is_absent() {
        let fault = Diagnostic::error(Code::Format, "this deck file does not give its `format`");
        let hint = format!("write `format = {FORMAT}` on its first line");
        faults.push(fault.hint(hint).at(source.at(0..0)));
    }
    if let Some(extra) = file.rules.get().and_then(|rules| rules.get(limits::RULES)) {
        let cause = format!(
            "the deck has more than the limit of {} rules",
            limits::RULES
        );
        let fault =
            Diagnostic::error(Code::Limit, cause).hint("let one rule check many groups with `per`");
        faults.push(fault.at(extra.place.clone()));
    }
    Some(file)
}

fn check_format(format: u32) -> Result<(), Diagnostic> {
    let cause = format!("this deck has format {format}, but this deckpress reads format {FORMAT}");
    match format {
        FORMAT => Ok(()),
        0 => Err(Diagnostic::error(Code::Format, cause).hint(format!("write `format = {FORMAT}`"))),
        _ => Err(Diagnostic::error(Code::Format, cause).hint("install a newer deckpress")),
    }
}

/// The first fault on each line. The others on it follow from that one.
fn syntax_faults(source: &Source, first: toml::de::Error) -> Vec<Diagnostic> {
    const MOST: usize = 50;
    /// A longer file could have millions of faults, and the parser would keep them all.
    const LONGEST_SEARCHED: usize = 256 << 10;
    let errors = match source.text.len() {
        ..=LONGEST_SEARCHED => DeTable::parse_recoverable(&source.text).1,
        _ => Vec::new(),
    };
    let mut by_line = std::collections::BTreeMap::new();
    for error in [&first].into_iter().chain(&errors).take(MOST) {
        let place = source.at(error.span().unwrap_or(0..0));
        let number = place.line().unwrap_or(1);
        let line = source.text.lines().nth(number - 1).unwrap_or_default();
        let hint = if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes, \" or ', in place of curly ones"
        } else if line.contains('\\') {
            "write a path with `/`, or in 'single quotes'"
        } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
            "this line holds an invisible character, such as a no-break space; type it again"
        } else {
            "a deck file is TOML: each key once, as `key = \"text\"` or `key = 3`"
        };
        let fault = Diagnostic::error(Code::TomlSyntax, error.message().to_owned());
        by_line.entry(number).or_insert(fault.hint(hint).at(place));
    }
    by_line.into_values().collect()
}
