//! Capitals and small letters, by the rules of a language.

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

fn is(language: &str, wanted: &str) -> bool {
    let main = language.split(['-', '_']).next().unwrap_or_default();
    main.eq_ignore_ascii_case(wanted)
}

/// Whether `i` and `ı` are two letters, each with its own capital.
pub(crate) fn has_dotless_i(language: &str) -> bool {
    ["tr", "az", "crh"].iter().any(|code| is(language, code))
}

pub(crate) fn to_upper(text: &str, language: &str) -> String {
    if has_dotless_i(language) {
        text.replace('i', "İ").to_uppercase()
    } else if is(language, "el") {
        greek_capitals(text)
    } else {
        text.to_uppercase()
    }
}

pub(crate) fn to_lower(text: &str, language: &str) -> String {
    if has_dotless_i(language) {
        text.replace('I', "ı").replace('İ', "i").to_lowercase()
    } else {
        text.to_lowercase()
    }
}

/// Makes the first letter of each word a capital. `before` is the character before the text.
pub(crate) fn to_title(text: &str, before: char, language: &str) -> String {
    let (mut titled, mut last) = (String::with_capacity(text.len()), before);
    let mut is_dutch_ij = false;
    for character in text.chars() {
        let starts_word = last.is_whitespace() || "([{“«„¿¡\"".contains(last);
        titled.push(match character {
            'i' if starts_word && has_dotless_i(language) => 'İ',
            'j' if is_dutch_ij => 'J',
            _ if starts_word => character.to_uppercase().next().unwrap_or(character),
            _ => character,
        });
        is_dutch_ij = starts_word && matches!(character, 'i' | 'I') && is(language, "nl");
        last = character;
    }
    titled
}

/// Greek in capitals has no accents. A diaeresis then keeps apart the vowels that one did.
fn greek_capitals(text: &str) -> String {
    let (mut bare, mut is_greek, mut was_stressed) = (String::new(), false, false);
    for character in text.nfd() {
        if is_greek
            && matches!(
                character,
                '\u{300}' | '\u{301}' | '\u{313}' | '\u{314}' | '\u{342}'
            )
        {
            was_stressed = bare.ends_with(['Α', 'Ε', 'Ο', 'Υ']);
            continue;
        }
        bare.extend(character.to_uppercase());
        if std::mem::take(&mut was_stressed) && bare.ends_with(['Ι', 'Υ']) {
            bare.push('\u{308}');
        }
        is_greek = match character.script() {
            Script::Inherited => is_greek,
            script => script == Script::Greek,
        };
    }
    bare.nfc().collect()
}
