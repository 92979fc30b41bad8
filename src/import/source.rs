//! The files to import, as pages that can be traced and painted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RectExt, TransformExt,
    interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{self, Affine};
use hayro::vello_cpu::{self, color::palette::css::WHITE};
use hayro::{RenderCache, RenderSettings};

use super::area::{Area, Pair, upright};
use super::clues::Clues;
use super::pdf_file::{self, damaged, has_its_contents};
use super::tracing::Tracer;
use super::window::{Flat, Window, opaque};
use crate::base::contain::contain;
use crate::base::diagnostic::{Code, Diagnostic, Place, option};
use crate::base::limits;
use crate::base::presets::PAPERS;
use crate::pictures::{Picture, Pixels, resolutions};

pub(super) const MM_PER_INCH: f64 = 25.4;
const MM_PER_POINT: f64 = MM_PER_INCH / 72.0;

pub(super) struct Source {
    pub name: String,
    content: Content,
}

enum Content {
    Pdf(Pdf),
    /// A picture that does not say how large it is has no resolution.
    Picture(Picture, Option<f64>),
}

impl Source {
    pub fn open(name: String, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let content = Self::read(&name, bytes).map_err(|fault| fault.at(Place::file(&*name)))?;
        Ok(Self { name, content })
    }

    fn read(name: &str, bytes: Vec<u8>) -> Result<Content, Diagnostic> {
        if bytes.len() as u64 > limits::IMPORTED_BYTES {
            let cause = format!(
                "this file is over the limit of {} MiB",
                limits::IMPORTED_BYTES >> 20
            );
            return Err(Diagnostic::error(Code::Limit, cause).hint("split it into smaller files"));
        }
        if pdf_file::is_one(&bytes) {
            return pdf_file::open(bytes).map(Content::Pdf);
        }
        if !Picture::is_one(&bytes) {
            let cause = "this is neither a PDF nor a picture";
            return Err(Diagnostic::error(Code::FileUnsupported, cause)
                .hint("give a PDF, or a PNG, JPEG or WebP picture of each sheet"));
        }
        // Programs write a screen's resolution when they know of none.
        let recorded = resolutions(&bytes).find(|dpi| (99.0..10_000.0).contains(dpi));
        let picture = Picture::new(name.into(), bytes)?;
        let dpi = recorded.or_else(|| dpi_as_paper(picture.pixels));
        Ok(Content::Picture(picture, dpi))
    }

