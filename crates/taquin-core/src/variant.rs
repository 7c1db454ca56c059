//! The puzzle in general: cells that may be walls, a goal that says which tiles may end where, and a cost for each
//! tile.
//!
//! Tiles that show the same label are of one *kind*. Kinds are numbered from 1 in the order of their labels, and the
//! blank is kind 0. A cell's *wanted* kind is what the goal has there. An ordinary [`Puzzle`] is the case of no walls,
//! one tile of each kind, no `?` and no costs.

mod blocks;
mod home_distances;
mod reach;
mod scramble;

pub use self::blocks::{Block, Blocks};
pub use self::home_distances::HomeDistances;
pub use self::reach::{Obstacle, is_odd};
pub(crate) use self::scramble::VariantScrambler;
use crate::{Board, Costs, GoalError, Label, Move, Puzzle, RowAndColumn, Size};

/// A board with walls, identical tiles, letters, a partial goal or costs, and its goal, as engines take them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    size: Size,
    /// By cell.
    kinds: Vec<u32>,
    wanted: Vec<u32>,
    blank: usize,
    /// By kind.
    labels: Vec<u32>,
    costs: Option<Vec<u32>>,
}

impl Variant {
    /// The kind of the blank.
    pub const BLANK: u32 = 0;
    /// What a wall holds, and is wanted to.
    pub const WALL: u32 = u32::MAX;
    /// What a cell is wanted to hold if it may hold anything.
    pub const ANY: u32 = u32::MAX - 1;

