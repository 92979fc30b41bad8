//! Counts what expressions do, so that none can run for long or fill the memory.

use std::sync::atomic::{AtomicU64, Ordering};

use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// An allowance, in bytes read and made.
#[derive(Debug)]
pub(crate) struct Work {
    left_in_all: u64,
    spent_on_expression: u64,
    /// What patterns count for in a [`ListingWork`], since the expression started.
    spent_on_patterns: u64,
}

impl Work {
    /// What one operation costs, whatever its values.
    pub const STEP: u64 = 32;

    /// For a pass over every card.
    pub fn for_deck() -> Self {
        Self {
            left_in_all: limits::DECK_WORK,
            spent_on_expression: 0,
            spent_on_patterns: 0,
        }
    }

    pub(super) fn for_one_expression() -> Self {
        Self {
            left_in_all: limits::EXPRESSION_WORK * 2,
            spent_on_expression: 0,
            spent_on_patterns: 0,
        }
    }

    pub(super) fn start_expression(&mut self) {
        (self.spent_on_expression, self.spent_on_patterns) = (0, 0);
    }

    pub(super) fn spent_on_expression(&self) -> u64 {
        self.spent_on_expression
    }

    pub(super) fn spent_on_patterns(&self) -> u64 {
        self.spent_on_patterns
    }

    pub(super) fn search(&mut self, steps: u64) -> Result<(), Diagnostic> {
        self.spent_on_patterns = self.spent_on_patterns.saturating_add(steps);
        self.spend(steps)
    }

    pub(super) fn compile(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        // A byte of a pattern takes about so much longer to make than a byte of text to search.
        const SLOWNESS: u64 = 32;
        self.spent_on_patterns = self.spent_on_patterns.saturating_add(bytes * SLOWNESS);
        self.charge(bytes)
    }

    /// Pays for part of the expression that is being evaluated.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.spent_on_expression = self.spent_on_expression.saturating_add(bytes);
        Self::allow(self.spent_on_expression)?;
        self.charge(bytes)
    }

    /// Pays for work that belongs to no one expression.
    pub fn charge(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.left_in_all = self.left_in_all.saturating_sub(bytes);
        if self.left_in_all == 0 {
            let cause = "the expressions and rules together are over the limit of work";
            return Err(Diagnostic::error(Code::Limit, cause)
                .hint("use fewer cards, or shorter lists and texts in expressions"));
        }
        Ok(())
    }

    /// Refuses a value too large for one expression to make.
    pub fn allow(bytes: u64) -> Result<(), Diagnostic> {
        if bytes > limits::EXPRESSION_WORK {
            return Err(too_much());
        }
        Ok(())
    }

    /// Refuses a value so deep that walking it could overflow the stack.
    pub fn allow_depth(value: Value) -> Result<Value, Diagnostic> {
        fn depth(value: &Value) -> usize {
            1 + value.children().map(depth).max().unwrap_or(0)
        }
        if depth(&value) > limits::EXPRESSION_DEPTH {
            let most = limits::EXPRESSION_DEPTH;
            let cause = format!("this value nests deeper than the limit of {most}");
            return Err(Diagnostic::error(Code::Limit, cause).hint("use fewer lists inside lists"));
        }
        Ok(value)
    }
}

/// What the faces of one run have spent on patterns, and on reading through the deck. Each expression
/// may be within its own limits while the work grows with the square of the deck.
#[derive(Debug, Default)]
pub(crate) struct ListingWork(AtomicU64);

impl ListingWork {
    pub(super) fn spend(&self, bytes: u64) -> Result<(), Diagnostic> {
        if self.allows(bytes) {
            return Ok(());
        }
        let cause = "reading through `deck.cards` or `deck.tables` on so many cards is over the limit of work";
        Err(Diagnostic::error(Code::Limit, cause)
            .hint("read only a part, as in `deck.cards[:20]`, or do it on fewer cards"))
    }

    pub(super) fn spend_on_patterns(&self, bytes: u64) -> Result<(), Diagnostic> {
        if bytes == 0 || self.allows(bytes) {
            return Ok(());
        }
        let cause = "so much of `findall` and `sub` is over the limit of work";
        Err(Diagnostic::error(Code::Limit, cause)
            .hint("use fewer different patterns, on shorter texts or in shorter loops"))
    }

    fn allows(&self, bytes: u64) -> bool {
        self.0.fetch_add(bytes, Ordering::Relaxed) + bytes <= limits::LISTING_WORK
    }
}

pub(super) fn too_much() -> Diagnostic {
    let most = limits::EXPRESSION_WORK >> 20;
    let cause = format!("this expression handles more than the limit of {most} MiB");
    Diagnostic::error(Code::Limit, cause).hint("use a shorter range, list or text")
}
