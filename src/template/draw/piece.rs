//! Turns each distinct piece into a drawing, once, through usvg.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};
use usvg::fontdb::{Database, FaceInfo, ID, Source};
use usvg::tiny_skia_path::Path;
use usvg::{FontResolver, ImageHrefResolver, Transform, Tree};

use super::write::{self, Written};
use super::{Facts, Painter, Viewport};
use crate::cache::{Cache, Key, KeyBuilder};
use crate::diagnostic::Diagnostic;
use crate::files::{DEFAULT_FAMILY, Font, FontChoice, FontRequest, Fonts};
use crate::limits;
use crate::template::face::Drawing;
use crate::template::node::{Node, referred_ids};
use crate::template::preflight;

/// With a font's short key after it, a family name that means that font and no other.
pub(super) const EXACT_FONT: &str = "deckpress-font-";
const CACHED_BYTES: usize = 16 << 20;
/// Roughly what usvg keeps for each element.
const BYTES_PER_ELEMENT: usize = 600;

pub(in crate::template) struct Drawings(Cache<Result<Arc<Drawing>, Diagnostic>>);

impl Drawings {
    pub fn new() -> Self {
        Self(Cache::new(CACHED_BYTES, |drawing| {
            drawing.as_ref().map_or(1024, |drawing| drawing.bytes)
        }))
    }
}

impl Painter<'_> {
    /// The drawing of `nodes`, as they look inside `ancestors`.
    pub(super) fn drawing(
        &self,
        viewport: &Viewport,
        ancestors: &[Arc<Node>],
        nodes: &[Arc<Node>],
    ) -> Result<Arc<Drawing>, Diagnostic> {
        let definitions = self.definitions(ancestors, nodes);
        let mut key = KeyBuilder::new();
        key.key(viewport.key());
        ancestors
            .iter()
            .for_each(|ancestor| key.key(ancestor.own_key));
        nodes.iter().for_each(|node| key.key(node.key));
        key.text("");
        definitions.iter().for_each(|node| key.key(node.key));
        let key = key.build();
        self.faces.drawings.0.get_or_make(key, || {
            let mut own = FxHashMap::default();
            nodes.iter().for_each(|node| {
                node.each_id_with_parts(&mut |id, node| _ = own.entry(id).or_insert(node))
            });
            let mut sizes = Sizes {
                painter: self,
                own,
                known: FxHashMap::default(),
                remarks: Vec::new(),
                total: 0,
            };
            for node in nodes {
                sizes.total += sizes.unfolded(node, ancestors.len())?.0;
                sizes.check(node, sizes.total, 0)?;
            }
            let written = write::document(viewport, ancestors, nodes, &definitions);
            let (tree, mut remarks, fonts) = parse(&written, &self.faces.typesetter.fonts)?;
            remarks.extend(
                sizes
                    .remarks
                    .into_iter()
                    .chain(written.remarks.iter().cloned()),
            );
            let facts = Facts::of(&tree, nodes, &written.pictures, remarks, fonts);
            let pictures: usize = written
                .pictures
                .iter()
                .map(|(picture, _)| picture.bytes.len())
                .sum();
            let bytes = 2000 + 2 * written.svg.len() + BYTES_PER_ELEMENT * sizes.total + pictures;
            Ok(Arc::new(Drawing {
                key,
                tree,
                facts,
                bytes,
            }))
        })
    }

    /// The gradients, clips and shapes that a piece refers to, directly or not.
    fn definitions(&self, ancestors: &[Arc<Node>], nodes: &[Arc<Node>]) -> Vec<Arc<Node>> {
        let inherited = ancestors
            .iter()
            .filter(|ancestor| !ancestor.references.is_empty())
            .flat_map(|ancestor| &ancestor.attributes);
        let inherited = inherited
            .flat_map(|(name, value)| referred_ids(name, value))
            .map(Arc::from);
        let mut pending: Vec<Arc<str>> = inherited
            .chain(nodes.iter().flat_map(|node| &node.references).cloned())
            .collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        if !pending.is_empty() {
            nodes
                .iter()
                .for_each(|node| node.each_id(&mut |id, _| _ = seen.insert(Arc::from(id))));
        }
        while let Some(id) = pending.pop() {
            if let Some(definition) = seen.insert(id.clone()).then(|| self.find(&id)).flatten() {
                pending.extend(definition.references.iter().cloned());
                found.push(definition);
            }
        }
        found
    }
}

