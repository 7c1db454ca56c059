//! A board with one slip in it reads as an error or as itself, never as another board.

use proptest::{prelude::*, test_runner::RngSeed};
use taquin_core::{
    Board, Size,
    read::{ReadOptions, read_boards},
};

const JUNK: [&str; 9] = ["O", "?", "&", "#", "é", "l4", "1O", "five", "#N/A"];

type Rows = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    Replace(&'static str),
    Delete,
    Duplicate,
}

/// The text before the cells, between two in a row, between rows, and after them.
type Form = [&'static str; 4];

const ROW_FORMS: [Form; 18] = [
    ["", " ", "/", ""],
    ["", ",", ";", ""],
    ["", " ", " | ", ""],
    ["", " ", "\n", "\n"],
    ["", ",", "\r\n", "\r\n"],
    ["", ";", "\n", ""],
    ["", "\t", "\n", ""],
    ["|", "|", "|\n|", "|\nSolved in 5 moves."],
    ["[[", ",", "],[", "]]"],
    ["[[", " ", "]\n [", "]]"],
    ["[", ", ", "]\n[", "]"],
    ["int b[][N] = {{", ",", "},{", "}};"],
    ["{\"board\":\"", " ", "/", "\"}"],
    ["id,board\n7,", " ", "/", ""],
    ["Start: ", " ", "/", ""],
    ["easy ", " ", "/", " (31 moves)"],
    ["Row: ", " ", "\nRow: ", ""],
    ["Board 1 (", " ", "/", "). Solved."],
];
const FLAT_FORMS: [Form; 4] = [["", " ", " ", ""], ["", ",", ",", ""], ["[", ", ", ", ", "]"], ["", "-", "-", ""]];
const COMPACT_FORMS: [Form; 2] = [["", "", "/", ""], ["", "", "\n", ""]];
const DASHED_FORMS: [Form; 2] = [["", "-", "/", ""], ["", "-", "\n", ""]];

fn forms(size: Size) -> impl Iterator<Item = Form> {
    let groups: [(bool, &[Form]); 4] = [
        (true, &ROW_FORMS),
        (size.width() == size.height(), &FLAT_FORMS),
        (size.cells() <= 9 && size.width() > 2, &COMPACT_FORMS),
        (size.width() > 2, &DASHED_FORMS),
    ];
    groups.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, forms)| forms.iter().copied())
}

fn write(rows: &Rows, [before, between_cells, between_rows, after]: Form) -> String {
    let rows: Vec<_> = rows.iter().map(|row| row.join(between_cells)).collect();
    format!("{before}{}{after}", rows.join(between_rows))
}

fn damaged(mut rows: Rows, cell: usize, damage: Damage) -> Rows {
    let width = rows[0].len();
    let row = &mut rows[cell / width];
    let column = cell % width;
    match damage {
        Damage::Replace(junk) => row[column] = junk.to_owned(),
        Damage::Delete => drop(row.remove(column)),
        Damage::Duplicate => row.insert(column, row[column].clone()),
    }
    rows
}

/// Whether the damaged text is also a right way to write the board that was found.
fn is_legitimate(board: &Board, found: &Board, damage: Damage, [_, between_cells, between_rows, _]: Form) -> bool {
    let size = board.size();
    match damage {
        // Where nothing sets a word apart from the digits, they make a name or a comment: `five80`, `0#76`.
        Damage::Replace("#" | "l4" | "five" | "#N/A") if ["", "-"].contains(&between_cells) => true,
        // A row of two that has become `# 5` or `five 5` is a numbered heading.
        Damage::Replace("#" | "five" | "#N/A") => size.width() == 2 && between_rows.contains('\n'),
        // One number after a label is a remark, like `Length: 6`.
        Damage::Delete if size.width() == 2 && between_rows.contains(':') => true,
        // The flat `1 2 3 0` without its 3 is the row `1 2 0`.
        Damage::Delete => size.cells() == 4 && found.size().is_line(),
        _ => false,
    }
}

