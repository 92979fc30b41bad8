//! SVG clips to the union of several shapes, and PDF to one outline, in which overlaps may cancel.

use krilla::paint::FillRule;
use usvg::tiny_skia_path::{Path, PathBuilder};
use usvg::{ClipPath, Group, Node, Transform};

use super::outlines::rule;
use crate::output::pdf::shapes::path;

/// Each shape is compared with each other.
const MOST_COMPARED: usize = 2000;

pub(super) enum Clip<'a> {
    Outline(krilla::geom::Path, FillRule),
    /// To be painted as a mask.
    Union(&'a ClipPath),
}

impl<'a> Clip<'a> {
    /// Gives `None` if the clip holds no shape.
    pub fn of(clip: &'a ClipPath) -> Option<Self> {
        let mut shapes = Vec::new();
        if !gather(clip.root(), clip.transform(), &mut shapes) {
            return Some(Self::Union(clip));
        }
        let first_rule = shapes.first()?.1;
        let stands_alone = |(index, (shape, rule)): (usize, &(Path, usvg::FillRule))| {
            let overlaps = |(other, _): &(Path, _)| {
                let shared = shape.bounds().intersect(&other.bounds());
                shared.is_some_and(|shared| shared.width() * shared.height() > 0.0)
            };
            *rule == first_rule && !shapes[..index].iter().any(overlaps)
        };
        if shapes.len() > MOST_COMPARED || !shapes.iter().enumerate().all(stands_alone) {
            return Some(Self::Union(clip));
        }
        let mut all = PathBuilder::new();
        shapes.iter().for_each(|(shape, _)| all.push_path(shape));
        Some(Self::Outline(path(&all.finish()?)?, rule(first_rule)))
    }
}

/// Gives `false` if one of the shapes is itself clipped.
fn gather(group: &Group, outer: Transform, shapes: &mut Vec<(Path, usvg::FillRule)>) -> bool {
    let transform = outer.pre_concat(group.transform());
    group.clip_path().is_none()
        && group.children().iter().all(|node| match node {
            Node::Group(inner) => gather(inner, transform, shapes),
            Node::Text(text) => gather(text.flattened(), transform, shapes),
            Node::Path(shape) if shape.is_visible() => {
                let placed = shape.data().clone().transform(transform);
                shapes.extend(placed.zip(shape.fill().map(usvg::Fill::rule)));
                true
            }
            _ => true,
        })
}
