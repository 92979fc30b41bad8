//! Counts the pixels that painting a tree would touch and hold, without painting any.
//!
//! Each weight is the measured time for one pixel, as a multiple of that for a flat colour.

use usvg::filter::Kind;
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{Group, ImageKind, Node, Paint, Path, Rect, Transform, Tree};

use super::regions::Regions;
use super::shapes::has_pattern;
use super::tile::Tile;
use super::window::{clips, content, masks, shown, size, unclipped};
use crate::base::budget::{Work, density};
use crate::scene::{Shown, stretch};

/// Making a layer, and laying it over what is beneath.
const LAYER: f64 = 2.0;
const BLENDED_LAYER: f64 = 5.0;
/// Applying a clip or a mask, apart from painting it.
const MASK: f64 = 4.0;
const GRADIENT: f64 = 3.0;
/// Reading a picture or a tile between its pixels.
const SAMPLING: f64 = 15.0;
/// For each pixel along the edge of a shape.
const EDGE: f64 = 16.0;
/// These are not for a pixel, but for each element, and for each point or dash of a path.
const ELEMENT: f64 = 500.0;
const POINT: f64 = 25.0;
const DASH: f64 = 200.0;
/// Copying a filter's source and its result, and changing their colour space.
const FILTER: f64 = 8.0;
/// The layers that a filter holds beside the result of each step.
const FILTER_LAYERS: f64 = 5.0;
/// resvg's layers reach this many times the size of its pixmap past each side.
const OVERHANG: f32 = 2.0;

/// It is endless if it is more than a face of the tree's size may take.
pub(crate) fn work(tree: &Tree, pictures: &[Shown]) -> Work {
    let sides = [tree.size().width(), tree.size().height()];
    let at = Transform::from_scale(density(sides), density(sides));
    let mut meter = Meter {
        regions: Regions::of(tree),
        allowed: Work::allowed(sides),
        spent: Work::default(),
    };
    // resvg reads a shrunk picture anew for each place where it shows.
    for picture in pictures {
        let pixels = (picture.excerpt(density(sides))).map_or(0.0, |it| it.bytes() as f64 / 4.0);
        meter.spent.touched += pixels * picture.uses as f64;
        meter.spent.held = meter.spent.held.max(pixels);
    }
    let page = tree
        .size()
        .to_rect(0.0, 0.0)
        .and_then(|it| it.transform(at));
    if let Some(window) = page.and_then(|page| shown(content(tree.root())?, at, page)) {
        let paper = Spot {
            at,
            window,
            held: 0.0,
            is_filtered: false,
        };
        let spot = meter.layer(paper, window, LAYER, 1.0);
        meter.children(tree.root(), spot);
    }
    match meter.spent {
        spent if spent.fits(meter.allowed) => spent,
        Work { held, .. } => Work {
            touched: f64::INFINITY,
            held,
        },
    }
}

/// The layer that is being painted.
#[derive(Clone, Copy)]
struct Spot {
    at: Transform,
    window: Rect,
    /// The pixels of this layer and of all that wait for it.
    held: f64,
    /// resvg paints all that is under a filter, with whole layers and whole tiles.
    is_filtered: bool,
}

impl Spot {
    fn under(self, inner: Transform) -> Self {
        let at = self.at.pre_concat(inner);
        Self { at, ..self }
    }
}

struct Meter<'a> {
    regions: Regions<'a>,
    allowed: Work,
    spent: Work,
}

