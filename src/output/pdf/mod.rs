//! Vector PDF: live text in subset fonts, and each drawing stored once.

mod drawing;
mod file;
mod pictures;
mod repack;
mod shapes;
mod text;

use std::io::Write;

use krilla::embed::{AssociationKind, EmbeddedFile, MimeType};
use krilla::geom::{self, PathBuilder};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings};
use rustc_hash::{FxHashMap, FxHashSet};

use self::drawing::{Patches, draw};
use self::pictures::Pictures;
use self::repack::repack;
use self::shapes::{draw_mark, rect, transform};
use self::text::Writer;
use super::record::{self, Record};
use super::unwritten;
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, option};
use crate::base::presets::Flip;
use crate::options::PictureOptions;
use crate::pictures::Picture;
use crate::scene::{Layer, Page, PlacedFace};

/// `repack` compresses faster than krilla does, but until then each card takes some 4 kB more.
const MOST_CARDS_UNCOMPRESSED: u64 = 500;
const MOST_WAITING_PAGES: usize = 64;

pub(crate) struct Pdf {
    document: Document,
    stored: Stored,
    pictures: Pictures,
    /// For more filters to come, so that they can be drawn together.
    waiting: Vec<Page>,
}

#[derive(Default)]
struct Stored {
    graphics: FxHashMap<Key, Graphic>,
    /// The sets of cards that pages have shown.
    seen: FxHashSet<Key>,
    writer: Writer,
    patches: Patches,
}

