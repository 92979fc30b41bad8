//! Vector PDF: live text in subset fonts, and each drawing stored once.

mod marks;
mod repack;
mod text;

use std::sync::Arc;

use krilla::embed::{AssociationKind, EmbeddedFile, MimeType};
use krilla::geom::{self, PathBuilder};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};
use krilla_svg::{SurfaceExt, SvgSettings};
use rustc_hash::FxHashMap;

use self::repack::repack;
use self::text::Writer;
use super::record::{self, Record};
use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::Flip;
use crate::base::units::Rect;
use crate::impose::Mark;
use crate::page::{Page, Placed};
use crate::scene::{Drawing, Layer, numbers};

/// PDF has no blur or shadow, so those become pictures of this resolution.
const FILTER_DPI: f32 = 300.0;

pub(crate) struct Pdf {
    document: Document,
    stored: Stored,
}

#[derive(Default)]
struct Stored {
    drawings: FxHashMap<Key, Graphic>,
    pages: FxHashMap<Key, Option<Graphic>>,
    marks: Vec<(Arc<[Mark]>, Graphic)>,
    writer: Writer,
}

impl Pdf {
    pub fn new(title: &str, language: &str) -> Self {
        let mut document = Document::new_with(SerializeSettings {
            enable_tagging: false,
            ..SerializeSettings::default()
        });
        document.set_metadata(
            Metadata::new()
                .title(title.into())
                .language(language.into())
                .creator("deckpress".into()),
        );
        Self {
            document,
            stored: Stored::default(),
        }
    }

    pub fn add(&mut self, page: &Page) {
        let Some(settings) =
            PageSettings::from_wh(page.size.width.to_f32(), page.size.height.to_f32())
        else {
            return;
        };
        let settings = settings
            .with_trim_box(page.trim_box.and_then(rect))
            .with_bleed_box(page.bleed_box.and_then(rect));
        let mut pdf_page = self.document.start_page_with(settings);
        let surface = &mut pdf_page.surface();
        surface.push_transform(&transform(page.offset));
        self.stored.cards(surface, &page.placed);
        self.stored.marks(surface, &page.marks);
        self.stored.layers(surface, &page.words);
        surface.pop();
    }

    /// `record` says which cards have been printed, for a later reprint. `duplex` is the edge on which the
    /// printer should turn the paper, if it should.
    pub fn finish(
        mut self,
        record: Option<&Record>,
        duplex: Option<Flip>,
    ) -> Result<Vec<u8>, Diagnostic> {
        if let Some(record) = record {
            self.document.embed_file(EmbeddedFile {
                path: record::FILE_NAME.into(),
                mime_type: MimeType::new("text/plain"),
                description: Some("Lets deckpress reprint only the cards that change".into()),
                association_kind: AssociationKind::Data,
                data: record.to_text().into_bytes().into(),
                modification_date: None,
                compress: Some(true),
                location: None,
            });
        }
        drop(self.stored);
        let pdf = self.document.finish().map_err(|error| {
            let cause = match error {
                krilla::error::KrillaError::Font(_, why) => {
                    format!("one of the fonts cannot go into a PDF: {why}")
                }
                krilla::error::KrillaError::Image(_, _, why) => {
                    format!("one of the pictures cannot go into a PDF: {why}")
                }
                other => format!("the PDF cannot be written: {other}"),
            };
            Diagnostic::error(Code::FileDamaged, cause)
                .hint("save that file again; `--only` helps to find the card")
        })?;
        let duplex = match duplex {
            None => "",
            Some(Flip::Long) => "/Duplex/DuplexFlipLongEdge",
            Some(Flip::Short) => "/Duplex/DuplexFlipShortEdge",
        };
        Ok(repack(pdf, &format!("/PrintScaling/None{duplex}"))
            .expect("krilla ends a file with one cross-reference table"))
    }
}

impl Stored {
    /// A page of backs is the same on every sheet, so from its second showing it is stored whole.
    fn cards(&mut self, surface: &mut Surface, cards: &[Placed]) {
        let mut key = KeyBuilder::new();
        for Placed {
            face,
            transform,
            clip,
        } in cards
        {
            key.key(face.fingerprint);
            key.numbers(&numbers(*transform));
            key.numbers(&clip.to_f32());
        }
        let key = key.build();
        let graphic = match self.pages.remove(&key) {
            Some(Some(graphic)) => Some(graphic),
            Some(None) if cards.len() > 1 => Some(stored(surface, |inner| {
                cards.iter().for_each(|card| self.card(inner, card))
            })),
            _ => None,
        };
        match &graphic {
            Some(graphic) => surface.draw_graphic(graphic.clone()),
            None => cards.iter().for_each(|card| self.card(surface, card)),
        }
        self.pages.insert(key, graphic);
    }

    fn card(&mut self, surface: &mut Surface, placed: &Placed) {
        let is_clipped = placed.may_spill();
        if is_clipped {
            let mut clip = PathBuilder::new();
            rect(placed.clip)
                .into_iter()
                .for_each(|area| clip.push_rect(area));
            let Some(clip) = clip.finish() else { return };
            surface.push_clip_path(&clip, &FillRule::NonZero);
        }
        surface.push_transform(&transform(placed.transform));
        self.layers(surface, &placed.face.layers);
        surface.pop();
        if is_clipped {
            surface.pop();
        }
    }

    fn layers(&mut self, surface: &mut Surface, layers: &[Layer]) {
        for layer in layers {
            match layer {
                Layer::Art {
                    drawing,
                    transform: placing,
                } => {
                    let graphic = self
                        .drawings
                        .entry(drawing.key)
                        .or_insert_with(|| stored(surface, |inner| draw(inner, drawing)));
                    surface.push_transform(&transform(*placing));
                    surface.draw_graphic(graphic.clone());
                }
                Layer::Text(text) => {
                    surface.push_transform(&transform(text.transform));
                    self.writer.layer(surface, text);
                }
            }
            surface.pop();
        }
    }

    fn marks(&mut self, surface: &mut Surface, marks: &Arc<[Mark]>) {
        if marks.is_empty() {
            return;
        }
        let known = self
            .marks
            .iter()
            .position(|(known, _)| Arc::ptr_eq(known, marks));
        let index = known.unwrap_or_else(|| {
            self.marks.push((
                marks.clone(),
                stored(surface, |inner| {
                    marks.iter().for_each(|mark| marks::draw(inner, mark))
                }),
            ));
            self.marks.len() - 1
        });
        surface.draw_graphic(self.marks[index].1.clone());
    }
}

/// Records what `paint` draws, to be stored once and shown any number of times.
fn stored(surface: &mut Surface, paint: impl FnOnce(&mut Surface)) -> Graphic {
    let mut builder = surface.stream_builder();
    paint(&mut builder.surface());
    Graphic::new(builder.finish(), false)
}

fn draw(surface: &mut Surface, drawing: &Drawing) {
    let size = drawing.tree.size();
    if let Some(size) = geom::Size::from_wh(size.width(), size.height()) {
        surface.draw_svg(
            &drawing.tree,
            size,
            SvgSettings {
                embed_text: true,
                filter_scale: FILTER_DPI / 72.0,
            },
        );
    }
}

fn transform(transform: usvg::Transform) -> geom::Transform {
    let [a, b, c, d, e, f] = numbers(transform);
    geom::Transform::from_row(a, b, c, d, e, f)
}

fn rect(area: Rect) -> Option<geom::Rect> {
    let [left, top, right, bottom] = area.to_f32();
    geom::Rect::from_ltrb(left, top, right, bottom)
}
