//! Any bytes give an energy or an error, and an energy reads back from its own file.

#![no_main]

use taquin::lab::EnergyFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(energy) = EnergyFile::parse(&taquin::read::decode(bytes)) {
        assert_eq!(EnergyFile::parse(&energy.to_string()).expect("our own file opens").settings, energy.settings);
    }
});
