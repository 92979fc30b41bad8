//! SVG as editors and people write it, with the colours that it must have at chosen spots.

use crate::art::{self, MM_PER_UNIT, Seen, page};
use crate::scan::{Colour, Reader, difference};

const WHITE: Colour = [255; 3];
const BLACK: Colour = [0; 3];
const GREY: Colour = [128; 3];
const RED: Colour = [255, 0, 0];
const GREEN: Colour = [0, 128, 0];
const BLUE: Colour = [0, 0, 255];
const PURPLE: Colour = [128, 0, 128];

struct Case {
    name: &'static str,
    svg: String,
    /// In user units.
    spots: Vec<(f64, f64, Colour)>,
}

fn case(name: &'static str, body: &str, spots: &[(f64, f64, Colour)]) -> Case {
    let (svg, spots) = (page("", body), spots.into());
    Case { name, svg, spots }
}

/// Stripes 10 units wide, each with its attributes and the colour that they come to.
fn stripes(name: &'static str, before: &str, each: &[(&str, Colour)]) -> Case {
    let (mut body, mut spots) = (format!("{before}<g>"), Vec::new());
    for (index, (attributes, colour)) in each.iter().enumerate() {
        body += &format!("<rect x='{index}0' width='10' height='100' {attributes}/>");
        spots.push((index as f64 * 10.0 + 5.0, 50.0, *colour));
    }
    case(name, &(body + "</g>"), &spots)
}

fn style_cases() -> Vec<Case> {
    vec![
        stripes(
            "declarations",
            "<style>@import 'none.css'; /* .a{fill:blue} */ .a{font:4px/5px x;stroke:;fill:red} \
             @media (min-width:9999px){.a{fill:blue}} .b{fill:green ! IMPORTANT}</style>",
            &[
                ("class='a'", RED),
                ("class='b' style='fill:red'", GREEN),
                ("style='fill:green ! important;fill:red'", GREEN),
                ("style='fill:/* c; */ blue'", BLUE),
                ("style='fill:red;fill:unheard-of(1)'", RED),
            ],
        ),
        stripes(
            "variables",
            "<style>:root{--c:red;--C:blue;--n:128;--d:var(--c)} g{--near:green} .a{fill:var(--c)}</style>",
            &[
                ("class='a'", RED),
                ("class='a' style='--c:blue'", BLUE),
                ("fill='var(--C)'", BLUE),
                ("style='fill:var(--near, red)'", GREEN),
                ("style='fill:var(--no, var(--nor, rgb(0, 0, 255)))'", BLUE),
                ("style='fill:rgb(var(--n) 0 var(--n))'", PURPLE),
                ("style='--c:blue;fill:var(--d)'", RED),
                (
                    "style='--a:var(--b);--b:var(--a);fill:var(--a, green)'",
                    GREEN,
                ),
            ],
        ),
        case(
            "variables through use",
            "<defs><rect id='r' width='20' height='20' style='fill:var(--c, green)'/>\
             <symbol id='s'><use href='#r'/></symbol></defs>\
             <use href='#s' style='--c:red'/><g style='--c:blue'><use href='#s' x='30'/></g><use href='#s' x='60'/>",
            &[(10.0, 10.0, RED), (40.0, 10.0, BLUE), (70.0, 10.0, GREEN)],
        ),
        stripes(
            "selectors",
            "<style>g>rect:not(.k){fill:red} g>rect:nth-child(3n+2){fill:blue} g>rect:last-child{fill:green} \
             rect:hover{fill:gold}</style>",
            &[
                ("", RED),
                ("", BLUE),
                ("class='k'", BLACK),
                ("", RED),
                ("", BLUE),
                ("", GREEN),
            ],
        ),
        stripes(
            "colours",
            "",
            &[
                ("fill='rgb(0 0 0 / 50%)'", GREY),
                ("fill='oklch(62.8% 0.2577 29.23)'", RED),
                ("fill='lab(53.59 0 0)'", GREY),
                (
                    "style='fill:red;fill:color(display-p3 0.502 0.502 0.502)'",
                    GREY,
                ),
                ("fill='color-mix(in srgb, red, blue)'", PURPLE),
                ("style='fill:light-dark(rgb(0, 0, 255), red)'", BLUE),
                ("color='green' fill='currentcolor'", GREEN),
                ("fill='None'", WHITE),
            ],
        ),
        stripes(
            "a sheet that is not CSS",
            "<style>rect{fill:green}</style><style type='text/less'>rect{fill:red}</style>",
            &[("", GREEN)],
        ),
        case(
            "paint lent to a group with text",
            "<defs><g id='g'><rect width='20' height='20' fill='context-fill'/><text x='30' y='50'>a</text></g></defs>\
             <use href='#g' fill='red'/>",
            &[(10.0, 10.0, RED)],
        ),
        case(
            "transforms with units",
            "<rect width='20' height='10' style='transform:translateX(50px) translateY(20px) rotate(.25turn)'/>",
            &[(45.0, 35.0, BLACK), (55.0, 25.0, WHITE), (5.0, 5.0, WHITE)],
        ),
        Case {
            name: "a background",
            svg: page(
                "style='background-color:blue' fill='red'",
                "<circle cx='50' cy='50' r='9'/>",
            ),
            spots: vec![(1.0, 1.0, BLUE), (99.0, 99.0, BLUE), (50.0, 50.0, RED)],
        },
        case(
            "the background of a picture",
            "<image width='50' height='50' href=\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
             viewBox='0 0 9 9' style='background:green'/%3E\"/>",
            &[(25.0, 25.0, GREEN), (55.0, 25.0, WHITE)],
        ),
    ]
}

