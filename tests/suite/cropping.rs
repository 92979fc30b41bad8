//! `data-focus` and `data-zoom`. `quarters` is twice as wide as high: red and green above blue and
//! yellow. It fills a 20 mm square at 40 × 20 mm.

use crate::card::*;
use crate::support::Folder;

const QUARTERS: &str = "<svg width='64' height='32'><path d='M0 0h32v16H0z' fill='red'/>\
    <path d='M32 0h32v16H32z' fill='lime'/><path d='M0 16h32v16H0z' fill='blue'/>\
    <path d='M32 16h32v16H32z' fill='yellow'/></svg>";

fn cropped(format: &str, focus: &str, zoom: &str) -> Folder {
    let image = format!(
        "<image href='quarters.{format}' x='10' y='10' width='20' height='20' \
         preserveAspectRatio='none' data-set-focus='{{{{ focus }}}}' data-set-zoom='{{{{ zoom }}}}'/>"
    );
    let folder = one_card(&image, &format!("focus = '{focus}', zoom = '{zoom}'"));
    folder.copy("tests/pictures/quarters.png", "quarters.png");
    folder.write("quarters.svg", QUARTERS);
    folder
}

#[test]
fn the_focus_comes_as_near_the_middle_as_leaves_no_gap() {
    for format in ["png", "svg"] {
        for (focus, zoom, red) in [
            ("", "", [10.0, 10.0, 20.0, 20.0]),
            // 40% across is 4 mm left of where the colours meet.
            ("40% 50%", "", [10.0, 10.0, 24.0, 20.0]),
            ("40 % 90 %", "1", [10.0, 10.0, 24.0, 20.0]),
            ("left", "", [10.0, 10.0, 30.0, 20.0]),
            ("45% 40%", "2", [10.0, 10.0, 24.0, 24.0]),
            ("top left", "1,5", [10.0, 10.0, 30.0, 25.0]),
        ] {
            let card = cropped(format, focus, zoom).front("a");
            assert_near(card.bounds(RED), red, 0.21);
            assert_ne!(card.at(29.7, 29.7), WHITE, "{focus}");
            assert_eq!(card.at(30.3, 20.0), WHITE, "{focus}");
        }
    }
}

#[test]
fn a_wrong_focus_or_zoom_is_named() {
    for (focus, zoom, words) in [
        ("130% 0", "", "`130% 0` cannot be a `data-focus`"),
        ("face", "", "`face` cannot be a `data-focus`"),
        ("", "0", "`0` cannot be a `data-zoom`"),
    ] {
        cropped("png", focus, zoom).fails(&["check", "."], 1, &[words]);
    }
}
