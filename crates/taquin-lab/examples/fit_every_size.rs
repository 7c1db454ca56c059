//! Prints coefficients for an energy for every size, fitted on from those of `--energy fitted`. It takes some minutes:
//!
//! ```sh
//! cargo run --release -p taquin-lab --example fit_every_size
//! ```

use taquin_chain::fitted;
use taquin_core::Budget;
use taquin_lab::tuning::fit_every_size;

const GENERATIONS: u64 = 200;
const SEED: u64 = 1;

fn main() {
    for row in fit_every_size(&fitted::SHIPPED, GENERATIONS, SEED, &Budget::default()) {
        println!("{row:?},");
    }
}
