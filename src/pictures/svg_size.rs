//! How large an SVG says that it is.

use svgtypes::{Length, LengthUnit, ViewBox};

pub(crate) struct SvgSize {
    /// Width and height in user units, 96 to the inch.
    pub page: (f32, f32),
    /// Left, top, width and height of the view box.
    pub view: [f32; 4],
    /// Whether the page is given in a unit of print, and not in pixels.
    pub is_physical: bool,
}

impl SvgSize {
    /// Reads the attributes of an `svg` element. A missing side follows from the view box.
    pub fn read<T: AsRef<str>>(attribute: impl Fn(&str) -> Option<T>) -> Option<Self> {
        use LengthUnit::*;
        let view = attribute("viewBox").and_then(|text| text.as_ref().parse::<ViewBox>().ok());
        let view = view.map(|view| [view.x, view.y, view.w, view.h].map(|number| number as f32));
        let [width, height] = ["width", "height"].map(|name| {
            let length = attribute(name)?.as_ref().trim().parse::<Length>().ok();
            length.filter(|length| length.unit != Percent)
        });
        let is_physical =
            (width.or(height)).is_some_and(|side| matches!(side.unit, In | Cm | Mm | Pt | Pc));
        let units = |side: Option<Length>| in_user_units(side?, 0.0, 16.0);
        let page = match (units(width), units(height), view) {
            (Some(width), Some(height), _) => (width, height),
            (Some(width), _, Some([_, _, w, h])) => (width, width * h / w),
            (_, Some(height), Some([_, _, w, h])) => (height * w / h, height),
            (_, _, view) => (view?[2], view?[3]),
        };
        let view = view.unwrap_or([0.0, 0.0, page.0, page.1]);
        let sides = [page.0, page.1, view[2], view[3]];
        (sides.iter().all(|side| *side > 1e-6 && *side < 1e9)).then_some(Self {
            page,
            view,
            is_physical,
        })
    }
}

/// A length in user units. A percentage is of `whole`, and an em is `em`.
pub(crate) fn user_units(text: &str, whole: f32, em: f32) -> Option<f32> {
    in_user_units(text.trim().parse().ok()?, whole, em)
}

pub(crate) fn in_user_units(length: Length, whole: f32, em: f32) -> Option<f32> {
    use LengthUnit::*;
    let unit = match length.unit {
        None | Px => 1.0,
        Em => em,
        Ex => em / 2.0,
        In => 96.0,
        Cm => 96.0 / 2.54,
        Mm => 96.0 / 25.4,
        Pt => 96.0 / 72.0,
        Pc => 16.0,
        Percent => whole / 100.0,
    };
    Some(length.number as f32 * unit).filter(|units| units.is_finite())
}
