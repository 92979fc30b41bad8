//! Frames and stacks, measured in pixels against what the font's own tables give.

use std::collections::BTreeSet;

use rustybuzz::ttf_parser::Face;

use crate::card::*;
use crate::support::{Folder, repository};

/// A pixel, and a little more.
const NEAR: f64 = 0.11;

/// The default font's measures, in ems.
struct Metrics {
    h: f64,
    space: f64,
    cap_height: f64,
    /// How far a line reaches above its baseline. It is 1.25 high.
    above: f64,
}

fn metrics() -> Metrics {
    let bytes = std::fs::read(repository("fonts/SourceSans3-Regular.ttf")).unwrap();
    let face = Face::parse(&bytes, 0).unwrap();
    let em = f64::from(face.units_per_em());
    let glyph = |letter| face.glyph_index(letter).unwrap();
    let advance = |letter| f64::from(face.glyph_hor_advance(glyph(letter)).unwrap()) / em;
    let up = f64::from(face.typographic_ascender().unwrap());
    let down = f64::from(face.typographic_descender().unwrap());
    Metrics {
        h: advance('H'),
        space: advance(' '),
        cap_height: f64::from(face.glyph_bounding_box(glyph('H')).unwrap().y_max) / em,
        above: 0.125 + up / (up - down),
    }
}

fn words(count: usize) -> String {
    vec!["HHH"; count].join(" ")
}

/// The lines that so many `words` take at this size and width.
fn lines(count: usize, size: f64, width: f64) -> f64 {
    let font = metrics();
    let each = ((width / size + font.space) / (3.0 * font.h + font.space)).floor();
    (count as f64 / each).ceil()
}

const PLATE: &str = "<rect data-around='#name' data-padding='1 2' fill='red'/>\
    <text id='name' x='29' y='20' font-size='4' text-anchor='middle'>{{ name }}</text>";

/// Left, top, right and bottom of the `PLATE` of so many letters.
fn plate(letters: usize) -> [f64; 4] {
    let font = metrics();
    let (half, top) = (2.0 * font.h * letters as f64, 20.0 - 4.0 * font.above);
    [27.0 - half, top - 1.0, 31.0 + half, top + 6.0]
}

#[test]
fn a_plate_fits_a_short_name_and_a_long_one_and_goes_with_an_empty_one() {
    for letters in [1, 14] {
        let card = draw(PLATE, &format!("name = '{}'", "H".repeat(letters)));
        assert_near(card.bounds(RED), plate(letters), NEAR);
    }
    assert_eq!(draw(PLATE, "name = ' '").area(RED), 0.0);
    let absent = PLATE.replace("<text", "<text data-if='name'");
    assert_eq!(draw(&absent, "name = ''").area(RED), 0.0);
}

#[test]
fn a_box_follows_only_the_height_of_wrapped_text() {
    let body = "<rect x='7' y='1' width='44' height='1' fill='red' data-around='#rules' \
        data-follow='height' data-padding='1 9 2'/>\
        <text id='rules' x='9' y='20' font-size='4' style='inline-size:40'>{{ rules }}</text>";
    let top = 20.0 - 4.0 * metrics().above;
    for count in [1, 5, 30] {
        let card = draw(body, &format!("rules = '{}'", words(count)));
        let bottom = top + 5.0 * lines(count, 4.0, 40.0);
        assert_near(card.bounds(RED), [7.0, top - 1.0, 51.0, bottom + 2.0], NEAR);
    }
}

#[test]
fn a_frame_finds_its_target_through_transforms_and_other_frames() {
    let body = "<rect data-around='#plate' data-padding='3mm' fill='blue' transform='scale(4)'/>\
        <g transform='translate(3 4) scale(2)'><rect id='plate' data-around='#name' fill='red'/></g>\
        <g transform='translate(20 10) rotate(90)'><text id='name' font-size='4'>HHHH</text></g>";
    let (card, font) = (draw(body, ""), metrics());
    let (right, bottom) = (20.0 + 4.0 * font.above, 10.0 + 16.0 * font.h);
    assert_near(card.bounds(RED), [right - 5.0, 10.0, right, bottom], NEAR);
    let outer = [right - 8.0, 7.0, right + 3.0, bottom + 3.0];
    assert_near(card.bounds(BLUE), outer, NEAR);
}

