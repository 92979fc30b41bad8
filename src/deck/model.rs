//! A deck once it is loaded, and the choosing of its cards.

use std::sync::Arc;

use indexmap::IndexMap;

use super::file::{Chain, Rule};
use super::paths::Paths;
use super::settings::{Rulebook, TuckBox};
use super::styles::Styles;
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed, option};
use crate::base::outline::{Outline, Shape};
use crate::base::turn::Turn;
use crate::base::units::{Length, Size};
use crate::expr::{Expression, Fields, Globals, Roster, Scope, Subject, Value, Work, composed};
use crate::files::{FilePath, Files};
use crate::options::Asked;
use crate::pictures::Album;

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub name: String,
    /// What output files are named after.
    pub stem: String,
    pub files: Arc<Files>,
    /// Without one, each run opens the pictures for itself.
    pub album: Option<Arc<Album>>,
    pub file: FilePath,
    pub chain: Chain,
    pub paths: Arc<Paths>,
    /// The folders whose `fonts` it can use.
    pub font_homes: Vec<FilePath>,
    pub lang: String,
    pub low_ink: bool,
    /// Whether it has a `[low_ink]` table.
    pub has_low_ink: bool,
    /// Whether the rulebook is a template.
    pub has_formulas: bool,
    /// The referee's name, as `[deck].game` gives it.
    pub game: Option<Placed<String>>,
    pub imported_from: Vec<String>,
    /// `[card].size`, or the first card's if that is not one fixed size.
    pub size: Size,
    /// What `size` was before any [`Deck::resize`].
    pub design_size: Size,
    pub size_place: Place,
    pub bleed: Length,
    pub safe: Length,
    /// At least one. A card whose count is 0 is left out.
    pub cards: Vec<Card>,
    pub print: Asked,
    pub rulebook: Option<Rulebook>,
    pub tuck_box: TuckBox,
    pub icons: IndexMap<String, FilePath>,
    pub styles: Styles,
    /// The codes of warnings that are switched off.
    pub allowed: Vec<Code>,
    pub warnings: Vec<Diagnostic>,
    pub rules: Vec<Placed<Rule>>,
    pub globals: Globals,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub id: Arc<str>,
    /// How many copies are printed.
    pub count: u32,
    /// Among the deck's different cards, from 1.
    pub position: usize,
    /// As it is cut.
    pub size: Size,
    /// As its templates draw it.
    pub design_size: Size,
    pub size_place: Place,
    pub shape: Shape,
    /// The radius of its corners, if it has one of its own.
    pub corners: Option<Length>,
    /// How the designs of the front and the back are turned to lie on the card.
    pub turns: [Turn; 2],
    /// Whether it is printed in pieces if it is larger than the paper.
    pub is_tiled: bool,
    pub front: FilePath,
    pub back: Option<FilePath>,
    pub finishing: Finishing,
    pub place: Place,
    pub fields: Fields,
}

/// How a card's finished pictures become its faces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finishing {
    pub inset: Option<Length>,
    pub crops: bool,
    /// If so, its SVG files are finished pictures too.
    pub is_from_folder: bool,
}

impl Deck {
    /// Where one of this deck's cards stands in it.
    pub fn index_of(&self, card: &Card) -> usize {
        self.cards
            .element_offset(card)
            .expect("a card belongs to its deck")
    }

    /// What names mean on one card.
    pub fn scope<'a>(&'a self, card: &'a Card) -> Scope<'a> {
        self.shared_scope().on_card(card.subject())
    }

