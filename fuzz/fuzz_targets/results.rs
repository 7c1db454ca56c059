//! Any bytes give results or an error, and results can be written again and reported.

#![no_main]

use taquin::lab::{Report, Results, Shard};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(results) = Results::read(bytes, None) else { return };
    if results.experiment().trials <= 1000 {
        assert_eq!(Results::read(&results.to_bytes()[..], None).expect("our own file opens").ended(), results.ended());
        drop(Report::new(results, Shard::WHOLE).to_string());
    }
});
