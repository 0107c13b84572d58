//! What the page does for the game's effects. None of these may call the shell before it returns.

use wasm_bindgen::prelude::*;

use crate::canvas::Still;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "
export interface Host {
  requestFrame(delayInMilliseconds: number): void;
  setCursor(name: string): void;
  editText(x: number, y: number, endsComposition: boolean): void;
  stopEditingText(): void;
  announce(text: string): void;
  playSound(): void;
  startJob(id: number, job: Uint8Array): void;
  cancelJob(id: number): void;
  openSocket(id: number, url: string): void;
  sendOnSocket(id: number, text: string): void;
  closeSocket(id: number): void;
  post(id: number, url: string, body: string): void;
  secretBytes(count: number): Uint8Array;
  copy(text: string): void;
  paste(): void;
  share(link: string): void;
  chooseFile(): void;
  choosePhoto(byCamera: boolean): void;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  downloadPicture(name: string, picture: Still): void;
}";

#[wasm_bindgen]
extern "C" {
    /// The page, as the game needs it.
    #[wasm_bindgen(typescript_type = "Host")]
    #[derive(Debug)]
    pub type Host;

    #[wasm_bindgen(method, js_name = requestFrame)]
    pub(crate) fn request_frame(host: &Host, delay_in_milliseconds: f64);
    /// The name is that of a CSS cursor.
    #[wasm_bindgen(method, js_name = setCursor)]
    pub(crate) fn set_cursor(host: &Host, name: &str);
    /// A text field has the keyboard, with its caret here, in CSS pixels.
    #[wasm_bindgen(method, js_name = editText)]
    pub(crate) fn edit_text(host: &Host, x: f32, y: f32, ends_composition: bool);
    #[wasm_bindgen(method, js_name = stopEditingText)]
    pub(crate) fn stop_editing_text(host: &Host);
    #[wasm_bindgen(method)]
    pub(crate) fn announce(host: &Host, text: &str);
    /// The mixer may have samples for a while.
    #[wasm_bindgen(method, js_name = playSound)]
    pub(crate) fn play_sound(host: &Host);
    #[wasm_bindgen(method, js_name = startJob)]
    pub(crate) fn start_job(host: &Host, id: u32, job: Vec<u8>);
    #[wasm_bindgen(method, js_name = cancelJob)]
    pub(crate) fn cancel_job(host: &Host, id: u32);
    #[wasm_bindgen(method, js_name = openSocket)]
    pub(crate) fn open_socket(host: &Host, id: u32, url: &str);
    #[wasm_bindgen(method, js_name = sendOnSocket)]
    pub(crate) fn send_on_socket(host: &Host, id: u32, text: &str);
    #[wasm_bindgen(method, js_name = closeSocket)]
    pub(crate) fn close_socket(host: &Host, id: u32);
    #[wasm_bindgen(method)]
    pub(crate) fn post(host: &Host, id: u32, url: &str, body: &str);
    /// Bytes that nobody can guess.
    #[wasm_bindgen(method, js_name = secretBytes)]
    pub(crate) fn secret_bytes(host: &Host, count: u32) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub(crate) fn copy(host: &Host, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn paste(host: &Host);
    #[wasm_bindgen(method)]
    pub(crate) fn share(host: &Host, link: &str);
    #[wasm_bindgen(method, js_name = chooseFile)]
    pub(crate) fn choose_file(host: &Host);
    #[wasm_bindgen(method, js_name = choosePhoto)]
    pub(crate) fn choose_photo(host: &Host, by_camera: bool);
    #[wasm_bindgen(method)]
    pub(crate) fn download(host: &Host, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = downloadPicture)]
    pub(crate) fn download_picture(host: &Host, name: &str, picture: Still);
}

/// The CSS name of a cursor. The game uses no shape beyond these.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other shape can be the usual arrow")]
pub(crate) fn cursor_name(icon: egui::CursorIcon) -> &'static str {
    match icon {
        egui::CursorIcon::PointingHand => "pointer",
        egui::CursorIcon::Text => "text",
        egui::CursorIcon::Grab => "grab",
        egui::CursorIcon::Grabbing => "grabbing",
        egui::CursorIcon::ResizeHorizontal => "ew-resize",
        egui::CursorIcon::ResizeVertical => "ns-resize",
        _ => "default",
    }
}
