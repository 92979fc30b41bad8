//! The deck file as it is written: its tables and keys, each with its place.

mod assignment;
mod chain;
mod containers;
mod merge;
mod range;
mod reading;
mod recipe;
mod rule;
mod setting;
mod sheet_names;
mod style;
mod tables;
mod values;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use chain::{Chain, Tier};
pub(crate) use containers::{Entries, Several, ShortOr};
pub(super) use merge::plain_language;
pub(crate) use range::{Amount, Bounds, Domain, combination, product};
pub(super) use reading::EXTENDS_GOES_FIRST;
pub(super) use recipe::Recipe;
pub(crate) use rule::{Deal, Reach, Rule, RuleSeverity, Tournament};
pub(crate) use setting::Setting;
pub(super) use sheet_names::SheetNames;
pub(super) use style::StyleTable;
pub(super) use tables::{
    BoxTable, CardTable, CardsTable, CheckTable, DeckFile, PrintTable, RulebookTable, SideTable,
};
pub(super) use values::{Named, TextEncoding};

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Placed, Source};
use crate::base::limits;

/// The newest format that this program reads.
const FORMAT: u32 = 1;

/// The JSON Schema of a deck file.
pub(crate) fn schema() -> serde_json::Value {
    let unwrap_lines = |schema: &mut Schema| {
        if let Some(serde_json::Value::String(text)) = schema.get_mut("description") {
            *text = text.replace('\n', " ");
        }
    };
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(unwrap_lines));
    let schema = settings.into_generator().into_root_schema_for::<DeckFile>();
    let mut schema = schema.to_value();
    schema["title"] = "deckpress deck file".into();
    schema["required"] = serde_json::json!(["format"]);
    schema["anyOf"] = serde_json::json!([{ "required": ["cards"] }, { "required": ["extends"] }]);
    schema["properties"]["format"]["const"] = FORMAT.into();
    schema
}

/// What a deck file's `extends` says. If the file cannot be read, [`read`] will tell why.
pub(super) fn base_named_in(source: &Source) -> Option<Placed<String>> {
    let may_extend = source.text.contains("extends");
    let table = may_extend.then(|| parse(source, &mut Diagnostics::default()))??;
    let name = table.get("extends")?;
    Some(Placed {
        value: name.get_ref().as_str()?.to_owned(),
        place: source.at(name.span()),
    })
}

/// One file's tables, if it is of a format that can be read.
fn parse<'t>(source: &'t Source, faults: &mut Diagnostics) -> Option<DeTable<'t>> {
    if source.text.len() as u64 > limits::DECK_FILE_BYTES {
        let most = limits::DECK_FILE_BYTES >> 20;
        let cause = format!("this deck file is over the limit of {most} MiB");
        let fault = Diagnostic::error(Code::Limit, cause).hint("move the cards into a spreadsheet");
        faults.push(fault.at(Place::file(source.name.clone())));
        return None;
    }
    let table = DeTable::parse(&source.text);
    let table = table
        .map_err(|first| faults.extend(syntax_faults(source, first)))
        .ok()?;
    // A newer format's keys are not slips, so they are not read at all.
    if let Some(format) = table.get_ref().get("format") {
        let alone = Chain::new([Tier {
            source: source.clone(),
            file: None,
        }]);
        let number = reading::read(format.clone(), &alone, faults)?;
        let report = |fault: Diagnostic| faults.push(fault.at(source.at(format.span())));
        check_format(number).map_err(report).ok()?;
    }
    Some(table.into_inner())
}

/// The tables of all the tiers as one. `format` and `extends` are the furthest base's.
pub(super) fn merged<'t>(chain: &'t Chain, faults: &mut Diagnostics) -> Option<DeTable<'t>> {
    let ((_, base), later) = chain.tiers().split_first()?;
    let mut table = parse(&base.source, faults)?;
    for (start, Tier { source, file }) in later {
        let changes = if file.is_some() {
            let mut changes = parse(source, faults)?;
            changes.remove("extends");
            if changes.remove("format").is_none() {
                faults.push(no_format(source));
            }
            changes
        } else {
            let changes = assignment::table(source, &table);
            (changes.map_err(|fault| faults.push(fault))).unwrap_or_default()
        };
        merge::change(&mut table, merge::shifted_table(changes, *start));
    }
    if !later.is_empty() {
        merge::spell_paths_apart(&mut table, chain);
    }
    Some(table)
}

fn no_format(source: &Source) -> Diagnostic {
    Diagnostic::error(Code::Format, "this deck file does not give its `format`")
        .hint(format!("write `format = {FORMAT}` on its first line"))
        .at(source.at(0..0))
}

/// Reads a deck's files. Gives nothing if their faults leave nothing more to check.
pub(super) fn read(chain: &Chain, faults: &mut Diagnostics) -> Option<DeckFile> {
    let table = Spanned::new(0..0, DeValue::Table(merged(chain, faults)?));
    let file: DeckFile = reading::read(table, chain, faults)?;
    if file.format.is_absent() {
        faults.push(no_format(&chain.tiers()[0].1.source));
    }
    // Without its base, a deck would seem to lack nearly everything.
    if file.extends.is_faulty() {
        return None;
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
