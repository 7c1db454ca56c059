//! Builds a table by a breadth-first search over its entries, two moves at a step: along the row, then the column.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use taquin_core::{Budget, Progress, on_threads};

use super::{Labelling, Ranking, Slide, order};
use crate::memory::{Pages, Scratch, prefetch};

const UNSEEN: u8 = u8::MAX;

/// Below so many entries, threads cost more than they save.
const SMALL: usize = 1 << 18;

/// A move along a column, from one cell of a row.
struct Exit {
    blank: usize,
    slide: Slide,
    target: usize,
    /// The first entry with the blank in the target's row.
    first_entry: usize,
}

impl Exit {
    /// The entry that it leads to, from these labels in order.
    #[inline(always)]
    fn entry(&self, ranking: &Ranking, labels: u32) -> usize {
        let below = (1 << (2 * self.blank)) - 1;
        let board = labels & below | (labels & !below) << 2;
        self.first_entry + ranking.rank(order(self.slide.apply(board.into()) as u32, self.target))
    }
}

/// One thread's part in finding the entries two past `distance`.
struct Step<'a> {
    table: &'a [AtomicU8],
    ranking: &'a Ranking,
    distance: u8,
    is_late: bool,
    places: Vec<u16>,
    neighbours: Vec<u32>,
}

impl Step<'_> {
    /// Works on a run of entries, given the labels of each. Returns how many are at `distance`.
    fn take(&mut self, entries: &[AtomicU8], exits: &[Exit], labels: impl Fn(usize) -> u32) -> usize {
        let Self { table, ranking, distance, is_late, .. } = *self;
        let (sought, mut count, mut chosen) = (if is_late { UNSEEN } else { distance }, 0, 0);
        self.places.resize(entries.len(), 0);
        for (place, own) in (0..).zip(entries.iter().map(|entry| entry.load(Relaxed))) {
            self.places[chosen] = place;
            (count, chosen) = (count + usize::from(own == distance), chosen + usize::from(own == sought));
        }
        // An exit at a time: neighbours by one exit lie close together, and are all prefetched before any is read.
        for exit in exits {
            self.neighbours.clear();
            let neighbours = self.places[..chosen].iter().map(|&place| exit.entry(ranking, labels(place.into())));
            self.neighbours.extend(neighbours.inspect(|&entry| prefetch(table, entry)).map(|entry| entry as u32));
            let neighbours = self.neighbours.iter().map(|&entry| &table[entry as usize]);
            if !is_late {
                // All threads write the same value to any one entry, so none can undo another's.
                neighbours.for_each(|entry| entry.store(entry.load(Relaxed).min(distance + 2), Relaxed));
                continue;
            }
            chosen = 0;
            for (index, neighbour) in neighbours.enumerate() {
                let (place, is_met) = (self.places[index], neighbour.load(Relaxed) == distance);
                entries[usize::from(place)].store(if is_met { distance + 2 } else { UNSEEN }, Relaxed);
                self.places[chosen] = place;
                chosen += usize::from(!is_met);
            }
        }
        count
    }
}

/// `None` if the budget halts the work, or there is no memory.
pub(crate) fn build(labelling: Labelling, ranking: &Ranking, budget: &Budget) -> Option<Pages> {
    let (size, home, total) = (labelling.view.size, labelling.view.home, labelling.entries());
    let exits_of = |row: usize| {
        let rows = (0..size.height()).filter(move |&other| other != row);
        let exit = |(column, to): (usize, usize)| {
            let (blank, target) = (row * size.width() + column, to * size.width() + column);
            Exit { blank, slide: Slide::new(size, blank, target, 2), target, first_entry: to * ranking.count() }
        };
        (0..size.width()).flat_map(|column| rows.clone().map(move |to| (column, to))).map(exit).collect::<Vec<_>>()
    };
    let exits: Vec<Vec<Exit>> = (0..size.height()).map(exits_of).collect();
    let mut scratch = Scratch::zeroed(total).ok()?;
    scratch.bytes().fill(UNSEEN);

    // The last move may be along a column, with none along a row after it.
    let (goal, goal_row) = (order(labelling.labels, home), home / size.width());
    scratch.bytes()[goal_row * ranking.count() + ranking.rank(goal)] = 0;
    for exit in exits[goal_row].iter().filter(|exit| exit.blank == home) {
        scratch.bytes()[exit.entry(ranking, goal)] = 1;
    }
    let table: &[AtomicU8] = scratch.atomic();
    let (runs, mut done, mut last_two) = (ranking.runs(), 0, [1; 2]);
    for distance in 0..UNSEEN - 2 {
        // Late on, few entries are unseen, and it is quicker for each to look for a neighbour than the other way round.
        let is_late = total - done < 5 * last_two[0];
        let (next, found) = (AtomicUsize::new(0), AtomicUsize::new(0));
        on_threads(if total < SMALL { 1 } else { budget.threads() }, || {
            let mut step = Step { table, ranking, distance, is_late, places: Vec::new(), neighbours: Vec::new() };
            while let Some(runs) = runs.chunks(16).nth(next.fetch_add(1, Relaxed)).filter(|_| budget.halt().is_none()) {
                let mut count = 0;
                for (row, exits) in exits.iter().enumerate() {
                    for &(first, high, lows) in runs {
                        let entries = &table[row * ranking.count() + first..][..lows.len()];
                        count += step.take(entries, exits, |place| high | u32::from(lows[place]));
                    }
                }
                found.fetch_add(count, Relaxed);
            }
        });
        budget.halt().is_none().then_some(())?;
        last_two = [last_two[1], found.into_inner()];
        done += last_two[1];
        budget.report(Progress::Table { done: done as u64, total: total as u64 });
        if done == total || last_two == [0; 2] {
            break;
        }
    }
    scratch.finish().ok()
}
