//! An open map, and what the user is doing with it: a selection and perhaps a drag.

use glam::Vec2;

use super::{
    DragHandle, EditError, EditResult, GridSnap, MapDocument, MapFlaw, MapLayout, Piece, PieceId,
    PieceKind, Symmetry, flaws,
    gesture::{Drag, DragAction, placed_between},
};

/// On a floor of up to this many square meters, flaws are found during a drag and not only after.
const MAX_LIVE_CHECK_AREA: f32 = 2500.0;

/// In meters.
#[derive(Clone, Copy, Debug)]
pub struct MapPointer {
    pub at: Vec2,
    /// By how much it may miss.
    pub reach: f32,
}

#[derive(Debug)]
pub struct MapEditor {
    pub snap: GridSnap,
    pub symmetry: Symmetry,
    document: MapDocument,
    /// The document's layout, with the drag so far.
    shown: MapLayout,
    flaws: Vec<MapFlaw>,
    /// The arena and the pieces that `flaws` were found in.
    checked: (Vec2, Vec<Piece>),
    selection: Vec<PieceId>,
    gesture: Option<Drag>,
    clipboard: Vec<Piece>,
}

impl MapEditor {
    pub fn new(document: MapDocument) -> Self {
        let mut editor = Self {
            snap: GridSnap(0.5),
            symmetry: Symmetry::Off,
            shown: document.layout().clone(),
            document,
            flaws: Vec::new(),
            checked: Default::default(),
            selection: Vec::new(),
            gesture: None,
            clipboard: Vec::new(),
        };
        editor.find_flaws();
        editor
    }

    pub fn document(&self) -> &MapDocument {
        &self.document
    }

    /// Undoes, redoes or the like, which ends any drag.
    pub fn with_document<T>(&mut self, act: impl FnOnce(&mut MapDocument) -> T) -> T {
        let result = act(&mut self.document);
        self.cancel();
        result
    }

    /// Makes the next change a step of its own to undo.
    pub fn end_undo_group(&mut self) {
        self.document.end_undo_group();
    }

    pub fn layout(&self) -> &MapLayout {
        &self.shown
    }

    pub fn flaws(&self) -> &[MapFlaw] {
        &self.flaws
    }

    /// How many things keep the game from loading it.
    pub fn problem_count(&self) -> usize {
        let fatal = self.flaws.iter().filter(|flaw| flaw.fault.is_fatal());
        fatal.count() + self.document.mistakes().len()
    }

    pub fn selection(&self) -> &[PieceId] {
        &self.selection
    }

    pub fn selected(&self) -> impl Iterator<Item = &Piece> {
        self.selection.iter().filter_map(|&id| self.shown.get(id))
    }

    pub fn select(&mut self, ids: Vec<PieceId>) {
        self.end_undo_group();
        self.selection = ids;
    }

    /// Only a piece that is selected alone has any.
    pub fn handles(&self, reach: f32) -> Vec<(DragHandle, Vec2)> {
        match self.selected().next() {
            Some(piece) if self.selection.len() == 1 => DragHandle::all(piece, reach),
            _ => Vec::new(),
        }
    }

