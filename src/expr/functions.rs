//! The functions that an expression can call.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::faults::fault;
use super::operators::whole;
use super::value::Value;
use super::work::Work;
use crate::base::diagnostic::{Code, Diagnostic};

#[derive(Debug)]
pub(super) struct Function {
    pub name: &'static str,
    pub arguments: RangeInclusive<usize>,
    pub example: &'static str,
    body: Body,
}

#[derive(Debug)]
enum Body {
    Numeric(fn(&[f64]) -> f64),
    General(fn(&[Value], &mut Work) -> Result<Value, Diagnostic>),
}

const fn numeric(
    name: &'static str,
    arguments: usize,
    example: &'static str,
    body: fn(&[f64]) -> f64,
) -> Function {
    Function {
        name,
        arguments: arguments..=arguments,
        example,
        body: Body::Numeric(body),
    }
}

static FUNCTIONS: [Function; 9] = [
    numeric("sin", 1, "sin(30)", |x| x[0].to_radians().sin()),
    numeric("cos", 1, "cos(60)", |x| x[0].to_radians().cos()),
    numeric("tan", 1, "tan(45)", |x| x[0].to_radians().tan()),
    numeric("atan2", 2, "atan2(y, x)", |x| x[0].atan2(x[1]).to_degrees()),
    numeric("sqrt", 1, "sqrt(2)", |x| x[0].sqrt()),
    Function {
        name: "range",
        arguments: 1..=3,
        example: "range(1, 11)",
        body: Body::General(range),
    },
    Function {
        name: "mix",
        arguments: 3..=3,
        example: "mix('#c8452d', '#ffffff', 0.25)",
        body: Body::General(mix),
    },
    Function {
        name: "recolour",
        arguments: 3..=4,
        example: "recolour('#9249d6', '#bd74f2', hue)",
        body: Body::General(recolour),
    },
    Function {
        name: "round_robin",
        arguments: 2..=2,
        example: "round_robin(faces, {'paper': ['rock']})",
        body: Body::General(round_robin),
    },
];

impl Function {
    pub fn named(name: &str) -> Result<&'static Self, Diagnostic> {
        let found = FUNCTIONS.iter().find(|function| function.name == name);
        found.ok_or_else(|| {
            let cause = format!("there is no function named `{name}`");
            let unknown = Diagnostic::error(Code::ExpressionSyntax, cause);
            if super::jinja::FILTERS.contains(&name) {
                return unknown.hint(format!("it is a filter: write `value|{name}`"));
            }
            unknown.suggest(name, FUNCTIONS.iter().map(|function| function.name))
        })
    }

    pub fn call(&self, arguments: &[Value], work: &mut Work) -> Result<Value, Diagnostic> {
        if let Some(lacking) = arguments.iter().find(|it| matches!(it, Value::Lacking(_))) {
            return Ok(lacking.clone());
        }
        work.spend(4 * Work::STEP)?;
        let body = match self.body {
            Body::General(body) => return body(arguments, work),
            Body::Numeric(body) => body,
        };
        let numbers: Option<Vec<f64>> = arguments.iter().map(Value::as_number).collect();
        let result = numbers.map(|numbers| body(&numbers));
        (result.filter(|result| result.is_finite()).map(Value::Float)).ok_or_else(|| {
            let given: Vec<String> = arguments.iter().map(Value::described).collect();
            fault(format!(
                "`{}` has no answer for {}",
                self.name,
                given.join(" and ")
            ))
            .hint(format!("call it as in `{}`", self.example))
        })
    }
}

fn range(arguments: &[Value], work: &mut Work) -> Result<Value, Diagnostic> {
    let number = |at: usize| whole(&arguments[at], "`range`").map(i128::from);
    let (start, stop, step) = match arguments.len() {
        1 => (0, number(0)?, 1),
        2 => (number(0)?, number(1)?, 1),
        _ => (number(0)?, number(1)?, number(2)?),
    };
    if step == 0 {
        return Err(fault("`range` cannot step by 0").hint("leave the step out"));
    }
    let length = ((stop - start + step - step.signum()) / step).max(0);
    work.spend((length as u64).saturating_mul(size_of::<Value>() as u64))?;
    let item = |index: usize| Value::Int((start + index as i128 * step) as i64);
    Ok(Value::List((0..length as usize).map(item).collect()))
}