impl Pdf {
    pub fn new(title: &str, language: &str, cards: u64, pictures: PictureOptions) -> Self {
        let mut document = Document::new_with(SerializeSettings {
            enable_tagging: false,
            compress_content_streams: cards > MOST_CARDS_UNCOMPRESSED,
            render_svg_glyph_fn: text::draw_svg_glyph,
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
            pictures: Pictures::new(pictures),
            waiting: Vec::new(),
        }
    }

    pub fn add(&mut self, page: &Page) {
        let Stored {
            graphics, patches, ..
        } = &mut self.stored;
        patches.note(&page.layers, &|key| graphics.contains_key(&key));
        if patches.wants_more() && self.waiting.len() < MOST_WAITING_PAGES {
            return self.waiting.push(page.clone());
        }
        self.catch_up();
        self.write(page);
    }

    fn catch_up(&mut self) {
        self.stored.patches.draw();
        for page in std::mem::take(&mut self.waiting) {
            self.write(&page);
        }
    }

    fn write(&mut self, page: &Page) {
        let Some(settings) =
            PageSettings::from_wh(page.size.width.to_f32(), page.size.height.to_f32())
        else {
            return;
        };
        let settings = settings
            .with_trim_box(page.trim_box.and_then(rect))
            .with_bleed_box(page.bleed_box.and_then(rect));
        self.pictures.note(&page.layers);
        let mut pdf_page = self.document.start_page_with(settings);
        let surface = &mut pdf_page.surface();
        surface.push_transform(&transform(page.offset));
        let are_cards = |a: &Layer, b: &Layer| matches!((a, b), (Layer::Face(_), Layer::Face(_)));
        for layers in page.layers.chunk_by(are_cards) {
            match layers {
                [Layer::Face(_), ..] => self.stored.cards(surface, layers),
                // Most pages have the same marks.
                [Layer::Path { .. }] => {
                    self.stored
                        .show(surface, Layer::key_of(layers), |stored, inner| {
                            stored.layers(inner, layers)
                        })
                }
                _ => self.stored.layers(surface, layers),
            }
        }
        surface.pop();
    }

    /// `record` says which cards have been printed, for a later reprint. `duplex` is the edge on which the
    /// printer should turn the paper, if it should. `go_on` is told of each picture. Gives the bytes
    /// that the pictures take.
    pub fn finish(
        mut self,
        record: Option<&Record>,
        duplex: Option<Flip>,
        out: &mut dyn Write,
        go_on: &dyn Fn(usize, usize) -> Result<(), Diagnostic>,
    ) -> Result<u64, Diagnostics> {
        self.catch_up();
        if let Some(record) = record {
            self.document.embed_file(EmbeddedFile {
                path: record::FILE_NAME.into(),
                mime_type: MimeType::new("text/plain"),
                description: Some("Lets deckpress reprint only the cards that change".into()),
                association_kind: AssociationKind::Data,
                data: record.to_text().into_bytes().into(),
                modification_date: None,
                compress: Some(false),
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
            Diagnostic::error(Code::FileDamaged, cause).hint(format!(
                "save that file again; {} helps to find the card",
                option("only")
            ))
        })?;
        let duplex = match duplex {
            None => "",
            Some(Flip::Long) => "/Duplex/DuplexFlipLongEdge",
            Some(Flip::Short) => "/Duplex/DuplexFlipShortEdge",
        };
        let preferences = format!("/PrintScaling/None{duplex}");
        let mut repacked = repack(pdf, &preferences, out).map_err(unwritten)?;
        let (file, stand_ins) = (&mut repacked.file, repacked.stand_ins);
        let start = file.written;
        self.pictures.write(&stand_ins, file, go_on)?;
        let picture_bytes = file.written - start;
        repacked.file.finish(&repacked.trailer).map_err(unwritten)?;
        Ok(picture_bytes)
    }
}

impl Stored {
    /// A page of backs is the same on every sheet, so from its second showing it is stored whole.
    fn cards(&mut self, surface: &mut Surface, cards: &[Layer]) {
        let paint = |stored: &mut Self, surface: &mut Surface| {
            for card in cards {
                if let Layer::Face(placed) = card {
                    stored.face(surface, placed);
                }
            }
        };
        let key = Layer::key_of(cards);
        if cards.len() > 1 && !self.seen.insert(key) {
            self.show(surface, key, paint);
        } else {
            paint(self, surface);
        }
    }

    fn face(&mut self, surface: &mut Surface, placed: &PlacedFace) {
        let is_clipped = placed.may_spill();
        if is_clipped {
            let mut clip = PathBuilder::new();
            rect(placed.clip)
                .into_iter()
                .for_each(|area| clip.push_rect(area));
            let Some(clip) = clip.finish() else { return };
            surface.push_clip_path(&clip, &FillRule::NonZero);
        }
        let mask = placed.mask.as_ref().and_then(shapes::path);
        (mask.iter()).for_each(|mask| surface.push_clip_path(mask, &FillRule::NonZero));
        surface.push_transform(&transform(placed.transform));
        self.layers(surface, &placed.face.layers);
        surface.pop();
        mask.iter().for_each(|_| surface.pop());
        if is_clipped {
            surface.pop();
        }
    }

    fn layers(&mut self, surface: &mut Surface, layers: &[Layer]) {
        for layer in layers {
            let key = || Layer::key_of(std::slice::from_ref(layer));
            surface.push_transform(&transform(match layer {
                Layer::Face(_) => usvg::Transform::identity(),
                _ => layer.transform(),
            }));
            match layer {
                Layer::Art { drawing, .. } => self.show(surface, drawing.key, |stored, inner| {
                    draw(inner, drawing, stored.patches.take(drawing.key))
                }),
                Layer::Picture { picture, .. } => _ = draw_picture(surface, picture),
                Layer::Path { marks, .. } => marks.iter().for_each(|it| draw_mark(surface, it)),
                Layer::Text(text) => self.writer.layer(surface, text),
                // Only layers that are merely clipped, such as extended bleed, come again unchanged.
                Layer::Face(placed) if !placed.transform.is_identity() => {
                    self.face(surface, placed)
                }
                Layer::Face(placed) => {
                    self.show(surface, key(), |stored, inner| stored.face(inner, placed))
                }
            }
            surface.pop();
        }
    }

    /// Shows what `paint` draws, which is stored once however often `key` comes.
    fn show(
        &mut self,
        surface: &mut Surface,
        key: Key,
        paint: impl FnOnce(&mut Self, &mut Surface),
    ) {
        if !self.graphics.contains_key(&key) {
            let mut builder = surface.stream_builder();
            paint(self, &mut builder.surface());
            self.graphics
                .insert(key, Graphic::new(builder.finish(), false));
        }
        surface.draw_graphic(self.graphics[&key].clone());
    }
}

/// krilla stores equal stand-ins once.
fn draw_picture(surface: &mut Surface, picture: &Picture) -> Option<()> {
    let size = geom::Size::from_wh(picture.pixels.0 as f32, picture.pixels.1 as f32)?;
    surface.draw_image(
        Image::from_jpeg(picture.stand_in().into(), false).ok()?,
        size,
    );
    Some(())
}
