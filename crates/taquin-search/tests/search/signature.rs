//! Signatures: the exact node counts of a few fixed searches.
//!
//! Almost any change to a heuristic, to pruning or to the order of a search changes them. A change that is meant to
//! alter only the code's form or its speed must leave them as they are; one that is meant to alter the search updates
//! them, and says why.

use std::time::Duration;

use taquin_core::{Budget, Goal, InstructionSet, Metric, Puzzle, Scrambler};
use taquin_search::{Effort, Plan, SearchOptions, TableStore, improve, shortest};

const SEED: u64 = 2024;

/// Too little for the largest tiers of 4x4, which take too long to build in a test.
const MEMORY: u64 = 40 << 20;

/// The first `count` uniform boards of a size under [`SEED`].
fn puzzles(size: &str, count: u64) -> Vec<Puzzle> {
    let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
    let scrambler = Scrambler::new(goal.clone(), SEED);
    (0..count).map(|number| Puzzle::new(&scrambler.board(number), &goal).unwrap()).collect()
}

#[test]
fn the_optimal_search_generates_the_same_nodes_on_every_instruction_set() {
    for (size, metric, boards, expected_length, expected_nodes) in [
        ("4x4", Metric::Single, 20, 1024, 2_994_403),
        ("4x4", Metric::Multi, 2, 64, 8_309_343),
        ("4x3", Metric::Single, 50, 1759, 31_498),
        ("4x3", Metric::Multi, 50, 1163, 155_434),
    ] {
        let store = TableStore::new(None, MEMORY, 2);
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        store.warm(&goal, metric, &Budget::default());
        // A set that the CPU lacks falls back to the best that it has.
        for instructions in InstructionSet::ALL {
            let budget = Budget::default().with_threads(1).with_instructions(instructions);
            let mut length = 0;
            let mut nodes = 0;
            for puzzle in puzzles(size, boards) {
                let proof = shortest(&puzzle, SearchOptions { metric, ..SearchOptions::default() }, &store, &budget);
                length += proof.lower_bound;
                nodes += proof.nodes;
            }
            assert_eq!((length, nodes), (expected_length, expected_nodes), "{size} {metric:?} {instructions:?}");
        }
    }
}

/// The sizes take in turn: beams from both ends with tries at a proof; one beam; a beam and then windows; the beam
/// on a moving region and then blocks; sorting and then blocks; and beams in multi-tile moves.
#[test]
fn a_fixed_amount_of_work_gives_the_same_length_and_nodes() {
    let signature = |(size, metric, milliseconds)| {
        let store = TableStore::new(None, MEMORY, 1);
        let plan = Plan::Prove(Effort::Work(Duration::from_millis(milliseconds)), 0);
        let best = improve(&puzzles(size, 1)[0], metric, None, plan, &store, &Budget::default().with_threads(1), None);
        (best.moves.unwrap().length(metric), best.nodes)
    };
    let single = [("5x5", 100), ("10x10", 100), ("20x16", 200), ("40x40", 400), ("60x3", 100)];
    let cases =
        single.into_iter().map(|(size, time)| (size, Metric::Single, time)).chain([("7x7", Metric::Multi, 100)]);
    assert_eq!(
        cases.map(signature).collect::<Vec<_>>(),
        [(104, 2_555_004), (897, 652_979), (6726, 1_211_584), (84_649, 2_044_738), (9465, 169_778), (124, 405_320)]
    );
}
