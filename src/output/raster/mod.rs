//! Paints pages in pixels. Each drawing and each glyph is rasterised once, then stamped.

mod canvas;
mod glyphs;
mod shapes;
mod sprite;
mod tiles;

#[cfg(feature = "press")]
pub(crate) use shapes::stroke;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use resvg::tiny_skia::PixmapMut;
use usvg::Transform;

use crate::base::cache::{Cache, Key};
use crate::base::contain::contain;
use crate::base::diagnostic::Diagnostic;
use crate::base::units::{Length, Rect};
use crate::render::Renderer;
use crate::scene::{Drawing, Layer, Page, PlacedFace, mapped, numbers};
pub(crate) use canvas::{Canvas, View};
use glyphs::Stencil;
use sprite::Sprite;

const SPRITE_BYTES: usize = 16 << 20;
/// Smoothed edges reach this much further, where a point stands for a pixel.
const FRINGE: Length = Length::pt(2.0);
const STENCIL_BYTES: usize = 4 << 20;

/// May be shared by any number of threads. What it paints does not depend on what it has kept.
pub(crate) struct Raster {
    renderer: Renderer,
    sprites: Cache<Arc<Sprite>>,
    stencils: Cache<Arc<Stencil>>,
    /// What could not be painted, in an order that does not depend on threads.
    faults: Mutex<BTreeMap<String, Diagnostic>>,
}

impl Raster {
    pub fn new() -> Self {
        Self {
            renderer: Renderer::new(),
            sprites: Cache::new(SPRITE_BYTES, |sprite| sprite.bytes()),
            stencils: Cache::new(STENCIL_BYTES, |stencil| stencil.bytes()),
            faults: Mutex::default(),
        }
    }

    pub fn paint(&self, page: &Page, view: View) -> Canvas {
        self.paint_layers(&page.layers, view)
    }

    /// As [`Self::paint`], for a face's layers and a view in the face's own coordinates.
    pub fn paint_layers(&self, layers: &[Layer], view: View) -> Canvas {
        let mut canvas = Canvas::new(view.width, view.height);
        self.layers(layers, view.transform, &mut canvas);
        canvas
    }

    fn layers(&self, layers: &[Layer], outer: Transform, canvas: &mut Canvas) {
        for layer in layers {
            if let Err(fault) = contain(|| self.layer(layer, outer, canvas)) {
                self.fail(fault);
            }
        }
    }

    fn layer(&self, layer: &Layer, outer: Transform, canvas: &mut Canvas) {
        let transform = outer.pre_concat(layer.transform());
        let size = [canvas.width as f32, canvas.height as f32];
        let key = |own: Key| own.and_numbers(&[&numbers(transform)[..], &size].concat());
        let flat = |paint: &dyn Fn(&mut PixmapMut, Transform)| {
            let make = || {
                let reach = layer.reach(outer).map(|reach| reach.grown(FRINGE));
                Arc::new(Sprite::of(
                    reach.and_then(|it| canvas.window(it)),
                    canvas,
                    transform,
                    paint,
                ))
            };
            self.sprites
                .get_or_make(key(Layer::key_of(std::slice::from_ref(layer))), make)
        };
        let sprite = match layer {
            Layer::Art { drawing, .. } => {
                let make = || Arc::new(self.art(drawing, layer.reach(outer), transform, canvas));
                self.sprites.get_or_make(key(drawing.key), make)
            }
            Layer::Picture { picture, .. } => {
                flat(&|pixmap, at| _ = shapes::picture(picture, at, pixmap))
            }
            Layer::Path { marks, .. } => flat(&|pixmap, at| shapes::marks(marks, at, pixmap)),
            Layer::Text(text) => return glyphs::paint(text, transform, &self.stencils, canvas),
            Layer::Face(placed) => return self.face(placed, outer, canvas),
        };
        sprite.stamp(canvas);
    }

    /// Paints on a copy of what lies under the clip, and puts that back.
    fn face(&self, placed: &PlacedFace, outer: Transform, canvas: &mut Canvas) {
        let Some(window) = mapped(placed.clip.to_f32(), outer).and_then(|it| canvas.window(it))
        else {
            return;
        };
        let (layers, transform) = (&placed.face.layers, outer.pre_concat(placed.transform));
        if (window.width(), window.height()) == (canvas.width, canvas.height)
            && placed.mask.is_none()
        {
            return self.layers(layers, transform, canvas);
        }
        let (mut part, x, y) = (canvas.part(window), window.x(), window.y());
        self.layers(
            layers,
            transform.post_translate(-x as f32, -y as f32),
            &mut part,
        );
        if let Some(mask) = &placed.mask {
            let inside = part.coverage(mask, outer.post_translate(-x as f32, -y as f32));
            part.lay_over(&canvas.part(window), &inside);
        }
        canvas.paste(&part, x as u32, y as u32);
    }

    /// Renders only the part of the canvas that the drawing paints, inside the `edges` of its tree.
    fn art(
        &self,
        drawing: &Drawing,
        edges: Option<Rect>,
        transform: Transform,
        canvas: &Canvas,
    ) -> Sprite {
        let scale = transform.sx.hypot(transform.ky);
        let tree = drawing.paintable(scale, |fault| self.fail(fault));
        let tree = tiles::in_step(tree.as_ref().unwrap_or(&drawing.tree), transform).or(tree);
        let area = || {
            let painted = drawing
                .facts
                .bounds?
                .transform(transform)?
                .outset(2.0, 2.0)?;
            painted.round_out()?.intersect(&canvas.window(edges?)?)
        };
        Sprite::of(area(), canvas, transform, &|pixmap, at| {
            self.renderer
                .paint(tree.as_ref().unwrap_or(&drawing.tree), at, pixmap);
        })
    }

    fn fail(&self, fault: Diagnostic) {
        crate::base::locked(&self.faults).insert(fault.message().to_string(), fault);
    }

    /// Fails if something is missing from what has been painted so far.
    pub fn verdict(&self) -> Result<(), Diagnostic> {
        crate::base::locked(&self.faults)
            .values()
            .next()
            .cloned()
            .map_or(Ok(()), Err)
    }
}
