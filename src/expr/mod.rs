//! The one expression language of templates, rules and the choice of cards.
//!
//! minijinja parses it and supplies its filters and tests. The tree is evaluated here, because
//! minijinja's own values cannot be a cell that prints as `007` and adds as 7, nor a field that is
//! neither less nor greater than anything.

mod evaluate;
mod faults;
mod fields;
mod filters;
mod formatted;
mod functions;
mod jinja;
mod operators;
mod patterns;
mod recolour;
mod roster;
mod scope;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;
mod value;
mod work;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use faults::NUMBER_HINT;
pub(crate) use fields::{Fields, Names};
pub(crate) use formatted::{CellLook, cell_looks, unmarked};
pub(crate) use roster::{Roster, Subject, Totals};
pub(crate) use scope::{Globals, Scope};
pub(crate) use value::{Identity, Value, composed};
pub(crate) use work::{ListingWork, Work};

use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::base::limits;
use faults::{fault, lacking_in, lacks, print};
use roster::Fact;
use scope::RESERVED;
use tree::{Node, Reads};

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    text: Box<str>,
    root: Node,
    reads: Reads,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (root, reads) = tree::parse(text)?;
        let text = text.trim().into();
        Ok(Self { text, root, reads })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The names and the `card["…"]` keys that it reads.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let is_field =
            |name: &&String| !RESERVED.contains(&name.as_str()) && Fact::read_as(name).is_none();
        let names = self.reads.names.iter().filter(is_field);
        names.chain(&self.reads.card_keys).map(String::as_str)
    }

    /// Refuses a name that no card has, even in a branch that is never taken.
    pub fn check_names(&self, scope: &Scope) -> Result<(), Diagnostic> {
        (self.reads.names.iter()).try_for_each(|name| scope.check_name(name))?;
        (self.reads.card_keys.iter()).try_for_each(|name| scope.check_field(name))
    }

    /// The value, which may be [`Value::Lacking`].
    pub fn evaluate<'a>(
        &'a self,
        scope: &'a Scope,
        work: &mut Work,
    ) -> Result<Cow<'a, Value>, Diagnostic> {
        work.start_expression();
        let value = evaluate::evaluate(&self.root, scope, work)?;
        self.pay_for_listing(scope, work.spent_on_expression())?;
        if let Some(shared) = scope.listing_work() {
            shared.spend_on_patterns(work.spent_on_patterns())?;
        }
        Ok(value)
    }

    fn pay_for_listing(&self, scope: &Scope, bytes: u64) -> Result<(), Diagnostic> {
        let shared = scope.listing_work().filter(|_| self.reads.lists);
        shared.map_or(Ok(()), |shared| shared.spend(bytes))
    }

    /// The value, with no field lacking anywhere in it.
    pub fn value(&self, scope: &Scope, work: &mut Work) -> Result<Value, Diagnostic> {
        let value = self.evaluate(scope, work)?;
        let weight = value.weight();
        work.spend(weight)?;
        self.pay_for_listing(scope, weight)?;
        lacking_in(&value).map_or(Ok(()), |field| Err(lacks(field)))?;
        Ok(value.into_owned())
    }
}

/// Text with expressions in it: `{{ suit }}-{{ number }}`.
#[derive(Clone, Debug)]
pub(crate) struct Interpolation {
    /// Each expression, with the text before it.
    parts: Vec<(Box<str>, Expression)>,
    tail: Box<str>,
    names: Vec<String>,
    keeps_looks: bool,
}

impl Interpolation {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let mut parts = Vec::new();
        let mut names = indexmap::IndexSet::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("{{") {
            let end = closing_braces(after).ok_or_else(|| {
                Diagnostic::error(Code::ExpressionSyntax, "this `{{` has no `}}` to close it")
                    .hint("close it, and any quote inside it; `{{ '{{' }}` prints the braces")
            })?;
            let expression = Expression::parse(&after[..end])?;
            names.extend(expression.reads.names.iter().cloned());
            parts.push((before.into(), expression));
            rest = &after[end + 2..];
        }
        Ok(Self {
            parts,
            tail: rest.into(),
            names: names.into_iter().collect(),
            keeps_looks: false,
        })
    }

    /// Whether it renders a formatted cell with its marks, which only rich markup reads.
    pub fn keeping_looks(self, keeps_looks: bool) -> Self {
        Self {
            keeps_looks,
            ..self
        }
    }

    /// The names that it reads.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn render(&self, scope: &Scope) -> Result<String, Diagnostic> {
        self.render_within(scope, &mut Work::for_one_expression())
    }

    /// The names and the `card["…"]` keys that it reads.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        (self.parts.iter()).flat_map(|(_, expression)| expression.fields())
    }

    /// Whether it names `deck.length` or `deck.count`.
    pub fn reads_totals(&self) -> bool {
        (self.parts.iter()).any(|(_, expression)| expression.reads.totals)
    }

    /// The value of its expression, if it has just one.
    pub fn only_value(&self, scope: &Scope) -> Option<Value> {
        let [(_, only)] = &self.parts[..] else {
            return None;
        };
        only.value(scope, &mut Work::for_one_expression()).ok()
    }

    /// The rendered text, except that a lone expression keeps its type.
    pub fn value(&self, scope: &Scope, work: &mut Work) -> Result<Value, Diagnostic> {
        match &self.parts[..] {
            [(before, lone)] if before.is_empty() && self.tail.is_empty() => {
                lone.value(scope, work)
            }
            _ => Ok(Value::from_marked(&self.written(scope, work, true)?)),
        }
    }

    pub fn render_within(&self, scope: &Scope, work: &mut Work) -> Result<String, Diagnostic> {
        self.written(scope, work, self.keeps_looks)
    }

    fn written(
        &self,
        scope: &Scope,
        work: &mut Work,
        keeps_looks: bool,
    ) -> Result<String, Diagnostic> {
        let mut text = String::new();
        for (before, expression) in &self.parts {
            let value = expression.evaluate(scope, work)?;
            let printed = match value.marked().filter(|_| keeps_looks) {
                Some(marked) => marked.into(),
                None => print(&value)?,
            };
            work.spend((before.len() + printed.len()) as u64)?;
            text.extend([&**before, &*printed]);
            Work::allow(text.len() as u64)?;
        }
        text.push_str(&self.tail);
        Ok(text)
    }
}

