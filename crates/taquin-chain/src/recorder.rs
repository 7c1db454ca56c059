//! Follows one chain of a sample, and writes down its draws.

use taquin_core::Board;

use crate::Landscape;
use crate::plain::Run;
use crate::replicas::Replicas;

/// Where one chain's draws go. Each slice is as long as its draws need, and `tiles` is empty if boards are not wanted.
pub(crate) struct Page<'a> {
    pub energies: &'a mut [f64],
    pub accepted: &'a mut [bool],
    pub tiles: &'a mut [u32],
    /// As [`Replicas::swaps`], when the last draw is made.
    pub swaps: &'a mut [[u64; 2]],
}

/// It keeps a board of its own, since an engine shows it only where the blank goes.
pub(crate) struct Recorder<'a> {
    goal: &'a Board,
    /// It is [rounded](Landscape::rounded). Replicas know their own energies, and need none.
    landscape: Option<&'a Landscape>,
    page: Page<'a>,
    thin: u64,
    draws: usize,
    steps: u64,
    /// The step after which the next draw is made.
    next_draw: u64,
    /// Whether steps have been skipped, so that the next three are out of date.
    is_stale: bool,
    homes: Vec<u32>,
    blank: usize,
    energy: f64,
}

impl<'a> Recorder<'a> {
    pub fn new(goal: &'a Board, landscape: Option<&'a Landscape>, page: Page<'a>, burn_in: u64, thin: u64) -> Self {
        let next_draw = burn_in + thin;
        let homes = Vec::new();
        Self {
            goal,
            landscape,
            page,
            thin,
            draws: 0,
            steps: 0,
            next_draw,
            is_stale: true,
            homes,
            blank: 0,
            energy: 0.0,
        }
    }

    /// The blank's cell, unless it is stale.
    pub fn blank(&self) -> usize {
        self.blank
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Passes over so many steps, unless one of them is a draw. Returns whether it did.
    #[inline(always)]
    pub fn skip(&mut self, steps: u64) -> bool {
        let is_skipped = self.steps + steps < self.next_draw;
        if is_skipped {
            self.steps += steps;
            self.is_stale = true;
        }
        is_skipped
    }

    /// Takes up the board of a try that has made as many steps as this has seen.
    pub fn catch_up(&mut self, run: &Run) {
        if let Some(landscape) = self.landscape.filter(|_| self.is_stale) {
            self.homes.clone_from(&run.homes);
            self.blank = run.at.blank;
            self.energy = landscape.energy_of(&self.homes, self.blank);
            self.is_stale = false;
        }
    }

    /// Follows a step that leaves the blank in this cell.
    #[inline(always)]
    pub fn step(&mut self, cell: usize) {
        let is_accepted = cell != self.blank;
        if let Some(landscape) = self.landscape
            && is_accepted
        {
            self.energy += landscape.rise(&self.homes, self.blank, cell);
            self.homes[self.blank] = self.homes[cell];
            self.blank = cell;
        }
        self.steps += 1;
        if self.steps == self.next_draw {
            write(&mut self.page, self.draws, self.goal, (&self.homes, self.blank), self.energy, is_accepted);
            self.draws += 1;
            self.next_draw += self.thin;
        }
    }

    /// Follows a sweep, after which the try has taken so many steps. Each draw among them is of the coldest replica.
    #[inline]
    pub fn sweep(&mut self, replicas: &Replicas, steps: u64) {
        let cold = replicas.coldest();
        while self.next_draw <= steps {
            let board = (&cold.homes[..], cold.at.blank);
            write(&mut self.page, self.draws, self.goal, board, cold.energy, replicas.cold_was_accepted);
            self.draws += 1;
            self.next_draw += self.thin;
        }
        if self.draws == self.page.energies.len() {
            self.page.swaps.copy_from_slice(&replicas.swaps);
        }
    }
}

#[inline(always)]
fn write(page: &mut Page<'_>, draw: usize, goal: &Board, (homes, blank): (&[u32], usize), energy: f64, accepted: bool) {
    page.energies[draw] = energy;
    page.accepted[draw] = accepted;
    if !page.tiles.is_empty() {
        let tiles = &mut page.tiles[draw * homes.len()..][..homes.len()];
        for (tile, &home) in tiles.iter_mut().zip(homes) {
            *tile = goal.tiles()[home as usize];
        }
        tiles[blank] = 0;
    }
}
