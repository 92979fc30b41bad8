//! What a drawing shows of each of its pictures, and how large.

use std::sync::Arc;

use usvg::filter::Kind;
use usvg::tiny_skia_path::IntRect;
use usvg::{ClipPath, Group, ImageKind, ImageRendering, Node, Paint, Rect, Transform, Tree};

use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::pictures::{Picture, Pixels};

/// A picture that needs less shrinking than this is sampled well enough as it is.
const LEAST_SHRINKING: f32 = 0.7;
/// Sampling reads this many pixels beyond the last that shows.
const FRINGE: f32 = 2.0;

/// All the places where a picture shows, taken together.
#[derive(Clone)]
pub(crate) struct Shown {
    pub picture: Arc<Picture>,
    pub place: Option<Arc<Place>>,
    /// Holds all of it that shows, in its own pixels.
    area: Option<Rect>,
    /// The largest width and height that one of its pixels has.
    pub pixel: [f32; 2],
    /// Pixel art is meant to show its pixels.
    pub is_pixel_art: bool,
    /// Whether a filter or a pattern stands between it and the page.
    pub is_indirect: bool,
    /// The number of places.
    pub uses: usize,
}

impl Shown {
    /// A picture that is a layer of its own.
    pub fn whole(picture: &Arc<Picture>) -> Self {
        Self {
            area: Rect::from_xywh(0.0, 0.0, picture.pixels.0 as f32, picture.pixels.1 as f32),
            picture: picture.clone(),
            place: None,
            pixel: [1.0; 2],
            is_pixel_art: false,
            is_indirect: false,
            uses: 1,
        }
    }

    /// One for each of `pictures` that the tree holds a stand-in for.
    pub fn in_tree(tree: &Tree, pictures: &[(Arc<Picture>, Arc<Place>)]) -> Vec<Self> {
        let mut finder = Finder {
            pictures,
            found: Vec::new(),
        };
        if let Some(page) = (tree.size().to_rect(0.0, 0.0)).filter(|_| !pictures.is_empty()) {
            let view = View {
                transform: Transform::identity(),
                window: Window::Inside(page),
            };
            finder.group(tree.root(), view);
        }
        finder.found
    }

    pub fn join(&mut self, other: &Self) {
        let Some(more) = other.area else { return };
        let Some(area) = self.area else {
            return self.clone_from(other);
        };
        self.area = area.join(&more);
        self.pixel = [0, 1].map(|axis| self.pixel[axis].max(other.pixel[axis]));
        self.is_pixel_art |= other.is_pixel_art;
        self.is_indirect |= other.is_indirect;
        self.uses += other.uses;
    }

    pub fn scaled(&self, scale: f32) -> Self {
        Self {
            pixel: self.pixel.map(|side| side * scale),
            ..self.clone()
        }
    }

    /// The pixels that show, and `fringe` more around them. There are none if it is hidden.
    pub fn area(&self, fringe: f32) -> Option<IntRect> {
        let whole = Self::whole(&self.picture).area?;
        let area = self.area?.outset(fringe, fringe)?.intersect(&whole)?;
        let [left, top] = [area.left(), area.top()].map(|edge| edge.floor() as i32);
        let [right, bottom] = [area.right(), area.bottom()].map(|edge| edge.ceil() as i32);
        IntRect::from_ltrb(left, top, right, bottom)
    }

    /// What is wrong with the picture, if it shows and cannot be decoded.
    pub fn fault(&self) -> Option<Diagnostic> {
        self.area?;
        Some(self.blame(self.picture.verify().err()?))
    }

    /// Says where the picture is asked for.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        match &self.place {
            Some(place) => fault.at(Place::clone(place)),
            None => fault,
        }
    }

    /// What to give resvg, where a unit of the drawing is `scale` pixels. It would decode all of a
    /// picture for each drawing, and only sample it, which makes fine detail shimmer.
    pub fn excerpt(&self, scale: f32) -> Option<Excerpt<'_>> {
        let share = self.pixel[0].max(self.pixel[1]) * scale;
        let is_shrunk = share < LEAST_SHRINKING && !self.is_pixel_art;
        let share = if is_shrunk { share } else { 1.0 };
        let size = |area: IntRect| u64::from(area.width()) * u64::from(area.height());
        let (whole, shown) = (
            Self::whole(&self.picture).area(0.0)?,
            self.area((FRINGE / share).min(1e6))?,
        );
        let is_cropped = 2 * size(shown) < size(whole) && !self.is_pixel_art;
        let area = if is_cropped { shown } else { whole };
        let side = |pixels: u32| (pixels as f32 * share).round().max(1.0) as u32;
        Some(Excerpt {
            shown: self,
            size: (side(area.width()), side(area.height())),
            area,
        })
    }
}

/// A part of a picture, at the size at which it will be painted.
pub(crate) struct Excerpt<'a> {
    shown: &'a Shown,
    area: IntRect,
    size: (u32, u32),
}

