//! A sample's report in words, tables and pictures.

use taquin_chain::Chain;
use taquin_solve::words::counted;

use super::report::{LEAST_EFFECTIVE_SIZE, MOST_R_HAT};
use super::{SampleReport, Sampling};
use crate::document::numbers::{grouped, measured, with_digits};
use crate::document::{Document, Figure, Series, Stroke, Table, chain_in_words, sources, terms};
use crate::report::{capitalised, swap_table};
use crate::statistics::Convergence;

/// The chains whose energies are traced, and the draws of each that are shown.
const TRACED_CHAINS: usize = 3;
const TRACE_POINTS: usize = 150;

/// Chains that disagree by more than this may never meet.
const TRAPPED_R_HAT: f64 = 2.0;

const HISTOGRAM_BINS: f64 = 40.0;
const ACCEPTANCE_STRETCHES: usize = 50;

/// The one series of a plot that pools the chains.
const POOLED: &str = "all chains";

/// What the plots are drawn from.
pub(super) struct Figures<'a> {
    pub sampling: &'a Sampling,
    pub report: &'a SampleReport,
    pub energies: &'a [f64],
    pub accepted: &'a [bool],
}

/// `frequencies` has each energy with its number of draws, and `growth` the convergence of the first so many draws.
pub(super) fn document(figures: &Figures<'_>, frequencies: &[(f64, u64)], growth: &[(usize, Convergence)]) -> Document {
    let Figures { sampling, report, .. } = *figures;
    let mut document = Document::new(format!("{} on {}: a sample", capitalised(report.method), report.size));
    document.answer(answer(report));
    let design = format!(
        "{} {} from {}, goal {}, seed {}. Each took {} of burn-in, and then {}, one every {}.",
        chain_in_words(&sampling.chain),
        counted(report.chains as u64, "chain"),
        sampling.starts.in_words(),
        report.goal,
        report.seed,
        counted(report.burn_in, "step"),
        counted(report.draws as u64, "draw"),
        if report.thin == 1 { "step".to_owned() } else { counted(report.thin, "step") },
    );
    let steps_per_draw = report.ess_bulk.map(|size| (report.chains * report.draws) as f64 * report.thin as f64 / size);
    let rows = [
        ("Mean energy", with_digits(report.mean_energy, 5)),
        ("  standard error", measured(report.se_energy)),
        ("  standard deviation of a draw", measured(report.sd_energy)),
        ("Acceptance rate", measured(report.acceptance_rate)),
        ("Autocorrelation, one draw apart", with_digits(report.autocorrelation.get(1).copied(), 4)),
        ("Effective size, bulk", measured(report.ess_bulk)),
        ("Effective size, tails", measured(report.ess_tail)),
        ("Steps for each independent draw", measured(steps_per_draw)),
        ("R-hat", with_digits(report.r_hat, 5)),
    ];
    document.table(design, Table::new(1, &["", ""], rows.map(|(name, value)| [name.to_owned(), value])));
    document.table(
        "The draws are of the coldest replica, and steps count them all. Swaps are between each beta and the next:",
        swap_table([("", &report.ladder[..], &report.swap_rates[..])]),
    );
    if matches!(&sampling.chain.metropolis(), Some(settings) if !settings.undo || !settings.hastings) {
        document
            .text("With undoing or the Hastings correction off, the chain's distribution is not exp(-beta * energy).");
    }
    if let Some(boards) = circled_boards(sampling) {
        document.text(format!(
            "The history keeps the first chain circling among {boards} boards, so it samples no others."
        ));
    }

    document.figure(figures.autocorrelation());
    document.figure(histogram(frequencies));
    document.figure(figures.trace());
    document.figure(figures.acceptance());
    document.figure(figures.effective_size(growth));
    document.figure(figures.r_hat(growth));

    let mut words = terms::of_chain(&sampling.chain);
    words.extend(terms::OF_A_SAMPLE.into_iter().chain([terms::ENERGY, terms::GOAL]));
    document.explain(words, &[sources::of_chain(&sampling.chain), vec![sources::DIAGNOSTICS]].concat());
    document
}

fn circled_boards(sampling: &Sampling) -> Option<usize> {
    let Sampling { chain: chain @ Chain::Walk(_), starts, goal_board, seed, .. } = sampling else { return None };
    starts.circled_boards(chain, goal_board, *seed, 0)
}

fn answer(report: &SampleReport) -> String {
    let mean = with_digits(report.mean_energy, 4);
    let r_hat = with_digits(report.r_hat, 5);
    let size = measured(report.ess_bulk.zip(report.ess_tail).map(|(bulk, tail)| bulk.min(tail)));
    if report.converged {
        let error = with_digits(report.se_energy, 2);
        return format!(
            "The mean energy is {mean} ± {error}. The chains agree, and are worth {size} independent draws."
        );
    }
    let reason = match (report.ess_bulk, report.r_hat) {
        (None, _) => "the draws are too few to judge".to_owned(),
        (_, None) if report.chains == 1 => {
            format!("one chain has none to be compared with; it is worth {size} independent draws")
        }
        (_, None) => "every draw has the same energy".to_owned(),
        _ => format!(
            "R-hat is {r_hat} and the draws are worth {size} independent ones, where {MOST_R_HAT} at most and {} at \
             least are wanted. Run more steps{}",
            grouped(LEAST_EFFECTIVE_SIZE as u64),
            if report.r_hat > Some(TRAPPED_R_HAT) {
                "; if the chains are trapped, lower beta or use tempering"
            } else {
                ""
            }
        ),
    };
    format!("The mean energy so far is {mean}, but it is not yet to be trusted: {reason}.")
}

