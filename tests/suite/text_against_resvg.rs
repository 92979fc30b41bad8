//! Plain SVG text, made at random, comes out as resvg draws the same file.
//!
//! It stays clear of the few places where we follow CSS and resvg does not, which
//! `docs/templates.md` lists.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use resvg::tiny_skia::{Color, Pixmap, Transform};

use crate::card::{HEAD, Image, WHITE, template};
use crate::support::{Folder, repository};

const CARDS: usize = 60;
const ROWS: usize = 5;
/// In millimetres.
const PITCH: usize = 15;

struct Script {
    family: &'static str,
    words: &'static [&'static str],
    space: &'static str,
    /// What only this font can do.
    properties: &'static [&'static str],
}

const LATIN: &[&str] = &[
    "AVATAR",
    "To",
    "Wyvern",
    "P.A.Y",
    "Vole",
    "7-Tap",
    "Ye\u{a0}Ax",
    "éclat",
];
const SCRIPTS: [Script; 8] = [
    Script {
        family: "Source Sans 3",
        words: LATIN,
        space: " ",
        properties: &[
            "font-weight='bold'",
            "font-weight='bolder'",
            "font-weight='lighter'",
            "font-style='italic'",
        ],
    },
    Script {
        family: "Source Sans 3",
        words: LATIN,
        space: " ",
        properties: &[
            "font-variant='small-caps'",
            "font-weight='bold'",
            "font-family='Barlow Condensed'",
        ],
    },
    Script {
        family: "Fredoka",
        words: LATIN,
        space: " ",
        properties: &["font-weight='600'"],
    },
    Script {
        family: "Inter",
        words: &["Hill", "IlH", "Hi"],
        space: "",
        properties: &[
            "font-weight='200'",
            "font-weight='bolder'",
            "font-weight='lighter'",
            "font-weight='800'",
            "style=\"font-variation-settings:'wght' 650\"",
        ],
    },
    Script {
        family: "Noto Sans Arabic",
        words: &["بيت", "سمت", "ليت", "باب"],
        space: " ",
        properties: &[],
    },
    Script {
        family: "Noto Sans Hebrew",
        words: &["שלום", "אבג", "דוד"],
        space: " ",
        properties: &[],
    },
    Script {
        family: "Noto Sans JP",
        words: &["日本語", "カード", "です。", "の、"],
        space: "",
        properties: &[],
    },
    Script {
        family: "Barlow Condensed",
        words: LATIN,
        space: "  ",
        properties: &["font-variant='small-caps'"],
    },
];

const ANYWHERE: &[&str] = &[
    "fill='teal'",
    "fill='#c00'",
    "fill='url(#shade)'",
    "fill-opacity='.5'",
    "font-size='4'",
    "font-size='130%'",
    "font-size='.8em'",
    "letter-spacing='.5'",
    "letter-spacing='-.2'",
    "letter-spacing='1%'",
    "word-spacing='2'",
    "word-spacing='5%'",
    "kerning='0'",
    "style='font-kerning:none'",
    "baseline-shift='super'",
    "baseline-shift='sub'",
    "baseline-shift='20%'",
    "text-decoration='underline'",
    "text-decoration='overline line-through'",
    "xml:space='preserve'",
    "stroke='blue' stroke-width='.3'",
    "stroke='blue' stroke-width='.5' stroke-miterlimit='1'",
    "stroke='blue' stroke-width='.4' stroke-dasharray='1' stroke-linecap='round'",
    "text-anchor='middle'",
    "text-anchor='end'",
];
const ON_A_GROUP: &[&str] = &[
    "opacity='.7'",
    "clip-path='url(#all)'",
    "transform='translate(2 1)'",
];
const ON_A_TEXT: &[&str] = &["rotate='10'", "textLength='30'", "opacity='.8'"];
/// In text that runs from right to left, resvg moves only the first letter by these.
const SHIFTS: &[&str] = &["dx='2'", "dy='-1'", "dx='1' dy='1.5'"];
/// resvg shows the spans inside a hidden one, loses a text's place with its first letter, and gives
/// later shifts to the wrong letters.
const HIDDEN: [&str; 2] = ["systemLanguage='xx'", "display='none'"];
const ON_A_SPAN: &[&str] = &[
    "systemLanguage='de, en-GB'",
    "visibility='hidden'",
    "x='12'",
    "x='50%'",
];
/// resvg hands these down one level only.
const ON_A_LEAF: &[&str] = &["alignment-baseline='middle'", "dominant-baseline='hanging'"];

