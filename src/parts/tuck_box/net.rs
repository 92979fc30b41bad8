//! The flat shape that folds up into a box: pure geometry.
//!
//! A net is made of facets. Where two facets share an edge there is a fold, and every other edge
//! is cut, so the lines cannot disagree with the shapes.
//!
//! ```text
//!              tuck
//!      dust    top    dust
//!      left   front   right   back   glue
//!      dust   bottom  dust
//!              tuck
//! ```

use super::outline::{Contour, Edge, bounds, sides};
use crate::base::units::{Length, Point, Rect, Size};

/// Added to each of the deck's three measures. It also takes up the box's own thickness.
const CLEARANCE: Length = Length::mm(2.0);
/// A narrower side cannot be folded and glued by hand.
const LEAST_DEPTH: Length = Length::mm(6.0);
const GLUE_TAB: Length = Length::mm(12.0);
const TUCK: Length = Length::mm(15.0);
const NOTCH: Size = Size::mm(16.0, 4.0);
/// How far a flap stands in from the walls that it slides between.
const EASE: Length = Length::mm(0.6);

/// The inside of a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub width: Length,
    pub height: Length,
    pub depth: Length,
}

impl Room {
    pub fn for_cards(card: Size, count: usize, stock: Length) -> Self {
        Self {
            width: card.width + CLEARANCE,
            height: card.height + CLEARANCE,
            depth: (stock * count as f64 + CLEARANCE).max(LEAST_DEPTH),
        }
    }

    /// The bounds of the thumb notch, on the back. The lid's flap reaches past it.
    pub fn notch(self) -> Rect {
        let width = NOTCH.width.min(self.width * 0.4);
        let size = Size::new(width, NOTCH.height.min(self.tuck() / 2.0));
        Rect::new(Point::new((self.width - width) / 2.0, Length::ZERO), size)
    }

    fn tuck(self) -> Length {
        TUCK.min(self.height / 3.0)
    }
}

/// A wall of the box. Left and right are as seen from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Panel {
    Left,
    Right,
    Back,
    Front,
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FacetRole {
    Panel(Panel),
    Dust,
    /// The lid's flap.
    Tuck,
    /// The bottom's flap, which is glued so that the cards cannot push it open.
    GluedTuck,
    GlueTab,
}

/// A flat part of the box. Its edges run clockwise.
#[derive(Clone, Debug)]
pub(super) struct Facet {
    pub role: FacetRole,
    pub edges: Vec<Edge>,
}

/// What is cut from one sheet. The origin is the top left corner of its bounds.
#[derive(Clone, Debug)]
pub(super) struct Net {
    pub facets: Vec<Facet>,
}

/// The box in one piece.
pub(super) fn whole(room: Room) -> Vec<Net> {
    let walls = [Panel::Left, Panel::Front, Panel::Right, Panel::Back];
    vec![Net::new(room, &walls)]
}

/// The box in two pieces, each glued to the other.
pub(super) fn halves(room: Room) -> Vec<Net> {
    let walls = [[Panel::Left, Panel::Front], [Panel::Right, Panel::Back]];
    walls.iter().map(|walls| Net::new(room, walls)).collect()
}

impl Net {
    fn new(room: Room, walls: &[Panel]) -> Self {
        let (mut facets, mut left) = (Vec::new(), Length::ZERO);
        let mut last = Rect::default();
        for &wall in walls {
            let is_side = matches!(wall, Panel::Left | Panel::Right);
            let width = if is_side { room.depth } else { room.width };
            let corner = Point::new(left, Length::ZERO);
            last = Rect::new(corner, Size::new(width, room.height));
            left = last.right;
            let [top, _, bottom, _] = sides(last);
            facets.push(panel(wall, last, room));
            if is_side {
                facets.extend([top, bottom].map(|hinge| dust_flap(hinge, room)));
            } else if wall == Panel::Front {
                facets.extend(ends(last, room));
            }
        }
        facets.push(glue_tab(sides(last)[1], room));
        let top = bounds(facets.iter().flat_map(|facet| &facet.edges)).top;
        for edge in facets.iter_mut().flat_map(|facet| &mut facet.edges) {
            *edge = edge.mapped(|point| Point::new(point.x, point.y - top));
        }
        Self { facets }
    }

