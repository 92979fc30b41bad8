//! Places the children of a group one after another, and shrinks them to fit their box.

use usvg::Transform;

use super::area::{Area, X, Y, join, snapped};
use super::attributes::Stacking;
use super::measure::Sight;
use super::solver::{Outcome, Solver};
use super::tree::{Role, State};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::{Length, short_number};
use crate::template::node::{Node, STAND_IN};
use crate::typeset::SHRINK_STEP;

/// How far a stack with no text shrinks.
const LEAST_SCALE_OF_ART: f32 = 0.25;
/// A child that is this many times longer across the stack than along it is a divider.
const DIVIDER: f32 = 4.0;
/// What may stick out of a box: rounding along the stack, and the ends of strokes across it.
const SLACK_ALONG: Length = Length::pt(0.02);
const SLACK_ACROSS: Length = Length::mm(0.3);

struct Stack {
    item: usize,
    asks: Stacking,
    room: Option<Area>,
    /// The points that one of its units prints as.
    unit: f32,
}

/// A child that takes room, and where it would be if it were not moved.
struct Member {
    item: usize,
    area: Area,
}

impl Solver<'_, '_> {
    pub fn stack(&mut self, item: usize) -> Outcome<()> {
        let attributes = self.attributes(item);
        let stack = Stack {
            item,
            asks: attributes.stacking()?,
            room: self.room(item)?,
            unit: attributes.unit,
        };
        let most = self.tree.shrunk(self.tree[item].parent);
        let mut fit = self.attempt(&stack, most)?;
        let is_too_large = |fit: &Fit| fit.excess.is_some() || fit.is_overfull;
        if let Some(size) = stack.asks.least_size.filter(|_| is_too_large(&fit)) {
            let least = self.least_scale(item, size)?.min(most);
            // Whole steps, so that cards with about as much text share their art.
            let scale = |steps: u32| (most - SHRINK_STEP * steps as f32).max(least);
            let (mut fails, mut fits) = (0, ((most - least) / SHRINK_STEP).ceil() as u32);
            let mut last = 0;
            while fits - fails > 1 {
                last = (fails + fits) / 2;
                fit = self.attempt(&stack, scale(last))?;
                match is_too_large(&fit) {
                    true => fails = last,
                    false => fits = last,
                }
            }
            if last != fits {
                fit = self.attempt(&stack, scale(fits))?;
            }
        }
        let place = &self.tree[item].node.place;
        let overflow = (fit.excess).map(|it| overflowing(&stack, it).at((**place).clone()));
        self.tree[item].state.overflow = overflow;
        Ok(())
    }

    /// The stack's box, in the stack's own units.
    fn room(&mut self, item: usize) -> Outcome<Option<Area>> {
        if self.tree[item].node.get("data-box").is_none() {
            return Ok(None);
        }
        let mut room = None;
        for target in self.targets(item, "data-box")? {
            if self.tree.holds(item, target) || self.tree.holds(target, item) {
                return Err(self.circle(item));
            }
            self.step(|solver| solver.await_frame(item, target))?;
            let Some(outer) = self.seen_from(item, target, false) else {
                return Ok(None);
            };
            let area = match &*self.tree[target].node.name {
                "rect" => {
                    let inner = outer.pre_concat(self.tree[target].transform);
                    Some(self.tree.frame(target).mapped(inner))
                }
                _ => self.bounds(target, outer, Sight::Within(0))?,
            };
            room = join(room, area);
        }
        let missing = || {
            Diagnostic::error(
                Code::SvgReference,
                "the box of this stack is not on this card",
            )
            .hint("let `data-box` name a rectangle that is there whenever the stack is")
        };
        room.map(Some).ok_or_else(missing)
    }

    /// The scale at which the smallest text in a stack prints at `size`.
    fn least_scale(&mut self, stack: usize, size: Length) -> Outcome<f32> {
        let mut smallest = f32::INFINITY;
        for item in stack..self.tree[stack].end {
            let is_shown = self.tree[item].is_in_use && self.tree[item].node.is_drawn();
            if is_shown
                && &*self.tree[item].node.name == "text"
                && !self.tree.is_defined_below(stack, item)
            {
                let measure = self.measure(item)?;
                let own = measure.area.and(measure.text_size);
                smallest = smallest.min(own.unwrap_or(f32::INFINITY));
            }
        }
        Ok(match smallest.is_finite() {
            true => (size.to_f32() / smallest).max(SHRINK_STEP),
            false => LEAST_SCALE_OF_ART,
        })
    }