#[test]
fn icons_pictures_and_shapes_count_as_they_come_out() {
    let wide = "<svg viewBox='0 0 2 1'><path d='M0 0h2v1H0z'/></svg>";
    let font = metrics();
    let (top, end) = (20.0 - 4.0 * font.above, 18.0 + 4.0 * font.h);
    for (target, wanted) in [
        (
            "<text id='it' x='10' y='20' font-size='4' data-markup=''>H:wide:</text>",
            [10.0, top, end, top + 5.0],
        ),
        (
            "<image id='it' href='icons/wide.svg' x='10' y='10' width='20' height='20'/>",
            [10.0, 15.0, 30.0, 25.0],
        ),
        (
            "<image id='it' href='quarters.png' x='10' y='10' width='20' height='20'/>",
            [10.0, 15.0, 30.0, 25.0],
        ),
        (
            "<g stroke='black' stroke-width='2'><circle id='it' cx='20' cy='30' r='5'/></g>",
            [14.0, 24.0, 26.0, 36.0],
        ),
        (
            "<g stroke='black' stroke-width='2'><path id='it' d='M10 20h30'/></g>",
            [10.0, 19.0, 40.0, 21.0],
        ),
        (
            "<clipPath id='c'><circle cx='20' cy='30' r='5'/></clipPath>\
             <rect id='it' width='58' height='81' clip-path='url(#c)'/>",
            [15.0, 25.0, 25.0, 35.0],
        ),
    ] {
        let frame = "<rect data-around='#it' data-padding='1' fill='#f0f'/>";
        let folder = one_card(&format!("{frame}{target}"), "");
        folder.write("icons/wide.svg", wide);
        folder.copy("tests/pictures/quarters.png", "quarters.png");
        let [left, top, right, bottom] = wanted;
        let padded = [left - 1.0, top - 1.0, right + 1.0, bottom + 1.0];
        assert_near(folder.front("a").bounds([255, 0, 255]), padded, NEAR);
    }
}

/// Rules, a red divider, and flavour on a green ground, in a box from (9, 20) to (49, 60).
fn column(attributes: &str) -> String {
    format!(
        "<defs><rect id='box' x='9' y='20' width='40' height='40'/></defs>\
         <rect data-around='#flavour' data-follow='height' x='5' width='2' fill='lime'/>\
         <g data-gap='2' {attributes}>\
         <text x='9' y='30' font-size='4' style='inline-size:40'>{{{{ rules }}}}</text>\
         <rect data-if='rules and flavour' x='9' y='3' width='40' height='1' fill='red'/>\
         <text id='flavour' x='9' y='70' font-size='3' fill='blue' style='inline-size:40'>{{{{ flavour }}}}</text></g>"
    )
}

fn texts(rules: usize, flavour: usize) -> String {
    format!("rules = '{}', flavour = '{}'", words(rules), words(flavour))
}

#[test]
fn a_stack_places_each_child_after_the_last_and_leaves_no_hole() {
    let top = 30.0 - 4.0 * metrics().above;
    for rules in [0, 1, 14] {
        let card = draw(&column("data-stack='down'"), &texts(rules, 9));
        let mut y = top;
        if rules > 0 {
            y += 5.0 * lines(rules, 4.0, 40.0) + 2.0;
            assert_near(card.bounds(RED), [9.0, y, 49.0, y + 1.0], NEAR);
            y += 3.0;
        }
        let end = y + 3.75 * lines(9, 3.0, 40.0);
        assert_near(card.bounds(GREEN), [5.0, y, 7.0, end], NEAR);
        let baseline = y + 3.0 * metrics().above;
        assert_near([card.lines(BLUE)[0][3]], [baseline], NEAR);
    }
}

