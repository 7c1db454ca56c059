//! The local page and its JSON API. `guard` refuses what must not be served, `api` calls the library, and this module
//! routes between them and keeps the searches within their caps.

mod api;
mod guard;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::serve::Listener;
use axum::{Json, Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::{Budget, Cancel, Error, Tables};

const MAX_BODY_BYTES: usize = 64 << 10;

/// The most time for one request's work.
const MAX_TIME: Duration = Duration::from_secs(10);

/// A connection is closed if the headers of its next request take longer than this.
const HEADER_TIME: Duration = Duration::from_secs(10);

/// How long a search waits for its turn before it is refused.
const QUEUE_TIME: Duration = Duration::from_secs(2);

/// Even on one core, a long search must not shut out every other.
const FEWEST_SEARCHES: usize = 2;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 9] = [
    ("/", "text/html; charset=utf-8", include_str!("server/page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("server/page/style.css")),
    ("/main.js", SCRIPT, include_str!("server/page/main.js")),
    ("/api.js", SCRIPT, include_str!("server/page/api.js")),
    ("/board.js", SCRIPT, include_str!("server/page/board.js")),
    ("/game.js", SCRIPT, include_str!("server/page/game.js")),
    ("/picture.js", SCRIPT, include_str!("server/page/picture.js")),
    ("/solution.js", SCRIPT, include_str!("server/page/solution.js")),
    ("/watch.js", SCRIPT, include_str!("server/page/watch.js")),
];

struct Means {
    tables: Tables,
    /// One search's share of the machine.
    budget: Budget,
    searches: Arc<Semaphore>,
}

/// Cancels a search when its request ends. A dropped connection ends it early.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn refusal(status: StatusCode, message: impl ToString) -> Response {
    (status, Json(json!({ "error": message.to_string() }))).into_response()
}

/// A route that does `work` on a thread of its own. Only a question that `is_search` waits for a turn.
fn endpoint<Q: DeserializeOwned + Send + 'static>(
    is_search: fn(&Q) -> bool,
    work: fn(Q, &Tables, &Budget) -> Result<Value, Error>,
) -> MethodRouter<Arc<Means>> {
    post(move |State(means): State<Arc<Means>>, question: Result<Json<Q>, JsonRejection>| async move {
        let question = match question {
            Ok(Json(question)) => question,
            Err(rejection) => {
                // The cause names the field and the place. The text round it speaks of Rust's types.
                let cause = std::error::Error::source(&rejection).map(ToString::to_string);
                return refusal(rejection.status(), cause.unwrap_or_else(|| rejection.body_text()));
            }
        };
        let turn = Arc::clone(&means.searches).acquire_many_owned(is_search(&question).into());
        let Ok(turn) = tokio::time::timeout(QUEUE_TIME, turn).await else {
            let busy = refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy with other searches; try again");
            return ([(header::RETRY_AFTER, "2")], busy).into_response();
        };
        let budget = means.budget.clone().with_own_cancel().with_time_limit(Some(MAX_TIME));
        let _cancel = CancelOnDrop(budget.cancel().clone());
        // The turn goes with the thread, so that a cancelled search counts until it has really stopped.
        match tokio::task::spawn_blocking(move || (work(question, &means.tables, &budget), drop(turn)).0).await {
            Ok(Ok(answer)) => Json(answer).into_response(),
            Ok(Err(error)) => refusal(StatusCode::UNPROCESSABLE_ENTITY, error),
            Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the work failed; the server's terminal says why"),
        }
    })
}

/// Serves until the process ends. `host_names` may be used to reach it, beside `localhost` and addresses.
pub(crate) fn serve(listener: TcpListener, host_names: Vec<String>, tables: Tables, budget: Budget) -> io::Result<()> {
    let searches = budget.threads().max(FEWEST_SEARCHES);
    // Tables are built on as many threads as the first budget to ask has.
    tables.library(&budget);
    let means = Means { tables, budget: budget.shared_by(searches), searches: Arc::new(Semaphore::new(searches)) };
    let hosts = guard::Hosts { is_loopback: listener.local_addr()?.ip().is_loopback(), names: host_names };
    let asset = |router: Router<_>, (path, kind, content): (&str, &'static str, &'static str)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], content) }))
    };
    let router = ASSETS
        .into_iter()
        .fold(Router::new(), asset)
        .route("/api/check", endpoint(|_| false, api::check))
        .route("/api/scramble", endpoint(api::Scramble::is_search, api::scramble))
        .route("/api/solve", endpoint(|_| true, api::solve))
        .route("/api/watch", endpoint(|_| true, api::watch))
        .route("/api/experiment", endpoint(|_| true, api::experiment))
        .method_not_allowed_fallback(async || {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method; the API takes POST")
        })
        .fallback(async || refusal(StatusCode::NOT_FOUND, "there is nothing at this address"))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(Arc::new(means));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(searches + 4).enable_all().build()?;
    runtime.block_on(async { accept_all(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// As `axum::serve`, which has no timer and so would keep a silent connection for ever.
async fn accept_all(mut listener: tokio::net::TcpListener, router: Router) -> io::Result<()> {
    let mut connections = http1::Builder::new();
    connections.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(connections.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
    }
}
