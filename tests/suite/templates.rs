//! What templates can say, and the ways in which editors save them.

use std::io::Write;

use crate::card::*;
use crate::support::Folder;

const BOX: &str = "<defs><rect id='box' x='10' y='10' width='30' height='50'/></defs>";
const WORDS: &str = "words = 'Draw two cards, then discard one of them and pass the turn.'";

fn wrapped() -> Image {
    draw(
        &format!("{BOX}<text font-size='4' style='shape-inside:url(#box)'>{{{{ words }}}}</text>"),
        WORDS,
    )
}

#[test]
fn values_conditions_and_loops_draw_what_they_say() {
    let card = draw(
        "<rect x='10' y='10' width='5' height='5' style='fill:black' data-set-fill='{{ colour }}' data-set-width='{{ n * 4 }}'/>
         <rect data-for='i in range(n)' y='{{ 30 + 10 * loop.index0 }}' x='10' width='{{ loop.length }}' height='2' fill='blue'/>
         <rect data-if='n > 3' width='58' height='81'/>",
        "colour = 'red', n = 3",
    );
    assert_eq!(card.bounds(RED), [10.0, 10.0, 22.0, 15.0]);
    assert_eq!(
        card.lines(BLUE),
        [30.0, 40.0, 50.0].map(|y| [10.0, y, 13.0, y + 2.0])
    );
    assert_eq!(card.area(BLACK), 0.0);
}

#[test]
fn each_turn_of_a_loop_has_its_own_definitions() {
    let card = draw(
        "<g data-for=\"c in ['red', 'blue']\">
           <linearGradient id='g'><stop stop-color='{{ c }}'/><stop offset='1' stop-color='{{ c }}'/></linearGradient>
           <rect x='10' y='{{ 10 * loop.index }}' width='5' height='5' fill='url(#g)'/>
         </g>",
        "",
    );
    assert_eq!([card.at(12.0, 12.0), card.at(12.0, 22.0)], [RED, BLUE]);
}

#[test]
fn cards_that_share_a_template_and_parts_keep_their_own_values() {
    let deck = format!(
        "{HEAD}[[cards]]\nid = '{{{{ c }}}}-{{{{ n }}}}'\neach = {{ c = ['red', 'blue'], n = '1..2' }}"
    );
    let front = template(
        "<linearGradient id='g'><stop stop-color='#0f0'/></linearGradient><rect x='40' y='10' width='5' height='5' fill='url(#g)'/>
         <use href='art/parts.svg#dot' x='10' y='10'/><use href='art/parts.svg#second' x='10' y='20'/>
         <image href='art/outer.svg' x='10' y='40' width='10' height='10'/>",
    );
    let parts = template(
        "<linearGradient id='g'><stop stop-color='{{ c }}'/></linearGradient><rect id='dot' width='5' height='5' fill='url(#g)'/>
         <rect id='second' data-if='n == 2' width='5' height='5'/><rect id='unused' fill='{{ nonsense }}'/>",
    );
    let outer = "<svg viewBox='0 0 1 1'><image href='inner.svg' width='1' height='1'/></svg>";
    let inner = "<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='{{ c }}'/></svg>";
    let folder = Folder::with(&[
        ("deck.toml", &deck),
        ("front.svg", &front),
        ("art/parts.svg", &parts),
        ("art/outer.svg", outer),
        ("art/inner.svg", inner),
    ]);
    for (id, colour, second) in [
        ("red-1", RED, WHITE),
        ("red-2", RED, BLACK),
        ("blue-1", BLUE, WHITE),
        ("blue-2", BLUE, BLACK),
    ] {
        let card = folder.front(id);
        let found = [
            card.at(42.0, 12.0),
            card.at(12.0, 12.0),
            card.at(12.0, 22.0),
            card.at(15.0, 45.0),
        ];
        assert_eq!(found, [GREEN, colour, second, colour], "{id}");
    }
}

#[test]
fn style_sheets_apply_with_placeholders_and_chosen_classes() {
    let card = draw(
        "<style>rect { fill: black } .cls-1 { fill: {{ colour }} } .fire .part { fill: blue } #x { fill: #0f0 !important }</style>
         <rect class='cls-1' fill='yellow' x='10' y='10' width='5' height='5'/>
         <g class='{{ suit }}'><rect class='part' x='20' y='10' width='5' height='5'/></g>
         <rect id='x' style='fill:red' x='30' y='10' width='5' height='5'/>",
        "colour = 'red', suit = 'fire'",
    );
    assert_eq!(
        [12.0, 22.0, 32.0].map(|x| card.at(x, 12.0)),
        [RED, BLUE, GREEN]
    );
}

