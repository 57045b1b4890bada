//! The commands and their arguments. The comments here are their `--help`.

use super::options::{self, ENGINES, GOALS, Input, LimitOptions, Margin, Options, STRENGTHS, one_of};
use super::sweep::Charts;
use clap::{ArgGroup, Args, Parser};
use retort_engine::block::Engine;
use retort_play::solve::Goal;
use retort_questions::coaching::Strength;
use std::path::PathBuf;

/// A balance simulator for arguments fought with dice in tabletop role-playing games.
#[derive(Parser)]
#[command(
    name = "retort",
    version,
    max_term_width = 110,
    after_help = "Examples:
  retort run nobles                     Who wins a built-in duel, with charts
  retort new duel my-duel.toml          Write a scenario to edit
  retort run my-duel.toml --duels 5M    Run it
  retort import succubus.txt            Make a sheet of a stat block
  retort replay nobles --index 7        One duel, move by move
  retort report nobles                  Everything, on one page to send round

Exit status: 0 done, 1 an expectation is not met, 2 bad input, 3 another failure, 130 interrupted."
)]
pub(super) enum Command {
    /// Play a scenario a million times: who wins, how surely and how fast
    #[command(after_help = "Examples:
  retort run nobles
  retort run nobles --set sides.meligaster.advantage=none --precision 0.1")]
    Run(Options),

    /// Tell one duel move by move, from a run or on dice that you give
    #[command(group = ArgGroup::new("which").required(true), after_help = "Examples:
  retort replay nobles --index 7
  retort replay book-example --dice 6,12,4,16,3,9,20")]
    Replay {
        #[command(flatten)]
        input: Input,
        /// Which duel of the run, counting from 0
        #[arg(long, value_name = "K", group = "which", value_parser = options::count)]
        index: Option<u64>,
        /// Every die in the order rolled; when they run out, the position is shown
        #[arg(long, value_name = "6,12,4", group = "which", value_delimiter = ',', value_parser = options::face, allow_hyphen_values = true)]
        dice: Vec<i32>,
        /// The run's seed [default: 1]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// Print the answer as JSON, for scripts
        #[arg(long)]
        json: bool,
        // These two change nothing in a duel, and are taken so that a run's command line can be reused.
        #[arg(long, hide = true)]
        threads: Option<u16>,
        #[arg(long, hide = true, value_parser = one_of(ENGINES))]
        engine: Option<Engine>,
    },

    /// Vary one key or several, and see how the win rates move
    #[command(after_help = "Examples:
  retort sweep nobles --vary sides.lem.bonus=-2..6
  retort sweep nobles --vary rules.advantage.significant-advantage.multiplier=1..2:0.1 \\
                      --vary rules.advantage.significant-advantage.edges=0..5")]
    Sweep {
        /// A key and its values: PATH=a,b,c or PATH=LOW..HIGH[:STEP]; repeat it for a grid
        #[arg(long, value_name = "PATH=VALUES", required = true)]
        vary: Vec<String>,
        /// Whose win rate the charts of a grid show [default: the side that is varied, or the first]
        #[arg(long)]
        side: Option<String>,
        #[command(flatten)]
        options: Options,
        #[command(flatten, next_help_heading = "Charts")]
        charts: Box<Charts>,
    },

    /// Make one change, and measure it on the same dice
    #[command(after_help = "Examples:
  retort compare novices --with sides.clerk.advantage=significant-advantage
  retort compare nobles --with rules.reroll=better --with rules.concede_edges=0")]
    Compare {
        /// A key that differs in the variant; all of them together make one variant
        #[arg(long, value_name = "PATH=VALUE", required = true)]
        with: Vec<String>,
        #[command(flatten)]
        margin: Margin,
        #[command(flatten)]
        options: Options,
    },

    /// Play policies against each other from both seats, and rank them
    #[command(after_help = "Examples:
  retort tournament nobles --policies always-concede,always-raise,measured
  retort tournament nobles --family concede")]
    Tournament {
        /// The policies that enter [default: every script; see `retort policies`]
        #[arg(long, value_name = "a,b,c", value_delimiter = ',')]
        policies: Vec<String>,
        /// Enter policies that differ in one number, as in `concede` or `concede=0..50:5`
        #[arg(long, value_name = "NAME[=VALUES]")]
        family: Option<String>,
        #[command(flatten)]
        margin: Margin,
        #[command(flatten)]
        options: Options,
    },

