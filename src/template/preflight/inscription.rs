//! One text on a face, whether it was typeset as a layer or lies in a drawing.

use usvg::tiny_skia_path::Path;
use usvg::{Group, Node, Rect, Transform};

use crate::base::diagnostic::Place;
use crate::scene::{Layer, Pen, TextLayer, stretch};

/// The texts of one face that are compared, each with all the others.
const MOST_TEXTS: usize = 500;
/// Fainter text is a watermark, which is meant to lie under other things.
const LEAST_OPACITY: f32 = 0.6;

/// Measures are in the face's coordinates.
pub(super) struct Inscription<'a> {
    /// Which of the face's layers holds it.
    pub layer: usize,
    /// Equal for the lines of one element.
    pub element: usize,
    pub place: &'a Place,
    pub ink: Rect,
    /// Its smallest font size.
    pub size: f32,
    letters: Letters<'a>,
    transform: Transform,
}

enum Letters<'a> {
    Typeset(&'a TextLayer),
    Drawn(&'a usvg::Text),
}

/// The first texts of a face, in paint order. `starts` has the first layer of each typeset element.
pub(super) fn all<'a>(layers: &'a [Layer], starts: &'a [(usize, Place)]) -> Vec<Inscription<'a>> {
    let mut found = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        match layer {
            _ if found.len() >= MOST_TEXTS => break,
            Layer::Text(text) => {
                let before = &starts[..starts.partition_point(|(start, _)| *start <= index)];
                found.extend(before.last().and_then(|start| typeset(text, index, start)));
            }
            Layer::Art { drawing, transform } if !drawing.facts.texts.is_empty() => {
                let mut texts = Vec::new();
                texts_in(drawing.tree.root(), Transform::identity(), &mut texts);
                for (text, inner) in texts.into_iter().take(MOST_TEXTS - found.len()) {
                    let inscription = || {
                        let ink = text.flattened().bounding_box().transform(inner)?;
                        let (_, size, place) = drawing.facts.texts.iter().find(|it| it.0 == ink)?;
                        Some(Inscription {
                            layer: index,
                            element: layers.len() + found.len(),
                            place,
                            ink: ink
                                .intersect(&drawing.facts.bounds?)?
                                .transform(*transform)?,
                            size: size * stretch(*transform),
                            letters: Letters::Drawn(text),
                            transform: transform.pre_concat(inner),
                        })
                    };
                    found.extend(inscription());
                }
            }
            _ => {}
        }
    }
    found
}

fn typeset<'a>(
    text: &'a TextLayer,
    layer: usize,
    (element, place): &'a (usize, Place),
) -> Option<Inscription<'a>> {
    let is_solid = |colour: [u8; 4]| f32::from(colour[3]) >= 255.0 * LEAST_OPACITY;
    let solid = (text.runs.iter()).filter(|(_, ink)| ink.fill.is_some_and(is_solid));
    let inks = solid.clone().filter_map(|(run, _)| {
        let [left, top, right, bottom] = run.ink;
        Rect::from_ltrb(left, top, right, bottom)
    });
    let ink = inks.reduce(|all, ink| all.join(&ink).unwrap_or(all))?;
    Some(Inscription {
        layer,
        element: *element,
        place,
        ink: ink.transform(text.transform)?,
        size: solid.map(|(run, _)| run.size).reduce(f32::min)? * stretch(text.transform),
        letters: Letters::Typeset(text),
        transform: text.transform,
    })
}

fn texts_in<'a>(group: &'a Group, outer: Transform, found: &mut Vec<(&'a usvg::Text, Transform)>) {
    if group.opacity().get() < LEAST_OPACITY || group.mask().is_some() {
        return;
    }
    let transform = outer.pre_concat(group.transform());
    for child in group.children() {
        match child {
            Node::Group(inner) => texts_in(inner, transform, found),
            Node::Text(text) => {
                let mut fills = text.layouted().iter().filter_map(|span| span.fill.as_ref());
                if fills.any(|fill| fill.opacity().get() >= LEAST_OPACITY) {
                    found.push((text, transform));
                }
            }
            _ => {}
        }
    }
}

impl Inscription<'_> {
    /// Roughly how many glyphs it has.
    pub fn length(&self) -> usize {
        match self.letters {
            Letters::Typeset(layer) => layer.text.len(),
            Letters::Drawn(text) => text.chunks().iter().map(|chunk| chunk.text().len()).sum(),
        }
    }

    /// Its letters and digits.
    pub fn words(&self) -> String {
        let mut words = match self.letters {
            Letters::Typeset(layer) => layer.text.clone(),
            Letters::Drawn(text) => text.chunks().iter().map(|chunk| chunk.text()).collect(),
        };
        words.retain(char::is_alphanumeric);
        words
    }

    /// The shapes of its glyphs. They take far longer to make than all else here.
    pub fn shapes(&self) -> Vec<Path> {
        let mut shapes = Vec::new();
        match self.letters {
            Letters::Typeset(layer) => {
                let fills = (layer.outlines()).filter(|(_, pen)| matches!(pen, Pen::Fill(_)));
                shapes.extend(fills.filter_map(|(path, _)| path.transform(self.transform)));
            }
            Letters::Drawn(text) => paths_in(text.flattened(), self.transform, &mut shapes),
        }
        shapes
    }
}

fn paths_in(group: &Group, outer: Transform, found: &mut Vec<Path>) {
    let transform = outer.pre_concat(group.transform());
    for child in group.children() {
        match child {
            Node::Group(inner) => paths_in(inner, transform, found),
            Node::Path(path) => found.extend(path.data().clone().transform(transform)),
            _ => {}
        }
    }
}