    /// Lays a stack out at this share of its size.
    fn attempt(&mut self, stack: &Stack, scale: f32) -> Outcome<Fit> {
        let (asks, axis) = (&stack.asks, stack.asks.axis);
        self.spend(self.tree[stack.item].end - stack.item)?;
        for inner in stack.item + 1..self.tree[stack.item].end {
            self.tree[inner].state = State::default();
        }
        self.tree[stack.item].state.shrunk = Some(scale);
        self.is_overfull = false;
        let mut members = self.members(stack, scale)?;
        let is_overfull = self.is_overfull;
        let Some(first) = members.first() else {
            return Ok(Fit::default());
        };
        let gap = asks.gap * scale;
        let sizes = members.iter().map(|member| member.area.size(axis));
        let mut length = sizes.sum::<f32>() + gap * (members.len() - 1) as f32;
        let mut room = stack.room.unwrap_or(first.area);
        if stack.room.is_none() {
            room.0[axis] = [self.start(stack, first)?; 2];
        } else {
            length += self.grow(stack, &mut members, room.size(axis) - length);
        }
        let share = asks.align[axis].unwrap_or(if asks.is_reversed { 1.0 } else { 0.0 });
        let mut pen = room.at(axis, share) - length * share;
        if asks.is_reversed {
            members.reverse();
        }
        let (shifts, breadth) = across(stack, &members, room);
        for (member, across) in members.iter().zip(shifts) {
            let mut shift = [across; 2];
            shift[axis] = pen - member.area.at(axis, 0.0);
            let placement = &mut self.tree[member.item].state.placement;
            placement.tx = snapped(placement.tx + shift[X], stack.unit);
            placement.ty = snapped(placement.ty + shift[Y], stack.unit);
            pen += member.area.size(axis) + gap;
        }
        let sides = [
            (axis, length, SLACK_ALONG),
            (1 - axis, breadth, SLACK_ACROSS),
        ];
        let excess = sides.into_iter().find_map(|(axis, size, slack)| {
            let excess = Length::pt(((size - stack.room?.size(axis)) * stack.unit).into());
            (excess > slack).then_some((axis, excess))
        });
        Ok(Fit {
            excess,
            is_overfull,
        })
    }

    /// Text shrinks in place and wraps again. Art is scaled about its centre, but for dividers.
    fn members(&mut self, stack: &Stack, scale: f32) -> Outcome<Vec<Member>> {
        let (axis, mut members) = (stack.asks.axis, Vec::new());
        for item in self.tree[stack.item].children.clone() {
            let node = self.tree[item].node;
            let is_art = scale < 1.0
                && node.is_drawn()
                && match &*node.name {
                    "text" => self.measure(item)?.text_size.is_none(),
                    _ => !node.has_layout && !holds_wrapped_text(node),
                };
            self.tree[item].state.shrunk = is_art.then_some(1.0);
            let found = self.bounds(item, Transform::identity(), Sight::Within(item))?;
            let Some(mut area) = found else { continue };
            let is_divider = !node.has_text && area.size(1 - axis) >= DIVIDER * area.size(axis);
            if is_art && !is_divider && self.tree[item].role != Role::Grows {
                let [x, y] = [X, Y].map(|axis| area.at(axis, 0.5) * (1.0 - scale));
                let shrinking = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
                self.tree[item].state.placement = shrinking;
                area = area.mapped(shrinking);
            }
            members.push(Member { item, area });
        }
        Ok(members)
    }

