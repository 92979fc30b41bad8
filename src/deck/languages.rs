//! Chooses `deck.text` by language, and `deck.data` by ink.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::file::{Entries, Setting, plain_language};
use super::loader::{LoadOptions, Loader};
use crate::base::diagnostic::{Code, Diagnostic, Placed, some_of};
use crate::expr::Value;

/// The language of a deck that names none.
const DEFAULT_LANGUAGE: &str = "en";

fn table(entries: &[(Arc<str>, Placed<Value>)]) -> Value {
    let entries = entries.iter();
    Value::table(entries.map(|(key, placed)| (key.clone(), placed.value.clone())))
}

/// Whether two codes name one language: `pt_BR` is `pt-br`.
pub(super) fn is_same_language(a: &str, b: &str) -> bool {
    plain_language(a) == plain_language(b)
}

/// The language of the deck if none is asked for.
pub(super) fn own<'f>(
    text: &'f Setting<Entries<Entries<Value>>>,
    default: &'f Setting<String>,
) -> &'f str {
    let first = text.entries().first().map(|(code, _)| &**code);
    (default.get().map(String::as_str).or(first)).unwrap_or(DEFAULT_LANGUAGE)
}

/// The chosen language's code and words.
pub(super) fn text(
    text: &Setting<Entries<Entries<Value>>>,
    default: &Setting<String>,
    options: &LoadOptions,
    loader: &mut Loader,
) -> (String, Value) {
    let languages = text.entries();
    let Some(first) = languages.first() else {
        // A spreadsheet or template may still choose its words by `deck.lang`.
        let code = options.lang.as_deref().unwrap_or(own(text, default));
        return (code.to_owned(), table(&[]));
    };
    if !loader.chain.has_base() {
        check_same_keys(languages, loader);
    }
    let mut find = |wanted: &str, place| {
        let found = (languages.iter()).find(|(code, _)| is_same_language(code, wanted));
        let codes: Vec<&str> = languages.iter().map(|(code, _)| &**code).collect();
        let missing = || {
            let cause = format!("this deck has no `[text.{wanted}]`");
            let hint = format!("choose from {}, or add that table", some_of(&codes, 20));
            Diagnostic::error(Code::LanguageUnknown, cause).hint(hint)
        };
        loader.accept(place, found.ok_or_else(missing))
    };
    let own = default.placed().and_then(|it| find(&it.value, &it.place));
    let asked = (options.lang.as_ref()).and_then(|lang| find(lang, &first.1.place));
    let (code, words) = asked.or(own).unwrap_or(first);
    let mut chosen = table(&words.value.0);
    let lenders = own
        .into_iter()
        .chain(languages)
        .filter(|_| loader.chain.has_base());
    for (lender, theirs) in Vec::from_iter(lenders) {
        let mut lent = Vec::new();
        borrow_words(&mut chosen, &table(&theirs.value.0), "", &mut lent);
        if !lent.is_empty() {
            let cause = format!("`[text.{code}]` lacks {}", some_of(&lent, 11));
            let warning = Diagnostic::warning(Code::TextMissing, cause)
                .note(format!("the words of `[text.{lender}]` stand in"))
                .hint(format!("add them under `[text.{code}]` in your deck file"));
            loader.report(&words.place, warning);
        }
    }
    (code.to_string(), chosen)
}

/// Gives `own` each key of `other` that it lacks, and notes their names. A deck that extends another
/// cannot be asked to know all of that one's languages, nor to translate it all at once.
fn borrow_words(own: &mut Value, other: &Value, path: &str, lent: &mut Vec<String>) {
    let (Value::Table(own), Value::Table(other)) = (own, other) else {
        return;
    };
    let own = Arc::make_mut(own);
    for (key, value) in other.iter() {
        match own.get_mut(key) {
            Some(inner) => borrow_words(inner, value, &format!("{path}{key}."), lent),
            None => {
                own.insert(key.clone(), value.clone());
                lent.push(format!("{path}{key}"));
            }
        }
    }
}