impl Excerpt<'_> {
    pub fn key(&self) -> Key {
        let (area, (width, height)) = (self.area.to_rect(), self.size);
        let corners = [area.left(), area.top(), area.right(), area.bottom()];
        (self.shown.picture.key.and_numbers(&corners)).and_numbers(&[width as f32, height as f32])
    }

    pub fn bytes(&self) -> usize {
        4 * self.size.0 as usize * self.size.1 as usize
    }

    /// In sRGB, and in the shape of the whole picture.
    pub fn file(&self) -> Result<ImageKind, Diagnostic> {
        let recent = &self.shown.picture.recent;
        recent.get_or_shrink(self.key(), self.bytes(), || self.make(|pixels| pixels))
    }

    /// As [`Self::file`], with the red, green, blue and opacity that `dye` makes of each pixel's samples.
    #[cfg(feature = "press")]
    pub fn dyed(&self, dye: fn([u8; 4]) -> [u8; 4]) -> Result<ImageKind, Diagnostic> {
        self.make(|mut pixels| {
            (pixels.model, pixels.profile) = (crate::pictures::Model::Rgb, None);
            (pixels.samples.as_chunks_mut().0.iter_mut()).for_each(|pixel| *pixel = dye(*pixel));
            pixels
        })
    }

    fn make(&self, change: impl FnOnce(Pixels) -> Pixels) -> Result<ImageKind, Diagnostic> {
        let picture = &self.shown.picture;
        let file = change(picture.resampled(self.area, self.size, true)?).into_quick_png();
        let part = ImageKind::PNG(file.map_err(|why| picture.damaged(&*why))?.into());
        let ((width, height), area) = (picture.pixels, self.area);
        if (area.width(), area.height()) == (width, height) {
            return Ok(part);
        }
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>\
             <image href='part' x='{}' y='{}' width='{}' height='{}' preserveAspectRatio='none'/></svg>",
            area.x(),
            area.y(),
            area.width(),
            area.height()
        );
        let mut options = usvg::Options::default();
        options.image_href_resolver.resolve_string = Box::new(|_, _| Some(part.clone()));
        let tree = Tree::from_str(&svg, &options).map_err(|why| picture.damaged(&why))?;
        Ok(ImageKind::SVG(tree))
    }
}

/// Where anything can show, in the tree's coordinates.
#[derive(Clone, Copy)]
enum Window {
    /// A filter or a pattern may bring any part into view.
    Anywhere,
    Inside(Rect),
    Nowhere,
}

#[derive(Clone, Copy)]
struct View {
    transform: Transform,
    window: Window,
}

/// usvg does not measure the clips that it makes itself.
fn bounds_of(clip: &ClipPath) -> Option<Rect> {
    let mut parts = clip.root().children().iter().map(|child| match child {
        Node::Group(group) => group
            .layer_bounding_box()
            .to_rect()
            .transform(group.transform()),
        _ => Some(child.stroke_bounding_box()),
    });
    let first = parts.next()??;
    parts.try_fold(first, |all, part| all.join(&part?))
}

struct Finder<'a> {
    pictures: &'a [(Arc<Picture>, Arc<Place>)],
    found: Vec<Shown>,
}

impl Finder<'_> {
    fn group(&mut self, group: &Group, mut view: View) {
        view.transform = view.transform.pre_concat(group.transform());
        if let (Some(clip), Window::Inside(window)) = (group.clip_path(), view.window) {
            let inside = view.transform.pre_concat(clip.transform());
            if let Some(bounds) = bounds_of(clip).and_then(|it| it.transform(inside)) {
                let shared = window.intersect(&bounds);
                view.window = shared.map_or(Window::Nowhere, Window::Inside);
            }
        }
        if !group.filters().is_empty() {
            view.window = Window::Anywhere;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.group(mask.root(), view);
        }
        for primitive in group.filters().iter().flat_map(|it| it.primitives()) {
            if let Kind::Image(image) = primitive.kind() {
                self.group(image.root(), view);
            }
        }
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, view),
                Node::Image(image) => self.image(image, view),
                Node::Text(text) => self.group(text.flattened(), view),
                Node::Path(path) => {
                    let stroke = path.stroke().map(|stroke| stroke.paint());
                    for paint in path.fill().map(|it| it.paint()).into_iter().chain(stroke) {
                        self.paint(paint, view);
                    }
                }
            }
        }
    }

    fn paint(&mut self, paint: &Paint, mut view: View) {
        if let Paint::Pattern(pattern) = paint {
            view.transform = view.transform.pre_concat(pattern.transform());
            view.window = Window::Anywhere;
            self.group(pattern.root(), view);
        }
    }

    fn image(&mut self, image: &usvg::Image, view: View) {
        use ImageRendering::{CrispEdges, OptimizeSpeed, Pixelated};
        let ImageKind::JPEG(bytes) = image.kind() else {
            return;
        };
        let key = Picture::stood_for(bytes);
        let Some((picture, place)) = self.pictures.iter().find(|it| Some(it.0.key) == key) else {
            return;
        };
        let (whole, at) = (Shown::whole(picture), view.transform);
        let area = match view.window {
            _ if !image.is_visible() => None,
            Window::Anywhere => whole.area,
            Window::Inside(window) => at
                .invert()
                .and_then(|back| window.transform(back)?.intersect(&whole.area?)),
            Window::Nowhere => None,
        };
        let shown = Shown {
            place: Some(place.clone()),
            area,
            pixel: [at.sx.hypot(at.ky), at.kx.hypot(at.sy)],
            is_pixel_art: [CrispEdges, OptimizeSpeed, Pixelated].contains(&image.rendering_mode()),
            is_indirect: matches!(view.window, Window::Anywhere),
            ..whole
        };
        match self.found.iter_mut().find(|it| Some(it.picture.key) == key) {
            Some(known) => known.join(&shown),
            None => self.found.push(shown),
        }
    }
}
