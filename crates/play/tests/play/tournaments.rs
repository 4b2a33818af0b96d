use std::collections::HashSet;

use fastrand::Rng;
use noughts_play::tournament::{
    MAX_PLAYERS, Pairing, Presence, Stage, System, Tournament, TournamentError, csv,
};
use noughts_rules::{Level, Mark, Outcome};

const RESULTS: [Outcome; 3] = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw];

fn join(tournament: &mut Tournament, name: &str) -> Result<(), TournamentError> {
    tournament.join(name.parse().unwrap(), &format!("key of {name}"))
}

fn started(system: System, players: usize, rounds: Option<usize>, seed: u64) -> Tournament {
    let mut tournament = Tournament { system, rounds, seed, ..Tournament::default() };
    (0..players).for_each(|number| join(&mut tournament, &format!("p{number}")).unwrap());
    tournament.start().unwrap();
    tournament.advance();
    tournament
}

/// Ends every open game at random, and lets `between` act before the next are paired.
fn play_out(
    tournament: &mut Tournament,
    rng: &mut Rng,
    mut between: impl FnMut(&mut Tournament, &mut Rng),
) {
    while tournament.stage == Stage::Playing {
        for pairing in tournament.pairings.iter_mut().filter(|it| it.is_open()) {
            pairing.result = rng.choice(RESULTS);
        }
        between(tournament, rng);
        let (made, round) = (tournament.pairings.len(), tournament.round());
        tournament.advance();
        if tournament.round() > round {
            let mut seated: Vec<_> = tournament.pairings[made..]
                .iter()
                .flat_map(|it| [Some(it.x), it.o])
                .flatten()
                .collect();
            seated.sort_unstable();
            assert_eq!(seated, present(tournament), "each is in the round once");
        }
    }
}

fn present(tournament: &Tournament) -> Vec<usize> {
    (0..tournament.entrants.len())
        .filter(|&it| tournament.entrants[it].presence == Presence::Present)
        .collect()
}

fn come_and_go(tournament: &mut Tournament, rng: &mut Rng) {
    let (round, count) = (tournament.round(), tournament.entrants.len());
    match rng.u8(..6) {
        _ if round > 8 => {}
        0 => tournament.remove(rng.usize(..count)),
        1 => tournament.admit(rng.usize(..count)).unwrap(),
        2 => join(tournament, &format!("waits {round}")).unwrap(),
        3 => {
            join(tournament, &format!("late {round}")).unwrap();
            tournament.admit(count).unwrap();
        }
        _ => {}
    }
}

/// Who has met, after checking that no two did so twice.
fn meetings(tournament: &Tournament) -> HashSet<(usize, usize)> {
    let games =
        tournament.pairings.iter().filter_map(|it| Some((it.x.min(it.o?), it.x.max(it.o?))));
    let met: HashSet<_> = games.clone().collect();
    assert_eq!(met.len(), games.count(), "{tournament:?}");
    met
}

fn byes(tournament: &Tournament) -> Vec<usize> {
    tournament.pairings.iter().filter(|it| it.o.is_none()).map(|it| it.x).collect()
}

fn worst_balance(tournament: &Tournament) -> usize {
    let games = || tournament.pairings.iter().filter(|it| it.o.is_some());
    let balance = |player| {
        games()
            .filter(|it| it.x == player)
            .count()
            .abs_diff(games().filter(|it| it.o == Some(player)).count())
    };
    (0..tournament.entrants.len()).map(balance).max().unwrap()
}

/// Whether all of `players` can be paired, by trying every way.
fn can_pair(players: &[usize], may_meet: &impl Fn(usize, usize) -> bool) -> bool {
    let [first, rest @ ..] = players else { return true };
    rest.iter().any(|other| may_meet(*first, *other) && can_pair(&without(rest, other), may_meet))
}

fn without(players: &[usize], one: &usize) -> Vec<usize> {
    players.iter().copied().filter(|it| it != one).collect()
}

