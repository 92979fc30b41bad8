//! Tells the page which keys a deck has, and writes new values into its deck file.

use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use crate::Parcel;
use crate::api::{Card, Deck, OpenOptions};
use crate::reply::{Query, Reply};
use crate::routes::failure;

/// The view shows no more. The Cards view has them all.
const MOST_CARDS: usize = 240;
/// A longer value is no name of a key or of a picture.
const LONGEST_NAME: usize = 200;

pub fn keys(deck: &Deck) -> Reply {
    let keys = deck.keys().into_iter().map(|key| {
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        json!({
            "path": key.path,
            "value": key.value,
            "isFormula": key.is_formula,
            "colour": key.colour.map(hex),
        })
    });
    Reply::json(&json!({
        "keys": keys.collect::<Value>(),
        "cards": deck.cards().take(MOST_CARDS).map(card).collect::<Value>(),
        "languages": deck.languages(),
        "hasFormulas": deck.has_formulas(),
    }))
}

fn card(card: Card) -> Value {
    let fields = card.fields().map(|(name, value)| (name, value.to_string()));
    json!({
        "id": card.id(),
        "shape": card.width_mm() / card.height_mm(),
        "hasBack": card.has_back(),
        "front": card.front_file(),
        "fields": fields.filter(|(_, text)| text.len() <= LONGEST_NAME).collect::<Value>(),
    })
}

pub fn families(deck: &Deck) -> Result<Reply, Reply> {
    Ok(Reply::json(&json!(deck.font_families().map_err(failure)?)))
}

/// The family of the font that is given under `fonts/`, which a deck lists before the built-in ones.
pub fn family(parcel: &mut Parcel) -> Result<Reply, Reply> {
    let deck = ("deck.toml".into(), "format = 1\nextends = 'rpsls'".into());
    let files = parcel.given.drain(..).chain([deck]);
    let deck = Deck::from_files("", files, &OpenOptions::default()).map_err(failure)?;
    let families = deck.font_families().map_err(failure)?;
    Ok(Reply::json(&json!(families.first())))
}

/// A value of `null` removes the key.
#[derive(Deserialize)]
struct Edit {
    path: Vec<String>,
    value: Value,
}

/// Gives back the deck file with all else as it was, and what each key held in it before.
pub fn edit(query: &Query, parcel: &mut Parcel) -> Result<Reply, Reply> {
    let edits: Option<Vec<Edit>> = query.read("edits", |text| serde_json::from_str(text))?;
    let (name, bytes) = parcel.given.pop().unwrap_or_default();
    let parsed = String::from_utf8_lossy(&bytes).parse::<DocumentMut>();
    let mut file = parsed.map_err(|why| Reply::refusal(422, format!("{name}: {why}")))?;
    let mut before = Vec::new();
    for Edit { path, value } in edits.unwrap_or_default() {
        let no_table = || Reply::refusal(422, format!("`{}` is in no table", path.join(".")));
        before.push(set(file.as_table_mut(), &path, &value).ok_or_else(no_table)?);
    }
    parcel.made.push((name, file.to_string().into_bytes()));
    Ok(Reply::json(&before.into()))
}

fn set(table: &mut dyn TableLike, path: &[String], value: &Value) -> Option<Value> {
    let (key, rest) = path.split_first()?;
    if !rest.is_empty() {
        if !table.contains_key(key) {
            let mut inner = Table::new();
            inner.set_implicit(true);
            table.insert(key, Item::Table(inner));
        }
        return set(table.get_mut(key)?.as_table_like_mut()?, rest, value);
    }
    let old = table.get(key).and_then(Item::as_value);
    let before = match old {
        Some(toml_edit::Value::String(text)) => json!(text.value()),
        Some(toml_edit::Value::Float(number)) => json!(number.value()),
        Some(toml_edit::Value::Integer(number)) => json!(number.value()),
        _ => Value::Null,
    };
    let mut new = match (value.as_str(), value.as_i64(), value.as_f64()) {
        (Some(text), ..) => toml_edit::Value::from(text),
        (_, Some(whole), _) => whole.into(),
        (.., Some(number)) => number.into(),
        _ => {
            table.remove(key);
            return Some(before);
        }
    };
    // The comment at the end of the line stays, and so does the key with those above it.
    if let Some(old) = old {
        *new.decor_mut() = old.decor().clone();
    }
    match table.get_mut(key) {
        Some(item) => *item = Item::Value(new),
        None => _ = table.insert(key, Item::Value(new)),
    }
    Some(before)
}
