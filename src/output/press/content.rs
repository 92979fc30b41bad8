//! What one page of a press PDF draws, as printpdf's operations, with every colour in CMYK.

use std::io;

use lopdf::{ObjectId, Stream};
use printpdf::{
    Cmyk, Color, CurTransMat, Line, LineDashPattern, LinePoint, Mm, Op, PaintMode, PdfDocument,
    PdfPage, PdfSaveOptions, Polygon, PolygonRing, Pt, WindingOrder, XObjectId, XObjectTransform,
};
use usvg::Transform;
use usvg::tiny_skia_path::{self, Path, PathSegment};

use super::separation::Separation;
use crate::base::units::{Length, Point, Rect};
use crate::impose::{Mark, Pen, Segment};
use crate::page::{Page, Placed};
use crate::scene::{Layer, numbers};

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
    pub fn image(&mut self, id: ObjectId, area: Rect, placed: &Placed) {
        let [width, height] = [area.width(), area.height()].map(Length::to_f32);
        let unit_square = Transform::from_row(
            width,
            0.0,
            0.0,
            -height,
            area.left.to_f32(),
            area.bottom.to_f32(),
        );
        let clip = Mark::rects(Pen::Fill { grey: 0.0 }, [placed.clip]);
        self.0.extend([
            Op::SaveGraphicsState,
            polygon(lines(&clip.path), PaintMode::Clip),
            matrix(placed.transform.pre_concat(unit_square)),
            Op::UseXobject {
                id: XObjectId(image_name(id)),
                transform: XObjectTransform::default(),
            },
            Op::RestoreGraphicsState,
        ]);
    }

    pub fn mark(&mut self, mark: &Mark) {
        let black = |grey: f32| ink([0.0, 0.0, 0.0, 1.0 - grey]);
        let lines = lines(&mark.path);
        match mark.pen {
            Pen::Fill { grey } => {
                self.0.extend([
                    Op::SetFillColor { col: black(grey) },
                    polygon(lines, PaintMode::Fill),
                ]);
            }
            Pen::Stroke { width, grey, dash } => {
                let dash: Vec<f32> = dash.into_iter().flatten().map(Length::to_f32).collect();
                self.0.extend([
                    Op::SetOutlineColor { col: black(grey) },
                    Op::SetOutlineThickness {
                        pt: Pt(width.to_f32()),
                    },
                    Op::SetLineDashPattern {
                        dash: LineDashPattern::new(0.0, &dash),
                    },
                ]);
                self.0
                    .extend(lines.into_iter().map(|line| Op::DrawLine { line }));
            }
        }
    }

    /// Labels and captions, which are plain text. As outlines they need no font in the file.
    pub fn words(&mut self, words: &[Layer], separation: &Separation) -> io::Result<()> {
        let mut inks = Vec::new();
        for layer in words {
            let Layer::Text(text) = layer else {
                return Err(io::Error::other(
                    "a page has art that is not part of a face",
                ));
            };
            for (run, style) in &text.runs {
                let Some([red, green, blue, _]) = style.fill else {
                    continue;
                };
                separation.row(&[[red, green, blue]], &mut inks)?;
                let to_page = text.transform.pre_concat(style.lean(run));
                let glyphs = run.positions().filter_map(|(glyph, x, y)| {
                    let place = to_page.pre_translate(x, y).pre_scale(run.size, run.size);
                    run.font.outline(glyph.id)?.transform(place)
                });
                let outlines: Vec<Segment> = glyphs.flat_map(|glyph| cubics(&glyph)).collect();
                self.0.extend([
                    Op::SetFillColor {
                        col: ink(inks[0].map(|amount| f32::from(amount) / 255.0)),
                    },
                    polygon(lines(&outlines), PaintMode::Fill),
                ]);
            }
        }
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

fn ink([c, m, y, k]: [f32; 4]) -> Color {
    Color::Cmyk(Cmyk::new(c, m, y, k, None))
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

fn lines(path: &[Segment]) -> Vec<Line> {
    let point = |at: Point, bezier| LinePoint {
        p: printpdf::Point {
            x: Pt(at.x.to_f32()),
            y: Pt(at.y.to_f32()),
        },
        bezier,
    };
    let mut lines: Vec<Line> = Vec::new();
    for segment in path {
        match (*segment, lines.last_mut()) {
            (Segment::Move(to), _) => lines.push(Line {
                points: vec![point(to, false)],
                is_closed: false,
            }),
            (Segment::Line(to), Some(line)) => line.points.push(point(to, false)),
            (Segment::Curve(a, b, to), Some(line)) => {
                line.points
                    .extend([point(a, true), point(b, true), point(to, false)])
            }
            (Segment::Close, Some(line)) => line.is_closed = true,
            (_, None) => {}
        }
    }
    lines
}

/// A glyph's outline without its quadratic curves, which PDF lacks.
fn cubics(outline: &Path) -> Vec<Segment> {
    let point =
        |at: tiny_skia_path::Point| Point::new(Length::pt(at.x.into()), Length::pt(at.y.into()));
    let towards = |end: Point, control: Point| {
        Point::new(
            (end.x + control.x * 2.0) / 3.0,
            (end.y + control.y * 2.0) / 3.0,
        )
    };
    let mut from = Point::default();
    let convert = |segment| {
        let segment = match segment {
            PathSegment::MoveTo(to) => Segment::Move(point(to)),
            PathSegment::LineTo(to) => Segment::Line(point(to)),
            PathSegment::QuadTo(control, to) => {
                let (control, to) = (point(control), point(to));
                Segment::Curve(towards(from, control), towards(to, control), to)
            }
            PathSegment::CubicTo(a, b, to) => Segment::Curve(point(a), point(b), point(to)),
            PathSegment::Close => Segment::Close,
        };
        if let Segment::Move(to) | Segment::Line(to) | Segment::Curve(_, _, to) = segment {
            from = to;
        }
        segment
    };
    outline.segments().map(convert).collect()
}
