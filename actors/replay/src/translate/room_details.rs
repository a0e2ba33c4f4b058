//! What version 2 adds to a room: its rounds, its cards and its party.

use bankshot_content::{Id, MAX_SEATS};
use bankshot_rules::{
    Angle, FinalShot, MAX_MEMBERS, OrbPlace, Party, PartyScore, PlayerId, Room, RoundResult, Stage,
};

use super::{
    MAX_TICK, read_cards, read_point, read_side, room::read_label, rows, write_cards, write_point,
    write_side,
};
use crate::format::records as file;

pub(crate) fn write(room: &Room, stage: &Stage) -> file::RoomDetails {
    let rounds = &room.rounds;
    let totals = rounds.totals.scores.iter();
    let holders = room.members.iter().filter(|member| !member.cards.is_empty());
    let standings = room.result.iter().flat_map(|result| &result.standings);
    file::RoomDetails {
        map: stage.map().id().to_owned(),
        deflect: room.settings.deflect,
        first_to: room.settings.first_to,
        resets: room.resets,
        totals: totals.map(|score| (score.player.0, rows::write_total(score, false))).collect(),
        team_points: rounds.totals.team_points,
        team_wins: rounds.team_wins,
        last_round: rounds.last.as_ref().map(write_round),
        is_sudden_death: rounds.is_sudden_death,
        cards: holders.map(|member| (member.id.0, write_cards(member.cards))).collect(),
        party: room.party.as_ref().map(write_party),
        final_shot: room.final_shot.as_ref().map(write_final_shot),
        kits: standings.map(|standing| standing.kit.clone()).collect(),
    }
}

pub(crate) fn add_to(room: &mut Room, details: &file::RoomDetails) {
    room.resets = details.resets;
    let rounds = &mut room.rounds;
    let totals = details.totals.iter().take(2 * MAX_SEATS);
    rounds.totals.scores = totals.map(|(player, row)| rows::read_total(*player, row).0).collect();
    rounds.totals.team_points = details.team_points;
    rounds.team_wins = details.team_wins;
    rounds.last = details.last_round.as_ref().map(read_round);
    rounds.is_sudden_death = details.is_sudden_death;
    for (player, cards) in details.cards.iter().take(MAX_MEMBERS) {
        if let Some(member) = room.members.iter_mut().find(|member| member.id.0 == *player) {
            member.cards = read_cards(cards);
        }
    }
    room.party = details.party.as_ref().map(|party| read_party(party, room));
    if let Some((shot, details)) = room.final_shot.as_mut().zip(details.final_shot.as_ref()) {
        add_to_final_shot(shot, details);
    }
    let standings = room.result.iter_mut().flat_map(|result| &mut result.standings);
    for (standing, kit) in standings.zip(&details.kits) {
        standing.kit = kit.as_ref().map(read_label);
    }
}

fn write_round(round: &RoundResult) -> file::Round {
    let RoundResult { number, began, ended, map, winner, winner_name } = round.clone();
    file::Round { number, began, ended, map, winner: winner.map(write_side), winner_name }
}

fn read_round(round: &file::Round) -> RoundResult {
    RoundResult {
        number: round.number,
        began: round.began.min(MAX_TICK),
        ended: round.ended.min(MAX_TICK),
        map: read_label(&round.map),
        winner: round.winner.map(read_side),
        winner_name: round.winner_name.as_ref().map(read_label),
    }
}

fn write_party(party: &Party) -> file::Party {
    file::Party {
        playlist: party.playlist.iter().map(|mode| mode.index()).collect(),
        played: party.played,
        scores: party
            .scores
            .iter()
            .map(|it| (it.player.0, it.points, it.gained, it.wins))
            .collect(),
    }
}

fn read_party(stored: &file::Party, room: &Room) -> Party {
    let playlist = stored.playlist.iter().take(u8::MAX.into()).copied().map(Id::new);
    let score = |&(player, points, gained, wins): &(file::Player, u16, u16, u8)| PartyScore {
        player: PlayerId(player),
        points,
        gained,
        wins,
    };
    let mut party = Party::new(playlist.collect(), room.settings);
    party.played = stored.played;
    party.scores = stored.scores.iter().take(MAX_MEMBERS).map(score).collect();
    party
}

fn write_final_shot(shot: &FinalShot) -> file::FinalShotDetails {
    let bystanders = shot.bystanders.iter();
    file::FinalShotDetails {
        bounces: shot.path.bounce_points.clone(),
        jumps: shot.path.jumps.clone(),
        bystanders: bystanders.map(|orb| (orb.player.0, write_point(orb.at), orb.aim.0)).collect(),
    }
}

fn add_to_final_shot(shot: &mut FinalShot, details: &file::FinalShotDetails) {
    let path = &mut shot.path;
    path.bounce_points = details.bounces.iter().take(path.points.len()).copied().collect();
    path.jumps = details.jumps.iter().take(path.points.len()).copied().collect();
    path.length = path.segments().map(|[from, to]| from.distance(to)).sum();
    let place = |&(player, at, aim): &(file::Player, file::Point, file::Angle)| OrbPlace {
        player: PlayerId(player),
        at: read_point(at),
        aim: Angle(aim),
    };
    shot.bystanders = details.bystanders.iter().take(MAX_SEATS).map(place).collect();
}
