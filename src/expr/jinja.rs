//! Jinja's filters and tests, run by minijinja on copies of our values.

use std::borrow::Cow;
use std::sync::LazyLock;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, ErrorKind, State, UndefinedBehavior};

use super::faults::fault;
use super::value::Value;
use super::work::{self, Work};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

pub(super) const FILTERS: &[&str] = &[
    "abs",
    "attr",
    "batch",
    "bool",
    "capitalize",
    "chain",
    "count",
    "d",
    "default",
    "dictsort",
    "extract",
    "findall",
    "first",
    "float",
    "format",
    "groupby",
    "indent",
    "int",
    "items",
    "join",
    "last",
    "length",
    "lines",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "reject",
    "rejectattr",
    "replace",
    "reverse",
    "round",
    "select",
    "selectattr",
    "slice",
    "sort",
    "split",
    "string",
    "sub",
    "sum",
    "title",
    "trim",
    "unique",
    "upper",
    "zip",
];

pub(super) const TESTS: &[&str] = &[
    "boolean",
    "defined",
    "divisibleby",
    "endingwith",
    "eq",
    "equalto",
    "even",
    "false",
    "float",
    "ge",
    "greaterthan",
    "gt",
    "in",
    "int",
    "integer",
    "iterable",
    "le",
    "lessthan",
    "lower",
    "lt",
    "mapping",
    "ne",
    "number",
    "odd",
    "sequence",
    "startingwith",
    "string",
    "true",
    "undefined",
    "upper",
];

/// The filters and tests that read a number as it is printed.
const ON_TEXT: &[&str] = &[
    "capitalize",
    "count",
    "endingwith",
    "first",
    "indent",
    "last",
    "length",
    "lines",
    "list",
    "lower",
    "replace",
    "reverse",
    "split",
    "startingwith",
    "title",
    "trim",
    "upper",
];

/// minijinja's fuel pays for this many bytes.
const BYTES_PER_FUEL: u64 = 64;

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::EXPRESSION_WORK / BYTES_PER_FUEL));
    environment
});

/// Values with their keywords. The first is the one that is filtered or tested.
pub(super) type Arguments<'a> = Vec<(Option<&'a str>, Cow<'a, Value>)>;

/// Whether this filter or test may be given something that does not exist.
pub(super) fn allows_absence(name: &str) -> bool {
    matches!(name, "default" | "d" | "defined" | "undefined")
}

pub(super) fn filter(
    name: &str,
    arguments: &Arguments,
    work: &mut Work,
) -> Result<Value, Diagnostic> {
    run(name, arguments, work, |state, values| {
        state.apply_filter(name, values)
    })
}

pub(super) fn test(name: &str, arguments: &Arguments, work: &mut Work) -> Result<bool, Diagnostic> {
    let result = run(name, arguments, work, |state, values| {
        state.perform_test(name, values).map(Into::into)
    });
    result.map(|value| value.is_true())
}

/// How a filter or test takes a number.
#[derive(Clone, Copy)]
enum Reading {
    Exact,
    /// Without rounding noise, as `==` and `<` take it.
    Compared,
    Printed,
    /// Printed, and so are the items of a list.
    AllPrinted,
}

/// `subject` is the first argument.
fn reading(name: &str, position: usize, subject: &Value) -> Reading {
    match (name, position) {
        ("sort" | "min" | "max" | "unique" | "groupby" | "dictsort", 0) => Reading::Compared,
        ("join", _) => Reading::AllPrinted,
        (_, 0) if ON_TEXT.contains(&name) => Reading::Printed,
        ("replace", 1 | 2) | ("startingwith" | "endingwith" | "split" | "trim", 1) => {
            Reading::Printed
        }
        ("format", 1..) => {
            let pattern = subject.to_string().replace("%%", "");
            let directive = pattern.split('%').nth(position);
            match directive.and_then(|it| it.chars().find(char::is_ascii_alphabetic)) {
                Some('s') => Reading::Printed,
                _ => Reading::Exact,
            }
        }
        _ => Reading::Exact,
    }
}

