//! Makes a finished picture's bleed by mirroring it. The very edge is often a cut line or a sliver of
//! the next card, so the mirror stands a little inside it.

use std::ops::Range;
use std::sync::Arc;

use usvg::Transform;

use super::border::{Border, PLACES};
use super::corners;
use crate::base::units::{Length, Point, Rect, Size};
use crate::pictures::{Model, Picture, Pixels};
use crate::scene::{Layer, Mark, Pen, Shade};
use crate::template::bleed::Edges;

/// Without an `inset`, this much of the edge stays on the card but is not mirrored.
pub(super) const UNTRUSTED: Length = Length::mm(0.35);
const WHITE: [u8; 4] = [255; 4];

/// Measures are in the pixels of the picture, from its corner.
struct Mirror<'a> {
    edges: &'a Edges,
    size: [i32; 2],
    /// How much of the edge is painted over. It is never none, or a seam would show.
    dropped: i32,
    /// How far in the first pixel lies that is mirrored.
    trusted: i32,
    radii: [f32; 4],
    /// At the near and the far end of each axis.
    borders: [[Border; 2]; 2],
}

/// What to lay over a picture to give it `wanted` of bleed, unless that would all be blank paper.
pub(in crate::template) fn mirrored(
    edges: &Edges,
    size: Size,
    wanted: Length,
    inset: Option<Length>,
) -> Option<Layer> {
    let pitch = edges.pitch(size);
    let pixels = |length: Length| (length.to_f32() / pitch[0].min(pitch[1])).ceil() as i32;
    let [width, height] = [edges.pixmap.width(), edges.pixmap.height()].map(|side| side as i32);
    let trusted = pixels(inset.unwrap_or(UNTRUSTED)).clamp(1, (width.min(height) / 4).max(1));
    let reach = (pixels(wanted) - edges.margin).max(0) + 1;
    let dropped = if inset.is_some() { trusted } else { 1 };
    let border = |axis: usize, is_far: bool| {
        let (length, breadth) = ([width, height][axis], [height, width][axis]);
        let depths = [trusted, trusted + dropped + reach];
        Border::find(depths, Length::pt(pitch[axis].into()), |place, depth| {
            // The ends are left out, since corners may be round.
            let across = breadth * (place + PLACES / 4) / (PLACES + PLACES / 2);
            let at = if is_far { length - 1 - depth } else { depth };
            let [x, y] = if axis == 0 {
                [at, across]
            } else {
                [across, at]
            };
            edges
                .pixmap
                .pixel(x.clamp(0, width - 1) as u32, y.clamp(0, height - 1) as u32)
        })
    };
    let mirror = Mirror {
        edges,
        size: [width, height],
        borders: [0, 1].map(|axis| [false, true].map(|is_far| border(axis, is_far))),
        dropped,
        trusted,
        radii: match edges.margin {
            0 => corners::radii(
                &edges.pixmap,
                pixels(Length::mm(100.0)) as f32 / 100.0,
                trusted,
            ),
            _ => [0.0; 4],
        },
    };
    let near = |length: i32| -reach..length;
    let far = |side: i32, length: i32| side - length..side + reach;
    let (across, down) = (near(width + reach), near(height + reach));
    let notches = (0..4).filter(|at| mirror.radii[*at] > 0.0).map(|at| {
        let side = mirror.radii[at].ceil() as i32;
        let span = |is_near: bool, whole: i32| {
            if is_near {
                0..side
            } else {
                whole - side..whole
            }
        };
        (span(at % 2 == 0, width), span(at < 2, height))
    });
    let strips = [
        (near(mirror.dropped), down.clone()),
        (far(width, mirror.dropped), down),
        (across.clone(), near(mirror.dropped)),
        (across, far(height, mirror.dropped)),
    ];
    let margin = edges.margin as f32;
    let to_face = Transform::from_scale(pitch[0], pitch[1]).pre_translate(-margin, -margin);
    let patches = (notches.chain(strips))
        .filter_map(|(columns, rows)| mirror.patch(columns, rows, inset.is_some()))
        .map(|patch| patch.moved(to_face));
    let patches = Vec::from_iter(patches);
    (!patches.is_empty())
        .then(|| Layer::clipped(patches, size, Rect::at_origin(size).grown(wanted)))
}

impl Mirror<'_> {
    /// White is left to the paper, unless it has an edge to hide.
    fn patch(&self, columns: Range<i32>, rows: Range<i32>, hides: bool) -> Option<Layer> {
        let (width, height) = (columns.len(), rows.len());
        let mut colours = Vec::with_capacity(width * height);
        for y in rows.clone() {
            colours.extend(columns.clone().map(|x| self.colour(x, y)));
        }
        let corner = Transform::from_translate(columns.start as f32, rows.start as f32);
        let first = *colours.first()?;
        if first[3] == 255 && colours.iter().all(|colour| *colour == first) {
            let [width, height] = [width, height].map(|side| Length::pt(side as f64));
            let area = Rect::new(Point::default(), Size::new(width, height));
            let pen = Pen::Fill(Shade::rgb([first[0], first[1], first[2]]));
            let flat = Layer::marks(vec![Mark::rects(pen, [area])]);
            return (hides || first != WHITE).then(|| flat.moved(corner));
        }
        let pixels = Pixels {
            width: width as u32,
            height: height as u32,
            is_opaque: colours.iter().all(|colour| colour[3] == 255),
            samples: colours.into_flattened(),
            model: Model::Rgb,
            profile: None,
        };
        Some(Layer::Picture {
            picture: Arc::new(Picture::of_pixels("bleed", &pixels)?),
            transform: corner,
        })
    }

    /// It is clear where the picture stays as it is.
    fn colour(&self, x: i32, y: i32) -> [u8; 4] {
        let folded = [self.folded(x, 0), self.folded(y, 1)];
        let (source, is_in_notch) = self.out_of_notch(folded);
        let pixel = self.edges.pixmap.pixel(source[0] as u32, source[1] as u32);
        let opacity = if is_in_notch || folded != [x, y] {
            255
        } else {
            0
        };
        pixel.map_or(WHITE, |it| [it.red(), it.green(), it.blue(), opacity])
    }

    /// The place that a mirror at each end of an axis shows.
    fn folded(&self, at: i32, axis: usize) -> i32 {
        let last = self.size[axis] - 1;
        let depth = at.min(last - at);
        if depth >= self.dropped {
            return at;
        }
        let is_far = at >= last - at;
        let border = self.borders[axis][usize::from(is_far)];
        let depth = border
            .folded(self.trusted + self.dropped - 1 - depth)
            .min(last / 2);
        if is_far { last - depth } else { depth }
    }

    /// A place beyond a rounded corner takes the colour of the border beside it.
    fn out_of_notch(&self, place: [i32; 2]) -> ([i32; 2], bool) {
        let is_far = [0, 1].map(|axis| 2 * place[axis] >= self.size[axis]);
        let radius = self.radii[usize::from(is_far[0]) + 2 * usize::from(is_far[1])];
        let flipped = |axis: usize, at: i32| {
            if is_far[axis] {
                self.size[axis] - 1 - at
            } else {
                at
            }
        };
        let [x, y] = [0, 1].map(|axis| radius - flipped(axis, place[axis]) as f32 - 0.5);
        let kept = (radius - self.trusted as f32).max(0.0);
        if x <= 0.0 || y <= 0.0 || x.hypot(y) <= kept {
            return (place, false);
        }
        let inside = |offset: f32| (radius - offset * kept / x.hypot(y)) as i32;
        ([flipped(0, inside(x)), flipped(1, inside(y))], true)
    }
}