/// Measures a piece with its references written out, before usvg builds it.
struct Sizes<'a, 'p> {
    painter: &'a Painter<'p>,
    /// The piece's own ids. Those of an icon are not the template's.
    own: FxHashMap<&'a str, &'a Arc<Node>>,
    /// Elements and depth; `None` while being measured.
    known: FxHashMap<Key, Option<(usize, usize)>>,
    remarks: Vec<Diagnostic>,
    total: usize,
}

impl Sizes<'_, '_> {
    fn unfolded(&mut self, node: &Arc<Node>, above: usize) -> Result<(usize, usize), Diagnostic> {
        if node.references.is_empty() && !node.has_id {
            return Ok((node.elements, node.depth));
        }
        match self.known.insert(node.key, None) {
            Some(Some(known)) => return Ok(*self.known.entry(node.key).or_default().insert(known)),
            Some(None) => {
                let fault = Diagnostic::error("svg-cycle", "this element refers to itself");
                return Err(fault
                    .at((*node.place).clone())
                    .hint("point the reference at something outside it"));
            }
            None => self.check(node, 0, above)?,
        }
        let mut inside: Vec<Arc<Node>> = node.elements().cloned().collect();
        let drawn = node
            .attributes
            .iter()
            .filter(|(name, _)| !name.starts_with("shape-") && &*node.name != "a");
        for id in drawn.flat_map(|(name, value)| referred_ids(name, value)) {
            match self
                .own
                .get(id)
                .map(|own| Arc::clone(own))
                .or_else(|| self.painter.find(id))
            {
                Some(target) => inside.push(target),
                None => {
                    let cause = format!("nothing has the id `{id}`");
                    let is_needed = &*node.name == "use" || node.own_reads != 0;
                    let fault = if is_needed {
                        Diagnostic::error("svg-reference", cause)
                    } else {
                        Diagnostic::warning("svg-reference", cause)
                    };
                    self.remarks.push(
                        fault
                            .at((*node.place).clone())
                            .hint("correct the reference, or remove it"),
                    );
                }
            }
        }
        let (mut elements, mut depth) = (1, 1);
        for inner in &inside {
            let (more, below) = self.unfolded(inner, above + 1)?;
            (elements, depth) = (elements + more, depth.max(below + 1));
            self.check(node, elements, above + depth)?;
        }
        self.known.insert(node.key, Some((elements, depth)));
        Ok((elements, depth))
    }

    fn check(&self, node: &Node, elements: usize, depth: usize) -> Result<(), Diagnostic> {
        let cause = if elements > limits::SVG_ELEMENTS {
            format!(
                "this unfolds into more than the limit of {} elements",
                limits::SVG_ELEMENTS
            )
        } else if depth > limits::SVG_DEPTH {
            format!(
                "references nest deeper than the limit of {}",
                limits::SVG_DEPTH
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error("limit", cause)
            .at((*node.place).clone())
            .hint("simplify the drawing"))
    }
}

/// Gives usvg our fonts one by one, as it asks for them.
struct Lender<'a> {
    fonts: &'a Fonts,
    lent: Vec<(ID, Arc<Font>, Option<Arc<FontChoice>>)>,
    remarks: Vec<Diagnostic>,
}