/// The smallest tiles fill all rows but one, for only then can a lost row leave a valid board.
fn any_board() -> impl Strategy<Value = Board> {
    (2..6usize, 2..5usize).prop_flat_map(|(width, height)| {
        let shuffled =
            |tiles: std::ops::Range<usize>| Just(tiles.map(|tile| tile as u32).collect::<Vec<_>>()).prop_shuffle();
        let cells = width * height;
        let smaller = width * (height - 1);
        let split = (shuffled(0..smaller), shuffled(smaller..cells), 0..height, any::<bool>());
        let split = split.prop_map(move |(mut tiles, row, at, blank_in_row)| {
            tiles.splice(at * width..at * width, row);
            // The smaller board then has its cell count for a blank.
            let swap = |tile| {
                if tile == 0 {
                    smaller as u32
                } else if tile == smaller as u32 {
                    0
                } else {
                    tile
                }
            };
            if blank_in_row { tiles.into_iter().map(swap).collect() } else { tiles }
        });
        prop_oneof![3 => split, 1 => shuffled(0..cells)]
            .prop_map(move |tiles| Board::new(Size::new(width, height).unwrap(), tiles).unwrap())
    })
}

/// The boards of a text, or none if any error is reported.
fn good_boards(text: &str) -> Vec<Board> {
    read_boards(text, &ReadOptions::default()).and_then(|boards| boards.iter().collect()).unwrap_or_default()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_slip_never_gives_another_board(board in any_board()) {
        let size = board.size();
        let rows: Rows = board.tiles().chunks(size.width()).map(|row| row.iter().map(u32::to_string).collect()).collect();
        for form in forms(size) {
            let text = write(&rows, form);
            prop_assert_eq!(good_boards(&text), [board.clone()], "{:?}", text);
            for damage in JUNK.map(Damage::Replace).into_iter().chain([Damage::Delete, Damage::Duplicate]) {
                for cell in 0..size.cells() {
                    let text = write(&damaged(rows.clone(), cell, damage), form);
                    for found in good_boards(&text) {
                        prop_assert!(found == board || is_legitimate(&board, &found, damage, form), "{text:?} gave {found}");
                    }
                }
            }
        }
    }
}

/// The text before a board on one line, between two cells in a row, between rows, and after it.
const LINE_FORMS: [Form; 9] = [
    ["", " ", "/", ""],
    ["", " ", " ", ""],
    ["", ",", ",", ""],
    ["[", ", ", ", ", "]"],
    ["", "", "", ""],
    ["", "", "/", ""],
    ["3,3,", "", "", ""],
    ["level: ", " ", "/", ""],
    ["{\"board\":\"", " ", "/", "\"}"],
];

const ODD_CELLS: [&str; 13] = ["O", "?", "&", "#", ":", "é", "Z", "９", "٣", "+", "@", "!", ""];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_board_keeps_its_place_in_a_batch(
        batch in prop::collection::vec(Just((0..9).collect::<Vec<u32>>()).prop_shuffle(), 3..6),
        form in prop::sample::select(&LINE_FORMS[..]),
        (victim, cell) in (any::<prop::sample::Index>(), 0..9usize),
        odd in prop::sample::select(&ODD_CELLS[..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\n\n"][..]),
    ) {
        let victim = victim.index(batch.len());
        let line = |(index, tiles): (usize, &Vec<u32>)| {
            let rows: Rows = tiles.chunks(3).map(|row| row.iter().map(u32::to_string).collect()).collect();
            write(&if index == victim { damaged(rows, cell, Damage::Replace(odd)) } else { rows }, form)
        };
        let text = batch.iter().enumerate().map(line).collect::<Vec<_>>().join(line_end);
        let boards = read_boards(&text, &ReadOptions::default()).map_err(|error| TestCaseError::fail(format!("{text:?}: {error}")))?;
        prop_assert_eq!(boards.len(), batch.len(), "{:?}", text);
        for (index, (found, tiles)) in boards.iter().zip(&batch).enumerate() {
            let is_right = found.as_ref().map_or(index == victim, |board| board.tiles() == tiles);
            prop_assert!(is_right, "{text:?} gave {found:?} at {index}");
        }
    }
}
