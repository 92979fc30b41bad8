//! Other people's text and fonts: the habits of editors, of languages and of font formats.

use crate::card::*;
use crate::support::Folder;

fn line(attributes: &str, words: &str) -> String {
    format!("<text x='8' y='30' font-size='8' {attributes}>{words}</text>")
}

fn wrapped(style: &str, words: &str) -> String {
    line(&format!("style='inline-size:44;{style}'"), words)
}

fn with_fonts(fonts: &[&str], body: &str) -> Folder {
    let folder = one_card(body, "");
    for font in fonts {
        folder.copy(&format!("tests/fonts/{font}"), &format!("fonts/{font}"));
    }
    folder
}

fn flowed(version: &str, paragraphs: &str) -> Folder {
    let folder = one_card("", "");
    let body = format!(
        "<flowRoot style='font-family:DejaVu Sans;font-size:8px;line-height:125%'><flowRegion>\
         <rect x='8' y='8' width='42' height='60'/></flowRegion>{paragraphs}</flowRoot>"
    );
    let root = format!(
        "<svg xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' inkscape:version='{version}'"
    );
    folder.write("system.svg", template(&body).replace("<svg", &root));
    folder.write(
        "front.svg",
        folder
            .text("system.svg")
            .replace("DejaVu Sans", "Source Sans 3"),
    );
    folder
}

const PARAGRAPHS: &str = "<flowPara style='font-size:4px'>H</flowPara><flowPara style='font-size:4px'>HH</flowPara>\
    <flowPara/><flowPara style='font-size:4px;text-align:end;text-anchor:end'>H</flowPara><flowPara>H</flowPara>";

#[test]
fn lines_are_spaced_as_the_inkscape_that_saved_them_did() {
    let steps = |version| {
        let lines = flowed(version, PARAGRAPHS).front("a").lines(BLACK);
        assert_near([lines[0][0], lines[2][2]], [8.36, 49.64], 0.1);
        [lines[1][3] - lines[0][3], lines[2][3] - lines[1][3]]
    };
    assert_near(steps("0.91 r13725"), [5.0, 10.0], 0.1);
    assert_near(steps("0.48.4 r9939"), [5.0, 10.0], 0.1);
    assert_near(steps("0.92.4"), [10.0, 20.0], 0.1);
}

#[test]
#[ignore = "needs Inkscape and DejaVu Sans"]
fn old_flowed_text_is_where_inkscape_puts_it() {
    let folder = flowed("0.91 r13725", PARAGRAPHS);
    folder.write("front.svg", folder.read("system.svg"));
    let arguments = [
        "--convert-dpi-method=none",
        "-w",
        "580",
        "-b",
        "white",
        "-y",
        "1",
        "-o",
        "theirs.png",
        "front.svg",
    ];
    folder.tool("inkscape", &arguments);
    let (ours, theirs) = (
        folder.front("a").lines(BLACK),
        Image::read(&folder.read("theirs.png")).lines(BLACK),
    );
    assert_eq!((ours.len(), theirs.len()), (4, 4));
    ours.into_iter()
        .zip(theirs)
        .for_each(|(ours, theirs)| assert_near(ours, theirs, 0.15));
}

#[test]
fn small_capitals_are_made_up_where_the_font_has_none() {
    let lilita = |style: &str, words: &str| {
        draw(
            &line(&format!("font-family='Lilita One' style='{style}'"), words),
            "",
        )
    };
    let by_hand = lilita("", "H<tspan font-size='5.6'>ILL</tspan> 2");
    lilita("font-variant:small-caps", "Hill 2").assert_like(&by_hand);
    lilita("font-variant-caps:small-caps;opacity:.99", "Hill 2").assert_like(&by_hand);
    lilita("font-variant-caps:all-small-caps", "Hill")
        .assert_like(&lilita("font-size:5.6px", "HILL"));
    let bottoms = |style| {
        let lines = draw(
            &wrapped(
                &format!("font-family:Lilita One;{style}"),
                "Hhhh hhhh hhhh hhhh",
            ),
            "",
        )
        .lines(BLACK);
        [lines[0][3], lines[1][3]]
    };
    assert_near(bottoms("font-variant:small-caps"), [30.0, 40.0], 0.15);
}

#[test]
fn capitals_follow_the_language_of_the_text_or_else_of_the_deck() {
    for (language, case, words, wanted) in [
        ("tr", "uppercase", "iki ılık", "İKİ ILIK"),
        ("tr-TR", "lowercase", "ILIK İKİ", "ılık iki"),
        ("az", "capitalize", "iki", "İki"),
        ("el", "uppercase", "νεράιδα", "ΝΕΡΑΪΔΑ"),
        ("nl", "capitalize", "ijs (ei)", "IJs (Ei)"),
        ("en", "uppercase", "iki", "IKI"),
    ] {
        let folder = one_card(&line(&format!("style='text-transform:{case}'"), words), "");
        let deck = folder
            .text("deck.toml")
            .replace("[deck]", &format!("[deck]\nlanguage = '{language}'"));
        folder.write("deck.toml", deck);
        assert!(folder.front("a") == draw(&line("", wanted), ""), "{wanted}");
    }
    let by_letter = "xml:lang='tr' rotate='5 -5'";
    assert!(
        draw(
            &line(
                &format!("{by_letter} style='text-transform:uppercase'"),
                "iki"
            ),
            ""
        ) == draw(&line(by_letter, "İKİ"), "")
    );
}

