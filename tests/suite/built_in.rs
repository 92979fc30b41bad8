//! What the built-in decks' pictures say, measured in their exported SVG.

use std::collections::BTreeSet;

use resvg::tiny_skia::{FillRule, Mask, Pixmap, Point, Transform};
use usvg::{Group, Node, Tree};

use crate::support::Folder;

/// Pixels in a millimetre, where cards are compared as pictures.
const SCALE: u32 = 4;
const CARD_MM: (u32, u32) = (52, 75);
const SAFE_MM: u32 = 3;

fn export(deck: &str, arguments: &[&str]) -> Folder {
    let folder = Folder::empty();
    folder.ok(&[&["export", deck, "--format", "svg", "-o", "out"], arguments].concat());
    folder
}

fn parse(svg: &str, style_sheet: Option<String>) -> Tree {
    let options = usvg::Options {
        style_sheet,
        ..usvg::Options::default()
    };
    Tree::from_str(svg, &options).unwrap()
}

/// Every node inside `group`, with the transform that its parent is drawn with.
fn descendants(group: &Group, outer: Transform) -> Vec<(&Node, Transform)> {
    let transform = outer.pre_concat(group.transform());
    let mut all = Vec::new();
    for node in group.children() {
        all.push((node, transform));
        if let Node::Group(inner) = node {
            all.extend(descendants(inner, transform));
        }
    }
    all
}

/// The nodes whose ids start with `prefix`, on a card of `scale` units to the millimetre.
fn named<'a>(tree: &'a Tree, prefix: &str, scale: u32) -> Vec<(&'a Node, Transform)> {
    let mut nodes = descendants(tree.root(), to_card(tree, scale));
    nodes.retain(|(node, _)| node.id().starts_with(prefix));
    nodes
}

fn to_card(tree: &Tree, scale: u32) -> Transform {
    let factor = (CARD_MM.0 * scale) as f32 / tree.size().width();
    Transform::from_scale(factor, factor)
}

/// The outlines of a path, or of all the paths in a group, where they are drawn.
fn outlines(node: &Node, transform: Transform) -> Vec<resvg::tiny_skia::Path> {
    match node {
        Node::Path(path) => path
            .data()
            .clone()
            .transform(transform)
            .into_iter()
            .collect(),
        Node::Group(group) => {
            let inside = transform.pre_concat(group.transform());
            let children = group.children().iter();
            children.flat_map(|child| outlines(child, inside)).collect()
        }
        _ => Vec::new(),
    }
}

fn picture(tree: &Tree) -> Pixmap {
    let mut pixmap = Pixmap::new(CARD_MM.0 * SCALE, CARD_MM.1 * SCALE).unwrap();
    resvg::render(tree, to_card(tree, SCALE), &mut pixmap.as_mut());
    pixmap
}

/// The pixels of the card that change when one element is left out.
fn showing(svg: &str, whole: &Pixmap, id: &str) -> BTreeSet<usize> {
    let without = picture(&parse(
        svg,
        Some(format!("[id='{id}'] {{ display: none }}")),
    ));
    let pairs = whole.pixels().iter().zip(without.pixels()).enumerate();
    pairs
        .filter(|(_, (a, b))| a != b)
        .map(|(at, _)| at)
        .collect()
}

/// The pixels inside an element's outlines, whether or not something covers them.
fn area(node: &Node, transform: Transform) -> BTreeSet<usize> {
    let mut mask = Mask::new(CARD_MM.0 * SCALE, CARD_MM.1 * SCALE).unwrap();
    for outline in outlines(node, transform) {
        mask.fill_path(&outline, FillRule::Winding, false, Transform::identity());
    }
    let pixels = mask.data().iter().enumerate();
    pixels
        .filter(|(_, cover)| **cover > 0)
        .map(|(at, _)| at)
        .collect()
}

/// Each arrow on a back of so many faces, as `winner > loser`.
pub fn arrows(svg: &str, faces: usize) -> Vec<String> {
    // Arrows and medallions shrink as faces are added.
    let size = 5.0 / faces as f32;
    let tree = parse(svg, None);
    let whole = picture(&tree);

    let seat = |&(node, transform): &(&Node, Transform)| {
        let bounds = outlines(node, transform)[0].compute_tight_bounds().unwrap();
        let radius = bounds.width() / 2.0;
        let centre = Point::from_xy(bounds.left() + radius, bounds.top() + radius);
        (node.id()["seat-".len()..].to_owned(), centre, radius)
    };
    let seats: Vec<_> = named(&tree, "seat-", 1).iter().map(seat).collect();
    assert_eq!(seats.len(), faces);
    let seat_at = |end: Point| {
        let near = seats
            .iter()
            .filter(|(_, centre, radius)| end.distance(*centre) < radius + 2.0);
        let [only] = near.collect::<Vec<_>>()[..] else {
            panic!("{end:?} is not beside one face")
        };
        only
    };

    let mut drawn = Vec::new();
    for (arrow, transform) in named(&tree, "arrow-", 1) {
        let corners = outlines(arrow, transform)[0].points().to_vec();
        let tip = corners[0];
        let from_tip = |a: &&Point, b: &&Point| a.distance(tip).total_cmp(&b.distance(tip));
        let tail = *corners.iter().max_by(from_tip).unwrap();
        let ((winner, start, _), (loser, end, radius)) = (seat_at(tail), seat_at(tip));
        assert!(tip.distance(*end) > *radius, "{loser} hides a tip");

        // The end called the tip must look like one: on the line, with wide barbs next to it.
        let off_line =
            |point: Point| (point - *start).cross(*end - *start).abs() / end.distance(*start);
        let barb = corners[1];
        let is_widest = |corner: &Point| off_line(*corner) < off_line(barb) + 0.01;
        assert!(
            off_line(tip) < 0.1 && corners.iter().all(is_widest),
            "{winner} to {loser}"
        );
        assert!(
            barb.distance(tip) < 6.0 && off_line(barb) > 1.5 * size + off_line(tail),
            "{winner} to {loser}"
        );
        let square_mm = showing(svg, &whole, arrow.id()).len() as u32 / (SCALE * SCALE);
        let least = 10.0 * size * size;
        assert!(
            square_mm as f32 >= least,
            "{winner} to {loser} shows {square_mm} mm²"
        );
        drawn.push(format!("{winner} > {loser}"));
    }
    drawn
}

