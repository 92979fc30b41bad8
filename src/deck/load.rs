//! Puts a deck together from its file, noting every fault on the way.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::causes::Sources;
use super::file::Chain;
use super::loader::{LoadOptions, Loader};
use super::model::{Card, Deck};
use super::paths::Paths;
use super::{
    bases, cards, file, formulas, implied, languages, not_a_deck, resizing, settings, side_tables,
    slips,
};
use crate::base::diagnostic::{Diagnostics, Place, option};
use crate::base::presets;
use crate::base::units::Length;
use crate::expr::{Globals, Scope, Value, Work};
use crate::files::Located;
use crate::table::{Allowance, Languages};

const DEFAULT_EDGE: Length = Length::mm(3.0);

pub(crate) fn load(located: Located, options: &LoadOptions) -> Result<Deck, Diagnostics> {
    let mut loader = Loader {
        files: &located.files,
        file: &located.deck_file,
        chain: Chain::default(),
        paths: Paths::default(),
        faults: Diagnostics::default(),
        work: Work::for_deck(),
        allowance: Allowance::default(),
    };
    let source = if located.has_deck_file {
        not_a_deck::refuse(&mut loader).and_then(|()| {
            let decoded = located.files.decoded(&located.deck_file, None)?;
            loader.faults.extend(decoded.warning());
            Ok(decoded.source)
        })
    } else {
        implied::source(&mut loader, options.size)
    };
    match source.and_then(|source| bases::chain(source, &options.keys, &mut loader)) {
        Ok(chain) => loader.chain = chain,
        Err(fault) => loader.faults.push(fault),
    }
    let Some(mut file) = file::read(&loader.chain, &mut loader.faults) else {
        return Err(loader.faults);
    };
    loader.paths = Paths::new(&loader.chain, loader.files);
    loader.faults.extend(slips::warnings(&loader.chain));
    let about = file.deck.take().unwrap_or_default();
    let (lang, text) = languages::text(&file.text, &about.language, options, &mut loader);
    let data = languages::data(&file.data, &file.low_ink, options.low_ink, &mut loader);
    // Without these, every expression that reads them would report a fault of its own.
    if file.data.is_faulty() || file.text.is_faulty() {
        return Err(loader.faults);
    }
    let mut globals = Globals::new(Value::table([
        ("name", located.stem.as_str().into()),
        ("data", data),
        ("text", text),
        ("lang", lang.as_str().into()),
        ("low_ink", Value::Bool(options.low_ink)),
        ("spare", resizing::none_spare()),
    ]));
    let switch = about.formulas.placed().filter(|switch| switch.value);
    if switch.is_some_and(|it| !formulas::work_out(&mut globals, &it.place, &mut loader)) {
        return Err(by_cause(loader, &[], &lang, options));
    }
    let name = loader.rendered(about.name.placed(), &Scope::of_globals(&globals));
    let name = name.map_or_else(|| located.stem.clone(), |name| name.value);
    globals.set("name", name.as_str().into());
    let spoken = Languages {
        wanted: &lang,
        own: languages::own(&file.text, &about.language),
    };
    if side_tables::add(&file.tables, &mut globals, spoken, &mut loader).is_none() {
        return Err(loader.faults);
    }

    let cards = cards::make(&file, &mut globals, spoken, &mut loader);
    let scope = Scope::of_globals(&globals);
    let rulebook = settings::rulebook(&file.rulebook, &lang, &scope, &mut loader);
    let tuck_box = settings::tuck_box(&file.r#box, &scope, &mut loader);
    let icons = settings::icons(&about.icons, &file.icons, &mut loader);
    let styles = super::styles::read(&file.styles, &scope, &mut loader);
    let mut rules = file.rules.take().unwrap_or_default();
    if switch.is_some() {
        formulas::name_rules(&mut rules, &scope, &mut loader);
    }
    // Later stages read these again, and report their faults.
    let faces = cards
        .iter()
        .flat_map(|card| card.back.iter().chain([&card.front]));
    let templates = IndexSet::<_, FxBuildHasher>::from_iter(faces).into_iter();
    let templates = templates.filter(|path| path.extension() == "svg");
    for path in templates.chain(rulebook.iter().flat_map(|book| &book.text)) {
        let decoded = located.files.decoded(path, None).ok();
        loader.faults.extend(decoded.and_then(|it| it.warning()));
    }

    let allowed = settings::allowed(&file.check);
    let mut warnings = std::mem::take(&mut loader.faults).into_vec();
    warnings.retain(|found| found.is_error() || !allowed.contains(&found.kind()));
    let (Some(first), false) = (cards.first(), warnings.iter().any(|it| it.is_error())) else {
        loader.faults.extend(warnings);
        return Err(by_cause(loader, &cards, &lang, options));
    };

    let shared = file.card.take().unwrap_or_default();
    let shared_size = shared.size.placed().and_then(|size| {
        let text = size.value.0.value(&scope, &mut loader.work).ok()?;
        let fixed = presets::card_size(&text.to_string()).ok()?;
        Some((fixed, size.place.clone()))
    });
    let stated_size = shared_size.as_ref().map(|(size, _)| *size);
    let (size, size_place) = shared_size.unwrap_or_else(|| (first.size, first.place.clone()));
    let mut deck = Deck {
        name,
        stem: located.stem,
        files: Arc::clone(&located.files),
        album: options.album.clone(),
        file: located.deck_file.clone(),
        font_homes: settings::font_homes(&loader),
        chain: loader.chain,
        paths: Arc::new(loader.paths),
        lang,
        low_ink: options.low_ink,
        has_low_ink: file.low_ink.get().is_some(),
        has_formulas: switch.is_some(),
        game: about.game.placed().cloned(),
        imported_from: Vec::from_iter(
            about
                .imported_from
                .get()
                .into_iter()
                .flat_map(|names| names.values())
                .cloned(),
        ),
        size,
        design_size: size,
        size_place,
        bleed: shared.bleed.get().copied().unwrap_or(DEFAULT_EDGE),
        safe: shared.safe.get().copied().unwrap_or(DEFAULT_EDGE),
        cards,
        print: settings::print(&file.print),
        rulebook,
        tuck_box,
        icons,
        styles,
        allowed,
        warnings,
        rules,
        globals,
    };
    if let Some(cut) = options.size {
        deck.resize_usual(stated_size, cut);
        deck.size_place = Place::file(option("size"));
        (deck.cards.iter_mut()).for_each(|card| card.size_place = deck.size_place.clone());
    }
    Ok(deck)
}

/// The faults so far, each at the line or row that caused it.
fn by_cause(loader: Loader, cards: &[Card], lang: &str, options: &LoadOptions) -> Diagnostics {
    let sources = Sources {
        chain: &loader.chain,
        cards,
        lang,
        low_ink: options.low_ink,
    };
    let mut faults = Diagnostics::default();
    faults.extend(sources.by_cause(loader.faults.into_vec()));
    faults
}
