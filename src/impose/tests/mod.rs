//! Worked examples. `paper` has the property tests.

mod paper;
mod pieces;

use std::sync::Arc;

use super::*;
use crate::base::presets::{self, Flip};
use crate::base::units::Rect;
use crate::options::{Asked, Offset, for_sheets};
use crate::scene::Turn;

fn cards(count: usize, width: f64, height: f64) -> Vec<Item> {
    let size = Size::mm(width, height);
    let card = Item {
        size,
        has_back: true,
        ..Item::default()
    };
    vec![card; count]
}

fn options(paper: &str, layout: Layout) -> Options {
    Options {
        paper: presets::paper(paper).unwrap(),
        layout,
        ..Options::default()
    }
}

/// The usual options, with one wish.
fn usual_but(wish: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    wish(&mut options);
    options
}

/// Why these cards cannot be laid out.
fn refusal(items: &[Item], wish: impl FnOnce(&mut Options)) -> Diagnostic {
    impose(items, &usual_but(wish)).unwrap_err()
}

fn mm(rect: Rect) -> [f64; 4] {
    [rect.left, rect.top, rect.right, rect.bottom].map(|side| (side.to_mm() * 1e3).round() / 1e3)
}

fn pages(sheets: &[Sheet]) -> String {
    let name = |sheet: &Sheet| format!("{}{}", sheet.number, &sheet.side.name()[..1]);
    sheets.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn sheets_hold_the_documented_number_of_cards() {
    let papers = ["a4", "letter", "legal", "a3", "tabloid", "sra3"];
    for (width, height, layout, counts) in [
        (52.0, 75.0, Layout::Grid, [9, 9, 12, 21, 21, 25]),
        (52.0, 75.0, Layout::Tight, [10, 10, 12, 25, 25, 32]),
        (52.0, 75.0, Layout::Fold, [4, 4, 6, 10, 10, 10]),
        (63.0, 88.0, Layout::Grid, [8, 6, 10, 16, 12, 18]),
        (63.0, 88.0, Layout::Tight, [9, 8, 10, 18, 16, 18]),
    ] {
        for (paper, count) in papers.into_iter().zip(counts) {
            let sheets = impose(&cards(52, width, height), &options(paper, layout)).unwrap();
            let fronts = (sheets[0].placements.iter()).filter(|p| p.side == Side::Front);
            assert_eq!(fronts.count(), count, "{width} {layout:?} {paper}");
            assert!(advise(&cards(1, width, height), &options(paper, layout)).is_empty());
        }
    }
}

#[test]
fn the_lone_card_on_sheet_two_has_its_back_behind_it() {
    let sheets = impose(&cards(10, 52.0, 75.0), &Options::default()).unwrap();
    assert_eq!(pages(&sheets), "1f 1b 2f 2b");
    let ([front], [back]) = (&sheets[2].placements[..], &sheets[3].placements[..]) else {
        panic!("not alone");
    };
    // Three cells of 58 × 81 mm each way leave 18 mm and 27 mm at the sides of an A4 page.
    assert_eq!((front.item, mm(front.trim)), (9, [21.0, 30.0, 73.0, 105.0]));
    assert_eq!((back.item, mm(back.trim)), (9, [137.0, 30.0, 189.0, 105.0]));
    let shares_marks = |sheet: &Sheet| Arc::ptr_eq(&sheet.marks, &sheets[0].marks);
    assert!(sheets.iter().all(shares_marks));
    assert!(sheets.iter().all(|sheet| sheet.label.is_some()));
}

#[test]
fn a_one_sided_card_leaves_a_blank_and_moves_no_other_back() {
    let mut items = cards(10, 52.0, 75.0);
    let before = impose(&items, &Options::default()).unwrap();
    items[1].has_back = false;
    items[9].has_back = false;
    let after = impose(&items, &Options::default()).unwrap();
    let mut expected = before[1].placements.clone();
    expected.remove(1);
    assert_eq!(after[1].placements, expected);
    assert_eq!((after.len(), after[3].placements.len()), (4, 0));
}

#[test]
fn there_is_no_blank_page() {
    let page_count = |items: &[Item]| impose(items, &Options::default()).unwrap().len();
    for (count, expected) in [(9, 2), (10, 4), (18, 4)] {
        let mut items = cards(count, 52.0, 75.0);
        assert_eq!(page_count(&items), expected);
        items.iter_mut().for_each(|item| item.has_back = false);
        assert_eq!(page_count(&items), expected / 2);
    }
}

#[test]
fn nothing_to_print_is_an_error() {
    assert_eq!(refusal(&[], |_| ()).code(), "no-cards");
    let mut one_sided = cards(1, 52.0, 75.0);
    one_sided[0].has_back = false;
    let error = refusal(&one_sided, |it| it.sides = Sides::Back);
    assert!(error.message().contains("has a back"));
}

#[test]
fn an_exact_fit_is_a_fit() {
    let items = cards(3, 63.5, 88.9);
    for (paper, columns) in [("200.5x280mm", 3), ("200.4x280mm", 2)] {
        let options = Options {
            bleed: Length::ZERO,
            ..options(paper, Layout::Grid)
        };
        let placed = &impose(&items, &options).unwrap()[0].placements;
        let in_first_row = placed.iter().filter(|p| p.trim.top == placed[0].trim.top);
        assert_eq!(in_first_row.count(), columns, "{paper}");
        assert_eq!(advise(&items, &options).len(), columns - 2, "{paper}");
    }
}

#[test]
fn a_card_larger_than_the_paper_gets_a_paper_that_would_do() {
    let error = refusal(&cards(1, 250.0, 400.0), |_| ()).to_string();
    for words in ["250 × 400 mm", "210 × 297 mm", "--paper tabloid"] {
        assert!(error.contains(words), "{error}");
    }
    let error = refusal(&cards(1, 2000.0, 2000.0), |_| ());
    assert!(error.to_string().contains("--layout single"));
    let error = refusal(&cards(1, 52.0, 75.0), |it| it.margin = Length::mm(200.0));
    assert_eq!(error.code(), "card-too-large");
}

#[test]
fn millions_of_cards_on_a_sheet_are_refused() {
    let huge = options("5000x5000mm", Layout::Tight);
    let error = impose(&cards(1, 1.0, 1.0), &huge).unwrap_err();
    assert_eq!(error.code(), "limit");
}

#[test]
fn an_offset_moves_only_the_backs_and_never_off_the_page() {
    let offset = "1.5mm,0,0.2".parse().unwrap();
    let card = cards(1, 52.0, 75.0);
    let sheets = impose(&card, &usual_but(|it| it.offset = offset)).unwrap();
    assert_eq!(sheets[0].offset, Offset::default());
    assert_eq!(sheets[1].offset, offset);
    let error = refusal(&card, |it| it.offset = "-22mm,0".parse().unwrap());
    assert!(error.message().contains("off the page"));
}

#[test]
fn pages_come_in_the_order_asked_for() {
    for (order, sides, expected) in [
        (Order::Duplex, Sides::Both, "1f 1b 2f 2b 3f 3b"),
        (Order::BackFirst, Sides::Both, "1b 1f 2b 2f 3b 3f"),
        (Order::Stack, Sides::Both, "1f 2f 3f 1b 2b 3b"),
        (Order::StackReversed, Sides::Both, "1f 2f 3f 3b 2b 1b"),
        (Order::StackReversed, Sides::Back, "3b 2b 1b"),
        (Order::Duplex, Sides::Front, "1f 2f 3f"),
    ] {
        let options = usual_but(|it| (it.order, it.sides) = (order, sides));
        let sheets = impose(&cards(19, 52.0, 75.0), &options).unwrap();
        assert_eq!(pages(&sheets), expected);
    }
}

#[test]
fn a_single_page_is_the_card_and_its_bleed() {
    let single = Asked {
        layout: Some(Layout::Single),
        ..Asked::default()
    };
    let options = for_sheets(&single, &Asked::default(), Length::mm(3.0)).unwrap();
    for sheet in impose(&cards(2, 88.0, 63.0), &options).unwrap() {
        assert_eq!(mm(Rect::at_origin(sheet.size)), [0.0, 0.0, 94.0, 69.0]);
        assert_eq!(mm(sheet.bleed_box.unwrap()), [0.0, 0.0, 94.0, 69.0]);
        assert_eq!(mm(sheet.trim_box.unwrap()), [3.0, 3.0, 91.0, 66.0]);
        assert_eq!(sheet.placements[0].turn, Turn::Upright);
        assert!(sheet.marks.is_empty() && sheet.label.is_none());
    }
}

#[test]
fn the_command_line_wins_over_the_deck_and_pages_are_portrait() {
    let defaults = Asked {
        paper: Some(Size::mm(300.0, 200.0)),
        layout: Some(Layout::Tight),
        flip: Some(Flip::Short),
        ..Asked::default()
    };
    let fold = Asked {
        layout: Some(Layout::Fold),
        ..Asked::default()
    };
    let options = for_sheets(&fold, &defaults, Length::mm(2.0)).unwrap();
    assert_eq!(options.layout, Layout::Fold);
    assert_eq!(options.paper, Size::mm(200.0, 300.0));
    assert_eq!(options.bleed, Length::mm(2.0));
}

#[test]
fn options_that_cannot_go_together_say_why() {
    type Wish = fn(&mut Asked);
    let gap: Wish = |c| c.gap = Some(Length::mm(1.0));
    let flip: Wish = |c| c.flip = Some(Flip::Short);
    let offset: Wish = |c| c.offset = "1mm,0".parse().ok();
    let backs: Wish = |c| c.sides = Some(Sides::Back);
    let stack: Wish = |c| c.order = Some(Order::Stack);
    let machine: Wish = |c| c.marks = Some(Marks::Registration);
    let wide_margin: Wish =
        |c| (c.margin, c.marks) = (Some(Length::mm(11.0)), Some(Marks::Registration));
    for (layout, wish, flag, why) in [
        (Layout::Tight, gap, "--gap", "share their cuts"),
        (Layout::Fold, flip, "--flip", "same side"),
        (Layout::Fold, offset, "--offset", "same side"),
        (Layout::Fold, backs, "--sides", "same side"),
        (Layout::Fold, stack, "--order", "same side"),
        (Layout::Fold, machine, "--marks", "in the fold"),
        (Layout::Single, gap, "--gap", "one card"),
        (Layout::Single, flip, "--flip", "size of its card"),
        (Layout::Single, offset, "--offset", "size of its card"),
        (Layout::Single, machine, "--marks", "size of its card"),
        (Layout::Grid, wide_margin, "--margin", "10 mm from"),
    ] {
        let mut choices = Asked {
            layout: Some(layout),
            ..Asked::default()
        };
        wish(&mut choices);
        let error = for_sheets(&choices, &Asked::default(), Length::ZERO).unwrap_err();
        let words = error.to_string();
        assert_eq!(error.code(), "usage", "{words}");
        assert!(words.contains(flag) && words.contains(why), "{words}");
    }
    let radius = Length::mm(27.0);
    let error = refusal(&cards(1, 52.0, 75.0), |it| it.corner_radius = radius);
    assert!(error.to_string().contains("26 mm or less"));
}
