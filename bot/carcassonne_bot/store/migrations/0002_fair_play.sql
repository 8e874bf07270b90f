ALTER TABLE games ADD COLUMN guest_names TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN invite_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN locked_out INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_host ON games (host_id);
CREATE INDEX games_with_guests ON games (id) WHERE invited != '[]';

-- Who held a seat before its present player, up to and including an action of the log.
CREATE TABLE former_holders (
    id        INTEGER PRIMARY KEY,
    game_id   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    until_seq INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT NOT NULL
) STRICT;
CREATE INDEX former_holders_by_game ON former_holders (game_id);
CREATE INDEX former_holders_by_user ON former_holders (user_id);

-- Schema 1 knew a seat's first and last player. Whoever came between stays unnamed.
INSERT INTO former_holders (game_id, seat, until_seq, user_id, name)
SELECT game_id, seat, seq - 1, iif(is_first, founder_id, NULL), iif(is_first, founder_name, '')
FROM (
    SELECT game_id, seat, seq, row_number() OVER (PARTITION BY game_id, seat ORDER BY seq) = 1 AS is_first
    FROM actions WHERE kind = 'substitute'
) JOIN seats USING (game_id, seat) ORDER BY game_id, seq;

-- It did not log when a player came back to a seat, so the moves since then are nobody's.
INSERT INTO former_holders (game_id, seat, until_seq, user_id, name)
SELECT game_id, seat, games.seq, NULL, ''
FROM (SELECT game_id, seat, count(*) AS handovers FROM former_holders GROUP BY game_id, seat)
JOIN seats USING (game_id, seat) JOIN games ON games.id = game_id
WHERE computer IS NULL
    AND (coalesce(user_id, vacated_by) = founder_id OR (user_id = vacated_by AND handovers > 1));

-- Posted messages that are edited when their facts change: of a game, or of a recorded result.
CREATE TABLE standing_messages (
    message_id  INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    game_id     TEXT REFERENCES games ON DELETE CASCADE,
    result_id   TEXT,
    kind        TEXT NOT NULL,
    detail      TEXT NOT NULL,
    fingerprint TEXT NOT NULL DEFAULT '',  -- of what it shows
    PRIMARY KEY (channel_id, message_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX standing_by_game ON standing_messages (game_id);
CREATE INDEX standing_by_result ON standing_messages (result_id) WHERE result_id IS NOT NULL;

INSERT OR IGNORE INTO standing_messages (message_id, channel_id, guild_id, game_id, kind, detail)
SELECT message_id, channel_id, guild_id, id, iif(status = 'lobby', 'lobby', 'turn'),
    iif(status = 'lobby', '{}', json_object('turn_seq', turn_seq, 'turns', announced_turns))
FROM games WHERE status IN ('lobby', 'playing') AND message_id IS NOT NULL;

INSERT OR IGNORE INTO standing_messages (message_id, channel_id, guild_id, game_id, kind, detail)
SELECT json_extract(vote.value, '$.message_id'), channel_id, guild_id, games.id, 'vote',
    json_object('id', json_extract(vote.value, '$.id'))
FROM games, json_each(iif(json_valid(votes), votes, '[]')) AS vote
WHERE json_extract(vote.value, '$.message_id') IS NOT NULL;

-- A closed ballot was a row of the outbox. Now it is a standing message that needs an edit.
INSERT OR IGNORE INTO standing_messages (message_id, channel_id, guild_id, game_id, kind, detail)
SELECT json_extract(detail, '$.vote.message_id'), channel_id, guild_id, game_id, 'closed_vote',
    json_object('motion', json_extract(detail, '$.vote.kind'),
        'subject', json_extract(detail, '$.vote.subject'), 'outcome', json_extract(detail, '$.outcome'))
FROM outbox WHERE kind = 'vote' AND json_valid(detail) AND json_extract(detail, '$.outcome') IS NOT NULL;
UPDATE outbox SET kind = 'refresh', detail = '{}', priority = 2
WHERE kind = 'vote' AND json_valid(detail) AND json_extract(detail, '$.outcome') IS NOT NULL;

-- The outbox gains lanes, ranks, and rows that belong to no game.
CREATE TABLE new_outbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    TEXT REFERENCES games ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    detail     TEXT NOT NULL,
    nonce      TEXT NOT NULL,
    priority   INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    due_at     INTEGER NOT NULL,
    attempts   INTEGER NOT NULL,
    lane       TEXT NOT NULL,
    rank       INTEGER NOT NULL  -- how many rows of its server were waiting when it came
) STRICT;
INSERT INTO new_outbox SELECT *, iif(kind = 'refresh', 'edit', 'post'), 0 FROM outbox;
DROP TABLE outbox;
ALTER TABLE new_outbox RENAME TO outbox;
CREATE INDEX outbox_by_channel ON outbox (channel_id, lane, id);
CREATE INDEX outbox_by_game ON outbox (game_id, kind);
CREATE INDEX outbox_by_guild ON outbox (guild_id, priority, attempts);
CREATE INDEX outbox_in_order ON outbox (priority, rank, id);
CREATE INDEX outbox_by_due ON outbox (due_at);

-- Searches read a bounded stretch of one of these.
CREATE INDEX finished_games_by_guild ON games (guild_id, ended_at) WHERE status = 'finished';
CREATE INDEX finished_games_by_channel ON games (channel_id, ended_at) WHERE status = 'finished';
CREATE INDEX results_disputed_first ON results (guild_id, disputed, number)
    WHERE number IS NOT NULL;
CREATE INDEX real_table_results ON results (guild_id, at) WHERE recorder IS NOT NULL;
CREATE INDEX placings_by_total ON placings (player_id, total);

-- Ratings that were worked out while this count changed are out of date.
ALTER TABLE guilds ADD COLUMN results_struck INTEGER NOT NULL DEFAULT 0;
