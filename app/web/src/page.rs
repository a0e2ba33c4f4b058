//! What the page does for the game's screens.

use bankshot_setup::{PageLocation, UploadKind, UploadedFile, WebPage};
use wasm_bindgen::prelude::wasm_bindgen;

// The scripts in `app/web/site/` describe each function.
#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    #[wasm_bindgen(js_name = showMenus)]
    fn show_menus();
    #[wasm_bindgen(js_name = showRoom)]
    fn show_room(ticket: Option<String>);
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepAwake)]
    fn keep_awake(is_wanted: bool);
}

#[wasm_bindgen(raw_module = "./transfers.js")]
extern "C" {
    type Upload;
    #[wasm_bindgen(method, getter)]
    fn path(this: &Upload) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Upload) -> Vec<u8>;

    #[wasm_bindgen(js_name = canShare)]
    fn can_share() -> bool;
    fn share(link: &str);
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = askForUpload)]
    fn ask_for_upload(kind: u8, is_folder: bool, max_bytes: usize);
    #[wasm_bindgen(js_name = takeUpload)]
    fn take_upload(kind: u8) -> Option<Vec<Upload>>;
}

#[derive(Debug)]
pub(crate) struct BrowserPage;

impl WebPage for BrowserPage {
    fn set_location(&self, location: &PageLocation) {
        keep_awake(*location != PageLocation::Menus);
        match location {
            PageLocation::Menus => show_menus(),
            PageLocation::OwnRoom => show_room(None),
            PageLocation::SharedRoom(ticket) => show_room(Some(ticket.to_string())),
        }
    }

    fn can_share(&self) -> bool {
        can_share()
    }

    fn share(&self, link: &str) {
        share(link);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        download(name, bytes);
    }

    fn ask_for_upload(&self, kind: UploadKind, max_bytes: usize) {
        ask_for_upload(kind as u8, kind == UploadKind::PackFolder, max_bytes);
    }

    fn take_upload(&self, kind: UploadKind) -> Option<Vec<UploadedFile>> {
        let read = |file: Upload| UploadedFile { path: file.path().into(), bytes: file.bytes() };
        Some(take_upload(kind as u8)?.into_iter().map(read).collect())
    }
}
