//! The fuzz targets on seeded damage to their samples: a quick stand-in for `cargo xtask fuzz`.

use std::sync::atomic::{AtomicU32, Ordering};

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{RngSeed, TestRunner},
};

#[test]
fn no_damage_to_a_sample_makes_anything_panic() {
    // Actors outlive their panics, so these are counted where they happen.
    static PANICS: AtomicU32 = AtomicU32::new(0);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANICS.fetch_add(1, Ordering::Relaxed);
        report(panic);
    }));

    for target in bankshot_fuzz::TARGETS {
        let config = ProptestConfig {
            // These load all their content and are drawn, which is slow.
            cases: if matches!(target.name, "replay" | "content") { 300 } else { 1000 },
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let damage = prop::collection::vec((any::<Index>(), any::<u8>()), 0..6);
        let inputs =
            (select((target.samples)()), damage, prop::option::weighted(0.2, any::<Index>()));
        let outcome = TestRunner::new(config).run(&inputs, |(mut bytes, damage, cut)| {
            for (at, byte) in damage {
                *at.get_mut(&mut bytes) = byte;
            }
            bytes.truncate(cut.map_or(bytes.len(), |at| at.index(bytes.len())));
            (target.run)(&bytes);
            prop_assert_eq!(PANICS.swap(0, Ordering::Relaxed), 0);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", target.name));
    }
}
