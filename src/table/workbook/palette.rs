//! The colours that an XLSX file names by number. calamine works them out only for whole cells.

use color::{Hsl, OpaqueColor, Srgb};
use quick_xml::events::BytesStart;

use super::xml::attribute;

/// Excel's old palette, from its colour 8 on. The first eight are also its colours 0 to 7.
const INDEXED: [u32; 56] = [
    0x000000, 0xffffff, 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff, 0x800000,
    0x008000, 0x000080, 0x808000, 0x800080, 0x008080, 0xc0c0c0, 0x808080, 0x9999ff, 0x993366,
    0xffffcc, 0xccffff, 0x660066, 0xff8080, 0x0066cc, 0xccccff, 0x000080, 0xff00ff, 0xffff00,
    0x00ffff, 0x800080, 0x800000, 0x008080, 0x0000ff, 0x00ccff, 0xccffff, 0xccffcc, 0xffff99,
    0x99ccff, 0xff99cc, 0xcc99ff, 0xffcc99, 0x3366ff, 0x33cccc, 0x99cc00, 0xffcc00, 0xff9900,
    0xff6600, 0x666699, 0x969696, 0x003366, 0x339966, 0x003300, 0x333300, 0x993300, 0x993366,
    0x333399, 0x333333,
];
const THEME_COLOURS: usize = 12;

/// A theme's colours, in the order of its file.
#[derive(Default)]
pub(super) struct Palette(Vec<u32>);

impl Palette {
    /// Takes each element of the theme's file in turn. Its colour scheme comes first.
    pub fn note(&mut self, element: &BytesStart) {
        let name = match element.local_name().as_ref() {
            _ if self.0.len() == THEME_COLOURS => return,
            "srgbClr" => "val",
            "sysClr" => "lastClr",
            _ => return,
        };
        self.0.push(hexadecimal(element, name).unwrap_or(0));
    }

    /// The colour of a `<color>`, unless it is automatic.
    pub fn colour(&self, element: &BytesStart) -> Option<[u8; 3]> {
        let number = |name| attribute(element, name)?.parse::<usize>().ok();
        // Cells count the light colour of each of the first two pairs before the dark one.
        let themed = || number("theme").and_then(|at| self.0.get(if at < 4 { at ^ 1 } else { at }));
        let indexed =
            || number("indexed").and_then(|at| INDEXED.get(at.checked_sub(8).unwrap_or(at)));
        let rgb = hexadecimal(element, "rgb").or_else(|| themed().or_else(indexed).copied())?;
        let [_, red, green, blue] = rgb.to_be_bytes();
        let tint = attribute(element, "tint").and_then(|tint| tint.parse::<f32>().ok());
        let Some(tint) = tint.filter(|tint| tint.abs() <= 1.0) else {
            return Some([red, green, blue]);
        };
        let mut shade = OpaqueColor::<Srgb>::from_rgb8(red, green, blue).convert::<Hsl>();
        let lightness = &mut shade.components[2];
        *lightness = *lightness * (1.0 - tint.abs()) + 100.0 * tint.max(0.0);
        let shade = shade.to_rgba8();
        Some([shade.r, shade.g, shade.b])
    }
}

fn hexadecimal(element: &BytesStart, name: &str) -> Option<u32> {
    u32::from_str_radix(&attribute(element, name)?, 16).ok()
}
