//! Taking connections: only so many at once, and none that stays silent.

use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Sleep, sleep, timeout};

/// How long a new connection has to send its request, before it may be asked to make room.
const GRACE: Duration = Duration::from_secs(1);
/// How often room is asked for, while there is none.
const RETRY: Duration = Duration::from_millis(50);

/// Serves `most` connections at once, for ever. When one more waits, the others close as soon as they are between
/// requests. A browser then opens another when it needs to, so a class may be larger than `most`.
pub async fn serve(listener: TcpListener, routes: Router, most: usize, patience: Duration) -> ! {
    let (places, crowded) = (Arc::new(Semaphore::new(most)), Arc::new(Notify::new()));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The system may allow fewer open files than `most`.
            crowded.notify_waiters();
            sleep(RETRY).await;
            continue;
        };
        let place = make_room(&places, &crowded).await;
        let (routes, crowded) = (routes.clone(), Arc::clone(&crowded));
        tokio::spawn(async move {
            converse(stream, routes, patience, &crowded).await;
            drop(place);
        });
    }
}

async fn make_room(places: &Arc<Semaphore>, crowded: &Notify) -> OwnedSemaphorePermit {
    loop {
        if places.available_permits() == 0 {
            crowded.notify_waiters();
        }
        if let Ok(Ok(place)) = timeout(RETRY, Arc::clone(places).acquire_owned()).await {
            return place;
        }
    }
}

/// Answers one connection's requests. However it ends, there is nobody left to tell.
async fn converse(stream: TcpStream, routes: Router, patience: Duration, crowded: &Notify) {
    let stream = TokioIo::new(Impatient { stream, patience, stalled: None });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    let mut connection = pin!(http.serve_connection(stream, TowerToHyperService::new(routes)));
    let asked_to_leave = async {
        sleep(GRACE).await;
        crowded.notified().await;
    };
    tokio::select! {
        _ = connection.as_mut() => {}
        () = asked_to_leave => {
            connection.as_mut().graceful_shutdown();
            drop(connection.await);
        }
    }
}

/// A stream whose writes fail once the other end has taken nothing for a while.
struct Impatient {
    stream: TcpStream,
    patience: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
}

impl AsyncRead for Impatient {
    fn poll_read(mut self: Pin<&mut Self>, task: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(task, buffer)
    }
}

impl AsyncWrite for Impatient {
    fn poll_write(mut self: Pin<&mut Self>, task: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Self { stream, patience, stalled } = &mut *self;
        if let Poll::Ready(written) = Pin::new(stream).poll_write(task, bytes) {
            *stalled = None;
            return Poll::Ready(written);
        }
        ready!(stalled.get_or_insert_with(|| Box::pin(sleep(*patience))).as_mut().poll(task));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(task)
    }
}
