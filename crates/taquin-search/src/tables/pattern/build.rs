//! Fills a table by breadth-first search, a word of 24 orders at a time.
//!
//! It works on the table transposed, with each group's orders side by side. A move changes the parity of the occupied
//! cells' colours, so the groups are *even* or *odd*, and here the even ones come first.
//!
//! Each layer lies wholly in the even groups or wholly in the odd, so one array holds the last two. A group of the new
//! layer gathers what its neighbours hold, less what it held two layers ago: in a bipartite graph nothing older can be
//! next to the last layer, so no record of all visited states is needed. Groups only gather, so threads never write to
//! the same place.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch, prelude::*};
use taquin_core::{Budget, Progress, on_threads};

use super::layout::all_sets;
use super::order::{self, MAX_TILES, Twists, WORD, orders};
use super::transpose::transposed;
use super::{Layout, Pattern, members};
use crate::memory::{Pages, Scratch};

/// The words that a thread takes at a time.
const WORDS_PER_TASK: usize = 1 << 16;

/// A tile's move into a group from another.
#[derive(Clone, Copy)]
struct Slide {
    /// Counted among the groups of its own parity.
    source: u32,
    /// The index in [`Graph::rotations`], or 0 if the order is kept.
    rotation: u8,
}

struct Graph {
    /// For each of the layout's groups, its number here.
    numbers: Vec<u32>,
    evens: usize,
    /// The slides into group `g` are `slides[starts[g]..starts[g + 1]]`.
    starts: Vec<u32>,
    slides: Vec<Slide>,
    rotations: Vec<Vec<(u16, u8)>>,
    twists: Twists,
}

impl Graph {
    fn new(pattern: Pattern, layout: &Layout, budget: &Budget) -> Option<Self> {
        let grid = &layout.grid;
        let mut groups = vec![(0, 0); layout.groups];
        for occupied in all_sets(pattern.size.cells(), layout.tiles) {
            for region in grid.regions(occupied) {
                groups[layout.group(occupied, region.trailing_zeros() as usize)] = (occupied, region);
            }
        }
        let evens = groups.iter().filter(|&&(occupied, _)| !grid.is_odd(occupied)).count();
        let mut next = [0, evens as u32];
        let number = |&(occupied, _): &(u64, u64)| {
            let next = &mut next[usize::from(grid.is_odd(occupied))];
            std::mem::replace(next, *next + 1)
        };
        let numbers: Vec<u32> = groups.iter().map(number).collect();
        groups.sort_by_key(|&(occupied, _)| grid.is_odd(occupied));
        let (mut starts, mut slides, mut rotations) = (vec![0], Vec::new(), vec![Vec::new(); MAX_TILES * MAX_TILES]);
        for (group, (occupied, region)) in groups.into_iter().enumerate() {
            if group % 4096 == 0 && budget.halt().is_some() {
                return None;
            }
            for to in members(grid.around(region) & occupied) {
                for from in members(grid.around(1 << to) & region) {
                    let before = occupied ^ 1 << to ^ 1 << from;
                    let slot = |set: u64, cell: usize| (set & ((1 << cell) - 1)).count_ones() as u8;
                    let (from_slot, to_slot) = (slot(before, from), slot(occupied, to));
                    let rotation = if from_slot == to_slot { 0 } else { from_slot * MAX_TILES as u8 + to_slot };
                    if rotation != 0 && rotations[usize::from(rotation)].is_empty() {
                        rotations[usize::from(rotation)] = order::rotation(layout.tiles, from_slot, to_slot);
                    }
                    let first_source = if group < evens { evens as u32 } else { 0 };
                    slides.push(Slide { source: numbers[layout.group(before, to)] - first_source, rotation });
                }
            }
            starts.push(slides.len() as u32);
        }
        Some(Self { numbers, evens, starts, slides, rotations, twists: Twists::new() })
    }
}

/// The groups of one parity, or a run of them.
struct Half<'a> {
    first_group: usize,
    /// The latest layer in these groups: a word in each `u32`.
    layer: &'a mut [u32],
    /// For each group, a bit for each of its words that is not empty.
    marks: &'a mut [u64],
    /// For each group, whether any is not.
    active: &'a mut [bool],
    bits: &'a mut [u8],
}

/// What a layer is made from.
struct Step<'a> {
    graph: &'a Graph,
    source: &'a Half<'a>,
    words: usize,
    sets_bit: bool,
}

