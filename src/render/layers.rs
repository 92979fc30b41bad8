//! Paints a tree group by group, each over only the area that shows.

use std::sync::Arc;

use resvg::tiny_skia::{
    BlendMode, FillRule, IntRect, Mask, MaskType, PathBuilder, Pixmap, PixmapMut, PixmapPaint,
};
use usvg::{Group, Node, Rect, Transform, Tree};

use super::likeness::key_of;
use super::regions::trimmed;
use super::shapes::{self, has_pattern};
use super::window::{bounds, clips, masks, shown, unclipped, whole_pixels, within};
use crate::base::cache::Cache;
use crate::scene::{Drawing, numbers, stretch};

const KEPT_BYTES: usize = 16 << 20;
const SIGHTINGS: usize = 4096;
/// Places are rounded to this share of a pixel, so that an error in the last digit is no new place.
const STEP: f32 = 1.0 / 256.0;

/// Keeps the pixels of pictures, filters and patterns, which come again in drawings that differ
/// elsewhere. What it paints does not depend on what it has kept.
pub(crate) struct Renderer {
    /// Most pictures come only once, so nothing is kept until it comes again.
    seen: Cache<()>,
    kept: Cache<Option<Arc<Pixmap>>>,
}

impl Renderer {
    pub fn new() -> Self {
        Self {
            seen: Cache::new(SIGHTINGS, |()| 1),
            kept: Cache::new(KEPT_BYTES, |kept| {
                200 + kept.as_ref().map_or(0, |pixmap| pixmap.data().len())
            }),
        }
    }

    pub fn paint(&self, tree: &Tree, at: Transform, pixmap: &mut PixmapMut) {
        self.children(trimmed(tree).as_ref().unwrap_or(tree).root(), at, pixmap);
    }

    /// Paints a drawing to be measured. A damaged picture is left out, for a check or an output to
    /// report.
    pub fn sketch(&self, drawing: &Drawing, at: Transform, pixmap: &mut PixmapMut) {
        let tree = drawing.paintable(stretch(at), drop);
        self.paint(tree.as_ref().unwrap_or(&drawing.tree), at, pixmap);
    }

    fn children(&self, group: &Group, at: Transform, pixmap: &mut PixmapMut) {
        for node in group.children() {
            self.node(node, at, pixmap);
        }
    }

    fn node(&self, node: &Node, at: Transform, pixmap: &mut PixmapMut) -> Option<()> {
        let window = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?;
        let content = |tile: &Group, at, pixmap: &mut PixmapMut| self.children(tile, at, pixmap);
        let mode = match node {
            Node::Group(group) if !group.filters().is_empty() => group.blend_mode(),
            Node::Group(group) => return self.group(group, at, window, pixmap),
            Node::Text(text) => return self.group(text.flattened(), at, window, pixmap),
            Node::Path(shape) if !has_pattern(shape) => {
                return shapes::paint(shape, at, pixmap, &content);
            }
            _ => usvg::BlendMode::Normal,
        };
        let area = whole_pixels(shown(bounds(node)?, at, window)?)?;
        let layer = self.kept(node, area, at, |at| match node {
            Node::Group(group) => filtered(node, group, at, area),
            Node::Path(shape) => {
                let mut layer = blank(area)?;
                shapes::paint(shape, at, &mut layer.as_mut(), &content)?;
                Some(layer)
            }
            _ => by_resvg(node, at, area),
        })?;
        lay(&layer, area, 1.0, mode, pixmap);
        Some(())
    }

    fn kept(
        &self,
        node: &Node,
        area: IntRect,
        at: Transform,
        paint: impl FnOnce(Transform) -> Option<Pixmap>,
    ) -> Option<Arc<Pixmap>> {
        let mut at = within(area, at);
        [at.tx, at.ty] = [at.tx, at.ty].map(|shift| (shift / STEP).round() * STEP);
        let size = [area.width() as f32, area.height() as f32];
        let key = key_of(node).and_numbers(&[&numbers(at)[..], &size].concat());
        let (make, mut is_new) = (|| paint(at).map(Arc::new), false);
        self.seen.get_or_make(key, || is_new = true);
        match is_new {
            true => make(),
            false => self.kept.get_or_make(key, make),
        }
    }

