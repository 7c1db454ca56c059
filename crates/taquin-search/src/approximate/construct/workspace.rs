//! A board being solved, with the moves made so far.

use taquin_core::{Budget, Halt, Move, Moves, Progress, Size};

use crate::position::Position;

/// The budget is consulted once in so many moves, about.
const MOVES_PER_POLL: usize = 1 << 18;

/// [`Moves`] holds a move in two bits.
pub(super) const MOVES_PER_BYTE: usize = 4;

/// Why not even one solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The budget halted the work.
    Halted(Halt),
    /// Its moves would not fit in the memory allowed.
    OutOfMemory,
}

/// A tile's home as `row << 16 | column`, so that neither takes a division to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Home(pub u32);

impl Home {
    #[inline(always)]
    pub fn new(row: usize, column: usize) -> Self {
        Self((row << 16 | column) as u32)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize >> 16
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        self.0 as usize & 0xffff
    }

    /// Its number on a board so wide.
    #[inline(always)]
    pub fn cell(self, width: usize) -> usize {
        self.row() * width + self.column()
    }
}

pub(super) struct Workspace<'a> {
    pub width: usize,
    pub height: usize,
    /// For each cell, the home of what is in it.
    pub homes: Vec<Home>,
    pub blank: usize,
    /// Where it was before the last move, if there is one. Comparing cells is quicker than unpacking that move.
    last_blank: usize,
    pub moves: Moves,
    /// The most bytes that the moves may take.
    memory: usize,
    budget: &'a Budget,
    /// The number of moves at which the limits are next checked.
    next_poll: usize,
}

impl<'a> Workspace<'a> {
    pub fn new(start: &Position, memory: usize, budget: &'a Budget) -> Self {
        let size = start.shape.size;
        let packed = |&home: &u32| {
            let (row, column) = size.row_and_column(home as usize);
            Home::new(row, column)
        };
        Self {
            width: size.width(),
            height: size.height(),
            homes: start.homes.iter().map(packed).collect(),
            blank: start.blank,
            last_blank: usize::MAX,
            moves: Moves::new(),
            memory,
            budget,
            next_poll: MOVES_PER_POLL,
        }
    }

    /// Moves the blank to a cell next to it.
    #[inline(always)]
    pub fn step_to(&mut self, target: usize) {
        if target == self.last_blank {
            self.take_back();
        } else {
            self.moves.push(Move::of_blank(self.blank, target, self.width));
            self.last_blank = self.blank;
        }
        self.homes.swap(self.blank, target);
        self.blank = target;
    }

    /// Drops the last move, which the next would undo.
    #[cold]
    fn take_back(&mut self) {
        self.moves.truncate(self.moves.len() - 1);
        let size = Size::new(self.width, self.height).expect("it is the board's");
        let before = self.moves.iter().next_back().and_then(|step| size.blank_after(self.last_blank, step.opposite()));
        self.last_blank = before.unwrap_or(usize::MAX);
    }

    /// Reports progress and checks the limits, if that is due.
    pub fn poll(&mut self) -> Result<(), Shortfall> {
        if self.moves.len() < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.moves.len() + MOVES_PER_POLL;
        self.budget.report(Progress::Moves { made: self.moves.len() as u64 });
        if self.moves.len() / MOVES_PER_BYTE > self.memory {
            return Err(Shortfall::OutOfMemory);
        }
        match self.budget.halt() {
            Some(halt) => Err(Shortfall::Halted(halt)),
            None => Ok(()),
        }
    }
}
