//! The one table of wishes that cannot go together. An option is refused, and never ignored.

use super::resolved::USUAL_DPI;
use super::{Asked, Options, Registration};
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::presets::{Format, Layout, Marks, Order, Part, Sides};
use crate::base::units::Length;

/// The options for a PDF. `usual` is the deck's `[print]` table, and `bleed` the deck's bleed.
pub(crate) fn for_sheets(
    asked: &Asked,
    usual: &Asked,
    bleed: Length,
) -> Result<Options, Diagnostic> {
    let options = Options::new(asked, usual, bleed);
    conflict(asked, &options).map_or(Ok(options), Err)
}

pub(crate) fn for_images(asked: &Asked) -> Result<Options, Diagnostic> {
    let options = Options {
        format: Some(asked.format.unwrap_or_default()),
        ..Options::new(asked, &Asked::default(), Length::ZERO)
    };
    conflict(asked, &options).map_or(Ok(options), Err)
}

/// Whether something is wished for, and the option that says so.
type Wish = (bool, &'static str);

/// The first wish that cannot be met. A deck's own defaults that do not apply to the layout are
/// passed over: they were written for another one.
#[rustfmt::skip]
fn conflict(asked: &Asked, options: &Options) -> Option<Diagnostic> {
    let terms = asked.service.map(|service| service.terms());
    let (name, most_ink) = terms.map_or(("", None), |terms| (terms.name, terms.ink_limit));
    let (is_pdf, layout) = (options.format.is_none(), |layout| options.layout == layout);
    let (orders_pdf, orders_images) = (most_ink.is_some(), terms.is_some() && most_ink.is_none());
    let format = |format| options.format == Some(format);
    let is_some = |length: Option<Length>| length.is_some_and(|length| length > Length::ZERO);

    let service = (terms.is_some(), "service");
    let flip = (asked.flip.is_some_and(|flip| flip != Default::default()), "flip short");
    let offset = (!options.offset.is_zero(), "offset");
    let gap = (is_some(asked.gap), "gap");
    let settings = Registration::wishes(asked);
    let setting = settings.into_iter().find(|wish| wish.0 && asked.marks.is_none());
    let machine = setting.unwrap_or((options.marks == Marks::Registration, "marks registration"));
    let inset = options.registration.inset;
    let places = [(asked.grid.is_some(), "grid"), (asked.skipped.is_some(), "skip")];
    let sides = (options.sides != Sides::Both, "sides");
    let backs = (options.sides == Sides::Back, "sides back");
    let cut_files = (asked.cut_files, "cut-files");
    let of_paper = [
        (!layout(Layout::Single), "layout"), (asked.paper.is_some(), "paper"),
        (asked.margin.is_some(), "margin"), (asked.gap.is_some(), "gap"),
        (asked.flip.is_some(), "flip"), (asked.offset.is_some(), "offset"), places[0], places[1],
    ];
    let of_cards = [
        backs, (asked.only.is_some(), "only"), (asked.earlier.is_some(), "changed-since"),
        (asked.numbers_sets, "number-sets"), cut_files, places[0], places[1],
        (asked.list.is_some(), "list"),
    ];
    let whose = if asked.layout.is_none() { ", in place of the layout in the deck's `[print]` table" } else { "" };
    let (grid, ordered) = (format!("use {}{whose}", option("layout grid")), option("service"));

    // When it applies, the wishes that are then refused, why, and another way out.
    let table: &[(bool, &[Wish], &str, &str)] = &[
        (orders_images && is_pdf, &[service], &format!("a PDF, because {name} takes images"),
            "give it to `deckpress export`"),
        (orders_pdf && !is_pdf, &[service], &format!("images, because {name} takes a PDF"),
            "give it to `deckpress build`"),
        (terms.is_none(), &[(asked.service_size.is_some(), "service-size")],
            "cards that no service prints", &format!("add {ordered}")),
        (orders_pdf, &of_paper,
            &format!("{ordered}, because {name} takes one side on each page, at the size of the card"), ""),
        (orders_pdf, &[(options.order != Order::BackFirst, "order"), sides],
            &format!("{ordered}, because {name} takes each back, then its front"), ""),
        (orders_pdf, &[setting.unwrap_or((options.marks != Marks::None, "marks")), (asked.corner_radius.is_some(), "corners")],
            &format!("{ordered}, because {name} does its own cutting"), ""),
        (orders_pdf, &[(asked.bleed.is_some_and(|bleed| !bleed.is_close(options.bleed)), "bleed")],
            &format!("{ordered}, because {name} takes 1/8 in of bleed"), ""),
        (orders_pdf, &[(options.ink_limit > most_ink, "ink-limit")],
            &format!("{ordered}, because {name} takes at most {}% ink", most_ink.unwrap_or(0)), ""),
        (orders_pdf, &[(options.parts.iter().any(|part| *part != Part::Cards), "parts")],
            &format!("{ordered}, because {name} takes only cards in this file"), ""),
        (options.ink_limit.is_none(), &[(asked.icc.is_some(), "icc"), (asked.ink_limit.is_some(), "ink-limit")],
            "the everyday PDF, which is RGB", &format!("add {}", option("press"))),
        (options.ink_limit.is_some(),
            &[(asked.picture_dpi.is_some(), "picture-dpi"), (asked.jpeg_quality.is_some(), "jpeg-quality")],
            "a PDF for a press, which has each face at 600 dpi and without loss", ""),

        (!format(Format::Png) && !is_pdf, &[service], "this format, because the services take PNG files", ""),
        (orders_images, &[(asked.bleed.is_some(), "bleed")], "a service, which sets the bleed", ""),
        (orders_images, &[(options.dpi != USUAL_DPI, "dpi")], "a service, which sets the pixel size", ""),
        (format(Format::Svg), &[(asked.dpi.is_some(), "dpi")], "this format, because SVG has no pixels", ""),
        (format(Format::Tts), &[(is_some(asked.bleed), "bleed")],
            "Tabletop Simulator, which shows cards at their cut size", ""),
        (format(Format::Tts), &[sides], "Tabletop Simulator, which needs both sides", ""),
        (!format(Format::Tts), &[(asked.url.is_some(), "url")],
            "this format, because only Tabletop Simulator links to its images", ""),

        (layout(Layout::Tight), &[gap], "the `tight` layout, which has cards share their cuts", &grid),
        (layout(Layout::Fold), &[flip, offset, sides, (options.order != Order::Duplex, "order")],
            "the `fold` layout, which prints fronts and backs on the same side of the paper", &grid),
        (layout(Layout::Fold), &[machine], "the `fold` layout, which hides marks in the fold", &grid),
        (layout(Layout::Single), &[gap, places[0], places[1]], "the `single` layout, which has one card on a page", &grid),
        (options.is_card_sized(), &[flip, offset, (is_some(asked.margin), "margin"), machine],
            "the `single` layout, which makes each page the size of its card",
            &format!("add {} to centre each card on a sheet", option("paper"))),
        (!machine.0, &settings, "other marks than those for a cutting machine", &format!("give {}", option("marks registration"))),
        (!options.margin.fits(inset), &[machine],
            &format!("a margin of {}, because they lie {inset} from the paper's edge", options.margin),
            &format!("give a {} of {inset} or less", option("margin"))),
        (backs.0, &[cut_files], "the backs alone, because a machine cuts from the fronts", "print the fronts too"),
        (!options.has(Part::Cards), &of_cards, "these parts, because it is about the cards",
            &format!("add `cards` to {}", option("parts"))),
    ];
    table.iter().find_map(|(applies, wishes, why, or_else)| {
        let wish = option(wishes.iter().find(|(is_wished, _)| *applies && *is_wished)?.1);
        let or = if or_else.is_empty() { "" } else { ", or " };
        let fault = Diagnostic::usage(format!("{wish} cannot go with {why}"));
        Some(fault.hint(format!("leave out {wish}{or}{or_else}")))
    })
}
