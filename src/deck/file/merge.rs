//! Lays the tables of an extending deck over its base's.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::chain::Chain;
use crate::expr::{Value, composed};
use crate::table::names_a_picture;

type Item<'t> = Spanned<DeValue<'t>>;

/// A language's code in the one spelling by which codes are compared: `pt_BR` is `pt-br`.
pub(crate) fn plain_language(code: &str) -> String {
    code.trim().replace('_', "-").to_ascii_lowercase()
}

/// What a key of the table under `keys` is matched by.
pub(super) fn plain_key(keys: &[Arc<str>], key: &str) -> Arc<str> {
    match keys {
        [.., last] if &**last == "text" && !matches!(&*keys[0], "data" | "low_ink") => {
            plain_language(key).into()
        }
        _ => composed(key),
    }
}

/// The same value, with every span moved on.
pub(super) fn shifted(item: Item, by: usize) -> Item {
    let span = item.span();
    let value = match item.into_inner() {
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|it| shifted(it, by)).collect())
        }
        DeValue::Table(table) => DeValue::Table(shifted_table(table, by)),
        plain => plain,
    };
    Spanned::new(span.start + by..span.end + by, value)
}

pub(super) fn shifted_table(table: DeTable, by: usize) -> DeTable {
    let entries = table.into_iter().map(|(key, item)| {
        let span = key.span();
        let key = Spanned::new(span.start + by..span.end + by, key.into_inner());
        (key, shifted(item, by))
    });
    entries.collect()
}

/// Changes a whole deck file by another.
pub(super) fn change<'t>(base: &mut DeTable<'t>, changes: DeTable<'t>) {
    if let (Some(old), Some(new)) = (base.get("data").cloned(), changes.get("data"))
        && let Some(low_ink) = base.get_mut("low_ink")
    {
        follow_colours(low_ink.get_mut(), old.get_ref(), new.get_ref());
    }
    merge(base, changes, &mut Vec::new());
}

/// A key keeps its position, since loops and the choice of a language go by it.
fn merge<'t>(base: &mut DeTable<'t>, changes: DeTable<'t>, keys: &mut Vec<Arc<str>>) {
    let mut all: IndexMap<_, _> = (std::mem::take(base).into_iter())
        .map(|(key, item)| (plain_key(keys, key.get_ref()), (key, item)))
        .collect();
    for (key, item) in changes {
        let (name, span) = (plain_key(keys, key.get_ref()), item.span());
        let known_by = match &*name {
            "cards" if keys.is_empty() => Some("id"),
            "rules" if keys.is_empty() => Some("name"),
            _ => None,
        };
        let old = all.get_mut(&name).map(|(_, old)| old.get_mut());
        match (old, item.into_inner(), known_by) {
            (Some(DeValue::Table(old)), DeValue::Table(new), _) => {
                keys.push(name);
                merge(old, new, keys);
                keys.pop();
            }
            (Some(DeValue::Array(old)), DeValue::Array(new), Some(known_by)) => {
                *old = joined(std::mem::replace(old, DeArray::new()), new, known_by);
            }
            (_, new, _) => _ = all.insert(name, (key, Spanned::new(span, new))),
        }
    }
    *base = all.into_values().collect();
}

/// A new table takes the place of those that have its value of `known_by`, or else comes last.
fn joined<'t>(old: DeArray<'t>, new: DeArray<'t>, known_by: &str) -> DeArray<'t> {
    let identity = |item: &Item| match item.get_ref().get(known_by)?.get_ref() {
        DeValue::String(text) => Some(composed(text)),
        DeValue::Integer(number) => Some(number.to_string().into()),
        _ => None,
    };
    let mut positions = HashMap::new();
    for (position, item) in old.iter().enumerate().rev() {
        positions.extend(identity(item).map(|name| (name, position)));
    }
    let position = |item: &Item| positions.get(&identity(item)?).copied();
    let mut replacements: HashMap<usize, Vec<Item>> = HashMap::new();
    let mut added = Vec::new();
    for item in new {
        // A rule that is only a name checks nothing, and so drops the base's.
        let is_bare =
            known_by == "name" && item.get_ref().as_table().is_some_and(|it| it.len() == 1);
        match position(&item) {
            Some(at) => (replacements.entry(at).or_default()).extend((!is_bare).then_some(item)),
            None => added.push(item),
        }
    }
    let kept = old.into_iter().flat_map(|item| {
        match position(&item).and_then(|at| replacements.get_mut(&at)) {
            Some(replacements) => std::mem::take(replacements),
            None => vec![item],
        }
    });
    kept.chain(added).collect()
}

