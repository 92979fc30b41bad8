//! Lays a side's design on its card, upright or turned.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::Side;
use crate::base::turn::Turn;
use crate::deck::Card;
use crate::scene::Face;

/// A face if it could be drawn, and what was found on the way.
type Attempt = (Option<Arc<Face>>, Vec<Diagnostic>);

/// `draw` draws the design at the size that it has before a turn. A finished picture is
/// turned whenever that makes it fit.
pub(super) fn laid(
    card: &Card,
    side: Side,
    is_finished: bool,
    mut draw: impl FnMut(Turn) -> Attempt,
) -> Attempt {
    let [front, own] = [Side::Front, side].map(|side| card.turns[side as usize]);
    let finish = |(face, found): Attempt, turn| {
        let lay = |face: Arc<Face>| face.laid(turn, card.shape);
        (face.map(lay), found)
    };
    let (face, mut found) = draw(own);
    let misfit = found.iter().position(|it| it.kind() == Code::PageSize);
    let Some(misfit) = misfit.filter(|_| face.is_none()) else {
        return finish((face, found), own);
    };
    let other = match front.behind() {
        _ if own.is_sideways() => Turn::Upright,
        turn if turn.is_sideways() => turn,
        _ if side == Side::Back => Turn::Right.behind(),
        _ => Turn::Right,
    };
    let second = draw(other);
    if second.0.is_some() {
        // A turned front keeps the deck's usual back, or has one that lies as it does.
        if is_finished || side == Side::Back && front.is_sideways() {
            return finish(second, other);
        }
        let note = match side {
            _ if own.is_sideways() => "it would fit without the card's `rotate`",
            Side::Front => "it would fit on its side: give these cards `rotate = 90`",
            Side::Back => "it would fit on its side, which a back does if the card has `rotate`",
        };
        found[misfit] = found[misfit].clone().note(note);
    }
    (None, found)
}
