//! Finds the words and phrases of `[styles]` where they stand whole in a text.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Debug, Default)]
pub(crate) struct Keywords {
    /// A tree of letters, as the node that each leads to from a node. The first two are its roots:
    /// for the words that match as typed, and for those that match in any case.
    steps: FxHashMap<(usize, char), usize>,
    /// The styles of the words that end at a node.
    styles: FxHashMap<usize, Vec<usize>>,
    is_used: [bool; 2],
}

/// A character as it is compared.
fn folded(character: char, ignores_case: bool) -> char {
    match character {
        '’' => '\'',
        '\u{2010}' | '\u{2011}' => '-',
        _ if character.is_whitespace() => ' ',
        _ if !ignores_case => character,
        'ς' => 'σ',
        'ı' => 'i',
        _ => character.to_lowercase().next().unwrap_or(character),
    }
}

/// Whether a word can end between two characters.
fn is_edge(before: char, after: char) -> bool {
    if before.is_ascii() && after.is_ascii() {
        return !(before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric());
    }
    let is_in_word = |c: char| {
        c.is_alphanumeric()
            || is_combining_mark(c)
            || matches!(c, SOFT_HYPHEN | '\u{200c}' | '\u{200d}')
    };
    let has_no_spaces = |c: char| {
        use Script::*;
        c == 'ー'
            || c >= '\u{e00}'
                && matches!(
                    c.script(),
                    Han | Hiragana | Katakana | Thai | Lao | Khmer | Myanmar
                )
    };
    // Katakana spells out single words, amid the other scripts of Japanese.
    let is_katakana = |c: char| matches!(c, 'ァ'..='ヺ' | 'ー');
    if is_combining_mark(after) || is_katakana(before) && is_katakana(after) {
        return false;
    }
    !is_in_word(before) || !is_in_word(after) || has_no_spaces(before) || has_no_spaces(after)
}

impl Keywords {
    pub fn add(&mut self, phrase: &str, ignores_case: bool, style: usize) {
        let phrase = Vec::from_iter(phrase.split_whitespace()).join(" ");
        let root = usize::from(ignores_case);
        let letters = phrase.chars().filter(|c| *c != SOFT_HYPHEN);
        let end = letters.fold(root, |node, letter| {
            let new = self.steps.len() + 2;
            let step = (node, folded(letter, ignores_case));
            *self.steps.entry(step).or_insert(new)
        });
        if end != root {
            self.is_used[root] = true;
            let styles = self.styles.entry(end).or_default();
            styles.extend((!styles.contains(&style)).then_some(style));
        }
    }

    /// Each keyword in `text`, with its styles. Of those that overlap, the longest is kept.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, &[usize])> {
        let mut found = Vec::new();
        if self.styles.is_empty() {
            return found;
        }
        // So that a long run of spaces is read once, and not once for each phrase that reaches it.
        let mut letters: Vec<(usize, char)> = Vec::with_capacity(text.len());
        letters.extend(text.char_indices().filter(|(_, c)| *c != SOFT_HYPHEN));
        letters.dedup_by(|next, last| next.1.is_whitespace() && last.1.is_whitespace());
        let is_edge_at = |index: usize| {
            index == 0 || index == letters.len() || is_edge(letters[index - 1].1, letters[index].1)
        };
        for first in (0..letters.len()).filter(|index| is_edge_at(*index)) {
            for root in (0..2).filter(|root| self.is_used[*root]) {
                let mut node = root;
                for (index, &(at, letter)) in (first..).zip(&letters[first..]) {
                    match self.steps.get(&(node, folded(letter, root == 1))) {
                        Some(next) => node = *next,
                        None => break,
                    }
                    if is_edge_at(index + 1)
                        && let Some(styles) = self.styles.get(&node)
                    {
                        found.push((letters[first].0..at + letter.len_utf8(), &styles[..]));
                    }
                }
            }
        }
        if !found.is_sorted_by(|(a, _), (b, _)| a.end <= b.start) {
            keep_longest(&mut found, text.len());
        }
        found
    }
}

fn keep_longest(found: &mut Vec<(Range<usize>, &[usize])>, length: usize) {
    found.sort_by_key(|(range, _)| Reverse(range.len()));
    let (mut is_taken, mut last) = (vec![false; length], 0..0);
    found.retain(|(range, _)| {
        // No shorter phrase has been kept yet, so an overlap would cover one of its ends.
        let is_free = *range == last || !is_taken[range.start] && !is_taken[range.end - 1];
        if is_free {
            is_taken[range.clone()].fill(true);
            last = range.clone();
        }
        is_free
    });
}
