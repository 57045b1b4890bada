//! Contests played at a table, move by move.

use rand::{RngExt, SeedableRng};
use retort_engine::driver::Driver;
use retort_play::Duel;
use retort_play::table::{Choice, Entry, Logged, Seat, Sitting, VERSION, View, Waiting};
use retort_play::{File, FileStore, Matchup, Scenario, tracks::Track};
use std::path::Path;

struct Disk;

impl FileStore for Disk {
    fn bytes(&self, path: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        std::fs::read(path)
    }
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::new(File::new(std::sync::Arc::new(Disk), "scenarios/played.toml"), text, retort_built_in::ALL).unwrap()
}

/// Each built-in scenario's file, and its text.
fn examples() -> impl Iterator<Item = (String, String)> {
    let files = std::fs::read_dir("scenarios").unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap()))
}

/// It keeps the log as the page does.
pub struct Table {
    pub matchup: Matchup,
    pub sitting: Sitting,
}

impl Table {
    fn of(text: &str, policy: &str, machine_moves: bool) -> Self {
        let scenario = scenario(text);
        let sides = scenario.matchup().unwrap().outline().sides.clone();
        let seats =
            sides.into_iter().map(|side| Seat { key: side.key, policy: policy.into(), machine_moves }).collect();
        let sitting = Sitting { version: Some(VERSION), seats, ..Sitting::default() };
        Self { matchup: sitting.matchup(&scenario).unwrap(), sitting }
    }

    fn open(name: &str) -> Self {
        Self::of(&std::fs::read_to_string(format!("scenarios/{name}.toml")).unwrap(), "measured", false)
    }

    pub fn view(&self) -> View {
        self.matchup.seated.table(&self.sitting).unwrap_or_else(|error| panic!("{error}: {:?}", self.sitting.log))
    }

    fn log(&mut self, entry: Entry, by_machine: bool) -> &mut Self {
        let assumed = self.view().assumed.into_iter().map(|name| logged(Entry::Move { name }, true));
        self.sitting.log.extend(assumed.chain([logged(entry, by_machine)]));
        self
    }

    pub fn enter(&mut self, entry: Entry) -> &mut Self {
        self.log(entry, false)
    }

    fn dice(&mut self, faces: &[i32]) -> &mut Self {
        self.enter(Entry::Dice { faces: faces.into() })
    }

    /// Follows these labels through the usual menu.
    fn tap(&mut self, labels: &[&str]) -> &mut Self {
        let Waiting::Move { moves, menus, .. } = self.view().waiting else { panic!("{:?}", self.view()) };
        let (mut choices, mut made) = (&menus[0].choices, &Vec::new());
        for label in labels {
            let choice = choices.iter().find(|it| it.label.starts_with(label)).unwrap_or_else(|| panic!("{choices:?}"));
            (choices, made) = (&choice.then, &choice.moves);
        }
        assert!(choices.is_empty(), "{labels:?} is not a whole move");
        self.enter(Entry::Move { name: moves[made[0]].clone() })
    }

    fn correct(&mut self, side: Option<usize>, member: &str, label: &str, to: i32) -> &mut Self {
        self.enter(Entry::Correction { side, member: member.into(), label: label.into(), to })
    }

    fn take_offer(&mut self) -> &mut Self {
        let offer = self.view().offers.remove(0);
        self.sitting.log.truncate(offer.entry);
        self.sitting.log.push(logged(Entry::Move { name: offer.name }, false));
        self
    }

    fn grant_late(&mut self) -> &mut Self {
        let grant = self.view().recent.into_iter().rev().find_map(|paragraph| paragraph.grant).unwrap();
        self.sitting.log.truncate(grant.to);
        self.sitting.log.insert(grant.from, logged(Entry::Bonus { by: grant.by }, false));
        self
    }

    fn top(&self) -> String {
        let view = self.view();
        format!("{}: {}", view.heading, view.detail)
    }

    fn notes(&self, path: &[usize]) -> Vec<String> {
        let Waiting::Move { menus, .. } = self.view().waiting else { panic!() };
        let choices = path.iter().fold(&menus[0].choices, |choices, place| &choices[*place].then);
        choices.iter().map(|it| format!("{}: {}", it.label, it.note)).collect()
    }

