//! Fits the beam's weights, in about twenty minutes of one core:
//!
//!     cargo run --release -p taquin-search --example fit > weights.txt
//!     mv weights.txt crates/taquin-search/src/approximate/beam/

use taquin_search::{Fitting, fit};

fn main() {
    let sizes = ["5", "6", "7", "6", "7", "8", "5", "6", "7", "10", "7", "12x3", "6", "7", "10", "14", "12x2"];
    let sizes = sizes.map(|size| size.parse().expect("these are sizes")).to_vec();
    let fitting =
        Fitting { seed: 1, sizes, rounds: 30, boards: 340, teacher_width: 800, width: 64, updates_per_board: 3 };
    print!(
        "{}",
        fit(&fitting, |round, ratio| eprintln!("round {round}: {ratio:.3} moves for each step of taxicab distance"))
    );
}
