//! Small files that would take minutes or gigabytes, and ordinary art that must not be taken for them.

use crate::card::{BLUE, GREEN, Image, RED, WHITE, assert_near, draw, one_card, template};
use crate::support::Folder;

const ALL: &str = "width='58' height='81'";
const COMMANDS: [&[&str]; 3] = [
    &["check", "."],
    &["build", ".", "-o", "out.pdf"],
    &["export", ".", "--dpi", "30", "-o", "out"],
];

#[track_caller]
fn assert_refused(folder: &Folder, words: &str) {
    for command in COMMANDS {
        let run = folder.fails(command, 1, &["error[limit]", words]);
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

fn filtered(steps: &str) -> String {
    format!("<filter id='f'>{steps}</filter><rect {ALL} filter='url(#f)'/>")
}

/// Each level uses the one before it ten times.
fn nested(tag: &str, attributes: &str, property: &str) -> String {
    let level = |n: usize| {
        let inner = format!("<rect {ALL} {property}='url(#n{})'/>", n - 1).repeat(10);
        format!("<{tag} id='n{n}' {attributes}>{inner}</{tag}>")
    };
    format!(
        "<{tag} id='n0' {attributes}><rect {ALL} fill='white'/></{tag}>{}<rect {ALL} {property}='url(#n3)'/>",
        String::from_iter((1..=3).map(level))
    )
}

#[test]
fn every_command_refuses_a_face_that_would_touch_too_many_pixels() {
    for body in [
        filtered(&"<feGaussianBlur stdDeviation='1'/>".repeat(45)),
        filtered("<feTurbulence baseFrequency='.1' numOctaves='100'/>"),
        filtered("<feTurbulence baseFrequency='.1' numOctaves='999'/>"),
        nested("mask", "", "mask"),
        nested("clipPath", "", "clip-path"),
        nested("pattern", "width='1' height='1'", "fill"),
        format!("<g data-for='i in range(2000)' opacity='.5'><rect {ALL}/></g>"),
        format!("<rect data-for='i in range(2000)' {ALL} fill-opacity='.5'/>"),
        "<path data-for='i in range(99)' d='M0 0L58 81' stroke='red' stroke-dasharray='.001'/>"
            .into(),
    ] {
        let words = "touch more than the limit of 1000 million pixels";
        assert_refused(&one_card(&body, ""), words);
    }
}

#[test]
fn every_command_refuses_a_face_that_would_hold_too_many_pixels() {
    let tiled = "<pattern id='p' width='840' height='840' patternUnits='userSpaceOnUse'>\
                 <rect width='9' height='9'/></pattern><filter id='f'><feOffset/></filter>";
    for body in [
        filtered(&"<feFlood/>".repeat(100)),
        format!("{tiled}<rect {ALL} fill='url(#p)' filter='url(#f)'/>"),
    ] {
        let words = "hold more than the limit of 64 million pixels";
        assert_refused(&one_card(&body, ""), words);
    }
}

#[test]
fn the_budget_is_for_the_whole_face_and_not_for_each_piece() {
    let pieces = |count: usize| {
        let piece =
            format!("<rect {ALL} filter='url(#f)'/><text x='9' y='20' font-size='4'>a</text>");
        let filter = "<filter id='f'><feTurbulence numOctaves='8'/></filter>";
        one_card(&format!("<rect {ALL}/>{filter}{}", piece.repeat(count)), "")
    };
    pieces(1).ok(&["check", "."]);
    assert_refused(&pieces(8), "touch more than");
}

#[test]
fn ordinary_art_takes_under_half_of_the_budget_at_any_size() {
    let art = format!(
        "<rect {ALL} fill='tan'/><rect x='5' y='5' width='48' height='71' filter='url(#shadow)'/>\
         <circle cx='29' cy='30' r='20' filter='url(#glow)' opacity='.6' mask='url(#fade)'/>\
         <rect {ALL} filter='url(#grain)' style='mix-blend-mode:multiply'/>\
         <circle data-for='i in range(30)' cx='{{{{ 9 + i }}}}' cy='60' r='3' filter='url(#shadow)'/>"
    );
    let definitions = format!(
        "<filter id='shadow'><feDropShadow dx='.5' dy='.5' stdDeviation='.6'/></filter>\
         <filter id='glow' x='-.5' y='-.5' width='2' height='2'><feGaussianBlur stdDeviation='4'/></filter>\
         <filter id='grain'><feTurbulence baseFrequency='2' numOctaves='3'/></filter>\
         <mask id='fade'><rect {ALL} fill='#aaa'/></mask>"
    );
    for scale in [0.4, 1.0, 1.5, 4.0, 12.0] {
        let (width, height) = (58.0 * scale, 81.0 * scale);
        let deck = format!(
            "format = 1\n[card]\nsize = '{width}x{height}mm'\nbleed = '0mm'\nfront = 'f.svg'\n[[cards]]\nid = 'a'"
        );
        let twice = template(&format!("{definitions}{art}{art}"));
        let folder = Folder::with(&[("deck.toml", &deck), ("f.svg", &twice)]);
        folder.ok(&["export", ".", "--format", "svg", "-o", "out"]);
    }
}

#[test]
fn a_tile_far_larger_than_the_card_is_drawn_where_it_shows() {
    // The corners of four tiles meet at (20, 30).
    let image = draw(
        &format!(
            "<pattern id='p' x='20' y='30' width='9000' height='9000' patternUnits='userSpaceOnUse'>\
             <rect x='-5' y='-5' width='15' height='15' fill='red'/>\
             <rect x='8992' y='8994' width='20' height='20' fill='blue'/></pattern>\
             <rect {ALL} fill='url(#p)'/>"
        ),
        "",
    );
    assert_near(image.bounds(RED), [20.0, 30.0, 30.0, 40.0], 0.15);
    assert_near(image.bounds(BLUE), [12.0, 24.0, 20.0, 30.0], 0.15);
}

#[test]
fn a_long_thin_tile_still_repeats_the_short_way() {
    let image = draw(
        "<pattern id='p' width='9000' height='10' patternUnits='userSpaceOnUse'>\
         <rect x='15' width='20' height='4' fill='red'/></pattern>\
         <rect x='10' y='10' width='40' height='30' fill='url(#p)'/>",
        "",
    );
    let lines = image.lines(RED);
    assert_eq!(lines.len(), 3);
    assert_near(lines[2], [15.0, 30.0, 35.0, 34.0], 0.15);
}

#[test]
fn a_filter_over_a_vast_shape_takes_in_what_lies_beyond_the_card() {
    // The red square starts 40 mm off the card, and the flood keeps a region of its own.
    let image = draw(
        "<filter id='f'><feOffset dx='50' result='moved'/><feFlood flood-color='blue' x='30' y='60' result='flood'/>\
         <feMerge><feMergeNode in='moved'/><feMergeNode in='flood'/></feMerge></filter>\
         <g filter='url(#f)'><rect x='-2000' y='-2000' width='4000' height='4000' fill='lime'/>\
         <rect x='-40' y='10' width='10' height='10' fill='red'/></g>",
        "",
    );
    assert_near(image.bounds(RED), [10.0, 10.0, 20.0, 20.0], 0.15);
    assert_near(image.bounds(BLUE), [30.0, 60.0, 58.0, 81.0], 0.15);
    assert_eq!(image.at(50.0, 5.0), GREEN);
}

#[test]
fn layers_far_larger_than_the_card_cost_only_what_shows() {
    let vast = "<rect x='-900' y='-900' width='929' height='2000' fill='red'/>";
    let body = "<g opacity='.999'>".repeat(20) + vast + &"</g>".repeat(20);
    let image = draw(&body, "");
    assert_eq!([image.at(28.0, 40.0), image.at(30.0, 40.0)], [RED, WHITE]);
}

#[test]
fn what_cards_share_inside_one_piece_comes_out_as_on_a_card_alone() {
    let body = "<filter id='f'><feDropShadow dx='2' dy='2' stdDeviation='.5' flood-color='{{ ink }}'/></filter>\
        <pattern id='p' width='4' height='4' patternUnits='userSpaceOnUse'><rect width='2' height='4' fill='{{ ink }}'/></pattern>\
        <g opacity='.9'><image x='3' y='3' width='52' height='30' href='quarters.png' preserveAspectRatio='none'/>\
        <rect x='9' y='40' width='9' height='9' filter='url(#f)'/><rect x='30' y='40' width='25' height='9' fill='url(#p)'/>\
        <text x='9' y='65' font-size='6' style='mix-blend-mode:multiply'>{{ n }}</text></g>";
    let folder = one_card(body, "");
    let cards = "[[cards]]\nid = '{{ ink }}{{ n }}'\neach = { ink = ['red', 'blue'], n = '1..3' }";
    folder.write("deck.toml", format!("{}{cards}", crate::card::HEAD));
    folder.copy("tests/pictures/quarters.png", "quarters.png");
    let export = ["export", ".", "--dpi", "100", "--bleed", "3mm", "-o"];
    folder.ok(&[&export[..], &["all"]].concat());
    for id in ["red3", "blue3"] {
        folder.ok(&[&export[..], &[id, "--only", &format!("id == '{id}'")]].concat());
        let [together, alone] =
            ["all", id].map(|from| Image::read(&folder.read(&format!("{from}/{id}.front.png"))));
        assert!(together == alone, "{id}");
        // On a stripe of the pattern, at (33, 45) mm.
        let blue = alone.pixel(130, 177)[2];
        let red = alone.pixel(130, 177)[0];
        assert_eq!(blue > red, id == "blue3", "{id}");
        assert!(blue.abs_diff(red) > 100, "{id}");
    }
}

#[test]
fn the_pictures_of_a_face_are_counted_too() {
    let folder = one_card(
        "<image data-for='i in range(12)' width='9' height='9' href='{{ i }}.png'/>",
        "",
    );
    let mut flat = Vec::new();
    let mut encoder = png::Encoder::new(&mut flat, 9_952, 9_952);
    encoder.set_depth(png::BitDepth::One);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&vec![0; 1_244 * 9_952]).unwrap();
    writer.finish().unwrap();
    for index in 0..12 {
        folder.write(&format!("{index}.png"), [&flat[..], &[index]].concat());
    }
    assert_refused(&folder, "scale its pictures down");
}

#[test]
fn among_many_files_a_wrong_name_still_gets_its_nearest() {
    let folder = one_card(
        "<image href='art/zard-150.svg'/><image href='art/card-150.svx'/><image href='art/CARD-77.SVG'/>",
        "",
    );
    for index in 0..300 {
        folder.write(&format!("art/card-{index}.svg"), template(""));
    }
    let run = folder.fails(&["check", "."], 1, &[]);
    assert_eq!(run.stderr.matches("cannot find").count(), 2);
    assert_eq!(run.stderr.matches("mean `card-150.svg`").count(), 2);
}

#[test]
fn thousands_of_rulebooks_are_refused() {
    let folder = Folder::empty();
    let command = ["build", "rpsls", "--parts", "rulebook", "--copies", "18000"];
    folder.fails(&command, 1, &["error[limit]", "limit of 5000", "--copies"]);
    assert!(folder.list(".").is_empty());
}

#[test]
fn a_deck_opened_again_with_the_same_options_still_sees_each_change_to_a_picture() {
    let folder = one_card(&format!("<image {ALL} href='a.png'/>"), "");
    let paint = |colour: [u8; 3]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 580, 810);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::NoCompression);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&colour.repeat(580 * 810)).unwrap();
        writer.finish().unwrap();
        folder.write("a.png", file);
        // Old enough to be remembered, and each time at another moment.
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(colour[0].into());
        let file = std::fs::File::options()
            .write(true)
            .open(folder.path("a.png"));
        file.unwrap().set_modified(time).unwrap();
    };
    let options = deckpress::OpenOptions::default().keep_faces(true);
    let look = || {
        let deck = deckpress::Deck::open_with(folder.path("deck.toml"), &options).unwrap();
        let face = deck.face(deck.cards().next().unwrap(), deckpress::Side::Front);
        let png = face.unwrap().page.unwrap().png(81).unwrap();
        assert!(deck.inputs().iter().any(|path| path.ends_with("a.png")));
        Image::read(&png).pixel(29, 40)
    };
    paint(RED);
    assert_eq!([look(), look()], [RED, RED]);
    paint(BLUE);
    assert_eq!(look(), BLUE);
}