    pub fn size(&self) -> Size {
        bounds(self.edges()).size()
    }

    fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.facets.iter().flat_map(|facet| &facet.edges)
    }

    pub fn folds(&self) -> Vec<Edge> {
        let is_met_later = |index, edge| self.edges().skip(index + 1).any(|it| it.meets(edge));
        let firsts = (self.edges().enumerate()).filter(|&(index, edge)| is_met_later(index, edge));
        firsts.map(|(_, edge)| *edge).collect()
    }

    /// The one closed line to cut along.
    pub fn outline(&self) -> Vec<Edge> {
        let is_cut = |edge: &&Edge| !self.edges().any(|other| other.meets(edge));
        let mut cuts: Vec<Edge> = self.edges().filter(is_cut).copied().collect();
        for done in 1..cuts.len() {
            let end = cuts[done - 1].to;
            let next = (done..cuts.len()).find(|index| cuts[*index].from.is_close(end));
            cuts.swap(done, next.unwrap_or(done));
        }
        cuts
    }
}

impl Facet {
    pub fn bounds(&self) -> Rect {
        bounds(&self.edges)
    }

    pub fn is_glued(&self) -> bool {
        matches!(self.role, FacetRole::GlueTab | FacetRole::GluedTuck)
    }
}

impl Contour {
    fn flap(self, role: FacetRole) -> Facet {
        let edges = self.closed();
        Facet { role, edges }
    }
}

/// The back has the thumb notch, which leaves the front's art whole.
fn panel(panel: Panel, area: Rect, room: Room) -> Facet {
    let mut edges = sides(area).to_vec();
    if panel == Panel::Back {
        let notch = room.notch();
        let (middle, half, deep) = (notch.centre().x, notch.width() / 2.0, -notch.height());
        let notched = Contour::on(edges[0])
            .line(middle - half, Length::ZERO)
            .round((middle - half * 0.8, deep), (middle, deep))
            .round((middle + half * 0.8, deep), (middle + half, Length::ZERO));
        edges.splice(..1, notched.finish());
    }
    let role = FacetRole::Panel(panel);
    Facet { role, edges }
}

/// The lid and the bottom hinge on the front, and tuck in at the back.
fn ends(front: Rect, room: Room) -> [Facet; 4] {
    let size = Size::new(room.width, room.depth);
    let top = Rect::new(Point::new(front.left, front.top - room.depth), size);
    let bottom = Rect::new(Point::new(front.left, front.bottom), size);
    [
        panel(Panel::Top, top, room),
        tuck_flap(sides(top)[0], room).flap(FacetRole::Tuck),
        panel(Panel::Bottom, bottom, room),
        tuck_flap(sides(bottom)[2], room).flap(FacetRole::GluedTuck),
    ]
}

fn tuck_flap(hinge: Edge, room: Room) -> Contour {
    let (reach, ease) = (room.tuck(), EASE.min(room.tuck() / 8.0));
    let ease = ease.min(room.width / 8.0);
    let (near, far) = (ease, room.width - ease);
    let radius = (reach * 0.65).min(room.width / 4.0);
    Contour::on(hinge)
        .line(near, ease)
        .line(near, reach - radius)
        .round((near, reach), (near + radius, reach))
        .line(far - radius, reach)
        .round((far, reach), (far, reach - radius))
        .line(far, ease)
}

/// Short enough that the two at one end do not overlap.
fn dust_flap(hinge: Edge, room: Room) -> Facet {
    let reach = (room.depth * 0.75)
        .max(Length::mm(8.0))
        .min(Length::mm(20.0))
        .min(room.width * 0.4);
    let taper = (reach / 5.0).min(room.depth / 5.0);
    Contour::on(hinge)
        .line(taper, reach)
        .line(room.depth - taper, reach)
        .flap(FacetRole::Dust)
}

/// Narrower than the side that it is glued inside.
fn glue_tab(hinge: Edge, room: Room) -> Facet {
    let reach = GLUE_TAB.min(room.depth - EASE * 2.0);
    let taper = (reach / 3.0).min(room.height / 4.0);
    Contour::on(hinge)
        .line(taper, reach)
        .line(room.height - taper, reach)
        .flap(FacetRole::GlueTab)
}
