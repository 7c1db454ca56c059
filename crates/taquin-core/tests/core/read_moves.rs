//! Every notation of a solution reads as the right moves.

use proptest::{prelude::*, test_runner::RngSeed};
use taquin_core::{
    Board, Metric,
    Move::{self, Down, Left, Right, Up},
    Moves, Notation, Written,
    read::{WrittenMoves, read_moves},
};

fn read(text: &str) -> Result<WrittenMoves, String> {
    read_moves(text, &"1 2 3/4 5 6/7 0 8".parse().unwrap()).map_err(|error| error.to_string())
}

#[test]
fn directions_are_letters_runs_words_or_arrows() {
    let expected = WrittenMoves::Directions(Moves::from_iter([Right, Right, Down, Left, Up]));
    for text in [
        "RRDLU",
        "R R D L U",
        "R R\nD LU",
        "rrdlu\r\n",
        "R2DLU",
        "r2 d1, l; u",
        "right Right DOWN left up",
        "['Right', 'Right', 'Down', 'Left', 'Up']",
        "[\"R\",\"R\",\"D\",\"L\",\"U\"]",
        "R -> R -> D -> L -> U",
        "→→↓←↑",
        "# a note\nRR # two\nDLU",
        "move\nR\nR\nD\nL\nU",
        "1. right\n2. right\n3. down\n4. left\n5. up",
        "1. right 2. right, 3) down 4. left\n5. up",
        "Solution: RRDLU",
        "Answer: **RRDLU** (5 moves)",
        "name,answer\nAnn,R,R,D,L,U",
        "right → right → down → left → up",
        "R→R→D➡L ⇒ U",
        "→ right\n→ right\n→ down →\nleft => up",
        "➡️ ➡️ ⬇️ ⬅️ ⬆️",
        "→2↓←↑",
        "Step 1: right\nStep 2: right\nstep 3 down\nMove #4: left\nMove 5 of 5: up",
        "Step 1: right, Step 2: right, Step 3: down, then left and up",
        "Move Right\nMove Right\nSlide down\nMove Left\nMove Up",
        "{\"moves\": [\"R2\", \"DLU\"]}",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn numbers_are_tiles() {
    for text in [
        "8 5 12",
        "8 → 5 → 12",
        "1. 8\n2. 5\n3. 12",
        "Move 8\nMove 5\nMove 12",
        "[8, 5, 12]",
        "8\n5\n12\n",
        r#"{"moves":"8 5 12","moves_of":"numbers"}"#,
    ] {
        assert_eq!(read(text), Ok(WrittenMoves::Tiles(vec![8, 5, 12])), "{text}");
    }
}

#[test]
fn a_tile_may_come_before_each_direction() {
    for text in [
        "8L 6D",
        "8l6d",
        "8 left, 6 down",
        "Move 8 Left\nMove 6 Down",
        "1. Slide tile 8 to the left\n2. 6 down",
        "Move 1: 8-L\nMove 2: 6-D",
    ] {
        assert_eq!(
            read(text),
            Ok(WrittenMoves::Slides { slides: vec![(8, Left), (6, Down)], may_be_numbered: false }),
            "{text}"
        );
    }
}

#[test]
fn empty_text_is_no_moves() {
    for text in ["", " \n", "# solved", "[]", "|1|2|\n|3| |\nSolved in 0 moves by optimal.\n"] {
        assert_eq!(read(text), Ok(WrittenMoves::Directions(Moves::new())));
    }
    assert_eq!(read("status,moves,moves_of\nsolved,,tile"), Ok(WrittenMoves::Declared(Moves::new())));
}

#[test]
fn the_output_of_solve_declares_its_convention() {
    for text in [
        r#"{"board":"1 2 3/4 5 6/7 0 8","moves":"LU","moves_of":"tile"}"#,
        r#"{"board":"1 2 3/4 5 6/7 0 8","moves":"RD","moves_of":"blank"}"#,
        "index,board,moves,moves_of,message\n0,1 2 3/4 5 6/7 0 8,RD,blank,\n",
        "board,moves,moves_of\n1 2/0 3,L,tile\n1 2 3/4 5 6/7 0 8,LU,tile\n",
        "Board 1 (1 2/0 3). Stuck.\nBoard 2 (1 2 3/4 5 6/7 0 8). Solved. Moves (the way the blank goes): RD\nBoard 3. Invalid.",
        "Here:\n```json\n{\"moves\":\"LU\",\"moves_of\":\"tile\"}\n```",
        "|1|2|3|\n|4|5|6|\n|7| |8|\nSolved in 2 moves.\nMoves (the way each tile slides): LU\n",
    ] {
        assert_eq!(read(text), Ok(WrittenMoves::Declared(Moves::from_iter([Left, Up]))), "{text}");
    }
}

#[test]
fn an_error_names_the_line_the_token_and_the_cause() {
    for (text, start) in [
        ("LU\nRXD", "line 2: \"RXD\" is not a move"),
        ("R99999999999", "line 1: \"R99999999999\" is not a possible run"),
        ("LR1000", "line 1: \"R1000\" is not a possible run"),
        ("8L 6", "line 1: \"6\" mixes tile numbers"),
        ("← left", "line 1: \"left\" mixes arrows"),
        ("R0", "line 1: \"R0\" is not a possible run"),
        ("R 2", "line 1: \"2\" mixes tile numbers with directions"),
        (r#"{"moves":null,"status":"limit"}"#, "line 1: this entry has no moves"),
        ("status,moves\nlimit,", "line 2: this entry has no moves"),
        ("status,moves,moves_of\nsolved,,", "line 2: this entry has no moves"),
        ("|1|2|\n| |3|\nSolved in 1 move by optimal.\n", "line 3: this entry has no moves"),
        ("|2|1|\n|3| |\nUnsolvable: the parity is wrong.\n", "line 3: this entry has no moves"),
        ("Board 1 (30x30). Solved in 90,000 moves.", "line 1: this entry has no moves"),
        ("Board 1. Invalid.\nBoard 2 (1 2 3/4 5 6/7 0 8). Solved in 1 move.", "line 2: this entry has no moves"),
        (r#"{"moves":"L","moves_of":"hole"}"#, "line 1: \"hole\" is not a notation"),
        ("board,moves\n1 2/0 3,L\n1 0/3 2,U", "none of the 2 solutions shows this board"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

#[test]
fn moves_parse_without_a_board_unless_they_name_tiles() {
    for text in ["RRD", "r2 d", "right, right, down", "→→↓", "ＲＲＤ", "blank left, left, up"] {
        assert_eq!(text.parse(), Ok(Moves::from_iter([Right, Right, Down])), "{text}");
    }
    assert_eq!("".parse(), Ok(Moves::new()));
    for text in ["8 5 12", "8L 6D"] {
        let error = text.parse::<Moves>().unwrap_err().to_string();
        assert!(error.starts_with("tile numbers can be read as moves only with a board"), "{text}: {error}");
    }
    assert!("U X".parse::<Moves>().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_moves_survive_letters_and_words(steps in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..40)) {
        let moves = Moves::from_iter(steps);
        for text in [moves.to_string(), moves.iter().map(Move::word).collect::<Vec<_>>().join(", ")] {
            prop_assert_eq!(read(&text), Ok(WrittenMoves::Directions(moves.clone())));
        }
    }

    #[test]
    fn spaced_moves_are_read_back(steps in prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..1200)) {
        let moves = Moves::from_iter(steps);
        let start: Board = "1 2/3 0".parse().unwrap();
        let spaced = |metric| format!("{:#}", Written { moves: &moves, start: &start, notation: Notation::Tile, metric });
        let letters: Vec<String> = moves.iter().map(|step| step.to_string()).collect();
        prop_assert_eq!(spaced(Metric::Single), letters.join(" "));
        for text in [spaced(Metric::Single), spaced(Metric::Multi)] {
            prop_assert_eq!(text.parse(), Ok(moves.clone()));
            prop_assert_eq!(read(&text), Ok(WrittenMoves::Directions(moves.clone())));
            let labelled = format!("Moves (the way each tile slides): {text}\n");
            prop_assert_eq!(read(&labelled), Ok(WrittenMoves::Declared(moves.clone())));
        }
    }

    #[test]
    fn no_text_causes_a_panic(text in r#"([udlr0-9 \n,:#\[\]{}"]|moves|\{"moves":|←|\PC){0,20}"#) {
        let _ = read(&text);
    }
}
