//! The rules of a chain that runs as replicas: their betas, and where their energies come from.

use std::sync::OnceLock;

use taquin_core::Board;

use crate::acceptance::Temperature;
use crate::aim::Weights;
use crate::{ChainError, Landscape, Metropolis, OwnEnergy};

pub(crate) struct Ladder {
    /// Coldest first.
    pub rungs: Vec<Temperature>,
    pub energy: EnergySource,
    /// The first failure of a caller's energy. It stops every thread.
    pub failure: OnceLock<ChainError>,
}

pub(crate) enum EnergySource {
    /// They are [rounded](Landscape::rounded), since a replica adds up its rises.
    Terms(Landscape),
    Own {
        energy: OwnEnergy,
        goal: Board,
    },
    /// The rules' [`Aim`](crate::aim::Aim) gives rises. Only differences matter, so the start has an energy of 0.
    Variant(Weights),
}

impl Ladder {
    /// A rung for each of these betas, with the other settings in common.
    pub fn new(settings: &Metropolis, betas: &[f64], goal: &Board) -> Result<Self, ChainError> {
        let energy = match settings.energy.own() {
            Some(energy) => EnergySource::Own { energy: energy.clone(), goal: goal.clone() },
            None => EnergySource::Terms(settings.energy.on(goal)?.rounded()),
        };
        Ok(Self::with_energy(settings, betas, energy))
    }

    pub fn with_energy(settings: &Metropolis, betas: &[f64], energy: EnergySource) -> Self {
        let rungs = betas.iter().map(|&beta| Temperature::new(settings, beta)).collect();
        Self { rungs, energy, failure: OnceLock::new() }
    }
}
