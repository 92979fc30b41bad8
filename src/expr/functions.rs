//! The functions that an expression can call.

use std::ops::RangeInclusive;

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

static FUNCTIONS: [Function; 7] = [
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

/// The colour that lies a share of the way from one colour to another.
fn mix(arguments: &[Value], _: &mut Work) -> Result<Value, Diagnostic> {
    let wrong = |wanted: &str, found: &Value| {
        fault(format!("`mix` needs {wanted}, not {}", found.described()))
            .about(found)
            .hint("call it as in `mix('#c8452d', '#ffffff', 0.25)`")
    };
    let colour = |value: &Value| value.as_colour().ok_or_else(|| wrong("a colour", value));
    let (from, to) = (colour(&arguments[0])?, colour(&arguments[1])?);
    let share = (arguments[2].as_number()).ok_or_else(|| wrong("a number", &arguments[2]))?;
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
        (from + (to - from) * share).round() as u8
    });
    Ok(format!("#{red:02x}{green:02x}{blue:02x}").as_str().into())
}
