//! Cuts each filter's region down to what can reach the part that shows.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use usvg::filter::{EdgeMode, Filter, Kind, Primitive};
use usvg::{Group, Node, NonZeroRect, Paint, Rect, Transform, Tree, WriteOptions};

use super::shapes::paints;
use super::window::{content, masks, size, unclipped};
use crate::scene::{as_svg, reread, stretch};

/// A region is left as it is if more than this share of it is needed.
const MOST_NEEDED: f64 = 0.6;
/// A blur spreads this many standard deviations.
const BLUR_REACH: f32 = 4.0;
/// In points, for rounding at the lowest resolutions.
const MARGIN: f32 = 4.0;
const SIDES: [&str; 4] = ["x", "y", "width", "height"];

/// By each filter's id: its whole region, and the part that any of its users needs.
#[derive(Default)]
pub(crate) struct Regions<'a>(FxHashMap<&'a str, (NonZeroRect, Option<Rect>)>);

impl<'a> Regions<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let mut regions = Self::default();
        if !tree.filters().is_empty() {
            let page = tree.size().to_rect(0.0, 0.0);
            regions.group(tree.root(), Transform::identity(), page);
        }
        regions
    }

    /// The region over which the filter is drawn.
    pub fn get(&self, filter: &Filter) -> NonZeroRect {
        self.cut(filter.id()).unwrap_or(filter.rect())
    }

    fn cut(&self, id: &str) -> Option<NonZeroRect> {
        let &(whole, needed) = self.0.get(id)?;
        let speck = || {
            let (width, height) = (whole.width() / 1000.0, whole.height() / 1000.0);
            NonZeroRect::from_xywh(whole.x(), whole.y(), width, height)
        };
        let cut = needed.and_then(|it| it.to_non_zero_rect()).or_else(speck)?;
        (size(cut.to_rect()) < MOST_NEEDED * size(whole.to_rect())).then_some(cut)
    }

    /// With no `window`, nothing of the group shows.
    fn group(&mut self, group: &'a Group, outer: Transform, window: Option<Rect>) {
        let at = outer.pre_concat(group.transform());
        let mut window = window.and_then(|window| unclipped(group, at, window));
        masks(group).for_each(|mask| self.group(mask.root(), at, window));
        if !group.filters().is_empty() {
            window = self.filters(group, at, window);
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, at, window),
                Node::Text(text) => self.group(text.flattened(), at, window),
                Node::Path(shape) => paints(shape).for_each(|paint| self.paint(paint, at)),
                Node::Image(_) => {}
            }
        }
    }

    fn paint(&mut self, paint: &'a Paint, outer: Transform) {
        if let Paint::Pattern(pattern) = paint {
            let at = outer.pre_concat(pattern.transform());
            let tile = pattern.rect().translate_to(0.0, 0.0);
            let tile = tile.and_then(|tile| tile.to_rect().transform(at));
            self.group(pattern.root(), at, tile);
        }
    }

    /// Gives the window on what goes into the filters.
    fn filters(&mut self, group: &'a Group, at: Transform, window: Option<Rect>) -> Option<Rect> {
        let (across, down) = at.get_scale();
        let scale = stretch(at).max(across).max(down);
        let steps = || group.filters().iter().flat_map(|it| it.primitives());
        let reach: Option<f32> = steps().map(|step| reach(step, scale)).sum();
        let whole = group.layer_bounding_box().to_rect().transform(at);
        let window = window.and_then(|window| match reach {
            Some(reach) => window.outset(reach + MARGIN, reach + MARGIN).or(whole),
            None => whole,
        });
        for filter in group.filters() {
            let region = filter.rect().to_rect();
            let needed = window.and_then(|window| {
                let own = at.invert().and_then(|back| window.transform(back));
                own.unwrap_or(region).intersect(&region)
            });
            let (_, all) = self.0.entry(filter.id()).or_insert((filter.rect(), None));
            *all = match (*all, needed) {
                (Some(all), Some(needed)) => all.join(&needed),
                (all, needed) => all.or(needed),
            };
        }
        for step in steps() {
            if let Kind::Image(image) = step.kind() {
                let bounds = content(image.root()).and_then(|it| it.transform(at));
                self.group(image.root(), at, bounds);
            }
        }
        window
    }
}

/// How far a step moves ink, in points. There is no answer if it depends on its whole region.
fn reach(step: &Primitive, scale: f32) -> Option<f32> {
    let blur = |across: f32, down: f32| BLUR_REACH * across.max(down);
    let shift = |across: f32, down: f32| across.abs().max(down.abs());
    let units = match step.kind() {
        Kind::GaussianBlur(it) => blur(it.std_dev_x().get(), it.std_dev_y().get()),
        Kind::DropShadow(it) => {
            blur(it.std_dev_x().get(), it.std_dev_y().get()) + shift(it.dx(), it.dy())
        }
        Kind::Offset(it) => shift(it.dx(), it.dy()),
        Kind::Morphology(it) => it.radius_x().get().max(it.radius_y().get()),
        // resvg applies the scale twice.
        Kind::DisplacementMap(it) => it.scale().powi(2) / 2.0,
        Kind::ConvolveMatrix(it) if it.edge_mode() != EdgeMode::Wrap => {
            return Some(it.matrix().columns().max(it.matrix().rows()) as f32);
        }
        Kind::Turbulence(it) if it.stitch_tiles() => return None,
        Kind::ConvolveMatrix(_) | Kind::Tile(_) | Kind::Image(_) => return None,
        _ => 0.0,
    };
    Some(units * scale)
}

/// The tree with its regions cut down, if any is. usvg's trees cannot be changed, so it is written
/// out and read again. Its text is then shapes.
pub(crate) fn trimmed(tree: &Tree) -> Option<Tree> {
    let regions = Regions::of(tree);
    regions.0.keys().find_map(|id| regions.cut(id))?;
    let written = as_svg(tree, &WriteOptions::default());
    let document = roxmltree::Document::parse(&written).ok()?;
    let (mut svg, mut copied) = (String::with_capacity(written.len()), 0);
    let measures = |area: NonZeroRect| [area.x(), area.y(), area.width(), area.height()];
    for filter in (document.descendants()).filter(|it| it.has_tag_name("filter")) {
        let id = filter.attribute("id")?;
        let Some(cut) = regions.cut(id) else { continue };
        for attribute in filter.attributes() {
            if let Some(side) = SIDES.iter().position(|side| *side == attribute.name()) {
                let value = attribute.range_value();
                _ = write!(
                    svg,
                    "{}{}",
                    &written[copied..value.start],
                    measures(cut)[side]
                );
                copied = value.end;
            }
        }
        // A step takes from the region the measures that it does not give, and must keep them.
        for step in filter.children().filter(roxmltree::Node::is_element) {
            let name_end = step.range().start + 1 + step.tag_name().name().len();
            svg.push_str(&written[copied..name_end]);
            copied = name_end;
            for (side, measure) in SIDES.into_iter().zip(measures(regions.0[id].0)) {
                if !step.has_attribute(side) {
                    _ = write!(svg, " {side}='{measure}'");
                }
            }
        }
    }
    svg.push_str(&written[copied..]);
    reread(&svg)
}