#[test]
fn swiss_repeats_no_pair_and_no_bye_and_stops_only_when_it_must_whoever_comes_or_goes() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let rounds = rng.usize(1..=14);
        let mut tournament = started(System::Swiss, rng.usize(2..=11), Some(rounds), seed);
        play_out(&mut tournament, &mut rng, come_and_go);
        let (met, byes, players) = (meetings(&tournament), byes(&tournament), present(&tournament));
        assert!(tournament.standings().iter().all(|line| line.byes <= 1), "seed {seed}");
        let unmet = |a, b| !met.contains(&(a, b));
        let could_go_on = match players.len() {
            0 | 1 => false,
            count if count % 2 == 0 => can_pair(&players, &unmet),
            _ => players
                .iter()
                .any(|it| !byes.contains(it) && can_pair(&without(&players, it), &unmet)),
        };
        assert!(tournament.round() == rounds || !could_go_on, "seed {seed}");
        let half_points: u32 = tournament.standings().iter().map(|line| line.half_points).sum();
        assert_eq!(half_points as usize, 2 * tournament.pairings.len());
    }
}

#[test]
fn a_swiss_with_more_rounds_than_opponents_ends_once_all_have_met() {
    for seed in 0..200 {
        let players = 2 + seed as usize % 11;
        let mut tournament = started(System::Swiss, players, Some(30), seed);
        let planned = tournament.planned_rounds();
        play_out(&mut tournament, &mut Rng::with_seed(seed), |_, _| {});
        assert_eq!(
            (meetings(&tournament).len(), tournament.round()),
            (players * (players - 1) / 2, planned),
            "seed {seed}"
        );
    }
}

#[test]
fn swiss_pairs_equal_points_wherever_it_can_and_shares_out_x() {
    let mut checked = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut tournament = started(System::Swiss, rng.usize(8..=24), None, seed);
        play_out(&mut tournament, &mut rng, |before, _| {
            let (table, met, mut after) = (before.standings(), meetings(before), before.clone());
            after.advance();
            let new = &after.pairings[before.pairings.len()..];
            let points =
                |player| table.iter().find(|line| line.player == player).unwrap().half_points;
            let bye = new.iter().find(|it| it.o.is_none()).map(|it| it.x);
            let lowest =
                table.iter().filter(|line| line.byes == 0).map(|line| line.half_points).min();
            assert!(bye.is_none() || bye.map(points) == lowest, "seed {seed}");
            let players: Vec<_> =
                table.iter().map(|line| line.player).filter(|&it| Some(it) != bye).collect();
            let mut groups = players.chunk_by(|&a, &b| points(a) == points(b));
            let can_pair_equals = groups.all(|group| {
                group.len() % 2 == 0
                    && can_pair(group, &|a, b| !met.contains(&(a.min(b), a.max(b))))
            });
            // Two who have each had one mark twice more than the other are kept apart first.
            if worst_balance(before) < 2 && can_pair_equals {
                assert!(
                    new.iter().all(|it| it.o.is_none_or(|o| points(o) == points(it.x))),
                    "seed {seed}"
                );
                checked += 1;
            }
        });
        assert!(worst_balance(&tournament) <= 2, "seed {seed}");
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_round_robin_takes_the_fewest_rounds_and_shares_out_x() {
    for players in 2..=21 {
        let mut tournament = started(System::RoundRobin, players, None, 0);
        let rounds = players - 1 + players % 2;
        assert_eq!(tournament.planned_rounds(), rounds);
        play_out(&mut tournament, &mut Rng::with_seed(1), |_, _| {});
        assert_eq!(
            (tournament.round(), meetings(&tournament).len()),
            (rounds, players * (players - 1) / 2)
        );
        assert!(worst_balance(&tournament) <= 1);
        assert!(tournament.standings().iter().all(|it| it.half_points == 2 * it.wins + it.draws));
    }
}

#[test]
fn in_a_round_robin_all_who_stay_meet_once_whoever_comes_or_goes() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut tournament = started(System::RoundRobin, rng.usize(2..=12), None, seed);
        play_out(&mut tournament, &mut rng, come_and_go);
        let (met, players) = (meetings(&tournament), present(&tournament));
        assert!(
            players.iter().all(|&a| players.iter().all(|&b| a >= b || met.contains(&(a, b)))),
            "seed {seed}"
        );
    }
}

