//! Names and the order of writing change nothing, so long as ties go the same way.

use retort_engine::driver::{Amount, Driver};
use retort_house::{Event as _, Word};
use retort_play::solve::Limits;
use retort_test_support::{Random, Stock, Subject};
use retort_verbal_duel::{Event, Fact, NAMES};

const SYSTEM: Subject = Subject(&[&retort_verbal_duel::SYSTEM]);
const SCENARIOS: u64 = 24;
/// These stand in a scenario's text for the tactics of its own, until it is given their names.
const TACTICS: [&str; 4] = ["T_ONE", "T_TWO", "T_THREE", "T_FOUR"];

fn some_of(random: &mut Random, tactics: &[&str], one_in: u32, numbers: std::ops::Range<i32>) -> String {
    let entry = |name: &&str| random.one_in(one_in).then(|| format!("{name} = {}", random.number(numbers.clone())));
    format!("{{ {} }}", Vec::from_iter(tactics.iter().filter_map(entry)).join(", "))
}

/// Its tables, which may be written in any order. Side `LONE` faces `TEAM`, whose `FIRST` and `SECOND` share no tactic.
fn tables(random: &mut Random, determination: i32) -> Vec<String> {
    let stock = Stock { events: Event::ALL, facts: &NAMES, other: "their", words: &TACTICS };
    let of_tactics = Stock { events: Event::reach(Fact::Tactic as usize).read_on, ..stock };
    let mut tables = vec![
        format!("[audience]\nbiases = {}\n", some_of(random, &TACTICS, 2, -3..4)),
        "[rules.counters]\nheat = { max = 2 }\ndebt = { min = -1, max = 1 }\n".into(),
        format!(
            "[policies.mine]\nopen = ['{} if exchange == 2', 'favoured if exchange == 1']
            respond = ['concede if against == {} and not fatal', 'raise {} if chance > 50%']
            reroll = ['reroll if failed and tactic != {}']\n",
            random.word(&TACTICS),
            random.word(&TACTICS),
            random.word(&TACTICS),
            random.word(&TACTICS)
        ),
    ];
    for name in TACTICS {
        let (against, triggers) = (some_of(random, &TACTICS, 3, -3..4), of_tactics.triggers(random, "", 1));
        let (edges, sting) = (random.number(0..2), random.number(0..3));
        tables.push(format!(
            "[rules.tactics.{name}]\nskills = ['bluff']\nagainst = {against}\nown_edges_on_win = {edges}\n{triggers}
            triggers.sting_{name} = {{ on = 'win', do = 'their.determination -= {sting}' }}\n"
        ));
    }
    for side in ["LONE", "TEAM"] {
        let (advantage, deny) = (random.word(&["none", "extreme-disadvantage"]), random.word(&TACTICS));
        let deny = if random.one_in(2) { format!("sting_{deny}") } else { deny.into() };
        tables.push(format!(
            "[sides.{side}]\nbase_determination = {determination}\nadvantage = '{advantage}'\ndeny = '{deny}'
            policy = '{}'\n",
            random.word(&["mine", "measured"])
        ));
    }
    for (holder, own) in
        [("LONE", &TACTICS[..]), ("TEAM.members.FIRST", &TACTICS[..2]), ("TEAM.members.SECOND", &TACTICS[2..])]
    {
        for (key, one_in, numbers) in [("tactics", 1, 5..8), ("edges", 3, 1..2), ("edges_against", 4, 1..2)] {
            let entries = some_of(random, own, one_in, numbers).replace(['{', '}'], "").replace(',', "\n");
            tables.push(format!("[sides.{holder}.{key}]\n{entries}\n"));
        }
        let triggers = of_tactics.triggers(random, "", 1).replace("triggers.t0", &format!("own_{}", own[0]));
        tables.push(format!("[sides.{holder}.triggers]\n{triggers}"));
    }
    tables
}

/// `names` are those of the four tactics, the two sides and the two members.
fn written(tables: &[String], rules: &str, names: [&str; 8]) -> String {
    let text = format!("system = 'verbal-duel'\nopener = 'LONE'\n[rules]\n{rules}\n{}", tables.concat());
    // Triggers fire in the order of their own names, so those stay.
    let text = text.replace("sting_T", "sting_t").replace("own_T", "own_t");
    let stand_ins = TACTICS.into_iter().chain(["LONE", "TEAM", "FIRST", "SECOND"]);
    stand_ins.zip(names).fold(text, |text, (stand_in, name)| text.replace(stand_in, name))
}

const PLAIN: [&str; 8] = ["aa", "ab", "ac", "ad", "east", "west", "ann", "bob"];
const PREFER: &str = "prefer = ['T_ONE', 'T_TWO', 'T_THREE', 'T_FOUR']";

fn shuffled<T>(random: &mut Random, things: &mut [T]) {
    (1..things.len()).for_each(|last| things.swap(last, random.number(0..last as i32 + 1) as usize));
}

#[test]
fn renamed_and_reordered_tactics_and_members_play_the_same_duels() {
    for seed in 0..SCENARIOS {
        let random = &mut Random::new(seed);
        let mut tables = tables(random, 9);
        let plain = written(&tables, "", PLAIN);
        let mut names = ["zeal", "gall", "ardour", "pathos", "abbot", "baron", "yan", "kit"];
        shuffled(random, &mut names[..4]);
        shuffled(random, &mut names[6..]);
        shuffled(random, &mut tables);
        let renamed = written(&tables, PREFER, names);
        let [plain_found, renamed_found] = [&plain, &renamed].map(|text| {
            let matchup = SYSTEM.from_toml(text).matchup().unwrap();
            let tally = Driver::new(seed).run(&matchup, Amount::Duels(500)).tally;
            (Vec::from_iter(tally.endings()), [0, 1].map(|side| Vec::from_iter(tally.curve(side))))
        });
        assert!(plain_found == renamed_found, "{plain}\n{renamed}");
    }
}

/// Each seat has dice of its own, so here it is the exact chance that stays.
#[test]
fn sides_that_change_seats_keep_their_chances() {
    let mut solved = 0;
    for seed in 0..SCENARIOS / 3 {
        let (tables, mut swapped) = (tables(&mut Random::new(seed), 3), PLAIN);
        swapped.swap(4, 5);
        let [Some(first), Some(second)] = [(PLAIN, 0), (swapped, 1)].map(|(names, seat)| {
            let matchup = SYSTEM.from_toml(&written(&tables, "max_exchanges = 2", names)).matchup().unwrap();
            let shares = matchup.seated.shares(Limits { states: 50_000, ..Limits::QUICK }, &Driver::new(1)).unwrap()?;
            Some(shares.of(|outcome| outcome.winner() == Some(seat)))
        }) else {
            continue;
        };
        assert!((first - second).abs() < 1e-9, "seed {seed}: {first} and {second}");
        solved += 1;
    }
    assert!(solved >= SCENARIOS / 6, "{solved}");
}
