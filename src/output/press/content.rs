//! What one page of a press PDF draws, as printpdf's operations, with every colour in CMYK.

use std::io;

use lopdf::{ObjectId, Stream};
use printpdf::{
    Cmyk, Color, CurTransMat, Line, LineDashPattern, LineJoinStyle, LinePoint, Mm, Op, PaintMode,
    PdfDocument, PdfPage, PdfSaveOptions, Polygon, PolygonRing, Pt, WindingOrder, XObjectId,
    XObjectTransform,
};
use usvg::Transform;
use usvg::tiny_skia_path::{LineJoin, Path, PathBuilder, PathSegment, Point};

use super::separation::Separation;
use crate::base::units::{Length, Rect};
use crate::scene::{Page, Pen, PlacedFace, Shade, numbers};

pub(super) struct Content(Vec<Op>);

/// What a page's resources call an image.
pub(super) fn image_name((number, _): ObjectId) -> String {
    format!("Face{number}")
}

impl Content {
    /// Starts in the page's own coordinates, whose y axis points down.
    pub fn new(page: &Page) -> Self {
        let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.size.height.to_f32());
        Self(vec![
            Op::SaveGraphicsState,
            matrix(upright.pre_concat(page.offset)),
        ])
    }

    /// Shows an image of this `area` of a placed face.
    pub fn image(&mut self, id: ObjectId, area: Rect, placed: &PlacedFace) {
        let [width, height] = [area.width(), area.height()].map(Length::to_f32);
        let unit_square = Transform::from_row(
            width,
            0.0,
            0.0,
            -height,
            area.left.to_f32(),
            area.bottom.to_f32(),
        );
        let [left, top, right, bottom] = placed.clip.to_f32();
        let Some(clip) = usvg::Rect::from_ltrb(left, top, right, bottom) else {
            return;
        };
        self.0.extend([
            Op::SaveGraphicsState,
            polygon(lines(&PathBuilder::from_rect(clip)), PaintMode::Clip),
            matrix(placed.transform.pre_concat(unit_square)),
            Op::UseXobject {
                id: XObjectId(image_name(id)),
                transform: XObjectTransform::default(),
            },
            Op::RestoreGraphicsState,
        ]);
    }

    /// Marks, or the outlines of labels, which then need no font in the file.
    pub fn paths(
        &mut self,
        paths: impl Iterator<Item = (Path, Pen)>,
        transform: Transform,
        separation: &Separation,
    ) -> io::Result<()> {
        self.0.extend([Op::SaveGraphicsState, matrix(transform)]);
        for (path, pen) in paths {
            let (col, lines) = (ink(pen.shade(), separation)?, lines(&path));
            let Pen::Stroke(stroke) = pen else {
                self.0
                    .extend([Op::SetFillColor { col }, polygon(lines, PaintMode::Fill)]);
                continue;
            };
            let dash = Vec::from_iter(stroke.dash.into_iter().flatten().map(Length::to_f32));
            let dash = LineDashPattern::new(0.0, &dash);
            let [pt, limit] = [stroke.width.to_f32(), stroke.miter_limit].map(Pt);
            let join = match stroke.join {
                LineJoin::Round => LineJoinStyle::Round,
                LineJoin::Bevel => LineJoinStyle::Bevel,
                _ => LineJoinStyle::Miter,
            };
            self.0.extend([
                Op::SetOutlineColor { col },
                Op::SetOutlineThickness { pt },
                Op::SetLineDashPattern { dash },
                Op::SetLineJoinStyle { join },
                Op::SetMiterLimit { limit },
            ]);
            self.0
                .extend(lines.into_iter().map(|line| Op::DrawLine { line }));
        }
        self.0.push(Op::RestoreGraphicsState);
        Ok(())
    }

    /// printpdf encodes only whole documents, so the page goes through one of its own.
    pub fn finish(mut self) -> io::Result<Stream> {
        self.0.push(Op::RestoreGraphicsState);
        let mut document = PdfDocument::new("");
        document.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), self.0));
        let document = document.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
        let mut streams = document
            .objects
            .into_values()
            .filter_map(|object| match object {
                lopdf::Object::Stream(stream) => Some(stream),
                _ => None,
            });
        let mut stream = streams
            .next()
            .ok_or_else(|| io::Error::other("a page has no content"))?;
        stream.compress().map_err(io::Error::other)?;
        Ok(stream)
    }
}

fn matrix(transform: Transform) -> Op {
    Op::SetTransformationMatrix {
        matrix: CurTransMat::Raw(numbers(transform)),
    }
}

fn ink(shade: Shade, separation: &Separation) -> io::Result<Color> {
    let [c, m, y, k] = match shade {
        Shade::Grey(grey) => [0.0, 0.0, 0.0, 1.0 - grey],
        Shade::Colour([red, green, blue, _]) => {
            let mut inks = Vec::new();
            separation.row(&[[red, green, blue]], &mut inks)?;
            inks[0].map(|amount| f32::from(amount) / 255.0)
        }
    };
    Ok(Color::Cmyk(Cmyk::new(c, m, y, k, None)))
}

fn polygon(lines: Vec<Line>, mode: PaintMode) -> Op {
    let rings = lines
        .into_iter()
        .map(|line| PolygonRing {
            points: line.points,
        })
        .collect();
    Op::DrawPolygon {
        polygon: Polygon {
            rings,
            mode,
            winding_order: WindingOrder::NonZero,
        },
    }
}

fn lines(path: &Path) -> Vec<Line> {
    let point = |at: Point, bezier| LinePoint {
        p: printpdf::Point {
            x: Pt(at.x),
            y: Pt(at.y),
        },
        bezier,
    };
    let curve = |a, b, to| [point(a, true), point(b, true), point(to, false)];
    let (mut lines, mut from) = (Vec::<Line>::new(), Point::zero());
    for segment in path.segments() {
        match (segment, lines.last_mut()) {
            (PathSegment::MoveTo(to), _) => lines.push(Line {
                points: vec![point(to, false)],
                is_closed: false,
            }),
            (PathSegment::LineTo(to), Some(line)) => line.points.push(point(to, false)),
            // PDF has no quadratic curves.
            (PathSegment::QuadTo(control, to), Some(line)) => {
                let third = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
                let [a, b] = [from, to]
                    .map(|end| Point::from_xy(third(end.x, control.x), third(end.y, control.y)));
                line.points.extend(curve(a, b, to));
            }
            (PathSegment::CubicTo(a, b, to), Some(line)) => line.points.extend(curve(a, b, to)),
            (PathSegment::Close, Some(line)) => line.is_closed = true,
            (_, None) => {}
        }
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(_, _, to) = segment
        {
            from = to;
        }
    }
    lines
}
