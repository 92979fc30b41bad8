//! Works out the `{{ }}` in a deck's own values, if it has `formulas = true`.

use std::sync::Arc;

use super::file::{Recipe, Rule, Setting};
use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed};
use crate::expr::{Globals, Interpolation, Scope, Value};

/// A formula may read one that is written after it, and that one the next, this many times.
const MOST_ROUNDS: usize = 16;

struct Formula {
    /// The keys that lead to it from `deck`.
    path: Vec<Arc<str>>,
    written: Value,
    recipe: Recipe,
}

/// Puts each formula's value in its place under `deck.data` and `deck.text`, and tells whether all
/// have one. A fault that is not found in the deck file is laid to `switch`.
pub(super) fn work_out(globals: &mut Globals, switch: &Place, loader: &mut Loader) -> bool {
    let (mut formulas, mut faults) = (Vec::new(), Vec::new());
    for key in ["data", "text"] {
        let table = globals.deck.get(key).expect("every deck has both");
        gather(table, &mut vec![key.into()], &mut formulas, &mut faults);
    }
    for formula in &formulas {
        let unknown = Value::Lacking(formula.path.join(".").into());
        set(&mut globals.deck, &formula.path, unknown);
    }
    if faults.is_empty() {
        faults = settle(&formulas, globals, loader);
    }
    let is_sound = faults.is_empty();
    (faults.into_iter()).for_each(|fault| loader.report(switch, fault));
    is_sound
}

/// Works all of them out again until none changes, since an `if` or a `default` may have taken a
/// value that was not yet known for an absent one.
fn settle(formulas: &[Formula], globals: &mut Globals, loader: &mut Loader) -> Vec<Diagnostic> {
    let mut restless = None;
    for _ in 0..MOST_ROUNDS {
        let (mut faults, mut waiting) = (Vec::new(), None);
        restless = None;
        for formula in formulas {
            let scope = Scope::of_globals(globals);
            match formula.recipe.value(&scope, &mut loader.work) {
                Ok(value) if set(&mut globals.deck, &formula.path, value.clone()) => {
                    restless = Some(formula);
                }
                Ok(_) => {}
                Err(fault) if fault.kind() == Code::Limit => {
                    return vec![blamed(fault, &formula.path, &formula.written)];
                }
                Err(fault) if fault.kind() == Code::FieldMissing => waiting = Some(formula),
                Err(fault) => faults.push(blamed(fault, &formula.path, &formula.written)),
            }
        }
        match restless {
            Some(_) => {}
            None if faults.is_empty() => return Vec::from_iter(waiting.map(circular)),
            None => return faults,
        }
    }
    Vec::from_iter(restless.map(circular))
}

fn circular(formula: &Formula) -> Diagnostic {
    let cause = "this formula reads itself, or formulas that read each other in a circle";
    let fault =
        Diagnostic::error(Code::FieldCircular, cause).hint("give one of them a plain value");
    blamed(fault, &formula.path, &formula.written)
}

fn blamed(fault: Diagnostic, path: &[Arc<str>], written: &Value) -> Diagnostic {
    match fault.culprit() {
        // A key that a table lacks is written nowhere, so the formula that asks for it is shown.
        _ if fault.kind() == Code::KeyMissing => {
            fault.note(format!("in `{}`, which is {written}", path.join(".")))
        }
        Some(_) => fault,
        None => fault
            .note(format!("in `{}`", path.join(".")))
            .about(written),
    }
}

fn gather(
    value: &Value,
    path: &mut Vec<Arc<str>>,
    formulas: &mut Vec<Formula>,
    faults: &mut Vec<Diagnostic>,
) {
    if let Value::Table(table) = value {
        for (key, value) in table.iter() {
            path.push(key.clone());
            gather(value, path, formulas, faults);
            path.pop();
        }
    } else if has_formula(value) {
        match recipe(value) {
            Ok(recipe) => formulas.push(Formula {
                path: path.clone(),
                written: value.clone(),
                recipe,
            }),
            Err(fault) => faults.push(blamed(fault, path, value)),
        }
    }
}

fn has_formula(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.contains("{{"),
        Value::List(items) => items.iter().any(has_formula),
        Value::Table(table) => table.values().any(has_formula),
        _ => false,
    }
}

fn recipe(value: &Value) -> Result<Recipe, Diagnostic> {
    Ok(match value {
        Value::Text(text) if has_formula(value) => Recipe::Text(Interpolation::parse(text)?),
        Value::List(items) => Recipe::List(items.iter().map(recipe).collect::<Result<_, _>>()?),
        Value::Table(table) => Recipe::Table(
            (table.iter())
                .map(|(key, value)| Ok((key.clone(), recipe(value)?)))
                .collect::<Result<_, Diagnostic>>()?,
        ),
        plain => Recipe::Fixed(plain.clone()),
    })
}

/// Tells whether the value there was another.
fn set(within: &mut Value, path: &[Arc<str>], new: Value) -> bool {
    match (within, path) {
        (Value::Table(table), [key, rest @ ..]) => {
            (Arc::make_mut(table).get_mut(key)).is_some_and(|inner| set(inner, rest, new))
        }
        (old, _) => !std::mem::replace(old, new).equals(old),
    }
}

/// Fills in the rules' names. A later rule that has the name which one comes to replaces that one.
pub(super) fn name_rules(rules: &mut Vec<Placed<Rule>>, scope: &Scope, loader: &mut Loader) {
    let mut filled = Vec::new();
    for (index, rule) in rules.iter_mut().enumerate() {
        if let Setting::Given(Placed { value, place }) = &mut rule.value.name
            && value.contains("{{")
        {
            let name = Interpolation::parse(value)
                .and_then(|name| name.render_within(scope, &mut loader.work));
            *value = loader.accept(place, name).unwrap_or_default();
            filled.push(index);
        }
    }
    for index in filled.into_iter().rev() {
        let name = rules[index].value.name.get();
        let later = (index + 1..rules.len()).find(|at| rules[*at].value.name.get() == name);
        if let Some(later) = later {
            rules[index] = rules.remove(later);
        }
    }
}
