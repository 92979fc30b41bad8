//! Text, measured in pixels. Capitals such as H have straight sides and stand on the baseline.

use crate::card::*;

const BOX: &str = "<defs><rect id='box' x='10' y='10' width='36' height='40'/></defs>";
const WORDS: &str = "HH HHH H HHHH HH H HHH HH HHHH H HH HHH H";

fn boxed(attributes: &str, style: &str, words: &str) -> String {
    format!(
        "{BOX}<text font-size='4' {attributes} style='shape-inside:url(#box);{style}'>{words}</text>"
    )
}

fn with_font(font: &str, body: &str) -> Image {
    let folder = one_card(body, "");
    folder.copy(
        &format!("tests/fonts/{font}-Subset.ttf"),
        "fonts/static/any name.TTF",
    );
    folder.ok(&["check", ".", "--strict"]);
    folder.front("a")
}

#[test]
fn lines_align_in_their_box() {
    let lines =
        |align: &str| draw(&boxed("", &format!("text-align:{align}"), WORDS), "").lines(BLACK);
    // An H stands 0.36 mm clear of each side of its own width.
    let (left, right) = (10.36, 45.64);
    assert_eq!(lines("start").len(), 3);
    lines("start")
        .iter()
        .for_each(|line| assert_near([line[0]], [left], 0.1));
    lines("end")
        .iter()
        .for_each(|line| assert_near([line[2]], [right], 0.1));
    lines("center")
        .iter()
        .for_each(|line| assert_near([line[0] + line[2]], [56.0], 0.15));
    let justified = lines("justify");
    justified[..2]
        .iter()
        .for_each(|line| assert_near([line[0], line[2]], [left, right], 0.1));
    assert_eq!(justified[2], lines("start")[2]);
}

#[test]
fn line_spacing_and_vertical_alignment_move_the_lines() {
    let bottoms = |attributes, style| {
        let lines = draw(&boxed(attributes, style, WORDS), "").lines(BLACK);
        [lines[0][3], lines[1][3], lines[2][3]]
    };
    let top = bottoms("", "");
    assert_near([top[1] - top[0], top[2] - top[1]], [5.0; 2], 0.1);
    assert_near(
        bottoms("data-valign='middle'", ""),
        top.map(|y| y + 12.5),
        0.1,
    );
    assert_near(
        bottoms("data-valign='bottom'", ""),
        top.map(|y| y + 25.0),
        0.1,
    );
    let spaced = bottoms("", "line-height:2");
    assert_near([spaced[0] - top[0], spaced[1] - spaced[0]], [1.5, 8.0], 0.1);
}

#[test]
fn text_shrinks_only_as_far_as_it_must() {
    let fit = |words: &str| draw(&boxed("data-fit='shrink'", "", words), "");
    assert!(fit(WORDS) == draw(&boxed("", "", WORDS), ""));
    let [_, _, right, _] = fit(&"H".repeat(20)).bounds(BLACK);
    assert!((45.2..=46.0).contains(&right), "{right}");
    let [_, _, right, bottom] = fit(&[WORDS; 6].join(" ")).bounds(BLACK);
    assert!(
        right <= 46.0 && (45.0..=50.0).contains(&bottom),
        "{right} {bottom}"
    );
}

#[test]
fn text_follows_a_round_shape() {
    let body = format!(
        "<circle id='c' cx='29' cy='40' r='18' fill='none'/><text font-size='3' style='shape-inside:url(#c);text-align:center'>{WORDS} {WORDS} {WORDS}</text>"
    );
    let lines = draw(&body, "").lines(BLACK);
    for [left, top, right, bottom] in &lines {
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        assert!(
            corners
                .iter()
                .all(|(x, y)| (*x - 29.0).hypot(*y - 40.0) <= 18.0),
            "{lines:?}"
        );
    }
    assert!(lines[3][2] - lines[3][0] > 28.0, "{lines:?}");
}

#[test]
fn a_line_break_in_a_value_is_a_line_break_on_the_card() {
    let lines = draw(
        "<text x='29' y='20' font-size='4' text-anchor='middle'>{{ words }}</text>",
        r#"words = "HHH\n\nH""#,
    )
    .lines(BLACK);
    assert_near(
        [lines[0][3], lines[1][3], lines[1][0] + lines[1][2]],
        [20.0, 30.0, 58.0],
        0.15,
    );
}

#[test]
fn markup_gives_the_same_as_spans() {
    let marked = draw(
        &boxed("data-markup=''", "", "{{ words }}"),
        "words = 'a **bold** and *italic* 2*3*4'",
    );
    let spans = "a <tspan font-weight='bold'>bold</tspan> and <tspan font-style='italic'>italic</tspan> 2*3*4";
    assert!(marked == draw(&boxed("", "", spans), ""));
    assert!(marked != draw(&boxed("", "", "a bold and italic 2*3*4"), ""));
}

#[test]
fn an_icon_sits_in_its_line_and_takes_the_text_s_colour() {
    let folder = one_card(
        "<text x='10' y='20' font-size='5' fill='red' data-markup=''>:bar:<tspan fill='blue'>H</tspan></text>",
        "",
    );
    folder.write(
        "icons/bar.svg",
        "<svg viewBox='0 0 2 1'><rect width='2' height='1' fill='currentColor'/></svg>",
    );
    let card = folder.front("a");
    assert_near(card.bounds(RED), [10.0, 15.85, 20.0, 20.85], 0.1);
    assert_near([card.bounds(BLUE)[0]], [20.45], 0.1);
}

