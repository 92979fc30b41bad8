//! A table under `[styles]`, as it is written. Its comments are the schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::reading::Section;
use super::recipe::Recipe;
use super::setting::Setting;
use crate::expr::Interpolation;

/// How some words look in text with `data-markup="rich"`. Any value may hold `{{ }}`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StyleTable {
    /// A list of words and phrases that take this style wherever they stand whole.
    pub words: Setting<Recipe>,
    /// Whether `words` match in capitals and small letters alike. Default: false.
    pub ignore_case: Setting<Recipe>,
    /// Two marks, such as ["(", ")"], that take this style with all that is between them.
    pub between: Setting<Recipe>,
    /// `true` for bold, or `false` to undo it.
    pub bold: Setting<Recipe>,
    /// `true` for italic, or `false` for upright.
    pub italic: Setting<Recipe>,
    /// `true` to underline, or `false` to undo it.
    pub underline: Setting<Recipe>,
    /// The colour, such as "#2266bb".
    pub fill: Setting<Interpolation>,
    /// The font family.
    pub font: Setting<Interpolation>,
    /// A share of the size around it ("85%"), a printed size ("7pt"), or a template's `font-size`.
    pub size: Setting<Recipe>,
}

impl Section for StyleTable {}
