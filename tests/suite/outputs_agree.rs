//! Drawings made at random from SVG's paints, strokes, clips, masks, patterns and viewports must look
//! the same in the PDF, whoever reads it, as in the PNG.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::art::{self, PIXELS, Seen};
use crate::scan::{Scan, difference};

/// Readers round colours, and smooth edges, each in its own way.
const SAME_COLOUR: u8 = 16;
const SAME_PLACE: usize = 2;
/// Slivers thinner than a pixel differ too. One missing dot would make twice as many places as this.
const SLIVERS: usize = 25;
/// Poppler and MuPDF also move clips, pictures and tiles to whole pixels. This is 0.6% of a card.
const WHOLE_PIXELS: usize = 100;

struct Artist {
    random: ChaCha8Rng,
    definitions: Vec<String>,
}

impl Artist {
    fn drawing(seed: u64) -> String {
        let mut artist = Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            definitions: Vec::new(),
        };
        let ground = artist.pick(&["", "<rect width='100' height='100' fill='#edc'/>"]);
        let body = artist.some(2, 3, |it| it.element(2));
        let definitions = artist.definitions.concat();
        art::page("", &format!("<defs>{definitions}</defs>{ground}{body}"))
    }

    fn number(&mut self, least: i32, most: i32) -> i32 {
        self.random.random_range(least..=most)
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.random_range(..choices.len())]
    }

    fn some(&mut self, least: i32, most: i32, make: impl Fn(&mut Self) -> String) -> String {
        (0..self.number(least, most)).map(|_| make(self)).collect()
    }

    /// Gives the new definition's id.
    fn define(&mut self, name: &str, attributes: &str, content: &str) -> String {
        let id = format!("d{}", self.definitions.len());
        let element = format!("<{name} id='{id}' {attributes}>{content}</{name}>");
        self.definitions.push(element);
        id
    }

    fn colour(&mut self) -> &'static str {
        self.pick(&[
            "red", "#0a4", "blue", "gold", "black", "#888", "#f6f", "white",
        ])
    }

    fn transform(&mut self) -> &'static str {
        self.pick(&[
            "translate(0)",
            "translate(7 -4)",
            "rotate(25 50 50)",
            "matrix(.7 0 0 1.2 10 -5)",
            "matrix(-1 0 0 1 100 0)",
            "skewX(15)",
        ])
    }

    /// A shape's tag, left open.
    fn shape(&mut self) -> String {
        let [x, y] = [(); 2].map(|()| self.number(5, 50));
        let [w, h] = [(); 2].map(|()| self.number(25, 50));
        match self.number(0, 5) {
            0 => format!("<rect x='{x}' y='{y}' width='{w}' height='{h}'"),
            1 => format!("<ellipse cx='{}' cy='{}' rx='{w}' ry='24'", x + 20, y + 20),
            2 => format!("<path d='M{x} {y}v{h}h{w}v-{h}z'"),
            3 => format!("<path d='M{x} {y}h{w}v{h}h-{w}zm8 8v10h10v-10z'"),
            4 => format!("<path d='M{x} {y}m20 0l14 44l-36 -28h44l-36 28z'"),
            _ => format!("<path d='M{x} {y}q{w} -10 {w} {h}l-{w} -6'"),
        }
    }

    fn gradient(&mut self) -> String {
        let offsets = self.pick(&["0 1", "0 .5 1", ".2 .7", "0 .5 .5 1"]);
        let mut stop = |offset| {
            let (colour, opacity) = (self.colour(), self.pick(&["1", "1", "1", ".3"]));
            format!("<stop offset='{offset}' stop-color='{colour}' stop-opacity='{opacity}'/>")
        };
        let stops: String = offsets.split(' ').map(&mut stop).collect();
        let (name, places) = match self.number(0, 1) {
            0 => (
                "linearGradient",
                &[
                    "",
                    "x1='.4' x2='.7' y2='.2'",
                    "x1='.6' x2='.4'",
                    "gradientUnits='userSpaceOnUse' x1='40' x2='45' y2='4'",
                    "x2='.4' gradientTransform='rotate(60)'",
                ],
            ),
            _ => (
                "radialGradient",
                &[
                    "r='.25'",
                    "fx='.35' fy='.4'",
                    "fr='.2'",
                    "gradientUnits='userSpaceOnUse' cx='50' cy='40' r='22' fx='55' fr='5'",
                    "r='.3' gradientTransform='matrix(1 .2 0 .6 0 .1)'",
                ],
            ),
        };
        let (place, spread) = (self.pick(places), self.pick(&["pad", "reflect", "repeat"]));
        self.define(name, &format!("{place} spreadMethod='{spread}'"), &stops)
    }

    fn pattern(&mut self) -> String {
        let tile = self.pick(&[
            "patternUnits='userSpaceOnUse' width='12.4' height='13.1'",
            "patternUnits='userSpaceOnUse' x='3' y='5' width='17' height='14' patternTransform='rotate(30)'",
            "width='.34' height='.5' viewBox='0 0 12 12'",
        ]);
        let (dot, bar) = (self.colour(), self.colour());
        let content = format!(
            "<circle cx='4' cy='4' r='3.5' fill='{dot}'/><rect x='1' y='8' width='9' height='3' fill='{bar}'/>"
        );
        self.define("pattern", tile, &content)
    }

    fn paint(&mut self) -> String {
        match self.number(0, 7) {
            0..=3 => self.colour().into(),
            4..=6 => format!("url(#{})", self.gradient()),
            _ => format!("url(#{})", self.pattern()),
        }
    }

    fn stroke(&mut self) -> String {
        format!(
            "stroke='{}' stroke-width='{}' stroke-opacity='{}' stroke-linecap='{}' stroke-linejoin='{}' {} {}",
            self.paint(),
            self.number(3, 7),
            self.pick(&["1", "1", ".5"]),
            self.pick(&["butt", "round", "square"]),
            self.pick(&["miter", "round", "bevel", "miter-clip"]),
            self.pick(&[
                "",
                "",
                "stroke-dasharray='13.3 9.1'",
                "stroke-dasharray='0 11.3'",
                "stroke-dasharray='10.7' stroke-dashoffset='-4.2'",
            ]),
            self.pick(&["", "paint-order='stroke'"]),
        )
    }

    fn clip(&mut self, may_nest: bool) -> String {
        let shapes = self.some(1, 3, |it| {
            let rule = it.pick(&["nonzero", "nonzero", "evenodd"]);
            format!("{} clip-rule='{rule}'/>", it.shape())
        });
        let attributes = match self.number(0, 2) {
            0 if may_nest => format!("clip-path='url(#{})'", self.clip(false)),
            _ => format!("transform='{}'", self.transform()),
        };
        self.define("clipPath", &attributes, &shapes)
    }

    fn effect(&mut self) -> String {
        match self.number(0, 6) {
            0 | 1 => format!("clip-path='url(#{})'", self.clip(true)),
            2 | 3 => {
                let kind = self.pick(&["", "", "mask-type='alpha'"]);
                let content = self.some(1, 2, |it| it.element(0));
                format!("mask='url(#{})'", self.define("mask", kind, &content))
            }
            4 => "opacity='.6'".into(),
            5 => {
                let mode = self.pick(&["multiply", "screen", "difference", "darken"]);
                let blur = self.pick(&["", ";filter:blur(1px)"]);
                format!("style='mix-blend-mode:{mode}{blur}'")
            }
            _ => "style='filter:drop-shadow(2px 2px 1px black)'".into(),
        }
    }

    fn element(&mut self, depth: u8) -> String {
        let kind = self.number(0, if depth == 0 { 4 } else { 9 });
        if kind == 0 {
            let (x, y) = (self.number(10, 60), self.number(10, 80));
            let path = self.pick(&["h0m15 0h0", "zm10 9h20", "l0 0"]);
            let (cap, colour) = (self.pick(&["round", "square"]), self.colour());
            return format!(
                "<path d='M{x} {y}{path}' stroke='{colour}' stroke-width='6' stroke-linecap='{cap}'/>"
            );
        }
        if kind <= 4 {
            let stroke = if kind <= 2 {
                self.stroke()
            } else {
                String::new()
            };
            let (shape, fill) = (self.shape(), self.paint());
            let more = self.pick(&["", "fill-rule='evenodd'", "fill-opacity='.5'"]);
            return format!("{shape} fill='{fill}' {more} {stroke}/>");
        }
        let inside = self.some(1, 2, |it| it.element(depth - 1));
        let outside = format!("transform='{}' {}", self.transform(), self.effect());
        let frame = "x='10' y='15' width='80' height='70'";
        let view = self.pick(&[
            "",
            "viewBox='0 0 100 100'",
            "viewBox='10 0 70 100' preserveAspectRatio='xMinYMax slice'",
            "viewBox='0 0 90 70' preserveAspectRatio='none' overflow='visible'",
        ]);
        match kind {
            5 => format!("<svg {frame} {view} {outside}>{inside}</svg>"),
            6 => {
                let id = self.define("symbol", view, &inside);
                format!("<use href='#{id}' {frame} {outside}/>")
            }
            _ => format!("<g {outside}>{inside}</g>"),
        }
    }
}

