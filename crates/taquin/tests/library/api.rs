//! The JSON handlers, as the JavaScript package calls them.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use taquin::api::{Call, Endpoint, Profile};
use taquin::{Board, Goal, Moves, Scrambler, Tables};

fn ask(profile: Profile, endpoint: Endpoint, question: Value) -> Value {
    let call = Call::of_profile(profile, endpoint, question);
    let answer = call.and_then(|call| call.answer(&Tables::new(None, None), &taquin::budget()?));
    answer.unwrap_or_else(|error| profile.refusal(&error))
}

#[test]
fn only_a_server_has_caps() {
    for (endpoint, question) in [
        (Endpoint::Scramble, json!({"size": "21x21"})),
        (Endpoint::Scramble, json!({"count": 2})),
        (Endpoint::Solve, json!({"board": "1 2/0 3", "time_limit": "none"})),
        (Endpoint::Solve, json!({"board": "1 2/0 3", "memory": "50MB"})),
        (Endpoint::Solve, json!({"board": "1 2/0 3", "method": "walk", "max_steps": 1e8})),
    ] {
        assert_eq!(ask(Profile::Server, endpoint, question.clone())["kind"], "invalid", "{question}");
        assert_eq!(ask(Profile::Package, endpoint, question.clone()).get("error"), None, "{question}");
    }
}

#[test]
fn the_package_spells_settings_in_camel_case() {
    let question = json!({"board": "8 6 7/2 5 4/3 0 1", "method": "walk", "maxSteps": 10});
    let answer = ask(Profile::Package, Endpoint::Solve, question);
    assert_eq!(answer["status"], "limit");
    assert_eq!(answer["remedies"][0], json!({"action": "raise", "setting": "maxSteps"}));
}

#[test]
fn a_solution_is_shortened_towards_the_goal_that_it_records() {
    let solution = json!({"board": "1 0/2 3", "moves": "RULDRULDRULDR", "goal": "first"});
    let answer = ask(Profile::Server, Endpoint::Shorten, json!({"board": "1 0/2 3", "solution": solution}));
    assert_eq!((&answer["goal"], &answer["moves"]), (&json!("first"), &json!("R")), "{answer}");
}

#[test]
fn each_best_so_far_is_right_and_shorter_than_the_last() {
    // The snail is searched as a mirror image, whose moves must be turned back.
    let goal = Goal::Snail.board("6x5".parse().unwrap()).unwrap();
    let board: Board = Scrambler::new(goal.clone(), 1).board(0);
    let bests = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&bests);
    let call = Call::new(Endpoint::Hint, json!({"board": board, "goal": "snail"})).unwrap();
    let call = call.with_best_so_far(move |best| kept.lock().unwrap().push(best));
    let answer = call.answer(&Tables::new(None, None), &taquin::budget().unwrap()).unwrap();

    let bests = bests.lock().unwrap();
    let solutions: Vec<Moves> = bests.iter().map(|best| best["moves"].as_str().unwrap().parse().unwrap()).collect();
    assert!(solutions.len() > 1 && solutions.is_sorted_by(|earlier, later| earlier.len() > later.len()));
    assert!(solutions.iter().all(|moves| board.after(moves.iter()) == Ok(goal.clone())));
    assert_eq!(bests.last().unwrap()["moves"], answer["moves"]);
}
