use taquin_search::{Fitting, Weights, fit};
fn main() {
    let a: Vec<String> = std::env::args().skip(1).collect();
    let kind = match &a[0][..] {
        "small" => Weights::Small,
        "large" => Weights::Large,
        _ => Weights::Multi,
    };
    let n = |i: usize| a[i].parse::<usize>().unwrap();
    let fitting = Fitting {
        kind,
        resumes: true,
        seed: n(2) as u64,
        sizes: a[3].split(' ').map(|s| s.parse().unwrap()).collect(),
        rounds: n(4),
        boards: n(5),
        teacher_width: n(6),
        width: n(7),
        updates_per_board: n(8),
    };
    fit(&fitting, |round, ratio, weights| {
        eprintln!("round {round}: {ratio:.3}");
        std::fs::write(&a[1], weights).unwrap();
    });
}
