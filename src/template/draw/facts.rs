//! What preflight and the bleed need to know about a drawing, measured once.

use std::sync::Arc;

use usvg::tiny_skia_path::PathSegment;
use usvg::{Group, ImageKind, Paint, Rect, Transform, Tree};

use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::pictures::Picture;
use crate::scene::{Facts, Shown, stretch};
use crate::template::node::{Child, Node, QR_CODE, user_units};
use crate::template::preflight::{scale_of, small_qr_code};

struct Gauge<'a> {
    facts: Facts,
    nodes: &'a [Arc<Node>],
    pictures: &'a [(Arc<Picture>, Arc<Place>)],
}

pub(super) fn measure(
    tree: &Tree,
    nodes: &[Arc<Node>],
    pictures: &[(Arc<Picture>, Arc<Place>)],
    remarks: Vec<Diagnostic>,
    version_1: [Key; 2],
) -> Facts {
    let remarks = remarks
        .into_iter()
        .map(|remark| remark.at((*nodes[0].place).clone()))
        .collect();
    let shown = Shown::in_tree(tree, pictures);
    let mut gauge = Gauge {
        facts: Facts {
            work: crate::render::work(tree, &shown),
            remarks,
            version_1: Some(version_1),
            shown,
            ..Facts::default()
        },
        nodes,
        pictures,
    };
    let page = tree.size().to_rect(0.0, 0.0);
    gauge.group(tree.root(), Transform::identity(), page, page);
    gauge.facts
}

