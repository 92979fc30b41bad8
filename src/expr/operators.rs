//! Arithmetic, comparison, indexing and slicing, with Jinja's meanings.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use super::faults::{NUMBER_HINT, fault, print};
use super::value::Value;
use super::work::Work;
use crate::base::diagnostic::{Code, Diagnostic, counted};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub(super) enum Arithmetic {
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Subtract,
    #[strum(to_string = "*")]
    Multiply,
    #[strum(to_string = "/")]
    Divide,
    #[strum(to_string = "//")]
    FloorDivide,
    #[strum(to_string = "%")]
    Remainder,
    #[strum(to_string = "**")]
    Power,
    #[strum(to_string = "~")]
    Join,
}

impl Arithmetic {
    pub fn apply(self, left: &Value, right: &Value, work: &mut Work) -> Result<Value, Diagnostic> {
        use Value::{Lacking, List, Text};
        match (self, left.meaning(), right.meaning()) {
            (_, lacking @ Lacking(_), _) | (_, _, lacking @ Lacking(_)) => Ok(lacking.clone()),
            (Self::Join, ..) | (Self::Add, Text(_), Text(_)) => {
                work.spend(2 * Work::STEP)?;
                let (first, second) = (print(left)?, print(right)?);
                let sides = [
                    left.marked().unwrap_or(&first),
                    right.marked().unwrap_or(&second),
                ];
                Ok(Value::from_marked(&sides.concat()))
            }
            (Self::Add, List(a), List(b)) => Ok(List(a.iter().chain(&**b).cloned().collect())),
            (Self::Multiply, List(items), times) | (Self::Multiply, times, List(items)) => {
                let weight = items.iter().map(Value::weight).sum();
                let length = items.len() * repeats(times, weight, work)?;
                Ok(List(items.iter().cycle().take(length).cloned().collect()))
            }
            // An empty cell times a number is a slip, not a wish for empty text.
            (Self::Multiply, Text(text), times) if !text.is_empty() => {
                let times = repeats(times, text.len() as u64, work)?;
                Ok(text.repeat(times).as_str().into())
            }
            _ => self.on_numbers(left, right),
        }
    }

    fn on_numbers(self, left: &Value, right: &Value) -> Result<Value, Diagnostic> {
        let number = |value: &Value| match value.meaning() {
            Value::Bool(flag) => Ok(f64::from(*flag)),
            other => other.as_number().ok_or_else(|| {
                let hint = if value.is_blank() {
                    "give empty cells a value, as in `cost|default(0)`"
                } else {
                    "join text with `~`; only numbers can be calculated with"
                };
                let found = value.described();
                fault(format!("`{self}` needs numbers, not {found}"))
                    .about(value)
                    .hint(hint)
            }),
        };
        let (a, b) = (number(left)?, number(right)?);
        if let (Value::Int(a), Value::Int(b)) = (left.meaning(), right.meaning())
            && let Some(exact) = self.on_whole_numbers(*a, *b)
        {
            return Ok(Value::Int(exact));
        }
        let result = match self {
            Self::Add | Self::Join => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::FloorDivide => (a / b).floor(),
            Self::Remainder => a - b * (a / b).floor(),
            Self::Power => a.powf(b),
        };
        if !result.is_finite() {
            let cause = format!("`{left} {self} {right}` has no answer");
            return Err(fault(cause).hint("do not divide by zero, and keep numbers below 1e308"));
        }
        Ok(Value::Float(result))
    }

    fn on_whole_numbers(self, a: i64, b: i64) -> Option<i64> {
        let floor = || {
            let is_below_zero = a.checked_rem(b)? != 0 && (a < 0) != (b < 0);
            Some(a.checked_div(b)? - i64::from(is_below_zero))
        };
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::FloorDivide => floor(),
            Self::Remainder => a.checked_sub(floor()?.checked_mul(b)?),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Divide | Self::Join => None,
        }
    }
}

/// Pays for repeating something of this weight, before it is repeated.
fn repeats(times: &Value, weight: u64, work: &mut Work) -> Result<usize, Diagnostic> {
    let times = whole(times, "repeating with `*`")?.max(0) as u64;
    work.spend(times.saturating_mul(weight.max(1)))?;
    Ok(times as usize)
}

