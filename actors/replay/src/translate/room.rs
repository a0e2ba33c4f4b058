//! The phase, the members and the result. Keys, votes and chat are left out.

use bankshot_content::{Id, MAX_SEATS};
use bankshot_rules::{
    FinalShot, MAX_DEPARTED, MAX_MEMBERS, MAX_PATH_POINTS, MatchResult, Member, Phase, PlayerId,
    Room, RunProgress, ShotPath, Stage, Standing, clean_name, clean_text,
};

use super::{MAX_TICK, read_meters, read_side, read_team, rows, write_side, write_team};
use crate::format::records as file;

const MAX_LABEL_CHARS: usize = 64;

/// A lobby is no part of a match.
pub(crate) fn write(room: &Room) -> Option<file::Room> {
    let phase = match room.phase {
        Phase::Lobby => return None,
        Phase::Countdown => file::Phase::Countdown,
        Phase::Play => file::Phase::Play,
        Phase::Intermission => file::Phase::Intermission,
        Phase::FinalShot => file::Phase::FinalShot,
        Phase::Results => file::Phase::Results,
    };
    // Until then, a room holds those of the match before.
    let is_over = matches!(room.phase, Phase::FinalShot | Phase::Results);
    Some(file::Room {
        phase,
        phase_started: room.phase_started,
        phase_ends: room.phase_ends,
        host: room.host.map(|host| host.0),
        earlier_hosts: room.epoch.generation,
        matches_played: room.matches_played,
        members: room.members.iter().map(write_member).collect(),
        departed: room.departed.iter().map(write_member).collect(),
        final_shot: if is_over { room.final_shot.as_ref().map(write_final_shot) } else { None },
        result: if is_over { room.result.as_ref().map(write_result) } else { None },
    })
}

pub(crate) fn read(stored: &file::Room, stage: &Stage) -> Room {
    let mut room = Room::new(stage.settings, 0);
    room.phase = match stored.phase {
        file::Phase::Countdown => Phase::Countdown,
        file::Phase::Play => Phase::Play,
        file::Phase::Intermission => Phase::Intermission,
        file::Phase::FinalShot => Phase::FinalShot,
        file::Phase::Results => Phase::Results,
    };
    room.phase_started = stored.phase_started.min(MAX_TICK);
    room.phase_ends = stored.phase_ends.map(|tick| tick.min(MAX_TICK));
    room.host = stored.host.map(PlayerId);
    room.epoch.generation = stored.earlier_hosts;
    room.matches_played = stored.matches_played;
    room.members = stored.members.iter().take(MAX_MEMBERS).map(read_member).collect();
    room.departed = stored.departed.iter().take(MAX_DEPARTED).map(read_member).collect();
    room.final_shot = stored.final_shot.as_ref().map(|shot| read_final_shot(shot, stage));
    room.result = stored.result.as_ref().map(|result| read_result(result, stage));
    room
}

/// Text that is safe on a screen and in a terminal.
pub(crate) fn read_label(text: impl AsRef<str>) -> String {
    clean_text(text.as_ref(), MAX_LABEL_CHARS)
}

fn write_member(member: &Member) -> file::Member {
    file::Member {
        id: member.id.0,
        name: member.name.clone(),
        appearance: member.appearance.index(),
        palette: member.palette.index(),
        bot: member.bot.map(Id::index),
        team: write_team(member.team),
        is_seated: member.is_seated,
        is_away: member.is_away(),
    }
}

fn read_member(member: &file::Member) -> Member {
    Member {
        id: PlayerId(member.id),
        name: clean_name(&member.name),
        appearance: Id::new(member.appearance),
        palette: Id::new(member.palette),
        bot: member.bot.map(Id::new),
        team: read_team(member.team),
        is_seated: member.is_seated,
        away_until: member.is_away.then_some(MAX_TICK),
        ..Member::default()
    }
}

fn write_final_shot(shot: &FinalShot) -> file::FinalShot {
    file::FinalShot {
        killer: shot.killer.0,
        victim: shot.victim.0,
        victim_position: shot.victim_position.into(),
        weapon: shot.weapon.index(),
        points: shot.points,
        bounces: shot.path.bounces,
        path: shot.path.points.iter().map(|&point| point.into()).collect(),
    }
}

fn read_final_shot(shot: &file::FinalShot, stage: &Stage) -> FinalShot {
    let points: Vec<_> = shot.path.iter().take(MAX_PATH_POINTS).copied().map(read_meters).collect();
    let length = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    // Unless the room's details say otherwise, it turned only by bouncing.
    let bounce_points = (1..points.len().saturating_sub(1) as u16).collect();
    FinalShot {
        killer: PlayerId(shot.killer),
        victim: PlayerId(shot.victim),
        victim_position: read_meters(shot.victim_position),
        weapon: Id::new(shot.weapon),
        points: shot.points,
        path: ShotPath {
            points,
            bounce_points,
            bounces: shot.bounces,
            length,
            ..ShotPath::default()
        },
        // The states tell where the walls were.
        played: 0,
        map: stage.settings.map,
        bystanders: Vec::new(),
    }
}

fn write_result(result: &MatchResult) -> file::MatchResult {
    let standing = |standing: &Standing| file::Standing {
        player: standing.score.player.0,
        name: standing.name.clone(),
        bot: standing.bot.clone(),
        team_name: standing.team_name.clone(),
        score: rows::write_total(&standing.score, standing.has_left),
    };
    let run = |RunProgress { wave, best_combo, score }| file::Run { wave, best_combo, score };
    file::MatchResult {
        winner: result.winner.map(write_side),
        winner_name: result.winner_name.clone(),
        team_points: result.team_points,
        standings: result.standings.iter().map(standing).collect(),
        ticks: result.ticks,
        run: result.run.map(run),
    }
}

fn read_result(result: &file::MatchResult, stage: &Stage) -> MatchResult {
    let standing = |standing: &file::Standing| {
        let (score, has_left) = rows::read_total(standing.player, &standing.score);
        Standing {
            name: clean_name(&standing.name),
            bot: standing.bot.as_ref().map(read_label),
            team_name: standing.team_name.as_ref().map(read_label),
            kit: None,
            score,
            has_left,
        }
    };
    let run = |file::Run { wave, best_combo, score }| RunProgress { wave, best_combo, score };
    MatchResult {
        mode: stage.mode().id().to_owned(),
        map: stage.map().id().to_owned(),
        winner: result.winner.map(read_side),
        winner_name: result.winner_name.as_ref().map(read_label),
        team_points: result.team_points,
        standings: result.standings.iter().take(2 * MAX_SEATS).map(standing).collect(),
        ticks: result.ticks,
        run: result.run.map(run),
    }
}
