//! A face's layers with their black text and their pictures in other colours. Painting is linear, so the
//! difference between two dyes is how much of each pixel these make, whatever lies over or under them.

use std::sync::Arc;

use usvg::ImageKind;

use crate::base::cache::Key;
use crate::pictures::{Model, Picture};
use crate::scene::{Colour, Drawing, Face, Facts, Layer, PictureKinds, Shown, is_black, stretch};

type Samples = fn([u8; 4]) -> [u8; 4];

#[derive(Clone, Copy)]
pub(super) enum Dye {
    /// What brings its own inks, black text and CMYK pictures, in this grey.
    Inked(u8),
    /// The cyan, magenta and yellow of those, as red, green and blue.
    Colours,
    /// Their black ink, as grey.
    Black,
    /// Every picture, white or black.
    Pictures { are_white: bool },
}

impl Dye {
    fn text(self) -> Option<u8> {
        match self {
            Self::Inked(grey) => Some(grey),
            Self::Colours => Some(0),
            Self::Black => Some(255),
            Self::Pictures { .. } => None,
        }
    }

    fn picture(self, shown: &Shown) -> Option<Samples> {
        Some(match self {
            Self::Pictures { are_white } if is_cmyk(&shown.picture) => {
                [|_| [0, 0, 0, 255], |_| [255; 4]][usize::from(are_white)]
            }
            Self::Pictures { are_white: true } => |[.., opacity]| [255, 255, 255, opacity],
            Self::Pictures { .. } => |[.., opacity]| [0, 0, 0, opacity],
            // A filter may change a picture's colours, and its inks then mean nothing.
            _ if shown.is_indirect || !is_cmyk(&shown.picture) => return None,
            Self::Inked(0) => |_| [0, 0, 0, 255],
            Self::Inked(_) => |_| [255; 4],
            Self::Colours => |[cyan, magenta, yellow, _]| [cyan, magenta, yellow, 255],
            Self::Black => |[.., black]| [black, black, black, 255],
        })
    }

    fn key(self) -> Key {
        Key::of(match self {
            Self::Inked(grey) => [0, grey],
            Self::Colours => [1, 0],
            Self::Black => [2, 0],
            Self::Pictures { are_white } => [3, are_white.into()],
        })
    }

    /// The layers in this dye, for `scale` pixels to a point, or `None` if nothing takes it.
    pub fn layers(self, layers: &[Layer], scale: f32) -> Option<Vec<Layer>> {
        let (mut layers, mut is_dyed) = (layers.to_vec(), false);
        for layer in &mut layers {
            let scale = scale * stretch(layer.transform());
            match (layer, self.text()) {
                (Layer::Text(text), Some(grey)) => {
                    let dye = |colour: &mut Colour| {
                        let [red, green, blue, opacity] = *colour;
                        is_black([red, green, blue])
                            .then(|| *colour = [grey, grey, grey, opacity])
                            .is_some()
                    };
                    for (_, ink) in &mut text.runs {
                        is_dyed |= ink.fill.as_mut().is_some_and(dye);
                        is_dyed |= ink.outline.as_mut().is_some_and(|it| dye(&mut it.colour));
                    }
                }
                (Layer::Face(placed), _) => {
                    if let Some(inner) = self.layers(&placed.face.layers, scale) {
                        (placed.face, is_dyed) =
                            (Arc::new(Face::new(placed.face.size, inner)), true);
                    }
                }
                (Layer::Art { drawing, .. }, _) => {
                    if let Some(dyed) = self.drawing(drawing, scale) {
                        (*drawing, is_dyed) = (Arc::new(dyed), true);
                    }
                }
                _ => {}
            }
        }
        is_dyed.then_some(layers)
    }

    fn drawing(self, drawing: &Arc<Drawing>, scale: f32) -> Option<Drawing> {
        let (mut swaps, mut others) = (Vec::new(), Vec::new());
        for shown in &drawing.facts.shown {
            // A damaged picture is left for the rasteriser to report.
            match self
                .picture(shown)
                .and_then(|dye| shown.excerpt(scale)?.dyed(dye).ok())
            {
                Some(kind) => swaps.push((shown.picture.key, kind)),
                None => others.push(shown.clone()),
            }
        }
        let text = self.text().filter(|_| !drawing.facts.texts.is_empty());
        if swaps.is_empty() && text.is_none() {
            return None;
        }
        let original = Arc::clone(drawing);
        let remake = move |kinds: PictureKinds, _: Option<u8>| {
            let kind = |picture: &Picture| match swaps.iter().find(|(key, _)| *key == picture.key) {
                Some((_, kind)) => kind.clone(),
                None => kinds(picture),
            };
            original.remake.as_ref()?(&kind, text)
        };
        Some(Drawing {
            key: drawing.key.and(self.key()),
            tree: remake(&|picture| ImageKind::JPEG(picture.stand_in()), None)?,
            facts: Facts {
                bounds: drawing.facts.bounds,
                shown: others,
                ..Facts::default()
            },
            remake: Some(Box::new(remake)),
            bytes: drawing.bytes,
        })
    }
}

fn is_cmyk(picture: &Picture) -> bool {
    picture
        .decoded()
        .is_ok_and(|pixels| pixels.model == Model::Cmyk)
}

pub(super) fn has_cmyk_pictures(layers: &[Layer]) -> bool {
    layers.iter().any(|layer| match layer {
        Layer::Art { drawing, .. } => drawing.facts.shown.iter().any(|it| is_cmyk(&it.picture)),
        Layer::Face(placed) => has_cmyk_pictures(&placed.face.layers),
        _ => false,
    })
}
