//! Finds what would overflow when painted, or not show well in a PDF.

use usvg::filter::{Filter, Kind};
use usvg::{Group, Node, Paint, Rect, Transform, Tree};

use super::range::is_in_range;
use crate::base::contain::out_of_range;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::render::Regions;
use crate::scene::stretch;

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// A filter's resolution in a PDF is lowered until its longer side has no more pixels than this.
const LONGEST_FILTER_SIDE: f32 = 5000.0;

struct Inspector<'a> {
    regions: Regions<'a>,
    is_coarse: bool,
    is_out_of_range: bool,
}

/// Gives the warning, if the tree can be painted.
pub(super) fn check(tree: &Tree) -> Result<Option<Diagnostic>, Diagnostic> {
    let mut survey = Inspector {
        regions: Regions::of(tree),
        is_coarse: false,
        is_out_of_range: false,
    };
    survey.group(tree.root(), Transform::identity());
    if survey.is_out_of_range {
        return Err(out_of_range());
    }
    Ok(survey.is_coarse.then(|| {
        let cause = "a filter's region is so large that a PDF draws it at under 300 dpi";
        Diagnostic::warning(Code::SvgUnsupported, cause)
            .hint("lower the filter's `width` and `height` until it just covers the art")
    }))
}

impl Inspector<'_> {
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
            self.reaches(pattern.rect().to_rect(), transform);
            self.group(pattern.root(), transform);
        }
    }

    fn filter(&mut self, filter: &Filter, transform: Transform) {
        let scale = PIXELS_PER_POINT * stretch(transform);
        self.reaches(filter.rect().to_rect(), transform);
        let region = self.regions.get(filter);
        self.is_coarse |= region.width().max(region.height()) * scale > LONGEST_FILTER_SIDE;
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
            if let Kind::Image(image) = primitive.kind() {
                self.group(image.root(), transform);
            }
        }
    }
}
