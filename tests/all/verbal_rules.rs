//! Each rule of a verbal duel, worked out on paper and played on given dice.

use crate::support::Workdir;
use retort_test_support::TACTICS;

/// `a` and `b`, with 10 determination and every tactic at +0. They open with rhetoric, concede, and reroll failures.
pub struct Bout(Vec<String>);

pub struct Told(String);

impl Bout {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// `a` opens with `opening`, and `b` answers with `answer`.
    pub fn of(opening: &str, answer: &str) -> Self {
        Self::new().set(format!("policies.a.open={opening}")).set(format!("policies.b.respond={answer}"))
    }

    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.0.push(setting.into());
        self
    }

    /// A folder with the scenario in it, and the arguments that name it.
    pub fn laid_out(&self) -> (Workdir, String) {
        let tactics = TACTICS.map(|tactic| format!("{tactic} = 0")).join(", ");
        let side = |key| {
            format!(
                "[sides.{key}]\nbase_determination = 10\ntactics = {{ {tactics} }}\npolicy = '{key}'\n\
                 [policies.{key}]\nopen = 'rhetoric'\nrespond = 'concede'\nreroll = 'reroll if failed'\n"
            )
        };
        let dir = Workdir::new();
        dir.write("bout.toml", format!("system = 'verbal-duel'\nopener = 'a'\n{}{}", side("a"), side("b")));
        let settings = self.0.iter().map(|setting| format!(" --set {}", shlex::try_quote(setting).unwrap()));
        (dir, format!("bout{}", String::from_iter(settings)))
    }

    #[track_caller]
    pub fn on(&self, dice: &str) -> Told {
        let (dir, bout) = self.laid_out();
        Told(dir.ok(&format!("replay {bout} --dice {dice}")))
    }

    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        let (dir, bout) = self.laid_out();
        dir.refuses(&format!("check {bout}"), words);
    }
}

impl Told {
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.0.contains(words), "{words:?} is not in: {}", self.0);
        self
    }

    #[track_caller]
    pub fn never(&self, words: &str) -> &Self {
        assert!(!self.0.contains(words), "{words:?} is in: {}", self.0);
        self
    }

    /// Each roll's total, in order.
    pub fn results(&self) -> Vec<i32> {
        self.0.split(" = ").skip(1).map(|after| after.split(['.', ',', ' ']).next().unwrap().parse().unwrap()).collect()
    }

    /// What the last position says of a side: its determination, its general edges, and what is not +0.
    #[track_caller]
    pub fn leaves(&self, side: &str, determination: i32, edges: i32, rest: &str) -> &Self {
        let state =
            self.0.rsplit(&format!(" {side}: ")).find(|it| it.starts_with(|c: char| c.is_ascii_digit())).unwrap();
        let state = state.split(" b: ").next().unwrap().split(" Exchange").next().unwrap();
        let (head, tactics) = state.split_once(" allegory").unwrap();
        let numbers: Vec<i32> = head.split(' ').filter_map(|word| word.parse().ok()).collect();
        let tactics = format!("allegory{tactics}");
        let changed: Vec<&str> = tactics.split([',', ';']).map(str::trim).filter(|it| !it.ends_with("+0")).collect();
        assert_eq!((numbers[0], numbers[2], &*changed.join(", ")), (determination, edges, rest), "{side}: {}", self.0);
        self
    }
}

#[test]
fn every_tactic_has_the_books_modifier_to_open_and_against_every_other() {
    // A row for the tactic used, a column for the one standing, and last for opening. 9 is "cannot".
    let book = [
        [-4, -4, -2, -2, -2, -2, -2, -2, -2, -2, 0],
        [0, -4, 0, 0, 0, 0, 0, 0, 0, 0, 9],
        [0, -2, -2, 0, 2, 0, 2, 0, 2, 0, 0],
        [0, -2, 0, -2, 0, -2, 2, 0, 0, 0, 0],
        [0, -4, -2, 0, -2, -2, 0, -2, 0, -2, 2],
        [0, -2, 0, 0, -2, -2, 0, 0, 0, -2, 0],
        [-2, 2, -2, 0, 0, 2, -2, -2, 0, 0, 0],
        [0, -2, 0, 0, 0, 0, 0, -2, 0, 0, 9],
        [0, -2, 0, 0, 0, 0, 0, 0, -2, 0, 0],
        [0, -2, 0, 0, 0, 0, 0, 0, 0, -2, 0],
    ];
    for (used, row) in TACTICS.into_iter().zip(book) {
        for (standing, modifier) in TACTICS.into_iter().zip(row) {
            let bout =
                Bout::of("rhetoric", &format!("raise {standing}")).set(format!("policies.a.respond=raise {used}"));
            assert_eq!(bout.on("1,20,10").results()[2], 10 + modifier, "{used} against {standing}");
        }
        match row[10] {
            9 => Bout::of(used, "concede").is_refused(&["cannot open"]),
            modifier => assert_eq!(Bout::of(used, "concede").on("10").results(), [10 + modifier], "{used}"),
        }
    }
}

