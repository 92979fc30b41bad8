//! The filters that take a regular expression: `findall` and `sub`.

use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex, RegexBuilder};
use regex_syntax::ast::ErrorKind;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::faults::{fault, print};
use super::jinja::Arguments;
use super::operators::whole;
use super::value::Value;
use super::work::Work;
use crate::base::cache::{Cache, Key};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::base::limits;

pub(super) const FILTERS: [&str; 2] = ["findall", "sub"];

const CACHED_BYTES: usize = 8 << 20;
const LEAST_PATTERN_BYTES: u64 = 4 << 10;
/// About what one range of characters takes once it is compiled.
const RANGE_BYTES: u64 = 64;

static COMPILED: LazyLock<Cache<Result<Arc<Pattern>, Diagnostic>>> = LazyLock::new(|| {
    Cache::new(CACHED_BYTES, |pattern| {
        pattern.as_ref().map_or(LEAST_PATTERN_BYTES, |it| it.bytes) as usize
    })
});

pub(super) struct Pattern {
    regex: Regex,
    /// The most steps that a search takes for each byte of text.
    steps: u64,
    bytes: u64,
}

impl Pattern {
    /// Compiles the pattern, unless that was done lately.
    pub fn of(written: &str, work: &mut Work) -> Result<Arc<Self>, Diagnostic> {
        let mut is_new = false;
        let pattern = COMPILED.get_or_make(Key::of(written), || {
            is_new = true;
            Self::compile(written).map(Arc::new)
        })?;
        work.compile(if is_new { pattern.bytes } else { 0 })?;
        Ok(pattern)
    }

    fn compile(written: &str) -> Result<Self, Diagnostic> {
        // In quotes `\b` is a backspace, which nobody looks for.
        let text = written.replace('\u{8}', r"\b");
        let too_large = || {
            let most = limits::PATTERN_BYTES >> 20;
            let cause = format!("this pattern, compiled, is over the limit of {most} MiB");
            Diagnostic::error(Code::Limit, cause).hint("shorten it, or write `+` for a large `{n}`")
        };
        if text.len() > limits::EXPRESSION_BYTES {
            return Err(too_large());
        }
        let tree =
            regex_syntax::parse(&text).map_err(|it| unreadable(&text, &it).about(written))?;
        let built = RegexBuilder::new(&text)
            .size_limit(limits::PATTERN_BYTES)
            .build();
        Ok(Self {
            regex: built.map_err(|_| too_large())?,
            steps: unrolled(&tree, &|_| 1).saturating_add(1),
            bytes: (unrolled(&tree, &ranges).saturating_mul(RANGE_BYTES))
                .clamp(LEAST_PATTERN_BYTES, limits::PATTERN_BYTES as u64),
        })
    }

    /// Calls `each` with the first `most` matches. Any search may read all the rest of the text.
    fn matches<'t>(
        &self,
        text: &'t str,
        most: usize,
        work: &mut Work,
        mut each: impl FnMut(Captures<'t>, &mut Work) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (mut all, mut left) = (self.regex.captures_iter(text), text.len());
        for _ in 0..most {
            work.search(self.steps.saturating_mul(left as u64 + Work::STEP))?;
            let Some(found) = all.next() else { break };
            left = text.len() - found.get_match().end();
            each(found, work)?;
        }
        Ok(())
    }

    fn find_all(&self, text: &str, work: &mut Work) -> Result<Value, Diagnostic> {
        let mut items = Vec::new();
        self.matches(text, usize::MAX, work, |found, work| {
            let group = |number| Value::from(group(&found, number));
            let item = match found.len() {
                1 => group(0),
                2 => group(1),
                groups => Value::List((1..groups).map(group).collect()),
            };
            work.spend(item.weight()).map(|()| items.push(item))
        })?;
        Ok(Value::List(items.into()))
    }

    fn replace(
        &self,
        text: &str,
        replacement: &str,
        most: usize,
        work: &mut Work,
    ) -> Result<Value, Diagnostic> {
        let pieces = self.pieces(replacement)?;
        let (mut made, mut done) = (String::new(), 0);
        self.matches(text, most, work, |found, work| {
            made.push_str(&text[done..found.get_match().start()]);
            done = found.get_match().end();
            pieces.iter().try_for_each(|piece| {
                let piece = match *piece {
                    Piece::Text(text) => text,
                    Piece::Group(number) => group(&found, number),
                };
                (work.spend(1 + piece.len() as u64)).map(|()| made.push_str(piece))
            })
        })?;
        made.push_str(&text[done..]);
        Ok(made.as_str().into())
    }