    fn track(&self, side: Option<usize>, member: &str, label: &str) -> i32 {
        self.view().tracks.iter().find(|it| (it.side, &*it.member, &*it.label) == (side, member, label)).unwrap().value
    }

    fn has_told(&self, words: &str) -> bool {
        self.view().story.iter().any(|line| line.contains(words))
    }

    /// Random moves and the machine's dice, to the end. `each` may make an entry of its own in their place.
    pub fn play_on(&mut self, seed: u64, mut each: impl FnMut(&View, &mut rand_pcg::Pcg32) -> Option<Entry>) -> View {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        loop {
            self.sitting.fresh = random.random();
            let view = self.view();
            let usual = match &view.waiting {
                Waiting::Nothing => return view,
                Waiting::Move { moves, .. } => Entry::Move { name: moves[random.random_range(0..moves.len())].clone() },
                Waiting::Dice { rolled, .. } => Entry::Dice { faces: rolled.clone() },
            };
            let entry = each(&view, &mut random).unwrap_or(usual);
            self.sitting.log.extend(view.assumed.into_iter().map(|name| logged(Entry::Move { name }, true)));
            self.sitting.log.push(logged(entry, false));
        }
    }
}

fn logged(entry: Entry, by_machine: bool) -> Logged {
    Logged { entry, by_machine, version: Some(VERSION) }
}

/// The scenario's text, less what is left to luck in a replay and to the GM at the table.
fn without_roleplay(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with("roleplay =")).collect::<Vec<_>>().join("\n")
}

#[test]
fn real_dice_give_the_story_of_a_replay_in_every_built_in_scenario() {
    for (name, text) in examples() {
        // A mix is drawn from by luck, which no die gives.
        let policy = if text.contains("scripted-argument") { "always-attack" } else { "measured" };
        let text = text.replace("mix point = 2, rebuttal = 1, feint = 1", "point");
        let (mut table, mut all) = (Table::of(&without_roleplay(&text), policy, true), Vec::new());
        let (mut random, driver) = (rand_pcg::Pcg32::seed_from_u64(5), Driver::new(1));
        let view = loop {
            let view = table.view();
            match &view.waiting {
                Waiting::Nothing => break view,
                Waiting::Move { .. } => {
                    let name = table.matchup.seated.machine_move(&table.sitting, &driver).unwrap().unwrap();
                    table.log(Entry::Move { name }, true);
                }
                Waiting::Dice { faces, .. } => {
                    all.push(faces[random.random_range(0..faces.len())]);
                    table.dice(&all[all.len() - 1..]);
                }
            }
        };
        let story = table.matchup.seated.replay(&driver, &Duel::Dice(all.clone())).unwrap();
        assert_eq!((story.outcome.is_some(), story.unused_dice), (true, 0), "{name}");
        let start = table.matchup.seated.start(0).describe().lines().count();
        let lines = story.lines[start..].iter().flat_map(|told| told.lines()).filter(|line| !line.is_empty());
        let replayed = Vec::from_iter(lines.map(|line| line.split("  [").next().unwrap()));
        assert_eq!(view.story[..view.story.len() - 1], replayed, "{name}");
    }
}

#[test]
fn a_duel_worked_by_hand_with_a_bonus_and_an_edge_from_the_gm() {
    let (mut table, [lem, meligaster]) = (Table::open("nobles"), [Some(0), Some(1)]);
    assert_eq!(table.top(), "Lem opens against Meligaster: Exchange 1");
    // 12 + 14 + 2 for the audience is 28. Presence at +14 needs a 15, or a 13 with the GM's +2.
    table.tap(&["Wit"]).dice(&[12]);
    assert_eq!(table.top(), "Meligaster answers Lem: Wit stands at 28, and the ante is 1");
    assert!(table.notes(&[]).contains(&"Presence: +14, needs 15".into()), "{:?}", table.notes(&[]));
    table.tap(&["Presence"]).enter(Entry::Bonus { by: 2 });
    assert_eq!(table.top(), "Meligaster answers Lem with presence: d20 + 16, needs 13");
    table.dice(&[13]);
    assert_eq!([table.track(None, "", "DC"), table.track(None, "", "ante")], [29, 2]);

    // Lem has no edge for logic, so only the one that he is granted lets him roll again.
    table.correct(lem, "", "general edges", 1).tap(&["Logic"]).dice(&[3]);
    assert_eq!((table.track(lem, "", "determination"), &*table.view().offers[0].label), (5, "Reroll for Lem (1 edge)"));
    assert_eq!(table.take_offer().track(lem, "", "determination"), 8);
    table.dice(&[4]);
    assert_eq!([table.track(lem, "", "determination"), table.track(lem, "", "general edges")], [5, 0]);
    assert_eq!(table.track(meligaster, "", "checks with presence"), -2);
    assert!(table.has_told("The GM changes Lem's general edges from 0 to 1.") && table.view().offers.is_empty());
    assert_eq!(table.enter(Entry::Tie).view().heading, "They agree to a tie");
}