    /// What names mean where there is no card.
    pub fn shared_scope(&self) -> Scope<'_> {
        Scope::of_globals(&self.globals).among(self)
    }

    /// What names mean on a panel of the box, which has the fields `panel` and `cards`.
    pub fn panel_scope(&self, panel: &str) -> Scope<'_> {
        let values = [panel.into(), Value::Int(self.boxed_copies() as i64)];
        (self.shared_scope()).with_variables(["panel", "cards"], values)
    }

    /// Whether this is a warning that the deck has switched off.
    pub fn allows(&self, found: &Diagnostic) -> bool {
        !found.is_error() && self.allowed.contains(&found.kind())
    }

    pub fn copies(&self) -> usize {
        self.cards.iter().map(|card| card.count as usize).sum()
    }

    /// What the box holds: no board, unless there is nothing else.
    pub fn boxed(&self) -> impl Iterator<Item = &Card> {
        let has_cards = self.cards.iter().any(|card| !card.is_tiled);
        (self.cards.iter()).filter(move |card| !(card.is_tiled && has_cards))
    }

    pub fn boxed_copies(&self) -> usize {
        self.boxed().map(|card| card.count as usize).sum()
    }

    /// Every field that some card has, in the order first seen.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.globals.fields.iter().map(|name| &**name)
    }

    /// The value of `[data]` under `key`.
    pub fn data(&self, key: &str) -> Option<&Value> {
        self.globals.deck.get("data")?.get(key)
    }

    /// The cards that the option `only` chooses. There is at least one.
    pub fn select(&self, only: Option<&str>) -> Result<Vec<&Card>, Diagnostic> {
        let all: Vec<&Card> = self.cards.iter().collect();
        let Some(only) = only else { return Ok(all) };
        let cards = self.matching_option("only", only, &all)?;
        if cards.is_empty() {
            let cause = format!("no card matches {}", option(&format!("only {only}")));
            return Err(Diagnostic::error(Code::NoCards, cause)
                .hint("`deckpress list` shows the cards and their fields"));
        }
        Ok(cards)
    }

    /// Those of `cards` that meet the expression given to the option `name`.
    pub fn matching_option<'d>(
        &self,
        name: &str,
        text: &str,
        cards: &[&'d Card],
    ) -> Result<Vec<&'d Card>, Diagnostic> {
        Expression::parse(&composed(text))
            .map_err(Diagnostic::into_usage)
            .and_then(|test| self.matching(&test, cards, &mut Work::for_deck()))
            .map_err(|fault| fault.note(format!("in {}", option(name))))
    }

    /// Those of `cards` of which `test` is true.
    pub fn matching<'d>(
        &self,
        test: &Expression,
        cards: &[&'d Card],
        work: &mut Work,
    ) -> Result<Vec<&'d Card>, Diagnostic> {
        test.check_names(&self.shared_scope())?;
        let mut matching = Vec::new();
        for card in cards {
            match test.evaluate(&self.scope(card), work) {
                Ok(value) => matching.extend(value.is_true().then_some(*card)),
                Err(fault) => return Err(fault.on_card(card.id.clone())),
            }
        }
        Ok(matching)
    }
}

impl Roster for Deck {
    fn subjects(&self) -> Box<dyn ExactSizeIterator<Item = Subject<'_>> + '_> {
        Box::new(self.cards.iter().map(Card::subject))
    }
}

/// How many of these cards are printed.
pub(crate) fn copies(cards: &[&Card]) -> usize {
    cards.iter().map(|card| card.count as usize).sum()
}

impl Finishing {
    pub fn key(self) -> Key {
        let inset = self.inset.map_or(-1.0, Length::to_f32);
        Key::default().and_numbers(&[inset, self.crops.into(), self.is_from_folder.into()])
    }
}

impl Card {
    fn subject(&self) -> Subject<'_> {
        Subject {
            id: &self.id,
            count: self.count,
            position: self.position,
            fields: &self.fields,
        }
    }

    pub fn outline(&self) -> Outline {
        Outline {
            shape: self.shape,
            size: self.size,
            corners: self.corners.unwrap_or_default(),
        }
    }

    /// The value of `card[name]`, which is [`Value::Lacking`] if there is none.
    pub fn field(&self, name: &str) -> Value {
        match (self.fields.get(name), name) {
            (Some(value), _) => value.clone(),
            (None, "id") => Value::Text(self.id.clone()),
            (None, "count") => Value::Int(self.count.into()),
            (None, _) => Value::Lacking(name.into()),
        }
    }
}