impl Gauge<'_> {
    /// `window` is where anything can show, and `clear` is where nothing is taken away.
    // usvg's absolute transforms count that of a `<use>` twice, so they are worked out here.
    fn group(
        &mut self,
        group: &Group,
        outer: Transform,
        mut window: Option<Rect>,
        mut clear: Option<Rect>,
    ) {
        let transform = outer.pre_concat(group.transform());
        if let Some(clip) = group.clip_path() {
            let inside = transform.pre_concat(clip.transform());
            // Any clip but a plain box is taken to hide nothing for certain, and to keep nothing.
            let bounds = match clip.root().children() {
                [usvg::Node::Path(only)] if is_box(only, inside) && clip.clip_path().is_none() => {
                    only.bounding_box().transform(inside)
                }
                _ => None,
            };
            window = bounds.map_or(window, |bounds| window?.intersect(&bounds));
            clear = clear
                .zip(bounds)
                .and_then(|(clear, bounds)| clear.intersect(&bounds));
        }
        if group.opacity().get() < 1.0
            || group.mask().is_some()
            || !group.filters().is_empty()
            || group.blend_mode() != usvg::BlendMode::Normal
        {
            clear = None;
        }
        if !group.filters().is_empty() {
            self.paints(group.layer_bounding_box().to_rect(), transform, window);
        }
        for child in group.children() {
            match child {
                usvg::Node::Group(inner) => self.group(inner, transform, window, clear),
                usvg::Node::Path(path) if path.is_visible() => {
                    self.path(path, transform, window, clear)
                }
                usvg::Node::Image(image) if image.is_visible() => {
                    self.image(image, transform, window, clear)
                }
                usvg::Node::Text(text) => self.text(text, transform, window),
                _ => {}
            }
        }
    }

    /// Adds what shows of `area` to the bounds, and gives it.
    fn paints(&mut self, area: Rect, transform: Transform, window: Option<Rect>) -> Option<Rect> {
        let shown = window.and_then(|window| area.transform(transform)?.intersect(&window));
        self.facts.has_unseen |= shown.is_none();
        let shown = shown?;
        self.facts.bounds = self
            .facts
            .bounds
            .map_or(Some(shown), |bounds| bounds.join(&shown));
        Some(shown)
    }

    fn covers(&mut self, area: Rect, transform: Transform, clear: Option<Rect>) {
        let size = |area: Option<Rect>| area.map_or(0.0, |area| area.width() * area.height());
        let covered = area
            .transform(transform)
            .zip(clear)
            .and_then(|(area, clear)| area.intersect(&clear));
        if size(covered) > size(self.facts.covers) {
            self.facts.covers = covered;
        }
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        transform: Transform,
        window: Option<Rect>,
        clear: Option<Rect>,
    ) {
        if self
            .paints(path.stroke_bounding_box(), transform, window)
            .is_none()
        {
            return;
        }
        if path.id().starts_with(QR_CODE)
            && let Some(advice) = small_qr_code(scale_of(transform))
        {
            let place = self.place_of(&|it| it.get("id") == Some(path.id()));
            self.facts.remarks.push(advice.at((*place).clone()));
        }
        let is_ink = |fill: &usvg::Fill| match fill.paint() {
            Paint::Color(colour) => *colour != usvg::Color::white(),
            Paint::LinearGradient(gradient) => gradient
                .stops()
                .iter()
                .all(|stop| stop.opacity().get() == 1.0),
            Paint::RadialGradient(gradient) => gradient
                .stops()
                .iter()
                .all(|stop| stop.opacity().get() == 1.0),
            Paint::Pattern(_) => false,
        };
        if path
            .fill()
            .is_some_and(|fill| fill.opacity().get() == 1.0 && is_ink(fill))
            && is_box(path, transform)
        {
            self.covers(path.bounding_box(), transform, clear);
        }
        // A hairline around a shape in its own colour only closes the seams between shapes.
        let is_seam = |stroke: &usvg::Stroke| {
            path.fill()
                .is_some_and(|fill| fill.paint() == stroke.paint())
                && path.data().segments().last() == Some(PathSegment::Close)
        };
        let shows = |stroke: &&usvg::Stroke| stroke.opacity().get() > 0.0 && !is_seam(stroke);
        if let Some(stroke) = path.stroke().filter(shows) {
            let width = stroke.width().get() * scale_of(transform);
            if self
                .facts
                .thinnest_line
                .as_ref()
                .is_none_or(|(thinnest, _)| width < *thinnest)
            {
                let sets_it = |node: &Node| {
                    node.get("stroke-width")
                        .and_then(|own| user_units(own, 0.0, 16.0))
                        == Some(stroke.width().get())
                };
                self.facts.thinnest_line = Some((width, self.place_of(&sets_it)));
            }
        }
    }

    fn image(
        &mut self,
        image: &usvg::Image,
        transform: Transform,
        window: Option<Rect>,
        clear: Option<Rect>,
    ) {
        let (ImageKind::JPEG(bytes)
        | ImageKind::PNG(bytes)
        | ImageKind::GIF(bytes)
        | ImageKind::WEBP(bytes)) = image.kind()
        else {
            return;
        };
        let source = self
            .pictures
            .iter()
            .find(|(picture, _)| Arc::ptr_eq(&picture.stand_in(), bytes));
        let (Some(area), Some((picture, place))) = (image.size().to_rect(0.0, 0.0), source) else {
            return;
        };
        // Pixel art is meant to show its pixels.
        let is_smooth = matches!(
            image.rendering_mode(),
            usvg::ImageRendering::OptimizeQuality
                | usvg::ImageRendering::Smooth
                | usvg::ImageRendering::HighQuality
        );
        if self.paints(area, transform, window).is_some() && is_smooth {
            let pixel = stretch(transform);
            self.facts
                .pictures
                .push((picture.clone(), pixel, place.clone()));
        }
        if picture.is_opaque && is_square_on(transform) {
            self.covers(area, transform, clear);
        }
    }

    fn text(&mut self, text: &usvg::Text, transform: Transform, window: Option<Rect>) {
        self.paints(text.stroke_bounding_box(), transform, window);
        let sizes = text
            .layouted()
            .iter()
            .filter(|span| span.visible)
            .map(|span| span.font_size.get());
        let ink = text
            .flattened()
            .bounding_box()
            .transform(transform)
            .filter(|_| text.flattened().has_children());
        if let (Some(size), Some(ink), Some(start)) =
            (sizes.reduce(f32::min), ink, text.chunks().first())
        {
            let says_it = |node: &Node| {
                node.children.iter().any(
                    |child| matches!(child, Child::Text(own) if own.contains(start.text().trim())),
                )
            };
            self.facts
                .texts
                .push((ink, size * scale_of(transform), self.place_of(&says_it)));
        }
    }

    /// usvg keeps no places, so this looks for the element that fits, or else takes the first.
    fn place_of(&self, fits: &impl Fn(&Node) -> bool) -> Arc<Place> {
        fn search<'a>(node: &'a Node, fits: &impl Fn(&Node) -> bool) -> Option<&'a Node> {
            if fits(node) {
                Some(node)
            } else {
                node.elements().find_map(|child| search(child, fits))
            }
        }
        self.nodes
            .iter()
            .find_map(|node| search(node, fits))
            .unwrap_or(&self.nodes[0])
            .place
            .clone()
    }
}

fn is_square_on(transform: Transform) -> bool {
    let is_naught = |a: f32, b: f32| a.abs() + b.abs() < 1e-6;
    is_naught(transform.kx, transform.ky) || is_naught(transform.sx, transform.sy)
}

/// Whether a path is a rectangle with level sides.
fn is_box(path: &usvg::Path, transform: Transform) -> bool {
    let (bounds, points) = (path.bounding_box(), path.data().points());
    let corners = [
        (bounds.left(), bounds.top()),
        (bounds.right(), bounds.top()),
        (bounds.right(), bounds.bottom()),
        (bounds.left(), bounds.bottom()),
    ];
    is_square_on(transform)
        && points.len() <= 5
        && corners
            .iter()
            .all(|corner| points.iter().any(|point| (point.x, point.y) == *corner))
        && points
            .windows(2)
            .all(|side| side[0].x == side[1].x || side[0].y == side[1].y)
}
