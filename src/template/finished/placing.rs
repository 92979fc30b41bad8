//! Finds each picture's own bleed, since the pictures of one folder often differ in that.

use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::outline::Outline;
use crate::base::presets::USUAL_DPI;
use crate::base::units::{Length, Rect, Size, short_number};
use crate::scene::mapped;
use crate::template::draw::{Viewport, measure};
use crate::template::node::Node;

/// The bleeds that a picture's shape alone may be taken to show.
const USUAL_BLEEDS: [Length; 3] = [Length::ZERO, Length::mm(3.0), Length::inches(0.125)];
/// Those that it takes an exact size to show.
const RARER_BLEEDS: [Length; 7] = [
    Length::inches(0.12),
    Length::mm(1.0),
    Length::mm(1.5),
    Length::mm(2.0),
    Length::mm(2.5),
    Length::mm(4.0),
    Length::mm(5.0),
];
/// Pictures from the web are this far out of shape. Half a millimetre is then cropped off two sides.
const MOST_MISFIT: f64 = 0.012;
/// Two shapes that are closer than this cannot be told apart.
const LEAST_LEAD: f64 = 0.005;
const CSS_DPI: f64 = 96.0;

pub(in crate::template) struct Placing {
    pub viewport: Viewport,
    /// How far the picture runs past the cut.
    pub bleed: Length,
}

/// One way in which a picture could be the card.
#[derive(Clone, Copy)]
struct Reading {
    bleed: Length,
    /// The card with that bleed.
    page: Size,
}

impl Placing {
    /// `bleed` is the deck's. With `crops`, a picture of another shape fills the card and that bleed.
    pub fn find(
        root: &Node,
        card: Outline,
        bleed: Length,
        has_pixels: bool,
        crops: bool,
    ) -> Result<Self, Diagnostic> {
        let size = card.size;
        let misfit = match Viewport::of_card(root, size, bleed) {
            Ok(viewport) => {
                let page = mapped(
                    [0.0, 0.0, viewport.view.0, viewport.view.1],
                    viewport.transform,
                );
                let has_bleed = page.is_some_and(|page| page.left < -bleed / 2.0);
                let bleed = if has_bleed { bleed } else { Length::ZERO };
                return Ok(Self { viewport, bleed });
            }
            Err(misfit) => misfit,
        };
        let (page, _) = measure(root)?;
        let reading = |bleed| Reading {
            page: size.grown(bleed),
            bleed,
        };
        let readings = |rarer: &[Length]| {
            let bleeds = [&[bleed], &USUAL_BLEEDS[..], rarer].concat();
            Vec::from_iter(bleeds.into_iter().map(reading))
        };
        // A circle has one shape with any bleed, and a token's picture seldom has any.
        let is_token =
            has_pixels && !card.is_rectangle() && self::misfit(page, size) <= MOST_MISFIT;
        let found = by_size(page, has_pixels, readings(&RARER_BLEEDS))
            .or_else(|| by_shape(page, readings(&[])))
            .or(crops.then(|| reading(bleed)))
            .or(is_token.then(|| reading(Length::ZERO)));
        match found {
            Some(found) => found.placing(root, page, size, bleed),
            None if has_pixels && !has_shape(page, size) => {
                Err(wrong_shape(page, size).at((*root.place).clone()))
            }
            None => Err(misfit),
        }
    }
}

impl Reading {
    fn placing(
        self,
        root: &Node,
        page: Size,
        size: Size,
        least_bleed: Length,
    ) -> Result<Placing, Diagnostic> {
        let covering = page * (1.0 / self.page.scale_to_fit(page));
        let trim = Rect::at_origin(size);
        let area = trim.grown(self.bleed.max(least_bleed));
        Ok(Placing {
            viewport: Viewport::at(root, Rect::centred(covering, trim.centre()), area)?,
            bleed: self.bleed,
        })
    }
}

/// The reading whose size the picture has to within a pixel, at a usual resolution.
fn by_size(page: Size, has_pixels: bool, readings: Vec<Reading>) -> Option<Reading> {
    let resolutions: &[f64] = if has_pixels { &USUAL_DPI } else { &[CSS_DPI] };
    let error = |reading: &Reading| {
        let at = |dpi: &f64| {
            let own = page * (CSS_DPI / dpi);
            let (across, down) = (
                own.width - reading.page.width,
                own.height - reading.page.height,
            );
            across.abs().max(down.abs()).to_mm()
        };
        resolutions.iter().map(at).fold(f64::MAX, f64::min)
    };
    let nearest = readings
        .into_iter()
        .min_by(|a, b| error(a).total_cmp(&error(b)));
    nearest.filter(|reading| error(reading) < 0.13)
}

/// The reading whose shape the picture has, unless one with quite another bleed has it too.
fn by_shape(page: Size, readings: Vec<Reading>) -> Option<Reading> {
    let error = |reading: &Reading| misfit(page, reading.page);
    let best = *readings
        .iter()
        .min_by(|a, b| error(a).total_cmp(&error(b)))?;
    let is_rival = |other: &Reading| {
        (other.bleed - best.bleed).abs() > Length::mm(1.0) && error(other) < LEAST_LEAD
    };
    (error(&best) <= MOST_MISFIT && !readings.iter().any(is_rival)).then_some(best)
}

fn misfit(page: Size, wanted: Size) -> f64 {
    ((page.width / page.height) / (wanted.width / wanted.height) - 1.0).abs()
}

fn has_shape(page: Size, size: Size) -> bool {
    misfit(page, size).min(misfit(page, size.turned())) < LEAST_LEAD
}

fn wrong_shape(page: Size, size: Size) -> Diagnostic {
    let [width, height] =
        [page.width, page.height].map(|side| short_number(side.to_inches() * CSS_DPI));
    let cause = format!(
        "this picture has {width} × {height} pixels, which is not the shape of the card ({size}), \
         with or without bleed"
    );
    Diagnostic::error(Code::PageSize, cause).hint(format!(
        "to crop it to fill the card, add `crop = true` under [card] or, with no deck file, give {}",
        option("size")
    ))
}