#[test]
fn a_stack_starts_where_its_first_child_would_in_each_direction() {
    for (direction, [x, y]) in [
        ("down", [0.0, 5.0]),
        ("up", [0.0, -5.0]),
        ("right", [5.0, 0.0]),
        ("left", [-5.0, 0.0]),
    ] {
        let body = format!(
            "<g data-stack='{direction}' data-gap='1' data-align-items='center'>\
             <rect data-if='first' x='20' y='30' width='4' height='4' fill='red'/>\
             <rect x='20' y='30' width='4' height='4' fill='blue' transform='translate({})'/></g>",
            if x == 0.0 { "0 33" } else { "17 0" }
        );
        let moved = [20.0 + x, 30.0 + y, 24.0 + x, 34.0 + y];
        assert_near(draw(&body, "first = true").bounds(BLUE), moved, NEAR);
        let start = [20.0, 30.0, 24.0, 34.0];
        assert_near(draw(&body, "first = false").bounds(BLUE), start, NEAR);
    }
}

#[test]
fn text_in_a_stack_that_goes_up_keeps_its_last_line_in_place() {
    for rules in [1, 14] {
        let card = draw(&column("data-stack='up'"), &texts(rules, 0));
        assert_near([card.bounds(BLACK)[3]], [30.0], NEAR);
    }
}

#[test]
fn a_box_aligns_its_stack_as_a_whole() {
    let height = 5.0 + 2.0 + 1.0 + 2.0 + 3.75;
    for (valign, share) in [("top", 0.0), ("middle", 0.5), ("bottom", 1.0)] {
        let stack = format!("data-stack='down' data-box='#box' data-valign='{valign}'");
        let y = 20.0 + (40.0 - height) * share + 7.0;
        let card = draw(&column(&stack), &texts(1, 1));
        assert_near(card.bounds(RED), [9.0, y, 49.0, y + 1.0], NEAR);
    }
    let row = "<rect id='box' x='10' y='10' width='40' height='10' fill='none'/>\
        <g transform='translate(3 3) scale(2)' data-stack='right' data-gap='0.5' data-box='#box' \
        data-align='right' data-valign='middle'><circle data-for='n in range(3)' r='1' fill='red'/></g>";
    assert_near(draw(row, "").bounds(RED), [36.0, 13.0, 50.0, 17.0], NEAR);
}

const SHRINKING: &str = "data-stack='down' data-box='#box' data-fit='shrink'";

#[test]
fn a_stack_shrinks_as_one_and_no_more_than_it_must() {
    let (rules, flavour, font) = (36, 16, metrics());
    let height = |scale: f64| {
        let text = |count, size: f64| 1.25 * size * scale * lines(count, size * scale, 40.0);
        text(rules, 4.0) + 4.0 * scale + 1.0 + text(flavour, 3.0)
    };
    let mut scales = (1..=100).rev().map(|percent| f64::from(percent) / 100.0);
    let scale = scales.find(|scale| height(*scale) <= 40.0).unwrap();
    assert!(scale < 0.85);
    let card = draw(&column(SHRINKING), &texts(rules, flavour));
    for (colour, size) in [(BLACK, 4.0 * scale), (BLUE, 3.0 * scale)] {
        let [first, second, ..] = card.lines(colour)[..] else {
            panic!("too few lines")
        };
        let found = [first[3] - first[1], second[3] - first[3]];
        assert_near(found, [size * font.cap_height, size * 1.25], NEAR);
    }
    assert_near([card.bounds(GREEN)[3]], [20.0 + height(scale)], NEAR);
    let [left, _, right, _] = card.bounds(RED);
    assert_near([left, right], [9.0, 49.0], NEAR);
}

#[test]
fn a_row_of_art_shrinks_to_its_box() {
    let row = "<defs><rect id='box' x='10' y='10' width='24' height='4'/></defs>\
        <g data-stack='right' data-box='#box' data-fit='shrink' data-valign='top'>\
        <rect data-for='n in range(12)' width='4' height='4' fill='red'/></g>";
    assert_near(draw(row, "").bounds(RED), [10.0, 10.0, 34.0, 12.0], 0.25);
}

#[test]
fn a_stack_that_cannot_fit_names_its_card_and_can_be_forced() {
    for (stack, words) in [
        (SHRINKING, "too tall for its box, even at 4 pt"),
        ("data-stack='down' data-box='#box'", "too tall for its box"),
    ] {
        let folder = one_card(&column(stack), &texts(300, 50));
        folder.fails(&["check", "."], 1, &["text-overflow", words, "card `a`"]);
        folder.ok(&["build", ".", "--force"]);
    }
}