#[test]
fn a_concession_costs_the_ante_gives_an_edge_and_the_loser_opens() {
    Bout::new().on("10").leaves("a", 10, 1, "rhetoric -2").leaves("b", 9, 0, "").says("b is to roll");
    let changed =
        Bout::new().set("rules.concede_edges=3").set("rules.repetition_penalty=5").set("rules.opening_ante=4");
    changed.on("10").leaves("a", 10, 3, "rhetoric -5").leaves("b", 6, 0, "");
}

#[test]
fn the_repetition_penalty_adds_up_and_comes_off_later_checks() {
    let told = Bout::new().on("10,10,10,10,10");
    assert_eq!(told.results(), [10, 10, 8, 8, 6]);
    told.leaves("a", 8, 3, "rhetoric -6").leaves("b", 7, 2, "rhetoric -4");
}

#[test]
fn a_raise_that_equals_the_dc_fails_unless_the_rules_say_otherwise() {
    let bout = || Bout::of("rhetoric", "raise wit");
    bout().on("10,10").leaves("a", 10, 0, "rhetoric -2").leaves("b", 8, 0, "");
    bout().on("10,11").leaves("a", 8, 0, "").leaves("b", 10, 1, "wit -2");
    bout().set("rules.counter_on_equal=true").on("10,10").leaves("a", 8, 0, "");
    bout().set("rules.raise_ante=3").on("10,10").leaves("b", 6, 0, "");
}

#[test]
fn a_natural_1_or_20_is_nothing_special() {
    Bout::of("rhetoric", "raise wit").set("sides.a.bonus=30").on("1,20").leaves("b", 8, 0, "");
    Bout::of("rhetoric", "raise wit").set("sides.b.bonus=30").on("20,1").leaves("a", 8, 0, "");
}

#[test]
fn biases_and_the_last_tactic_penalty_add_up_for_everyone() {
    let bout = Bout::of("rhetoric", "raise rhetoric").set("audience.biases.rhetoric=-3");
    assert_eq!(bout.set("rules.last_tactic_penalty=5").on("10,10").results(), [7, 2]);
}

#[test]
fn allegory_conceded_to_as_the_opening_check_costs_2_more_in_place_of_the_edge() {
    Bout::of("allegory", "concede").on("10").leaves("a", 10, 0, "allegory -2").leaves("b", 7, 0, "");
    Bout::of("allegory", "raise wit").on("10,1").leaves("b", 8, 0, "");
    Bout::of("rhetoric", "raise allegory").on("1,20").leaves("a", 8, 0, "").leaves("b", 10, 1, "allegory -2");
}

#[test]
fn baiting_escapes_the_repetition_penalty_only_when_conceded_to() {
    let bout = Bout::of("rhetoric", "raise baiting");
    bout.on("1,20").leaves("b", 10, 1, "");
    bout.set("policies.a.respond=raise wit").on("1,20,1").leaves("a", 7, 0, "").leaves("b", 10, 0, "baiting -2");
}

#[test]
fn emotional_appeal_adds_to_the_ante_only_when_it_counters() {
    let bout = Bout::of("wit", "raise emotional_appeal");
    bout.on("1,20").leaves("a", 7, 0, "");
    bout.on("20,1").leaves("b", 8, 0, "");
    bout.set("policies.a.respond=raise wit").on("1,10,20").leaves("a", 10, 0, "").says("wit; the ante is 4");
    Bout::of("emotional_appeal", "concede").on("10").leaves("b", 9, 0, "");
}

#[test]
fn flattery_wins_2_less_but_not_below_0_and_gains_an_edge() {
    Bout::of("flattery", "concede").on("10").leaves("a", 10, 2, "flattery -2").leaves("b", 10, 0, "");
    let bout = Bout::of("rhetoric", "raise flattery").set("policies.a.respond=raise wit");
    bout.on("1,20,1").leaves("a", 9, 0, "").leaves("b", 10, 1, "flattery -2").says("loses 1 (ante 3 - 2 for flattery)");
}

