use super::*;

#[test]
fn parity_is_right_on_even_widths_rectangles_and_lines() {
    for (board, status) in [
        ("'1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12'", 0),
        ("'1 2/3 0/5 4'", 0),
        ("'1 2/3 0/4 5'", 1),
        ("2 3 1 0 --size 4x1", 1),
        ("1 0 2 3 --size 4x1", 0),
        ("'-1 1/3 2'", 0),
        ("-1 1 3 2", 0),
    ] {
        assert_eq!(taquin(&format!("check {board}")).status, status, "{board}");
    }
}

#[test]
fn the_exchange_that_an_unsolvable_board_is_told_makes_it_solvable() {
    for board in ["1 2 3/4 5 6/8 7 0", "0 2 1/3 4 5", "3 2/0 1", "4 3 2 1/8 7 6 5/12 11 10 9/0 15 14 13"] {
        let out = taquin(&format!("solve '{board}'")).out;
        let advice = out.split_once("check the entry, or exchange tiles ").unwrap().1;
        let numbers: Vec<&str> = advice.split([' ', ',', '.']).collect();
        let exchanged = |tile| match tile {
            _ if tile == numbers[0] => numbers[2],
            _ if tile == numbers[2] => numbers[0],
            _ => tile,
        };
        let rows: Vec<String> =
            board.split('/').map(|row| row.split(' ').map(exchanged).collect::<Vec<_>>().join(" ")).collect();
        assert_eq!(taquin(&format!("check '{}'", rows.join("/"))).status, 0, "{board}: {out}");
    }
}

#[test]
fn an_unsolvable_board_is_told_the_goals_that_it_reaches() {
    for (board, advice) in [
        ("3 2 -1 1", "or give --goal first"),
        ("3 2 1 6 5 4 8 7 -1", "or give --goal snail"),
        ("4 3 2 1 8 7 6 5 12 11 10 9 -1 15 14 13", "or give --goal first"),
        ("'1 3 4/8 0 2/7 6 5'", "or give --goal snail"),
    ] {
        for command in ["check", "solve --method walk"] {
            let ran = taquin(&format!("{command} {board}"));
            assert!(ran.status == 1 && ran.out.contains(advice), "{}", ran.out);
        }
    }
    assert_eq!(taquin("check 5 4 3 2 1 10 9 8 7 6 15 14 13 12 11 20 19 18 17 16 -1 24 23 22 21").status, 0);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_refused("check '1 1/3 0'", "tile 1");
    assert_refused("check 4 1 2 5 0 3", "--size");
    assert_refused("check boards.txt", "there is no file");
    assert_refused("check '1 2/3 0' --goal snale", "snail");
    assert_refused("check '1 2/3 0' --goal '1 2 3/4 5 0'", "3x2");
    assert_refused("check 1 --size 1001x1", "1000");
}

#[test]
fn a_solution_is_replayed_in_any_notation() {
    let check = |rest: &str| taquin(&format!("check '1 2 3/0 5 6/4 7 8' --format json --solution {rest}"));
    for solution in ["ULL", "ull", "UL2", "'up left left'", "'4 7 8'", "'4 8'", "DRR --moves blank"] {
        let ran = check(solution);
        assert_eq!((ran.status, &ran.json()["length"]), (0, &3.into()), "{solution}");
    }
    assert_eq!(check("ULL --metric multi").json()["length"], 2);
    for (solution, cause) in [
        ("DRR", "--moves blank"),
        ("ULL --moves blank", "--moves tile"),
        ("UL", "1 of the tiles"),
        ("UU", "move 2 is impossible"),
        ("'4 3'", "tile 3"),
        ("99", "tile 99"),
    ] {
        let ran = check(solution);
        assert!(ran.status == 1 && ran.json()["message"].as_str().unwrap().contains(cause), "{}", ran.out);
    }
}

#[test]
fn what_solve_writes_can_be_checked_as_board_and_as_solution() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answer");
    for format in ["text", "json", "csv"] {
        for moves in ["tile", "blank", "numbers", "blank --metric multi"] {
            let solve =
                format!("solve '8 6 7/2 5 4/3 0 1' --method metropolis --seed 1 --format {format} --moves {moves}");
            std::fs::write(&file, taquin(&solve).out).unwrap();
            let ran = taquin(&format!("check '{0}' --solution '{0}'", file.display()));
            assert!(ran.status == 0 && ran.out.contains("Solved"), "{format} {moves}: {}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn a_batch_takes_a_solution_for_each_board_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards.txt");
    std::fs::write(&file, "1 2/0 3\n1 2/3 0\n2 1/3 0\n1 2/0 3\n1 2 3/0 5 6/4 7 8\n").unwrap();
    let check = format!("check '{}' --solution - --format json", file.display());
    let statuses = |solutions: &str| {
        let lines = piped(&check, solutions).lines();
        lines.iter().map(|line| line["status"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    for form in ["", "--format json", "--format csv", "--moves blank", "--moves numbers --format csv", "--metric multi"]
    {
        let solutions = taquin(&format!("solve '{}' {form}", file.display())).out;
        assert_eq!(statuses(&solutions), "solved solved unsolvable solved solved", "{form}");
    }
    assert_eq!(statuses("# mine\nL\n\n\nD\nup, sideways\n\n"), "solved solved unsolvable wrong invalid");
    let table = "board,moves\n1 2/0 3,L\n1 2/0 3,L\n2 1/3 0,L\n1 2/0 3,R\n1 2 3/0 5 6/4 7 8,ULL\n";
    assert_eq!(statuses(table), "solved invalid unsolvable wrong solved");
    let too_few = piped(&check, "L\nL\n");
    assert!(too_few.status == 2 && too_few.err.contains("5 boards, but 2 solutions"), "{}", too_few.err);
}

#[test]
fn the_output_of_steps_reads_as_its_solution() {
    for metric in ["single", "multi"] {
        let steps = taquin(&format!("solve '1 2 3/0 5 6/4 7 8' --steps --metric {metric}")).out;
        assert_eq!(piped("check '1 2 3/0 5 6/4 7 8' --solution - --format json", &steps).json()["length"], 3);
    }
}

#[test]
fn a_right_solution_is_graded_right_however_it_is_written() {
    let grade = |solution: &str| piped("check '1 2 3/4 5 6/0 7 8' --solution - --format json", solution);
    for solution in [
        "left → left",
        "7 → 8",
        "Move 7 Left\nMove 8 Left",
        "7L 8L",
        "Step 1: left\nStep 2: left",
        "Move 1 left, move 2 left",
        "Move the blank right, then right",
        "Move 0 right\nMove 0 right",
        "Moves,Moves Of\nRR,blank",
        r#"{"moves":"RR","movesOf":"blank"}"#,
    ] {
        assert_eq!(grade(solution).json()["status"], "solved", "{solution}");
    }
    assert_eq!(grade("Move tile 1 left, move tile 2 left").json()["status"], "wrong");
    let wrong = grade("7L 8U").json();
    assert!(wrong["status"] == "wrong" && wrong["message"].as_str().unwrap().contains("tile 8 cannot slide up"));
}

#[test]
fn an_emptied_moves_column_is_invalid_unless_no_move_is_needed() {
    for table in
        ["board,status,length,moves\n1 2/0 3,solved,1,\n1 2/3 0,solved,0,\n", "board,moves\n1 2/0 3,\n1 2/3 0,\n"]
    {
        let graded = piped("check '1 2/0 3\n1 2/3 0' --solution - --format json", table).lines();
        assert_eq!([&graded[0]["status"], &graded[1]["status"]], ["invalid", "solved"]);
    }
}
