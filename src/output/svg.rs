//! Standalone SVG. Text becomes outlines, so it looks the same where the fonts are not installed.

use std::fmt::Write;

use base64::Engine;
use usvg::tiny_skia_path::{LineJoin, Path};
use usvg::{ImageKind, Transform, WriteOptions};

use crate::base::diagnostic::Diagnostic;
use crate::base::units::{Length, Rect};
use crate::pictures::Picture;
use crate::scene::{Drawing, Layer, Page, Pen, PlacedFace, as_svg, mapped, matrix, path_data};
use crate::template::escape;

/// Marks the ids that usvg writes. A deck's own text cannot hold it.
const ID_MARK: &str = "\u{1}";

pub(crate) fn encode(page: &Page, title: &str) -> Result<String, Diagnostic> {
    let area = Rect::at_origin(page.size);
    let (width, height) = (area.width().to_f32(), area.height().to_f32());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {width} {height}\">\n<title>",
        rounded(area.width().to_mm() as f32),
        rounded(area.height().to_mm() as f32),
    );
    escape(title, &mut svg);
    let paper = match page.uncut() {
        Some((edge, _)) => format!("path d=\"{}\"", path_data(&edge)),
        None => format!("rect width=\"{width}\" height=\"{height}\""),
    };
    _ = writeln!(svg, "</title>\n<{paper} fill=\"#fff\"/>");
    let mut writer = Writer {
        svg,
        page: area,
        count: 0,
    };
    writer.layers(&page.layers, Transform::identity())?;
    Ok(writer.svg + "</svg>\n")
}

struct Writer {
    svg: String,
    page: Rect,
    /// Of the layers so far, which keeps their ids apart.
    count: usize,
}

impl Writer {
    fn layers(&mut self, layers: &[Layer], outer: Transform) -> Result<(), Diagnostic> {
        for layer in layers {
            let mut group = String::from("<g");
            let body = match layer {
                Layer::Art { drawing, .. } => art(drawing, self.count)?,
                Layer::Picture { picture, .. } => image(picture)?,
                Layer::Path { marks, .. } => {
                    paths(marks.iter().filter_map(|it| Some((it.outline()?, it.pen))))
                }
                Layer::Text(text) => {
                    group.push_str(" role=\"img\" aria-label=\"");
                    escape(text.text.trim(), &mut group);
                    group.push('"');
                    paths(text.outlines())
                }
                Layer::Face(placed) => {
                    self.face(placed, outer)?;
                    continue;
                }
            };
            let transform = matrix(outer.pre_concat(layer.transform()));
            _ = writeln!(self.svg, "{group} transform=\"{transform}\">{body}</g>");
            self.count += 1;
        }
        Ok(())
    }

    fn face(&mut self, placed: &PlacedFace, outer: Transform) -> Result<(), Diagnostic> {
        let clip = mapped(placed.clip.to_f32(), outer).unwrap_or_default();
        let is_clipped = !clip.contains(self.page) && placed.may_spill();
        let [x, y, width, height] =
            [clip.left, clip.top, clip.width(), clip.height()].map(Length::to_f32);
        let rect = is_clipped
            .then(|| format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}""#));
        let mask = placed.mask.clone().and_then(|mask| mask.transform(outer));
        let mask = mask.map(|mask| format!(r#"path d="{}""#, path_data(&mask)));
        let clips = Vec::from_iter(rect.into_iter().chain(mask));
        for shape in &clips {
            let id = format!("layer{}-clip", self.count);
            _ = writeln!(
                self.svg,
                "<clipPath id=\"{id}\"><{shape}/></clipPath>\
                 <g clip-path=\"url(#{id})\">"
            );
            self.count += 1;
        }
        self.layers(&placed.face.layers, outer.pre_concat(placed.transform))?;
        self.svg.push_str(&"</g>\n".repeat(clips.len()));
        Ok(())
    }
}

fn art(drawing: &Drawing, index: usize) -> Result<String, Diagnostic> {
    let mut fault = None;
    let tree = drawing.with_pictures(|shown| {
        // A picture that is hidden does not leave the deck.
        shown.area(0.0)?;
        let file = shown.picture.portable();
        file.map_err(|found| fault = Some(shown.blame(found))).ok()
    });
    fault.map_or(Ok(()), Err)?;
    let tree = tree.as_ref().unwrap_or(&drawing.tree);
    let options = WriteOptions {
        id_prefix: Some(ID_MARK.into()),
        coordinates_precision: 4,
        indent: usvg::Indent::None,
        ..WriteOptions::default()
    };
    let written = as_svg(tree, &options);
    // usvg numbers each drawing's definitions from 1, so they get a prefix. The author's ids stay.
    let (definitions, body) = written.split_at(written.rfind("</defs>").unwrap_or_default());
    let body = body.replace(&format!("id=\"{ID_MARK}"), "id=\"");
    Ok(format!("{definitions}{body}").replace(ID_MARK, &format!("layer{index}-")))
}

fn image(picture: &Picture) -> Result<String, Diagnostic> {
    let (kind, file) = match picture.portable()? {
        ImageKind::JPEG(file) => ("jpeg", file),
        ImageKind::GIF(file) => ("gif", file),
        ImageKind::WEBP(file) => ("webp", file),
        ImageKind::PNG(file) => ("png", file),
        ImageKind::SVG(_) => return Ok(String::new()),
    };
    let data = base64::engine::general_purpose::STANDARD.encode(&*file);
    let (width, height) = picture.pixels;
    Ok(format!(
        r#"<image width="{width}" height="{height}" xlink:href="data:image/{kind};base64,{data}"/>"#
    ))
}

fn paths(paths: impl Iterator<Item = (Path, Pen)>) -> String {
    let element = |(path, pen)| format!("<path {} d=\"{}\"/>", paint(pen), path_data(&path));
    paths.map(element).collect()
}

fn paint(pen: Pen) -> String {
    let property = pen.stroke().map_or("fill", |_| "stroke");
    let [red, green, blue, alpha] = pen.shade().colour();
    let mut paint = format!("{property}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if alpha < 255 {
        let opacity = rounded(f32::from(alpha) / 255.0);
        _ = write!(paint, " {property}-opacity=\"{opacity}\"");
    }
    let Pen::Stroke(stroke) = pen else {
        return paint;
    };
    if let Some([dash, gap]) = stroke.dash {
        _ = write!(
            paint,
            " stroke-dasharray=\"{} {}\"",
            dash.to_f32(),
            gap.to_f32()
        );
    }
    if stroke.miter_limit != 4.0 {
        _ = write!(paint, " stroke-miterlimit=\"{}\"", stroke.miter_limit);
    }
    let join = match stroke.join {
        LineJoin::Round => "round",
        LineJoin::Bevel => "bevel",
        _ => "miter",
    };
    let width = stroke.width.to_f32();
    format!("fill=\"none\" {paint} stroke-width=\"{width}\" stroke-linejoin=\"{join}\"")
}

fn rounded(number: f32) -> f32 {
    (number * 1e4).round() / 1e4
}
