//! Turns what PDF cannot say, such as a blur, into a picture.

use krilla::geom::Size;
use krilla::image::Image;
use krilla::surface::Surface;
use resvg::tiny_skia::{self, IntRect, Pixmap, Shader};
use usvg::{Node, Rect, Transform};

use super::spot::{Spot, luminance};
use crate::output::pdf::shapes::transform;
use crate::render::bounds;

pub(super) const PER_POINT: f32 = 300.0 / 72.0;
/// A larger picture gets a lower resolution.
const LONGEST_SIDE: f32 = 5000.0;

/// A picture, and where it goes.
#[derive(Clone)]
pub(in crate::output::pdf) struct Patch {
    image: Image,
    size: Size,
    placing: Transform,
}

impl Patch {
    pub(super) fn draw(self, surface: &mut Surface) {
        surface.push_transform(&transform(self.placing));
        surface.draw_image(self.image, self.size);
        surface.pop();
    }
}

pub(super) fn node(node: &Node, spot: Spot) -> Option<Patch> {
    let area = match node {
        // resvg needs room for all of a filter's region, which has been cut down already.
        Node::Group(_) => bounds(node),
        _ => spot.shown(bounds(node)?),
    };
    picture(area?, spot, |pixmap, at| {
        // resvg moves a node to the corner of these bounds.
        let bounds = node.abs_layer_bounding_box()?;
        let at = at.pre_translate(bounds.x(), bounds.y());
        resvg::render_node(node, at, &mut pixmap.as_mut())
    })
}

pub(super) fn shade(mut shader: Shader, area: Rect, spot: Spot) -> Option<Patch> {
    picture(area, spot, |pixmap, at| {
        shader.transform(at);
        let all = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?;
        let paint = tiny_skia::Paint {
            shader,
            ..Default::default()
        };
        pixmap.fill_rect(all, &paint, Transform::identity(), None);
        Some(())
    })
}

/// The pixels lie square to the card, as those of an exported picture do.
fn picture(
    area: Rect,
    spot: Spot,
    paint: impl FnOnce(&mut Pixmap, Transform) -> Option<()>,
) -> Option<Patch> {
    spot.shown(area)?;
    let area = area.transform(spot.transform)?;
    let scale = PER_POINT.min(LONGEST_SIDE / area.width().max(area.height()));
    let to_pixels = Transform::from_scale(scale, scale);
    let grid = area.transform(to_pixels)?.round_out()?;
    let to_pixmap = to_pixels.post_translate(-grid.x() as f32, -grid.y() as f32);
    let at = to_pixmap.pre_concat(spot.transform);
    let mut pixmap = Pixmap::new(grid.width(), grid.height())?;
    paint(&mut pixmap, at)?;
    let mut kept = inked(&pixmap)?;
    if let Some(window) = spot.window {
        kept = kept.intersect(&window.transform(to_pixmap)?.round_out()?)?;
    }
    let straight = |pixel: &tiny_skia::PremultipliedColorU8| {
        let pixel = pixel.demultiply();
        let colour = [pixel.red(), pixel.green(), pixel.blue()];
        let [red, green, blue] = match spot.is_grey {
            true => [luminance(colour); 3],
            false => colour,
        };
        [red, green, blue, pixel.alpha()]
    };
    let samples = (pixmap.clone_rect(kept)?.pixels().iter())
        .flat_map(straight)
        .collect();
    let size = Size::from_wh(kept.width() as f32, kept.height() as f32)?;
    let placing = at.invert()?.pre_translate(kept.x() as f32, kept.y() as f32);
    Some(Patch {
        image: Image::from_rgba8(samples, kept.width(), kept.height()),
        size,
        placing,
    })
}

/// The rectangle round all pixels that are not clear.
fn inked(pixmap: &Pixmap) -> Option<IntRect> {
    let rows = pixmap.pixels().chunks_exact(pixmap.width() as usize);
    let spans = rows.zip(0..).filter_map(|(row, y)| {
        let left = row.iter().position(|pixel| pixel.alpha() > 0)?;
        let right = row.iter().rposition(|pixel| pixel.alpha() > 0)?;
        Some([left as i32, y, right as i32 + 1, y + 1])
    });
    let [left, top, right, bottom] =
        spans.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
    IntRect::from_ltrb(left, top, right, bottom)
}