/// A function's `N` colours, and the share that follows them, which is 1 if it is left out.
fn colours_and_share<const N: usize>(
    name: &str,
    arguments: &[Value],
) -> Result<([[u8; 3]; N], f64), Diagnostic> {
    let example = Function::named(name)?.example;
    let wrong = |wanted: &str, found: &Value| {
        fault(format!(
            "`{name}` needs {wanted}, not {}",
            found.described()
        ))
        .about(found)
        .hint(format!("call it as in `{example}`"))
    };
    let mut colours = [[0; 3]; N];
    for (colour, value) in colours.iter_mut().zip(arguments) {
        *colour = value.as_colour().ok_or_else(|| wrong("a colour", value))?;
    }
    let number = |value: &Value| value.as_number().ok_or_else(|| wrong("a number", value));
    Ok((colours, arguments.get(N).map_or(Ok(1.0), number)?))
}

fn hex([red, green, blue]: [u8; 3]) -> Value {
    format!("#{red:02x}{green:02x}{blue:02x}").as_str().into()
}

/// The colour that lies a share of the way from one colour to another.
fn mix(arguments: &[Value], _: &mut Work) -> Result<Value, Diagnostic> {
    let ([from, to], share) = colours_and_share("mix", arguments)?;
    Ok(hex([0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
        (from + (to - from) * share).round() as u8
    })))
}

fn recolour(arguments: &[Value], work: &mut Work) -> Result<Value, Diagnostic> {
    work.spend(40 * Work::STEP)?;
    let ([colour, from, to], share) = colours_and_share("recolour", arguments)?;
    let moved = super::recolour::recolour(colour, from, to, share as f32);
    Ok(hex(moved))
}

/// A `winner` and a `loser` for each pair of faces: first the pairs that a table from winners to
/// their losers settles, then the rest. Of those, the earlier face wins if the two stand an odd
/// number of places apart, which keeps a fair table fair when faces are added at the end in twos.
fn round_robin(arguments: &[Value], work: &mut Work) -> Result<Value, Diagnostic> {
    let (Some(faces), known @ Value::Table(_)) = (arguments[0].as_list(), &arguments[1]) else {
        let cause = "`round_robin` needs a list of faces, and a table from winners to their losers";
        return Err(fault(cause).hint("write the faces in square brackets"));
    };
    let weight: u64 = faces.iter().chain([known]).map(Value::weight).sum();
    work.spend((faces.len() as u64).saturating_mul(4 * weight))?;
    let faces = IndexSet::<_>::from_iter(faces.iter().map(Value::to_string));
    let mut wins = IndexSet::new();
    for (winner, name) in faces.iter().enumerate() {
        let losers = match known.get(name) {
            Some(Value::Table(losers)) => losers.keys().map(ToString::to_string).collect(),
            Some(Value::List(losers)) => losers.iter().map(Value::to_string).collect(),
            only => Vec::from_iter(only.map(Value::to_string)),
        };
        let losers = losers.iter().filter_map(|loser| faces.get_index_of(loser));
        wins.extend(losers.map(|loser| (winner, loser)));
    }
    for (early, late) in (0..faces.len()).flat_map(|late| (0..late).map(move |it| (it, late))) {
        let pairs = [(late, early), (early, late)];
        if !pairs.iter().any(|pair| wins.contains(pair)) {
            wins.insert(pairs[(late - early) % 2]);
        }
    }
    let face = |index: usize| Value::from(faces[index].as_str());
    let row = |(winner, loser)| Value::table([("winner", face(winner)), ("loser", face(loser))]);
    Ok(Value::List(wins.into_iter().map(row).collect()))
}