#[test]
fn in_a_pdf_each_card_gets_its_own_filter_at_full_resolution_over_a_vast_shape() {
    let folder = one_card(
        "<filter id='f'><feOffset dx='{{ 5 * n }}'/></filter>\
         <g filter='url(#f)'><rect x='-3000' y='-3000' width='3005' height='6000' fill='red'/>\
         <image x='-5' y='30' width='8' height='8' href='quarters.png' preserveAspectRatio='none'/></g>",
        "",
    );
    folder.copy("tests/pictures/quarters.png", "quarters.png");
    let cards = "[[cards]]\neach = { n = '1..7' }";
    folder.write("deck.toml", format!("{}{cards}", crate::card::HEAD));
    let single = ["--layout", "single", "--bleed", "3mm", "--marks", "none"];
    let run = folder.ok(&[&["build", ".", "-o", "out.pdf"], &single[..]].concat());
    assert!(!run.stderr.contains("under 300 dpi"), "{}", run.stderr);
    assert_eq!(crate::scan::open(&folder, "out.pdf").pages().len(), 7);
    for page in 0..7 {
        let scan = crate::scan::Reader::Hayro.scan_at(&folder, "out.pdf", page, 4.0);
        let edge = 10.0 + 5.0 * page as f64;
        let sides = [edge - 0.6, edge + 0.6].map(|x| scan.at([x, 10.0]));
        assert_eq!(sides, [RED, WHITE], "{page}");
        let corners = [[1.0, 31.0], [7.0, 31.0], [1.0, 37.0], [7.0, 37.0]];
        let shown = corners.map(|[x, y]| scan.at([edge - 10.0 + x, y]));
        assert!(shown.iter().any(|[red, _, blue]| blue > red), "{page}");
    }
}