#[test]
fn logic_wins_an_edge_for_logic() {
    Bout::of("logic", "raise wit").on("10,1").leaves("a", 10, 0, "logic -2, edges for logic 1");
}

#[test]
fn mockery_minds_what_the_audience_thinks_of_its_target() {
    let bout = |bias: i32| Bout::of("rhetoric", "raise mockery").set(format!("audience.biases.rhetoric={bias}"));
    assert_eq!(bout(-1).on("5,10").leaves("a", 7, 0, "").results(), [4, 12]);
    assert_eq!(bout(1).on("5,10").leaves("a", 9, 0, "").results(), [6, 8]);
    bout(0).on("5,10").leaves("a", 8, 0, "");
    bout(1).on("20,1").leaves("b", 8, 0, "");
    // The extra point is for a win, so it is not there once mockery is countered. The lost point stays lost.
    bout(-1).set("policies.a.respond=raise presence").on("1,5,20,1").leaves("b", 6, 0, "");
    bout(1).set("policies.a.respond=raise presence").on("1,9,20,1").leaves("b", 7, 0, "");
}

#[test]
fn presence_regains_1_up_to_the_start() {
    Bout::of("presence", "concede").on("10").leaves("a", 10, 1, "presence -2");
    Bout::of("rhetoric", "raise wit").set("policies.b.open=presence").on("10,1,10").leaves("b", 9, 1, "presence -2");
}

#[test]
fn a_boosted_red_herring_wins_at_once_for_nothing_and_opens_next() {
    let bout = Bout::of("rhetoric", "raise red_herring boosted");
    let told = bout.on("10,7");
    assert_eq!(told.results(), [10, 11]);
    told.leaves("a", 10, 0, "").leaves("b", 10, 0, "red herring -2").says("Exchange 2, ante 1: b is to roll");
    bout.on("10,6").leaves("b", 8, 0, "");
    Bout::of("rhetoric", "raise red_herring").on("10,11").leaves("a", 8, 0, "").leaves("b", 10, 1, "red herring -2");
}

#[test]
fn boosted_wit_costs_1_more_when_it_fails_and_a_lasting_2_when_it_fails_by_5() {
    let bout = || Bout::of("rhetoric", "raise wit boosted");
    bout().on("10,9").leaves("a", 8, 0, "");
    bout().on("10,4").leaves("b", 7, 0, "").says("loses 3 (ante 2 + 1 for the failed boost)");
    bout().on("10,3").leaves("b", 7, 0, "wit -2");
    bout().on("10,3,1,20,1,1").leaves("b", 4, 0, "rhetoric -2, wit -4");
    bout().set("sides.b.edges.any=1").on("10,1,8").leaves("b", 7, 0, "");
    Bout::of("rhetoric", "raise wit").on("20,1").leaves("b", 8, 0, "");
    assert_eq!(Bout::of("wit boosted", "concede").on("1").leaves("a", 10, 1, "wit -2").results(), [3]);
}

#[test]
fn the_narrowest_edge_that_fits_is_spent_first() {
    let bout = Bout::of("rhetoric", "raise wit").set("sides.b.edges={ any = 1, wit = 1, logic = 1 }");
    let bout = bout.set("sides.b.edges_against={ rhetoric = 1, wit = 1 }");
    bout.on("20,1").leaves("b", 10, 1, "edges for logic 1, wit 1, edges against wit 1");
    bout.on("20,1,1").leaves("b", 10, 1, "edges for logic 1, edges against wit 1");
    bout.on("20,1,1,1").leaves("b", 10, 0, "edges for logic 1, edges against wit 1");
    bout.on("20,1,1,1,1").leaves("b", 8, 0, "edges for logic 1, edges against wit 1");
}

#[test]
fn an_opener_may_reroll_and_the_new_roll_stands_or_else_the_better() {
    let bout = Bout::of("rhetoric", "raise wit").set("sides.a.edges.any=1").set("policies.a.reroll=reroll");
    bout.on("9,3").says("stands at 3");
    bout.set("rules.reroll=better").on("9,3").says("stands at 9");
}

#[test]
fn each_tier_multiplies_determination_and_changes_edges() {
    let tiers = [
        ("extreme-advantage", 22, 6),
        ("significant-advantage", 16, 4),
        ("none", 11, 1),
        ("significant-disadvantage", 8, 1),
        ("extreme-disadvantage", 5, 0),
    ];
    for (tier, determination, edges) in tiers {
        let bout = Bout::of("rhetoric", "raise wit").set("sides.b.base_determination=11").set("sides.b.edges.any=1");
        bout.set(format!("sides.b.advantage={tier}")).on("1").leaves("b", determination, edges, "");
    }
}

