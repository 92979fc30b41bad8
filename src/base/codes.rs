//! Every kind of diagnostic. A code's name never changes, and its comment is its line in the manual.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// A kind of diagnostic. Its name is the variant's, as in `text-small`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// What a `<use>` shows falls wholly off the card.
    ArtOffCard,
    /// Art ends before the bleed does, so its edges are extended.
    BleedShort,
    /// The box's thumb notch cuts into text on its back.
    BoxNotch,
    /// The box does not fit on the paper, even in two pieces.
    BoxTooLarge,
    /// A card does not fit on the paper.
    CardTooLarge,
    /// A decklist or a rulebook's picture names no card, or the picture is the back of a one-sided card.
    CardUnknown,
    /// Two cards with different fields come out the same on both sides.
    CardsIdentical,
    /// A spreadsheet's cell holds a failed formula, such as `#REF!`, or one with no result.
    CellError,
    /// A workbook's number format cannot be applied, so the cell prints as a plain number.
    CellFormat,
    /// A column that the deck uses holds pictures, and not the names of their files.
    CellPicture,
    /// Words that are struck out in a workbook are read like any others.
    CellStruckOut,
    /// Two columns have the same name.
    ColumnDuplicate,
    /// The deck file names a column that the sheet lacks.
    ColumnUnknown,
    /// Cells under no header were not read.
    ColumnUnnamed,
    /// A column looks like a number of copies, but nothing reads it.
    CountColumn,
    /// A CSV file is malformed, as by a quote that never closes.
    CsvSyntax,
    /// There is no deck at that path, or of that name.
    DeckMissing,
    /// A file is not text, or it mixes encodings.
    Encoding,
    /// A text file is not Unicode, so its encoding was guessed.
    EncodingGuessed,
    /// An expression cannot be worked out.
    Expression,
    /// An expression is malformed, or calls an unknown filter or function.
    ExpressionSyntax,
    /// A deck extends itself, or a deck that extends it.
    ExtendsCircle,
    /// Fields are worked out from each other, in a circle.
    FieldCircular,
    /// A card's field is given twice.
    FieldDuplicate,
    /// A card lacks a field that is needed.
    FieldMissing,
    /// An expression uses a name that is no field or variable.
    FieldUnknown,
    /// A picture, font or workbook is damaged.
    FileDamaged,
    /// A file that the deck names is not there. For a picture, it is a warning in a forced build.
    FileMissing,
    /// A file is there, but cannot be read.
    FileUnreadable,
    /// A picture or workbook is of a kind that cannot be read.
    FileUnsupported,
    /// A font family is not found. It is a warning if a later one in the list stands in, and in a forced build.
    FontMissing,
    /// A font comes from this computer, so the deck may look different on another.
    FontSystem,
    /// The deck file's `format` is missing, or is not one that this release reads.
    Format,
    /// A workbook was saved without working out its formulas.
    FormulaUncalculated,
    /// No font has a character of the text.
    GlyphMissing,
    /// Text asks for hyphens in a language that has no patterns for them.
    HyphenationMissing,
    /// The colour profile cannot be read, or is not a CMYK output profile.
    Icc,
    /// The colour profile's version is newer than the press PDF's standard allows.
    IccVersion,
    /// Text names an icon that the deck lacks.
    IconMissing,
    /// Two cards have the same id.
    IdDuplicate,
    /// A picture prints at under 300 dpi.
    ImageLowDpi,
    /// Art on imported pages is in no card.
    ImportSkipped,
    /// `import` cannot tell where the cards or their backs are.
    ImportUnsure,
    /// A deck that extends another adds a key that is spelt almost like one of the base's.
    KeyAdded,
    /// An expression asks a table or list for a key or position that it lacks.
    KeyMissing,
    /// The deck file lacks a key that is required.
    KeyRequired,
    /// The deck file has an unknown key.
    KeyUnknown,
    /// A key means nothing for this source of cards.
    KeyUnused,
    /// The deck has no text in the language that was asked for.
    LanguageUnknown,
    /// Something is beyond one of the program's limits, or is close to one.
    Limit,
    /// A stroke prints under 0.25 pt.
    LineThin,
    /// A line or column of a decklist can mean several things.
    ListAmbiguous,
    /// HTML in the rulebook prints as it is typed.
    MarkdownHtml,
    /// A row of a rulebook's table has more cells than the table has columns.
    MarkdownTable,
    /// The sheet has no room for some of its cutting marks.
    MarksNoRoom,
    /// The deck, a sheet or a selection has no cards.
    NoCards,
    /// The output cannot be written.
    Output,
    /// A new deck would overwrite a file.
    OutputExists,
    /// The output would overwrite one of the deck's own files.
    OutputIsInput,
    /// The output folder holds images of cards that the deck no longer has.
    OutputStale,
    /// A path leads out of the folder that the deck may read.
    OutsideRoot,
    /// A template has no size, or one that does not suit the card.
    PageSize,
    /// A picture in a folder of cards is named like a back, but has no front, and is printed as one.
    PictureSide,
    /// Pictures in or beside a folder of cards are not printed.
    PictureSkipped,
    /// In a folder of pictures, a back has no front, or is there twice.
    PictureUnpaired,
    /// The deck does not suit its game's referee.
    PlaytestDeck,
    /// A limb of a Glombers deck has no slap card.
    PlaytestSlapCard,
    /// The preview cannot start, or cannot go on.
    Preview,
    /// A QR code's squares print under 0.25 mm.
    QrSmall,
    /// A folder's `quantities.csv` does not match its pictures.
    Quantities,
    /// A warning that no deck can allow: it read files beside its own folder, through `.deckpress-root`.
    ReadOutside,
    /// An earlier PDF does not say which cards it holds, or leaves a card in doubt.
    Reprint,
    /// A last row that says "Total" and adds up a column was not read.
    RowTotal,
    /// A `complete` rule fails: a combination is missing, repeated or not expected.
    RuleComplete,
    /// A `count` rule fails: there are too few cards, or too many.
    RuleCount,
    /// A `deal` rule fails: the cards do not deal out as it says.
    RuleDeal,
    /// A rule applies to no cards.
    RuleEmpty,
    /// An `every` rule fails: its condition is false of a card.
    RuleEvery,
    /// A `present` rule fails: a card leaves a field empty.
    RulePresent,
    /// A `reach` rule fails: the cards cannot make a total.
    RuleReach,
    /// A `same_back` rule fails: the cards can be told apart from behind.
    RuleSameBack,
    /// A `sum` rule fails: the cards add up to another total.
    RuleSum,
    /// A `tournament` rule fails: who beats whom is incomplete, contradictory or unfair.
    RuleTournament,
    /// A `unique` rule fails: cards share a value.
    RuleUnique,
    /// A `values` rule fails: a field has a value that is not allowed.
    RuleValues,
    /// The rulebook's Markdown has nothing to print.
    RulebookEmpty,
    /// The rulebook is asked for, and the deck has no `[rulebook]`.
    RulebookMissing,
    /// The paper, less its margin, is too small for the rulebook.
    RulebookNoRoom,
    /// The card service needs a back for every card.
    ServiceBack,
    /// The card service does not sell cards of this size.
    ServiceSize,
    /// The first of several sheets was read, but has only one column.
    SheetGuessed,
    /// The workbook has no sheet of that name, or no visible one.
    SheetUnknown,
    /// With no deck file, the card's size was guessed from the artwork.
    SizeGuessed,
    /// With no deck file, the artwork does not tell the card's size.
    SizeUnknown,
    /// A program that uses the library stopped the work before it was done.
    Stopped,
    /// There are warnings, and the check is strict.
    Strict,
    /// Rich markup names a style that the deck lacks.
    StyleUnknown,
    /// An SVG element or file includes itself, or its layout depends on itself.
    SvgCycle,
    /// Something in a template refers to an id that is not there.
    SvgReference,
    /// A file is not well-formed SVG, or cannot be drawn.
    SvgSyntax,
    /// Something in a template cannot be drawn as it is written.
    SvgUnsupported,
    /// An attribute in a template has a value that it cannot have.
    SvgValue,
    /// Art is painted over a text, and hides at least one letter.
    TextHidden,
    /// HTML in a card's text prints as it is typed.
    TextHtml,
    /// A language lacks some of the deck's text, or a rulebook that is to be printed. In a deck that extends another, lacking text is a warning.
    TextMissing,
    /// Letters or icons run more than 0.25 mm out of the safe zone.
    TextOutsideSafe,
    /// Text or a stack does not fit its box. It is a warning in a forced build.
    TextOverflow,
    /// The letters of two texts run into each other.
    TextOverlap,
    /// Text prints under 6 pt.
    TextSmall,
    /// The deck file is not well-formed TOML.
    TomlSyntax,
    /// A translated column is empty, absent or passed over, so another language's words are used.
    TranslationMissing,
    /// A template has a `data-` attribute that is misspelt, or on the wrong element.
    UnknownKey,
    /// The call is wrong, as when two options cannot go together.
    Usage,
    /// A value is of the wrong type, such as text where a number is needed.
    WrongType,
    /// A value is of the right type, but is not one that is allowed.
    WrongValue,
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// What has gone wrong, in a sentence or two.
    pub(crate) fn meaning(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Whether a diagnostic of this kind is ever a warning.
    pub(crate) fn can_warn(self) -> bool {
        self.is_failed_rule()
            || matches!(
                self,
                Self::ArtOffCard
                    | Self::BleedShort
                    | Self::BoxNotch
                    | Self::CardsIdentical
                    | Self::CellError
                    | Self::CellFormat
                    | Self::CellStruckOut
                    | Self::ColumnUnnamed
                    | Self::CountColumn
                    | Self::EncodingGuessed
                    | Self::FileMissing
                    | Self::FormulaUncalculated
                    | Self::FontMissing
                    | Self::FontSystem
                    | Self::HyphenationMissing
                    | Self::IccVersion
                    | Self::ImageLowDpi
                    | Self::ImportSkipped
                    | Self::ImportUnsure
                    | Self::KeyAdded
                    | Self::Limit
                    | Self::LineThin
                    | Self::MarkdownHtml
                    | Self::MarksNoRoom
                    | Self::PictureSide
                    | Self::PictureSkipped
                    | Self::OutputStale
                    | Self::PlaytestSlapCard
                    | Self::QrSmall
                    | Self::Quantities
                    | Self::Reprint
                    | Self::RowTotal
                    | Self::SheetGuessed
                    | Self::SizeGuessed
                    | Self::SvgReference
                    | Self::SvgUnsupported
                    | Self::TextHidden
                    | Self::TextHtml
                    | Self::TextMissing
                    | Self::TextOutsideSafe
                    | Self::TextOverflow
                    | Self::TextOverlap
                    | Self::TextSmall
                    | Self::TranslationMissing
                    | Self::UnknownKey
            )
    }

    /// Whether this says that a rule does not hold. A rule that cannot be checked has another code.
    pub(crate) fn is_failed_rule(self) -> bool {
        matches!(
            self,
            Self::RuleComplete
                | Self::RuleCount
                | Self::RuleDeal
                | Self::RuleEmpty
                | Self::RuleEvery
                | Self::RulePresent
                | Self::RuleReach
                | Self::RuleSameBack
                | Self::RuleSum
                | Self::RuleTournament
                | Self::RuleUnique
                | Self::RuleValues
        )
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::*;

    #[test]
    fn the_manual_lists_every_code() {
        const HEAD: &str = "| code | can warn | means |\n|---|---|---|\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/codes.md");
        let page = fs::read_to_string(path).unwrap();
        let mut wanted = format!("{}{HEAD}", page.split_once(HEAD).unwrap().0);
        for code in Code::VARIANTS {
            let (name, meaning) = (code.name(), code.meaning());
            assert!(
                meaning.ends_with('.') && !meaning.contains('\n'),
                "{name} needs a comment of one line"
            );
            let warns = if code.can_warn() { "yes" } else { "" };
            wanted += &format!("| `{name}` | {warns} | {meaning} |\n");
        }
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, wanted).unwrap();
        } else {
            assert_eq!(page, wanted, "run this test with UPDATE_DOCS=1");
        }
    }
}