    /// Reads a replacement. `\1` and `\g<name>` are groups. So are `$1` and `${name}` if the pattern
    /// has such a group: any other `$` is money.
    fn pieces<'r>(&self, replacement: &'r str) -> Result<Vec<Piece<'r>>, Diagnostic> {
        let (mut pieces, mut rest) = (Vec::new(), replacement);
        while let Some(at) = rest.find([
            '\\', '$', '\0', '\x01', '\x02', '\x03', '\x04', '\x05', '\x06', '\x07',
        ]) {
            pieces.push(Piece::Text(&rest[..at]));
            let (mark, after) = rest[at..].split_at(1);
            let enclosed = |open, close| after.strip_prefix(open)?.split_once(close);
            let digit =
                (after.starts_with(|c: char| c.is_ascii_digit())).then(|| after.split_at(1));
            let (group, following) = match mark {
                "$" => (digit
                    .filter(|(name, _)| *name != "0")
                    .or(enclosed("{", '}')))
                .and_then(|(name, following)| Some((Some(self.group(name).ok()?), following)))
                .unwrap_or((None, after)),
                "\\" => match digit.or(enclosed("g<", '>')) {
                    Some((name, following)) => (Some(self.group(name)?), following),
                    None => (None, after.strip_prefix('\\').unwrap_or(after)),
                },
                // In quotes `\1` has become the character of that number.
                _ => (Some(self.group(&mark.as_bytes()[0].to_string())?), after),
            };
            pieces.push(group.map_or(Piece::Text(mark), Piece::Group));
            rest = following;
        }
        pieces.push(Piece::Text(rest));
        Ok(pieces)
    }

    fn group(&self, name: &str) -> Result<usize, Diagnostic> {
        let groups = self.regex.captures_len();
        let named = || self.regex.capture_names().position(|it| it == Some(name));
        let found = name.parse().ok().filter(|it| *it < groups).or_else(named);
        found.ok_or_else(|| {
            let has = counted(groups - 1, "group");
            fault(format!(
                "`sub` has no group `{name}` to put in: its pattern has {has}"
            ))
            .hint(r"make a group with brackets, as in `sub('(\d+) gold', '\1 coins')`")
        })
    }
}

enum Piece<'r> {
    Text(&'r str),
    Group(usize),
}

/// A group that took no part in the match is empty.
fn group<'t>(found: &Captures<'t>, number: usize) -> &'t str {
    found.get(number).map_or("", |group| group.as_str())
}

pub(super) fn filter(
    name: &str,
    arguments: &Arguments,
    work: &mut Work,
) -> Result<Value, Diagnostic> {
    let text = print(&arguments[0].1)?;
    match (name, &arguments[1..]) {
        ("findall", [(None, pattern)]) => {
            Pattern::of(&print(pattern)?, work)?.find_all(&text, work)
        }
        ("sub", [(None, pattern), (None, replacement), rest @ ..])
            if matches!(rest, [] | [(None | Some("count"), _)]) =>
        {
            let count = rest.first().map(|(_, it)| whole(it, "the count of `sub`"));
            let most = count.transpose()?.filter(|count| *count > 0);
            let most = most.map_or(usize::MAX, |count| count as usize);
            Pattern::of(&print(pattern)?, work)?.replace(&text, &print(replacement)?, most, work)
        }
        _ => Err(
            fault(format!("`{name}` does not take these arguments")).hint(match name {
                "findall" => r"write it as in `cost|findall('\d+')`",
                _ => r"write it as in `rules|sub('(\d+) gold', '\1 coins')`",
            }),
        ),
    }
}

fn unreadable(text: &str, error: &regex_syntax::Error) -> Diagnostic {
    use ErrorKind::{UnsupportedBackreference, UnsupportedLookAround};
    use regex_syntax::Error::{Parse, Translate};
    let why = match error {
        Parse(error) => error.kind().to_string(),
        Translate(error) => error.kind().to_string(),
        _ => "its syntax is wrong".into(),
    };
    let hint = match error {
        Parse(it) if matches!(it.kind(), UnsupportedLookAround | UnsupportedBackreference) => {
            r"match the neighbours in groups, and put them back as `\1` and `\2`"
        }
        _ => r"to mean one of `( ) [ ] { } . * + ? | ^ $` itself, put `\` before it",
    };
    let shown = Value::from(text).brief();
    fault(format!("cannot read the pattern `{shown}`: {why}")).hint(hint)
}

fn ranges(class: &Class) -> u64 {
    match class {
        Class::Unicode(class) => class.ranges().len() as u64,
        Class::Bytes(class) => class.ranges().len() as u64,
    }
}

/// The size of a pattern with its repetitions written out.
fn unrolled(tree: &Hir, of_class: &dyn Fn(&Class) -> u64) -> u64 {
    match tree.kind() {
        HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Class(class) => of_class(class),
        HirKind::Capture(group) => unrolled(&group.sub, of_class).saturating_add(1),
        HirKind::Repetition(repeated) => {
            let times = repeated.max.unwrap_or(repeated.min).max(1);
            unrolled(&repeated.sub, of_class).saturating_mul(times.into())
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => (parts.iter())
            .map(|part| unrolled(part, of_class))
            .fold(0, u64::saturating_add),
    }
}
