//! Makes a deck of the table that is being edited, and draws one row's card. The page asks an engine
//! of its own for these, so that they never wait for the check of a whole deck.

mod merge;

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::api::{ColumnRole, Decisions, Deck, Material, NewDeck, OpenOptions, Side, Style};
use crate::reply::{Query, Reply};
use crate::routes::failure;
use crate::{Files, Parcel};

/// Two files that come with a question, and are no part of the deck.
const ORDER: &str = ":order";
const TABLE: &str = ":table";
const DECK_FILE: &str = "deck.toml";
const PICTURES: &str = "pictures/";
const MOST_PIXELS: u32 = 1_200;

const STYLES: [Style; 3] = [Style::Flash, Style::Memory, Style::Trading];
const ROLES: [(&str, ColumnRole); 15] = [
    ("question", ColumnRole::Question),
    ("hint", ColumnRole::Hint),
    ("answer", ColumnRole::Answer),
    ("note", ColumnRole::Note),
    ("word", ColumnRole::Word),
    ("match", ColumnRole::Match),
    ("name", ColumnRole::Name),
    ("figure", ColumnRole::Figure),
    ("text", ColumnRole::Text),
    ("flavour", ColumnRole::Flavour),
    ("category", ColumnRole::Category),
    ("picture", ColumnRole::Picture),
    ("secondPicture", ColumnRole::SecondPicture),
    ("copies", ColumnRole::Copies),
    ("unused", ColumnRole::Unused),
];

/// `page/site/tables/maker.js` describes these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Order {
    name: String,
    title: Option<String>,
    style: Option<String>,
    sheet: Option<String>,
    has_header: Option<bool>,
    roles: Vec<Option<String>>,
    kept: Vec<String>,
    fresh: Vec<String>,
    are_twins: bool,
    design: Design,
}

/// What the library last wrote, by which the person's own changes are told.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Design {
    text: String,
    templates: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Tables {
    files: BTreeMap<String, Vec<u8>>,
    /// Made once, so that every deck has the same album of pictures.
    options: OpenOptions,
    deck: Option<Deck>,
}

impl Tables {
    pub fn reply(
        &mut self,
        path: &str,
        query: &Query,
        parcel: &mut Parcel,
    ) -> Result<Reply, Reply> {
        let (mut order, mut table) = (None, None);
        for name in query.all("remove") {
            self.files.remove(name);
            self.deck = None;
        }
        for (name, bytes) in parcel.given.drain(..) {
            match &*name {
                ORDER => order = Some(bytes),
                TABLE => table = Some(bytes),
                _ => {
                    self.files.insert(name, bytes);
                    self.deck = None;
                }
            }
        }
        let order: Order = serde_json::from_slice(order.as_deref().unwrap_or(b"{}"))
            .map_err(|why| Reply::refusal(400, why.to_string()))?;
        let told = match path {
            "/tables/read" => described(&self.draft(&order, table)?, true),
            "/tables/make" => {
                let made = self.draft(&order, table)?;
                let mut told = described(&made, false);
                let (design, changed) = self.changes(&order, made);
                (told["design"], parcel.made) = (json!(design), changed);
                told
            }
            "/tables/sample" => {
                let (_, changed) = self.changes(&order, self.draft(&order, table)?);
                draw(&self.open(changed)?, query, &mut parcel.made)?
            }
            "/tables/card" => {
                let deck = self.deck.take().map_or_else(|| self.open(Vec::new()), Ok)?;
                draw(self.deck.insert(deck), query, &mut parcel.made)?
            }
            _ => return Err(Reply::refusal(404, "The engine has no such route.")),
        };
        Ok(Reply::json(&told))
    }

    fn open(&self, changed: Files) -> Result<Deck, Reply> {
        let mut files = self.files.clone();
        files.extend(changed);
        Deck::from_files("", files, &self.options).map_err(failure)
    }