fn histogram(frequencies: &[(f64, u64)]) -> Figure {
    let total = frequencies.iter().map(|&(_, count)| count).sum::<u64>() as f64;
    let (least, greatest) = (frequencies[0].0, frequencies[frequencies.len() - 1].0);
    // Energies are mostly near whole numbers, so a bin is a power of two wide, which gives each as many of those.
    let width = ((greatest - least) / HISTOGRAM_BINS).log2().ceil().exp2().max(f64::from(greatest - least > 4.0));
    let width = if width.is_normal() { width } else { 1.0 };
    let bin_of = |energy: f64| (energy / width).floor();
    let mut shares = vec![0.0; (bin_of(greatest) - bin_of(least)) as usize + 2];
    frequencies
        .iter()
        .for_each(|&(energy, count)| shares[(bin_of(energy) - bin_of(least)) as usize] += count as f64 / total);
    let edge = |bin: usize| (bin_of(least) + bin as f64) * width;
    let points =
        [(edge(0), 0.0)].into_iter().chain(shares.into_iter().enumerate().map(|(bin, share)| (edge(bin), share)));
    let caption = format!("The share of all draws with each energy, in bins {} wide.", measured(width));
    let series = vec![Series::of_all(POOLED, Stroke::Steps, points.collect())];
    Figure::new("The energies drawn", ["energy", "share of draws"], caption, series)
}

impl Figures<'_> {
    fn autocorrelation(&self) -> Figure {
        let lags = (0..)
            .zip(&self.report.autocorrelation)
            .map(|(lag, &value)| (f64::from(lag) * self.report.thin as f64, value));
        let caption = "How alike a chain's energy is to its own so many steps later. The sooner it falls to 0, the more each \
                       draw is worth.";
        let series = vec![Series::new(POOLED, Stroke::Line, lags)];
        Figure { in_text: true, ..Figure::new("Autocorrelation", ["steps apart", "correlation"], caption, series) }
    }

    fn trace(&self) -> Figure {
        let stride = self.report.draws.div_ceil(TRACE_POINTS);
        let line = |(chain, energies): (usize, &[f64])| {
            let points = energies.iter().enumerate().step_by(stride);
            let points = points.map(|(draw, &energy)| (self.sampling.step_of(draw) as f64, energy));
            Series::of_all(format!("chain {chain}"), Stroke::Line, points.collect())
        };
        let series = self.energies.chunks(self.report.draws).take(TRACED_CHAINS).enumerate().map(line).collect();
        let caption = format!(
            "The first chains, at one draw in {}. Chains that have mixed cross each other often, and drift nowhere.",
            grouped(stride)
        );
        Figure::new("Energy along the chains", ["steps", "energy"], caption, series)
    }

    fn acceptance(&self) -> Figure {
        let draws = self.report.draws;
        let stride = draws.div_ceil(ACCEPTANCE_STRETCHES);
        let point = |first: usize| {
            let stretch = first..draws.min(first + stride);
            let of_chains = self.accepted.chunks(draws).flat_map(|chain| &chain[stretch.clone()]);
            let rate =
                of_chains.filter(|&&accepted| accepted).count() as f64 / (stretch.len() * self.report.chains) as f64;
            (self.sampling.step_of(stretch.end - 1) as f64, rate)
        };
        let series = vec![Series::of_all(POOLED, Stroke::Line, (0..draws).step_by(stride).map(point).collect())];
        let caption = "The share of steps that made a move, along the run. It is level once the start is forgotten.";
        Figure::new("Acceptance rate", ["steps", "share accepted"], caption, series)
    }

    fn growth(&self, growth: &[(usize, Convergence)], value: fn(&Convergence) -> Option<f64>) -> Series {
        let point = |(draws, convergence): &(usize, Convergence)| {
            Some((*draws as f64 * self.report.thin as f64, value(convergence)?))
        };
        Series::of_all(POOLED, Stroke::DotsOnLine, growth.iter().filter_map(point).collect())
    }

    fn effective_size(&self, growth: &[(usize, Convergence)]) -> Figure {
        let series = vec![self.growth(growth, |convergence| Some(convergence.bulk_size))];
        let caption =
            "What the sample would be worth had it ended sooner. Once the chains mix, this grows in a straight line.";
        Figure::new("Effective size", ["steps after burn-in", "independent draws"], caption, series)
    }

    fn r_hat(&self, growth: &[(usize, Convergence)]) -> Figure {
        let found = self.growth(growth, |convergence| convergence.r_hat);
        let ends = found.points.first().into_iter().chain(found.points.last()).map(|&(steps, _)| (steps, MOST_R_HAT));
        let bound = Series::of_all(format!("{MOST_R_HAT}, the most to accept"), Stroke::Dashed, ends.collect());
        let caption = "R-hat, had the sample ended sooner. It falls to 1 as the chains come to agree.";
        Figure {
            is_zoomed: true,
            ..Figure::new("R-hat", ["steps after burn-in", "R-hat"], caption, vec![found, bound])
        }
    }
}
