//! Works out the value of an expression's tree.

use std::borrow::Cow;

use super::faults::{fault, print};
use super::operators::{self, Comparison};
use super::scope::Scope;
use super::tree::{Argument, Node};
use super::value::Value;
use super::work::Work;
use super::{filters, jinja};
use crate::base::diagnostic::{Code, Diagnostic};

/// Values are borrowed where they can be, so that threads do not contend for shared counts.
pub(super) fn evaluate<'a>(
    node: &'a Node,
    scope: &'a Scope,
    work: &mut Work,
) -> Result<Cow<'a, Value>, Diagnostic> {
    work.spend(Work::STEP)?;
    Evaluator { scope, work }.node(node)
}

struct Evaluator<'a, 'w> {
    scope: &'a Scope<'a>,
    work: &'w mut Work,
}

type Outcome<'a> = Result<Cow<'a, Value>, Diagnostic>;

impl<'a> Evaluator<'a, '_> {
    fn value(&mut self, node: &'a Node) -> Outcome<'a> {
        evaluate(node, self.scope, self.work)
    }

    /// A value that is about to be read right through.
    fn operand(&mut self, node: &'a Node) -> Outcome<'a> {
        let value = self.value(node)?;
        self.work
            .spend(value.weight() - size_of::<Value>() as u64)?;
        Ok(value)
    }

    fn operands(&mut self, nodes: &'a [Node]) -> Result<Vec<Value>, Diagnostic> {
        let operand = |node| self.operand(node).map(Cow::into_owned);
        nodes.iter().map(operand).collect()
    }

    fn node(&mut self, node: &'a Node) -> Outcome<'a> {
        let made = match node {
            Node::Constant(value) => return Ok(Cow::Borrowed(value)),
            Node::Name(name) => return self.name(name),
            Node::Field(key) => return self.scope.field(&print(&*self.operand(key)?)?),
            Node::OfDeck(key) => return self.of_deck(key),
            Node::Item(pair, written) => return self.item(pair, written),
            Node::And(pair) => return self.either(pair, false),
            Node::Or(pair) => return self.either(pair, true),
            Node::If(parts) => {
                let holds = self.value(&parts[0])?.is_true();
                return self.value(&parts[if holds { 1 } else { 2 }]);
            }
            Node::Filter("default" | "d", arguments) => return self.default(arguments),
            // `deck.cards|length` need not read through the cards.
            Node::Filter("length" | "count", arguments)
                if let [(_, whole @ Node::OfDeck(_))] = &arguments[..]
                    && let Some(items) = self.value(whole)?.as_list() =>
            {
                Ok(Value::Int(items.len() as i64))
            }
            Node::Not(operand) => self.value(operand).map(|it| Value::Bool(!it.is_true())),
            Node::Arithmetic(operator, pair) => {
                let (left, right) = (self.operand(&pair[0])?, self.operand(&pair[1])?);
                operator.apply(&left, &right, self.work)
            }
            Node::Compare(first, links) => self.chain(first, links).map(Value::Bool),
            Node::Slice(container, parts) => self.slice(container, parts),
            Node::List(items) => Work::allow_depth(Value::List(self.operands(items)?.into())),
            Node::Table(entries) => self.table(entries),
            Node::Call(function, arguments) => function.call(&self.operands(arguments)?, self.work),
            Node::Filter(name, arguments) => {
                filters::filter(name, &self.arguments(arguments)?, self.work)
                    .and_then(Work::allow_depth)
            }
            Node::Test(name, arguments) => self.test(name, arguments).map(Value::Bool),
        };
        made.map(Cow::Owned)
    }

    fn name(&mut self, name: &str) -> Outcome<'a> {
        let value = self.scope.name(name)?;
        if let Cow::Owned(made) = &value {
            self.work.spend(made.weight())?;
        }
        Ok(value)
    }

    fn of_deck(&mut self, key: &'a Node) -> Outcome<'a> {
        match &*self.operand(key)? {
            lacking @ Value::Lacking(_) => Ok(Cow::Owned(lacking.clone())),
            key => self.scope.of_deck(&print(key)?),
        }
    }

    /// The first value if its truth is `decisive`, or else the second.
    fn either(&mut self, [first, second]: &'a [Node; 2], decisive: bool) -> Outcome<'a> {
        match self.value(first)? {
            value if value.is_true() == decisive => Ok(value),
            _ => self.value(second),
        }
    }

    fn item(&mut self, [container, key]: &'a [Node; 2], written: &str) -> Outcome<'a> {
        let (container, key) = (self.value(container)?, self.operand(key)?);
        match container {
            Cow::Borrowed(container) => operators::item(container, &key, written, self.work),
            Cow::Owned(container) => operators::item(&container, &key, written, self.work)
                .map(|item| Cow::Owned(item.into_owned())),
        }
    }

    fn chain(
        &mut self,
        first: &'a Node,
        links: &'a [(Comparison, Node)],
    ) -> Result<bool, Diagnostic> {
        let mut left = self.operand(first)?;
        for (comparison, right) in links {
            let right = self.value(right)?;
            if !comparison.holds(&left, &right, self.work)? {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn slice(
        &mut self,
        container: &'a Node,
        parts: &'a [Option<Node>; 3],
    ) -> Result<Value, Diagnostic> {
        let container = self.value(container)?;
        let mut bounds = [None; 3];
        for (bound, part) in bounds.iter_mut().zip(parts) {
            let Some(part) = part else { continue };
            match &*self.value(part)? {
                lacking @ Value::Lacking(_) => return Ok(lacking.clone()),
                value => *bound = Some(operators::whole(value, "a slice")?),
            }
        }
        operators::slice(&container, bounds, self.work)
    }

    fn table(&mut self, entries: &'a [[Node; 2]]) -> Result<Value, Diagnostic> {
        let mut table = Vec::new();
        for [key, value] in entries {
            let key = print(&*self.operand(key)?)?.into_owned();
            table.push((key, self.operand(value)?.into_owned()));
        }
        Work::allow_depth(Value::table(table))
    }

    fn arguments(&mut self, arguments: &'a [Argument]) -> Result<jinja::Arguments<'a>, Diagnostic> {
        let argument =
            |(keyword, node): &'a Argument| Ok((keyword.as_deref(), self.operand(node)?));
        arguments.iter().map(argument).collect()
    }

    /// The value, unless it is a name, field or key that does not exist.
    fn optional(&mut self, node: &'a Node) -> Result<Option<Cow<'a, Value>>, Diagnostic> {
        match self.value(node) {
            Ok(value) => Ok(Some(value).filter(|value| !matches!(**value, Value::Lacking(_)))),
            Err(absent) if matches!(absent.kind(), Code::FieldUnknown | Code::KeyMissing) => {
                // Looking for a name to suggest was most of the work.
                self.work.spend(200 * Work::STEP).map(|()| None)
            }
            Err(other) => Err(other),
        }
    }

    fn default(&mut self, arguments: &'a [Argument]) -> Outcome<'a> {
        let [(_, subject), (_, fallback), rest @ ..] = arguments else {
            return Err(fault("`default` needs a value").hint("write it as in `cost|default(0)`"));
        };
        let replaces_false = match rest.first() {
            Some((_, flag)) => self.value(flag)?.is_true(),
            None => false,
        };
        match self.optional(subject)? {
            Some(value) if !value.is_blank() && (value.is_true() || !replaces_false) => Ok(value),
            _ => self.value(fallback),
        }
    }

    fn test(&mut self, name: &str, arguments: &'a [Argument]) -> Result<bool, Diagnostic> {
        match arguments {
            [(_, subject)] if jinja::allows_absence(name) => {
                Ok(self.optional(subject)?.is_some() == (name == "defined"))
            }
            _ => filters::test(name, &self.arguments(arguments)?, self.work),
        }
    }
}
