//! Serves the game's web build, or a page that says how to get one.

use std::path::Path;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{Html, Response};
use axum::routing::get;
use tower_http::services::ServeDir;

use crate::{Config, StartError};

/// The page runs its own scripts, workers and WebAssembly, and talks only to this server. The hash
/// is that of the one handler in `index.html`, which says that the scripts could not be loaded.
pub(super) const POLICY: &str = "default-src 'self'; \
    script-src 'self' 'wasm-unsafe-eval' 'unsafe-hashes' \
    'sha256-na/7trVhbNpbqdThTL8UkygQGKSgpgA+r9xUjAp0EuY='; \
    img-src 'self' blob: data:; connect-src 'self' blob:; object-src 'none'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const NO_SITE: &str = include_str!("no-site.html");

/// Refuses a site that is none, and one that would give away the database.
pub(crate) fn check_site(Config { site, data, .. }: &Config) -> Result<(), StartError> {
    let Some(site) = site else { return Ok(()) };
    if !site.join("index.html").is_file() {
        return Err(StartError::NoSite(site.clone()));
    }
    let site = site.canonicalize()?;
    // The data folder may not exist yet.
    let existing =
        std::path::absolute(data)?.ancestors().find_map(|folder| folder.canonicalize().ok());
    match existing.filter(|folder| folder.starts_with(site)) {
        Some(_) => Err(StartError::DataInSite(data.clone())),
        None => Ok(()),
    }
}

pub(super) fn routes(site: Option<&Path>) -> Router {
    match site {
        Some(site) => {
            Router::new().fallback_service(ServeDir::new(site)).layer(from_fn(set_caching))
        }
        None => Router::new().route("/", get((StatusCode::NOT_FOUND, Html(NO_SITE)))),
    }
}

/// Files that are named for their content never change, and the rest are checked at every visit.
async fn set_caching(request: Request, next: Next) -> Response {
    let is_named = ["/game-", "/font-"].iter().any(|start| request.uri().path().starts_with(start));
    let mut response = next.run(request).await;
    let is_lasting = is_named && response.status().is_success();
    let caching = if is_lasting { "public, max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    response
}
