//! Every setting, in every operation of every front end: it takes effect, or it is refused.
//!
//! `settings.json` has a small question for each operation, and a *probe* for each setting. `python/tests` uses it too.
//!
//! | Field of a probe | Meaning |
//! |---|---|
//! | `value` | One that changes the outcome |
//! | `with` | Other settings that it needs, wherever they are taken |
//! | `in` | The same, and other boards, for one operation |
//! | `error`, `error_in` | Where its effect is that the work is refused: words of that error |
//! | `unseen_in` | Where its effect is only on the resources that are used, or is that the work is possible |

use std::collections::HashMap;
use std::fs;

use serde_json::{Map, json};
use taquin::api::{Call, Endpoint, Profile};
use taquin::settings::{self, Form, Operation, Setting};

use super::*;

type Question = Map<String, Value>;

/// The answer, or the error.
type Outcome = Result<Value, String>;

/// The inputs that are no settings.
const INPUTS: [&str; 3] = ["board", "size", "solution"];

fn probes() -> Value {
    serde_json::from_str(include_str!("settings.json")).unwrap()
}

/// Without the fields that only repeat a setting, or that the clock decides.
fn essence(mut answer: Value) -> Value {
    match &mut answer {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = essence(item.take())),
        Value::Object(fields) => {
            fields.retain(|name, _| !["name", "seed", "metric", "seconds", "cpu_seconds", "html"].contains(&&name[..]));
            fields.values_mut().for_each(|field| *field = essence(field.take()));
        }
        _ => {}
    }
    answer
}

/// Asks each setting's question with and without it. `offers` says which of an operation's settings the front end has.
fn probe_all(operation: Operation, offers: impl Fn(&Setting) -> bool, ask: impl Fn(&Question) -> Outcome) {
    let all = probes();
    let operation_name = operation.to_string();
    let fields = |object: &Value| object.as_object().cloned().unwrap_or_default();
    let mut outcomes_without: HashMap<Question, Outcome> = HashMap::new();
    for setting in settings::all() {
        let context = format!("{} in {operation}", setting.name);
        let probe = &all["probes"][setting.name];
        assert!(probe.is_object(), "settings.json has no probe for {}", setting.name);

        let mut without = fields(&all["operations"][&operation_name]);
        let is_taken = |name: &str| settings::find(name).unwrap().usage(operation).is_some();
        without.extend(fields(&probe["with"]).into_iter().filter(|(name, _)| is_taken(name)));
        without.extend(fields(&probe["in"][&operation_name]));
        let mut with = without.clone();
        with.insert(setting.name.to_owned(), probe["value"].clone());
        let outcome = ask(&with);

        let expected_error = probe["error_in"][&operation_name].as_str().or(probe["error"].as_str());
        if !is_taken(setting.name) || !offers(setting) {
            assert!(outcome.is_err(), "{context} is accepted");
        } else if let Some(words) = expected_error {
            assert!(outcome.as_ref().is_err_and(|error| error.contains(words)), "{context}: {outcome:?}");
        } else if probe["unseen_in"].as_array().is_some_and(|names| names.contains(&json!(operation_name))) {
            assert!(outcome.is_ok(), "{context}: {outcome:?}");
        } else {
            let outcome_without = outcomes_without.entry(without).or_insert_with_key(&ask);
            assert!(outcome_without.is_ok(), "{context}: {outcome_without:?}");
            assert_ne!(outcome, *outcome_without, "{context} is ignored");
            // A limit may end the work with an error, but a refusal of the setting is no effect.
            let is_limit = ["time_limit", "memory"].contains(&setting.name);
            assert!(
                outcome.as_ref().err().is_none_or(|error| is_limit && !error.contains("expected")),
                "{context}: {outcome:?}"
            );
        }
    }
}

fn as_flag(name: &str, value: &Value) -> String {
    let word = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Bool(switch) => if *switch { "on" } else { "off" }.to_owned(),
        _ => value.to_string(),
    };
    let words: Vec<String> = value.as_array().unwrap_or(&vec![value.clone()]).iter().map(word).collect();
    let flag = name.replace('_', "-");
    match name {
        "board" => format!(" '{}'", words[0]),
        _ if settings::find(name).is_ok_and(|setting| setting.form == Form::Flag) => format!(" --{flag}"),
        _ => format!(" --{flag} '{}'", words.join(",")),
    }
}

fn flags(question: &Question) -> String {
    question.iter().map(|(name, value)| as_flag(name, value)).collect()
}

fn outcome_of(ran: &Ran) -> Outcome {
    if ran.out.is_empty() { Err(ran.err.clone()) } else { Ok(essence(json!(ran.lines()))) }
}