impl Meter<'_> {
    /// Counts so many touches and so many layers over `window`, and gives the spot to paint there.
    fn layer(&mut self, under: Spot, window: Rect, touches: f64, layers: f64) -> Spot {
        let held = under.held + layers * size(window);
        self.spent.touched += touches * size(window);
        self.spent.held = self.spent.held.max(held);
        Spot {
            window,
            held,
            ..under
        }
    }

    fn children(&mut self, group: &Group, spot: Spot) {
        for node in group.children() {
            // Patterns inside patterns could take as long to count as to paint.
            if !self.spent.fits(self.allowed) {
                return;
            }
            self.spent.touched += ELEMENT;
            match node {
                Node::Group(inner) => self.group(inner, spot),
                Node::Text(text) => self.group(text.flattened(), spot),
                Node::Path(shape) => self.shape(shape, spot),
                Node::Image(image) => self.image(image, spot),
            };
        }
    }

    fn group(&mut self, group: &Group, outer: Spot) -> Option<()> {
        let mut spot = outer.under(group.transform());
        if !group.should_isolate() {
            self.children(group, spot);
            return Some(());
        }
        let regions = (group.filters().iter()).map(|it| self.regions.get(it).to_rect());
        let region = regions.reduce(|all, more| all.join(&more).unwrap_or(all));
        let bounds = region.unwrap_or(group.layer_bounding_box().to_rect());
        let window = match spot.window {
            all if spot.is_filtered => all.outset(OVERHANG * all.width(), OVERHANG * all.height()),
            all if region.is_some() => Some(all),
            all => unclipped(group, spot.at, all),
        };
        let area = shown(bounds, spot.at, window?)?;
        let touches = match group.blend_mode() {
            usvg::BlendMode::Normal => LAYER,
            _ => BLENDED_LAYER,
        };
        spot = self.layer(spot, area, touches, 1.0);
        if region.is_some() {
            spot.is_filtered = true;
            spot = self.filters(group, spot, bounds.transform(spot.at)?);
        }
        self.children(group, spot);
        let clips = clips(group).map(|clip| (clip.root(), clip.transform()));
        let masks = masks(group).map(|mask| (mask.root(), Transform::identity()));
        for (root, placing) in clips.chain(masks) {
            let inner = self.layer(spot.under(placing), spot.window, MASK, 1.5);
            self.children(root, inner);
        }
        Some(())
    }

    /// Gives the spot for what goes into the filters.
    fn filters(&mut self, group: &Group, outer: Spot, region: Rect) -> Spot {
        for filter in group.filters() {
            let steps = filter.primitives().iter().map(|step| step.kind());
            let weight = |step| weight(step, stretch(outer.at), region);
            let touches = FILTER + steps.clone().map(weight).sum::<f64>();
            let spot = self.layer(outer, region, touches, FILTER_LAYERS + steps.len() as f64);
            for step in steps {
                if let Kind::Image(image) = step {
                    // It may be moved to any part of the region.
                    let bounds = content(image.root()).and_then(|it| it.transform(spot.at));
                    let corner = bounds.unwrap_or(region);
                    let (x, y) = (region.x() - corner.x(), region.y() - corner.y());
                    let at = spot.at.post_translate(x, y);
                    self.children(image.root(), Spot { at, ..spot });
                }
            }
        }
        self.layer(outer, region, 0.0, 2.0)
    }

    fn image(&mut self, image: &usvg::Image, outer: Spot) -> Option<()> {
        let area = shown(image.bounding_box(), outer.at, outer.window)?;
        let mut spot = self.layer(outer, area, LAYER + SAMPLING, 1.0);
        if let ImageKind::SVG(tree) = image.kind() {
            spot.is_filtered = true;
            self.children(tree.root(), spot);
        }
        Some(())
    }

    fn shape(&mut self, shape: &Path, mut spot: Spot) -> Option<()> {
        self.spent.touched += POINT * shape.data().points().len() as f64;
        let area = match shown(shape.stroke_bounding_box(), spot.at, spot.window) {
            None if spot.is_filtered => Rect::from_xywh(0.0, 0.0, 0.0, 0.0)?,
            area => area?,
        };
        if has_pattern(shape) {
            spot = self.layer(spot, area, LAYER, 1.0);
        }
        let outline = Outline::of(shape, spot);
        if let Some(fill) = shape.fill() {
            let covered = outline.area.min(size(area));
            let touches = covered * self.paint(fill.paint(), spot) + EDGE * outline.shown_length;
            self.spent.touched += touches;
        }
        let stroke = shape.stroke()?;
        let scale = f64::from(stretch(spot.at));
        let width = f64::from(stroke.width().get()) * scale;
        let covered = ((outline.shown_length + width) * width).min(size(area));
        let dashes = stroke.dasharray().map_or(0.0, |lengths| {
            let period = f64::from(lengths.iter().sum::<f32>()) * scale;
            outline.length / period * lengths.len() as f64 / 2.0
        });
        let edges = 2.0 * (outline.shown_length + dashes * width.min(size(area).sqrt()));
        let touches = covered * self.paint(stroke.paint(), spot) + EDGE * edges + DASH * dashes;
        self.spent.touched += touches;
        Some(())
    }

    /// Counts the making of any tile, and gives the weight of a pixel in this paint.
    fn paint(&mut self, paint: &Paint, spot: Spot) -> f64 {
        let pattern = match paint {
            Paint::Color(_) => return 1.0,
            Paint::LinearGradient(it) => return gradient(it),
            Paint::RadialGradient(it) => return gradient(it),
            Paint::Pattern(pattern) => pattern,
        };
        let shown = Some(spot.window).filter(|_| !spot.is_filtered);
        for (area, at) in Tile::of(pattern, spot.at, shown).map_or(Vec::new(), |it| it.copies) {
            let inner = self.layer(Spot { at, ..spot }, area.to_rect(), LAYER, 2.0);
            self.children(pattern.root(), inner);
        }
        SAMPLING
    }
}

