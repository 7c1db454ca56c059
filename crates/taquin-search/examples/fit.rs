//! Fits a set of the beam's weights, `small`, `large` or `multi`, and writes them to a file after each round:
//!
//!     cargo run --release -p taquin-search --example fit -- multi weights.txt 7
//!     mv weights.txt crates/taquin-search/src/approximate/beam/weights/multi.txt
//!
//! With a seed, it goes on from the weights that are built in; without one, it starts from a rough guess. A fit takes
//! from five minutes to an hour of one core. The built-in `multi` is one fit from the guess. `large` has been through
//! two, and `small` began as `large`, went through two more, and is the mean of the weights from their last rounds.

use std::error::Error;

use taquin_search::{Fitting, Weights, fit};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (kind, sizes, rounds, boards, teacher_width) = match arguments.first().map(String::as_str) {
        Some("small") => (Weights::Small, "5 6 7 6 7 8 7 6 7 10 5 7 12x3 7 10 6 14", 24, 560, 1500),
        Some("large") => (Weights::Large, "5 6 7 6 7 8 5 6 7 10 7 12x3 6 7 10 14 12x2", 16, 340, 2500),
        Some("multi") => (Weights::Multi, "5 6 7 4 5 8 5 6 7 10 5 9x3 6 7 5 8x2", 30, 200, 800),
        _ => return Err("give small, large or multi, then a file, and then perhaps a seed".into()),
    };
    let path = arguments.get(1).ok_or("give a file")?;
    let seed: Option<u64> = arguments.get(2).map(|seed| seed.parse()).transpose()?;
    let fitting = Fitting {
        kind,
        resumes: seed.is_some(),
        seed: seed.unwrap_or(1),
        sizes: sizes.split(' ').map(str::parse).collect::<Result<_, _>>()?,
        rounds,
        boards,
        teacher_width,
        width: if kind == Weights::Small { 100 } else { 64 },
        updates_per_board: 3,
    };
    fit(&fitting, |round, ratio, weights| {
        eprintln!("round {round}: {ratio:.3} moves for each step of taxicab distance");
        std::fs::write(path, weights).expect("the file can be written");
    });
    Ok(())
}
