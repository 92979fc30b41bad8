//! Faces drawn by pieces, against the same faces drawn whole.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::base::units::Rect;
use crate::deck::{self, LoadOptions};
use crate::files;
use crate::output::raster::{Canvas, Raster, View};

const DPI: f64 = 150.0;

fn load(deck: &Path) -> Arc<Deck> {
    Arc::new(deck::load(files::locate(deck, None).unwrap(), &LoadOptions::default()).unwrap())
}

fn paint(faces: &Faces, card: &Card, side: Side) -> Option<(usize, Canvas)> {
    let face = faces.card(card, side)?.face.unwrap();
    let view = View::new(Rect::at_origin(face.size).grown(faces.bleed), DPI).unwrap();
    Some((
        face.layers.len(),
        Raster::new().paint_layers(&face.layers, view),
    ))
}

/// Edges are smoothed a little differently, by up to a quarter of a pixel each way.
#[track_caller]
fn assert_alike(a: &[[u8; 3]], b: &[[u8; 3]], what: &str) {
    let gaps: Vec<u8> = a
        .as_flattened()
        .iter()
        .zip(b.as_flattened())
        .map(|(a, b)| a.abs_diff(*b))
        .collect();
    let mean = gaps.iter().map(|gap| f64::from(*gap)).sum::<f64>() / gaps.len() as f64;
    let worst = gaps.into_iter().max().unwrap();
    assert!(
        worst < 128 && mean < 0.5,
        "{what}: {worst} at worst, {mean} on average"
    );
}

/// Gives the most layers that any face was cut into.
fn compare(deck: &Arc<Deck>) -> usize {
    let (in_pieces, _) = Faces::new(deck, deck.bleed);
    let whole = Faces {
        is_whole: true,
        ..Faces::new(deck, deck.bleed).0
    };
    let sides = deck
        .cards
        .iter()
        .map(|card| (card, Side::Front))
        .chain([(&deck.cards[0], Side::Back)]);
    let layers = sides.filter_map(|(card, side)| {
        let ((layers, cut), (one, uncut)) =
            (paint(&in_pieces, card, side)?, paint(&whole, card, side)?);
        assert_eq!(one, 1);
        assert_alike(&cut.pixels, &uncut.pixels, &card.id);
        Some(layers)
    });
    layers.max().unwrap()
}

fn with_template<T>(body: &str, test: impl FnOnce(&Arc<Deck>, &str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let deck = "format = 1\n[deck]\nname = 'T'\n[card]\nsize = '52x75mm'\nfront = 'f.svg'\n\
                [[cards]]\neach = { c = ['red', 'blue'], n = '1..2' }";
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='58mm' height='81mm' viewBox='0 0 58 81'>{body}</svg>"
    );
    std::fs::write(folder.path().join("deck.toml"), deck).unwrap();
    std::fs::write(folder.path().join("f.svg"), &svg).unwrap();
    test(&load(folder.path()), &svg)
}

#[test]
fn every_built_in_face_is_the_same_by_pieces_and_whole() {
    for name in files::embedded::deck_names() {
        assert!(compare(&load(Path::new(&name))) > 3);
    }
}

#[test]
fn a_group_is_cut_only_where_that_changes_nothing() {
    let definitions = "<rect width='58' height='81' fill='gold'/><filter id='f'><feGaussianBlur stdDeviation='1'/></filter>\
        <mask id='m'><rect width='58' height='81' fill='#888'/></mask><clipPath id='c'><circle cx='25' cy='25' r='14'/></clipPath>\
        <clipPath id='b' clipPathUnits='objectBoundingBox'><rect width='.6' height='.6'/></clipPath>";
    let inside = "<rect x='10' y='10' width='25' height='25' fill='{{ c }}'/><rect x='{{ 15 + n }}' y='15' width='25' height='25' fill='green'/>\
        <text x='12' y='30' font-size='12'>No. {{ n }}</text>";
    for (attributes, is_cut) in [
        (
            "transform='rotate(10)' stroke='white' stroke-width='.3'",
            true,
        ),
        ("clip-path='url(#c)'", true),
        ("clip-path='url(#b)'", false),
        ("opacity='.5'", false),
        ("filter='url(#f)'", false),
        ("mask='url(#m)'", false),
        ("style='mix-blend-mode:multiply'", false),
    ] {
        let layers = with_template(
            &format!("{definitions}<g {attributes}>{inside}</g>"),
            |deck, _| compare(deck),
        );
        assert_eq!(layers > 2, is_cut, "{attributes}");
    }
}

#[test]
fn plain_text_lands_where_usvg_alone_would_put_it() {
    let body = "<rect width='58' height='81' fill='white'/><g font-family='&quot;Source Sans 3&quot;' font-size='5'>\
        <text x='8' y='12'>Waffle <tspan font-weight='bold' fill='red'>AVATAR</tspan></text>\
        <text x='29' y='22' text-anchor='middle' letter-spacing='.5' font-style='italic'>Centred</text>\
        <text x='50' y='32' text-anchor='end' dominant-baseline='central'>Right<tspan x='50' dy='1.2em'>below</tspan></text>\
        <text transform='rotate(90 20 40)' x='20' y='40' dominant-baseline='middle'>Turned</text></g>";
    with_template(body, |deck, svg| {
        let (_, ours) =
            paint(&Faces::new(deck, deck.bleed).0, &deck.cards[0], Side::Front).unwrap();
        let mut options = usvg::Options::default();
        options
            .fontdb_mut()
            .load_fonts_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts"));
        let tree = usvg::Tree::from_str(svg, &options).unwrap();
        let mut pixmap = resvg::tiny_skia::Pixmap::new(ours.width, ours.height).unwrap();
        let scale = usvg::Transform::from_scale(
            ours.width as f32 / tree.size().width(),
            ours.height as f32 / tree.size().height(),
        );
        resvg::render(&tree, scale, &mut pixmap.as_mut());
        let theirs: Vec<[u8; 3]> = pixmap
            .pixels()
            .iter()
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
            .collect();
        assert_alike(&ours.pixels, &theirs, "text");
    });
}
