//! A drawing's tree in PDF, in terms that every reader draws alike. What PDF has no way to say
//! becomes pixels.

mod clips;
mod gradients;
mod letters;
mod outlines;
mod patches;
mod pixels;
mod spot;

use std::cell::OnceCell;

use krilla::blend::BlendMode;
use krilla::geom::Size;
use krilla::image::Image;
use krilla::mask::{Mask, MaskType};
use krilla::paint::{Fill, FillRule, Paint, Pattern};
use krilla::stream::Stream;
use krilla::surface::Surface;
use rustc_hash::FxHashMap;
use usvg::tiny_skia_path::{Path, PathBuilder};
use usvg::{Group, ImageKind, Node, Opacity, PaintOrder, Tree};

use self::clips::Clip;
use self::letters::Letters;
pub(super) use self::patches::Patches;
use self::patches::{Drawn, address};
use self::spot::{Spot, share};
use crate::output::pdf::shapes::{path, transform};
use crate::render::shader;
use crate::scene::Drawing;

pub(super) fn draw(surface: &mut Surface, drawing: &Drawing, drawn: Drawn) {
    let tree = &drawing.tree;
    let page = tree.size().to_rect(0.0, 0.0);
    let Some(edge) = page.and_then(|page| path(&PathBuilder::from_rect(page))) else {
        return;
    };
    let twin = OnceCell::new();
    let mut painter = Painter {
        drawing,
        letters: Letters::new(tree.fontdb()),
        twin: &twin,
        twins: None,
        drawn,
    };
    surface.push_clip_path(&edge, &FillRule::NonZero);
    // As in pixels, a drawing blends with itself and not with the paper.
    painter.children(surface, tree.root(), Spot::on(page), true);
    surface.pop();
}

struct Painter<'a> {
    drawing: &'a Drawing,
    letters: Letters<'a>,
    /// The tree with real pictures in place of their stand-ins, for the parts that become pixels.
    twin: &'a OnceCell<Option<Tree>>,
    twins: Option<FxHashMap<usize, &'a Node>>,
    drawn: Drawn,
}

