//! Respells the values of today's CSS, and of editors, as usvg reads them.

use color::{ColorSpaceTag, DynamicColor, HueDirection, Srgb};

use super::css;

const COLOURS: [&str; 8] = [
    "fill",
    "stroke",
    "color",
    "stop-color",
    "flood-color",
    "lighting-color",
    "background-color",
    "background",
];
/// Colours made of colours.
const DEEPEST_MIX: usize = 8;

/// The value in plain SVG, if it is not that already and can be.
pub(in crate::template) fn plain(name: &str, value: &str) -> Option<String> {
    let value = value.trim();
    match name {
        _ if value.contains("{{") => None,
        _ if is_unreadable_colour(name, value) => paint(name, value),
        "transform" | "gradientTransform" | "patternTransform" => {
            let is_plain = value.parse::<svgtypes::Transform>().is_ok();
            (!is_plain).then(|| transform(value))?
        }
        "d" => Some(call(value, "path")?.trim().trim_matches(['"', '\'']).into()),
        "x" | "y" | "width" | "height" | "r" | "rx" | "ry" | "stroke-width" | "font-size" => {
            let ems: f64 = value.strip_suffix("rem")?.parse().ok()?;
            Some((ems * 16.0).to_string())
        }
        _ => None,
    }
}

pub(super) fn is_unreadable_colour(name: &str, value: &str) -> bool {
    COLOURS.contains(&name) && svgtypes::Paint::from_str(value).is_err()
}

/// The arguments, if `text` is a call of this function.
fn call<'a>(text: &'a str, function: &str) -> Option<&'a str> {
    text.strip_prefix(function)?
        .strip_prefix('(')?
        .strip_suffix(')')
}

fn paint(name: &str, value: &str) -> Option<String> {
    // A colour in a printer's inks follows the colour for the screen.
    let inks = ["icc-color(", "icc-named-color(", "device-cmyk(", "cielab("];
    let end = inks.iter().filter_map(|it| value.find(it)).min();
    let value = value[..end.unwrap_or(value.len())].trim();
    if svgtypes::Paint::from_str(value).is_ok() {
        return Some(value.into());
    }
    if value.starts_with("url(") {
        let (address, fallback) = css::bracketed(&value[3..]);
        return Some(format!("url({address}) {}", hex(fallback)?));
    }
    Some(match (&*value.to_ascii_lowercase(), name) {
        ("currentcolor", _) => "currentColor".into(),
        ("none", _) | ("initial", "stroke" | "background" | "background-color") => "none".into(),
        ("initial", _) => "black".into(),
        ("unset" | "revert", "fill" | "stroke" | "color") => "inherit".into(),
        _ => hex(value)?,
    })
}

fn hex(text: &str) -> Option<String> {
    let colour = colour(text, 0)?.to_alpha_color::<Srgb>().to_rgba8();
    let [red, green, blue, alpha] = colour.to_u8_array();
    Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
}

fn colour(text: &str, depth: usize) -> Option<DynamicColor> {
    let text = Some(text.trim()).filter(|_| depth < DEEPEST_MIX)?;
    if let Some(both) = call(text, "light-dark") {
        return colour(css::split(both, ',').next()?, depth + 1);
    }
    let Some(mix) = call(text, "color-mix") else {
        return color::parse_color(text).ok();
    };
    let [space, first, second] = css::split(mix, ',').collect::<Vec<_>>()[..] else {
        return None;
    };
    let space: ColorSpaceTag = space.trim().strip_prefix("in ")?.trim().parse().ok()?;
    let part = |text: &str| {
        let (shares, words): (Vec<_>, Vec<_>) =
            css::split(text, ' ').partition(|it| it.ends_with('%'));
        let share = shares
            .first()
            .map(|it| it.trim_end_matches('%').parse::<f32>());
        Some((colour(&words.concat(), depth + 1)?, share.transpose().ok()?))
    };
    let ((first, a), (second, b)) = (part(first)?, part(second)?);
    let a = a.unwrap_or(100.0 - b.unwrap_or(50.0));
    let b = b.unwrap_or(100.0 - a);
    let total = Some(a + b).filter(|total| *total > 0.0)?;
    let mixed = first.interpolate(second, space, HueDirection::Shorter);
    Some(
        mixed
            .eval(b / total)
            .multiply_alpha(total.min(100.0) / 100.0),
    )
}

/// CSS gives its numbers units, and has a function for each axis.
fn transform(mut rest: &str) -> Option<String> {
    let mut plain = String::new();
    while let Some(at) = rest.find('(') {
        let name = rest[..at].trim_matches([' ', ',']).to_ascii_lowercase();
        let inside;
        (inside, rest) = css::bracketed(&rest[at..]);
        let words = inside.split([',', ' ']).filter(|word| !word.is_empty());
        let number = |word: &str| match word.strip_suffix('%') {
            Some(share) if name.starts_with("scale") => Some(share.parse::<f64>().ok()? / 100.0),
            Some(_) => None,
            None => (word
                .parse::<svgtypes::Angle>()
                .ok()
                .map(|it| it.to_degrees()))
            .or_else(|| crate::pictures::user_units(word, 0.0, 16.0).map(f64::from)),
        };
        let tan = |degrees: &f64| degrees.to_radians().tan();
        plain += &match (&*name, &words.map(number).collect::<Option<Vec<_>>>()?[..]) {
            ("translate" | "translatex", [x]) => format!("translate({x})"),
            ("translatey", [y]) => format!("translate(0 {y})"),
            ("translate", [x, y]) | ("translate3d", [x, y, _]) => format!("translate({x} {y})"),
            ("translatez", [_]) => "translate(0)".into(),
            ("scale", [both]) => format!("scale({both})"),
            ("scalex", [x]) => format!("scale({x} 1)"),
            ("scaley", [y]) => format!("scale(1 {y})"),
            ("scale", [x, y]) | ("scale3d", [x, y, _]) => format!("scale({x} {y})"),
            ("rotate" | "rotatez", [angle]) => format!("rotate({angle})"),
            ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
            ("skewy", [angle]) => format!("skewY({angle})"),
            ("skew", [x, y]) => format!("matrix(1 {} {} 1 0 0)", tan(y), tan(x)),
            ("matrix", [a, b, c, d, e, f]) => format!("matrix({a} {b} {c} {d} {e} {f})"),
            _ => return None,
        };
    }
    Some(plain).filter(|plain| !plain.is_empty() && rest.trim().is_empty())
}
