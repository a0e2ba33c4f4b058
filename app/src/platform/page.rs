//! What the page offers the game. `web/site/page.js` describes each function.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// What the browser throws.
    pub(crate) type Refusal;
    #[wasm_bindgen(method, js_name = toString)]
    pub(crate) fn cause(this: &Refusal) -> String;

    #[wasm_bindgen(catch)]
    pub(crate) fn load(key: &str) -> Result<Option<String>, Refusal>;
    #[wasm_bindgen(catch)]
    pub(crate) fn store(key: &str, text: &str) -> Result<(), Refusal>;
    #[wasm_bindgen(catch, js_name = storedKeys)]
    pub(crate) fn stored_keys() -> Result<Vec<String>, Refusal>;
    #[wasm_bindgen(js_name = tabSecret)]
    pub(crate) fn tab_secret() -> Vec<u8>;

    pub(crate) fn address() -> String;
    #[wasm_bindgen(js_name = addressFlags)]
    pub(crate) fn address_flags() -> Vec<String>;
    #[wasm_bindgen(js_name = prefersStillness)]
    pub(crate) fn prefers_stillness() -> bool;

    pub(crate) fn copy(text: &str);
    #[wasm_bindgen(js_name = pollClipboard)]
    pub(crate) fn poll_clipboard() -> Option<String>;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub(crate) fn set_fullscreen(is_wanted: bool);
    #[wasm_bindgen(js_name = hasLeftFullscreen)]
    pub(crate) fn has_left_fullscreen() -> bool;

    pub(crate) fn fail(cause: &str);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    pub(crate) fn log(text: &str);
    pub(crate) fn info(text: &str);
    pub(crate) fn warn(text: &str);
    pub(crate) fn error(text: &str);
}
