-- The one-time tips that each newcomer has been given.
CREATE TABLE tips_given (
    user_id INTEGER NOT NULL,
    tip     TEXT NOT NULL,
    PRIMARY KEY (user_id, tip)
) STRICT, WITHOUT ROWID;
