//! A picture of a page for people to look at, with its cuts drawn on it.

use resvg::tiny_skia::{Paint, PathBuilder, PixmapMut, Rect, Stroke, StrokeDash, Transform};

use super::area::Area;
use super::cutting::canvas;
use super::source::MM_PER_INCH;
use super::survey::Survey;
use super::window::Window;
use crate::base::diagnostic::Diagnostic;
use crate::output::png;

/// A PNG whose longer side has this many pixels.
pub(crate) fn picture(
    survey: &Survey,
    index: usize,
    pixels: u32,
    has_cuts: bool,
) -> Result<Vec<u8>, Diagnostic> {
    let page = &survey.pages[index];
    let (source, inner) = (&survey.sources[page.notes.origin.0], page.notes.origin.1);
    source.trace(inner)?;
    let per_mm = f64::from(pixels.max(1)) / page.width.max(page.height);
    let mut painted = source.paint(
        inner,
        &Window::new(Area::page(page.size()), per_mm, page.skew),
        true,
    )?;
    let mut outlines = PathBuilder::new();
    for cut in page.cuts.iter().filter(|_| has_cuts) {
        let [left, top, width, height] =
            [cut.left, cut.top, cut.width, cut.height].map(|it| (it * per_mm) as f32);
        Rect::from_xywh(left, top, width, height)
            .into_iter()
            .for_each(|rect| outlines.push_rect(rect));
    }
    let paper = PixmapMut::from_bytes(&mut painted.samples, painted.width, painted.height);
    if let Some((outlines, mut paper)) = outlines.finish().zip(paper) {
        // Two colours, so that one shows on any art.
        for ([red, green, blue], dash) in [
            ([255, 0, 200], None),
            ([0, 255, 255], StrokeDash::new(vec![4.0, 12.0], 0.0)),
        ] {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, 255);
            let pen = Stroke {
                width: 2.0,
                dash,
                ..Stroke::default()
            };
            paper.stroke_path(&outlines, &paint, &pen, Transform::identity(), None);
        }
    }
    Ok(png::encode(&canvas(&painted), per_mm * MM_PER_INCH))
}
