//! What holds of the inner layers on the built-in scenarios, which only this crate has.

use crate::shelves::{built_in, examples, from_toml};
use retort_engine::block::Engine;
use retort_engine::driver::{Amount, Driver};
use retort_engine::stats::Z95;
use retort_play::Nursery;
use retort_play::bench::{Base, Bench, each};
use retort_play::levers::setting;

#[test]
fn an_unpacked_position_plays_on_alike_and_policies_choose_listed_moves() {
    let built_in = examples().into_iter().map(|(name, _)| (name, built_in(name)));
    let templates = retort_built_in::ALL.iter().flat_map(|system| system.templates());
    for (name, scenario) in built_in.chain(templates.map(|(name, text)| (*name, from_toml(text)))) {
        println!("{name}");
        scenario.unwrap().matchup().unwrap().game.check_conformance();
    }
}

#[test]
fn the_paired_interval_holds_the_exact_difference_95_times_in_100_and_beats_the_unpaired_one() {
    const EXACT: f64 = 0.458_740_984 - 0.207_039_227;
    let scenario = built_in("novices").unwrap();
    let base = Base::once(scenario.matchup().unwrap());
    let variant = scenario
        .with(&[setting(&["sides", "clerk", "advantage"], "significant-advantage")])
        .unwrap()
        .matchup()
        .unwrap();
    let holds = each((0..2_000).collect(), |seed| {
        let bench = Bench::new(scenario.clone(), Driver::new(seed), Amount::Duels(1_000));
        let paired = bench.pair(&base, &variant)?.paired;
        let (found, before, after) = (paired.difference(0, Z95), paired.base(0), paired.variant(0));
        assert!(found.high - found.low < (before.high - before.low).hypot(after.high - after.low));
        Ok((found.low..=found.high).contains(&EXACT))
    });
    let held = holds.unwrap().into_iter().filter(|holds| *holds).count();
    println!("{held} of 2,000");
    assert!((1_860..=1_940).contains(&held), "{held}");
}

#[test]
fn skilled_learns_the_same_weights_on_every_engine() {
    let everyone = |name| {
        let (scenario, sides) = (built_in(name).unwrap(), built_in(name).unwrap().matchup().unwrap());
        let seats = sides.outline().sides.iter().map(|side| setting(&["sides", &side.key, "policy"], "skilled"));
        scenario.with(&Vec::from_iter(seats)).unwrap().matchup().unwrap()
    };
    for name in ["tavern", "council", "mob", "natural-twenty", "embassy", "hard-bargain"] {
        let matchup = everyone(name);
        let [scalar, others @ ..] = [Engine::Scalar, Engine::Auto, Engine::Avx2].map(|engine| {
            let mut nursery = Nursery::default();
            nursery.practise(&[&*matchup.game], 1.0, &Driver { engine, ..Driver::new(1) });
            Vec::from_iter(nursery.texts())
        });
        assert!(!scalar.is_empty() && others.iter().all(|other| *other == scalar), "{name}");
    }
}
