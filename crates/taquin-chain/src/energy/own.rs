//! An energy that the caller computes.

use std::fmt;
use std::sync::Arc;

use taquin_core::{Board, Size};

use crate::{Cause, ChainError, EnergyFailure};

type Function = dyn Fn(Size, &[u32], &mut [f64]) -> Result<(), Cause> + Send + Sync;

/// A function from boards to finite numbers. It must give the same number whenever it is given the same board.
#[derive(Clone)]
pub struct OwnEnergy {
    function: Arc<Function>,
    is_batched: bool,
}

impl OwnEnergy {
    /// A function of one board. It is called from all threads.
    pub fn new(function: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Self {
        let one_by_one = move |size: Size, tiles: &[u32], energies: &mut [f64]| {
            for (energy, tiles) in energies.iter_mut().zip(tiles.chunks(size.cells())) {
                *energy = function(&Board::new(size, tiles.to_vec())?);
            }
            Ok(())
        };
        Self { function: Arc::new(one_by_one), is_batched: false }
    }

    /// A function of many boards at once, for one that is costly to call. It is given their size, their tiles one
    /// board after another, and a place for each energy. The chains then step together, on one thread.
    pub fn batched(function: impl Fn(Size, &[u32], &mut [f64]) -> Result<(), Cause> + Send + Sync + 'static) -> Self {
        Self { function: Arc::new(function), is_batched: true }
    }

    pub(crate) fn is_batched(&self) -> bool {
        self.is_batched
    }

    pub(crate) fn evaluate(&self, size: Size, tiles: &[u32], energies: &mut [f64]) -> Result<(), ChainError> {
        (self.function)(size, tiles, energies).map_err(|cause| EnergyFailure(cause.into()))?;
        match energies.iter().zip(tiles.chunks(size.cells())).find(|(energy, _)| !energy.is_finite()) {
            Some((&value, tiles)) => {
                let board = Board::new(size, tiles.to_vec()).expect("a chain holds only boards");
                Err(ChainError::EnergyNotFinite { board, value })
            }
            None => Ok(()),
        }
    }
}

/// Two are equal if one is a clone of the other.
impl PartialEq for OwnEnergy {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function)
    }
}

impl fmt::Debug for OwnEnergy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OwnEnergy")
    }
}
