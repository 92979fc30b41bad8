//! `reach`: some cards add up to each total, and every card takes part in a total.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::counts;
use super::finding::{Checked, Proof, fails, holds, required};
use super::groups::Group;
use super::wording::{self, listed};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::base::limits;
use crate::deck::file::Reach;
use crate::deck::{Card, copies};
use crate::expr::{Value, Work};

const EXAMPLE: &str = "reach = { sum = \"value\", totals = [10], cards = \"2..4\" }";

/// For each sum, a bit for each number of cards that can make it.
type Sums = FxHashMap<i128, u64>;

pub(super) fn check(reach: &Reach, group: &Group, proof: &mut Proof) -> Checked {
    let term = required(&reach.sum, "sum", EXAMPLE)?;
    let sizes = required(&reach.cards, "cards", EXAMPLE)?;
    let totals = required(&reach.totals, "totals", EXAMPLE)?
        .list(&proof.deck.shared_scope(), &mut proof.work)?;
    let goals: Vec<i128> = totals.iter().map(goal).collect::<Result<_, _>>()?;
    let most = sizes
        .high
        .unwrap_or(f64::INFINITY)
        .min(group.copies() as f64);
    if most > limits::REACH_CARDS as f64 {
        let cause = format!("a total may have at most {} cards", limits::REACH_CARDS);
        return Err(
            Diagnostic::error(Code::Limit, cause).hint("give `cards` a lower end, as in \"2..4\"")
        );
    }
    let most = most as usize;
    let allowed = (1..=most)
        .filter(|size| sizes.contains(*size as f64))
        .fold(0, |bits, size| bits | 1 << size);

    let mut by_value: IndexMap<i128, Vec<&Card>> = IndexMap::new();
    for (number, card) in counts::numbers(term, &group.cards, proof)?
        .iter()
        .zip(&group.cards)
    {
        by_value.entry(millionths(*number)).or_default().push(card);
    }
    let stock: Vec<(i128, usize)> = (by_value.iter())
        .map(|(value, cards)| (*value, copies(cards).min(most)))
        .collect();
    let (reached, takes_part) = search(&stock, &goals, allowed, &mut proof.work)?;

    let all: Vec<String> = totals.iter().map(Value::to_string).collect();
    let missed: Vec<String> = (all.iter().zip(reached))
        .filter(|(_, is)| !is)
        .map(|(total, _)| total.clone())
        .collect();
    let mut idle: Vec<&Vec<&Card>> = (by_value.values().zip(takes_part))
        .filter(|(_, does)| !does)
        .map(|(cards, _)| cards)
        .collect();
    let hand = format!(
        "{sizes} {}",
        if sizes.high == Some(1.0) {
            "card"
        } else {
            "cards"
        }
    );
    if missed.is_empty() && idle.is_empty() {
        let totals = listed(&all, 8, " and ");
        return holds(format!(
            "{hand} can make {totals}, and every card takes part"
        ));
    }
    let mut causes = Vec::new();
    if !missed.is_empty() {
        causes.push(format!(
            "no {hand} add up to {}",
            listed(&missed, 8, " or ")
        ));
    }
    if !idle.is_empty() {
        let count: usize = idle.iter().map(|cards| copies(cards)).sum();
        causes.push(format!(
            "{} can be part of no total",
            counted(count, "card")
        ));
    }
    idle.sort_by_key(|cards| copies(cards));
    let (notes, cards) = if idle.is_empty() {
        counts::terms(term, group, proof)
    } else {
        let line = |cards: &&Vec<&Card>| format!("never used: {}", wording::cards(cards));
        let cards = idle.iter().copied().flatten().copied().collect();
        (wording::lines(&idle, line), cards)
    };
    fails(causes.join(", and "), notes, cards)
}

/// Decimals are added as whole numbers, so that their sums are exact.
fn millionths(number: f64) -> i128 {
    (number.clamp(-1e24, 1e24) * 1e6).round() as i128
}

fn goal(total: &Value) -> Result<i128, Diagnostic> {
    total.as_number().map(millionths).ok_or_else(|| {
        Diagnostic::error(
            Code::WrongType,
            format!("a total cannot be {}", total.described()),
        )
        .hint("list numbers")
    })
}

/// Which goals can be reached, and which values can be part of one. `stock` has each value with
/// its copies, and `allowed` has a bit for each number of cards that may make a goal.
fn search(
    stock: &[(i128, usize)],
    goals: &[i128],
    allowed: u64,
    work: &mut Work,
) -> Result<(Vec<bool>, Vec<bool>), Diagnostic> {
    let most = allowed.checked_ilog2().unwrap_or(0);
    // With no negative value, a sum past every goal leads nowhere.
    let ceiling = (stock.iter().all(|(value, _)| *value >= 0))
        .then(|| goals.iter().copied().max())
        .flatten();
    let mut budget = limits::REACH_SUMS;
    let mut spend = |sums: usize| {
        budget = budget.checked_sub(sums).ok_or_else(|| {
            Diagnostic::error(
                Code::Limit,
                "these cards make too many different sums to search",
            )
            .hint("allow fewer `cards`, or choose fewer with `where`")
        })?;
        work.charge(sums as u64 * 2 * Work::STEP)
    };

    // What the values before each one can make.
    let mut before = vec![Sums::from_iter([(0, 1)])];
    for (index, (value, copies)) in stock.iter().enumerate() {
        spend(before[index].len() * (copies + 1))?;
        let mut next = Sums::default();
        for (sum, sizes) in &before[index] {
            for taken in 0..=*copies {
                let (sum, sizes) = (
                    sum + value * taken as i128,
                    sizes << taken & u64::MAX >> (63 - most),
                );
                if sizes != 0 && ceiling.is_none_or(|ceiling| sum <= ceiling) {
                    *next.entry(sum).or_default() |= sizes;
                }
            }
        }
        before.push(next);
    }
    let made = &before[stock.len()];
    let reached = goals
        .iter()
        .map(|goal| made.get(goal).is_some_and(|sizes| sizes & allowed != 0))
        .collect();

    // Going back: the part-totals that the values after each one can bring to a goal.
    let mut useful: Sums = goals.iter().map(|goal| (*goal, allowed)).collect();
    let mut takes_part = vec![false; stock.len()];
    for (index, (value, copies)) in stock.iter().enumerate().rev() {
        let mut earlier = Sums::default();
        for (sum, sizes) in &before[index] {
            for taken in 0..=*copies {
                let wanted = useful
                    .get(&(sum + value * taken as i128))
                    .map_or(0, |it| it >> taken & sizes);
                if wanted != 0 {
                    *earlier.entry(*sum).or_default() |= wanted;
                    takes_part[index] |= taken > 0;
                }
            }
        }
        useful = earlier;
    }
    Ok((reached, takes_part))
}
