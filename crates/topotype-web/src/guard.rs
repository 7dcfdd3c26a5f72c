//! Who may ask what: the Host and Origin checks, and the experimenter's token.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};

use crate::App;
use crate::failure::{Failure, Reply};
use crate::pages::Notice;

/// What every answer carries, unless it sets its own.
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    address: SocketAddr,
    names: Vec<String>,
    token: String,
}

impl Guard {
    pub fn new(address: SocketAddr, names: &[String]) -> Self {
        Self { address, names: names.to_vec(), token: format!("{:032x}", rand::random::<u128>()) }
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Whether only this machine can connect.
    pub fn is_private(&self) -> bool {
        self.address.ip().is_loopback()
    }

    /// Browsers share cookies among a host's ports, so each server names its own.
    fn cookie_name(&self) -> String {
        format!("topotype-{}", self.address.port())
    }

    /// Another site can point its own name at this machine, and would then pass for it.
    fn knows(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_private(),
            Err(_) => {
                self.names.iter().map(String::as_str).chain(["localhost"]).any(|known| known.eq_ignore_ascii_case(name))
            }
        }
    }

    fn check_sender(&self, headers: &HeaderMap) -> Reply<()> {
        let host = text(headers, header::HOST);
        if !self.knows(host) {
            let message = format!(
                "This server does not go by the name {host:?}. Use its address in numbers, or ask whoever started it \
                 to allow that name."
            );
            return Err(Failure(StatusCode::FORBIDDEN, message));
        }
        let origin = text(headers, header::ORIGIN).split_once("://").map(|(_, authority)| authority);
        if headers.contains_key(header::ORIGIN) && origin != Some(host) {
            return Err(Failure(StatusCode::FORBIDDEN, "Pages from other sites may not use this server.".into()));
        }
        Ok(())
    }

    /// Takes as long wherever the first difference lies.
    fn is_token(&self, given: &str) -> bool {
        let differences = given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        given.len() == self.token.len() && differences == 0
    }
}

/// A header's text; empty if it has none.
pub fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

pub async fn every_request(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let wants_page = text(request.headers(), header::ACCEPT).starts_with("text/html");
    let mut response = match app.guard.check_sender(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(failure) => failure.into_response(),
    };
    if let Some(Failure(status, text)) = response.extensions_mut().remove().filter(|_| wants_page) {
        response =
            (status, Html(Notice { heading: "This page cannot be shown", text: &text }.to_string())).into_response();
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub async fn experimenters_only(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (guard, headers, name) = (&app.guard, request.headers(), app.guard.cookie_name());
    let linked = request.uri().query().and_then(|query| query.strip_prefix("token="));
    if request.method() == Method::GET && linked.is_some_and(|token| guard.is_token(token)) {
        // The token leaves the address bar, which a class may be watching.
        let cookie = format!("{name}={}; Path=/; HttpOnly; SameSite=Lax", guard.token);
        return ([(header::SET_COOKIE, cookie)], Redirect::to(request.uri().path())).into_response();
    }
    let cookies = text(headers, header::COOKIE).split("; ").filter_map(|cookie| cookie.split_once('='));
    let bearer = text(headers, header::AUTHORIZATION).strip_prefix("Bearer ");
    let mut given = cookies.filter(|cookie| cookie.0 == name).map(|cookie| cookie.1).chain(bearer);
    if given.any(|token| guard.is_token(token)) {
        return next.run(request).await;
    }
    let message = "This is for the experimenter: open the link that topotype serve printed when it last started. \
                   To play, ask the experimenter for the players' link.";
    Failure(StatusCode::FORBIDDEN, message.into()).into_response()
}

/// Takes the token from this browser.
pub async fn sign_out(State(app): State<Arc<App>>) -> impl IntoResponse {
    let text = "Players can go on playing. To come back, open the link that topotype serve printed. On a shared \
                computer, clear that link from the browser's history too.";
    let cookie = format!("{}=; Path=/; Max-Age=0", app.guard.cookie_name());
    ([(header::SET_COOKIE, cookie)], Html(Notice { heading: "You are signed out", text }.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_and_known_names_are_hosts() {
        let guard = |address: &str| Guard::new(address.parse().unwrap(), &["lab.test".into()]);
        let hosts = ["LOCALHOST:1", "127.0.0.1", "[::1]:1", "lab.test:1", "192.0.2.1:1", "localhost.other.test", ""];
        assert_eq!(hosts.map(|host| guard("127.0.0.1:1").knows(host)), [true, true, true, true, false, false, false]);
        assert_eq!(hosts.map(|host| guard("0.0.0.0:1").knows(host)), [true, true, true, true, true, false, false]);
    }
}
