//! Works out where a template's page lies on the card.

use svgtypes::{Align, AspectRatio};
use usvg::Transform;

use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::{Length, Rect, Size};
use crate::pictures::SvgSize;
use crate::scene::numbers;
use crate::template::fill::shares_of;
use crate::template::node::Node;

/// Editors round a page's size to whole pixels or hundredths of an inch.
const EXACT: Length = Length::mm(0.13);
const SHAPE_TOLERANCE: f64 = 0.005;
/// What a size with no unit may be counted in: old Inkscape, Illustrator, and print resolutions.
const OTHER_UNITS_PER_INCH: [f64; 4] = [90.0, 72.0, 300.0, 600.0];

#[derive(Clone, Copy)]
pub(in crate::template) struct Viewport {
    /// What is kept of the art, in the face's coordinates.
    pub area: Rect,
    /// From the template's user units to the face.
    pub transform: Transform,
    /// What 100% means.
    pub view: (f32, f32),
    /// The points in one pixel of the template's page.
    pub pixel: f32,
}

impl Viewport {
    /// For a drawing that is measured in its own units.
    pub fn plain(width: f32, height: f32) -> Self {
        let size = Size::new(Length::pt(width.into()), Length::pt(height.into()));
        Self {
            area: Rect::at_origin(size),
            transform: Transform::identity(),
            view: (width, height),
            pixel: 1.0,
        }
    }

    /// The page must be the card, with its bleed or without.
    pub fn of_card(root: &Node, size: Size, bleed: Length) -> Result<Self, Diagnostic> {
        let (page, view) = measure(root)?;
        let trim = Rect::at_origin(size);
        let choices = if bleed.is_close(Length::ZERO) {
            vec![trim]
        } else {
            vec![trim.grown(bleed), trim]
        };
        let only = |is_right: &dyn Fn(Size) -> bool| {
            let mut right = choices.iter().filter(|choice| is_right(choice.size()));
            right.next().filter(|_| right.next().is_none()).copied()
        };
        let is_exact = |choice: Size, scale: f64| {
            (page.width * scale - choice.width).abs() < EXACT
                && (page.height * scale - choice.height).abs() < EXACT
        };
        let has_shape = |choice: Size| {
            ((page.width / page.height) / (choice.width / choice.height) - 1.0).abs()
                <= SHAPE_TOLERANCE
        };
        let has_unit = SvgSize::read(|name| root.get(name)).is_some_and(|own| own.is_physical);
        let is_exact_otherwise = |choice| {
            !has_unit
                && OTHER_UNITS_PER_INCH
                    .iter()
                    .any(|units| is_exact(choice, 96.0 / units))
        };
        let found = only(&|choice| is_exact(choice, 1.0))
            .or_else(|| only(&has_shape))
            .or_else(|| only(&is_exact_otherwise));
        let Some(target) = found else {
            let verdict = if has_shape(size) {
                "the shape of both"
            } else {
                "the shape of neither"
            };
            let cause = format!(
                "this page is {page}, {verdict} the card ({size}) {} the card with its bleed ({})",
                if has_shape(size) { "and" } else { "nor" },
                size.grown(bleed)
            );
            let hint =
                "give the page one of those two sizes, or change `size` or `bleed` in [card]";
            return Err(Diagnostic::error(Code::PageSize, cause)
                .at((*root.place).clone())
                .hint(hint));
        };
        Ok(Self::new(root, page, view, target, trim.grown(bleed)))
    }

    /// A page of any size, as large as fits in `size`, and centred.
    pub fn of_panel(root: &Node, size: Size, bleed: Length) -> Result<Self, Diagnostic> {
        let (page, view) = measure(root)?;
        let fitted = page * page.scale_to_fit(size);
        Ok(Self::new(
            root,
            page,
            view,
            Rect::centred(fitted, Rect::at_origin(size).centre()),
            Rect::at_origin(size).grown(bleed),
        ))
    }

    /// The page laid over `target`.
    pub fn at(root: &Node, target: Rect, area: Rect) -> Result<Self, Diagnostic> {
        let (page, view) = measure(root)?;
        Ok(Self::new(root, page, view, target, area))
    }

    fn new(
        root: &Node,
        page: Size,
        [x, y, width, height]: [f32; 4],
        target: Rect,
        area: Rect,
    ) -> Self {
        let aspect = root
            .get("preserveAspectRatio")
            .and_then(|text| text.parse().ok());
        let AspectRatio { align, slice, .. } = aspect.unwrap_or_default();
        let (page_width, page_height) = (page.width.to_f32(), page.height.to_f32());
        let (mut across, mut down) = (page_width / width, page_height / height);
        if align != Align::None {
            across = if slice {
                across.max(down)
            } else {
                across.min(down)
            };
            down = across;
        }
        let [left, top] = shares_of(align);
        let transform = Transform::from_translate(target.left.to_f32(), target.top.to_f32())
            .pre_scale(
                (target.width() / page.width) as f32,
                (target.height() / page.height) as f32,
            )
            .pre_translate(
                (page_width - width * across) * left,
                (page_height - height * down) * top,
            )
            .pre_scale(across, down)
            .pre_translate(-x, -y);
        Self {
            area,
            transform,
            view: (width, height),
            pixel: (target.width() / page.width) as f32 * 72.0 / 96.0,
        }
    }

    /// The left, top, width and height of `area` and a little more, in the template's user units.
    pub fn reach(&self) -> [f32; 4] {
        let [left, top, right, bottom] = self.area.grown(Length::pt(1.0)).to_f32();
        let reach = usvg::Rect::from_ltrb(left, top, right, bottom)
            .and_then(|area| area.transform(self.transform.invert()?));
        reach.map_or([0.0; 4], |it| [it.x(), it.y(), it.width(), it.height()])
    }

    pub fn key(&self) -> Key {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.area;
        let area = [left, top, right, bottom].map(Length::to_f32);
        Key::default().and_numbers(
            &[
                &area[..],
                &numbers(self.transform),
                &[self.view.0, self.view.1],
            ]
            .concat(),
        )
    }
}

/// The size of a template's page, and its view box.
pub(in crate::template) fn measure(root: &Node) -> Result<(Size, [f32; 4]), Diagnostic> {
    let SvgSize { page, view, .. } = SvgSize::read(|name| root.get(name)).ok_or_else(|| {
        Diagnostic::error(Code::PageSize, "this page has no size")
            .at((*root.place).clone())
            .hint("give `<svg>` a `width` and a `height`, such as `width=\"58mm\" height=\"81mm\"`")
    })?;
    let length = |units: f32| Length::inches(f64::from(units) / 96.0);
    Ok((Size::new(length(page.0), length(page.1)), view))
}
