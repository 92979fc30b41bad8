//! Folds each net up in space, and measures the box that comes of it. Lengths are in millimetres.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fit;
use super::net::{self, Facet, FacetRole, Net, Panel, Room};
use super::panels::{PANELS, turn};
use crate::base::diagnostic::option;
use crate::base::presets::PAPERS;
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Options;
use crate::scene::{Turn, mapped};

type Xyz = [f64; 3];

fn plus(a: Xyz, b: Xyz, times: f64) -> Xyz {
    [0, 1, 2].map(|i| a[i] + b[i] * times)
}

fn is_near(a: Xyz, b: Xyz) -> bool {
    plus(a, b, -1.0).iter().all(|apart| apart.abs() < 1e-6)
}

/// Where a facet's own origin and axes are in space. `inward` points away from the print.
#[derive(Clone, Copy)]
struct Pose {
    origin: Xyz,
    across: Xyz,
    down: Xyz,
    inward: Xyz,
}

impl Pose {
    fn at(&self, point: Point) -> Xyz {
        let across = plus(self.origin, self.across, point.x.to_mm());
        plus(across, self.down, point.y.to_mm())
    }

    /// The pose of a facet that lies beyond `hinge`, once it is folded square, print outwards.
    fn folded(&self, hinge: [Point; 2], beyond: Point) -> Self {
        let mut next = *self;
        let (axis, apart) = if hinge[0].x.is_close(hinge[1].x) {
            (&mut next.across, beyond.x - hinge[0].x)
        } else {
            (&mut next.down, beyond.y - hinge[0].y)
        };
        let sign = apart.to_mm().signum();
        next.inward = axis.map(|part| -sign * part);
        *axis = self.inward.map(|part| sign * part);
        let origin = plus(next.origin, self.at(hinge[0]), 1.0);
        next.origin = plus(origin, next.at(hinge[0]), -1.0);
        next
    }
}

struct Folded {
    facet: Facet,
    pose: Pose,
}

impl Folded {
    fn corners(&self) -> Vec<Xyz> {
        let edges = self.facet.edges.iter();
        edges.map(|edge| self.pose.at(edge.from)).collect()
    }

    /// The least and the most of each coordinate.
    fn extent(&self) -> [Xyz; 2] {
        let corners = self.corners();
        [f64::min, f64::max].map(|pick| {
            [0, 1, 2].map(|i| corners.iter().map(|corner| corner[i]).reduce(pick).unwrap())
        })
    }

    fn lies_on(&self, other: &Self) -> bool {
        let [least, most] = other.extent();
        let is_on = |at: &Xyz| (0..3).all(|i| least[i] - 1e-6 <= at[i] && at[i] <= most[i] + 1e-6);
        self.corners().iter().all(is_on)
    }
}

/// Folds along the lines that the sheet would show, starting from one facet.
fn fold(net: &Net, first: Panel, pose: impl Fn(Rect) -> Pose) -> Vec<Folded> {
    let mut flat = net.facets.clone();
    let is_first = |it: &Facet| it.role == FacetRole::Panel(first);
    let facet = flat.remove(flat.iter().position(is_first).unwrap());
    let pose = pose(facet.bounds());
    let (mut done, mut next) = (vec![Folded { facet, pose }], 0);
    while next < done.len() {
        for line in net.folds() {
            let has = |facet: &Facet| {
                let mut edges = facet.edges.iter();
                edges.any(|it| it.meets(&line) || (it.from, it.to) == (line.from, line.to))
            };
            if let Some(found) = flat.iter().position(has).filter(|_| has(&done[next].facet)) {
                let facet = flat.remove(found);
                let pose = (done[next].pose).folded([line.from, line.to], facet.bounds().centre());
                done.push(Folded { facet, pose });
            }
        }
        next += 1;
    }
    assert!(flat.is_empty(), "some facets are not joined on");
    done
}

