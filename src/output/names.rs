//! File names from card ids: safe on every system, and different even where case is ignored.

use rustc_hash::FxHashSet;

use crate::base::folding::caseless;

/// Leaves room for a number, the side and the extension within the usual 255 bytes.
const MOST_BYTES: usize = 200;
const WINDOWS_DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A name for each id, in order. An id that is a good name already keeps it.
pub(crate) fn file_stems(ids: &[&str]) -> Vec<String> {
    let safe: Vec<String> = ids.iter().map(|id| safe(id)).collect();
    let mut taken = FxHashSet::default();
    let is_kept: Vec<bool> = ids
        .iter()
        .zip(&safe)
        .map(|(id, safe)| id == safe && taken.insert(caseless(id)))
        .collect();
    let mut number = 1;
    let unique = |(safe, is_kept): (String, bool)| {
        let mut name = safe.clone();
        while !is_kept && !taken.insert(caseless(&name)) {
            number += 1;
            name = format!("{safe}-{number}");
        }
        name
    };
    safe.into_iter().zip(is_kept).map(unique).collect()
}

pub(crate) fn safe(id: &str) -> String {
    let name = id[..id.floor_char_boundary(MOST_BYTES)]
        .replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let first = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let is_port = first.len() == 4
        && (first.starts_with("com") || first.starts_with("lpt"))
        && first.ends_with(|c: char| c.is_ascii_digit());
    if first.is_empty() || is_port || WINDOWS_DEVICES.contains(&&*first) {
        format!("_{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_distinct() {
        let ids = ["a/b", "a:b", "A/B", "a_b", "..", "CON", "Piñón 1", "x", "X"];
        assert_eq!(
            file_stems(&ids),
            [
                "a_b-2",
                "a_b-3",
                "A_B-4",
                "a_b",
                "_..",
                "_CON",
                "Piñón 1",
                "x",
                "X-5"
            ]
        );
    }
}