/// For the first card: a group's attributes, its text's, and the words.
const BY_HAND: [(&str, &str, &str); ROWS] = [
    ("", "", "Owl<tspan xml:space='preserve'>      Elk</tspan>"),
    (
        "baseline-shift='super'",
        "",
        "T<tspan fill='teal'>A</tspan>V<tspan fill='teal'>A</tspan>TAY",
    ),
    (
        "",
        "text-decoration='overline underline' style='font-kerning:none'",
        "TAVATAY",
    ),
    ("", "", "Yes <tspan systemLanguage='xx'>and no</tspan>"),
    ("", "word-spacing='5%'", "a b c d"),
];

struct Maker(ChaCha8Rng);

impl Maker {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.random_range(0..all.len())]
    }

    fn attributes(&mut self, script: &Script, own: &[&'static str]) -> String {
        let mut written = String::new();
        for _ in 0..self.0.random_range(0..3) {
            let is_shifted =
                own != ON_A_GROUP && !script.words[0].contains(|c| ('א'..='ي').contains(&c));
            let shifts = if is_shifted { SHIFTS } else { own };
            let list = self.pick(&[
                ANYWHERE,
                ANYWHERE,
                ANYWHERE,
                script.properties,
                own,
                own,
                shifts,
            ]);
            let attribute = if list.is_empty() {
                "fill='purple'"
            } else {
                self.pick(list)
            };
            let is_new = |part: &str| {
                let name = part.split_once('=').map(|(name, _)| format!(" {name}="));
                name.is_none_or(|name| !written.contains(&name))
            };
            if attribute.split(' ').all(is_new) {
                _ = write!(written, " {attribute}");
            }
        }
        written
    }

    /// The letters, with spans around some of them. No span starts or ends at a space.
    fn spans(&mut self, letters: &[char], script: &Script, depth: usize) -> String {
        let edges: Vec<usize> = (0..letters.len())
            .filter(|at| letters[*at] != ' ')
            .collect();
        if depth == 3 || edges.is_empty() || self.0.random_range(0..3) == 0 {
            return String::from_iter(letters);
        }
        let (a, b) = (self.pick(&edges), self.pick(&edges));
        let (start, end) = (a.min(b), a.max(b) + 1);
        let inner = self.spans(&letters[start..end], script, depth + 1);
        let own = if inner.contains('<') {
            ON_A_SPAN
        } else {
            self.pick(&[ON_A_SPAN, ON_A_SPAN, ON_A_LEAF])
        };
        let rest = self.spans(&letters[end..], script, depth + 1);
        let can_hide = depth == 0 && start > 0 && !inner.contains('<') && !rest.contains(" d");
        let attributes = match can_hide && self.0.random_range(0..3) == 0 {
            true => format!(" {}", self.pick(&HIDDEN)),
            false => self.attributes(script, own),
        };
        format!(
            "{}<tspan{attributes}>{inner}</tspan>{rest}",
            String::from_iter(&letters[..start]),
        )
    }

    fn text(&mut self, row: usize) -> String {
        let script = &SCRIPTS[self.0.random_range(0..SCRIPTS.len())];
        let words = [(); 2].map(|()| self.pick(script.words)).join(script.space);
        let text = format!(
            "<g font-family=\"'{}'\" font-size='5'><g{}><text x='25' y='{}'{}>{}</text></g></g>",
            script.family,
            self.attributes(script, ON_A_GROUP),
            row * PITCH + 12,
            self.attributes(script, ON_A_TEXT),
            self.spans(&Vec::from_iter(words.chars()), script, 0)
        );
        // resvg stretches the letters on each side of a hidden span to the whole length.
        match HIDDEN.iter().any(|hidden| text.contains(hidden)) {
            true => text.replace(" textLength='30'", ""),
            false => text,
        }
    }
}

