//! Sets Markdown, and reads back the lines on its pages.

use std::fs;

use crate::base::units::{Length, Rect, Size};
use crate::deck::{self, LoadOptions};
use crate::options::Options;
use crate::parts::Made;
use crate::scene::{Layer, Page, mapped};
use crate::template::Faces;

const DECK: &str = "format = 1\n[deck]\nname = 'Footer'\n[card]\nsize = '50x80mm'\n\
    front = 'f.svg'\n[[cards]]\nid = 'ace'\n[rulebook]\ntext = 'r.md'\n\
    [icons]\ngold_coin = 'f.svg'\n";
const FRONT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="56mm" height="86mm"
    viewBox="0 0 56 86"><rect width="56" height="86" fill="red"/></svg>"#;
const A4: Size = Size::mm(210.0, 297.0);
const A6: Size = Size::mm(105.0, 148.0);

struct PrintedLine {
    page: usize,
    text: String,
    ink: Rect,
}

fn set(markdown: &str, paper: Size, margin: f64) -> Made {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("deck.toml", DECK), ("f.svg", FRONT), ("r.md", markdown)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let located = crate::files::locate(folder.path(), None).unwrap();
    let deck = deck::load(located, &LoadOptions::default()).unwrap();
    let options = Options {
        paper,
        margin: Length::mm(margin),
        ..Options::default()
    };
    let deck = std::sync::Arc::new(deck);
    let (faces, _) = Faces::new(&deck, deck.bleed);
    super::pages(&faces, deck.rulebook.as_ref().unwrap(), &options)
}

fn content(page: &Page) -> &[Layer] {
    let Layer::Face(placed) = &page.layers[0] else {
        panic!("a page starts with its one face");
    };
    &placed.face.layers
}

fn pictures(page: &Page) -> impl Iterator<Item = Rect> {
    content(page).iter().filter_map(|layer| match layer {
        Layer::Face(placed) if !placed.transform.is_identity() => Some(placed.clip),
        _ => None,
    })
}

/// In reading order, with each page's footer last.
fn lines(made: &Made) -> Vec<PrintedLine> {
    let mut lines = Vec::new();
    for (index, page) in made.pages.iter().enumerate() {
        for layer in content(page) {
            let Layer::Text(layer) = layer else { continue };
            let inks = (layer.runs.iter()).filter_map(|(run, _)| mapped(run.ink, layer.transform));
            lines.extend(inks.reduce(Rect::union).map(|ink| PrintedLine {
                page: index,
                text: layer.text.replace('\u{200b}', ""),
                ink,
            }));
        }
    }
    lines
}

fn words(stem: &str, count: usize) -> String {
    let words: Vec<String> = (0..count).map(|index| format!("{stem}w{index}z")).collect();
    words.join(" ")
}

/// In the outline, `<b 90>` stands for 90 different words with the stem `b`.
fn everything() -> String {
    let outline = "# <a 3>\n\n<b 90>\n\n## <c 2>\n\n- <d 30>\n  1. <e 30>\n     > <f 200>\n\n\
        | <g 1> | <h 2> |\n|-|-:|\n| <i 4> | <j 700> |\n\n\
        ![<k 3>](card:ace) ![<l 3>](card:ace \"300mm\")\n\n```\n<m 3>\n```\n\n---\n\n\
        ###### <n 2>\n\n**<o 2>** `<p 2>` [<q 2>](https://example.org/LONG)\n";
    let filled = |piece: &str| match piece.split_once('>') {
        Some((slot, rest)) => words(&slot[..1], slot[2..].parse().unwrap()) + rest,
        None => piece.into(),
    };
    String::from_iter(outline.split('<').map(filled)).replace("LONG", &"long".repeat(40))
}

#[test]
fn every_word_is_printed_once_inside_the_margin_and_over_no_other() {
    let markdown = everything();
    let is_word = |word: &&str| word.ends_with('z');
    let sorted = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(is_word);
        let mut words: Vec<String> = words.map(str::to_owned).collect();
        words.sort();
        // A table's head is repeated in each column that the table runs into.
        words.dedup_by(|word, last| word == last && word.starts_with(['g', 'h']));
        words
    };
    let a3 = Size::mm(297.0, 420.0);
    for (paper, margin) in [(A4, 5.0), (A4, 40.0), (A6, 0.0), (A6, 12.0), (a3, 5.0)] {
        let made = set(&markdown, paper, margin);
        assert!(made.diagnostics.is_empty(), "{:?}", made.diagnostics);
        let lines = lines(&made);
        let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        assert_eq!(sorted(&texts.join(" ")), sorted(&markdown));
        assert!(texts.concat().contains("https://example.org/longlong"));
        let mut inked: Vec<_> = lines.iter().map(|line| (line.page, line.ink)).collect();
        for (index, page) in made.pages.iter().enumerate() {
            inked.extend(pictures(page).map(|area| (index, area)));
        }
        let printable = Rect::at_origin(paper).grown(-Length::mm(margin));
        for (index, (page, ink)) in inked.iter().enumerate() {
            assert!(printable.contains(*ink), "{paper}, page {page}");
            let mut others = inked[..index].iter();
            assert!(!others.any(|(on, other)| on == page && other.overlaps(*ink)));
        }
    }
}