#[test]
fn a_bonus_comes_to_the_same_before_the_move_before_the_roll_and_after_it() {
    let opened = || {
        let mut table = Table::open("book-example");
        table.tap(&["Logic"]).dice(&[6]);
        table
    };
    // Flattery is at +16 against 20, so a 3 fails by 2.
    let (bonus, [mut early, mut timely, mut late]) = (Entry::Bonus { by: 2 }, [opened(), opened(), opened()]);
    early.enter(bonus.clone()).tap(&["Flattery"]).dice(&[3]);
    timely.tap(&["Flattery"]).enter(bonus).dice(&[3]);
    assert!(late.tap(&["Flattery"]).dice(&[3]).has_told("fails against 20"));
    assert!(late.grant_late().has_told("= 21, which counters 20") && !late.has_told("fails"));
    assert_eq!([early.view().story, timely.view().story], [late.view().story, late.view().story]);
}

#[test]
fn an_attack_is_an_action_a_target_a_die_and_a_total() {
    let mut table = Table::open("embassy");
    assert_eq!(table.dice(&[1, 2]).top(), "Initiative for the bard: d20 + 6");
    table.dice(&[3, 20, 4]).correct(Some(0), "duke", "hit points", 40);
    assert_eq!(table.notes(&[]), ["Attack: Intimidate: +7, needs 7–11", "Feint: Intimidate: +7, needs 7–11"]);
    assert_eq!(table.notes(&[0])[3], "Duke: Intimidate: +7, needs 11");
    assert_eq!(table.tap(&["Attack", "Duke"]).top(), "The fighter attacks the duke: d20 + 7, needs 11");
    assert_eq!(table.enter(Entry::Bonus { by: 2 }).dice(&[9]).top(), "Damage: the fighter hits the duke: 1d10 + 4");
    assert_eq!(table.dice(&[6]).track(Some(0), "duke", "hit points"), 30);

    // The bard hits for 2d8 + 4, as a total or die by die.
    table.tap(&["Attack", "Duke"]).dice(&[7]);
    let Waiting::Dice { totals, .. } = table.view().waiting else { panic!() };
    assert_eq!(totals, Vec::from_iter(2..=16));
    let by_total = table.enter(Entry::Total { total: 13 }).view().story;
    table.sitting.log.pop();
    let Waiting::Dice { side: 1, totals, so_far, rolled, .. } = table.dice(&[5]).view().waiting else { panic!() };
    assert_eq!((totals, so_far, rolled.len()), (vec![], vec![5], 1));
    assert_eq!(table.dice(&[8]).view().story, by_total);
    assert_eq!(table.track(Some(0), "duke", "hit points"), 30 - 17);
}

#[test]
fn a_deadlock_says_who_stands_and_what_follows() {
    let mut table = Table::open("cleric-and-cultist");
    table.dice(&[20, 1]).correct(Some(0), "", "hit points", 1).correct(Some(1), "", "hit points", 1);
    let full = table.view().scores[0].own.meters[0].full;
    let view = table.tap(&["Attack"]).dice(&[20]).play_on(1, |_, _| None);
    assert_eq!(view.heading, "The cleric wins, but it is a deadlock");
    assert_eq!(view.detail, format!("The cleric is left on 1 of {full} hit points, so they must find another way."));
    assert!(view.scores[1].own.is_out && !view.scores[0].own.is_out);
}