#[test]
fn the_ten_arrows_on_the_rpsls_back_run_from_winner_to_loser() {
    let folder = export("rpsls", &["--only", "id == 'rock-1'"]);
    let mut drawn = arrows(&folder.text("out/rock-1.back.svg"), 5);
    let mut expected = [
        "scissors > paper",
        "paper > rock",
        "rock > lizard",
        "lizard > spock",
        "spock > scissors",
        "scissors > lizard",
        "lizard > paper",
        "paper > spock",
        "spock > rock",
        "rock > scissors",
    ];
    drawn.sort();
    expected.sort_unstable();
    assert_eq!(drawn, expected);
}

#[test]
fn every_glombers_limb_card_shows_as_many_limbs_as_its_value() {
    let folder = export(
        "glombers",
        &["--only", "kind == 'limb'", "--sides", "front"],
    );
    assert_eq!(folder.list("out").len(), 40);
    let mut faults = Vec::new();
    for symbol in ["tentacles", "eyes", "feathers", "pincers"] {
        for value in 1..=10 {
            let svg = folder.text(&format!("out/{symbol}-{value}.front.svg"));
            let found = limb_faults(&svg, value).into_iter();
            faults.extend(found.map(|fault| format!("{symbol}-{value}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

pub fn limb_faults(svg: &str, value: usize) -> Vec<String> {
    let tree = parse(svg, None);
    let whole = picture(&tree);
    let limbs = named(&tree, "limb-", SCALE);
    if limbs.len() != value {
        return vec![format!("{} limbs", limbs.len())];
    }
    let is_safe = |&pixel: &usize| {
        let width = CARD_MM.0 * SCALE;
        let (x, y) = (pixel as u32 % width / SCALE, pixel as u32 / width / SCALE);
        (SAFE_MM..CARD_MM.0 - SAFE_MM).contains(&x) && (SAFE_MM..CARD_MM.1 - SAFE_MM).contains(&y)
    };
    let areas: Vec<_> = limbs.iter().map(|&(limb, at)| area(limb, at)).collect();
    let mut faults = Vec::new();
    for (at, ((limb, _), own)) in limbs.iter().zip(&areas).enumerate() {
        let id = limb.id();
        let shown = showing(svg, &whole, id);
        let visible = shown.intersection(own).count();
        // A limb grows from behind its body, but most of it must show, and be big enough to count.
        if visible * 2 < own.len() || visible < (10 * SCALE * SCALE) as usize {
            faults.push(format!("{id} shows {visible} of its {} pixels", own.len()));
        }
        if !shown.iter().all(is_safe) {
            faults.push(format!("{id} leaves the safe zone"));
        }
        for ((other, _), theirs) in limbs.iter().zip(&areas).take(at) {
            if own.intersection(theirs).count() * 4 > own.len().min(theirs.len()) {
                faults.push(format!("{id} lies on {}", other.id()));
            }
        }
    }
    faults
}

#[test]
fn limbs_that_a_child_could_not_count_are_noticed() {
    let faults = |x: u32, over: &str| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="52mm" height="75mm" viewBox="0 0 52 75">
              <g id="limb-1"><circle cx="15" cy="30" r="5" fill="red"/></g>
              <g id="limb-2"><circle cx="{x}" cy="30" r="5" fill="blue"/></g>{over}
            </svg>"#
        );
        limb_faults(&svg, 2).join("; ")
    };
    assert_eq!(faults(35, ""), "");
    assert_eq!(faults(46, ""), "limb-2 leaves the safe zone");
    assert_eq!(faults(20, ""), "limb-2 lies on limb-1");
    assert!(faults(35, r#"<rect width="17" height="75"/>"#).starts_with("limb-1 shows"));
    assert_eq!(
        faults(35, r#"<g id="limb-3"><circle r="5"/></g>"#),
        "3 limbs"
    );
}