/// Each of these fonts draws its `A` as a box from 0.1 to 0.6 em across, and 0.7 em high.
#[test]
fn dingbat_and_web_fonts_give_their_own_glyphs() {
    for (file, family) in [
        ("Box-Symbol.ttf", "Box Symbol"),
        ("Box.woff", "Box"),
        ("Box.woff2", "Box"),
    ] {
        for attributes in ["", "opacity='.99'", "rotate='0.01'"] {
            let folder = with_fonts(
                &[file],
                &line(&format!("font-family='{family}' {attributes}"), "A"),
            );
            folder.ok(&["build", ".", "--strict"]);
            assert_near([folder.front("a").area(BLACK)], [4.0 * 5.6], 0.6);
        }
    }
}

#[test]
fn a_web_font_that_is_cut_short_is_damaged() {
    for name in ["Box.woff", "Box.woff2"] {
        let folder = with_fonts(&[name], &line("", "A"));
        let file = folder.read(&format!("fonts/{name}"));
        folder.write(&format!("fonts/{name}"), &file[..file.len() / 2]);
        folder.fails(&["check", "."], 1, &["file-damaged", name]);
    }
}

/// The colour font's heart is a red box.
#[test]
fn an_emoji_is_in_colour_when_it_is_asked_for() {
    let red = |attributes, words| {
        with_fonts(&["Box-Colour.ttf"], &line(attributes, words))
            .front("a")
            .area(RED)
    };
    assert_eq!(red("", "♥"), 0.0);
    assert_near(
        [red("", "♥\u{fe0f}"), red("font-family='Box Colour'", "♥")],
        [4.0 * 5.6; 2],
        0.6,
    );
}

#[test]
#[ignore = "needs Poppler"]
fn a_font_with_svg_glyphs_is_in_colour_in_the_pdf() {
    let folder = with_fonts(&["Box-SVG.ttf"], &line("font-family='Box SVG'", "♥"));
    folder.ok(&["build", ".", "--layout", "single", "-o", "deck.pdf"]);
    folder.tool(
        "pdftoppm",
        &["-png", "-r", "254", "-singlefile", "deck.pdf", "page"],
    );
    assert_near(
        [Image::read(&folder.read("page.png")).area(RED)],
        [4.0 * 5.6],
        2.0,
    );
}

#[test]
fn a_no_break_space_takes_word_spacing() {
    for style in ["word-spacing:5", "word-spacing:5;opacity:.99"] {
        draw(&wrapped(style, "H\u{a0}H"), "").assert_like(&draw(&wrapped(style, "H H"), ""));
    }
}

/// This font's box is 0.5 em wide at an optical size of 8, and twice that at 16.
#[test]
fn the_optical_size_follows_the_font_size() {
    let width = |style: &str| {
        let body = line(&format!("style='font-family:Box Optical;{style}'"), "A");
        let [left, _, right, _] = with_fonts(&["Box-Optical.ttf"], &body)
            .front("a")
            .bounds(BLACK);
        right - left
    };
    let widths = [
        "",
        "font-size:16px",
        "font-size:16px;font-optical-sizing:none",
    ]
    .map(width);
    assert_near(widths, [4.0, 16.0, 8.0], 0.1);
}

#[test]
fn a_line_breaks_beside_an_icon_only_at_a_space() {
    for words in [
        "H:bar:",
        ":bar::bar:",
        "(:bar:)",
        ":bar:/:bar:",
        "H-:bar:",
        ":bar:H",
    ] {
        let text = format!("HHHHHH <tspan fill='red'>{words}</tspan>");
        let folder = one_card(&line("data-markup='' style='inline-size:42'", &text), "");
        folder.write(
            "icons/bar.svg",
            "<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='red'/></svg>",
        );
        let lines = folder.front("a").lines(RED);
        assert!(lines.len() == 1 && lines[0][1] > 31.0, "{words}: {lines:?}");
    }
}

#[test]
fn a_change_of_colour_does_not_move_wrapped_letters() {
    for (style, whole, parted) in [
        (
            "",
            "TAVATAY",
            "T<tspan fill='#001'>A</tspan>V<tspan fill='#001'>A</tspan>TAY",
        ),
        ("", "بيت", "ب<tspan fill='#001'>ي</tspan>ت"),
        ("opacity:.99", "بيت", "ب<tspan fill='#001'>ي</tspan>ت"),
        ("letter-spacing:2", "بيت", "بيت"),
    ] {
        let card = |style, words| {
            with_fonts(&["NotoSansArabic-Subset.ttf"], &wrapped(style, words)).front("a")
        };
        card(style, parted).assert_like(&card("", whole));
    }
}