/// Where `[low_ink]` has a tint of a colour that is being changed, makes it a tint of the new one.
fn follow_colours(low_ink: &mut DeValue, old: &DeValue, new: &DeValue) {
    match (low_ink, old, new) {
        (DeValue::Table(low_ink), DeValue::Table(old), DeValue::Table(new)) => {
            for (key, low_ink) in low_ink.iter_mut() {
                if let Some((old, new)) = old.get(key).zip(new.get(key)) {
                    follow_colours(low_ink.get_mut(), old.get_ref(), new.get_ref());
                }
            }
        }
        (DeValue::String(low_ink), DeValue::String(old), DeValue::String(new)) if old != new => {
            let colours = [&**low_ink, &**old, &**new].map(|it| Value::from(it).as_colour());
            if let [Some(pale), Some(old), Some(new)] = colours
                && has_same_hue(pale, old)
            {
                let [red, green, blue] = as_pale_as(pale, new);
                *low_ink = format!("#{red:02x}{green:02x}{blue:02x}").into();
            }
        }
        _ => {}
    }
}

/// White, black and grey have no hue.
fn has_same_hue(a: [u8; 3], b: [u8; 3]) -> bool {
    /// The cosine of 30 degrees round the colour wheel.
    const NEAR: f64 = 0.866;
    let [a, b] = [a, b].map(|colour| colour.map(|part| f64::from(part) - lightness(colour)));
    let dot = |a: [f64; 3], b: [f64; 3]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(a, b) > NEAR * (dot(a, a) * dot(b, b)).sqrt()
}

fn lightness(colour: [u8; 3]) -> f64 {
    colour.into_iter().map(f64::from).sum::<f64>() / 3.0
}

/// Mixes a colour with white until it takes no more ink than `pale`.
fn as_pale_as(pale: [u8; 3], colour: [u8; 3]) -> [u8; 3] {
    let ink = ((255.0 - lightness(pale)) / (255.0 - lightness(colour))).min(1.0);
    colour.map(|part| 255 - (f64::from(255 - part) * ink).round() as u8)
}

/// A path is traced to its file by its text. So where two tiers have written the same picture's
/// path in `[data]`, the later one's is spelt apart, with `.//` before it, which nobody writes.
pub(super) fn spell_paths_apart(table: &mut DeTable, chain: &Chain) {
    let Some(data) = table.get_mut("data") else {
        return;
    };
    let mut first: HashMap<String, usize> = HashMap::new();
    each_picture(data, &mut |path, offset| {
        let number = chain.number_at(offset);
        let known = first.entry(path.clone()).or_insert(number);
        *known = number.min(*known);
    });
    each_picture(data, &mut |path, offset| {
        let steps = chain.number_at(offset) - first[&*path];
        path.insert_str(0, &".//".repeat(steps));
    });
}

fn each_picture(item: &mut Item, visit: &mut impl FnMut(&mut String, usize)) {
    let offset = item.span().start;
    match item.get_mut() {
        DeValue::String(text)
            if names_a_picture(text) && !text.starts_with(['/', '~']) && !text.contains(':') =>
        {
            visit(text.to_mut(), offset);
        }
        DeValue::Array(items) => items.iter_mut().for_each(|it| each_picture(it, visit)),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, it)| each_picture(it, visit)),
        _ => {}
    }
}
