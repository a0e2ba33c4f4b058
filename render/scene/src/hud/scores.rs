//! The score chips.

use bankshot_client::View;
use bankshot_content::MAX_SEATS;
use bankshot_gfx::{Canvas, Color, Rect, Shape, TextStyle};
use bankshot_rules::{PlayerId, Score, Side, Team};

use super::HudLayout;
use crate::{LocalSpace, draw_round_bars, effects::EffectTimer, players, team_color, team_name};

/// Remembers each side's points, so that a change can be shown.
#[derive(Default)]
pub(super) struct ScoreChips {
    seen: Vec<(Side, i32, EffectTimer)>,
}

struct ScoreChip {
    side: Side,
    name: String,
    color: Color,
    is_mine: bool,
    is_out: bool,
}

impl ScoreChips {
    pub(super) fn update(&mut self, view: &View, seconds: f32) {
        let players =
            view.scoreboard.scores.iter().take(MAX_SEATS).map(|score| Side::Player(score.player));
        let sides = players.chain(Team::BOTH.map(Side::Team));
        let seen = sides.map(|side| {
            let points = shown_points(view, side);
            let mut punch = match self.seen.iter().find(|(seen, ..)| *seen == side) {
                Some(&(_, before, punch)) if before == points => punch,
                Some(_) => EffectTimer::new(view.content().effects.seconds.score_punch),
                None => EffectTimer::default(),
            };
            punch.advance(seconds);
            (side, points, punch)
        });
        self.seen = seen.collect();
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: &View, layout: &HudLayout) {
        let mut chips = if view.stage.mode().teams { team_chips(view) } else { player_chips(view) };
        let places = layout.chips(chips.len());
        // Where not all fit, your own chip takes the last place.
        let mine = chips.iter().position(|chip| chip.is_mine);
        if let (Some(mine), Some(last)) = (mine, places.len().checked_sub(1)) {
            chips.swap(mine, mine.min(last));
        }
        for (chip, place) in chips.iter().zip(places) {
            let punch = self.seen.iter().find(|(side, ..)| *side == chip.side);
            let punch = punch.map_or(0.0, |(.., timer)| timer.punch(1.0)) * canvas.motion;
            let points = shown_points(view, chip.side);
            canvas.faded(if chip.is_out { 0.35 } else { 1.0 }, |canvas| {
                chip.draw(canvas, place, points, punch, layout.scale);
                if view.room.has_rounds() {
                    let mut edge = place.inset(5.0 * layout.scale, 2.0 * layout.scale);
                    let rounds = [view.room.rounds_won(chip.side), view.room.settings.first_to];
                    draw_round_bars(
                        canvas,
                        rounds,
                        edge.cut_bottom(3.0 * layout.scale),
                        chip.color,
                    );
                }
            });
        }
    }
}

/// With one life a round, only the rounds matter.
fn shown_points(view: &View, side: Side) -> i32 {
    if view.room.has_rounds() && !view.stage.spec.respawns {
        view.room.rounds_won(side).into()
    } else {
        view.scoreboard.points_of(side)
    }
}

fn player_chip(view: &View, player: PlayerId) -> ScoreChip {
    let score = view.scoreboard.score(player);
    ScoreChip {
        side: Side::Player(player),
        name: players::name_of(view, player),
        color: players::text_color_of(view, player),
        is_mine: view.is_local(player),
        is_out: score.is_some_and(|score| score.outlasted.is_some()) || view.room.is_away(player),
    }
}

fn player_chips(view: &View) -> Vec<ScoreChip> {
    let ranking =
        if view.room.has_rounds() { view.totals().ranking() } else { view.scoreboard.ranking() };
    ranking.iter().take(MAX_SEATS).map(|Score { player, .. }| player_chip(view, *player)).collect()
}

/// Both teams' totals, then your own share.
fn team_chips(view: &View) -> Vec<ScoreChip> {
    let content = view.content();
    let mine = view.scoreboard.score(view.me);
    let teams = Team::BOTH.map(|team| ScoreChip {
        side: Side::Team(team),
        name: team_name(content, team),
        color: team_color(content, team),
        is_mine: view.local_orbs().any(|orb| orb.team == Some(team)),
        is_out: false,
    });
    let mut chips = Vec::from(teams);
    if mine.is_some() && !view.is_shared() {
        chips.push(ScoreChip { is_mine: false, ..player_chip(view, view.me) });
    }
    chips
}

impl ScoreChip {
    fn draw(&self, canvas: &mut Canvas, place: Rect, points: i32, punch: f32, scale: f32) {
        let height = place.height();
        let tint = if self.is_mine { 0.12 } else { 0.03 } + 0.4 * punch;
        let plate =
            Shape::rect(place).rounded(0.18 * height).fill(Color::PANEL.mix(self.color, tint));
        canvas.draw(if self.is_mine { plate.stroke(1.3 * scale, self.color) } else { plate });

        let mut inside = place.inset(0.1 * height + 3.0 * scale, 0.0);
        if let Side::Team(team) = self.side {
            let badge =
                LocalSpace::upright(inside.cut_left(0.45 * height).at(0.35, 0.5), 0.16 * height);
            let badge = match team {
                Team::First => badge.circle(glam::Vec2::ZERO, 0.85),
                Team::Second => Shape::polygon(badge.center, 1.1 * badge.unit, 4),
            };
            canvas.draw(badge.stroke(2.0 * scale, self.color));
        }

        let points = points.to_string();
        let style = TextStyle::new(0.36 * height + 8.0 * scale).bold();
        let number = inside.cut_right(canvas.measure(&points, style).x);
        canvas.text(&points, number.center(), style.centered().zoom(1.0 + 0.6 * punch));
        inside.cut_right(3.0 * scale);
        let style = TextStyle::new(0.1 * height + 10.5 * scale).color(self.color);
        let is_tight = canvas.measure(&self.name, style).x > inside.width();
        let size = if is_tight { 11.5 * scale } else { style.size };
        canvas.text_in(&self.name, inside, TextStyle { size, ..style });
    }
}
