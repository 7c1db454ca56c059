//! Packs the beam's weights, which are kept as text, into the bytes that are built in.
//!
//! Each weight becomes its change from the stage before, zigzag-coded so that small changes are small numbers. All the
//! low bytes come first, and then the high ones. Compressed, as a WebAssembly module is sent, that is three fifths of
//! the text.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "src/approximate/beam/weights";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    for name in ["small", "large", "multi"] {
        let text = fs::read_to_string(format!("{FOLDER}/{name}.txt"))?;
        let mut changes: Vec<i16> = Vec::new();
        let mut before: Vec<i16> = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let stage: Vec<i16> = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
            before.resize(stage.len(), 0);
            changes.extend(stage.iter().zip(&before).map(|(weight, before)| weight.wrapping_sub(*before)));
            before = stage;
        }
        let codes = changes.iter().map(|change| (change << 1 ^ change >> 15).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = codes.map(|[low, high]| (low, high)).unzip();
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name), [low, high].concat())?;
    }
    Ok(())
}