    fn group(
        &self,
        group: &Group,
        outer: Transform,
        window: Rect,
        pixmap: &mut PixmapMut,
    ) -> Option<()> {
        let at = outer.pre_concat(group.transform());
        if !group.should_isolate() {
            self.children(group, at, pixmap);
            return Some(());
        }
        let bounds = group.layer_bounding_box().to_rect();
        let area = whole_pixels(shown(bounds, at, unclipped(group, at, window)?)?)?;
        let at = within(area, at);
        let painted = |content: &Group, at| {
            let mut layer = blank(area)?;
            self.children(content, at, &mut layer.as_mut());
            Some(layer)
        };
        let mut layer = painted(group, at)?;
        for clip in clips(group) {
            let shapes = painted(clip.root(), at.pre_concat(clip.transform()))?;
            layer.apply_mask(&Mask::from_pixmap(shapes.as_ref(), MaskType::Alpha));
        }
        for mask in masks(group) {
            let kind = match mask.kind() {
                usvg::MaskType::Luminance => MaskType::Luminance,
                usvg::MaskType::Alpha => MaskType::Alpha,
            };
            let mut shares = Mask::from_pixmap(painted(mask.root(), at)?.as_ref(), kind);
            let edge = PathBuilder::from_rect(mask.rect().to_rect());
            shares.intersect_path(&edge, FillRule::Winding, true, at);
            layer.apply_mask(&shares);
        }
        let opacity = group.opacity().get();
        lay(&layer, area, opacity, group.blend_mode(), pixmap);
        Some(())
    }
}

/// resvg misplaces a filter whose region is far larger than the pixmap, so it gets room for all.
fn filtered(node: &Node, group: &Group, at: Transform, area: IntRect) -> Option<Pixmap> {
    let region = group.layer_bounding_box();
    let region = whole_pixels(
        region
            .transform(at.pre_concat(group.transform()))?
            .to_rect(),
    )?;
    let whole = by_resvg(node, within(region, at), region)?;
    let mut layer = blank(area)?;
    let mode = usvg::BlendMode::Normal;
    lay(&whole, region, 1.0, mode, &mut layer.as_mut());
    Some(layer)
}

fn by_resvg(node: &Node, at: Transform, area: IntRect) -> Option<Pixmap> {
    let mut layer = blank(area)?;
    // resvg moves a node to the corner of these bounds.
    let bounds = node.abs_layer_bounding_box()?;
    let at = at.pre_translate(bounds.x(), bounds.y());
    resvg::render_node(node, at, &mut layer.as_mut())?;
    Some(layer)
}

fn blank(area: IntRect) -> Option<Pixmap> {
    Pixmap::new(area.width(), area.height())
}

fn lay(layer: &Pixmap, area: IntRect, opacity: f32, mode: usvg::BlendMode, onto: &mut PixmapMut) {
    let paint = PixmapPaint {
        opacity,
        blend_mode: blend_mode(mode),
        ..PixmapPaint::default()
    };
    let unmoved = Transform::identity();
    onto.draw_pixmap(area.x(), area.y(), layer.as_ref(), &paint, unmoved, None);
}

fn blend_mode(mode: usvg::BlendMode) -> BlendMode {
    use usvg::BlendMode::*;
    match mode {
        Normal => BlendMode::SourceOver,
        Multiply => BlendMode::Multiply,
        Screen => BlendMode::Screen,
        Overlay => BlendMode::Overlay,
        Darken => BlendMode::Darken,
        Lighten => BlendMode::Lighten,
        ColorDodge => BlendMode::ColorDodge,
        ColorBurn => BlendMode::ColorBurn,
        HardLight => BlendMode::HardLight,
        SoftLight => BlendMode::SoftLight,
        Difference => BlendMode::Difference,
        Exclusion => BlendMode::Exclusion,
        Hue => BlendMode::Hue,
        Saturation => BlendMode::Saturation,
        Color => BlendMode::Color,
        Luminosity => BlendMode::Luminosity,
    }
}
