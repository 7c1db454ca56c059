//! A table's file with any damage is found unsound, by the check that every load makes.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use taquin::{Budget, Cache, Goal, Metric, Tables};
use tempfile::TempDir;

/// A cache of small tables, and the bytes of its first file.
static SOUND: LazyLock<(TempDir, Cache, Vec<u8>)> = LazyLock::new(|| {
    let folder = TempDir::new().expect("there is a temporary folder");
    let (cache, goal) = (Cache::new(folder.path().into()), Goal::Last.board("5x2".parse().expect("it is a size")));
    let tables = Tables::new(Some(cache.clone()), Some(1 << 30));
    tables.prepare(&goal.expect("it fits any size"), Metric::Single, &Budget::default()).expect("the table builds");
    let bytes = fs::read(&cache.list().expect("the cache is readable")[0].path).expect("the file is readable");
    (folder, cache, bytes)
});

// The file is cut or stretched by `stretch` bytes, and then has `overlay` written over it from `place`.
libfuzzer_sys::fuzz_target!(|damage: (i16, u8, &[u8])| {
    let ((_, cache, sound), (stretch, place, overlay)) = (&*SOUND, damage);
    let mut bytes = sound.clone();
    bytes.resize(sound.len().saturating_add_signed(stretch.into()), 0);
    bytes.iter_mut().skip(place.into()).zip(overlay).for_each(|(byte, &new)| *byte = new);
    let file = cache.list().expect("the cache is readable").remove(0);
    fs::write(&file.path, &bytes).expect("the cache is writable");
    assert_eq!(file.is_sound(), bytes == *sound);
});
