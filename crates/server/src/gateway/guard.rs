//! Who may connect.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use crate::worker::Worker;

pub async fn admit(State(worker): State<Arc<Worker>>, request: Request, next: Next) -> Response {
    match &worker.settings.token {
        Some(token) if !bears(&request, token) => {
            (StatusCode::UNAUTHORIZED, "it needs the header `Authorization: Bearer TOKEN`\n").into_response()
        }
        None if !is_from_this_machine(&request) => {
            (StatusCode::FORBIDDEN, "with no token it serves no web page, and no name but localhost\n")
                .into_response()
        }
        _ => next.run(request).await,
    }
}

fn header_of(request: &Request, name: header::HeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

/// A browser can set no header, so the address may hold it instead.
fn bears(request: &Request, token: &str) -> bool {
    let in_header = header_of(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let in_header =
        in_header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, given)| given.trim());
    let query = Query::<BTreeMap<String, String>>::try_from_uri(request.uri()).unwrap_or_default();
    let given = in_header.or(query.get("token").map(String::as_str));
    given.is_some_and(|given| given.as_bytes().ct_eq(token.as_bytes()).into())
}

/// Any page that the user has open can reach loopback, by its number or by a name that its owner has pointed there.
fn is_from_this_machine(request: &Request) -> bool {
    let host = header_of(request, header::HOST).unwrap_or_default();
    let is_loopback = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    });
    // Some libraries send the server's own address as their origin. No page comes from there.
    let is_own =
        |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.trim_end_matches('/') == host);
    is_loopback
        && (!request.headers().contains_key(header::ORIGIN)
            || header_of(request, header::ORIGIN).is_some_and(is_own))
}
