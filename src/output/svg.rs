//! Standalone SVG. Text becomes outlines, so it looks the same where the fonts are not installed.

use std::fmt::Write;

use usvg::tiny_skia_path::{LineJoin, PathSegment, Point};
use usvg::{Transform, WriteOptions};

use crate::base::units::{Length, Rect};
use crate::scene::{Colour, Drawing, Face, Layer, TextLayer, matrix};
use crate::template::escape;
use crate::typeset::Run;

/// Marks the ids that usvg writes. A deck's own text cannot hold it.
const ID_MARK: &str = "\u{1}";

pub(crate) fn encode(face: &Face, bleed: Length, title: &str) -> String {
    let area = Rect::at_origin(face.size).grown(bleed);
    let (width, height, shift) = (
        area.width().to_f32(),
        area.height().to_f32(),
        bleed.to_f32(),
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {width} {height}\">\n<title>",
        rounded(area.width().to_mm() as f32),
        rounded(area.height().to_mm() as f32),
    );
    escape(title, &mut svg);
    _ = writeln!(
        svg,
        "</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>"
    );
    for (index, layer) in face.layers.iter().enumerate() {
        match layer {
            Layer::Art { drawing, transform } => art(
                drawing,
                transform.post_translate(shift, shift),
                index,
                &mut svg,
            ),
            Layer::Text(layer) => text(
                layer,
                layer.transform.post_translate(shift, shift),
                &mut svg,
            ),
        }
    }
    svg + "</svg>\n"
}

fn art(drawing: &Drawing, transform: Transform, index: usize, svg: &mut String) {
    let options = WriteOptions {
        id_prefix: Some(ID_MARK.into()),
        coordinates_precision: 4,
        indent: usvg::Indent::None,
        ..WriteOptions::default()
    };
    let written = drawing.tree.to_string(&options);
    // usvg numbers each drawing's definitions from 1, so they get a prefix. The author's ids stay.
    let (definitions, body) = written.split_at(written.rfind("</defs>").unwrap_or_default());
    let body = body.replace(&format!("id=\"{ID_MARK}"), "id=\"");
    let whole = format!("{definitions}{body}").replace(ID_MARK, &format!("layer{index}-"));
    _ = writeln!(svg, "<g transform=\"{}\">{whole}</g>", matrix(transform));
}

fn text(layer: &TextLayer, transform: Transform, svg: &mut String) {
    svg.push_str("<g role=\"img\" aria-label=\"");
    escape(layer.text.trim(), svg);
    _ = write!(svg, "\" transform=\"{}\">", matrix(transform));
    let mut in_front = String::new();
    for (run, ink) in &layer.runs {
        let path = path(run, ink.lean(run));
        if let Some(colour) = ink.fill {
            _ = write!(in_front, "<path {} d=\"{path}\"/>", paint("fill", colour));
        }
        if let Some(outline) = ink.outline {
            let join = match outline.join {
                LineJoin::Round => "round",
                LineJoin::Bevel => "bevel",
                _ => "miter",
            };
            let (stroke, width) = (paint("stroke", outline.colour), outline.width);
            let target = if outline.is_behind {
                &mut *svg
            } else {
                &mut in_front
            };
            _ = write!(
                target,
                "<path fill=\"none\" {stroke} stroke-width=\"{width}\" stroke-linejoin=\"{join}\" d=\"{path}\"/>"
            );
        }
    }
    _ = writeln!(svg, "{in_front}</g>");
}

fn paint(property: &str, [red, green, blue, alpha]: Colour) -> String {
    let colour = format!("{property}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if alpha == 255 {
        colour
    } else {
        format!(
            "{colour} {property}-opacity=\"{}\"",
            rounded(f32::from(alpha) / 255.0)
        )
    }
}

fn path(run: &Run, lean: Transform) -> String {
    let mut data = String::new();
    let outlines = run.positions().filter_map(|(glyph, x, y)| {
        run.font
            .outline(glyph.id)?
            .transform(lean.pre_translate(x, y).pre_scale(run.size, run.size))
    });
    for outline in outlines {
        for segment in outline.segments() {
            let (command, points): (char, &[Point]) = match segment {
                PathSegment::MoveTo(to) => ('M', &[to]),
                PathSegment::LineTo(to) => ('L', &[to]),
                PathSegment::QuadTo(control, to) => ('Q', &[control, to]),
                PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
                PathSegment::Close => ('Z', &[]),
            };
            data.push(command);
            for (index, point) in points.iter().enumerate() {
                _ = write!(
                    data,
                    "{}{} {}",
                    if index == 0 { "" } else { " " },
                    rounded(point.x),
                    rounded(point.y)
                );
            }
        }
    }
    data
}

fn rounded(number: f32) -> f32 {
    (number * 1e4).round() / 1e4
}
