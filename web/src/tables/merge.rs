//! Carries what a person has changed in a deck file over to the one that is written after it.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

/// `next`, with each key in which `own` differs from `last`, the file that it was made from.
/// `is_there` tells whether the deck still has a picture.
pub fn merged(last: &str, own: &str, next: &str, is_there: impl Fn(&str) -> bool) -> String {
    let [Ok(mut last), Ok(mut own), Ok(mut merged)] =
        [last, own, next].map(str::parse::<DocumentMut>)
    else {
        return next.into();
    };
    // The table's words may have turned out to be in another language.
    let language = at(&merged, ["deck", "language"]).and_then(Item::as_str);
    let language = language.unwrap_or_default().to_owned();
    for file in [&mut last, &mut own] {
        let before = at(file, ["deck", "language"]).and_then(Item::as_str);
        let before = before.unwrap_or_default().to_owned();
        if let Some(texts) = table(file, &["text"])
            && let Some(words) = texts.remove(&before)
        {
            texts.insert(&language, words);
        }
    }
    // A new title is the later wish.
    let name = ["deck", "name"];
    if at(&last, name).map(plain) != at(&merged, name).map(plain) {
        table(&mut own, &["deck"]).map(|deck| deck.remove("name"));
    }
    // A picture is looked at only once, so what was decided then stands.
    table(&mut last, &["data"]).map(|data| data.remove("view"));
    if let Some(views) = table(&mut own, &["data", "view"]) {
        let paths = Vec::from_iter(views.iter().map(|(path, _)| path.to_owned()));
        for path in paths.iter().filter(|path| !is_there(path)) {
            views.remove(path);
        }
    }
    carry(Some(last.as_table()), own.as_table(), merged.as_table_mut());
    merged.to_string()
}

/// A game of pairs whose two cards both show the picture with its word.
pub fn with_twins(text: &str) -> String {
    let Ok(mut file) = text.parse::<DocumentMut>() else {
        return text.into();
    };
    for card in ["first", "second"] {
        file["data"]["pair"][card] = value(Array::from_iter(["picture", "word"]));
    }
    file.to_string()
}

fn at<'f>(file: &'f DocumentMut, [table, key]: [&str; 2]) -> Option<&'f Item> {
    file.get(table)?.get(key)
}

fn table<'f>(file: &'f mut DocumentMut, path: &[&str]) -> Option<&'f mut dyn TableLike> {
    let top: &mut dyn TableLike = file.as_table_mut();
    (path.iter()).try_fold(top, |table, key| table.get_mut(key)?.as_table_like_mut())
}

/// A value without its comment or its kind of quotes.
fn plain(item: &Item) -> Option<String> {
    let written = || Some(item.as_value()?.clone().decorated("", "").to_string());
    item.as_str().map(String::from).or_else(written)
}

/// Lists of tables, which are the cards and the rules, follow the table alone.
fn carry(last: Option<&dyn TableLike>, own: &dyn TableLike, next: &mut dyn TableLike) {
    for (key, item) in own.iter() {
        let before = last.and_then(|it| it.get(key));
        if let Some(own) = item.as_table_like() {
            let is_new = !next.contains_key(key);
            let mut empty = Table::new();
            empty.set_implicit(true);
            let inner = next.entry(key).or_insert(Item::Table(empty));
            if let Some(inner) = inner.as_table_like_mut() {
                carry(before.and_then(Item::as_table_like), own, inner);
                if is_new && inner.is_empty() {
                    next.remove(key);
                }
            }
        } else if item.is_value() && before.and_then(plain) != plain(item) {
            // Inserting would drop the comments above the key.
            *next.entry(key).or_insert(item.clone()) = item.clone();
        }
    }
}