#[test]
fn a_penalty_on_all_tactics_is_one_chip() {
    let mut table = Table::open("mob");
    table.tap(&["Emotional"]).dice(&[1]).tap(&["Rhetoric"]).dice(&[20]).tap(&["Mockery"]).dice(&[1]);
    let bard = &table.view().scores[1].members[0];
    assert_eq!((&*bard.member, &*bard.chips[0]), ("Bard", "-2 on all tactics"));
}

#[test]
fn the_machine_rolls_only_its_own_side_of_a_clash() {
    let Waiting::Dice { side: 0, rolled, totals, .. } = Table::open("patrol").view().waiting else { panic!() };
    assert_eq!((rolled.len(), totals), (5, Vec::from_iter(0..=5)));
}

#[test]
fn what_the_rules_do_not_allow_is_refused() {
    let (wit, die) = (Entry::Move { name: "open with wit".into() }, |face| Entry::Dice { faces: vec![face] });
    let lems = |label: &str, to| Entry::Correction { side: Some(0), member: String::new(), label: label.into(), to };
    for (log, words) in [
        (vec![Entry::Move { name: "concede".into() }], "not a legal move"),
        (vec![die(3)], "no die is called for"),
        (vec![wit.clone(), die(21)], "no such face"),
        (vec![wit.clone(), Entry::Total { total: 3 }], "one die is called for"),
        (vec![wit.clone(), Entry::Bonus { by: i32::MAX }], "the limit for a bonus"),
        (vec![wit.clone(), Entry::Tie], "cannot be agreed"),
        (vec![lems("determination", 9)], "cannot be 9"),
        (vec![lems("determination", 0)], "cannot be 0"),
        (vec![wit, die(2), lems("edges for wit", 0)], "cannot be 0"),
    ] {
        let mut table = Table::open("nobles");
        table.sitting.log = log.iter().map(|entry| logged(entry.clone(), false)).collect();
        let refusal = table.matchup.seated.table(&table.sitting).unwrap_err().to_string();
        assert!(refusal.contains(words), "{log:?}: {refusal}");
    }
}

#[test]
fn the_chance_now_is_the_closed_form() {
    // Five successes and two failures leave one check, which is the fighter's: +7 against 19, or +2 against 17.
    let mut table = Table::open("petition");
    for face in [20, 20, 20, 20, 20, 1, 1] {
        table.tap(&[""]).dice(&[face]);
    }
    let outlook = table.matchup.seated.outlook(&table.sitting, &Driver::new(1)).unwrap();
    assert!(outlook.suggested.unwrap().contains("intimidate"));
    let mut after = Vec::from_iter(outlook.after.iter().flatten().copied());
    after.sort_by(f64::total_cmp);
    for (found, exact) in [outlook.chances[0], after[0], after[1], after[2]].into_iter().zip([0.45, 0.3, 0.3, 0.45]) {
        assert!((found - exact).abs() < 1e-6, "{found} for {exact}");
    }
}