/// The box with its front in the plane z = 0, facing the viewer; y runs down, and z away.
fn assemble(nets: &[Net]) -> Vec<Folded> {
    let mut all = fold(&nets[0], Panel::Front, |front| Pose {
        origin: [-front.left.to_mm(), -front.top.to_mm(), 0.0],
        across: [1.0, 0.0, 0.0],
        down: [0.0, 1.0, 0.0],
        inward: [0.0, 0.0, 1.0],
    });
    if let Some(second) = nets.get(1) {
        // Its side is laid on the first piece's glue tab.
        let tab = find(&all, FacetRole::GlueTab);
        let (pose, hinge) = (tab.pose, tab.pose.at(tab.facet.bounds().corner()));
        all.extend(fold(second, Panel::Right, |side| {
            let origin = plus(hinge, pose.across, -side.left.to_mm());
            let origin = plus(origin, pose.down, -side.top.to_mm());
            Pose { origin, ..pose }
        }));
    }
    all
}

fn find(all: &[Folded], role: FacetRole) -> &Folded {
    all.iter().find(|it| it.facet.role == role).unwrap()
}

fn each_box(test: impl Fn(&[Net], [f64; 3])) {
    let config = ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(width in 20.0..130.0, height in 20.0..150.0, count in 1..300usize, stock in 0.1..0.6)| {
        let room = Room::for_cards(Size::mm(width, height), count, Length::mm(stock));
        for nets in [net::whole(room), net::halves(room)] {
            test(&nets, [width, height, count as f64 * stock]);
        }
    });
}

#[test]
fn the_panels_close_round_the_deck_with_2_mm_to_spare() {
    each_box(|nets, [width, height, thickness]| {
        let all = assemble(nets);
        let (x, y, z) = (width + 2.0, height + 2.0, (thickness + 2.0).max(6.0));
        for (panel, least, most) in [
            (Panel::Front, [0.0; 3], [x, y, 0.0]),
            (Panel::Back, [0.0, 0.0, z], [x, y, z]),
            (Panel::Left, [0.0; 3], [0.0, y, z]),
            (Panel::Right, [x, 0.0, 0.0], [x, y, z]),
            (Panel::Top, [0.0; 3], [x, 0.0, z]),
            (Panel::Bottom, [0.0, y, 0.0], [x, y, z]),
        ] {
            let found = find(&all, FacetRole::Panel(panel)).extent();
            let is_right = is_near(found[0], least) && is_near(found[1], most);
            assert!(is_right, "{panel:?}: {found:?}");
        }
    });
}

#[test]
fn edges_that_meet_are_equally_long() {
    each_box(|nets, _| {
        let all = assemble(nets);
        let edges = PANELS.iter().flat_map(|panel| {
            let Folded { facet, pose } = find(&all, FacetRole::Panel(*panel));
            super::outline::sides(facet.bounds()).map(|it| [pose.at(it.from), pose.at(it.to)])
        });
        let edges: Vec<[Xyz; 2]> = edges.collect();
        assert_eq!(edges.len(), 24);
        for [from, to] in &edges {
            let is_mate = |[a, b]: &&[Xyz; 2]| is_near(*a, *to) && is_near(*b, *from);
            let mates = edges.iter().filter(is_mate).count();
            assert_eq!(mates, 1, "{from:?} to {to:?}");
        }
    });
}

