//! Fits the beam's weights for a metric, and writes them to a file after each round:
//!
//!     cargo run --release -p taquin-search --example fit -- multi weights.txt
//!     mv weights.txt crates/taquin-search/src/approximate/beam/weights-multi.txt
//!
//! A fit takes about a quarter of an hour of one core. With a seed as a third argument, it goes on from the weights that
//! are built in, under a wider teacher. Each set of those is a first fit, and then one such with the seed 2.

use std::error::Error;

use taquin_core::Metric;
use taquin_search::{Fitting, fit};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (metric, sizes) = match arguments.first().map(String::as_str) {
        Some("single") => (Metric::Single, "5 6 7 6 7 8 5 6 7 10 7 12x3 6 7 10 14 12x2"),
        Some("multi") => (Metric::Multi, "5 6 7 4 5 8 5 6 7 10 5 9x3 6 7 5 8x2"),
        _ => return Err("give single or multi, a file, and to go on from the built-in weights a seed".into()),
    };
    let path = arguments.get(1).ok_or("give a file")?;
    let seed: Option<u64> = arguments.get(2).map(|seed| seed.parse()).transpose()?;
    let fitting = Fitting {
        metric,
        resumes: seed.is_some(),
        seed: seed.unwrap_or(1),
        sizes: sizes.split(' ').map(str::parse).collect::<Result<_, _>>()?,
        rounds: if seed.is_some() { 16 } else { 30 },
        boards: if metric == Metric::Multi { 200 } else { 340 },
        teacher_width: if seed.is_some() { 2500 } else { 800 },
        width: 64,
        updates_per_board: 3,
    };
    fit(&fitting, |round, ratio, weights| {
        eprintln!("round {round}: {ratio:.3} moves for each step of taxicab distance");
        std::fs::write(path, weights).expect("the file can be written");
    });
    Ok(())
}