impl<'a> Painter<'a> {
    fn children(&mut self, surface: &mut Surface, group: &Group, spot: Spot, is_apart: bool) {
        let is_isolated = is_apart && holds_blending(group);
        if is_isolated {
            surface.push_isolated();
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(surface, node, inner, spot),
                Node::Path(shape) => self.shape(surface, shape, spot),
                Node::Text(text) => self.text(surface, node, text, spot),
                Node::Image(image) if !image.is_visible() => {}
                Node::Image(_) if spot.is_grey => self.in_pixels(surface, node, spot),
                Node::Image(image) => _ = stand_in(surface, image),
            }
        }
        if is_isolated {
            surface.pop();
        }
    }

    fn group(&mut self, surface: &mut Surface, node: &Node, group: &Group, outer: Spot) {
        let mode = blend_mode(group.blend_mode());
        if let Some(mode) = mode {
            surface.push_blend_mode(mode);
            surface.push_isolated();
        }
        if group.filters().is_empty() {
            self.unfiltered(surface, group, outer);
        } else {
            self.in_pixels(surface, node, outer);
        }
        pop(surface, 2 * usize::from(mode.is_some()));
    }

    fn unfiltered(&mut self, surface: &mut Surface, group: &Group, outer: Spot) {
        let spot = outer.within(group.transform());
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path());
        // An empty clip hides everything.
        let Some(clips) = clips.map(Clip::of).collect::<Option<Vec<_>>>() else {
            return;
        };
        let mut pushed = 0;
        if !group.transform().is_identity() {
            surface.push_transform(&transform(group.transform()));
            pushed += 1;
        }
        for clip in clips {
            match clip {
                Clip::Outline(outline, rule) => {
                    surface.push_clip_path(&outline, &rule);
                    pushed += 1;
                }
                Clip::Union(clip) => {
                    let shapes = stream(surface, |inner| {
                        inner.push_transform(&transform(clip.transform()));
                        self.children(inner, clip.root(), spot.within(clip.transform()), false);
                        inner.pop();
                    });
                    pushed += push_mask(surface, Mask::new(shapes, MaskType::Alpha));
                }
            }
        }
        if group.opacity() != Opacity::ONE {
            surface.push_opacity(share(group.opacity().get()));
            pushed += 1;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let mask = self.mask(surface, mask, spot);
            pushed += push_mask(surface, mask);
        }
        self.children(surface, group, spot, group.should_isolate());
        pop(surface, pushed);
    }

    fn mask(&mut self, surface: &mut Surface, mask: &usvg::Mask, spot: Spot) -> Mask {
        let (is_grey, kind) = match mask.kind() {
            usvg::MaskType::Luminance => (true, MaskType::Luminosity),
            usvg::MaskType::Alpha => (false, MaskType::Alpha),
        };
        let content = stream(surface, |inner| {
            let area = PathBuilder::from_rect(mask.rect().to_rect());
            if let Some(edge) = path(&area) {
                // Poppler takes a faint colour with nothing behind it for a lighter one.
                if is_grey {
                    outlines::draw(inner, &area, Some(Fill::default()), None);
                }
                inner.push_clip_path(&edge, &FillRule::NonZero);
                self.children(inner, mask.root(), Spot { is_grey, ..spot }, true);
                inner.pop();
            }
        });
        Mask::new(content, kind)
    }

    fn shape(&mut self, surface: &mut Surface, shape: &usvg::Path, spot: Spot) {
        if !shape.is_visible() {
            return;
        }
        let (data, is_behind) = (
            shape.data(),
            shape.paint_order() == PaintOrder::StrokeAndFill,
        );
        let line = shape
            .stroke()
            .filter(|stroke| !outlines::is_disputed(data, stroke))
            .and_then(|stroke| outlines::plain_stroke(stroke, spot));
        let ink = shape.fill().and_then(|it| outlines::plain_fill(it, spot));
        if line.is_some() && ink.is_some() && !is_behind {
            return outlines::draw(surface, data, ink, line);
        }
        for is_stroke in [is_behind, !is_behind] {
            match (shape.fill(), shape.stroke()) {
                (Some(fill), _) if !is_stroke => {
                    let rule = outlines::rule(fill.rule());
                    self.fill(surface, data, rule, fill.paint(), fill.opacity(), spot);
                }
                _ if !is_stroke => {}
                _ if line.is_some() => outlines::draw(surface, data, None, line.clone()),
                (_, Some(stroke)) => {
                    if let Some(covered) = outlines::covered(data, stroke, spot) {
                        let (paint, opacity) = (stroke.paint(), stroke.opacity());
                        self.fill(surface, &covered, FillRule::NonZero, paint, opacity, spot);
                    }
                }
                _ => {}
            }
        }
    }

    fn fill(
        &mut self,
        surface: &mut Surface,
        shape: &Path,
        rule: FillRule,
        paint: &usvg::Paint,
        opacity: Opacity,
        spot: Spot,
    ) {
        let Some(area) = spot.shown(shape.bounds()) else {
            return;
        };
        let vector = match paint {
            usvg::Paint::Color(colour) => Some(spot.colour(*colour).into()),
            usvg::Paint::LinearGradient(line) => gradients::linear(line, area, spot),
            usvg::Paint::RadialGradient(rings) => gradients::radial(rings, area, spot),
            usvg::Paint::Pattern(pattern) => Some(self.pattern(surface, pattern, spot)),
        };
        let is_gradient = !matches!(paint, usvg::Paint::Color(_) | usvg::Paint::Pattern(_));
        if let Some(paint) = vector {
            // MuPDF bleaches a gradient that has an opacity of its own.
            let (of_group, opacity) = match is_gradient {
                true => (share(opacity.get()), share(1.0)),
                false => (share(1.0), share(opacity.get())),
            };
            let fill = Fill {
                paint,
                opacity,
                rule,
            };
            surface.push_opacity(of_group);
            outlines::draw(surface, shape, Some(fill), None);
            surface.pop();
        } else if let Some((edge, shader)) = path(shape).zip(shader(paint, opacity)) {
            surface.push_clip_path(&edge, &rule);
            if let Some(patch) = pixels::shade(shader, area, spot) {
                patch.draw(surface);
            }
            surface.pop();
        }
    }

    fn pattern(&mut self, surface: &mut Surface, pattern: &usvg::Pattern, spot: Spot) -> Paint {
        let tile = pattern.rect();
        let placing = pattern.transform().pre_translate(tile.x(), tile.y());
        let spot = Spot {
            window: None,
            ..spot.within(placing)
        };
        Paint::from(Pattern {
            stream: stream(surface, |it| self.children(it, pattern.root(), spot, true)),
            transform: transform(placing),
            width: tile.width(),
            height: tile.height(),
        })
    }

    /// Letters in flat colours are live text. Others are shapes, with unseen text over them.
    fn text(&mut self, surface: &mut Surface, node: &Node, text: &usvg::Text, spot: Spot) {
        let spans = || text.layouted().iter().filter(|span| span.visible);
        let has_pictures =
            (text.flattened().children().iter()).any(|it| !matches!(it, Node::Path(_)));
        let pens = spans().map(|span| letters::pens(span, spot));
        let Some(pens) = pens.collect::<Option<Vec<_>>>().filter(|_| !has_pictures) else {
            self.group(surface, node, text.flattened(), spot);
            return spans().for_each(|span| self.letters.unseen(surface, span));
        };
        for (span, pens) in spans().zip(pens) {
            for line in span.overline.iter().chain(&span.underline) {
                self.shape(surface, line, spot);
            }
            self.letters.span(surface, span, pens);
            if let Some(line) = &span.line_through {
                self.shape(surface, line, spot);
            }
        }
    }

    fn in_pixels(&mut self, surface: &mut Surface, node: &Node, spot: Spot) {
        let (drawing, twin) = (self.drawing, self.twin);
        let mut scale = usvg::Transform::identity();
        let patch = self.drawn.remove(&address(node)).unwrap_or_else(|| {
            let twins = self.twins.get_or_insert_with(|| {
                let twin = twin.get_or_init(|| patches::twin(drawing));
                patches::pairs(&drawing.tree, twin.as_ref())
            });
            let twin = twins.get(&address(node)).map_or(node, |it| it);
            // An image is measured in its pixels, of which its twin may have fewer.
            if let (Node::Image(own), Node::Image(other)) = (node, twin) {
                let (own, other) = (own.size(), other.size());
                let (x, y) = (own.width() / other.width(), own.height() / other.height());
                scale = usvg::Transform::from_scale(x, y);
            }
            pixels::node(twin, spot.within(scale))
        });
        if let Some(patch) = patch {
            surface.push_transform(&transform(scale));
            patch.draw(surface);
            surface.pop();
        }
    }
}

