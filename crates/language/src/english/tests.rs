use super::*;

#[test]
fn plurals_follow_the_ending_of_the_main_word() {
    let nouns = "round,pitch,clash,pass,parry,parley,soliloquy,crisis,die,goodie,duel of wits,half,war cry";
    let plurals =
        "rounds,pitches,clashes,passes,parries,parleys,soliloquies,crises,dice,goodies,duels of wits,halves,war cries";
    assert_eq!(Vec::from_iter(nouns.split(',').map(plural)).join(","), plurals);
}

#[test]
fn only_a_sentences_start_gets_a_capital() {
    assert_eq!(
        sentence("clerk beats The party. The party knows Ivan The Bold."),
        "Clerk beats the party. The party knows Ivan The Bold."
    );
    assert_eq!(sentence("rules.dice is flat."), "rules.dice is flat.");
}
