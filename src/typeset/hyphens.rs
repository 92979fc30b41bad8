//! Parts the word that runs past the end of a line. Only such words are looked up, and each part
//! is shaped afresh, so that a ligature cannot span the break.

use std::ops::Range;

use hypher::Lang;

use super::atoms::{Atom, AtomBody, LineBreak, SOFT_HYPHEN, width_of};
use super::shape::{Typesetter, shaping_key};
use super::story::Story;

/// The letters that stay on each side of a hyphen.
const LEAST_LETTERS: usize = 3;
/// No language has a longer word, in bytes.
const LONGEST_WORD: usize = 200;

/// The hyphenation patterns of a language such as `de-CH`.
pub(crate) fn patterns_of(language: &str) -> Option<Lang> {
    let main = language.trim().split(['-', '_']).next()?;
    let code: [u8; 2] = main.as_bytes().try_into().ok()?;
    Lang::from_iso(code.map(|letter| letter.to_ascii_lowercase()))
}

/// A word, parted inside one of its atoms.
pub(super) struct Parting {
    /// Which atom.
    pub index: usize,
    /// Its part that ends the line.
    pub head: Atom,
    /// Its part that starts the next line, unless the word goes on in another atom.
    pub rest: Option<Atom>,
    /// Of the word's start, with the hyphen.
    pub width: f32,
}

/// Parts the atoms `word` as late as fits in `room`. A compound has a place to break already, so its
/// halves stay whole unless `must` says that there is no other way.
pub(super) fn part(
    typesetter: &Typesetter,
    story: &Story,
    (atoms, word): (&[Atom], Range<usize>),
    room: f32,
    must: bool,
) -> Option<Parting> {
    let text = &story.text;
    let end_of = |index: usize| atoms.get(index + 1).map_or(text.len(), |next| next.start);
    let last = word.clone().rfind(|index| !atoms[*index].is_space)?;
    let bytes = atoms[word.start].start..end_of(last);
    if bytes.len() > LONGEST_WORD || atoms[word.start].paragraph_level.is_rtl() {
        return None;
    }
    let language = |atom: &Atom| story.styles[atom.style].hyphenation;
    let points = points(
        text,
        bytes,
        atoms[word.clone()].iter().find_map(language)?,
        must,
    );
    let mut shaper = typesetter.shaper();
    for point in points.into_iter().rev() {
        let index = word.clone().rfind(|index| atoms[*index].start < point)?;
        let atom = &atoms[index];
        let before: f32 = atoms[word.start..index].iter().map(|it| it.width).sum();
        if language(atom).is_none() || atom.level.is_rtl() || before >= room {
            continue;
        }
        let style = &story.styles[atom.style];
        let key = shaping_key(style);
        let mut shape = |words: &str| shaper.word(&typesetter.fonts, words, (style, key), false);
        let (head, hyphen) = (shape(&text[atom.start..point]), shape("-"));
        let width = before + width_of(&head, style, false) + hyphen.advance * style.size;
        if width > room {
            continue;
        }
        let rest = (point < end_of(index)).then(|| shape(&text[point..end_of(index)]));
        return Some(Parting {
            index,
            head: Atom {
                width: width_of(&head, style, false),
                body: AtomBody::Word(head),
                after: LineBreak::Hyphen(hyphen),
                ..atom.clone()
            },
            rest: rest.map(|rest| Atom {
                start: point,
                width: width_of(&rest, style, false),
                body: AtomBody::Word(rest),
                ..atom.clone()
            }),
            width,
        });
    }
    None
}

/// The places inside `bytes` where a hyphen may go, in order.
fn points(text: &str, bytes: Range<usize>, language: Lang, must: bool) -> Vec<usize> {
    // What an earlier line has left of a word is parted as the whole word would be.
    let earlier = text[..bytes.start].chars().rev().take(LONGEST_WORD);
    let earlier = earlier
        .take_while(|c| c.is_alphabetic())
        .map(char::len_utf8);
    let mut at = bytes.start - earlier.sum::<usize>();
    let mut found = Vec::new();
    for piece in text[at..bytes.end].split_inclusive(|c: char| !c.is_alphabetic()) {
        let letters = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let (start, end) = (at, at + letters.len());
        at += piece.len();
        let sides = [
            text[..start].chars().next_back(),
            text[end..].chars().next(),
        ];
        let is_kept_whole = sides.into_iter().flatten().any(|side| match side {
            '-' | '\u{2010}' | '\u{2011}' => !must,
            // The author has said where it breaks, or it is a code or an address.
            SOFT_HYPHEN | '\u{2060}' | '@' | '_' => true,
            _ => side.is_numeric(),
        });
        if is_kept_whole || letters.chars().count() < 2 * LEAST_LETTERS {
            continue;
        }
        let syllables = hypher::hyphenate_bounded(letters, language, LEAST_LETTERS, LEAST_LETTERS);
        let ends = syllables.scan(start, |point, syllable| {
            *point += syllable.len();
            Some(*point)
        });
        found.extend(ends.filter(|point| (bytes.start + 1..end).contains(point)));
    }
    found
}
