use bankshot_content::Motion;

use super::*;

fn mirrored() -> MapEditor {
    let mut editor = open(EMPTY);
    editor.symmetry = Symmetry::LeftRight;
    editor
}

/// The pieces of this kind, as the game would read them from the saved text.
fn saved(editor: &MapEditor, role: PieceKind) -> Vec<Piece> {
    open(editor.text()).layout().all(role).cloned().collect()
}

#[test]
fn a_walls_twin_has_its_shape_and_material_and_the_mirror_image_of_its_motion() {
    let spin =
        |degrees_per_second, x| Motion::Spin { degrees_per_second, pivot: Some(Vec2::new(x, 1.0)) };
    let slide = |x| Motion::Slide { offset: Vec2::new(x, 1.0), seconds: 4.0 };
    let bumper = CONTENT.materials.find("bumper").ok();
    for motions in [[spin(30.0, 6.0), spin(-30.0, -6.0)], [slide(2.0), slide(-2.0)]] {
        let mut editor = mirrored();
        editor.put(PieceKind::Wall, (5.0, 1.0));
        let change = |piece: &mut Piece| {
            piece.set_round(true);
            piece.material = bumper;
            piece.motion = Some(motions[0]);
        };
        editor.change("all", change).unwrap();
        let walls = saved(&editor, PieceKind::Wall);
        let walls: Vec<_> = walls.iter().map(|it| (it.is_round, it.material, it.motion)).collect();
        assert_eq!(walls, motions.map(|motion| (true, bumper, Some(motion))));
    }
}

#[test]
fn a_teleporter_is_drawn_from_disc_to_disc_and_comes_with_its_twin() {
    let mut editor = mirrored();
    editor.draw(PieceKind::Teleporter, (3.0, -5.0), (9.0, 4.0));
    let discs = saved(&editor, PieceKind::Teleporter).into_iter().flat_map(|it| it.centers());
    let discs: Vec<(f32, f32)> = discs.map(Into::into).collect();
    assert_eq!(discs, [(3.0, -5.0), (9.0, 4.0), (-3.0, -5.0), (-9.0, 4.0)]);
}

#[test]
fn a_conveyors_twin_runs_the_other_way_and_a_team_spawns_twin_is_the_other_teams() {
    let mut editor = mirrored();
    editor.draw(PieceKind::Zone, (2.0, 1.0), (8.0, 4.0));
    editor.change("floor", |piece| piece.floor = CONTENT.floors.find("conveyor").ok()).unwrap();
    let ways: Vec<_> =
        saved(&editor, PieceKind::Zone).iter().map(|it| it.axis().x.round()).collect();
    assert_eq!(ways, [1.0, -1.0]);

    editor.put(PieceKind::Spawn, (-10.0, 0.0));
    editor.change("team", |piece| piece.team = Some(0)).unwrap();
    let teams: Vec<_> = saved(&editor, PieceKind::Spawn).iter().map(|it| it.team).collect();
    assert_eq!(teams, [None, None, Some(0), Some(1)]);
}
