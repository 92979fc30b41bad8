//! The choices that a caller of the library can make. Each mirrors an option of the command.

use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::base::presets::{self, Flip, Layout, Part};
use crate::deck::LoadOptions;
use crate::job::Print;

/// How to read a deck.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions(pub(super) LoadOptions);

impl OpenOptions {
    /// Takes the deck's words from `[text.CODE]`.
    pub fn lang(mut self, code: impl Into<String>) -> Self {
        self.0.lang = Some(code.into());
        self
    }

    /// Uses the deck's ink-saving art.
    pub fn low_ink(mut self, low_ink: bool) -> Self {
        self.0.low_ink = low_ink;
        self
    }

    /// Lets the deck read any file under this folder.
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.root = Some(folder.into());
        self
    }
}

/// What to print, and how. What is not set comes from the deck's `[print]` table.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PdfOptions {
    paper: Option<String>,
    layout: Option<Layout>,
    flip: Option<Flip>,
    only: Option<String>,
    all_parts: Option<bool>,
    force: bool,
}

impl PdfOptions {
    /// A paper's name, such as `letter`, or its size, such as `200x280mm`.
    pub fn paper(self, paper: impl Into<String>) -> Self {
        Self {
            paper: Some(paper.into()),
            ..self
        }
    }

    /// How cards are arranged on the paper.
    pub fn layout(self, layout: Layout) -> Self {
        Self {
            layout: Some(layout),
            ..self
        }
    }

    /// The edge about which the printer turns the paper.
    pub fn flip(self, flip: Flip) -> Self {
        Self {
            flip: Some(flip),
            ..self
        }
    }

    /// Prints only the cards of which this is true, such as `cost > 3`.
    pub fn only(self, expression: impl Into<String>) -> Self {
        Self {
            only: Some(expression.into()),
            ..self
        }
    }

    /// Prints the rulebook and the box as well as the cards, or only the cards.
    pub fn all_parts(self, all_parts: bool) -> Self {
        Self {
            all_parts: Some(all_parts),
            ..self
        }
    }

    /// Turns failed rules and overflowing text into warnings.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    pub(super) fn to_print(&self) -> Result<Print, Diagnostic> {
        let mut print = Print::default();
        print.choices.paper = self
            .paper
            .as_deref()
            .map(presets::paper)
            .transpose()
            .map_err(Diagnostic::usage)?;
        print.choices.layout = self.layout;
        print.choices.flip = self.flip;
        print.only = self.only.clone();
        print.parts = self
            .all_parts
            .map(|all| vec![if all { Part::All } else { Part::Cards }]);
        print.policy.is_forced = self.force;
        Ok(print)
    }
}
