//! Lists of rules, many of which are tried at once, and the beam search for the best.

use chessquito_core::plan::{Rule, Sight};
use chessquito_core::{Move, Position};

const RULES: usize = 3;
/// How many of the best lists of each length are made longer.
const BEAM: usize = 12;

/// The places of some candidates.
pub type List = Vec<usize>;
/// Some of a position's moves, by their places.
pub type MoveSet = u64;

/// A position's moves, with each candidate's score for each.
pub struct Choices {
    pub moves: Vec<Move>,
    /// All those of the first candidate come first.
    scores: Vec<i32>,
}

impl Choices {
    pub fn new(position: &Position, candidates: &[Rule]) -> Self {
        let (moves, sights): (Vec<Move>, Vec<Sight>) = Sight::of_each(position).unzip();
        let scores =
            candidates.iter().flat_map(|rule| sights.iter().map(|sight| rule.score(sight)));
        Self { moves, scores: scores.collect() }
    }

    pub fn preferred(&self, list: &List) -> MoveSet {
        let count = self.moves.len();
        let mut left = MoveSet::MAX >> (64 - count);
        for candidate in list {
            let scores = &self.scores[candidate * count..][..count];
            let best = places(left).map(|place| scores[place]).max();
            left = set_of(places(left).filter(|&place| Some(scores[place]) == best));
        }
        left
    }
}

pub fn places(mut set: MoveSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

pub fn set_of(places: impl Iterator<Item = usize>) -> MoveSet {
    places.fold(0, |set, place| set | 1 << place)
}

/// The share of `set` that is in `part`.
pub fn share(part: MoveSet, set: MoveSet) -> f64 {
    f64::from((part & set).count_ones()) / f64::from(set.count_ones())
}

/// Lists of three rules, the cheapest first. Of equals, those of the earlier candidates come first.
pub fn best_lists(candidates: &[Rule], costs_of: impl Fn(&[List]) -> Vec<f64>) -> Vec<List> {
    let mut beam = vec![List::new()];
    for _ in 0..RULES {
        let longer = beam.iter().flat_map(|list| {
            let unused = (0..candidates.len()).filter(|place| !list.contains(place));
            unused.map(|place| [list.as_slice(), &[place]].concat())
        });
        beam = ranked(longer.collect(), &costs_of);
        beam.truncate(BEAM);
    }
    beam
}

pub fn ranked(lists: Vec<List>, costs_of: impl Fn(&[List]) -> Vec<f64>) -> Vec<List> {
    let mut ranked: Vec<(f64, List)> = costs_of(&lists).into_iter().zip(lists).collect();
    ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    ranked.into_iter().map(|(_, list)| list).collect()
}

pub fn rules_of(list: &List, candidates: &[Rule]) -> [Rule; RULES] {
    std::array::from_fn(|index| candidates[list[index]])
}
