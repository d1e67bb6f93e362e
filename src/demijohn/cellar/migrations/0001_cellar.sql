-- Times are seconds since 1970, UTC. Weights are kg, volumes liters, gravities SG and temperatures °C.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);

CREATE TABLE lots (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    lot        TEXT NOT NULL,
    amount     REAL NOT NULL CHECK (amount >= 0),
    unit       TEXT NOT NULL,
    price      REAL,
    figures    TEXT NOT NULL,  -- JSON: those that the user stated; the catalog has the rest
    removed    INTEGER NOT NULL DEFAULT 0  -- kept, since a cancelled batch may put something back
);

CREATE TABLE documents (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,  -- recipe or equipment
    name    TEXT NOT NULL COLLATE NOCASE,
    content TEXT NOT NULL,  -- JSON
    UNIQUE (kind, name)
);

CREATE TABLE batches (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL COLLATE NOCASE UNIQUE,
    kind        TEXT NOT NULL,
    status      TEXT NOT NULL DEFAULT 'active',
    started     REAL NOT NULL,
    ended       REAL,
    vessel      TEXT NOT NULL DEFAULT '',
    volume_l    REAL,
    og          REAL,
    fg          REAL,
    expected_fg REAL,
    min_c       REAL,
    max_c       REAL,
    curve_og    REAL,  -- where a finished batch's readings began and came to rest
    curve_fg    REAL,
    recipe      TEXT  -- as it was when the batch started
);

CREATE TABLE withdrawals (
    batch_id INTEGER NOT NULL REFERENCES batches,
    lot_id   INTEGER NOT NULL REFERENCES lots,
    amount   REAL NOT NULL
);

CREATE TABLE events (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    batch_id INTEGER NOT NULL REFERENCES batches,
    time     REAL NOT NULL,
    kind     TEXT NOT NULL,
    note     TEXT NOT NULL
);
CREATE INDEX events_by_batch ON events (batch_id, time);

CREATE TABLE devices (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL COLLATE NOCASE UNIQUE,
    secret       TEXT NOT NULL UNIQUE,
    gravity_unit TEXT NOT NULL DEFAULT 'auto',
    temp_unit    TEXT NOT NULL DEFAULT 'auto',
    calibration  TEXT  -- JSON: SG as a polynomial in the angle, highest power first
);

CREATE TABLE assignments (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    device_id INTEGER NOT NULL REFERENCES devices,
    channel   TEXT,  -- a Tilt's color; NULL is whichever channel the device sent first
    batch_id  INTEGER NOT NULL REFERENCES batches,
    start     REAL NOT NULL,
    stop      REAL
);

CREATE TABLE payloads (
    id        INTEGER PRIMARY KEY,
    device_id INTEGER NOT NULL REFERENCES devices,
    time      REAL NOT NULL,
    body      BLOB NOT NULL
);

-- A reading comes from a device, or belongs to a batch: taken by hand or imported from a log.
CREATE TABLE readings (
    id           INTEGER PRIMARY KEY,
    source       TEXT NOT NULL,  -- device, hand or log
    batch_id     INTEGER REFERENCES batches,
    device_id    INTEGER REFERENCES devices,
    payload_id   INTEGER REFERENCES payloads,
    channel      TEXT NOT NULL DEFAULT '',
    time         REAL NOT NULL,
    sg           REAL,
    temp_c       REAL,
    angle        REAL,
    battery      REAL,
    battery_unit TEXT NOT NULL DEFAULT '',
    scale        TEXT NOT NULL DEFAULT '',  -- that the gravity was taken to be on
    odd          TEXT NOT NULL DEFAULT ''   -- why it is kept out of forecasts
);
CREATE INDEX readings_by_device ON readings (device_id, channel, time) WHERE device_id IS NOT NULL;
CREATE INDEX readings_by_batch ON readings (batch_id, source, time) WHERE batch_id IS NOT NULL;

CREATE TABLE results (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    batch_id INTEGER NOT NULL REFERENCES batches,
    time     REAL NOT NULL,
    quantity TEXT NOT NULL,
    value    REAL NOT NULL,
    low      REAL,
    high     REAL,
    source   TEXT NOT NULL,
    odd      TEXT NOT NULL DEFAULT ''
);
CREATE INDEX results_by_batch ON results (batch_id, time);

CREATE TABLE tastings (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    batch_id  INTEGER NOT NULL REFERENCES batches,
    time      REAL NOT NULL,
    taster    TEXT NOT NULL,
    attribute TEXT NOT NULL,
    score     REAL NOT NULL,
    odd       TEXT NOT NULL DEFAULT ''
);
CREATE INDEX tastings_by_batch ON tastings (batch_id, time);

CREATE TABLE corrections (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    time      REAL NOT NULL,
    record    TEXT NOT NULL,  -- the table that holds the corrected row
    record_id INTEGER NOT NULL,
    batch_id  INTEGER REFERENCES batches,
    field     TEXT NOT NULL,
    old,
    new,
    reason    TEXT NOT NULL
);

CREATE TABLE alerts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    batch_id INTEGER NOT NULL REFERENCES batches,
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    message  TEXT NOT NULL,
    raised   REAL NOT NULL,
    cleared  REAL
);

CREATE TABLE deliveries (
    alert_id    INTEGER NOT NULL REFERENCES alerts,
    destination TEXT NOT NULL,  -- a digest of the address, which may hold a password
    PRIMARY KEY (alert_id, destination)
);

CREATE TABLE files (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,  -- table or model
    job     TEXT NOT NULL,
    name    TEXT NOT NULL COLLATE NOCASE,
    added   REAL NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (job, name)
);

-- How the user said to read tables that have these headers.
CREATE TABLE layouts (
    fingerprint TEXT PRIMARY KEY,
    choices     TEXT NOT NULL  -- JSON
);

-- The rows that came with the examples, and go with them.
CREATE TABLE examples (
    record    TEXT NOT NULL,  -- the table that holds the row
    record_id INTEGER NOT NULL,
    PRIMARY KEY (record, record_id)
);

CREATE TABLE tasks (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    command  TEXT NOT NULL,
    typed    TEXT NOT NULL,  -- JSON: the form as it was sent
    created  REAL NOT NULL,
    status   TEXT NOT NULL DEFAULT 'waiting',
    step     TEXT NOT NULL DEFAULT '',
    progress REAL,
    message  TEXT NOT NULL DEFAULT '',
    field    TEXT
);