#[test]
fn the_product_is_decimal_is_rounded_as_the_rules_say_and_is_at_least_1() {
    let cases = [
        (45, "1.4", "down", 63),
        (50, "1.1", "up", 55),
        (5, "0.5", "down", 2),
        (5, "0.5", "nearest", 3),
        (7, "0.75", "nearest", 5),
        (7, "0.75", "up", 6),
        (1, "0.5", "down", 1),
    ];
    for (base, multiplier, rounding, determination) in cases {
        let bout = Bout::of("rhetoric", "raise wit").set(format!("sides.b.base_determination={base}"));
        let bout = bout.set(format!("rules.advantage.none.multiplier={multiplier}"));
        bout.set(format!("rules.rounding={rounding}")).on("1").leaves("b", determination, 0, "");
    }
}

#[test]
fn edges_are_lost_narrowest_first_and_alphabetically() {
    let bout = Bout::of("rhetoric", "raise wit").set("sides.b.advantage=extreme-disadvantage");
    let bout = bout.set("sides.b.edges={ any = 2, wit = 1, logic = 2 }").set("sides.b.edges_against={ wit = 2 }");
    bout.on("1").leaves("b", 5, 2, "edges for logic 1, wit 1");
}

#[test]
fn determination_is_hit_dice_plus_the_rules_share_of_the_abilities() {
    let cases = [
        ("average", 4, 6),
        ("average", -9, 5),
        ("highest", 4, 9),
        ("wis", 4, 5),
        ("int", 4, 7),
        ("int+wis+cha", 4, 10),
    ];
    for (rule, cha, determination) in cases {
        let side =
            format!("sides.b={{ hit_dice = 5, modifiers = {{ int = 2, wis = -1, cha = {cha} }}, tactics.wit = 0 }}");
        let told = Bout::new().set(side).set(format!("rules.determination={rule}")).on("1");
        told.says(&format!("b: {determination} of {determination} determination"));
    }
}

#[test]
fn a_tactic_without_a_skill_is_unusable_or_else_at_charisma() {
    let bout = Bout::of("rhetoric", "raise wit").set("sides.b.tactics={ logic = 1 }").set("sides.b.modifiers.cha=3");
    assert_eq!(bout.on("10,10").says("B raises with logic").results(), [10, 11]);
    assert_eq!(bout.set("rules.unprepared=cha").on("10,10").says("B raises with wit").results(), [10, 13]);
}

#[test]
fn roleplaying_earns_a_bonus_or_an_edge_once_a_check() {
    let bout = || Bout::of("rhetoric", "raise wit").set("sides.b.roleplay=100%");
    assert_eq!(bout().set("sides.b.edges.any=1").on("20,5,6").results(), [20, 7, 8]);
    assert_eq!(bout().set("sides.b.roleplay_reward=edge").on("20,5,6").leaves("b", 8, 0, "").results(), [20, 5, 6]);
}

#[test]
fn a_duel_ends_at_0_by_resigning_by_a_tie_or_at_the_limit() {
    Bout::new().set("sides.b.base_determination=1").on("10").says("After 1 exchange: a wins");
    Bout::new().set("policies.b.open=resign").on("10").says("B resigns").says("a wins");
    Bout::new().set("sides.b.tactics={ baiting = 5 }").on("10").says("B resigns").says("a wins");
    Bout::new().set("rules.max_exchanges=2").on("10,10").says("After 2 exchanges: unfinished");
    let willing = Bout::new().set("policies.a.tie=agree");
    willing.on("10,10").says("dice have run out");
    willing.set("policies.b.tie=agree if their.determination < 10").on("10,10").says("After 2 exchanges: a tie");
}

#[test]
fn a_side_that_cannot_open_is_warned_of() {
    let (dir, bout) = Bout::new().set("sides.b.tactics={ baiting = 5 }").laid_out();
    assert!(dir.ok(&format!("check {bout}")).contains("B has no tactic that can open"));
}

/// `a` is a team, which `b` always concedes to.
fn with_team(members: &str) -> Bout {
    Bout::of("best", "concede").set(format!("sides.a={{ policy = 'a', members = {{ {members} }} }}"))
}

const PAIR: &str = "x = { hit_dice = 7, tactics = { rhetoric = 9, wit = 8 } }, y = { hit_dice = 3, tactics.wit = 4 }";

