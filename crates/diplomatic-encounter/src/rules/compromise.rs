//! Who has won, and what the winner must give up.

use super::{Encounter, Team};
use crate::read::part_of;
use retort_engine::game::Outcome;
use rust_decimal::Decimal;

/// From the cheapest to the dearest, as in the outline.
enum Compromise {
    None,
    Small,
    Large,
    Deadlock,
}

impl Encounter {
    pub fn outcome(&self, teams: &[Team; 2]) -> Outcome {
        let [first, second] = teams;
        if first.standing > 0 && second.standing > 0 {
            return Outcome::Unfinished;
        }
        let side = usize::from(first.standing == 0);
        Outcome::Win { side: side as u8, compromise: self.compromise(&teams[side], side) as u8 }
    }

    /// The dearest that holds. One alone goes by her hit points, and a team by how many of it are out.
    fn compromise(&self, team: &Team, winner: usize) -> Compromise {
        let (size, [small, large]) = (self.teams[winner].len(), self.prices[winner]);
        let has_reached = |price: i32| if size == 1 { team.hp <= price } else { size as i32 - team.standing >= price };
        if team.standing == 1 && team.hp <= self.members[team.weakest()].deadlock {
            Compromise::Deadlock
        } else if has_reached(large) {
            Compromise::Large
        } else if has_reached(small) {
            Compromise::Small
        } else {
            Compromise::None
        }
    }

    /// Works out where each compromise starts: in hit points for one alone, and for a team in members out.
    pub fn set_prices(&mut self) {
        let tiers = &self.rules.compromise;
        for (team, prices) in self.teams.iter().zip(&mut self.prices) {
            let (size, members) = (team.len() as i32, &mut self.members[team.clone()]);
            if let [alone] = members {
                *prices = [alone.bloodied, part_of(tiers.alone_large, alone.bloodied)];
                alone.deadlock = tiers.alone_deadlock.0;
            } else {
                let reaches = |share: Decimal| (0..size).find(|out| Decimal::from(*out) >= share * Decimal::from(size));
                *prices = [tiers.team_small, tiers.team_large].map(|share| reaches(share.0).unwrap_or(size));
                members.iter_mut().for_each(|member| member.deadlock = part_of(tiers.team_deadlock, member.start.hp));
            }
        }
    }
}
