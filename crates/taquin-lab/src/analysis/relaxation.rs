//! How fast a chain forgets where it began.
//!
//! The relaxation time is `1 / (1 - λ)`, where `λ` is the second largest eigenvalue. A chain with a history has complex
//! eigenvalues, so in general it is taken from the *lazy* chain, which stands still half the time and so has no period:
//! `1 / (2 - |1 + λ|)` at its greatest. For a real `λ` the two agree.

use taquin_core::Budget;
use taquin_core::random::{Purpose, Stream};

use super::error::{AnalysisError, check_halt};
use super::graph::Graph;
use super::stationary::Stationary;
use super::vectors::{add_scaled, dot};

/// The iterations stop when the time changes by less than this share.
const TOLERANCE: f64 = 1e-6;

const MAX_LANCZOS_STEPS: usize = 20_000;
const ARNOLDI_VECTORS: usize = 10;
const MAX_ARNOLDI_ROUNDS: usize = 40;

/// By rows. A smaller matrix is padded with zeros.
type Matrix = [[f64; ARNOLDI_VECTORS]; ARNOLDI_VECTORS];

/// `None` if the chain never forgets, or too slowly to tell.
pub(super) fn time(graph: &Graph, stationary: &Stationary, budget: &Budget) -> Result<Option<f64>, AnalysisError> {
    if !stationary.is_unique {
        return Ok(None);
    }
    let mut stream = Stream::new(0, Purpose::Analysis, [0; 3]);
    let noise = stationary.shares.iter().map(|&share| f64::from(share > 0.0) * (stream.below(1 << 20) as f64 - 5e5));
    let gap = if stationary.is_reversible {
        lanczos(graph, &stationary.shares, noise.collect(), budget)?
    } else {
        arnoldi(graph, &stationary.shares, noise.collect(), budget)?
    };
    Ok(gap.map(f64::recip))
}

/// The spectral gap of a reversible chain, by Lanczos's method: the least eigenvalue of `I - P` but 0. The matrix is
/// symmetric when states are weighted by their shares.
fn lanczos(
    graph: &Graph,
    shares: &[f64],
    mut current: Vec<f64>,
    budget: &Budget,
) -> Result<Option<f64>, AnalysisError> {
    // The first vector has, under those weights, a mean of 0 and a length of 1.
    current.iter_mut().zip(shares).for_each(|(value, share)| *value /= share.sqrt());
    let mean = dot(&current, shares);
    current.iter_mut().for_each(|value| *value -= mean);
    let norm = current.iter().zip(shares).map(|(value, share)| value * share * value).sum::<f64>().sqrt();
    current.iter_mut().for_each(|value| *value /= norm);

    // `other` holds the vector before `current`, and each step overwrites it with the one after.
    let mut other = vec![0.0; current.len()];
    let mut block = vec![0.0; graph.orders];
    let mut weighted = vec![0.0; graph.orders];
    // The tridiagonal matrix that the steps build.
    let mut diagonal = Vec::new();
    let mut off_diagonal = vec![0.0];
    let mut gap = f64::INFINITY;
    let mut weighted_dot = |a: &[f64], b: &[f64], shares: &[f64]| {
        weighted.iter_mut().zip(a).zip(shares).for_each(|((weighted, a), share)| *weighted = a * share);
        dot(&weighted, b)
    };
    for step in 1..=MAX_LANCZOS_STEPS {
        check_halt(budget)?;
        // 1. Apply `I - P` to the current vector, and take out the one before. The sums are made in the same pass.
        let beta = off_diagonal[step - 1];
        let mut alpha = 0.0;
        let mut other_mean = 0.0;
        let mut current_mean = 0.0;
        for (node, other) in other.chunks_mut(graph.orders).enumerate() {
            graph.drift(node, &current, &mut block);
            other.iter_mut().zip(&block).for_each(|(other, drift)| *other = -drift - beta * *other);
            alpha += weighted_dot(other, &current[graph.block(node)], &shares[graph.block(node)]);
            other_mean += dot(other, &shares[graph.block(node)]);
            current_mean += dot(&current[graph.block(node)], &shares[graph.block(node)]);
        }
        // 2. Take out the current vector. Rounding brings back the constant one, whose eigenvalue is the 0, so take
        //    out the mean as well.
        let mean = other_mean - alpha * current_mean;
        let mut square = 0.0;
        let blocks = other.chunks_mut(graph.orders).zip(current.chunks(graph.orders));
        for ((other, current), shares) in blocks.zip(shares.chunks(graph.orders)) {
            other.iter_mut().zip(current).for_each(|(other, current)| *other -= alpha * current + mean);
            square += weighted_dot(other, other, shares);
        }
        // 3. Now and then, see whether the matrix's least eigenvalue has settled.
        diagonal.push(alpha);
        let is_exhausted = square < 1e-20;
        if is_exhausted || step % 16 == 0 {
            let before = std::mem::replace(&mut gap, least_eigenvalue(&diagonal, &off_diagonal));
            if is_exhausted || before - gap < gap * TOLERANCE / 10.0 {
                return Ok(if gap > 1e-10 { Some(gap) } else { None });
            }
        }
        // 4. Normalise the new vector, and make it the current one.
        off_diagonal.push(square.sqrt());
        let scale = square.sqrt().recip();
        other.iter_mut().for_each(|value| *value *= scale);
        std::mem::swap(&mut current, &mut other);
    }
    Ok(None)
}