/// Whether the colour of a pixel of `one` is not among those near the same place in `other`.
fn is_odd(one: &Scan, other: &Scan, x: usize, y: usize) -> bool {
    let colour = one.pixel(x, y);
    let (mut least, mut most) = ([255; 3], [0; 3]);
    for x in x - SAME_PLACE..=x + SAME_PLACE {
        for y in y - SAME_PLACE..=y + SAME_PLACE {
            let near = other.pixel(x, y);
            least = [0, 1, 2].map(|channel| near[channel].min(least[channel]));
            most = [0, 1, 2].map(|channel| near[channel].max(most[channel]));
        }
    }
    let nearest = [0, 1, 2].map(|channel| colour[channel].clamp(least[channel], most[channel]));
    difference(colour, nearest) > SAME_COLOUR
}

/// The places where two pictures differ, among one pixel in nine.
fn odd_places(one: &Scan, other: &Scan) -> Vec<(usize, usize)> {
    let all = Vec::from_iter((SAME_PLACE..PIXELS as usize - SAME_PLACE).step_by(3));
    let mut places = Vec::new();
    for &y in &all {
        for &x in &all {
            let (a, b) = (one.pixel(x, y), other.pixel(x, y));
            if a != b
                && difference(a, b) > SAME_COLOUR
                && (is_odd(one, other, x, y) || is_odd(other, one, x, y))
            {
                places.push((x, y));
            }
        }
    }
    places
}

