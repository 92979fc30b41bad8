//! Paths and pictures, through tiny-skia.

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, IntSize, Paint, Pattern, Pixmap, PixmapMut, SpreadMode,
    StrokeDash,
};
use usvg::Transform;

use super::canvas::scaled;
use crate::base::units::Length;
use crate::pictures::Picture;
use crate::scene::{Mark, Stroke};

pub(super) fn marks(marks: &[Mark], transform: Transform, pixmap: &mut PixmapMut) {
    for (path, pen) in marks.iter().filter_map(|it| Some((it.outline()?, it.pen))) {
        let [red, green, blue, alpha] = pen.shade().colour();
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        match pen.stroke() {
            Some(line) => pixmap.stroke_path(&path, &paint, &stroke(line), transform, None),
            None => pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None),
        }
    }
}

pub(crate) fn stroke(line: Stroke) -> tiny_skia::Stroke {
    let dash = |dash: [Length; 2]| StrokeDash::new(dash.map(Length::to_f32).into(), 0.0);
    tiny_skia::Stroke {
        width: line.width.to_f32(),
        miter_limit: line.miter_limit,
        line_join: line.join,
        dash: line.dash.and_then(dash),
        ..tiny_skia::Stroke::default()
    }
}

pub(super) fn picture(
    picture: &Picture,
    transform: Transform,
    pixmap: &mut PixmapMut,
) -> Option<()> {
    let size = IntSize::from_wh(picture.pixels.0, picture.pixels.1)?;
    let mut pixels = picture.decode().ok()?.into_srgb().samples;
    premultiply(&mut pixels);
    let pixels = Pixmap::from_vec(pixels, size)?;
    let (spread, quality) = (SpreadMode::Pad, FilterQuality::Bicubic);
    let paint = Paint {
        shader: Pattern::new(pixels.as_ref(), spread, quality, 1.0, Transform::identity()),
        ..Paint::default()
    };
    pixmap.fill_rect(size.to_int_rect(0, 0).to_rect(), &paint, transform, None);
    Some(())
}

fn premultiply(pixels: &mut [u8]) {
    for [red, green, blue, alpha] in pixels.as_chunks_mut::<4>().0 {
        [*red, *green, *blue] = [*red, *green, *blue].map(|channel| scaled(channel, *alpha));
    }
}
