//! Reads one `KEY=VALUE` as the tables of an extending deck. A shell has taken its quotes off.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::merge::{plain_key, shifted};
use crate::base::diagnostic::{Code, Diagnostic, Source};
use crate::base::limits;

type Key<'t> = (&'t str, Range<usize>);

/// `deck` is the deck so far, which says what keys there are and what they hold.
pub(super) fn table<'t>(source: &'t Source, deck: &DeTable) -> Result<DeTable<'t>, Diagnostic> {
    let (keys, start) = keys(&source.text).ok_or_else(|| {
        Diagnostic::usage("this is not a key and a value")
            .hint("write names with dots between them, as in `data.hue.rock=#0a7d55`")
            .at(source.at(0..source.text.len()))
    })?;
    let (top, top_span) = keys[0].clone();
    if matches!(top, "extends" | "format") {
        let fault = Diagnostic::usage(format!("`{top}` cannot be set for one run"));
        return Err(fault
            .hint("write it in a deck file")
            .at(source.at(top_span)));
    }
    let old = match old_value(&keys, deck, source) {
        Err(fault) if matches!(top, "data" | "text") => return Err(fault),
        old => old.ok(),
    };
    let span = start..source.text.len();
    let value = value(&source.text[start..], top, old);
    let mut item = shifted(value.map_err(|fault| fault.at(source.at(span)))?, start);
    let mut table = DeTable::new();
    for (name, span) in keys.into_iter().rev() {
        table = DeTable::from_iter([(Spanned::new(span.clone(), name.into()), item)]);
        item = Spanned::new(span, DeValue::Table(table.clone()));
    }
    Ok(table)
}

/// The names before the `=`, and where the value starts. A name in quotes may hold a dot.
fn keys(text: &str) -> Option<(Vec<Key<'_>>, usize)> {
    let (mut keys, mut quote, mut start) = (Vec::new(), None, 0);
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            (None, '"' | '\'') if text[start..at].trim().is_empty() => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            (None, '.' | '=') => {
                let name = text[start..at].trim().trim_matches(['"', '\'']);
                if name.is_empty() || keys.len() == limits::KEY_DEPTH {
                    return None;
                }
                keys.push((name, start..at));
                start = at + 1;
                if letter == '=' {
                    return Some((keys, start));
                }
            }
            _ => {}
        }
    }
    None
}

fn old_value<'d, 't>(
    keys: &[Key],
    deck: &'d DeTable<'t>,
    source: &Source,
) -> Result<&'d DeValue<'t>, Diagnostic> {
    let (mut table, mut found, mut path) = (Some(deck), None, Vec::<Arc<str>>::new());
    for (name, span) in keys {
        let (wanted, mut entries) = (plain_key(&path, name), table.into_iter().flatten());
        let entry = entries.find(|(key, _)| plain_key(&path, key.get_ref()) == wanted);
        let Some((_, item)) = entry else {
            return Err(lacking(&path, name, table).at(source.at(span.clone())));
        };
        (table, found) = (item.get_ref().as_table(), Some(item.get_ref()));
        path.push(wanted);
    }
    Ok(found.expect("there is at least one key"))
}

fn lacking(path: &[Arc<str>], name: &str, table: Option<&DeTable>) -> Diagnostic {
    let unknown = |cause: String| Diagnostic::error(Code::KeyUnknown, cause);
    let above = path.join(".");
    let adding = "to add a key, write a deck that `extends` this one";
    match table {
        _ if path.is_empty() => unknown(format!("this deck has no `[{name}]`")).hint(adding),
        Some(table) => unknown(format!("`[{above}]` has no key `{name}`"))
            .hint(adding)
            .suggest(name, table.keys().map(|key| &**key.get_ref())),
        None => unknown(format!(
            "`{above}` is not a table, so it has no key `{name}`"
        ))
        .hint(format!("give the whole of `{above}`")),
    }
}

/// What is typed is TOML where it can be and the key does not hold words. Otherwise it is text.
fn value<'t>(
    typed: &'t str,
    top: &str,
    old: Option<&DeValue>,
) -> Result<Spanned<DeValue<'t>>, Diagnostic> {
    let (trimmed, indent) = (typed.trim(), typed.len() - typed.trim_start().len());
    let parsed = (DeValue::parse(trimmed).ok()).filter(|it| it.span() == (0..trimmed.len()));
    let holds_text = old.map_or(top == "deck", DeValue::is_str);
    let parsed = parsed.filter(|it| match it.get_ref() {
        DeValue::String(_) => true,
        DeValue::Datetime(_) => false,
        DeValue::Integer(_) | DeValue::Float(_) => !holds_text,
        _ => !(holds_text && matches!(top, "text" | "deck")),
    });
    let is_free = matches!(top, "data" | "text" | "low_ink");
    let wrong = |kind: &str, hint: &str| {
        Err(Diagnostic::error(Code::WrongType, format!("this key holds {kind}")).hint(hint))
    };
    match (old.filter(|_| is_free), parsed) {
        (Some(DeValue::Table(table)), parsed)
            if !parsed.as_ref().is_some_and(|it| it.get_ref().is_table()) =>
        {
            let first = table.keys().next().map_or("KEY", |key| key.get_ref());
            wrong(
                "a table",
                &format!("set one of its keys: put `.{first}` before the `=`"),
            )
        }
        (_, Some(parsed)) => Ok(shifted(parsed, indent)),
        (Some(DeValue::Integer(_) | DeValue::Float(_)), None) => {
            wrong("a number", "write one such as `3` or `1.5`")
        }
        (Some(DeValue::Boolean(_)), None) => wrong("true or false", "write `true` or `false`"),
        (Some(DeValue::Array(_)), None) => wrong(
            "a list",
            "write it as `[\"a\", \"b\"]`, and in a shell put single quotes round the whole",
        ),
        (_, None) => Ok(Spanned::new(
            0..typed.len(),
            DeValue::String(trimmed.into()),
        )),
    }
}