    /// Where a stack with no box starts: where its first child does, or would if it were there.
    fn start(&mut self, stack: &Stack, first: &Member) -> Outcome<f32> {
        let (tree, asks) = (&self.tree, &stack.asks);
        let children = || tree[stack.item].children.iter().copied();
        let written =
            children().find(|it| tree[*it].node.is_drawn() && tree[*it].role != Role::Around);
        let stand_in = children().find(|it| tree[*it].node.get(STAND_IN).is_some());
        let stand_in = stand_in.and_then(|defs| tree[defs].children.first().copied());
        let is_absent =
            |it: &usize| written.is_none_or(|own| tree[own].node.place != tree[*it].node.place);
        let leader = stand_in.filter(is_absent).or(written).unwrap_or(first.item);
        // Text ends lower the more there is of it.
        let is_steady = !(asks.is_reversed && asks.axis == Y && tree[leader].node.has_text);
        let area = match leader == first.item && is_steady {
            true => None,
            false => self.bounds(leader, Transform::identity(), Sight::AsDrawn)?,
        };
        Ok(area.unwrap_or(first.area).0[asks.axis][usize::from(asks.is_reversed)])
    }

    /// Shares spare room among the children with `data-grow`, and gives what they have taken.
    fn grow(&mut self, stack: &Stack, members: &mut [Member], spare: f32) -> f32 {
        let grows = |member: &&mut Member| self.tree[member.item].role == Role::Grows;
        let growing = Vec::from_iter(members.iter_mut().filter(grows));
        if growing.is_empty() || spare <= 0.0 {
            return 0.0;
        }
        let (axis, each) = (stack.asks.axis, spare / growing.len() as f32);
        for member in growing {
            let transform = self.tree[member.item].transform;
            let mut frame = self.tree.frame(member.item).mapped(transform);
            frame.0[axis][1] += snapped(each, stack.unit);
            member.area.0[axis][1] += each;
            self.tree[member.item].state.frame = transform.invert().map(|it| frame.mapped(it));
        }
        spare
    }
}

#[derive(Default)]
struct Fit {
    /// Along which axis the stack is larger than its box, and by how much.
    excess: Option<(usize, Length)>,
    /// Whether something in it is too large for a box of its own.
    is_overfull: bool,
}

/// How far each member moves across the stack, and how broad they then are together.
fn across(stack: &Stack, members: &[Member], room: Area) -> (Vec<f32>, f32) {
    let (asks, axis) = (&stack.asks, 1 - stack.asks.axis);
    let (mut start, mut end) = (f32::INFINITY, f32::NEG_INFINITY);
    let mut shifts = Vec::with_capacity(members.len());
    for Member { area, .. } in members {
        let shift = (asks.align_items).map_or(0.0, |it| room.at(axis, it) - area.at(axis, it));
        start = start.min(area.0[axis][0] + shift);
        end = end.max(area.0[axis][1] + shift);
        shifts.push(shift);
    }
    let (to_start, to_end) = (room.0[axis][0] - start, room.0[axis][1] - end);
    let slack = SLACK_ACROSS.to_f32() / stack.unit;
    let whole = match asks.align[axis] {
        _ if stack.room.is_none() => 0.0,
        Some(share) => to_start + (to_end - to_start) * share,
        None if to_start > slack => to_start,
        None if to_end < -slack => to_end.max(to_start.min(0.0)),
        None => 0.0,
    };
    shifts.iter_mut().for_each(|shift| *shift += whole);
    (shifts, end - start)
}

fn holds_wrapped_text(node: &Node) -> bool {
    let is_wrapping = |name| node.get(name).is_some();
    &*node.name == "flowRegion"
        || &*node.name == "text" && (is_wrapping("shape-inside") || is_wrapping("inline-size"))
        || node.has_text && &*node.name != "svg" && node.elements().any(|it| holds_wrapped_text(it))
}

fn overflowing(stack: &Stack, (axis, excess): (usize, Length)) -> Diagnostic {
    let cause = format!("this stack is too {} for its box", ["wide", "tall"][axis]);
    let fault = match stack.asks.least_size {
        None => Diagnostic::error(Code::TextOverflow, cause)
            .hint("shorten it, enlarge the box, or add `data-fit=\"shrink\"`"),
        Some(least) => {
            let cause = format!("{cause}, even at {} pt", short_number(least.to_pt()));
            Diagnostic::error(Code::TextOverflow, cause)
                .hint("shorten it, enlarge the box, or lower `data-min-size`")
        }
    };
    fault.note(format!("it runs {excess} over"))
}
