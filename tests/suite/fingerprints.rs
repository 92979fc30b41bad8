//! Equal fingerprints mean equal pixels. The fingerprints are read from a PDF's list of cards.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::card::*;
use crate::reprints::listed;
use crate::scan::{self, Reader};
use crate::support::Folder;

/// Ways to change a text, most of them without changing its words or its width.
const CHANGES: &[&str] = &[
    "font-variant-numeric:oldstyle-nums",
    "font-variant-numeric:slashed-zero",
    "font-variant-numeric:lining-nums",
    "font-feature-settings:'salt'",
    "font-feature-settings:'case'",
    "font-feature-settings:'none'",
    "font-variant:small-caps",
    "font-kerning:none",
    "font-weight:bold",
    "font-style:italic",
    "font-family:Lilita One",
    "font-family:Inter",
    "font-family:Inter;font-variation-settings:'wght' 200",
    "font-family:Inter;font-variation-settings:'wght' 800",
    "fill:red",
    "fill-opacity:0.5",
    "stroke:blue;stroke-width:0.8",
    "stroke-linejoin:round",
    "paint-order:stroke",
    "letter-spacing:0.3",
    "text-decoration:underline",
    "opacity:0.9",
];

/// The fingerprint and the pixels of a card with each of these bodies, from one build.
fn drawn(bodies: &[String]) -> Vec<(u64, Vec<[u8; 3]>)> {
    let folder = Folder::empty();
    let mut deck = "format = 1\n[card]\nsize = '30x14mm'\nbleed = '0mm'\n".to_owned();
    for (index, body) in bodies.iter().enumerate() {
        deck += &format!("[[cards]]\nid = 'c{index}'\nfront = '{index}.svg'\n");
        let page =
            "xmlns='http://www.w3.org/2000/svg' width='30mm' height='14mm' viewBox='0 0 30 14'";
        folder.write(&format!("{index}.svg"), format!("<svg {page}>{body}</svg>"));
    }
    folder.write("deck.toml", deck);
    folder.copy("tests/fonts/InterVariable-Subset.ttf", "fonts/inter.ttf");
    folder.ok(&["build", ".", "--layout", "single", "-o", "out.pdf"]);
    let cards = listed(&folder.read("out.pdf"));
    assert_eq!(cards.len(), scan::open(&folder, "out.pdf").pages().len());
    let card = |(page, card): (usize, &serde_json::Value)| {
        let scan = Reader::Hayro.scan_at(&folder, "out.pdf", page, 3.0);
        let pixel = |at| scan.at([at % 90, at / 90].map(|pixel| (f64::from(pixel) + 0.5) / 3.0));
        (
            card[2][0].as_u64().unwrap(),
            (0..90 * 42).map(pixel).collect(),
        )
    };
    cards.iter().enumerate().map(card).collect()
}

#[test]
fn equal_fingerprints_mean_equal_pixels() {
    let mut random = ChaCha8Rng::seed_from_u64(1904);
    let mut bodies = Vec::new();
    // Each change by itself, and then after a few others.
    for others in [0, 1, 2, 3] {
        let mut any = || CHANGES[random.random_range(..CHANGES.len())];
        let base: String = (0..others).map(|_| format!("{};", any())).collect();
        for change in [""].iter().chain(CHANGES) {
            let text =
                format!("<text x='4' y='10' font-size='7' style=\"{base}{change}\">I (10)</text>");
            bodies.push(text);
        }
    }
    // In the other order too, or a cache with the same blind spot would hide a difference.
    let forwards = drawn(&bodies);
    bodies.reverse();
    let backwards = drawn(&bodies);
    let all = (forwards.iter().rev().zip(&bodies)).chain(backwards.iter().zip(&bodies));
    let mut first_with = HashMap::new();
    for ((fingerprint, pixels), body) in all {
        let (first_pixels, first) = *first_with.entry(fingerprint).or_insert((pixels, body));
        assert!(pixels == first_pixels, "{first}\n{body}");
    }
    // Some changes change nothing, and most do.
    let different = first_with.len();
    assert!(
        bodies.len() / 2 < different && different < bodies.len(),
        "{different}"
    );
}

#[test]
fn a_group_around_a_shape_is_not_an_empty_group_before_it() {
    let shape = "<rect x='{{ 5 }}' y='5' width='4' height='4'/>";
    let faces = drawn(&[
        format!("<g fill='red'>{shape}</g>"),
        format!("<g fill='red'/>{shape}"),
    ]);
    let centres = [0, 1].map(|face| faces[face].1[21 * 90 + 21]);
    assert!(faces[0].0 != faces[1].0 && centres == [RED, BLACK]);
}

#[test]
fn backs_that_differ_only_in_their_figures_are_different_backs() {
    let deck = format!(
        "{HEAD}back = 'back.svg'\n[[cards]]\nid = '{{{{ s }}}}'\n\
         each = {{ s = ['normal', 'oldstyle-nums'] }}\n[[rules]]\nsame_back = true\n"
    );
    let back =
        "<text x='8' y='40' font-size='14' data-set-font-variant-numeric='{{ s }}'>1904</text>";
    let folder = Folder::with(&[
        ("deck.toml", &deck),
        ("front.svg", &template("")),
        ("back.svg", &template(back)),
    ]);
    folder.fails(&["check", "."], 1, &["rule-same-back"]);
    folder.ok(&["export", ".", "--force", "--dpi", "50", "-o", "out"]);
    assert!(folder.read("out/normal.back.png") != folder.read("out/oldstyle-nums.back.png"));
}