/// Each pixel is compared with every stop.
fn gradient(gradient: &usvg::BaseGradient) -> f64 {
    GRADIENT + gradient.stops().len() as f64 / 16.0
}

/// Of one pixel in one step of a filter, where a unit is `scale` pixels.
fn weight(step: &Kind, scale: f32, region: Rect) -> f64 {
    // Under two pixels, resvg takes a slower and finer way.
    let blur = |across: f32, down: f32| match across.max(down) * scale {
        0.0 => 0.0,
        ..2.0 => 80.0,
        _ => 24.0,
    };
    let span = |radius: f32, side: f32| f64::from((2.0 * radius * scale).ceil().min(side));
    match step {
        Kind::Flood(_) | Kind::Offset(_) | Kind::Image(_) => 2.0,
        Kind::GaussianBlur(it) => 2.0 + blur(it.std_dev_x().get(), it.std_dev_y().get()),
        Kind::DropShadow(it) => 9.0 + blur(it.std_dev_x().get(), it.std_dev_y().get()),
        Kind::Turbulence(it) => 2.0 + 26.0 * f64::from(it.num_octaves()),
        Kind::ConvolveMatrix(it) => 4.0 + 3.0 * it.matrix().data().len() as f64,
        Kind::Morphology(it) => {
            let across = span(it.radius_x().get(), region.width());
            4.0 + 0.8 * across * span(it.radius_y().get(), region.height())
        }
        Kind::Merge(it) => 2.0 + 4.0 * it.inputs().len() as f64,
        Kind::DiffuseLighting(_) | Kind::SpecularLighting(_) => 26.0,
        _ => 9.0,
    }
}

/// Measures of a path in pixels, taken along the lines between its points.
#[derive(Default)]
struct Outline {
    length: f64,
    shown_length: f64,
    /// No less than it encloses.
    area: f64,
}

impl Outline {
    fn of(shape: &Path, Spot { at, window, .. }: Spot) -> Self {
        let (mut outline, mut start, mut last) = (Self::default(), Point::zero(), Point::zero());
        let placed = |mut point: Point| {
            at.map_point(&mut point);
            point
        };
        let overlap = |a: f32, b: f32, low: f32, high: f32| a.max(b).min(high) - a.min(b).max(low);
        for segment in shape.data().segments() {
            let points: &[Point] = match segment {
                PathSegment::MoveTo(to) => {
                    (start, last) = (placed(to), placed(to));
                    &[]
                }
                PathSegment::LineTo(to) => &[placed(to)],
                PathSegment::QuadTo(a, to) => &[placed(a), placed(to)],
                PathSegment::CubicTo(a, b, to) => &[placed(a), placed(b), placed(to)],
                PathSegment::Close => &[start],
            };
            for &point in points {
                let across = overlap(last.x, point.x, window.left(), window.right());
                let down = overlap(last.y, point.y, window.top(), window.bottom());
                if across >= 0.0 && down >= 0.0 {
                    outline.shown_length += f64::from(across.max(down));
                }
                outline.length += f64::from(last.distance(point));
                outline.area += f64::from((last - start).cross(point - start).abs()) / 2.0;
                last = point;
            }
        }
        outline
    }
}