/// The last writer of the PDF puts each picture in its stand-in's place.
fn stand_in(surface: &mut Surface, image: &usvg::Image) -> Option<()> {
    let size = Size::from_wh(image.size().width(), image.size().height())?;
    let read = match image.kind() {
        ImageKind::JPEG(bytes) => Image::from_jpeg(bytes.clone().into(), false),
        // A font's own picture of a glyph.
        ImageKind::PNG(bytes) => Image::from_png(bytes.clone().into(), false),
        _ => return None,
    };
    surface.draw_image(read.ok()?, size);
    Some(())
}

fn stream(surface: &mut Surface, paint: impl FnOnce(&mut Surface)) -> Stream {
    let mut builder = surface.stream_builder();
    paint(&mut builder.surface());
    builder.finish()
}

/// Gives the number of things pushed. Readers get a mask wrong unless what it acts on is isolated.
fn push_mask(surface: &mut Surface, mask: Mask) -> usize {
    surface.push_mask(mask);
    surface.push_isolated();
    2
}

fn pop(surface: &mut Surface, count: usize) {
    (0..count).for_each(|_| surface.pop());
}

/// Whether something in the group would blend with what lies under the group.
fn holds_blending(group: &Group) -> bool {
    group.children().iter().any(|node| {
        matches!(node, Node::Group(inner) if inner.blend_mode() != usvg::BlendMode::Normal
            || !inner.should_isolate() && holds_blending(inner))
    })
}

fn blend_mode(mode: usvg::BlendMode) -> Option<BlendMode> {
    use usvg::BlendMode::*;
    Some(match mode {
        Normal => return None,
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
    })
}