fn agrees_with_the_png(reader: Seen, count: u64, most_odd_places: usize) {
    let drawings: Vec<String> = (0..count).map(Artist::drawing).collect();
    let folder = art::deck(&drawings);
    let [wanted, seen] = [Seen::Png, reader].map(|it| it.cards(&folder, drawings.len()));
    let mut faults = Vec::new();
    for (seed, (wanted, seen)) in wanted.iter().zip(&seen).enumerate() {
        let places = odd_places(wanted, seen);
        if places.len() > most_odd_places {
            let (count, (x, y)) = (places.len(), places[places.len() / 2]);
            let (seen, wanted, svg) = (seen.pixel(x, y), wanted.pixel(x, y), &drawings[seed]);
            faults.push(format!(
                "seed {seed}, {count} places, such as {seen:?} for {wanted:?} at {x}, {y}: {svg}"
            ));
        }
    }
    let count = faults.len();
    assert!(count == 0, "{count} differ:\n{}", faults.join("\n"));
}

#[test]
fn hayro_reads_in_the_pdf_what_the_png_shows() {
    agrees_with_the_png(Seen::Hayro, 60, SLIVERS);
}

#[test]
#[ignore = "needs Poppler"]
fn poppler_reads_in_the_pdf_what_the_png_shows() {
    agrees_with_the_png(Seen::Poppler, 120, WHOLE_PIXELS);
}

#[test]
#[ignore = "needs MuPDF"]
fn mupdf_reads_in_the_pdf_what_the_png_shows() {
    agrees_with_the_png(Seen::MuPdf, 120, WHOLE_PIXELS);
}
