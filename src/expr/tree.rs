//! Turns minijinja's syntax tree into one that owns its text and has its calls resolved.

use minijinja::machinery::ast::{self, BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};

use super::functions::Function;
use super::jinja;
use super::operators::{AS_WRITTEN, Arithmetic, Comparison};
use super::patterns::{self, Pattern};
use super::roster::Fact;
use super::value::Value;
use super::work::Work;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Constant(Value),
    Name(Box<str>),
    /// `card[key]`.
    Field(Box<Node>),
    /// `deck[key]` or `deck.key`.
    OfDeck(Box<Node>),
    /// `container[key]` or `container.key`, with the container as it was written.
    Item(Box<[Node; 2]>, Box<str>),
    /// A container, and the start, stop and step that were given.
    Slice(Box<Node>, Box<[Option<Node>; 3]>),
    Not(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    Arithmetic(Arithmetic, Box<[Node; 2]>),
    Compare(Box<Node>, Vec<(Comparison, Node)>),
    /// A test, and the values if it holds and if it does not.
    If(Box<[Node; 3]>),
    List(Vec<Node>),
    Table(Vec<[Node; 2]>),
    Call(&'static Function, Vec<Node>),
    /// The filtered value is the first argument.
    Filter(&'static str, Vec<Argument>),
    Test(&'static str, Vec<Argument>),
}

/// A value, and its keyword if it has one.
pub(super) type Argument = (Option<Box<str>>, Node);

/// What an expression reads.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    pub names: Vec<String>,
    /// The names under `default` or `is defined`, which need not exist.
    pub optional: Vec<String>,
    /// The fixed keys in `card["key"]`.
    pub card_keys: Vec<String>,
    /// Whether it names `deck.length` or `deck.count`.
    pub totals: bool,
    /// Whether it may read `deck.cards` or `deck.tables`.
    pub lists: bool,
}

pub(super) fn parse(text: &str) -> Result<(Node, Reads), Diagnostic> {
    if text.len() > limits::EXPRESSION_BYTES {
        let most = limits::EXPRESSION_BYTES;
        let cause = format!("this expression is over the limit of {most} bytes");
        return Err(Diagnostic::error(Code::Limit, cause).hint("move long lists into `[data]`"));
    }
    // Editors turn spaces into no-break spaces unasked.
    let with_plain_spaces = text.replace('\u{a0}', " ");
    let (source, syntax) = match minijinja::machinery::parse_expr(text) {
        Ok(syntax) => (text, syntax),
        Err(_) => match minijinja::machinery::parse_expr(&with_plain_spaces) {
            Ok(syntax) => (&*with_plain_spaces, syntax),
            Err(error) => return Err(unreadable(text.trim(), &error)),
        },
    };
    let mut builder = Builder {
        source,
        reads: Reads::default(),
        depth: 0,
        is_optional: false,
    };
    Ok((builder.node(&syntax)?, builder.reads))
}

fn syntax(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::ExpressionSyntax, cause)
}

fn too_deep() -> Diagnostic {
    let most = limits::EXPRESSION_DEPTH;
    let cause = format!("this expression nests deeper than the limit of {most}");
    Diagnostic::error(Code::Limit, cause).hint("split it into several fields")
}

fn unreadable(text: &str, error: &minijinja::Error) -> Diagnostic {
    if text.is_empty() {
        return syntax("this expression is empty").hint("write a field's name in it");
    }
    if error
        .detail()
        .is_some_and(|detail| detail.contains("recursion"))
    {
        return too_deep();
    }
    let hint = if text.contains(['‘', '’', '“', '”']) {
        "use straight quotes, ' or \", in place of curly ones"
    } else if text.starts_with("{{") {
        "leave out the `{{ }}`: this is an expression already"
    } else if text.contains("&&") || text.contains("||") || text.starts_with('!') {
        "write `and`, `or` and `not` as words"
    } else if text.contains('=') && !text.contains("==") {
        "compare with `==`, as in `suit == 'fire'`"
    } else {
        "text needs quotes, as in `suit == 'fire'`; a field with spaces in its name has `_` for them"
    };
    let shown = Value::from(text).brief();
    let why = error.detail().unwrap_or("its syntax is wrong");
    syntax(format!("cannot read the expression `{shown}`: {why}")).hint(hint)
}

struct Builder<'s> {
    source: &'s str,
    reads: Reads,
    depth: usize,
    is_optional: bool,
}

