//! Any bytes give a study or an error, and a study's experiment comes back whole from a results file.

#![no_main]

use std::path::Path;

use taquin::lab::{Results, Study};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = taquin::read::decode(bytes);
    // A study may name files. These would let it name some outside its folder.
    if ["\"/", "'/", "\n/", "..", "\\"].iter().any(|escape| text.contains(escape)) {
        return;
    }
    let experiment = Study::parse(&text, Path::new("no-such-folder")).and_then(|study| study.experiment(Some(1)));
    let Some(experiment) = experiment.ok().filter(|experiment| experiment.trials <= 10_000) else { return };
    let Ok(results) = Results::new(experiment) else { return };
    let again = Results::read(&results.to_bytes()[..], None).expect("our own file opens");
    assert_eq!(again.experiment(), results.experiment());
});
