//! Tells from the name of a picture, or of a folder, which side of a card it holds.

use crate::base::folding::caseless;
use crate::base::presets::Side;

/// Words that name a side, and whether a name that holds one can be trusted to. `Reverse` and `Face`
/// are also the names of cards.
const WORDS: [(Side, bool, &[&str]); 4] = [
    (
        Side::Back,
        true,
        &[
            "back",
            "backs",
            "backside",
            "cardback",
            "rear",
            "verso",
            "rückseite",
            "rueckseite",
            "reverso",
            "dorso",
            "achterkant",
        ],
    ),
    (
        Side::Front,
        true,
        &[
            "front",
            "fronts",
            "frontside",
            "obverse",
            "recto",
            "vorderseite",
            "anverso",
            "frente",
            "fronte",
            "voorkant",
        ],
    ),
    (Side::Back, false, &["reverse", "retro", "dos", "b"]),
    (Side::Front, false, &["face", "faces", "f"]),
];

/// What a name says, such as `01 (back)`.
pub(super) struct SideName<'a> {
    /// The name without the word for the side. It is empty if there is nothing else.
    pub rest: &'a str,
    pub side: Side,
    pub is_plain_word: bool,
    /// Whether it is written as `export` writes it, as in `ID.back`, and so can mean nothing else.
    pub is_exact: bool,
}

impl<'a> SideName<'a> {
    /// Looks at the last word of the name, and then at the first.
    pub fn read(name: &'a str) -> Option<Self> {
        let is_mark = |c: char| c.is_whitespace() || "._-–()[]".contains(c);
        let inner = name.trim_matches(is_mark);
        // Words also end where a number or a capital starts, as in `01back` and `owlBack`.
        let letters: Vec<(usize, char)> = inner.char_indices().collect();
        let mut starts = letters.windows(2).filter_map(|pair| {
            let ((_, before), (at, letter)) = (pair[0], pair[1]);
            let is_start = is_mark(before)
                || before.is_ascii_digit() != letter.is_ascii_digit()
                || (before.is_lowercase() && letter.is_uppercase());
            (is_start && !is_mark(letter)).then_some(at)
        });
        let (first, last) = (starts.clone().next(), starts.next_back().unwrap_or(0));
        let ending = (&inner[last..], &inner[..last]);
        [ending]
            .into_iter()
            .chain(first.map(|at| inner.split_at(at)))
            .find_map(|(word, rest)| {
                let word = caseless(word.trim_end_matches(is_mark));
                let (side, is_plain_word, _) =
                    WORDS.iter().find(|(.., words)| words.contains(&&*word))?;
                let exact = (name.rsplit_once('.'))
                    .filter(|(_, end)| end.eq_ignore_ascii_case(side.name()));
                Some(Self {
                    rest: exact.map_or(
                        rest.trim_end_matches(|c| is_mark(c) && !")]".contains(c)),
                        |(id, _)| id,
                    ),
                    side: *side,
                    is_plain_word: *is_plain_word,
                    is_exact: exact.is_some(),
                })
            })
    }
}
