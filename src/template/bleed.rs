//! Gives bleed to art that has too little, by stretching its edges outwards.

use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap};
use usvg::Transform;

use crate::base::cache::{Cache, Key, KeyBuilder};
use crate::base::contain::contain;
use crate::base::units::{Length, Point, Rect, Size};
use crate::pictures::{Model, Picture, Pixels};
use crate::render::{Renderer, key_outside};
use crate::scene::{Layer, Mark, Pen, Shade, mapped};

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// Keeps the look at a poster-sized face quick.
const MOST_PIXELS_A_SIDE: f32 = 2000.0;
/// The look at an edge goes no further inside the trim than this.
const RIM_PIXELS: f32 = 8.0;
/// An edge with no more colours than this is extended with rectangles, which match the art exactly.
const MOST_BANDS: usize = 48;
/// Art must touch this share of a side to count as its ground.
const LEAST_SHARE: f32 = 0.1;

type Rgb = [u8; 3];

#[derive(Clone)]
pub(super) struct Extension {
    pub layer: Layer,
    /// Whether the art ends inside the bleed that the template should have drawn.
    pub is_short: bool,
}

pub(super) struct Bleeds {
    known: Cache<Option<Extension>>,
    renderer: Renderer,
}

impl Bleeds {
    pub fn new() -> Self {
        Self {
            known: Cache::new(256, |_| 1),
            renderer: Renderer::new(),
        }
    }

    /// A look at art that has this much bleed.
    pub fn edges(&self, layers: &[&Layer], size: Size, bleed: Length) -> Option<Edges> {
        contain(|| Edges::of(layers, size, bleed, &self.renderer)).ok()?
    }

    /// What to lay over art that was drawn with `drawn` of bleed, to make it reach `wanted`.
    pub fn extend(
        &self,
        layers: &[Layer],
        size: Size,
        drawn: Length,
        wanted: Length,
    ) -> Option<Extension> {
        let trim = Rect::at_origin(size);
        let rounding = if wanted.fits(drawn) {
            Length::mm(0.05)
        } else {
            Length::ZERO
        };
        let (inside, needed) = (trim.grown(Length::mm(-0.2)), trim.grown(wanted - rounding));
        let on_face = |area: Option<usvg::Rect>, transform: &Transform| {
            let area = area?;
            mapped(
                [area.left(), area.top(), area.right(), area.bottom()],
                *transform,
            )
        };
        let mut at_edge = Vec::new();
        for layer in layers {
            let Layer::Art { drawing, transform } = layer else {
                continue;
            };
            if on_face(drawing.facts.covers, transform)
                .is_some_and(|covered| covered.contains(needed))
            {
                return None;
            }
            if on_face(drawing.facts.bounds, transform)
                .is_some_and(|bounds| !inside.contains(bounds))
            {
                at_edge.push(layer);
            }
        }
        if at_edge.is_empty() || wanted.is_close(Length::ZERO) {
            return None;
        }
        let mut key = KeyBuilder::new();
        key.numbers(&[size.width, size.height, drawn, wanted].map(Length::to_f32));
        let measures = key.build();
        at_edge.iter().for_each(|layer| layer.describe(&mut key));
        self.known.get_or_make(key.build(), || {
            // Drawings that could not be cut apart often differ only in the middle.
            self.known
                .get_or_make(measures.and(rim(&at_edge, size)), || {
                    self.edges(&at_edge, size, drawn.min(wanted))?
                        .extension(size, drawn, wanted)
                })
        })
    }
}

/// Equal for art that is the same wherever [`Edges`] looks.
fn rim(layers: &[&Layer], size: Size) -> Key {
    let (width, height) = (size.width.to_f32(), size.height.to_f32());
    let depth = RIM_PIXELS / PIXELS_PER_POINT.min(MOST_PIXELS_A_SIDE / width.max(height));
    let middle = usvg::Rect::from_ltrb(depth, depth, width - depth, height - depth);
    let mut key = KeyBuilder::new();
    for layer in layers {
        match (layer, middle) {
            (Layer::Art { drawing, transform }, Some(middle)) => {
                key.key(key_outside(&drawing.tree, *transform, middle));
                // How a picture is shrunk depends on all the places where it shows.
                let repeated = drawing.facts.shown.iter().filter(|shown| shown.uses > 1);
                let excerpts = repeated.filter_map(|shown| shown.excerpt(PIXELS_PER_POINT));
                excerpts.for_each(|excerpt| key.key(excerpt.key()));
            }
            _ => layer.describe(&mut key),
        }
    }
    key.build()
}

/// A picture of the art whose pixels line up with the trim.
pub(super) struct Edges {
    pub pixmap: Pixmap,
    /// The trim's width and height, and the bleed around it, in pixels.
    trim: [i32; 2],
    pub margin: i32,
}

impl Edges {
    fn of(layers: &[&Layer], size: Size, bleed: Length, renderer: &Renderer) -> Option<Self> {
        let longest = size
            .grown(bleed)
            .width
            .max(size.grown(bleed).height)
            .to_f32();
        let density = PIXELS_PER_POINT.min(MOST_PIXELS_A_SIDE / longest);
        let trim =
            [size.width, size.height].map(|side| (side.to_f32() * density).round().max(4.0) as i32);
        let margin = (bleed.to_f32() * density * 0.995) as i32;
        let mut pixmap = Pixmap::new((trim[0] + 2 * margin) as u32, (trim[1] + 2 * margin) as u32)?;
        pixmap.fill(Color::WHITE);
        let to_pixels = Transform::from_translate(margin as f32, margin as f32).pre_scale(
            trim[0] as f32 / size.width.to_f32(),
            trim[1] as f32 / size.height.to_f32(),
        );
        for layer in layers {
            if let Layer::Art { drawing, transform } = layer {
                renderer.sketch(
                    drawing,
                    to_pixels.pre_concat(*transform),
                    &mut pixmap.as_mut(),
                );
            }
        }
        Some(Self {
            pixmap,
            trim,
            margin,
        })
    }

