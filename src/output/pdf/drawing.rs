//! A drawing's tree, as krilla takes it.

use krilla::geom::Size;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use usvg::Tree;

use crate::scene::Drawing;

/// PDF has no blur or shadow, so those become pictures of this resolution.
const FILTER_DPI: f32 = 300.0;

/// `tree` is the drawing's own, or that with other pictures in it.
pub(super) fn draw(surface: &mut Surface, drawing: &Drawing, tree: &Tree) {
    let size = drawing.tree.size();
    if let Some(size) = Size::from_wh(size.width(), size.height()) {
        let settings = SvgSettings {
            embed_text: true,
            filter_scale: FILTER_DPI / 72.0,
        };
        surface.draw_svg(tree, size, settings);
    }
}