#[test]
fn a_page_in_any_units_lands_at_the_right_size_and_place() {
    let in_units = |per_mm: f64, shift: f64| {
        let [x, y, side] = [10.0 + shift, 20.0 + shift, 5.0].map(|mm| mm * per_mm);
        format!("<rect x='{x}' y='{y}' width='{side}' height='{side}' fill='red'/>")
    };
    let mut pages = vec![
        (
            "width='58mm' height='81mm'".to_owned(),
            in_units(96.0 / 25.4, 0.0),
        ),
        (
            "width='5.2cm' height='7.5cm' viewBox='0 0 52 75'".into(),
            in_units(1.0, -3.0),
        ),
        (
            "viewBox='100 100 116 162' width='100%' height='100%'".into(),
            in_units(2.0, 50.0),
        ),
        (
            "viewBox='0 0 58 81'".into(),
            format!(
                "<g transform='translate(-216,-216)'>{}</g>",
                in_units(1.0, 216.0)
            ),
        ),
    ];
    for dpi in [72.0, 90.0, 96.0, 300.0] {
        let per_mm = dpi / 25.4;
        pages.push((
            format!(
                "width='{:.2}' height='{:.2}px'",
                58.0 * per_mm,
                81.0 * per_mm
            ),
            in_units(per_mm, 0.0),
        ));
    }
    let folder = one_card("", "");
    for (page, body) in pages {
        folder.write(
            "front.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg' {page}>{body}</svg>"),
        );
        assert_eq!(
            folder.front("a").bounds(RED),
            [10.0, 20.0, 15.0, 25.0],
            "{page}"
        );
    }
}

#[test]
fn a_square_page_that_could_be_either_size_is_refused() {
    let folder = one_card("", "");
    folder.write(
        "deck.toml",
        folder.text("deck.toml").replace("52x75mm", "50x50mm"),
    );
    folder.write("front.svg", "<svg viewBox='0 0 100 100'/>");
    folder.fails(&["check", "."], 1, &["both", "50 × 50 mm", "56 × 56 mm"]);
    folder.write(
        "front.svg",
        "<svg width='56mm' height='56mm' viewBox='0 0 100 100'/>",
    );
    folder.ok(&["check", "."]);
}

#[test]
fn wrapped_text_is_the_same_however_inkscape_wrote_it() {
    let expected = wrapped();
    for body in [
        "<rect id='r' x='10' y='10' width='30' height='50' style='display:none'/>
         <text xml:space='preserve' style='font-size:4px;line-height:1.25;white-space:pre;shape-inside:url(#r);direction:ltr'>\
         <tspan x='10' y='13.5'><tspan>{{ </tspan></tspan><tspan x='10' y='18.5'>wo</tspan><tspan x='10' y='23.5'>rds }}</tspan></text>",
        "<flowRoot transform='scale(.25)' style='font-size:16px;line-height:125%'><flowRegion><rect x='40' y='40' width='120' height='200'/></flowRegion>\
         <flowPara>{{ <flowSpan>words }}</flowSpan></flowPara></flowRoot>",
        "<g style='display:none'><path id='p' d='M0 0h30v50H0z' transform='translate(10 10)'/></g>
         <g><g font-size='4'><text style='shape-inside:url(#p)'>\n  {{ words }}\n</text></g></g>",
    ] {
        draw(body, WORDS).assert_like(&expected);
    }
    let by_width = draw(
        "<text x='10' y='20' font-size='4' style='inline-size:30'>{{ words }}</text>",
        WORDS,
    );
    let ends = |image: &Image| {
        image
            .lines(BLACK)
            .iter()
            .map(|line| (line[0], line[2]))
            .collect::<Vec<_>>()
    };
    assert_eq!(ends(&by_width), ends(&expected));
}

#[test]
fn sample_words_give_way_to_the_value() {
    let wanted = wrapped();
    for body in [
        "<text font-size='4' style='shape-inside:url(#box)' data-set-text='{{ words }}'>Sample</text>",
        "<text font-size='4' style='shape-inside:url(#box)' data-set-text='{{ words }}'/>",
        "<text font-size='9' style='shape-inside:url(#box)' data-set-text='{{ words }}'>\
         <tspan x='10' y='14'><tspan font-size='4'>Two </tspan></tspan><tspan x='10' y='19'>lines</tspan></text>",
        "<flowRoot font-size='4' data-set-text='{{ words }}'><flowRegion><rect x='10' y='10' width='30' height='50'/>\
         </flowRegion><flowPara>Two</flowPara><flowPara>lines</flowPara></flowRoot>",
    ] {
        draw(&format!("{BOX}{body}"), WORDS).assert_like(&wanted);
    }
}