pub(super) fn whole(value: &Value, purpose: &str) -> Result<i64, Diagnostic> {
    value.as_int().ok_or_else(|| {
        let found = value.described();
        fault(format!("{purpose} needs a whole number, not {found}"))
            .about(value)
            .hint("round a number with `|int`, or give empty cells a value with `|default(0)`")
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Comparison {
    pub fn holds(self, left: &Value, right: &Value, work: &mut Work) -> Result<bool, Diagnostic> {
        let ordered = |accepts: fn(Ordering) -> bool| match left.compare(right) {
            Some(order) => Ok(accepts(order)),
            None => (refuse_doubtful_number(left, right))
                .and(refuse_doubtful_number(right, left))
                .map(|()| false),
        };
        match self {
            Self::Equal => Ok(left.equals(right)),
            Self::Unequal => Ok(!left.equals(right)),
            Self::Less => ordered(Ordering::is_lt),
            Self::AtMost => ordered(Ordering::is_le),
            Self::Greater => ordered(Ordering::is_gt),
            Self::AtLeast => ordered(Ordering::is_ge),
            Self::In => contains(right, left, work),
            Self::NotIn => contains(right, left, work).map(|found| !found),
        }
    }
}

/// Text is neither less nor greater than a number, but `1,250` or `$3` was meant as one.
pub(super) fn refuse_doubtful_number(text: &Value, number: &Value) -> Result<(), Diagnostic> {
    let is_doubtful = |text: &str| {
        let is_numeral =
            |c: char| c.is_numeric() || c.is_whitespace() || ".,'+-−()$€£¥Ee．".contains(c);
        text.contains(char::is_numeric) && text.chars().all(is_numeral)
    };
    if number.as_number().is_some() && text.as_str().is_some_and(is_doubtful) {
        let cause = format!("cannot compare {} with a number", text.described());
        return Err(fault(cause).about(text).hint(NUMBER_HINT));
    }
    Ok(())
}

fn contains(container: &Value, item: &Value, work: &mut Work) -> Result<bool, Diagnostic> {
    if !matches!(container, Value::Table(_)) {
        work.spend(container.weight())?;
    }
    Ok(match container {
        Value::List(items) => items.iter().any(|other| other.equals(item)),
        Value::Table(table) => item.printed().is_some_and(|key| table.contains_key(&*key)),
        other => {
            (other.printed().zip(item.printed())).is_some_and(|(all, part)| all.contains(&*part))
        }
    })
}

/// The keyword, which nobody can type, of an argument that spells a filter's container for [`item`].
pub(super) const AS_WRITTEN: &str = "as written";

/// `container[key]`. `written` is the container as the expression spells it.
pub(super) fn item<'a>(
    container: &'a Value,
    key: &Value,
    written: &str,
    work: &mut Work,
) -> Result<Cow<'a, Value>, Diagnostic> {
    let missing = |cause: String| {
        Diagnostic::error(Code::KeyMissing, format!("`{written}` {cause}")).about(key)
    };
    let position = |length: usize| {
        let index = key.as_int().ok_or_else(|| {
            let (found, key) = (container.described(), key.brief());
            missing(format!("is {found}, so it has no key `{key}`"))
                .hint("only a table has keys; a list's items are numbered from 0")
        })?;
        let from_start = usize::try_from(if index < 0 {
            index + length as i64
        } else {
            index
        });
        from_start.ok().filter(|at| *at < length).ok_or_else(|| {
            let items = counted(length, "item");
            missing(format!("has {items}, so no item {index}")).hint("items are numbered from 0")
        })
    };
    match (container, key) {
        (Value::Lacking(_), _) => Ok(Cow::Borrowed(container)),
        (_, Value::Lacking(_)) => Ok(Cow::Owned(key.clone())),
        (Value::Table(table), _) => {
            let name = print(key)?;
            let found = (table.get(&*name)).or_else(|| table.get(&*key.meaning().printed()?));
            if found.is_none() {
                work.spend(table.len() as u64 * 16 * Work::STEP)?;
            }
            found.map(Cow::Borrowed).ok_or_else(|| {
                let fault = missing(format!("has no key `{}`", key.brief()))
                    .suggest(&name, table.keys().map(|key| &**key));
                let hint = match (fault.hint_text(), heading(written)) {
                    (Some(known), Some(heading)) if !known.ends_with('?') => {
                        format!("add `{}` under {heading}, or {known}", key.brief())
                    }
                    (known, _) => known.unwrap_or("add the key to the deck file").into(),
                };
                fault.hint(hint)
            })
        }
        (Value::List(items), _) => Ok(Cow::Borrowed(&items[position(items.len())?])),
        _ => {
            let text = print(container)?;
            work.spend(text.len() as u64)?;
            let letter = text.chars().nth(position(text.chars().count())?);
            Ok(Cow::Owned(String::from_iter(letter).as_str().into()))
        }
    }
}

/// Where the deck file gives a table such as `deck.data.hue`.
fn heading(written: &str) -> Option<String> {
    let is_plain = |path: &&str| {
        path.chars()
            .all(|c| c.is_alphanumeric() || "._".contains(c))
    };
    let path = written.strip_prefix("deck.").filter(is_plain)?;
    match path.split_at(path.find('.').unwrap_or(path.len())) {
        ("data", _) => Some(format!("`[{path}]`")),
        ("text", rest) => Some(format!("`[text.LANGUAGE{rest}]` for each language")),
        _ => None,
    }
}

pub(super) fn letters(text: &str) -> Result<Arc<[Value]>, Diagnostic> {
    Work::allow(text.len() as u64 * 2 * Work::STEP)?;
    let letter = |c: char| Value::from(&*c.encode_utf8(&mut [0; 4]));
    Ok(text.chars().map(letter).collect())
}

pub(super) fn slice(
    container: &Value,
    [start, stop, step]: [Option<i64>; 3],
    work: &mut Work,
) -> Result<Value, Diagnostic> {
    let step = step.unwrap_or(1);
    if step == 0 {
        return Err(fault("a slice cannot step by 0").hint("leave the step out"));
    }
    let positions = |length: usize| {
        let length = length as i64;
        let (low, high) = if step > 0 {
            (0, length)
        } else {
            (-1, length - 1)
        };
        let place = |at: i64| if at < 0 { at + length } else { at }.clamp(low, high);
        let (first, end) = if step > 0 { (low, high) } else { (high, low) };
        let (first, end) = (start.map_or(first, place), stop.map_or(end, place));
        std::iter::successors(Some(first), move |at| at.checked_add(step))
            .take_while(move |at| if step > 0 { *at < end } else { *at > end })
            .map(|at| at as usize)
    };
    Ok(match container {
        Value::Lacking(_) => container.clone(),
        Value::List(items) => {
            let part: Vec<Value> = positions(items.len()).map(|at| items[at].clone()).collect();
            work.spend(part.iter().map(Value::weight).sum())?;
            Value::List(part.into())
        }
        other => {
            let text = print(other)?;
            work.spend(4 * text.len() as u64)?;
            let letters: Vec<char> = text.chars().collect();
            let text: String = positions(letters.len()).map(|at| letters[at]).collect();
            text.as_str().into()
        }
    })
}
