//! The diagnostics of a sample. They serialise as the command line's JSON.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;
use taquin_chain::{Chain, Draws};
use taquin_core::{Budget, Size, json_number, on_threads};
use taquin_solve::Error;
use taquin_solve::error::Stop;

use super::{Sampling, pages};
use crate::document::Document;
use crate::statistics::{Chains, Convergence};

/// The statistics that are found side by side.
pub(super) const THREADS: usize = 4;

/// The limits that Vehtari and others (2021) advise.
pub(super) const MOST_R_HAT: f64 = 1.01;
pub(super) const LEAST_EFFECTIVE_SIZE: f64 = 400.0;

/// The autocorrelation is given for this many times the draws that one independent draw takes, within these bounds.
const TIMES_SHOWN: f64 = 3.0;
const LAGS: [usize; 2] = [100, 10_000];

/// Convergence is also found for the first half of the draws, the first quarter, and so on, this many times.
const HALVINGS: usize = 5;

/// What a sample's energies show. A value is `None` where the draws are too few for it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SampleReport {
    /// The size of its boards.
    pub size: Size,
    /// Its goal, by name or as a board.
    pub goal: String,
    /// `walk`, `metropolis` or `tempering`.
    pub method: &'static str,
    /// The seed that repeats it.
    #[serde(with = "json_number")]
    pub seed: u64,
    /// The number of chains.
    pub chains: usize,
    /// The draws of each.
    pub draws: usize,
    /// The steps that each took first.
    pub burn_in: u64,
    /// The steps from one draw to the next.
    pub thin: u64,
    /// The mean of all draws' energies.
    pub mean_energy: f64,
    /// Its standard error, which allows for autocorrelation.
    pub se_energy: Option<f64>,
    /// The standard deviation of one draw's energy.
    pub sd_energy: Option<f64>,
    /// The share of draws whose step made a move.
    pub acceptance_rate: f64,
    /// The effective sample size for the bulk of the energies.
    pub ess_bulk: Option<f64>,
    /// The same for their 5% tails.
    pub ess_tail: Option<f64>,
    /// The rank-normalised split R-hat. It needs two chains, and energies that vary.
    pub r_hat: Option<f64>,
    /// Whether R-hat is at most 1.01, and both effective sizes are at least 400.
    pub converged: bool,
    /// For tempering: its betas, coldest first.
    pub ladder: Vec<f64>,
    /// For tempering: the share of swaps that were accepted between each of those and the next.
    pub swap_rates: Vec<f64>,
    /// The chains' mean autocorrelation at a lag of 0 draws, 1, and so on.
    pub autocorrelation: Vec<f64>,
    #[serde(skip)]
    document: Document,
}

impl SampleReport {
    /// The report in words, tables and plots.
    pub fn document(&self) -> &Document {
        &self.document
    }
}

impl Sampling {
    /// The diagnostics of its draws.
    pub fn report(&self, draws: &Draws, budget: &Budget) -> Result<SampleReport, Error> {
        self.report_on(&draws.energies, &draws.accepted, &draws.swap_rates, budget)
    }

    /// The same, for a caller who holds the parts of the draws apart. It panics unless they have the sample's shape.
    pub fn report_on(
        &self,
        energies: &[f64],
        accepted: &[bool],
        swap_rates: &[f64],
        budget: &Budget,
    ) -> Result<SampleReport, Error> {
        assert!([energies.len(), accepted.len()] == [self.chains * self.draws; 2], "the draws are of another sample");
        let chains = Chains::new(energies, self.draws);
        let convergence_at = |length: usize| Some((length, chains.convergence(length)?));
        let tail_size = OnceLock::new();
        let autocorrelation = OnceLock::new();
        let whole = OnceLock::new();
        let earlier = OnceLock::new();
        let size_for_mean = OnceLock::new();
        let tasks: [&(dyn Fn() + Sync); _] = [
            &|| _ = tail_size.set(chains.tail_size()),
            &|| _ = autocorrelation.set(chains.autocorrelation()),
            &|| _ = whole.set(convergence_at(self.draws)),
            &|| _ = earlier.set((1..=HALVINGS).rev().filter_map(|times| convergence_at(self.draws >> times)).collect()),
            &|| _ = size_for_mean.set(chains.size_for_mean()),
        ];
        let next = AtomicUsize::new(0);
        on_threads(budget.threads().min(THREADS), || {
            while let Some(task) = tasks.get(next.fetch_add(1, Ordering::Relaxed))
                && budget.halt().is_none()
            {
                task();
            }
        });
        if let Some(halt) = budget.halt() {
            return Err(Stop::new(halt, None).into());
        }

        let whole = whole.into_inner().flatten();
        let mut growth: Vec<(usize, Convergence)> = earlier.into_inner().unwrap_or_default();
        growth.extend(whole);
        let r_hat = whole.and_then(|(_, convergence)| convergence.r_hat);
        let ess_bulk = whole.map(|(_, convergence)| convergence.bulk_size);
        let ess_tail = tail_size.into_inner().flatten();
        let size_for_mean = size_for_mean.into_inner().flatten();
        let mut autocorrelation = autocorrelation.into_inner().unwrap_or_default();
        let lags = TIMES_SHOWN * energies.len() as f64 / size_for_mean.unwrap_or(1.0);
        autocorrelation.truncate((lags as usize).clamp(LAGS[0], LAGS[1]) + 1);
        let (mean_energy, sd_energy) = chains.mean_and_deviation();
        let is_large_enough = |size: Option<f64>| size.is_some_and(|size| size >= LEAST_EFFECTIVE_SIZE);
        let mut report = SampleReport {
            size: self.size(),
            goal: self.goal.to_string(),
            method: match self.chain {
                Chain::Walk(_) => "walk",
                Chain::Metropolis(_) => "metropolis",
                Chain::Tempering(_) => "tempering",
            },
            seed: self.seed,
            chains: self.chains,
            draws: self.draws,
            burn_in: self.burn_in,
            thin: self.thin.get(),
            mean_energy,
            se_energy: sd_energy.zip(size_for_mean).map(|(deviation, size)| deviation / size.sqrt()),
            sd_energy,
            acceptance_rate: accepted.iter().filter(|&&accepted| accepted).count() as f64 / accepted.len() as f64,
            ess_bulk,
            ess_tail,
            r_hat,
            converged: r_hat.is_some_and(|r_hat| r_hat <= MOST_R_HAT)
                && is_large_enough(ess_bulk)
                && is_large_enough(ess_tail),
            ladder: if let Chain::Tempering(tempering) = &self.chain {
                tempering.betas(self.size())
            } else {
                Vec::new()
            },
            swap_rates: swap_rates.to_vec(),
            autocorrelation,
            document: Document::default(),
        };
        let figures = pages::Figures { sampling: self, report: &report, energies, accepted };
        report.document = pages::document(&figures, &chains.frequencies(), &growth);
        Ok(report)
    }
}