    /// The width and height of a pixel, in points.
    pub fn pitch(&self, size: Size) -> [f32; 2] {
        [
            size.width.to_f32() / self.trim[0] as f32,
            size.height.to_f32() / self.trim[1] as f32,
        ]
    }

    /// Sides are left, top, right and bottom. `out` counts pixels out from the trim, and 0 is the last
    /// one inside it.
    fn pixel(&self, side: usize, along: i32, out: i32) -> Rgb {
        let across = if side < 2 {
            -out
        } else {
            self.trim[side % 2] - 1 + out
        };
        let (x, y) = if side.is_multiple_of(2) {
            (across, along)
        } else {
            (along, across)
        };
        let pixel = self
            .pixmap
            .pixel((x + self.margin) as u32, (y + self.margin) as u32);
        pixel.map_or([255; 3], |pixel| [pixel.red(), pixel.green(), pixel.blue()])
    }

    /// How far out the art on a side goes, if it ends early in a straight line. A pattern or a shape
    /// that happens to end in the bleed is as its designer meant it.
    fn straight_end(&self, side: usize) -> Option<i32> {
        let is_inked = |along, out| {
            self.pixel(side, along, out)
                .iter()
                .any(|channel| *channel < 250)
        };
        let length = self.trim[1 - side % 2];
        let reach = |along| {
            (0..=self.margin)
                .take_while(|out| is_inked(along, *out))
                .count() as i32
                - 1
        };
        let mut reaches: Vec<i32> = (0..length)
            .filter(|along| is_inked(*along, -1))
            .map(reach)
            .collect();
        reaches.sort_unstable();
        let middle = *reaches.get(reaches.len() / 2)?;
        let level = reaches
            .iter()
            .filter(|reach| (**reach - middle).abs() <= 1)
            .count();
        (middle < self.margin - 1
            && level * 2 > reaches.len()
            && level as f32 >= LEAST_SHARE * length as f32)
            .then_some(middle)
    }

    fn extension(&self, size: Size, drawn: Length, wanted: Length) -> Option<Extension> {
        let ends = [0, 1, 2, 3].map(|side| self.straight_end(side));
        let is_short = ends.iter().any(Option::is_some);
        let extends = |side: usize| ends[side].is_some() || !wanted.fits(drawn);
        // The very last pixel is often half ink, so the one before it is stretched.
        let depths = ends.map(|end| end.unwrap_or(self.margin) - 1);
        let pitch = self.pitch(size);
        let reach = (wanted.to_f32() / pitch[0].min(pitch[1])).ceil() as i32 + 1;
        let mut strips = Vec::new();
        for side in (0..4).filter(|side| extends(*side)) {
            let (before, after) = if side % 2 == 0 {
                (depths[1], depths[3])
            } else {
                (depths[0], depths[2])
            };
            let length = self.trim[1 - side % 2];
            let colour = |along: i32| {
                self.pixel(side, along.clamp(-before, length - 1 + after), depths[side])
            };
            let colours: Vec<Rgb> = (-reach..length + reach).map(colour).collect();
            let thickness = reach - depths[side];
            let across = if side < 2 {
                -reach
            } else {
                self.trim[side % 2] + depths[side]
            };
            let (across, start) = (across as f32, -reach as f32);
            let placing = match side % 2 {
                0 => Transform::from_row(0.0, 1.0, 1.0, 0.0, across, start),
                _ => Transform::from_translate(start, across),
            };
            if colours.iter().any(|colour| *colour != [255; 3]) {
                let placing = placing.post_scale(pitch[0], pitch[1]);
                strips.push(strip(&colours)?.moved(placing.pre_scale(1.0, thickness as f32)));
            }
        }
        (!strips.is_empty()).then(|| Extension {
            layer: Layer::clipped(strips, size, Rect::at_origin(size).grown(wanted)),
            is_short,
        })
    }
}

/// A row of colours, each one unit square.
fn strip(colours: &[Rgb]) -> Option<Layer> {
    let length = colours.len();
    let starts = (0..length).filter(|at| *at == 0 || colours[*at] != colours[at - 1]);
    if starts.clone().count() <= MOST_BANDS {
        // Each band runs on under the next, so that no seam shows between them.
        let band = |start: usize| {
            let [left, width, height] = [start, length - start, 1].map(|it| Length::pt(it as f64));
            let area = Rect::new(Point::new(left, Length::ZERO), Size::new(width, height));
            Mark::rects(Pen::Fill(Shade::rgb(colours[start])), [area])
        };
        return Some(Layer::marks(Vec::from_iter(starts.map(band))));
    }
    let opaque = |&[red, green, blue]: &Rgb| [red, green, blue, 255];
    let pixels = Pixels {
        width: length as u32,
        height: 1,
        samples: colours.iter().flat_map(opaque).collect(),
        model: Model::Rgb,
        profile: None,
        is_opaque: true,
    };
    Some(Layer::Picture {
        picture: Arc::new(Picture::of_pixels("bleed", &pixels)?),
        transform: Transform::identity(),
    })
}