#[test]
fn font_features_survive_a_clip_or_opacity() {
    for style in [
        "font-variant-numeric:oldstyle-nums",
        "font-kerning:none",
        "letter-spacing:1",
    ] {
        let card = |more| {
            draw(
                &line(&format!("style='{style};{more}'"), "TAVA off 479"),
                "",
            )
        };
        card("opacity:.99").assert_like(&card(""));
    }
}

#[test]
fn wrapped_text_is_ruled_as_plain_text_is() {
    let words = "<tspan fill='red' text-decoration='underline'>H<tspan fill='blue' text-decoration='overline line-through'>HH</tspan></tspan>";
    draw(&wrapped("", words), "").assert_like(&draw(&line("", words), ""));
}

#[test]
fn a_span_keeps_the_space_that_it_starts_with() {
    let card = |words| draw(&line("text-decoration='underline'", words), "");
    card("Owl<tspan> Elk</tspan>").assert_like(&card("Owl Elk"));
}

#[test]
fn a_hidden_span_hides_all_that_is_in_it() {
    for hidden in ["display='none'", "systemLanguage='xx'"] {
        for attributes in ["", "rotate='5'"] {
            let words = format!("<tspan {hidden}>no<tspan>no</tspan></tspan>Yes");
            draw(&line(attributes, &words), "").assert_like(&draw(&line(attributes, "Yes"), ""));
        }
    }
}

#[test]
fn text_placed_letter_by_letter_borrows_what_its_font_lacks() {
    let card = |attributes| {
        with_fonts(
            &["NotoSansHebrew-Subset.ttf"],
            &line(attributes, "office שלום"),
        )
        .front("a")
    };
    card("rotate='0.01'").assert_like(&card(""));
}

#[test]
fn newer_names_of_properties_apply_to_ruled_text() {
    let within = |style: &str| draw(&format!("<g style='{style}'>{}</g>", line("", "Owl")), "");
    within("text-decoration-line:underline;font-variant-caps:small-caps")
        .assert_like(&within("text-decoration:underline;font-variant:small-caps"));
}

#[test]
fn ruled_text_is_checked_like_any_other() {
    let ruled = |size: &str, words| {
        one_card(
            &line(
                &format!("text-decoration='underline' style='font-size:{size}'"),
                words,
            ),
            "",
        )
    };
    ruled("1px", "Owl").fails(&["check", ".", "--strict"], 1, &["text-small"]);
    ruled("40px", "Owl").fails(&["check", ".", "--strict"], 1, &["text-outside-safe"]);
    ruled("5px", "Owl \u{10fffd}").fails(&["check", "."], 1, &["glyph-missing"]);
}

#[test]
#[ignore = "needs Poppler"]
fn ruled_and_traced_words_can_be_found_in_the_pdf() {
    let traced = "<text x='8' y='50' font-size='8' opacity='.9' letter-spacing='.1'>office</text>";
    let folder = one_card(
        &format!("{}{traced}", line("text-decoration='underline'", "Owl")),
        "",
    );
    folder.ok(&["build", ".", "-o", "deck.pdf"]);
    let found = folder.tool("pdftotext", &["deck.pdf", "-"]);
    assert!(found.contains("Owl") && found.contains("office"), "{found}");
}

#[test]
fn a_text_property_that_is_ignored_gets_a_warning() {
    for (body, words) in [
        (wrapped("hyphens:all", "H"), "`hyphens: all` is ignored"),
        (
            wrapped("text-indent:far", "H"),
            "`text-indent: far` is ignored",
        ),
        (wrapped("text-align:middle", "H"), "`center`"),
        (
            wrapped("font-wieght:bold", "H"),
            "did you mean `font-weight`?",
        ),
        (
            format!("<g style='text-shadow:1px 1px red'>{}</g>", line("", "H")),
            "text-shadow",
        ),
        (
            format!(
                "<g opacity='.5' style='word-break:break-all'>{}</g>",
                line("", "H")
            ),
            "word-break",
        ),
        (line("", "<tspan opacity='.5'>H</tspan>"), "fill-opacity"),
        (
            line("rotate='5' style='font-variant-numeric:oldstyle-nums'", "4"),
            "cannot have a font feature",
        ),
    ] {
        one_card(&body, "").fails(&["check", ".", "--strict"], 1, &["svg-unsupported", words]);
    }
    let inkscape = "font-variant:normal;font-variant-ligatures:normal;font-variant-position:normal;\
        font-variant-east-asian:normal;font-feature-settings:normal;text-indent:0;text-align:start;\
        text-decoration:none;text-decoration-style:solid;text-decoration-color:#000000;\
        text-transform:none;text-orientation:mixed;shape-padding:0;shape-margin:0;text-rendering:auto";
    one_card(&wrapped(inkscape, "<tspan opacity='1'>H</tspan>"), "")
        .ok(&["check", ".", "--strict"]);
}