    /// The task of making `board` match `goal`. A `?` in the goal may stand over a wall.
    pub fn new(board: &Board, goal: &Board, costs: Option<&Costs>) -> Result<Self, GoalError> {
        let size = board.size();
        if size != goal.size() {
            return Err(GoalError::OtherSize { board: size, goal: goal.size() });
        }
        if board.labels().any(|label| label == Label::ANY) {
            return Err(GoalError::AnyInStart);
        }
        let mut labels = board.sorted_tiles();
        labels.dedup();
        let costs = costs.map(|costs| costs.of(&labels)).transpose()?.map(|costs| [&[0], &costs[..]].concat());
        labels.insert(0, Label::BLANK.0);

        let kind_of = |label: Label| match label {
            Label::WALL => Ok(Self::WALL),
            Label::ANY => Ok(Self::ANY),
            // Tiles that are numbered without gaps need no search.
            _ if labels.get(label.0 as usize) == Some(&label.0) => Ok(label.0),
            _ => match labels.binary_search(&label.0) {
                Ok(kind) => Ok(kind as u32),
                Err(_) => Err(GoalError::Lacking { tile: label, in_goal: 1, on_board: 0 }),
            },
        };
        let kinds: Vec<u32> = board.labels().map(kind_of).collect::<Result<_, _>>()?;
        let wanted_in = |(cell, label): (usize, Label)| match (kinds[cell] == Self::WALL, label) {
            (true, Label::WALL | Label::ANY) => Ok(Self::WALL),
            (true, _) | (false, Label::WALL) => Err(GoalError::OtherWalls(RowAndColumn::of(size, cell))),
            _ => kind_of(label),
        };
        let wanted = goal.labels().enumerate().map(wanted_in).collect::<Result<_, _>>()?;

        let variant = Self { size, kinds, wanted, blank: board.blank(), labels, costs };
        let [supply, demand] = variant.supply_and_demand();
        match (0..supply.len()).find(|&kind| demand[kind] > supply[kind]) {
            Some(kind) => Err(GoalError::Lacking {
                tile: Label(variant.labels[kind]),
                in_goal: demand[kind] as usize,
                on_board: supply[kind] as usize,
            }),
            None => Ok(variant),
        }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// For each cell, the kind that it holds.
    #[inline]
    pub fn kinds(&self) -> &[u32] {
        &self.kinds
    }

    /// For each cell, the kind that the goal has there.
    #[inline]
    pub fn wanted(&self) -> &[u32] {
        &self.wanted
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The blank's cell in the goal, if that names it.
    pub fn blank_home(&self) -> Option<usize> {
        self.wanted.iter().position(|&kind| kind == Self::BLANK)
    }

    /// For each kind, the blank's included, its [label](Label).
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The number of kinds, the blank's included.
    pub fn kind_count(&self) -> usize {
        self.labels.len()
    }

    /// Whether tiles have costs of their own.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// What it costs to slide a tile of this kind by one cell.
    #[inline]
    pub fn cost(&self, kind: u32) -> u32 {
        self.costs.as_ref().map_or(1, |costs| costs[kind as usize])
    }

    /// Whether any cell is a wall.
    pub fn has_walls(&self) -> bool {
        self.kinds.contains(&Self::WALL)
    }

    /// For each kind, how many tiles the board has, and how many cells the goal has for them.
    pub fn supply_and_demand(&self) -> [Vec<u32>; 2] {
        [&self.kinds, &self.wanted].map(|kinds| {
            let mut counts = vec![0; self.kind_count()];
            kinds.iter().filter(|&&kind| kind < Self::ANY).for_each(|&kind| counts[kind as usize] += 1);
            counts
        })
    }

    /// The legal moves with the blank in a cell, each with the blank's next cell, in the order of [`Move::ALL`].
    #[inline]
    pub fn moves_from(&self, blank: usize) -> impl Iterator<Item = (Move, usize)> + '_ {
        self.size.moves_from(blank).filter(|&(_, cell)| self.kinds[cell] != Self::WALL)
    }

    /// The same, a bit for each by its number.
    pub fn legal_moves(&self, blank: usize) -> u8 {
        self.moves_from(blank).map(|(step, _)| 1 << step as u8).sum()
    }

    /// Whether a cell would be content with this kind.
    #[inline]
    pub fn accepts(&self, cell: usize, kind: u32) -> bool {
        self.wanted[cell] == kind || self.wanted[cell] == Self::ANY
    }

    /// Whether the board matches its goal.
    pub fn is_solved(&self) -> bool {
        self.kinds.iter().enumerate().all(|(cell, &kind)| self.accepts(cell, kind))
    }

    /// Makes a legal move, and returns the kind that slid.
    #[inline]
    pub fn slide(&mut self, step: Move) -> u32 {
        let to = self.blank;
        self.blank = to.wrapping_add_signed(self.size.blank_offset(step));
        self.kinds.swap(self.blank, to);
        self.kinds[to]
    }

    /// The same task after some legal moves.
    #[must_use]
    pub fn after(&self, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut after = self.clone();
        for step in moves {
            after.slide(step);
        }
        after
    }

    /// What some legal moves cost.
    pub fn cost_of(&self, moves: impl IntoIterator<Item = Move>) -> u64 {
        let mut board = self.clone();
        moves.into_iter().map(|step| u64::from(self.cost(board.slide(step)))).sum()
    }

    /// The same tiles, with other cells or another goal. A cell that has become a wall must be one in both lists, and
    /// each wanted tile must be there.
    #[must_use]
    pub fn rearranged(&self, kinds: Vec<u32>, wanted: Vec<u32>) -> Self {
        let blank = kinds.iter().position(|&kind| kind == Self::BLANK).expect("there is a blank");
        Self { size: self.size, kinds, wanted, blank, labels: self.labels.clone(), costs: self.costs.clone() }
    }

    /// The same task with more walls, in cells other than the blank's. It may no longer be solvable.
    #[must_use]
    pub fn walled(&self, is_wall: impl Fn(usize) -> bool) -> Self {
        let [kinds, wanted] = [&self.kinds, &self.wanted].map(|kinds| {
            kinds.iter().enumerate().map(|(cell, &kind)| if is_wall(cell) { Self::WALL } else { kind }).collect()
        });
        self.rearranged(kinds, wanted)
    }

    /// The same task with the fewest kinds: tiles that the goal does not ask for are alike, unless their costs differ.
    /// A search then meets far fewer boards. Kinds are renumbered, and those that are absent dropped.
    fn simplified(&self) -> Self {
        let [supply, demand] = self.supply_and_demand();
        let mut renamed = vec![0; self.kind_count()];
        let mut kept = vec![Self::BLANK];
        let mut unwanted_by_cost = std::collections::HashMap::new();
        for kind in (1..self.kind_count() as u32).filter(|&kind| supply[kind as usize] > 0) {
            let next = kept.len() as u32;
            let is_wanted = demand[kind as usize] > 0;
            renamed[kind as usize] =
                if is_wanted { next } else { *unwanted_by_cost.entry(self.cost(kind)).or_insert(next) };
            if renamed[kind as usize] == next {
                kept.push(kind);
            }
        }
        let rename = |kinds: &[u32]| kinds.iter().map(|&kind| *renamed.get(kind as usize).unwrap_or(&kind)).collect();
        let keep = |by_kind: &Vec<u32>| kept.iter().map(|&kind| by_kind[kind as usize]).collect();
        Self {
            kinds: rename(&self.kinds),
            wanted: rename(&self.wanted),
            labels: keep(&self.labels),
            costs: self.costs.as_ref().map(keep),
            ..*self
        }
    }

    /// The ordinary puzzle that has the same solutions, if there is one, as there is for distinct letters. It knows
    /// nothing of costs.
    pub fn as_puzzle(&self) -> Option<Puzzle> {
        let cells = self.size.cells();
        let open = self.wanted.iter().filter(|&&kind| kind == Self::ANY).count();
        if self.kind_count() != cells || open > 1 || self.has_walls() {
            return None;
        }
        // With one `?`, one kind is not asked for, and must end there.
        let mut home_of_kind = vec![self.wanted.iter().position(|&kind| kind == Self::ANY).unwrap_or(0) as u32; cells];
        for (cell, &kind) in self.wanted.iter().enumerate().filter(|&(_, &kind)| kind != Self::ANY) {
            home_of_kind[kind as usize] = cell as u32;
        }
        let homes = self.kinds.iter().map(|&kind| home_of_kind[kind as usize]).collect();
        Some(Puzzle::of_homes(self.size, homes, self.blank))
    }
}
