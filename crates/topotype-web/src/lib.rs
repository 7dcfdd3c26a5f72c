//! topotype's local web app: drop in a file, or play the walking experiment.

mod assets;
mod body;
mod connections;
mod cores;
mod desk;
mod experiments;
mod failure;
mod guard;
mod pages;
mod play;
mod progress;
mod results;
mod sight;
mod store;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post, put};
use axum::{Router, middleware};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Semaphore;
use topotype::{Context, Error, Result, Spelling, message, option, refuse};

use self::cores::Cores;
use self::desk::Desk;
use self::failure::Reply;
use self::guard::Guard;
use self::results::Scoring;
use self::store::Store;

/// The most threads for requests that block, such as a move that waits for the database.
const BLOCKING_THREADS: usize = 8;

/// How to serve.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The address to listen on; for a class, this machine's address on its network.
    #[schemars(extend("placeholder" = "ADDRESS"))]
    pub host: IpAddr,
    /// The port; 0 takes any free one.
    pub port: u16,
    /// Names that browsers may call this machine by, besides `localhost` and its address.
    pub allow_host: Vec<String>,
    /// The SQLite file that holds the experiments.
    #[schemars(extend("format" = "path"))]
    pub database: PathBuf,
    /// The largest upload, in megabytes.
    #[schemars(extend("placeholder" = "MEGABYTES"))]
    pub max_upload: usize,
    /// The most connections at once. Idle ones make room for others, so a class may be larger.
    pub max_connections: usize,
    /// Close a connection that has been silent for this many seconds.
    #[schemars(extend("placeholder" = "SECONDS"))]
    pub idle_timeout: usize,
}

impl Default for Options {
    fn default() -> Self {
        let host = Ipv4Addr::LOCALHOST.into();
        Self {
            host,
            port: 8642,
            allow_host: Vec::new(),
            database: "topotype.db".into(),
            max_upload: 200,
            max_connections: 500,
            idle_timeout: 30,
        }
    }
}

/// What every request shares.
struct App {
    guard: Guard,
    store: Store,
    desk: Desk,
    scoring: Scoring,
    /// How long a connection may be silent.
    patience: Duration,
    /// One network is drawn at a time.
    drawing: Arc<Semaphore>,
    cores: Cores,
}

impl App {
    /// Runs work that blocks, off the threads that carry requests.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let app = Arc::clone(self);
        tokio::task::spawn_blocking(move || work(&app))
            .await
            .map_err(|panic| Error::Failed(panic.to_string().into()))?
    }

    /// Runs long work once its turn in `queue` comes, so that it cannot crowd out the players' moves.
    async fn work_in_turn<T: Send + 'static>(
        self: &Arc<Self>,
        queue: &Arc<Semaphore>,
        work: impl FnOnce(&Self) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let turn = Arc::clone(queue).acquire_owned().await;
        self.work(move |app| {
            // The work holds the turn, since it goes on if the browser leaves.
            let _turn = turn;
            work(app)
        })
        .await
    }
}

/// A server that listens, and has its database open.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    max_connections: usize,
    app: Arc<App>,
}

impl Server {
    /// Takes the port and opens the database, making it if need be.
    pub fn bind(options: &Options, context: &Context) -> Result<Self> {
        for (name, value, most) in [
            ("max_upload", options.max_upload, 4000),
            ("max_connections", options.max_connections, 100_000),
            ("idle_timeout", options.idle_timeout, 3600),
        ] {
            if !(1..=most).contains(&value) {
                refuse!("{} must be from 1 to {most}, not {value}", option(name));
            }
        }
        let wanted = SocketAddr::new(options.host, options.port);
        let listen = || {
            let listener = TcpListener::bind(wanted)?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        };
        let (address, listener) = listen().map_err(|failure: std::io::Error| {
            Error::Input(message!(
                "cannot listen on {wanted}: {failure}; choose another {} or {}",
                option("port"),
                option("host")
            ))
        })?;
        let app = App {
            guard: Guard::new(address, &options.allow_host),
            store: Store::open(&options.database)?,
            desk: Desk::new(options.max_upload),
            scoring: Scoring::new(),
            patience: Duration::from_secs(options.idle_timeout as u64),
            drawing: Arc::new(Semaphore::new(1)),
            cores: Cores::new(context.threads()),
        };
        Ok(Self { listener, address, max_connections: options.max_connections, app: Arc::new(app) })
    }

    /// The experimenter's link, which carries the token.
    pub fn link(&self) -> String {
        let (anywhere, port) = (self.address.ip().is_unspecified(), self.address.port());
        let host = if anywhere { format!("localhost:{port}") } else { self.address.to_string() };
        format!("http://{host}/?token={}", self.app.guard.token())
    }

    /// Whether only this machine can connect.
    pub fn is_private(&self) -> bool {
        self.app.guard.is_private()
    }

    /// Serves until the process ends. Everything acknowledged is in the database by then, however it ends.
    pub fn run(self) -> Result<()> {
        // Messages and reports are now read in a browser, where an option is a field of a form.
        let before = Spelling::Custom(desk::spelt).adopt();
        let serve = || -> std::io::Result<()> {
            let mut runtime = tokio::runtime::Builder::new_multi_thread();
            let runtime = runtime.worker_threads(2).max_blocking_threads(BLOCKING_THREADS).enable_all().build()?;
            runtime.block_on(async {
                let (listener, patience) = (tokio::net::TcpListener::from_std(self.listener)?, self.app.patience);
                connections::serve(listener, routes(self.app), self.max_connections, patience).await
            })
        };
        let stopped = serve();
        before.adopt();
        stopped.map_err(|failure| Error::Failed(message!("the server stopped: {failure}")))
    }
}

fn routes(app: Arc<App>) -> Router {
    let experimenters = desk::routes()
        .route("/", get(pages::home))
        .route("/experiments", get(pages::experiments).post(experiments::create))
        .route("/experiments/{code}", get(pages::projector))
        .route("/experiments/{code}/progress", get(experiments::progress))
        .route("/experiments/{code}/players/{number}", put(experiments::leave_out))
        .route("/experiments/{code}/results", get(results::page))
        .route("/experiments/{code}/export/{table}", get(results::export))
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::experimenters_only));
    Router::new()
        .route("/assets/{name}", get(assets::get))
        .route("/play/{code}", get(pages::game).post(play::act))
        .route("/sign-out", post(guard::sign_out))
        .merge(experimenters)
        .fallback(pages::elsewhere)
        .layer(middleware::from_fn_with_state(app.clone(), guard::every_request))
        .with_state(app)
}