fn shape_cases() -> Vec<Case> {
    let ramp = "<stop stop-color='red'/><stop offset='1' stop-color='blue'/>";
    let filled = |name: &str, attributes: &str| {
        format!(
            "<{name} id='g' {attributes}>{ramp}</{name}><rect width='100' height='100' fill='url(#g)'/>"
        )
    };
    let (reddish, bluish) = ([191, 0, 64], [64, 0, 191]);
    vec![
        case(
            "dots",
            "<g stroke='#000' stroke-width='10'><path d='M20 20h0M50 20z' stroke-linecap='square'/>\
             <path d='M20 50h0' stroke-linecap='round'/>\
             <path d='M20 80h50' stroke-linecap='square' stroke-dasharray='0 20'/></g>",
            &[
                (24.0, 24.0, BLACK),
                (54.0, 24.0, BLACK),
                (20.0, 50.0, BLACK),
                (24.5, 54.5, WHITE),
                (44.0, 84.0, BLACK),
                (50.0, 80.0, WHITE),
            ],
        ),
        case(
            "a focus with a radius",
            &filled("radialGradient", "fr='.3'"),
            &[(75.0, 50.0, RED), (90.0, 50.0, PURPLE)],
        ),
        case(
            "reflected stripes",
            &filled("linearGradient", "x1='.4' x2='.6' spreadMethod='reflect'"),
            &[
                (5.0, 9.0, reddish),
                (25.0, 9.0, bluish),
                (65.0, 9.0, bluish),
                (85.0, 9.0, reddish),
            ],
        ),
        case(
            "repeated rings",
            &filled("radialGradient", "r='.2' spreadMethod='repeat'"),
            &[
                (55.0, 50.0, reddish),
                (75.0, 50.0, reddish),
                (50.0, 15.0, bluish),
            ],
        ),
        case(
            "a clip of shapes that overlap",
            "<clipPath id='c'><path d='M10 10h40v40h-40z'/><path d='M30 30v40h30v-40z'/></clipPath>\
             <rect width='100' height='100' fill='blue' clip-path='url(#c)'/>",
            &[
                (20.0, 20.0, BLUE),
                (40.0, 40.0, BLUE),
                (55.0, 65.0, BLUE),
                (55.0, 20.0, WHITE),
            ],
        ),
        case(
            "a mask in colour",
            "<mask id='m'><rect width='100' height='100' fill='#0f0'/></mask><rect width='100' height='100' mask='url(#m)'/>",
            &[(50.0, 50.0, [73; 3])],
        ),
        case(
            "a blurred shape that multiplies",
            "<rect width='100' height='100' fill='#f0f'/>\
             <rect width='60' height='60' fill='#ff0' style='mix-blend-mode:multiply;filter:blur(1px)'/>",
            &[(30.0, 30.0, RED)],
        ),
        case(
            "an inner svg",
            "<svg width='20' height='20' transform='translate(10 10)' opacity='.5'><rect width='50' height='50'/></svg>\
             <svg x='70' y='20'><circle r='10'/></svg>\
             <clipPath id='c'><rect width='50' height='50'/></clipPath>\
             <svg y='50' width='40' height='40' viewBox='0 0 100 100' clip-path='url(#c)'><circle r='200'/></svg>",
            &[
                (15.0, 15.0, GREY),
                (35.0, 35.0, WHITE),
                (73.0, 23.0, BLACK),
                (67.0, 17.0, WHITE),
                (15.0, 65.0, BLACK),
                (25.0, 65.0, WHITE),
            ],
        ),
        case(
            "symbols",
            "<symbol id='s' width='20' height='20' viewBox='0 0 1 1'><rect width='1' height='1'/></symbol>\
             <defs><svg id='v' opacity='.5'><svg width='10' height='10'><circle r='99'/></svg></svg></defs>\
             <use href='#s' fill='red'/><use href='#s' x='50' width='40%' height='40%' fill='blue'/>\
             <use href='#v' y='50' width='40' height='40'/>",
            &[
                (15.0, 15.0, RED),
                (25.0, 25.0, WHITE),
                (85.0, 35.0, BLUE),
                (5.0, 55.0, GREY),
                (15.0, 55.0, WHITE),
            ],
        ),
        // 19.2 pixels of the page are 10 units.
        case(
            "strokes that do not scale",
            "<g stroke='blue' stroke-width='19.2' fill='red'>\
             <rect x='1' y='10' width='3' height='30' transform='scale(10 1)' vector-effect='non-scaling-stroke'/>\
             <defs><path id='p' d='M0 0h9' vector-effect='non-scaling-stroke'/></defs>\
             <svg y='60' width='100' height='40' viewBox='0 0 10 4'><use href='#p' y='2'/></svg></g>",
            &[
                (4.0, 25.0, WHITE),
                (6.0, 25.0, BLUE),
                (16.0, 25.0, RED),
                (25.0, 44.0, BLUE),
                (25.0, 46.0, WHITE),
                (50.0, 84.0, BLUE),
                (50.0, 86.0, WHITE),
            ],
        ),
        case(
            "links to nothing",
            "<defs><color-profile name='coated' href='../../coated.icc'/></defs><rect width='100' height='100' fill='blue'/>\
             <image width='50' height='50' href=''/><image href='data:image/png;base64,'/><use href=' '/>",
            &[(25.0, 25.0, BLUE)],
        ),
    ]
}

