//! Paints typeset text, one remembered glyph at a time.

use std::sync::Arc;

use resvg::tiny_skia::{FillRule, IntRect, Mask, Stroke};
use usvg::Transform;

use super::canvas::{Canvas, blend, scaled};
use super::shapes;
use crate::base::cache::{Cache, Key};
use crate::scene::{Colour, Pen, Run, TextLayer, stretch};

/// Glyphs are placed to the nearest quarter of a pixel.
const STEPS_PER_PIXEL: f32 = 4.0;
/// A glyph with an em larger than this, in pixels, is drawn where it is and not kept.
const LARGEST_KEPT: f32 = 1000.0;

/// How much of each pixel a glyph covers.
#[derive(Default)]
pub(super) struct Stencil(Option<(IntRect, Mask)>);

pub(super) fn paint(
    layer: &TextLayer,
    transform: Transform,
    kept: &Cache<Arc<Stencil>>,
    canvas: &mut Canvas,
) {
    for (run, ink) in layer.coats() {
        for pen in ink.pens() {
            paint_run(run, transform.pre_concat(ink.lean(run)), pen, kept, canvas);
        }
    }
}

fn paint_run(
    run: &Run,
    transform: Transform,
    pen: Pen,
    kept: &Cache<Arc<Stencil>>,
    canvas: &mut Canvas,
) {
    let em = Transform {
        tx: 0.0,
        ty: 0.0,
        ..transform
    }
    .pre_scale(run.size, run.size);
    let colour = pen.shade().colour();
    let stroke = pen.stroke().map(|line| Stroke {
        width: line.width.to_f32() / run.size,
        ..shapes::stroke(line)
    });
    let pen = stroke.as_ref().map_or([0.0; 2], |stroke| {
        [stroke.width, f32::from(stroke.line_join as u8)]
    });
    let style = run
        .font
        .key
        .and_numbers(&[em.sx, em.ky, em.kx, em.sy, pen[0], pen[1]]);
    let pixels_per_em = stretch(em);
    for (glyph, x, y) in run.positions() {
        let mut origin = usvg::tiny_skia_path::Point::from_xy(x, y);
        transform.map_point(&mut origin);
        let draw = |x, y, within| {
            Stencil::of(
                run,
                glyph.id,
                em.post_translate(x, y),
                stroke.as_ref(),
                pixels_per_em,
                within,
            )
        };
        if pixels_per_em * (1.0 + pen[0]) > LARGEST_KEPT {
            draw(
                origin.x,
                origin.y,
                IntRect::from_xywh(0, 0, canvas.width, canvas.height),
            )
            .stamp(canvas, (0, 0), colour);
            continue;
        }
        let [x, y] =
            [origin.x, origin.y].map(|pixels| (pixels * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL);
        let [right, down] = [x - x.floor(), y - y.floor()];
        let [column, row] = [right, down].map(|part| (part * STEPS_PER_PIXEL) as u128);
        let reach = (pixels_per_em * 8.0) as i32 + 2;
        let key = Key(style.0 ^ (u128::from(glyph.id) << 8 | column << 4 | row));
        let stencil = kept.get_or_make(key, || {
            Arc::new(draw(
                right,
                down,
                IntRect::from_ltrb(-reach, -reach, reach, reach),
            ))
        });
        stencil.stamp(canvas, (x.floor() as i64, y.floor() as i64), colour);
    }
}

impl Stencil {
    fn of(
        run: &Run,
        glyph: u16,
        to_pixels: Transform,
        stroke: Option<&Stroke>,
        detail: f32,
        within: Option<IntRect>,
    ) -> Self {
        let draw = || {
            let outline = run.font.outline(glyph)?;
            let path = stroke
                .map_or(Some(outline.clone()), |stroke| {
                    outline.stroke(stroke, detail)
                })?
                .transform(to_pixels)?;
            let area = path.bounds().round_out()?.intersect(&within?)?;
            let mut mask = Mask::new(area.width(), area.height())?;
            mask.fill_path(
                &path,
                FillRule::Winding,
                true,
                Transform::from_translate(-area.x() as f32, -area.y() as f32),
            );
            Some((area, mask))
        };
        Self(draw())
    }

    fn stamp(&self, canvas: &mut Canvas, (x, y): (i64, i64), [red, green, blue, opacity]: Colour) {
        let Some((area, mask)) = &self.0 else { return };
        let (left, top) = (
            x.saturating_add(area.x().into()),
            y.saturating_add(area.y().into()),
        );
        let skipped = |edge: i64| edge.min(0).unsigned_abs() as usize;
        let rows = canvas
            .pixels
            .chunks_exact_mut(canvas.width as usize)
            .skip(top.max(0) as usize);
        for (row, covers) in rows.zip(
            mask.data()
                .chunks_exact(area.width() as usize)
                .skip(skipped(top)),
        ) {
            for (pixel, cover) in row
                .iter_mut()
                .skip(left.max(0) as usize)
                .zip(covers.iter().skip(skipped(left)))
            {
                if *cover > 0 {
                    let alpha = scaled(*cover, opacity);
                    blend(
                        pixel,
                        [
                            scaled(red, alpha),
                            scaled(green, alpha),
                            scaled(blue, alpha),
                            alpha,
                        ],
                    );
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        200 + self.0.as_ref().map_or(0, |(_, mask)| mask.data().len())
    }
}
