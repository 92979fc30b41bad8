//! Crop marks, fold lines and rulers, in plain grey.

use krilla::color::luma;
use krilla::geom::PathBuilder;
use krilla::paint::{Fill, Stroke, StrokeDash};
use krilla::surface::Surface;

use crate::base::units::Length;
use crate::impose::{Mark, Pen, Segment};

pub(super) fn draw(surface: &mut Surface, mark: &Mark) {
    let mut path = PathBuilder::new();
    for segment in &mark.path {
        match *segment {
            Segment::Move(to) => path.move_to(to.x.to_f32(), to.y.to_f32()),
            Segment::Line(to) => path.line_to(to.x.to_f32(), to.y.to_f32()),
            Segment::Curve(a, b, to) => path.cubic_to(
                a.x.to_f32(),
                a.y.to_f32(),
                b.x.to_f32(),
                b.y.to_f32(),
                to.x.to_f32(),
                to.y.to_f32(),
            ),
            Segment::Close => path.close(),
        }
    }
    let shade = |grey: f32| luma::Color::new((grey * 255.0).round() as u8).into();
    let (fill, stroke) = match mark.pen {
        Pen::Fill { grey } => (
            Some(Fill {
                paint: shade(grey),
                ..Fill::default()
            }),
            None,
        ),
        Pen::Stroke { width, grey, dash } => {
            let dash = dash.map(|dash| StrokeDash {
                array: dash.map(Length::to_f32).into(),
                offset: 0.0,
            });
            (
                None,
                Some(Stroke {
                    paint: shade(grey),
                    width: width.to_f32(),
                    dash,
                    ..Stroke::default()
                }),
            )
        }
    };
    surface.set_fill(fill);
    surface.set_stroke(stroke);
    path.finish()
        .into_iter()
        .for_each(|path| surface.draw_path(&path));
}