#[test]
fn stacks_and_frames_nest_and_each_turn_of_a_loop_has_its_own() {
    let body = "<rect data-around='#list' data-padding='1' fill='blue'/>\
        <g id='list' data-stack='down' data-gap='2' font-size='4'>\
        <g data-for='word in words' data-stack='right' data-gap='1' data-align-items='center'>\
        <rect x='10' y='10' width='7' height='7' fill='lime'/>\
        <g><rect data-around='#word' fill='red'/><text id='word'>{{ word }}</text></g></g></g>";
    let (card, h) = (draw(body, "words = ['HH', 'HHHHH', 'HH']"), metrics().h);
    let plates = card.lines(RED);
    assert_eq!(plates.len(), 3);
    for (plate, (top, letters)) in plates
        .into_iter()
        .zip([(11.0, 2.0), (20.0, 5.0), (29.0, 2.0)])
    {
        let wanted = [18.0, top, 18.0 + 4.0 * h * letters, top + 5.0];
        assert_near(plate, wanted, NEAR);
    }
    assert_near(card.bounds(BLUE), [9.0, 9.0, 19.0 + 20.0 * h, 36.0], NEAR);
}

#[test]
fn a_picture_grows_into_the_room_that_the_text_leaves() {
    let body = "<defs><rect id='box' x='9' y='10' width='40' height='60'/></defs>\
        <g data-stack='down' data-box='#box'>\
        <image data-grow='' href='red.svg' x='9' width='40' height='10' data-focus='top'/>\
        <text x='9' font-size='4' style='inline-size:40'>{{ rules }}</text></g>";
    for count in [0, 1, 14] {
        let folder = one_card(body, &format!("rules = '{}'", words(count)));
        let red = "<svg viewBox='0 0 1 1'><path d='M0 0h1v1H0z' fill='red'/></svg>";
        folder.write("red.svg", red);
        let bottom = 70.0 - 5.0 * lines(count, 4.0, 40.0);
        let found = folder.front("a").bounds(RED);
        assert_near(found, [9.0, 10.0, 49.0, bottom], NEAR);
    }
}

#[test]
fn layout_works_in_a_shared_part_in_another_drawing_and_under_an_effect() {
    for user in [
        "<use href='parts.svg#plate'/>".to_owned(),
        "<image href='parts.svg' width='58' height='81'/>".to_owned(),
        format!("<g opacity='0.99'>{PLATE}</g>"),
        format!("<defs><g id='plate'>{PLATE}</g></defs><use href='#plate'/>"),
    ] {
        let folder = one_card(&user, "name = 'HHHHHH'");
        folder.write("parts.svg", template(&format!("<g id='plate'>{PLATE}</g>")));
        assert_near(folder.front("a").bounds(RED), plate(6), NEAR);
    }
}

#[test]
fn a_copy_of_a_frame_follows_it() {
    let frame = PLATE.replace("<rect", "<rect id='plate'");
    let body = format!("{frame}<use href='#plate' y='20'/>");
    let [left, top, right, bottom] = plate(3);
    let copy = draw(&body, "name = 'HHH'").lines(RED)[1];
    assert_near(copy, [left, top + 20.0, right, bottom + 20.0], NEAR);
}

#[test]
fn a_box_of_twelve_heights_is_stored_twelve_times_and_its_neighbours_once() {
    let body = "<rect width='58' height='81' fill='#0ff'/>\
        <rect x='7' width='44' fill='red' data-around='#rules' data-follow='height'/>\
        <rect fill='blue' data-around='#name'/><circle cx='9' cy='70' r='2' fill='lime'/>\
        <text id='name' x='20' y='72' font-size='3'>{{ name }}</text>\
        <text id='rules' x='9' y='12' font-size='3' style='inline-size:40'>{{ rules }}</text>";
    let card = |number: usize| {
        let rules = vec![format!("Rule {number}"); 1 + number % 12].join("\\n");
        let name = "H".repeat(1 + number % 5);
        format!(
            "[[cards]]\nid = 'c{number}'\nfields = {{ name = '{name}', rules = \"{rules}\" }}\n"
        )
    };
    let cards: String = (0..120).map(card).collect();
    let folder = Folder::with(&[
        ("deck.toml", &format!("{HEAD}{cards}")),
        ("front.svg", &template(body)),
    ]);
    folder.ok(&["build", ".", "-o", "out.pdf"]);
    let pdf = lopdf::Document::load(folder.path("out.pdf")).unwrap();
    let streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
    let contents = Vec::from_iter(streams.map(|it| {
        let bytes = it
            .decompressed_content()
            .unwrap_or_else(|_| it.content.clone());
        String::from_utf8_lossy(&bytes).into_owned()
    }));
    for (colour, times) in [
        ("1 0 0 rg", 12),
        ("0 0 1 rg", 5),
        ("0 1 0 rg", 1),
        ("0 1 1 rg", 1),
    ] {
        let stored = Vec::from_iter(contents.iter().filter(|it| it.contains(colour)));
        assert_eq!(stored.len(), times, "{colour}");
        assert_eq!(BTreeSet::from_iter(stored).len(), times, "{colour}");
    }
}

