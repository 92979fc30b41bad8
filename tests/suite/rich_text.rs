//! Rich markup and paragraphs. Each is held to the same text written out as plain SVG, or measured
//! against the font: in Source Sans 3 an H stands 0.09 em clear of each side of its width.

use rand::{RngExt, SeedableRng};

use crate::card::*;
use crate::support::Folder;

const STYLES: &str = "
[styles.keyword]
words = ['Ward', 'First strike', 'Äther']
bold = true
fill = 'blue'
[styles.lesser]
words = ['strike']
ignore_case = true
fill = 'red'
[styles.reminder]
between = ['(', ')']
italic = true
[styles.loud]
font = 'Alfa Slab One'
size = '150%'
[styles.link]
underline = true
fill = 'red'
";

/// In a box 40 wide, from 9 across and 10 down.
pub fn boxed(attributes: &str, style: &str, words: &str) -> String {
    format!(
        "<defs><rect id='box' x='9' y='10' width='40' height='60'/></defs>\
         <text font-size='4' {attributes} style='shape-inside:url(#box);white-space:pre-line;{style}'>{words}</text>"
    )
}

fn deck(body: &str, rules: &str) -> Folder {
    let folder = one_card(body, &format!("rules = '''{rules}'''"));
    folder.write("deck.toml", folder.text("deck.toml") + STYLES);
    folder
}

fn rich_with(attributes: &str, style: &str, rules: &str) -> Image {
    let attributes = format!("data-markup='rich' {attributes}");
    let folder = deck(&boxed(&attributes, style, "{{ rules }}"), rules);
    folder.ok(&["check", ".", "--strict"]);
    folder.front("a")
}

fn rich(rules: &str) -> Image {
    rich_with("", "", rules)
}

/// Text with no markup, in which `<b>`, `<i>`, `<red>` and `<blue>` are short for spans.
pub fn spelt_out(words: &str) -> Image {
    let spans = [
        ("b", "font-weight='bold'"),
        ("i", "font-style='italic'"),
        ("red", "fill='red'"),
        ("blue", "fill='blue'"),
    ];
    let words = spans.iter().fold(words.to_owned(), |words, (tag, look)| {
        (words.replace(&format!("<{tag}>"), &format!("<tspan {look}>")))
            .replace(&format!("</{tag}>"), "</tspan>")
    });
    draw(&boxed("", "", &words), "")
}

#[test]
fn keywords_match_whole_words_and_the_longest_first() {
    rich("Ward, Warden, ward, Reward. First strike or STRIKE. Äther, Ätherisch").assert_like(
        &spelt_out(
            "<b><blue>Ward</blue></b>, Warden, ward, Reward. <b><blue>First strike</blue></b> or \
             <red>STRIKE</red>. <b><blue>Äther</blue></b>, Ätherisch",
        ),
    );
}

#[test]
fn markup_cannot_hide_a_keyword_but_empty_braces_can() {
    rich("First *strike* and [Ward]{} (no (real) Ward)").assert_like(&spelt_out(
        "<b><blue>First <i>strike</i></blue></b> and Ward <i>(no (real) <b><blue>Ward</blue></b>)</i>",
    ));
}

#[test]
fn a_named_style_sets_font_size_and_underline() {
    rich("Go [now]{loud}!").assert_like(&spelt_out(
        "Go <tspan font-family='Alfa Slab One' font-size='6'>now</tspan>!",
    ));
    let [letters, rule] = rich("[HHH]{link}").lines(RED)[..] else {
        panic!("no line under the letters")
    };
    assert_near([rule[0], rule[2]], [9.0, letters[2] + 0.36], 0.11);
}

#[test]
fn html_is_read_and_its_lookalikes_are_not() {
    rich("<b>Pay</b> <I>2</I><br><span style='color:red'>R&amp;D</span> &ndash; <B> [x]{2} a<b")
        .assert_like(&spelt_out(
            "<b>Pay</b> <i>2</i>\n<red>R&amp;D</red> – &lt;B> [x]{2} a&lt;b",
        ));
    assert!(rich("<ol><li>Draw</li><li>Play</li></ol>") == rich("1. Draw\n2. Play"));
}

#[test]
fn plain_markup_reads_none_of_it() {
    let rules = "- Ward [a]{loud} (b) **c**";
    deck(&boxed("data-markup=''", "", "{{ rules }}"), rules)
        .front("a")
        .assert_like(&spelt_out("- Ward [a]{loud} (b) <b>c</b>"));
}

const LONG: &str = "HHHH HHHH HHHH HHHH HHHH";

fn lefts(card: &Image, colour: [u8; 3]) -> Vec<f64> {
    card.lines(colour).iter().map(|line| line[0]).collect()
}

#[test]
fn lists_hang_from_their_markers() {
    let red = |words: &str| format!("<font color=red>{words}</font>");
    for markers in [["-", "-"], ["9.", "10."]] {
        let items = markers.map(|marker| format!("{marker} {}\n", red(LONG)));
        let card = rich(&format!("{}{}", items.concat(), red("H")));
        let found = lefts(&card, RED);
        let (last, hung) = found.split_last().unwrap();
        assert!(hung.len() >= 4 && hung[0] > card.bounds(BLACK)[2] + 1.0);
        hung.iter()
            .for_each(|it| assert_near([*it], [hung[0]], 0.1));
        assert_near([*last], [9.36], 0.1);
    }
}

