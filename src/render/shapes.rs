//! Fills and strokes one shape.

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, GradientStop, Pixmap, PixmapMut, Shader, SpreadMode,
};
use usvg::{BaseGradient, Opacity, Paint, PaintOrder, Path, Rect, Transform};

use super::tile::{Content, Tile};
use super::window::shown;

pub(super) fn paints(shape: &Path) -> impl Iterator<Item = &Paint> {
    let fill = shape.fill().map(usvg::Fill::paint);
    fill.into_iter()
        .chain(shape.stroke().map(usvg::Stroke::paint))
}

pub(super) fn has_pattern(shape: &Path) -> bool {
    paints(shape).any(|paint| matches!(paint, Paint::Pattern(_)))
}

pub(super) fn paint(
    shape: &Path,
    at: Transform,
    pixmap: &mut PixmapMut,
    content: Content,
) -> Option<()> {
    let window = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?;
    let area = shown(shape.stroke_bounding_box(), at, window).filter(|_| shape.is_visible())?;
    let mut ink = |is_stroke: bool| {
        let (paint, opacity) = match is_stroke {
            true => shape.stroke().map(|it| (it.paint(), it.opacity()))?,
            false => shape.fill().map(|it| (it.paint(), it.opacity()))?,
        };
        let tile_pixels: Pixmap;
        let shader = match paint {
            Paint::Pattern(pattern) => {
                let tile = Tile::of(pattern, at, Some(area))?;
                tile_pixels = tile.painted(pattern.root(), content)?;
                let (spread, quality) = (SpreadMode::Repeat, FilterQuality::Bicubic);
                let pixels = tile_pixels.as_ref();
                tiny_skia::Pattern::new(pixels, spread, quality, opacity.get(), tile.placing)
            }
            _ => shader(paint, opacity)?,
        };
        let paint = tiny_skia::Paint {
            shader,
            anti_alias: shape.rendering_mode().use_shape_antialiasing(),
            ..Default::default()
        };
        if is_stroke {
            let stroke = shape.stroke()?.to_tiny_skia();
            pixmap.stroke_path(shape.data(), &paint, &stroke, at, None);
        } else if shape.data().bounds().to_non_zero_rect().is_some() {
            let rule = match shape.fill()?.rule() {
                usvg::FillRule::NonZero => FillRule::Winding,
                usvg::FillRule::EvenOdd => FillRule::EvenOdd,
            };
            pixmap.fill_path(shape.data(), &paint, rule, at, None);
        }
        Some(())
    };
    let is_stroke_behind = shape.paint_order() == PaintOrder::StrokeAndFill;
    ink(is_stroke_behind);
    ink(!is_stroke_behind);
    Some(())
}

/// For a colour or a gradient.
pub(crate) fn shader(paint: &Paint, opacity: Opacity) -> Option<Shader<'static>> {
    let colour = |usvg::Color { red, green, blue }, opacity: Opacity| {
        tiny_skia::Color::from_rgba8(red, green, blue, opacity.to_u8())
    };
    let parts = |gradient: &BaseGradient| {
        let stop = |stop: &usvg::Stop| {
            let colour = colour(stop.color(), stop.opacity() * opacity);
            GradientStop::new(stop.offset().get(), colour)
        };
        let spread = match gradient.spread_method() {
            usvg::SpreadMethod::Pad => SpreadMode::Pad,
            usvg::SpreadMethod::Reflect => SpreadMode::Reflect,
            usvg::SpreadMethod::Repeat => SpreadMode::Repeat,
        };
        (gradient.stops().iter().map(stop).collect(), spread)
    };
    match paint {
        Paint::Color(flat) => Some(Shader::SolidColor(colour(*flat, opacity))),
        Paint::LinearGradient(it) => {
            let (stops, spread) = parts(it);
            let (start, end) = ((it.x1(), it.y1()).into(), (it.x2(), it.y2()).into());
            tiny_skia::LinearGradient::new(start, end, stops, spread, it.transform())
        }
        Paint::RadialGradient(it) => {
            let (stops, spread) = parts(it);
            let (focus, centre) = ((it.fx(), it.fy()).into(), (it.cx(), it.cy()).into());
            let (from, to) = (it.fr().get(), it.r().get());
            tiny_skia::RadialGradient::new(focus, from, centre, to, stops, spread, it.transform())
        }
        Paint::Pattern(_) => None,
    }
}
