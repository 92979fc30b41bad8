//! Hangs the items of a list from their bullets and numbers.

use super::atoms::{Atom, AtomBody, LineBreak};
use super::story::{ListItem, Story};

/// The room after a marker beyond its space, in ems.
pub(super) const MARKER_GAP: f32 = 0.2;

/// Ties each marker to its first word. Gives the first atom of each item, with the indent of its
/// first line and of the others. In one list the markers end together, so `9.` stands over `10.`.
pub(super) fn hang(story: &Story, atoms: &mut [Atom]) -> Vec<(usize, [f32; 2])> {
    let mut hangs = Vec::with_capacity(story.items.len());
    let is_numbered = |item: &ListItem| story.text[item.start..].starts_with(char::is_numeric);
    let are_one_list = |a: &ListItem, b: &ListItem| {
        let lines = story.text[a.end..b.start].trim_end();
        is_numbered(a) == is_numbered(b) && !lines.contains('\n')
    };
    for list in story.items.chunk_by(are_one_list) {
        let first = hangs.len();
        for item in list {
            let [start, end] =
                [item.start, item.end].map(|at| atoms.partition_point(|atom| atom.start < at));
            let marker = &mut atoms[start..end];
            if let Some(space) = marker.last_mut()
                && let AtomBody::Word(word) = &space.body
            {
                space.body = AtomBody::MarkerSpace(word.clone());
                space.width += MARKER_GAP * story.styles[space.style].size;
            }
            for atom in marker.iter_mut() {
                // Justified lines do not stretch it.
                (atom.is_space, atom.after) = (false, LineBreak::Never);
            }
            hangs.push((
                start,
                [marker.iter().map(|atom| atom.width).sum::<f32>(); 2],
            ));
        }
        let own = &mut hangs[first..];
        let widest = own.iter().map(|(_, [width, _])| *width).fold(0.0, f32::max);
        for (_, indents) in own {
            *indents = [widest - indents[0], widest];
        }
    }
    hangs
}