#[test]
fn an_outline_goes_round_the_letters() {
    let text = |order| {
        draw(
            &format!(
                "<text x='10' y='30' font-size='20' fill='red' stroke='blue' paint-order='{order}'>H</text>"
            ),
            "",
        )
    };
    let (over, behind) = (text("normal"), text("stroke"));
    let [left, top, right, bottom] = behind.bounds(RED);
    assert_near(
        behind.bounds(BLUE),
        [left - 0.5, top - 0.5, right + 0.5, bottom + 0.5],
        0.11,
    );
    assert_near(
        over.bounds(RED),
        [left + 0.5, top + 0.5, right - 0.5, bottom - 0.5],
        0.11,
    );
}

#[test]
fn kerning_and_ligatures_are_on_until_they_are_turned_off() {
    let text = |style: &str, words: &str| {
        draw(
            &format!("<text x='7' y='30' font-size='14' style='{style}'>{words}</text>"),
            "",
        )
    };
    assert!(
        text("", "TATA").bounds(BLACK)[2] + 1.0
            < text("font-kerning:none", "TATA").bounds(BLACK)[2]
    );
    assert!(text("", "off") != text("font-variant-ligatures:none", "off"));
    assert_near(
        [text("letter-spacing:2", "HHH").bounds(BLACK)[2] - text("", "HHH").bounds(BLACK)[2]],
        [4.0],
        0.1,
    );
}

#[test]
fn a_variable_font_takes_any_weight_however_it_is_asked_for() {
    let text = |style: &str| {
        with_font(
            "InterVariable",
            &format!(
                "<text x='10' y='40' font-size='30' style=\"font-family:Inter;{style}\">I</text>"
            ),
        )
    };
    let areas =
        [100, 400, 650, 900].map(|weight| text(&format!("font-weight:{weight}")).area(BLACK));
    assert!(
        areas.windows(2).all(|pair| pair[1] > pair[0] * 1.15),
        "{areas:?}"
    );
    assert!(text("font-variation-settings:'wght' 700") == text("font-family:Inter-Bold"));
    text("font-weight:900;opacity:.99").assert_like(&text("font-weight:900"));
}

#[test]
fn hebrew_falls_back_to_the_deck_s_font_and_runs_from_the_right() {
    let words = "<tspan fill='red'>שלום</tspan> <tspan fill='#0f0'>12</tspan> <tspan fill='blue'>אבג</tspan>";
    let card = with_font("NotoSansHebrew", &boxed("", "", words));
    let [first, second, third] = [RED, GREEN, BLUE].map(|colour| card.bounds(colour));
    assert!(
        third[2] < second[0] && second[2] < first[0] && first[2] > 45.0,
        "{first:?} {second:?} {third:?}"
    );
}

#[test]
fn arabic_letters_join() {
    let card = with_font(
        "NotoSansArabic",
        "<text x='10' y='30' font-size='12' font-family='Noto Sans Arabic'>بيت</text>",
    );
    let [left, _, right, _] = card.bounds(BLACK).map(|mm| (mm * 10.0) as usize);
    assert!((left + 1..right - 1).all(|x| (200..320).any(|y| card.pixel(x, y)[0] < 128)));
}

#[test]
fn japanese_wraps_without_spaces_and_keeps_its_full_stop_off_the_start_of_a_line() {
    // Nine characters fill a line, so the full stop takes the ninth down with it.
    let lines = with_font("NotoSansJP", &boxed("", "", "日本語のカード日本。")).lines(BLACK);
    assert_near([lines[0][2], lines[1][2]], [41.4, 15.3], 0.5);
}

#[test]
fn a_font_with_no_bold_or_italic_is_thickened_and_slanted() {
    let text = |style: &str| {
        with_font(
            "NotoSansJP",
            &format!("<text x='10' y='40' font-size='20' style='{style}'>日</text>"),
        )
    };
    assert!(text("font-weight:bold").area(BLACK) > text("").area(BLACK) * 1.2);
    assert!(text("font-style:italic").bounds(BLACK)[2] > text("").bounds(BLACK)[2] + 2.0);
}

#[test]
#[ignore = "needs DejaVu Serif installed"]
fn a_system_font_is_used_with_a_warning() {
    let folder = one_card(
        "<text x='10' y='20' font-size='4' font-family='DejaVuSerif-Bold'>H</text>",
        "",
    );
    let run = folder.ok(&["check", "."]);
    assert!(
        run.stderr.contains("font-system") && run.stderr.contains("DejaVu Serif"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_font_with_no_space_borrows_one() {
    let folder = one_card(
        "<text x='10' y='40' font-size='9' font-family='Inter'>I I\u{2009}I</text>",
        "",
    );
    folder.copy("tests/fonts/InterVariable-Subset.ttf", "fonts/inter.ttf");
    assert_eq!(folder.ok(&["check", ".", "--strict"]).stderr, "");
}
