//! Whatever could be a board is read, or is a bad board in its place.

use super::*;

#[test]
fn a_mark_inside_a_board_does_not_leave_a_smaller_one() {
    assert_reads(&["1243#5678", "124/3#5/678"], &["! line 1: \"#\" is not a tile"]);
    assert_reads(&["3,4,1652483B7=90", "165/248/3B7/=90"], &["1 6 5/2 4 8/3 11 7/= 9 0"]);
    assert_reads(&["1 2 3/4 5 0/= = =", "1 2 3\n4 5 0\n= = ="], &["1 2 3/4 5 0/= = ="]);
    assert_reads(&["1243=5678"], &["! line 1: the blank is missing"]);
    assert_reads(&["1 2 3 0 = 5 6 7"], &["!! line 1: these 8 cells could be 4x2 or 2x4"]);
    assert_reads(&["123456708#easy", "123456708=1", "7:123456708", "id=123456708", "123456708 #5"], &[A]);
}

#[test]
fn contest_lines_have_their_size() {
    assert_reads(
        &["3,3,123456708\n3,3,168452=30\n3,2,412503\n4,3,123456789A0B\n3,3,1234"],
        &[A, "1 6 8/4 5 2/= 3 0", WIDE, "1 2 3 4/5 6 7 8/9 10 0 11", "! line 5: a 3x3 board has 9 cells"],
    );
    assert_reads(&["3;2;412503;", "3\t2\t412503", "\"3\",\"2\",\"412503\"\r\n"], &[WIDE]);
    assert_reads(&["1,9,123456708\n2,31,867254301"], &[A, B]);
}

#[test]
fn among_numbers_only_a_whole_board_of_letters_is_one() {
    assert_reads(
        &[&format!("RATE/YOUR/MIND/PLA_\n{A}\nABCDEFG_IJKHMNOL")],
        &["RATE/YOUR/MIND/PLA_", A, "ABCD/EFG_/IJKH/MNOL"],
    );
    assert_reads(
        &["TEST_CASE\n1 2 3\n4 5 6\n7 0 8", "my_boards\n=====\n1 2 3\n4 5 6\n7 0 8", "x = 1 2 3/4 5 6/7 0 8"],
        &[A],
    );
}

#[test]
fn a_line_that_counts_like_a_board_is_never_a_title() {
    assert_reads(
        &[
            "１ ２ ３/４ ５ ６/７ ０ ８\n867254301",
            "１２３４５６７０８\n867254301",
            "１，２，３\n４，５，６\n７，０，８\n\n867254301",
        ],
        &[A, B],
    );
    for bad in [
        "١ ٢ ٣/٤ ٥ ٦/٧ ٠ ٨",
        "①②③④⑤⑥⑦⑧",
        "B61D5H42C0398AIPRJESKMNLQOTF7G",
        "1:2:3:4:5:6:7:0:8",
        "easy: 123456778",
        "hard one 123456778",
        "#23456781",
        "# 2 3 4 5 6 7 8 1",
        "123456708 86725430O",
    ] {
        assert_reads(
            &[&format!("{bad}\n{A}"), &format!("{bad}\n1 2 3\n4 5 6\n7 0 8").replacen('\n', "\n\n", 1)],
            &["! line 1:", A],
        );
        assert_reads(&[&format!("{A}\n\n{bad}\n{B}")], &[A, "! line 3:", B]);
    }
    for title in [
        "Made on 1987-06-25 at 12:30:45 by version 1.2.3",
        "Random seed 1578102349 was used",
        "It took 0.1234566 seconds in all",
        "# 8 6 7 2 5 4 3 0 1",
        "#867254301",
        "# 1 2 3 4 5 6 7 8",
        "A,B,C,D,E,F,G,H,I",
    ] {
        assert_reads(&[&format!("{title}\n{A}")], &[A]);
    }
}

#[test]
fn lines_of_two_boards_keep_their_places() {
    assert_reads(&["123456708 -> 012345678\n867254301 -> 012345678"], &["! line 1:", "! line 2:"]);
}

