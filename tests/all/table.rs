//! Contests played at a table, move by move.

use retort_engine::driver::Driver;
use retort_play::table::{Entry, Sitting, View, Waiting};
use retort_play::{Matchup, tracks::Track};

fn open(name: &str) -> Matchup {
    retort::Scenario::open(name).unwrap().matchup().unwrap()
}

fn made(name: &str) -> Entry {
    Entry::Move { name: name.into() }
}

fn die(face: i32) -> Entry {
    Entry::Dice { faces: vec![face] }
}

fn corrected(side: Option<usize>, member: &str, label: &str, to: i32) -> Entry {
    Entry::Correction { side, member: member.into(), label: label.into(), to }
}

fn sitting(log: &[Entry]) -> Sitting {
    Sitting { log: log.to_vec(), ..Sitting::default() }
}

fn track(view: &View, side: Option<usize>, member: &str, label: &str) -> i32 {
    view.tracks.iter().find(|it| (it.side, &*it.member, &*it.label) == (side, member, label)).unwrap().value
}

#[test]
fn a_duel_worked_by_hand_with_a_bonus_and_an_edge_from_the_gm() {
    let (nobles, [lem, meligaster]) = (open("nobles"), [Some(0), Some(1)]);
    let view = |log: &[Entry]| nobles.game.table(&sitting(log)).unwrap();
    // 12 + 14 + 2 for the audience is 28. Presence at +14 needs a 15, or a 13 with the GM's +2.
    let mut log = vec![made("open with wit"), die(12), made("keep the roll"), made("raise with presence")];
    log.extend([corrected(None, "", "extra on this check", 2), die(13), made("keep the roll")]);
    assert_eq!([track(&view(&log), None, "", "DC"), track(&view(&log), None, "", "ante")], [29, 2]);

    // Lem has no edge for logic, so only the one that he is granted lets him roll again.
    log.extend([corrected(lem, "", "general edges", 1), made("raise with logic"), die(3)]);
    assert_eq!(view(&log).waiting, Waiting::Move { side: 0, moves: vec!["keep the roll".into(), "reroll".into()] });
    log.extend([made("reroll"), die(4)]);
    let after = view(&log);
    assert_eq!([track(&after, lem, "", "determination"), track(&after, lem, "", "general edges")], [5, 0]);
    assert_eq!(track(&after, meligaster, "", "checks with presence"), -2);
    assert!(after.story.contains(&"  The GM changes Lem's general edges from 0 to 1.".into()), "{:?}", after.story);
}

#[test]
fn damage_is_entered_a_die_at_a_time_and_comes_off_corrected_hit_points() {
    let embassy = open("embassy");
    let view = |log: &[Entry]| embassy.game.table(&sitting(log)).unwrap();
    // The bard wins initiative, and hits for 2d8+4.
    let mut log = vec![Entry::Dice { faces: vec![1, 2, 20, 3, 4] }, corrected(Some(0), "duke", "hit points", 40)];
    log.extend([made("attack duke with bluff"), die(7), die(5)]);
    let Waiting::Die { side: 1, faces: 8, so_far, rolled } = view(&log).waiting else { panic!("{:?}", view(&log)) };
    assert_eq!((so_far, rolled.len()), (vec![5], 1));
    log.push(die(8));
    assert_eq!(track(&view(&log), Some(0), "duke", "hit points"), 40 - 17);
}

#[test]
fn what_the_rules_do_not_allow_is_refused() {
    let nobles = open("nobles");
    for (log, words) in [
        (vec![made("concede")], "not a legal move"),
        (vec![die(3)], "no die is called for"),
        (vec![made("open with wit"), die(21)], "no such face"),
        (vec![corrected(Some(0), "", "determination", 9)], "cannot be 9"),
        (vec![corrected(Some(0), "", "determination", 0)], "cannot be 0"),
        (vec![made("open with wit"), die(2), corrected(Some(0), "", "edges for wit", 0)], "cannot be 0"),
    ] {
        let refusal = nobles.game.table(&sitting(&log)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{log:?}: {refusal}");
    }
}

#[test]
fn the_chance_now_is_the_closed_form() {
    // Five successes and two failures leave one check, which is the fighter's: +7 against 19, or +2 against 17.
    let (petition, mut log) = (open("petition"), Vec::new());
    for face in [20, 20, 20, 20, 20, 1, 1] {
        let Waiting::Move { moves, .. } = petition.game.table(&sitting(&log)).unwrap().waiting else { panic!() };
        log.extend([made(&moves[0]), die(face)]);
    }
    let outlook = petition.game.outlook(&sitting(&log), &Driver::new(1)).unwrap();
    assert!(outlook.suggested.unwrap().contains("intimidate"));
    let mut after = Vec::from_iter(outlook.after.iter().map(|chance| chance.value));
    after.sort_by(f64::total_cmp);
    for (found, exact) in
        [outlook.chances[0].value, after[0], after[1], after[2]].into_iter().zip([0.45, 0.3, 0.3, 0.45])
    {
        assert!((found - exact).abs() < 0.02, "{found} for {exact}");
    }
}

/// Whatever is corrected, within its bounds, the rules play on to an end and keep every count at 0 or more.
#[test]
fn every_system_plays_to_its_end_under_random_corrections() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for name in ["tavern", "council", "trial", "cleric-and-cultist", "petition", "patrol"] {
        let (matchup, mut at) = (open(name), Sitting::default());
        loop {
            at.fresh = random.random();
            let view = matchup.game.table(&at).unwrap_or_else(|error| panic!("{name}: {error}"));
            let is_sound = |it: &Track| it.value >= 0 || it.least < 0 || it.label == "DC";
            assert!(view.tracks.iter().all(is_sound), "{name}: {view:?}");
            let entry = match view.waiting {
                Waiting::Nothing { .. } => break,
                Waiting::Move { moves, .. } => made(&moves[random.random_range(0..moves.len())]),
                Waiting::Die { rolled, .. } => Entry::Dice { faces: rolled },
            };
            let it = &view.tracks[random.random_range(0..view.tracks.len())];
            at.log.push(if it.least < it.most && random.random_bool(0.3) {
                corrected(
                    it.side,
                    &it.member,
                    &it.label,
                    (it.value + random.random_range(-2..=1)).clamp(it.least, it.most),
                )
            } else {
                entry
            });
        }
    }
}