impl Lender<'_> {
    fn lend(
        &mut self,
        font: Arc<Font>,
        choice: Option<Arc<FontChoice>>,
        database: &mut Arc<Database>,
    ) -> ID {
        if let Some((id, ..)) = self.lent.iter().find(|(_, lent, _)| lent.key == font.key) {
            return *id;
        }
        self.remarks
            .extend(preflight::system_font(&font).filter(|_| choice.is_some()));
        let id = Arc::make_mut(database).push_face_info(FaceInfo {
            source: Source::Binary(font.bytes()),
            ..font.info.clone()
        });
        self.lent.push((id, font, choice));
        id
    }

    fn select(&mut self, wanted: &usvg::Font, database: &mut Arc<Database>) -> Option<ID> {
        let families: Vec<String> = wanted.families().iter().map(ToString::to_string).collect();
        if let Some(short) = families.first()?.trim_matches('"').strip_prefix(EXACT_FONT) {
            return Some(self.lend(self.fonts.by_short_key(short)?, None, database));
        }
        let request = FontRequest {
            weight: wanted.weight(),
            is_italic: wanted.style() != usvg::FontStyle::Normal,
            stretch: usvg::fontdb::Stretch::from(wanted.stretch()).to_number(),
            axes: Vec::new(),
        };
        let choice = self.fonts.choose(&families.join(","), &request);
        self.remarks.extend(choice.remark.clone());
        Some(self.lend(choice.first.clone(), Some(choice), database))
    }

    fn fall_back(
        &mut self,
        character: char,
        tried: &[ID],
        database: &mut Arc<Database>,
    ) -> Option<ID> {
        let choice = self
            .lent
            .iter()
            .find(|(id, ..)| tried.first() == Some(id))?
            .2
            .clone()?;
        let Some(font) = self.fonts.fallback(&choice, &[character]) else {
            self.remarks.push(preflight::missing_glyph(character));
            return None;
        };
        Some(self.lend(font, Some(choice), database)).filter(|id| !tried.contains(id))
    }
}

/// Gives the tree, remarks on its fonts, and a key of those fonts.
fn parse(written: &Written, fonts: &Fonts) -> Result<(Tree, Vec<Diagnostic>, Key), Diagnostic> {
    let lender = Mutex::new(Lender {
        fonts,
        lent: Vec::new(),
        remarks: Vec::new(),
    });
    // usvg's own resolvers would read any path on the disk.
    let options = usvg::Options {
        font_family: DEFAULT_FAMILY.into(),
        font_size: 16.0,
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|href, _| {
                Some(
                    written
                        .pictures
                        .iter()
                        .find(|(picture, _)| picture.key.short() == href)?
                        .0
                        .kind(),
                )
            }),
        },
        font_resolver: FontResolver {
            select_font: Box::new(|wanted, database| {
                crate::locked(&lender).select(wanted, database)
            }),
            select_fallback: Box::new(|character, tried, database| {
                crate::locked(&lender).fall_back(character, tried, database)
            }),
        },
        ..usvg::Options::default()
    };
    let tree = Tree::from_str(&written.svg, &options).map_err(|error| {
        Diagnostic::error("svg-syntax", format!("this cannot be drawn: {error}"))
            .hint("simplify the drawing, or save it as plain SVG")
    })?;
    let mut lender = crate::locked(&lender);
    let fonts = lender
        .lent
        .iter()
        .fold(Key::default(), |key, (_, font, _)| key.and(font.key));
    Ok((tree, std::mem::take(&mut lender.remarks), fonts))
}

/// A drawing of SVG that this program wrote, with no text and no files in it.
pub(crate) fn from_svg(svg: &str) -> Option<Arc<Drawing>> {
    let tree = Tree::from_str(svg, &usvg::Options::default()).ok()?;
    let facts = Facts {
        bounds: tree.size().to_rect(0.0, 0.0),
        ..Facts::default()
    };
    Some(Arc::new(Drawing {
        key: Key::of(svg),
        tree,
        facts,
        bytes: 4 * svg.len(),
    }))
}

/// Visits each path, in the tree's coordinates.
pub(super) fn each_path(group: &usvg::Group, outer: Transform, visit: &mut impl FnMut(Path)) {
    let transform = outer.pre_concat(group.transform());
    for child in group.children() {
        match child {
            usvg::Node::Group(inner) => each_path(inner, transform, visit),
            usvg::Node::Path(path) => path
                .data()
                .clone()
                .transform(transform)
                .into_iter()
                .for_each(&mut *visit),
            _ => {}
        }
    }
}
