//! The local web app: its server, pages and database.
