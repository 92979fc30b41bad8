//! Finds what would take minutes or gigabytes to paint, or overflow, or not show in a PDF.

use usvg::filter::{Filter, Kind};
use usvg::{Group, Node, Paint, Rect, Transform, Tree};

use super::range::is_in_range;
use crate::base::contain::out_of_range;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::scene::stretch;

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// A filter's resolution in a PDF is lowered until its longer side has no more pixels than this.
const LONGEST_FILTER_SIDE: f32 = 5000.0;
/// A blur or a blend takes about as long as reading this many neighbours.
const PLAIN_STEPS: f64 = 10.0;

#[derive(Default)]
struct Cost {
    filter_steps: f64,
    tile_pixels: f64,
    is_coarse: bool,
    is_out_of_range: bool,
}

/// Gives the warning, if the tree can be painted.
pub(super) fn check(tree: &Tree) -> Result<Option<Diagnostic>, Diagnostic> {
    let mut cost = Cost::default();
    cost.group(tree.root(), Transform::identity());
    if cost.tile_pixels > limits::OUTPUT_PIXELS as f64 {
        let cause = format!(
            "at 300 dpi, this drawing's pattern tiles are over the limit of {} million pixels",
            limits::OUTPUT_PIXELS / 1_000_000
        );
        return Err(Diagnostic::error(Code::Limit, cause).hint("make the `<pattern>` smaller"));
    }
    if cost.is_out_of_range {
        return Err(out_of_range());
    }
    if cost.filter_steps > limits::FILTER_STEPS {
        return Err(Diagnostic::error(
            Code::Limit,
            "this drawing's filters are over the limit of work",
        )
        .hint("give them a smaller region, radius or number of octaves"));
    }
    Ok(cost.is_coarse.then(|| {
        let cause = "a filter's region is so large that a PDF draws it at under 300 dpi";
        Diagnostic::warning(Code::SvgUnsupported, cause)
            .hint("lower the filter's `width` and `height` until it just covers the art")
    }))
}

impl Cost {
    fn group(&mut self, group: &Group, outer: Transform) {
        let transform = outer.pre_concat(group.transform());
        for filter in group.filters() {
            self.filter(filter, transform);
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.group(mask.root(), transform);
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.group(clip.root(), transform.pre_concat(clip.transform()));
        }
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, transform),
                Node::Text(text) => self.group(text.flattened(), transform),
                Node::Path(path) => {
                    self.reaches(path.stroke_bounding_box(), transform);
                    path.fill()
                        .inspect(|fill| self.paint(fill.paint(), transform));
                    path.stroke()
                        .inspect(|stroke| self.paint(stroke.paint(), transform));
                }
                Node::Image(image) => self.reaches(image.bounding_box(), transform),
            }
        }
    }

    fn reaches(&mut self, area: Rect, transform: Transform) {
        self.is_out_of_range |= !is_in_range(area, transform);
    }

    fn paint(&mut self, paint: &Paint, outer: Transform) {
        if let Paint::Pattern(pattern) = paint {
            let transform = outer.pre_concat(pattern.transform());
            let scale = PIXELS_PER_POINT * stretch(transform);
            let pixels = f64::from(pattern.rect().width() * scale)
                * f64::from(pattern.rect().height() * scale);
            self.tile_pixels = self.tile_pixels.max(pixels);
            self.group(pattern.root(), transform);
        }
    }

    fn filter(&mut self, filter: &Filter, transform: Transform) {
        let scale = PIXELS_PER_POINT * stretch(transform);
        self.reaches(filter.rect().to_rect(), transform);
        let (width, height) = (filter.rect().width(), filter.rect().height());
        let most = LONGEST_FILTER_SIDE / width.max(height);
        self.is_coarse |= most < scale;
        let area = f64::from(width * scale.min(most)) * f64::from(height * scale.min(most));
        for primitive in filter.primitives() {
            self.reaches(primitive.rect().to_rect(), transform);
            let distances = match primitive.kind() {
                Kind::Offset(shift) => [shift.dx(), shift.dy(), 0.0, 0.0],
                Kind::GaussianBlur(blur) => {
                    [blur.std_dev_x().get(), blur.std_dev_y().get(), 0.0, 0.0]
                }
                Kind::DropShadow(shadow) => [
                    shadow.dx(),
                    shadow.dy(),
                    shadow.std_dev_x().get(),
                    shadow.std_dev_y().get(),
                ],
                _ => [0.0; 4],
            };
            self.is_out_of_range |= !distances
                .iter()
                .all(|far| far.abs() * stretch(transform) <= limits::COORDINATE);
            let steps = match primitive.kind() {
                Kind::Turbulence(noise) => PLAIN_STEPS * f64::from(noise.num_octaves()),
                Kind::ConvolveMatrix(kernel) => kernel.matrix().data().len() as f64,
                Kind::Morphology(spread) => {
                    let across =
                        |radius: f32, side: f32| f64::from((2.0 * radius).min(side) * scale);
                    across(spread.radius_x().get(), width) * across(spread.radius_y().get(), height)
                }
                Kind::Image(image) => {
                    self.group(image.root(), transform);
                    0.0
                }
                _ => 0.0,
            };
            self.filter_steps += area * (PLAIN_STEPS + steps);
        }
    }
}