/// Where the `}}` is that ends an expression, passing over its strings and tables.
fn closing_braces(text: &str) -> Option<usize> {
    let (mut quote, mut depth) = (None, 0_usize);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if open == byte => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, b'}') if depth > 0 => depth -= 1,
            (None, b'}') if text[at..].starts_with("}}") => return Some(at),
            _ => {}
        }
    }
    None
}

/// The test of a `data-if`.
#[derive(Clone, Debug)]
pub(crate) struct Condition(Expression);

impl Condition {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Expression::parse(text).map(Self)
    }

    pub fn names(&self) -> &[String] {
        &self.0.reads.names
    }

    pub fn holds(&self, scope: &Scope) -> Result<bool, Diagnostic> {
        let reads = &self.0.reads;
        (reads.names.iter())
            .filter(|name| !reads.optional.contains(name))
            .try_for_each(|name| scope.check_name(name))?;
        let value = self.0.evaluate(scope, &mut Work::for_one_expression())?;
        Ok(value.is_true())
    }
}

/// The head of a `data-for`: `x in expr`, or `key, value in expr`.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    variables: Arc<[String]>,
    items: Expression,
}

impl Loop {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let malformed = |cause: String| {
            Diagnostic::error(Code::ExpressionSyntax, cause)
                .hint("write a loop as `item in list`, or as `n in range(3)`")
        };
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (at, _) = (text.match_indices("in"))
            .find(|(at, _)| !text[..*at].ends_with(is_word) && !text[at + 2..].starts_with(is_word))
            .ok_or_else(|| malformed(format!("the loop `{text}` has no `in`")))?;
        let variable = |name: &str| match name.trim() {
            name if RESERVED.contains(&name) => Err(malformed(format!(
                "`{name}` is reserved, so it cannot name a loop's variable"
            ))),
            name if name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(is_word) => {
                Ok(name.to_owned())
            }
            name => Err(malformed(format!("`{name}` cannot name a loop's variable"))),
        };
        let head = text[..at].trim().trim_matches(['(', ')']);
        Ok(Self {
            variables: head.split(',').map(variable).collect::<Result<_, _>>()?,
            items: Expression::parse(&text[at + 2..])?,
        })
    }

    /// The names that its expression reads.
    pub fn names(&self) -> &[String] {
        &self.items.reads.names
    }

    /// One scope for each turn.
    pub fn turns<'a>(&self, scope: &Scope<'a>) -> Result<Vec<Scope<'a>>, Diagnostic> {
        let items: Arc<[Value]> = match self.items.value(scope, &mut Work::for_one_expression())? {
            Value::List(items) => items,
            Value::Table(table) => table.keys().cloned().map(Value::Text).collect(),
            ref text if let Some(text) = text.as_str() => operators::letters(text)?,
            other => {
                let cause = format!("a loop needs a list, not {}", other.described());
                return Err(fault(cause).hint(format!("try `range({})`", self.items.text)));
            }
        };
        if items.len() > limits::TURNS_OF_ONE_LOOP {
            let cause = format!(
                "this loop has {} turns, over the limit of {}",
                items.len(),
                limits::TURNS_OF_ONE_LOOP
            );
            return Err(
                Diagnostic::error(Code::Limit, cause).hint("repeat the element fewer times")
            );
        }
        let turn = |(index, item): (usize, &Value)| {
            let values = match (self.variables.len(), item) {
                (1, item) => [item.clone()].into(),
                (wanted, Value::List(values)) if values.len() == wanted => values.clone(),
                (wanted, item) => {
                    let cause = format!(
                        "each turn needs a list of {}, not `{}`",
                        counted(wanted, "item"),
                        item.brief()
                    );
                    return Err(fault(cause).hint("for a table, write `key, value in table|items`"));
                }
            };
            Ok(scope.with(self.variables.clone(), values, Some((index, items.len()))))
        };
        items.iter().enumerate().map(turn).collect()
    }
}