    /// Find the values that give a side the win rate you want
    #[command(after_help = "Examples:
  retort tune nobles --vary sides.meligaster.bonus=-6..2 --target meligaster=40%
  retort tune nobles --vary sides.lem.bonus=0..6 --target lem=50% --across sides.meligaster.hit_dice=4..10:2")]
    Tune {
        /// A key and the values to try: PATH=LOW..HIGH[:STEP] or PATH=a,b,c; repeat it to tune several together
        #[arg(long, value_name = "PATH=VALUES", required = true)]
        vary: Vec<String>,
        /// The win rate to reach, as in lem=50%
        #[arg(long, value_name = "SIDE=RATE")]
        target: String,
        /// Tune at each of these values, such as levels, and find the one setting that suits them all best
        #[arg(long, value_name = "PATH=VALUES")]
        across: Vec<String>,
        /// A win rate is on target if it is surely within this many points [default: 1]
        #[arg(long, value_name = "POINTS", value_parser = options::points, allow_negative_numbers = true)]
        margin: Option<f64>,
        #[command(flatten)]
        options: Options,
    },

    /// Price each thing: +1 on checks, an edge, opening first, each advantage tier
    #[command(after_help = "Examples:
  retort worth nobles
  retort worth nobles --side lem --only edge,significant-advantage")]
    Worth(TryingOptions),

    /// Deny a side each tactic or action in turn, to find the dead and the dominant
    #[command(after_help = "Examples:
  retort ablate nobles
  retort ablate nobles --side lem --only concede,reroll")]
    Ablate(TryingOptions),

    /// Work out exact win rates, the best reply, and what each policy gives away
    #[command(after_help = "Examples:
  retort solve novices
  retort solve novices --optimal clerk
  retort solve novices --optimal
  retort solve influence --goal grade
  retort solve nobles --states 100M")]
    Solve {
        #[command(flatten)]
        options: Options,
        /// This side plays its best in place of its policy; with no side, or `both`, it gives the value of the game
        #[arg(long, value_name = "SIDE", num_args = 0..=1, default_missing_value = "both")]
        optimal: Vec<String>,
        /// What that side plays for
        #[arg(long, value_parser = one_of(GOALS), default_value = "win")]
        goal: Goal,
        #[command(flatten)]
        limits: LimitOptions,
    },

    /// Write a report to send round: one page on who wins and what to fix, and then the evidence
    #[command(after_help = "Examples:
  retort report nobles
  retort report nobles --brief
  retort report nobles --with rules.advantage.significant-advantage.multiplier=1.25")]
    Report {
        /// Report on the scenario with this change, and show what it moved; may be repeated
        #[arg(long, value_name = "PATH=VALUE")]
        with: Vec<String>,
        /// Write only the first page
        #[arg(long)]
        brief: bool,
        /// Leave out the charts of when to concede, which need `expert` or the solver and are the slowest part
        #[arg(long)]
        no_expert: bool,
        #[command(flatten)]
        options: Options,
    },

    /// Rank every legal move in one position by its chance of winning
    #[command(group = ArgGroup::new("position").required(true), after_help = "\
The position is typed in with --at, or taken from a replay. Where it is too large to solve, --duels is how many times
each move is played out.

Examples:
  retort advise novices --at turn=clerk --at against=mockery --at dc=19 --at ante=2
  retort advise book-example --dice 6,12,4,16,3,9,20 --move 10
  retort advise nobles --index 7 --move 3")]
    Advise {
        /// One fact of the position, such as turn=lem or sides.lem.determination=5; the rest is as at the start
        #[arg(long, value_name = "KEY=VALUE", group = "position")]
        at: Vec<String>,
        /// Which duel of the run, counting from 0; without --move, its moves are listed
        #[arg(long, value_name = "K", group = "position", value_parser = options::count)]
        index: Option<u64>,
        /// Every die in the order rolled; without --move, the advice is for the decision after the last
        #[arg(long, value_name = "6,12,4", group = "position", value_delimiter = ',', value_parser = options::face, allow_hyphen_values = true)]
        dice: Vec<i32>,
        /// Which of that duel's decisions, counting from 1
        #[arg(long = "move", value_name = "N", conflicts_with = "at")]
        decision: Option<usize>,
        #[command(flatten)]
        limits: LimitOptions,
        #[command(flatten)]
        options: Options,
    },

