//! Paints a page in pixels, as it lands on the paper: `--offset` only undoes a printer's drift.

use usvg::Transform;

use crate::base::cache::{Key, KeyBuilder};
use crate::base::units::Rect;
use crate::impose::{Mark, Pen, path_data};
use crate::output::raster::{Canvas, Raster, View};
use crate::page::Page;
use crate::scene::{Face, Layer, numbers};
use crate::template::from_svg;

const WHITE: [u8; 3] = [255; 3];

/// Equal for pages that come out the same.
pub(super) fn fingerprint(page: &Page) -> Key {
    let mut key = KeyBuilder::new();
    for placed in &page.placed {
        key.key(placed.face.fingerprint);
        key.numbers(&numbers(placed.transform));
        key.numbers(&placed.clip.to_f32());
    }
    key.text(&marks_as_svg(page));
    key.key(Face::new(page.size, page.words.clone()).fingerprint);
    key.build()
}

pub(super) fn paint(page: &Page, raster: &Raster, view: View) -> Canvas {
    let mut paper = Paper {
        canvas: Canvas::new(view.width, view.height),
        transform: view.transform,
        raster,
    };
    for placed in &page.placed {
        paper.overlay(&placed.face.layers, placed.transform, placed.clip);
    }
    let top: Vec<Layer> = (art(&marks_as_svg(page), Transform::identity()).into_iter())
        .chain(page.words.iter().cloned())
        .collect();
    paper.overlay(&top, Transform::identity(), Rect::at_origin(page.size));
    paper.canvas
}

struct Paper<'a> {
    canvas: Canvas,
    /// From the page to pixels.
    transform: Transform,
    raster: &'a Raster,
}

impl Paper<'_> {
    /// Lays layers over what is there, inside `clip`.
    fn overlay(&mut self, layers: &[Layer], transform: Transform, clip: Rect) {
        let [left, top, right, bottom] = clip.to_f32();
        let (canvas, Transform { sx, sy, .. }) = (&mut self.canvas, self.transform);
        let [left, right] = [left, right].map(|x| ((x * sx).round() as u32).min(canvas.width));
        let [top, bottom] = [top, bottom].map(|y| ((y * sy).round() as u32).min(canvas.height));
        if left >= right || top >= bottom {
            return;
        }
        let view = View {
            width: right - left,
            height: bottom - top,
            transform: (self.transform.pre_concat(transform))
                .post_translate(-(left as f32), -(top as f32)),
        };
        let rows = canvas.pixels.chunks_exact_mut(canvas.width as usize);
        let mut beneath: Vec<&mut [[u8; 3]]> = (rows.take(bottom as usize).skip(top as usize))
            .map(|row| &mut row[left as usize..right as usize])
            .collect();
        let on_white = self.raster.paint(layers, view);
        if beneath
            .iter()
            .all(|row| row.iter().all(|pixel| *pixel == WHITE))
        {
            return canvas.paste(&on_white, left, top);
        }
        // A canvas has no opacity. What shows through is the difference that a black ground makes.
        let on_black = self
            .raster
            .paint(black_ground(view).iter().chain(layers), view);
        let painted = on_white.pixels.iter().zip(&on_black.pixels);
        for (pixel, (light, dark)) in beneath
            .iter_mut()
            .flat_map(|row| row.iter_mut())
            .zip(painted)
        {
            *pixel = std::array::from_fn(|channel| {
                let clearness = u16::from(light[channel].saturating_sub(dark[channel]));
                dark[channel] + (u16::from(pixel[channel]) * clearness / 255) as u8
            });
        }
    }
}

/// Covers the whole of a view.
fn black_ground(view: View) -> Option<Layer> {
    let (width, height) = (view.width + 2, view.height + 2);
    let size = format!("width=\"{width}\" height=\"{height}\"");
    let svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><rect {size}/></svg>");
    art(&svg, view.transform.invert()?.pre_translate(-1.0, -1.0))
}

fn art(svg: &str, transform: Transform) -> Option<Layer> {
    from_svg(svg).map(|drawing| Layer::Art { drawing, transform })
}

fn marks_as_svg(page: &Page) -> String {
    let (width, height) = (page.size.width.to_f32(), page.size.height.to_f32());
    let paths: String = page.marks.iter().map(mark_as_svg).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">{paths}</svg>"
    )
}

fn mark_as_svg(mark: &Mark) -> String {
    let data = path_data(&mark.path);
    let shade = |grey: f32| format!("rgb({0},{0},{0})", (grey * 255.0).round());
    let paint = match mark.pen {
        Pen::Fill { grey } => format!("fill:{}", shade(grey)),
        Pen::Stroke { width, grey, dash } => format!(
            "fill:none;stroke:{};stroke-width:{};stroke-dasharray:{}",
            shade(grey),
            width.to_f32(),
            dash.map_or("none".into(), |[on, off]| format!(
                "{} {}",
                on.to_f32(),
                off.to_f32()
            )),
        ),
    };
    format!("<path style=\"{paint}\" d=\"{data}\"/>")
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::base::units::{Length, Size};
    use crate::impose::Turn;
    use crate::page::Placed;

    #[test]
    fn faces_are_clipped_and_show_through_one_another() {
        let size = |width| Size::new(Length::pt(width), Length::pt(1.0));
        let place = |paint: &str, clip_width| {
            let svg = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='3' height='1'><rect width='3' height='1' {paint}/></svg>"
            );
            let face = Face::new(size(3.0), Vec::from_iter(art(&svg, Transform::identity())));
            let (trim, clip) = (
                Rect::at_origin(size(3.0)),
                Rect::at_origin(size(clip_width)),
            );
            Placed::new(Arc::new(face), trim, clip, Turn::Upright)
        };
        let mut page = Page::blank(size(3.0));
        page.placed = vec![
            place("fill='red'", 1.0),
            place("fill='blue' fill-opacity='.2'", 2.0),
        ];
        let view = View::filling(Rect::at_origin(page.size), 3, 1);
        let pixels = paint(&page, &Raster::new(), view).pixels;
        assert_eq!(pixels, [[204, 0, 51], [204, 204, 255], WHITE]);
    }
}
