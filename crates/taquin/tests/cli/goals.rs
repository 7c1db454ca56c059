//! A board's own goal goes with it through every command.

use super::*;

const POSED: &str = r#"{"board":"1 2 0/3 4 5/6 7 8","goal":"0 1 2/3 4 5/6 7 8"}"#;

#[test]
fn each_command_works_to_the_goal_in_its_input() {
    let answer = piped("solve --format json", POSED).json();
    assert_eq!((&answer["length"], &answer["goal"]), (&2.into(), &"0 1 2/3 4 5/6 7 8".into()));
    let titled = "Start state:\n7 2 4\n5 0 6\n8 3 1\nGoal state:\n0 1 2\n3 4 5\n6 7 8\n";
    assert_eq!(piped("solve --format json", titled).json()["length"], 26);
    assert_eq!(piped("check --solution RR --format json", POSED).json()["status"], "solved");
    assert_eq!(piped("check --format json", POSED).json()["manhattan"], 2);
    assert_eq!(piped("shorten --solution RLRR --format json", POSED).json()["length"], 2);
    assert_eq!(
        piped("experiment - --method optimal --trials 1 --format json", POSED).json()["arms"][0]["mean_length"],
        2.0
    );
    let given = taquin("analyze '1 0/2 3' --goal first --format json").json();
    assert_eq!(piped("analyze - --format json", "start: 1 0/2 3\ngoal: first").json(), given);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(finish(command("render --solution RR --output a.svg").current_dir(&folder), POSED).status, 0);
}

#[test]
fn a_given_goal_wins_with_a_note_where_the_two_differ() {
    let other = piped("solve --goal last --format json", POSED);
    assert!(other.json()["length"] == 22 && other.err.contains("another goal for 1 board"), "{}", other.err);
    assert_eq!(piped("solve --goal first", POSED).err, "");
}

#[test]
fn our_own_output_records_the_goal_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for (goal, count) in [("first", 1), ("snail", 3), ("'1 0 2/3 4 5/6 7 8'", 1), ("'1 0 2/3 4 5/6 7 8'", 3)] {
        let scramble = format!("scramble --size 3x3 --goal {goal} --distance 4 --count {count} --seed 1");
        std::fs::write(folder.path().join("bare.txt"), taquin(&scramble).out).unwrap();
        for format in ["json", "csv", "text"] {
            let boards = taquin(&format!("{scramble} --format {}", format.replace("text", "csv"))).out;
            let [solved, checked] =
                ["solve", "check"].map(|name| piped(&format!("{name} --format {format}"), &boards).out);
            for output in [&boards, &solved, &checked] {
                let lengths: Vec<_> = piped("solve --format json", output)
                    .lines()
                    .iter()
                    .map(|answer| answer["length"].clone())
                    .collect();
                assert_eq!(lengths, vec![4; count], "{output}");
            }
            let graded = finish(command("check bare.txt --solution -").current_dir(&folder), &solved);
            assert_eq!(graded.status, 0, "{solved}{}{}", graded.out, graded.err);
        }
    }
}

#[test]
fn a_batch_may_have_many_goals_but_an_experiment_only_one() {
    let boards = "board,goal\n7 2 4/5 0 6/8 3 1,first\n7 2 4/5 0 6/8 3 1,last\n";
    let lengths: Vec<_> =
        piped("solve --format json", boards).lines().iter().map(|answer| answer["length"].clone()).collect();
    assert_eq!(lengths, [26, 20]);
    assert!(piped("experiment -", boards).err.contains("one goal"));
    assert_eq!(piped("experiment - --goal first --trials 2", boards).status, 0);
}

#[test]
fn the_api_takes_the_boards_goal_unless_the_request_has_one() {
    let server = serve::Server::start();
    let own = server.ask("solve", serde_json::json!({"board": POSED})).1;
    let given = server.ask("solve", serde_json::json!({"board": POSED, "goal": "last"})).1;
    assert!(own["length"] == 2 && own["note"].is_null() && given["length"] == 22 && given["note"].is_string());
    let goal_of = |board: &str| {
        server.ask("check", serde_json::json!({"board": board, "default_goal": "snail"})).1["goal"].clone()
    };
    assert_eq!([goal_of(POSED), goal_of("1 2/3 0")], ["0 1 2/3 4 5/6 7 8", "snail"]);
}
