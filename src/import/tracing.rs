//! Notes where a PDF page draws its lines, shapes, pictures and text, without painting them.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use hayro::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};

use super::area::{AXES, Area};
use super::clues::{Clues, LEAST_CARD, Stroke, Words};
use crate::base::limits;

/// Anything wider is a border, and not a line to cut on.
const WIDEST_LINE: f64 = 0.8;
/// Enough of each kind of clue for any sheet of cards.
const MOST_KEPT: usize = 50_000;

pub(super) struct Tracer {
    pub clues: Clues,
    /// The pixels of the largest picture.
    pub most_pixels: u64,
    pub steps: usize,
    clips: Vec<Area>,
}

impl Tracer {
    pub fn new(page: Area) -> Self {
        Self {
            clues: Clues::default(),
            most_pixels: 0,
            steps: 0,
            clips: vec![page],
        }
    }

    /// Forms that repeat each other can ask for endless drawing, and hayro has no other way to stop.
    fn step(&mut self) {
        self.steps += 1;
        if self.steps > limits::IMPORTED_STEPS {
            std::panic::resume_unwind(Box::new(()));
        }
    }

    fn shown(&self, area: Area) -> Area {
        self.clips.last().map_or(area, |clip| area.within(clip))
    }

    fn note_box(&mut self, area: Area) {
        let area = self.shown(area);
        if area.size().iter().all(|side| *side >= LEAST_CARD) {
            keep(&mut self.clues.boxes, area);
        }
    }

    /// Says whether this is the area of a line.
    fn note_line(&mut self, area: Area, is_white: bool) -> bool {
        let size = area.size();
        let is_line = |axis: &usize| size[*axis] <= WIDEST_LINE && size[1 - axis] >= 0.5;
        let Some(axis) = AXES.into_iter().find(is_line) else {
            return false;
        };
        let shown = self.shown(area.grown(0.01));
        if shown.surface() > 0.0 {
            let stroke = Stroke {
                axis,
                at: area.centre()[axis],
                span: [shown.low[1 - axis], shown.high[1 - axis]],
                is_white,
            };
            keep(&mut self.clues.strokes, stroke);
        }
        true
    }

    fn note_piece(&mut self, piece: &[PathEl], pen: Option<f64>, is_white: bool) {
        let bounds = Area::from(piece.bounding_box());
        let corners = Vec::from_iter(piece.iter().filter_map(PathEl::end_point));
        let is_closed = piece.last() == Some(&PathEl::ClosePath)
            || (corners.len() > 3 && corners[0].distance(corners[corners.len() - 1]) < 0.05);
        let is_curved = |it: &PathEl| matches!(it, PathEl::CurveTo(..) | PathEl::QuadTo(..));
        let is_straight = !piece.iter().any(is_curved);
        let is_thin = pen.is_none_or(|width| width <= WIDEST_LINE);
        if is_straight && is_thin && corners.len() <= 6 && self.note_line(bounds, is_white) {
            return;
        }
        if is_straight && is_thin && pen.is_some() && !is_closed {
            for ends in corners.windows(2) {
                self.note_line(Rect::from_points(ends[0], ends[1]).into(), is_white);
            }
            return;
        }
        self.note_box(bounds);
        if let Some(width) = pen.filter(|_| !is_thin) {
            self.note_box(bounds.grown(width / 2.0));
        }
        if bounds.size().iter().any(|side| *side < LEAST_CARD) || corners.len() > 12 {
            keep(&mut self.clues.drawn, bounds.centre());
        }
    }
}

fn keep<T>(kept: &mut Vec<T>, item: T) {
    if kept.len() < MOST_KEPT {
        kept.push(item);
    }
}

fn scale(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}

impl<'a> Device<'a> for Tracer {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.step();
        let pen = match mode {
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => None,
            DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) => {
                Some(f64::from(pen.line_width) * scale(props.transform))
            }
        };
        let is_white = matches!(&props.paint, Paint::Color(colour)
            if colour.to_rgba().to_rgba8()[..3].iter().all(|light| *light > 245));
        let path = props.transform * path;
        let starts_no_piece = |_: &PathEl, next: &PathEl| !matches!(next, PathEl::MoveTo(_));
        for piece in path.elements().chunk_by(starts_no_piece) {
            if matches!(piece, [PathEl::MoveTo(_), _, ..]) {
                self.note_piece(piece, pen, is_white);
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.step();
        let bounds = Area::from(clip.path.bounding_box());
        self.note_box(bounds);
        self.clips.push(self.shown(bounds));
    }

    fn pop_clip(&mut self) {
        if self.clips.len() > 1 {
            self.clips.pop();
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.step();
        let Some(middle) = run.glyphs().get(run.glyphs().len() / 2) else {
            return;
        };
        let [along_x, along_y, _, _, x, y] = (props.transform * middle.transform()).as_coeffs();
        if !self.clips.last().is_some_and(|clip| clip.holds([x, y])) {
            return;
        }
        let mut text = String::new();
        for glyph in run.glyphs() {
            match glyph.as_unicode() {
                Some(BfString::Char(letter)) => text.push(letter),
                Some(BfString::String(letters)) => text += &letters,
                None => text.push(' '),
            }
        }
        let quarters = Point::new(along_x, along_y).to_vec2().atan2().to_degrees() / 90.0;
        let words = Words {
            at: [x, y],
            turn: (quarters.round() as i32).rem_euclid(4) as usize,
            letters: run.glyphs().len(),
            is_shown: !matches!(mode, DrawMode::Invisible),
            text,
        };
        if words.is_shown {
            keep(&mut self.clues.drawn, [x, y]);
        }
        keep(&mut self.clues.words, words);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        let (width, height) = (image.width(), image.height());
        self.most_pixels = self.most_pixels.max(u64::from(width) * u64::from(height));
        let pixels = Rect::new(0.0, 0.0, width.into(), height.into());
        let area = self.shown(props.transform.transform_rect_bbox(pixels).into());
        self.note_box(area);
        let [a, b, c, d, _, _] = props.transform.as_coeffs();
        let dpi = 25.4 / a.hypot(b).min(c.hypot(d));
        keep(&mut self.clues.pictures, (area, dpi));
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}
