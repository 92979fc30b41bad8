//! Filters and tests, which mean by a value what the operators mean by it.

use std::borrow::Cow;

use super::faults::{fault, lacking_in, print};
use super::formatted::CellLook;
use super::jinja::{self, Arguments};
use super::operators::{self, AS_WRITTEN, Comparison};
use super::value::Value;
use super::work::Work;
use super::{patterns, spelling};
use crate::base::diagnostic::{Code, Diagnostic};

/// The filters whose text keeps a formatted cell's looks.
const KEEP_LOOKS: [&str; 13] = [
    "capitalize",
    "title",
    "format",
    "indent",
    "join",
    "lines",
    "lower",
    "replace",
    "split",
    "string",
    "sub",
    "trim",
    "upper",
];

pub(super) fn filter(
    name: &str,
    arguments: &Arguments,
    work: &mut Work,
) -> Result<Value, Diagnostic> {
    let made = on_plain_text(name, arguments, work)?;
    let is_formatted = |value: &Value| value.marked().is_some();
    let holds_looks = |(_, it): &Argument| is_formatted(it) || it.children().any(is_formatted);
    if !KEEP_LOOKS.contains(&name) || !arguments.iter().any(holds_looks) {
        return Ok(made);
    }
    let marked = arguments.iter();
    let marked = marked.map(|(keyword, it)| (*keyword, Cow::Owned(with_marks(it))));
    Ok(match on_plain_text(name, &marked.collect(), work) {
        Ok(marked) => made.with_looks_of(&marked, &mut CellLook::default()),
        Err(fault) if fault.kind() == Code::Limit => return Err(fault),
        Err(_) => made,
    })
}

/// With a formatted cell's marks as part of its text.
fn with_marks(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(with_marks).collect()),
        other => other.marked().map_or_else(|| other.clone(), Into::into),
    }
}

fn on_plain_text(name: &str, arguments: &Arguments, work: &mut Work) -> Result<Value, Diagnostic> {
    if let Some(field) = arguments.iter().find_map(|(_, value)| lacking_in(value)) {
        return Ok(Value::Lacking(field.into()));
    }
    // These are done here, so that cells stay as typed and common filters copy nothing.
    match (name, &*arguments[0].1, &arguments[1..]) {
        _ if patterns::FILTERS.contains(&name) => patterns::filter(name, arguments, work),
        ("string", value, []) => Ok((*print(value)?).into()),
        ("length" | "count", Value::List(items), []) => Ok(Value::Int(items.len() as i64)),
        ("first", Value::List(items), []) if !items.is_empty() => Ok(items[0].clone()),
        ("last", Value::List(items), []) if !items.is_empty() => Ok(items[items.len() - 1].clone()),
        ("reverse", Value::List(items), []) => {
            Ok(Value::List(items.iter().rev().cloned().collect()))
        }
        ("list", list @ Value::List(_), []) => Ok(list.clone()),
        ("attr", whole @ (Value::List(_) | Value::Table(_)), [(None, key)]) => {
            operators::item(whole, key, "attr", work).map(Cow::into_owned)
        }
        ("extract", key, [(None, whole), (Some(AS_WRITTEN), written)]) => {
            operators::item(whole, key, &print(written)?, work).map(Cow::into_owned)
        }
        // The filter's own name was worked out.
        ("extract", key, [(None, whole)]) => {
            operators::item(whole, key, "extract(table)", work).map(Cow::into_owned)
        }
        ("extract", ..) => Err(fault("`extract` needs the table to look in")
            .hint("write it as in `suits|map('extract', deck.text.name)`")),
        ("default" | "d", value, [(None, fallback)]) => {
            Ok(if value.is_blank() { &**fallback } else { value }.clone())
        }
        ("items", Value::Table(table), []) => Ok(Value::List(
            (table.iter())
                .map(|(key, value)| Value::List([Value::Text(key.clone()), value.clone()].into()))
                .collect(),
        )),
        ("join", Value::List(items), [] | [(None, _)]) => {
            let between = arguments
                .get(1)
                .map_or(Ok("".into()), |(_, it)| print(it))?;
            work.spend(items.len() as u64 * (between.len() as u64 + Work::STEP))?;
            let texts: Vec<_> = items.iter().map(print).collect::<Result<_, _>>()?;
            Ok(texts.join(&between).as_str().into())
        }
        ("select" | "reject", Value::List(items), rest) => {
            select(items, None, rest, name == "select", work)
        }
        ("selectattr" | "rejectattr", Value::List(items), [(None, path), rest @ ..]) => {
            select(items, Some(&print(path)?), rest, name == "selectattr", work)
        }
        ("map", Value::List(items), [(None, each), rest @ ..]) => {
            let each = print(each)?;
            let map = |item| {
                let made = filter(&each, &with_subject(item, rest), work)?;
                work.spend(made.weight()).map(|()| made)
            };
            items
                .iter()
                .map(map)
                .collect::<Result<_, _>>()
                .map(Value::List)
        }
        ("sort" | "min" | "max", Value::List(items), _) => {
            refuse_doubtful_numbers(items)?;
            jinja::filter(name, arguments, work)
                .map(|made| spelling::restored(name, arguments, made))
        }
        _ => jinja::filter(name, arguments, work)
            .map(|made| spelling::restored(name, arguments, made)),
    }
}