    pub fn page_count(&self) -> usize {
        match &self.content {
            Content::Pdf(pdf) => pdf.pages().len(),
            Content::Picture(..) => 1,
        }
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.content, Content::Picture(..))
    }

    /// Whether its millimetres are known, and not only assumed.
    pub fn is_measured(&self) -> bool {
        !matches!(self.content, Content::Picture(_, None))
    }

    pub fn size(&self, index: usize) -> Pair {
        match &self.content {
            Content::Pdf(pdf) => {
                let page = &pdf.pages()[index];
                <[f32; 2]>::from(page.render_dimensions()).map(|side| f64::from(side) * unit(page))
            }
            Content::Picture(picture, dpi) => <[u32; 2]>::from(picture.upright_pixels())
                .map(|side| f64::from(side) * MM_PER_INCH / dpi.unwrap_or(300.0)),
        }
    }

    /// Must come before painting, since it holds the page to the limits.
    pub fn trace(&self, index: usize) -> Result<Clues, Diagnostic> {
        let whole = Area::page(self.size(index));
        let mut tracer = Tracer::new(whole);
        let too_much = |cause: String| self.on_page(index, Diagnostic::error(Code::Limit, cause));
        if !whole
            .high
            .iter()
            .all(|side| (0.1..=limits::LENGTH_MM).contains(side))
        {
            return Err(too_much(format!(
                "a side of this page is over the limit of {} mm, or has no length",
                limits::LENGTH_MM
            )));
        }
        let page = match &self.content {
            Content::Pdf(pdf) => &pdf.pages()[index],
            Content::Picture(_, dpi) => {
                tracer.clues.pictures.push((whole, dpi.unwrap_or(300.0)));
                return Ok(tracer.clues);
            }
        };
        let transform = to_millimetres(page);
        let traced = contain(|| {
            let (cache, settings) = (InterpreterCache::new(), InterpreterSettings::default());
            let bounds = kurbo::Rect::new(0.0, 0.0, whole.high[0], whole.high[1]);
            let mut context = Context::new(transform, bounds, &cache, page.xref(), settings);
            interpret_page(page, &mut context, &mut tracer);
            has_its_contents(page)
        });
        if tracer.steps > limits::IMPORTED_STEPS {
            return Err(too_much(format!(
                "this page draws over {} million things",
                limits::IMPORTED_STEPS / 1_000_000
            )));
        }
        if tracer.most_pixels > limits::PICTURE_PIXELS {
            return Err(too_much(format!(
                "a picture on this page is over the limit of {} million pixels",
                limits::PICTURE_PIXELS / 1_000_000
            )));
        }
        if !matches!(traced, Ok(true)) {
            return Err(self.on_page(index, damaged("a page cannot be read")));
        }
        let trim = page.raw().get::<object::Rect>(&b"TrimBox"[..]);
        tracer.clues.trim_box = trim.map(|it| transform.transform_rect_bbox(it.to_kurbo()).into());
        Ok(tracer.clues)
    }

    pub fn allow(&self, index: usize, window: &Window) -> Result<(), Diagnostic> {
        let [width, height] = window.pixels.map(u64::from);
        if width * height > limits::OUTPUT_PIXELS || width.max(height) > limits::PICTURE_SIDE as u64
        {
            let cause = format!("a picture of {width} × {height} pixels would be over the limit");
            return Err(self.on_page(index, Diagnostic::error(Code::Limit, cause)));
        }
        Ok(())
    }

    /// `is_smooth` blends the pixels of a PDF's pictures, which suits any that are enlarged.
    pub fn paint(
        &self,
        index: usize,
        window: &Window,
        is_smooth: bool,
    ) -> Result<Pixels, Diagnostic> {
        self.allow(index, window)?;
        let page = match &self.content {
            Content::Pdf(pdf) => &pdf.pages()[index],
            Content::Picture(..) => return Ok(self.flat(index, 0.0)?.paint(window)),
        };
        let is_lacking = Arc::new(AtomicBool::new(false));
        let noted = is_lacking.clone();
        let reading = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                use InterpreterWarning::{ImageDecodeFailure, UnsupportedFont};
                noted.fetch_or(
                    matches!(warning, ImageDecodeFailure | UnsupportedFont),
                    Ordering::Relaxed,
                );
            }),
            ..InterpreterSettings::default()
        };
        // Both would move letters to whole pixels, so that equal cards would differ.
        let painting = RenderSettings {
            hinting: false,
            glyph_caching: false,
            force_image_interpolation: is_smooth,
            ..RenderSettings::default()
        };
        let (transform, size) = window.mapping(self.size(index));
        let painted = contain(|| {
            let [width, height] = size.map(|side| side as u16);
            let mut context = vello_cpu::RenderContext::new(width, height);
            let transform = transform * to_millimetres(page);
            hayro::render_into(
                page,
                &RenderCache::new(),
                &reading,
                &painting,
                &mut context,
                transform,
            );
            context.flush();
            let mut pixmap = vello_cpu::Pixmap::new(width, height);
            let on_paper = vello_cpu::RasterizerSettings {
                target_init: vello_cpu::TargetInit::Clear(WHITE),
                ..Default::default()
            };
            context.render_with(&mut pixmap, &mut vello_cpu::Resources::default(), on_paper);
            pixmap.data_as_u8_slice().to_vec()
        });
        match painted {
            Ok(samples) if !is_lacking.load(Ordering::Relaxed) => Ok(opaque(size, samples)),
            _ => Err(self.on_page(
                index,
                damaged("a picture, font or shape in it cannot be drawn"),
            )),
        }
    }

    /// A whole page: a PDF's at `dpi`, and a picture as it is.
    pub fn flat(&self, index: usize, dpi: f64) -> Result<Flat, Diagnostic> {
        let page = self.size(index);
        let Content::Picture(picture, _) = &self.content else {
            let per_mm = dpi / MM_PER_INCH;
            let whole = Area::page(page.map(|side| (side * per_mm).round().max(1.0) / per_mm));
            return Ok(Flat {
                pixels: self.paint(index, &Window::new(whole, per_mm, 0.0), false)?,
                to_page: Affine::scale(1.0 / per_mm),
                page,
            });
        };
        let mut pixels = picture.decode()?.into_srgb();
        if !pixels.is_opaque {
            let clear = pixels.samples.as_chunks_mut::<4>().0.iter_mut();
            for pixel in clear.filter(|pixel| pixel[3] < 255) {
                let opacity = u32::from(pixel[3]);
                *pixel = pixel.map(|light| 255 - ((255 - u32::from(light)) * opacity / 255) as u8);
                pixel[3] = 255;
            }
            pixels.is_opaque = true;
        }
        // Exif's eight ways to hold a camera, for a picture one unit wide and high.
        let ways = [
            [1, 0, 0, 1, 0, 0],
            [-1, 0, 0, 1, 1, 0],
            [-1, 0, 0, -1, 1, 1],
            [1, 0, 0, -1, 0, 1],
            [0, 1, 1, 0, 0, 0],
            [0, 1, -1, 0, 1, 0],
            [0, -1, -1, 0, 1, 1],
            [0, -1, 1, 0, 0, 1],
        ];
        let [across, down] = [pixels.width, pixels.height].map(|side| 1.0 / f64::from(side));
        let to_page = Affine::scale_non_uniform(page[0], page[1])
            * Affine::new(ways[picture.orientation as usize - 1].map(f64::from))
            * Affine::scale_non_uniform(across, down);
        Ok(Flat {
            pixels,
            to_page,
            page,
        })
    }

    fn on_page(&self, index: usize, fault: Diagnostic) -> Diagnostic {
        let fault = fault
            .at(Place::file(&*self.name))
            .note(format!("on its page {}", index + 1));
        let hint = format!(
            "leave that page out with {}, or save the file again from a PDF reader",
            option("pages")
        );
        fault.hint(hint)
    }
}

fn unit(page: &Page) -> f64 {
    MM_PER_POINT
        * page
            .raw()
            .get::<f32>(&b"UserUnit"[..])
            .map_or(1.0, f64::from)
}

fn to_millimetres(page: &Page) -> Affine {
    Affine::scale(unit(page)) * page.initial_transform(true).to_kurbo()
}

/// The resolution at which a picture is a whole sheet of A4 or Letter, if it has the shape of one.
fn dpi_as_paper((width, height): (u32, u32)) -> Option<f64> {
    let pixels = upright([width.into(), height.into()]);
    let usual = PAPERS
        .iter()
        .filter(|(name, _)| ["a4", "letter"].contains(name));
    usual
        .map(|(_, paper)| {
            [
                pixels[0] / paper.width.to_inches(),
                pixels[1] / paper.height.to_inches(),
            ]
        })
        .find(|[across, down]| (across / down - 1.0).abs() < 0.0015)
        .map(|[_, down]| down)
}
