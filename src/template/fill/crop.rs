//! Chooses the part of a picture that shows in its frame, from `data-focus` and `data-zoom`.

use svgtypes::{Align, AspectRatio, ViewBox};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{Parts, user_units};

pub(super) const CROPPING: [&str; 2] = ["data-focus", "data-zoom"];
/// The view box of the whole picture, kept so that a frame which changes size is cropped afresh.
const WHOLE: &str = "data-whole";
const ZOOMS: std::ops::RangeInclusive<f32> = 0.01..=100.0;

pub(super) fn is_cropped(image: &Parts) -> bool {
    CROPPING.iter().any(|name| image.get(name).is_some())
}

/// Narrows the view box of the `svg` element that frames a picture. `view` is what 100% means.
pub(in crate::template) fn cropped(
    frame: Parts,
    view: Option<(f32, f32)>,
) -> Result<Parts, Diagnostic> {
    let written = frame.get(WHOLE).or(frame.get("viewBox"));
    let Some(written) = written.filter(|_| is_cropped(&frame)).map(str::to_owned) else {
        return Ok(frame);
    };
    let focus = focus(frame.get("data-focus").unwrap_or_default())?;
    let zoom = zoom(frame.get("data-zoom").unwrap_or_default())?;
    let side = |name, whole: Option<f32>| match frame.get(name).unwrap_or_default() {
        share if share.ends_with('%') && whole.is_none() => Err(Diagnostic::error(
            Code::SvgValue,
            format!("a cropped picture's `{name}` cannot be a percentage here"),
        )
        .hint("give it in the drawing's own units")),
        length => Ok(user_units(length, whole.unwrap_or_default(), 16.0).unwrap_or_default()),
    };
    let (across, down) = view.unzip();
    let (width, height) = (side("width", across)?, side("height", down)?);
    let whole = written.parse::<ViewBox>().ok();
    let Some(whole) = whole.filter(|_| width > 0.0 && height > 0.0) else {
        return Ok(frame);
    };
    let [left, top, across, down] = [whole.x, whole.y, whole.w, whole.h].map(|it| it as f32);
    let aspect = frame.get("preserveAspectRatio");
    let aspect = aspect.and_then(|text| text.parse::<AspectRatio>().ok());
    // Editors write `none` on every picture that they import, so it says nothing.
    let aspect = aspect.filter(|aspect| aspect.align != Align::None);
    let scale = zoom
        * match aspect {
            Some(AspectRatio { slice: false, .. }) => (width / across).min(height / down),
            _ => (width / across).max(height / down),
        };
    let shares = aspect.map_or([0.5; 2], |aspect| shares_of(aspect.align));
    let start = |axis: usize, whole: f32, shown: f32| match focus[axis] {
        Some(point) if shown < whole => (point * whole - shown / 2.0).clamp(0.0, whole - shown),
        _ => (whole - shown) * shares[axis],
    };
    let (width, height) = (width / scale, height / scale);
    let (x, y) = (left + start(0, across, width), top + start(1, down, height));
    Ok(frame
        .with("viewBox", format!("{x} {y} {width} {height}"))
        .with(WHOLE, written))
}

/// The shares of the spare width and height that go before what is aligned.
pub(in crate::template) fn shares_of(align: Align) -> [f32; 2] {
    match align {
        Align::None | Align::XMinYMin => [0.0, 0.0],
        Align::XMidYMin => [0.5, 0.0],
        Align::XMaxYMin => [1.0, 0.0],
        Align::XMinYMid => [0.0, 0.5],
        Align::XMidYMid => [0.5, 0.5],
        Align::XMaxYMid => [1.0, 0.5],
        Align::XMinYMax => [0.0, 1.0],
        Align::XMidYMax => [0.5, 1.0],
        Align::XMaxYMax => [1.0, 1.0],
    }
}

/// A point of the picture, in shares of its width and height, as far as it is given.
fn focus(written: &str) -> Result<[Option<f32>; 2], Diagnostic> {
    let fault = || {
        wrong("data-focus", written).hint(
            "give a point of the picture from its left and top, such as `30% 10%` or `top right`",
        )
    };
    let plain = written.to_lowercase();
    let plain = plain
        .replace(['\u{a0}', '\u{202f}'], " ")
        .replace(", ", " ");
    // `30 %` is how much of Europe writes it, but `30% %` has an empty field.
    let mut words: Vec<String> = Vec::new();
    for word in plain.replace("%,", "% ").split_whitespace() {
        match words.last_mut() {
            Some(last) if word == "%" && last.ends_with(|c: char| c.is_ascii_digit()) => {
                last.push('%')
            }
            _ => words.push(word.into()),
        }
    }
    if words.len() > 2 {
        return Err(fault());
    }
    words.resize(2, String::new());
    if matches!(&*words[0], "top" | "bottom") || matches!(&*words[1], "left" | "right") {
        words.swap(0, 1);
    }
    let along = |word: &str, [start, end]: [&str; 2]| match word {
        "" | "%" => Ok(None),
        "center" | "centre" | "middle" => Ok(Some(0.5)),
        _ if word == start => Ok(Some(0.0)),
        _ if word == end => Ok(Some(1.0)),
        _ => (share(word).filter(|share| (0.0..=1.0).contains(share)))
            .map(Some)
            .ok_or_else(fault),
    };
    Ok([
        along(&words[0], ["left", "right"])?,
        along(&words[1], ["top", "bottom"])?,
    ])
}

fn zoom(written: &str) -> Result<f32, Diagnostic> {
    if matches!(written.trim(), "" | "%") {
        return Ok(1.0);
    }
    share(written)
        .filter(|zoom| ZOOMS.contains(zoom))
        .ok_or_else(|| {
            wrong("data-zoom", written).hint("give a factor from 0.01 to 100, such as `1.4`")
        })
}

/// `0.3`, `0,3` or `30%`.
fn share(text: &str) -> Option<f32> {
    let text = text.trim().replace(',', ".");
    match text.strip_suffix('%') {
        Some(percent) => Some(percent.trim().parse::<f32>().ok()? / 100.0),
        None => text.parse().ok(),
    }
}

fn wrong(name: &str, value: &str) -> Diagnostic {
    let shown: String = value.chars().take(80).collect();
    Diagnostic::error(Code::SvgValue, format!("`{shown}` cannot be a `{name}`")).about(value)
}
