//! Cut files lie on the printed cards.

use crate::scan::{Reader, Spot};
use crate::target_deck::{self, WHITE, cards};

/// The corners and the radius of each rectangle in a group of an SVG file.
fn rects(svg: &roxmltree::Document, id: &str) -> Vec<([Spot; 2], f64)> {
    let group = svg
        .descendants()
        .filter(|node| node.attribute("id") == Some(id));
    let rect = |node: roxmltree::Node| {
        let [x, y, width, height, radius] = ["x", "y", "width", "height", "rx"]
            .map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
        ([[x, y], [x + width, y + height]], radius)
    };
    group
        .flat_map(|group| group.children())
        .filter(|node| node.is_element())
        .map(rect)
        .collect()
}

/// Where each line and arc on one layer of a DXF file starts and ends.
fn strokes(dxf: &str, layer: &str) -> Vec<[Spot; 2]> {
    let lines: Vec<&str> = dxf.lines().map(str::trim).collect();
    let (pairs, []) = lines.as_chunks::<2>() else {
        panic!("a code has no value");
    };
    assert_eq!(pairs.last(), Some(&["0", "EOF"]));
    let entities = pairs.chunk_by(|_, next| next[0] != "0");
    let ends = |entity: &[[&str; 2]]| {
        let get = |code| -> f64 {
            entity.iter().find(|pair| pair[0] == code).unwrap()[1]
                .parse()
                .unwrap()
        };
        match entity[0][1] {
            "LINE" => [[get("10"), get("20")], [get("11"), get("21")]],
            "ARC" => {
                assert_eq!((get("51") - get("50")).rem_euclid(360.0), 90.0);
                let angles = [get("50"), get("51")].map(f64::to_radians);
                angles.map(|angle| {
                    [
                        get("10") + get("40") * angle.cos(),
                        get("20") + get("40") * angle.sin(),
                    ]
                })
            }
            other => panic!("a cutter may not know {other}"),
        }
    };
    entities
        .filter(|entity| entity.contains(&["8", layer]))
        .map(ends)
        .collect()
}

fn is_near(a: &[Spot], b: &[Spot]) -> bool {
    let mut pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.all(|(a, b)| (a - b).abs() <= 0.05)
}

#[test]
fn outlines_and_registration_marks_match_the_sheet() {
    let folder = target_deck::deck(11);
    let options =
        "build deck.toml -o out.pdf --paper letter --marks registration --corners 3mm --cut-files";
    let run = folder.ok(&options.split(' ').collect::<Vec<_>>());
    assert!(run.stdout.contains("out.cut.svg") && run.stdout.contains("out.cut.dxf"));
    let [front, back] = [0, 1].map(|page| Reader::Hayro.scan(&folder, "out.pdf", page));
    let printed = cards(&front);

    let text = folder.text("out.cut.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let page =
        ["width", "height", "viewBox"].map(|name| svg.root_element().attribute(name).unwrap());
    assert_eq!(page, ["215.9mm", "279.4mm", "0 0 215.9 279.4"]);
    let cuts = rects(&svg, "cut");
    assert_eq!((cuts.len(), printed.len()), (9, 9));
    for ((corners, radius), card) in cuts.iter().zip(&printed) {
        assert!(
            is_near(corners, &card.trim) && *radius == 3.0,
            "{corners:?} {card:?}"
        );
    }
    let marks = rects(&svg, "registration");
    assert_eq!((marks.len(), marks[0].0), (5, [[10.0, 10.0], [15.0, 15.0]]));
    for ([least, most], _) in marks {
        let middle = [0, 1].map(|axis| (least[axis] + most[axis]) / 2.0);
        assert_eq!(
            (front.at(middle), back.at(middle)),
            ([0; 3], WHITE),
            "{middle:?}"
        );
    }

    let dxf = folder.text("out.cut.dxf");
    assert_eq!(strokes(&dxf, "REGISTRATION").len(), 5 * 4);
    let cuts = strokes(&dxf, "CUT");
    assert_eq!(cuts.len(), 9 * 8);
    for (outline, card) in cuts.chunks(8).zip(&printed) {
        for (piece, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            assert!(is_near(&[piece[1]], &[next[0]]), "the outline is open");
        }
        let on_page = outline.iter().map(|[[x, y], _]| [*x, 279.4 - y]);
        let extreme = |pick: fn(f64, f64) -> f64| {
            on_page
                .clone()
                .reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
                .unwrap()
        };
        assert!(is_near(&[extreme(f64::min), extreme(f64::max)], &card.trim));
    }
}

#[test]
fn each_card_size_has_its_own_cut_files() {
    let folder = target_deck::deck(1);
    let token = "[[cards]]\nsize = '40x30.5mm'\nfront = 'token.svg'\nback = false\ncount = 2";
    folder.write("deck.toml", folder.text("deck.toml") + token);
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="30.5mm"><circle r="9"/></svg>"#;
    folder.write("token.svg", art);
    folder.ok(&["build", "deck.toml", "-o", "out/a.pdf", "--cut-files"]);
    let names = [
        "a.cut-40x30.5mm.dxf",
        "a.cut-40x30.5mm.svg",
        "a.cut-52x75mm.dxf",
        "a.cut-52x75mm.svg",
        "a.pdf",
    ];
    assert_eq!(folder.list("out"), names);
    assert_eq!(
        strokes(&folder.text("out/a.cut-40x30.5mm.dxf"), "CUT").len(),
        2 * 4
    );

    folder.fails(
        &["build", "deck.toml", "--cut-files", "--sides", "back"],
        2,
        &["--cut-files", "fronts"],
    );
}
