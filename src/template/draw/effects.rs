//! Finds effects that would take minutes or gigabytes to paint, or that a PDF cannot show.

use usvg::filter::{Filter, Kind};
use usvg::{Group, Node, Paint, SpreadMethod, Transform, Tree};

use crate::diagnostic::Diagnostic;
use crate::limits;

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// krilla-svg lowers a filter's resolution until its longer side has no more pixels than this.
const LONGEST_FILTER_SIDE: f32 = 5000.0;
/// A blur or a blend takes about as long as reading this many neighbours.
const PLAIN_STEPS: f64 = 10.0;

#[derive(Default)]
struct Cost {
    filter_steps: f64,
    tile_pixels: f64,
    is_coarse: bool,
}

/// Gives the warnings, if the tree can be painted.
pub(super) fn check(tree: &Tree) -> Result<impl Iterator<Item = Diagnostic>, Diagnostic> {
    Ok(check_cost(tree)?.into_iter().chain(check_rings(tree)))
}

/// krilla repeats only linear gradients.
fn check_rings(tree: &Tree) -> Option<Diagnostic> {
    let mut spreads = tree
        .radial_gradients()
        .iter()
        .map(|rings| rings.spread_method());
    spreads.any(|spread| spread != SpreadMethod::Pad).then(|| {
        Diagnostic::warning(
            "svg-unsupported",
            "a radial gradient does not repeat in a vector PDF",
        )
        .hint("remove its `spreadMethod`, and give it a stop for each ring")
    })
}

fn check_cost(tree: &Tree) -> Result<Option<Diagnostic>, Diagnostic> {
    if tree.filters().is_empty() && tree.patterns().is_empty() {
        return Ok(None);
    }
    let mut cost = Cost::default();
    cost.group(tree.root(), PIXELS_PER_POINT);
    if cost.tile_pixels > limits::OUTPUT_PIXELS as f64 {
        let cause = format!(
            "at 300 dpi, this drawing's pattern tiles are over the limit of {} million pixels",
            limits::OUTPUT_PIXELS / 1_000_000
        );
        return Err(Diagnostic::error("limit", cause).hint("make the `<pattern>` smaller"));
    }
    if cost.filter_steps > limits::FILTER_STEPS {
        return Err(Diagnostic::error(
            "limit",
            "this drawing's filters are over the limit of work",
        )
        .hint("give them a smaller region, radius or number of octaves"));
    }
    Ok(cost.is_coarse.then(|| {
        let cause = "a filter's region is so large that a PDF draws it at under 300 dpi";
        Diagnostic::warning("svg-unsupported", cause)
            .hint("lower the filter's `width` and `height` until it just covers the art")
    }))
}

impl Cost {
    /// `outer` is the number of pixels to a unit, outside the group.
    fn group(&mut self, group: &Group, outer: f32) {
        let scale = outer * stretch(group.transform());
        group
            .filters()
            .iter()
            .for_each(|filter| self.filter(filter, scale));
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.group(mask.root(), scale);
        }
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, scale),
                Node::Text(text) => self.group(text.flattened(), scale),
                Node::Path(path) => {
                    path.fill().inspect(|fill| self.paint(fill.paint(), scale));
                    path.stroke()
                        .inspect(|stroke| self.paint(stroke.paint(), scale));
                }
                Node::Image(_) => {}
            }
        }
    }

    fn paint(&mut self, paint: &Paint, outer: f32) {
        if let Paint::Pattern(pattern) = paint {
            let scale = outer * stretch(pattern.transform());
            let pixels = f64::from(pattern.rect().width() * scale)
                * f64::from(pattern.rect().height() * scale);
            self.tile_pixels = self.tile_pixels.max(pixels);
            self.group(pattern.root(), scale);
        }
    }

    fn filter(&mut self, filter: &Filter, scale: f32) {
        let (width, height) = (filter.rect().width(), filter.rect().height());
        let most = LONGEST_FILTER_SIDE / width.max(height);
        self.is_coarse |= most < scale;
        let area = f64::from(width * scale.min(most)) * f64::from(height * scale.min(most));
        for primitive in filter.primitives() {
            let steps = match primitive.kind() {
                Kind::Turbulence(noise) => PLAIN_STEPS * f64::from(noise.num_octaves()),
                Kind::ConvolveMatrix(kernel) => kernel.matrix().data().len() as f64,
                Kind::Morphology(spread) => {
                    let across =
                        |radius: f32, side: f32| f64::from((2.0 * radius).min(side) * scale);
                    across(spread.radius_x().get(), width) * across(spread.radius_y().get(), height)
                }
                Kind::Image(image) => {
                    self.group(image.root(), scale);
                    0.0
                }
                _ => 0.0,
            };
            self.filter_steps += area * (PLAIN_STEPS + steps);
        }
    }
}

/// The most that a transform enlarges along either axis.
fn stretch(transform: Transform) -> f32 {
    transform
        .sx
        .hypot(transform.ky)
        .max(transform.kx.hypot(transform.sy))
}
