//! Chooses where one line ends.

use super::atoms::{Atom, LineBreak};
use super::hyphens;
use super::shape::Typesetter;
use super::story::Story;

/// How readily words are hyphenated. One that is too long for any line always is.
#[derive(Clone, Copy)]
pub(super) enum Hyphenate {
    /// Where a line would otherwise end more than this far short. The second is for a word that
    /// ends its paragraph.
    ToFill([f32; 2]),
    WhereverItFits,
}

pub(super) struct Taken {
    /// The atom after the line's last whole one.
    pub end: usize,
    pub width: f32,
    /// The start of the atom `end`, if that was parted, and what is left of it.
    pub parted: Option<(Atom, Option<Atom>)>,
}

/// What goes on a line of width `limit`, from the atom `first` on. It takes at least one word.
pub(super) fn take_line(
    typesetter: &Typesetter,
    story: &Story,
    (atoms, first): (&[Atom], usize),
    limit: f32,
    hyphenate: Option<Hyphenate>,
) -> Taken {
    let whole = |(end, width)| Taken {
        end,
        width,
        parted: None,
    };
    let (mut pen, mut width, mut best) = (0.0, 0.0, None::<(usize, f32)>);
    // Where the word that is being read starts, as an atom and along the line.
    let mut word = (first, 0.0);
    for (index, atom) in atoms.iter().enumerate().skip(first) {
        pen += atom.width;
        let style = &story.styles[atom.style];
        if !atom.is_space {
            // Spacing goes between letters, so that centred text is centred.
            width = if atom.ends_spaced {
                pen - style.letter_spacing
            } else {
                pen
            };
        }
        let ending = match &atom.after {
            LineBreak::Never => continue,
            LineBreak::Hyphen(hyphen) => width + hyphen.advance * style.size,
            LineBreak::Allowed | LineBreak::Forced => width,
        };
        let is_last = matches!(atom.after, LineBreak::Forced);
        if let Some(hyphenate) = hyphenate.filter(|_| ending > limit) {
            let must = best.is_none() || matches!(hyphenate, Hyphenate::WhereverItFits);
            let is_worth_it = match (hyphenate, best) {
                // A word that no line can hold takes a hyphen anyway.
                (Hyphenate::ToFill(most), Some((_, filled))) => {
                    limit - filled > most[usize::from(is_last && ending - word.1 <= limit)]
                }
                _ => true,
            };
            let (own, room) = ((atoms, word.0..index + 1), limit - word.1);
            if is_worth_it && let Some(parting) = hyphens::part(typesetter, story, own, room, must)
            {
                return Taken {
                    end: parting.index,
                    width: word.1 + parting.width,
                    parted: Some((parting.head, parting.rest)),
                };
            }
        }
        match best {
            Some(best) if ending > limit => return whole(best),
            _ if is_last => return whole((index + 1, ending)),
            _ => (best, word) = (Some((index + 1, ending)), (index + 1, pen)),
        }
    }
    whole((atoms.len(), width))
}