#[test]
fn every_flag_takes_effect_or_is_refused() {
    use Operation::{Analyze, Check, Experiment, Render, Sample, Scramble, Shorten, Solve, Tables, Tune};
    for operation in [Solve, Shorten, Scramble, Experiment, Analyze, Tune] {
        let ask = |question: &Question| outcome_of(&taquin(&format!("{operation} --format json{}", flags(question))));
        probe_all(operation, |_| true, ask);
    }
    // Only CSV shows every setting of a sample.
    probe_all(
        Sample,
        |_| true,
        |question| {
            let ran = taquin(&format!("sample --format csv{}", flags(question)));
            if ran.out.is_empty() { Err(ran.err) } else { Ok(json!(ran.out)) }
        },
    );
    // One board gets its heuristics unasked, so two are checked.
    probe_all(
        Check,
        |_| true,
        |question| {
            let folder = tempfile::tempdir().unwrap();
            let mut question = question.clone();
            for input in ["board", "solution"] {
                let path = folder.path().join(input);
                fs::write(&path, format!("{}\n", question[input].as_str().unwrap()).repeat(2)).unwrap();
                question[input] = json!(path);
            }
            outcome_of(&taquin(&format!("check --format json{}", flags(&question))))
        },
    );
    // The outcome of these is the files that they leave.
    for (operation, words) in [(Tables, "tables build"), (Render, "render --output board.svg")] {
        probe_all(
            operation,
            |_| true,
            |question| {
                let folder = tempfile::tempdir().unwrap();
                let mut command = command(&format!("{words}{}", flags(question)));
                let ran = finish(command.current_dir(&folder).env("TAQUIN_CACHE_DIR", folder.path()), "");
                let mut files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()).collect();
                files.sort();
                if ran.status == 0 { Ok(json!(format!("{files:?}"))) } else { Err(ran.err) }
            },
        );
    }
}

#[test]
fn every_field_of_the_api_takes_effect_or_is_refused() {
    let budget = taquin::budget().unwrap();
    let tables = taquin::Tables::new(None, None);
    let offers = |setting: &Setting| !setting.is_of_machine && setting.name != "count";
    for &endpoint in Endpoint::ALL {
        let ask = |question: Question| {
            let answer = Call::new(endpoint, question.into()).and_then(|call| call.answer(&tables, &budget));
            answer.map(essence).map_err(|error| error.to_string())
        };
        probe_all(endpoint.operation(), offers, |question| ask(question.clone()));
        probe_all(endpoint.operation(), offers, |question| {
            let (mut inputs, options): (Question, Question) =
                question.clone().into_iter().partition(|(name, _)| INPUTS.contains(&&name[..]));
            inputs.insert("options".to_owned(), options.into());
            ask(inputs)
        });
    }
}

#[test]
fn every_key_of_a_study_file_takes_effect_or_is_refused() {
    probe_all(
        Operation::Experiment,
        |setting| !setting.is_of_machine,
        |question| {
            let table_of = |name: &str| match name {
                "time_limit" => "[limits]",
                _ if settings::find(name).is_ok_and(|setting| setting.scope.is_some()) => "[[arms]]",
                _ => "",
            };
            if question.contains_key("trace") {
                return Err("it is the one exception, which the next test covers".to_owned());
            }
            let mut text = String::new();
            for table in ["", "[limits]", "[[arms]]"] {
                text += &format!("{table}\n");
                let keys = question.iter().filter(|(name, _)| table_of(name) == table);
                text.extend(keys.map(|(name, value)| format!("{name} = {value}\n")));
            }
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("study.toml"), text).unwrap();
            outcome_of(&finish(command("experiment study.toml --format json").current_dir(&folder), ""))
        },
    );
}

#[test]
fn a_stored_study_with_a_trace_still_opens() {
    let text = "size = '3x3'\n[[arms]]\nmethod = 'astar'\ntrace = 2";
    assert_eq!(taquin::lab::Study::parse(text, "".as_ref()).unwrap().arms[0].name, "astar trace=2");
}

#[test]
fn every_setting_has_its_help_in_each_front_end_that_takes_it() {
    let described = taquin::api::settings(Profile::Server);
    for operation in [Operation::Solve, Operation::Scramble, Operation::Experiment] {
        let help = taquin(&format!("{operation} --help")).out.split_whitespace().collect::<Vec<_>>().join(" ");
        for setting in settings::all() {
            let Some(usage) = setting.usage(operation) else { continue };
            assert!(help.contains(usage.help), "{} in {operation}", setting.name);
            let in_api = &described[operation.to_string()][setting.name]["help"];
            assert!(in_api == usage.help || setting.is_of_machine || setting.name == "count", "{}", setting.name);
        }
    }
}