#[test]
fn every_wrapped_list_of_boards_is_read() {
    assert_reads(&[&format!(r#"{{"easy":[{{"board":"{A}"}}],"hard":[{{"board":"{B}"}}]}}"#)], &[A, B]);
}

#[test]
fn a_list_of_each_tiles_position_is_refused() {
    assert_reads(
        &[
            "# The position of each tile\n1 2 3 4 5 6 7 0 8",
            "Each tile's location, blank first:\n[1, 2, 3, 4, 5, 6, 7, 0, 8]",
            "tile_positions = [1, 2, 3, 4, 5, 6, 7, 0, 8]",
            "pos_of_tile_0,pos_of_tile_1,pos_of_tile_2,pos_of_tile_3\n1,2,3,0",
            "tile0_position,tile1_position,tile2_position,tile3_position\n1,2,3,0",
            "# where each tile is\nid,board\n1,1 2 3 0",
            r#"{"encoding":"position of each tile","board":[1,2,3,0]}"#,
        ],
        &["!! line 1: this says that the numbers are each tile's position"],
    );
    assert_reads(
        &[
            &format!("# The tile at each position\n{A}"),
            &format!("Blank tile position: 7\n{A}"),
            &format!(r#"{{"board":"{A}","tile_positions":[7,0,1,2,3,4,5,6,8]}}"#),
            "pos0,pos1,pos2,pos3,pos4,pos5,pos6,pos7,pos8\n1,2,3,4,5,6,7,0,8",
        ],
        &[A],
    );
}

#[test]
fn tiles_may_count_from_0_if_the_blank_is_minus_1() {
    assert_reads(
        &["0 1 2/3 4 5/6 -1 7", "[[0,1,2],[3,4,5],[6,-1,7]]", "0,1,2,3,4,5,6,-1,7", "0 1 2\n3 4 5\n6 -1 7"],
        &[A],
    );
    assert_reads(&["0 1 2/3 4 5/6 -1 8", "0 1 2/3 4 5/6 _ 7"], &["! line 1: the blank is repeated"]);
}

#[test]
fn spaces_are_the_blank_where_the_columns_place_it() {
    assert_reads(&["1 2 3\n4 5 6\n7   8", "3\n 1  2  3\r\n 4  5  6\r\n 7     8\r\n"], &[A]);
    assert_reads(&["  1 2\n3 4 5\n6 7 8"], &[FIRST]);
    assert_reads(&["1 2 3\n4 5 6\n7 8  \n"], &[LAST]);
    assert_reads(&["  2\n1 3"], &["0 2/1 3"]);
    assert_reads(
        &[" 1  2  3  4\n 5  6  7  8\n 9 13    14\n10 11 12 15", "1  2  3  4\n5  6  7  8\n9  13    14\n10 11 12 15"],
        &[FIFTEEN],
    );
    assert_reads(&["1 2 3\n4 5 6\n7   8\n\n8 6 7\n2 5 4\n3   1"], &[A, B]);
    assert_reads(&["1 2 3\n4 5 6\n7 8"], &["! line 3: ragged row: it is one cell short; if the blank ends this row"]);
}

#[test]
fn a_first_number_is_a_size_or_a_count() {
    assert_reads(
        &[
            "3\n1\n2\n3\n4\n5\n6\n7\n0\n8",
            "3x3\n1\n2\n3\n4\n5\n6\n7\n0\n8",
            "1\n1 2 3 4 5 6 7 0 8",
            "1\n3\n1 2 3\n4 5 6\n7 0 8",
            "1\n1 2 3\n4 5 6\n7 0 8",
        ],
        &[A],
    );
    assert_reads(&[&format!("4\n{}", FIFTEEN.replace([' ', '/'], "\n"))], &[FIFTEEN]);
    assert_reads(&["1x1:0", "1x1: _"], &["0"]);
}

#[test]
fn a_stored_board_with_ragged_rows_is_refused() {
    for text in ["1 2 3/0", "1/2 3 0", "1 2 3 4/5 0"] {
        assert!(serde_json::from_value::<Board>(text.into()).is_err(), "{text}");
    }
}
