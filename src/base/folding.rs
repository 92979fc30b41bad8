//! The forms in which names are compared, so that two ways to type one name match.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Without letter case, and however its accents are encoded.
pub(crate) fn caseless(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// In lower case and without accents. The marks of scripts such as Hindi are letters, and stay.
pub(crate) fn plain_letters(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            'ß' => plain += "ss",
            'æ' => plain += "ae",
            'œ' => plain += "oe",
            'ø' => plain += "o",
            'ł' => plain += "l",
            'đ' => plain += "d",
            'ı' => plain += "i",
            'ς' => plain += "σ",
            _ => plain.push(letter),
        }
    }
    plain.nfc().collect()
}

/// As [`plain_letters`], and without the marks of any script. It suits a search, which may find too much.
pub(crate) fn unmarked(text: &str) -> String {
    let plain = plain_letters(text);
    plain.nfd().filter(|c| !is_combining_mark(*c)).collect()
}

/// The words of a header, each in the form that `fold` gives. `CardName`, `card-name` and
/// `Card name:` have the same.
pub(crate) fn header_words(header: &str, fold: fn(&str) -> String) -> Vec<String> {
    let mut spaced = String::new();
    for letter in header.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let plain = fold(&spaced);
    let words = plain.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_leaves_out_more_than_the_last() {
        let name = "Pin\u{303}ón Æß कु";
        assert_eq!(caseless(name), "piñón æß कु");
        assert_eq!(plain_letters(name), "pinon aess कु");
        assert_eq!(unmarked(name), "pinon aess क");
        assert_eq!(header_words("CardQté:", unmarked), ["card", "qte"]);
    }
}
