//! A chain's settings as integer tables, which every engine shares. Sets of directions are as in `directions`.

use taquin_core::{Board, Budget, Goal, Move, Size, Variant};

use crate::acceptance::{ShapedAcceptance, TaxicabAcceptance, Temperature};
use crate::aim::Aim;
use crate::ladder::{EnergySource, Ladder};
use crate::{Chain, ChainError, Metropolis, Walk, WhenStuck};

/// A chain on one size and goal.
pub(crate) struct Rules {
    pub size: Size,
    pub blank_home: usize,
    /// For each cell, the directions that are legal with the blank there.
    pub legal: Vec<u8>,
    /// For each direction, what it adds to the blank's cell.
    pub offsets: [isize; 4],
    /// The chain's part in the name of its random streams.
    pub stream_number: u64,
    /// Whether a step may undo the move of the step before.
    pub may_undo: bool,
    /// Whether a try runs on through the goal, as those of a sample do.
    pub passes_goal: bool,
    pub kind: ChainKind,
    /// If the puzzle is a variant. Only the plain engine serves one.
    pub aim: Option<Box<Aim>>,
}

/// The kinds of step, each of which has its own loop in every engine that serves it.
pub(crate) enum ChainKind {
    Walk(Walk),
    /// Reversible Metropolis on the taxicab energy, at one temperature.
    Taxicab(Box<TaxicabAcceptance>),
    /// Metropolis with any other terms or settings.
    Shaped(Box<ShapedAcceptance>),
    /// Tempering, or Metropolis on a caller's own energy.
    Replicas(Box<Ladder>),
}

impl Rules {
    pub fn new(chain: &Chain, goal: &Board) -> Result<Self, ChainError> {
        let size = goal.size();
        chain.validate(goal)?;
        let legal: Vec<u8> = (0..size.cells()).map(|cell| size.legal_moves(cell)).collect();
        let kind = match chain {
            Chain::Walk(walk) => ChainKind::Walk(*walk),
            Chain::Metropolis(settings) if settings.is_taxicab() => {
                ChainKind::Taxicab(Box::new(TaxicabAcceptance::new(settings, goal, &legal)))
            }
            Chain::Metropolis(settings) if settings.energy.own().is_some() => {
                ChainKind::Replicas(Box::new(Ladder::new(settings, &[settings.beta], goal)?))
            }
            Chain::Metropolis(settings) => ChainKind::Shaped(Box::new(ShapedAcceptance {
                temperature: Temperature::new(settings, settings.beta),
                landscape: settings.energy.on(goal)?,
                cooled_taxicab: (!settings.energy.is_shaped()).then(|| TaxicabAcceptance::new(settings, goal, &legal)),
            })),
            Chain::Tempering(tempering) => {
                ChainKind::Replicas(Box::new(Ladder::new(&tempering.chain, &tempering.betas(size), goal)?))
            }
        };
        let may_undo = match chain {
            Chain::Walk(walk) => walk.history == 0,
            _ => chain.metropolis().is_some_and(|settings| settings.undo),
        };
        let offsets = Move::ALL.map(|step| size.blank_offset(step));
        let stream_number = chain.stream_number(size);
        let blank_home = goal.blank();
        Ok(Self { size, blank_home, legal, offsets, stream_number, may_undo, passes_goal: false, kind, aim: None })
    }

    pub fn of_variant(chain: &Chain, variant: &Variant) -> Result<Self, ChainError> {
        let size = variant.size();
        let aim = Aim::new(variant);
        let replicas = |settings: &Metropolis, betas: &[f64]| -> Result<_, ChainError> {
            let energy = EnergySource::Variant(aim.weights(&settings.energy)?);
            Ok(ChainKind::Replicas(Box::new(Ladder::with_energy(settings, betas, energy))))
        };
        let kind = match chain {
            Chain::Walk(walk) => ChainKind::Walk(*walk),
            Chain::Metropolis(settings) => replicas(settings, &[settings.beta])?,
            Chain::Tempering(tempering) => {
                tempering.validate()?;
                replicas(&tempering.chain, &tempering.betas(size))?
            }
        };
        let legal = (0..size.cells()).map(|cell| variant.legal_moves(cell)).collect();
        let ordinary = Self::new(chain, &Goal::Last.board(size).expect("every size has it"))?;
        Ok(Self { legal, kind, aim: Some(Box::new(aim)), ..ordinary })
    }