#[test]
fn a_team_has_its_best_members_determination_rounded_once() {
    // 7 x 1.5 x 1.9 is 19.95. Rounding 10.5 up first would give 21.
    let bout = with_team(PAIR).set("sides.a.advantage=significant-advantage").set("sides.a.resolve=1.9");
    bout.on("1").says("a: 19 of 19 determination, 3 general edges");
    bout.set("rules.rounding=up").on("1").says("a: 20 of 20");
}

#[test]
fn the_member_who_wins_is_penalised_on_all_her_tactics_and_so_is_a_lone_opponent() {
    let bout = with_team(PAIR).set("sides.b.tactics={ logic = 0, rhetoric = 0 }");
    bout.on("10,10").says("x: rhetoric +7, wit +6 y: wit +4").says("logic -2, rhetoric -2");
    bout.set("rules.lone_penalty=one-tactic").on("10,10").says("x: rhetoric +7, wit +6").says("logic +0, rhetoric -2");
}

#[test]
fn copies_are_separate_members_and_a_tie_goes_to_the_first() {
    let told = with_team("x = { count = 2, hit_dice = 9, tactics.wit = 4 }").on("10,10,10");
    told.says("Exchange 1 X 1 (a) opens").says("Exchange 3 X 2 (a) opens").says("x 1 and 1 more: wit +2");
}

#[test]
fn under_team_turns_everyone_nobody_speaks_twice_before_the_rest() {
    with_team(PAIR).on("10,10,10,10").says("Exchange 3 X (a)");
    with_team(PAIR)
        .set("rules.team_turns=everyone")
        .on("10,10,10,10")
        .says("Exchange 3 Y (a)")
        .says("Exchange 5 X (a)");
}

#[test]
fn in_a_team_narrow_edges_and_wits_penalty_are_the_members_and_baiting_keeps_its_exemption() {
    let bout = |answer: &str| with_team(PAIR).set("opener=b").set(format!("policies.a.respond={answer}"));
    let told = bout("raise wit boosted").set("sides.a.members.y.edges.wit=1").on("20,1");
    told.never("Spends").says("x: rhetoric +9, wit +6 y: wit +4; edges for wit 1");
    bout("raise wit").set("sides.a.members.y.edges.any=1").on("20,1").says("Spends a general edge");
    bout("raise baiting")
        .set("sides.a.members.y.tactics.baiting=4")
        .on("1,10")
        .says("wins it with baiting")
        .never("takes -2");
}

/// With `c`, who has this much determination.
fn of_three(determination: i32) -> Bout {
    Bout::new().set(format!("sides.c={{ base_determination = {determination}, tactics.wit = 0, policy = 'b' }}"))
}

#[test]
fn among_three_the_winner_opens_against_the_other() {
    let told = of_three(5).on("10,10");
    told.says("Exchange 1 A turns to c. [by default] A opens against c").says("Exchange 2 A opens against b");
    told.says("Exchange 3 A opens against c");
    of_three(5).set("policies.a.target=strongest").on("10").says("Exchange 1 A turns to b");
}

#[test]
fn one_who_is_out_is_left_alone_and_the_winner_still_opens_when_two_are_left() {
    let told = of_three(1).set("sides.b.base_determination=2").on("10,10,10");
    told.says("Exchange 2 A opens against b").says("Exchange 3 A opens against b").says("After 3 exchanges: a wins");
    of_three(5).set("policies.a.open=resign").on("10").says("A resigns").says("C opens against b");
}

#[test]
fn a_bias_is_seeded_once_for_each_duelist_of_a_team() {
    let dir = Workdir::new();
    let scenario =
        "system = 'verbal-duel'\naudience.biases.wit = 2\nsides.z = { base_determination = 5, tactics.wit = 1 }
        [sides.a]\nknows = ['wit']\nbase_determination = 5\nallies.aide.seed_bonus = 14
        members = { ann.tactics.wit = 1, bo.tactics.wit = 3, cy.tactics.logic = 1 }";
    dir.write("t.toml", scenario);
    for (reading, edges) in [("each-duelist", 200.0), ("one-duelist", 100.0)] {
        dir.ok(&format!("run t.toml --duels 100 --set rules.team_seeding={reading} --out out"));
        assert_eq!(crate::support::number(&dir.csv("out/decisions.csv")[0], "edges_seeded"), edges);
    }
    // Spoiling it for Bo leaves it open for Ann.
    let told =
        dir.ok("replay t.toml --set sides.a.allies.aide.seed_bonus=1 --set sides.a.allies.b.seed_bonus=0 --dice 1,20");
    assert!(told.contains("wit for bo: rolls 1") && told.contains("wit for ann: rolls 20"), "{told}");
}
