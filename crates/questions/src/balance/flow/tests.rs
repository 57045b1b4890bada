use super::*;

#[test]
fn a_hand_worked_duel_has_its_deficits_and_its_changes_of_lead() {
    let mut flow = Flow { sides: vec![Default::default(); 2], ..Flow::default() };
    // Of 10 and 20, the shares left are 100-100, 60-100, 60-50, 50-50, 20-50 and 20-0.
    flow.add(&[10, 20, 6, 20, 6, 10, 5, 10, 2, 10, 2, 0], Outcome::win(0));
    assert_eq!(Vec::from_iter(flow.lead_changes.iter()), [(3, 1)]);
    let (winner, loser) = (&flow.sides[0][1], &flow.sides[1][0]);
    assert_eq!((winner.behind[4], loser.behind[1]), (1, 1));
    assert_eq!(winner.changes, [10, -4, 0, -1, -3, 0]);
}