    /// Whether a walk must keep its history, and not just the last move. Walls make dead ends, as a single line does.
    pub fn needs_history(&self, walk: &Walk) -> bool {
        if self.aim.is_some() { walk.history > 0 } else { walk.needs_history(self.size) }
    }

    /// What a history of boards knows a tile by, so that identical tiles are one.
    #[inline(always)]
    pub fn identity(&self, home: u32) -> u32 {
        self.aim.as_ref().map_or(home, |aim| aim.kind(home))
    }

    /// The cell that the blank enters by going in a direction.
    #[inline(always)]
    pub fn neighbour(&self, blank: usize, direction: u8) -> usize {
        blank.wrapping_add_signed(self.offsets[usize::from(direction & 3)])
    }

    /// The legal directions among `onward`. At the end of a board of one line there may be none, and then any will do.
    #[inline(always)]
    pub fn proposable(&self, blank: usize, onward: u8) -> u8 {
        let legal = self.legal[blank];
        if legal & onward == 0 { legal } else { legal & onward }
    }

    /// The tiles that are not at home. A try that passes the goal counts one more, and so never finds itself solved.
    pub fn count_misplaced(&self, homes: &[u32], blank: usize) -> usize {
        if let Some(aim) = &self.aim {
            return aim.count_wrong(homes, blank);
        }
        let misplaced = homes.iter().enumerate().filter(|&(cell, &home)| cell != blank && cell != home as usize);
        misplaced.count() + usize::from(self.passes_goal)
    }

    /// Whether a try can stick, and is then followed by another.
    pub fn restarts_when_stuck(&self) -> bool {
        let ChainKind::Walk(walk) = &self.kind else { return false };
        walk.when_stuck == WhenStuck::Restart && self.needs_history(walk)
    }

    /// The first steps of a try on a kernel, in which its temperature changes.
    pub fn cooling_steps(&self) -> u64 {
        let ChainKind::Shaped(shaped) = &self.kind else { return 0 };
        shaped.temperature.settings.cooling.map_or(0, |cooling| cooling.steps)
    }

    /// The ladder, if tries run as replicas.
    pub fn ladder(&self) -> Option<&Ladder> {
        if let ChainKind::Replicas(ladder) = &self.kind { Some(ladder) } else { None }
    }

    /// Whether the energy is a caller's function that wants many boards at once.
    pub fn is_batched(&self) -> bool {
        matches!(self.ladder(), Some(Ladder { energy: EnergySource::Own { energy, .. }, .. }) if energy.is_batched())
    }

    /// The threads that are to share its tries.
    pub fn threads(&self, budget: &Budget) -> usize {
        if self.is_batched() { 1 } else { budget.threads() }
    }

    /// Fails if a caller's energy has.
    pub fn check_energy(&self) -> Result<(), ChainError> {
        self.ladder().and_then(|ladder| ladder.failure.get()).cloned().map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Scrambler;

    use super::*;
    use crate::acceptance::CERTAIN;

    #[test]
    fn thresholds_follow_the_definition_for_any_shape_and_goal() {
        for (width, height) in [(2, 1), (1, 5), (2, 2), (3, 2), (4, 4), (3, 7), (300, 2)] {
            let size = Size::new(width, height).unwrap();
            let goal = Scrambler::new(Goal::Last.board(size).unwrap(), 5).board(0);
            let settings = Metropolis { beta: 0.8, ..Metropolis::default() };
            let ChainKind::Taxicab(acceptance) = Rules::new(&Chain::Metropolis(settings), &goal).unwrap().kind else {
                unreachable!()
            };
            let change = |from, to, home| size.taxicab(to, home) as f64 - size.taxicab(from, home) as f64;
            for (blank, home) in (0..size.cells()).flat_map(|blank| (0..size.cells()).map(move |home| (blank, home))) {
                if home == goal.blank() {
                    continue;
                }
                for (step, target) in size.moves_from(blank) {
                    let rise =
                        change(target, blank, home) + change(blank, target, goal.blank()) / (width + height) as f64;
                    let degrees = size.moves_from(blank).count() as f64 / size.moves_from(target).count() as f64;
                    let found = acceptance.threshold(blank, target, step as u8, home) as f64 / CERTAIN as f64;
                    assert!((found - ((-0.8 * rise).exp() * degrees).min(1.0)).abs() < 1e-12);
                }
            }
        }
    }
}