fn by_resvg(svg: &str, options: &usvg::Options) -> Image {
    let tree = usvg::Tree::from_str(svg, options).unwrap();
    let mut pixmap = Pixmap::new(580, 810).unwrap();
    pixmap.fill(Color::WHITE);
    let scale = 580.0 / tree.size().width();
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    let pixels = pixmap.pixels().iter();
    Image {
        width: 580,
        height: 810,
        pixels: pixels.map(|it| [it.red(), it.green(), it.blue()]).collect(),
    }
}

fn row_of(card: &Image, row: usize) -> Image {
    let top = (row * PITCH + 3) * 10;
    Image {
        width: card.width,
        height: PITCH * 10,
        pixels: card.pixels[top * card.width..][..PITCH * 10 * card.width].to_vec(),
    }
}

/// Most rows are the same to the pixel, which is far quicker to see.
fn differs(a: &Image, b: &Image) -> bool {
    let lines = a.pixels.chunks(a.width).zip(b.pixels.chunks(b.width));
    let mut pixels = lines
        .filter(|(a, b)| a != b)
        .flat_map(|(a, b)| a.iter().zip(b));
    pixels.any(|(a, b)| a != b && (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 64))
        && a.difference(b) > 0.0
}

#[test]
fn plain_text_is_drawn_as_resvg_draws_it() {
    const DEFINITIONS: &str = "<linearGradient id='shade'><stop stop-color='red'/>\
        <stop offset='1' stop-color='navy'/></linearGradient>\
        <clipPath id='all'><rect width='58' height='81'/></clipPath>";
    let (folder, mut options) = (Folder::empty(), usvg::Options::default());
    options.fontdb_mut().load_fonts_dir(repository("fonts"));
    for font in [
        "InterVariable",
        "NotoSansArabic",
        "NotoSansHebrew",
        "NotoSansJP",
    ] {
        let file = format!("fonts/{font}-Subset.ttf");
        folder.copy(&format!("tests/{file}"), &file);
        options.fontdb_mut().load_font_data(folder.read(&file));
    }
    let (mut maker, mut deck) = (Maker(ChaCha8Rng::seed_from_u64(1)), HEAD.to_owned());
    let mut cards = [(); CARDS].map(|()| std::array::from_fn::<_, ROWS, _>(|row| maker.text(row)));
    cards[0] = std::array::from_fn(|row| {
        let y = row * PITCH + 12;
        let (group, text, words) = BY_HAND[row];
        format!(
            "<g font-family=\"'Source Sans 3'\" font-size='7' {group}><text x='8' y='{y}' {text}>{words}</text></g>"
        )
    });
    let file = |texts: &[String]| template(&format!("{DEFINITIONS}{}", texts.join("\n")));
    for (id, texts) in cards.iter().enumerate() {
        folder.write(&format!("{id}.svg"), file(texts));
        _ = writeln!(deck, "[[cards]]\nid = '{id}'\nfront = '{id}.svg'");
    }
    folder.write("deck.toml", deck);
    folder.write("front.svg", template(""));
    let run = folder.ok(&["export", ".", "--dpi", "254", "--bleed", "3mm", "-o", "out"]);
    assert!(!run.stderr.contains("svg-unsupported"), "{}", run.stderr);
    let (mut wrong, mut blank) = (Vec::new(), 0);
    for (id, texts) in cards.iter().enumerate() {
        let ours = Image::read(&folder.read(&format!("out/{id}.front.png")));
        let theirs = by_resvg(&file(texts), &options);
        for (row, text) in texts.iter().enumerate() {
            let wanted = row_of(&theirs, row);
            blank += usize::from(wanted.pixels.iter().all(|pixel| *pixel == WHITE));
            if differs(&row_of(&ours, row), &wanted) {
                wrong.push(&**text);
            }
        }
    }
    assert!(blank < CARDS * ROWS / 20, "{blank} texts are blank");
    assert!(
        wrong.is_empty(),
        "{} of {} differ:\n{}",
        wrong.len(),
        CARDS * ROWS,
        wrong.join("\n")
    );
}
