//! Draws the QR code that an `href` of `qr:` asks for.

use std::fmt::Write;
use std::sync::Arc;

use qrcodegen::{QrCode, QrCodeEcc};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{Node, Parts, QR_CODE};

pub(super) const SCHEME: &str = "qr:";
/// The blank modules that a reader needs on every side.
const QUIET_ZONE: i32 = 4;
/// What the largest code holds, with the correction of errors that a handled card needs.
const MOST_BYTES: usize = 2331;

/// An `svg` element with a unit for each module, in the `color` of `image`.
pub(super) fn drawing(text: &str, image: &Parts) -> Result<Arc<Node>, Diagnostic> {
    if text.is_empty() {
        return Err(
            Diagnostic::error(Code::SvgValue, "this QR code has no text")
                .hint("fill the field in, or leave the element out with `data-if`"),
        );
    }
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).map_err(|_| {
        let cause = format!("this text is too long for a QR code, which holds {MOST_BYTES} bytes");
        Diagnostic::error(Code::Limit, cause)
            .note(format!("it has {} bytes", text.len()))
            .hint("shorten it, or put it on the web and give its address")
    })?;
    // One path, so that no seams show between the modules.
    let mut dark = String::new();
    for y in 0..code.size() {
        let starts = |x: &i32| code.get_module(*x, y) && !code.get_module(x - 1, y);
        for x in (0..code.size()).filter(starts) {
            let run = (x..).take_while(|x| code.get_module(*x, y)).count();
            let (x, y) = (x + QUIET_ZONE, y + QUIET_ZONE);
            _ = write!(dark, "M{x} {y}h{run}v1h-{run}z");
        }
    }
    let (side, place) = (code.size() + 2 * QUIET_ZONE, &image.place);
    let square = |name| {
        Parts::new(name, place)
            .with("width", side)
            .with("height", side)
    };
    let modules = Parts::new("path", place)
        .with("d", dark)
        .with("fill", image.get("color").unwrap_or("black"))
        .with(
            "id",
            format!("{QR_CODE}{}", image.clone().build().own_key.short()),
        );
    Ok(square("svg")
        .holding(square("rect").with("fill", "white").build())
        .holding(modules.build())
        .build())
}
