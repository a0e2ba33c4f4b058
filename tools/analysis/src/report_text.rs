//! The lines of a report, as a person reads them.

use std::fmt;

use bankshot_rules::Phase;

use crate::report::{PartyLine, PlayerLine, ReportLine};

/// A user's text between Unicode's isolates if it could be right-to-left, so that it reorders nothing else.
fn isolated(text: &str) -> String {
    let is_right_to_left = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}' | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}');
    if text.contains(is_right_to_left) { format!("\u{2068}{text}\u{2069}") } else { text.into() }
}

impl fmt::Display for PlayerLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, team, score, kills, bank_kills, deaths, shots, hits, .. } = self;
        write!(f, "{score:>5}  {kills:>5}  {bank_kills:>4}  {deaths:>6}  ")?;
        write!(f, "{:>10}  {}", format!("{hits}/{shots}"), isolated(name))?;
        if let Some(team) = team {
            write!(f, " ({})", isolated(team))?;
        }
        if self.rounds > 0 {
            write!(f, ", rounds won: {}", self.rounds)?;
        }
        f.write_str(if self.left { ", who left" } else { "" })
    }
}

impl fmt::Display for ReportLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ready { ticket, .. } => write!(f, "{ticket}"),
            Self::Joined { player } => write!(f, "{} joined", isolated(player)),
            Self::Left { player } => write!(f, "{} left", isolated(player)),
            Self::Disconnected { player } => {
                write!(f, "{} lost their connection", isolated(player))
            }
            Self::Reconnected { player } => write!(f, "{} is back", isolated(player)),
            Self::HostChanged { player } => {
                write!(f, "{} now hosts the room", isolated(player))
            }
            Self::Chat { player, text, team } => {
                let audience = if *team { " (to the team)" } else { "" };
                write!(f, "{}{audience}: {}", isolated(player), isolated(text))
            }
            Self::Message { text } => write!(f, "[host] {}", isolated(text)),
            Self::Phase { phase, .. } => f.write_str(match phase {
                Phase::Lobby => "In the lobby",
                Phase::Countdown => "Counting down",
                Phase::Play => "Playing",
                Phase::Intermission => "Between rounds",
                Phase::FinalShot => "The match is over",
                Phase::Results => "Results",
            }),
            Self::Kill { killer, victim, points, .. } if killer == victim => {
                write!(f, "{} met their own shot ({points:+})", isolated(killer))
            }
            Self::Kill { killer, victim, bounces: 0, points, .. } => {
                write!(f, "{} shot {} ({points:+})", isolated(killer), isolated(victim))
            }
            Self::Kill { killer, victim, bounces, points, .. } => {
                let unit = if *bounces == 1 { "bounce" } else { "bounces" };
                let (killer, victim) = (isolated(killer), isolated(victim));
                write!(f, "{killer} shot {victim} ({bounces} {unit}, {points:+})")
            }
            Self::Round { number, map, winner: Some(winner), .. } => {
                write!(f, "{} wins round {number} on {map}", isolated(winner))
            }
            Self::Round { number, map, .. } => write!(f, "A draw in round {number} on {map}"),
            Self::Card { player, card } => write!(f, "{} takes {card}", isolated(player)),
            Self::SuddenDeath => f.write_str("Sudden death"),
            Self::Party { players } => {
                f.write_str("The party is over")?;
                players.iter().try_for_each(|PartyLine { name, place, points, .. }| {
                    write!(f, "\n{place:>3}. {} ({points})", isolated(name))
                })
            }
            Self::Capture { player, report, .. } => {
                write!(f, "{} {report}", isolated(player))
            }
            Self::Wave { number } => write!(f, "Wave {number}"),
            Self::Downed { victim, drone } => write!(f, "A {drone} got {}", isolated(victim)),
            Self::FinalShot { killer, victim, .. } => {
                write!(f, "Final shot: {} on {}", isolated(killer), isolated(victim))
            }
            Self::Result { mode, map, winner, players, run } => {
                writeln!(f, "score  kills  bank  deaths  hits/shots  player")?;
                for player in players {
                    writeln!(f, "{player}")?;
                }
                match winner {
                    _ if let Some(run) = run => write!(f, "{run} in {mode} on {map}"),
                    Some(winner) => write!(f, "{} wins {mode} on {map}", isolated(winner)),
                    None => write!(f, "A draw in {mode} on {map}"),
                }
            }
        }
    }
}