/// Reports each key that one language has and another lacks.
fn check_same_keys(languages: &[(Arc<str>, Placed<Entries<Value>>)], loader: &mut Loader) {
    const MOST_LANGUAGES_REPORTED: usize = 20;
    // Each key gets a number, found by its table's number and its own name.
    let mut all = IndexMap::new();
    let mut own_keys = Vec::new();
    for (code, words) in languages {
        let mut own = HashSet::new();
        number_keys(&table(&words.value.0), None, code, &mut all, &mut own);
        own_keys.push(own);
    }
    let dotted = |number: usize| {
        let path = std::iter::successors(all.get_index(number), |((parent, _), _)| {
            all.get_index((*parent)?)
        });
        let mut names: Vec<&str> = path.map(|((_, name), _)| &**name).collect();
        names.reverse();
        names.join(".")
    };
    let incomplete = (languages.iter().zip(&own_keys)).filter(|(_, own)| own.len() < all.len());
    for ((code, words), own) in incomplete.take(MOST_LANGUAGES_REPORTED) {
        let lacking: Vec<_> = (all.iter().enumerate())
            .filter(|(number, ((parent, _), _))| {
                !own.contains(number) && parent.is_none_or(|parent| own.contains(&parent))
            })
            .collect();
        let shown: Vec<String> = lacking
            .iter()
            .take(11)
            .map(|(number, _)| dotted(*number))
            .collect();
        let names = match lacking.len() {
            ..=11 => some_of(&shown, 11),
            many => format!("{} and {} more", some_of(&shown, 11), many - 11),
        };
        let Some((_, (_, owner))) = lacking.first() else {
            continue;
        };
        let fault = Diagnostic::error(Code::TextMissing, format!("`[text.{code}]` lacks {names}"))
            .hint(format!(
                "every language needs the same keys: see `[text.{owner}]`"
            ));
        loader.report(&words.place, fault);
    }
}

/// Keys by their table's number and their name, with the first language that has each.
type Numbered<'a> = IndexMap<(Option<usize>, Arc<str>), &'a str>;

fn number_keys<'a>(
    value: &Value,
    parent: Option<usize>,
    language: &'a str,
    all: &mut Numbered<'a>,
    own: &mut HashSet<usize>,
) {
    let Value::Table(table) = value else { return };
    for (key, value) in table.iter() {
        let entry = all.entry((parent, key.clone()));
        let number = entry.index();
        entry.or_insert(language);
        own.insert(number);
        number_keys(value, Some(number), language, all, own);
    }
}

/// `[data]`, with the values of `[low_ink]` in place of its own if `saves_ink`.
pub(super) fn data(
    data: &Setting<Entries<Value>>,
    low_ink: &Setting<Entries<Value>>,
    saves_ink: bool,
    loader: &mut Loader,
) -> Value {
    let plain = table(data.entries());
    let mut replaced = plain.clone();
    if !data.is_faulty() {
        for (key, placed) in low_ink.entries() {
            let result = replace(&mut replaced, "data", key, &placed.value);
            if loader.accept(&placed.place, result).is_none() {
                break;
            }
        }
    }
    if saves_ink { replaced } else { plain }
}

fn replace(table: &mut Value, path: &str, key: &str, new: &Value) -> Result<(), Diagnostic> {
    let Value::Table(table) = table else {
        return Ok(());
    };
    let table = Arc::make_mut(table);
    match (table.get_mut(key), new) {
        (Some(old @ Value::Table(_)), Value::Table(entries)) => {
            let path = format!("{path}.{key}");
            (entries.iter()).try_for_each(|(key, new)| replace(old, &path, key, new))?;
        }
        (Some(old), _) => *old = new.clone(),
        (None, _) => {
            let cause = format!("`[low_ink]` replaces `{key}`, which `[{path}]` does not have");
            return Err(Diagnostic::error(Code::KeyUnknown, cause)
                .hint("give `[low_ink]` the same shape as `[data]`")
                .suggest(key, table.keys().map(|key| &**key)));
        }
    }
    Ok(())
}