impl Step<'_> {
    /// Advances a run of groups by two layers, and returns how many states are new.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, run: Half<'_>) -> u64 {
        let (words, marks_per_group, mut found) = (self.words, self.words.div_ceil(64), 0);
        let mut gathered = vec![0; marks_per_group * 64];
        for (index, active) in run.active.iter_mut().enumerate() {
            if !self.gather(run.first_group + index, &mut gathered[..words]) && !*active {
                continue;
            }
            let layer = &mut run.layer[index * words..][..words];
            for (new, old) in gathered.iter_mut().zip(layer.iter_mut()) {
                *new &= !*old;
                *old = *new;
            }
            let before = found;
            let marks = &mut run.marks[index * marks_per_group..][..marks_per_group];
            for (mark, block) in marks.iter_mut().zip(gathered.as_chunks_mut::<64>().0) {
                *mark = 0;
                for first in (0..words.min(64)).step_by(S::u32s::LEN) {
                    let place = &mut block[first..first + S::u32s::LEN];
                    *mark |= S::u32s::from_slice(simd, place).simd_ne(0).to_bitmask() << first;
                    S::u32s::splat(simd, 0).store_slice(place);
                }
            }
            found += u64::from(layer.iter().map(|word| word.count_ones()).sum::<u32>());
            *active = found > before;
            if self.sets_bit && *active {
                let bits = run.bits[index * words * 3..][..words * 3].as_chunks_mut::<3>().0;
                for_each_marked(marks, |word| {
                    bits[word].iter_mut().zip(layer[word].to_le_bytes()).for_each(|(byte, new)| *byte |= new);
                });
            }
        }
        found
    }

    /// Adds to `gathered` every state that the last layer reaches in a group. Returns whether there was any.
    #[inline(always)]
    fn gather(&self, group: usize, gathered: &mut [u32]) -> bool {
        let (graph, words, marks_per_group) = (self.graph, self.words, self.words.div_ceil(64));
        let mut any = false;
        for slide in &graph.slides[graph.starts[group] as usize..graph.starts[group + 1] as usize] {
            let source = slide.source as usize;
            if !self.source.active[source] {
                continue;
            }
            any = true;
            let layer = &self.source.layer[source * words..][..words];
            if slide.rotation == 0 {
                gathered.iter_mut().zip(layer).for_each(|(gathered, word)| *gathered |= word);
            } else {
                let rotation = &graph.rotations[usize::from(slide.rotation)][..words];
                for_each_marked(&self.source.marks[source * marks_per_group..][..marks_per_group], |word| {
                    let (image, twist) = rotation[word];
                    gathered[usize::from(image)] |= graph.twists.apply(twist, layer[word]);
                });
            }
        }
        any
    }
}

#[inline(always)]
fn for_each_marked(marks: &[u64], mut visit: impl FnMut(usize)) {
    for (block, &mark) in marks.iter().enumerate() {
        for word in members(mark) {
            visit(block * 64 + word);
        }
    }
}

impl Half<'_> {
    fn runs(&mut self, words: usize) -> impl Iterator<Item = Half<'_>> {
        let groups = (WORDS_PER_TASK / words).min(4096);
        let layers = self.layer.chunks_mut(groups * words).zip(self.marks.chunks_mut(groups * words.div_ceil(64)));
        let rest = self.active.chunks_mut(groups).zip(self.bits.chunks_mut(groups * words * 3));
        let runs = (self.first_group..).step_by(groups).zip(layers.zip(rest));
        runs.map(|(first_group, ((layer, marks), (active, bits)))| Half { first_group, layer, marks, active, bits })
    }
}

/// The bits of a pattern's table. `None` if the budget halts the work, or the system refuses the memory.
pub(crate) fn build(pattern: Pattern, layout: &Layout, budget: &Budget) -> Option<Pages> {
    let graph = Graph::new(pattern, layout, budget)?;
    let mut by_group = search(pattern, layout, &graph, budget)?;
    transposed(by_group.bytes(), &graph.numbers, budget)
}

/// Each group's bits in turn.
fn search(pattern: Pattern, layout: &Layout, graph: &Graph, budget: &Budget) -> Option<Scratch> {
    let (words, evens) = (orders(layout.tiles) / WORD, graph.evens);
    let mut bits = Scratch::zeroed(layout.groups * words * 3).ok()?;
    let mut layers = Scratch::zeroed(layout.groups * words * 4).ok()?;
    let (mut marks, mut active) = (vec![0; layout.groups * words.div_ceil(64)], vec![false; layout.groups]);
    let layers: &mut [u32] = bytemuck::cast_slice_mut(layers.bytes());

    let goal = graph.numbers[layout.group(pattern.homes, pattern.blank_region.trailing_zeros() as usize)] as usize;
    (layers[goal * words], marks[goal * words.div_ceil(64)], active[goal]) = (1, 1, true);
    let (layers, marks) = (layers.split_at_mut(evens * words), marks.split_at_mut(evens * words.div_ceil(64)));
    let (active, halves) = (active.split_at_mut(evens), bits.bytes().split_at_mut(evens * words * 3));
    let even = Half { first_group: 0, layer: layers.0, marks: marks.0, active: active.0, bits: halves.0 };
    let odd = Half { first_group: evens, layer: layers.1, marks: marks.1, active: active.1, bits: halves.1 };
    let (mut source, mut target) = if goal < evens { (even, odd) } else { (odd, even) };

    let level = budget.instructions().level().unwrap_or(Level::baseline());
    let threads = budget.threads().min((evens * words).div_ceil(WORDS_PER_TASK));
    let (done, total) = (AtomicU64::new(1), (layout.groups * words * WORD) as u64);
    for distance in 1_u32.. {
        let before = done.load(Ordering::Relaxed);
        let step = Step { graph, source: &source, words, sets_bit: distance & 2 != 0 };
        let runs = Mutex::new(target.runs(words));
        on_threads(threads, || {
            let next_run = || runs.lock().expect("no worker panicked").next().filter(|_| budget.halt().is_none());
            while let Some(run) = next_run() {
                let found = dispatch!(level, simd => step.advance(simd, run));
                budget.report(Progress::Table { done: done.fetch_add(found, Ordering::Relaxed) + found, total });
            }
        });
        drop(runs);
        if budget.halt().is_some() {
            return None;
        }
        if done.load(Ordering::Relaxed) == before {
            break;
        }
        std::mem::swap(&mut source, &mut target);
    }
    Some(bits)
}