#[test]
fn a_full_tournament_is_paired_and_takes_nobody_more() {
    let mut tournament = started(System::Swiss, MAX_PLAYERS, Some(3), 1);
    assert_eq!(join(&mut tournament, "one more"), Err(TournamentError::Full));
    play_out(&mut tournament, &mut Rng::with_seed(1), |_, _| {});
    assert_eq!(meetings(&tournament).len(), 3 * MAX_PLAYERS / 2);
}

#[test]
fn a_second_game_follows_the_first_with_the_marks_swapped_and_a_leaver_forfeits_both() {
    let mut tournament = started(System::Swiss, 5, Some(1), 0);
    tournament.two_games = true;
    let [first, other, bye] = tournament.pairings[..] else { panic!() };
    tournament.pairings[0].result = Some(Outcome::Draw);
    tournament.remove(other.x);
    tournament.advance();
    assert_eq!(tournament.pairings[3], Pairing { x: first.o.unwrap(), o: Some(first.x), ..first });
    let table = tournament.standings();
    assert_eq!(
        table[..2].iter().map(|it| (it.player, it.half_points)).collect::<Vec<_>>(),
        [(other.o.unwrap(), 4), (bye.x, 4)]
    );
}

#[test]
fn a_pause_holds_back_the_next_round_but_not_the_end() {
    let mut tournament = started(System::Swiss, 4, Some(2), 0);
    for (round, stage) in [(1, Stage::Playing), (2, Stage::Finished)] {
        tournament.pause(true).unwrap();
        tournament.pairings.iter_mut().for_each(|it| it.declare(Outcome::Draw));
        tournament.advance();
        assert_eq!((tournament.round(), tournament.stage), (round, stage));
        tournament.paused = false;
        tournament.advance();
    }
}

#[test]
fn ties_go_by_the_opponents_points_and_then_share_a_rank() {
    let mut tournament = started(System::Swiss, 6, None, 0);
    let won = |x, o| Pairing { round: 1, x, o: Some(o), result: Some(RESULTS[0]), declared: false };
    tournament.pairings = vec![won(0, 1), won(2, 3), won(4, 5), won(0, 4), won(1, 3), won(2, 5)];
    let table: Vec<_> = tournament
        .standings()
        .iter()
        .map(|it| (it.rank, it.player, it.points(), it.buchholz(), it.sonneborn_berger()))
        .collect();
    assert_eq!(
        table[..4],
        [
            (1, 0, 2.0, 2.0, 2.0),
            (2, 2, 2.0, 0.0, 0.0),
            (3, 1, 1.0, 2.0, 0.0),
            (3, 4, 1.0, 2.0, 0.0)
        ]
    );
}

#[test]
fn names_that_look_alike_are_one_and_a_released_seat_goes_to_the_next_of_its_name() {
    let mut tournament = started(System::Swiss, 2, None, 0);
    assert!(matches!(join(&mut tournament, "P\u{200b} 0"), Err(TournamentError::NameTaken(_))));
    tournament.join("p0 again".parse().unwrap(), "new").unwrap();
    tournament.release(0);
    tournament.join("P0".parse().unwrap(), "new").unwrap();
    assert_eq!(
        (tournament.holder("new"), tournament.holder("key of p0"), tournament.entrants.len()),
        (Some(0), None, 2)
    );
    assert!(tournament.join("p0".parse().unwrap(), "third").is_err());
    [Level::Easy; 2].into_iter().for_each(|level| tournament.add_level(level).unwrap());
    assert_eq!(tournament.entrants[3].name.as_str(), "The machine (easy) 2");
}

#[test]
fn in_the_csv_a_name_stays_text() {
    let line = started(System::Swiss, 2, None, 0).standings()[0];
    let names = ["=1+1", "-2;@A1", "Zoë \"Z\", 李"];
    let text = csv(["elo"], names.map(|name| (line, name, [-1.5])));
    let rows: Vec<_> = text.split_terminator("\r\n").collect();
    assert_eq!(
        rows,
        [
            "\u{feff}rank,name,points,wins,draws,losses,byes,buchholz,sonneborn_berger,elo",
            "1,'=1+1,0,0,0,0,0,0,0,-1.5",
            "1,'-2;'@A1,0,0,0,0,0,0,0,-1.5",
            "1,\"Zoë \"\"Z\"\", 李\",0,0,0,0,0,0,0,-1.5",
        ]
    );
}
