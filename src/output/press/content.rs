//! What one page of a press PDF draws, with every colour in CMYK.

use std::io;

use lopdf::content::Operation;
use lopdf::{Dictionary, Object, ObjectId, Stream};
use usvg::Transform;
use usvg::tiny_skia_path::{LineJoin, Path, PathBuilder, PathSegment, Point};

use super::plates::Row;
use super::separation::Separation;
use crate::base::units::{Length, Rect};
use crate::output::raster;
use crate::scene::{Page, Pen, PlacedFace, Shade, Stroke, numbers};

/// Steps to a point, in following the curves of an outlined line.
const OUTLINE_DETAIL: f32 = 16.0;

pub(super) struct Content(Vec<Operation>);

/// What a page's resources call an image.
pub(super) fn image_name((number, _): ObjectId) -> String {
    format!("Face{number}")
}

impl Content {
    /// Starts in the page's own coordinates, whose y axis points down.
    pub fn new(page: &Page) -> Self {
        let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.size.height.to_f32());
        let mut content = Self(Vec::new());
        content.add("q", &[]);
        content.add("cm", &numbers(upright.pre_concat(page.offset)));
        content
    }

    fn add(&mut self, operator: &str, operands: &[f32]) {
        let operands = operands.iter().copied().map(Object::Real).collect();
        self.0.push(Operation::new(operator, operands));
    }

    /// Shows an image of this `area` of a placed face.
    pub fn image(&mut self, id: ObjectId, area: Rect, placed: &PlacedFace) {
        let [left, top, right, bottom] = area.to_f32();
        let unit_square = Transform::from_row(right - left, 0.0, 0.0, top - bottom, left, bottom);
        let [left, top, right, bottom] = placed.clip.to_f32();
        let Some(clip) = usvg::Rect::from_ltrb(left, top, right, bottom) else {
            return;
        };
        self.add("q", &[]);
        self.path(&PathBuilder::from_rect(clip), "W");
        self.add("n", &[]);
        if let Some(mask) = &placed.mask {
            self.path(mask, "W");
            self.add("n", &[]);
        }
        self.add("cm", &numbers(placed.transform.pre_concat(unit_square)));
        self.0
            .push(Operation::new("Do", vec![image_name(id).into()]));
        self.add("Q", &[]);
    }

    /// Marks, or the outlines of labels, which then need no font in the file.
    pub fn paths(
        &mut self,
        paths: impl Iterator<Item = (Path, Pen)>,
        transform: Transform,
        separation: &Separation,
    ) -> io::Result<()> {
        self.add("q", &[]);
        self.add("cm", &numbers(transform));
        for (path, pen) in paths {
            let inks = inks(pen.shade(), separation)?;
            // A line with other corners than PDF's usual ones is filled as a shape.
            let is_usual = |line: &Stroke| line.join == LineJoin::Miter && line.miter_limit == 10.0;
            let Some(stroke) = pen.stroke().filter(is_usual) else {
                let outline = pen
                    .stroke()
                    .map(|line| path.stroke(&raster::stroke(line), OUTLINE_DETAIL));
                self.add("k", &inks);
                (outline.unwrap_or(Some(path))).inspect(|shape| self.path(shape, "f"));
                continue;
            };
            let dash = stroke.dash.into_iter().flatten().map(Length::to_f32);
            let dash = Object::Array(dash.map(Object::Real).collect());
            self.0.push(Operation::new("d", vec![dash, 0.into()]));
            self.add("K", &inks);
            self.add("w", &[stroke.width.to_f32()]);
            self.path(&path, "S");
        }
        self.add("Q", &[]);
        Ok(())
    }

    fn path(&mut self, path: &Path, painting: &str) {
        let mut from = Point::zero();
        for (index, segment) in path.segments().enumerate() {
            // PDF has no quadratic curves.
            let third = |end: Point, control: Point| {
                Point::from_xy(
                    (end.x + 2.0 * control.x) / 3.0,
                    (end.y + 2.0 * control.y) / 3.0,
                )
            };
            let (operator, points): (&str, &[Point]) = match segment {
                PathSegment::MoveTo(to) => ("m", &[to]),
                PathSegment::LineTo(to) => ("l", &[to]),
                PathSegment::QuadTo(by, to) => ("c", &[third(from, by), third(to, by), to]),
                PathSegment::CubicTo(first, second, to) => ("c", &[first, second, to]),
                PathSegment::Close => ("h", &[]),
            };
            // Each line is stroked alone, so that thin ones stay dark where they cross.
            if (operator, painting) == ("m", "S") && index > 0 {
                self.add("S", &[]);
            }
            from = points.last().copied().unwrap_or(from);
            self.add(
                operator,
                &Vec::from_iter(points.iter().flat_map(|it| [it.x, it.y].map(rounded))),
            );
        }
        self.add(painting, &[]);
    }

    pub fn finish(mut self) -> io::Result<Stream> {
        self.add("Q", &[]);
        let content = lopdf::content::Content { operations: self.0 };
        let mut stream = Stream::new(
            Dictionary::new(),
            content.encode().map_err(io::Error::other)?,
        );
        stream.compress().map_err(io::Error::other)?;
        Ok(stream)
    }
}

fn inks(shade: Shade, separation: &Separation) -> io::Result<[f32; 4]> {
    Ok(match shade {
        Shade::Grey(grey) => [0.0, 0.0, 0.0, 1.0 - grey],
        Shade::Colour([red, green, blue, _]) => {
            let mut inks = Vec::new();
            separation.row(&Row::of(&[[red, green, blue]]), &mut inks)?;
            inks[0].map(|amount| f32::from(amount) / 255.0)
        }
    })
}

/// Finer than any platesetter.
fn rounded(points: f32) -> f32 {
    (points * 1e3).round() / 1e3
}
