//! One page, through each painter.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;
use usvg::{Transform, Tree};

use super::raster::{Canvas, Raster, View};
use super::{png, svg};
use crate::base::units::{Length, Rect, Size};
use crate::pictures::Picture;
use crate::scene::{Layer, Mark, Page, Pen, Shade};

#[test]
fn faces_are_clipped_and_show_through_one_another() {
    let area = |width| Rect::at_origin(Size::new(Length::pt(width), Length::pt(1.0)));
    let whole = area(4.0);
    let clipped = |layer, width| Layer::clipped(vec![layer], whole.size(), area(width));
    let ground = |colour| Layer::marks([Mark::rects(Pen::Fill(Shade::Colour(colour)), [whole])]);
    let mut green = Canvas::new(1, 1);
    green.pixels[0] = [0, 255, 0];
    let green = Layer::Picture {
        picture: Arc::new(Picture::new("green".into(), png::encode(&green, 72.0)).unwrap()),
        transform: Transform::from_translate(3.0, 0.0),
    };
    let red = clipped(clipped(ground([255, 0, 0, 255]), 1.0), 3.0);
    let blue = clipped(ground([0, 0, 255, 51]), 2.0);
    let page = Page::new(whole.size(), vec![red, blue, green]);
    let expected = [[204, 0, 51], [204, 204, 255], [255; 3], [0, 255, 0]];

    let canvas = Raster::new().paint(&page, View::filling(whole, 4, 1));
    assert_eq!(canvas.pixels, expected);

    let tree = Tree::from_str(&svg::encode(&page, "").unwrap(), &usvg::Options::default()).unwrap();
    let (mut pixmap, scale) = (Pixmap::new(4, 1).unwrap(), 4.0 / tree.size().width());
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    let pixels = pixmap
        .pixels()
        .iter()
        .map(|it| [it.red(), it.green(), it.blue()]);
    assert_eq!(Vec::from_iter(pixels), expected);
}