#[test]
fn no_heading_or_single_line_is_stranded() {
    let text = |n: usize| words(&format!("p{n}"), 20 + n * 7 % 45);
    let markdown = String::from_iter((0..30).map(|n| format!("## H{n}\n\n{}\n\n", text(n))));
    let mut split = 0;
    for height in [110.0, 123.0, 137.0, 148.0] {
        let lines = lines(&set(&markdown, Size::mm(105.0, height), 5.0));
        let paragraph = |line: &PrintedLine| line.text.split('w').next().unwrap().to_owned();
        for page in lines.chunk_by(|a, b| a.page == b.page) {
            let [first, second, .., before_last, last, _name, _number] = page else {
                continue;
            };
            assert!(!last.text.starts_with('H'), "{} ends a page", last.text);
            assert_eq!(paragraph(before_last), paragraph(last));
            if !first.text.starts_with('H') {
                assert_eq!(paragraph(first), paragraph(second));
                split += 1;
            }
        }
    }
    assert!(split > 5, "only {split} paragraphs ran over a page");
}

#[test]
fn a_long_table_repeats_its_head_and_pages_are_numbered() {
    let rows = String::from_iter((0..70).map(|n| format!("| {n} | {} |\n", words("r", 3))));
    let made = set(&format!("| No | Effect |\n|-|-|\n{rows}"), A6, 5.0);
    let (lines, count) = (lines(&made), made.pages.len());
    assert!(count > 2);
    for (index, page) in lines.chunk_by(|a, b| a.page == b.page).enumerate() {
        assert_eq!([&page[0].text, &page[1].text], ["No", "Effect"]);
        let number = format!("{} / {count}", index + 1);
        assert_eq!(page[page.len() - 1].text, number);
        // The column of numbers takes far less than half of the 89 mm.
        assert!((page[1].ink.left - page[0].ink.left).to_mm() < 22.0);
    }
}

#[test]
fn a4_has_two_level_columns_and_a5_has_one() {
    let markdown = format!("{}\n\n", words("p", 30)).repeat(6);
    let feet = |paper: Size| {
        let mut lines = lines(&set(&markdown, paper, 5.0));
        lines.retain(|line| line.text.starts_with('p'));
        let columns = lines.chunk_by(|a, b| a.ink.top < b.ink.top);
        Vec::from_iter(columns.map(|column| column[column.len() - 1].ink.bottom.to_mm()))
    };
    let [left, right] = feet(A4)[..] else {
        panic!("{:?}", feet(A4));
    };
    assert!((left - right).abs() < 6.0);
    assert_eq!(feet(Size::mm(148.0, 210.0)).len(), 1);
}

#[test]
fn lists_count_from_their_first_number_and_indent() {
    let lines = lines(&set("9. nine\n9. ten\n   - inner\n", A4, 5.0));
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(texts[..6], ["nine", "9.", "ten", "10.", "inner", "–"]);
    assert!(lines[3].ink.right < lines[2].ink.left);
    assert!((lines[4].ink.left - lines[2].ink.left).to_mm() > 2.0);
}

#[test]
fn a_picture_is_as_wide_as_its_title_says() {
    let made = set("![](card:ace \"25mm\") ![](card:ace \"1.5in\")", A4, 5.0);
    let sizes: Vec<Size> = pictures(&made.pages[0]).map(Rect::size).collect();
    assert_eq!(sizes.len(), 2);
    assert!(sizes[0].is_close(Size::mm(25.0, 40.0)));
    assert!(sizes[1].is_close(Size::mm(38.1, 60.96)));
}

#[test]
fn what_cannot_be_printed_is_reported_at_its_line() {
    for (markdown, code, line) in [
        ("![](card:axe)", "card-unknown", 3),
        ("![](back:ace)", "card-unknown", 3),
        ("![](lost.svg)", "file-missing", 3),
        ("![](https://example.org/a.png)", "outside-root", 3),
        ("![](card:ace \"An ace\")", "wrong-value", 3),
        ("| a |\n|-|\n| 1 | lost |", "markdown-table", 5),
        ("<div>\nhello\n</div>", "markdown-html", 3),
        ("\u{10fffd}", "glyph-missing", 3),
        (&*">".repeat(500), "limit", 3),
    ] {
        let found = set(&format!("Words.\n\n{markdown}\n"), A4, 5.0).diagnostics;
        let found: Vec<_> = found.iter().map(|it| (it.code(), it.line())).collect();
        assert_eq!(found, [(code, Some(line))], "{markdown}");
    }
    let code = |made: Made| made.diagnostics[0].code();
    assert_eq!(code(set("<!-- to do -->", A4, 5.0)), "rulebook-empty");
    assert_eq!(code(set("Words.", A6, 40.0)), "rulebook-no-room");
}

#[test]
fn the_deck_s_icons_stand_among_the_words() {
    let markdown = "Pay 2:gold_coin::gold_coin: at 10:30: \\:gold_coin: `:gold_coin:` :gem:\n\n\
        | cost |\n|---|\n| :gold_coin: |";
    let made = set(markdown, A4, 5.0);
    assert!(made.diagnostics.is_empty());
    let heights = Vec::from_iter(pictures(&made.pages[0]).map(|it| it.height().to_mm()));
    assert_eq!(heights.len(), 3);
    assert!(heights.iter().all(|height| *height < 5.0), "{heights:?}");
    let first = lines(&made)[0].text.replace('\u{fffc}', "");
    assert_eq!(first, "Pay 2 at 10:30: :gold_coin: :gold_coin: :gem:");
}