#[test]
fn wrapped_text_is_the_same_under_a_clip_a_mask_or_a_gradient() {
    let expected = wrapped();
    let text = |attributes: &str| {
        format!(
            "<text font-size='4' style='shape-inside:url(#box)' {attributes}>{{{{ words }}}}</text>"
        )
    };
    let all = "<rect width='58' height='81' fill='#fff'/>";
    for body in [
        format!(
            "<clipPath id='c'>{all}</clipPath><g clip-path='url(#c)'>{}</g>",
            text("")
        ),
        format!(
            "<mask id='m'>{all}</mask><g mask='url(#m)'>{}</g>",
            text("")
        ),
        format!(
            "<linearGradient id='g'><stop/><stop offset='1' stop-color='#001'/></linearGradient>{}",
            text("fill='url(#g)'")
        ),
        format!("<defs>{}</defs><use href='#t'/>", text("id='t'")),
    ] {
        draw(&format!("{BOX}{body}"), WORDS).assert_like(&expected);
    }
}

#[test]
fn an_illustrator_export_is_the_same_card() {
    let plain = draw(
        "<text x='10' y='20' font-size='6' font-weight='bold' fill='red'>{{ name }}!</text>",
        "name = 'Ash'",
    );
    let folder = one_card("", "name = 'Ash'");
    folder.write(
        "front.svg",
        r#"<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 164.41 229.61" xml:space="preserve">
<style type="text/css"><![CDATA[ .st0{fill:#FF0000;} .st1{font-family:'SourceSans3-Bold';} .st2{font-size:17.008px;} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><text transform="matrix(1 0 0 1 28.346 56.693)" class="st0 st1 st2"><tspan x="0" y="0">{{ na</tspan><tspan x="41.3" y="0">me }}</tspan><tspan x="80" y="0">!</tspan></text></g>
</switch></svg>"#,
    );
    folder.front("a").assert_like(&plain);
}

#[test]
fn a_template_is_the_same_in_any_encoding_and_when_compressed() {
    let body = template("\n<text x='10' y='20' font-size='6'>Piñón</text>\n");
    let folder = one_card("", "");
    folder.write("front.svg", &body);
    let expected = folder.front("a");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(body.as_bytes()).unwrap();
    for bytes in [
        format!(
            "\u{feff}\r\n<?xml version='1.0'?>{}",
            body.replace('\n', "\r\n")
        )
        .into_bytes(),
        format!("\u{feff}<?xml version='1.0' encoding='UTF-16'?>{body}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        body.chars().map(|c| c as u8).collect(),
        packed.finish().unwrap(),
    ] {
        folder.write("front.svg", bytes);
        assert!(folder.front("a") == expected);
    }
}

#[test]
fn a_value_is_text_and_never_markup() {
    let value = r#"</text><rect width="58" height="81"/> R&D <3 {{x}}"#;
    let deck = format!("{HEAD}[[cards]]\nfrom = 'cards.csv'");
    let front = template(
        "<text id='{{ name }}' x='6' y='20' font-size='2.2'>{{ name }}</text><g id='{{ name }}'><rect width='1' height='1'/></g>",
    );
    let cards = format!("id,name\na,\"{}\"", value.replace('"', "\"\""));
    let folder = Folder::with(&[
        ("deck.toml", &deck),
        ("front.svg", &front),
        ("cards.csv", &cards),
    ]);
    assert_eq!(folder.front("a").at(30.0, 60.0), WHITE);
    folder.ok(&["export", ".", "--format", "svg", "-o", "svg"]);
    let svg = folder.text("svg/a.front.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.attribute("aria-label") == Some(value))
    );
}

#[test]
fn art_without_bleed_has_its_edges_extended() {
    let folder = one_card("", "");
    folder.write("front.svg", "<svg viewBox='0 0 52 75'><rect width='52' height='75' fill='red'/><rect width='20' height='30' fill='blue'/></svg>");
    let card = folder.front("a");
    assert_near(card.bounds(BLUE), [0.0, 0.0, 23.0, 33.0], 0.11);
    assert_eq!((card.area(WHITE), card.at(57.9, 80.9)), (0.0, RED));
}

#[test]
fn more_bleed_than_was_drawn_is_made_up_and_the_card_stays_put() {
    let folder = one_card(
        "<rect width='58' height='81' fill='red'/><rect x='3' y='3' width='52' height='75' fill='blue'/>",
        "",
    );
    let run = folder.ok(&["export", ".", "--dpi", "254", "--bleed", "5mm", "-o", "out"]);
    assert!(run.stderr.contains("extended to 5 mm"), "{}", run.stderr);
    let card = Image::read(&folder.read("out/a.front.png"));
    assert_eq!(
        (card.bounds(BLUE), card.area(WHITE)),
        ([5.0, 5.0, 57.0, 80.0], 0.0)
    );
}
