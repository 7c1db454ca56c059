//! Any bytes give moves or an error, and moves that are accepted do solve the board.

#![no_main]

use taquin::{Board, Goal, Notation, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board: Board = "1 2 3/0 5 6/4 7 8".parse().expect("it is a board");
    let goal = Goal::Last.board(board.size()).expect("it fits any size");
    if let Ok(batch) = read::Solutions::read(&read::decode(bytes), 2) {
        drop([0, 1].map(|index| batch.get(index, &board)));
    }
    let written = match read::read_moves(&read::decode(bytes), &board) {
        Ok(written) => written,
        Err(error) => return drop(error.to_string()),
    };
    for notation in [Notation::Tile, Notation::Blank, Notation::Numbers] {
        match taquin::check_solution(&board, &goal, &written, notation) {
            Ok(moves) => assert_eq!(board.after(moves.iter()).as_ref(), Ok(&goal)),
            Err(fault) => drop(fault.to_string()),
        }
    }
});
