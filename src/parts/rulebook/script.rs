//! A rulebook's Markdown as it is read: for a deck with formulas, after its `{{ }}` and `{% %}`.

use std::ops::Range;

use crate::base::diagnostic::{Code, Diagnostic, Place, Source};
use crate::base::limits;
use crate::expr::{Condition, Interpolation, Loop, Scope, Work};

pub(super) struct Script {
    pub source: Source,
    pub text: String,
    /// Where each stretch of `text` starts, and the part of the source that made it.
    origins: Vec<(usize, Range<usize>)>,
}

enum Step {
    Words,
    Value(Interpolation),
    Set(Loop),
    For(Loop, Vec<Spanned>),
    If(Condition, Vec<Spanned>),
}

type Spanned = (Step, Range<usize>);

impl Script {
    pub fn plain(source: Source) -> Self {
        Self {
            text: source.text.to_string(),
            origins: vec![(0, 0..source.text.len())],
            source,
        }
    }

    pub fn filled(source: Source, scope: &Scope) -> Result<Self, Diagnostic> {
        let steps = steps(&source, &mut 0, None, 0)?;
        let mut script = Self {
            source,
            text: String::new(),
            origins: Vec::new(),
        };
        script.run(&steps, scope, &mut 0)?;
        Ok(script)
    }

    /// Where these bytes of the text were written.
    pub fn at(&self, span: Range<usize>) -> Place {
        let written = |at: usize| {
            let after = self.origins.partition_point(|(start, _)| *start <= at);
            let origin = self.origins.get(after.saturating_sub(1));
            origin.map_or(0, |(start, from)| (from.start + at - start).min(from.end))
        };
        self.source.at(written(span.start)..written(span.end))
    }

    fn run(&mut self, steps: &[Spanned], scope: &Scope, taken: &mut u64) -> Result<(), Diagnostic> {
        let mut scope = scope.clone();
        for (step, span) in steps {
            let place = self.source.at(span.clone());
            let here = |fault: Diagnostic| fault.at(place.clone());
            spend(taken, span.len()).map_err(here)?;
            let words = match step {
                Step::Words => self.source.text[span.clone()].to_owned(),
                Step::Value(value) => escaped(&value.render(&scope).map_err(here)?),
                Step::Set(binding) => {
                    scope = binding.turns(&scope).map_err(here)?.pop().unwrap_or(scope);
                    continue;
                }
                Step::For(repeat, body) => {
                    for turn in repeat.turns(&scope).map_err(here)? {
                        spend(taken, Work::STEP as usize).map_err(here)?;
                        self.run(body, &turn, taken)?;
                    }
                    continue;
                }
                Step::If(condition, body) => {
                    if condition.holds(&scope).map_err(here)? {
                        self.run(body, &scope, taken)?;
                    }
                    continue;
                }
            };
            spend(taken, words.len().saturating_sub(span.len())).map_err(here)?;
            self.origins.push((self.text.len(), span.clone()));
            self.text += &words;
        }
        Ok(())
    }
}

fn spend(taken: &mut u64, bytes: usize) -> Result<(), Diagnostic> {
    *taken += bytes as u64;
    if *taken <= limits::RULEBOOK_BYTES {
        return Ok(());
    }
    let most = limits::RULEBOOK_BYTES >> 20;
    let cause = format!("once it is filled in, this rulebook is over the limit of {most} MiB");
    Err(Diagnostic::error(Code::Limit, cause).hint("shorten its loops"))
}

/// So that a value is words, and never Markdown.
fn escaped(value: &str) -> String {
    let mut words = String::new();
    for (at, character) in value.chars().enumerate() {
        if "\\`*_[]<>|&#()".contains(character) || at == 0 && "-+=~".contains(character) {
            words.push('\\');
        }
        words.push(if character.is_control() {
            ' '
        } else {
            character
        });
    }
    words
}

/// Reads from `at` to the tag that closes `open`, or else to the end.
fn steps(
    source: &Source,
    at: &mut usize,
    open: Option<(&str, Range<usize>)>,
    depth: usize,
) -> Result<Vec<Spanned>, Diagnostic> {
    let (text, mut found) = (&*source.text, Vec::new());
    let wrong = |cause: String, span: Range<usize>| {
        let hint = "write `{% for x in list %}` … `{% endfor %}`, `{% if test %}` … `{% endif %}` \
                    or `{% set name = value %}`";
        let fault = Diagnostic::error(Code::ExpressionSyntax, cause);
        fault.hint(hint).at(source.at(span))
    };
    loop {
        let is_opening = |start: &usize| text[start + 1..].starts_with(['{', '%']);
        let mut braces = text[*at..].match_indices('{').map(|(start, _)| *at + start);
        let Some(start) = braces.find(is_opening) else {
            found.push((Step::Words, *at..text.len()));
            return open.map_or(Ok(found), |(name, span)| {
                Err(wrong(format!("this `{name}` has no `end{name}`"), span))
            });
        };
        let is_tag = text[start..].starts_with("{%");
        let closing = if is_tag { "%}" } else { "}}" };
        let length = (text[start + 2..].find(closing))
            .ok_or_else(|| wrong(format!("this has no `{closing}`"), start..start + 2))?;
        let span = start..start + length + 4;
        let here = |fault: Diagnostic| fault.at(source.at(span.clone()));
        // A tag that has a line to itself leaves no empty line.
        let line_end = ["\n", "\r\n"].into_iter().find(|end| {
            is_tag
                && (start == 0 || text[..start].ends_with('\n'))
                && text[span.end..].starts_with(end)
        });
        found.push((Step::Words, *at..start));
        *at = span.end + line_end.map_or(0, str::len);
        let tag = text[start + 2..span.end - 2].trim();
        let (name, rest) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let mut body = || match depth {
            limits::RULEBOOK_DEPTH => Err(wrong("these tags nest too deep".into(), span.clone())),
            _ => steps(source, at, Some((name, span.clone())), depth + 1),
        };
        let step = match (name, rest.split_once('=')) {
            _ if !is_tag => Step::Value(Interpolation::parse(&text[span.clone()]).map_err(here)?),
            ("for", _) => Step::For(Loop::parse(rest).map_err(here)?, body()?),
            ("if", _) => Step::If(Condition::parse(rest).map_err(here)?, body()?),
            ("set", Some((name, value))) => {
                Step::Set(Loop::parse(&format!("{name} in [{value}]")).map_err(here)?)
            }
            _ if (open.as_ref()).is_some_and(|it| tag.strip_prefix("end") == Some(it.0)) => {
                return Ok(found);
            }
            _ => return Err(wrong(format!("`{name}` means nothing here"), span)),
        };
        found.push((step, span));
    }
}