pub(super) fn test(name: &str, arguments: &Arguments, work: &mut Work) -> Result<bool, Diagnostic> {
    if let (Some(comparison), [(_, left), (None, right)]) = (comparison(name), &arguments[..]) {
        return comparison.holds(left, right, work);
    }
    if (arguments.iter()).any(|(_, value)| lacking_in(value).is_some()) {
        return Ok(name == "undefined");
    }
    jinja::test(name, arguments, work)
}

fn comparison(test: &str) -> Option<Comparison> {
    Some(match test {
        "eq" | "equalto" | "==" => Comparison::Equal,
        "ne" | "!=" => Comparison::Unequal,
        "lt" | "lessthan" | "<" => Comparison::Less,
        "le" | "<=" => Comparison::AtMost,
        "gt" | "greaterthan" | ">" => Comparison::Greater,
        "ge" | ">=" => Comparison::AtLeast,
        "in" => Comparison::In,
        _ => return None,
    })
}

type Argument<'a> = (Option<&'a str>, Cow<'a, Value>);

fn with_subject<'a>(subject: &'a Value, rest: &'a [Argument]) -> Arguments<'a> {
    let rest = (rest.iter()).map(|(keyword, value)| (*keyword, Cow::Borrowed(&**value)));
    [(None, Cow::Borrowed(subject))]
        .into_iter()
        .chain(rest)
        .collect()
}

/// The items of which a test is `wanted`. `rest` is the test's name and its arguments, if any.
fn select(
    items: &[Value],
    path: Option<&str>,
    rest: &[Argument],
    wanted: bool,
    work: &mut Work,
) -> Result<Value, Diagnostic> {
    let (mut kept, lacking) = (Vec::new(), Value::Lacking(path.unwrap_or_default().into()));
    for item in items {
        work.spend(Work::STEP + path.map_or(0, str::len) as u64)?;
        let subject = path.map_or(Some(item), |path| spelling::at_path(item, path));
        let subject = subject.unwrap_or(&lacking);
        let holds = match rest {
            [] => subject.is_true(),
            [(_, name), rest @ ..] => test(&print(name)?, &with_subject(subject, rest), work)?,
        };
        kept.extend((holds == wanted).then(|| item.clone()));
    }
    Ok(Value::List(kept.into()))
}

/// Putting `1,250` in order among numbers is as wrong as comparing it with one.
fn refuse_doubtful_numbers(items: &[Value]) -> Result<(), Diagnostic> {
    let Some(number) = items.iter().find(|item| item.as_number().is_some()) else {
        return Ok(());
    };
    (items.iter()).try_for_each(|item| operators::refuse_doubtful_number(item, number))
}