#[test]
fn a_long_chain_or_deep_shrinking_stops_at_a_limit() {
    let link = |n: usize| format!("<rect id='r{n}' data-around='#r{}'/>", n + 1);
    let chain: String = (0..500).map(link).collect();
    let folder = one_card(
        &format!("{chain}<rect id='r500' width='1' height='1'/>"),
        "",
    );
    folder.fails(&["check", "."], 1, &["deeper than the limit"]);
    let nest = format!(
        "<defs><rect id='box' width='1' height='1'/></defs>{}<rect width='50' height='50'/>{}",
        format!("<g {SHRINKING}><rect width='50' height='1'/>").repeat(20),
        "</g>".repeat(20)
    );
    let run = one_card(&nest, "").fails(&["check", "."], 1, &[]);
    assert!(run.stderr.contains("limit") || run.stderr.contains("text-overflow"));
}

#[test]
#[ignore = "needs Inkscape"]
fn the_attributes_of_layout_pictures_and_paragraphs_survive_inkscape() {
    let body = "<defs><rect id='box' x='8' y='8' width='42' height='56'/></defs>\
        <rect x='7' width='44' height='9' fill='#fda' data-around='#words' data-follow='height' data-padding='0.5 1'/>\
        <g data-stack='down' data-gap='1.5' data-box='#box' data-valign='bottom' data-align='center' \
        data-fit='shrink' data-min-size='5pt'>\
        <image xlink:href='quarters.png' x='9' width='40' height='26' data-grow='' data-focus='45% 40%' data-zoom='2'/>\
        <g id='words' data-stack='down' data-gap='1' data-align-items='center'>\
        <text x='9' y='40' font-size='4' lang='de' data-markup='rich' data-paragraph-gap='0.4em' \
        style='inline-size:40;hyphens:auto;text-indent:3px;text-align:justify'>{{ rules }}</text>\
        <path d='M0 0h20' stroke='black' stroke-width='0.3'/></g></g>\
        <image xlink:href='qr:sample' data-set-href='qr:{{ url }}' x='8' y='65' width='10' height='10'/>\
        <image xlink:href='qr:https://example.com/{{ url }}?a=1' x='19' y='65' width='10' height='10'/>\
        <image xlink:href='quarters.png' x='30' y='65' width='10' height='10' data-set-focus='{{ focus }}' data-set-zoom='{{ 1 + 1 }}'/>";
    let rules = "Die <b>Verteidigungsbereitschaft</b> der Waldbewohnerinnen steigt.\\n\
        - Ziehe eine Ereigniskarte vom Nachziehstapel\\n- Wirf zwei Handkarten ab\\nDanach endet dein Zug.";
    let fields = format!("rules = \"{rules}\", url = 'ash', focus = 'top left'");
    let folder = one_card(body, &fields);
    folder.copy("tests/pictures/quarters.png", "quarters.png");
    let before = folder.front("a");
    let save = ["--export-overwrite", "--export-type=svg", "front.svg"];
    folder.tool("inkscape", &save);
    let saved = folder.text("front.svg");
    assert!(saved.contains("sodipodi:namedview"));
    for kept in ["hyphens", "text-indent", "data-paragraph-gap", "data-grow"] {
        assert!(saved.contains(kept), "{kept}");
    }
    folder.front("a").assert_like(&before);
}
