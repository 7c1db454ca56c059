//! What a tier needs, and rough figures for what that costs.

use std::sync::OnceLock;

use super::SearchKind;
use crate::position::Shape;
use crate::tables::automaton::Pruning;
use crate::tables::multi::{LABELLINGS, Labelling, views};
use crate::tables::pattern::{Layout, Pattern, binomial, orders};
use crate::tables::tier::{Tier, multi_tiers, tiers};

/// One tier of one shape.
pub(super) struct TierSpec {
    pub shape: Shape,
    pub number: usize,
    pub tier: Tier,
    /// How many times faster it is than no tables.
    pub strength: f64,
    pub aim: SearchKind,
    needs: OnceLock<Vec<Need>>,
}

impl TierSpec {
    /// A shape's recipes, weakest first.
    pub fn all(shape: Shape, aim: SearchKind) -> Vec<Self> {
        let mut strength = 1.0;
        let spec = |(number, tier): (usize, Tier)| {
            strength *= tier.speedup;
            Self { shape, number, tier, strength, aim, needs: OnceLock::new() }
        };
        if aim == SearchKind::Multi { multi_tiers(shape) } else { tiers(shape) }
            .into_iter()
            .enumerate()
            .map(spec)
            .collect()
    }

    /// In the order of building: the largest tables first, while there is most room.
    pub fn needs(&self) -> &[Need] {
        self.needs.get_or_init(|| {
            if self.aim == SearchKind::Multi {
                let mut labellings = self.labellings().as_flattened().to_vec();
                labellings.sort_by_key(|labelling| (labelling.view.size, labelling.view.home, labelling.labels));
                labellings.dedup();
                return labellings.into_iter().map(Need::lines).collect();
            }
            let parts = self.tier.partitions.iter().flatten();
            let mut patterns: Vec<Pattern> = parts.map(|&homes| Pattern::of(self.shape, homes).0).collect();
            patterns.sort_by_key(|pattern| (std::cmp::Reverse(pattern.tiles()), *pattern));
            patterns.dedup();
            let pruning =
                Pruning { size: self.shape.size, depth: self.tier.depth, strict: self.aim == SearchKind::All };
            std::iter::once(Need::automaton(pruning)).chain(patterns.into_iter().map(Need::table)).collect()
        })
    }

    /// For the multi-tile metric: each view's labellings.
    pub fn labellings(&self) -> [[Labelling; LABELLINGS]; 2] {
        let labelling = |view: usize, which: usize| {
            Labelling::new(views(self.shape)[view], &self.tier.partitions[view * LABELLINGS + which])
        };
        [0, 1].map(|view| std::array::from_fn(|which| labelling(view, which)))
    }

    /// The most memory in use while it is built.
    pub fn peak_bytes(&self) -> usize {
        let held = self.needs().iter().scan(0, |held, need| {
            *held += need.bytes;
            Some(*held + need.scratch_bytes)
        });
        held.max().unwrap_or(0)
    }
}

/// One table or automaton of a tier, and what it takes to get.
#[derive(Clone, Debug)]
pub(super) struct Need {
    pub item: Item,
    pub name: String,
    /// Memory to hold it, and further memory while building it.
    bytes: usize,
    scratch_bytes: usize,
    /// Rough seconds of one thread.
    pub build_time: f64,
    pub load_time: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Table(Pattern),
    Automaton(Pruning),
    Lines(Labelling),
}

impl Need {
    fn table(pattern: Pattern) -> Self {
        let (size, tiles) = (pattern.size, pattern.tiles());
        let (sets, groups) = (binomial(size.cells(), tiles), Layout::estimate_groups(size, tiles));
        let (bytes, slides) = (groups * orders(tiles) / 8, groups * tiles * 4);
        Self {
            item: Item::Table(pattern),
            name: format!("{size}-pattern-{:x}-{:x}", pattern.homes, pattern.blank_region),
            bytes: bytes + sets * 16,
            scratch_bytes: bytes * 3 / 2 + groups * 32 + slides * 16,
            build_time: (bytes * size.cells()) as f64 * 1.2e-9 + (slides * size.cells()) as f64 * 3e-9,
            load_time: bytes as f64 * 0.1e-9 + sets as f64 * 60e-9,
        }
    }

    fn lines(labelling: Labelling) -> Self {
        let (Shape { size, home }, entries) = (labelling.view, labelling.entries());
        let exits = size.cells() - size.width();
        Self {
            item: Item::Lines(labelling),
            name: format!("{size}-lines-{home}-{:x}", labelling.labels),
            bytes: entries + (1 << 19),
            scratch_bytes: 1 << 19,
            build_time: (entries * (exits + 6)) as f64 * 4e-9,
            load_time: entries as f64 * 0.1e-9,
        }
    }

    fn automaton(pruning: Pruning) -> Self {
        let (sequences, kind) = (pruning.sequences(), if pruning.strict { "strict" } else { "full" });
        Self {
            item: Item::Automaton(pruning),
            name: format!("{}-moves-{}-{kind}", pruning.size, pruning.depth),
            bytes: 4096 + sequences as usize * 2,
            scratch_bytes: sequences as usize * 48,
            build_time: sequences * 80e-9,
            load_time: sequences * 0.3e-9,
        }
    }
}
