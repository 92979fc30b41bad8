//! Puts each front with its back, and works out which way up both are.

use super::area::{Area, is_near, is_same_size, middles};
use super::likeness::looks;
use super::page::{ImportPage, Look};

/// A card on a page: the index of each.
pub(super) type Spot = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub front: Spot,
    pub back: Option<Spot>,
    /// The axis that the paper is mirrored on between the two.
    pub mirror: usize,
    /// Whether the back is from a page of one design, which need not lie behind it.
    pub is_common: bool,
}

pub(super) fn has_one_look(page: &ImportPage) -> bool {
    page.notes
        .cards
        .iter()
        .all(|card| card.sketch.is_like(&page.notes.cards[0].sketch))
}

pub(super) fn look_count<'a>(cards: impl IntoIterator<Item = &'a Look>) -> usize {
    looks(cards.into_iter().map(|card| &card.sketch)).len()
}

fn card_at(page: &ImportPage, place: &Area) -> Option<usize> {
    let slack = place.size()[0].min(place.size()[1]) / 4.0;
    let is_there = |card: &Look| {
        is_near(card.area.centre(), place.centre(), slack)
            && is_near(card.area.size(), place.size(), 2.0)
    };
    page.notes.cards.iter().position(is_there)
}

/// For each front, the back that lies behind it: mirrored on `axis`, or with none in the same place.
/// Sheets whose backs do not line up are mirrored about their blocks, and not their pages.
pub(super) fn behind(
    fronts: &ImportPage,
    backs: &ImportPage,
    axis: Option<usize>,
) -> Vec<Option<usize>> {
    let about = |frame: Area| {
        let place = |card: &Look| axis.map_or(card.area, |axis| card.area.mirrored(axis, &frame));
        Vec::from_iter(
            fronts
                .notes
                .cards
                .iter()
                .map(|card| card_at(backs, &place(card))),
        )
    };
    let found = about(Area::page(fronts.size()));
    match Area::around(&backs.notes.places) {
        Some(block) if found.iter().all(Option::is_none) => about(block),
        _ => found,
    }
}

/// `None` if some fronts and some backs are both left over, so that the pages do not belong together so.
pub(super) fn across_pages(
    fronts: &ImportPage,
    backs: &ImportPage,
    axis: Option<usize>,
) -> Option<Vec<Pair>> {
    let found = behind(fronts, backs, axis);
    let is_common = has_one_look(backs) && !backs.cuts.is_empty();
    let matched = found.iter().flatten().count();
    let is_whole = matched == found.len() || matched == backs.cuts.len();
    let pair = |(index, back): (usize, Option<usize>)| {
        // A page with one back on it is a pattern for all. One with several has left this place bare.
        let is_lent = is_common && (!is_whole || backs.cuts.len() == 1);
        Pair {
            front: (fronts.number - 1, index),
            back: back
                .or(is_lent.then_some(0))
                .map(|back| (backs.number - 1, back)),
            mirror: axis.unwrap_or(0),
            is_common: is_common && (back.is_none() || axis.is_none()),
        }
    };
    (is_whole || is_common).then(|| found.into_iter().enumerate().map(pair).collect())
}

/// Whether a page of backs could serve these fronts.
pub(super) fn suits(fronts: &ImportPage, backs: &ImportPage) -> bool {
    let sizes = fronts.card_size().zip(backs.card_size());
    backs.notes.places.len() == 1 || sizes.is_none_or(|(a, b)| is_same_size(a, b))
}

pub(super) fn alone(page: &ImportPage) -> Vec<Pair> {
    let pair = |index| Pair {
        front: (page.number - 1, index),
        back: None,
        mirror: 0,
        is_common: false,
    };
    (0..page.cuts.len()).map(pair).collect()
}

/// The pairs of a page that holds both sides, with `place_of` giving where a front's back would be.
fn on_one_page(
    page: &ImportPage,
    mirror: usize,
    place_of: impl Fn(&Area) -> Option<Area>,
) -> Option<Vec<Pair>> {
    let cards = page.notes.cards.iter().enumerate();
    let pair = |(index, card): (usize, &Look)| {
        Some(Pair {
            back: card_at(page, &place_of(&card.area)?).map(|back| (page.number - 1, back)),
            front: (page.number - 1, index),
            is_common: false,
            mirror,
        })
    };
    let pairs = Vec::from_iter(cards.filter_map(pair));
    let used = pairs.len() + pairs.iter().filter(|pair| pair.back.is_some()).count();
    (used == page.cuts.len()).then_some(pairs)
}

/// The fronts are before the fold, unless it `is_reversed`.
pub(super) fn across_fold(page: &ImportPage, axis: usize, is_reversed: bool) -> Option<Vec<Pair>> {
    let block = Area::around(&page.notes.places)?;
    let is_front = |card: &Area| match is_reversed {
        false => card.high[axis] < block.centre()[axis] + 1.0,
        true => card.low[axis] > block.centre()[axis] - 1.0,
    };
    on_one_page(page, axis, |card| {
        is_front(card).then(|| card.mirrored(axis, &block))
    })
}

pub(super) fn beside(page: &ImportPage, is_reversed: bool) -> Option<Vec<Pair>> {
    let columns = middles(&page.notes.places, 0);
    on_one_page(page, 0, |card| {
        let [x, y] = card.centre();
        let column = columns.iter().position(|middle| (middle - x).abs() < 5.0)?;
        let other = columns
            .get(column ^ 1)
            .filter(|_| column % 2 == usize::from(is_reversed))?;
        Some(Area::centred([*other, y], card.size()))
    })
}

/// How the text of these cards lies, in clockwise quarter turns. Playing cards have as much upside down.
pub(super) fn lie<'a>(cards: impl IntoIterator<Item = &'a Look>) -> Option<usize> {
    let add =
        |sums: [usize; 4], card: &Look| std::array::from_fn(|turn| sums[turn] + card.letters[turn]);
    let letters = cards.into_iter().fold([0; 4], add);
    let most = letters.into_iter().max().filter(|most| *most > 0)?;
    [0, 1, 3, 2]
        .into_iter()
        .find(|turn| 2 * letters[*turn] >= most)
}

/// How a back lies behind a front that lies so, if the card is to turn over like a page of a book.
pub(super) fn lie_behind(front: usize, mirror: usize) -> usize {
    (4 + 2 * mirror - front) % 4
}
