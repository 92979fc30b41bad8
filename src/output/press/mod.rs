//! PDF/X-1a for a print shop: faces flattened to CMYK images, with marks and labels as paths.
//!
//! Images and pages go into the file as they are made, so memory does not grow with the deck.

mod content;
mod dye;
mod file;
mod flatten;
mod pdfx;
mod plates;
mod profile;
mod separation;

use std::io::{self, Write};
use std::ops::ControlFlow;

use lopdf::ObjectId;
use rustc_hash::FxHashMap;

pub(crate) use profile::Profile;

use super::raster::Raster;
use super::unwritten;
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::in_order;
use crate::base::units::Length;
use crate::scene::{Layer, Page};
use content::Content;
use file::File;
use flatten::Flat;
use pdfx::Written;
use separation::Separation;

/// Faces wait until there are this many to share among the threads. It decides the order of the
/// file's objects, so it must not depend on the number of threads.
const FACES_AT_ONCE: usize = 24;
const FACES_PER_THREAD: usize = 3;

/// What the shop prints with.
pub(crate) struct PressSetup {
    pub profile: Profile,
    /// The most that the four inks may add up to, as a percentage from 100 to 400.
    pub ink_limit: u16,
}

pub(crate) struct Press<'a, W> {
    profile: &'a Profile,
    separation: Separation,
    raster: Raster,
    bleed: Length,
    file: File<W>,
    images: FxHashMap<Key, ObjectId>,
    waiting: Vec<(ObjectId, Flat)>,
    pages: Vec<Written>,
}

impl<'a, W: Write> Press<'a, W> {
    /// `bleed` is the most that a card shows, so that one image serves wherever the card lies.
    pub fn new(setup: &'a PressSetup, bleed: Length, out: W) -> Result<Self, Diagnostic> {
        Ok(Self {
            profile: &setup.profile,
            separation: Separation::new(&setup.profile, setup.ink_limit)?,
            raster: Raster::new(),
            bleed,
            file: File::start(out).map_err(unwritten)?,
            images: FxHashMap::default(),
            waiting: Vec::new(),
            pages: Vec::new(),
        })
    }

    pub fn add(&mut self, page: &Page) -> Result<(), Diagnostic> {
        let mut content = Content::new(page);
        let mut images = Vec::new();
        for layer in &page.layers {
            let drawn = match layer {
                Layer::Face(placed) => {
                    let flat = Flat::of(placed, self.bleed)?;
                    let area = flat.area;
                    let id = *self.images.entry(flat.key()).or_insert_with(|| {
                        let id = self.file.reserve();
                        self.waiting.push((id, flat));
                        id
                    });
                    content.image(id, area, placed);
                    images.push(id);
                    Ok(())
                }
                Layer::Path { marks, transform } => {
                    let paths = marks.iter().filter_map(|it| Some((it.outline()?, it.pen)));
                    content.paths(paths, *transform, &self.separation)
                }
                Layer::Text(text) => {
                    content.paths(text.outlines(), text.transform, &self.separation)
                }
                Layer::Art { .. } | Layer::Picture { .. } => Err(io::Error::other(
                    "a page has art that is not part of a face",
                )),
            };
            drawn.map_err(unwritten)?;
        }

        let id = self.file.reserve();
        let written = content
            .finish()
            .and_then(|stream| self.file.object(id, &stream.into()));
        written.map_err(unwritten)?;
        self.pages.push(Written {
            size: page.size,
            trim_box: page.trim_box,
            bleed_box: page.bleed_box,
            content: id,
            images,
        });
        if self.waiting.len() >= FACES_AT_ONCE {
            self.write_images().map_err(unwritten)?;
        }
        Ok(())
    }

    fn write_images(&mut self) -> io::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let batch = FACES_PER_THREAD * rayon::current_num_threads();
        let flatten = |(_, flat): &(_, Flat)| flat.image(&self.raster, &self.separation);
        let mut outcome = Ok(());
        in_order(&waiting, batch, flatten, |(id, _), image| {
            outcome = image.and_then(|image| self.file.object(*id, &image.into()));
            if outcome.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        outcome
    }

    pub fn finish(mut self, title: &str) -> Result<(), Diagnostic> {
        self.write_images().map_err(unwritten)?;
        self.raster.verdict()?;
        let document = pdfx::assemble(title, &self.pages, self.profile, self.file.reserve().0);
        let document = document.map_err(|error| unwritten(io::Error::other(error)))?;
        for (id, object) in &document.objects {
            self.file.object(*id, object).map_err(unwritten)?;
        }
        self.file.finish(document.trailer).map_err(unwritten)
    }
}
