//! What to slap, given the visible cards and the target.

pub(super) const MOST_PLAYERS: usize = 4;
/// The target before any modifier, and the value of a Glomber card.
pub(super) const GLOMBER: i64 = 10;

// The outcomes that are no limb's.
pub(super) const NONE: &str = "none";
pub(super) const EXCLAMATION: &str = "exclamation";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlayingCard {
    /// An index into the deck's limbs. A modifier has none.
    pub limb: Option<usize>,
    pub value: i64,
}

impl PlayingCard {
    pub fn is_glomber(self) -> bool {
        self.limb.is_some() && self.value == GLOMBER
    }

    /// What this card adds to the target.
    pub fn modifier(self) -> i64 {
        if self.limb.is_none() { self.value } else { 0 }
    }
}

/// Some of a table's cards: a bit for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SeatSet(u32);

impl SeatSet {
    pub fn seats(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }

    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    pub fn has(self, seat: usize) -> bool {
        self.0 >> seat & 1 == 1
    }
}

/// Some of a table's groups: a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeatSets(u32);

impl SeatSets {
    pub fn iter(self) -> impl Iterator<Item = SeatSet> {
        ones(self.0).map(|group| SeatSet(group as u32))
    }
}

fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slap {
    Nothing,
    /// One combination, whose highest card is at `seat`.
    Limb {
        limb: usize,
        seat: usize,
    },
    /// One combination, whose highest value is tied: the exclamation.
    Tied,
    /// Several combinations: the exclamation.
    Several,
}

/// The groups of limb cards that add up to the target, whether the rules allow them or not.
pub(super) fn sums(table: &[PlayingCard], target: i64) -> SeatSets {
    let mut totals = [0; 1 << MOST_PLAYERS];
    let (mut modifiers, mut found) = (0, 0);
    for (seat, card) in table.iter().enumerate() {
        modifiers |= usize::from(card.limb.is_none()) << seat;
        for earlier in 0..1 << seat {
            let group = earlier | 1 << seat;
            totals[group] = totals[earlier] + card.value;
            found |= u32::from(totals[group] == target && group & modifiers == 0) << group;
        }
    }
    SeatSets(found)
}

/// Why a group with the right sum is no combination.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objection {
    Alone,
    /// The Glomber card at one seat draws in the card at another, which the group leaves out.
    DrawsIn {
        glomber: usize,
        left_out: usize,
    },
}

pub(super) fn objection(table: &[PlayingCard], group: SeatSet) -> Option<Objection> {
    let mut glombers = group.seats().filter(|&seat| table[seat].is_glomber());
    if group.size() == 1 && !group.seats().any(|seat| table[seat].is_glomber()) {
        return Some(Objection::Alone);
    }
    glombers.find_map(|glomber| {
        (0..table.len())
            .find(|&seat| table[seat].limb == table[glomber].limb && !group.has(seat))
            .map(|left_out| Objection::DrawsIn { glomber, left_out })
    })
}

/// What to slap, and the combinations that say so.
pub(super) fn judge(table: &[PlayingCard], target: i64) -> (Slap, SeatSets) {
    let allowed = sums(table, target)
        .iter()
        .filter(|&group| objection(table, group).is_none());
    let combinations = SeatSets(allowed.fold(0, |all, group| all | 1 << group.0));
    let mut each = combinations.iter();
    let slap = match (each.next(), each.next()) {
        (None, _) => Slap::Nothing,
        (Some(only), None) => highest(table, only),
        (Some(_), Some(_)) => Slap::Several,
    };
    (slap, combinations)
}

fn highest(table: &[PlayingCard], group: SeatSet) -> Slap {
    let most = group.seats().map(|seat| table[seat].value).max();
    let mut highest = group
        .seats()
        .filter(|&seat| Some(table[seat].value) == most)
        .filter_map(|seat| Some((table[seat].limb?, seat)));
    match (highest.next(), highest.next()) {
        (Some((limb, seat)), None) => Slap::Limb { limb, seat },
        _ => Slap::Tied,
    }
}

/// The targets that can stand when `fixed` is in force and any of `others` may be too, in order.
pub(super) fn possible_targets(fixed: i64, others: &[i64]) -> Vec<i64> {
    // Count from the lowest target, so that every modifier is a step up: a minus, by its absence.
    let lowest = fixed + others.iter().filter(|&&value| value < 0).sum::<i64>();
    let mut reached = vec![true];
    for step in others.iter().map(|value| value.unsigned_abs() as usize) {
        let before = reached.clone();
        reached.resize(before.len() + step, false);
        for (now, before) in reached[step..].iter_mut().zip(before) {
            *now |= before;
        }
    }
    let targets = (lowest..).zip(reached);
    targets.filter(|(_, is)| *is).map(|(at, _)| at).collect()
}
