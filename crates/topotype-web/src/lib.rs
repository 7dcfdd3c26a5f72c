//! topotype's local web app: drop in a file, or play the walking experiment.

mod assets;
mod cores;
mod failure;
mod guard;
mod pages;
mod play;
mod results;
mod setup;
mod store;
mod upload;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Semaphore;
use topotype::{Context, Error, Result, message, option, refuse};

use self::cores::Cores;
use self::failure::Reply;
use self::guard::Guard;
use self::store::Store;
use self::upload::Uploads;

/// The most bytes in any request but an upload.
const SMALL_BODY: usize = 8 << 10;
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
}

impl Default for Options {
    fn default() -> Self {
        let host = Ipv4Addr::LOCALHOST.into();
        Self { host, port: 8642, allow_host: Vec::new(), database: "topotype.db".into(), max_upload: 200 }
    }
}

/// What every request shares.
struct App {
    guard: Guard,
    store: Store,
    uploads: Uploads,
    /// One set of results is worked out at a time.
    scoring: Arc<Semaphore>,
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
    app: Arc<App>,
}

impl Server {
    /// Takes the port and opens the database, making it if need be.
    pub fn bind(options: &Options, context: &Context) -> Result<Self> {
        if !(1..=4000).contains(&options.max_upload) {
            refuse!("{} must be from 1 to 4000 megabytes, not {}", option("max_upload"), options.max_upload);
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
            uploads: Uploads::new(options.max_upload),
            scoring: Arc::new(Semaphore::new(1)),
            drawing: Arc::new(Semaphore::new(1)),
            cores: Cores::new(context.threads()),
        };
        Ok(Self { listener, address, app: Arc::new(app) })
    }

    /// The experimenter's link, which carries the token.
    pub fn link(&self) -> String {
        let (anywhere, port) = (self.address.ip().is_unspecified(), self.address.port());
        let host = if anywhere { format!("localhost:{port}") } else { self.address.to_string() };
        format!("http://{host}/?token={}", self.app.guard.token())
    }

    /// Serves until the process ends. Everything acknowledged is in the database by then, however it ends.
    pub fn run(self) -> Result<()> {
        let serve = || {
            let mut runtime = tokio::runtime::Builder::new_multi_thread();
            let runtime = runtime.worker_threads(2).max_blocking_threads(BLOCKING_THREADS).enable_all().build()?;
            runtime.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes(self.app)).await
            })
        };
        serve().map_err(|failure| Error::Failed(message!("the server stopped: {failure}")))
    }
}

fn routes(app: Arc<App>) -> Router {
    let experimenters = Router::new()
        .route("/", get(pages::home))
        .route("/experiments", post(setup::create))
        .route("/experiments/{code}", get(pages::experiment))
        .route("/experiments/{code}/results", get(results::page))
        .route("/experiments/{code}/export/{table}", get(results::export))
        .route("/uploads", post(upload::begin))
        .route("/uploads/{id}", get(upload::progress).delete(upload::cancel))
        .route("/uploads/{id}/report", get(upload::report))
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::experimenters_only));
    Router::new()
        .route("/assets/{name}", get(assets::get))
        .route("/play/{code}", get(pages::game).post(play::act))
        .merge(experimenters)
        .fallback(async || failure::Failure::missing("page"))
        .layer(DefaultBodyLimit::max(SMALL_BODY))
        .layer(middleware::from_fn_with_state(app.clone(), guard::every_request))
        .with_state(app)
}
