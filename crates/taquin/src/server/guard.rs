//! Keeps other sites out. A page elsewhere could post here, or point a name of its own at this machine.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// A request whose body trickles in is given up after so long.
const REQUEST_TIME: Duration = Duration::from_secs(30);

/// Inline styles are for the report of an experiment; no inline script can run.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// The server's own refusal of a request that never reaches the API.
pub(super) fn refusal(status: StatusCode, message: impl ToString) -> Response {
    (status, Json(json!({ "error": message.to_string() }))).into_response()
}

pub(super) struct Hosts {
    pub is_loopback: bool,
    pub names: Vec<String>,
}

impl Hosts {
    fn allows(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_loopback,
            Err(_) => self
                .names
                .iter()
                .map(String::as_str)
                .chain(["localhost"])
                .any(|name| name.eq_ignore_ascii_case(authority.host())),
        }
    }
}

pub(super) async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or("")));
    let Some(host) = host.filter(|host| hosts.allows(host)) else {
        return refusal(
            StatusCode::FORBIDDEN,
            "this host name is not allowed; use localhost, or start the server with --allow-host",
        );
    };
    if origin.is_some_and(|origin| !origin.split_once("://").is_some_and(|(_, own)| own.eq_ignore_ascii_case(host))) {
        return refusal(StatusCode::FORBIDDEN, "requests from the pages of other origins are refused");
    }
    let late = |_| refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long");
    let mut response = tokio::time::timeout(REQUEST_TIME, next.run(request)).await.unwrap_or_else(late);
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
