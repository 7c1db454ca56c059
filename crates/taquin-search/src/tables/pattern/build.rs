//! Fills a table by breadth-first search, a word of 24 orders at a time.
//!
//! It works on the table transposed, with each group's orders side by side, and with groups numbered as in [`Graph`].
//!
//! Each layer lies wholly in the even groups or wholly in the odd, so one array holds the last two. A group of the new
//! layer gathers what its neighbours hold, less what it held two layers ago: in a bipartite graph nothing older can be
//! next to the last layer, so no record of all visited states is needed. Groups only gather, so threads never write to
//! the same place.

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch, prelude::*};
use taquin_core::{Budget, Progress, on_threads};

use super::graph::Graph;
use super::layout::Layout;
use super::order::{WORD, orders};
use super::table::Pattern;
use super::transpose::transposed;
use crate::bits::members;
use crate::memory::{Pages, Scratch};
use crate::tasks::TaskQueue;

/// The most words, and the most groups, that a thread takes at a time.
const WORDS_PER_TASK: usize = 1 << 16;
const GROUPS_PER_TASK: usize = 4096;

/// The bytes of a word in the table.
const WORD_BYTES: usize = WORD / 8;

/// The state of the search in some consecutive groups of one parity.
struct Groups<'a> {
    first_group: usize,
    /// The latest layer in these groups: a word in each `u32`.
    layer: &'a mut [u32],
    /// For each group, a bit for each of its words that is not empty in that layer.
    marks: &'a mut [u64],
    /// For each group, whether any of its words is marked.
    active: &'a mut [bool],
    /// Their part of the table.
    bits: &'a mut [u8],
}

impl Groups<'_> {
    /// Splits them into tasks, given the words in a group.
    fn tasks(&mut self, words: usize) -> impl Iterator<Item = Groups<'_>> {
        let groups = (WORDS_PER_TASK / words).min(GROUPS_PER_TASK);
        let first_groups = (self.first_group..).step_by(groups);
        let layers = self.layer.chunks_mut(groups * words);
        let marks = self.marks.chunks_mut(groups * words.div_ceil(64));
        let active = self.active.chunks_mut(groups);
        let bits = self.bits.chunks_mut(groups * words * WORD_BYTES);
        let chunks = first_groups.zip(layers).zip(marks).zip(active).zip(bits);
        chunks.map(|((((first_group, layer), marks), active), bits)| Groups { first_group, layer, marks, active, bits })
    }
}

/// What a layer is made from.
struct Step<'a> {
    graph: &'a Graph,
    /// All the groups of the other parity, which hold the layer before.
    source: &'a Groups<'a>,
    /// The words in a group.
    words: usize,
    /// Whether the table's bit is 1 for states at this distance.
    sets_bit: bool,
}

