//! Keeps patterns in step. resvg rounds a tile to whole pixels, and the error adds up across a card.
//! So it is given a block of tiles that comes to nearly whole pixels, with each tile in its place.

use std::collections::BTreeMap;
use std::fmt::Write;

use usvg::{Node, Pattern, Transform, Tree, WriteOptions};

use crate::scene::{as_svg, each_node, matrix, patterns, reread};

/// Half a pixel in a thousand.
const UNNOTICED_DRIFT: f32 = 0.0005;
const MOST_TILES_IN_A_ROW: u8 = 16;
const LONGEST_ROW_PIXELS: f32 = 1024.0;
/// resvg paints a block anew for each shape that has it. These bound the work for one pattern.
const MOST_PAINTED_SHAPES: usize = 50_000;
const MOST_PAINTED_PIXELS: f32 = 2e7;

/// The tree for painting under `transform`, if any of its patterns would drift.
pub(super) fn in_step(tree: &Tree, transform: Transform) -> Option<Tree> {
    tree.patterns().first()?;
    let mut used = BTreeMap::new();
    each_node(tree.root(), transform, &mut |node, at| {
        for pattern in patterns(node) {
            used.entry(pattern.id()).or_insert((pattern, at, 0)).2 += 1;
        }
    });
    let blocks: Vec<_> = (used.into_iter())
        .filter_map(|(id, (pattern, at, uses))| Some((id, block(pattern, at, uses)?)))
        .collect();
    blocks.first()?;
    let written = as_svg(tree, &WriteOptions::default());
    let mut parts = written.split("<pattern id=\"");
    let mut svg = parts.next()?.to_owned();
    for part in parts {
        let id = part.split_once('"')?.0;
        svg.push_str("<pattern id=\"");
        match blocks.binary_search_by_key(&id, |(id, _)| id) {
            Ok(index) => {
                let (tag, content) = part.split_once('>')?;
                let end = if tag.ends_with('/') { "/>" } else { ">" };
                svg.extend([&blocks[index].1, end, content]);
            }
            Err(_) => svg.push_str(part),
        }
    }
    reread(&svg)
}

/// A pattern of tiles, from its id on, and then the open tag of the pattern that paints one tile.
fn block(pattern: &Pattern, at: Transform, uses: usize) -> Option<String> {
    let (mut shapes, mut is_nested) = (1, false);
    each_node(pattern.root(), at, &mut |node, _| {
        shapes += usize::from(!matches!(node, Node::Group(_)));
        is_nested |= patterns(node).next().is_some();
    });
    let (tile, id) = (pattern.rect(), pattern.id());
    let (width, height) = (tile.width(), tile.height());
    let (scale_x, scale_y) = at.pre_concat(pattern.transform()).get_scale();
    let pixels = width * scale_x * height * scale_y * uses as f32;
    let affordable = (MOST_PAINTED_SHAPES / (shapes * uses)) as f32;
    let most = affordable.min(MOST_PAINTED_PIXELS / pixels).sqrt() as u8;
    let [xs, ys] = [(width, scale_x), (height, scale_y)].map(|(side, scale)| {
        let count = tiles_in_a_row(side * scale, most);
        let edge = |tile: u8| (f32::from(tile) * side * scale).round() / scale;
        (0..=count).map(edge).collect::<Vec<_>>()
    });
    if is_nested || xs.len() + ys.len() == 4 {
        return None;
    }
    let mut svg = format!(
        "{id}\" patternUnits='userSpaceOnUse' patternTransform='{}' x='{}' y='{}' width='{}' height='{}'>",
        matrix(pattern.transform()),
        tile.x(),
        tile.y(),
        xs.last()?,
        ys.last()?
    );
    for (x, y) in (xs.windows(2)).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
        _ = write!(
            svg,
            "<rect transform='translate({} {})' width='{}' height='{}' fill=\"url(#{id}-one-tile)\" shape-rendering='crispEdges'/>",
            x[0],
            y[0],
            x[1] - x[0],
            y[1] - y[0]
        );
    }
    _ = write!(
        svg,
        "</pattern><pattern id=\"{id}-one-tile\" patternUnits='userSpaceOnUse' width='{width}' height='{height}'"
    );
    Some(svg)
}

/// The fewest tiles of so many pixels that keep in step, or else the number that does so best.
fn tiles_in_a_row(pixels: f32, most: u8) -> u8 {
    let drift = |count: &u8| {
        let row = f32::from(*count) * pixels;
        ((row - row.round()).abs() / row).max(UNNOTICED_DRIFT)
    };
    (1..=most.min(MOST_TILES_IN_A_ROW))
        .filter(|count| f32::from(*count) * pixels <= LONGEST_ROW_PIXELS)
        .min_by(|a, b| drift(a).total_cmp(&drift(b)))
        .unwrap_or(1)
}