fn run(
    name: &str,
    arguments: &Arguments,
    work: &mut Work,
    call: impl FnOnce(&mut State, &[minijinja::Value]) -> Result<minijinja::Value, minijinja::Error>,
) -> Result<Value, Diagnostic> {
    let mut values = Vec::new();
    let mut keywords = Vec::new();
    for (index, (keyword, value)) in arguments.iter().enumerate() {
        work.spend(4 * value.weight())?;
        let reading = match keyword {
            Some(_) => Reading::Exact,
            None => reading(name, index, &arguments[0].1),
        };
        let value = export(value, reading);
        match keyword {
            Some(keyword) => keywords.push((*keyword, value)),
            None => values.push(value),
        }
    }
    if !keywords.is_empty() {
        values.push(Kwargs::from_iter(keywords).into());
    }
    let mut state = ENVIRONMENT.empty_state();
    let result = call(&mut state, &values);
    let (fuel, _) = state.fuel_levels().unwrap_or_default();
    work.spend((fuel + 8) * BYTES_PER_FUEL)?;
    import(
        &result.map_err(|error| failed(name, &arguments[0].1, &error))?,
        work,
    )
}

fn failed(name: &str, subject: &Value, error: &minijinja::Error) -> Diagnostic {
    if error.kind() == ErrorKind::OutOfFuel {
        return work::too_much();
    }
    let why = error
        .detail()
        .map_or_else(|| error.kind().to_string(), str::to_owned);
    fault(format!("`{name}` fails on {}: {why}", subject.described()))
        .about(subject)
        .hint("check the value's type, and the arguments")
}

fn export(value: &Value, reading: Reading) -> minijinja::Value {
    if let Reading::Printed | Reading::AllPrinted = reading
        && let Some(text) = value.printed()
    {
        return text.into();
    }
    let inner = |item: &Value| match reading {
        Reading::Printed => export(item, Reading::Exact),
        _ => export(item, reading),
    };
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) if matches!(reading, Reading::Compared) => {
            export(&Value::from_number(*number), Reading::Exact)
        }
        Value::Float(number) => value.as_int().map_or((*number).into(), Into::into),
        Value::Text(text) => text.into(),
        Value::Typed(_) | Value::Formatted(_) => inner(value.meaning()),
        Value::List(items) => items.iter().map(inner).collect(),
        Value::Table(table) => {
            minijinja::Value::from_pairs(table.iter().map(|(key, value)| (key, inner(value))))
        }
        Value::Lacking(_) => minijinja::Value::UNDEFINED,
    }
}

pub(super) fn import(value: &minijinja::Value, work: &mut Work) -> Result<Value, Diagnostic> {
    work.spend(2 * Work::STEP + value.as_str().map_or(0, str::len) as u64)?;
    let items = || value.try_iter().into_iter().flatten();
    Ok(match value.kind() {
        ValueKind::None => "".into(),
        ValueKind::Bool => Value::Bool(value.is_true()),
        ValueKind::String => value.as_str().unwrap_or_default().into(),
        ValueKind::Number => match (value.as_i64(), f64::try_from(value.clone())) {
            (Some(whole), _) if value.is_integer() => Value::Int(whole),
            (_, Ok(number)) if number.is_finite() => Value::Float(number),
            _ => return Err(fault("this number is too large").hint("keep numbers below 1e308")),
        },
        ValueKind::Seq | ValueKind::Iterable => Value::List(
            items()
                .map(|item| import(&item, work))
                .collect::<Result<_, _>>()?,
        ),
        ValueKind::Map => {
            let entry = |key: minijinja::Value| {
                let item = value.get_item(&key).unwrap_or_default();
                Ok((key.to_string(), import(&item, work)?))
            };
            Value::table(items().map(entry).collect::<Result<Vec<_>, Diagnostic>>()?)
        }
        _ => {
            let cause = "a filter asked for an item or key that does not exist";
            return Err(Diagnostic::error(Code::KeyMissing, cause)
                .hint("allow for an empty list with `|default(…)`"));
        }
    })
}
