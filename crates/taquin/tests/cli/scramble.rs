use super::*;

/// Users record seeds, so these boards must never change.
#[test]
fn a_seed_always_gives_the_same_boards() {
    assert_eq!(taquin("scramble --size 3x3 --count 2 --seed 1").out, "0 6 5/1 8 7/4 2 3\n6 8 0/4 2 7/3 5 1\n");
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_boards() {
    let drawn = taquin("scramble --count 3");
    let seed = drawn.err.trim().strip_prefix("Seed: ").unwrap();
    assert_eq!(taquin(&format!("scramble --count 3 --seed {seed}")).out, drawn.out);
}

#[test]
fn scrambles_in_every_format_read_back_as_solvable() {
    for format in ["text", "json", "csv"] {
        for size in ["2x2", "5x3", "1x4", "4x1", "1x1", "30x30"] {
            let boards =
                taquin(&format!("scramble --size {size} --goal snail --count 4 --seed 2 --format {format}")).out;
            let ran = piped("check --goal snail --format json", &boards);
            assert_eq!((ran.status, ran.lines().len()), (0, 4), "{format} {size}: {}", ran.err);
            assert!(ran.lines().iter().all(|line| line["size"] == size), "{format} {size}");
        }
    }
}
