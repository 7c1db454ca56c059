//! The compact sort, against the standard one.

use proptest::{prelude::*, test_runner::RngSeed};
use taquin_core::sort::sort_by_key;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_is_the_standard_stable_sort(mut items in prop::collection::vec((0..8_u8, any::<u32>()), 0..200)) {
        let mut expected = items.clone();
        expected.sort_by_key(|&(key, _)| key);
        sort_by_key(&mut items, |&(key, _)| key);
        prop_assert_eq!(items, expected);
    }
}