#[test]
fn paragraphs_are_spaced_and_indented() {
    let rules = format!("{LONG}\nHH<br>H");
    let card = rich_with("data-paragraph-gap='0.5em'", "text-indent:3px", &rules);
    let lines = card.lines(BLACK);
    let steps = [1, 2, 3].map(|line| lines[line][3] - lines[line - 1][3]);
    assert_near(steps, [5.0, 7.0, 5.0], 0.11);
    let lefts = |card| <[f64; 4]>::try_from(lefts(card, BLACK)).unwrap();
    assert_near(lefts(&card), [12.36, 9.36, 12.36, 9.36], 0.1);
    let hanging = rich_with("", "text-indent:3px hanging", &rules);
    assert_near(lefts(&hanging), [9.36, 12.36, 9.36, 12.36], 0.1);
}

const WORD: &str = "Donaudampfschifffahrtsgesellschaft";

#[test]
fn a_long_word_is_hyphenated_before_its_text_shrinks() {
    let fitted = |attributes: &str, style| {
        rich_with(&format!("data-fit='shrink' {attributes}"), style, WORD)
    };
    let parted = spelt_out("Donaudampfschiff-\nfahrtsgesellschaft");
    fitted("lang='de-CH'", "hyphens:auto").assert_like(&parted);
    assert_eq!(fitted("lang='de'", "").lines(BLACK).len(), 1);

    let folder = one_card(&boxed("", "hyphens:auto", WORD), "");
    folder.write("deck.toml", folder.text("deck.toml") + "[text.de]\n");
    folder.front("a").assert_like(&parted);
}

#[test]
fn a_paragraph_s_last_word_is_parted_only_to_fill_a_justified_line() {
    let words = "Alle Verteidigungskreaturen";
    rich_with("lang='de'", "hyphens:auto", words)
        .assert_like(&spelt_out("Alle\nVerteidigungskreaturen"));
    let justified = rich_with("lang='de'", "hyphens:auto;text-align:justify", words);
    let second = |card: Image| *card.lines(BLACK).last().unwrap();
    assert_near(second(justified), second(spelt_out("Alle\nturen")), 0.1);
}

#[test]
fn no_mixture_of_markup_panics() {
    const PIECES: [&str; 32] = [
        "*",
        "**",
        "[",
        "]{link}",
        "]{loud keyword}",
        "]{}",
        "(",
        ")",
        "<b>",
        "</b>",
        "<br>",
        "<ol>",
        "<li>",
        "</li>",
        "<p>",
        "<sup>",
        "</sup>",
        "&amp;",
        "&#10;",
        "\\",
        "\n",
        "- ",
        "1. ",
        " ",
        "Ward",
        WORD,
        "ß",
        "\u{ad}",
        "\u{301}",
        "\u{200f}",
        "\u{fde3}",
        "\u{fde0}",
    ];
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut cards = String::from("id,rules\n");
    for id in 0..400 {
        let pieces =
            (0..random.random_range(1..24)).map(|_| PIECES[random.random_range(..32_usize)]);
        cards += &format!("c{id},\"{}\"\n", String::from_iter(pieces));
    }
    let attributes = "data-markup='rich' lang='de' data-fit='shrink' data-paragraph-gap='1'";
    let words = "{{ rules }}<tspan style='text-transform:uppercase'>{{ rules }}</tspan>";
    let folder = Folder::with(&[
        (
            "deck.toml",
            &format!("{HEAD}[[cards]]\nfrom = 'cards.csv'\n{STYLES}"),
        ),
        (
            "front.svg",
            &template(&boxed(attributes, "hyphens:auto;text-align:justify", words)),
        ),
        ("cards.csv", &cards),
    ]);
    assert!(
        folder
            .ok(&["build", ".", "--force"])
            .stdout
            .contains("400 cards")
    );
}

#[test]
#[ignore = "needs Poppler and MuPDF"]
fn hyphenated_words_copy_whole() {
    let rules = format!("Die {WORD} und die **{WORD}** fahren.");
    let attributes = "data-markup='rich' lang='de'";
    for align in ["start", "justify"] {
        let style = format!("hyphens:auto;text-align:{align}");
        let folder = deck(&boxed(attributes, &style, "{{ rules }}"), &rules);
        folder.ok(&["build", ".", "-o", "a.pdf"]);
        let poppler = folder.tool("pdftotext", &["a.pdf", "-"]);
        assert_eq!(poppler.matches(WORD).count(), 2, "{poppler}");
        folder.tool(
            "mutool",
            &["convert", "-O", "dehyphenate", "-o", "a.txt", "a.pdf"],
        );
        let mupdf = folder.text("a.txt").replace('\n', "");
        assert_eq!(mupdf.matches(WORD).count(), 2, "{mupdf}");
    }
}
