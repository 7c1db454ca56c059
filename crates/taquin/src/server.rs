//! The local page, and the JSON API over HTTP. `guard` refuses what must not be served, and this module routes the rest
//! to [`crate::api`] and limits the searches that run at once.

mod guard;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::Listener;
use axum::{Json, Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::Value;
use tokio::sync::Semaphore;

use self::guard::refusal;
use crate::api::{self, Call, Endpoint, Profile};
use crate::{Budget, Cancel, Tables};

const MAX_BODY_BYTES: usize = 64 << 10;

/// A connection is closed if the headers of its next request take longer than this.
const HEADER_TIME: Duration = Duration::from_secs(10);

/// How long a search waits for its turn before it is refused.
const QUEUE_TIME: Duration = Duration::from_secs(2);

/// Even on one core, a long search must not shut out every other.
const FEWEST_SEARCHES: usize = 2;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 10] = [
    ("/", "text/html; charset=utf-8", include_str!("server/page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("server/page/style.css")),
    ("/main.js", SCRIPT, include_str!("server/page/main.js")),
    ("/api.js", SCRIPT, include_str!("server/page/api.js")),
    ("/backend.js", SCRIPT, include_str!("server/page/backend.js")),
    ("/board.js", SCRIPT, include_str!("server/page/board.js")),
    ("/game.js", SCRIPT, include_str!("server/page/game.js")),
    ("/picture.js", SCRIPT, include_str!("server/page/picture.js")),
    ("/solution.js", SCRIPT, include_str!("server/page/solution.js")),
    ("/watch.js", SCRIPT, include_str!("server/page/watch.js")),
];

/// What the requests share.
struct Machine {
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

/// Answers a question on a thread of its own. Only a search waits for a turn.
async fn answer(endpoint: Endpoint, machine: Arc<Machine>, question: Result<Json<Value>, JsonRejection>) -> Response {
    let refuse = |error| (StatusCode::UNPROCESSABLE_ENTITY, Json(Profile::Server.refusal(&error))).into_response();
    let call = match question.map(|Json(question)| Call::new(endpoint, question)) {
        Ok(Ok(call)) => call,
        Ok(Err(error)) => return refuse(error),
        Err(rejection) => {
            // The cause names the place. The text round it speaks of Rust's types.
            let cause = std::error::Error::source(&rejection).map(ToString::to_string);
            return refusal(rejection.status(), cause.unwrap_or_else(|| rejection.body_text()));
        }
    };
    let turn = Arc::clone(&machine.searches).acquire_many_owned(call.is_search().into());
    let Ok(turn) = tokio::time::timeout(QUEUE_TIME, turn).await else {
        let busy = refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy with other searches; try again");
        return ([(header::RETRY_AFTER, "2")], busy).into_response();
    };
    let budget = machine.budget.clone().with_own_cancel();
    let _cancel = CancelOnDrop(budget.cancel().clone());
    let work = move || {
        // The turn goes with the thread, so that a cancelled search counts until it has really stopped.
        let _turn = turn;
        call.answer(&machine.tables, &budget)
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(error)) => refuse(error),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the work failed; the server's terminal says why"),
    }
}

/// Serves until the process ends. `host_names` may be used to reach it, beside `localhost` and addresses.
pub(crate) fn serve(listener: TcpListener, host_names: Vec<String>, tables: Tables, budget: Budget) -> io::Result<()> {
    let searches = budget.threads().max(FEWEST_SEARCHES);
    tables.build_on(&budget);
    let machine = Machine { tables, budget: budget.shared_by(searches), searches: Arc::new(Semaphore::new(searches)) };
    let hosts = guard::Hosts { is_loopback: listener.local_addr()?.ip().is_loopback(), names: host_names };
    let mut router = Router::new().route("/api/settings", get(async || Json(api::settings(Profile::Server))));
    for (path, kind, content) in ASSETS {
        router = router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], content) }));
    }
    for &endpoint in Endpoint::ALL {
        let handler = move |State(machine), question| answer(endpoint, machine, question);
        router = router.route(&format!("/api/{}", endpoint.operation()), post(handler));
    }
    let router = router
        .method_not_allowed_fallback(async || {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method; a question takes POST")
        })
        .fallback(async || refusal(StatusCode::NOT_FOUND, "there is nothing at this address"))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(Arc::new(machine));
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
