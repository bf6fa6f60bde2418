-- A change here needs a new FORMAT_VERSION in store.py. No id is ever given twice, so a window that
-- is behind cannot change the wrong row.

CREATE TABLE project (name TEXT NOT NULL);

-- What the user made. store.py adds the triggers that write each change of it to the journal.

CREATE TABLE papers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('development', 'validation'))
);

-- A passage's text never changes: another text is another passage.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    position INTEGER NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    section TEXT NOT NULL,
    page INTEGER,
    text TEXT NOT NULL
);
CREATE INDEX passages_in_order ON passages (paper, position, done);

CREATE TABLE concepts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    type TEXT NOT NULL UNIQUE,
    note TEXT NOT NULL
);

-- Without a head or a tail, any concept may stand there.
CREATE TABLE relations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    type TEXT NOT NULL UNIQUE,
    note TEXT NOT NULL,
    head INTEGER REFERENCES concepts ON DELETE SET NULL,
    tail INTEGER REFERENCES concepts ON DELETE SET NULL
);

-- A span has no passage while its words cannot be found in the paper's present text.
CREATE TABLE spans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
    passage INTEGER REFERENCES passages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    concept INTEGER NOT NULL REFERENCES concepts ON DELETE CASCADE,
    rejected INTEGER NOT NULL,
    before TEXT NOT NULL,
    text TEXT NOT NULL,
    after TEXT NOT NULL
);
CREATE INDEX spans_by_passage ON spans (passage, start);
CREATE INDEX spans_by_paper ON spans (paper, rejected, passage);
CREATE INDEX spans_by_concept ON spans (concept, rejected);

CREATE TABLE statements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    relation INTEGER NOT NULL REFERENCES relations ON DELETE CASCADE,
    head INTEGER NOT NULL REFERENCES spans ON DELETE CASCADE,
    tail INTEGER NOT NULL REFERENCES spans ON DELETE CASCADE,
    rejected INTEGER NOT NULL,
    UNIQUE (head, tail, relation)
);
CREATE INDEX statements_by_tail ON statements (tail);

-- How to take changes back.

CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL,
    undone INTEGER NOT NULL
);

CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    name TEXT NOT NULL,
    row INTEGER NOT NULL,
    old TEXT
);
CREATE INDEX journal_by_action ON journal (action);

-- What training made.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    revision INTEGER NOT NULL,
    features TEXT NOT NULL,
    status TEXT NOT NULL,
    message TEXT NOT NULL,
    progress REAL NOT NULL DEFAULT 0,
    report TEXT,
    model BLOB
);

-- Either a span with its concept, or a relation between two marks that the offsets cover.
CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    score REAL NOT NULL,
    concept INTEGER REFERENCES concepts ON DELETE CASCADE,
    relation INTEGER REFERENCES relations ON DELETE CASCADE,
    head INTEGER REFERENCES spans ON DELETE CASCADE,
    tail INTEGER REFERENCES spans ON DELETE CASCADE
);
CREATE INDEX suggestions_by_passage ON suggestions (passage);
CREATE INDEX suggestions_by_doubt ON suggestions (abs(score - 0.5));
CREATE INDEX suggestions_by_head ON suggestions (head) WHERE head NOT NULL;
CREATE INDEX suggestions_by_tail ON suggestions (tail) WHERE tail NOT NULL;

CREATE VIEW marks AS SELECT * FROM spans WHERE NOT rejected;

CREATE VIEW undecided AS SELECT * FROM suggestions AS s
WHERE NOT (SELECT done OR role = 'validation' FROM passages JOIN papers ON papers.id = paper
           WHERE passages.id = s.passage)
AND CASE WHEN s.concept THEN NOT EXISTS (
    SELECT 1 FROM spans WHERE passage = s.passage AND start < s.end AND end > s.start
    AND (NOT rejected OR (start, end, concept) = (s.start, s.end, s.concept))
) ELSE NOT EXISTS (
    SELECT 1 FROM statements WHERE head = s.head AND tail = s.tail
    AND (NOT rejected OR relation = s.relation)
) END;
