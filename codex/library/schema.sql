-- The tables are described in docs/library.md. A change to them, or to how terms.py cuts text,
-- needs a new FORMAT_VERSION in store.py.

CREATE TABLE methods (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- What the user's sources say.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    base TEXT
);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    key TEXT NOT NULL,
    digest BLOB NOT NULL,
    citation_key TEXT,
    kind TEXT,
    metadata TEXT NOT NULL,
    fields TEXT NOT NULL,
    UNIQUE (source, key)
);

CREATE TABLE labels (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (entry, kind, name)
) WITHOUT ROWID;
CREATE INDEX labels_by_name ON labels (kind, name);

CREATE TABLE files (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    path TEXT NOT NULL,
    stamp TEXT,
    sha256 TEXT,
    problem TEXT,
    PRIMARY KEY (entry, path)
) WITHOUT ROWID;
CREATE INDEX files_by_content ON files (sha256);

-- One paper for each different file, and for each entry that has none.

CREATE TABLE papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT UNIQUE,
    status TEXT NOT NULL,
    recipe TEXT,
    error TEXT,
    citation_key TEXT,
    year INTEGER,
    doi TEXT,
    title_key TEXT,
    author_key TEXT,
    place_key TEXT,
    title TEXT,
    journal TEXT,
    volume TEXT,
    issue TEXT,
    first_page TEXT,
    last_page TEXT,
    abstract TEXT
);
CREATE INDEX papers_by_year ON papers (year);
CREATE INDEX papers_by_doi ON papers (doi COLLATE NOCASE);
CREATE INDEX papers_by_key ON papers (citation_key COLLATE NOCASE);
CREATE INDEX papers_by_title ON papers (title_key);
CREATE INDEX papers_by_place ON papers (place_key);

CREATE TABLE listings (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (paper, entry)
) WITHOUT ROWID;
CREATE INDEX listings_by_entry ON listings (entry);

CREATE TABLE authors (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    given TEXT,
    family TEXT NOT NULL,
    PRIMARY KEY (paper, position)
) WITHOUT ROWID;

-- What was extracted. A document outlives its paper, in case the file turns up again.

CREATE TABLE documents (
    sha256 TEXT PRIMARY KEY,
    recipe TEXT NOT NULL,
    pages INTEGER,
    metadata TEXT NOT NULL,
    json BLOB NOT NULL
);

CREATE TABLE passages (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    part TEXT NOT NULL,
    line INTEGER NOT NULL,
    id TEXT,
    section TEXT,
    page INTEGER,
    turns TEXT NOT NULL,
    spans TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (paper, part, line)
);

CREATE TABLE mentions (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    type TEXT NOT NULL,
    entity TEXT NOT NULL,
    label TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (paper, type, entity)
) WITHOUT ROWID;

CREATE TABLE names (
    name TEXT NOT NULL,
    entity TEXT NOT NULL,
    PRIMARY KEY (name, entity)
) WITHOUT ROWID;

CREATE TABLE cited_works (
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    year INTEGER,
    doi TEXT,
    title_key TEXT,
    author_key TEXT,
    place_key TEXT,
    title TEXT,
    raw TEXT NOT NULL,
    PRIMARY KEY (paper, position)
) WITHOUT ROWID;

-- A title alone is not enough: different people reuse one, years apart.
CREATE VIEW resolved (citing, position, cited) AS
SELECT work.paper, work.position, papers.id
FROM cited_works AS work CROSS JOIN papers
WHERE
    papers.doi = work.doi COLLATE NOCASE
    OR papers.place_key = work.place_key
    OR papers.title_key = work.title_key AND coalesce(
        abs(papers.year - work.year) <= 1 + 2 * (papers.author_key IS work.author_key),
        papers.author_key = work.author_key,
        TRUE
    );

-- Some papers end on how to cite them.
CREATE VIEW citations AS SELECT * FROM resolved WHERE citing != cited;

-- A row for each paper, a column for each part, and in it a line of terms for each passage.
CREATE VIRTUAL TABLE words USING fts5 ({columns}, tokenize = 'porter ascii');
