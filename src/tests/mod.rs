//! What holds of the inner layers on the built-in scenarios, which only this crate has.

mod fuzz;

use crate::stores::{built_in, examples, from_toml};
use retort_engine::driver::{Amount, Driver};
use retort_engine::stats::Z95;
use retort_play::experiment::{Base, Experiment, each};
use retort_play::levers::setting;

#[test]
fn an_unpacked_position_plays_on_alike_and_policies_choose_listed_moves() {
    let built_in = examples().into_iter().map(|(name, _)| (name, built_in(name)));
    let templates = retort_built_in::ALL.iter().flat_map(|system| system.templates());
    for (name, scenario) in built_in.chain(templates.map(|(name, text)| (*name, from_toml(text)))) {
        println!("{name}");
        retort_test_support::check_conformance(&scenario.unwrap().matchup().unwrap());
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
        let experiment = Experiment::new(scenario.clone(), Driver::new(seed), Amount::Duels(1_000));
        let paired = experiment.pair(&base, &variant)?.paired;
        let (found, before, after) = (paired.difference(0, Z95), paired.base(0), paired.variant(0));
        assert!(found.high - found.low < (before.high - before.low).hypot(after.high - after.low));
        Ok((found.low..=found.high).contains(&EXACT))
    });
    let held = holds.unwrap().into_iter().filter(|holds| *holds).count();
    println!("{held} of 2,000");
    assert!((1_860..=1_940).contains(&held), "{held}");
}

#[test]
fn skilled_is_the_same_on_any_threads() {
    for name in ["tavern", "council", "embassy"] {
        let [alone, others @ ..] = [Some(1), Some(3), None].map(|threads| {
            let matchup =
                retort_questions::seat_all(&built_in(name).unwrap(), "skilled", &[]).unwrap().matchup().unwrap();
            let play = || {
                let tally =
                    Driver { is_rough: true, ..Driver::new(1) }.light().tally(&matchup, Amount::Duels(200)).unwrap();
                (tally.win_rate(0), tally)
            };
            // Outside any pool, the training itself is shared among the threads.
            let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            threads.map_or_else(play, |threads| pool(threads).install(play))
        });
        assert!(others.iter().all(|other| *other == alone), "{name}");
    }
}
