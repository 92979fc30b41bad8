//! Hands SVG to usvg, with our fonts and pictures and nothing else.

use std::sync::{Arc, Mutex};

use usvg::fontdb::{self, Database, FaceInfo, ID};
use usvg::{FontResolver, ImageHrefResolver, Tree};

use crate::base::cache::Key;
use crate::base::contain::contain;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::fonts::{DEFAULT_FAMILY, Font, FontChoice, FontRequest, Fonts};
use crate::pictures::Picture;
use crate::scene::{PictureKinds, is_black};
use crate::template::preflight;

/// With a font's short key after it, a family name that means that font and no other.
pub(super) const EXACT_FONT: &str = "deckpress-font-";

/// All that a tree is made from.
pub(super) struct Document {
    pub svg: String,
    pub pictures: Vec<(Arc<Picture>, Arc<Place>)>,
    pub fonts: Arc<Fonts>,
}

/// Gives usvg our fonts one by one, as it asks for them.
struct Lender<'a> {
    fonts: &'a Fonts,
    lent: Vec<(ID, Arc<Font>, Option<Arc<FontChoice>>)>,
    /// Of every answer so far: the same fonts may be lent for other words.
    choices: Key,
    remarks: Vec<Diagnostic>,
}

impl Lender<'_> {
    fn lend(
        &mut self,
        font: Arc<Font>,
        choice: Option<Arc<FontChoice>>,
        database: &mut Arc<Database>,
    ) -> ID {
        self.choices = self.choices.and(font.key);
        if let Some((id, ..)) = self.lent.iter().find(|(_, lent, _)| lent.key == font.key) {
            return *id;
        }
        self.remarks
            .extend(preflight::system_font(&font).filter(|_| choice.is_some()));
        let id = Arc::make_mut(database).push_face_info(FaceInfo {
            source: fontdb::Source::Binary(font.bytes()),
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

impl Document {
    /// The same with its black text in this grey.
    pub(super) fn with_black_text(&self, grey: u8) -> Option<Self> {
        let xml = roxmltree::Document::parse(&self.svg).ok()?;
        let (mut svg, mut copied) = (String::new(), 0);
        let is_text = |node: &roxmltree::Node| {
            ["text", "tspan", "textPath"].contains(&node.tag_name().name())
        };
        for text in xml.descendants().filter(is_text) {
            let inherited = |name| {
                text.ancestors()
                    .find_map(|it| it.attribute(name).filter(|it| *it != "inherit"))
            };
            let name_end = text.range().start + "<".len() + text.tag_name().name().len();
            svg += &self.svg[std::mem::replace(&mut copied, name_end)..name_end];
            for (paint, usual) in [("fill", "black"), ("stroke", "none")] {
                let colour = match inherited(paint).unwrap_or(usual) {
                    "currentColor" => inherited("color").unwrap_or("black"),
                    colour => colour,
                };
                let colour = colour.parse::<svgtypes::Color>().ok();
                if colour.is_some_and(|it| it.alpha == 255 && is_black([it.red, it.green, it.blue]))
                {
                    svg += &format!(" data-black-{paint}=''");
                }
            }
        }
        let rule = |paint| format!("[data-black-{paint}]{{{paint}:rgb({grey},{grey},{grey})}}");
        svg += self.svg[copied..].strip_suffix("</svg>")?;
        svg += &format!("<style>{}{}</style></svg>", rule("fill"), rule("stroke"));
        Some(Self {
            svg,
            pictures: self.pictures.clone(),
            fonts: self.fonts.clone(),
        })
    }

    /// Gives the tree, remarks on its fonts, and keys of those fonts and of each choice of one.
    pub(super) fn parse(
        &self,
        kind: PictureKinds,
    ) -> Result<(Tree, Vec<Diagnostic>, [Key; 2]), Diagnostic> {
        let lender = Mutex::new(Lender {
            fonts: &self.fonts,
            lent: Vec::new(),
            choices: Key::default(),
            remarks: Vec::new(),
        });
        // usvg's own resolvers would read any path on the disk.
        let options = usvg::Options {
            font_family: DEFAULT_FAMILY.into(),
            font_size: 16.0,
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(|href, _| {
                    Some(kind(
                        &self
                            .pictures
                            .iter()
                            .find(|(picture, _)| picture.key.short() == href)?
                            .0,
                    ))
                }),
            },
            font_resolver: FontResolver {
                select_font: Box::new(|wanted, database| {
                    crate::base::locked(&lender).select(wanted, database)
                }),
                select_fallback: Box::new(|character, tried, database| {
                    crate::base::locked(&lender).fall_back(character, tried, database)
                }),
            },
            ..usvg::Options::default()
        };
        let tree = contain(|| Tree::from_str(&self.svg, &options))?.map_err(|error| {
            Diagnostic::error(Code::SvgSyntax, format!("this cannot be drawn: {error}"))
                .hint("simplify the drawing, or save it as plain SVG")
        })?;
        let mut lender = crate::base::locked(&lender);
        let fonts = lender
            .lent
            .iter()
            .fold(Key::default(), |key, (_, font, _)| key.and(font.key));
        let keys = [fonts, lender.choices];
        Ok((tree, std::mem::take(&mut lender.remarks), keys))
    }
}