#[test]
fn the_suggested_move_has_the_best_chance_which_is_the_sides_own() {
    for name in ["negotiation", "contest", "volleys", "council"] {
        let (mut table, driver) = (Table::open(name), Driver { is_rough: true, ..Driver::new(1) });
        table.play_on(2, |view, _| view.bonus.as_ref().filter(|it| it.granted == 0).map(|_| Entry::Bonus { by: 1 }));
        table.sitting.log.truncate(12);
        while table.sitting.log.pop().is_some() {
            let outlook = table.matchup.seated.outlook(&table.sitting, &driver).unwrap();
            assert!(outlook.chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{name}: {outlook:?}");
            let Waiting::Move { side, moves, .. } = table.view().waiting else { continue };
            let best = outlook.after.iter().flatten().copied().fold(0.0, f64::max);
            let suggested = outlook.after[moves.iter().position(|it| Some(it) == outlook.suggested.as_ref()).unwrap()];
            assert!((suggested.unwrap() - best).abs() < 1e-6 && outlook.chances[side] == best, "{name}: {outlook:?}");
        }
    }
}

#[test]
fn a_secret_choice_changes_nothing_that_the_second_side_sees() {
    for name in ["patrol", "volleys"] {
        let mut table = Table::open(name);
        while let Waiting::Dice { rolled, .. } = table.view().waiting {
            table.dice(&rolled);
        }
        let Waiting::Move { moves, .. } = table.view().waiting else { panic!() };
        let seen = [0, 1, moves.len() - 1].map(|place| {
            let view = table.enter(Entry::Move { name: moves[place].clone() }).view();
            let outlook = table.matchup.seated.outlook(&table.sitting, &Driver::new(1)).unwrap();
            table.sitting.log.pop();
            assert!(matches!(view.waiting, Waiting::Move { side: 1, .. }));
            format!("{view:?} {outlook:?}")
        });
        assert!(seen[0] == seen[1] && seen[0] == seen[2], "{seen:#?}");
    }
}

#[test]
fn a_rule_file_takes_a_bonus_for_one_step_and_a_total_without_made_up_dice() {
    let mut table = Table::open("negotiation");
    table.tap(&["Appeal"]).enter(Entry::Bonus { by: 2 });
    assert_eq!(table.top(), "The party rolls for an appeal to a motivation: 2d10 + 6");
    // Tier 3 starts at 17, and costs no patience.
    assert!(
        table
            .enter(Entry::Total { total: 11 })
            .has_told("2d10 + 6 for an appeal to a motivation: 11, for a total of 17.")
    );
    assert_eq!([table.track(None, "", "interest"), table.track(None, "", "patience")], [3, 3]);
    assert_eq!(table.notes(&[])[0], "Argue: 2d10 + 4");
    let meters = &table.view().scores[0].own.meters;
    assert_eq!(Vec::from_iter(meters.iter().map(|it| (&*it.label, it.value))), [("Interest", 3), ("Patience", 3)]);
}

#[test]
fn a_correction_that_meets_a_rule_files_ending_ends_it() {
    for (name, side, label, to, top) in [
        ("negotiation", None, "patience", 0, "The party fails: The listener refuses, but offers something lesser."),
        ("negotiation", None, "interest", 5, "The party wins: The listener agrees, and adds a bonus."),
        ("negotiation", None, "interest", 4, "The party chooses: Turn 1"),
        ("contest", Some(1), "victories", 3, "The rival wins the contest"),
        ("volleys", Some(1), "nerve", 0, "A wins: "),
        ("influence", None, "points", 4, "chooses: Check 1"),
    ] {
        let found = Table::open(name).correct(side, "", label, to).top();
        assert!(found.contains(top), "{name}: {found}");
    }
}

fn leaves(choices: &[Choice]) -> Vec<usize> {
    choices.iter().flat_map(|it| if it.then.is_empty() { it.moves.clone() } else { leaves(&it.then) }).collect()
}

/// Whatever is corrected or granted, the rules play on to an end and keep every count at 0 or more. On the way, every
/// legal move is in a menu, and no step has more choices than a phone has room for.
#[test]
fn every_built_in_scenario_plays_to_its_end_under_random_corrections() {
    for (name, text) in examples() {
        Table::of(&text, "measured", false).play_on(1, |view, random| {
            let is_sound = |it: &Track| it.value >= 0 || it.least < 0 || it.label == "DC";
            assert!(view.tracks.iter().all(is_sound), "{name}: {view:?}");
            if let Waiting::Move { moves, menus, .. } = &view.waiting {
                let listed = std::collections::BTreeSet::from_iter(menus.iter().flat_map(|it| leaves(&it.choices)));
                let is_whole = (0..moves.len()).all(|it| listed.contains(&it) || moves[it].starts_with("draw from"));
                assert!(is_whole && menus[0].choices.len() <= 12, "{name}: {menus:?}");
            }
            match (random.random_range(0..10), &view.waiting) {
                (0, _) if view.bonus.is_some() => Some(Entry::Bonus { by: random.random_range(-1..=2) }),
                (1..=3, _) if !view.tracks.is_empty() => {
                    let it = view.tracks[random.random_range(0..view.tracks.len())].clone();
                    let to = (it.value + random.random_range(-2..=1)).clamp(it.least, it.most);
                    Some(Entry::Correction { side: it.side, member: it.member, label: it.label, to })
                }
                (4..=7, Waiting::Dice { totals, .. }) if !totals.is_empty() => {
                    Some(Entry::Total { total: totals[random.random_range(0..totals.len())] })
                }
                _ => None,
            }
        });
    }
}
