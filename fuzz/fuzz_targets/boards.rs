//! Any bytes give boards or errors, and each board reads back from its own text.

#![no_main]

use taquin::read::{self, Extra, ReadError, ReadOptions};
use taquin::{Board, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = read::decode(bytes);
    // The length picks the flags, so that any user's file can be a seed.
    let size = [None, None, Size::new(3, 2).ok(), Size::new(4, 4).ok(), Size::new(1, 3).ok()][bytes.len() % 5];
    let extra = [None, Some(Extra::Index), Some(Extra::Length)][bytes.len() % 3];
    for options in [ReadOptions::default(), ReadOptions { size, extra }] {
        let boards = read::read_boards(&text, &options);
        for board in boards.as_ref().map_or_else(|error| vec![Err(error.clone())], |boards| boards.iter().collect()) {
            match board {
                Ok(board) => {
                    assert!(options.size.is_none_or(|size| size == board.size()));
                    let own_size = ReadOptions { size: Some(board.size()), extra: None };
                    let again: Result<Board, _> = read::read_boards(&board.to_string(), &own_size)
                        .and_then(|all| all.get(0))
                        .or_else(ReadError::into_board);
                    assert_eq!(again.ok(), Some(board));
                }
                Err(error) => assert!(error.to_string().len() < 1000 + bytes.len()),
            }
        }
    }
    drop(read::read_goal(&text, size));
});
