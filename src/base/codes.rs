//! Every kind of diagnostic. A code's name never changes, and its comment is its line in the manual.

/// A kind of diagnostic. Its name is the variant's, as in `text-small`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Code {
    BleedShort,
    BoxNotch,
    BoxTooLarge,
    CardTooLarge,
    CardUnknown,
    CardsIdentical,
    CellError,
    ColumnDuplicate,
    ColumnUnknown,
    ColumnUnnamed,
    CsvSyntax,
    DeckMissing,
    Encoding,
    Expression,
    ExpressionSyntax,
    FieldCircular,
    FieldDuplicate,
    FieldMissing,
    FieldUnknown,
    FileDamaged,
    FileMissing,
    FileUnreadable,
    FileUnsupported,
    FontMissing,
    FontSystem,
    Format,
    GlyphMissing,
    Icc,
    IccVersion,
    IconMissing,
    IdDuplicate,
    ImageLowDpi,
    KeyMissing,
    KeyRequired,
    KeyUnknown,
    KeyUnused,
    LanguageUnknown,
    Limit,
    LineThin,
    MarkdownHtml,
    MarkdownTable,
    MarksNoRoom,
    NoCards,
    Output,
    OutputExists,
    OutputIsInput,
    OutsideRoot,
    PageSize,
    PictureUnpaired,
    PlaytestDeck,
    PlaytestSlapCard,
    Preview,
    Reprint,
    RowTotal,
    RuleComplete,
    RuleCount,
    RuleDeal,
    RuleEmpty,
    RuleEvery,
    RulePresent,
    RuleReach,
    RuleSameBack,
    RuleSum,
    RuleTournament,
    RuleUnique,
    RuleValues,
    RulebookEmpty,
    RulebookMissing,
    RulebookNoRoom,
    ServiceBack,
    ServiceSize,
    SheetGuessed,
    SheetUnknown,
    SizeGuessed,
    SizeUnknown,
    Strict,
    SvgCycle,
    SvgReference,
    SvgSyntax,
    SvgUnsupported,
    SvgValue,
    TextMissing,
    TextOutsideSafe,
    TextOverflow,
    TextSmall,
    TomlSyntax,
    UnknownKey,
    Usage,
    WrongType,
    WrongValue,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether this says that a rule does not hold. A rule that cannot be checked has another code.
    pub fn is_failed_rule(self) -> bool {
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
