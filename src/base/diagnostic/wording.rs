//! How messages word names, lists, counts and options.

use std::fmt;

/// The known name that `wrong` is most likely a slip for.
pub(crate) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody mistypes a name this long.
    let wrong: String = wrong.to_lowercase().chars().take(200).collect();
    let allowed = wrong.chars().count().div_ceil(3);
    known
        .into_iter()
        .filter(|name| name.len() <= 1000)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// The first `most` names in backquotes, and how many more there are.
pub(crate) fn some_of(names: &[impl fmt::Display], most: usize) -> String {
    let shown: Vec<String> = names
        .iter()
        .take(most)
        .map(|name| format!("`{name}`"))
        .collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// How a message names an option, such as `changed-since`: as a flag only if there is a command line.
pub(crate) fn option(name: &str) -> String {
    format!("`{}`", bare_option(name))
}

/// As [`option`], without the backquotes.
pub(crate) fn bare_option(name: &str) -> String {
    let dashes = if cfg!(feature = "cli") { "--" } else { "" };
    format!("{dashes}{name}")
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A count with its noun: `1 card`, `52 cards`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A deck's text with its control characters made harmless to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// As [`printable`], for a file's name, which must also stay on its line.
pub fn printable_name(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(nearest("bled", ["size", "bleed"]), Some("bleed"));
        assert_eq!(nearest("colour", ["size", "bleed"]), None);
    }
}