    /// Distil skilled play into a few sentences that a player can keep on a card
    #[command(after_help = "--duels is the count that measures the plan; the plan itself depends only on the seed.

Examples:
  retort plan novices
  retort plan embassy --side party")]
    Plan {
        /// Whose plan [default: the players' first side, or else the first]
        #[arg(long, value_name = "SIDE")]
        side: Option<String>,
        #[command(flatten)]
        options: Options,
    },

    /// Say when to concede and when to raise, and chart what the choice is worth
    #[command(after_help = "Examples:
  retort concede novices
  retort concede nobles --side lem")]
    Concede {
        /// The side to chart [default: each]
        #[arg(long, value_name = "SIDE")]
        side: Option<String>,
        #[command(flatten)]
        limits: LimitOptions,
        #[command(flatten)]
        options: Options,
    },

    /// Make pages for the table: the GM's, with tracks and how to play the NPC, and the players', without her secrets
    #[command(after_help = "Examples:
  retort worksheet trial
  retort worksheet embassy --players party --strength tough")]
    Worksheet {
        #[command(flatten)]
        input: Input,
        /// The players' sides; the others are the GM's [default: the scenario's `players`]
        #[arg(long, value_name = "a,b", value_delimiter = ',')]
        players: Vec<String>,
        /// How well the GM's page has her play
        #[arg(long, value_parser = one_of(STRENGTHS))]
        strength: Option<Strength>,
        /// Leave out how to play her, which is all that takes time
        #[arg(long, conflicts_with = "strength")]
        no_advice: bool,
        /// The folder for the files [default: results/NAME/worksheet]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Print the answer as JSON, for scripts
        #[arg(long)]
        json: bool,
    },

    /// Find which skill to put on which tactic, to win most in a verbal duel
    #[command(after_help = "--duels is the count that confirms the answer; the search grows and shrinks with it.

Examples:
  retort assign trial
  retort assign dinner-party --side poet")]
    Assign {
        #[command(flatten)]
        options: Options,
        /// Whose skills to assign [default: each side that has a sheet, in turn]
        #[arg(long, value_name = "KEY")]
        side: Option<String>,
    },

    New(super::new::New),
    Import(super::import::Import),

    /// Check a scenario without running it, and show how it starts
    Check {
        #[command(flatten)]
        input: Input,
        /// Print the answer as JSON, for scripts
        #[arg(long)]
        json: bool,
    },

    /// List the built-in scenarios, or print one to copy and edit
    Scenarios {
        /// The one to print, or a sheet that one uses
        name: Option<String>,
        /// Print the list as JSON, for scripts
        #[arg(long, conflicts_with = "name")]
        json: bool,
    },

    /// Print the rules in force, in the form in which a scenario overrides them
    #[command(after_help = "SCENARIO may also be a rule system's name, for its defaults with comments.

Examples:
  retort rules verbal-duel
  retort rules book-example
  retort rules influence          A system that is written in a file: the whole file")]
    Rules(Input),

    /// List the policies that a side can use, and print their scripts
    #[command(after_help = "SCENARIO may also be a rule system's name, for its built-in policies.

Examples:
  retort policies verbal-duel
  retort policies nobles measured")]
    Policies {
        #[command(flatten)]
        input: Input,
        /// The policies to print, in the form in which a scenario writes its own
        names: Vec<String>,
        /// Print the list as JSON, for scripts
        #[arg(long, conflicts_with = "names")]
        json: bool,
    },

    /// Print a JSON Schema, which gives editors completion for scenarios
    Schema,

    /// Print tab completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },

    /// Print the licences of retort and of the games whose rules it plays
    #[command(alias = "licenses")]
    Licences,
}

#[derive(Args)]
pub(super) struct TryingOptions {
    /// Ask about this side only
    #[arg(long)]
    pub side: Option<String>,
    /// Try only these, by their names in the CSV file
    #[arg(long, value_name = "a,b,c", value_delimiter = ',')]
    pub only: Vec<String>,
    #[command(flatten)]
    pub margin: Margin,
    #[command(flatten)]
    pub options: Options,
}
