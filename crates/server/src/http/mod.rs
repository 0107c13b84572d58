//! What the server answers over HTTP.

mod listener;
mod peer;
mod site;

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use cueframe_formats::online::{
    CreatedRoom, ErrorCode, MAX_NEW_ROOM_BYTES, NewRoom, Refusal, RoomId,
};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tower_http::cors::{AllowOrigin, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;

pub(crate) use self::listener::{accept, listen};
use self::peer::{Peer, check_origin, is_named_origin};
pub(crate) use self::site::check_site;
use crate::store::Change;
use crate::{Shared, rooms, socket};

/// Every answer has these.
const SAFETY: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, site::POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
];

fn routes(shared: &Arc<Shared>) -> Router {
    let config = shared.config.clone();
    let other_pages = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| is_named_origin(&config, origin)))
        .allow_methods([Method::POST])
        .allow_headers([header::CONTENT_TYPE]);
    let routes = site::routes(shared.config.site.as_deref()).merge(
        Router::new()
            .route("/rooms", post(new_room).layer(other_pages))
            .route("/rooms/{room}", get(upgrade))
            .route("/health", get(health))
            .route("/metrics", get(metrics))
            .with_state(Arc::clone(shared)),
    );
    SAFETY.into_iter().fold(routes, |routes, (name, value)| {
        routes.layer(SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value)))
    })
}

async fn new_room(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    match open_room(&shared, &peer, &headers, body).await {
        Ok(created) => json(StatusCode::OK, created.write()),
        Err(refusal) => refuse(&shared, &refusal),
    }
}

async fn open_room(
    shared: &Shared,
    peer: &Peer,
    headers: &HeaderMap,
    body: Body,
) -> Result<CreatedRoom, Refusal> {
    check_origin(&shared.config, headers)?;
    let pass = peer.pass(shared, headers)?;
    let body =
        tokio::time::timeout(shared.config.limits.greeting, to_bytes(body, MAX_NEW_ROOM_BYTES))
            .await;
    let body =
        body.map_err(|_| Refusal::new(ErrorCode::BadMessage, "the body did not come in time"))?;
    let body = body.map_err(|_| Refusal::too_large(MAX_NEW_ROOM_BYTES))?;
    pass.begin_work()?;
    let wanted = shared.players.run(move || NewRoom::read(&body)).await?;
    pass.open_room()?;
    rooms::open(shared, wanted).await
}

/// The handshake is tungstenite's own, since axum's socket cannot send a message in pieces.
async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    Path(room): Path<String>,
    mut request: Request,
) -> Response {
    if let Err(refusal) = check_origin(&shared.config, request.headers()) {
        return refuse(&shared, &refusal);
    }
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        return refuse(
            &shared,
            &Refusal::new(ErrorCode::BadMessage, "a room is reached by WebSocket"),
        );
    };
    let admitted = peer.pass(&shared, request.headers()).and_then(|pass| {
        let room = RoomId::new(&room)
            .ok_or_else(|| Refusal::new(ErrorCode::NoRoom, "there is no such room"))?;
        Ok((room, pass))
    });
    let upgraded = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        if let Ok(stream) = upgraded.await {
            socket::serve(shared, stream, admitted).await;
        }
        drop(peer);
    });
    response
}

/// A server that has failed to write tries again here, so it recovers even if no player is sent to it.
async fn health(State(shared): State<Arc<Shared>>) -> Response {
    if shared.store.is_failing() && shared.store.write(Change::Probe).await.is_err() {
        return (StatusCode::SERVICE_UNAVAILABLE, "cannot write to the disk\n").into_response();
    }
    "ok\n".into_response()
}

async fn metrics(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Arc<Peer>>,
    headers: HeaderMap,
) -> Response {
    if !peer.may_read_metrics(&shared.config, &headers) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let text = shared.metrics.write(shared.quotas.connections(), shared.rooms.count());
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
        .into_response()
}

fn refuse(shared: &Shared, refusal: &Refusal) -> Response {
    const STATUSES: [(ErrorCode, StatusCode); 7] = [
        (ErrorCode::Origin, StatusCode::FORBIDDEN),
        (ErrorCode::TooLarge, StatusCode::PAYLOAD_TOO_LARGE),
        (ErrorCode::TooFast, StatusCode::TOO_MANY_REQUESTS),
        (ErrorCode::TooManyRooms, StatusCode::TOO_MANY_REQUESTS),
        (ErrorCode::TooManyConnections, StatusCode::TOO_MANY_REQUESTS),
        (ErrorCode::Busy, StatusCode::SERVICE_UNAVAILABLE),
        (ErrorCode::Storage, StatusCode::SERVICE_UNAVAILABLE),
    ];
    let status = STATUSES.into_iter().find(|(code, _)| *code == refusal.code);
    json(
        status.map_or(StatusCode::BAD_REQUEST, |(_, status)| status),
        shared.metrics.refuse(refusal),
    )
}

fn json(status: StatusCode, text: String) -> Response {
    (
        status,
        [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")],
        text,
    )
        .into_response()
}
