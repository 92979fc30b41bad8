//! Faces and sheets to look at, one by one.

use std::fmt;
use std::sync::Arc;

use super::{Card, Deck, Error, PdfOptions, Summary};
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::Side;
use crate::base::units::{Length, Rect};
use crate::engine::sheets::Sheets;
use crate::engine::{Progress, Studio, cutting};
use crate::output::png;
use crate::output::raster::View;
use crate::scene;

/// One side of a card, or one page of a PDF, ready to be painted.
#[derive(Clone)]
pub struct Page {
    page: Arc<scene::Page>,
    studio: Arc<Studio>,
}

/// What came of drawing one side of a card.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Face {
    /// The face with its bleed, unless it cannot be drawn.
    pub page: Option<Page>,
    /// The same as it is cut.
    pub trimmed: Option<Page>,
    /// What is wrong with it.
    pub diagnostics: Vec<Diagnostic>,
}

/// The first pages of a PDF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pages {
    /// As they land on the paper, so with no offset.
    pub first: Vec<Page>,
    /// Of the whole PDF.
    pub summary: Summary,
}

impl Deck {
    /// Draws one side of a card, if it is this deck's and has that side. To draw many, open the deck
    /// with [`keep_faces`](super::OpenOptions::keep_faces).
    pub fn face(&self, card: Card, side: Side) -> Option<Face> {
        let (deck, card) = (self.inner(), card.card);
        deck.cards.element_offset(card)?;
        let studio = self.0.studio(deck.bleed);
        let mut drawn = studio.draw(card, side)?;
        drawn.diagnostics.retain(|found| !deck.allows(found));
        let page = |bleed| {
            let area = Rect::at_origin(card.size).grown(bleed);
            let mut page = scene::Page::of_face(drawn.face.clone()?, area);
            if !card.outline().is_rectangle() {
                page = page.cut_out(card.outline(), bleed);
            }
            Some(Page::new(page, &studio))
        };
        Some(Face {
            page: page(deck.bleed),
            trimmed: page(Length::ZERO),
            diagnostics: drawn.diagnostics,
        })
    }

    /// Lays the deck out as [`Deck::pdf`] would, and gives the first `most` pages.
    ///
    /// # Errors
    /// As [`Deck::pdf`].
    pub fn pages(
        &self,
        options: &PdfOptions,
        most: usize,
        progress: Progress,
    ) -> Result<Pages, Error> {
        let (asked, mut first) = (options.asked()?, Vec::new());
        let resized = cutting::for_service(&self.0, asked);
        let sheets = Sheets::new(resized.as_ref().unwrap_or(&self.0), asked)?;
        let printed = sheets.compose(progress, &mut |page| {
            first.extend((first.len() < most).then(|| Page::new(page, &sheets.studio)));
            Ok(())
        })?;
        let summary = self.summary(printed);
        Ok(Pages { first, summary })
    }
}

impl Page {
    fn new(page: scene::Page, studio: &Arc<Studio>) -> Self {
        Self {
            page: Arc::new(page),
            studio: Arc::clone(studio),
        }
    }

    /// Pages with equal fingerprints have equal pixels, in any run of one release.
    pub fn fingerprint(&self) -> u128 {
        self.page.fingerprint().0
    }

    /// From left to right.
    pub fn width_mm(&self) -> f64 {
        self.page.size.width.to_mm()
    }

    /// From top to bottom.
    pub fn height_mm(&self) -> f64 {
        self.page.size.height.to_mm()
    }

    /// A PNG file whose longer side has this many pixels. It is clear around a round or hexagonal face.
    ///
    /// # Errors
    /// If that is over the limit on an image's size.
    pub fn png(&self, long_side: u32) -> Result<Vec<u8>, Error> {
        let size = self.page.size;
        let dpi = f64::from(long_side) / size.width.max(size.height).to_inches();
        let view = View::new(Rect::at_origin(size), dpi)?;
        Ok(png::of_page(&self.page, &self.studio.raster, view, dpi))
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Page({}, {:032x})", self.page.size, self.fingerprint())
    }
}