/// Of a symmetric tridiagonal matrix, by bisection: a shift is below every eigenvalue if all its pivots are positive.
fn least_eigenvalue(diagonal: &[f64], off_diagonal: &[f64]) -> f64 {
    let is_below = |shift: f64| {
        let next = |pivot: f64, (diagonal, off_diagonal): (&f64, &f64)| {
            Some(diagonal - shift - off_diagonal * off_diagonal / pivot).filter(|&pivot| pivot > 0.0)
        };
        diagonal.iter().zip(off_diagonal).try_fold(1.0, next).is_some()
    };
    let mut low = 0.0_f64;
    let mut high = 2.0;
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if is_below(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// `2 - |1 + λ|` at its least, by Arnoldi's method on a power of the lazy chain.
fn arnoldi(graph: &Graph, shares: &[f64], mut start: Vec<f64>, budget: &Budget) -> Result<Option<f64>, AnalysisError> {
    let mut block = vec![0.0; graph.orders];
    let mut scratch = vec![0.0; start.len()];
    let recurrent: Vec<usize> =
        (0..graph.nodes.len()).filter(|&node| shares[graph.block(node)].iter().any(|&share| share > 0.0)).collect();
    // The constant vector is taken out, and so are the states that the chain leaves for good.
    let deflate = |values: &mut [f64]| {
        let mean = dot(values, shares);
        for (value, &share) in values.iter_mut().zip(shares) {
            *value = if share > 0.0 { *value - mean } else { 0.0 };
        }
    };
    let mut power = 4_usize;
    let mut gap = f64::INFINITY;
    for round in 0..MAX_ARNOLDI_ROUNDS {
        // 1. Build an orthonormal basis of the Krylov space, and the matrix of the chain's power in that basis.
        deflate(&mut start);
        let mut basis: Vec<Vec<f64>> = Vec::new();
        let mut matrix: Matrix = Default::default();
        let mut next = start.clone();
        let mut norm = dot(&start, &start).sqrt();
        while basis.len() < ARNOLDI_VECTORS && norm > 1e-9 {
            if let Some(column) = basis.len().checked_sub(1) {
                matrix[column + 1][column] = norm;
            }
            next.iter_mut().for_each(|value| *value /= norm);
            basis.push(next.clone());
            for _ in 0..power {
                check_halt(budget)?;
                for &node in &recurrent {
                    graph.drift(node, &next, &mut block);
                    let stepped = next[graph.block(node)].iter().zip(&block).map(|(value, drift)| value + drift / 2.0);
                    scratch[graph.block(node)]
                        .iter_mut()
                        .zip(stepped)
                        .for_each(|(scratch, stepped)| *scratch = stepped);
                }
                std::mem::swap(&mut next, &mut scratch);
            }
            deflate(&mut next);
            let column = basis.len() - 1;
            for (row, vector) in basis.iter().enumerate() {
                matrix[row][column] = dot(vector, &next);
                add_scaled(&mut next, -matrix[row][column], vector);
            }
            norm = dot(&next, &next).sqrt();
        }
        // 2. Estimate the gap from that matrix's greatest eigenvalue.
        let (_, greatest) = squared_repeatedly(matrix, 50);
        let before = std::mem::replace(&mut gap, 2.0 * (1.0 - greatest.powf(1.0 / power as f64)));
        if (before - gap).abs() < gap * TOLERANCE * 100.0 {
            return Ok(Some(gap));
        }
        // 3. Begin the next round from this one's slowest part, which repeated squaring brings out.
        let (slowest, _) = squared_repeatedly(matrix, 10);
        let weights = slowest.map(|row| row[0]);
        let length = dot(&weights, &weights).sqrt();
        start.fill(0.0);
        for (vector, weight) in basis.iter().zip(weights) {
            add_scaled(&mut start, weight / length, vector);
        }
        // A higher power separates the eigenvalues better, but costs more, so it rises only while it is short beside
        // the relaxation time.
        let wanted_decay = if round < 4 { 0.1 } else { 3.0 };
        if power as f64 * gap < wanted_decay {
            power *= 2;
        }
    }
    Ok(None)
}

/// The power `k = 2^times` of a matrix, scaled to a norm of 1, and the `k`th root of its true norm. By Gelfand's
/// formula that root tends to the greatest modulus of any eigenvalue, real or complex, with an error in proportion to
/// `1 / k`.
fn squared_repeatedly(mut matrix: Matrix, times: i32) -> (Matrix, f64) {
    let mut log_root = 0.0;
    for time in 1..=times {
        let mut square: Matrix = Default::default();
        for (sum, row) in square.iter_mut().zip(&matrix) {
            for (&factor, addend) in row.iter().zip(&matrix) {
                add_scaled(sum, factor, addend);
            }
        }
        let norm = dot(square.as_flattened(), square.as_flattened()).sqrt();
        if norm == 0.0 {
            return (square, 0.0);
        }
        matrix = square.map(|row| row.map(|entry| entry / norm));
        log_root += norm.ln() * 0.5_f64.powi(time);
    }
    (matrix, log_root.exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squaring_finds_the_greatest_modulus_of_a_complex_pair() {
        // The eigenvalues are 0.54 + 0.72i, its conjugate, and 0.89.
        let mut matrix: Matrix = Default::default();
        matrix[0][..3].copy_from_slice(&[0.54, -0.72, 5.0]);
        matrix[1][..3].copy_from_slice(&[0.72, 0.54, -3.0]);
        matrix[2][2] = 0.89;
        assert!((squared_repeatedly(matrix, 50).1 - 0.9).abs() < 1e-13);
    }
}
