//! Builds a table by a breadth-first search over its entries, two moves at a step: along the row, then the column.
//!
//! The search is *direction-optimising*. At first the entries of the last layer mark their neighbours. Once few entries
//! are unseen, it is quicker for each of those to look for a neighbour in the last layer.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use taquin_core::{Budget, Progress, Size, on_threads};

use super::labelling::Labelling;
use super::packed::{Slide, with_blank, without_blank};
use super::ranking::{Block, Ranking};
use crate::memory::{Pages, Scratch, prefetch};

/// The byte of an entry that has no distance yet. It is above every distance, so that `min` replaces it.
const UNSEEN: u8 = u8::MAX;

/// Below so many entries, threads cost more than they save.
const MIN_SHARED_ENTRIES: usize = 1 << 18;

const BLOCKS_PER_TASK: usize = 16;

/// A move of the blank along a column.
struct ColumnMove {
    blank: usize,
    slide: Slide,
    target: usize,
    /// The first entry with the blank in the target's row.
    first_entry: usize,
}

impl ColumnMove {
    /// Every such move from any cell of a row.
    fn all_from(size: Size, row: usize, ranking: &Ranking) -> Vec<Self> {
        let mut moves = Vec::new();
        for column in 0..size.width() {
            for target_row in (0..size.height()).filter(|&other| other != row) {
                let blank = row * size.width() + column;
                let target = target_row * size.width() + column;
                let slide = Slide::of_labels(size, blank, target);
                moves.push(Self { blank, slide, target, first_entry: target_row * ranking.count() });
            }
        }
        moves
    }

    /// The entry that it leads to, from this order of the labels.
    #[inline(always)]
    fn entry(&self, ranking: &Ranking, order: u32) -> usize {
        let before = with_blank(order, self.blank);
        let after = self.slide.apply(before.into()) as u32;
        self.first_entry + ranking.rank(without_blank(after, self.target))
    }
}

/// One thread's part in finding the entries two past `distance`.
struct Worker<'a> {
    table: &'a [AtomicU8],
    ranking: &'a Ranking,
    distance: u8,
    /// Whether unseen entries look for the last layer, rather than the other way round.
    is_bottom_up: bool,
    /// Scratch space: the places in a block of the entries being worked on, and a neighbour of each.
    places: Vec<u16>,
    neighbours: Vec<u32>,
}

impl Worker<'_> {
    /// Works on a block of entries, given the order that each stands for. Returns how many are at `distance`.
    fn advance(&mut self, entries: &[AtomicU8], moves: &[ColumnMove], order_at: impl Fn(usize) -> u32) -> usize {
        let Self { table, ranking, distance, is_bottom_up, .. } = *self;

        // 1. List the entries to work on. Each place is written, and kept by counting it, to spare a branch.
        let sought = if is_bottom_up { UNSEEN } else { distance };
        let mut at_distance = 0;
        let mut listed = 0;
        self.places.resize(entries.len(), 0);
        for (place, value) in (0..).zip(entries.iter().map(|entry| entry.load(Relaxed))) {
            self.places[listed] = place;
            at_distance += usize::from(value == distance);
            listed += usize::from(value == sought);
        }

        for column_move in moves {
            // 2. Find their neighbours by one move. These lie close together, and are all prefetched before any is read.
            self.neighbours.clear();
            self.neighbours.extend(self.places[..listed].iter().map(|&place| {
                let neighbour = column_move.entry(ranking, order_at(place.into()));
                prefetch(table, neighbour);
                neighbour as u32
            }));
            let neighbours = self.neighbours.iter().map(|&entry| &table[entry as usize]);

            if is_bottom_up {
                // 3a. An entry whose neighbour is in the last layer gets its distance, and leaves the list.
                listed = 0;
                for (index, neighbour) in neighbours.enumerate() {
                    let place = self.places[index];
                    let is_reached = neighbour.load(Relaxed) == distance;
                    entries[usize::from(place)].store(if is_reached { distance + 2 } else { UNSEEN }, Relaxed);
                    self.places[listed] = place;
                    listed += usize::from(!is_reached);
                }
            } else {
                // 3b. Mark the neighbours. All threads write the same value to any one entry, so none undoes another's.
                for neighbour in neighbours {
                    neighbour.store(neighbour.load(Relaxed).min(distance + 2), Relaxed);
                }
            }
        }
        at_distance
    }
}

/// The distances of a labelling's table. `None` if the budget halts the work, or the system refuses the memory.
pub(crate) fn build(labelling: Labelling, ranking: &Ranking, budget: &Budget) -> Option<Pages> {
    let size = labelling.view.size;
    let home = labelling.view.home;
    let total = labelling.entries();
    let moves_by_row: Vec<_> = (0..size.height()).map(|row| ColumnMove::all_from(size, row, ranking)).collect();
    let mut scratch = Scratch::zeroed(total).ok()?;
    scratch.bytes().fill(UNSEEN);

    // The last move may be along a column, with none along a row after it. So odd distances have a start of their own.
    let goal = without_blank(labelling.labels, home);
    let goal_row = home / size.width();
    scratch.bytes()[goal_row * ranking.count() + ranking.rank(goal)] = 0;
    for last_move in moves_by_row[goal_row].iter().filter(|column_move| column_move.blank == home) {
        scratch.bytes()[last_move.entry(ranking, goal)] = 1;
    }

    let table: &[AtomicU8] = scratch.atomic();
    let blocks = ranking.blocks();
    let threads = if total < MIN_SHARED_ENTRIES { 1 } else { budget.threads() };
    let mut done = 0;
    // The sizes of the last two layers, the older first.
    let mut layer_sizes = [1; 2];
    for distance in 0..UNSEEN - 2 {
        let is_bottom_up = total - done < 5 * layer_sizes[0];
        let next_task = AtomicUsize::new(0);
        let layer_size = AtomicUsize::new(0);
        on_threads(threads, || {
            let mut worker =
                Worker { table, ranking, distance, is_bottom_up, places: Vec::new(), neighbours: Vec::new() };
            while let Some(task) = blocks.chunks(BLOCKS_PER_TASK).nth(next_task.fetch_add(1, Relaxed))
                && budget.halt().is_none()
            {
                let mut count = 0;
                for (row, moves) in moves_by_row.iter().enumerate() {
                    for &Block { first_rank, high, lows } in task {
                        let entries = &table[row * ranking.count() + first_rank..][..lows.len()];
                        count += worker.advance(entries, moves, |place| high | u32::from(lows[place]));
                    }
                }
                layer_size.fetch_add(count, Relaxed);
            }
        });
        if budget.halt().is_some() {
            return None;
        }
        layer_sizes = [layer_sizes[1], layer_size.into_inner()];
        done += layer_sizes[1];
        budget.report(Progress::Table { done: done as u64, total: total as u64 });
        if done == total || layer_sizes == [0; 2] {
            break;
        }
    }
    scratch.finish().ok()
}