    pub fn handle_at(&self, MapPointer { at, reach }: MapPointer) -> Option<DragHandle> {
        let near = self.handles(reach).into_iter().map(|(it, place)| (it, place.distance(at)));
        near.filter(|it| it.1 <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// What a click at `at` would place.
    pub fn placement_preview(&self, role: PieceKind, at: Vec2) -> Piece {
        let at = self.snap.point(at);
        placed_between(&self.next_piece(role), at, at)
    }

    /// A new piece is made of the same as a selected one of its kind, so that a row of them is quick to lay.
    fn next_piece(&self, role: PieceKind) -> Piece {
        let mut piece = self.shown.new_piece(role, Vec2::ZERO);
        if let Some(like) = self.selected().find(|selected| selected.role == role) {
            piece.set_round(like.is_round);
            piece.material = like.material;
            piece.floor = like.floor;
            piece.team = like.team;
        }
        piece
    }

    /// The corners of the box that is being drawn round a selection.
    pub fn selection_box(&self) -> Option<[Vec2; 2]> {
        let gesture =
            self.gesture.as_ref().filter(|it| matches!(it.action, DragAction::BoxSelect(_)))?;
        Some([gesture.from, gesture.to?])
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Takes hold of what is under the pointer. With `adds`, that joins or leaves the selection.
    pub fn grab(&mut self, pointer: MapPointer, adds: bool) {
        let hit = self.shown.piece_at(pointer.at, pointer.reach).map(|piece| piece.id);
        let is_selected = hit.is_some_and(|id| self.selection.contains(&id));
        let kept = if adds || is_selected { &self.selection[..] } else { &[] };
        let others = kept.iter().copied().filter(|&id| Some(id) != hit);
        let action = match (self.handle_at(pointer), hit) {
            (Some(handle), _) if !adds => DragAction::Reshape(self.selection[0], handle),
            (_, Some(id)) if !(adds && is_selected) => {
                DragAction::Move([id].into_iter().chain(others).collect())
            }
            _ => DragAction::BoxSelect(others.collect()),
        };
        self.begin(action, pointer.at);
    }

    /// Begins a new piece. A wall runs from here to where the drag ends.
    pub fn place(&mut self, role: PieceKind, at: Vec2) {
        self.begin(DragAction::Place(Box::new(self.next_piece(role))), at);
    }

    pub fn drag(&mut self, MapPointer { at, reach }: MapPointer) {
        let Some(gesture) = &mut self.gesture else { return };
        // A click that trembles must not pull a piece onto the grid.
        let has_begun = gesture.to.is_some() || at.distance(gesture.from) > reach / 2.0;
        if has_begun && gesture.to.replace(at) != Some(at) {
            self.preview();
        }
    }

    pub fn release(&mut self) -> EditResult {
        let outcome = self.document.commit(&self.shown, None);
        self.cancel();
        outcome
    }

    /// Ends any drag, and shows the document as it is.
    pub fn cancel(&mut self) {
        self.gesture = None;
        self.shown.clone_from(self.document.layout());
        self.selection.retain(|&id| self.shown.get(id).is_some());
        self.find_flaws();
    }

    /// Changes the name, the size or the colors. Changes in a row with one `streak` are one step.
    pub fn change_map(
        &mut self,
        undo_group: &str,
        change: impl FnOnce(&mut MapLayout),
    ) -> EditResult {
        self.edit(Some(undo_group), |layout, _| change(layout))
    }

    /// Changes each selected piece, and its twins to match.
    pub fn change(&mut self, undo_group: &str, change: impl Fn(&mut Piece)) -> EditResult {
        let symmetry = self.symmetry;
        self.edit(Some(undo_group), |layout, ids| symmetry.revise(layout, ids, change))
    }

    /// Turns the selection as one, counterclockwise about its middle.
    pub fn turn(&mut self, degrees: f32) -> EditResult {
        let pivot = middle(self.selected());
        let turn = Vec2::from_angle(degrees.to_radians());
        self.change("turn", |piece| {
            piece.at = pivot + turn.rotate(piece.at - pivot);
            piece.face(piece.yaw_degrees + degrees);
            piece.transform_offsets(|offset| turn.rotate(offset));
        })
    }

    pub fn delete(&mut self) -> EditResult {
        let symmetry = self.symmetry;
        let mut is_whole = true;
        self.edit(None, |layout, ids| {
            ids.extend(symmetry.twins(layout, ids));
            is_whole = layout.remove(&std::mem::take(ids));
        })?;
        if is_whole { Ok(()) } else { Err(EditError::LastSpawns) }
    }

    /// Gives the selection the twins that it lacks.
    pub fn symmetrize(&mut self) -> EditResult {
        let symmetry = self.symmetry;
        let pieces = self.copies();
        self.edit(None, |layout, _| symmetry.complete(layout, &pieces))
    }

    pub fn copy(&mut self) {
        let copies = self.copies();
        if !copies.is_empty() {
            self.clipboard = copies;
        }
    }

    /// With its middle near `at`, or else beside where it was copied from.
    pub fn paste(&mut self, at: Option<Vec2>) -> EditResult {
        self.add_copies(&self.clipboard.clone(), at)
    }

    pub fn duplicate(&mut self) -> EditResult {
        self.add_copies(&self.copies(), None)
    }

    fn copies(&self) -> Vec<Piece> {
        self.selected().filter(|piece| piece.role.is_repeatable()).cloned().collect()
    }

    fn add_copies(&mut self, pieces: &[Piece], at: Option<Vec2>) -> EditResult {
        if pieces.is_empty() {
            return Ok(());
        }
        let offset = at.map_or(Vec2::new(1.0, -1.0), |at| self.snap.point(at - middle(pieces)));
        let symmetry = self.symmetry;
        self.edit(None, |layout, ids| {
            let copies = pieces.iter().map(|it| Piece { at: it.at + offset, ..it.clone() });
            let copies: Vec<_> = copies.collect();
            *ids = copies.iter().map(|copy| layout.add(copy.clone())).collect();
            symmetry.complete(layout, &copies);
        })
    }

    fn edit(
        &mut self,
        undo_group: Option<&str>,
        change: impl FnOnce(&mut MapLayout, &mut Vec<PieceId>),
    ) -> EditResult {
        let mut layout = self.document.layout().clone();
        let mut selection = self.selection.clone();
        change(&mut layout, &mut selection);
        self.document.commit(&layout, undo_group)?;
        self.selection = selection;
        self.cancel();
        Ok(())
    }

    fn begin(&mut self, action: DragAction, from: Vec2) {
        self.end_undo_group();
        self.gesture = Some(Drag { action, from, to: None });
        self.preview();
    }

    fn preview(&mut self) {
        let Some(gesture) = &self.gesture else { return };
        self.shown.clone_from(self.document.layout());
        self.selection = gesture.apply(&mut self.shown, self.snap, self.symmetry);
        if self.shown.size.element_product() <= MAX_LIVE_CHECK_AREA {
            self.find_flaws();
        }
    }

    fn find_flaws(&mut self) {
        if self.checked.0 != self.shown.size || self.checked.1 != self.shown.pieces {
            self.checked = (self.shown.size, self.shown.pieces.clone());
            self.flaws = flaws::find(&self.shown, self.document.content());
        }
    }
}

fn middle<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec2 {
    let places: Vec<_> = pieces.into_iter().map(|piece| piece.at).collect();
    places.iter().sum::<Vec2>() / places.len().max(1) as f32
}