    fn draft(&self, order: &Order, table: Option<Vec<u8>>) -> Result<NewDeck, Reply> {
        let mut material = Material::default();
        if let Some(bytes) = table {
            material = material.table(&order.name, bytes);
        }
        if let Some(title) = &order.title {
            material = material.title(title);
        }
        if let Some(sheet) = &order.sheet {
            material = material.sheet(sheet);
        }
        if let Some(has_header) = order.has_header {
            material = material.header(has_header);
        }
        if let Some(style) = (STYLES.into_iter()).find(|it| Some(it.to_string()) == order.style) {
            material = material.style(style);
        }
        for (column, name) in (0..).zip(&order.roles) {
            if let Some((_, role)) = ROLES.iter().find(|it| Some(it.0) == name.as_deref()) {
                material = material.role(column, *role);
            }
        }
        for name in &order.fresh {
            if let Some(bytes) = self.files.get(&format!("{PICTURES}{name}")) {
                material = material.picture(name, bytes.clone());
            }
        }
        material.draft(order.kept.clone()).map_err(failure)
    }

    /// The files that the deck needs anew, and their design.
    fn changes(&self, order: &Order, made: NewDeck) -> (Design, Files) {
        let (mut design, mut changed) = (Design::default(), Vec::new());
        for file in made.files {
            let (name, mut bytes) = (file.name, file.bytes);
            if name == DECK_FILE {
                design.text = String::from_utf8_lossy(&bytes).into_owned();
                if order.are_twins && made.decisions.style == Style::Memory {
                    design.text = merge::with_twins(&design.text);
                }
                let own = self.files.get(&name).map(Vec::as_slice);
                let own = String::from_utf8_lossy(own.unwrap_or_default());
                let is_there = |path: &str| self.files.contains_key(path);
                bytes = merge::merged(&order.design.text, &own, &design.text, is_there).into();
            } else if name.starts_with(PICTURES) {
                continue;
            } else if name != order.name {
                let mark = format!("{:x}", FxBuildHasher.hash_one(&bytes));
                let is_same = order.design.templates.get(&name) == Some(&mark);
                design.templates.insert(name.clone(), mark);
                if is_same {
                    continue;
                }
            }
            if self.files.get(&name) != Some(&bytes) {
                changed.push((name, bytes));
            }
        }
        (design, changed)
    }
}

fn described(made: &NewDeck, has_cells: bool) -> Value {
    let decided: &Decisions = &made.decisions;
    let columns = decided.columns.iter().map(|column| {
        let role = ROLES.iter().find(|it| it.1 == column.role);
        json!({
            "letter": column.letter,
            "header": column.header.as_deref().unwrap_or_default(),
            "role": role.map_or("unused", |it| it.0),
            "cells": if has_cells { &column.cells[..] } else { &[] },
        })
    });
    let pictures = decided.pictures.iter().map(|it| {
        let name = it
            .picture
            .as_deref()
            .and_then(|it| it.strip_prefix(PICTURES));
        json!([it.row, name])
    });
    json!({
        "style": decided.style.to_string(),
        "sheet": decided.sheet,
        "otherSheets": decided.other_sheets,
        "headerRow": decided.header_row,
        "columns": columns.collect::<Value>(),
        "pictures": pictures.collect::<Value>(),
        "areBehind": decided.pictures_are_behind,
        "spare": decided.spare_pictures,
        "warnings": made.warnings,
    })
}

/// Two pictures of a row: the fronts of its pair, or both sides of its card. Gives their faults.
fn draw(deck: &Deck, query: &Query, pictures: &mut Files) -> Result<Value, Reply> {
    let row = format!(" {}", query.all("row").next().unwrap_or_default());
    let pixels = query.read("pixels", str::parse)?.unwrap_or(MOST_PIXELS);
    let cards = Vec::from_iter(deck.cards().filter(|card| card.place().ends_with(&row)));
    let sides = [Side::Front, Side::Back].into_iter();
    let faces = sides.flat_map(|side| cards.iter().filter_map(move |it| deck.face(*it, side)));
    let mut faults = Vec::new();
    for (index, face) in faces.take(2).enumerate() {
        faults.extend(face.diagnostics.iter().map(|it| it.message()));
        if let Some(page) = face.trimmed {
            let png = page.png(pixels.clamp(1, MOST_PIXELS)).map_err(failure)?;
            pictures.push((index.to_string(), png));
        }
    }
    Ok(json!(faults))
}