impl Step<'_> {
    /// Replaces the layer in some groups with the one two moves farther out, and returns how many states that has.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, task: Groups<'_>) -> u64 {
        let words = self.words;
        let marks_per_group = words.div_ceil(64);
        let mut found = 0;
        let mut gathered = vec![0; marks_per_group * 64];
        for (index, active) in task.active.iter_mut().enumerate() {
            // 1. Gather the neighbours of the last layer. A group with none, and no old layer to clear, is done.
            let is_reached = self.gather(task.first_group + index, &mut gathered[..words]);
            if !is_reached && !*active {
                continue;
            }

            // 2. Those that were not in the old layer are the new one.
            let layer = &mut task.layer[index * words..][..words];
            for (new, old) in gathered.iter_mut().zip(layer.iter_mut()) {
                *new &= !*old;
                *old = *new;
            }

            // 3. Mark its words that are not empty, and clear `gathered` for the next group.
            let marks = &mut task.marks[index * marks_per_group..][..marks_per_group];
            for (mark, block) in marks.iter_mut().zip(gathered.as_chunks_mut::<64>().0) {
                *mark = 0;
                for first in (0..words.min(64)).step_by(S::u32s::LEN) {
                    let vector = &mut block[first..first + S::u32s::LEN];
                    *mark |= S::u32s::from_slice(simd, vector).simd_ne(0).to_bitmask() << first;
                    S::u32s::splat(simd, 0).store_slice(vector);
                }
            }

            // 4. Count its states, and enter them in the table.
            let states: u32 = layer.iter().map(|word| word.count_ones()).sum();
            found += u64::from(states);
            *active = states > 0;
            if self.sets_bit && *active {
                let bits = &mut task.bits[index * words * WORD_BYTES..][..words * WORD_BYTES];
                let (bits, _) = bits.as_chunks_mut::<WORD_BYTES>();
                for_each_marked(marks, |word| {
                    for (byte, new) in bits[word].iter_mut().zip(layer[word].to_le_bytes()) {
                        *byte |= new;
                    }
                });
            }
        }
        found
    }

    /// Adds to `gathered` every state that the last layer reaches in a group. Returns whether there was any.
    #[inline(always)]
    fn gather(&self, group: usize, gathered: &mut [u32]) -> bool {
        let graph = self.graph;
        let words = self.words;
        let marks_per_group = words.div_ceil(64);
        let mut is_reached = false;
        for edge in graph.edges_into(group) {
            let source = edge.source as usize;
            if !self.source.active[source] {
                continue;
            }
            is_reached = true;
            let layer = &self.source.layer[source * words..][..words];
            if let Some(rotation) = edge.rotation {
                let images = &graph.rotations[usize::from(rotation.get())][..words];
                let marks = &self.source.marks[source * marks_per_group..][..marks_per_group];
                for_each_marked(marks, |word| {
                    let image = images[word];
                    gathered[usize::from(image.word)] |= graph.permutations.apply(image.permutation, layer[word]);
                });
            } else {
                for (gathered, word) in gathered.iter_mut().zip(layer) {
                    *gathered |= word;
                }
            }
        }
        is_reached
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

/// The bits of a pattern's table. `None` if the budget halts the work, or the system refuses the memory.
pub(crate) fn build(pattern: Pattern, layout: &Layout, budget: &Budget) -> Option<Pages> {
    let graph = Graph::new(pattern.size, layout, budget)?;
    let mut by_group = search(pattern, layout, &graph, budget)?;
    transposed(by_group.bytes(), &graph.numbers, budget)
}

/// The table transposed: each group's bits in turn.
fn search(pattern: Pattern, layout: &Layout, graph: &Graph, budget: &Budget) -> Option<Scratch> {
    let words = orders(layout.tiles) / WORD;
    let marks_per_group = words.div_ceil(64);
    let mut bits = Scratch::zeroed(layout.groups * words * WORD_BYTES).ok()?;
    let mut layers = Scratch::zeroed(layout.groups * words * size_of::<u32>()).ok()?;
    let layers: &mut [u32] = bytemuck::cast_slice_mut(layers.bytes());
    let mut marks = vec![0; layout.groups * marks_per_group];
    let mut active = vec![false; layout.groups];

    // 1. The first layer is the goal, whose tiles are in order 0.
    let blank_cell = pattern.blank_region.trailing_zeros() as usize;
    let goal = graph.numbers[layout.group(pattern.homes, blank_cell)] as usize;
    layers[goal * words] = 1;
    marks[goal * marks_per_group] = 1;
    active[goal] = true;

    // 2. Split every array by parity.
    let evens = graph.evens;
    let (even_layer, odd_layer) = layers.split_at_mut(evens * words);
    let (even_marks, odd_marks) = marks.split_at_mut(evens * marks_per_group);
    let (even_active, odd_active) = active.split_at_mut(evens);
    let (even_bits, odd_bits) = bits.bytes().split_at_mut(evens * words * WORD_BYTES);
    let mut source =
        Groups { first_group: 0, layer: even_layer, marks: even_marks, active: even_active, bits: even_bits };
    let mut target =
        Groups { first_group: evens, layer: odd_layer, marks: odd_marks, active: odd_active, bits: odd_bits };
    if goal >= evens {
        std::mem::swap(&mut source, &mut target);
    }

    // 3. Make each layer from the last, until one is empty.
    let level = budget.instructions().level().unwrap_or(Level::baseline());
    let threads = budget.threads().min((evens * words).div_ceil(WORDS_PER_TASK));
    let total = (layout.groups * words * WORD) as u64;
    let states = AtomicU64::new(1);
    for distance in 1_u32.. {
        let states_before = states.load(Ordering::Relaxed);
        let step = Step { graph, source: &source, words, sets_bit: distance & 2 != 0 };
        let tasks = TaskQueue::new(target.tasks(words));
        on_threads(threads, || {
            while let Some(task) = tasks.next_unless_halted(budget) {
                let found = dispatch!(level, simd => step.advance(simd, task));
                let done = states.fetch_add(found, Ordering::Relaxed) + found;
                budget.report(Progress::Table { done, total });
            }
        });
        drop(tasks);
        if budget.halt().is_some() {
            return None;
        }
        if states.load(Ordering::Relaxed) == states_before {
            break;
        }
        std::mem::swap(&mut source, &mut target);
    }
    Some(bits)
}