/// What browsers do not read.
fn print_cases() -> Vec<Case> {
    vec![stripes(
        "inks after a colour",
        "<linearGradient id='g'><stop style='stop-color:#008000 icc-color(coated, 1, 0, 1, 0)'/></linearGradient>",
        &[
            (
                "style='fill:#0000ff icc-color(coated, 0.8, 0.5, 0, 0)'",
                BLUE,
            ),
            ("fill='red device-cmyk(0, 1, 1, 0)'", RED),
            ("fill='url(#g)'", GREEN),
        ],
    )]
}

fn all_are_right(kinds: &[fn() -> Vec<Case>], outputs: &[Seen]) {
    let cases: Vec<Case> = kinds.iter().flat_map(|kind| kind()).collect();
    let folder = art::deck(&Vec::from_iter(cases.iter().map(|case| case.svg.clone())));
    // At-rules are passed over with a warning each. Nothing else may get one.
    let report = folder.ok(&["check", ".", "--json"]).json();
    let said = report["diagnostics"].as_array().unwrap();
    let at_rules: usize = cases.iter().map(|it| it.svg.matches('@').count()).sum();
    let is_at_rule = |it: &serde_json::Value| it["message"].as_str().unwrap().starts_with("`@");
    assert!(
        said.len() == at_rules && said.iter().all(is_at_rule),
        "{report:#}"
    );
    let mut faults = Vec::new();
    for output in outputs {
        for (case, scan) in cases.iter().zip(output.cards(&folder, cases.len())) {
            for (x, y, wanted) in &case.spots {
                let (name, seen) = (case.name, scan.at([x * MM_PER_UNIT, y * MM_PER_UNIT]));
                if difference(seen, *wanted) > 8 {
                    faults.push(format!(
                        "{output:?}, {name}: {seen:?} at {x}, {y}, not {wanted:?}"
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_drawing_is_right_in_every_output() {
    all_are_right(
        &[style_cases, shape_cases, print_cases],
        &[Seen::Png, Seen::Svg, Seen::Hayro],
    );
}

#[test]
#[ignore = "needs Poppler, MuPDF and Ghostscript"]
fn each_drawing_is_right_in_every_reader() {
    all_are_right(
        &[shape_cases],
        &[Seen::Poppler, Seen::MuPdf, Seen::Ghostscript],
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_gives_the_same_colours() {
    all_are_right(&[style_cases, shape_cases], &[Seen::Chromium]);
}

#[test]
fn a_hairline_is_one_dot_wide_and_gets_advice() {
    let style =
        "stroke:#000;stroke-width:1px;vector-effect:non-scaling-stroke;-inkscape-stroke:hairline";
    let line = format!(
        "<circle r='99' fill='#fff'/><path d='M2 5h6' transform='scale(10)' style='{style}'/>"
    );
    let folder = art::deck(&[page("", &line)]);
    folder.fails(&["check", ".", "--strict"], 1, &["line-thin", "0.24 pt"]);
    folder.ok(&["build", ".", "--layout", "single", "-o", "one.pdf"]);
    let scan = Reader::Hayro.scan_at(&folder, "one.pdf", 0, 30.0);
    let (middle, width) = scan
        .line([scan.size[0] / 2.0, scan.size[1] / 2.0], 1)
        .unwrap();
    assert!((middle - scan.size[1] / 2.0).abs() < 0.05, "{middle}");
    assert!((width - 25.4 / 300.0).abs() < 0.02, "{width}");
}

#[test]
fn fine_stripes_under_a_shadow_are_an_even_grey() {
    let shadow = "<filter id='s'><feDropShadow dx='1' dy='1' stdDeviation='1'/></filter>";
    let image = "<image x='9' y='9' width='80' height='80' filter='url(#s)' href='stripes.png'/>";
    let folder = art::deck(&[page("", &format!("{shadow}{image}"))]);
    let stripes = image::GrayImage::from_fn(1900, 1900, |x, _| [255 * (x % 2) as u8].into());
    stripes.save(folder.path("stripes.png")).unwrap();
    let scan = &Seen::Hayro.cards(&folder, 1)[0];
    for x in 15..85 {
        let seen = scan.at([f64::from(x) * MM_PER_UNIT, 25.0]);
        assert!(difference(seen, GREY) < 8, "{seen:?} at {x}");
    }
}

#[test]
fn a_pattern_keeps_in_step_across_a_png() {
    let body = "<pattern id='p' patternUnits='userSpaceOnUse' width='3.1' height='3.1'><rect width='1.5' height='3.1'/></pattern>\
                <rect width='100' height='100' fill='url(#p)'/>";
    let scan = &Seen::Png.cards(&art::deck(&[page("", body)]), 1)[0];
    let wanted = 30.0 * 3.1 * MM_PER_UNIT;
    assert!((scan.edge([wanted, 25.0], 0, 0.4) - wanted).abs() < 0.13);
}

#[test]
fn a_variable_may_come_from_a_field_and_a_field_may_hold_any_colour() {
    let body = "<style>svg{--c:{{ 'blue' }}}</style><rect width='50' height='100' style='fill:var(--c)'/>\
                <rect x='50' width='50' height='100' data-set-fill=\"{{ 'oklch(62.8% 0.2577 29.23)' }}\"/>";
    let scan = &Seen::Png.cards(&art::deck(&[page("", body)]), 1)[0];
    assert_eq!([scan.at([10.0, 10.0]), scan.at([40.0, 10.0])], [BLUE, RED]);
}

#[test]
fn css_that_is_not_drawn_gets_a_warning() {
    for (style, words) in [
        ("fill:var(--missing)", "give `var()` a fallback"),
        ("clip-path:circle(40%)", "`clip-path` is ignored"),
        ("width:calc(100% - 9px)", "`width` is ignored"),
        (
            "transform:rotate(9deg);transform-origin:center;transform-box:fill-box",
            "`transform-box` is ignored",
        ),
    ] {
        let rect = format!("<rect width='9' height='9' style='{style}'/>");
        art::deck(&[page("", &rect)]).fails(
            &["check", ".", "--strict"],
            1,
            &["svg-unsupported", words],
        );
    }
}

#[test]
fn variables_that_multiply_are_refused() {
    let doubled = |n| format!("--v{n}:var(--v{0}) var(--v{0});", n + 1);
    let chain: String = (0..60).map(doubled).collect();
    let rect = format!("<rect width='9' height='9' style='{chain}--v60:red;fill:var(--v0)'/>");
    art::deck(&[page("", &rect)]).fails(&["check", "."], 1, &["limit", "CSS variables"]);
}