#[test]
fn each_flap_lies_flat_on_a_wall_and_clear_of_the_others() {
    each_box(|nets, _| {
        let all = assemble(nets);
        let on = |role: FacetRole, panel: Panel| -> Vec<&Folded> {
            let wall = find(&all, FacetRole::Panel(panel));
            let is_on = |it: &&Folded| it.facet.role == role && it.lies_on(wall);
            all.iter().filter(is_on).collect()
        };
        assert_eq!(on(FacetRole::GlueTab, Panel::Left).len(), 1);
        assert_eq!(on(FacetRole::GlueTab, Panel::Right).len(), nets.len() - 1);
        for end in [Panel::Top, Panel::Bottom] {
            let dust = on(FacetRole::Dust, end);
            assert_eq!(dust.len(), 2);
            assert!(dust[0].extent()[1][0] < dust[1].extent()[0][0]);
        }
        let reach = on(FacetRole::Tuck, Panel::Back)[0].extent()[1][1];
        assert!(reach < on(FacetRole::GluedTuck, Panel::Back)[0].extent()[0][1]);
        let back = find(&all, FacetRole::Panel(Panel::Back)).corners();
        let is_in_notch = |at: &&Xyz| at[1] > 1.0 && at[1] < reach;
        let in_notch = back.iter().filter(is_in_notch).count();
        assert_eq!(in_notch, 1, "the flap shows in the notch");
    });
}

#[test]
fn art_is_the_right_way_up_once_folded() {
    each_box(|nets, _| {
        let all = assemble(nets);
        let (up, forward, backward) = ([0.0, -1.0, 0.0], [0.0, 0.0, -1.0], [0.0, 0.0, 1.0]);
        for (panel, wanted) in [
            (Panel::Front, up),
            (Panel::Back, up),
            (Panel::Left, forward),
            (Panel::Right, forward),
            (Panel::Top, backward),
            (Panel::Bottom, forward),
        ] {
            let pose = find(&all, FacetRole::Panel(panel)).pose;
            let head = match turn(panel) {
                Turn::Upright => pose.down.map(|part| -part),
                Turn::Right => pose.across,
                Turn::Half => pose.down,
                Turn::Left => pose.across.map(|part| -part),
            };
            assert!(is_near(head, wanted), "{panel:?}");
        }
    });
}

#[test]
fn one_closed_cut_frees_facets_that_do_not_overlap() {
    each_box(|nets, _| {
        for net in nets {
            let cuts = net.outline();
            for (cut, next) in cuts.iter().zip(cuts.iter().cycle().skip(1)) {
                assert!(cut.to.is_close(next.from));
            }
            assert_eq!(net.folds().len(), net.facets.len() - 1);
            for (index, facet) in net.facets.iter().enumerate() {
                let mut others = net.facets[..index].iter();
                assert!(!others.any(|other| other.bounds().overlaps(facet.bounds())));
            }
        }
    });
}

#[test]
fn a_net_stays_inside_the_margin_or_the_error_names_a_paper_that_does() {
    let (mut counts, mut refused) = ([0; 2], 0);
    for (_, card) in crate::base::presets::CARDS {
        for (count, (_, paper)) in [1, 54, 120, 400]
            .into_iter()
            .flat_map(|count| PAPERS[..4].iter().map(move |paper| (count, paper)))
        {
            let room = Room::for_cards(*card, count, Length::mm(0.32));
            let mut options = Options {
                paper: *paper,
                ..Options::default()
            };
            let sheets = fit::sheets(room, &options).unwrap_or_else(|fault| {
                refused += 1;
                let words = fault.to_string();
                let names =
                    |it: &&(&str, Size)| words.contains(&option(&format!("paper {}", it.0)));
                options.paper = PAPERS.iter().find(names).unwrap().1;
                fit::sheets(room, &options).unwrap()
            });
            counts[sheets.len() - 1] += 1;
            let printable = Rect::at_origin(options.paper).grown(-Length::mm(5.0 + 3.0));
            for sheet in sheets {
                for facet in &sheet.net.facets {
                    let on_page = mapped(facet.bounds().to_f32(), sheet.transform).unwrap();
                    assert!(printable.contains(on_page) && !sheet.legend.overlaps(on_page));
                }
            }
        }
    }
    assert!(counts[0] > 0 && counts[1] > 0 && refused > 0);
}

#[test]
fn the_count_on_a_plain_box_is_in_the_deck_s_language_or_in_none() {
    let labels = ["en-GB", "ES", "de"].map(|lang| super::Phrases::label(lang, 36));
    assert_eq!(labels, ["36 cards", "36 cartas", "36"]);
}
