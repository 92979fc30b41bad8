//! The labelled grey box that takes the place of a missing picture, so that a prototype prints.

use std::sync::Arc;

use super::crop::CROPPING;
use super::framing::{content, in_frame};
use crate::base::diagnostic::{Diagnostic, Place, printable_name};
use crate::template::node::{self, Child, Node, Parts};

const LONGEST_LABEL: usize = 28;
/// A short label is set no larger than one of this many letters.
const SHORTEST_LABEL: usize = 12;
const LETTER_WIDTH: usize = 10;
const LABEL_SIZE: usize = 16;
/// The label's page is fitted inside the frame, and the grey reaches this many pages further.
const GREY_REACH: usize = 50;

/// Marks a fault as one that the box makes up for.
pub(in crate::template) fn excused(fault: Diagnostic) -> Diagnostic {
    fault.with_stand_in("a grey box")
}

/// An `svg` element that bears the name of the file at `written`.
pub(in crate::template) fn drawing(written: &str, place: &Arc<Place>) -> Arc<Node> {
    let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = match percent_encoding::percent_decode_str(name.trim()).decode_utf8_lossy() {
        name if name.is_empty() || name.starts_with('.') => "no picture".into(),
        name => printable_name(&name),
    };
    let mut label: String = name.chars().take(LONGEST_LABEL).collect();
    if label.len() < name.len() {
        label.push('…');
    }
    // Letters beyond Latin, Greek and Cyrillic may be twice as wide.
    let letters: usize = label.chars().map(|it| it.len_utf8().div_ceil(2)).sum();
    let width = (letters.max(SHORTEST_LABEL) + 2) * LETTER_WIDTH;
    let (height, reach) = (3 * LABEL_SIZE, GREY_REACH * width);
    let side = 2 * reach;
    let grey = Parts::new("path", place)
        .with("d", format!("M-{reach} -{reach}h{side}v{side}h-{side}z"))
        .with("fill", "#dddddd");
    let mut text = Parts::new("text", place)
        .with("x", width / 2)
        .with("y", height / 2 + LABEL_SIZE / 3)
        .with("font-size", LABEL_SIZE)
        .with("text-anchor", "middle")
        .with("fill", "#555555");
    text.children.push(Child::Text(label.into()));
    Parts::new("svg", place)
        .with("width", "45mm")
        .with("height", "30mm")
        .with("viewBox", format!("0 0 {width} {height}"))
        .holding(grey.build())
        .holding(text.build())
        .build()
}

/// Fills the frame of `image`, however the picture would have been cropped.
pub(super) fn in_place_of(mut image: Parts, written: &str) -> Option<Arc<Node>> {
    for name in CROPPING.into_iter().chain(["preserveAspectRatio"]) {
        node::take(&mut image.attributes, name);
    }
    let root = drawing(written, &image.place);
    in_frame(image, &root, content(&root), None).ok()
}