impl Builder<'_> {
    fn node(&mut self, expr: &Expr) -> Result<Node, Diagnostic> {
        if self.depth == limits::EXPRESSION_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let node = self.convert(expr);
        self.depth -= 1;
        node
    }

    fn convert(&mut self, expr: &Expr) -> Result<Node, Diagnostic> {
        match expr {
            Expr::Var(variable) => {
                self.read(variable.id);
                Ok(Node::Name(variable.id.into()))
            }
            Expr::Const(constant) => {
                jinja::import(&constant.value, &mut Work::for_one_expression()).map(Node::Constant)
            }
            Expr::GetAttr(get) => self.item(&get.expr, Node::Constant(get.name.into())),
            Expr::GetItem(get) => {
                let key = self.node(&get.subscript_expr)?;
                self.item(&get.expr, key)
            }
            Expr::Slice(slice) => self.slice(slice),
            Expr::UnaryOp(unary) => self.node(&unary.expr).map(|operand| match unary.op {
                UnaryOpKind::Not => Node::Not(operand.into()),
                UnaryOpKind::Neg => Node::Arithmetic(
                    Arithmetic::Subtract,
                    [Node::Constant(Value::Int(0)), operand].into(),
                ),
            }),
            Expr::BinOp(binary) => self.binary(binary),
            Expr::Compare(chain) => self.chain(chain),
            Expr::IfExpr(choice) => self.choice(choice),
            Expr::List(list) => self.list(&list.items),
            Expr::Tuple(tuple) => self.list(&tuple.items),
            Expr::Map(map) => (map.keys.iter().zip(&map.values))
                .map(|(key, value)| Ok([self.node(key)?, self.node(value)?]))
                .collect::<Result<_, _>>()
                .map(Node::Table),
            Expr::Call(call) => self.call(call),
            Expr::Filter(filter) => {
                let name = known("filter", filter.name, jinja::FILTERS)?;
                let mut arguments = self.arguments(name, filter.expr.as_ref(), &filter.args)?;
                // A pattern that is written out is wrong even in a branch that is never taken.
                if let [_, (None, Node::Constant(Value::Text(pattern))), ..] = &arguments[..]
                    && patterns::FILTERS.contains(&name)
                {
                    Pattern::of(pattern, &mut Work::for_one_expression())?;
                }
                let extracts = match &arguments[..] {
                    [_, _] => name == "extract",
                    [_, (_, Node::Constant(each)), _] => {
                        name == "map" && each.as_str() == Some("extract")
                    }
                    _ => false,
                };
                if let (true, Some(CallArg::Pos(table))) = (extracts, filter.args.last()) {
                    let written = Node::Constant(self.written(table).into());
                    arguments.push((Some(AS_WRITTEN.into()), written));
                }
                Ok(Node::Filter(name, arguments))
            }
            Expr::Test(test) => {
                let name = known("test", test.name, jinja::TESTS)?;
                (self.arguments(name, Some(&test.expr), &test.args))
                    .map(|arguments| Node::Test(name, arguments))
            }
        }
    }

    fn read(&mut self, name: &str) {
        let add = |names: &mut Vec<String>| {
            if !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        };
        add(&mut self.reads.names);
        if self.is_optional {
            add(&mut self.reads.optional);
        }
    }

    /// A key that is worked out could be any.
    fn read_of_deck(&mut self, key: &Node) {
        let may_be = |name: &str| match key {
            Node::Constant(key) => key.as_str() == Some(name),
            _ => true,
        };
        for (fact, name) in Fact::VARYING {
            if may_be(fact.into()) {
                self.read(name);
            }
        }
        self.reads.totals |= matches!(key, Node::Constant(_))
            && (may_be(Fact::Length.into()) || may_be(Fact::Count.into()));
        self.reads.lists |= may_be(Fact::Cards.into()) || may_be("tables");
    }

    fn item(&mut self, container: &Expr, key: Node) -> Result<Node, Diagnostic> {
        let node = self.node(container)?;
        if matches!(&node, Node::Name(name) if &**name == "card") {
            if let Node::Constant(key) = &key {
                self.reads.card_keys.push(key.to_string());
            }
            return Ok(Node::Field(key.into()));
        }
        if matches!(&node, Node::Name(name) if &**name == "deck") {
            self.read_of_deck(&key);
            return Ok(Node::OfDeck(key.into()));
        }
        Ok(Node::Item(
            [node, key].into(),
            self.written(container).into(),
        ))
    }

    fn written(&self, expr: &Expr) -> &str {
        let span = start_of(expr)..expr.span().end_offset as usize;
        self.source.get(span).unwrap_or_default().trim()
    }

    fn slice(&mut self, slice: &ast::Slice) -> Result<Node, Diagnostic> {
        let container = self.node(&slice.expr)?;
        let mut part = |part: &Option<Expr>| part.as_ref().map(|expr| self.node(expr)).transpose();
        let parts = [part(&slice.start)?, part(&slice.stop)?, part(&slice.step)?];
        Ok(Node::Slice(container.into(), parts.into()))
    }

    fn binary(&mut self, binary: &ast::BinOp) -> Result<Node, Diagnostic> {
        let pair = Box::new([self.node(&binary.left)?, self.node(&binary.right)?]);
        let comparison = match binary.op {
            BinOpKind::ScAnd => return Ok(Node::And(pair)),
            BinOpKind::ScOr => return Ok(Node::Or(pair)),
            BinOpKind::Add => return Ok(Node::Arithmetic(Arithmetic::Add, pair)),
            BinOpKind::Sub => return Ok(Node::Arithmetic(Arithmetic::Subtract, pair)),
            BinOpKind::Mul => return Ok(Node::Arithmetic(Arithmetic::Multiply, pair)),
            BinOpKind::Div => return Ok(Node::Arithmetic(Arithmetic::Divide, pair)),
            BinOpKind::FloorDiv => return Ok(Node::Arithmetic(Arithmetic::FloorDivide, pair)),
            BinOpKind::Rem => return Ok(Node::Arithmetic(Arithmetic::Remainder, pair)),
            BinOpKind::Pow => return Ok(Node::Arithmetic(Arithmetic::Power, pair)),
            BinOpKind::Concat => return Ok(Node::Arithmetic(Arithmetic::Join, pair)),
            BinOpKind::Eq => Comparison::Equal,
            BinOpKind::Ne => Comparison::Unequal,
            BinOpKind::Lt => Comparison::Less,
            BinOpKind::Lte => Comparison::AtMost,
            BinOpKind::Gt => Comparison::Greater,
            BinOpKind::Gte => Comparison::AtLeast,
            BinOpKind::In => Comparison::In,
        };
        let [left, right] = *pair;
        Ok(Node::Compare(left.into(), vec![(comparison, right)]))
    }

    fn chain(&mut self, chain: &ast::Compare) -> Result<Node, Diagnostic> {
        let first = self.node(&chain.expr)?;
        let link = |link: &ast::CompareOp| {
            let comparison = match link.op {
                CompareOpKind::Eq => Comparison::Equal,
                CompareOpKind::Ne => Comparison::Unequal,
                CompareOpKind::Lt => Comparison::Less,
                CompareOpKind::Lte => Comparison::AtMost,
                CompareOpKind::Gt => Comparison::Greater,
                CompareOpKind::Gte => Comparison::AtLeast,
                CompareOpKind::In => Comparison::In,
                CompareOpKind::NotIn => Comparison::NotIn,
            };
            Ok((comparison, self.node(&link.expr)?))
        };
        let links: Result<_, Diagnostic> = chain.ops.iter().map(link).collect();
        Ok(Node::Compare(first.into(), links?))
    }

    fn choice(&mut self, choice: &ast::IfExpr) -> Result<Node, Diagnostic> {
        let (test, chosen) = (self.node(&choice.test_expr)?, self.node(&choice.true_expr)?);
        let otherwise = match &choice.false_expr {
            Some(expr) => self.node(expr)?,
            None => Node::Constant("".into()),
        };
        Ok(Node::If([test, chosen, otherwise].into()))
    }

    fn list(&mut self, items: &[Expr]) -> Result<Node, Diagnostic> {
        let items: Result<_, _> = items.iter().map(|item| self.node(item)).collect();
        items.map(Node::List)
    }

    fn call(&mut self, call: &ast::Call) -> Result<Node, Diagnostic> {
        let function = match &call.expr {
            Expr::Var(variable) => Function::named(variable.id)?,
            Expr::GetAttr(method) => {
                let name = method.name;
                return Err(syntax(format!("there are no methods such as `.{name}()`"))
                    .hint("use a filter, as in `name|upper` or `table|items`"));
            }
            _ => return Err(syntax("only a function can be called").hint("multiply with `*`")),
        };
        let arguments = self.arguments(function.name, None, &call.args)?;
        let is_plain = arguments.iter().all(|(keyword, _)| keyword.is_none());
        if !is_plain || !function.arguments.contains(&arguments.len()) {
            let cause = format!("`{}` does not take these arguments", function.name);
            return Err(syntax(cause).hint(format!("call it as in `{}`", function.example)));
        }
        let nodes = arguments.into_iter().map(|(_, node)| node);
        Ok(Node::Call(function, nodes.collect()))
    }

    fn arguments(
        &mut self,
        callee: &str,
        subject: Option<&Expr>,
        rest: &[CallArg],
    ) -> Result<Vec<Argument>, Diagnostic> {
        let mut arguments = Vec::new();
        if let Some(subject) = subject {
            let outer = self.is_optional;
            self.is_optional |= jinja::allows_absence(callee);
            arguments.push((None, self.node(subject)?));
            self.is_optional = outer;
        }
        for argument in rest {
            arguments.push(match argument {
                CallArg::Pos(expr) => (None, self.node(expr)?),
                CallArg::Kwarg(keyword, expr) => (Some((*keyword).into()), self.node(expr)?),
                CallArg::PosSplat(_) | CallArg::KwargSplat(_) => {
                    return Err(syntax("`*` cannot spread arguments").hint("write each one out"));
                }
            });
        }
        Ok(arguments)
    }
}

/// Where a chain such as `a.b[c]` starts. minijinja's span covers only its last links.
fn start_of(expr: &Expr) -> usize {
    match expr {
        Expr::GetAttr(get) => start_of(&get.expr),
        Expr::GetItem(get) => start_of(&get.expr),
        other => other.span().start_offset as usize,
    }
}

fn known(kind: &str, name: &str, names: &[&'static str]) -> Result<&'static str, Diagnostic> {
    let found = names.iter().copied().find(|known| *known == name);
    found.ok_or_else(|| {
        syntax(format!("there is no {kind} named `{name}`")).suggest(name, names.iter().copied())
    })
}
